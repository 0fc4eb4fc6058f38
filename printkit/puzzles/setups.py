"""The setups of a puzzle: every valid choice of options that fits its face-up cards."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from printkit.game.codes import CODE_COUNT, EVERY_CODE, Table
from printkit.puzzles.puzzle import FaceUp

TableWords = NDArray[np.uint64]
WORDS = math.ceil(CODE_COUNT / 64)
_Choices = NDArray[np.uint8]
_Codes = NDArray[np.intp]
_BATCH = 40_000  # partial setups at a time, which bounds the memory
MOST_SEARCHED = 100_000  # setups. Past this a Nightmare puzzle gets bounds without a search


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


def _valid_choices(options: Sequence[Sequence[Table]]) -> tuple[_Choices, _Codes]:
    """Returns each valid choice of one option per verifier, and its code."""
    tables = [to_words(each) for each in options]

    def extend(chosen: _Choices, left: TableWords, own: list[TableWords]) -> list[tuple[_Choices, _Codes]]:
        # `own` holds, for each verifier so far, the codes that it alone rules out. With none it is redundant.
        depth = len(own)
        after = left[:, :, None] & tables[depth][:, None, :]
        count = np.bitwise_count(after).sum(axis=0, dtype=np.uint8)
        remaining = len(tables) - depth - 1
        rows, picks = np.nonzero(
            ((count > remaining) if remaining else (count == 1)) & nonzero(after ^ left[:, :, None])
        )
        for codes in own:
            keep = nonzero(codes.take(rows, axis=1) & tables[depth].take(picks, axis=1))
            rows = rows[keep]
            picks = picks[keep]
        found = []
        for start in range(0, len(rows), _BATCH):
            row = rows[start : start + _BATCH]
            pick = picks[start : start + _BATCH]
            table = tables[depth].take(pick, axis=1)
            before = left.take(row, axis=1)
            longer = np.column_stack([chosen[row], pick.astype(np.uint8)])
            if remaining:
                found += extend(
                    longer, before & table, [codes.take(row, axis=1) & table for codes in own] + [before & ~table]
                )
            else:
                found.append((longer, lowest_bit(before & table)))
        return found

    found = extend(np.zeros((1, 0), np.uint8), to_words([EVERY_CODE]), [])
    if not found:
        return np.zeros((0, len(options)), np.uint8), np.zeros(0, np.intp)
    return np.concatenate([each[0] for each in found]), np.concatenate([each[1] for each in found])


@lru_cache(maxsize=1024)  # saves 5% of dealing 100 puzzles
def _patterns(tables: tuple[Table, ...]) -> tuple[list[tuple[int, ...]], list[int]]:
    """Returns the different sets of these tables that a proposal passes, and for each proposal which set it is."""
    passed = [tuple(at for at, table in enumerate(tables) if table >> code & 1) for code in range(CODE_COUNT)]
    places = {pattern: index for index, pattern in enumerate(dict.fromkeys(passed))}
    return list(places), [places[pattern] for pattern in passed]


class Setups:
    """A set of setups is an integer with a bit for each.

    The bits are grouped by code, with a spare bit after each group. Adding the set of all setups carries
    into that spare bit just when the group is not empty, so one addition counts the codes.
    """

    def __init__(self, face_up: FaceUp, shuffled: bool) -> None:
        self.shuffled = shuffled
        self.verifiers = len(face_up)
        self.options = [list(dict.fromkeys(table for card in cards for table in card.tables)) for cards in face_up]
        self._choices, self._codes = _valid_choices(self.options)
        self.count = len(self._codes) * (math.factorial(self.verifiers) if shuffled else 1)
        self.code_count = len(set(self._codes.tolist()))

    @property
    def is_searchable(self) -> bool:
        return self.count <= MOST_SEARCHED or not self.shuffled

    def choices(self) -> Iterator[list[Table]]:
        """Yields each valid choice of one table for every verifier, in the cards' order."""
        return ([tables[index] for tables, index in zip(self.options, row)] for row in self._choices)

    @cached_property
    def tables(self) -> list[Table]:
        return [table for each in self.options for table in each]

    @cached_property
    def rows(self) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
        """Returns each setup's indices into `tables`, and its code. They are sorted by code."""
        starts = np.cumsum([0, *map(len, self.options[:-1])]).astype(np.uint8)
        order = np.argsort(self._codes, kind="stable")
        choices = (self._choices + starts)[order]
        codes = self._codes[order]
        if not self.shuffled:
            return choices, codes
        orders = np.array(list(itertools.permutations(range(self.verifiers))))
        return choices[:, orders].reshape(-1, self.verifiers), np.repeat(codes, len(orders))

    @cached_property
    def _bits(self) -> NDArray[np.intp]:
        codes = self.rows[1]
        return np.asarray(np.arange(len(codes)) + np.concatenate([[0], np.cumsum(codes[1:] != codes[:-1])]))

    def as_set(self, flags: NDArray[np.bool_]) -> int:
        spread = np.zeros(len(flags) + self.code_count, bool)
        spread[self._bits] = flags
        return to_int(spread)

    @cached_property
    def everything(self) -> int:
        return self.as_set(np.ones(self.count, bool))

    @cached_property
    def spares(self) -> int:
        return (self.everything << 1) & ~self.everything

    def codes_in(self, subset: int) -> int:
        return ((subset + self.everything) & self.spares).bit_count()

    @cached_property
    def passes(self) -> NDArray[np.bool_]:
        """Tells for each table which proposals pass."""
        return np.array([[table >> code & 1 for code in range(CODE_COUNT)] for table in self.tables], bool)

    @cached_property
    def ticks(self) -> list[list[int]]:
        """Returns the setups that answer with a tick, for each verifier and proposal."""
        found = []
        start = 0
        for own, column in zip(self.options, self.rows[0].T):
            tables = self.tables if self.shuffled else own
            users = [self.as_set(column == start + index) for index in range(len(tables))]
            patterns, of_proposal = _patterns(tuple(tables))
            sets = [sum([users[index] for index in pattern]) for pattern in patterns]
            found.append([sets[index] for index in of_proposal])
            start += 0 if self.shuffled else len(own)
        return found

    def agreeing(self, truth: Sequence[Table]) -> Counter[int]:
        """Returns what each question leaves when these are the true criteria, and how many questions leave that."""
        return Counter(
            ticks if table >> proposal & 1 else self.everything ^ ticks
            for table, row in zip(truth, self.ticks)
            for proposal, ticks in enumerate(row)
        )
