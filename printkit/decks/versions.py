"""Several decks in one box: their numbers, their versions and their chapters."""

import itertools
import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from printkit import limits, resources
from printkit.config.layout import Layout
from printkit.config.settings import LISTED_DECK, Chapter, ChosenPuzzle
from printkit.config.shaping import KeyPath, Shaper, SourceMap
from printkit.config.values import BadValue
from printkit.decks.format import Deck, DraftCard, DraftChapter
from printkit.decks.languages import captions_for, prose
from printkit.decks.reading import DeckSource, load_deck
from printkit.errors import Location, Phrase, Problem, is_the_users, refuse
from printkit.game.cards import Catalog, CriteriaCard
from printkit.text import language_code, said

_FIRST_SUGGESTED = 101


# Versions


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


def _moved_cards(deck: Deck, printed: Catalog) -> Iterator[Problem]:
    """Tells of each new card that couldn't follow the deck's others."""
    shifts = Counter(number - typed for typed, number in deck.renumbered.items() if number in printed.by_number)
    for shift, _ in shifts.most_common(1):
        for typed, card in zip(deck.renumbered, deck.cards):
            if card.number != typed + shift and card.number not in printed.by_number:
                yield Problem.of(said("notice_moved", number=typed + shift, moved=card.number), place=card.place)


def _refuse_an_older_version(deck: Deck, printed: Catalog) -> None:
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


# The decks that a layout lists


class WantedDeck(NamedTuple):
    source: DeckSource
    first: int | None = None  # the number that its first card is to have
    place: Location | None = None  # where a layout lists it


def decks_listed(typed: object, places: SourceMap) -> Iterator[WantedDeck]:
    entries = typed[: limits.DECKS] if isinstance(typed, list) else [typed]
    for index, entry in enumerate(entries):
        with suppress(BadValue):  # it is refused later, with its line
            if entry is not None:
                listed = LISTED_DECK.read(entry)
                yield WantedDeck(listed.deck, listed.first, places.of_value("decks", index) or places.of_value("decks"))


def load_decks(wanted: Sequence[WantedDeck], printed: Catalog, shaper: Shaper) -> list[Deck]:
    """Loads each deck once. A deck whose numbers are taken is refused, with the line that would renumber it."""
    loaded: dict[Path | None, tuple[WantedDeck, Deck]] = {}
    for each in wanted:
        with shaper.problems.gathering():
            path = None
            if isinstance(each.source, str | Path):
                path = shaper.reading.locate(each.source, resources.DECKS, "deck", each.place).resolve()
            if path not in loaded:
                loaded[path] = each, _numbered(load_deck(each.source, shaper.reading, each.place), each)
    decks = _named_apart([deck for _, deck in loaded.values()], printed)
    accepted: list[Deck] = []
    # Built-in decks first, so that a clash is found in the deck that the user knows best.
    for (each, _), deck in sorted(zip(loaded.values(), decks), key=lambda pair: not pair[1].is_built_in):
        with shaper.problems.gathering():
            _refuse_an_older_version(deck, printed)
            _refuse_a_clash(deck, each, accepted, printed, decks)
            shaper.reading.warnings += _moved_cards(deck, printed)
            accepted.append(deck)
    return [deck for deck in decks if any(deck is each for each in accepted)]


def _numbered(deck: Deck, wanted: WantedDeck) -> Deck:
    if wanted.first is None:
        return deck
    if not deck.fits_from(wanted.first):
        last = max(deck.numbers_from(wanted.first))
        message = f"From {wanted.first}, the deck's last card would be {last}, and the limit is {limits.CARD_NUMBER}."
        raise refuse(message, f"Write at most {wanted.first - last + limits.CARD_NUMBER} for 'first'.", wanted.place)
    return deck.numbered_from(wanted.first)


def _named_apart(decks: Sequence[Deck], printed: Catalog) -> list[Deck]:
    """Gives each deck a name of its own, which only the printed version of the same deck may share."""
    named: list[Deck] = []
    printed_names = {card.deck for card in printed.cards} - {"standard"}
    for typed in decks:
        others = (*named, *(each for each in decks if not earlier_version(each, printed)))
        deck = in_step_with(typed, printed, taken={card.number for other in others for card in other.cards})
        if any(other.name == deck.name for other in named):
            deck = typed
        taken = {other.name for other in named} | (set() if earlier_version(deck, printed) else printed_names)
        names = (deck.name, *(f"{deck.name} ({count})" for count in range(2, len(taken) + 2)))
        named.append(replace(deck, name=next(name for name in names if name not in taken)))
    return named


def _refuse_a_clash(
    deck: Deck, wanted: WantedDeck, others: Sequence[Deck], printed: Catalog, all_decks: Sequence[Deck]
) -> None:
    owners = {card.number: f"the deck {other.name}" for other in others for card in other.cards}
    owners |= {card.number: f"your box's deck {printed.card(card.number).deck}" for card in clashes(deck, printed)}
    taken = [card for card in deck.cards if card.number in owners]
    if not taken:
        return
    numbers = ", ".join(str(card.number) for card in taken)
    which = f"cards {numbers} of the deck {deck.name} exist" if taken[1:] else f"card {numbers} exists"
    message = f"Criteria {which} already, in {owners[taken[0].number]}."
    used = {*printed.by_number, *(card.number for other in all_decks if other is not deck for card in other.cards)}
    first = free_first_number(deck, used)
    remedy = "No run of numbers is free for it. Leave a deck out, or give these cards other numbers."
    if first:
        path = str(wanted.source) if isinstance(wanted.source, str | Path) else deck.name
        # Single quotes keep a backslash in YAML, and can stand within the double ones that every shell takes.
        typed = path if re.fullmatch(r"[\w./-]+", path) else "'" + path.replace("'", "''") + "'"
        entry = f"{{deck: {typed}, first: {first}}}"
        how = f"List it under 'decks' as {entry}" if wanted.place else f'Add --set "decks=[{entry}]"'
        remedy = f"{how}, which renumbers it. Or give {'these' if taken[1:] else 'it'} another number."
    raise refuse(message, remedy, taken[0].place if is_the_users(taken[0].place) else wanted.place)


def with_chapters(
    layout: Layout, chapters: Sequence[tuple[Deck, DraftChapter]], captions: Mapping[str, Phrase], places: SourceMap
) -> Layout:
    """Returns the layout with the decks' chapters after its own. It adds to `places` where their texts were typed."""
    listed = list(layout.booklet.chapters)
    for deck, draft in chapters:
        if any(each.texts_of_puzzles == tuple(map(str, draft.puzzles)) for each in listed):
            continue
        words = captions_for(deck, language_code(layout.language), captions)
        name, story, *stories = (prose(text, words) for text in draft.texts)
        key = ("booklet", "chapters", len(listed))
        typed: dict[KeyPath, Phrase] = {(*key, "name"): name, (*key, "story"): story}
        typed |= {(*key, "puzzles", index): puzzle for index, puzzle in enumerate(draft.puzzles)}
        places.values |= {path: phrase.place for path, phrase in typed.items() if phrase.place}
        puzzles = tuple(ChosenPuzzle(puzzle.text, each.text) for puzzle, each in zip(draft.puzzles, stories))
        renumbered = tuple(deck.renumbered.items()) or None
        listed.append(Chapter.model_construct(name=name.text, story=story.text, puzzles=puzzles, renumbered=renumbered))
    return layout.with_settings("booklet", chapters=listed)
