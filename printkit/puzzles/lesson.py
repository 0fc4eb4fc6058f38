"""The first game, which the rulebook plays through and the play page leads a newcomer through.

Its player reasons as a beginner does: from each answer to a card's options, and from those to the digits.
"""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import NamedTuple

from printkit import resources
from printkit.chance import Chance
from printkit.errors import InputError
from printkit.game.cards import Catalog, CriteriaCard, overlap
from printkit.game.codes import (
    CODE_COUNT,
    CODES,
    DIGITS,
    EVERY_CODE,
    LETTERS,
    LEVELS,
    OPTION_LETTERS,
    QUESTIONS_PER_ROUND,
    VALUES,
    VERIFIER_COUNTS,
    Table,
    code_name,
    members,
)
from printkit.puzzles import ids
from printkit.puzzles.dealer import Dealer, Request
from printkit.puzzles.puzzle import Puzzle
from printkit.text import Text, said

_STORED = resources.PRESETS / "booklets.yaml"
_CANDIDATES = 12
_BEST_ROUNDS = 2
DigitAt = tuple[int, int]  # a place in the code, and a value
Options = frozenset[int]  # of one card, by their places on it


@dataclass(frozen=True)
class Answer:
    """What a verifier shows for a proposal, and which of its card's options were possible until then."""

    card: CriteriaCard
    proposal: int
    passes: bool
    before: Options

    @property
    def met(self) -> Options:
        return frozenset(index for index in self.before if self.card.tables[index] >> self.proposal & 1)

    @property
    def after(self) -> Options:
        return self.met if self.passes else self.before - self.met

    @property
    def is_telling(self) -> bool:
        return self.after != self.before

    @property
    def mark(self) -> str:
        return "{tick}" if self.passes else "{cross}"

    def reading(self, verifier: int) -> Text:
        return said("lesson_ask", letter=LETTERS[verifier], code=code_name(self.proposal), answer=self.mark)

    @property
    def reason(self) -> Text:
        met = letters_of(self.met)
        unmet = letters_of(self.before - self.met)
        return said(
            "example_tick" if self.passes else "example_cross", code=code_name(self.proposal), met=met, unmet=unmet
        )


class Deduction(NamedTuple):
    """Digits that no code has which meets one verifier's options, and is made of the digits that are left."""

    verifier: int
    options: Options
    digits: tuple[DigitAt, ...]
    needs_the_others: bool  # the digits that were crossed off before


@dataclass(frozen=True)
class Round:
    proposal: int
    answers: dict[int, Answer]  # by verifier
    deductions: tuple[Deduction, ...]
    options: tuple[Options, ...]  # that are left afterward, for each verifier
    codes: Table  # that the digits which are left afterward can make

    @property
    def struck_digits(self) -> set[DigitAt]:
        return _EVERY_DIGIT - _digits_in(self.codes)


@dataclass(frozen=True)
class Lesson:
    puzzle: Puzzle
    rounds: tuple[Round, ...]

    @property
    def cards(self) -> list[CriteriaCard]:
        return [card for (card,) in self.puzzle.face_up]

    @property
    def questions(self) -> int:
        return sum(len(each.answers) for each in self.rounds)

    @property
    def ends_with_one_code(self) -> bool:
        """Tells whether the digits alone give the code, so that none must be tried."""
        return self.rounds[-1].codes.bit_count() == 1

    @property
    def conclusion(self) -> Text:
        return said(
            "lesson_one_left" if self.ends_with_one_code else "lesson_one_fits", code=code_name(self.puzzle.code)
        )


def letters_of(options: Options) -> str:
    return ", ".join(f"({OPTION_LETTERS[index]})" for index in sorted(options))


def why_digits_go(deduction: Deduction, rule: str) -> Text:
    """`rule` is the one option that is left, in words. It is empty where several are."""
    code_meets = said("lesson_rule", rule=rule) if rule else said("lesson_rules", options=letters_of(deduction.options))
    return said(
        "lesson_digits_left" if deduction.needs_the_others else "lesson_digits",
        letter=LETTERS[deduction.verifier],
        known=code_meets,
        digits=", ".join(f"{{{DIGITS[place]}}}\u00a0{value}" for place, value in deduction.digits),
    )


