"""This module refuses a profile whose scores or labels would be cut through."""

from printkit.drawing.colors import distance
from printkit.formats import CutFormat
from printkit.formats.dxf_colors import color_index
from printkit.layout.inspection import Inspection

_SAME_COLOR = 0.08  # some programs take any color within 10 steps a channel as their cut color
_BLUE = "#0000ff"


def check_pens(inspection: Inspection) -> None:
    layout = inspection.layout
    name = layout.cutter.profile
    profile = layout.profile
    for role, what, color in (("score", "score lines", profile.score), ("engrave", "labels", profile.engrave)):
        if color and (reason := _why_it_is_cut(inspection, role, color)):
            inspection.need(
                False,
                f"With the profile {name}, the {what} would be cut through: {reason}.",
                f"Give its '{role}' another color, or none.",
                *(f"profiles.{name}.{key}" for key in (role, "holes", "outlines", "extends")),
                *(f"profiles.{profile.extends}.{key}" for key in (role, "holes", "outlines")),
                "cutter.formats",
                "cutter.profile",
            )


def _why_it_is_cut(inspection: Inspection, role: str, color: str) -> str | None:
    profile = inspection.layout.profile
    cut_colors = (profile.holes, profile.outlines)
    if profile.cuts == "everything":
        return "its software cuts everything in a file"
    if any(distance(color, each) < _SAME_COLOR for each in cut_colors):
        return f"{color} is the color of its cuts"
    if CutFormat.DXF not in inspection.layout.cut_formats:
        return None
    if color_index(color) in map(color_index, cut_colors):
        return f"in a DXF, {color} becomes the color of its cuts"
    if profile.cuts == "all-but-blue" and role == "score" and color_index(color) != color_index(_BLUE):
        return "its software cuts every line of a DXF that isn't blue"
    return None
