"""Paints, and how light and how far apart they are."""

import math
from typing import NamedTuple

_INDICES = {"#ff0000": 1, "#ffff00": 2, "#00ff00": 3, "#00ffff": 4, "#0000ff": 5, "#ff00ff": 6, "#000000": 7}


class Paint(NamedTuple):
    """A color, with its name in the palette. Two settings can have one color and be told apart."""

    rgb: str  # as #rrggbb
    name: str = ""  # empty for a shade that no setting gives


WHITE = Paint("#ffffff")
BLACK = Paint("#000000")


def lightness(color: str) -> float:
    """Returns how a color prints in gray, from 0 for black to 1 for white."""
    red, green, blue = _channels(color)
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def no_lighter_than(paint: Paint, most: float) -> Paint:
    share = most / max(lightness(paint.rgb), most)
    return Paint("#" + bytes(round(channel * share) for channel in _channels(paint.rgb)).hex())


def no_darker_than(color: str, least: float) -> str:
    share = (1 - least) / max(1 - lightness(color), 1 - least)
    return "#" + bytes(255 - round((255 - channel) * share) for channel in _channels(color)).hex()


def pale(paint: Paint) -> Paint:
    return Paint("#" + bytes(255 - (255 - channel) // 4 for channel in _channels(paint.rgb)).hex())


def contrast(one: str, other: str) -> float:
    """Returns WCAG's contrast, from 1 to 21. It takes the lesser of that in color and that in a gray print."""

    def linear(share: float) -> float:
        return share / 12.92 if share <= 0.04045 else math.pow((share + 0.055) / 1.055, 2.4)

    def in_color(color: str) -> float:
        return sum(part * linear(channel / 255) for part, channel in zip((0.2126, 0.7152, 0.0722), _channels(color)))

    pairs = ((in_color(one), in_color(other)), (linear(lightness(one)), linear(lightness(other))))
    return min((max(pair) + 0.05) / (min(pair) + 0.05) for pair in pairs)


def distance(one: str, other: str) -> float:
    """Returns how far apart two colors are in red, green and blue, from 0 to 1.7."""
    return math.dist(_channels(one), _channels(other)) / 255


def _channels(color: str) -> bytes:
    return bytes.fromhex(color[1:])


def color_index(color: str) -> int:
    """Returns the index of the nearest of those colors."""
    return _INDICES[min(_INDICES, key=lambda each: distance(each, color))]
