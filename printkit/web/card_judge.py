"""This module reports on the cards of a layout that is being edited, with the edited ones first."""

from collections.abc import Iterable
from dataclasses import dataclass

from printkit.game.cards import Catalog, CriteriaCard
from printkit.progress import Progress
from printkit.puzzles.card_reports import AsPrinted, CardReport, report_on
from printkit.puzzles.verdict.evidence import Evidence, Trials


@dataclass(frozen=True)
class CardHeading:
    number: int
    title: str
    own: bool  # not of the standard deck


class CardJudge:
    def __init__(
        self, catalog: Catalog, cards: Iterable[CriteriaCard], as_printed: AsPrinted, previous: "CardJudge | None"
    ) -> None:
        self._as_printed = as_printed
        self._catalog = catalog
        self._cards: list[CriteriaCard] = sorted(cards, key=lambda card: card.deck == "standard")
        before = {card.number: card.tables for card in previous._cards} if previous else {}
        self._edited: set[int] = {card.number for card in self._cards if before.get(card.number) != card.tables}
        self._last_edited: set[int] = self._edited
        # An editor may save twice, which must not send the card to the end of the line.
        if previous and not self._edited:
            self._last_edited = previous._last_edited
        self._trials = Trials(catalog)
        known = dict(previous._evidence) if previous else {}
        self._evidence: dict[int, Evidence] = {number: known[number] for number in known.keys() - self._edited}

    @property
    def headings(self) -> list[CardHeading]:
        return [CardHeading(card.number, str(card.title), card.deck != "standard") for card in self._cards]

    def quick_reports(self) -> dict[int, CardReport]:
        """Reports without counting puzzles. A card whose rules haven't changed keeps its last counts."""
        return {card.number: self._report(card) for card in self._cards}

    def queue(self) -> tuple[list[CriteriaCard], list[CriteriaCard]]:
        """Returns the cards to count first, and those that can wait for the slow parts."""
        own = (card for card in self._cards if card.number in self._last_edited and card.deck != "standard")
        first = [card for card in own if card.number not in self._evidence]
        return first, [card for card in self._cards if card not in first]

    def report(self, card: CriteriaCard, progress: Progress) -> CardReport:
        self._evidence[card.number] = self._trials.evidence_on(card, progress)
        return self._report(card)

    def _report(self, card: CriteriaCard) -> CardReport:
        return report_on(card, self._catalog, self._evidence.get(card.number), {card.deck}, self._as_printed)
