"""This module states what every kind of kit must answer."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

from printkit.game.cards import Catalog, CriteriaCard, VerificationCard
from printkit.layout.kinds.holdings import Holdings
from printkit.layout.kits.manifest import Manifest
from printkit.layout.kits.stored import StoredKit
from printkit.layout.reading.shaper import PlainData
from printkit.layout.settings.layout import Layout, Objection
from printkit.messages import said

GridName = Literal["own", "retail"]  # whose punch cards read the Verification cards


class Purpose(Enum):
    """A part's purpose decides which kinds of kit have it."""

    CARDS = auto()  # every kit that has cards needs it
    PREPARATION = auto()  # it readies the printer or the cutter for a kind of card
    EQUIPMENT = auto()  # a table needs it once, whatever the decks


class Additions(NamedTuple):
    """The additions count what a build would give its owner."""

    criteria: int
    verification: int
    other_parts: int
    other_news: int  # chapters, and cards to throw away


class KitKind(ABC):
    """The defaults are those of a kit that adds the cards of some decks to what its owner has."""

    stands_alone: ClassVar[bool] = False
    needs_decks: ClassVar[bool] = True  # it reads the default decks where its layout names none

    @property
    def noun(self) -> str:
        """Returns what the index calls the kit."""
        return said("your_expansion")

    @property
    def grid(self) -> GridName:
        return "own"

    @property
    @abstractmethod
    def holdings(self) -> Holdings:
        """Returns what the owner has already."""

    @property
    def base(self) -> "OwnedKit | None":
        """Returns the built kit that this one adds to."""
        return None

    @property
    def bases(self) -> tuple[StoredKit, ...]:
        """Returns all the built kits that this one adds to, the oldest first."""
        return self.base.kits if self.base else ()

    def booklet_name(self, layout: Layout) -> str:
        """Returns the key of the printed word that names the kit's booklet, where no deck does."""
        return "name_expansion"

    @abstractmethod
    def has_part(self, name: str, purpose: Purpose, is_lacking: bool) -> bool:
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
        holdings = self.holdings
        return [card for card in catalog.cards if card.number in asked_for and not holdings.has(card)]

    def new_verification(self, catalog: Catalog, criteria: Iterable[CriteriaCard]) -> list[VerificationCard]:
        """Returns the Verification cards that the kit may print, along with these criteria cards."""
        needed = {number for card in criteria for number in card.verification_numbers}
        known = self.holdings.known.by_verification_number
        return [card for card in self._lacking(catalog) if card.number in needed or card.number not in known]

    def _lacking(self, catalog: Catalog) -> list[VerificationCard]:
        owned = self.holdings.cards.by_verification_number
        return [card for card in catalog.verification_cards if card.number not in owned]

    def cards_of(self, manifest: Manifest) -> Catalog:
        """Returns the cards that the built kit gives its owner."""
        return manifest.printed

    def borrowed(self, manifest: Manifest) -> set[int]:
        """Returns the criteria cards of earlier decks that a built kit may have printed only for its chapters."""
        in_chapters = manifest.puzzles[: sum(len(each.puzzles) for each in manifest.layout.booklet.chapters)]
        verifiers = (each for puzzle in in_chapters for each in puzzle.cards)
        used = {number for each in verifiers for number in (each if isinstance(each, tuple) else [each])}
        return used & (self.holdings.known.by_number.keys() - self.holdings.cards.by_number.keys())

    def promised(self, manifest: Manifest) -> Iterable[VerificationCard]:
        """Returns the Verification cards that the owner must have, besides those of the booklet's puzzles."""
        criteria = map(manifest.catalog.card, manifest.printed.by_number.keys() - self.borrowed(manifest))
        own = [] if manifest.layout.booklet.only_its_cards else self.new_verification(manifest.catalog, criteria)
        return (*self.holdings.cards.verification_cards, *own)


@dataclass(frozen=True)
class OwnedKit:
    """An owned kit stands for itself, together with all that it was built on."""

    stored: StoredKit
    kind: KitKind

    @property
    def kits(self) -> tuple[StoredKit, ...]:
        """Returns the kits that it stands for, the oldest first."""
        return (*self.kind.bases, self.stored)

    @cached_property
    def holdings(self) -> Holdings:
        manifest = self.stored.manifest
        return self.kind.holdings.with_kit(manifest, self.kind.cards_of(manifest))

    def settings_of(self, part: str) -> Layout:
        """Returns the settings that the owner's newest copy of a part was made with, or else the first kit's own."""
        manifest = self.stored.manifest
        if own := manifest.settings_of_part(part):
            return own
        return self.kind.base.settings_of(part) if self.kind.base else manifest.layout
