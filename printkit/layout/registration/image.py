"""Cricut's software prints a sheet from one image, adds its own marks, and cuts where the image is transparent."""

from printkit.drawing.contour import Box
from printkit.layout.kits.manifest import Trim
from printkit.layout.reading.papers import MARK_ROOM, title_of
from printkit.layout.registration.way import Landmarks, Registration, between_corners
from printkit.layout.settings.layout import Layout
from printkit.messages import said

_LIMITS = {"Letter": (188.9, 252.4), "A4": (182.8, 269.7)}  # of what it prints, with the corners
_CORNER = 25.4  # which its marks take


class WholeImage(Registration):
    measures_the_scale = True

    def landmarks(self, layout: Layout, printable: Box) -> Landmarks:
        width, height = layout.paper_size
        limit = sorted(_LIMITS.get(title_of(layout.paper), _LIMITS["A4"]), reverse=width > height)
        divisions = between_corners(Box.around(*printable.center, *limit).inset(0.2).within(printable), _CORNER)
        spare = MARK_ROOM + layout.printer.bleed  # the image has neither crop marks nor bleed
        return Landmarks(tuple(each._replace(room=each.room.inset(-spare).within(printable)) for each in divisions))

    def steps(self, layout: Layout, trim: Trim) -> list[str]:
        return [
            said("cricut_upload"),
            said("cricut_size", paper=title_of(layout.paper)),
            said("cricut_print"),
        ]
