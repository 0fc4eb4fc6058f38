"""Putting a tray and a cradle together, and seeing that they hold the kit's cards."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, NamedTuple

import shapely
from shapely import affinity

from printkit.box.manifest import PartEntry
from printkit.config.layout import Stock
from printkit.game.codes import DIGITS, VALUES
from printkit.game.labels import Kind, Pose
from printkit.verify.kit_files import KitFiles
from printkit.verify.lookup import PunchCards
from printkit.verify.plates import SIZE_ERROR, Plate, read_plate
from printkit.verify.stacks import WRONG_WAYS, Stack

_LEAST_BLOCK = 0.1  # mm²
_FAR = 10_000.0
_KEY_SPARE = 0.4  # a Verification card may rest this far above the stack


class Pile(NamedTuple):
    """The most punch cards that there are of one value."""

    cards: int
    thickness: float  # of one card


@dataclass(frozen=True)
class Loads:
    kit: KitFiles
    owned: Sequence[KitFiles]  # this kit, and those that it adds to
    plates: Collection[Plate]  # their punch cards. Those of a later addition needn't fit
    punch_cards: PunchCards

    @property
    def card(self) -> tuple[float, float]:
        return self.punch_cards.viewer.size or self.kit.manifest.layout.card.size

    @property
    def stacks(self) -> list[Stack]:
        return self.punch_cards.stacks

    def _piles(self, holder: PartEntry) -> list[Pile]:
        """Returns a pile for each way of making punch cards. A container from the cutter holds the cutter's, if any."""
        by_hand = []
        by_machine = []
        for family in self.punch_cards.families:
            sets = [plate for plate in family.sets if plate in self.plates]
            if not sets:
                continue
            count = max(Counter(plate.part.value for plate in sets).values())
            sample = sets[0]
            if sample.is_film:
                by_hand = [Pile(count, sample.made_with.punch_thickness)]
            elif sample.is_printed:
                by_hand = [Pile(count, sample.made_with.card_box.paper)]
            else:
                by_machine = [Pile(count, sample.made_with.punch_stock.thickness)]
        if by_machine and not self.kit.is_printed(holder.file):
            return by_machine
        return by_hand + by_machine

    def pile(self, holder: PartEntry) -> float:
        """Returns the thickness of all the punch cards of one value."""
        return max((count * thickness for count, thickness in self._piles(holder)), default=0)

    def stack(self, holder: PartEntry) -> float:
        return len(DIGITS) * max((thickness for _, thickness in self._piles(holder)), default=0)


# The cradle's well


class Well(NamedTuple):
    """The space in a cradle, seen from below, as the cards' faces are."""

    parts: list[PartEntry]
    center: tuple[float, float]
    floor: Any
    at_the_floor: Any  # what stands in a card's way there
    above_the_stack: Any
    spare_height: float  # of its walls, over the stack


def _check_cradle(kit: KitFiles, cradle: Well, stacks: list[Stack]) -> bool:
    """Tries the stacks in a cradle, and tells whether it has a key that works."""
    stack = stacks[0]
    file = kit.prefix + cradle.parts[0].file

    def overlap(shape: Any, obstacle: Any) -> float:
        placed = affinity.translate(shape, *(middle - side / 2 for middle, side in zip(cradle.center, stack.size)))
        return float(placed.intersection(obstacle).area)

    holes = shapely.union_all([shapely.box(*each.box) for each in stacks])
    if cradle.spare_height < 0:
        kit.report.fail("its walls are lower than a stack of punch cards.", file, "cradle")
    if overlap(holes, cradle.floor):
        kit.report.fail("its floor hides holes of the stack.", file, "cradle")
    if overlap(stack.silhouette, cradle.at_the_floor) or overlap(stack.silhouette.envelope, cradle.above_the_stack):
        kit.report.fail("cards that lie the right way don't go in.", file, "cradle")
    taken = [
        way for way in WRONG_WAYS if overlap(way.of(stack.silhouette, stack.size), cradle.at_the_floor) < _LEAST_BLOCK
    ]
    if taken and any(part.guard == "key" for part in cradle.parts):
        kit.report.fail(f"its key lets in a stack that is {taken[0].name}.", file, "cradle")
    return not taken


