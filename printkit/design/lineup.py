"""The cards that a build prints, and the puzzles that its booklet deals from them."""

import itertools
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial

from printkit import limits
from printkit.errors import Problems, refuse
from printkit.game.cards import Catalog, CriteriaCard, VerificationCard
from printkit.game.codes import LEVELS, code_name
from printkit.layout.project import Project
from printkit.parallel import meanwhile
from printkit.progress import Progress, silent
from printkit.puzzles.budget import deal_within
from printkit.puzzles.chosen import chosen_puzzle, is_by_id
from printkit.puzzles.collection import Collection, Order, with_fresh_numbers
from printkit.puzzles.puzzle import Puzzle
from printkit.puzzles.rating import Rating
from printkit.puzzles.summary import summarize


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


_ahead: dict[int, Callable[[], Collection]] = {}  # by the project's identity


@contextmanager
def dealing_ahead(project: Project) -> Iterator[None]:
    """Deals on another core, until the booklet asks. Where other parts need the puzzles too, there is no ahead."""
    if project.layout.booklet.only_its_cards:
        yield
        return
    with meanwhile(partial(_dealt, project, silent)) as result:
        _ahead[id(project)] = result
        try:
            yield
        finally:
            _ahead.pop(id(project), None)


def dealt_puzzles(project: Project, progress: Progress = silent) -> Collection:
    if result := _ahead.pop(id(project), None):
        progress("Dealing puzzles", 0, 1)
        return result()
    return _dealt(project, progress)


def _dealt(project: Project, progress: Progress) -> Collection:
    booklet = project.layout.booklet
    tables = project.catalog.by_verification_number
    old = project.base.manifest.puzzles if project.base else ()
    cards = _with_the_base(project, project.new_cards, project.new_verification_cards)
    chosen, headings = _chapters(project, cards)
    order = Order(
        {level: getattr(booklet, level) for level in LEVELS},
        booklet.modes,
        booklet.verifiers,
        booklet.seed,
        frozenset(card.number for card in project.new_cards if project.base),
        frozenset(frozenset(tables[number].rule.table for number in each.numbers) for each in old)
        | {frozenset(each.tables) for each in chosen},
    )
    meanings = (
        (card.number, card.level, card.tables, *(each.verification for each in card.options)) for card in cards.cards
    )
    memo = _memo(booklet.model_dump_json(), order.featured, order.known, cards.verification_cards, *meanings)
    if not memo:
        dealt = deal_within(cards, order, booklet.criteria_cards, booklet.verification_cards, progress)
        own = [(summarize(Rating(each.face_up, each.mode), each), code_name(each.code)) for each in chosen]
        memo.append(Collection(own + dealt.puzzles, dealt.shortfalls))
    return replace(memo[0], headings=headings)


def _chapters(project: Project, cards: Catalog) -> tuple[list[Puzzle], dict[int, tuple[str, str]]]:
    """The chosen puzzles, and where each chapter starts. What is dealt comes after, under no name."""
    chapters = project.layout.booklet.chapters
    problems = Problems()
    if sum(len(each.puzzles) for each in chapters) > limits.PUZZLES:
        raise refuse(f"Chapters may list {limits.PUZZLES} puzzles.", "List fewer.", project.blame("booklet.chapters"))
    typed = [each for chapter in chapters for each in chapter.puzzles]
    puzzles = []
    for each in typed:
        with problems.gathering():
            puzzles.append(chosen_puzzle(each, cards))
    problems.raise_any()
    varied = [one if is_by_id(each) else other for each, one, other in zip(typed, puzzles, with_fresh_numbers(puzzles))]
    starts = itertools.accumulate((len(each.puzzles) for each in chapters), initial=0)
    return varied, dict(zip(starts, [*((each.name, each.story) for each in chapters), ("", "")]))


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
