"""Rules that a reader could take in two senses. Each is refused, with a plain spelling for every sense.

A finder is a function from one node of a rule to the senses that it could have. Senses that pass the same codes are no
ambiguity, so `sum between 7 and 9` is read, where `square between triangle and circle` is not.
"""

import itertools
import math
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from typing import Literal

from printkit.errors import InputError
from printkit.game.codes import DIGITS, EVERY_CODE, VALUES, Table
from printkit.game.parser import Names, parse_test
from printkit.game.syntax import (
    Node,
    all_of,
    compared,
    counted_value,
    for_digit,
    free_word,
    negated,
    number,
    unparse,
    with_pairs_bound,
)
from printkit.game.tokens import mistake, tokenize
from printkit.game.truth import table_of, values_of
from printkit.game.vocabulary import CODE_WORDS, DIGIT_TALLIES, PAIR_TALLIES, RANKED_DIGITS, Number

Form = Literal["rule", "each", "compare"]  # the key of a deck that the text stands under
_DIGIT = Node("digit")
_COUNTS_FROM_ONE = ("repeats", "run", "run_up")
_OTHER_TRADES = {
    "=>": {"'if ... then'": "implies", "'at least'": ">="},
    "^": {"one but not both": "xor", "both": "and", "a power": "**"},
}


@dataclass(frozen=True)
class Doubt:
    message: str
    senses: Mapping[str, Node]  # what could stand in the node's place, each under the words for it
    is_surely_wrong: bool = False  # so it is refused even if its senses agree


Finder = Callable[[Node], Doubt | None]


def refuse_ambiguities(typed: str, tree: Node, form: Form) -> None:
    causes = _CAUSES if form != "rule" else (*_CAUSES, _no_digit_to_count)
    for node in tree.walk():
        for cause in causes:
            if doubt := cause(node):
                _refuse_if_it_matters(typed, tree, form, cause, doubt, node.offset)


def _refuse_if_it_matters(typed: str, tree: Node, form: Form, cause: Finder, doubt: Doubt, offset: int) -> None:
    rules = {sense: _in_the_sense(tree, cause, sense) for sense in doubt.senses}
    playable = {sense: rule for sense, rule in rules.items() if _is_playable(rule)}
    if doubt.is_surely_wrong or any(_tables(rule) != _tables(tree) for rule in playable.values()):
        spellings = {sense: _spelled(rule, form) for sense, rule in (playable or rules).items()}
        raise mistake(typed, offset, doubt.message, _remedy(spellings) or "Mend it, or leave it out.")


def _in_the_sense(tree: Node, cause: Finder, sense: str) -> Node:
    def settled(node: Node) -> Node:
        doubt = cause(node)
        return doubt.senses.get(sense, node) if doubt else node

    return tree.rewritten(settled)


def _tables(tree: Node) -> list[Table]:
    """Returns a rule's table for each digit that `digit` may stand for, or none if it divides by zero."""
    with suppress(ArithmeticError):
        return [table_of(with_pairs_bound(for_digit(tree, digit))) for digit in DIGITS]
    return []


def _is_playable(test: Node) -> bool:
    return any(table not in (0, EVERY_CODE) for table in _tables(test))


def _spelled(rule: Node, form: Form) -> str:
    if form == "compare" and rule.signs == ("==",):
        return " with ".join(map(unparse, rule.parts))
    return unparse(with_pairs_bound(rule))


def _remedy(spellings: Mapping[str, str]) -> str:
    return "\n".join(f"For {sense}, write: {spelling}" for sense, spelling in spellings.items())


# Signs with two trades


def refuse_signs_with_two_trades(typed: str, names: Names) -> None:
    """Refuses => or ^ where it could join two tests. As 'at least' or as a power, it would make another tree."""
    for token in tokenize(typed, names):
        trades = _OTHER_TRADES.get(token.typed, {})
        before, after = typed[: token.offset].rstrip(), typed[token.offset + len(token.typed) :].lstrip()
        spellings = {trade: f"{before} {word} {after}" for trade, word in trades.items()}
        rules = {trade: _parsed(spelling, names) for trade, spelling in spellings.items()}
        as_a_join = next(iter(rules.values()), None)
        is_an_exponent = token.typed == "^" and after[:1].isdigit()
        if as_a_join and not is_an_exponent and _joins_real_tests(as_a_join):
            playable = {trade: spellings[trade] for trade, rule in rules.items() if rule and _is_playable(rule)}
            raise mistake(typed, token.offset, f"{token.typed} has more than one meaning.", _remedy(playable))
    if found := re.search(r"[0-9]0%\s+[^\W\d]", typed):
        remedy = "For a share, write it like: triangle > 0.4 * sum. For a remainder, write: 40 mod sum."
        raise mistake(typed, found.start(), "% has more than one meaning.", remedy)


