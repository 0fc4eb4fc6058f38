"""Joining decks into one catalog, and settling which Verification card serves each option."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from printkit import limits
from printkit.decks.captions import worded
from printkit.decks.format import NO_CARD, Deck, DraftCard, DraftOption
from printkit.decks.languages import captions_for, prose
from printkit.decks.spreadsheets import FIXED_CARD_ROW
from printkit.decks.versions import earlier_version
from printkit.errors import Phrase, Problem, Problems, is_the_users, refuse
from printkit.game.cards import (
    NO_CARDS,
    PUBLISHED_NUMBERS,
    Catalog,
    CriteriaCard,
    DeckMarks,
    Option,
    VerificationCard,
    derived_numbers,
)
from printkit.game.codes import SYMBOLS, Table


def assemble(
    decks: Sequence[Deck], captions: Mapping[str, Phrase], printed: Catalog = NO_CARDS, language: str = ""
) -> Catalog:
    """Joins decks, whose numbers don't clash, into a catalog.

    The `printed` cards are those of a kit that is built already. They stay, unless a deck is another version of theirs.
    """
    problems = Problems()
    kept = _still_valid(printed, decks, captions, language)
    cards = dict(kept.by_number)
    register = _Register(dict(kept.by_verification_number))
    # Built-in decks first, so that a clash is found on the card that the user can change.
    for deck in sorted(decks, key=lambda deck: not deck.is_built_in):
        for fixed in deck.fixed:
            with problems.gathering():
                register.add_fixed(fixed, deck)
    for deck in decks:
        words = captions_for(deck, language, captions)
        for draft in (each for each in deck.cards if each.number not in cards):
            with problems.gathering():
                cards[draft.number] = _card(draft, deck, words, register.serve(draft, deck))
    problems.found += register.problems_of_clashes()
    problems.raise_any()
    verification = sorted(set(register.by_number.values()), key=lambda card: card.number)
    if len(verification) > limits.VERIFICATION_CARDS:
        raise refuse(
            f"The decks need {len(verification)} Verification cards.", f"The limit is {limits.VERIFICATION_CARDS}."
        )
    return Catalog(tuple(cards[number] for number in sorted(cards)), tuple(verification))


def _card(
    draft: DraftCard, deck: Deck, captions: Mapping[str, Phrase], served: Sequence[VerificationCard | None] = ()
) -> CriteriaCard:
    options = []
    for option, card in zip(draft.options, served or [None] * len(draft.options)):
        text = worded(option.text, captions, option.rule.digit)
        options.append(Option(option.rule, text, card, option.place, option.shows_words, option.picture))
    title = worded(draft.title, captions)
    marks = _marks(deck, captions)
    return CriteriaCard(
        draft.number, title, draft.level, tuple(options), deck.name, draft.place, draft.picture, marks, draft.is_plain
    )


def _marks(deck: Deck, captions: Mapping[str, Phrase]) -> DeckMarks:
    """Translates a deck's title only where the deck or the user asks, so that a caption never becomes a name."""
    title = captions.get(deck.marks.title.text, deck.marks.title)
    is_meant = deck.is_built_in or is_the_users(title.place)
    introduction = prose(deck.marks.introduction, captions)
    return replace(deck.marks, title=title if is_meant else deck.marks.title, introduction=introduction)


def _still_valid(printed: Catalog, decks: Sequence[Deck], captions: Mapping[str, Phrase], language: str) -> Catalog:
    """Returns the printed cards without those that the decks change or drop, and their own Verification cards."""
    cards = dict(printed.by_number)
    for deck in decks:
        words = captions_for(deck, language, captions)
        drafts = {draft.number: draft for draft in deck.cards}
        for old in earlier_version(deck, printed):
            draft = drafts.get(old.number)
            if draft and _is_as_printed(draft, deck, words, old):
                was = old.marks
                marks = replace(_marks(deck, words), title=was.title, color=was.color, emblem=was.emblem)
                cards[old.number] = replace(old, marks=marks)
            else:
                del cards[old.number]
    was_used = {number for card in printed.cards for number in card.verification_numbers}
    unused = was_used - {number for card in cards.values() for number in card.verification_numbers}
    verification = (card for card in printed.verification_cards if card.is_short or card.number not in unused)
    return Catalog(tuple(cards.values()), tuple(verification))


def _is_as_printed(draft: DraftCard, deck: Deck, captions: Mapping[str, Phrase], old: CriteriaCard) -> bool:
    if deck.is_built_in:  # its looks may improve with printkit, which is no reason to print it again
        return draft.tables == old.tables
    return old.face in (_card(draft, deck, captions).face, _card(draft, deck, {}).face)


