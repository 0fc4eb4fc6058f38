"""Two targets at far corners of a sheet are what LightBurn's Print and Cut aligns to, and what a jig is checked by."""

from collections.abc import Iterator

from printkit.drawing.colors import BLACK
from printkit.drawing.contour import Box, circle, line
from printkit.drawing.items import stroked
from printkit.formats.dxf_colors import color_index
from printkit.layout.kits.manifest import Trim
from printkit.layout.reading.papers import STRIP
from printkit.layout.registration.way import Division, Landmarks, Registration
from printkit.layout.settings.layout import Layout, Objection
from printkit.layout.settings.machines import TARGET_COLOR
from printkit.messages import all_of_these, said

_RADIUS = 2.0
_ARM = 2.7  # of the cross, from its center
_LINE = 0.2
_ROOM = 7.0  # around a target


def where_the_targets_are(trim: Trim) -> str:
    points = all_of_these(said("targets_point", x=float(x), y=float(y)) for x, y in trim.marks)
    return said("targets_where", points=points)


class Targets(Registration):
    def landmarks(self, layout: Layout, printable: Box) -> Landmarks:
        """Ends the strip with one target, and gives the other a band across the top of the page."""
        head, rest = printable.within(self.reach(layout)).split_top(_ROOM)
        room, foot = rest.split_top(rest.height - _ROOM)
        centers = ((head.x + _ROOM / 2, head.center[1]), (foot.right - _ROOM / 2, foot.center[1]))
        marks = tuple((round(x, 2), round(y, 2)) for x, y in centers)
        rings = tuple(circle(*mark, _RADIUS) for mark in marks)
        crosses = []
        for x, y in marks:
            crosses += [line((x - _ARM, y), (x + _ARM, y)), line((x, y - _ARM), (x, y + _ARM))]
        strip = Box(foot.x, foot.bottom - STRIP, foot.width - _ROOM - 3, STRIP)
        return Landmarks((Division(room, strip, 0),), marks, (stroked(BLACK, _LINE, *rings, *crosses),), rings)

    def steps(self, layout: Layout, trim: Trim) -> list[str]:
        return [
            said("targets_import"),
            said("targets_lay", where=where_the_targets_are(trim)),
            said("targets_set"),
            said("targets_align"),
        ]

    def objections(self, layout: Layout) -> Iterator[Objection]:
        name = layout.cutter.profile
        if not layout.profile.engrave:  # its cut files then have no targets
            return
        for key in ("holes", "outlines", "score"):
            color = getattr(layout.profile, key)
            if color and color_index(color) == color_index(TARGET_COLOR):
                message = f"The profile {name} has the color of the registration targets for its {key}."
                yield Objection(message, f"Pick one that is further from {TARGET_COLOR}.", (f"profiles.{name}.{key}",))


class Service(Targets):
    """A cutting service gets the printed sheets, and places them in its own way."""

    is_a_service = True

    def steps(self, layout: Layout, trim: Trim) -> list[str]:
        return [
            said("service_ask"),
            said("service_send"),
            said("service_side", where=where_the_targets_are(trim)),
        ]