def _parsed(typed: str, names: Names) -> Node | None:
    with suppress(InputError):
        return parse_test(typed, names)
    return None


def _joins_real_tests(rule: Node) -> bool:
    """Tells 'a > 2 implies b > 2' from '4 > 3 implies b > 2', which nobody would mean."""
    comparisons = (node for node in rule.walk() if node.kind == "compare")
    return all(not all(map(_is_a_bare_number, node.parts)) for node in comparisons)


def _plus_or_minus(node: Node) -> Doubt | None:
    sums = [each for part in node.parts for each in part.walk() if each.shorthand == "+-"]
    if node.kind != "compare" or not sums:
        return None

    def with_sign(sign: str) -> Callable[[Node], Node]:
        return lambda each: Node(sign, (each.parts[0], _unsigned(each.parts[1]))) if each.shorthand == "+-" else each

    less, more = (node.rewritten(with_sign(sign)) for sign in "-+")
    senses = {"'plus or minus'": Node("or" if "!=" not in node.signs else "and", (less, more)), "'minus'": less}
    return Doubt("+- could be 'plus or minus', or add a negative number.", senses, is_surely_wrong=True)


def _unsigned(term: Node) -> Node:
    if term.kind == "negate":
        return term.parts[0]
    return replace(term, parts=(_unsigned(term.parts[0]), *term.parts[1:]))


def _mod(node: Node) -> Doubt | None:
    """In school, 'mod' speaks of all that stands before it. In a program, % binds as tightly as times."""
    if node.kind in ("+", "-") and node.parts[1].shorthand == "mod" and not node.parts[1].is_bracketed:
        last, modulus = node.parts[1].parts
        whole = Node("%", (replace(node, parts=(node.parts[0], last)), modulus))
        return Doubt("'mod' could take all of this sum, or its last term.", {"all": whole, "the last term": node})
    if node.signs not in (("==",), ("!=",)):
        return None
    left, right = node.parts
    is_congruence = right.shorthand == "mod" or (right.kind == "%" and all(map(_is_a_bare_number, right.parts)))
    if is_congruence and not right.is_bracketed and left.kind != "%":
        senses = {"both sides": replace(node, parts=(Node("%", (left, right.parts[1])), _worked_out(right)))}
        senses["the right side"] = replace(node, parts=(left, _worked_out(right)))
        return Doubt("'mod' could take both sides, or just the right one.", senses)
    return None


# Numbers


def _is_a_bare_number(node: Node) -> bool:
    return node.kind in ("number", "decimal")


def _worked_out(node: Node) -> Node:
    """Returns a sum of bare numbers as its value."""
    if all(_is_a_bare_number(each) or each.kind in ("+", "-", "/", "%") for each in node.walk()):
        with suppress(ArithmeticError):
            (value,) = values_of(node)
            return number(int(value)) if value % 1 == 0 else Node("decimal", figures=f"{float(value):.4g}")
    return node


def _bare_numbers_in(node: Node, sign: str) -> list[Node]:
    """Returns the numbers of 4-5 or of 1/3/5, and none if anything else stands among them."""
    if node.kind != sign or node.is_bracketed or node.parts[1].kind != "number":
        return []
    first = node.parts[0]
    before = [first] if first.kind == "number" else _bare_numbers_in(first, sign)
    return [*before, node.parts[1]] if before else []


