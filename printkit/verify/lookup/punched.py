"""This module states what the proof needs of punch cards, whether they are the kit's own or a bought box's."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

from printkit.verify.lookup.grids import Grids
from printkit.verify.lookup.punch_cards import Family
from printkit.verify.lookup.stacks import Stack
from printkit.verify.lookup.viewers import Viewer


class PunchCards(ABC):
    viewer: Viewer
    holes: list[tuple[int, Sequence[float]]]  # each stack's code, with the bounds of what it leaves open
    families: list[Family]
    stacks: list[Stack]
    bought_criteria: Collection[int] = ()  # the owner has these, though no file does

    @abstractmethod
    def finish(self, grids: Grids) -> None:
        """Checks what follows from all the Verification cards together, once they are read."""
