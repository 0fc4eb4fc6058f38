"""A Silhouette finds a sheet by a square and two corner marks."""

import math

from printkit.drawing.colors import BLACK
from printkit.drawing.contour import Box, Contour, Point
from printkit.drawing.items import filled
from printkit.layout.kits.manifest import Trim
from printkit.layout.reading.papers import title_of
from printkit.layout.registration.way import Landmarks, Registration, between_corners, both_units, reach
from printkit.layout.settings.layout import Layout

_ARM = 20.0
_LINE = 0.5
_SQUARE = 5.0
_LEAST_INSET = 10.0


def _bracket(corner: Point, across: int, down: int) -> Contour:
    """Returns an L whose arms run from a corner, rightward and downward where `across` and `down` are 1."""
    half = _LINE / 2
    steps = ((-half, -half), (_ARM, -half), (_ARM, half), (half, half), (half, _ARM), (-half, _ARM))
    return Contour.through((corner[0] + across * right, corner[1] + down * below) for right, below in steps)


class Corners(Registration):
    measures_the_scale = True

    def landmarks(self, layout: Layout, printable: Box) -> Landmarks:
        page = Box(0, 0, *layout.paper_size)
        margin = max(printable.x, printable.y, page.right - printable.right, page.bottom - printable.bottom)
        box = page.inset(max(_LEAST_INSET, math.ceil(margin + _LINE)))
        marks = (box.x, box.y), (box.right, box.y), (box.x, box.bottom)
        square = Box(box.x, box.y, _SQUARE, _SQUARE).contour()
        art = filled(BLACK, square, _bracket(marks[1], across=-1, down=1), _bracket(marks[2], across=1, down=-1))
        divisions = (each._replace(room=each.room.within(reach(layout))) for each in between_corners(box, _ARM))
        return Landmarks(tuple(divisions), marks, (art,))

    def steps(self, layout: Layout, trim: Trim) -> list[str]:
        width, height = layout.paper_size
        inset = trim.marks[0][0]
        return [
            f"Set the page size to {title_of(layout.paper)}, and turn on registration marks, "
            "of the type with one square and two corners.",
            f"Type in: length {both_units(_ARM)}, thickness {both_units(_LINE)}, "
            f"and on all four sides an inset of {both_units(inset)}.",
            f"From Inkscape, the marks start at {inset:g} mm from the left and the top, "
            f"and are {width - 2 * inset:g} mm apart across and {height - 2 * inset:g} mm down.",
            "Import the cut file at its own size, and check its position and size against those given with it. "
            "Don't print from that program: the PDF has the marks.",
            "Put the sheet on the mat with its marks up, and the square at the top left.",
        ]