# Playing

_EVERY_DIGIT = set(itertools.product(range(len(DIGITS)), VALUES))


def _digits_in(codes: Table) -> set[DigitAt]:
    return {digit for code in members(codes) for digit in enumerate(CODES[code])}


def _codes_without(codes: Table, digits: set[DigitAt]) -> Table:
    return sum(1 << code for code in members(codes) if digits.isdisjoint(enumerate(CODES[code])))


def played(puzzle: Puzzle) -> Lesson:
    """Plays a Classic puzzle until the digits give the code, or every verifier's rule is known."""
    cards = [card for (card,) in puzzle.face_up]
    options = tuple(frozenset(range(len(card.options))) for card in cards)
    codes = EVERY_CODE
    rounds: list[Round] = []
    while codes.bit_count() > 1 and (answers := _best_answers(puzzle, options, codes)):
        options = tuple(answers[at].after if at in answers else left for at, left in enumerate(options))
        deductions = tuple(_deductions(cards, options, codes))
        codes = _codes_without(codes, {digit for each in deductions for digit in each.digits})
        rounds.append(Round(next(iter(answers.values())).proposal, answers, deductions, options, codes))
    return Lesson(puzzle, tuple(rounds))


def _best_answers(puzzle: Puzzle, options: Sequence[Options], codes: Table) -> dict[int, Answer]:
    """Returns a round in which every answer rules something out. There is none once all the rules are known."""

    def answers_to(proposal: int) -> dict[int, Answer]:
        every = (
            Answer(verifier.cards[0], proposal, bool(verifier.option.table >> proposal & 1), left)
            for verifier, left in zip(puzzle.verifiers, options)
        )
        telling = [(verifier, answer) for verifier, answer in enumerate(every) if answer.is_telling]
        return dict(telling[:QUESTIONS_PER_ROUND])

    def worth(proposal: int) -> tuple[int, ...]:
        """Favors both marks and three different digits, and never the code, which would seem a lucky guess."""
        answers = answers_to(proposal).values()
        marks = {answer.passes for answer in answers}
        is_possible = codes >> proposal & 1
        return len(answers), proposal != puzzle.code, len(marks), len(set(CODES[proposal])), is_possible

    return answers_to(max(range(CODE_COUNT), key=worth))


def _deductions(cards: Sequence[CriteriaCard], options: Sequence[Options], codes: Table) -> Iterator[Deduction]:
    """Yields the largest step first, again and again, until no verifier alone rules out another digit."""
    allowed = [reduce(or_, (card.tables[index] for index in left)) for card, left in zip(cards, options)]
    while True:
        gone = [_digits_in(codes) - _digits_in(codes & table) for table in allowed]
        verifier = max(range(len(cards)), key=lambda at: len(gone[at]))
        if not gone[verifier]:
            return
        needs_the_others = bool(gone[verifier] & _digits_in(allowed[verifier]))
        yield Deduction(verifier, options[verifier], tuple(sorted(gone[verifier])), needs_the_others)
        codes = _codes_without(codes, gone[verifier])


# Choosing the puzzle


def lesson_for(cards: Catalog) -> Lesson | None:
    """Every box that has its cards gets the stored puzzle. Cards that make no puzzle at all get no lesson."""
    with suppress(InputError):
        return played(ids.decode(resources.read_yaml(_STORED)["lesson"], cards))
    lessons: list[Lesson] = []
    for level in LEVELS:
        with suppress(InputError):  # a few cards may make only a few puzzles
            dealer = Dealer(cards, Request(VERIFIER_COUNTS[0], level), Chance("lesson"))
            while len(lessons) < _CANDIDATES:
                lessons.append(played(dealer.deal()[0]))
    return min(lessons, key=_flaws, default=None)


def _flaws(lesson: Lesson) -> tuple[int, ...]:
    cards = lesson.cards
    return (
        sum(overlap(card.tables) for card in cards),
        abs(len(lesson.rounds) - _BEST_ROUNDS),
        not lesson.ends_with_one_code,
        sum(len(card.options) for card in cards),
    )