def _how_to_fix(cards: Sequence[VerificationCard]) -> str:
    """Returns what to add to a deck's file to give these cards their numbers."""
    rows = []
    entries = []
    for card in cards:
        truth = f"{card.rule.table:x}" if card.rule.is_otherwise else ""
        cells = (FIXED_CARD_ROW, card.rule.stored, "; ".join(map(str, card.numbers)), truth)
        rows.append(" | ".join(filter(None, cells)))
        keys = (f'rule: "{card.rule.stored}"', truth and f'truth: "{truth}"', f"numbers: {list(card.numbers)}")
        entries.append(f"{{{', '.join(filter(None, keys))}}}")
    if cards[0].place and cards[0].place.cell:
        return "\n".join((" Above the header, add a row with the cells of each of these lines:", *rows))
    line = f"verification_cards: [{', '.join(entries)}]"
    return f" Add this line to the deck, or its entries to those that the deck has:\n{line}"


class _Register:
    def __init__(self, by_number: dict[int, VerificationCard]) -> None:
        self.by_number = by_number
        self.clashes: dict[tuple[str, Table], tuple[VerificationCard, VerificationCard]] = {}  # by file and table
        self.published_by: Deck | None = None
        self.published_are_printed = any(number in PUBLISHED_NUMBERS for number in by_number)
        self.short = {card.rule.table: card for card in reversed(by_number.values()) if card.is_short}

    def add_fixed(self, card: VerificationCard, deck: Deck) -> None:
        if len(set(card.numbers)) < len(card.numbers):
            raise refuse("A number stands twice on this Verification card.", "Give four different ones.", card.place)
        if card.number not in self.by_number and any(number in PUBLISHED_NUMBERS for number in card.numbers):
            self.published_by = self.published_by or deck
            if self.published_are_printed or self.published_by is not deck:
                raise refuse(
                    "The numbers 201 to 798 belong to the published cards.", "Use five-digit numbers.", card.place
                )
        self.add(card)
        if card.is_short:
            self.short.setdefault(card.rule.table, card)

    def add(self, card: VerificationCard) -> VerificationCard:
        for old in filter(None, map(self.by_number.get, card.numbers)):
            if old != card or old.rule.table != card.rule.table:
                mover, stayer = (old, card) if not is_the_users(card.place) and old.place else (card, old)
                self.clashes.setdefault((mover.place.file if mover.place else "", mover.rule.table), (mover, stayer))
                return card
        for number in card.numbers:
            self.by_number.setdefault(number, card)
        return self.by_number[card.number]

    def problems_of_clashes(self) -> Iterator[Problem]:
        """Gives each card whose numbers are taken some that are free. A file's last problem has the lines for all."""
        runs = (tuple(range(first, first + len(SYMBOLS))) for first in range(90_001, 99_990, len(SYMBOLS)))
        free = (run for run in runs if not self.by_number.keys() & set(run))
        advised = dict(zip(dict.fromkeys(table for _, table in self.clashes), free))
        for (file, table), (card, other) in self.clashes.items():
            number = next(each for each in card.numbers if each in other.numbers)
            message = (
                f"The Verification number {number} of '{card.rule}' clashes "
                f"with that of '{other.rule}' ({other.place or 'printed'})."
            )
            remedy = f"Unless it is printed already, give it {advised[table][0]} to {advised[table][-1]}."
            in_the_file = [mover for (name, _), (mover, _) in self.clashes.items() if name == file]
            if card is max(reversed(in_the_file), key=lambda each: each.place.line if each.place else 0):
                remedy += _how_to_fix([replace(each, numbers=advised[each.rule.table]) for each in in_the_file])
            yield Problem(message, remedy, card.place)

    def serve(self, draft: DraftCard, deck: Deck) -> list[VerificationCard | None]:
        named = {option: self._named(option) for option in draft.options if option.wanted}
        open_options = [option for option in draft.options if option.wanted is None]
        covered = all(option.rule.table in self.short for option in open_options) and all(
            card.is_short for card in named.values()
        )
        own = {card.rule.table: card for card in reversed(deck.fixed) if not card.is_short}
        served = dict(named)
        for option in open_options:
            table = option.rule.table
            new = own.get(table) or VerificationCard(derived_numbers(table), option.rule, option.place)
            served[option] = self.short[table] if covered else self.add(new)
        if len({card.is_short for card in served.values()}) > 1:
            message = f"Card {draft.number} would mix short and long Verification numbers, which gives the answer away."
            raise refuse(
                message, "Remove its 'verification:' lines, so that every option gets a new card.", draft.place
            )
        return [None if option.wanted == NO_CARD else served[option] for option in draft.options]

    def _named(self, option: DraftOption) -> VerificationCard:
        derived = VerificationCard(derived_numbers(option.rule.table), option.rule, option.place)
        card = self.by_number.get(option.wanted or 0) or (
            self.add(derived) if option.wanted in derived.numbers else None
        )
        if card is None:
            remedy = "List it under 'verification_cards' with its rule and four numbers, or remove this line."
            raise refuse(f"There is no Verification card {option.wanted}.", remedy, option.place)
        if card.rule.table != option.rule.table:
            message = f"Verification card {option.wanted} holds '{card.rule}', not '{option.rule}'."
            raise refuse(message, "Name the right card, or remove the 'verification' line.", option.place)
        return card
