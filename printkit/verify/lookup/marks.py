"""This module tells ticks from crosses in a rendered grid, by their shape alone, and measures them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from printkit.game.codes import CODE_COUNT
from printkit.verify.lookup.stacks import Lattice
from printkit.verify.readers.frames import Floats

PIXELS = 12  # to the millimeter
BORDER = 1.0  # rendered around a card, to see its trim lines
INK = 160


class _Probe(NamedTuple):
    """A probe is a spot within a mark's bounds. It says whether each mark has ink there, or None if that may vary."""

    x: float
    y: float
    in_tick: bool | None
    in_cross: bool | None


_PROBES = (
    _Probe(x=0.12, y=0.12, in_tick=False, in_cross=True),
    _Probe(x=0.88, y=0.12, in_tick=True, in_cross=True),
    _Probe(x=0.12, y=0.88, in_tick=None, in_cross=True),
    _Probe(x=0.88, y=0.88, in_tick=False, in_cross=True),
    _Probe(x=0.50, y=0.50, in_tick=None, in_cross=True),
    _Probe(x=0.40, y=0.88, in_tick=True, in_cross=None),
    _Probe(x=0.50, y=0.08, in_tick=False, in_cross=False),
    _Probe(x=0.15, y=0.56, in_tick=True, in_cross=None),
    _Probe(x=0.94, y=0.50, in_tick=False, in_cross=False),
)


@dataclass(frozen=True)
class Marks:
    """These are one card's marks, with each array in the order of the codes."""

    ticks: NDArray[np.bool_]
    crosses: NDArray[np.bool_]
    boxes: Floats
    upside_down: Floats  # the most of each that a hole shows when top and bottom are swapped
    mirrored: Floats  # and when only left and right are


def _shown(spans: NDArray[np.intp], holes: Floats, hole: float, side: float) -> Floats:
    """Returns how much of each line of pixels shows once it is reversed, for each row (or column) of marks and each of
    holes.
    """
    turned = side - ((spans + 0.5) / PIXELS - BORDER)
    return np.asarray(((hole / 2 - np.abs(turned[:, :, None] - holes)) * PIXELS + 0.5).clip(0, 1))


def _share(per_line: NDArray[np.float32], shown: Floats) -> Floats:
    return np.asarray((per_line[:, None] @ shown)[:, 0].max(axis=1) / per_line.sum(axis=1).clip(min=1))


class MarkReader:
    def __init__(self, lattice: Lattice, card: tuple[float, float]) -> None:
        def spans(centers: Floats, hole: float) -> NDArray[np.intp]:
            # The hole, and a little of the web around it: a mark that strays there is too far off anyway.
            length = round((hole + (np.diff(centers).min() - hole) / 2) * PIXELS)
            first = np.rint((centers + BORDER) * PIXELS - length / 2).astype(np.intp)
            return np.asarray(first[:, None] + np.arange(length))

        self.columns = spans(lattice.columns, lattice.hole[0])
        self.rows = spans(lattice.rows, lattice.hole[1])
        self.row, self.column = np.divmod(np.array(lattice.cells), len(lattice.columns))
        self.shown_upside_down = _shown(self.rows, lattice.rows, lattice.hole[1], card[1])[self.row]
        self.shown_mirrored = _shown(self.columns, lattice.columns, lattice.hole[0], card[0])[self.column]

    def read(self, image: NDArray[np.uint8]) -> Marks:
        lines = image.take(self.rows.ravel(), axis=0, mode="clip") < INK
        windows = lines.take(self.columns.ravel(), axis=1, mode="clip").reshape(*self.rows.shape, *self.columns.shape)
        ink = windows[self.row, :, self.column, :]
        dots = ink.astype(np.float32)  # whose products with ones are far quicker than its sums
        per_line = dots @ np.ones(ink.shape[2], np.float32)
        per_column = np.ones(ink.shape[1], np.float32) @ dots
        down = per_line > 0
        across = per_column > 0
        left = across.argmax(axis=1)
        top = down.argmax(axis=1)
        right = across.shape[1] - across[:, ::-1].argmax(axis=1)
        bottom = down.shape[1] - down[:, ::-1].argmax(axis=1)
        ticks = np.array(down.any(axis=1))
        crosses = np.array(down.any(axis=1))
        for x, y, in_tick, in_cross in _PROBES:
            lines_down = (top + y * (bottom - top)).astype(int)
            columns_across = (left + x * (right - left)).astype(int)
            found = ink[np.arange(CODE_COUNT), lines_down, columns_across]
            ticks &= True if in_tick is None else found == in_tick
            crosses &= True if in_cross is None else found == in_cross
        x0 = self.columns[self.column, 0]
        y0 = self.rows[self.row, 0]
        boxes = np.column_stack([x0 + left, y0 + top, x0 + right, y0 + bottom]) / PIXELS - BORDER
        return Marks(
            ticks, crosses, boxes, _share(per_line, self.shown_upside_down), _share(per_column, self.shown_mirrored)
        )


def has_trim_lines(image: NDArray[np.uint8], size: tuple[float, float]) -> bool:
    """Tells whether a line, whole or dashed, runs all along each of the card's edges, where people will cut."""
    start = round(BORDER * PIXELS)
    stretch = 3 * PIXELS
    for lines, length in ((image, size[1]), (image.T, size[0])):
        for edge in (0, length):
            at = round((edge + BORDER) * PIXELS)
            along = lines[at - 1 : at + 1, start:-start].min(axis=0, initial=255)
            stretches = along[: len(along) // stretch * stretch].reshape(-1, stretch)
            if (stretches < 240).mean(axis=1).min() < 0.25:
                return False
    return True
