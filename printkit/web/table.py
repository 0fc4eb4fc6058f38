"""The data behind the stacking table: the same shapes that are cut and printed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from printkit.art.formulas import option_in_words
from printkit.art.toolkit import Toolkit
from printkit.art.verification_cards import marks_at, template_of
from printkit.box.project import Project
from printkit.decks.captions import with_signs
from printkit.draw.colors import Paint
from printkit.draw.items import Shape
from printkit.formats.svg import path_data
from printkit.game.cards import DESIGNS, Catalog, Option, VerificationCard
from printkit.game.codes import DIGITS, OPTION_LETTERS, Digit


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
    numbers: tuple[int, ...]  # all four, any of which a puzzle may give
    options: list[str]  # that it serves, such as 101a, by which it is known again when an edit changes its numbers
    rule: str  # as a criteria card has it
    truth: str  # in hex


@dataclass(frozen=True)
class TableData:
    size: tuple[float, float]
    hole: tuple[float, float]
    tolerance: float  # that the layout allows for. The proof measures how much the files bear
    caution: str
    colors: dict[Digit, str]
    punch: dict[Digit, list[PunchPaths]]
    marks: list[MarkPath]  # a cross, then a tick
    targets: list[MarkPath]
    cells: list[list[float]]
    cards: list[TruthTable]


def table_data(project: Project, owned: Catalog, tools: Toolkit) -> TableData:
    template = template_of(tools, project)
    punch: dict[Digit, list[PunchPaths]] = {digit: [] for digit in DIGITS}
    for design in DESIGNS:
        shapes = template.punch_card(design)
        punch[DIGITS[design.digit]].append(PunchPaths(path_data(shapes.cuts), path_data(shapes.engraving)))
    return TableData(
        size=template.size,
        hole=template.hole,
        tolerance=template.tolerance,
        caution=tools.words.language.render(template.caution),
        colors={digit: paint.rgb for digit, paint in tools.theme.digit_colors.items()},
        punch=punch,
        marks=[_path(mark, mark.stroke, round(mark.width, 4)) for mark in marks_at(tools, template, (0, 0))],
        targets=[_path(target, target.fill, 0) for target in template.targets],
        cells=[[round(value, 3) for value in center] for center in template.centers],
        cards=list(_truth_tables(owned, tools)),
    )


def _truth_tables(owned: Catalog, tools: Toolkit) -> Iterator[TruthTable]:
    served: dict[VerificationCard | None, dict[str, Option]] = defaultdict(dict)
    for criteria in owned.cards:
        for letter, option in zip(OPTION_LETTERS, criteria.options):
            served[option.verification][f"{criteria.number}{letter}"] = option
    for card in owned.verification_cards:
        options = served[card]
        first = next(iter(options.values()), None)
        rule = with_signs(option_in_words(tools, first)) if first else str(card.rule)
        yield TruthTable(card.number, card.numbers, list(options), rule, f"{card.rule.table:x}")


def _path(shape: Shape, paint: Paint | None, width: float) -> MarkPath:
    return MarkPath(path_data(shape.contours), width, paint.rgb if paint else "none")
