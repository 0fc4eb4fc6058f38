"""This module gathers all that decides a booklet's puzzles, and deals them."""

from dataclasses import dataclass, field

from printkit.game.cards import Catalog
from printkit.game.codes import Level, Table, code_name
from printkit.layout.project import Project
from printkit.layout.settings.parts import Booklet
from printkit.progress import Progress
from printkit.puzzles.budget import deal_within
from printkit.puzzles.collection import Collection, Order
from printkit.puzzles.puzzle import Puzzle
from printkit.puzzles.rating import Rating
from printkit.puzzles.summary import summarize


@dataclass(frozen=True)
class BookletRequest:
    """Two requests are equal if they deal the same puzzles. The cards' words and pictures make no difference."""

    booklet: Booklet
    featured: frozenset[int]  # each puzzle uses one of these cards
    known: frozenset[frozenset[Table]]  # the puzzles that the owner has already
    meanings: tuple[object, ...]  # the cards' numbers, levels and rules
    cards: Catalog = field(compare=False)
    chosen: list[Puzzle] = field(compare=False)  # the chapters' puzzles

    @classmethod
    def of(cls, project: Project, cards: Catalog, chosen: list[Puzzle]) -> "BookletRequest":
        featured = () if project.kind.stands_alone else (card.number for card in project.new_cards)
        known = project.kind.holdings.played
        meanings = [
            (card.number, card.level, card.tables, [each.verification for each in card.options]) for card in cards.cards
        ]
        everything = (*meanings, cards.verification_cards)
        return cls(project.layout.booklet, frozenset(featured), known, everything, cards, chosen)

    def deal(self, progress: Progress) -> Collection:
        """Returns the chapters' puzzles, followed by those that are dealt."""
        booklet = self.booklet
        chosen = self.chosen
        counts: dict[Level, int] = {"easy": booklet.easy, "standard": booklet.standard, "hard": booklet.hard}
        known = self.known | {frozenset(each.tables) for each in chosen}
        order = Order(
            counts, booklet.modes, booklet.verifiers, booklet.seed, self.featured, known, booklet.answers_per_card
        )
        dealt = deal_within(self.cards, order, booklet.criteria_cards, booklet.verification_cards, progress)
        rated = [(summarize(Rating(each.face_up, each.mode), each), code_name(each.code)) for each in chosen]
        return Collection(rated + dealt.puzzles, dealt.shortfalls)
