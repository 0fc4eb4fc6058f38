"""This module holds sets of bits as numpy arrays of 64-bit words, for the searches that go wide."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from printkit.game.codes import CODE_COUNT

TableWords = NDArray[np.uint64]
WORDS = math.ceil(CODE_COUNT / 64)


def to_words(values: Sequence[int], words: int = WORDS) -> TableWords:
    """Returns an array with a row for each word, and a column for each value."""
    data = b"".join(value.to_bytes(8 * words, "little") for value in values)
    return np.ascontiguousarray(np.frombuffer(data, "<u8").reshape(len(values), words).T)


def nonzero(words: TableWords) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = (words[0] | words[1]) != 0
    return found


def lowest_bit(words: TableWords) -> NDArray[np.intp]:
    low = words[0] != 0
    word = np.where(low, words[0], words[1])
    return np.asarray(np.bitwise_count(~word & (word - np.uint64(1))) + np.where(low, 0, 64), np.intp)


def to_int(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
