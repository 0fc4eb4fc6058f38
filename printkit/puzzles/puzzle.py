"""A puzzle is the cards that lie face up, and the options that lie face down."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

from printkit.game.cards import CriteriaCard, Option
from printkit.game.codes import EVERY_CODE, LEVELS, SYMBOLS, Level, Mode, Symbol, Table

FaceUp = Sequence[Sequence[CriteriaCard]]  # for each verifier, the cards whose options it may use


def common(tables: Sequence[Table]) -> Table:
    return reduce(operator.and_, tables, EVERY_CODE)


def redundant(tables: Sequence[Table]) -> list[int]:
    """Returns the verifiers that could be left out without letting another code through."""
    return [index for index in range(len(tables)) if common([*tables[:index], *tables[index + 1 :]]) == common(tables)]


def is_valid(tables: Sequence[Table]) -> bool:
    return common(tables).bit_count() == 1 and not redundant(tables)


def level_of(face_up: FaceUp) -> Level:
    """Returns a puzzle's level. A verifier has that of its harder card, and too few hard ones make it 'standard'."""
    ranks = [max(LEVELS.index(card.level) for card in cards) for cards in face_up]
    if ranks.count(LEVELS.index("hard")) >= len(ranks) - 2:
        return "hard"
    return "standard" if any(ranks) else "easy"


@dataclass(frozen=True)
class Verifier:
    cards: tuple[CriteriaCard, ...]  # two in Extreme
    option: Option


@dataclass(frozen=True)
class Puzzle:
    mode: Mode
    symbol: Symbol
    verifiers: tuple[Verifier, ...]

    @property
    def tables(self) -> list[Table]:
        return [verifier.option.table for verifier in self.verifiers]

    @property
    def code(self) -> int:
        return common(self.tables).bit_length() - 1

    @property
    def face_up(self) -> list[tuple[CriteriaCard, ...]]:
        """Returns the cards as players see them. In Nightmare that is number order, whichever verifier uses which."""
        cards = [verifier.cards for verifier in self.verifiers]
        return sorted(cards, key=lambda each: each[0].number) if self.mode == "nightmare" else cards

    @property
    def numbers(self) -> list[int]:
        cards = (verifier.option.verification for verifier in self.verifiers)
        return [card.numbers[SYMBOLS.index(self.symbol)] for card in cards if card]


def card_numbers(face_up: FaceUp) -> list[int | tuple[int, ...]]:
    return [cards[0].number if len(cards) == 1 else tuple(card.number for card in cards) for cards in face_up]


def flattened(cards: Iterable[int | tuple[int, ...]]) -> list[int]:
    """Returns the numbers of a puzzle's criteria cards, with Extreme's pairs taken apart."""
    return [number for each in cards for number in (each if isinstance(each, tuple) else (each,))]
