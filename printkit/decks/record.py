"""Decks as a manifest holds them, pictures and all."""

from typing import Annotated, Literal

from pydantic import Field

from printkit import limits
from printkit.config.trees import SealedReading
from printkit.decks.art import NO_PICTURE, inline, read_art
from printkit.decks.format import NO_CARD, Deck, DraftCard, DraftOption, Face
from printkit.errors import Phrase
from printkit.game.cards import Art, Catalog, CriteriaCard, DeckMarks, VerificationCard
from printkit.game.codes import SYMBOLS, Level
from printkit.game.labels import Record
from printkit.game.rules import Rule, is_otherwise, otherwise, stored_rule, with_otherwise_settled


class RecordedOption(Record):
    rule: str
    verification: int | Literal["none"]
    text: str | None = None
    show: Face | None = None
    picture: str | None = None


class RecordedCard(Record):
    number: Annotated[int, Field(ge=1, le=limits.CARD_NUMBER)]
    title: str
    level: Level
    options: Annotated[tuple[RecordedOption, ...], Field(min_length=2, max_length=limits.OPTIONS)]
    picture: str | None = None


class RecordedVerificationCard(Record):
    rule: str
    numbers: Annotated[tuple[int, ...], Field(min_length=len(SYMBOLS), max_length=len(SYMBOLS))]
    truth: str | None = None


class RecordedDeck(Record):
    """In the deck format, with its short forms spelled out and every number fixed."""

    name: str
    cards: tuple[RecordedCard, ...]
    verification_cards: tuple[RecordedVerificationCard, ...]
    title: str | None = None
    color: Annotated[str, Field(pattern="^#[0-9a-f]{6}$")] | None = None
    emblem: str | None = None
    author: str | None = None
    version: str | None = None
    introduction: str | None = None
    cover: str | None = None


def restore_deck(record: RecordedDeck) -> Deck:
    """Returns a deck as it was printed. Nothing that today's checks would say of its words counts against it."""
    marks = DeckMarks(
        title=Phrase(record.title or ""),
        color=Phrase(record.color or ""),
        emblem=_restore_art(record.emblem),
        author=Phrase(record.author or ""),
        version=Phrase(record.version or ""),
        introduction=Phrase(record.introduction or ""),
        cover=_restore_art(record.cover),
    )
    fixed = tuple(
        VerificationCard(each.numbers, _restore_rule(each.rule, each.truth)) for each in record.verification_cards
    )
    return Deck(record.name, tuple(map(_restore_card, record.cards)), fixed, marks, (), "", {})


def _restore_art(stored: str | None) -> Art | None:
    return read_art(stored or "", None, SealedReading())


def _restore_rule(stored: str, truth: str | None = None) -> Rule:
    return otherwise(int(truth or "0", 16)) if is_otherwise(stored) else stored_rule(stored)


def _restore_card(card: RecordedCard) -> DraftCard:
    rules = with_otherwise_settled([_restore_rule(option.rule) for option in card.options])
    options = tuple(
        DraftOption(
            rule=rule,
            text=Phrase(option.text or ""),
            wanted=NO_CARD if option.verification == "none" else option.verification,
            place=None,
            shows_words=option.show == "words",
            picture=_restore_art(option.picture),
        )
        for option, rule in zip(card.options, rules)
    )
    picture = _restore_art(card.picture)
    return DraftCard(card.number, Phrase(card.title), card.level, options, None, picture, card.picture == NO_PICTURE)


def record_decks(catalog: Catalog) -> tuple[RecordedDeck, ...]:
    first = catalog.cards[0].deck  # published numbers belong to one deck
    users = {option.verification: card.deck for card in reversed(catalog.cards) for option in card.options}
    return tuple(
        RecordedDeck(
            name=name,
            title=marks.title.text or None,
            color=marks.color.text or None,
            emblem=inline(marks.emblem),
            author=marks.author.text or None,
            version=marks.version.text or None,
            introduction=marks.introduction.text or None,
            cover=inline(marks.cover),
            cards=tuple(_record_card(card) for card in catalog.cards if card.deck == name),
            verification_cards=tuple(
                RecordedVerificationCard(
                    rule=each.rule.stored,
                    numbers=each.numbers,
                    truth=f"{each.rule.table:x}" if each.rule.is_otherwise else None,
                )
                for each in catalog.verification_cards
                if name == (first if each.is_short else users.get(each, first))
            ),
        )
        for name, marks in {card.deck: card.marks for card in catalog.cards}.items()
    )


def _record_card(card: CriteriaCard) -> RecordedCard:
    options = tuple(
        RecordedOption(
            rule=option.rule.stored,
            verification=option.verification.number if option.verification else "none",
            text=option.text.text or None,
            show="words" if option.shows_words else None,
            picture=inline(option.picture),
        )
        for option in card.options
    )
    picture = NO_PICTURE if card.is_plain else inline(card.picture)
    return RecordedCard(number=card.number, title=card.title.text, level=card.level, options=options, picture=picture)
