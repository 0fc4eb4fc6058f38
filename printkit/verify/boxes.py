"""Assembles the tray and the cradle from their cut files, and tries the cards in them."""

import itertools
import math
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import shapely
from shapely import affinity

from printkit.game.codes import SPACE
from printkit.labels import Kind, Pose
from printkit.layout.manifest import Placement
from printkit.layout.settings import Layout
from printkit.verify.kitfiles import KitFiles
from printkit.verify.plates import SIZE_ERROR, Plate, read_plate

_FAR = 10_000.0


@dataclass(frozen=True)
class _Panel:
    plate: Plate
    axes: str
    face: Any  # the material, in the coordinates of its two axes
    slots: list[Any]
    normal: str
    near: float  # along the normal
    far: float

    def section(self, axis: str, at: float) -> list[tuple[float, float]]:
        """Where there is material along its other axis, on a line across it."""
        along = 1 - self.axes.index(axis)
        ends = [(at, -_FAR), (at, _FAR)] if along else [(-_FAR, at), (_FAR, at)]
        pieces = shapely.get_parts(self.face.intersection(shapely.LineString(ends)))
        return [(piece.bounds[along], piece.bounds[along + 2]) for piece in pieces if piece.length > SIZE_ERROR]


def check_boxes(kit: KitFiles, card: tuple[float, float]) -> None:
    for kind in (Kind.TRAY, Kind.CRADLE, Kind.CARD_BOX):
        assemblies: dict[str, list[Placement]] = {}
        for part in kit.parts(kind):
            with kit.surviving():
                if part.pose:
                    assemblies.setdefault(PurePath(part.file).suffix, []).append(part)
                elif part.piece == "net":
                    _check_net(kit, part, card)
        for parts in assemblies.values():
            with kit.surviving():
                _check_assembly(kit, kind, parts, card)


def _stand(plate: Plate, pose: Pose, thickness: float) -> _Panel:
    origin = dict(zip("xyz", pose.origin))
    shift = [origin[axis] for axis in pose.axes]
    normal = next(axis for axis in "xyz" if axis not in pose.axes)
    face = affinity.translate(plate.outline.difference(plate.open_area), *shift)
    slots = [
        affinity.translate(hole, *shift)
        for hole, box in zip(plate.holes, plate.hole_boxes)
        if min(box[2:] - box[:2]) < thickness + 1
    ]
    return _Panel(plate, pose.axes, face, slots, normal, origin[normal], origin[normal] + thickness)


def _check_assembly(kit: KitFiles, kind: Kind, parts: list[Placement], card: tuple[float, float]) -> None:
    layout = kit.manifest.settings_of(parts[0].file)
    box = layout.tray if kind is Kind.TRAY else layout.cradle
    stock = layout.stock(box)
    boards = []
    for part in parts:
        plate = read_plate(kit, part, f"{kind} {part.piece}", stock.kerf)
        for fault in plate.faults if plate else ():
            kit.report.fail(fault, part.file, f"{kind} {part.piece}")
        if plate is None or plate.faults or part.pose is None:
            return
        boards.append(_stand(plate, part.pose, stock.thickness))
    for board in boards:
        _check_joints(kit, board, [other for other in boards if other.normal != board.normal], box.fit)
    pockets = [pocket for part in parts for pocket in part.pockets or ()]
    if not pockets:
        kit.report.fail("it has no space for cards.", parts[0].file, kind)
    for pocket in pockets:
        width, depth = (_free_span(boards, dict(zip("xyz", pocket)), axis) for axis in "xy")
        _check_room(kit, parts[0], layout, card, width, depth)


def _check_joints(kit: KitFiles, board: _Panel, crossing: list[_Panel], fit: float) -> None:
    tabs = []
    for other in crossing:
        for start, end in other.section(board.normal, (board.near + board.far) / 2):
            sideways = board.axes[0] == other.normal
            tabs.append(
                shapely.box(other.near, start, other.far, end)
                if sideways
                else shapely.box(start, other.near, end, other.far)
            )
    press = max(0.0, -fit / 2) + SIZE_ERROR + board.plate.kerf / 4  # the beam rounds a slot's corners
    slotted = [tab for tab in tabs if any(tab.intersects(slot) for slot in board.slots)]
    for slot in board.slots:
        kit.report.joints += 1
        gaps = (
            max(abs(a - b - side * fit / 2) for a, b, side in zip(slot.bounds, tab.bounds, (-1, -1, 1, 1)))
            for tab in slotted
        )
        if min(gaps, default=math.inf) > SIZE_ERROR:
            kit.report.fail("one of its slots has no tab that fits it.", board.plate.file, board.plate.name)
    if any(board.face.intersects(tab.buffer(-press, join_style="mitre")) for tab in tabs):
        kit.report.fail("another piece runs into it where it has no slot.", board.plate.file, board.plate.name)


def _free_span(boards: list[_Panel], point: dict[str, float], axis: str) -> float:
    walls = [
        board
        for board in boards
        if board.normal == axis and shapely.contains_xy(board.face, *(point[each] for each in board.axes))
    ]
    before = max((wall.far for wall in walls if wall.near < point[axis]), default=-math.inf)
    return min((wall.near for wall in walls if wall.near >= point[axis]), default=math.inf) - before


def _check_net(kit: KitFiles, part: Placement, card: tuple[float, float]) -> None:
    """A paper box's floor is the largest closed line inside its outline."""
    plate, layout = read_plate(kit, part, part.kind, 0), kit.manifest.settings_of(part.file)
    if plate:
        sizes = sorted(
            itertools.chain(([0.0, 0.0],), (plate.hole_boxes[:, 2:] - plate.hole_boxes[:, :2]).tolist()), key=math.prod
        )
        _check_room(kit, part, layout, card, *(side - layout.card_box.paper for side in sizes[-1]))


def _check_room(
    kit: KitFiles, part: Placement, layout: Layout, card: tuple[float, float], width: float, depth: float
) -> None:
    needed = (
        card[1]
        if part.kind == Kind.CRADLE
        else len(SPACE.digits) * layout.punch.sets * layout.punch_stock.thickness
        if part.kind == Kind.TRAY
        else 1
    )
    if not (card[0] <= width < math.inf and needed <= depth < math.inf):
        kit.report.fail(f"its space of {width:.2f} × {depth:.2f} mm doesn't hold the cards.", part.file, part.kind)
    elif (
        part.kind == Kind.CRADLE
        and (slip := math.hypot(width - card[0], depth - card[1])) > layout.grid.tolerance + SIZE_ERROR
    ):
        kit.report.fail(
            f"it lets a card slip by {slip:.2f} mm, past the proven {layout.grid.tolerance:g} mm.", part.file, part.kind
        )
