"""The layout's fonts, colors and words, and the few motifs that every part is drawn with."""

import re
import unicodedata
from dataclasses import replace
from pathlib import Path

from printkit import limits
from printkit.drawing import icons
from printkit.drawing.contour import Box, Contour, Point, line
from printkit.drawing.fonts import Font, load_font
from printkit.drawing.items import WHITE, Drawing, Item, Role, Shape, filled, stroked
from printkit.drawing.typeset import Setting, Span, balanced, fit
from printkit.errors import InputError, Phrase, Place, place_of, quoted, refuse
from printkit.game.codes import LEVELS, SPACE, SYMBOLS
from printkit.game.tokens import SHAPE_SIGNS
from printkit.layout.project import Project

_INLINE = {sign: digit for sign, digit in SHAPE_SIGNS.items() if sign != "•"}
_ICON = re.compile(rf"(\{{\w+\}}|[{''.join(_INLINE)}])\ufe0f?")


class Style:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.layout = project.layout
        self.look = self.layout.look
        self.colors = self.layout.palette
        self.fonts = {
            role: _open_font(path, project.blame(f"fonts.{role}")) for role, path in project.font_files.items()
        }
        self.digit_colors: dict[str, str] = {digit: getattr(self.colors, digit) for digit in SPACE.digits}
        self.icons = {
            **{digit: icons.digit_shape(digit, color) for digit, color in self.digit_colors.items()},
            **{name: icons.symbol(name, self.colors.accent) for name in SYMBOLS},
            "tick": icons.inline_mark(True, self.colors.tick),
            "cross": icons.inline_mark(False, self.colors.cross),
        }

    def words(self, key: str, **values: object) -> Phrase:
        """A printed text, with its {placeholders} filled in."""
        text = self.layout.text[key]
        return Phrase.at(re.sub(r"\{(\w+)\}", lambda found: str(values.get(found[1], found[0])), text), place_of(text))

    def span(self, text: str, font: str = "text", color: str = "", source: str = "") -> Span:
        text = re.sub("[\u00a0\u202f\u2009]", " ", text)
        if char := self.fonts[font].missing(text):
            raise refuse(
                f"The font {self.fonts[font].name} has no character '{char}' "
                f"(U+{ord(char):04X} {unicodedata.name(char, 'unnamed')}).",
                f"Use other words, or set 'fonts.{font}' in the layout to the path of a TrueType file that has it.",
                place_of(source) or self.project.blame(f"fonts.{font}"),
            )
        return Span(text, self.fonts[font], color or self.colors.ink)

    def spans(self, text: str, font: str = "text", color: str = "") -> list[Span]:
        """The words of a text. ▲ ■ ● and names such as {tick} become icons."""
        found = []
        for word in re.findall(r"[^ ]+", text):
            for index, part in enumerate(filter(None, _ICON.split(word))):
                icon = self.icons.get(_INLINE.get(part) or (part[1:-1] if part[0] + part[-1] == "{}" else ""))
                span = self.span("" if icon else part, font, color, text)
                found.append(Span(span.text, span.font, span.color, 1, icon, int(index == 0), index == 0))
        return found

    def setting(self, text: str, box: Box, size: float, font: str = "text", color: str = "") -> Setting:
        setting = fit(self.spans(text, font, color), box.width, box.height, size)
        if setting is None:
            raise self.too_long(text, box)
        return setting

    def too_long(self, text: str, box: Box, place: Place | None = None) -> InputError:
        message = (
            f"{quoted(text)} doesn't fit its space of {max(box.width, 0):.0f} "
            f"× {max(box.height, 0):.0f} mm, even at 6 pt."
        )
        return refuse(message, "Shorten it, or make the part larger.", place_of(text) or place)

    def text(
        self,
        text: str,
        box: Box,
        size: float,
        font: str = "text",
        color: str = "",
        across: float = 0,
        down: float = 0.5,
        role: Role = Role.INK,
    ) -> list[Item]:
        setting = self.setting(text, box, size, font, color)
        return (balanced(setting) if across == 0.5 else setting).draw(box, across, down, role)

    def centered(
        self, text: str, box: Box, size: float, font: str = "text", color: str = "", role: Role = Role.INK
    ) -> list[Item]:
        return self.text(text, box, size, font, color, 0.5, 0.5, role)

    def small(self, text: str, box: Box, across: float = 0, down: float = 0.5) -> list[Item]:
        return self.text(text, box, self.look.small, "text", self.colors.muted, across, down)

    def panel(self, box: Box, fill: str = "") -> Shape:
        return Shape((box.contour(self.look.radius),), fill, self.colors.line, self.look.line)

    def rule(self, *points: Point, bold: bool = False) -> Shape:
        return stroked(
            self.colors.ink if bold else self.colors.line,
            self.look.bold_line if bold else self.look.line,
            line(*points),
        )

    def fold(self, *contours: Contour) -> Shape:
        return stroked(self.colors.muted, self.look.hairline * 1.5, *contours, dash=1.2)

    def cut(self, role: Role, *contours: Contour) -> Shape:
        """A line for the cutter, or for the knife."""
        return Shape(contours, WHITE if role is Role.HOLE else "", self.colors.cut, self.look.hairline, role=role)

    def badge(self, label: str, box: Box, size: float) -> list[Item]:
        """A number or a letter on a little punched card."""
        card = filled(self.colors.ink, box.clipped(min(box.width, box.height) * 0.22, self.look.radius * 0.6))
        return [card, *self.centered(label, box.inset(0.5, 0), size, "title", WHITE)]

    def level_pips(self, level: str, right: float, middle: float) -> list[Item]:
        """One to three punched holes."""
        holes = [
            Box.around(right - 0.7 - step * 2.1, middle, 1.3, 2.3).contour(0.25)
            for step in reversed(range(len(LEVELS)))
        ]
        count = LEVELS.index(level) + 1
        return [
            filled(self.colors.accent, *holes[:count]),
            stroked(self.colors.accent, self.look.hairline * 1.5, *holes),
        ]

    def heading(self, text: str, box: Box, size: float = 0) -> list[Item]:
        """A title over a bold rule."""
        words = self.text(
            text, Box(box.x, box.y, box.width, box.height - 1.2), size or self.look.heading, "title", down=1
        )
        return [*words, self.rule((box.x, box.bottom), (box.right, box.bottom), bold=True)]

    def shapes(self, role: Role = Role.INK) -> Drawing:
        """The three digits' shapes in a row, in ems, centered on the origin."""
        row = (
            icons.digit_shape(digit, color, role).at(index * 1.15 - 1.6, 0.36)
            for index, (digit, color) in enumerate(self.digit_colors.items())
        )
        return Drawing.of((3.2, 1), row)

    def steps(self, texts: list[str], box: Box, size: float, numbered: bool = True) -> tuple[list[Item], float]:
        """Paragraphs in one size, as large as fits, and the height that they take."""
        indent = size * (2 if numbered else 1.1)
        column = box.split_left(indent)[1]
        while True:
            settings = [self.setting(text, column, size) for text in texts]
            size = min(setting.size for setting in settings)
            if (
                sum(setting.height + size * 0.75 for setting in settings) - size * 0.75 <= box.height
                or size <= self.look.small
            ):
                break
            size = max(size - 0.1, self.look.small)
        items: list[Item] = []
        y = box.y
        for number, text in enumerate(texts, 1):
            setting = self.setting(text, Box(column.x, y, column.width, box.bottom - y), size)
            if numbered:
                items += self.centered(
                    str(number),
                    Box(box.x, y - size * 0.15, size * 1.3, size * 1.3),
                    size * 1.25,
                    "title",
                    self.colors.accent,
                )
            else:
                items.append(
                    filled(self.colors.accent, Box(box.x, y + size * 0.2, size * 0.34, size * 0.6).contour(0.15))
                )
            items += setting.draw(column._replace(y=y))
            y += setting.height + size * 0.75
        return items, y - box.y

    def numbered(self, prefix: str, **values: object) -> list[str]:
        """The texts prefix_1, prefix_2 and so on."""
        return [self.words(key, **values) for key in sorted(self.layout.text) if re.fullmatch(rf"{prefix}_\d", key)]


def spaced(spans: list[Span], space: float, breakable: bool = False) -> list[Span]:
    """The spans with a gap before the first."""
    return [replace(spans[0], space=space, breakable=breakable), *spans[1:]]


def _open_font(path: Path, place: Place | None) -> Font:
    try:
        if path.stat().st_size > limits.FONT_BYTES:
            raise ValueError("it is too large")
        return load_font(path)
    except Exception as error:  # fontTools raises many kinds on a damaged file
        raise refuse(f"Can't use the font {path}: {error}.", "Give a TrueType (.ttf) file.", place) from None
