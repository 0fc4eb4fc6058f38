"""The test of a printer and a card stock, with the proof card and the punch cards for its far corners."""

import math
from dataclasses import replace

from printkit.art.containers import VERIFICATION_THICKNESS, Bulk, Stowage
from printkit.art.grid import CardGrid, MeasuredGrid
from printkit.art.punch_cards import corner_designs
from printkit.art.verification_cards import proof_card
from printkit.config.layout import Layout
from printkit.config.settings import GEOMETRY
from printkit.draw.geometry import Rect
from printkit.draw.items import Drawing, Piece
from printkit.errors import Phrase
from printkit.game.codes import CODE_COUNT, code_name
from printkit.machines.steps import Step
from printkit.parts import CUTTING, OPAQUE_CARD, Guide, Part, Purpose
from printkit.sheets.pages import correction_of_the_ruler, ruler_of
from printkit.sheets.workbench import Workbench
from printkit.text import said

_RULER_HEIGHT = 3.5


def _with_punch_cards(bench: Workbench) -> None:
    tools = bench.tools
    layout = bench.layout
    grid = CardGrid(layout)
    designs = corner_designs(grid)
    first, last = map(code_name, grid.corner_codes)
    ruler, cutting, *tests = tools.words.numbered("start", first=first, last=last)
    if layout.punch.film:
        cutting = tools.words("film_cutting")
        tests.append(tools.words("film_test"))
    elif layout.cutter.print_then_cut:
        cutting = tools.words("start_trimmed")
    corrected = correction_of_the_ruler(tools, layout.printer)
    if corrected and (bench.prints_images or layout.printer.arrange == "single"):  # no top of a page says so there
        ruler = replace(ruler, text=f"{ruler} ({corrected})")
    pieces = [_note(bench, [ruler, cutting, *_folding(bench), *tests], grid.card), proof_card(tools, bench.project)]
    if layout.printer.sides == "fold":  # the note then shares a sheet with the punch cards, which are its size
        pieces.reverse()
    pieces += bench.punch_cards(designs, "start-here", "start-here-film", backs=layout.prints_optional_backs)
    bench.print("start-here", "start_here", pieces, "card.size")


def _for_bought_punch_cards(bench: Workbench) -> None:
    proof = proof_card(bench.tools, bench.project)
    cutting, *tests = bench.tools.words.numbered("start_retail", **_retail_values(MeasuredGrid(bench.layout.retail)))
    note = _note(bench, [cutting, *_folding(bench), *tests], proof.drawing.box)
    bench.print("start-here", "start_here", [proof, note], "retail.side")


def _draw(bench: Workbench) -> None:
    if bench.layout.fits_a_bought_box:
        _for_bought_punch_cards(bench)
    else:
        _with_punch_cards(bench)


def _retail_values(grid: MeasuredGrid) -> dict[str, str]:
    side = grid.measured.side
    corners = ((0, 0), (side, 0), (0, side), (side, side))
    codes = (min(range(CODE_COUNT), key=lambda code: math.dist(grid.centers[code], corner)) for corner in corners)
    columns = f"{grid.pitch * grid.plan.across:.1f}"
    return {"codes": ", ".join(map(code_name, codes)), "side": f"{side:g}", "columns": columns}


def _folding(bench: Workbench) -> list[Phrase]:
    return [bench.tools.words("start_folded")] if bench.layout.printer.sides == "fold" else []


def _note(bench: Workbench, texts: list[Phrase], card: Rect) -> Piece:
    """Draws the note that says what to test with the proof card. It has a card's size, to share its sheet."""
    tools = bench.tools
    title, body = card.inset(tools.look.padding, 2.5).split_top(6, gap=2)
    items = tools.motifs.heading(tools.words("start_here"), title)
    if bench.prints_images:  # an image has no margin for the sheet's own ruler
        body, foot = body.split_top(body.height - _RULER_HEIGHT - 1, gap=1)
        items += ruler_of(tools, foot._replace(width=min(100, foot.width // 10 * 10)))
    steps, _ = tools.motifs.steps(texts, body, tools.look.body)
    return Piece(Drawing.of(card.size, [*items, *steps]))


def _bulk(layout: Layout) -> Bulk:
    extra = len(corner_designs(CardGrid(layout))) if layout.punch.test_cards == "extra" else 0
    thickness = VERIFICATION_THICKNESS.of(layout) + extra * layout.thickest_punch_card
    return Bulk(Stowage.CARDS, *layout.card.size, thickness)


PART = Part(
    name="start-here",
    position=10,
    files=("start-here", "start-here-film"),
    guide=Guide(
        said("start_here"),
        OPAQUE_CARD,
        said("about_start"),
        "cut_start",
        Step(said("finish_start")),
        cutting_beside_a_machine="cut_proof",
    ),
    draw=_draw,
    settings=("card", "grid", "punch", *CUTTING),
    must_match=(*GEOMETRY, "punch.test_cards"),
    selected_by=("start-here", "proof", "punch"),
    purpose=Purpose.PREPARATION,
    bulk=_bulk,
)
