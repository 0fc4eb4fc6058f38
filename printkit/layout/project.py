"""A project is a layout with its decks and fonts, ready to build."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from printkit.drawing.fonts import FontFile
from printkit.errors import Place, Problem
from printkit.game.cards import Catalog, CriteriaCard, VerificationCard
from printkit.layout.decks.drafts import Deck
from printkit.layout.decks.versions import in_step_with
from printkit.layout.kinds.kind import KitKind
from printkit.layout.language_codes import language_code
from printkit.layout.reading.places import KeyPath, Places
from printkit.layout.settings.appearance import FontRole
from printkit.layout.settings.layout import Layout
from printkit.messages import Language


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

    @property
    def language(self) -> Language:
        return Language.of(language_code(self.layout.language), self.layout.text)

    def blame(self, *names: str) -> Place | None:
        return self.places.blame(*names)

    def numbers_of(self, deck: Deck) -> list[int]:
        """Returns the numbers that the cards of one of its decks have here, where they may have been renumbered."""
        return [card.number for card in in_step_with(deck, self.catalog).cards]

    def with_every_card(self) -> "Project":
        """Returns the project with `booklet.only_its_cards` off, so that no puzzle is dealt to choose its cards."""
        return replace(self, layout=self.layout.with_settings("booklet", only_its_cards=False))

    @property
    def new_cards(self) -> list[CriteriaCard]:
        """Returns the criteria cards that are asked for, and that the owner lacks."""
        return self.kind.new_criteria(self.catalog, self.asked_for)

    @property
    def outdated_cards(self) -> list[CriteriaCard]:
        """Returns the owner's criteria cards that a new version of their deck changes or drops."""
        now = {card.number: card.face for card in self.catalog.cards}
        return [card for card in self.kind.holdings.cards.cards if now.get(card.number) != card.face]

    @property
    def new_verification_cards(self) -> list[VerificationCard]:
        return self.kind.new_verification(self.catalog, self.new_cards)
