"""The words of the rule language. Each entry has the word's meaning, its topic and its formula."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import Literal

from printkit.game.codes import Code

Number = int | Fraction
# A card gets the picture of a topic. Where a rule has words of several, the first of these wins.
Topic = Literal["repeat", "order", "count", "parity", "extreme", "product", "sum", "compare"]
_LARGEST_FACTOR = 10_000


class Takes(Enum):
    """What stands in a word's brackets, and so what its meaning is called with."""

    NOTHING = auto()  # the meaning gets the code
    NUMBER = auto()
    NUMBERS = auto()
    TEST_OF_A_DIGIT = auto()  # the meaning gets the test's result for each digit
    CHOICE_OF_DIGITS = auto()  # the meaning gets the digits that pass the test
    TEST_OF_A_PAIR = auto()  # the meaning gets the test's result for each two neighbors
    TEST_OF_ANY_TWO = auto()  # the meaning gets the test's result for each two digits, in both orders


@dataclass(frozen=True)
class Said:
    """The word prints as the text formula_KEY of the kit's language, with what it takes in place of {a}."""

    key: str


@dataclass(frozen=True)
class SpelledOut:
    """The word prints as another expression does."""

    expression: str


@dataclass(frozen=True)
class Drawn:
    """The word prints as one of the figures of art/formulas.py."""

    figure: Literal["code", "mirrored code", "stairs up", "stairs down", "bars", "pairs", "any two"]


@dataclass(frozen=True)
class Word:
    meaning: Callable[..., Number]
    topic: Topic
    formula: Said | SpelledOut | Drawn
    takes: Takes = Takes.NOTHING
    is_test: bool = False  # it gives a yes or a no, and not a number


def _longest_run(code: Code, step: int) -> int:
    steps = itertools.groupby(later - earlier for earlier, later in itertools.pairwise(code))
    return 1 + max((len(list(group)) for size, group in steps if size == step), default=0)


def _is_prime(value: Number) -> bool:
    if value % 1 or value < 2:
        return False
    number = int(value)
    factors = range(2, min(math.isqrt(number), _LARGEST_FACTOR) + 1)
    if any(number % factor == 0 for factor in factors):
        return False
    if number < _LARGEST_FACTOR**2:
        return True
    # Trial division would take too long from here on, so a Fermat test decides.
    return all(pow(base, number - 1, number) == 1 for base in (2, 3, 5, 7))


VOCABULARY: dict[str, Word] = {
    "sum": Word(sum, "sum", SpelledOut("triangle + square + circle")),
    "product": Word(math.prod, "product", SpelledOut("triangle * square * circle")),
    "smallest": Word(min, "extreme", Said("smallest")),
    "largest": Word(max, "extreme", Said("largest")),
    "median": Word(lambda code: sorted(code)[1], "extreme", Said("median")),
    "range": Word(lambda code: max(code) - min(code), "extreme", SpelledOut("largest - smallest")),
    "distinct": Word(lambda code: len(set(code)), "repeat", Said("distinct")),
    "repeats": Word(lambda code: max(map(code.count, code)), "repeat", Said("repeats")),
    "run": Word(lambda code: max(_longest_run(code, 1), _longest_run(code, -1)), "order", Said("run")),
    "run_up": Word(lambda code: _longest_run(code, 1), "order", Said("run_up")),
    "code": Word(lambda code: int("".join(map(str, code))), "compare", Drawn("code")),
    "average": Word(lambda code: Fraction(sum(code), len(code)), "sum", Said("average")),
    "ascending": Word(lambda code: code[0] < code[1] < code[2], "order", Drawn("stairs up"), is_test=True),
    "descending": Word(lambda code: code[0] > code[1] > code[2], "order", Drawn("stairs down"), is_test=True),
    "palindrome": Word(lambda code: code == code[::-1], "repeat", Drawn("mirrored code"), is_test=True),
    "abs": Word(abs, "compare", Drawn("bars"), Takes.NUMBER),
    "min": Word(lambda *values: min(values), "extreme", Said("min"), Takes.NUMBERS),
    "max": Word(lambda *values: max(values), "extreme", Said("max"), Takes.NUMBERS),
    "count": Word(sum, "count", Said("count"), Takes.TEST_OF_A_DIGIT),
    "all": Word(all, "count", Said("all"), Takes.TEST_OF_A_DIGIT, is_test=True),
    "any": Word(any, "count", Said("any"), Takes.TEST_OF_A_DIGIT, is_test=True),
    "neighbors": Word(sum, "order", Drawn("pairs"), Takes.TEST_OF_A_PAIR),
    "any_two": Word(any, "compare", Drawn("any two"), Takes.TEST_OF_ANY_TWO, is_test=True),
    "sum_of": Word(sum, "sum", Said("sum_of"), Takes.CHOICE_OF_DIGITS),
    "even": Word(lambda value: value % 2 == 0, "parity", Said("even"), Takes.NUMBER, is_test=True),
    "odd": Word(lambda value: value % 2 == 1, "parity", Said("odd"), Takes.NUMBER, is_test=True),
    "prime": Word(_is_prime, "compare", Said("prime"), Takes.NUMBER, is_test=True),
}


def _words_that_take(*takes: Takes) -> tuple[str, ...]:
    return tuple(name for name, word in VOCABULARY.items() if word.takes in takes)


CODE_WORDS = _words_that_take(Takes.NOTHING)
CODE_TESTS = tuple(name for name in CODE_WORDS if VOCABULARY[name].is_test)
PROPERTIES = tuple(name for name in _words_that_take(Takes.NUMBER) if VOCABULARY[name].is_test)
DIGIT_TALLIES = _words_that_take(Takes.TEST_OF_A_DIGIT, Takes.CHOICE_OF_DIGITS)
PAIR_TALLIES = _words_that_take(Takes.TEST_OF_A_PAIR, Takes.TEST_OF_ANY_TWO)
TALLIES = (*DIGIT_TALLIES, *PAIR_TALLIES)
FUNCTIONS = tuple(name for name in VOCABULARY if name not in CODE_WORDS)
RANKED_DIGITS = ("smallest", "median", "largest")  # the words for the whole code that are one of its digits
