"""This module lists what an owner can do later, for the kit's index and its booklet's last page."""

from collections.abc import Iterator
from typing import NamedTuple

from printkit.game.cards import Catalog
from printkit.layout.project import Project


class LaterJob(NamedTuple):
    key: str  # of the printed words that say what it is for
    command: str  # to run in the kit's folder


def later_jobs(project: Project, owned: Catalog) -> Iterator[LaterJob]:
    """Yields only the commands that work for this kit, whose owner has the `owned` cards."""
    has_its_own_punch_cards = project.kind.grid == "own"
    known = project.catalog
    lacks_cards = len(owned.cards) < len(known.cards) or len(owned.verification_cards) < len(known.verification_cards)
    if lacks_cards:
        yield LaterJob("later_top_up", "printkit build top-up")
    yield LaterJob("later_puzzles", "printkit build more-puzzles")
    if has_its_own_punch_cards:
        yield LaterJob("later_punch_cards", "printkit build more-punch-cards")
    yield LaterJob("later_notes", "printkit build more-note-sheets")
    spares = ["triangle-1"] if has_its_own_punch_cards else []
    spares += [str(cards[-1].number) for cards in (owned.cards, owned.verification_cards) if cards]
    yield LaterJob("later_spares", f"printkit reprint {' '.join(spares)} -o spares.pdf")
    yield LaterJob("later_page", "printkit setup")
