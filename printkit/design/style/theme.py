"""A theme holds a layout's colors, fonts, sizes and icons, ready to draw with."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from printkit.drawing import icons
from printkit.drawing.colors import WHITE, Paint, no_darker_than
from printkit.drawing.fonts import Font, FontFile, built_in_font_file, load_font
from printkit.drawing.items import Drawing
from printkit.errors import InputError, Place, refuse
from printkit.game.codes import DIGITS, SYMBOLS, Digit
from printkit.layout.reading.places import Places
from printkit.layout.settings.appearance import FontRole, Fonts
from printkit.layout.settings.layout import Layout

_LEAN_INK = 0.34  # the lightness of text. The marks keep their own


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
    def __init__(self, layout: Layout, font_files: Mapping[FontRole, FontFile], places: Places) -> None:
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


def built_in_font(role: FontRole) -> Font:
    return load_font(built_in_font_file(Fonts.model_fields[role].default), 0)


def _open_font(file: FontFile, index: int, place: Place | None) -> Font:
    try:
        return load_font(file, index)
    except ValueError as error:
        raise unusable_font(file.path, str(error), place) from None


def unusable_font(path: Path, reason: str, place: Place | None) -> InputError:
    return refuse(f"Can't use the font {path}: {reason}.", "Give a whole .ttf, .otf or .ttc file.", place)