def _arithmetic_between_bare_numbers(node: Node) -> Doubt | None:
    """Where a value belongs, people write 4-5 for a range, and 1/5 or 1+5 for a choice."""
    is_equality = node.signs in (("==",), ("!=",))
    if node.kind != "in" and not is_equality:
        return None
    is_turned_round = is_equality and _worked_out(node.parts[0]) != node.parts[0]
    subject, *values = reversed(node.parts) if is_turned_round else node.parts
    can_be_a_fraction = any(each.kind in ("average", "/", "decimal") for each in subject.walk())
    signs = "-+" if can_be_a_fraction else "-+/"
    members = [_members_meant_by(value, subject, signs) for value in values]
    if all(each == [value] for each, value in zip(members, values)):
        return None

    def one_of(choices: Iterable[Node]) -> Node:
        test = Node("in", (subject, *choices))
        test = compared(subject, "==", test.parts[1]) if len(test.parts) == 2 else test
        return negated(test) if node.signs == ("!=",) else test

    senses = {
        "those values": one_of(itertools.chain(*members)),
        "the result of the arithmetic": one_of(map(_worked_out, values)),
    }
    return Doubt("Is this a choice of values, or arithmetic?", senses)


def _members_meant_by(value: Node, subject: Node, signs: str) -> list[Node]:
    numbers = next(filter(None, (_bare_numbers_in(value, sign) for sign in signs)), [value])
    if subject.kind == "code" and len(numbers) == len(DIGITS):
        return [number(int("".join(str(each.value) for each in numbers)))]
    if value.kind == "-" and len(numbers) == 2:
        low, high = sorted(each.value for each in numbers)
        possible = _values_of(subject)
        return [number(each) for each in range(low, high + 1) if each in possible] or numbers
    return numbers


def _values_of(subject: Node) -> set[Number]:
    with suppress(ArithmeticError):
        return values_of(for_digit(subject, DIGITS[0]))
    return set()


def _range_in_a_comparison(node: Node) -> Doubt | None:
    """Catches 'sum > 8-10', and a range in a place where no set could stand for it."""
    numbers = _bare_numbers_in(node, "-")
    if len(numbers) == 2 and numbers[0].value < numbers[1].value:
        message = f"{unparse(node)} looks like a range, and would be worked out as {unparse(_worked_out(node))}."
        senses = {"the low end": numbers[0], "the high end": numbers[1], "the subtraction": _worked_out(node)}
        return Doubt(message, senses, is_surely_wrong=True)
    return None


def _no_code(node: Node) -> Doubt | None:
    if node.kind not in ("in", "compare") or not any(part.kind == "code" for part in node.parts):
        return None
    numbers = [part for part in node.parts if part.kind == "number"]
    is_equality = node.kind == "in" or set(node.signs) <= {"==", "!="}
    wrong = [each for each in numbers if not re.fullmatch("[1-5]{3}", str(each.value))]
    if not is_equality:
        wrong = [each for each in wrong if each.value in VALUES]
    if not wrong:
        return None
    senses = {}
    if all(each.value in VALUES for each in numbers):
        test = node.rewritten(lambda each: _DIGIT if each.kind == "code" else each)
        senses = {"every digit": Node("all", (test,)), "some digit": Node("any", (test,))}
    elif node.kind == "in" and len(wrong) < len(numbers):
        senses = {"the others alone": replace(node, parts=tuple(each for each in node.parts if each not in wrong))}
    return Doubt(f"{wrong[0].value} is not a code: a code has three digits from 1 to 5.", senses, is_surely_wrong=True)


def _counted_from_zero(node: Node) -> Doubt | None:
    """`repeats` and `run` are 1 where nothing repeats or runs, which people expect to be 0."""
    if len(node.signs) != 1 or node.parts[0].kind not in _COUNTS_FROM_ONE or node.parts[1].kind != "number":
        return None
    word, amount = node.parts
    if amount.value > 1 or _is_playable(node):
        return None
    senses = {"none at all": compared(word, "==", number(1)), "some": compared(word, ">", number(1))}
    return Doubt(f"'{word.kind}' is never 0: it is 1 where there is none.", senses, is_surely_wrong=True)


# Sets, ranges and chains


def _between(low: Node, middle: Node, high: Node, sign: str = "<=") -> Node:
    if _is_a_bare_number(low) and _is_a_bare_number(high):
        low, high = sorted((low, high), key=lambda each: float(unparse(each)))
    else:
        low, high = Node("min", (low, high)), Node("max", (low, high))
    return Node("compare", (low, middle, high), signs=(sign, sign))


def _set_or_range(node: Node) -> Doubt | None:
    if node.shorthand != "two in brackets":
        return None
    subject, low, high = node.parts
    senses = {"just these two": node, "the range": _between(low, subject, high)}
    return Doubt("These brackets could hold a set, or the ends of a range.", senses)


