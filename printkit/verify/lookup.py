"""The punch cards that a kit's grids are read through: its own, or a model of a bought box's.

The code that draws reads the model's file in another way, so a slip in either reading makes the proof fail.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from printkit import resources
from printkit.box.manifest import MANIFEST, PartEntry
from printkit.config.settings import Retail
from printkit.game.cards import PUBLISHED_CARDS, PUBLISHED_NUMBERS
from printkit.game.codes import CODE_COUNT, CODES, DIGITS, VALUES, Code, Digit, code_name
from printkit.game.labels import Kind
from printkit.text import said
from printkit.verify.grids import MOST_OF_A_MARK, Grids, OwnViewer, Viewer, check_margins, gaps_of
from printkit.verify.kit_files import KitFiles
from printkit.verify.marks import BORDER, PIXELS, Marks
from printkit.verify.plates import Plate
from printkit.verify.readers.traces import Floats
from printkit.verify.report import Defense, Report, least
from printkit.verify.stacks import (
    Family,
    Lattice,
    Stack,
    check_counts,
    check_numerals,
    check_outlines,
    families_of,
    find_lattice,
    joined,
    stack_all,
)

Edges = tuple[float, float, float, float]  # left, top, right and bottom, in millimeters from the card's corner
_CELLS_ACROSS = 12
_PAPER = 235
_ERROR = 0.25  # of a target's edges, with its outline
_FILLS: dict[Digit, float] = {"triangle": 0.5, "square": 1.0, "circle": np.pi / 4}  # of its bounds


class PunchCards(ABC):
    viewer: Viewer
    holes: list[tuple[int, Sequence[float]]]  # each stack's code, with the bounds of what it leaves open
    families: list[Family]
    stacks: list[Stack]
    bought_criteria: Collection[int] = ()  # the owner has these, though no file does

    @abstractmethod
    def finish(self, grids: Grids) -> None:
        """Checks what follows from all the Verification cards together, once they are read."""


class OwnPunchCards(PunchCards):
    """The punch cards that a kit makes. `plates` has those of each kit, with the whole box's first."""

    def __init__(self, plates: Mapping[KitFiles, list[Plate]]) -> None:
        self._box = next(iter(plates))
        own = {kit: families_of(kit, each) for kit, each in plates.items()}
        self.families = reduce(joined, own.values())
        for kit, families in own.items():
            check_outlines(kit, families)
            check_counts(kit, families)
        self.stacks = stack_all(self._box, self.families)
        self.holes = [(stack.code, stack.box) for stack in self.stacks]
        lattice = find_lattice(self._box, self.stacks)
        self._check_every_proposal(lattice)
        if lattice:
            self._check_numerals(own, grid_top=lattice.rows[0] - lattice.hole[1] / 2)
        if self.stacks:
            shapes = dict.fromkeys(plate for stack in self.stacks for plate in stack.plates)
            self.viewer = OwnViewer(lattice, self.stacks[0].size, self.stacks[0].silhouette, gaps_of(shapes))
        else:
            self.viewer = OwnViewer(lattice=None, size=None, silhouette=None)

    def _check_every_proposal(self, lattice: Lattice | None) -> None:
        box = self._box
        if "punch" in box.manifest.left_out:
            box.report.note("This folder has no full set of punch cards yet, so no grid was looked up.")
        elif lattice is None or len({stack.code for stack in self.stacks}) < CODE_COUNT:
            box.report.fail("some proposals can't be stacked at all.", box.prefix + MANIFEST)

    def _check_numerals(self, own: Mapping[KitFiles, list[Family]], grid_top: float) -> None:
        for kit, families in own.items():
            for family in (each for each in families if each.copies):
                stacked_with = next(whole for whole in self.families if family.copies[0] in whole.copies)
                check_numerals(kit, family, stacked_with, grid_top)

    def finish(self, grids: Grids) -> None:
        check_margins(self._box, self.stacks, grids)
        _record_defenses(self._box.report, grids)


def _record_defenses(report: Report, grids: Grids) -> None:
    """Lists what gives away a stack that lies wrong."""
    if report.mirrored is None:
        return
    holds: dict[Defense, bool] = {
        "corner": not grids.lacking["corner"],
        "stop-signs": not grids.lacking["stop-signs"],
        "offset": report.mirrored <= MOST_OF_A_MARK,
    }
    on_the_cards = [name for name in holds if holds[name]]
    report.defenses = on_the_cards + report.defenses
    if not on_the_cards:
        report.note(
            f"{grids.lacking['stop-signs']} Verification cards have no stop signs, as in the first release, so a stack "
            "that lies face up under a face-down card shows a wrong mark. Always put the clipped corner on the colored "
            "one. Cards that are built or reprinted now have the signs, and fit the same punch cards."
        )


# A bought box


@dataclass(frozen=True)
class RetailModel:
    side: float
    lines: Floats  # the middle of each column, and of each row
    hole: float
    cell_of: dict[Code, tuple[int, int]]  # its row and its column
    windows: dict[Digit, Edges]
    targets: dict[Digit, Edges]

    def hole_of(self, code: Code) -> Any:
        row, column = self.cell_of[code]
        return shapely.Point(self.lines[column], self.lines[row]).buffer(self.hole / 2, cap_style="square")


