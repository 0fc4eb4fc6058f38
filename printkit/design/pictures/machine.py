"""This module draws the machine and its parts: a computer of the sixties whose tape reels are its eyes."""

import math
from functools import partial

from printkit.design.pictures.questions import question_picture
from printkit.design.style.toolkit import Toolkit
from printkit.drawing import icons
from printkit.drawing.colors import WHITE, Paint
from printkit.drawing.contour import Box, Contour, Point, circle, line
from printkit.drawing.items import Drawing, Item, Role, Shape, filled, stroked
from printkit.game.vocabulary import Topic

_SIZE = (180.0, 124.0)
_PEN = 0.9
_FLOOR = 123.0
_MIDDLE = 90
_WINDOW = ((0.46, -22), (0.84, -34), (0.84, -11), (0.84, 11), (0.84, 34), (0.46, 22))  # of a reel: reach and angle
_DIAL = range(150, 391, 30)  # the angles of a gauge's marks


def machine_in(tools: Toolkit, box: Box) -> Item:
    """Puts the machine in the middle of a box, as large as fits."""
    scale = min(box.width / _SIZE[0], box.height / _SIZE[1])
    return tools.once(_machine).at(box.center[0] - _SIZE[0] * scale / 2, box.center[1] - _SIZE[1] * scale / 2, scale)


def title_plate(tools: Toolkit, box: Box) -> list[Item]:
    """Draws the game's name over a length of tape."""
    words, tape = box.split_top(box.height * 0.7, gap=box.height * 0.05)
    title = tools.words("game")
    block = tools.type.block(title, words, max(words.height * 0.8, tools.look.small), "title")
    return [*block.draw(words, 0.5, 0.5), *tools.motifs.tape(tape, title)]


def _around(x: float, y: float, radius: float, degrees: float) -> Point:
    return x + radius * math.cos(math.radians(degrees)), y + radius * math.sin(math.radians(degrees))


def reel(tools: Toolkit, x: float, y: float, radius: float, turn: float, role: Role = Role.INK) -> list[Item]:
    colors = tools.colors
    windows = [
        Contour.through(
            (_around(x, y, radius * reach, turn + 120 * spoke + angle) for reach, angle in _WINDOW), radius * 0.06
        )
        for spoke in range(3)
    ]
    return [
        Shape((circle(x, y, radius),), WHITE, colors.ink, radius * 0.07, role=role),
        Shape(tuple(windows), None if tools.theme.is_lean else colors.line, colors.ink, radius * 0.035, role=role),
        stroked(colors.accent, radius * 0.09, circle(x, y, radius * 0.27)),
        filled(colors.ink, circle(x, y, radius * 0.15), role=role),
    ]


def gauge(tools: Toolkit, x: float, y: float, radius: float, needle: float, role: Role = Role.INK) -> list[Item]:
    solid = Role.ENGRAVE if role is Role.SCORE else role

    def wedge(degrees: float, start: float, end: float, spread: float) -> Contour:
        """Returns a mark on the dial as a closed path, which every path in a cut file is."""
        corners = ((start, -spread), (end, -2), (end, 2), (start, spread))
        return Contour.through(_around(x, y, radius * reach, degrees + angle) for reach, angle in corners)

    return [
        Shape((circle(x, y, radius),), WHITE, tools.colors.ink, radius * 0.1, role=role),
        filled(tools.colors.ink, *(wedge(angle, start=0.62, end=0.82, spread=3) for angle in _DIAL), role=solid),
        filled(tools.colors.accent, wedge(needle, start=0.15, end=0.6, spread=40), role=solid),
        filled(tools.colors.ink, circle(x, y, radius * 0.15), role=solid),
    ]


def lamps(tools: Toolkit, box: Box, columns: int, rows: int, lit: int, role: Role = Role.INK) -> list[Item]:
    """Draws rows of lamps. The bits of `lit` say which are on."""
    bulbs = [circle(*cell.center, min(cell.size) * 0.34) for cell in box.cells(columns, rows)]
    weight = min(box.width / columns, box.height / rows) * 0.09
    on = [bulb for index, bulb in enumerate(bulbs) if lit >> index & 1]
    off = [bulb for index, bulb in enumerate(bulbs) if not lit >> index & 1]
    return [
        Shape(tuple(on), tools.colors.accent, tools.colors.ink, weight, role=role),
        Shape(tuple(off), WHITE, tools.colors.ink, weight, role=role),
    ]


