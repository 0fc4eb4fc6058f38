"""This module maps a color to the few of DXF's that all programs agree on."""

from printkit.drawing.colors import distance

_INDICES = {"#ff0000": 1, "#ffff00": 2, "#00ff00": 3, "#00ffff": 4, "#0000ff": 5, "#ff00ff": 6, "#000000": 7}


def color_index(color: str) -> int:
    """Returns the index of the nearest of those colors."""
    return _INDICES[min(_INDICES, key=lambda each: distance(each, color))]
