"""A volume is one booklet among an owner's. It has a name, and counts its puzzles and answers on from the last."""

from dataclasses import dataclass

from printkit.chance import digest
from printkit.layout.kinds.holdings import Holdings
from printkit.puzzles.collection import Collection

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
    words = " ".join(title.split())
    name = f"{words[:_LONGEST_TITLE]}{'…' if words[_LONGEST_TITLE:] else ''} {figures}"
    return Volume(name, holdings.last_puzzle + 1, _FIRST_ROW + ROWS_PER_TABLE * holdings.answer_tables)
