"""This module draws the lid, which slides down over the cards and the box."""

import math

from printkit.design.containers.nets import folded_net, net_size
from printkit.design.pictures.machine import machine_in, title_plate
from printkit.design.pictures.questions import SCREEN, question_picture
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Item
from printkit.game.vocabulary import Topic
from printkit.layout.settings.layout import Layout
from printkit.sheets.imposition import fits_a_page

_PLAY = 0.8
_GRIP = 8.0  # of the box is left uncovered, to pull it out by
_LEAST_OVERLAP = 8
_LEAST_WALL = 18
_QUESTIONS: tuple[Topic, ...] = ("compare", "parity", "count", "extreme", "order", "sum", "repeat")


def lid_top(layout: Layout, floor: Box, tallest: float) -> Box | None:
    """Returns where the top lies in its net, with walls as deep as the paper allows.

    Returns None if that is too little for a lid.
    """
    wider = 4 * layout.card_box.paper + _PLAY  # the box's walls and tabs, and its own
    least = max(math.ceil(tallest - floor.y) + _LEAST_OVERLAP, _LEAST_WALL)
    for wall in range(max(int(tallest - _GRIP), least), least - 1, -1):
        tops = (Box(end, wall, floor.width + wider, floor.height + wider) for end in range(wall, _LEAST_WALL - 1, -1))
        narrowest = Box(_LEAST_WALL, wall, floor.width + wider, floor.height + wider)
        if fits_a_page(layout, net_size(narrowest)):
            return next(top for top in tops if fits_a_page(layout, net_size(top)))
    return None


def lid(tools: Toolkit, top: Box) -> Drawing:
    """Draws the lid's net. Printed side out, each wall hangs from the top."""
    wall = Box(0, 0, top.width, top.y)
    end = Box(0, 0, top.height, top.x)
    shapes = Drawing.of(end.size, [tools.motifs.shapes().at(*end.center, min(end.width / 5, end.height / 3, 8))])
    plate = Box.around(*top.center, top.width - 16, min(top.height - 5, top.width / 4.5))
    art = [
        *title_plate(tools, plate),
        Drawing.of(wall.size, _front(tools, wall.inset(4, 2.5))).inside(wall.moved(top.x, top.bottom)),
        Drawing.of(wall.size, _back(tools, wall.inset(4, 2.5))).inside(wall.moved(top.x, 0), 180),
        shapes.inside(Box(0, top.y, top.x, top.height), 90),
        shapes.inside(Box(top.right, top.y, top.x, top.height), 270),
    ]
    return folded_net(tools, top, art)


def _front(tools: Toolkit, wall: Box) -> list[Item]:
    art, words = wall.split_left(min(wall.width * 0.56, wall.height * 1.5), gap=3)
    name, tagline = words.split_top(words.height * 0.62)
    return [
        machine_in(tools, art),
        *tools.type.text(tools.words("game"), name, tools.look.display * 1.35, "title", across=0.5, down=1),
        *tools.type.centered(tools.words("tagline"), tagline, tools.look.heading, "title", tools.colors.accent),
    ]


def _back(tools: Toolkit, wall: Box) -> list[Item]:
    row, words = wall.split_top(wall.height * 0.6)
    cells = row.cells(len(_QUESTIONS), gap=1.2)
    scale = min(cells[0].width / SCREEN.width, row.height / SCREEN.height)
    small = f"{tools.words('players')} · {tools.words('unofficial')}"
    return [
        *(
            question_picture(tools, each).at(
                cell.center[0] - SCREEN.width * scale / 2, row.bottom - SCREEN.height * scale, scale
            )
            for each, cell in zip(_QUESTIONS, cells)
        ),
        *tools.type.centered(small, words, tools.look.body, color=tools.colors.muted),
    ]
