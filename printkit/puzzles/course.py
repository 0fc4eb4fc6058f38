"""This module plans the puzzles of a booklet's level, so that they get harder as it goes."""

import itertools
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from printkit.game.codes import Level, Mode

LEAST_DIFFICULTY = 2
_FIRST_MEAN = Fraction(5, 2)
_HARDER_MODES = 2  # questions more, since hardly any such puzzle takes fewer than four
_ONE_IN = 10
ModeChoice = Mode | Literal["auto"]


class Slot(NamedTuple):
    level: Level
    mode: Mode
    verifiers: int
    extra: int = 0  # questions, on top of the level's difficulties


def slots(level: Level, count: int, modes: Sequence[ModeChoice], verifiers: Sequence[int]) -> list[list[Slot]]:
    """Returns each puzzle's kind, then its stand-ins. `auto` is Classic, with a few small ones of other modes."""
    named: list[Mode] = [mode for mode in modes if mode != "auto"]
    shared: list[Mode] = named or ["classic"]
    kinds = [
        Slot(level, mode, size, 0 if mode == "classic" else _HARDER_MODES)
        for size, mode in itertools.product(verifiers, shared)
    ]
    few = [Slot(level, "nightmare", min(verifiers)), Slot(level, "extreme", min(verifiers))] * (count // _ONE_IN)
    first = itertools.chain(() if named or level == "easy" else few, itertools.cycle(kinds))
    chosen = list(itertools.islice(first, count))
    if level != "easy":  # many verifiers seldom make a difficult puzzle, so they choose while any difficulty will do
        chosen.sort(key=lambda slot: (slot.mode == "classic", -slot.verifiers))
    return [list(dict.fromkeys([slot, *kinds])) for slot in chosen]


class Course:
    """A course holds the difficulties that a level still lacks. Their mean is over a question above that of the level
    before.
    """

    def __init__(self, level: Level, count: int, mean_before: Fraction | None) -> None:
        total = int(count * _FIRST_MEAN) if mean_before is None else int(count * (mean_before + 1)) + 1
        self.lacking = [(total + index) // count for index in range(count)]
        self.is_last = level == "hard"  # so no puzzle is too hard
        self.dealt: list[int] = []

    def _nearest(self, difficulty: int) -> int:
        return min(self.lacking, key=lambda each: abs(each - difficulty))

    @property
    def is_steep(self) -> bool:
        """Tells whether the level lacks only its higher difficulty."""
        return self.lacking[0] == self.lacking[-1] > min(self.dealt, default=0)

    def miss(self, difficulty: int) -> int:
        """Returns by how many questions a difficulty misses the nearest that is lacking."""
        wanted = self._nearest(difficulty)
        return 0 if self.is_last and difficulty > wanted else abs(wanted - difficulty)

    def fill(self, difficulty: int) -> None:
        self.lacking.remove(self._nearest(difficulty))
        self.dealt.append(difficulty)

    @property
    def mean(self) -> Fraction | None:
        return Fraction(sum(self.dealt), len(self.dealt)) if self.dealt else None
