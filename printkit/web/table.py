"""The data behind the stacking table: the same shapes that are cut and printed."""

from dataclasses import dataclass

from printkit.design.grid import CardGrid
from printkit.design.lineup import on_the_table
from printkit.design.punch_card import DESIGNS, punch_cards
from printkit.design.retail_template import model_cuts, targets
from printkit.design.toolkit import Toolkit
from printkit.design.verification_card import marks_at, template_of
from printkit.drawing.items import Role
from printkit.formats.svg import path_data
from printkit.game.codes import SPACE, Digit
from printkit.layout.project import Project
from printkit.layout.retail import MeasuredGrid
from printkit.layout.settings import Layout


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
    targets: list[MarkPath]
    cells: list[list[float]]
    cards: list[TruthTable]


def _punch_paths(tools: Toolkit, layout: Layout) -> list[PunchPaths]:
    if layout.fits_retail:
        return [PunchPaths(path_data(model_cuts(MeasuredGrid(layout.retail), *design)), "") for design in DESIGNS]
    grid = CardGrid(layout)
    drawings = (piece.drawing for piece in punch_cards(tools, grid, DESIGNS, grid.slots_by_cutter))
    return [
        PunchPaths(path_data(each.contours(Role.HOLE, Role.OUTLINE)), path_data(each.contours(Role.ENGRAVE)))
        for each in drawings
    ]


def table_data(project: Project, tools: Toolkit) -> TableData:
    layout, template = project.layout, template_of(tools, project.layout)
    punch: dict[Digit, list[PunchPaths]] = {digit: [] for digit in SPACE.digits}
    for design, paths in zip(DESIGNS, _punch_paths(tools, layout)):
        punch[SPACE.digits[design.digit]].append(paths)
    marks = marks_at(tools, template, (0, 0))
    shapes = targets(tools, MeasuredGrid(layout.retail)) if layout.fits_retail else []
    return TableData(
        size=template.size,
        hole=template.hole,
        tolerance=round((template.hole[0] - template.mark[0]) / 2, 1) if layout.fits_retail else layout.grid.tolerance,
        colors=tools.theme.digit_colors,
        punch=punch,
        marks=[MarkPath(path_data(mark.contours), round(mark.width, 4), mark.stroke) for mark in marks],
        targets=[MarkPath(path_data(each.contours), 0, each.fill) for each in shapes],
        cells=[[round(value, 3) for value in center] for center in template.centers],
        cards=[
            TruthTable(card.number, str(card.rule), f"{card.rule.table:x}")
            for card in on_the_table(project).verification_cards
        ],
    )
