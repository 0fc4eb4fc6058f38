"""Two targets at far corners of a sheet are what LightBurn's Print and Cut aligns to, and what a jig is checked by."""

from collections.abc import Iterator

from printkit.drawing.colors import BLACK
from printkit.drawing.contour import Box, circle, line
from printkit.drawing.items import stroked
from printkit.formats.dxf_colors import color_index
from printkit.layout.kits.manifest import Trim
from printkit.layout.reading.papers import STRIP
from printkit.layout.registration.way import Division, Landmarks, Registration, reach
from printkit.layout.settings.layout import Layout, Objection
from printkit.layout.settings.machines import TARGET_COLOR

_RADIUS = 2.0
_ARM = 2.7  # of the cross, from its center
_LINE = 0.2
_ROOM = 7.0  # around a target


class Targets(Registration):
    def landmarks(self, layout: Layout, printable: Box) -> Landmarks:
        """Ends the strip with one target, and gives the other a band across the top of the page."""
        head, rest = printable.within(reach(layout)).split_top(_ROOM)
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
        places = " and ".join(f"({x:g}, {y:g})" for x, y in trim.marks)
        return [
            "Import the cut file, start from Absolute Coords, and turn off Output for the magenta targets.",
            f"Lay the sheet on the bed with its two targets up. They are at {places} mm from its top left corner.",
            "In Print and Cut, select each target, jog the laser to the printed one, "
            "and set it as the first or second.",
            "Align the output to the targets without scaling, and cut.",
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
