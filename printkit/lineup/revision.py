"""This module tells an owner what a new version of a deck makes useless."""

from collections.abc import Iterable, Iterator

from printkit.layout.project import Project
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
    if replaced:
        yield f"Throw away your old criteria {_cards(replaced)}, which this kit replaces."
    if dropped:
        yield f"Throw away criteria {_cards(dropped)}, which the deck no longer has."
    if unused:
        yield f"Throw away Verification {_cards(unused)}, which no option needs any more. Go by a back's first number."
    for booklet in dict.fromkeys(each.booklet for each in broken):
        numbers = _listed(each.number for each in broken if each.booklet == booklet)
        yield f"These puzzles of {booklet or 'your earlier booklet'} no longer hold, so cross them out: {numbers}."


def _cards(numbers: list[int]) -> str:
    return f"card{'s' if numbers[1:] else ''} {_listed(numbers)}"


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))
