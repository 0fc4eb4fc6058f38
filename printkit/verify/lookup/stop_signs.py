"""This module finds the stop signs that a misplaced clipped corner uncovers."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from printkit.verify.lookup.marks import BORDER, INK, PIXELS
from printkit.verify.lookup.wrong_ways import WRONG_WAYS, WrongWay

_REACH = 7 * PIXELS  # from a corner, each way
_PAST_TRIM_LINE = 3  # pixels
# Spots on a sign, in radii from its center.
_ABOVE_AND_BELOW_THE_BAR = ((0, 0.6), (0, -0.6))
_BESIDE_THE_BAR = ((0.85, 0), (-0.85, 0))
_ON_THE_BAR = ((0.4, 0), (-0.4, 0))


def _sign_in(corner: NDArray[np.bool_]) -> tuple[float, float] | None:
    """Returns how far in a dark sign with a light bar stands, and its radius, in pixels."""
    changes = np.flatnonzero(np.diff(corner.diagonal()[_PAST_TRIM_LINE:], prepend=False)) + _PAST_TRIM_LINE
    if len(changes) < 4:
        return None
    middle = (changes[0] + changes[3]) / 2
    radius = (changes[3] - changes[0]) / math.sqrt(2)

    def has_ink(spot: tuple[float, float]) -> bool:
        column = int(middle + spot[0] * radius)
        row = int(middle + spot[1] * radius)
        return bool(corner[row : row + 1, column : column + 1].any())

    is_dark = all(map(has_ink, _ABOVE_AND_BELOW_THE_BAR + _BESIDE_THE_BAR))
    has_a_bar = not any(map(has_ink, _ON_THE_BAR))
    return (middle, radius) if is_dark and has_a_bar else None


def unannounced(image: NDArray[np.uint8], silhouette: Any, size: tuple[float, float]) -> list[str]:
    """Returns the wrong ways in which the punch cards uncover no stop sign that they would hide the right way."""
    start = round(BORDER * PIXELS)
    width = round(size[0] * PIXELS)
    height = round(size[1] * PIXELS)
    card = image[start : start + height, start : start + width]
    missing = []
    for way in WRONG_WAYS:
        found = _sign_in(card[:: way.down, :: way.across][:_REACH, :_REACH] < INK)
        if not (found and _is_uncovered(silhouette, size, way, found[0] / PIXELS, found[1] / PIXELS)):
            missing.append(way.name)
    return missing


@lru_cache(maxsize=16)  # every card has its signs in the same places, so this saves 40 ms of a default build
def _is_uncovered(silhouette: Any, size: tuple[float, float], way: WrongWay, middle: float, radius: float) -> bool:
    bar = shapely.box(middle - radius * 0.6, middle - radius * 0.2, middle + radius * 0.6, middle + radius * 0.2)
    return not silhouette.intersects(bar) and bool(silhouette.contains(way.of(bar.centroid, size)))