def read_retail_model(measured: Retail) -> RetailModel:
    data = resources.read_yaml(resources.PRESETS / "retail.yaml")
    pitch = measured.side / data["side"]
    if measured.columns:  # from the outer edge of the first printed cell to that of the last
        pitch = measured.columns / (_CELLS_ACROSS - 1 + data["cell"])
    first = (measured.side - (_CELLS_ACROSS - 1) * pitch) / 2

    def bounds(x: float, y: float, width: float, height: float) -> Edges:
        return first + x * pitch, first + y * pitch, first + (x + width) * pitch, first + (y + height) * pitch

    cell_of: dict[Code, tuple[int, int]] = {}
    for row, text in enumerate(data["cells"]):
        for column, name in enumerate(text.split()):
            if name.isdecimal():
                cell_of[tuple(map(int, name))] = row, column
    return RetailModel(
        side=measured.side,
        lines=first + pitch * np.arange(_CELLS_ACROSS, dtype=float),
        hole=data["hole"] * pitch,
        cell_of=cell_of,
        windows={digit: bounds(*each["window"]) for digit, each in data["targets"].items()},
        targets={digit: bounds(*each["target"]) for digit, each in data["targets"].items()},
    )


@dataclass(frozen=True)
class _RetailViewer(Viewer):
    model: RetailModel

    def check_face(self, kit: KitFiles, part: PartEntry, name: str, image: NDArray[np.uint8]) -> set[Defense]:
        missing = [digit for digit in self.model.windows if not self._shows_its_target(digit, image)]
        for digit in missing:
            kit.report.fail(
                f"its {digit} target is not where the punch cards' window shows it.", kit.prefix + part.file, name
            )
        return set()

    def _shows_its_target(self, digit: Digit, image: NDArray[np.uint8]) -> bool:
        left, top, right, bottom = (round((side + BORDER) * PIXELS) for side in self.model.windows[digit])
        spots = np.argwhere(image[top:bottom, left:right] < _PAPER)[:, ::-1]
        if digit == "triangle":  # a cell reaches into the window's bounds
            spots = spots[np.abs(spots[:, 0] / (right - left) - 0.5) <= spots[:, 1] / (bottom - top) / 2]
        if not len(spots):
            return False
        low = spots.min(axis=0)
        high = spots.max(axis=0) + 1
        bounds = (np.array([*low, *high]) + [left, top] * 2) / PIXELS - BORDER
        is_in_place = np.abs(bounds - self.model.targets[digit]).max() < _ERROR
        return bool(is_in_place and abs(len(spots) / (high - low).prod() - _FILLS[digit]) < 0.1)

    def check_wrong_ways(self, report: Report, marks: Marks, file: str, name: str) -> None:
        """Measures nothing, since a bought box has its targets against every wrong way."""


class RetailPunchCards(PunchCards):
    bought_criteria = PUBLISHED_CARDS

    def __init__(self, plates: Mapping[KitFiles, list[Plate]]) -> None:
        self._kit = list(plates)[-1]
        self._model = read_retail_model(self._kit.manifest.layout.retail)
        self._kit.report.is_model = True
        self._kit.report.note(said("fact_model").english)
        self.families = []
        self.stacks = []
        self.holes = list(enumerate(self._stack_all()))
        model = self._model
        cells = tuple(row * len(model.lines) + column for row, column in map(model.cell_of.__getitem__, CODES))
        lattice = Lattice(model.lines, model.lines, (model.hole, model.hole), cells)
        self.viewer = _RetailViewer(lattice, (model.side, model.side), model)

    def _stack_all(self) -> Iterator[list[float]]:
        """Yields the bounds of what each proposal's stack leaves open."""
        cells = {code: self._model.hole_of(code) for code in CODES}
        plates = {
            (place, value): shapely.union_all([cell for code, cell in cells.items() if code[place] == value])
            for place in range(len(DIGITS))
            for value in VALUES
        }
        for index, code in enumerate(CODES):
            through = shapely.get_parts(shapely.intersection_all([plates[each] for each in enumerate(code)]))
            holes = through[shapely.area(through) > 0.01]  # holes that touch leave lines
            if len(holes) != 1:
                self._kit.report.fail(f"the model's stack leaves {len(holes)} holes.", proposal=code_name(index))
            self._kit.report.stacks += 1
            yield shapely.total_bounds(holes).tolist()

    def finish(self, grids: Grids) -> None:
        """Measures the room around the marks. The bought cards count by their rules, since they have no file."""
        report = self._kit.report
        if self._kit.parts(Kind.PROOF) and not report.lookups:  # a kit for spares has no other card
            report.lookups = CODE_COUNT
        holes = np.array([bounds for _, bounds in self.holes])
        for boxes, (file, name) in zip(grids.boxes, grids.cards):
            room = np.hstack([boxes[:, :2] - holes[:, :2], holes[:, 2:] - boxes[:, 2:]]).min(axis=1)
            report.tolerance = least(report.tolerance, float(room.min()))
            if room.min() < self._model.hole / 10:
                report.fail("its mark is at the edge of the hole.", file, name, code_name(int(room.argmin())))
        for card in self._kit.manifest.catalog.verification_cards:
            if card.number in PUBLISHED_NUMBERS:
                grids.tables |= {number: (symbol, card.rule.table) for symbol, number in enumerate(card.numbers)}