def _bounds_in_either_order(node: Node) -> Doubt | None:
    if node.shorthand != "between":
        return None
    low, middle, high = node.parts
    senses = {"either order": _between(low, middle, high), "upward only": node}
    if _tables(senses["either order"]) == _tables(node):
        return None
    if not (_is_a_bare_number(low) or _is_a_bare_number(high)):
        senses["either order, without ties"] = _between(low, middle, high, "<")
    return Doubt("Does the lower end have to come first?", senses)


def _chain_of_unequal(node: Node) -> Doubt | None:
    if len(node.signs) < 2 or set(node.signs) != {"!="}:
        return None

    def unequal(pairs: Iterable[tuple[Node, Node]]) -> Node:
        return all_of(compared(one, "!=", other) for one, other in pairs)

    senses = {
        "all different": unequal(itertools.combinations(node.parts, 2)),
        "neighbors only": unequal(itertools.pairwise(node.parts)),
    }
    return Doubt("A chain of != could compare all with all, or just neighbors.", senses)


def _chain_or_two_tests(node: Node) -> Doubt | None:
    """Catches 'triangle > 2 == square > 2', where the middle sign may join two tests."""
    if len(node.signs) != 3 or node.signs[1] not in ("==", "!="):
        return None
    first, second, third, fourth = node.parts
    if not (_is_a_bare_number(second) or _is_a_bare_number(third) or second in (third, fourth)):
        return None
    tests = compared(first, node.signs[0], second), compared(third, node.signs[2], fourth)
    links = (compared(one, sign, other) for one, sign, other in zip(node.parts, node.signs, node.parts[1:]))
    senses = {"two tests": compared(tests[0], node.signs[1], tests[1]), "a chain": all_of(links)}
    return Doubt(f"Is this one chain, or two tests with {node.signs[1]} between them?", senses)


def _unbracketed_xor(node: Node) -> Doubt | None:
    if node.kind not in ("xor", "or") or node.parts[0].is_bracketed:
        return None
    inner, last = node.parts
    if inner.kind not in ("xor", "or") or inner.kind == node.kind == "or":
        return None
    if inner.kind == node.kind:
        total = reduce(lambda one, other: Node("+", (one, other)), (*inner.parts, last))
        senses = {"exactly one": compared(total, "==", number(1)), "one or all three": node}
    else:
        later_first = replace(inner, parts=(inner.parts[0], replace(node, parts=(inner.parts[1], last))))
        senses = {"the first two together": node, "the last two together": later_first}
    return Doubt("Without brackets, this 'xor' could be read in two ways.", senses)


def _if_after_an_if(node: Node) -> Doubt | None:
    """Catches 'if a then b and if c then d'."""
    if node.kind != "if" or node.parts[-1].kind not in ("and", "or") or node.parts[-1].is_bracketed:
        return None
    join = node.parts[-1]
    end, second = join.parts
    if second.kind != "if" or second.is_bracketed:
        return None
    apart = replace(join, parts=(replace(node, parts=(*node.parts[:-1], end)), second))
    return Doubt("Does the second 'if' stand within the first?", {"two apart": apart, "one within the other": node})


def _negation_over_some_two(node: Node) -> Doubt | None:
    is_tally = node.kind == "any_two" and node.shorthand == "any two"
    test = node.parts[0] if is_tally else node
    if test.signs != ("!=",) and test.shorthand != "is not":
        return None
    pairs = (each for each in test.walk() if each.kind == "left" and each.shorthand == "any two")
    if not is_tally and not any(pairs):
        return None
    senses = {
        "this to hold of every two digits": Node("not", (Node("any_two", (negated(test),)),)),
        "this to hold of some two": Node("any_two", (test,)),
    }
    return Doubt("With a negation, 'any two' could mean every two or some two.", senses, is_surely_wrong=True)


# Words


def _middle(node: Node) -> Doubt | None:
    if node.shorthand != "middle":
        return None
    senses = {"the middle value": Node("median"), "the digit in the middle place": Node("square")}
    return Doubt("'middle' has two meanings.", senses, is_surely_wrong=True)


def _figurate(subject: Node, shape: str) -> Node:
    """Returns the test for a square number, or for a triangular one."""
    factor, addend = (1, 0) if shape == "square" else (8, 1)
    whole = (int(each) for each in _values_of(subject) if each >= 0 and each % 1 == 0)
    values = sorted(each for each in whole if math.sqrt(factor * each + addend) % 1 == 0)
    return Node("in", (subject, *map(number, values or [1])))


