"""This module tells whether a deck is another version of one that is printed, and finds free numbers for it."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from printkit import limits
from printkit.game.cards import Catalog, CriteriaCard
from printkit.layout.decks.drafts import Deck, DraftCard

_FIRST_SUGGESTED = 101


def in_step_with(deck: Deck, printed: Catalog) -> Deck:
    """Returns a deck with the name of its printed version, and with its numbers unless it was given others."""
    earlier = earlier_version(deck, printed)
    if not earlier:
        return deck
    named = replace(deck, name=earlier[0].deck)
    if deck.renumbered:
        return named
    shifts = Counter(old.number - new.number for old, new in _alike(earlier, deck))
    shift = max(shifts, key=lambda each: (shifts[each], each == 0), default=earlier[0].number - deck.first)
    return named.numbered_from(deck.first + shift) if shift and deck.fits_from(deck.first + shift) else named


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
