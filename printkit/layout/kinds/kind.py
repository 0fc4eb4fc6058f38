"""This module states what every kind of kit must answer."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

from printkit.game.cards import NO_CARDS, Catalog, CriteriaCard, VerificationCard
from printkit.layout.kits.manifest import Manifest
from printkit.layout.kits.stored import StoredKit
from printkit.layout.reading.shaper import PlainData
from printkit.layout.settings.layout import Layout, Objection

GridName = Literal["own", "retail"]  # whose punch cards read the Verification cards


class Purpose(Enum):
    """A part's purpose decides which kinds of kit have it."""

    CARDS = auto()  # every kit that has cards needs it
    PREPARATION = auto()  # it readies the printer or the cutter for a kind of card
    EQUIPMENT = auto()  # a table needs it once, whatever the decks


@dataclass(frozen=True)
class Holdings:
    """The holdings are what the owner has before a kit is made."""

    known: Catalog = NO_CARDS  # the cards whose numbers are settled, even if they were never printed
    cards: Catalog = NO_CARDS
    puzzles: tuple[tuple[int, ...], ...] = ()  # the Verification numbers of each
    parts: frozenset[str] = frozenset()
    punch_sets: int = 0


class Additions(NamedTuple):
    """The additions count what a build would give its owner."""

    criteria: int
    verification: int
    other_parts: int


class KitKind(ABC):
    """The defaults are those of a kit that adds the cards of some decks to what its owner has."""

    noun: ClassVar[str] = "expansion"
    grid: ClassVar[GridName] = "own"
    stands_alone: ClassVar[bool] = False
    needs_decks: ClassVar[bool] = True  # it reads the default decks where its layout names none

    @property
    @abstractmethod
    def holdings(self) -> Holdings:
        """Returns what the owner has already."""

    @property
    def base(self) -> StoredKit | None:
        """Returns the built kit that this one adds to."""
        return None

    @abstractmethod
    def has_part(self, purpose: Purpose, is_lacking: bool) -> bool:
        """Tells whether the kit has a part. `is_lacking` says that the owner doesn't have it yet."""

    @abstractmethod
    def inherited(self, keeps_language: bool) -> PlainData:
        """Returns the settings that take the place of the defaults, so that new cards look like the owner's."""

    @abstractmethod
    def recorded(self, home: Path) -> dict[str, object]:
        """Returns the keys by which the manifest of a kit in this folder tells its kind."""

    def objections(self, layout: Layout, additions: Additions) -> Iterator[Objection]:
        """Yields the reasons why the layout can't make a kit of this kind."""
        yield from ()

    def new_criteria(self, catalog: Catalog, asked_for: Container[int]) -> list[CriteriaCard]:
        """Returns the criteria cards that the kit may print. `asked_for` has those of the decks that it names."""
        owned = self.holdings.cards.by_number
        return [card for card in catalog.cards if card.number in asked_for and card.number not in owned]

    def new_verification(self, catalog: Catalog, criteria: Iterable[CriteriaCard]) -> list[VerificationCard]:
        """Returns the Verification cards that the kit may print, along with these criteria cards."""
        needed = {number for card in criteria for number in card.verification_numbers}
        known = self.holdings.known.by_verification_number
        return [card for card in self._lacking(catalog) if card.number in needed or card.number not in known]

    def _lacking(self, catalog: Catalog) -> list[VerificationCard]:
        owned = self.holdings.cards.by_verification_number
        return [card for card in catalog.verification_cards if card.number not in owned]

    def playable(self, manifest: Manifest) -> Catalog:
        """Returns the cards that the owner of the built kit can deal puzzles from."""
        return manifest.catalog

    def promised(self, manifest: Manifest) -> Iterable[VerificationCard]:
        """Returns the Verification cards that the owner must have, besides those of the booklet's puzzles."""
        return () if manifest.layout.booklet.only_its_cards else manifest.catalog.verification_cards
