"""A layout's colors, fonts, sizes and icons, ready to draw with."""

from collections.abc import Mapping
from pathlib import Path

from printkit import limits, resources
from printkit.drawing import icons
from printkit.drawing.colors import Paint, no_darker_than
from printkit.drawing.fonts import Font, load_font
from printkit.drawing.items import WHITE, Drawing
from printkit.errors import InputError, Place, place_of, refuse
from printkit.game.codes import DIGITS, SYMBOLS, Digit
from printkit.layout.settings.appearance import Colors, FontRole, Fonts
from printkit.layout.settings.layout import Layout

_LEAN_INK = 0.34  # the lightness of text. The marks keep their own


class Theme:
    def __init__(self, layout: Layout, font_files: Mapping[FontRole, Path]) -> None:
        self.look = layout.look
        self.colors = _named_paints(layout)
        self.is_lean = layout.printer.lean
        self.has_masking = layout.printer.masking
        self.font_places = {role: place_of(name) for role, name in layout.fonts.by_role.items()}
        self.fonts = {
            role: _open_font(path, layout.fonts.index(role), self.font_places[role])
            for role, path in font_files.items()
        }
        self.digit_colors: dict[Digit, str] = {digit: getattr(self.colors, digit) for digit in DIGITS}
        self.icons: dict[str, Drawing] = {
            "tick": icons.inline_mark(True, self.colors.tick),
            "cross": icons.inline_mark(False, self.colors.cross),
        }
        self.icons.update((digit, icons.digit_shape(digit, color)) for digit, color in self.digit_colors.items())
        self.icons.update((name, icons.symbol(name, self.colors.accent)) for name in SYMBOLS)


def _named_paints(layout: Layout) -> Colors:
    thinner = {"ink": no_darker_than(layout.palette.ink, _LEAN_INK)} if layout.printer.lean else {}
    paints = {name: Paint.at(thinner.get(name) or color, place_of(color)) for name, color in layout.palette}
    for name, paint in paints.items():
        paint.setting = f"{layout.palette_name}.{name}"
    return layout.palette.model_copy(update=paints | ({"tint": WHITE} if layout.printer.lean else {}))


def built_in_font(role: FontRole) -> Font:
    return load_font(resources.FONTS / Fonts.model_fields[role].default)


def _open_font(path: Path, index: int, place: Place | None) -> Font:
    try:
        if path.stat().st_size > limits.FONT_BYTES:
            raise ValueError("it is too large")
        return load_font(path, index)
    except (OSError, ValueError) as error:
        raise unusable_font(path, str(error), place) from None


def unusable_font(path: Path, reason: str, place: Place | None) -> InputError:
    return refuse(f"Can't use the font {path}: {reason}.", "Give a whole .ttf, .otf or .ttc file.", place)
