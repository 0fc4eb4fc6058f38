"""The data behind the stacking table: the same shapes that are cut and printed."""

from dataclasses import dataclass

from printkit.design.grid import CardGrid
from printkit.design.lineup import on_the_table
from printkit.design.punch_card import DESIGNS, punch_cards
from printkit.design.toolkit import Toolkit
from printkit.design.verification_card import mark_drawings
from printkit.drawing.items import Role, Shape
from printkit.formats.svg import path_data
from printkit.game.codes import SPACE, Digit
from printkit.layout.project import Project


@dataclass(frozen=True)
class PunchPaths:
    cut: str
    engrave: str


@dataclass(frozen=True)
class MarkPath:
    path: str
    width: float
    color: str


@dataclass(frozen=True)
class TruthTable:
    number: int
    rule: str
    truth: str  # in hex


@dataclass(frozen=True)
class TableData:
    size: tuple[float, float]
    hole: tuple[float, float]
    tolerance: float
    colors: dict[Digit, str]
    punch: dict[Digit, list[PunchPaths]]
    marks: list[MarkPath]  # a cross, then a tick
    cells: list[list[float]]
    cards: list[TruthTable]


def table_data(project: Project, tools: Toolkit) -> TableData:
    grid = CardGrid(project.layout)
    punch: dict[Digit, list[PunchPaths]] = {digit: [] for digit in SPACE.digits}
    for design, piece in zip(DESIGNS, punch_cards(tools, grid, DESIGNS, grid.slots_by_cutter)):
        cut, engrave = piece.drawing.contours(Role.HOLE, Role.OUTLINE), piece.drawing.contours(Role.ENGRAVE)
        punch[SPACE.digits[design.digit]].append(PunchPaths(path_data(cut), path_data(engrave)))
    marks = [item for drawing in mark_drawings(tools, grid) for item in drawing.items if isinstance(item, Shape)]
    return TableData(
        size=grid.size,
        hole=grid.grid.hole,
        tolerance=grid.grid.tolerance,
        colors=tools.theme.digit_colors,
        punch=punch,
        marks=[MarkPath(path_data(mark.contours), round(mark.width, 4), mark.stroke) for mark in marks],
        cells=[[round(value, 3) for value in grid.center(code)] for code in range(SPACE.size)],
        cards=[
            TruthTable(card.number, str(card.rule), f"{card.rule.table:x}")
            for card in on_the_table(project).verification_cards
        ],
    )
