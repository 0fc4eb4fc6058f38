"""This module rates a puzzle from its face-up cards, and from its true criteria where they are known."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from printkit.game.codes import CODE_COUNT, QUESTIONS_PER_ROUND, Mode, Table
from printkit.puzzles.even_splits import longest_game
from printkit.puzzles.luck import estimated_luck, exact_luck
from printkit.puzzles.minimax import Bounds, QuestionSearch, RoundSearch, fewest_bits
from printkit.puzzles.puzzle import FaceUp
from printkit.puzzles.setups import Setups

QUESTION_STEPS = 10_000_000
ROUND_STEPS = 5_000_000
LUCK_STEPS = 1_000_000
QUESTIONS_PER_BIT = 0.85
HARDER_MODES = 1.5
_FEW_SETUPS = 100


@dataclass(frozen=True)
class Move:
    """A step is one question of a line of play, and what is left after its answer."""

    verifier: int
    proposal: int
    passes: bool
    setups: int
    codes: int


class Rating:
    def __init__(self, face_up: FaceUp, mode: Mode) -> None:
        self.face_up = face_up
        self.mode = mode
        self.setups = Setups(face_up, shuffled=mode == "nightmare")

    @cached_property
    def _search(self) -> QuestionSearch:
        return QuestionSearch(self.setups)

    @cached_property
    def _plain_bound(self) -> int:
        """Bounds a Nightmare puzzle that is too large to search, by finding each verifier's criterion on its own."""
        return self.setups.verifiers * _to_tell_apart(tuple(dict.fromkeys(self.setups.tables)))

    @cached_property
    def difficulty(self) -> Bounds:
        if self.setups.code_count <= 1:
            return Bounds(0, 0)
        setups = self.setups
        least = fewest_bits(self.setups.code_count)
        if not setups.is_searchable:
            return Bounds(least, self._plain_bound)
        # `line` must be able to play the upper bound, so it comes from a strategy: the search's, or halving.
        most = longest_game(setups) if setups.count > _FEW_SETUPS else setups.count - 1
        return self._search.bounds(Bounds(least, most), QUESTION_STEPS)

    @property
    def steps_spent(self) -> int:
        """Returns what the search for the difficulty has cost so far."""
        return self._search.spent

    @property
    def plain_rounds(self) -> Bounds:
        """Returns the bounds on the rounds that follow from the difficulty, with no search."""
        return Bounds(math.ceil(self.difficulty.least / QUESTIONS_PER_ROUND), self.difficulty.most)

    @cached_property
    def rounds(self) -> Bounds:
        known = self.plain_rounds
        if known.exact or not self.setups.is_searchable:
            return known
        return RoundSearch(self.setups, self._search).bounds(known, ROUND_STEPS)

    @property
    def par(self) -> int:
        """Returns the questions that a person takes, who finds each verifier's option and doesn't reason from validity.

        That takes log2(options) questions a verifier, less the share that comes free from the other answers.
        """
        bits = sum(math.log2(len(card.options)) / len(cards) for cards in self.face_up for card in cards)
        classic = round(QUESTIONS_PER_BIT * bits)
        return max(classic if self.mode == "classic" else math.ceil(HARDER_MODES * classic), self.difficulty.least)

    def luck(self, truth: Sequence[Table], steps: int = LUCK_STEPS) -> tuple[float, bool]:
        """Returns the variance, and whether it is exact."""
        if self.setups.code_count <= 1:
            return 0.0, True
        exact = exact_luck(self.setups, truth, steps) if self.setups.is_searchable else None
        return (round(estimated_luck(self.setups, truth), 2), False) if exact is None else (round(exact, 4), True)

    def line(self, truth: Sequence[Table]) -> list[Move]:
        """Returns the questions that the best strategy found asks against these criteria."""
        setups = self.setups
        steps = []
        subset = setups.everything if self.difficulty.most else 0
        while subset and setups.codes_in(subset) > 1:
            verifier, proposal = self._search.next_question(subset)
            passes = bool(truth[verifier] >> proposal & 1)
            ticks = setups.ticks[verifier][proposal]
            subset &= ticks if passes else ~ticks
            steps.append(Move(verifier, proposal, passes, subset.bit_count(), setups.codes_in(subset)))
        return steps


def _to_tell_apart(tables: tuple[Table, ...]) -> int:
    """Counts the questions that suffice to find which of these a verifier holds, always splitting them most evenly."""
    if len(tables) < 2:
        return 0
    proposal = min(
        range(CODE_COUNT), key=lambda code: abs(2 * sum(table >> code & 1 for table in tables) - len(tables))
    )
    return 1 + max(
        _to_tell_apart(tuple(table for table in tables if table >> proposal & 1 == answer)) for answer in (0, 1)
    )
