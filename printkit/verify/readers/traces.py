"""A trace is a path as a file holds it, whatever the file's format."""

import cmath
from typing import NamedTuple

import numpy as np

from printkit.verify.readers.frames import Floats

ALONG_A_CURVE = [step / 6 for step in range(1, 6)]  # where a curve is sampled, between its ends


class Trace(NamedTuple):
    """A trace has its points in the file's millimeters, from the top left."""

    points: Floats
    closed: bool
    stroke: str  # empty for a shape that is only filled
    fill: str
    dashed: bool = False
    is_pattern: bool = False  # a field of diagonals, given by its bounds


class Doubtful(Exception):
    """This error says that a file holds something that cutters' programs treat in different ways."""


def bounds_of(paths: list[Trace]) -> Floats:
    """Returns a row of left, top, right and bottom for each path."""
    if not paths:
        return np.zeros((0, 4))
    points = np.concatenate([path.points for path in paths])
    starts = np.cumsum([0, *(len(path.points) for path in paths[:-1])])
    return np.hstack([np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)])


def along_an_arc(start: complex, end: complex, sweep: float) -> list[complex]:
    """Returns some points between the ends of a circular arc. Each point is x + y·i."""
    turn = cmath.rect(1, sweep)
    center = (end - start * turn) / (1 - turn)
    return [center + (start - center) * cmath.rect(1, sweep * share) for share in ALONG_A_CURVE]


def as_rows(points: list[complex]) -> Floats:
    return np.array(points, complex).view(float).reshape(-1, 2)
