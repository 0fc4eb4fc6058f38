"""Shades of #rrggbb colors."""

import math

from printkit.errors import Phrase


class Paint(Phrase):
    """A color that knows which setting it is."""

    setting = ""


def lightness(color: str) -> float:
    """From 0 for black to 1 for white, as it prints in gray."""
    red, green, blue = _channels(color)
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def no_lighter_than(color: str, most: float) -> str:
    share = most / max(lightness(color), most)
    return "#" + bytes(round(channel * share) for channel in _channels(color)).hex()


def no_darker_than(color: str, least: float) -> str:
    share = (1 - least) / max(1 - lightness(color), 1 - least)
    return "#" + bytes(255 - round((255 - channel) * share) for channel in _channels(color)).hex()


def pale(color: str) -> str:
    return "#" + bytes(255 - (255 - channel) // 4 for channel in _channels(color)).hex()


def contrast(one: str, other: str) -> float:
    """From 1 to 21, as WCAG defines it: the lesser of that in color and that in a gray print."""

    def linear(share: float) -> float:
        return share / 12.92 if share <= 0.04045 else math.pow((share + 0.055) / 1.055, 2.4)

    def in_color(color: str) -> float:
        return sum(part * linear(channel / 255) for part, channel in zip((0.2126, 0.7152, 0.0722), _channels(color)))

    pairs = ((in_color(one), in_color(other)), (linear(lightness(one)), linear(lightness(other))))
    return min((max(pair) + 0.05) / (min(pair) + 0.05) for pair in pairs)


def distance(one: str, other: str) -> float:
    """From 0 to 1.7: how far apart they are in red, green and blue."""
    return math.dist(_channels(one), _channels(other)) / 255


def _channels(color: str) -> bytes:
    return bytes.fromhex(color[1:])
