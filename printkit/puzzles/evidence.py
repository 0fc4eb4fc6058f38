"""How a card plays beside others: in all valid puzzles, in some that are dealt, and with another threshold."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from printkit.chance import Chance
from printkit.errors import InputError
from printkit.game.cards import PUBLISHED_CARDS, Catalog, CriteriaCard
from printkit.game.codes import CODE_COUNT, CODES, EVERY_CODE, VALUES, VERIFIER_COUNTS, Level, Table, code_name
from printkit.game.syntax import Node, unparse
from printkit.game.truth import table_of
from printkit.puzzles.census import Census
from printkit.puzzles.dealer import Dealer, Request
from printkit.text import Progress, said, silent
from printkit.workers import IN_TURN, Workers

_VARIANTS = 3  # each costs a count of all its puzzles
_WHOLE_NUMBERS = (*range(CODE_COUNT + 1), *(int(code_name(code)) for code in range(len(CODES))))
LOPSIDED = 90  # percent of a card's puzzles with one answer. Two of the 48 standard cards pass it
NEARLY_ALL = 115  # of the codes. No standard option passes more than 100
OFTEN_ENOUGH = 0.25  # of how often the average card is dealt, for a card that is advised
_LEVELS: tuple[Level, ...] = ("standard", "hard")
_TRIES = 200  # for each level and each number of verifiers
_PARTNERS = 3
_DOZEN = 12  # of a designer's cards are tried together. The puzzles to count grow steeply with the cards
Hand = frozenset[int]  # the numbers of a puzzle's criteria cards
Sample = dict[Request, list[Hand]]


# Other thresholds


class Variant(NamedTuple):
    old: str
    new: str
    card: CriteriaCard


def _evenest_variants(card: CriteriaCard) -> list[Variant]:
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


# Trials


class Balance(NamedTuple):
    """Another value for a card's threshold, with the shares that its options would then have."""

    old: str
    new: str
    shares: tuple[float, ...]
    dealt: float


@dataclass(frozen=True)
class Evidence:
    """All its shares are in percent."""

    puzzles: tuple[int, ...]  # the valid ones in which each option is the answer
    dealt: float  # the share of the dealt puzzles that have the card
    usually_dealt: float  # the same, for the average card
    partners: tuple[int, ...]
    balance: Balance | None  # only for a lopsided card

    @property
    def shares(self) -> tuple[float, ...]:
        return _shares(self.puzzles)


def _shares(counts: Sequence[int]) -> tuple[float, ...]:
    return tuple(100 * count / max(sum(counts), 1) for count in counts)


class Trials:
    """They are seeded, so the same cards always get the same evidence."""

    def __init__(self, catalog: Catalog, workers: Workers = IN_TURN) -> None:
        self._catalog = catalog
        self._workers = workers
        self._samples: dict[tuple[int, ...], Callable[[], Sample]] = {}  # by the numbers of the cards that were dealt

    def start(self, card: CriteriaCard, progress: Progress = silent) -> Callable[[], Evidence]:
        """Returns a function that waits for the evidence."""
        company = _company_of(card, self._catalog)
        numbers = tuple(company.by_number)
        if numbers not in self._samples:
            self._samples[numbers] = cache(self._workers.start(_sample, company))
        request = Request(VERIFIER_COUNTS[1], "hard" if card.level == "hard" else "standard")
        counting = self._workers.start(_counts_and_balance, card, company, progress)
        dealing = self._workers.start(_hands, company, replace(request, with_cards=(card.number,)))

        def evidence() -> Evidence:
            puzzles, balance = counting()
            sample = self._samples[numbers]()
            dealt = _presence(itertools.chain(*sample.values()))
            return Evidence(
                puzzles=puzzles,
                dealt=dealt.get(card.number, 0),
                usually_dealt=sum(dealt.values()) / len(numbers),
                partners=_partners(card, _presence(dealing()), _presence(sample[request])) if any(puzzles) else (),
                balance=balance,
            )

        return evidence


def _company_of(card: CriteriaCard, catalog: Catalog) -> Catalog:
    """Returns the standard cards, and the dozen of the others that this card is among."""
    standard = [each.number for each in catalog.cards if each.deck == "standard"]
    others = [each.number for each in catalog.cards if each.deck != "standard"]
    together = _DOZEN + max(0, len(PUBLISHED_CARDS) - len(standard))
    first = others.index(card.number) // together * together if card.number in others else 0
    last_first = max(0, len(others) - together)
    dozen = others[min(first, last_first) :][:together]
    return replace(catalog, cards=tuple(each for each in catalog.cards if each.number in {*standard, *dozen}))


def _in_place_of_its_number(card: CriteriaCard, catalog: Catalog) -> Catalog:
    return replace(catalog, cards=tuple(card if each.number == card.number else each for each in catalog.cards))


def _count(card: CriteriaCard, company: Catalog, progress: Progress) -> tuple[int, ...]:
    census = Census(_in_place_of_its_number(card, company).cards)
    counts = []
    for done, table in enumerate(card.tables):
        progress(said("progress_counting"), done, len(card.tables))
        counts.append(census.uses(card, table))
    return tuple(counts)


def _counts_and_balance(
    card: CriteriaCard, company: Catalog, progress: Progress
) -> tuple[tuple[int, ...], Balance | None]:
    counts = _count(card, company, progress)
    return counts, _balance(card, company, progress) if max(_shares(counts)) >= LOPSIDED else None


def _balance(card: CriteriaCard, company: Catalog, progress: Progress) -> Balance | None:
    """Returns the most even variant that is sound in every other way too."""
    known = [set(each.tables) for each in company.cards]
    variants = [each for each in _evenest_variants(card) if set(each.card.tables) not in known]
    tried = [(_shares(_count(each.card, company, progress)), each) for each in variants]
    for shares, (old, new, variant) in sorted(tried, key=lambda each: max(each[0])):
        if all(shares) and max(shares) < LOPSIDED and max(map(int.bit_count, variant.tables)) < NEARLY_ALL:
            dealt = _presence(itertools.chain(*_sample(_in_place_of_its_number(variant, company)).values()))
            if dealt.get(card.number, 0) >= OFTEN_ENOUGH * sum(dealt.values()) / len(company.cards):
                return Balance(old, new, shares, dealt[card.number])
    return None


def _partners(card: CriteriaCard, beside: Mapping[int, float], usual: Mapping[int, float]) -> tuple[int, ...]:
    """Returns the standard cards whose chance to be dealt rises most when this card is on the table."""
    standard = (number for number in sorted(beside) if number in PUBLISHED_CARDS and number != card.number)
    return tuple(sorted(standard, key=lambda number: usual.get(number, 0) - beside[number])[:_PARTNERS])


def _sample(company: Catalog) -> Sample:
    requests = (Request(verifiers, level) for level in _LEVELS for verifiers in VERIFIER_COUNTS)
    return {request: _hands(company, request) for request in requests}


def _hands(company: Catalog, request: Request) -> list[Hand]:
    with suppress(InputError):  # a small box may lack the cards for this kind of puzzle
        dealer = Dealer(company, request, Chance("verdict", request.verifiers, request.level, *request.with_cards))
        dealt = filter(None, (dealer.try_once() for _ in range(_TRIES)))
        return [frozenset(cards[0].number for cards in puzzle.face_up) for puzzle, _ in dealt]
    return []


def _presence(dealt: Iterable[Hand]) -> dict[int, float]:
    hands = list(dealt)
    counts = Counter(number for hand in hands for number in hand)
    return {number: 100 * count / len(hands) for number, count in counts.items()}