def _shape_or_kind_of_number(node: Node) -> Doubt | None:
    is_counted = node.shorthand == "count of a value" and node.parts[1].kind == "square"
    if node.shorthand != "is a shape" and not is_counted:
        return None
    subject, shape = node.parts
    kind = _figurate(subject, shape.kind)
    name = "square" if shape.kind == "square" else "triangular"
    senses = {
        f"a {name} number": negated(kind) if "!=" in node.signs else kind,
        f"the {shape.kind} digit": replace(node, shorthand=None),
    }
    return Doubt(f"'{shape.kind}' is the name of a digit, and of a kind of number.", senses, is_surely_wrong=True)


def _extreme_of_one(node: Node) -> Doubt | None:
    if node.kind not in ("min", "max") or [part.kind for part in node.parts] != ["code"]:
        return None
    word = "smallest" if node.kind == "min" else "largest"
    senses = {f"the {word} digit": Node(word), "the code as a number": Node("code")}
    return Doubt(
        f"'code' is one number, such as 241, so {node.kind}(code) is that number.", senses, is_surely_wrong=True
    )


# Tallies


def _whole_code_as_a_digits_test(node: Node) -> Doubt | None:
    """Catches count(distinct) or any(repeats), which would look for digits that equal that number."""
    value = counted_value(node) if node.kind in DIGIT_TALLIES else None
    if value is None or value.kind not in CODE_WORDS or value.kind in RANKED_DIGITS:
        return None
    is_membership = value.offset == node.offset  # as in 'range in code'
    if is_membership and value.kind not in ("distinct", *_COUNTS_FROM_ONE):
        return None
    meant = value
    if node.kind == "all":
        meant = compared(value, "==", number(len(DIGITS)))
    elif node.kind == "any":
        meant = compared(value, ">", number(1))
    senses = {"the code as a whole": meant, "digits that equal that number": node}
    message = f"'{value.kind}' is one number for the whole code, and not a test of a digit."
    return Doubt(message, senses, is_surely_wrong=True)


def _no_digit_at_all(node: Node) -> Doubt | None:
    """Catches count(12), and any(triangle > 3), whose test gives the same answer for each digit."""
    if node.kind not in (*DIGIT_TALLIES, *PAIR_TALLIES):
        return None
    (test,) = node.parts
    value = counted_value(node)
    if value and value.kind == "number" and value.value not in VALUES:
        return Doubt(f"{value.value} is not a digit: each is 1 to 5.", {}, is_surely_wrong=True)
    if value and node.kind == "sum_of" and value != _DIGIT:
        terms = reduce(lambda one, other: Node("+", (one, other)), (for_digit(value, digit) for digit in DIGITS))
        return Doubt(
            "In sum(...), a test chooses the digits to add.", {"this of each digit": terms}, is_surely_wrong=True
        )
    placeholders = ("digit",) if node.kind in DIGIT_TALLIES else ("left", "right")
    if any(each.kind in placeholders for each in test.walk()):
        return None
    message = f"This test speaks of the whole code, so it is the same for every {' and '.join(placeholders)}."
    return Doubt(message, {"the test alone": test} if node.is_test else {}, is_surely_wrong=True)


def _no_digit_to_count(node: Node) -> Doubt | None:
    """Catches count(digit % 2). Only under `each` is there a digit for the others to equal."""
    value = counted_value(node) if node.kind in ("count", "all", "any") else None
    if value is None or not free_word(value):
        return None
    senses = {
        "digits where it is 0": replace(node, parts=(compared(value, "==", number(0)),)),
        "digits where it is not 0": replace(node, parts=(compared(value, "!=", number(0)),)),
    }
    return Doubt("This is a number, where a test of each digit belongs.", senses, is_surely_wrong=True)


_CAUSES: tuple[Finder, ...] = (
    _plus_or_minus,
    _mod,
    _arithmetic_between_bare_numbers,
    _range_in_a_comparison,
    _no_code,
    _counted_from_zero,
    _set_or_range,
    _bounds_in_either_order,
    _chain_of_unequal,
    _chain_or_two_tests,
    _unbracketed_xor,
    _if_after_an_if,
    _negation_over_some_two,
    _middle,
    _shape_or_kind_of_number,
    _extreme_of_one,
    _whole_code_as_a_digits_test,
    _no_digit_at_all,
)
