"""What the tree of a rule means, which is its truth table."""

import itertools
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

from printkit import limits
from printkit.game.codes import CODES, DIGITS, Code, Table, code_name
from printkit.game.syntax import Node
from printkit.game.vocabulary import VOCABULARY, Number, Takes, Word

_Meaning = Callable[[Code, Sequence[int]], Number]  # from a code, and the digit or pair that a tally is looking at
SIGNS: dict[str, Callable[[Number, Number], bool]] = {
    "<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip


def _power(base: Number, exponent: Number) -> Number:
    size = max(abs(base.numerator), base.denominator).bit_length()
    if exponent % 1 or size * abs(int(exponent)) > limits.POWER_BITS:
        raise OverflowError
    return Fraction(base) ** int(exponent)


_OPERATORS: dict[str, Callable[..., Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "^": _power,
    "xor": lambda one, other: bool(one) != bool(other),
    "//": operator.floordiv,
    "%": operator.mod,
    "negate": operator.neg,
    "not": operator.not_,
    "in": lambda value, *values: value in values,
}


def _meaning(node: Node) -> _Meaning:
    parts = [_meaning(part) for part in node.parts]
    if node.kind == "number":
        return lambda code, counted: node.value
    if node.kind == "decimal":
        exactly = Fraction(node.figures)
        return lambda code, counted: exactly
    if node.kind in DIGITS:
        place = DIGITS.index(node.kind)
        return lambda code, counted: code[place]
    if node.kind in ("digit", "left"):
        return lambda code, counted: counted[0]
    if node.kind == "right":
        return lambda code, counted: counted[1]
    if node.kind in VOCABULARY:
        return _meaning_of_a_word(VOCABULARY[node.kind], parts)
    if node.kind == "if":
        return _promise(*parts)
    if node.kind in ("and", "or"):  # lazily, so that one side can guard the other's division
        join = all if node.kind == "and" else any
        return lambda code, counted: join(part(code, counted) for part in parts)
    if node.kind == "compare":
        return _chain(node.signs, parts)
    return _applied(_OPERATORS[node.kind], parts)


def _meaning_of_a_word(word: Word, parts: Sequence[_Meaning]) -> _Meaning:
    if word.takes is Takes.NOTHING:
        return lambda code, counted: word.meaning(code)
    if word.takes is Takes.TEST_OF_A_DIGIT:
        return lambda code, counted: word.meaning(parts[0](code, (digit,)) for digit in code)
    if word.takes is Takes.TEST_OF_A_PAIR:
        return lambda code, counted: word.meaning(parts[0](code, pair) for pair in itertools.pairwise(code))
    if word.takes is Takes.CHOICE_OF_DIGITS:
        return lambda code, counted: word.meaning(digit for digit in code if parts[0](code, (digit,)))
    if word.takes is Takes.TEST_OF_ANY_TWO:
        return lambda code, counted: word.meaning(parts[0](code, pair) for pair in itertools.permutations(code, 2))
    return _applied(word.meaning, parts)


def _applied(function: Callable[..., Number], parts: Sequence[_Meaning]) -> _Meaning:
    return lambda code, counted: function(*[part(code, counted) for part in parts])


def _promise(test: _Meaning, then: _Meaning, other: _Meaning = lambda code, counted: True) -> _Meaning:
    return lambda code, counted: then(code, counted) if test(code, counted) else other(code, counted)


def _chain(signs: Sequence[str], parts: Sequence[_Meaning]) -> _Meaning:
    if len(signs) == 1:
        holds = SIGNS[signs[0]]
        left, right = parts
        return lambda code, counted: holds(left(code, counted), right(code, counted))

    def all_hold(code: Code, counted: Sequence[int]) -> bool:
        values = [part(code, counted) for part in parts]
        return all(SIGNS[sign](one, other) for sign, one, other in zip(signs, values, values[1:]))

    return all_hold


@lru_cache(maxsize=4096)  # most rules stand on several cards, so this saves 2% of a default build
def table_of(tree: Node) -> Table:
    meaning = _meaning(tree)
    table = 0
    for index, code in enumerate(CODES):
        try:
            table |= bool(meaning(code, ())) << index
        except ZeroDivisionError:
            raise ZeroDivisionError(code_name(index)) from None
    return table


def values_of(number: Node) -> set[Number]:
    """Returns all that a number can come to, for any code and for any digits that a tally is looking at."""
    meaning = _meaning(number)
    return {meaning(code, code) for code in CODES}
