"""Checks that the colors can be seen."""

from printkit.drawing.colors import lightness
from printkit.layout.inspection import Inspection


def check_colors(inspection: Inspection) -> None:
    layout = inspection.layout
    section = "mono_colors" if layout.printer.ink == "mono" else "colors"
    for name, most in (("tick", 0.42), ("cross", 0.42), ("cut", 0.3), ("ink", 0.6), ("pattern", 0.7)):
        inspection.need(
            lightness(getattr(layout.palette, name)) <= most,
            f"{section}.{name} is too light to see on white.",
            "Pick a darker color.",
            f"{section}.{name}",
        )
