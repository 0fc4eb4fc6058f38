"""This module turns decks into what a manifest holds, pictures and all, and back."""

from typing import Literal

from printkit.errors import Problems
from printkit.game.cards import Catalog, CriteriaCard
from printkit.game.codes import Level
from printkit.game.labels import Record
from printkit.layout.decks.art import NO_PICTURE, inline
from printkit.layout.decks.deck_files import drafted
from printkit.layout.decks.deck_format import DeckFile, Face
from printkit.layout.decks.drafts import Deck
from printkit.layout.reading.sealed import SealedReading
from printkit.layout.reading.shaper import Shaper


class RecordedOption(Record):
    rule: str
    verification: int | Literal["none"]
    text: str | None = None
    show: Face | None = None
    picture: str | None = None


class RecordedCard(Record):
    number: int
    title: str
    level: Level
    options: tuple[RecordedOption, ...]
    picture: str | None = None


class RecordedVerificationCard(Record):
    rule: str
    numbers: tuple[int, ...]
    truth: str | None = None


class RecordedDeck(Record):
    """A recorded deck is in the deck format, with its short forms spelled out and every number fixed."""

    name: str
    cards: tuple[RecordedCard, ...]
    verification_cards: tuple[RecordedVerificationCard, ...]
    title: str | None = None
    color: str | None = None
    emblem: str | None = None
    author: str | None = None
    version: str | None = None
    introduction: str | None = None
    cover: str | None = None


def restore_deck(record: RecordedDeck) -> Deck:
    file = DeckFile.model_validate(record.model_dump(exclude_none=True, exclude={"name"}) | {"language": ""})
    return drafted(file, record.name, Shaper(DeckFile, Problems(), SealedReading()))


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
