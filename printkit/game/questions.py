"""What kind of question a card asks, as told by its rules."""

from collections import Counter
from typing import Literal

from printkit.game.cards import CriteriaCard
from printkit.game.codes import CODE_COUNT, CODES, DIGITS, VALUES, Table
from printkit.game.syntax import Node

Topic = Literal["repeat", "order", "count", "parity", "extreme", "product", "sum", "compare"]
_TELLING_WORDS: dict[Topic, set[str]] = {  # the first kind with a word of the rule is the rule's
    "repeat": {"repeats", "distinct", "palindrome"},
    "order": {"ascending", "descending", "run", "run_up", "neighbors"},
    "count": {"count", "all", "any"},
    "parity": {"even", "odd"},
    "extreme": {"min", "max", "smallest", "largest", "median", "range"},
    "product": {"product", "^"},
    "sum": {"sum", "+", "average"},
}


def topic_of(card: CriteriaCard) -> Topic:
    return Counter(_topic(option.rule.tree) for option in card.options).most_common(1)[0][0]


def _topic(rule: Node) -> Topic:
    words: set[str] = set()
    for node in rule.walk():
        words.add(node.kind)
        numbers = [part.value for part in node.parts if part.kind == "number"]
        if node.kind == "compare" and len(node.parts) > 2 and not numbers:
            words.add("repeats" if set(node.signs) <= {"==", "!="} else "ascending")
        elif node.kind == "%" and numbers == [2]:
            words.add("even")
        elif node.kind == "*" and not numbers:
            words.add("product")
    return next((question for question, telling in _TELLING_WORDS.items() if words & telling), "compare")


def values_that_pass(table: Table) -> tuple[int, set[int]] | None:
    """For a rule that asks about one digit alone: its place in the code, and the values that meet the rule."""
    passing = [code for index, code in enumerate(CODES) if table >> index & 1]
    for place in range(len(DIGITS)):
        values = {code[place] for code in passing}
        if len(passing) == len(values) * CODE_COUNT // len(VALUES):
            return place, values
    return None
