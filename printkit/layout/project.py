"""A layout with its decks, ready to build."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from printkit.errors import Place, Problem
from printkit.game.cards import Catalog, CriteriaCard, VerificationCard
from printkit.layout.appearance import FontRole
from printkit.layout.manifest import Manifest
from printkit.layout.settings import Layout
from printkit.layout.shaper import KeyPath


def blame(places: dict[KeyPath, Place], *names: str) -> Place | None:
    """Of the settings behind a problem, the first that the user typed; failing that, the first."""
    found = [places[key] for name in names if (key := tuple(name.split("."))) in places]
    return next((place for place in found if not place.bundled), found[0] if found else None)


@dataclass(frozen=True)
class Base:
    """The kit that an expansion adds to."""

    folder: Path
    manifest: Manifest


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
        """The criteria cards that this build prints."""
        printed = self.base.manifest.catalog.by_number if self.base else {}
        return [card for card in self.catalog.cards if card.number not in printed]

    @property
    def new_verification_cards(self) -> list[VerificationCard]:
        printed = self.base.manifest.catalog.by_verification_number if self.base else {}
        return [card for card in self.catalog.verification_cards if card.number not in printed]
