"""The keys of a deck file, and a deck as it is read, before its Verification cards are settled."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from printkit import limits
from printkit.config.settings import Chapter
from printkit.config.values import (
    LINES,
    PICTURE,
    TEXT,
    BadValue,
    Color,
    FormatVersion,
    Paragraphs,
    Section,
    ValueKind,
    Wording,
    choice,
    or_none,
    several,
    whole,
)
from printkit.decks.captions import clauses
from printkit.errors import Location, Phrase, quoted
from printkit.game.cards import Art, DeckMarks, VerificationCard
from printkit.game.codes import SYMBOLS, Level, Table, parse_code
from printkit.game.rules import Rule
from printkit.resources import FORMAT
from printkit.spelling import plain

NO_CARD = 0
_VERIFICATION_NUMBER = whole(limits.CARD_NUMBER + 1, 99_999)
Face = Literal["formula", "words"]
_Show = Annotated[Face | None, choice(Face, text="words", rule="formula")]
_PictureFile = Annotated[str, PICTURE]
_CODE = {"type": ["string", "integer"]}


# A deck as it is read


class Example(NamedTuple):
    """A code that the author has listed under `passes` or `fails`."""

    code: int
    should_pass: bool
    place: Location | None


@dataclass(frozen=True)
class DraftOption:
    rule: Rule
    text: Phrase
    wanted: int | None  # the Verification number that the deck asks for
    place: Location | None
    shows_words: bool
    picture: Art | None
    examples: tuple[Example, ...] = ()


@dataclass(frozen=True)
class DraftCard:
    number: int
    title: Phrase
    level: Level
    options: tuple[DraftOption, ...]
    place: Location | None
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


# The file


def _read_codes(typed: object) -> tuple[int, ...]:
    """Reads [125, 334], or a cell such as '125, 334', which a spreadsheet may have made 125334 or 125.334."""
    text = plain(" ".join(map(TEXT.read, typed)) if isinstance(typed, list) else TEXT.read(typed))
    words = [word for word in re.split(r"(?:[.,]0\b|[\s,;.|/])+", text.replace("-", "")) if word]
    for word in words:
        if not re.fullmatch("(?:[1-5]{3})+", word):
            raise BadValue(
                f"{quoted(word)} is not a code.", "List codes of three digits from 1 to 5, such as 125, 334."
            )
    return tuple(map(parse_code, re.findall("...", "".join(words))))


_Codes = Annotated[tuple[int, ...], ValueKind(_read_codes, {"anyOf": [{"type": "array", "items": _CODE}, _CODE]})]


class OptionEntry(Section):
    rule: Wording = ""
    each: Wording = ""
    compare: Wording = ""
    text: Annotated[tuple[str, ...], several(LINES, 0, limits.OPTIONS, split=False)] = ()
    verification: Annotated[int | None, or_none(_VERIFICATION_NUMBER, NO_CARD)] = None
    show: _Show = None
    picture: _PictureFile = ""
    passes: _Codes = ()
    fails: _Codes = ()


class CardEntry(Section):
    number: Annotated[int, whole(1, limits.CARD_NUMBER)]
    title: Annotated[str, LINES]
    level: Annotated[Level | None, choice(Level)] = None
    options: list[OptionEntry]
    show: _Show = None
    picture: _PictureFile = ""


class FixedEntry(Section):
    rule: Wording
    numbers: Annotated[tuple[int, ...], several(_VERIFICATION_NUMBER, len(SYMBOLS), len(SYMBOLS))]
    truth: Wording = ""  # in hex, for the rule `otherwise`, which means nothing away from its card


class DeckFile(Section):
    format: FormatVersion = FORMAT
    name: Wording = ""
    title: Wording = ""  # what its cards print, if not its name
    color: Color = ""
    emblem: _PictureFile = ""
    author: Wording = ""
    version: Wording = ""
    introduction: Paragraphs = ""
    cover: _PictureFile = ""
    picture: Annotated[Literal["none"] | None, choice(Literal["none"])] = None  # no card has the stock picture
    language: Wording = "en"  # that it is written in
    translations: dict[str, dict[str, Wording]] = Field(default_factory=dict)  # by language, then by text
    chapters: list[Chapter] = Field(default_factory=list)
    names: dict[str, Wording] = Field(default_factory=dict)
    cards: list[CardEntry]
    verification_cards: list[FixedEntry] = Field(default_factory=list)
