"""This module shows how a part goes together, beside it where its sheet has room to spare."""

from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Item
from printkit.drawing.pieces import Piece

_WIDTH = 150.0


def instructions(tools: Toolkit, title: str, topic: str, picture: Drawing) -> Piece:
    head, rest = Box(x=5, y=3, width=_WIDTH - 10, height=300).split_top(7, gap=3)
    steps, height = tools.motifs.steps(tools.words.numbered(topic), rest, tools.look.body * 1.1)
    scale = min(1.0, rest.width / picture.width, 60 / picture.height)
    top = rest.y + height + 2
    items: list[Item] = [*tools.motifs.heading(tools.words(title), head), *steps]
    items.append(picture.at((_WIDTH - picture.width * scale) / 2, top, scale))
    return Piece(Drawing.of((_WIDTH, top + picture.height * scale + 5), items), is_spare=True)
