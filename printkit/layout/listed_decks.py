"""This module loads the decks that a layout lists, numbers them, and adds their chapters to its booklet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from printkit import limits, resources
from printkit.errors import Phrase, Place, is_the_users, refuse
from printkit.game.cards import Catalog
from printkit.layout.decks.deck_files import DeckSource, load_deck
from printkit.layout.decks.drafts import Deck, DraftChapter
from printkit.layout.decks.translations import captions_for, prose
from printkit.layout.decks.versions import (
    clashes,
    earlier_version,
    free_first_number,
    in_step_with,
    moved_cards,
    refuse_an_older_version,
)
from printkit.layout.kinds.holdings import Holdings
from printkit.layout.language_codes import language_code
from printkit.layout.reading.places import KeyPath, Places
from printkit.layout.reading.shaper import Shaper
from printkit.layout.reading.values import BadValue
from printkit.layout.settings.chapters import Chapter, ChosenPuzzle
from printkit.layout.settings.layout import LISTED_DECK, Layout


class WantedDeck(NamedTuple):
    source: DeckSource
    first: int | None = None  # the number that its first card is to have
    place: Place | None = None  # where a layout lists it


def decks_listed(typed: object, places: Places) -> Iterator[WantedDeck]:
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
            refuse_an_older_version(deck, printed)
            _refuse_a_clash(deck, each, accepted, printed, decks)
            shaper.reading.warnings += moved_cards(deck, printed)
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


def chapters_of(deck: Deck, catalog: Catalog, holdings: Holdings) -> Sequence[DraftChapter]:
    """Returns a deck's chapters, but not those that the owner has already for these very cards."""
    if not all(holdings.has(catalog.card(card.number)) for card in deck.cards):
        return deck.chapters
    return [each for each in deck.chapters if tuple(map(str, each.puzzles)) not in holdings.chapters]


def with_chapters(
    layout: Layout, chapters: Sequence[tuple[Deck, DraftChapter]], captions: Mapping[str, Phrase], places: Places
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
