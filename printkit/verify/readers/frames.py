"""A frame leads from a part's own millimeters, upright and from its top left, to the page that it lies on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from printkit.layout.kits.manifest import Rectangle

Floats = NDArray[np.float64]
UNIT_SQUARE: Rectangle = (0, 0, 1, 1)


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
