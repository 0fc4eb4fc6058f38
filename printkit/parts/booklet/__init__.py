"""The booklet: the rules, and puzzles with their answers."""

from printkit.design.grid import CardGrid
from printkit.errors import Problem
from printkit.game.codes import LEVELS
from printkit.layout.settings import GEOMETRY
from printkit.parts import DECKS, PLAIN_PAPER, Guide, Part
from printkit.parts.booklet.puzzles import puzzle_pages
from printkit.parts.booklet.rules import rules_pages
from printkit.puzzles.collection import deal_collection, example_puzzle
from printkit.sheets.flow import GAP, text_area
from printkit.sheets.workbench import Workbench

_TWO_COLUMNS = 160.0  # the least width of a page that takes them


def _draw(bench: Workbench) -> None:
    tools, project, booklet = bench.tools, bench.project, bench.layout.booklet
    counts = {level: getattr(booklet, level) for level in LEVELS}
    kinds = [(mode, verifiers) for verifiers in booklet.verifiers for mode in booklet.modes]
    featured = project.new_cards if project.base else ()
    dealt = deal_collection(project.catalog, counts, kinds, booklet.seed, featured, bench.progress)
    bench.artwork.warnings += [Problem(message, place=project.blame("decks")) for message in dealt.shortfalls]
    width = text_area(bench.layout).width
    column = (width - GAP) / 2 if width >= _TWO_COLUMNS else width
    blocks = []
    if not project.base:
        blocks += rules_pages(tools, CardGrid(bench.layout), example_puzzle(project.catalog), width, column)
    if dealt.puzzles:
        blocks += puzzle_pages(tools, dealt.puzzles, booklet.seed, width, column)
    bench.print_flowing("puzzle-booklet", "booklet", blocks)


PART = Part(
    name="booklet",
    position=50,
    files=("puzzle-booklet",),
    guide=Guide(
        "Puzzle booklet",
        PLAIN_PAPER,
        "Puzzles from easy to hard, with a table to check a guess.",
        "Staple it at the corner.",
    ),
    draw=_draw,
    settings=("booklet", *GEOMETRY, "card.corner_radius", "grid.hole_radius", "punch.openings"),
    must_match=(DECKS,),
    in_expansions=True,
    is_slow=True,
)
