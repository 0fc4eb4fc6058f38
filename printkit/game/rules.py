"""What a rule means: its truth table."""

import itertools
import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from printkit import limits
from printkit.errors import InputError, Problem, place_of
from printkit.game.codes import CODE_COUNT, CODES, DIGITS, EVERY_CODE, Code, Table, code_name
from printkit.game.parser import Names, parse_expression, parse_sides, parse_test
from printkit.game.syntax import TALLIES, Node, for_digit, free_word, unparse
from printkit.game.tokens import is_free_name, mistake, tokenize

_SURELY_SHORT = 60  # characters
Number = int | Fraction
_Meaning = Callable[[Code, Sequence[int]], Number]  # from a code, and the digit or pair that a tally is looking at
SIGNS: dict[str, Callable[[Number, Number], bool]] = {
    "<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip


def _longest_run(code: Code, step: int) -> int:
    steps = itertools.groupby(later - earlier for earlier, later in itertools.pairwise(code))
    return 1 + max((len(list(group)) for size, group in steps if size == step), default=0)


def _is_prime(value: Number) -> bool:
    number = int(value) if value % 1 == 0 else 0
    # Trial division is exact below 10^8; past that a Fermat test keeps the time bounded.
    if number < 2 or any(number % factor == 0 for factor in range(2, min(math.isqrt(number), 10_000) + 1)):
        return False
    return number < 10**8 or all(pow(base, number - 1, number) == 1 for base in (2, 3, 5, 7))


def _power(base: Number, exponent: Number) -> Number:
    size = max(abs(base.numerator), base.denominator).bit_length()
    if exponent % 1 or size * abs(int(exponent)) > limits.POWER_BITS:
        raise OverflowError
    return Fraction(base) ** int(exponent)


_OF_THE_CODE: dict[str, Callable[[Code], Number]] = {
    **{digit: operator.itemgetter(index) for index, digit in enumerate(DIGITS)},
    "code": lambda code: int("".join(map(str, code))),
    "average": lambda code: Fraction(sum(code), len(code)),
    "palindrome": lambda code: code == code[::-1],
    "sum": sum,
    "product": math.prod,
    "smallest": min,
    "largest": max,
    "median": lambda code: sorted(code)[len(code) // 2],
    "range": lambda code: max(code) - min(code),
    "distinct": lambda code: len(set(code)),
    "repeats": lambda code: max(map(code.count, code)),
    "run_up": lambda code: _longest_run(code, 1),
    "run": lambda code: max(_longest_run(code, 1), _longest_run(code, -1)),
    "ascending": lambda code: all(a < b for a, b in itertools.pairwise(code)),
    "descending": lambda code: all(a > b for a, b in itertools.pairwise(code)),
}
_OF_VALUES: dict[str, Callable[..., Number]] = {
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
    "abs": abs,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "in": lambda value, *values: value in values,
    "even": lambda value: value % 2 == 0,
    "odd": lambda value: value % 2 == 1,
    "prime": lru_cache(maxsize=1024)(_is_prime),
}
_TALLIES: dict[str, Callable[[Iterable[Number]], Number]] = {"count": sum, "all": all, "any": any, "neighbors": sum}


def _meaning(node: Node) -> _Meaning:
    parts = [_meaning(part) for part in node.parts]
    if node.kind == "number":
        return lambda code, digit: node.value
    if node.kind in ("digit", "left", "right"):
        return lambda code, digit: digit[node.kind == "right"]
    if node.kind in _OF_THE_CODE:
        word = _OF_THE_CODE[node.kind]
        return lambda code, digit: word(code)
    if node.kind in TALLIES:
        tally = _TALLIES[node.kind]
        if node.kind == "neighbors":
            return lambda code, digit: tally(parts[0](code, pair) for pair in itertools.pairwise(code))
        return lambda code, digit: tally(parts[0](code, (each,)) for each in code)
    if node.kind == "if":
        test, then, other = (*parts, _meaning(Node("number", value=1)))[:3]
        return lambda code, digit: (then if test(code, digit) else other)(code, digit)
    if node.kind in ("and", "or"):  # lazily, so that one side can guard the other's division
        join = all if node.kind == "and" else any
        return lambda code, digit: join(part(code, digit) for part in parts)
    if node.kind == "compare":
        return _chain(node.signs, parts)
    function = _OF_VALUES[node.kind]
    return lambda code, digit: function(*[part(code, digit) for part in parts])


def _chain(signs: Sequence[str], parts: Sequence[_Meaning]) -> _Meaning:
    holds = SIGNS[signs[0]]
    left = parts[0]
    right = parts[1]
    if len(signs) == 1:
        return lambda code, digit: holds(left(code, digit), right(code, digit))

    def all_hold(code: Code, digit: Sequence[int]) -> bool:
        values = [part(code, digit) for part in parts]
        return all(SIGNS[sign](one, other) for sign, one, other in zip(signs, values, values[1:]))

    return all_hold


@lru_cache(maxsize=4096)  # most rules stand on several cards
def _table(tree: Node) -> Table:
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

    def __str__(self) -> str:
        return unparse(self.tree)


def _checked(tree: Node, typed: str, digit: str = "") -> Rule:
    _check_length(tree, typed)
    try:
        table = _table(tree)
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
    _check_length(tree, typed)
    return tree


def is_otherwise(typed: str) -> bool:
    return typed.strip().lower() in ("otherwise", "else")


def otherwise(table: Table) -> Rule:
    """The codes that a card's other options leave."""
    return Rule(Node("otherwise"), table)


def doubts(typed: str, names: Names, rule: Rule) -> Iterator[Problem]:
    """What is allowed, but may not be what was meant."""
    for token in (token for token in tokenize(typed, names) if token.typed == "middle"):
        message = (
            "'middle' is read as the median, the middle value. It is not the square, the digit in the middle place."
        )
        yield Problem(message, "Write 'median' or 'square'.", place_of(typed), (str(typed), token.offset))
    for node in (node for node in rule.tree.walk() if node.kind == "in" or node.signs in (("==",), ("!=",))):
        numbers = [each for each in node.parts if each.kind == "number"]
        for number in numbers if any(each.kind == "code" for each in node.parts) else ():
            if not any(code_name(code) == str(number.value) for code in range(CODE_COUNT)):
                remedy = "A code has three digits from 1 to 5."
                yield Problem(f"{number.value} is no code.", remedy, place_of(typed), (str(typed), number.offset))


def parse_rule(typed: str, names: Names | None = None) -> Rule:
    tree = parse_test(typed, names)
    if word := free_word(tree):
        remedy = "Write 'each:' in place of 'rule:' for one option per digit, or name the digit."
        raise mistake(typed, word.offset, f"'{word.kind}' doesn't say which digit is meant.", remedy)
    return _checked(tree, typed)


def parse_each(typed: str, names: Names | None = None) -> list[Rule]:
    """One rule for each digit, from a rule about `digit`."""
    tree = parse_test(typed, names)
    if not free_word(tree):
        raise mistake(typed, 0, "'each' needs the word 'digit'.", "Write it like: each: digit < 3.")
    return _expanded(tree, typed)


def parse_compare(typed: str, names: Names | None = None) -> list[list[Rule]]:
    """The rules for less, equal and greater; each is one rule per digit if a side says `digit`."""
    sides = parse_sides(typed, names)
    return [_expanded(Node("compare", sides, signs=(sign,)), typed) for sign in ("<", "==", ">")]


def _expanded(tree: Node, typed: str) -> list[Rule]:
    if not free_word(tree):
        return [_checked(tree, typed)]
    return [_checked(for_digit(tree, digit), typed, digit) for digit in DIGITS]
