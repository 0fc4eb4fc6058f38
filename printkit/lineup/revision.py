"""This module tells an owner what a new version of a deck makes useless."""

from collections.abc import Iterator

from printkit.layout.project import Project
from printkit.messages import joined, said
from printkit.puzzles.puzzle import flattened


def revision_notes(project: Project) -> Iterator[str]:
    holdings = project.kind.holdings
    catalog = project.catalog
    outdated = project.outdated_cards
    replaced = [card.number for card in outdated if card.number in catalog.by_number]
    dropped = [card.number for card in outdated if card.number not in catalog.by_number]
    unused = [card.number for card in holdings.cards.verification_cards if card not in catalog.verification_cards]
    of_other_rules = set(holdings.cards.with_other_rules_in(catalog))
    broken = [each for each in holdings.puzzles if of_other_rules.intersection(flattened(each.cards))]
    for key, cards in (("revision_replaced", replaced), ("revision_dropped", dropped), ("revision_unused", unused)):
        if cards:
            yield said(key, count=len(cards), cards=joined(cards, ", "))
    for booklet in dict.fromkeys(each.booklet for each in broken):
        numbers = joined((each.number for each in broken if each.booklet == booklet), ", ")
        yield said("revision_broken", booklet=booklet or said("booklet"), puzzles=numbers)
