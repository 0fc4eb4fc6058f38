"""This part is the booklet, which has the rules, and puzzles with their answers."""

from dataclasses import replace

from printkit.design.lookup.grid import CardGrid
from printkit.design.style.deck_art import blur_warnings
from printkit.errors import Problem
from printkit.layout.kinds.kind import Purpose
from printkit.layout.settings.layout import GEOMETRY, LINEUP
from printkit.layout.steps import STAPLER, Step
from printkit.lineup.later import later_jobs
from printkit.messages import said
from printkit.parts import DECKS, PLAIN_PAPER, Guide, Part
from printkit.parts.booklet.cover import cover
from printkit.parts.booklet.later import later_block
from printkit.parts.booklet.new_cards import deck_pages
from printkit.parts.booklet.puzzles import puzzle_pages
from printkit.parts.booklet.rules import rules_pages
from printkit.parts.booklet.volume import deck_marks, volume_of
from printkit.sheets.flow import text_area
from printkit.sheets.workbench import Workbench


def _draw(bench: Workbench) -> None:
    tools = bench.tools
    area = text_area(bench.layout)
    has_rules = bench.project.kind.stands_alone
    marks = deck_marks(bench.lineup)
    dealt = bench.lineup.puzzles(bench.progress)
    bench.artwork.warnings += [Problem(message, place=bench.project.blame("decks")) for message in dealt.shortfalls]
    if not has_rules and not dealt.puzzles:
        return
    volume = volume_of(bench.project, bench.lineup, tools.words)
    blocks = [cover(tools, area.size, volume.name, has_rules, marks)]
    if has_rules:
        blocks += rules_pages(tools, CardGrid(bench.layout), bench.lineup.owned, dealt.modes, area)
    blocks += deck_pages(tools, bench.lineup.criteria, area)
    if dealt.puzzles:
        new_modes = () if has_rules else dealt.modes
        blocks += puzzle_pages(tools, dealt, volume, bench.layout.booklet.seed, area, new_modes, marks)
        blocks[-1] = replace(blocks[-1], keeps_next=True)
    blocks.append(later_block(tools, list(later_jobs(bench.project, bench.lineup.owned)), area.width))
    bench.artwork.warnings += blur_warnings([blocks[0].drawing]) if marks and marks.cover else []
    bench.print_flowing("puzzle-booklet", f"{tools.words('booklet')} · {volume.name}", blocks)


PART = Part(
    name="booklet",
    position=50,
    files=("puzzle-booklet",),
    guide=Guide(
        said("booklet"),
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
    is_slow=True,
)
