"""This module draws the titles of the booklet's pages, and the prose below them."""

from dataclasses import replace

from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box, line
from printkit.drawing.items import Drawing, Item, stroked
from printkit.drawing.pieces import Piece
from printkit.errors import Phrase
from printkit.game.cards import DeckMarks
from printkit.layout.reading.values import PARAGRAPH_BREAK

_TALLEST_PARAGRAPH = 80
_TIGHTER = 1.5  # than the gap between other blocks


def title_block(tools: Toolkit, text: Phrase, width: float, marks: DeckMarks | None = None) -> Piece:
    """Draws a title that starts a page."""
    return Piece(Drawing.of((width, 10), title_items(tools, text, width, marks=marks)), whole_row=True, new_page=True)


def title_items(
    tools: Toolkit, text: Phrase, width: float, name: str = "", marks: DeckMarks | None = None
) -> list[Item]:
    """Draws a title with the booklet's name, and a deck's emblem or else the three shapes."""
    color = tools.art.color(marks) if marks else tools.colors.ink
    emblem = marks.emblem if marks else None
    words, sign = Box(0, 0, width, 8.8).split_left(width - (9 if emblem else 20), gap=0)
    items: list[Item] = [stroked(color, tools.look.bold_line, line((0, 10), (width, 10)))]
    items += tools.art.picture(emblem, sign) if emblem else [tools.motifs.shapes().at(x=width - 9, y=5.4, scale=5.5)]
    if name:
        words, label = words.split_left(words.width * 0.55, gap=2)
        items += tools.type.text(name, label.inset(2, 0), tools.look.heading * 1.2, "title", across=1, down=0.8)
    return [*items, *tools.type.text(text, words, tools.look.display, "title", down=1)]


def paragraphs(tools: Toolkit, text: Phrase, width: float) -> list[Piece]:
    """Draws each paragraph as a block that stays with the next."""
    pieces = []
    for paragraph in filter(None, text.text.split(PARAGRAPH_BREAK)):
        space = Box(0, 0, width, _TALLEST_PARAGRAPH)
        block = tools.type.block(replace(text, text=paragraph), space, tools.look.body * 1.1)
        drawing = Drawing.of((width, block.height - _TIGHTER), block.draw(space.moved(0, -_TIGHTER / 2)))
        pieces.append(Piece(drawing, whole_row=True, keeps_next=True))
    return pieces
