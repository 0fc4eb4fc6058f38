"""This module moves the number that a card's rules compare with, to find where it would part the codes evenly."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from printkit.game.cards import CriteriaCard
from printkit.game.codes import CODE_COUNT, CODES, EVERY_CODE, VALUES, Table, code_name
from printkit.game.syntax import Node, unparse
from printkit.game.truth import table_of

_VARIANTS = 3  # each costs a count of all its puzzles
_WHOLE_NUMBERS = (*range(CODE_COUNT + 1), *(int(code_name(code)) for code in range(len(CODES))))


class Variant(NamedTuple):
    old: str
    new: str
    card: CriteriaCard


def evenest_variants(card: CriteriaCard) -> list[Variant]:
    """Returns a few other cards, each with one threshold moved. The one that parts the codes most evenly is first."""
    by_tables: dict[tuple[Table, ...], Variant] = {}
    for variant in _variants(card):
        tables = variant.card.tables
        if tables != card.tables and len({0, EVERY_CODE, *tables}) == len(tables) + 2:
            by_tables.setdefault(tables, variant)
    return [by_tables[tables] for tables in sorted(by_tables, key=_distance_from_half)[:_VARIANTS]]


def _distance_from_half(tables: tuple[Table, ...]) -> float:
    """The dealer prefers options that about half of the codes pass, and the rarest option decides the balance."""
    return sum((table.bit_count() - CODE_COUNT / 2) ** 2 for table in tables)


def _is_a_threshold(node: Node) -> bool:
    return node.kind in ("number", "decimal")


def _values_in_place_of(old: Decimal) -> list[Decimal]:
    """Returns the values to try, the plainest first. A decimal may stand beside an average, which moves in thirds."""
    values = [Decimal(whole) for whole in _WHOLE_NUMBERS]
    if old % 1:
        values += [Decimal(tenths) / 10 for tenths in range(10 * max(VALUES))]
    return values


def _variants(card: CriteriaCard) -> Iterator[Variant]:
    comparisons = (node for option in card.options for node in option.rule.tree.walk() if node.kind == "compare")
    thresholds = {Decimal(unparse(part)) for node in comparisons for part in node.parts if _is_a_threshold(part)}
    for old in sorted(thresholds):
        if old - 1 in thresholds:  # it moves with that one, as 61 does in 'at most 60' and 'at least 61'
            continue
        for new in _values_in_place_of(old):
            trees = [_moved(option.rule.tree, {old: new, old + 1: new + 1}) for option in card.options]
            try:
                rules = [replace(each.rule, tree=tree, table=table_of(tree)) for each, tree in zip(card.options, trees)]
            except ArithmeticError:  # the threshold guarded a division
                continue
            options = tuple(replace(option, rule=rule) for option, rule in zip(card.options, rules))
            yield Variant(str(old), str(new), replace(card, options=options))


def _moved(node: Node, values: dict[Decimal, Decimal]) -> Node:
    def part_moved(part: Node) -> Node:
        if node.kind == "compare" and _is_a_threshold(part) and Decimal(unparse(part)) in values:
            return Node("decimal", figures=str(values[Decimal(unparse(part))]))
        return _moved(part, values)

    return replace(node, parts=tuple(map(part_moved, node.parts)))
