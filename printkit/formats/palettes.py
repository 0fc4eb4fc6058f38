"""This module gives a rendered page a palette, which makes its PNG a quarter of the size and far quicker to write.

Pillow's own quantizers shift flat colors, and merge a pale tint with white. Here the common colors stay exact, and only
the blends along their edges move.
"""

import numpy as np
from numpy.typing import NDArray

_MOST_COLORS = 255  # which leaves one entry to be transparent
_SHADES = 1 << 15  # of five bits a channel. The colors of one shade share an entry


def indexed(pixels: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Takes rows of red, green, blue and an unused byte. Returns each pixel's index, and the palette."""
    numbers, lengths = _runs(pixels.view("<u4").ravel())
    shades = _shades_of(numbers)
    counts = np.bincount(shades, lengths, minlength=_SHADES)
    commonest_first = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    colors = _flattest_colors(numbers, lengths, shades)[commonest_first]
    palette = colors[:_MOST_COLORS]
    entry_of_shade = np.zeros(_SHADES, np.uint8)
    entry_of_shade[commonest_first] = _nearest(colors, palette)
    return np.repeat(entry_of_shade[shades], lengths).reshape(pixels.shape[:2]), palette


def _runs(numbers: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """Returns the value and the length of each run. A page has about a tenth as many runs as pixels."""
    starts = np.append(0, np.flatnonzero(numbers[1:] != numbers[:-1]) + 1)
    return numbers[starts], np.diff(starts, append=len(numbers))


def _nearest(colors: NDArray[np.uint8], palette: NDArray[np.uint8]) -> NDArray[np.uint8]:
    differences = (colors[:, None, channel].astype(np.int16) - palette[:, channel] for channel in range(3))
    return np.asarray(np.argmin(sum(map(np.abs, differences)), axis=1), np.uint8)


def _shades_of(numbers: NDArray[np.uint32]) -> NDArray[np.intp]:
    red, green, blue, _ = (numbers.view(np.uint8).reshape(-1, 4) >> 3).T.astype(np.uint16)
    return np.asarray(red << 10 | green << 5 | blue, np.intp)


def _flattest_colors(
    numbers: NDArray[np.uint32], lengths: NDArray[np.intp], shades: NDArray[np.intp]
) -> NDArray[np.uint8]:
    """Returns the color of each shade's longest run. Where a shade has a flat color, that is the one."""
    longest = np.zeros(_SHADES, np.intp)
    np.maximum.at(longest, shades, lengths)
    is_longest = lengths == longest[shades]
    chosen = np.zeros(_SHADES, "<u4")
    chosen[shades[is_longest]] = numbers[is_longest]
    return chosen.view(np.uint8).reshape(-1, 4)[:, :3]
