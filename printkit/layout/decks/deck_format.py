"""This module declares the keys of a deck file."""

import re
from typing import Annotated, Literal

from pydantic import Field

from printkit import limits
from printkit.errors import quoted
from printkit.game.codes import SYMBOLS, Level, parse_code
from printkit.layout.decks.drafts import NO_CARD
from printkit.layout.reading.section import Color, FormatVersion, Paragraphs, Section, Wording
from printkit.layout.reading.values import LINES, PICTURE, TEXT, BadValue, ValueKind, choice, or_none, several, whole
from printkit.layout.settings.chapters import Chapter
from printkit.resources import FORMAT
from printkit.spelling import plain

_VERIFICATION_NUMBER = whole(limits.CARD_NUMBER + 1, 99_999)


Face = Literal["formula", "words"]


_Show = Annotated[Face | None, choice(Face, text="words", rule="formula")]


_PictureFile = Annotated[str, PICTURE]


def _read_codes(typed: object) -> tuple[int, ...]:
    """Reads [125, 334], or a cell such as '125, 334', which a spreadsheet may have made 125334 or 125.334."""
    text = plain(" ".join(map(TEXT.read, typed)) if isinstance(typed, list) else TEXT.read(typed))
    words = [word for word in re.split(r"[\s,;.|/]+", text.replace("-", "")) if word]
    for word in words:
        if not re.fullmatch("(?:[1-5]{3})+", word):
            raise BadValue(f"{quoted(word)} is no code.", "List codes of three digits from 1 to 5, such as 125, 334.")
    return tuple(map(parse_code, re.findall("...", "".join(words))))


_CODE = {"type": ["string", "integer"]}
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
