"""This module draws the lines on a booklet's last page that say what its owner can do later."""

from collections.abc import Sequence

from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing
from printkit.drawing.pieces import Piece
from printkit.lineup.later import LaterJob


def later_block(tools: Toolkit, jobs: Sequence[LaterJob], width: float) -> Piece:
    size = tools.look.body
    head, rest = Box(0, 0, width, 200).split_top(7, gap=2)
    intro = tools.type.block(tools.words("later_help"), rest, size)
    items = [*tools.motifs.heading(tools.words("later"), head), *intro.draw(rest._replace(height=0))]
    y = rest.y + intro.height + size
    for job in jobs:
        left, right = Box(0, y, width, 30).cells(2, gap=3)
        purpose = tools.type.block(tools.words(job.key), left, size)
        command = tools.type.block(job.command, right, size * 0.8, "number")
        row_height = max(purpose.height, command.height)
        items += purpose.draw(left._replace(height=row_height), down=0.5)
        items += command.draw(right._replace(height=row_height), down=0.5)
        y += row_height + size / 3
    return Piece(Drawing.of((width, y), items), whole_row=True)
