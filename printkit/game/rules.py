"""A rule: from its text to its truth table, by way of the short forms `each`, `compare` and `otherwise`."""

from collections.abc import Sequence
from dataclasses import dataclass

from printkit.errors import InputError
from printkit.game.ambiguities import refuse_ambiguities, refuse_signs_with_two_trades
from printkit.game.codes import DIGITS, EVERY_CODE, Table
from printkit.game.parser import Names, parse_expression, parse_sides, parse_test
from printkit.game.syntax import (
    Node,
    all_of,
    compared,
    for_digit,
    free_word,
    has_a_free_pair,
    negated,
    unparse,
    varies_by_digit,
    with_pairs_bound,
)
from printkit.game.tokens import is_free_name, mistake
from printkit.game.truth import table_of
from printkit.game.vocabulary import PROPERTIES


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
        """Returns the rule for a kit's record. Spelled out, `otherwise` could be too long to read back."""
        return "otherwise" if self.is_otherwise else str(self)

    @property
    def is_vague(self) -> bool:
        """Tells whether this is an `otherwise` that, spelled out, would only repeat the card's other options."""
        return self.is_otherwise and len(self.tree.signs) != 1 and self.tree.kind not in PROPERTIES


def parse_rule(typed: str, names: Names | None = None) -> Rule:
    refuse_signs_with_two_trades(typed, names or {})
    tree = parse_test(typed, names)
    if word := free_word(tree):
        remedy = "Write 'each:' in place of 'rule:' for one option per digit, or name the digit."
        raise mistake(typed, word.offset, f"'{word.kind}' doesn't say which digit is meant.", remedy)
    refuse_ambiguities(typed, tree, "rule")
    return _checked(tree, typed)


def stored_rule(stored: str) -> Rule:
    """Reads a rule as a kit has recorded it. Its cards are printed, so no other sense of the words is in question.

    Printed boxes depend on this: what `unparse` has once written must keep its table for good.
    """
    return _checked(parse_test(stored), stored)


def parse_each(typed: str, names: Names | None = None) -> list[Rule]:
    """Returns one rule for each digit, from a rule about `digit`."""
    refuse_signs_with_two_trades(typed, names or {})
    tree = parse_test(typed, names)
    if not varies_by_digit(tree):
        raise mistake(typed, 0, "'each' needs the word 'digit'.", "Write it like: each: digit < 3.")
    refuse_ambiguities(typed, tree, "each")
    return _expanded(tree, typed)


def parse_compare(typed: str, names: Names | None = None) -> list[list[Rule]]:
    """Returns the rules for less, equal and greater. Each comes once for every digit if a side says `digit`."""
    left, right = parse_sides(typed, names)
    refuse_ambiguities(typed, compared(left, "==", right), "compare")
    return [_expanded(compared(left, sign, right), typed) for sign in ("<", "==", ">")]


def parse_named(name: str, typed: str, names: Names) -> Node:
    if not is_free_name(name):
        raise mistake(typed, 0, f"'{name}' can't be a name.", "Use one word that the rule language doesn't have.")
    refuse_signs_with_two_trades(typed, names)
    tree = parse_expression(typed, names)
    if not has_a_free_pair(tree):  # which can't be written out until it stands in a test
        _check_that_it_reads_back(tree, typed)
    return tree


def is_otherwise(typed: str) -> bool:
    return typed.strip().lower() in ("otherwise", "else")


def otherwise(table: Table, others: Sequence[Rule] = ()) -> Rule:
    """Returns the rule for the codes that a card's other options leave."""
    tree = all_of(negated(each.tree) for each in others) if others else Node("otherwise")
    return Rule(tree, table, is_otherwise=True)


def with_otherwise_settled(rules: Sequence[Rule]) -> list[Rule]:
    """Returns a card's rules, of which `otherwise` now has the codes that the others leave."""
    others = [rule for rule in rules if not rule.is_otherwise]
    rest = EVERY_CODE
    for rule in others:
        rest &= ~rule.table
    return [otherwise(rest, others) if rule.is_otherwise else rule for rule in rules]


def _expanded(tree: Node, typed: str) -> list[Rule]:
    if not varies_by_digit(tree):
        return [_checked(tree, typed)]
    return [_checked(for_digit(tree, digit), typed, digit) for digit in DIGITS]


def _checked(parsed: Node, typed: str, digit: str = "") -> Rule:
    tree = with_pairs_bound(parsed)
    _check_that_it_reads_back(tree, typed)
    try:
        table = table_of(tree)
    except ZeroDivisionError as error:
        remedy = "Rule that case out first, such as: triangle != square and circle % (triangle - square) == 0."
        offset = (_first_divisor(tree) or tree).offset
        raise mistake(typed, offset, f"The rule divides by zero for the code {error}.", remedy) from None
    except OverflowError:
        offset = next(node.offset for node in tree.walk() if node.kind == "^")
        raise mistake(typed, offset, "This power is too large, or is a root.", "Use a small whole exponent.") from None
    if table in (0, EVERY_CODE):
        message = f"{'Every' if table else 'No'} code passes '{unparse(tree)}'."
        raise mistake(typed, 0, message, "Each digit is 1 to 5: write a rule that some codes pass and some fail.")
    return Rule(tree, table, digit)


def _first_divisor(node: Node) -> Node | None:
    if node.kind in ("/", "//", "%") and not (node.parts[1].kind == "number" and node.parts[1].value):
        return node.parts[1]
    return next((found for part in node.parts if (found := _first_divisor(part))), None)


def _check_that_it_reads_back(tree: Node, typed: str) -> None:
    """A kit's record holds a rule in its plain spelling."""
    written = unparse(tree)
    try:
        if written != typed:
            parse_expression(written, {})
    except InputError as error:
        cause = error.problems[0]
        raise mistake(typed, 0, f"Written out in words, this can't be read. {cause.message}", cause.remedy) from None
