"""A project is a layout with its decks and fonts, ready to build."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from printkit.drawing.fonts import FontFile
from printkit.errors import Place, Problem
from printkit.game.cards import Catalog, CriteriaCard, VerificationCard
from printkit.layout.kinds.kind import KitKind
from printkit.layout.reading.places import KeyPath, Places
from printkit.layout.settings.appearance import FontRole
from printkit.layout.settings.layout import Layout


@dataclass(frozen=True)
class Project:
    layout: Layout
    catalog: Catalog
    font_files: dict[FontRole, FontFile]
    kind: KitKind
    places: Places = field(default_factory=Places)
    asked_for: frozenset[int] = frozenset()  # the criteria cards of the decks that the layout names
    warnings: tuple[Problem, ...] = ()
    without: Callable[[KeyPath], "Project"] | None = None  # reads it again, as if the user hadn't typed this key

    def blame(self, *names: str) -> Place | None:
        return self.places.blame(*names)

    def with_every_card(self) -> "Project":
        """Returns the project with `booklet.only_its_cards` off, so that no puzzle is dealt to choose its cards."""
        return replace(self, layout=self.layout.with_settings("booklet", only_its_cards=False))

    @property
    def new_cards(self) -> list[CriteriaCard]:
        """Returns the criteria cards that are asked for, and that the owner lacks."""
        return self.kind.new_criteria(self.catalog, self.asked_for)

    @property
    def new_verification_cards(self) -> list[VerificationCard]:
        return self.kind.new_verification(self.catalog, self.new_cards)
