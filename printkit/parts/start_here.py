"""This part tests a printer and a card stock, with the proof card and the punch cards for its far corners."""

import math
from collections.abc import Callable

from printkit.design.lookup.grid import CardGrid
from printkit.design.lookup.punch_card import corner_designs, punch_cards
from printkit.design.lookup.retail_grid import MeasuredGrid
from printkit.design.lookup.verification_card import proof_card
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing
from printkit.drawing.pieces import Piece
from printkit.errors import Phrase
from printkit.game.codes import CODE_COUNT, code_name
from printkit.layout.kinds.kind import GridName, Purpose
from printkit.layout.settings.layout import GEOMETRY
from printkit.parts import CUTTING, OPAQUE_CARD, Guide, Part
from printkit.sheets.workbench import Workbench


def _with_punch_cards(bench: Workbench) -> None:
    tools = bench.tools
    layout = bench.layout
    grid = CardGrid(layout)
    designs = corner_designs(grid)
    first, last = map(code_name, grid.corner_codes)
    pieces = [
        _note(tools, tools.words.numbered("start", first=first, last=last), grid.card),
        proof_card(tools, bench.project),
    ]
    if layout.printer.sides == "fold":  # the note then shares a sheet with the punch cards, which are its size
        pieces.reverse()
    if layout.punch.print:
        pieces += punch_cards(tools, grid, designs, grid.slots_in_print)
    bench.print("start-here", "start_here", pieces, "card.size")
    blanks = punch_cards(tools, grid, designs, grid.slots_by_cutter)
    bench.cut_blank("start-here", layout.cutter, blanks, "a punch card")


def _for_bought_punch_cards(bench: Workbench) -> None:
    proof = proof_card(bench.tools, bench.project)
    steps = bench.tools.words.numbered("start_retail", **_retail_values(MeasuredGrid(bench.layout.retail)))
    bench.print("start-here", "start_here", [proof, _note(bench.tools, steps, proof.drawing.box)], "retail.side")


_SHEETS: dict[GridName, Callable[[Workbench], None]] = {"own": _with_punch_cards, "retail": _for_bought_punch_cards}


def _retail_values(grid: MeasuredGrid) -> dict[str, str]:
    side = grid.measured.side
    corners = ((0, 0), (side, 0), (0, side), (side, side))
    codes = (min(range(CODE_COUNT), key=lambda code: math.dist(grid.centers[code], corner)) for corner in corners)
    columns = f"{grid.pitch * grid.plan.across:.1f}"
    return {"codes": ", ".join(map(code_name, codes)), "side": f"{side:g}", "columns": columns}


def _note(tools: Toolkit, texts: list[Phrase], card: Box) -> Piece:
    """Draws the note that says what to test with the proof card. It has a card's size, to share its sheet."""
    title, body = card.inset(tools.look.padding, 2.5).split_top(6, gap=2)
    steps, _ = tools.motifs.steps(texts, body, tools.look.body)
    return Piece(Drawing.of(card.size, [*tools.motifs.heading(tools.words("start_here"), title), *steps]))


PART = Part(
    name="start-here",
    position=10,
    files=("start-here",),
    guide=Guide(
        "Start here",
        OPAQUE_CARD,
        "It tests your printer, your cutting and your card stock before you spend the rest.",
        "Cut out the proof card, and any punch cards that no machine cuts. Follow the steps, and keep those cards.",
        "Stack these on the printed proof card. Each stack must show its own code, whole.",
        is_always_printed=True,
    ),
    draw=lambda bench: _SHEETS[bench.project.kind.grid](bench),
    settings=("card", "grid", "punch", *CUTTING),
    must_match=(*GEOMETRY, "punch.test_cards"),
    selected_by=("proof", "punch"),
    purpose=Purpose.PREPARATION,
)
