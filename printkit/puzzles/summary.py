"""This module gives a puzzle with its ratings, as plain values."""

import itertools
from dataclasses import asdict, dataclass, replace
from typing import Any

from printkit.game.codes import LETTERS, SYMBOLS, Level, Mode, Symbol, code_name
from printkit.puzzles import ids
from printkit.puzzles.chosen import written
from printkit.puzzles.puzzle import Puzzle, Verifier, card_numbers, level_of
from printkit.puzzles.rating import LUCK_STEPS, Rating

_MOST_SOLUTIONS = 1000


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
    """This is a puzzle with its ratings. What needs the Verification numbers is None without them.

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


def summarize(rating: Rating, puzzle: Puzzle | None, reveal: bool = False, for_print: bool = False) -> RatedPuzzle:
    """Sums up a rating. `for_print` only bounds the rounds, which no page shows, and estimates luck sooner."""
    difficulty = rating.difficulty
    line = _line(rating, puzzle) if puzzle and reveal else None  # before the next search adds to what is known
    rounds = rating.plain_rounds if for_print else rating.rounds
    steps = LUCK_STEPS // 40 if for_print and rating.mode != "classic" else LUCK_STEPS
    luck, luck_exact = rating.luck(puzzle.tables, steps) if puzzle else (None, None)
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
