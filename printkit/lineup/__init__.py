"""A lineup has the cards that a build prints, and the puzzles that its booklet deals from them."""

from collections.abc import Sequence
from dataclasses import replace

from printkit.game.cards import Catalog, CriteriaCard
from printkit.game.labels import Kind
from printkit.layout.kinds.kind import Purpose
from printkit.layout.project import Project
from printkit.lineup.chapters import chapter_headings, chapter_puzzles, puzzle_stories
from printkit.lineup.request import BookletRequest
from printkit.progress import Progress, silent
from printkit.puzzles.collection import Collection
from printkit.puzzles.puzzle import Puzzle, flattened


class Lineup:
    """Puzzles are dealt when they are first asked for, since most parts can be drawn without them.

    An `earlier` lineup lends its puzzles if the same would be dealt again, as after a change of color in the preview.
    """

    def __init__(self, project: Project, progress: Progress = silent, earlier: "Lineup | None" = None) -> None:
        self._project = project
        self.criteria = project.new_cards
        self.verification = project.new_verification_cards
        dealt_from = self.owned
        may_borrow = project.kind.has_part(Kind.CRITERIA, Purpose.CARDS, is_lacking=False)
        chapters = project.layout.booklet.chapters
        chosen = chapter_puzzles(chapters, project.catalog if may_borrow else dealt_from, project.places)
        self._request = BookletRequest.of(project, dealt_from, chosen)
        self._add_the_cards_of(chosen)
        self._dealt: Collection | None = earlier._dealt if earlier and earlier._request == self._request else None
        if project.layout.booklet.only_its_cards:
            self._keep_the_cards_of(self.puzzles(progress))

    @property
    def owned(self) -> Catalog:
        """Returns all the cards that the owner has, once this build is made."""
        had = self._project.kind.holdings.cards
        criteria = {card.number for card in (*had.cards, *self.criteria)}
        verification = {card.number for card in (*had.verification_cards, *self.verification)}
        return self._project.catalog.limited_to(criteria, verification)

    @property
    def subjects(self) -> list[CriteriaCard]:
        """Returns the cards that the booklet is about: those that are printed, and those of its chapters' decks."""
        project = self._project
        named = (card for card in project.catalog.cards if card.number in project.asked_for)
        return [*self.criteria, *(named if project.layout.booklet.chapters else ())]

    def puzzles(self, progress: Progress = silent) -> Collection:
        if self._dealt is None:
            self._dealt = self._request.deal(progress)
        chapters = self._request.booklet.chapters
        places = self._project.places
        return replace(
            self._dealt, headings=chapter_headings(chapters, places), stories=puzzle_stories(chapters, places)
        )

    def _add_the_cards_of(self, puzzles: Sequence[Puzzle]) -> None:
        """Adds just the cards that these puzzles need, and that the owner would lack."""
        catalog = self._project.catalog
        owned = self.owned
        criteria = {card.number for puzzle in puzzles for cards in puzzle.face_up for card in cards}
        numbers = {number for puzzle in puzzles for number in puzzle.numbers} - owned.by_verification_number.keys()
        criteria = (criteria - owned.by_number.keys()) | {card.number for card in self.criteria}
        numbers |= {card.number for card in self.verification}
        self.criteria = [card for card in catalog.cards if card.number in criteria]
        self.verification = [card for card in catalog.verification_cards if numbers.intersection(card.numbers)]

    def _keep_the_cards_of(self, collection: Collection) -> None:
        criteria = {number for puzzle, _ in collection.puzzles for number in flattened(puzzle.cards)}
        numbers = {number for puzzle, _ in collection.puzzles for number in puzzle.numbers or ()}
        self.criteria = [card for card in self.criteria if card.number in criteria]
        self.verification = [card for card in self.verification if numbers.intersection(card.numbers)]
