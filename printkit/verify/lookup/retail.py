"""This module stacks a model of a bought box's punch cards on the rendered cards, and checks their targets."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from printkit.game.cards import PUBLISHED_CARDS, PUBLISHED_NUMBERS
from printkit.game.codes import CODE_COUNT, CODES, DIGITS, VALUES, Digit, code_name
from printkit.game.labels import Kind
from printkit.layout.kinds.retail import MODEL_NOTE
from printkit.layout.kits.manifest import Placement
from printkit.verify.kit_files import KitFiles
from printkit.verify.lookup.grids import Grids
from printkit.verify.lookup.marks import BORDER, PIXELS, Marks
from printkit.verify.lookup.punched import PunchCards
from printkit.verify.lookup.retail_model import RetailModel, read_retail_model
from printkit.verify.lookup.stacks import Lattice
from printkit.verify.lookup.viewers import Viewer
from printkit.verify.plates import Plate
from printkit.verify.report import Report, least

_PAPER = 235
_ERROR = 0.25  # of a target's edges, with its outline
_FILLS: dict[Digit, float] = {"triangle": 0.5, "square": 1.0, "circle": np.pi / 4}  # of its bounds


@dataclass(frozen=True)
class _RetailViewer(Viewer):
    model: RetailModel

    def check_face(self, kit: KitFiles, part: Placement, name: str, image: NDArray[np.uint8]) -> bool:
        missing = [digit for digit in self.model.windows if not self._shows_its_target(digit, image)]
        for digit in missing:
            kit.report.fail(f"its {digit} target is not where the punch cards' window shows it.", part.file, name)
        return not missing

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
        self._kit.report.note(MODEL_NOTE)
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
