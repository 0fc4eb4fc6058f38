"""The cards that a build prints, and the puzzles that its booklet deals from them."""

from collections.abc import Hashable
from functools import lru_cache

from printkit.game.cards import Catalog, CriteriaCard, VerificationCard
from printkit.game.codes import LEVELS
from printkit.layout.project import Project
from printkit.progress import Progress, silent
from printkit.puzzles.budget import deal_within
from printkit.puzzles.collection import Collection, Order


def _with_the_base(project: Project, criteria: list[CriteriaCard], verification: list[VerificationCard]) -> Catalog:
    old = project.base.manifest.printed if project.base else Catalog((), ())
    return project.catalog.limited_to(
        {card.number for card in (*old.cards, *criteria)},
        {card.number for card in (*old.verification_cards, *verification)},
    )


@lru_cache(maxsize=8)
def _memo(*inputs: Hashable) -> list[Collection]:
    """Several parts ask for the same puzzles, and a page in the browser asks again after every change."""
    return []


def dealt_puzzles(project: Project, progress: Progress = silent) -> Collection:
    booklet, tables = project.layout.booklet, project.catalog.by_verification_number
    old = project.base.manifest.puzzles if project.base else ()
    order = Order(
        {level: getattr(booklet, level) for level in LEVELS},
        booklet.modes,
        booklet.verifiers,
        booklet.seed,
        frozenset(card.number for card in project.new_cards if project.base),
        frozenset(frozenset(tables[number].rule.table for number in each.numbers) for each in old),
    )
    cards = _with_the_base(project, project.new_cards, project.new_verification_cards)
    meanings = (
        (card.number, card.level, card.tables, *(each.verification for each in card.options)) for card in cards.cards
    )
    memo = _memo(booklet, order.featured, order.known, cards.verification_cards, *meanings)
    if not memo:
        memo.append(deal_within(cards, order, booklet.criteria_cards, booklet.verification_cards, progress))
    return memo[0]


def criteria_to_print(project: Project) -> list[CriteriaCard]:
    if not project.layout.booklet.only_its_cards:
        return project.new_cards
    face_up = (each for puzzle, _ in dealt_puzzles(project).puzzles for each in puzzle.cards)
    used = {number for each in face_up for number in (each if isinstance(each, tuple) else (each,))}
    return [card for card in project.new_cards if card.number in used]


def verification_to_print(project: Project) -> list[VerificationCard]:
    if not project.layout.booklet.only_its_cards:
        return project.new_verification_cards
    used = {number for puzzle, _ in dealt_puzzles(project).puzzles for number in puzzle.numbers or ()}
    return [card for card in project.new_verification_cards if used.intersection(card.numbers)]


def on_the_table(project: Project) -> Catalog:
    """All the cards that its owner has, once this build is made."""
    return _with_the_base(project, criteria_to_print(project), verification_to_print(project))
