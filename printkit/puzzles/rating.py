"""A puzzle's ratings, and their summary for commands and booklets."""

import itertools
import math
import statistics
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from printkit.chance import Chance
from printkit.game.codes import CODE_COUNT, LETTERS, QUESTIONS_PER_ROUND, SYMBOLS, Level, Mode, Symbol, Table, code_name
from printkit.puzzles import ids
from printkit.puzzles.minimax import Bounds, Budget, OutOfSteps, QuestionSearch, RoundSearch, fewest_bits, longest_game
from printkit.puzzles.puzzle import FaceUp, Puzzle, Verifier, card_numbers, level_of
from printkit.puzzles.setups import Setups
from printkit.puzzles.typed import written

_GAMES = 1000
_LEAST_GAMES = 40
_SETUPS_PLAYED = 30_000_000  # in all the games of one estimate
QUESTION_STEPS = 10_000_000
ROUND_STEPS = 5_000_000
LUCK_STEPS = 1_000_000
QUESTIONS_PER_BIT = 0.85
HARDER_MODES = 1.5
QUESTIONS_TO_SPARE = 2  # that par always leaves, over perfect play
_FEW_SETUPS = 100
_MOST_SOLUTIONS = 1000


# Luck


def _exact_luck(setups: Setups, truth: Sequence[Table], steps: int) -> float | None:
    """Returns the variance over every game, or None if the budget runs out."""
    budget = Budget(steps, setups)
    everything = setups.everything
    spares = setups.spares
    moments: dict[int, tuple[float, float]] = {}

    def solve(subset: int, outcomes: dict[int, int]) -> tuple[float, float]:
        """Returns the mean, and the mean square, of the questions still needed."""
        budget.spend(2 * len(outcomes))
        if subset.bit_count() == 2:  # whatever tells them apart ends the game
            return 1.0, 1.0
        narrower: dict[int, int] = {}
        for outcome, weight in outcomes.items():
            if (left := outcome & subset) != subset:
                narrower[left] = narrower.get(left, 0) + weight
        means = 0.0
        squares = 0.0
        for left, weight in narrower.items():
            if (known := moments.get(left)) is None:
                is_open = ((left + everything) & spares).bit_count() > 1
                known = solve(left, narrower) if is_open else (0.0, 0.0)
                moments[left] = known
            means += weight * known[0]
            squares += weight * known[1]
        total = sum(narrower.values())
        return 1 + means / total, 1 + (2 * means + squares) / total

    try:
        mean, square = solve(everything, setups.agreeing(truth))
    except OutOfSteps:
        return None
    return max(0.0, square - mean * mean)


