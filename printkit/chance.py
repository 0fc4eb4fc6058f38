"""Seeded choices that repeat on every machine and Python version."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

Choice = TypeVar("Choice")


def digest(*parts: object) -> int:
    """Returns a 256-bit number that follows from the parts alone."""
    return int.from_bytes(hashlib.sha256("|".join(map(str, parts)).encode()).digest(), "big")


class Chance:
    """Uses only `Random.random`: Python promises to keep that sequence, and not `shuffle` or `choice`."""

    def __init__(self, *seed: object) -> None:
        self.fraction = random.Random(digest(*seed)).random

    def below(self, bound: int) -> int:
        return int(self.fraction() * bound)

    def pick(self, items: Sequence[Choice]) -> Choice:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[Choice]) -> list[Choice]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
