"""The data behind the stacking table: the same shapes that are cut and printed."""

from dataclasses import dataclass

from printkit.design.lineup import on_the_table
from printkit.design.lookup.grid import CardGrid
from printkit.design.lookup.punch_card import DESIGNS, punch_cards
from printkit.design.lookup.retail_template import model_cuts, targets
from printkit.design.lookup.verification_card import marks_at, template_of
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.items import Role
from printkit.formats.svg import path_data
from printkit.game.codes import DIGITS, Digit
from printkit.layout.project import Project
from printkit.layout.settings.layout import Layout
from printkit.layout.settings.retail import MeasuredGrid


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
    layout = project.layout
    template = template_of(tools, project.layout)
    punch: dict[Digit, list[PunchPaths]] = {digit: [] for digit in DIGITS}
    for design, paths in zip(DESIGNS, _punch_paths(tools, layout)):
        punch[DIGITS[design.digit]].append(paths)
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
