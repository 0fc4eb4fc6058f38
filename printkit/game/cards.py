"""Criteria cards, Verification cards, and the catalog that holds a box's worth of both."""

import itertools
from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, get_args

from printkit.chance import digest
from printkit.errors import Location, Phrase, refuse
from printkit.game.codes import CODE_COUNT, CODES, DIGITS, SYMBOLS, VALUES, Level, Symbol, Table
from printkit.game.rules import Rule
from printkit.game.syntax import Node
from printkit.game.vocabulary import VOCABULARY, Topic

PUBLISHED_CARDS = range(1, 49)
PUBLISHED_NUMBERS = range(201, 799)
FIRST_NEW_NUMBER = 10_000
_NUMBERS_PER_SYMBOL = 22_500
_TOPICS: tuple[Topic, ...] = get_args(Topic)


def derived_numbers(table: Table) -> tuple[int, ...]:
    """Returns the five-digit numbers of a new Verification card. Printed boxes depend on this.

    Each symbol has a range of its own, so two cards clash in all four numbers or in none. As on the
    published cards, lozenge and slash ascend while pound and currency descend, so one order serves all.
    """
    up = digest("verification", f"{table:032x}") % _NUMBERS_PER_SYMBOL
    down = _NUMBERS_PER_SYMBOL - 1 - up
    return tuple(
        FIRST_NEW_NUMBER + index * _NUMBERS_PER_SYMBOL + step for index, step in enumerate((up, down, up, down))
    )


@dataclass(frozen=True)
class VerificationCard:
    numbers: tuple[int, ...]  # one for each symbol
    rule: Rule = field(compare=False)
    place: Location | None = field(default=None, compare=False)

    @property
    def number(self) -> int:
        return self.numbers[0]

    @property
    def is_short(self) -> bool:
        return self.number < FIRST_NEW_NUMBER


@dataclass(frozen=True)
class Art:
    """A piece of art is a designer's picture, as a PNG or a JPEG of a size that is fit to keep."""

    data: bytes = field(repr=False)
    pixels: tuple[int, int]
    place: Location | None = field(default=None, compare=False)


@dataclass(frozen=True)
class DeckMarks:
    """A deck's marks tell its cards from others, and its booklet too."""

    title: Phrase = field(default_factory=Phrase)
    color: Phrase = field(default_factory=Phrase)
    emblem: Art | None = None
    author: Phrase = field(default_factory=Phrase)
    version: Phrase = field(default_factory=Phrase)
    introduction: Phrase = field(default_factory=Phrase)
    cover: Art | None = None

    def __bool__(self) -> bool:
        return bool(self.title or self.color or self.emblem or self.has_front_matter)

    @property
    def has_front_matter(self) -> bool:
        return bool(self.author or self.version or self.introduction or self.cover)


@dataclass(frozen=True)
class Option:
    rule: Rule
    text: Phrase = field(default_factory=Phrase)
    verification: VerificationCard | None = None
    place: Location | None = field(default=None, compare=False)
    shows_words: bool = False  # its text, large, in place of the formula
    picture: Art | None = None

    @property
    def table(self) -> Table:
        return self.rule.table

    @property
    def is_worded(self) -> bool:
        """Tells whether the card has the text in place of a formula, because it is asked for or says more."""
        return self.shows_words or bool(self.text and self.rule.is_vague)


@dataclass(frozen=True, eq=False)
class CriteriaCard:
    number: int
    title: Phrase
    level: Level
    options: tuple[Option, ...]
    deck: str = ""
    place: Location | None = None
    picture: Art | None = None
    marks: DeckMarks = field(default_factory=DeckMarks)
    is_plain: bool = False  # it goes without the stock picture of its question

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        return tuple(option.table for option in self.options)

    @cached_property
    def verification_look(self) -> str | None:
        """Returns what the backs of its Verification cards show: None for short numbers, or else the deck's title."""
        is_short = any(option.verification and option.verification.is_short for option in self.options)
        return None if is_short else self.marks.title.text

    @property
    def face(self) -> object:
        """Returns a value that is equal for two cards if they are printed alike."""
        options = [(each.rule.stored, each.table, each.text, each.shows_words, each.picture) for each in self.options]
        marks = (self.marks.title, self.marks.color, self.marks.emblem)
        return self.number, self.title, self.level, options, self.picture, self.is_plain, marks

    @property
    def verification_numbers(self) -> set[int]:
        return {option.verification.number for option in self.options if option.verification}


