"""This module draws a punch card for transparency film: black all over, and clear where card would be cut."""

from collections.abc import Sequence

from printkit.design.lookup.grid import CardGrid
from printkit.design.lookup.punch_card import Design, numeral_of, openings_of, pieces_of
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.colors import WHITE, Paint
from printkit.drawing.items import Item, Role, filled, stroked
from printkit.drawing.pieces import Piece

_BLACK = Paint("#000000")
_PARTING_LINE = 0.3  # cards touch on the sheet, so scissors follow a clear line between them


def film_face(tools: Toolkit, grid: CardGrid, design: Design) -> list[Item]:
    outline = grid.outline(design.digit)
    openings = openings_of(tools, grid, design, grid.slots_in_print)
    return [
        filled(_BLACK, outline),
        filled(WHITE, *openings),
        *numeral_of(tools, grid, design, WHITE, WHITE),
        *_face_up(tools, grid),
        stroked(WHITE, _PARTING_LINE, outline, role=Role.OUTLINE),
    ]


def _face_up(tools: Toolkit, grid: CardGrid) -> list[Item]:
    """Draws words that every card has in one place, so that a card on its face blots them out of a stack."""
    beside_the_label = grid.key_place.split_top(grid.key_place.height * 0.38)[1]
    upper, lower = beside_the_label.cells(1, 2)
    return [
        *tools.type.text(tools.words("film_face_up"), upper, tools.look.caption, "strong", WHITE, across=1),
        *tools.type.text(grid.key, lower, tools.look.caption, "strong", WHITE, across=1),
    ]


def film_cards(tools: Toolkit, grid: CardGrid, designs: Sequence[Design]) -> list[Piece]:
    return pieces_of(grid, designs, lambda design: film_face(tools, grid, design))
