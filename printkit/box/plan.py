"""A plan: the cards to print, and the puzzles for the booklet. Every command that draws starts from one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from printkit import limits
from printkit.box.kits import Kit
from printkit.box.manifest import Manifest, Scope
from printkit.box.project import Project
from printkit.config.settings import Chapter
from printkit.config.shaping import SourceMap
from printkit.errors import Phrase, Problems, is_the_users, located, refuse
from printkit.game.cards import Catalog, CriteriaCard, DeckMarks, Design, VerificationCard
from printkit.puzzles import ids
from printkit.puzzles.booklets import (
    Collection,
    Heading,
    Order,
    booklet_for,
    graded,
    with_fresh_numbers,
)
from printkit.puzzles.puzzle import Puzzle, Verifier
from printkit.puzzles.typed import chosen_puzzle, is_by_id
from printkit.text import Progress, silent


@dataclass
class Plan:
    project: Project
    criteria: list[CriteriaCard] = field(default_factory=list)
    verification: list[VerificationCard] = field(default_factory=list)
    spare_punch_cards: list[Design] = field(default_factory=list)
    chosen: list[Puzzle] = field(default_factory=list)  # the chapters' puzzles
    order: Order | None = None  # for the puzzles that follow those
    dealt: Collection | None = None  # they are dealt when first asked for, since most parts can be drawn without

    @property
    def owned(self) -> Catalog:
        """Returns all the cards that the owner has, once the plan is carried out."""
        had = self.project.box.cards
        criteria = {card.number for card in (*had.cards, *self.criteria)}
        verification = {card.number for card in (*had.verification_cards, *self.verification)}
        return self.project.catalog.limited_to(criteria, verification)

    @property
    def deck_marks(self) -> DeckMarks | None:
        """Returns the marks of the deck that the booklet is about, by its cards or by its chapters."""
        project = self.project
        named = (card for card in project.catalog.cards if card.number in project.asked_for)
        return next((card.marks for card in (*self.criteria, *(named if self.chosen else ())) if card.marks), None)

    def puzzles(self, progress: Progress = silent) -> Collection:
        if self.dealt is None:
            self.dealt = booklet_for(self.order, progress) if self.order else Collection()
        chapters = self.project.layout.booklet.chapters
        places = self.project.places
        return Collection(
            [*graded(self.chosen), *self.dealt.puzzles],
            self.dealt.shortfalls,
            _chapter_headings(chapters, places),
            _puzzle_stories(chapters, places),
        )


def plan_for(project: Project, progress: Progress = silent, earlier: Plan | Kit | None = None) -> Plan:
    """Plans a whole kit. An `earlier` plan or kit lends its puzzles, if they were asked for in the same way."""
    if isinstance(earlier, Kit):
        project = _with_the_choices_of(earlier.manifest, project)
    booklet = project.layout.booklet
    plan = Plan(project, project.new_cards, project.new_verification_cards)
    may_borrow = project.scope.has_cards
    plan.chosen = chapter_puzzles(booklet.chapters, project.catalog if may_borrow else plan.owned, project.places)
    plan.order = Order(
        cards=plan.owned,
        counts={"easy": booklet.easy, "standard": booklet.standard, "hard": booklet.hard},
        modes=booklet.modes,
        verifiers=booklet.verifiers,
        seed=booklet.seed,
        budget=(booklet.criteria_cards, booklet.verification_cards),
        featured=frozenset(() if project.stands_alone else (card.number for card in plan.criteria)),
        known=project.box.played | {frozenset(each.tables) for each in plan.chosen},
        answers_per_card=booklet.answers_per_card,
    )
    if isinstance(earlier, Plan) and earlier.order and earlier.order.fingerprint == plan.order.fingerprint:
        plan.dealt = earlier.dealt
    elif isinstance(earlier, Kit) and _has_the_same_booklet(earlier.manifest, project):
        recorded = earlier.manifest.puzzles[len(plan.chosen) :]
        plan.dealt = Collection(graded(ids.decode(puzzle.id, project.catalog) for puzzle in recorded))
        plan.order = None  # which might deal others
        if booklet.only_its_cards and not earlier.manifest.puzzles:  # as when it was made from its key or its line
            printed = earlier.manifest.printed
            plan.criteria = [card for card in plan.criteria if card.number in printed.by_number]
            plan.verification = [card for card in plan.verification if card.number in printed.by_verification_number]
            return plan
    _add_the_cards_of_the_chapters(plan)
    if booklet.only_its_cards:
        _keep_the_cards_of(plan.puzzles(progress), plan)
    return plan


def _with_the_choices_of(manifest: Manifest, project: Project) -> Project:
    """Keeps what printkit chose for a kit that is printed, and would choose otherwise now."""
    names = ["answers_per_card", *(["seed"] if project.scope is manifest.scope is Scope.PUZZLES else [])]
    untyped = (name for name in names if not is_the_users(project.blame(f"booklet.{name}")))
    choices = {name: getattr(manifest.layout.booklet, name) for name in untyped}
    return replace(project, layout=project.layout.with_settings("booklet", **choices))


def _has_the_same_booklet(manifest: Manifest, project: Project) -> bool:
    if (
        "booklet" in manifest.left_out
        or manifest.scope is not project.scope
        or manifest.catalog.meanings != project.catalog.meanings
    ):
        return False
    old = (manifest.settings_of_part("booklet") or manifest.layout).booklet
    new = project.layout.booklet
    ignored = {"margin", "chapters"}
    chosen = [[each.texts_of_puzzles for each in booklet.chapters] for booklet in (old, new)]
    return old.model_dump(exclude=ignored) == new.model_dump(exclude=ignored) and chosen[0] == chosen[1]


def _add_the_cards_of_the_chapters(plan: Plan) -> None:
    """Adds just the cards that their puzzles need, and that the owner would lack."""
    catalog = plan.project.catalog
    owned = plan.owned
    criteria = {card.number for puzzle in plan.chosen for cards in puzzle.face_up for card in cards}
    numbers = {number for puzzle in plan.chosen for number in puzzle.numbers} - owned.by_verification_number.keys()
    criteria = (criteria - owned.by_number.keys()) | {card.number for card in plan.criteria}
    numbers |= {card.number for card in plan.verification}
    plan.criteria = [card for card in catalog.cards if card.number in criteria]
    plan.verification = [card for card in catalog.verification_cards if numbers.intersection(card.numbers)]


def _keep_the_cards_of(collection: Collection, plan: Plan) -> None:
    criteria = {card.number for puzzle, _ in collection.puzzles for cards in puzzle.face_up for card in cards}
    numbers = {number for puzzle, _ in collection.puzzles for number in puzzle.numbers}
    plan.criteria = [card for card in plan.criteria if card.number in criteria]
    plan.verification = [card for card in plan.verification if numbers.intersection(card.numbers)]


# Chapters: the puzzles that a layout or a deck has chosen


def chapter_puzzles(chapters: Sequence[Chapter], cards: Catalog, places: SourceMap) -> list[Puzzle]:
    typed = [
        (places.phrase(text, "booklet", "chapters", number, "puzzles", index), dict(chapter.renumbered or ()))
        for number, chapter in enumerate(chapters)
        for index, text in enumerate(chapter.texts_of_puzzles)
    ]
    if len(typed) > limits.PUZZLES:
        raise refuse(f"Chapters may list {limits.PUZZLES} puzzles.", "List fewer.", places.blame("booklet.chapters"))
    problems = Problems()
    puzzles = []
    for phrase, renumbered in typed:
        with problems.gathering(), located(phrase.place):
            puzzles.append(_puzzle(phrase.text, renumbered, cards))
    problems.raise_any()
    # An id fixes its puzzle's symbol.
    varied = with_fresh_numbers(puzzles)
    return [fixed if is_by_id(each.text) else fresh for (each, _), fixed, fresh in zip(typed, puzzles, varied)]


def _puzzle(typed: str, renumbered: Mapping[int, int], cards: Catalog) -> Puzzle:
    """Reads a puzzle by the numbers that its deck was written with, and returns it with those of the box."""
    moved = {old: replace(cards.card(new), number=old) for old, new in renumbered.items()}
    as_written = Catalog(tuple((cards.by_number | moved).values()), cards.verification_cards)
    puzzle = chosen_puzzle(typed, as_written)

    def in_the_box(verifier: Verifier) -> Verifier:
        numbers = sorted(renumbered.get(card.number, card.number) for card in verifier.cards)
        return replace(verifier, cards=tuple(map(cards.card, numbers)))

    return replace(puzzle, verifiers=tuple(map(in_the_box, puzzle.verifiers))) if renumbered else puzzle


def _chapter_headings(chapters: Sequence[Chapter], places: SourceMap) -> dict[int, Heading]:
    """Returns each heading by the number of puzzles before it. What is dealt comes last, under no name."""
    headings = {}
    start = 0
    for number, chapter in enumerate(chapters):
        name = places.phrase(chapter.name, "booklet", "chapters", number, "name")
        story = places.phrase(chapter.story, "booklet", "chapters", number, "story")
        headings[start] = Heading(name, story)
        start += len(chapter.puzzles)
    return headings | {start: Heading()}


def _puzzle_stories(chapters: Sequence[Chapter], places: SourceMap) -> dict[int, Phrase]:
    stories = (
        places.phrase(puzzle.story, "booklet", "chapters", number, "puzzles", index)
        for number, chapter in enumerate(chapters)
        for index, puzzle in enumerate(chapter.puzzles)
    )
    return dict(enumerate(stories))