def overlap(tables: Iterable[Table]) -> bool:
    return any(one & other for one, other in itertools.combinations(tables, 2))


@dataclass(frozen=True, eq=False)
class Catalog:
    """Every card of a layout's decks, in number order."""

    cards: tuple[CriteriaCard, ...]
    verification_cards: tuple[VerificationCard, ...]

    @cached_property
    def by_number(self) -> dict[int, CriteriaCard]:
        return {card.number: card for card in self.cards}

    @cached_property
    def by_verification_number(self) -> dict[int, VerificationCard]:
        return {number: card for card in self.verification_cards for number in card.numbers}

    def card(self, number: int) -> CriteriaCard:
        if number not in self.by_number:
            remedy = "'printkit criteria list' shows the cards. For another deck's, name its --layout or its --kit."
            raise refuse(f"There is no criteria card {number} in these decks.", remedy)
        return self.by_number[number]

    @property
    def meanings(self) -> object:
        """Returns all that a puzzle depends on: the cards' numbers, levels and tables, without their words."""
        criteria = [
            (
                card.number,
                card.level,
                [(each.table, each.verification and each.verification.number) for each in card.options],
            )
            for card in self.cards
        ]
        return criteria, [(card.numbers, card.rule.table) for card in self.verification_cards]

    def limited_to(self, criteria: Container[int], verification: Container[int]) -> "Catalog":
        """Returns the catalog with these cards only.

        An option without its Verification card is still shown, but never dealt.
        """

        def kept(option: Option) -> Option:
            is_there = option.verification and option.verification.number in verification
            return option if is_there else replace(option, verification=None)

        cards = (
            replace(card, options=tuple(map(kept, card.options))) for card in self.cards if card.number in criteria
        )
        return Catalog(tuple(cards), tuple(card for card in self.verification_cards if card.number in verification))

    def with_other_rules_in(self, later: "Catalog") -> list[int]:
        """Returns the criteria cards that a later catalog lacks, or has with other truth tables."""
        now = {card.number: card.tables for card in later.cards}
        return [card.number for card in self.cards if now.get(card.number) != card.tables]

    def first_user_of(self, verification: VerificationCard) -> CriteriaCard | None:
        return next((card for card in self.cards if verification.number in card.verification_numbers), None)

    def symbol_of(self, number: int) -> Symbol:
        return SYMBOLS[self.by_verification_number[number].numbers.index(number)]


NO_CARDS = Catalog((), ())


# What kind of question a card asks


def topic_of(card: CriteriaCard) -> Topic:
    return Counter(_topic(option.rule.tree) for option in card.options).most_common(1)[0][0]


def _topic(rule: Node) -> Topic:
    return min(map(_own_topic, rule.walk()), key=_TOPICS.index)


def _own_topic(node: Node) -> Topic:
    if node.kind in VOCABULARY:
        return VOCABULARY[node.kind].topic
    numbers = [part.value for part in node.parts if part.kind == "number"]
    if node.kind == "compare" and len(node.parts) > 2 and not numbers:
        return "repeat" if set(node.signs) <= {"==", "!="} else "order"
    if node.kind == "%" and numbers == [2]:
        return "parity"
    if node.kind == "^" or (node.kind == "*" and not numbers):
        return "product"
    return "sum" if node.kind == "+" else "compare"


def values_that_pass(table: Table) -> tuple[int, set[int]] | None:
    """Returns the place of a digit and its values that pass, if the rule asks about that digit alone."""
    passing = [code for index, code in enumerate(CODES) if table >> index & 1]
    for place in range(len(DIGITS)):
        values = {code[place] for code in passing}
        if len(passing) == len(values) * CODE_COUNT // len(VALUES):
            return place, values
    return None


class Design(NamedTuple):
    digit: int  # its place in the code
    value: int


DESIGNS = [Design(digit, value) for digit in range(len(DIGITS)) for value in VALUES]