# Trays and cradles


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
        """Returns the spans of material along the panel's other axis, on a line across it."""
        along = 1 - self.axes.index(axis)
        ends = [(at, -_FAR), (at, _FAR)] if along else [(-_FAR, at), (_FAR, at)]
        pieces = shapely.get_parts(self.face.intersection(shapely.LineString(ends)))
        return [(piece.bounds[along], piece.bounds[along + 2]) for piece in pieces if piece.length > SIZE_ERROR]

    def footprint(self, depth: float) -> Any:
        """Returns an upright panel's material at this depth, as it is seen from above."""
        spans = [((start, self.near), (end, self.far)) for start, end in self.section("z", depth)]
        step = 1 if self.normal == "y" else -1
        return shapely.union_all([shapely.box(*low[::step], *high[::step]) for low, high in spans])


def check_tray(kit: KitFiles, loads: Loads) -> None:
    _check_forms(kit, Kind.TRAY, loads)


def check_cradles(kit: KitFiles, loads: Loads) -> None:
    keyed = [_check_cradle(kit, well, loads.stacks) for well in _check_forms(kit, Kind.CRADLE, loads) if loads.stacks]
    if keyed and all(keyed):
        kit.report.defenses = list(dict.fromkeys((*kit.report.defenses, "cradle-key")))
    elif keyed:
        kit.report.note("The cradle has no key, as in the first release, so it takes cards any way round.")


def _check_forms(kit: KitFiles, kind: Kind, loads: Loads) -> list[Well]:
    """Puts a container together in each format and from each net, and returns the spaces that hold their cards."""
    assemblies: dict[str, list[PartEntry]] = {}
    wells: list[Well] = []
    for part in kit.parts(kind):
        if part.pose:
            assemblies.setdefault(PurePath(part.file).suffix, []).append(part)
    for parts in assemblies.values():
        with kit.surviving():
            wells += _slotted(kit, kind, parts, loads)
    for part in kit.parts(kind):
        with kit.surviving():
            wells += _wells_of_a_net(kit, part, loads) if part.piece in ("net", "pocket") else []
    return wells


def _stock(kit: KitFiles, part: PartEntry) -> Stock:
    layout = kit.manifest.settings_of(part.file)
    return layout.stock(layout.tray if part.kind == Kind.TRAY else layout.cradle)


def _stand(plate: Plate, pose: Pose, thickness: float) -> _Panel:
    origin = dict(zip("xyz", pose.origin))
    shift = [origin[axis] for axis in pose.axes]
    normal = next(axis for axis in "xyz" if axis not in pose.axes)
    face = affinity.translate(plate.material, *shift)
    slots = [
        affinity.translate(hole, *shift)
        for hole, box in zip(plate.holes, plate.hole_boxes)
        if min(box[2:] - box[:2]) < thickness + 1
    ]
    return _Panel(plate, pose.axes, face, slots, normal, origin[normal], origin[normal] + thickness)


