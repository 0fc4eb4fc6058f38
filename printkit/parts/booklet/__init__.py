"""This part is the booklet, which has the rules, and puzzles with their answers."""

from printkit.design.lookup.grid import CardGrid
from printkit.errors import Problem
from printkit.layout.kinds.kind import Purpose
from printkit.layout.settings.layout import GEOMETRY, LINEUP
from printkit.layout.steps import STAPLER, Step
from printkit.parts import DECKS, PLAIN_PAPER, Guide, Part
from printkit.parts.booklet.cover import cover
from printkit.parts.booklet.puzzles import puzzle_pages
from printkit.parts.booklet.rules import rules_pages
from printkit.sheets.flow import column_width, text_area
from printkit.sheets.workbench import Workbench


def _draw(bench: Workbench) -> None:
    tools = bench.tools
    area = text_area(bench.layout)
    has_rules = bench.project.kind.stands_alone
    marks = next((card.marks for card in bench.lineup.criteria if card.marks), None)
    blocks = [cover(tools, area.size, has_rules, marks)]
    if has_rules:
        blocks += rules_pages(tools, CardGrid(bench.layout), bench.lineup.owned, area.width, column_width(area))
    dealt = bench.lineup.puzzles(bench.progress)
    bench.artwork.warnings += [Problem(message, place=bench.project.blame("decks")) for message in dealt.shortfalls]
    if dealt.puzzles:
        blocks += puzzle_pages(tools, dealt, bench.layout.booklet.seed, area, marks)
    if len(blocks) > 1:
        bench.print_flowing("puzzle-booklet", "booklet", blocks)


PART = Part(
    name="booklet",
    position=50,
    files=("puzzle-booklet",),
    guide=Guide(
        "Puzzle booklet",
        PLAIN_PAPER,
        "The rules, and puzzles from easy to hard, with a table to check a guess.",
        cutting="",
        finishing=Step("Staple it at the corner.", (STAPLER,)),
    ),
    draw=_draw,
    settings=("booklet", *GEOMETRY, "card.corner_radius", "grid.hole_radius", "punch.openings"),
    must_match=(DECKS, LINEUP),
    purpose=Purpose.CARDS,
    is_slow=True,
)
