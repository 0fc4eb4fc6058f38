"""This module holds what a user typed, as strings with their places."""

from __future__ import annotations

from dataclasses import dataclass

from printkit.errors import Phrase, Place


@dataclass(eq=False)
class Tree:
    """A tree is a scalar (`text`), a list (`items`) or a mapping (`pairs`)."""

    place: Place
    text: str | None = None
    items: list[Tree] | None = None
    pairs: list[tuple[Phrase, Tree]] | None = None
    size: int = 1
    height: int = 0
    cut_by_hash: bool = False  # a '#' follows that may not have been meant as a comment

    @property
    def is_blank(self) -> bool:
        return self.text is not None and not self.text.strip()
