"""A layout's colors, fonts and icons, and the setting of text in them."""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from printkit.config.files import FontFile, built_in_font_file
from printkit.config.layout import Layout
from printkit.config.settings import FontRole, Fonts
from printkit.config.shaping import SourceMap
from printkit.draw import icons
from printkit.draw.colors import WHITE, Paint, no_darker_than
from printkit.draw.fonts import Font, load_font
from printkit.draw.geometry import Rect
from printkit.draw.items import Drawing, Item, Role
from printkit.draw.lines import Span, TextBlock, balanced, fit
from printkit.errors import Cause, InputError, Location, Phrase, Printable, quoted, refuse
from printkit.game.codes import DIGITS, SYMBOLS, Digit
from printkit.game.tokens import SHAPE_SIGNS

_LEAN_INK = 0.34  # the lightness of text. The marks keep their own
_INLINE = {sign: digit for sign, digit in SHAPE_SIGNS.items() if sign != "•"}
_SIGN_FONT = "DejaVuSans-Signs.ttf"
_IN_COLOR = "\ufe0f"  # which follows a sign that was picked as an emoji
_FIXED_SPACE = re.compile("[\u00a0\u202f\u2009]")
# French sets these signs off by a space, at which no line may break.
_FRENCH_CLOSER = re.compile(r"[?!:;»]\W*")
_FRENCH_OPENER = re.compile(r"(?:\W*|\w+[’'])«")
_ICON = re.compile(rf"(\{{\w+\}}|[{''.join(_INLINE)}])\ufe0f?")


class Palette(NamedTuple):
    ink: Paint
    muted: Paint
    line: Paint
    tint: Paint
    accent: Paint
    triangle: Paint
    square: Paint
    circle: Paint
    tick: Paint
    cross: Paint
    pattern: Paint
    cut: Paint


class Theme:
    def __init__(self, layout: Layout, font_files: Mapping[FontRole, FontFile], places: SourceMap) -> None:
        self.look = layout.look
        self.colors = _palette(layout)
        self.is_lean = layout.printer.lean
        self.has_masking = layout.printer.masking
        self.font_places = {role: places.of_value("fonts", role) for role in font_files}
        self.fonts = {
            role: _open_font(file, layout.fonts.index(role), self.font_places[role])
            for role, file in font_files.items()
        }
        self.digit_colors: dict[Digit, Paint] = {digit: getattr(self.colors, digit) for digit in DIGITS}
        self.icons: dict[str, Drawing] = {
            "tick": icons.inline_mark(True, self.colors.tick),
            "cross": icons.inline_mark(False, self.colors.cross),
        }
        self.icons.update((digit, icons.digit_shape(digit, color)) for digit, color in self.digit_colors.items())
        self.icons.update((name, icons.symbol(name, self.colors.accent)) for name in SYMBOLS)


def _palette(layout: Layout) -> Palette:
    palette = Palette(**{name: Paint(rgb, name) for name, rgb in layout.palette})
    if layout.printer.lean:
        return palette._replace(ink=Paint(no_darker_than(palette.ink.rgb, _LEAN_INK), "ink"), tint=WHITE)
    return palette


def _built_in_font(role: FontRole) -> Font:
    return load_font(built_in_font_file(Fonts.model_fields[role].default), 0)


def _open_font(file: FontFile, index: int, place: Location | None) -> Font:
    try:
        return load_font(file, index)
    except ValueError as error:
        raise unusable_font(file.path, str(error), place) from None


def unusable_font(path: Path, reason: str, place: Location | None) -> InputError:
    return refuse(f"Can't use the font {path}: {reason}.", "Give a whole .ttf, .otf or .ttc file.", place)


def _unbreakable(word: str) -> list[str]:
    """Splits a word where a line may end within it, as it may in Chinese and Japanese, which have no spaces."""
    if word.isascii() or not any(unicodedata.east_asian_width(char) in "WF" for char in word):
        return [word]
    from uniseg.linebreak import line_break_units

    return list(line_break_units(word))


def _place_of(text: Printable) -> Location | None:
    return text.place if isinstance(text, Phrase) else None


