"""This module gives a rendered page a palette, which makes its PNG a quarter of the size and far quicker to write.

Pillow's own quantizers shift flat colors, and merge a pale tint with white. Here the common colors stay exact, and only
the blends along their edges move.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_MOST_COLORS = 255  # which leaves one entry to be transparent
_SHADE = 8  # of 256. Colors within one step of this size share an entry


def indexed(pixels: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Takes rows of red, green, blue and an unused byte. Returns each pixel's index, and the palette."""
    numbers, lengths = _runs(pixels.view("<u4").ravel())
    found = np.unique(numbers)
    which = np.searchsorted(found, numbers)
    colors = found.view(np.uint8).reshape(-1, 4)[:, :3]
    palette = _commonest(colors, counts=np.bincount(which, lengths))
    indices = _nearest(colors, palette)[which]
    return np.repeat(indices, lengths).reshape(pixels.shape[:2]), palette


def _runs(numbers: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """Returns the value and the length of each run. A page has about a tenth as many runs as pixels."""
    starts = np.append(0, np.flatnonzero(numbers[1:] != numbers[:-1]) + 1)
    return numbers[starts], np.diff(starts, append=len(numbers))


def _nearest(colors: NDArray[np.uint8], palette: NDArray[np.uint8]) -> NDArray[np.uint8]:
    differences = (colors[:, None, channel].astype(np.int16) - palette[:, channel] for channel in range(3))
    return np.asarray(np.argmin(sum(map(np.abs, differences)), axis=1), np.uint8)


def _commonest(colors: NDArray[np.uint8], counts: NDArray[Any]) -> NDArray[np.uint8]:
    """Returns the commonest color of each shade, for as many shades as a palette holds."""
    by_count = colors[np.argsort(-counts, kind="stable")]
    _, first_of_each_shade = np.unique(by_count // _SHADE, axis=0, return_index=True)
    return by_count[np.sort(first_of_each_shade)[:_MOST_COLORS]]
