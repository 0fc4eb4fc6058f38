"""The two booklets: the rulebook, and the puzzles with their answers."""

from printkit.art.containers import PLAIN_SHEET, Bulk, Stowage
from printkit.art.grid import CardGrid
from printkit.art.toolkit import blur_warnings
from printkit.box.manifest import Scope
from printkit.box.recipes import line_of
from printkit.config.layout import Layout
from printkit.config.settings import GEOMETRY, LINEUP
from printkit.errors import Problem
from printkit.machines.steps import STAPLER, Step
from printkit.parts import DECKS, PLAIN_PAPER, Guide, Part, Purpose
from printkit.parts.booklet.pages import cover, deck_pages, for_the_owner, spare_page
from printkit.parts.booklet.puzzles import puzzle_pages, volume_of
from printkit.parts.booklet.rules import rulebook
from printkit.sheets.binding import binding_of, page_size, text_area
from printkit.sheets.workbench import Workbench
from printkit.text import said

_PAGES_BESIDES_PUZZLES = 40


def _draw(bench: Workbench) -> None:
    if bench.project.stands_alone:
        _draw_the_rules(bench)
    _draw_the_puzzles(bench)


def _draw_the_rules(bench: Workbench) -> None:
    tools = bench.tools
    area = text_area(bench.layout)
    modes = bench.plan.puzzles(bench.progress).modes
    blocks = rulebook(tools, CardGrid(bench.layout), bench.plan.owned, modes, area)
    bench.print_booklet("rulebook", tools.words("rules").text, blocks, spare_page(tools, area))


def _draw_the_puzzles(bench: Workbench) -> None:
    tools = bench.tools
    plan = bench.plan
    area = text_area(bench.layout)
    has_rules = bench.project.stands_alone
    marks = plan.deck_marks
    dealt = plan.puzzles(bench.progress)
    bench.artwork.warnings += [Problem(message, place=bench.project.blame("decks")) for message in dealt.shortfalls]
    if not has_rules and not dealt.puzzles:
        return
    volume = volume_of(plan, tools.words)
    blocks = [cover(tools, area.size, volume.name, None if has_rules else marks)]
    bench.artwork.warnings += blur_warnings([blocks[0].drawing]) if marks and marks.cover else []
    blocks += deck_pages(tools, plan.criteria, area)
    if dealt.puzzles:
        blocks += puzzle_pages(tools, dealt, volume, area, () if has_rules else dealt.modes, marks)
    if line := line_of(plan):
        blocks += for_the_owner(tools, "owner_line", [line], area.width)
    if len(blocks) > 1:  # more than a cover
        bench.print_booklet("puzzle-booklet", volume.name, blocks, spare_page(tools, area))


def _bulk(layout: Layout) -> Bulk:
    """The pages aren't drawn yet, so this allows for more than any booklet has."""
    booklet = layout.booklet
    chosen = sum(len(chapter.puzzles) + 1 for chapter in booklet.chapters)
    pages = _PAGES_BESIDES_PUZZLES + chosen + (booklet.easy + booklet.standard + booklet.hard) / 4
    leaves = pages / 2 if binding_of(layout) == "saddle" else pages
    return Bulk(Stowage.FLAT, *page_size(layout), leaves * PLAIN_SHEET)


PART = Part(
    name="booklet",
    position=50,
    files=("rulebook", "puzzle-booklet"),
    guide=Guide(
        said("booklets"),
        PLAIN_PAPER,
        said("about_booklet"),
        cutting="",
        finishing=Step(said("finish_booklet"), (STAPLER,)),
    ),
    draw=_draw,
    settings=(
        "booklet",
        *GEOMETRY,
        "card.corner_radius",
        "grid.hole_radius",
        "punch.openings",
        "punch.print",
        "punch.film",
        "aid.copies",
    ),
    must_match=(DECKS, LINEUP),
    purpose=Purpose.CARDS,
    refill=Scope.PUZZLES,
    is_slow=True,
    bulk=_bulk,
)
