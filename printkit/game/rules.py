"""This module works out what a rule means, which is its truth table."""

import itertools
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from printkit import limits
from printkit.errors import InputError
from printkit.game.codes import CODES, DIGITS, EVERY_CODE, Code, Table, code_name
from printkit.game.parser import Names, parse_expression, parse_sides, parse_test
from printkit.game.syntax import (
    Node,
    all_of,
    for_digit,
    free_word,
    has_a_free_pair,
    negated,
    unparse,
    varies_by_digit,
    with_pairs_bound,
)
from printkit.game.tokens import is_free_name, mistake
from printkit.game.vocabulary import PROPERTIES, VOCABULARY, Number, Takes, Word

_SURELY_SHORT = 60  # characters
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


@lru_cache(maxsize=4096)  # most rules stand on several cards, so this saves 65 ms of a default build
def table_of(tree: Node) -> Table:
    meaning = _meaning(tree)
    table = 0
    for index, code in enumerate(CODES):
        try:
            table |= bool(meaning(code, ())) << index
        except ZeroDivisionError:
            raise ZeroDivisionError(code_name(index)) from None
    return table


def _first_division(node: Node) -> Node | None:
    if node.kind in ("/", "//", "%") and not (node.parts[1].kind == "number" and node.parts[1].value):
        return node.parts[1]
    return next((found for part in node.parts if (found := _first_division(part))), None)


@dataclass(frozen=True)
class Rule:
    tree: Node
    table: Table
    digit: str = ""  # the digit that a short form filled in

    is_otherwise: bool = False  # its tree then spells out what the card's other options leave, if those are known

    def __str__(self) -> str:
        return unparse(self.tree)

    @property
    def stored(self) -> str:
        """Returns the rule for a deck file. Spelled out, `otherwise` could be too long to read back."""
        return "otherwise" if self.is_otherwise else str(self)

    @property
    def is_vague(self) -> bool:
        """Tells whether this is an `otherwise` that, spelled out, would only repeat the card's other options."""
        return self.is_otherwise and len(self.tree.signs) != 1 and self.tree.kind not in PROPERTIES


def _checked(parsed: Node, typed: str, digit: str = "") -> Rule:
    tree = with_pairs_bound(parsed)
    _check_length(tree, typed)
    try:
        table = table_of(tree)
    except ZeroDivisionError as error:
        remedy = "Rule that case out first, such as: triangle != square and circle % (triangle - square) == 0."
        offset = (_first_division(tree) or tree).offset
        raise mistake(typed, offset, f"The rule divides by zero for the code {error}.", remedy) from None
    except OverflowError:
        offset = next(node.offset for node in tree.walk() if node.kind == "^")
        raise mistake(typed, offset, "This power is too large, or is a root.", "Use a small whole exponent.") from None
    if table in (0, EVERY_CODE):
        message = f"{'Every' if table else 'No'} code passes '{unparse(tree)}'."
        raise mistake(
            typed,
            0,
            message,
            "Each digit is 1 to 5: write a rule that some codes pass and some fail.",
        )
    return Rule(tree, table, digit)


def _check_length(tree: Node, typed: str) -> None:
    if len(written := unparse(tree)) > _SURELY_SHORT:
        try:
            parse_expression(written, {})  # a manifest holds it in this form, and must read back
        except InputError:
            raise mistake(typed, 0, "Written out in words, the rule is too long.", "Shorten it.") from None


def parse_named(name: str, typed: str, names: Names) -> Node:
    if not is_free_name(name):
        raise mistake(typed, 0, f"'{name}' can't be a name.", "Use one word that the rule language doesn't have.")
    tree = parse_expression(typed, names)
    if not has_a_free_pair(tree):  # which can't be written out until it stands in a test
        _check_length(tree, typed)
    return tree


def is_otherwise(typed: str) -> bool:
    return typed.strip().lower() in ("otherwise", "else")


def otherwise(table: Table, others: Sequence[Rule] = ()) -> Rule:
    """Returns the rule for the codes that a card's other options leave."""
    tree = all_of(negated(each.tree) for each in others) if others else Node("otherwise")
    return Rule(tree, table, is_otherwise=True)


def parse_rule(typed: str, names: Names | None = None) -> Rule:
    tree = parse_test(typed, names)
    if word := free_word(tree):
        remedy = "Write 'each:' in place of 'rule:' for one option per digit, or name the digit."
        raise mistake(typed, word.offset, f"'{word.kind}' doesn't say which digit is meant.", remedy)
    return _checked(tree, typed)


def parse_each(typed: str, names: Names | None = None) -> list[Rule]:
    """Returns one rule for each digit, from a rule about `digit`."""
    tree = parse_test(typed, names)
    if not varies_by_digit(tree):
        raise mistake(typed, 0, "'each' needs the word 'digit'.", "Write it like: each: digit < 3.")
    return _expanded(tree, typed)


def parse_compare(typed: str, names: Names | None = None) -> list[list[Rule]]:
    """Returns the rules for less, equal and greater. Each comes once for every digit if a side says `digit`."""
    sides = parse_sides(typed, names)
    return [_expanded(Node("compare", sides, signs=(sign,)), typed) for sign in ("<", "==", ">")]


def _expanded(tree: Node, typed: str) -> list[Rule]:
    if not varies_by_digit(tree):
        return [_checked(tree, typed)]
    return [_checked(for_digit(tree, digit), typed, digit) for digit in DIGITS]
