"""The machine and its fittings, and a picture for each kind of question."""

import math
from collections.abc import Callable
from functools import partial

from printkit.art.toolkit import Toolkit
from printkit.draw import icons
from printkit.draw.colors import WHITE, Paint, pale
from printkit.draw.geometry import Contour, Point, Rect, circle, line
from printkit.draw.items import Drawing, Item, Role, Shape, filled, stroked
from printkit.game.vocabulary import Topic

_SIZE = (180.0, 124.0)
_PEN = 0.9
_FLOOR = 123.0
_MIDDLE = 90
_WINDOW = ((0.46, -22), (0.84, -34), (0.84, -11), (0.84, 11), (0.84, 34), (0.46, 22))  # of a reel: reach and angle
_DIAL = range(150, 391, 30)  # the angles of a gauge's marks
SCREEN = Rect(0, 0, 24, 18)
_FINE_PEN = 0.7
_CLOSE_UP = 9.5  # of a corner, at its true size


def machine_in(tools: Toolkit, box: Rect) -> Item:
    """Puts the machine in the middle of a box, as large as fits."""
    scale = min(box.width / _SIZE[0], box.height / _SIZE[1])
    return tools.once(_machine).at(box.center[0] - _SIZE[0] * scale / 2, box.center[1] - _SIZE[1] * scale / 2, scale)


def title_plate(tools: Toolkit, box: Rect) -> list[Item]:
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


def lamps(tools: Toolkit, box: Rect, columns: int, rows: int, lit: int, role: Role = Role.INK) -> list[Item]:
    """Draws rows of lamps. The bits of `lit` say which are on."""
    bulbs = [circle(*cell.center, min(cell.size) * 0.34) for cell in box.cells(columns, rows)]
    weight = min(box.width / columns, box.height / rows) * 0.09
    on = [bulb for index, bulb in enumerate(bulbs) if lit >> index & 1]
    off = [bulb for index, bulb in enumerate(bulbs) if not lit >> index & 1]
    return [
        Shape(tuple(on), tools.colors.accent, tools.colors.ink, weight, role=role),
        Shape(tuple(off), WHITE, tools.colors.ink, weight, role=role),
    ]


def _case(tools: Toolkit, box: Rect, radius: float, fill: Paint | None = None) -> Shape:
    return Shape((box.contour(radius),), fill or tools.colors.tint, tools.colors.ink, _PEN)


def _cabinet(tools: Toolkit, box: Rect, radius: float) -> list[Item]:
    feet = (Rect(x, box.bottom, 7, _FLOOR - box.bottom).contour() for x in (box.x + 5, box.right - 12))
    return [filled(tools.colors.ink, *feet), _case(tools, box, radius)]


def _side(tools: Toolkit, left: float, questions: tuple[Topic, Topic], lit: int) -> list[Item]:
    vents = (line((left + 24, y), (left + 37.5, y)) for y in (106.5 + 3 * vent for vent in range(4)))
    screens = [
        question_picture(tools, question).at(x=left + 4.7, y=38.5 + 28 * row, scale=1.4)
        for row, question in enumerate(questions)
    ]
    return [
        *_cabinet(tools, Rect(x=left, y=34, width=43, height=86), radius=3),
        *screens,
        *lamps(tools, Rect(x=left + 4, y=94.5, width=35, height=7), columns=6, rows=1, lit=lit),
        *gauge(tools, x=left + 12.5, y=110.5, radius=6.4, needle=200 + lit * 2),
        stroked(tools.colors.ink, _PEN * 0.8, *vents),
    ]


def _card_in_its_slot(tools: Toolkit) -> list[Item]:
    colors = tools.colors
    card = Contour.through(((68, 99), (112, 99), (112, 116), (72, 116), (68, 112)))
    cells = Rect(x=71, y=103, width=25, height=10).cells(columns=8, rows=3)
    holes = [cell.inset(0.85, 0.5).contour() for index, cell in enumerate(cells) if 0x5A_93_C6 >> index & 1]
    return [
        filled(colors.ink, Rect(x=62, y=97, width=56, height=3.6).contour(1.8)),
        Shape((card,), WHITE, colors.ink, _PEN * 0.7),
        filled(colors.ink, *holes),
        icons.mark(True, Rect(x=99, y=103, width=9.5, height=9.5), colors.accent),
    ]


def _machine(tools: Toolkit) -> Drawing:
    colors = tools.colors
    cables = [
        Contour(((_MIDDLE + way * 64, 34, 0), (_MIDDLE + way * 64, 20, 9), (_MIDDLE + way * 40, 20, 0)), closed=False)
        for way in (-1, 1)
    ]
    smile = Contour(((66, 40, 0), (76, 52.5, 12), (104, 52.5, 12), (114, 40, 0)), closed=False)
    displays = Rect(x=56, y=72, width=68, height=20).cells(3, gap=3)
    around_the_bulb = partial(_around, _MIDDLE, 7)
    to_the_left = (205, 235)  # degrees
    to_the_right = (305, 335)
    shine = (line(around_the_bulb(6.6, angle), around_the_bulb(9, angle)) for angle in to_the_left + to_the_right)
    items: list[Item] = [
        stroked(colors.ink, 2.6, *cables),
        stroked(WHITE, 1.1, *cables),
        stroked(colors.ink, _PEN, line((0.5, _FLOOR), (179.5, _FLOOR))),
        stroked(colors.accent, _PEN, *shine),
        Shape((Rect(x=85.5, y=2, width=9, height=12).contour(4.5),), colors.accent, colors.ink, _PEN),
        *_side(tools, left=4, questions=("compare", "count"), lit=0b010011),
        *_side(tools, left=133, questions=("parity", "order"), lit=0b110100),
        *_cabinet(tools, Rect(x=50, y=9, width=80, height=111), radius=6),
        _case(tools, Rect(x=55, y=14, width=70, height=44), radius=4, fill=WHITE),
        stroked(colors.ink, 1.3, smile),
        *reel(tools, x=73.5, y=32, radius=14, turn=90),
        *reel(tools, x=106.5, y=32, radius=14, turn=40),
        *lamps(tools, Rect(x=55, y=61.5, width=70, height=7), columns=11, rows=1, lit=0b10100110010),
        *(_case(tools, box, radius=2, fill=WHITE) for box in displays),
        *(
            tools.theme.icons[digit].at(box.center[0] - 6.3, box.center[1] + 5.2, scale=14)
            for digit, box in zip(tools.theme.digit_colors, displays)
        ),
        *_card_in_its_slot(tools),
    ]
    return Drawing.illustration(_SIZE, items, shared=True)


