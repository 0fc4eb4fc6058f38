"""A path as a file holds it, whatever the file's format."""

from typing import NamedTuple

import numpy as np

from printkit.verify.readers.frames import Floats


class Trace(NamedTuple):
    """In the file's millimeters, from its top left."""

    points: Floats
    closed: bool
    stroke: str  # empty for a shape that is only filled
    fill: str
    dashed: bool = False
    is_pattern: bool = False  # a field of diagonals, given by its bounds


def bounds_of(paths: list[Trace]) -> Floats:
    """Rows of left, top, right, bottom."""
    if not paths:
        return np.zeros((0, 4))
    points = np.concatenate([path.points for path in paths])
    starts = np.cumsum([0, *(len(path.points) for path in paths[:-1])])
    return np.hstack([np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)])
