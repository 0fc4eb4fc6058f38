"""This module holds a deck's cards as they are read, before their Verification cards are settled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from printkit import limits
from printkit.errors import Phrase, Place
from printkit.game.cards import Art, DeckMarks, VerificationCard
from printkit.game.codes import Level, Table
from printkit.game.rules import Rule
from printkit.layout.decks.captions import clauses

NO_CARD = 0


class Example(NamedTuple):
    """A code that the author has listed under `passes` or `fails`."""

    code: int
    should_pass: bool
    place: Place | None


@dataclass(frozen=True)
class DraftOption:
    rule: Rule
    text: Phrase
    wanted: int | None  # the Verification number that the deck asks for
    place: Place | None
    shows_words: bool
    picture: Art | None
    examples: tuple[Example, ...] = ()


@dataclass(frozen=True)
class DraftCard:
    number: int
    title: Phrase
    level: Level
    options: tuple[DraftOption, ...]
    place: Place | None
    picture: Art | None
    is_plain: bool

    @property
    def tables(self) -> tuple[Table, ...]:
        return tuple(option.rule.table for option in self.options)

    @property
    def texts(self) -> list[Phrase]:
        return [text for text in (self.title, *(option.text for option in self.options)) if text]


@dataclass(frozen=True)
class DraftChapter:
    name: Phrase
    story: Phrase
    puzzles: tuple[Phrase, ...]
    stories: tuple[Phrase, ...]  # one for each puzzle

    @property
    def texts(self) -> tuple[Phrase, ...]:
        return self.name, self.story, *self.stories


@dataclass(frozen=True)
class Deck:
    name: str
    cards: tuple[DraftCard, ...]
    fixed: tuple[VerificationCard, ...]
    marks: DeckMarks
    chapters: tuple[DraftChapter, ...]
    language: str  # empty if it is unknown, as for a deck that a kit has recorded
    translations: Mapping[str, Mapping[str, Phrase]]  # by language, then by text
    renumbered: Mapping[int, int] = field(default_factory=dict)  # each card's number now, by that in the deck's file

    @property
    def first(self) -> int:
        return min(card.number for card in self.cards)

    def numbers_from(self, first: int) -> list[int]:
        shift = first - self.first
        return [card.number + shift for card in self.cards]

    def fits_from(self, first: int) -> bool:
        return first >= 1 and max(self.numbers_from(first)) <= limits.CARD_NUMBER

    def numbered_from(self, first: int) -> "Deck":
        """Returns the deck with all its numbers moved by the same amount."""
        return self.numbered(self.numbers_from(first))

    def numbered(self, numbers: Sequence[int]) -> "Deck":
        """Returns the deck with these numbers for its cards, in their order."""
        in_the_file = list(self.renumbered) or [card.number for card in self.cards]
        cards = tuple(replace(card, number=number) for card, number in zip(self.cards, numbers))
        return replace(self, cards=cards, renumbered=dict(zip(in_the_file, numbers)))

    @property
    def is_built_in(self) -> bool:
        return all(card.place and card.place.bundled for card in self.cards)

    @property
    def phrases(self) -> list[str]:
        texts = (text for card in self.cards for text in card.texts)
        return list(dict.fromkeys(clause for text in texts for clause in clauses(text.text)))
