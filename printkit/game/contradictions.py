"""Captions that say something else than their rule.

A caption is read as a rule itself, so this knows English and signs only. A contradiction stops a build, and must be
certain. So a caption such as "less than 3", which doesn't say of what, is right if it holds for any likely subject.
"""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress

from printkit.errors import InputError
from printkit.game.ambiguities import refuse_ambiguities, refuse_signs_with_two_trades
from printkit.game.cards import CriteriaCard, Option
from printkit.game.codes import CODES, DIGITS, EVERY_CODE, OPTION_LETTERS, VALUES, Table, code_name, members
from printkit.game.parser import parse_expression, parse_test
from printkit.game.syntax import Node, compared, number, with_pairs_bound
from printkit.game.tokens import SHAPE_SIGNS
from printkit.game.truth import table_of
from printkit.game.vocabulary import CODE_WORDS, DIGIT_TALLIES, PROPERTIES, TALLIES

_SUBJECT = Node("digit")  # stands for whatever a caption speaks of
_EXAMPLES = re.compile(r"[,;:(]? *\b(?:as in|such as|like|e\.g\.,?) ((?:[1-5]{3}(?:,? (?:or |and )?)?)+)[.)]*$")
_TURNS_IT_ROUND = re.compile(r"\b(?:no|not|none|never|neither|but|except|opposite|other|without|revers\w+)\b|n[’']t\b")
# A title with one of these words may ask about a number that is worked out from the rule's own.
_REWORKS = re.compile(
    r"\b(?:half|halves|twice|double|triple|third|minus|plus|from|left|remain\w*|short|missing|lacks?|root|squared"
    r"|per ?cent\w*|steps?|points?|score|how (?:much|many) (?:more|less|fewer))\b|%"
)
_SIGN_OF_A_WORD = {"sum": "+", "product": "*", "average": "/"}
_LIKELY_SUBJECTS = [
    *DIGITS,
    *("sum", "product", "average", "smallest", "median", "largest", "range", "distinct"),
    *(f"count({each})" for each in (*PROPERTIES, *VALUES)),
    *(
        form.format(*pair)
        for form in ("{} + {}", "{} * {}", "{} - {}", "|{} - {}|", "average({}, {})")
        for pair in itertools.permutations(DIGITS, 2)
    ),
]


def contradiction(option: Option, title: str) -> str | None:
    """Returns why an option's caption is certainly wrong, if it is."""
    text = re.sub(r"\{(triangle|square|circle)\}", r"\1", " ".join(option.text.text.lower().split()))
    if examples := _EXAMPLES.search(text):
        text = text[: examples.start()]
        failing = [code for code in re.findall("[1-5]{3}", examples[1]) if code not in _names(option.table)]
        if failing and not _TURNS_IT_ROUND.search(text):
            return f"{failing[0]} fails '{option.rule}'"
    claim = _claim_in(re.sub(r"^(?:yes|no): |^it(?: is|[’']s) |[.!]$", "", text), option.rule.tree)
    if claim is None or _may_be_right(claim, option, title.lower()):
        return None
    said = _table(_about(claim, _subject_of(option.rule.tree))) or 0
    code = next(members(option.table & ~said or said & ~option.table))
    return f"{code_name(code)} {'passes' if option.table >> code & 1 else 'fails'} '{option.rule}'"


def _names(table: Table) -> set[str]:
    return set(map(code_name, members(table)))


def _claim_in(text: str, rule: Node) -> Node | None:
    """Returns what a caption says: a whole rule about the digits, or a test of `_SUBJECT`."""
    if re.fullmatch(r"[0-9.]*|\w+", text) and text not in PROPERTIES:  # a label, such as '2'
        return None
    subject = _subject_of(rule)
    claim = _parsed(text)
    if claim and all(node.kind not in (*CODE_WORDS, *TALLIES, "digit", "left") for node in claim.walk()):
        return claim
    if claim and subject and (named := _subject_of(claim)):
        # 'The sum' may be that of just the digits on this card.
        is_the_same = named == subject or _SIGN_OF_A_WORD.get(named.kind) == subject.kind
        return claim.rewritten(lambda node: _SUBJECT if node == named else node) if is_the_same else None
    claim = None if claim else _parsed(f"digit is {text}") or _parsed(f"digit {text}")
    is_about_the_subject = claim and _subject_of(claim) == _SUBJECT
    return claim if subject and is_about_the_subject and subject.kind not in ("repeats", "run", "run_up") else None


