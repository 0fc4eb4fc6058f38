"""Counting every valid puzzle by exhaustive search.

For one code, a valid puzzle is a set of tables that pass it, rule out every other code, and each rule out one that no
other does. The search takes a code that is still in, and branches on the first table to rule it out, so each set is met
once. All the sets of one size advance together, as arrays.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from printkit.game.cards import CriteriaCard
from printkit.game.codes import CODE_COUNT, EVERY_CODE, VERIFIER_COUNTS, Table, members
from printkit.puzzles.setups import TableWords, lowest_bit, nonzero, to_int, to_words
from printkit.text import Progress, said, silent

Sets = NDArray[np.uint16]  # a row of table indices for each set
Counts = NDArray[np.int64]
_BATCH = 6000  # sets at a time: few enough to stay in the processor's cache


@dataclass(frozen=True)
class Count:
    tables: int  # sets of truth tables, whether or not distinct cards can hold them
    puzzles: int  # sets of (card, option) on distinct cards


class Census:
    def __init__(self, cards: Sequence[CriteriaCard]) -> None:
        self.cards = cards
        self.tables = sorted({table for card in cards for table in card.tables})
        self.index = {table: index for index, table in enumerate(self.tables)}
        self.passes = np.array([[table >> code & 1 for code in range(CODE_COUNT)] for table in self.tables], bool)

    def count(self, progress: Progress = silent) -> dict[int, Count]:
        holders = self._holders()
        totals = dict.fromkeys(VERIFIER_COUNTS, Count(0, 0))
        for code in range(CODE_COUNT):
            progress(said("progress_counting"), code, CODE_COUNT)
            for sets in self._sets(code):
                old = totals[sets.shape[1]]
                totals[sets.shape[1]] = Count(old.tables + len(sets), old.puzzles + _ways_to_deal(holders, sets))
        return totals

    def uses(self, card: CriteriaCard, table: Table) -> int:
        """Counts the valid puzzles in which this option of this card is the answer."""
        holders = self._holders(without=card)
        by_size: dict[int, list[Sets]] = defaultdict(list)
        for code in members(table):
            for sets in self._sets(code, self.index[table]):
                by_size[sets.shape[1]].append(sets[:, 1:])
        batches = (np.array_split(sets, len(sets) // _BATCH + 1) for sets in map(np.concatenate, by_size.values()))
        return sum(_ways_to_deal(holders, sets) for sets in itertools.chain(*batches))

    def _holders(self, without: CriteriaCard | None = None) -> TableWords:
        """Returns the cards that list each table."""
        bits = [0] * len(self.tables)
        for position, card in enumerate(self.cards):
            for table in card.tables if card is not without else ():
                bits[self.index[table]] |= 1 << position
        return to_words(bits, math.ceil(len(self.cards) / 64))

    def _sets(self, code: int, first: int | None = None) -> Iterator[Sets]:
        usable = np.flatnonzero(self.passes[:, code]).astype(np.uint16)
        if len(usable) < VERIFIER_COUNTS[0]:
            return
        # The codes that fewest tables rule out come first, which keeps the branching narrow.
        others = np.argsort(-self.passes[usable].sum(axis=0), kind="stable")
        passes = self.passes[usable][:, others[others != code]]
        tables = to_words([to_int(row) for row in passes])
        rules_out = np.ascontiguousarray(~passes.T)
        earlier = np.tri(len(usable), dtype=bool)

        def extend(chosen: Sets, left: TableWords, own: list[TableWords], free: NDArray[np.bool_]) -> Iterator[Sets]:
            size = len(own) + 1
            branches = free & rules_out[lowest_bit(left)]
            rows, picks = np.nonzero(branches)
            if size == VERIFIER_COUNTS[-1]:
                keep = ~nonzero(left.take(rows, axis=1) & tables.take(picks, axis=1))
                rows = rows[keep]
                picks = picks[keep]
            for codes in own:
                keep = nonzero(codes.take(rows, axis=1) & tables.take(picks, axis=1))
                rows = rows[keep]
                picks = picks[keep]
            going = nonzero(left.take(rows, axis=1) & tables.take(picks, axis=1))
            if size in VERIFIER_COUNTS and not going.all():
                yield np.column_stack([chosen[rows[~going]], usable[picks[~going]]])
            rows = rows[going]
            picks = picks[going]
            for start in range(0, len(rows), _BATCH):
                row = rows[start : start + _BATCH]
                pick = picks[start : start + _BATCH]
                table = tables.take(pick, axis=1)
                before = left.take(row, axis=1)
                yield from extend(
                    np.column_stack([chosen[row], usable[pick]]),
                    before & table,
                    [codes.take(row, axis=1) & table for codes in own] + [before & ~table],
                    free[row] & ~(branches[row] & earlier[pick]),
                )

        everything = to_words([EVERY_CODE >> 1])
        free = np.ones((1, len(usable)), bool)
        if first is None:
            yield from extend(np.zeros((1, 0), np.uint16), everything, [], free)
        elif (start := tables[:, usable == first]).any():
            yield from extend(np.array([[first]], np.uint16), start, [everything & ~start], free)


def _ways_to_deal(holders: TableWords, sets: Sets) -> int:
    """Counts the ways to give each table of each set its own card, by inclusion and exclusion over shared cards."""
    size = sets.shape[1]
    shared: dict[int, TableWords] = {}  # for a group of a set's tables, the cards that list them all
    terms: dict[int, Counts] = {}
    for group in range(1, 1 << size):
        last = group.bit_length() - 1
        rest = group ^ (1 << last)
        if not rest or rest in shared:
            cards = shared[rest] & shared[1 << last] if rest else holders.take(sets[:, last], axis=1)
            if not rest or cards.any():
                shared[group] = cards
                sign = (-1) ** rest.bit_count() * math.factorial(rest.bit_count())
                terms[group] = sign * np.bitwise_count(cards).sum(axis=0, dtype=np.int64)
    return int(np.sum(_deal((1 << size) - 1, terms, {0: 1})))


def _deal(tables: int, terms: dict[int, Counts], known: dict[int, Counts | int]) -> Counts | int:
    if tables not in known:
        groups = (group for group in terms if group & tables & -tables and not group & ~tables)
        known[tables] = sum(terms[group] * _deal(tables ^ group, terms, known) for group in groups)
    return known[tables]
