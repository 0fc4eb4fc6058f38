"""This module finds a printed sheet's registration marks in its pixels, as a machine's sensor does."""

import numpy as np
from numpy.typing import NDArray

from printkit.layout.kits.manifest import Trim
from printkit.verify.kit_files import KitFiles
from printkit.verify.readers.frames import Floats, Frame

_PIXELS = 20  # to the millimeter


_SEARCH = 3.4  # around a target's center
_CORNER = 20.0  # that a Silhouette keeps clear, from each mark
_OUTSIDE = 4.0  # is searched beyond a corner mark
_SQUARE = 5.0


class Unregistered(Exception):
    """This error says that the machine couldn't place a sheet."""


def _ink(kit: KitFiles, trim: Trim, start: Floats, side: float) -> NDArray[np.float64]:
    """Returns the darkness, from 0 to 1, of a square on the paper."""
    page = kit.page(trim.print, trim.page)
    frame = Frame((start[0], start[1], side, side), 0, page.size, kit.manifest.settings_of(trim.print).printer.scale)
    return np.asarray(1 - page.pixels(frame, _PIXELS) / 255)


def _middle(sums: Floats) -> float:
    """Returns the middle of the longest line, given the ink in each row or column."""
    weights = (sums - sums.max() / 3).clip(min=0)
    return float(np.average(np.arange(len(sums)) + 0.5, weights=weights)) / _PIXELS


def find_target(kit: KitFiles, trim: Trim, expected: Floats) -> Floats:
    ink = _ink(kit, trim, expected - _SEARCH, 2 * _SEARCH)
    lines = [ink.sum(axis=axis) for axis in (0, 1)]
    if min(each.max() for each in lines) < 3 * _PIXELS:
        raise Unregistered(f"there is no target at ({expected[0]:g}, {expected[1]:g}) mm")
    return np.asarray(expected - _SEARCH + [_middle(each) for each in lines])


def find_square(kit: KitFiles, trim: Trim, expected: Floats) -> Floats:
    """Finds the square mark, which counts by its outer edges."""
    return _corner_mark(kit, trim, expected, np.array([1, 1]), half_width=_SQUARE / 2, reach=_SQUARE + 0.3)


def find_bracket(kit: KitFiles, trim: Trim, expected: Floats, inward: tuple[int, int]) -> Floats:
    """Finds an L, which counts by the middle of its lines. `inward` gives the way that each of its arms runs."""
    return _corner_mark(kit, trim, expected, np.array(inward), half_width=0, reach=0.6)


def _corner_mark(
    kit: KitFiles, trim: Trim, expected: Floats, inward: NDArray[np.intp], half_width: float, reach: float
) -> Floats:
    start = np.where(inward > 0, expected - _OUTSIDE, expected - _CORNER)
    ink = _ink(kit, trim, start, _CORNER + _OUTSIDE)[:: inward[1], :: inward[0]]
    lines = [ink.sum(axis=axis) for axis in (0, 1)]
    if min(each.max() for each in lines) < 4.5 * _PIXELS:
        raise Unregistered(f"there is no registration mark at ({expected[0]:g}, {expected[1]:g}) mm")
    found = np.array([_middle(each) - half_width for each in lines])
    clear = np.ceil((found + reach) * _PIXELS).astype(int)
    if (ink[clear[1] :, clear[0] :] > 0.1).any():
        raise Unregistered(f"there is art in the corner of the mark at ({expected[0]:g}, {expected[1]:g}) mm")
    return np.asarray(expected + (found - _OUTSIDE) * inward)
