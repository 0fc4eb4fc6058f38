"""This module reads the chapters of puzzles that a layout has chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from printkit import limits
from printkit.errors import Phrase, Problems, located, refuse
from printkit.game.cards import Catalog
from printkit.layout.reading.places import Places
from printkit.layout.settings.chapters import Chapter
from printkit.puzzles.chosen import chosen_puzzle, is_by_id
from printkit.puzzles.collection import Heading, with_fresh_numbers
from printkit.puzzles.puzzle import Puzzle, Verifier


def chapter_puzzles(chapters: Sequence[Chapter], cards: Catalog, places: Places) -> list[Puzzle]:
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


def chapter_headings(chapters: Sequence[Chapter], places: Places) -> dict[int, Heading]:
    """Returns each heading by the number of puzzles before it. What is dealt comes last, under no name."""
    headings = {}
    start = 0
    for number, chapter in enumerate(chapters):
        name = places.phrase(chapter.name, "booklet", "chapters", number, "name")
        story = places.phrase(chapter.story, "booklet", "chapters", number, "story")
        headings[start] = Heading(name, story)
        start += len(chapter.puzzles)
    return headings | {start: Heading()}


def puzzle_stories(chapters: Sequence[Chapter], places: Places) -> dict[int, Phrase]:
    stories = (
        places.phrase(puzzle.story, "booklet", "chapters", number, "puzzles", index)
        for number, chapter in enumerate(chapters)
        for index, puzzle in enumerate(chapter.puzzles)
    )
    return dict(enumerate(stories))
