"""This module gives a rendered page a palette, which makes its PNG a quarter of the size and far quicker to write.

Pillow's own quantizers shift flat colors, and merge a pale tint with white. Here the common colors stay exact, and only
the blends along their edges move.
"""

import numpy as np
from numpy.typing import NDArray

_MOST_COLORS = 255  # which leaves one entry to be transparent
_SHADE = 8  # of 256. Colors within one step of this size share an entry


def indexed(pixels: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Takes rows of red, green, blue and an unused byte. Returns each pixel's index, and the palette."""
    numbers = pixels.view("<u4")[..., 0] & 0xFFFFFF
    found, counts = np.unique(numbers, return_counts=True)
    colors = found.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
    palette = _commonest(colors, counts)
    distances = np.abs(colors[:, None].astype(np.int16) - palette[None]).sum(axis=2)
    index_of = np.zeros(1 << 24, np.uint8)
    index_of[found] = distances.argmin(axis=1)
    return index_of[numbers], palette


def _commonest(colors: NDArray[np.uint8], counts: NDArray[np.intp]) -> NDArray[np.uint8]:
    """Returns the commonest color of each shade, for as many shades as a palette holds."""
    by_count = colors[np.argsort(-counts, kind="stable")]
    _, first_of_each_shade = np.unique(by_count // _SHADE, axis=0, return_index=True)
    return by_count[np.sort(first_of_each_shade)[:_MOST_COLORS]]
