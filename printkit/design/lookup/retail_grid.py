"""This module holds the grid of a bought box, and gives it in millimeters once its owner has measured a card."""

from dataclasses import dataclass
from functools import cache, cached_property

import yaml

from printkit import resources
from printkit.game.codes import CODE_COUNT, Digit, code_name
from printkit.layout.reading.section import Section
from printkit.layout.settings.parts import Retail

Area = tuple[float, float, float, float]  # x, y, width, height


class _Target(Section):
    window: Area
    target: Area


class GridPlan(Section):
    """The plan has its lengths in pitches."""

    side: float
    corner_radius: float
    hole: float
    cell: float
    targets: dict[Digit, _Target]
    cells: list[str]

    @property
    def across(self) -> float:
        """Returns the length from the first column's outer edge to the last's."""
        return len(self.cells) - 1 + self.cell


@cache
def retail_plan() -> GridPlan:
    return GridPlan.model_validate(yaml.safe_load((resources.PRESETS / "retail.yaml").read_text("utf-8")))


@dataclass(frozen=True)
class MeasuredGrid:
    """A measured grid is centered on the card, and is in millimeters from the card's top left corner."""

    measured: Retail

    @property
    def plan(self) -> GridPlan:
        return retail_plan()

    @property
    def pitch(self) -> float:
        return self.measured.columns / self.plan.across or self.measured.side / self.plan.side

    @cached_property
    def lines(self) -> list[float]:
        """Returns the centers of the columns, and of the rows."""
        count = len(self.plan.cells)
        return [self.measured.side / 2 + (index - (count - 1) / 2) * self.pitch for index in range(count)]

    @cached_property
    def _names(self) -> list[str]:
        return " ".join(self.plan.cells).split()

    @cached_property
    def order(self) -> tuple[int, ...]:
        """Returns each code's cell, counted row by row."""
        return tuple(self._names.index(code_name(code)) for code in range(CODE_COUNT))

    def _center(self, cell: int) -> tuple[float, float]:
        row, column = divmod(cell, len(self.lines))
        return self.lines[column], self.lines[row]

    @cached_property
    def centers(self) -> list[tuple[float, float]]:
        return list(map(self._center, self.order))

    @property
    def spares(self) -> list[tuple[float, float]]:
        return [self._center(cell) for cell, name in enumerate(self._names) if name == "+++"]

    def scaled(self, bounds: Area) -> Area:
        x, y, width, height = (each * self.pitch for each in bounds)
        return self.lines[0] + x, self.lines[0] + y, width, height
