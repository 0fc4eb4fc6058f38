"""Stacks a model of a bought box's punch cards on the rendered cards, and checks their targets."""

import numpy as np
import shapely
from numpy.typing import NDArray

from printkit.game.cards import PUBLISHED_NUMBERS
from printkit.game.codes import CODE_COUNT, CODES, DIGITS, VALUES, Digit, code_name
from printkit.game.labels import Kind
from printkit.layout.kits.manifest import Placement
from printkit.layout.settings.retail import MODEL_NOTE, MeasuredGrid
from printkit.progress import Progress
from printkit.verify.kit_files import KitFiles
from printkit.verify.lookup.grids import Grids, check_proof_card, read_grids
from printkit.verify.lookup.marks import BORDER, PIXELS
from printkit.verify.lookup.stacks import Lattice
from printkit.verify.report import least

_PAPER = 235
_ERROR = 0.25  # of a target's edges, with its outline
_FILLS: dict[Digit, float] = {"triangle": 0.5, "square": 1.0, "circle": np.pi / 4}  # of its bounds


def _holes(kit: KitFiles, grid: MeasuredGrid) -> list[tuple[float, ...]]:
    """The bounds of what each proposal's stack leaves open."""
    half = grid.plan.hole * grid.pitch / 2
    found = []
    cells = [shapely.box(x - half, y - half, x + half, y + half) for x, y in grid.centers]
    plates = {
        (place, value): shapely.union_all([cell for code, cell in zip(CODES, cells) if code[place] == value])
        for place in range(len(DIGITS))
        for value in VALUES
    }
    for index, code in enumerate(CODES):
        through = shapely.get_parts(shapely.intersection_all([plates[each] for each in enumerate(code)]))
        holes = through[shapely.area(through) > 0.01]  # holes that touch leave lines
        if len(holes) != 1:
            kit.report.fail(f"the model's stack leaves {len(holes)} holes.", proposal=code_name(index))
        found.append(shapely.total_bounds(holes).tolist())
    kit.report.stacks += len(found)
    return found


def _check_targets(kit: KitFiles, grid: MeasuredGrid, part: Placement, name: str, image: NDArray[np.uint8]) -> None:
    for digit, each in grid.plan.targets.items():
        x, y, width, height = grid.scaled(each.window)
        left, top, right, bottom = (round((side + BORDER) * PIXELS) for side in (x, y, x + width, y + height))
        spots = np.argwhere(image[top:bottom, left:right] < _PAPER)[:, ::-1]
        if digit == "triangle":  # a cell reaches into the window's bounds
            spots = spots[np.abs(spots[:, 0] / (right - left) - 0.5) <= spots[:, 1] / (bottom - top) / 2]
        x, y, width, height = grid.scaled(each.target)
        if len(spots):
            low = spots.min(axis=0)
            high = spots.max(axis=0) + 1
            bounds = (np.array([*low, *high]) + [left, top] * 2) / PIXELS - BORDER
            is_in_place = np.abs(bounds - (x, y, x + width, y + height)).max() < _ERROR
            if is_in_place and abs(len(spots) / (high - low).prod() - _FILLS[digit]) < 0.1:
                continue
        kit.report.fail(f"its {digit} target is not where the punch cards' window shows it.", part.file, name)


def read_retail_cards(kit: KitFiles, progress: Progress) -> Grids:
    """The bought cards count by their rules, since there is nothing to render."""
    report = kit.report
    grids = Grids()
    grid = MeasuredGrid(kit.manifest.layout.retail)
    report.is_model = True
    report.note(MODEL_NOTE)
    holes = _holes(kit, grid)
    lines = np.array(grid.lines)
    hole = grid.plan.hole * grid.pitch

    def has_targets(part: Placement, name: str, image: NDArray[np.uint8]) -> None:
        _check_targets(kit, grid, part, name, image)

    lattice = Lattice(lines, lines, (hole, hole), grid.order)
    read_grids(kit, lattice, (grid.measured.side,) * 2, has_targets, grids, progress)
    check_proof_card(kit, list(enumerate(holes)), has_targets)
    if kit.parts(Kind.PROOF) and not report.lookups:  # a kit for spares has no other card
        report.lookups = CODE_COUNT
    for boxes, (file, name) in zip(grids.boxes, grids.cards):
        room = np.hstack([boxes[:, :2] - np.array(holes)[:, :2], np.array(holes)[:, 2:] - boxes[:, 2:]]).min(axis=1)
        report.tolerance = least(report.tolerance, float(room.min()))
        if room.min() < hole / 10:
            report.fail("its mark is at the edge of the hole.", file, name, code_name(int(room.argmin())))
    for card in (card for card in kit.manifest.catalog.verification_cards if card.number in PUBLISHED_NUMBERS):
        grids.tables |= {number: (symbol, card.rule.table) for symbol, number in enumerate(card.numbers)}
    return grids
