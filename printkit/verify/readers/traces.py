"""A path as a file has it, and the frame that turns a file's millimeters into a part's own."""

import cmath
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from printkit.box.manifest import Rectangle

Floats = NDArray[np.float64]
UNIT_SQUARE: Rectangle = (0, 0, 1, 1)
ALONG_A_CURVE = [step / 6 for step in range(1, 6)]  # where a curve is sampled, between its ends


def rescaled(box: Rectangle, page: tuple[float, float], scale: tuple[float, float]) -> Rectangle:
    """Scales a box about the page's center, as a printer does."""
    x, y, width, height = box
    across, down = scale
    middle_x = page[0] / 2
    middle_y = page[1] / 2
    return middle_x + (x - middle_x) * across, middle_y + (y - middle_y) * down, width * across, height * down


@dataclass(frozen=True)
class Frame:
    box: Rectangle  # on the paper, once printed
    turn: int
    page: tuple[float, float]
    scale: tuple[float, float] = (1, 1)  # what the printer does to the file

    @property
    def size(self) -> tuple[float, float]:
        return (self.box[3], self.box[2]) if self.turn % 180 else (self.box[2], self.box[3])

    @cached_property
    def from_file(self) -> Floats:
        """Returns the 3×3 matrix from the file's millimeters to the part's."""
        x, y, width, height = self.box
        upright = {
            0: [[1, 0, -x], [0, 1, -y]],
            90: [[0, 1, -y], [-1, 0, x + width]],
            180: [[-1, 0, x + width], [0, -1, y + height]],
            270: [[0, -1, y + height], [1, 0, -x]],
        }[self.turn]
        left, top, across, down = rescaled(UNIT_SQUARE, self.page, self.scale)
        printed: Floats = np.array([[across, 0, left], [0, down, top], [0, 0, 1]])
        return np.asarray(np.array([*upright, [0, 0, 1]]) @ printed)

    def local(self, points: Floats) -> Floats:
        return np.asarray(points @ self.from_file[:2, :2].T + self.from_file[:2, 2])

    def local_boxes(self, boxes: Floats) -> Floats:
        """Converts rows of left, top, right and bottom from the file's millimeters to the part's."""
        one = self.local(boxes[:, :2])
        other = self.local(boxes[:, 2:])
        return np.hstack([np.minimum(one, other), np.maximum(one, other)])

    def overlaps(self, boxes: Floats, inset: float = 0) -> NDArray[np.bool_]:
        """Tells for each of the file's boxes whether it reaches further than `inset` into the part."""
        own = self.local_boxes(boxes)
        return np.asarray((own[:, 2:] > inset).all(axis=1) & (own[:, :2] < np.array(self.size) - inset).all(axis=1))


def gaps(one: Floats, other: Floats) -> Floats:
    """Returns the distance from each box of one list to each of another. What the boxes hold is never nearer."""

    def along(axis: int) -> Floats:
        before = one[:, axis, None] - other[:, axis + 2]
        after = other[:, axis] - one[:, axis + 2, None]
        return np.asarray(np.maximum(np.maximum(before, after), 0))

    return np.asarray(np.sqrt(along(0) ** 2 + along(1) ** 2))


class Trace(NamedTuple):
    """Its points are in the file's millimeters, from the top left."""

    points: Floats
    closed: bool
    stroke: str  # empty for a shape that is only filled
    fill: str
    dashed: bool = False
    is_pattern: bool = False  # a field of diagonals, given by its bounds


class Doubtful(Exception):
    """A file holds something that cutters' programs treat in different ways."""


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
