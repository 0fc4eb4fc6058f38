"""A layout with its decks, ready to build."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from printkit.errors import Place, Problem
from printkit.game.cards import Catalog, CriteriaCard, VerificationCard
from printkit.layout.kits.manifest import Manifest
from printkit.layout.reading.shaper import KeyPath
from printkit.layout.settings.appearance import FontRole
from printkit.layout.settings.layout import Layout


def blame(places: dict[KeyPath, Place], *names: str) -> Place | None:
    """Of the settings behind a problem, the first that the user typed; failing that, the first."""
    found = [places[key] for name in names if (key := tuple(name.split("."))) in places]
    return next((place for place in found if not place.bundled), found[0] if found else None)


@dataclass(frozen=True)
class Base:
    """The kit that an expansion adds to."""

    folder: Path | None  # None for a bought box, whose manifest lists its cards and no files
    manifest: Manifest
    is_topped_up: bool = False  # it gets every card and part that it lacks
    asked_for: frozenset[int] = frozenset()  # the criteria cards of the decks that the expansion names


@dataclass(frozen=True)
class Project:
    layout: Layout
    catalog: Catalog
    font_files: dict[FontRole, Path]
    base: Base | None = None
    places: dict[KeyPath, Place] = field(default_factory=dict)
    warnings: tuple[Problem, ...] = ()
    without: Callable[[KeyPath], "Project"] | None = None  # reads it again, as if the user hadn't typed this key

    def blame(self, *names: str) -> Place | None:
        return blame(self.places, *names)

    @property
    def new_cards(self) -> list[CriteriaCard]:
        """The criteria cards that are asked for, and that no base kit has."""
        if not self.base:
            return list(self.catalog.cards)
        lacking = (card for card in self.catalog.cards if card.number not in self.base.manifest.printed.by_number)
        return [card for card in lacking if self.base.is_topped_up or card.number in self.base.asked_for]

    @property
    def new_verification_cards(self) -> list[VerificationCard]:
        if not self.base:
            return list(self.catalog.verification_cards)
        old = self.base.manifest
        needed = {number for card in self.new_cards for number in card.verification_numbers}
        return [
            card
            for card in self.catalog.verification_cards
            if card.number not in old.printed.by_verification_number
            and (
                self.base.is_topped_up or card.number in needed or card.number not in old.catalog.by_verification_number
            )
        ]
