"""This module declares the colors, fonts, type sizes and line weights that make the parts one family."""

import re
from typing import Annotated, Literal, get_args

from printkit.layout.reading.section import Color, Section, TypeSize, Weight, Wording, setting
from printkit.layout.reading.values import length

FontRole = Literal["title", "text", "strong", "number"]
_WHICH = re.compile(r"#[1-9][0-9]{0,2}$")


class Colors(Section):
    ink: Color = setting("#1b2430", "Text has this color.")
    muted: Color = setting("#5c6672", "Captions and hints have this color.")
    line: Color = setting("#c5cad0", "Frames have this color.")
    tint: Color = setting("#f6f3ea", "This color lies behind formulas and numbers.")
    accent: Color = setting("#c8442c", "Symbols, letters and the corner that shows which way is up have this color.")
    triangle: Color = setting("#1c6dbd")
    square: Color = setting("#e9a800")
    circle: Color = setting("#7a3fa5")
    tick: Color = setting("#1b2430", "Ticks match crosses, so that a glimpse of a grid shows no pattern of color.")
    cross: Color = setting("#1b2430")
    pattern: Color = setting("#8793a1", "The pattern against show-through has this color.")
    cut: Color = setting("#000000", "The lines to cut along have this color.")


class MonoColors(Colors):
    ink: Color = setting("#000000")
    muted: Color = setting("#4d4d4d")
    line: Color = setting("#c8c8c8")
    tint: Color = setting("#ffffff")
    accent: Color = setting("#000000")
    triangle: Color = setting("#000000")
    square: Color = setting("#000000")
    circle: Color = setting("#000000")
    tick: Color = setting("#000000")
    cross: Color = setting("#000000")
    pattern: Color = setting("#808080")


class Fonts(Section):
    title: Wording = setting("Play-Bold.ttf")
    text: Wording = setting("Roboto-Regular.ttf")
    strong: Wording = setting("Roboto-Medium.ttf")
    number: Wording = setting("JetBrainsMono-Bold.ttf")

    @property
    def by_role(self) -> dict[FontRole, str]:
        return {role: getattr(self, role) for role in get_args(FontRole)}

    def file(self, role: FontRole) -> str:
        return _WHICH.sub("", getattr(self, role))

    def which(self, role: FontRole) -> str:
        """Returns the ending, such as '#2', that picks one font of a file that holds several."""
        return "".join(_WHICH.findall(getattr(self, role)))

    def index(self, role: FontRole) -> int:
        return int(self.which(role)[1:] or 1) - 1


class Look(Section):
    display: TypeSize = setting("22pt")
    formula: TypeSize = setting("24pt")
    heading: TypeSize = setting("11.5pt")
    body: TypeSize = setting("9pt")
    caption: TypeSize = setting("8pt")
    small: TypeSize = setting("6pt")
    hairline: Weight = setting("0.12mm")
    line: Weight = setting("0.25mm")
    bold_line: Weight = setting("0.5mm")
    padding: Annotated[float, length(2, 8)] = setting("3.5mm", "A card's art stays this far from its edge.")
    radius: Annotated[float, length(0, 4)] = setting("1.2mm", "The corners of panels have this radius.")
    pattern: Annotated[float, length(1, 10)] = setting(
        "1.6mm", "The pattern against show-through has cells of this size."
    )
