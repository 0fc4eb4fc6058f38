"""This module draws a picture for each kind of question, on one of the machine's screens. They work in gray too."""

import math
from collections.abc import Callable

from printkit.design.style.toolkit import Toolkit
from printkit.drawing.colors import WHITE
from printkit.drawing.contour import Box, Contour, Point, circle, line
from printkit.drawing.items import Drawing, Item, Shape, filled, stroked
from printkit.game.vocabulary import Topic

SCREEN = Box(0, 0, 24, 18)
_PEN = 0.7


def question_picture(tools: Toolkit, question: Topic) -> Drawing:
    return tools.once(_on_a_screen, question)


def _on_a_screen(tools: Toolkit, question: Topic) -> Drawing:
    colors = tools.colors
    screen = Shape((SCREEN.inset(0.3).contour(3.6),), colors.tint, colors.ink, 0.55)
    return Drawing.illustration(SCREEN.size, [screen, *_PICTURES[question](tools)], shared=True)


def _pen(tools: Toolkit, *contours: Contour, is_accent: bool = False) -> Shape:
    return stroked(tools.colors.accent if is_accent else tools.colors.ink, _PEN, *contours)


def _hollow(tools: Toolkit, *contours: Contour) -> Shape:
    return Shape(contours, WHITE, tools.colors.ink, _PEN * 0.8)


def _scales(tools: Toolkit) -> list[Item]:
    ends = ((6.4, 6.4), (17.6, 3.6))
    strings = [line((x - 2.9, y + 5), (x, y), (x + 2.9, y + 5)) for x, y in ends]
    pans = [
        Contour(((x - 3.3, y + 5, 0), (x + 3.3, y + 5, 0), (x + 2.3, y + 6.8, 1), (x - 2.3, y + 6.8, 1)))
        for x, y in ends
    ]
    return [
        stroked(tools.colors.ink, _PEN / 2, *strings),
        _pen(tools, line(*ends), line((12, 5), (12, 15.2)), line((9.4, 15.2), (14.6, 15.2))),
        filled(tools.colors.accent, *pans, circle(x=12, y=5, radius=1.1)),
    ]


def _pairs(tools: Toolkit) -> list[Item]:
    """Draws two pairs, and one that is left over."""
    columns = (6.2, 12, 17.8)
    return [
        _hollow(tools, *(Box.around(x, y=9, width=4.8, height=11.4).contour(2.4) for x in columns[:2])),
        filled(tools.colors.ink, *(circle(x, y, 1.35) for x in columns[:2] for y in (6.1, 11.9))),
        filled(tools.colors.accent, circle(columns[2], 11.9, 1.8)),
        stroked(tools.colors.accent, _PEN / 2, circle(columns[2], 6.1, 1.6), dash=0.84),
    ]


def _tally(tools: Toolkit) -> list[Item]:
    strokes = (line((x, 4), (x, 14)) for x in (round(7.2 + 3.2 * stroke, 1) for stroke in range(4)))
    return [stroked(tools.colors.ink, 1.2, *strokes), stroked(tools.colors.accent, 1.3, line((4.6, 12.4), (19.4, 5.6)))]


def _podium(tools: Toolkit) -> list[Item]:
    steps = [Box(4.2 + 5.2 * place, 15 - height, 5.2, height).contour() for place, height in enumerate((4, 6.2, 2.4))]
    rays = ((math.pi * step / 5, 1.35 if step % 2 else 3.1) for step in range(10))
    star = Contour.through((12 + reach * math.sin(angle), 5.2 - reach * math.cos(angle)) for angle, reach in rays)
    return [*(_hollow(tools, step) for step in steps), filled(tools.colors.accent, star)]


def _stairs(tools: Toolkit) -> list[Item]:
    steps: list[Point] = [(5, 15), (5, 12), (10, 12), (10, 8.6), (15, 8.6), (15, 5.2), (20, 5.2), (20, 15)]
    arrow = (line((4, 9), (12.4, 3.3)), line((9.4, 3.1), (12.4, 3.3), (11.5, 6.1)))
    return [_hollow(tools, Contour.through(steps)), _pen(tools, *arrow, is_accent=True)]


def _funnel(tools: Toolkit, turn: float) -> list[Item]:
    """Draws a funnel that the digits fall into, with a sign that says what is done with them."""
    funnel = Contour.through(((4.6, 7.3), (19.4, 7.3), (13.9, 13.6), (13.9, 15.6), (10.1, 15.6), (10.1, 13.6)), 0.2)
    sign = Drawing.of((0, 0), [_pen(tools, line((-1.8, 0), (1.8, 0)), line((0, -1.8), (0, 1.8)), is_accent=True)])
    return [tools.motifs.shapes().at(x=12, y=4.3, scale=4), _hollow(tools, funnel), sign.at(12, 10.5, angle=turn)]


def _twins(tools: Toolkit) -> list[Item]:
    def die(x: float) -> list[Item]:
        pips = (circle(x + step * 1.9, 9 - step * 1.9, 0.8) for step in (-1, 0, 1))
        return [_hollow(tools, Box.around(x, y=9, width=7, height=7).contour(1.2)), filled(tools.colors.ink, *pips)]

    return [*die(6), *die(18), _pen(tools, *(line((10.9, y), (13.1, y)) for y in (8.2, 9.8)), is_accent=True)]


_PICTURES: dict[Topic, Callable[[Toolkit], list[Item]]] = {
    "compare": _scales,
    "parity": _pairs,
    "count": _tally,
    "extreme": _podium,
    "order": _stairs,
    "sum": lambda tools: _funnel(tools, turn=0),
    "product": lambda tools: _funnel(tools, turn=45),
    "repeat": _twins,
}