def _slotted(kit: KitFiles, kind: Kind, parts: list[PartEntry], loads: Loads) -> Iterator[Well]:
    layout = kit.manifest.settings_of(parts[0].file)
    stock = _stock(kit, parts[0])
    box = layout.tray if kind is Kind.TRAY else layout.cradle
    boards = []
    for part in parts:
        plate = read_plate(kit, part, f"{kind} {part.piece}", stock.kerf)
        for fault in plate.faults if plate else ():
            kit.report.fail(fault, kit.prefix + part.file, f"{kind} {part.piece}")
        if plate is None or plate.faults or part.pose is None:
            return
        boards.append(_stand(plate, part.pose, stock.thickness))
    for board in boards:
        _check_joints(kit, board, [other for other in boards if other.normal != board.normal], layout.fit_of(box))
    pockets = [pocket for part in parts for pocket in part.pockets or ()]
    if not pockets:
        kit.report.fail("it has no space for cards.", kit.prefix + parts[0].file, kind)
    for pocket in pockets:
        point = dict(zip("xyz", pocket))
        left, right = _free_span(boards, point, "x")
        top, bottom = _free_span(boards, point, "y")
        if _has_room(kit, parts[0], loads, right - left, bottom - top) and kind is Kind.CRADLE:
            floor = next(board for board in boards if board.normal == "z")
            walls = [board for board in boards if board is not floor]
            stack = loads.stack(parts[0])
            yield Well(
                parts=parts,
                center=((left + right) / 2, (top + bottom) / 2),
                floor=floor.face,
                at_the_floor=shapely.union_all([wall.footprint(floor.near - SIZE_ERROR) for wall in walls]),
                above_the_stack=shapely.union_all([wall.footprint(floor.near - stack - _KEY_SPARE) for wall in walls]),
                spare_height=floor.near - stack,
            )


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


def _free_span(boards: list[_Panel], point: dict[str, float], axis: str) -> tuple[float, float]:
    walls = [
        board
        for board in boards
        if board.normal == axis and shapely.contains_xy(board.face, *(point[each] for each in board.axes))
    ]
    before = max((wall.far for wall in walls if wall.near < point[axis]), default=-math.inf)
    return before, min((wall.near for wall in walls if wall.near >= point[axis]), default=math.inf)


def _wells_of_a_net(kit: KitFiles, part: PartEntry, loads: Loads) -> Iterator[Well]:
    """Tries the cards in a folded box, whose floor lies as far inside its outline as its walls are high."""
    plate = read_plate(kit, part, part.kind, _stock(kit, part).kerf)
    if plate is None:
        return
    _, top, _, bottom = plate.outline.intersection(shapely.box(0, 0, 0.3, _FAR)).bounds
    left = top
    right = plate.size[0] - top
    paper = kit.manifest.settings_of(part.file).card_box.paper
    width = right - left - paper
    depth = bottom - top - paper
    if part.kind == Kind.TRAY:
        _has_room(kit, part, loads, width, depth if part.piece == "pocket" else depth / len(VALUES))
    elif _has_room(kit, part, loads, width, depth):
        floor = shapely.box(left, top, right, bottom)
        hinges = [shapely.LineString(slit[[0, -1]]).buffer(paper / 2) for slit in plate.slits]
        yield Well(
            parts=[part],
            center=floor.centroid.coords[0],
            floor=floor.difference(shapely.union_all(plate.holes)),
            at_the_floor=shapely.union_all(hinges),
            above_the_stack=shapely.Polygon(),
            spare_height=top - loads.stack(part),
        )


def _has_room(kit: KitFiles, part: PartEntry, loads: Loads, width: float, depth: float) -> bool:
    card = loads.card
    tolerance = kit.manifest.settings_of(part.file).grid.tolerance
    depths = {Kind.CRADLE: card[1], Kind.TRAY: loads.pile(part)}
    needed = depths[Kind(part.kind)]
    slip = math.hypot(width - card[0], depth - card[1])
    if not (card[0] <= width < math.inf and needed <= depth < math.inf):
        fault = f"its space of {width:.2f} × {depth:.2f} mm doesn't hold the cards: {card[0]:.2f} × {needed:.2f} mm."
    elif part.kind == Kind.CRADLE and slip > tolerance + SIZE_ERROR:
        fault = f"it lets a card slip by {slip:.2f} mm, past the proven {tolerance:g} mm."
    else:
        return True
    kit.report.fail(fault, kit.prefix + part.file, part.kind)
    return False
