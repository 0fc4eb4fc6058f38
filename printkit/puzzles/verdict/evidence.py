"""This module measures how a card plays beside others: in all valid puzzles, and in some that are dealt."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from printkit.chance import Chance
from printkit.errors import InputError
from printkit.game.cards import PUBLISHED_CARDS, Catalog, CriteriaCard
from printkit.game.codes import VERIFIER_COUNTS, Level
from printkit.progress import Progress, silent
from printkit.puzzles.census import Census
from printkit.puzzles.dealer import Dealer, Request
from printkit.puzzles.verdict.thresholds import evenest_variants

LOPSIDED = 90  # percent of a card's puzzles with one answer. Two of the 48 standard cards pass it
NEARLY_ALL = 115  # of the codes. No standard option passes more than 100
OFTEN_ENOUGH = 0.25  # of how often the average card is dealt, for a card that is advised
_LEVELS: tuple[Level, ...] = ("standard", "hard")
_TRIES = 200  # for each level and each number of verifiers
_PARTNERS = 3

Hand = frozenset[int]  # the numbers of a puzzle's criteria cards


class Balance(NamedTuple):
    """A balance is another value for a card's threshold, with the shares that its options would then have."""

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
    """Trials are seeded, so the same cards always get the same evidence."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def evidence_on(self, card: CriteriaCard, progress: Progress = silent) -> Evidence:
        puzzles = self._count(card, progress)
        dealt = self._dealt
        return Evidence(
            puzzles=puzzles,
            dealt=dealt.get(card.number, 0),
            usually_dealt=sum(dealt.values()) / len(self._catalog.cards),
            partners=self._partners(card) if any(puzzles) else (),
            balance=self._balance(card, progress) if max(_shares(puzzles)) >= LOPSIDED else None,
        )

    def _count(self, card: CriteriaCard, progress: Progress) -> tuple[int, ...]:
        census = Census([card if each.number == card.number else each for each in self._catalog.cards])
        counts = []
        for done, table in enumerate(card.tables):
            progress("Counting puzzles", done, len(card.tables))
            counts.append(census.uses(card, table))
        return tuple(counts)

    def _balance(self, card: CriteriaCard, progress: Progress) -> Balance | None:
        """Returns the most even variant that is sound in every other way too."""
        known = [set(each.tables) for each in self._catalog.cards]
        variants = [each for each in evenest_variants(card) if set(each.card.tables) not in known]
        tried = [(_shares(self._count(each.card, progress)), each) for each in variants]
        for shares, (old, new, variant) in sorted(tried, key=lambda each: max(each[0])):
            if all(shares) and max(shares) < LOPSIDED and max(map(int.bit_count, variant.tables)) < NEARLY_ALL:
                cards = tuple(variant if each.number == card.number else each for each in self._catalog.cards)
                dealt = Trials(replace(self._catalog, cards=cards))._dealt
                if dealt.get(card.number, 0) >= OFTEN_ENOUGH * sum(dealt.values()) / len(cards):
                    return Balance(old, new, shares, dealt[card.number])
        return None

    @cached_property
    def _dealt(self) -> dict[int, float]:
        return _presence([hand for hands in self._sample.values() for hand in hands])

    @cached_property
    def _sample(self) -> dict[Request, list[Hand]]:
        requests = (Request(verifiers, level) for level in _LEVELS for verifiers in VERIFIER_COUNTS)
        return {request: self._hands(request, _TRIES) for request in requests}

    def _partners(self, card: CriteriaCard) -> tuple[int, ...]:
        """Returns the standard cards whose chance to be dealt rises most when this card is on the table."""
        request = Request(VERIFIER_COUNTS[1], "hard" if card.level == "hard" else "standard")
        beside = _presence(self._hands(replace(request, with_cards=(card.number,)), _TRIES))
        usual = _presence(self._sample[request])
        standard = (number for number in sorted(beside) if number in PUBLISHED_CARDS and number != card.number)
        return tuple(sorted(standard, key=lambda number: usual.get(number, 0) - beside[number])[:_PARTNERS])

    def _hands(self, request: Request, tries: int) -> list[Hand]:
        with suppress(InputError):  # a small box may lack the cards for this kind of puzzle
            dealer = Dealer(self._catalog, request, Chance("verdict", str(request)))
            dealt = filter(None, (dealer.try_once() for _ in range(tries)))
            return [frozenset(cards[0].number for cards in puzzle.face_up) for puzzle, _ in dealt]
        return []


def _presence(hands: Sequence[Hand]) -> dict[int, float]:
    counts = Counter(number for hand in hands for number in hand)
    return {number: 100 * count / len(hands) for number, count in counts.items()}
