"""A volume is one booklet among an owner's. It has a name, and counts its puzzles and answers on from the last."""

from dataclasses import dataclass

from printkit.chance import digest
from printkit.design.style.words import Words
from printkit.game.cards import DeckMarks
from printkit.layout.kinds.holdings import Holdings
from printkit.layout.project import Project
from printkit.lineup import Lineup
from printkit.puzzles.collection import Collection
from printkit.spelling import shortened

ROWS_PER_TABLE = 10
_FIRST_ROW = 10  # two-digit labels, which nobody takes for a digit of a code
_LONGEST_TITLE = 40


@dataclass(frozen=True)
class Volume:
    name: str
    first_number: int
    first_row: int  # of its answers. An earlier booklet's cells are then in no row of this one


def next_volume(title: str, collection: Collection, holdings: Holdings) -> Volume:
    """Names a booklet. Four figures that follow from its puzzles tell it from another of the same title."""
    figures = 1000 + digest("booklet", *(puzzle.id for puzzle, _ in collection.puzzles)) % 9000
    name = f"{shortened(title, _LONGEST_TITLE)} {figures}"
    return Volume(name, holdings.last_puzzle + 1, _FIRST_ROW + ROWS_PER_TABLE * holdings.answer_tables)


def deck_marks(lineup: Lineup) -> DeckMarks | None:
    return next((card.marks for card in lineup.subjects if card.marks), None)


def volume_of(project: Project, lineup: Lineup, words: Words) -> Volume:
    """Names a kit's booklet. That of an expansion takes its deck's title."""
    kind = project.kind
    marks = deck_marks(lineup)
    is_of_a_deck = marks and kind.needs_decks and not kind.stands_alone
    title = marks.title if marks and is_of_a_deck else words(kind.booklet_name(project.layout))
    return next_volume(title.text, lineup.puzzles(), kind.holdings)
