"""A puzzle with its ratings, as plain values."""

from dataclasses import asdict, dataclass
from typing import Any

from printkit.game.codes import LETTERS, SPACE
from printkit.puzzles import ids
from printkit.puzzles.puzzle import Puzzle, card_numbers, level_of
from printkit.puzzles.rating import Rating


@dataclass(frozen=True)
class Question:
    verifier: str
    proposal: str
    tick: bool
    setups: int  # left after the answer
    codes: int


@dataclass(frozen=True)
class RatedPuzzle:
    """What needs the Verification numbers is None without them.

    Where `exact` is false, `difficulty` and `rounds` are the lower ends of their bounds.
    """

    id: str | None
    mode: str
    level: str
    cards: tuple[int | tuple[int, ...], ...]
    symbol: str | None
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

    def as_json(self) -> dict[str, Any]:
        hidden = ("revealed",) if self.revealed else ("revealed", "code", "criteria", "line")
        return {name: value for name, value in asdict(self).items() if name not in hidden}


def summarize(rating: Rating, puzzle: Puzzle | None, reveal: bool = False) -> RatedPuzzle:
    difficulty = rating.difficulty
    secrets: dict[str, Any] = {}
    if puzzle and reveal:
        steps = rating.line(puzzle.tables)
        secrets = {
            "code": SPACE.name(puzzle.code),
            "criteria": tuple(str(verifier.option.rule) for verifier in puzzle.verifiers),
            "line": tuple(
                Question(LETTERS[s.verifier], SPACE.name(s.proposal), s.passes, s.setups, s.codes) for s in steps
            ),
        }
    rounds = rating.rounds
    luck, luck_exact = rating.luck(puzzle.tables) if puzzle else (None, None)
    return RatedPuzzle(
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
        **secrets,
    )