def _case(tools: Toolkit, box: Box, radius: float, fill: Paint | None = None) -> Shape:
    return Shape((box.contour(radius),), fill or tools.colors.tint, tools.colors.ink, _PEN)


def _cabinet(tools: Toolkit, box: Box, radius: float) -> list[Item]:
    feet = (Box(x, box.bottom, 7, _FLOOR - box.bottom).contour() for x in (box.x + 5, box.right - 12))
    return [filled(tools.colors.ink, *feet), _case(tools, box, radius)]


def _side(tools: Toolkit, left: float, questions: tuple[Topic, Topic], lit: int) -> list[Item]:
    vents = (line((left + 24, y), (left + 37.5, y)) for y in (106.5 + 3 * vent for vent in range(4)))
    screens = [
        question_picture(tools, question).at(x=left + 4.7, y=38.5 + 28 * row, scale=1.4)
        for row, question in enumerate(questions)
    ]
    return [
        *_cabinet(tools, Box(x=left, y=34, width=43, height=86), radius=3),
        *screens,
        *lamps(tools, Box(x=left + 4, y=94.5, width=35, height=7), columns=6, rows=1, lit=lit),
        *gauge(tools, x=left + 12.5, y=110.5, radius=6.4, needle=200 + lit * 2),
        stroked(tools.colors.ink, _PEN * 0.8, *vents),
    ]


def _card_in_its_slot(tools: Toolkit) -> list[Item]:
    colors = tools.colors
    card = Contour.through(((68, 99), (112, 99), (112, 116), (72, 116), (68, 112)))
    cells = Box(x=71, y=103, width=25, height=10).cells(columns=8, rows=3)
    holes = [cell.inset(0.85, 0.5).contour() for index, cell in enumerate(cells) if 0x5A_93_C6 >> index & 1]
    return [
        filled(colors.ink, Box(x=62, y=97, width=56, height=3.6).contour(1.8)),
        Shape((card,), WHITE, colors.ink, _PEN * 0.7),
        filled(colors.ink, *holes),
        icons.mark(True, Box(x=99, y=103, width=9.5, height=9.5), colors.accent),
    ]


def _machine(tools: Toolkit) -> Drawing:
    colors = tools.colors
    cables = [
        Contour(((_MIDDLE + way * 64, 34, 0), (_MIDDLE + way * 64, 20, 9), (_MIDDLE + way * 40, 20, 0)), closed=False)
        for way in (-1, 1)
    ]
    smile = Contour(((66, 40, 0), (76, 52.5, 12), (104, 52.5, 12), (114, 40, 0)), closed=False)
    displays = Box(x=56, y=72, width=68, height=20).cells(3, gap=3)
    around_the_bulb = partial(_around, _MIDDLE, 7)
    to_the_left = (205, 235)  # degrees
    to_the_right = (305, 335)
    shine = (line(around_the_bulb(6.6, angle), around_the_bulb(9, angle)) for angle in to_the_left + to_the_right)
    items: list[Item] = [
        stroked(colors.ink, 2.6, *cables),
        stroked(WHITE, 1.1, *cables),
        stroked(colors.ink, _PEN, line((0.5, _FLOOR), (179.5, _FLOOR))),
        stroked(colors.accent, _PEN, *shine),
        Shape((Box(x=85.5, y=2, width=9, height=12).contour(4.5),), colors.accent, colors.ink, _PEN),
        *_side(tools, left=4, questions=("compare", "count"), lit=0b010011),
        *_side(tools, left=133, questions=("parity", "order"), lit=0b110100),
        *_cabinet(tools, Box(x=50, y=9, width=80, height=111), radius=6),
        _case(tools, Box(x=55, y=14, width=70, height=44), radius=4, fill=WHITE),
        stroked(colors.ink, 1.3, smile),
        *reel(tools, x=73.5, y=32, radius=14, turn=90),
        *reel(tools, x=106.5, y=32, radius=14, turn=40),
        *lamps(tools, Box(x=55, y=61.5, width=70, height=7), columns=11, rows=1, lit=0b10100110010),
        *(_case(tools, box, radius=2, fill=WHITE) for box in displays),
        *(
            tools.theme.icons[digit].at(box.center[0] - 6.3, box.center[1] + 5.2, scale=14)
            for digit, box in zip(tools.theme.digit_colors, displays)
        ),
        *_card_in_its_slot(tools),
    ]
    return Drawing.illustration(_SIZE, items, shared=True)
