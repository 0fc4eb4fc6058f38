"""Finds the stop signs that a misplaced clipped corner uncovers."""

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
# Spots on a sign, in radii from its center, and whether it has ink there.
_PROBES = ((0, 0.6, True), (0, -0.6, True), (0.85, 0, True), (-0.85, 0, True), (0.4, 0, False), (-0.4, 0, False))


def _sign_in(corner: NDArray[np.bool_]) -> tuple[float, float] | None:
    """How far in a dark sign with a light bar stands, and its radius, in pixels."""
    changes = np.flatnonzero(np.diff(corner.diagonal()[_PAST_TRIM_LINE:], prepend=False)) + _PAST_TRIM_LINE
    if len(changes) < 4:
        return None
    middle = (changes[0] + changes[3]) / 2
    radius = (changes[3] - changes[0]) / math.sqrt(2)
    spots = ((int(middle + y * radius), int(middle + x * radius), ink) for x, y, ink in _PROBES)
    return (middle, radius) if all(corner[y : y + 1, x : x + 1].any() == ink for y, x, ink in spots) else None


def unannounced(image: NDArray[np.uint8], silhouette: Any, size: tuple[float, float]) -> list[str]:
    """The wrong ways in which the punch cards uncover no stop sign that they would hide the right way."""
    start = round(BORDER * PIXELS)
    width, height = (round(side * PIXELS) for side in size)
    card = image[start : start + height, start : start + width]
    missing = []
    for way in WRONG_WAYS:
        found = _sign_in(card[:: way.down, :: way.across][:_REACH, :_REACH] < INK)
        if not (found and _is_uncovered(silhouette, size, way, found[0] / PIXELS, found[1] / PIXELS)):
            missing.append(way.name)
    return missing


@lru_cache(maxsize=16)  # every card has its signs in the same places
def _is_uncovered(silhouette: Any, size: tuple[float, float], way: WrongWay, middle: float, radius: float) -> bool:
    bar = shapely.box(middle - radius * 0.6, middle - radius * 0.2, middle + radius * 0.6, middle + radius * 0.2)
    return not silhouette.intersects(bar) and bool(silhouette.contains(way.of(bar.centroid, size)))
