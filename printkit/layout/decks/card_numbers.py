"""This module joins decks into one catalog, and settles which Verification card serves each option."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from printkit import limits
from printkit.errors import Phrase, Problems, is_the_users, refuse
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
from printkit.game.codes import SYMBOLS
from printkit.layout.decks.captions import worded
from printkit.layout.decks.drafts import NO_CARD, Deck, DraftCard, DraftOption
from printkit.layout.decks.translations import captions_for, prose
from printkit.layout.decks.versions import earlier_version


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


class _Register:
    def __init__(self, by_number: dict[int, VerificationCard]) -> None:
        self.by_number = by_number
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
        for number in card.numbers:
            old = self.by_number.get(number)
            if old and (old != card or old.rule.table != card.rule.table):
                if card.place and card.place.bundled and old.place:
                    card, old = old, card
                truth = f'truth: "{card.rule.table:x}", ' if card.rule.is_otherwise else ""
                free = next(
                    start
                    for start in range(90_001, 99_990, 4)
                    if not any(start + n in self.by_number for n in range(4))
                )
                numbers = list(range(free, free + len(SYMBOLS)))
                raise refuse(
                    f"The Verification number {number} of '{card.rule}' clashes "
                    f"with that of '{old.rule}' ({old.place or 'printed'}).",
                    "Give the one that you haven't printed yet its own numbers, in its deck file: "
                    f'verification_cards: [{{rule: "{card.rule.stored}", {truth}numbers: {numbers}}}]',
                    card.place,
                )
        for number in card.numbers:
            self.by_number.setdefault(number, card)
        return self.by_number[card.number]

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
