"""A Silhouette finds a sheet by marks at its corners."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from printkit.drawing.colors import BLACK
from printkit.drawing.contour import Box, Contour, Point
from printkit.drawing.items import filled
from printkit.layout.kits.manifest import Trim
from printkit.layout.reading.papers import title_of
from printkit.layout.registration.way import (
    Landmarks,
    Registration,
    between_corners,
    both_units,
    page_on_the_bed,
)
from printkit.layout.settings.layout import Layout
from printkit.messages import joined, said

_ARM = 20.0
_LINE = 0.5
_SQUARE = 5.0
_LEAST_INSET = 10.0
_RIM = 13.0  # a mat is this much longer than its bed


def _bracket(corner: Point, across: int, down: int) -> Contour:
    """Returns an L whose arms run from a corner, rightward and downward where `across` and `down` are 1."""
    half = _LINE / 2
    steps = ((-half, -half), (_ARM, -half), (_ARM, half), (half, half), (half, _ARM), (-half, _ARM))
    return Contour.through((corner[0] + across * right, corner[1] + down * below) for right, below in steps)


class Pattern(NamedTuple):
    """A pattern is one of the sets of marks that these machines know."""

    corners: int  # of the top left, top right, bottom left and bottom right corners, in that order
    has_square: bool  # in place of the first L


SQUARE_AND_TWO_CORNERS = Pattern(corners=3, has_square=True)
FOUR_CORNERS = Pattern(corners=4, has_square=False)
_INWARD = ((1, 1), (-1, 1), (1, -1), (-1, -1))


@dataclass(frozen=True)
class Corners(Registration):
    pattern: Pattern
    software_steps: Callable[[Layout, Pattern, Box], list[str]]  # given the box that the marks span

    measures_the_scale = True

    def landmarks(self, layout: Layout, printable: Box) -> Landmarks:
        page = Box(0, 0, *layout.paper_size)
        margin = max(printable.x, printable.y, page.right - printable.right, page.bottom - printable.bottom)
        on_the_mat = page_on_the_bed(layout, layout.cutter.margin)
        box = page.inset(max(_LEAST_INSET, math.ceil(margin + _LINE))).within(on_the_mat)
        corners = (box.x, box.y), (box.right, box.y), (box.x, box.bottom), (box.right, box.bottom)
        marks = corners[: self.pattern.corners]
        shapes = [_bracket(mark, *inward) for mark, inward in zip(marks, _INWARD)]
        if self.pattern.has_square:
            shapes[0] = Box(box.x, box.y, _SQUARE, _SQUARE).contour()
        reach = self.reach(layout)
        divisions = (each._replace(room=each.room.within(reach)) for each in between_corners(box, _ARM))
        return Landmarks(tuple(divisions), marks, (filled(BLACK, *shapes),))

    def steps(self, layout: Layout, trim: Trim) -> list[str]:
        (left, top), (right, _), (_, bottom) = trim.marks[:3]
        is_too_long = max(layout.paper_size) > max(layout.bed) + _RIM
        placing = said("mat_square" if self.pattern.has_square else "mat_name")
        return [
            *self.software_steps(layout, self.pattern, Box(left, top, right - left, bottom - top)),
            joined((placing, said("mat_overhang") if is_too_long else "", said("mat_cut"))),
        ]


def in_silhouette_studio(layout: Layout, pattern: Pattern, marks: Box) -> list[str]:
    width, height = layout.paper_size
    lengths = {"left": marks.x, "top": marks.y, "right": width - marks.right, "bottom": height - marks.bottom}
    insets = {side: both_units(length) for side, length in lengths.items()}
    shape = {"length": both_units(_ARM), "thickness": both_units(_LINE)}
    are_alike = len(set(insets.values())) == 1
    return [
        said("studio_no_print"),
        said("studio_square" if pattern.has_square else "studio_corners", paper=title_of(layout.paper)),
        said("studio_inset", **shape, inset=insets["left"]) if are_alike else said("studio_insets", **shape, **insets),
        said("studio_import"),
    ]


def in_inkscape(layout: Layout, pattern: Pattern, marks: Box) -> list[str]:
    values = {name: float(value) for name, value in zip(("left", "top", "width", "height"), marks)}
    return [
        said("inkscape_open"),
        joined((said("inkscape_regmarks"), said("inkscape_four_off" if pattern.has_square else "inkscape_four_on"))),
        said("inkscape_values", **values),
        joined((said("inkscape_mat"), said("inkscape_cameo") if pattern.has_square else "")),
    ]
