"""What the user asks for: a layout with its decks and fonts, and the box that it adds to."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from printkit.box.boxes import Box
from printkit.box.manifest import Scope
from printkit.config.files import FontFile
from printkit.config.layout import Layout
from printkit.config.settings import FontRole
from printkit.config.shaping import SourceMap
from printkit.decks.format import Deck
from printkit.decks.versions import in_step_with
from printkit.errors import Location, Problem, Problems
from printkit.game.cards import Catalog, CriteriaCard, VerificationCard
from printkit.puzzles.puzzle import flattened
from printkit.text import AnyText, Language, Text, joined, said


@dataclass(frozen=True)
class Project:
    layout: Layout
    catalog: Catalog
    font_files: dict[FontRole, FontFile]
    scope: Scope
    box: Box
    places: SourceMap = field(default_factory=SourceMap)
    asked_for: frozenset[int] = frozenset()  # the criteria cards of the decks that the layout names
    warnings: tuple[Problem, ...] = ()

    @property
    def language(self) -> Language:
        return Language.named(self.layout.language, self.layout.text)

    @property
    def stands_alone(self) -> bool:
        return self.scope is Scope.BOX

    def blame(self, *names: str) -> Location | None:
        return self.places.blame(*names)

    def numbers_of(self, deck: Deck) -> list[int]:
        """Returns the numbers that the cards of one of its decks have here, where they may have been renumbered."""
        return [card.number for card in in_step_with(deck, self.catalog).cards]

    @property
    def new_cards(self) -> list[CriteriaCard]:
        """Returns the criteria cards that are asked for, and that the owner lacks."""
        if not self.scope.has_cards:
            return []
        wanted = self.catalog.by_number if self.scope is Scope.TOP_UP else self.asked_for
        return [card for card in self.catalog.cards if card.number in wanted and not self.box.has(card)]

    @property
    def new_verification_cards(self) -> list[VerificationCard]:
        return self.box.verification_for(self.scope, self.catalog, self.new_cards)

    @property
    def outdated_cards(self) -> list[CriteriaCard]:
        """Returns the owner's criteria cards that a new version of their deck changes or drops."""
        now = {card.number: card.face for card in self.catalog.cards}
        return [card for card in self.box.cards.cards if now.get(card.number) != card.face]

    def revision_notes(self) -> Iterator[Text]:
        """Tells the owner what a new version of a deck makes useless."""
        had = self.box.cards
        catalog = self.catalog
        replaced = [card.number for card in self.outdated_cards if card.number in catalog.by_number]
        dropped = [card.number for card in self.outdated_cards if card.number not in catalog.by_number]
        unused = [card.number for card in had.verification_cards if card not in catalog.verification_cards]
        of_other_rules = set(had.with_other_rules_in(catalog))
        broken = [each for each in self.box.puzzles if of_other_rules.intersection(flattened(each.cards))]
        for key, cards in (("revision_replaced", replaced), ("revision_dropped", dropped), ("revision_unused", unused)):
            if cards:
                yield said(key, count=len(cards), cards=joined(cards, ", "))
        for booklet in dict.fromkeys(each.booklet for each in broken):
            numbers = joined((each.number for each in broken if each.booklet == booklet), ", ")
            yield said("revision_broken", booklet=booklet or said("booklet"), puzzles=numbers)


class Inspection:
    """What every check of a project is given. Its `settings` are the keys that may be to blame, the likeliest first."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.layout = project.layout
        self.problems = Problems()
        self.warnings = Problems()

    def need(self, holds: bool, message: AnyText, remedy: AnyText, *settings: str) -> bool:
        if not holds:
            self.problems.add(message, remedy, self.project.blame(*settings))
        return holds

    def warn(self, message: AnyText, remedy: AnyText, *settings: str) -> None:
        self.warnings.add(message, remedy, self.project.blame(*settings))
