"""This module tells from a card's rules what kind of question it asks."""

from collections import Counter
from typing import get_args

from printkit.game.cards import CriteriaCard
from printkit.game.codes import CODE_COUNT, CODES, DIGITS, VALUES, Table
from printkit.game.syntax import Node
from printkit.game.vocabulary import VOCABULARY, Topic

_TOPICS: tuple[Topic, ...] = get_args(Topic)


def topic_of(card: CriteriaCard) -> Topic:
    return Counter(_topic(option.rule.tree) for option in card.options).most_common(1)[0][0]


def _topic(rule: Node) -> Topic:
    return min(map(_own_topic, rule.walk()), key=_TOPICS.index)


def _own_topic(node: Node) -> Topic:
    if node.kind in VOCABULARY:
        return VOCABULARY[node.kind].topic
    numbers = [part.value for part in node.parts if part.kind == "number"]
    if node.kind == "compare" and len(node.parts) > 2 and not numbers:
        return "repeat" if set(node.signs) <= {"==", "!="} else "order"
    if node.kind == "%" and numbers == [2]:
        return "parity"
    if node.kind == "^" or (node.kind == "*" and not numbers):
        return "product"
    return "sum" if node.kind == "+" else "compare"


def values_that_pass(table: Table) -> tuple[int, set[int]] | None:
    """Returns the place of a digit and its values that pass, if the rule asks about that digit alone."""
    passing = [code for index, code in enumerate(CODES) if table >> index & 1]
    for place in range(len(DIGITS)):
        values = {code[place] for code in passing}
        if len(passing) == len(values) * CODE_COUNT // len(VALUES):
            return place, values
    return None
