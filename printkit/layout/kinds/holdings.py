"""The holdings are all that an owner has, from a whole box and from each kit that was added to it."""

from dataclasses import dataclass

from printkit.game.cards import NO_CARDS, Catalog, CriteriaCard
from printkit.game.codes import Table
from printkit.game.labels import Kind
from printkit.layout.kits.manifest import Manifest, PrintedPuzzle


@dataclass(frozen=True)
class Holdings:
    known: Catalog = NO_CARDS  # the cards whose numbers are settled, even if they were never printed
    cards: Catalog = NO_CARDS
    puzzles: tuple[PrintedPuzzle, ...] = ()  # of all the booklets, the oldest first
    answer_tables: int = 0
    parts: frozenset[str] = frozenset()
    punch_sets: int = 0
    chapters: frozenset[tuple[str, ...]] = frozenset()  # each as its puzzles were typed

    def has(self, card: CriteriaCard) -> bool:
        """Tells whether the owner has this very card, and not another version of it."""
        return card.number in self.cards.by_number and self.cards.card(card.number).face == card.face

    @property
    def last_puzzle(self) -> int:
        """Returns the number that the next booklet counts on from."""
        return max((puzzle.number for puzzle in self.puzzles), default=0)

    @property
    def played(self) -> frozenset[frozenset[Table]]:
        """Returns each booklet puzzle as the truth tables of its verifiers, which tell it from any other."""
        grids = self.known.by_verification_number
        return frozenset(
            frozenset(grids[number].rule.table for number in puzzle.numbers if number in grids)
            for puzzle in self.puzzles
        )

    def with_kit(self, manifest: Manifest, cards: Catalog) -> "Holdings":
        """Returns the holdings once a kit is made, which brings these cards."""
        punched_with = manifest.settings_of_part(Kind.PUNCH)
        criteria = self.cards.by_number.keys() | cards.by_number.keys()
        verification = self.cards.by_verification_number.keys() | cards.by_verification_number.keys()
        return Holdings(
            known=manifest.catalog,
            cards=manifest.catalog.limited_to(criteria, verification),
            puzzles=self.puzzles + manifest.puzzles,
            answer_tables=self.answer_tables + len(manifest.answer_tables),
            parts=self.parts | {document.job for document in manifest.documents.values()},
            punch_sets=punched_with.punch.sets if punched_with else self.punch_sets,
            chapters=self.chapters | {each.texts_of_puzzles for each in manifest.layout.booklet.chapters},
        )
