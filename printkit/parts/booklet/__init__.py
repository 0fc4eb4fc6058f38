"""The booklet, which has the rules, and puzzles with their answers."""

from dataclasses import replace

from printkit.art.grid import CardGrid
from printkit.art.toolkit import blur_warnings
from printkit.box.manifest import Scope
from printkit.box.recipes import line_of
from printkit.config.settings import GEOMETRY, LINEUP
from printkit.errors import Problem
from printkit.machines.steps import STAPLER, Step
from printkit.parts import DECKS, PLAIN_PAPER, Guide, Part, Purpose
from printkit.parts.booklet.pages import cover, deck_pages, later_block
from printkit.parts.booklet.puzzles import puzzle_pages, volume_of
from printkit.parts.booklet.rules import rules_pages
from printkit.sheets.pages import text_area
from printkit.sheets.workbench import Workbench
from printkit.text import said


def _draw(bench: Workbench) -> None:
    tools = bench.tools
    area = text_area(bench.layout)
    has_rules = bench.project.stands_alone
    marks = bench.plan.deck_marks
    dealt = bench.plan.puzzles(bench.progress)
    bench.artwork.warnings += [Problem(message, place=bench.project.blame("decks")) for message in dealt.shortfalls]
    if not has_rules and not dealt.puzzles:
        return
    volume = volume_of(bench.plan, tools.words)
    blocks = [cover(tools, area.size, volume.name, has_rules, marks)]
    if has_rules:
        blocks += rules_pages(tools, CardGrid(bench.layout), bench.plan.owned, dealt.modes, area)
    blocks += deck_pages(tools, bench.plan.criteria, area)
    if dealt.puzzles:
        new_modes = () if has_rules else dealt.modes
        blocks += puzzle_pages(tools, dealt, volume, area, new_modes, marks)
        blocks[-1] = replace(blocks[-1], keeps_next=True)
    blocks.append(later_block(tools, list(bench.plan.later_jobs()), line_of(bench.plan), area.width))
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
    refill=Scope.PUZZLES,
    is_slow=True,
)
