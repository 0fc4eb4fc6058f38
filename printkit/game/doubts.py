"""This module finds what a rule may say, but probably doesn't mean."""

import re
from collections.abc import Iterator

from printkit.errors import Problem
from printkit.game.parser import Names
from printkit.game.rules import Rule
from printkit.game.syntax import Node
from printkit.game.tokens import tokenize


def doubts(typed: str, names: Names, rule: Rule) -> Iterator[Problem]:
    """Yields a warning for each doubt. The caller adds where the rule was typed."""
    for token in tokenize(typed, names):
        if token.typed == "middle":
            message = (
                "'middle' is read as the median, the middle value. It is not the square, the digit in the middle place."
            )
            yield Problem(message, "Write 'median' or 'square'.", pointer=(typed, token.offset))
    for number in _compared_with_the_code(rule.tree):
        if not re.fullmatch("[1-5]{3}", str(number.value)):
            remedy = "A code has three digits from 1 to 5."
            yield Problem(f"{number.value} is no code.", remedy, pointer=(typed, number.offset))


def _compared_with_the_code(tree: Node) -> Iterator[Node]:
    for node in tree.walk():
        is_equality = node.kind == "in" or node.signs in (("==",), ("!=",))
        if is_equality and any(part.kind == "code" for part in node.parts):
            yield from (part for part in node.parts if part.kind == "number")
