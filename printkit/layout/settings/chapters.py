"""This module declares a chapter of puzzles, which a layout or a deck may hold."""

from typing import Annotated, NamedTuple

from pydantic import field_serializer
from pydantic.json_schema import SkipJsonSchema

from printkit import limits
from printkit.layout.reading.section import Paragraphs, Section, Wording
from printkit.layout.reading.values import PARAGRAPHS, TEXT, several, text_or_keys


class ChosenPuzzle(NamedTuple):
    puzzle: str  # an id, or each card's option
    story: str = ""


_CHOSEN_PUZZLE = text_or_keys(ChosenPuzzle, puzzle=TEXT, story=PARAGRAPHS)


class Chapter(Section):
    name: Wording
    story: Paragraphs = ""
    puzzles: Annotated[tuple[ChosenPuzzle, ...], several(_CHOSEN_PUZZLE, 1, limits.PUZZLES, split=False)]
    # printkit fills this in for a renumbered deck: each card's number in the puzzles, and its number in the box.
    renumbered: SkipJsonSchema[tuple[tuple[int, int], ...] | None] = None

    @property
    def texts_of_puzzles(self) -> tuple[str, ...]:
        return tuple(each.puzzle for each in self.puzzles)

    @field_serializer("puzzles")
    def _as_typed(self, puzzles: tuple[ChosenPuzzle, ...]) -> list[str | dict[str, str]]:
        return [each._asdict() if each.story else each.puzzle for each in puzzles]
