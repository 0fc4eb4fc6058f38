"""This module holds a deck's cards as they are read, before their Verification cards are settled."""

from dataclasses import dataclass

from printkit.errors import Phrase, Place
from printkit.game.cards import Art, DeckMarks, VerificationCard
from printkit.game.codes import Level
from printkit.game.rules import Rule
from printkit.layout.decks.captions import clauses

NO_CARD = 0


@dataclass(frozen=True)
class DraftOption:
    rule: Rule
    text: Phrase
    wanted: int | None  # the Verification number that the deck asks for
    place: Place | None
    shows_words: bool
    picture: Art | None


@dataclass(frozen=True)
class DraftCard:
    number: int
    title: Phrase
    level: Level
    options: tuple[DraftOption, ...]
    place: Place | None
    picture: Art | None

    @property
    def texts(self) -> list[Phrase]:
        return [text for text in (self.title, *(option.text for option in self.options)) if text]


@dataclass(frozen=True)
class Deck:
    name: str
    cards: tuple[DraftCard, ...]
    fixed: tuple[VerificationCard, ...]
    marks: DeckMarks

    @property
    def is_built_in(self) -> bool:
        return all(card.place and card.place.bundled for card in self.cards)

    @property
    def phrases(self) -> list[str]:
        texts = (text for card in self.cards for text in card.texts)
        return list(dict.fromkeys(clause for text in texts for clause in clauses(text.text)))
