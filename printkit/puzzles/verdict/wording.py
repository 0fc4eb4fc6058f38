"""This module finds words on a card that seem to say something else than its rules. It knows English phrases only."""

import re
from collections.abc import Iterator
from dataclasses import replace

from printkit.game.cards import CriteriaCard, Option
from printkit.game.codes import CODES, DIGITS, OPTION_LETTERS, Table, code_name, members
from printkit.game.rules import table_of
from printkit.game.syntax import Node, unparse
from printkit.game.tokens import SHAPE_SIGNS

_NUMBER = r"(\d+(?:\.\d+)?)"
_PHRASES = {
    "<": rf"\b(?:(?:less|fewer|smaller|lower) than|under|below) {_NUMBER}",
    ">": rf"\b(?:(?:more|greater|larger|bigger|higher) than|over|above) {_NUMBER}",
    "<=": rf"\bat most {_NUMBER}|{_NUMBER} or (?:less|fewer|lower|under|below)\b",
    ">=": rf"\bat least {_NUMBER}|{_NUMBER} or (?:more|greater|higher|over|above)\b",
    "==": rf"\b(?:exactly|equal to|equals) {_NUMBER}",
}
_DENIAL = re.compile(r"\b(?:no|not|none|never|neither)\b|n[’']t\b")
_EXAMPLE = re.compile(r"\b(?:as in|such as|like|e\.g\.,?) ([1-5]{3})\b")
_OTHER_PARITY = {"even": "odd", "odd": "even"}


def mismatches(card: CriteriaCard) -> Iterator[str]:
    for digit in _digits_named(card.title.text):
        if not any(_depends_on(table, digit) for table in card.tables):
            yield f"The title names {{{digit}}}, which no option depends on."
    for letter, option in zip(OPTION_LETTERS, card.options):
        if reason := next(_reasons(option), None):
            yield f"Option {letter} says '{option.text}', but {reason}."


def _reasons(option: Option) -> Iterator[str]:
    text = option.text.text.lower()
    rule = option.rule
    if _DENIAL.search(text):  # which could turn any of the phrases round
        return
    passing = {code_name(code) for code in members(rule.table)}
    for example in _EXAMPLE.findall(text):
        if example not in passing:
            yield f"{example} fails '{rule}'"
    for digit in _digits_named(text):
        if not _depends_on(rule.table, digit):
            yield f"'{rule}' doesn't depend on {{{digit}}}"
    parities = set(re.findall(r"\b(?:even|odd)\b", text))
    if parities == {_OTHER_PARITY.get(rule.tree.kind)}:
        yield f"its rule is '{rule}'"
    said = _comparison_in(text, rule.tree)
    if said and (differing := table_of(said) ^ rule.table):
        code = code_name(next(iter(members(differing))))
        yield f"{code} {'passes' if code in passing else 'fails'} '{rule}'"


def _comparison_in(text: str, tree: Node) -> Node | None:
    """Returns what a text such as 'at least 6' says, if the rule compares one thing with about that number."""
    if len(tree.signs) != 1 or tree.parts[1].kind not in ("number", "decimal"):
        return None
    subject, threshold = tree.parts
    phrases = [(sign, found) for sign, pattern in _PHRASES.items() for found in re.finditer(pattern, text)]
    if len(phrases) != 1 or any(node.kind == "number" for node in subject.walk()):
        return None  # the text may be about another of the rule's numbers
    sign, found = phrases[0]
    figures = next(filter(None, found.groups()))
    if abs(float(figures) - float(unparse(threshold))) > 1:
        return None
    return replace(tree, parts=(subject, Node("decimal", figures=figures)), signs=(sign,))


def _digits_named(text: str) -> list[str]:
    named = {digit for sign, digit in SHAPE_SIGNS.items() if sign in text}
    return [digit for digit in DIGITS if digit in named or f"{{{digit}}}" in text]


def _depends_on(table: Table, digit: str) -> bool:
    place = DIGITS.index(digit)
    marks = {(code[:place] + code[place + 1 :], table >> index & 1) for index, code in enumerate(CODES)}
    return len(marks) > len({others for others, _ in marks})
