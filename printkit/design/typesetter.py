"""Sets a text in a theme's fonts, and refuses one that can't be set."""

import re
import unicodedata

from printkit.design.theme import Theme
from printkit.drawing.contour import Box
from printkit.drawing.items import Item, Role
from printkit.drawing.text_blocks import Span, TextBlock, balanced, fit
from printkit.errors import Cause, InputError, Place, place_of, quoted, refuse
from printkit.game.tokens import SHAPE_SIGNS
from printkit.layout.appearance import FontRole

_INLINE = {sign: digit for sign, digit in SHAPE_SIGNS.items() if sign != "•"}
_ICON = re.compile(rf"(\{{\w+\}}|[{''.join(_INLINE)}])\ufe0f?")


class Typesetter:
    def __init__(self, theme: Theme) -> None:
        self.theme = theme

    def span(self, text: str, font: FontRole = "text", color: str = "", source: str = "") -> Span:
        text = re.sub("[\u00a0\u202f\u2009]", " ", text)
        if char := self.theme.fonts[font].missing(text):
            raise refuse(
                f"The font {self.theme.fonts[font].name} has no character '{char}' "
                f"(U+{ord(char):04X} {unicodedata.name(char, 'unnamed')}).",
                f"Use other words, or set 'fonts.{font}' in the layout to the path of a TrueType file that has it.",
                place_of(source) or self.theme.font_places[font],
                Cause.MISSING_CHARACTER,
            )
        return Span(text, self.theme.fonts[font], color or self.theme.colors.ink)

    def spans(self, text: str, font: FontRole = "text", color: str = "") -> list[Span]:
        """The words of a text. ▲ ■ ● and names such as {tick} become icons."""
        found = []
        for word in re.findall(r"[^ ]+", text):
            for index, part in enumerate(filter(None, _ICON.split(word))):
                icon = self.theme.icons.get(_INLINE.get(part) or (part[1:-1] if part[0] + part[-1] == "{}" else ""))
                span = self.span("" if icon else part, font, color, text)
                found.append(Span(span.text, span.font, span.color, 1, icon, int(index == 0), index == 0))
        return found

    def block(self, text: str, box: Box, size: float, font: FontRole = "text", color: str = "") -> TextBlock:
        block = fit(self.spans(text, font, color), box.width, box.height, size)
        if block is None:
            raise self.too_long(text, box)
        return block

    def too_long(self, text: str, box: Box, place: Place | None = None) -> InputError:
        message = (
            f"{quoted(text)} doesn't fit its space of {max(box.width, 0):.0f} "
            f"× {max(box.height, 0):.0f} mm, even at 6 pt."
        )
        return refuse(message, "Shorten it, or make the part larger.", place_of(text) or place, Cause.TEXT_TOO_LONG)

    def text(
        self,
        text: str,
        box: Box,
        size: float,
        font: FontRole = "text",
        color: str = "",
        across: float = 0,
        down: float = 0.5,
        role: Role = Role.INK,
    ) -> list[Item]:
        block = self.block(text, box, size, font, color)
        return (balanced(block) if across == 0.5 else block).draw(box, across, down, role)

    def centered(
        self, text: str, box: Box, size: float, font: FontRole = "text", color: str = "", role: Role = Role.INK
    ) -> list[Item]:
        return self.text(text, box, size, font, color, 0.5, 0.5, role)

    def small(self, text: str, box: Box, across: float = 0, down: float = 0.5) -> list[Item]:
        return self.text(text, box, self.theme.look.small, "text", self.theme.colors.muted, across, down)
