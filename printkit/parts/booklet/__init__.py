"""The booklet: the rules, and puzzles with their answers."""

from printkit.design.lineup import criteria_to_print, dealt_puzzles, on_the_table
from printkit.design.lookup.grid import CardGrid
from printkit.errors import Problem
from printkit.layout.settings.layout import GEOMETRY, LINEUP
from printkit.parts import DECKS, PLAIN_PAPER, Guide, Part
from printkit.parts.booklet.cover import cover
from printkit.parts.booklet.puzzles import puzzle_pages
from printkit.parts.booklet.rules import rules_pages
from printkit.sheets.flow import column_width, text_area
from printkit.sheets.workbench import Workbench


def _draw(bench: Workbench) -> None:
    tools = bench.tools
    project = bench.project
    area = text_area(bench.layout)
    marks = next((card.marks for card in criteria_to_print(project) if card.marks), None)
    blocks = [cover(tools, area.size, not project.base, marks)]
    if not project.base:
        blocks += rules_pages(tools, CardGrid(bench.layout), on_the_table(project), area.width, column_width(area))
    dealt = dealt_puzzles(project, bench.progress)  # last, since another core may still be dealing
    bench.artwork.warnings += [Problem(message, place=project.blame("decks")) for message in dealt.shortfalls]
    if dealt.puzzles:
        blocks += puzzle_pages(tools, dealt, bench.layout.booklet.seed, area, marks)
    tools.art.take_warnings()  # the criteria cards warn of the emblem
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
        "Staple it at the corner.",
        supplies=("a stapler",),
    ),
    draw=_draw,
    settings=("booklet", *GEOMETRY, "card.corner_radius", "grid.hole_radius", "punch.openings"),
    must_match=(DECKS, LINEUP),
    in_expansions=True,
    is_slow=True,
)
