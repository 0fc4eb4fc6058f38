"""This module finds what a rule may say, but probably doesn't mean."""

import contextlib
import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from printkit.errors import InputError, Problem
from printkit.game.codes import CODES, code_name, members
from printkit.game.parser import Names, parse_test
from printkit.game.rules import Rule, table_of
from printkit.game.syntax import Node, all_of, unparse
from printkit.game.tokens import tokenize


def doubts(typed: str, names: Names, rule: Rule) -> Iterator[Problem]:
    """Yields a warning for each doubt. The caller adds where the rule was typed."""
    for token in tokenize(typed, names):
        if token.typed == "middle":
            message = (
                "'middle' is read as the median, the middle value. It is not the square, the digit in the middle place."
            )
            yield Problem(message, "Write 'median' or 'square'.", pointer=(typed, token.offset))
        if token.typed == "=>" and (likely := _as_a_promise(typed, token.offset, names)):
            remedy = f"For 'if ... then', write: {likely}."
            yield Problem("'=>' is read as 'at least', like >=.", remedy, pointer=(typed, token.offset))
    for node in rule.tree.walk():
        yield from _surprise(rule, node)
    for number in _compared_with_the_code(rule.tree):
        if not re.fullmatch("[1-5]{3}", str(number.value)):
            remedy = "A code has three digits from 1 to 5."
            yield Problem(f"{number.value} is no code.", remedy, pointer=(typed, number.offset))


def _as_a_promise(typed: str, arrow: int, names: Names) -> str | None:
    """Returns the rule with 'if' and 'then' for its arrow, if there is a whole test on each side of that."""
    for start in (0, *(index + 1 for index, char in enumerate(typed[:arrow]) if char == "(")):
        likely = f"{typed[:start]}if {typed[start:arrow].strip()} then {typed[arrow + 2 :].strip()}"
        with contextlib.suppress(InputError):
            parse_test(likely, names)
            return likely
    return None


def _surprise(rule: Rule, node: Node) -> Iterator[Problem]:
    """Warns if a part of a rule would give some code another answer in the sense that people mostly mean."""
    if node.shorthand == "between":
        low, middle, high = node.parts
        reading = "'between' counts only upward, from the first bound to the second"
        likely = replace(node, parts=(Node("min", (low, high)), middle, Node("max", (low, high))))
    elif len(node.signs) > 1 and set(node.signs) == {"!="}:
        reading = "A chain of != compares only neighbors"
        likely = all_of(Node("compare", pair, signs=("!=",)) for pair in itertools.combinations(node.parts, 2))
    else:
        return
    meant = _with(rule.tree, node, likely)
    try:
        differing = list(members(table_of(meant) ^ rule.table))
    except ArithmeticError:  # so the rule relies on just what it says, to guard a division
        return
    if differing:
        code = max(differing, key=_least_gap)
        verdict = "passes" if rule.table >> code & 1 else "fails"
        yield Problem(f"{reading}, so {code_name(code)} {verdict}.", f"You may mean: {unparse(meant)}.")


def _least_gap(code: int) -> int:
    """Returns how far apart a code's digits are at least. The further they are, the plainer an example it makes."""
    return min(abs(one - other) for one, other in itertools.combinations(CODES[code], 2))


def _with(tree: Node, old: Node, new: Node) -> Node:
    return new if tree is old else replace(tree, parts=tuple(_with(part, old, new) for part in tree.parts))


def _compared_with_the_code(tree: Node) -> Iterator[Node]:
    for node in tree.walk():
        is_equality = node.kind == "in" or node.signs in (("==",), ("!=",))
        if is_equality and any(part.kind == "code" for part in node.parts):
            yield from (part for part in node.parts if part.kind == "number")