def estimated_luck(setups: Setups, truth: Sequence[Table]) -> float:
    """Returns the variance over seeded games. Each draws any question, and skips it if its answer is certain."""
    chance = Chance("luck", *truth)
    if not setups.is_searchable:
        games = min(_GAMES, max(_LEAST_GAMES, _SETUPS_PLAYED // setups.count))
        return statistics.variance([_long_game(setups, truth, chance) for _ in range(games)]) + 0.0
    outcomes = list(setups.agreeing(truth).elements())
    everything = setups.everything
    spares = setups.spares
    fraction = chance.fraction
    choices = len(outcomes)
    lengths = []
    for _ in range(min(_GAMES, _SETUPS_PLAYED // setups.count)):
        subset = everything
        asked = 0
        while ((subset + everything) & spares).bit_count() > 1:
            while (left := subset & outcomes[int(fraction() * choices)]) == subset:
                pass
            subset = left
            asked += 1
        lengths.append(asked)
    return statistics.variance(lengths) + 0.0


def _long_game(setups: Setups, truth: Sequence[Table], chance: Chance) -> int:
    """Plays one game on a set too large to hold as an integer, by dropping the rows that each answer rules out."""
    choices, codes = setups.rows
    rows = None
    asked = 0
    while rows is None or codes[rows[0]] != codes[rows[-1]]:
        verifier, proposal = divmod(chance.below(setups.verifiers * CODE_COUNT), CODE_COUNT)
        agrees = setups.passes[:, proposal] == bool(truth[verifier] >> proposal & 1)
        keep = agrees.take(choices[:, verifier] if rows is None else choices[:, verifier].take(rows))
        if not keep.all():
            rows = np.flatnonzero(keep) if rows is None else rows[keep]
            asked += 1
    return asked


# Ratings


@dataclass(frozen=True)
class Move:
    """One question of a line of play, and what is left after its answer."""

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

    @cached_property
    def rounds(self) -> Bounds:
        known = Bounds(math.ceil(self.difficulty.least / QUESTIONS_PER_ROUND), self.difficulty.most)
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
        usual = classic if self.mode == "classic" else math.ceil(HARDER_MODES * classic)
        return max(usual, self.difficulty.least + QUESTIONS_TO_SPARE)

    def luck(self, truth: Sequence[Table]) -> tuple[float, bool]:
        """Returns the variance, and whether it is exact."""
        if self.setups.code_count <= 1:
            return 0.0, True
        exact = _exact_luck(self.setups, truth, LUCK_STEPS) if self.setups.is_searchable else None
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


# What a booklet prints


class Grade(NamedTuple):
    least: int  # that the difficulty can be
    most: int
    par: int


def grade_of(puzzle: Puzzle, rating: Rating | None = None) -> Grade:
    rating = rating or Rating(puzzle.face_up, puzzle.mode)
    return Grade(rating.difficulty.least, rating.difficulty.most, rating.par)


# The summary


@dataclass(frozen=True)
class Question:
    verifier: str
    proposal: str
    tick: bool
    setups: int  # left after the answer
    codes: int


@dataclass(frozen=True)
class Solution:
    options: str  # as a booklet's chapter takes them
    criteria: tuple[str, ...]
    code: str
    id: str | None  # None if an option has no Verification card
    numbers: tuple[int, ...] | None


@dataclass(frozen=True)
class RatedPuzzle:
    """What needs the Verification numbers is None without them.

    Where `exact` is false, `difficulty` and `rounds` are the lower ends of their bounds.
    """

    id: str | None
    mode: Mode
    level: Level
    cards: tuple[int | tuple[int, ...], ...]
    symbol: Symbol | None
    numbers: tuple[int, ...] | None
    setups: int
    codes: int
    difficulty: int
    rounds: int
    exact: bool
    difficulty_bounds: tuple[int, int]
    rounds_bounds: tuple[int, int]
    luck: float | None
    luck_exact: bool | None
    par: int
    revealed: bool = False
    code: str | None = None
    criteria: tuple[str, ...] | None = None
    line: tuple[Question, ...] | None = None
    solutions: tuple[Solution, ...] | None = None  # revealed without numbers: the setups to choose from

    def as_json(self) -> dict[str, Any]:
        hidden = ["revealed"] if self.revealed else ["revealed", "code", "criteria", "line"]
        hidden += ["solutions"] if self.solutions is None else []
        return {name: value for name, value in asdict(self).items() if name not in hidden}


def summarize(rating: Rating, puzzle: Puzzle | None, reveal: bool = False) -> RatedPuzzle:
    difficulty = rating.difficulty
    line = _line(rating, puzzle) if puzzle and reveal else None  # before the next search adds to what is known
    rounds = rating.rounds
    luck, luck_exact = rating.luck(puzzle.tables) if puzzle else (None, None)
    rated = RatedPuzzle(
        id=ids.encode(puzzle) if puzzle else None,
        mode=rating.mode,
        level=level_of(rating.face_up),
        cards=tuple(card_numbers(rating.face_up)),
        symbol=puzzle.symbol if puzzle else None,
        numbers=tuple(puzzle.numbers) if puzzle else None,
        setups=rating.setups.count,
        codes=rating.setups.code_count,
        difficulty=difficulty.least,
        rounds=rounds.least,
        exact=difficulty.exact and rounds.exact,
        difficulty_bounds=(difficulty.least, difficulty.most),
        rounds_bounds=(rounds.least, rounds.most),
        luck=luck,
        luck_exact=luck_exact,
        par=rating.par,
        revealed=reveal,
        line=line,
    )
    if not (puzzle and reveal):
        return rated
    criteria = tuple(str(verifier.option.rule) for verifier in puzzle.verifiers)
    return replace(rated, code=code_name(puzzle.code), criteria=criteria)


def solutions(rating: Rating) -> tuple[Solution, ...]:
    """Returns the first valid setups. In Nightmare each stands for all its orders."""
    found = []
    for tables in itertools.islice(rating.setups.choices(), _MOST_SOLUTIONS):
        options = [
            max(
                (each for card in cards for each in card.options if each.table == table),
                key=lambda each: bool(each.verification),
            )
            for cards, table in zip(rating.face_up, tables)
        ]
        puzzle = Puzzle(rating.mode, SYMBOLS[0], tuple(map(Verifier, map(tuple, rating.face_up), options)))
        is_printed = all(each.verification for each in options)
        text = f"{'nightmare ' if rating.mode == 'nightmare' else ''}{written(rating.face_up, options)}"
        identity = (ids.encode(puzzle), tuple(puzzle.numbers)) if is_printed else (None, None)
        found.append(Solution(text, tuple(str(each.rule) for each in options), code_name(puzzle.code), *identity))
    return tuple(found)


def _line(rating: Rating, puzzle: Puzzle) -> tuple[Question, ...]:
    return tuple(
        Question(LETTERS[step.verifier], code_name(step.proposal), step.passes, step.setups, step.codes)
        for step in rating.line(puzzle.tables)
    )
