"""This module declares the keys of a deck file."""

from typing import Annotated, Literal

from pydantic import Field

from printkit import limits
from printkit.game.codes import SYMBOLS, Level
from printkit.layout.decks.drafts import NO_CARD
from printkit.layout.reading.section import Color, FormatVersion, Paragraphs, Section, Wording
from printkit.layout.reading.values import LINES, PICTURE, choice, or_none, several, whole
from printkit.layout.settings.chapters import Chapter
from printkit.resources import FORMAT

_VERIFICATION_NUMBER = whole(limits.CARD_NUMBER + 1, 99_999)


Face = Literal["formula", "words"]


_Show = Annotated[Face | None, choice(Face, text="words", rule="formula")]


_PictureFile = Annotated[str, PICTURE]


class OptionEntry(Section):
    rule: Wording = ""
    each: Wording = ""
    compare: Wording = ""
    text: Annotated[tuple[str, ...], several(LINES, 0, limits.OPTIONS, split=False)] = ()
    verification: Annotated[int | None, or_none(_VERIFICATION_NUMBER, NO_CARD)] = None
    show: _Show = None
    picture: _PictureFile = ""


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
