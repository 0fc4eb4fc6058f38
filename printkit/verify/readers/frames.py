"""From a part's own millimeters, upright and from its top left, to the page that it lies on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from printkit.layout.kits.manifest import Rectangle

Floats = NDArray[np.float64]
UNIT_SQUARE: Rectangle = (0, 0, 1, 1)


def rescaled(box: Rectangle, page: tuple[float, float], scale: tuple[float, float]) -> Rectangle:
    """Scaled about the page's center, as a printer does."""
    x, y = (page[axis] / 2 + (box[axis] - page[axis] / 2) * scale[axis] for axis in (0, 1))
    return x, y, box[2] * scale[0], box[3] * scale[1]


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
        """The 3×3 matrix from the file's millimeters to the part's."""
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
        """Rows of left, top, right, bottom."""
        one = self.local(boxes[:, :2])
        other = self.local(boxes[:, 2:])
        return np.hstack([np.minimum(one, other), np.maximum(one, other)])

    def overlaps(self, boxes: Floats, inset: float = 0) -> NDArray[np.bool_]:
        """For each of the file's boxes, whether it reaches further than `inset` into the part."""
        own = self.local_boxes(boxes)
        return np.asarray((own[:, 2:] > inset).all(axis=1) & (own[:, :2] < np.array(self.size) - inset).all(axis=1))


def gaps(one: Floats, other: Floats) -> Floats:
    """The distance from each box of one list to each of another. It is never more than that of what they hold."""
    across, down = (
        np.maximum(np.maximum(one[:, at, None] - other[:, at + 2], other[:, at] - one[:, at + 2, None]), 0)
        for at in (0, 1)
    )
    found: Floats = np.sqrt(across * across + down * down)
    return found