# The check of a stack


def corner_picture(tools: Toolkit, width: float) -> Drawing:
    """Draws the top left corner of a right stack, of one with a card the wrong way, and of one that is all wrong."""
    colors = tools.colors
    card = Rect(0, 0, _CLOSE_UP, _CLOSE_UP)
    clipped = Contour.through(((0, 7), (7, 0), (_CLOSE_UP, 0), (_CLOSE_UP, _CLOSE_UP), (0, _CLOSE_UP)))

    def close_up(below: Item, top: Contour) -> Drawing:
        edges = (line((0, _CLOSE_UP), (0, 0), (_CLOSE_UP, 0)), line((0, 7), (7, 0)))
        layers = [filled(pale(colors.ink), top), filled(pale(tools.theme.digit_colors["triangle"]), clipped)]
        return Drawing.of(card.size, [below, *layers, stroked(colors.ink, tools.look.line, *edges)])

    mark = filled(colors.accent, Contour.through(((1, 1), (5.4, 1), (1, 5.4)), 0.2))
    right, wrong = Rect(0, 0, width, _CLOSE_UP).split_left((width - _CLOSE_UP - 3) / 2, gap=1.5)
    items: list[Item] = [
        close_up(mark, clipped).at(right.x, 0),
        close_up(mark, card.contour()).at(wrong.x, 0),
        close_up(icons.stop_sign(1.65, colors.ink).at(2.05, 2.05), clipped).at(wrong.x + _CLOSE_UP + 1.5, 0),
    ]
    for key, box, count in (("corner_right", right, 1), ("corner_wrong", wrong, 2)):
        words = box.split_left(count * (_CLOSE_UP + 1.5))[1]
        items += tools.type.text(tools.words(key), words, tools.look.caption, "strong")
    return Drawing.of((width, _CLOSE_UP), items)


# Questions


def question_picture(tools: Toolkit, question: Topic) -> Drawing:
    return tools.once(_on_a_screen, question)


def _on_a_screen(tools: Toolkit, question: Topic) -> Drawing:
    colors = tools.colors
    screen = Shape((SCREEN.inset(0.3).contour(3.6),), colors.tint, colors.ink, 0.55)
    return Drawing.illustration(SCREEN.size, [screen, *_PICTURES[question](tools)], shared=True)


def _pen(tools: Toolkit, *contours: Contour, is_accent: bool = False) -> Shape:
    return stroked(tools.colors.accent if is_accent else tools.colors.ink, _FINE_PEN, *contours)


def _hollow(tools: Toolkit, *contours: Contour) -> Shape:
    return Shape(contours, WHITE, tools.colors.ink, _FINE_PEN * 0.8)


def _scales(tools: Toolkit) -> list[Item]:
    ends = ((6.4, 6.4), (17.6, 3.6))
    strings = [line((x - 2.9, y + 5), (x, y), (x + 2.9, y + 5)) for x, y in ends]
    pans = [
        Contour(((x - 3.3, y + 5, 0), (x + 3.3, y + 5, 0), (x + 2.3, y + 6.8, 1), (x - 2.3, y + 6.8, 1)))
        for x, y in ends
    ]
    return [
        stroked(tools.colors.ink, _FINE_PEN / 2, *strings),
        _pen(tools, line(*ends), line((12, 5), (12, 15.2)), line((9.4, 15.2), (14.6, 15.2))),
        filled(tools.colors.accent, *pans, circle(x=12, y=5, radius=1.1)),
    ]


def _pairs(tools: Toolkit) -> list[Item]:
    """Draws two pairs, and one that is left over."""
    columns = (6.2, 12, 17.8)
    return [
        _hollow(tools, *(Rect.around(x, y=9, width=4.8, height=11.4).contour(2.4) for x in columns[:2])),
        filled(tools.colors.ink, *(circle(x, y, 1.35) for x in columns[:2] for y in (6.1, 11.9))),
        filled(tools.colors.accent, circle(columns[2], 11.9, 1.8)),
        stroked(tools.colors.accent, _FINE_PEN / 2, circle(columns[2], 6.1, 1.6), dash=0.84),
    ]


def _tally(tools: Toolkit) -> list[Item]:
    strokes = (line((x, 4), (x, 14)) for x in (round(7.2 + 3.2 * stroke, 1) for stroke in range(4)))
    return [stroked(tools.colors.ink, 1.2, *strokes), stroked(tools.colors.accent, 1.3, line((4.6, 12.4), (19.4, 5.6)))]


def _podium(tools: Toolkit) -> list[Item]:
    steps = [Rect(4.2 + 5.2 * place, 15 - height, 5.2, height).contour() for place, height in enumerate((4, 6.2, 2.4))]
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
        return [_hollow(tools, Rect.around(x, y=9, width=7, height=7).contour(1.2)), filled(tools.colors.ink, *pips)]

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
