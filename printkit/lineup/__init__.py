"""A lineup has the cards that a build prints, and the puzzles that its booklet deals from them."""

from dataclasses import replace

from printkit.game.cards import Catalog
from printkit.layout.project import Project
from printkit.lineup.chapters import chapter_headings
from printkit.lineup.request import BookletRequest
from printkit.progress import Progress, silent
from printkit.puzzles.collection import Collection
from printkit.puzzles.puzzle import flattened


class Lineup:
    """Puzzles are dealt when they are first asked for, since most parts can be drawn without them.

    An `earlier` lineup lends its puzzles if the same would be dealt again, as after a change of color in the preview.
    """

    def __init__(self, project: Project, progress: Progress = silent, earlier: "Lineup | None" = None) -> None:
        self._project = project
        self.criteria = project.new_cards
        self.verification = project.new_verification_cards
        self._request = BookletRequest.of(project, self.owned)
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

    def puzzles(self, progress: Progress = silent) -> Collection:
        if self._dealt is None:
            self._dealt = self._request.deal(self._project.places, progress)
        return replace(self._dealt, headings=chapter_headings(self._request.booklet.chapters, self._project.places))

    def _keep_the_cards_of(self, collection: Collection) -> None:
        criteria = {number for puzzle, _ in collection.puzzles for number in flattened(puzzle.cards)}
        numbers = {number for puzzle, _ in collection.puzzles for number in puzzle.numbers or ()}
        self.criteria = [card for card in self.criteria if card.number in criteria]
        self.verification = [card for card in self.verification if numbers.intersection(card.numbers)]
