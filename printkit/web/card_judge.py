"""This module reports on the cards of a layout that is being edited, with the edited ones first."""

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from printkit.game.cards import Catalog, CriteriaCard
from printkit.game.codes import Table
from printkit.progress import Progress
from printkit.puzzles.card_reports import UNCOUNTED, CardReport, judge_cards, reports_on


@dataclass(frozen=True)
class CardHeading:
    number: int
    title: str
    own: bool  # not of the standard deck


class CardJudge:
    def __init__(self, catalog: Catalog, cards: Iterable[CriteriaCard], previous: "CardJudge | None") -> None:
        self._catalog = catalog
        self._cards: list[CriteriaCard] = sorted(cards, key=lambda card: card.deck == "standard")
        before = {card.number: card.tables for card in previous._cards} if previous else {}
        self._edited: set[int] = {card.number for card in self._cards if before.get(card.number) != card.tables}
        self._last_edited: set[int] = self._edited
        # An editor may save twice, which must not send the card to the end of the line.
        if previous and not self._edited:
            self._last_edited = previous._last_edited

    @property
    def headings(self) -> list[CardHeading]:
        return [CardHeading(card.number, str(card.title), card.deck != "standard") for card in self._cards]

    def quick_reports(self, known: Mapping[int, CardReport]) -> dict[int, CardReport]:
        """Reports without counting puzzles. A card whose rules haven't changed keeps its last counts."""

        def last_count(card: CriteriaCard, table: Table) -> int:
            if card.number in self._edited or card.number not in known:
                return UNCOUNTED
            return next(
                (each.puzzles for each in known[card.number].options if int(each.truth, 16) == table), UNCOUNTED
            )

        decks = (list(cards) for _, cards in itertools.groupby(self._cards, lambda card: card.deck))
        return {report.number: report for cards in decks for report in reports_on(self._catalog, cards, last_count)}

    def queue(self, reports: Mapping[int, CardReport]) -> tuple[list[CriteriaCard], list[CriteriaCard]]:
        """Returns the cards to count first, and those that can wait for the slow parts."""
        own = (card for card in self._cards if card.number in self._last_edited and card.deck != "standard")
        first = [card for card in own if any(each.puzzles == UNCOUNTED for each in reports[card.number].options)]
        return first, [card for card in self._cards if card not in first]

    def report(self, card: CriteriaCard, progress: Progress) -> CardReport:
        return judge_cards(self._catalog, [card], progress)[0]
