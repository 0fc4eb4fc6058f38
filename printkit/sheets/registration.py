"""How a machine finds a printed sheet: the marks that it needs, and the room that they leave for cards."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from printkit.drawing.contour import Box, Contour, Point, circle, line
from printkit.drawing.items import Item, filled, stroked
from printkit.layout.reading.papers import CORNER_ARM, CORNER_LINE, IMAGE_LIMITS, MARK_ROOM, STRIP
from printkit.layout.settings.layout import Layout
from printkit.sheets.paper import Paper

_BLACK = "#000000"  # whatever the palette, since a sensor looks for it
_SQUARE = 5.0
_LEAST_INSET = 10.0
_IMAGE_CORNER = 25.4
_TARGET = 2.0  # its radius
_TARGET_ROOM = 7.0


class Division(NamedTuple):
    """One way to share a page between the parts and the strip."""

    room: Box
    strip: Box
    strip_turn: int


@dataclass(frozen=True)
class Landmarks:
    divisions: tuple[Division, ...]
    marks: tuple[Point, ...] = ()
    art: tuple[Item, ...] = ()
    targets: tuple[Contour, ...] = ()  # for the cut file


def plain_divisions(area: Box) -> tuple[Division, ...]:
    return Division(*area.split_top(area.height - STRIP), 0), Division(*area.split_left(area.width - STRIP), 270)


def reach(layout: Layout) -> Box:
    """What the machine can cut of a page whose top left corner lies in the bed's."""
    width, height = layout.paper_size
    bed = sorted((side - 2 * layout.cutter.margin for side in layout.bed), reverse=width > height)
    return Box(0, 0, min(width, bed[0]), min(height, bed[1]))


def landmarks(layout: Layout, two_sided: bool) -> Landmarks:
    paper = Paper.of(layout)
    area = paper.printable(two_sided)
    page = Box(0, 0, paper.width, paper.height)
    match layout.profile.registration:
        case "corners":
            margins = (area.x, area.y, page.right - area.right, page.bottom - area.bottom)
            return _corners(page.inset(max(_LEAST_INSET, math.ceil(max(margins) + CORNER_LINE))), reach(layout))
        case "image":
            limit = sorted(IMAGE_LIMITS.get(paper.name, IMAGE_LIMITS["A4"]), reverse=paper.width > paper.height)
            divisions = _between_corners(_within(Box.around(*area.center, *limit).inset(0.2), area), _IMAGE_CORNER)
            spare = MARK_ROOM + layout.printer.bleed  # the image has neither crop marks nor bleed
            return Landmarks(tuple(each._replace(room=_within(each.room.inset(-spare), area)) for each in divisions))
        case _:
            return _targets(_within(area, reach(layout)))


def _within(box: Box, limit: Box) -> Box:
    x = max(box.x, limit.x)
    y = max(box.y, limit.y)
    return Box(x, y, min(box.right, limit.right) - x, min(box.bottom, limit.bottom) - y)


def _between_corners(box: Box, corner: float) -> tuple[Division, ...]:
    """A tall room and a wide one. The strip takes a band that the corners leave beside it."""
    inner = box.inset(corner + 1)
    return (
        Division(box.inset(corner, 0), inner._replace(x=box.right - STRIP - 1, width=STRIP), 270),
        Division(box.inset(0, corner), inner._replace(y=box.bottom - STRIP - 1, height=STRIP), 0),
    )


def _corners(box: Box, limit: Box) -> Landmarks:
    marks = (box.x, box.y), (box.right, box.y), (box.x, box.bottom)
    half = CORNER_LINE / 2

    def bracket(x: float, y: float, across: int, down: int) -> Contour:
        steps = (
            (-half, -half),
            (CORNER_ARM, -half),
            (CORNER_ARM, half),
            (half, half),
            (half, CORNER_ARM),
            (-half, CORNER_ARM),
        )
        return Contour.through((x + across * right, y + down * below) for right, below in steps)

    art = filled(
        _BLACK, Box(box.x, box.y, _SQUARE, _SQUARE).contour(), bracket(*marks[1], -1, 1), bracket(*marks[2], 1, -1)
    )
    divisions = (each._replace(room=_within(each.room, limit)) for each in _between_corners(box, CORNER_ARM))
    return Landmarks(tuple(divisions), marks, (art,))


def _targets(area: Box) -> Landmarks:
    """At two far corners: one ends the strip, and the other has a band across the page from it."""
    head, rest = area.split_top(_TARGET_ROOM)
    room, foot = rest.split_top(rest.height - _TARGET_ROOM)
    marks = tuple(
        (round(x, 2), round(y, 2))
        for x, y in ((head.x + _TARGET_ROOM / 2, head.center[1]), (foot.right - _TARGET_ROOM / 2, foot.center[1]))
    )
    rings = tuple(circle(*mark, _TARGET) for mark in marks)
    arm = _TARGET + 0.7
    crosses = [each for x, y in marks for each in (line((x - arm, y), (x + arm, y)), line((x, y - arm), (x, y + arm)))]
    strip = Box(foot.x, foot.bottom - STRIP, foot.width - _TARGET_ROOM - 3, STRIP)
    return Landmarks((Division(room, strip, 0),), marks, (stroked(_BLACK, 0.2, *rings, *crosses),), rings)
