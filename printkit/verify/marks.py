"""Tells ticks from crosses in a rendered grid, by their shape alone, and measures them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from printkit.game.codes import SPACE
from printkit.verify.frames import Floats
from printkit.verify.stacks import Lattice

PIXELS = 12  # to the millimeter
BORDER = 1.0  # rendered around a card, to see its trim lines
_INK = 160
# Spots within a mark's bounds, and whether a tick and a cross have ink there.
_PROBES = (
    (0.12, 0.12, False, True),
    (0.88, 0.12, True, True),
    (0.12, 0.88, None, True),
    (0.88, 0.88, False, True),
    (0.50, 0.50, None, True),
    (0.40, 0.88, True, None),
    (0.50, 0.08, False, False),
    (0.15, 0.56, True, None),
    (0.94, 0.50, False, False),
)


@dataclass(frozen=True)
class Marks:
    """One card's marks, each array in the order of the codes."""

    ticks: NDArray[np.bool_]
    crosses: NDArray[np.bool_]
    boxes: Floats
    upside_down: Floats  # the most of each that a hole shows when the card lies upside down


class MarkReader:
    def __init__(self, lattice: Lattice, card_height: float) -> None:
        def spans(centers: Floats, hole: float) -> NDArray[np.intp]:
            # The hole, and a little of the web around it: a mark that strays there is too far off anyway.
            length = round((hole + (np.diff(centers).min() - hole) / 2) * PIXELS)
            first = np.rint((centers + BORDER) * PIXELS - length / 2).astype(np.intp)
            return np.asarray(first[:, None] + np.arange(length))

        self.columns, self.rows = spans(lattice.columns, lattice.hole[0]), spans(lattice.rows, lattice.hole[1])
        self.row, self.column = np.divmod(np.array(lattice.cells), SPACE.columns)
        turned = card_height - ((self.rows + 0.5) / PIXELS - BORDER)
        # For each row of marks and each row of holes, how much of each line of pixels shows.
        shown = (lattice.hole[1] / 2 - np.abs(turned[:, :, None] - lattice.rows)) * PIXELS + 0.5
        self.shown = shown.clip(0, 1)[self.row]

    def read(self, image: NDArray[np.uint8]) -> Marks:
        lines = image.take(self.rows.ravel(), axis=0, mode="clip") < _INK
        windows = lines.take(self.columns.ravel(), axis=1, mode="clip").reshape(*self.rows.shape, *self.columns.shape)
        ink = windows[self.row, :, self.column, :]
        per_line, across = ink.sum(axis=2, dtype=np.uint16), np.asarray(ink.any(axis=1))
        down = per_line > 0
        left, top = across.argmax(axis=1), down.argmax(axis=1)
        right, bottom = across.shape[1] - across[:, ::-1].argmax(axis=1), down.shape[1] - down[:, ::-1].argmax(axis=1)
        ticks, crosses = down.any(axis=1), down.any(axis=1)
        for x, y, in_tick, in_cross in _PROBES:
            found = ink[
                np.arange(SPACE.size), (top + y * (bottom - top)).astype(int), (left + x * (right - left)).astype(int)
            ]
            ticks &= True if in_tick is None else found == in_tick
            crosses &= True if in_cross is None else found == in_cross
        x0, y0 = self.columns[self.column, 0], self.rows[self.row, 0]
        boxes = np.column_stack([x0 + left, y0 + top, x0 + right, y0 + bottom]) / PIXELS - BORDER
        upside_down = (per_line[:, :, None] * self.shown).sum(axis=1).max(axis=1) / per_line.sum(axis=1).clip(min=1)
        return Marks(ticks, crosses, boxes, upside_down)


def has_trim_lines(image: NDArray[np.uint8], size: tuple[float, float]) -> bool:
    """Whether a line runs along each of the card's edges, since that is where people cut."""
    for lines, length in ((image, size[1]), (image.T, size[0])):
        middle = slice(lines.shape[1] // 3, 2 * lines.shape[1] // 3)
        for edge in (0, length):
            at = round((edge + BORDER) * PIXELS)
            if lines[at - 1 : at + 1, middle].mean(axis=1).min(initial=255) > 240:
                return False
    return True
