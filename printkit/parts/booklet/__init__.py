"""The booklet: the rules, and puzzles with their answers."""

from printkit.design.grid import CardGrid
from printkit.design.lineup import dealt_puzzles, on_the_table
from printkit.errors import Problem
from printkit.layout.settings import GEOMETRY, LINEUP
from printkit.parts import DECKS, PLAIN_PAPER, Guide, Part
from printkit.parts.booklet.puzzles import puzzle_pages
from printkit.parts.booklet.rules import rules_pages
from printkit.sheets.flow import GAP, text_area
from printkit.sheets.workbench import Workbench

_TWO_COLUMNS = 160.0  # the least width of a page that takes them


def _draw(bench: Workbench) -> None:
    tools, project = bench.tools, bench.project
    dealt = dealt_puzzles(project, bench.progress)
    bench.artwork.warnings += [Problem(message, place=project.blame("decks")) for message in dealt.shortfalls]
    area = text_area(bench.layout)
    column = (area.width - GAP) / 2 if area.width >= _TWO_COLUMNS else area.width
    blocks = []
    if not project.base:
        blocks += rules_pages(tools, CardGrid(bench.layout), on_the_table(project), area.width, column)
    if dealt.puzzles:
        blocks += puzzle_pages(tools, dealt.puzzles, bench.layout.booklet.seed, area, column)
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