def _parsed(text: str) -> Node | None:
    """Returns a caption as a test, unless it is none or has two meanings."""
    with suppress(InputError):
        refuse_signs_with_two_trades(text, {})
        claim = parse_test(text)
        refuse_ambiguities(text, claim, "each")
        is_arithmetic = (node.parts and all(part.kind == "number" for part in node.parts) for node in claim.walk())
        return None if any(is_arithmetic) else claim
    return None


def _subject_of(test: Node) -> Node | None:
    """Returns the one number that a test compares with bare numbers, or None if there is not just one."""
    if test.kind in ("and", "or", "not"):
        subjects = set(map(_subject_of, test.parts))
    elif test.kind in ("compare", "in", *PROPERTIES):
        subjects = {part for part in test.parts if part.kind not in ("number", "decimal")}
    else:
        return None
    subject = subjects.pop() if len(subjects) == 1 else None
    is_a_multiple = subject and subject.kind == "%" and test.parts[-1] == number(0)
    return subject.parts[0] if subject and is_a_multiple else subject


def _about(claim: Node, subject: Node | None) -> Node:
    return claim.rewritten(lambda node: subject if subject and node == _SUBJECT else node)


def _table(test: Node) -> Table | None:
    with suppress(ArithmeticError, IndexError, KeyError):  # a part of a tally means nothing outside it
        return table_of(with_pairs_bound(test))
    return None


def _may_be_right(claim: Node, option: Option, title: str) -> bool:
    rule = option.rule.tree
    subject = _subject_of(rule)
    is_whole = _SUBJECT not in claim.walk()
    said = _table(_about(claim, subject))
    if said is None or said == option.table:
        return True
    has_a_threshold = subject and subject == _subject_of(_about(claim, subject)) and _is_a_bound(rule)
    is_part_of_the_truth = not option.table & ~said
    if is_part_of_the_truth and not (has_a_threshold and _is_a_bound(claim)):
        return True
    if is_whole or subject is None:
        return False
    lists_codes = claim.kind == "in" and all(part.value > 100 for part in claim.parts[1:])
    if lists_codes or _REWORKS.search(title):
        return True
    of_every_digit = _table(Node("all", (claim,))) or 0
    if of_every_digit != EVERY_CODE and not option.table & ~of_every_digit:
        return True
    return any(_table(reading) == option.table for reading in _other_readings(claim, subject))


def _is_a_bound(test: Node) -> bool:
    return test.signs in (("<",), ("<=",), (">",), (">=",))


def _other_readings(claim: Node, subject: Node) -> Iterator[Node]:
    """Yields the claim about other likely subjects, and as the test of the digits that a rule counts."""
    others = [parse_expression(each, {}) for each in _LIKELY_SUBJECTS]
    others += [part for part in subject.walk() if not part.is_test]
    if subject.kind in DIGIT_TALLIES:
        others.append(Node("-", (number(len(DIGITS)), subject)))
    yield from (_about(claim, each) for each in others)
    for sign, amount in itertools.product(("<=", "==", ">=", "!="), range(len(DIGITS) + 1)):
        yield compared(Node("count", (claim,)), sign, number(amount))


def doubts_about_the_words(card: CriteriaCard) -> Iterator[str]:
    """Yields each contradiction, and what merely looks like one, for the designer to judge."""
    for digit in _digits_named(card.title.text):
        if not any(_depends_on(table, digit) for table in card.tables):
            yield f"The title names {{{digit}}}, which no option depends on."
    for letter, option in zip(OPTION_LETTERS, card.options):
        if reason := contradiction(option, card.title.text) or next(_suspicions(option), None):
            yield f"Option {letter} says '{option.text}', but {reason}."


def _suspicions(option: Option) -> Iterator[str]:
    text = option.text.text.lower()
    rule = option.rule
    if _TURNS_IT_ROUND.search(text):
        return
    for digit in _digits_named(text):
        if not _depends_on(rule.table, digit):
            yield f"'{rule}' doesn't depend on {{{digit}}}"
    if rule.tree.kind in ("even", "odd") and {"even", "odd"} - set(re.findall(r"\w+", text)) == {rule.tree.kind}:
        yield f"its rule is '{rule}'"


def _digits_named(text: str) -> list[str]:
    named = {digit for sign, digit in SHAPE_SIGNS.items() if sign in text}
    return [digit for digit in DIGITS if digit in named or f"{{{digit}}}" in text]


def _depends_on(table: Table, digit: str) -> bool:
    place = DIGITS.index(digit)
    marks = {(code[:place] + code[place + 1 :], table >> index & 1) for index, code in enumerate(CODES)}
    return len(marks) > len({others for others, _ in marks})
