"""This module tells whether a deck is another version of one that is printed, and finds free numbers for it."""

import itertools
import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from printkit import limits
from printkit.errors import Problem, refuse
from printkit.game.cards import Catalog, CriteriaCard
from printkit.layout.decks.drafts import Deck, DraftCard
from printkit.messages import said

_FIRST_SUGGESTED = 101


def in_step_with(deck: Deck, printed: Catalog, taken: Container[int] = ()) -> Deck:
    """Returns a deck with the name and the numbers of its printed version, if there is one.

    A new card follows the others, unless another deck has that number, in the box or among those `taken`.
    """
    earlier = earlier_version(deck, printed)
    if not earlier:
        return deck
    shifts = Counter(old.number - new.number for old, new in _alike(earlier, deck))
    shift = max(shifts, key=lambda each: (shifts[each], each == 0), default=earlier[0].number - deck.first)
    numbers = _printed_numbers(deck, earlier, shift)
    new = [card for card in deck.cards if card.number not in numbers]

    def is_free(number: int) -> bool:
        is_used = number in printed.by_number or number in taken or number in numbers.values()
        return 1 <= number <= limits.CARD_NUMBER and not is_used

    numbers |= {card.number: card.number + shift for card in new if is_free(card.number + shift)}
    for card in (each for each in new if each.number not in numbers):
        after_the_deck = sorted(range(1, limits.CARD_NUMBER + 1), key=lambda number: number < earlier[0].number)
        free = next(filter(is_free, after_the_deck), None)
        if free is None:
            raise refuse(f"The box has no free number for card {card.number}.", "Leave this card out.", card.place)
        numbers[card.number] = free
    named = replace(deck, name=earlier[0].deck)
    is_as_typed = all(number == typed for typed, number in numbers.items())
    return named if is_as_typed else named.numbered([numbers[card.number] for card in deck.cards])


def _printed_numbers(deck: Deck, earlier: Sequence[CriteriaCard], shift: int) -> dict[int, int]:
    """Returns the number in the box of each card that is printed, if only in an earlier version, by its own number."""

    def likeness(pair: tuple[CriteriaCard, DraftCard]) -> tuple[bool, bool, bool]:
        old, new = pair
        return old.tables == new.tables, old.title == new.title, old.number == new.number + shift

    numbers: dict[int, int] = {}
    for old, new in sorted(itertools.product(earlier, deck.cards), key=likeness, reverse=True):
        if any(likeness((old, new))) and new.number not in numbers and old.number not in numbers.values():
            numbers[new.number] = old.number
    return numbers


def moved_cards(deck: Deck, printed: Catalog) -> Iterator[Problem]:
    """Tells of each new card that couldn't follow the deck's others."""
    shifts = Counter(number - typed for typed, number in deck.renumbered.items() if number in printed.by_number)
    for shift, _ in shifts.most_common(1):
        for typed, card in zip(deck.renumbered, deck.cards):
            if card.number != typed + shift and card.number not in printed.by_number:
                yield Problem(said("notice_moved", number=typed + shift, moved=card.number), place=card.place)


def refuse_an_older_version(deck: Deck, printed: Catalog) -> None:
    version = deck.marks.version
    for card in earlier_version(deck, printed)[:1]:
        if () < _figures(version.text) < _figures(card.marks.version.text):
            message = f"This is version {version} of {deck.name}, and your box has version {card.marks.version}."
            remedy = "Use the newer file. To go back to these cards, give them a higher version."
            raise refuse(message, remedy, version.place)


def _figures(version: str) -> tuple[int, ...]:
    """Reads 'v1.10' or '2026-03-01'. Zeros at the end don't count."""
    found = re.search(r"[0-9]+(?:[.,-][0-9]+)*", version)
    return tuple(map(int, re.findall("[0-9]+", re.sub(r"(?:[.,-]0+)+$", "", found[0])))) if found else ()


def earlier_version(deck: Deck, printed: Catalog) -> list[CriteriaCard]:
    """Returns the printed cards of another version of this deck, if there are any."""
    by_deck: dict[str, list[CriteriaCard]] = {}
    for card in printed.cards:
        by_deck.setdefault(card.deck, []).append(card)
    expansions = (cards for name, cards in by_deck.items() if name != "standard")
    return next((cards for cards in expansions if _is_a_version(deck, cards)), [])


def _is_a_version(deck: Deck, cards: Sequence[CriteriaCard]) -> bool:
    """Goes by the name and by the cards, since two designers may both have called a deck my-deck."""
    shared = {old for old, _ in _alike(cards, deck)}
    if _without_its_count(cards[0].deck) == _without_its_count(deck.name):
        return bool(shared) or bool(deck.marks.version and deck.marks.author == cards[0].marks.author)
    # A new version is often saved under a new name.
    changes_a_card = any(old.number == new.number and old.tables != new.tables for old in cards for new in deck.cards)
    return not deck.renumbered and changes_a_card and len(shared) > len(cards) / 2


def _without_its_count(name: str) -> str:
    return re.sub(r" \(\d+\)$", "", name)


def _alike(cards: Sequence[CriteriaCard], deck: Deck) -> Iterator[tuple[CriteriaCard, DraftCard]]:
    return ((old, new) for old in cards for new in deck.cards if old.tables == new.tables or old.title == new.title)


def clashes(deck: Deck, printed: Catalog) -> list[DraftCard]:
    """Returns the deck's cards whose numbers are on other cards of the box."""
    own = {card.number for card in earlier_version(deck, printed)}
    others = {card.number: card.tables for card in printed.cards if card.number not in own}
    return [card for card in deck.cards if others.get(card.number, card.tables) != card.tables]


def free_first_number(deck: Deck, taken: Container[int]) -> int | None:
    """Returns a number from which all the deck's cards would be free, if there is one."""
    firsts = (*range(_FIRST_SUGGESTED, limits.CARD_NUMBER + 1), *range(1, _FIRST_SUGGESTED))
    fitting = (first for first in firsts if deck.fits_from(first))
    return next((first for first in fitting if not any(each in taken for each in deck.numbers_from(first))), None)