class Typesetter:
    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self._spans: dict[tuple[str, FontRole, Paint | None], list[Span]] = {}

    def span(self, text: str, font: FontRole, place: Location | None) -> Span:
        own = self.theme.fonts[font]
        return Span(self._checked(text, font, place, own), own, self.theme.colors.ink)

    def _checked(self, text: str, font: FontRole, place: Location | None, setter: Font) -> str:
        """Returns the text with its spaces made plain, if the font that sets it has all its characters."""
        text = _FIXED_SPACE.sub(" ", text)
        if char := setter.missing(text):
            raise refuse(
                f"The font {self.theme.fonts[font].name} has no character '{char}' "
                f"(U+{ord(char):04X} {unicodedata.name(char, 'unnamed')}).",
                f"Use other words, or set 'fonts.{font}' in the layout to the path of a font file that has it.",
                place or self.theme.font_places[font],
                Cause.MISSING_CHARACTER,
            )
        return text

    def sign(self, text: str) -> Span:
        """Sets a sign of a formula. Many fonts lack ≤ and ≥, so the built-in one lends what is missing."""
        font = self.theme.fonts["strong"]
        return Span(text, _built_in_font("strong") if font.missing(text) else font, self.theme.colors.ink, is_math=True)

    def spans(self, text: Printable, font: FontRole = "text", color: Paint | None = None) -> list[Span]:
        """Returns the words of a text. ▲ ■ ● and names such as {tick} become icons."""
        key = (str(text), font, color)
        if key not in self._spans:
            self._spans[key] = list(self._split(text, font, color))
        return self._spans[key]

    def _split(self, text: Printable, font: FontRole, color: Paint | None) -> Iterator[Span]:
        paint = color or self.theme.colors.ink
        for row, line in enumerate(str(text).split("\n")):
            words = re.findall(r"[^ ]+", line)
            for index, word in enumerate(words):
                first, *rest = self._word(word, font, paint, _place_of(text))
                if index and (_FRENCH_CLOSER.fullmatch(word) or _FRENCH_OPENER.fullmatch(words[index - 1])):
                    first = replace(first, breakable=False)
                if row and not index:
                    first = replace(first, starts_line=True)
                yield from (first, *rest)

    def _word(self, word: str, font: FontRole, paint: Paint, place: Location | None) -> Iterator[Span]:
        space = 1
        for unit in _unbreakable(word):
            spans = (span for part in filter(None, _ICON.split(unit)) for span in self._part(part, font, place))
            for index, (letters, setter, icon) in enumerate(spans):
                yield Span(letters, setter, paint, icon=icon, space=space, breakable=index == 0)
                space = 0

    def _part(self, part: str, font: FontRole, place: Location | None) -> Iterator[tuple[str, Font, Drawing | None]]:
        """Yields an icon, or runs of letters with their fonts. A built-in font lends the signs that others lack."""
        own = self.theme.fonts[font]
        icon = self._icon(part)
        if icon or not own.missing(part):
            yield "" if icon else _FIXED_SPACE.sub(" ", part), own, icon
            return
        signs = load_font(built_in_font_file(_SIGN_FONT), 0)

        def setter_of(char: str) -> Font:
            return signs if own.missing(char) and not signs.missing(char) else own

        for setter, run in itertools.groupby(part.replace(_IN_COLOR, ""), setter_of):
            yield self._checked("".join(run), font, place, setter), setter, None

    def _icon(self, part: str) -> Drawing | None:
        if part.startswith("{") and part.endswith("}"):
            return self.theme.icons.get(part[1:-1])
        return self.theme.icons.get(_INLINE.get(part, ""))

    def block(
        self, text: Printable, box: Rect, size: float, font: FontRole = "text", color: Paint | None = None
    ) -> TextBlock:
        block = fit(self.spans(text, font, color), box.width, box.height, size)
        if block is None:
            raise self.too_long(text, box)
        return block

    def too_long(self, text: Printable, box: Rect, place: Location | None = None) -> InputError:
        message = (
            f"{quoted(text)} doesn't fit its space of {max(box.width, 0):.0f} "
            f"× {max(box.height, 0):.0f} mm, even at 6 pt."
        )
        return refuse(message, "Shorten it, or make the part larger.", _place_of(text) or place, Cause.TEXT_TOO_LONG)

    def text(
        self,
        text: Printable,
        box: Rect,
        size: float,
        font: FontRole = "text",
        color: Paint | None = None,
        across: float = 0,
        down: float = 0.5,
        role: Role = Role.INK,
    ) -> list[Item]:
        block = self.block(text, box, size, font, color)
        return (balanced(block) if across == 0.5 else block).draw(box, across, down, role)

    def centered(
        self,
        text: Printable,
        box: Rect,
        size: float,
        font: FontRole = "text",
        color: Paint | None = None,
        role: Role = Role.INK,
    ) -> list[Item]:
        return self.text(text, box, size, font, color, across=0.5, down=0.5, role=role)

    def small(self, text: Printable, box: Rect, across: float = 0, down: float = 0.5) -> list[Item]:
        return self.text(text, box, self.theme.look.small, "text", self.theme.colors.muted, across, down)
