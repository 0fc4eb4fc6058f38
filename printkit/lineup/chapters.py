"""This module reads the chapters of puzzles that a layout has chosen."""

from collections.abc import Sequence

from printkit import limits
from printkit.errors import Problems, located, refuse
from printkit.game.cards import Catalog
from printkit.layout.reading.places import Places
from printkit.layout.settings.parts import Chapter
from printkit.puzzles.chosen import chosen_puzzle, is_by_id
from printkit.puzzles.collection import Heading, with_fresh_numbers
from printkit.puzzles.puzzle import Puzzle


def chapter_puzzles(chapters: Sequence[Chapter], cards: Catalog, places: Places) -> list[Puzzle]:
    typed = [
        places.phrase(text, "booklet", "chapters", number, "puzzles", index)
        for number, chapter in enumerate(chapters)
        for index, text in enumerate(chapter.puzzles)
    ]
    if len(typed) > limits.PUZZLES:
        raise refuse(f"Chapters may list {limits.PUZZLES} puzzles.", "List fewer.", places.blame("booklet.chapters"))
    problems = Problems()
    puzzles = []
    for each in typed:
        with problems.gathering(), located(each.place):
            puzzles.append(chosen_puzzle(each.text, cards))
    problems.raise_any()
    # An id fixes its puzzle's symbol.
    varied = with_fresh_numbers(puzzles)
    return [fixed if is_by_id(each.text) else fresh for each, fixed, fresh in zip(typed, puzzles, varied)]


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
