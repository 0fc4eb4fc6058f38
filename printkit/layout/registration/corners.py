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

    name: str
    corners: int  # of the top left, top right, bottom left and bottom right corners, in that order
    has_square: bool  # in place of the first L


SQUARE_AND_TWO_CORNERS = Pattern("one square and two corners", corners=3, has_square=True)
FOUR_CORNERS = Pattern("four corners", corners=4, has_square=False)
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
        upright = "the square at the top left" if self.pattern.has_square else "the paper's name at the top"
        overhang = " Let its far end hang over the mat." if max(layout.paper_size) > max(layout.bed) + _RIM else ""
        return [
            *self.software_steps(layout, self.pattern, Box(left, top, right - left, bottom - top)),
            f"Put the sheet in the mat's top left corner, with its marks up and {upright}.{overhang} Cut.",
        ]


def in_silhouette_studio(layout: Layout, pattern: Pattern, marks: Box) -> list[str]:
    width, height = layout.paper_size
    insets = {"left": marks.x, "top": marks.y, "right": width - marks.right, "bottom": height - marks.bottom}
    typed = ", ".join(f"{side} inset {both_units(inset)}" for side, inset in insets.items())
    if len({both_units(inset) for inset in insets.values()}) == 1:
        typed = f"and on all four sides an inset of {both_units(marks.x)}"
    return [
        "Don't print from Silhouette Studio: the PDFs have the marks.",
        f"Set the page size to {title_of(layout.paper)}, and turn on registration marks, "
        f"of the type with {pattern.name}.",
        f"Type in: length {both_units(_ARM)}, thickness {both_units(_LINE)}, {typed}.",
        "Import the sheet's cut file at its own size, and check its position and size against those given with it.",
    ]


def in_inkscape(layout: Layout, pattern: Pattern, marks: Box) -> list[str]:
    four = "off" if pattern.has_square else "on"
    cameo_5 = " On a Cameo 5 that is no Plus or Alpha, set X-Offset to 6, since the extension shifts its cuts left."
    return [
        "Open the sheet's cut file in Inkscape, move nothing, and choose Extensions, Export, Send to Silhouette.",
        "Under Regmarks, turn on both “The document has registration marks” and "
        f"“Search for the registration marks automatically”. “Use 4 registration marks” must be {four}.",
        f"Type in: “Position of regmark from document left” {marks.x:g}, "
        f"“Position of regmark from document top” {marks.y:g}, "
        f"“X mark to mark distance” {marks.width:g}, and “Y mark to mark distance” {marks.height:g}.",
        f"Choose your “Cutting Mat”, and leave “Trim margins” off.{cameo_5 if pattern.has_square else ''}",
    ]
