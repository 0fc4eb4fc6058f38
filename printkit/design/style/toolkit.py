"""A toolkit holds the things that a part is drawn with. Sizes and counts are not among them."""

from collections.abc import Callable, Hashable
from typing import Any, Concatenate, ParamSpec, TypeVar

from printkit.design.style.deck_art import DeckArt
from printkit.design.style.motifs import Motifs
from printkit.design.style.theme import Theme
from printkit.design.style.typesetter import Typesetter
from printkit.design.style.words import Words
from printkit.layout.project import Project

Arguments = ParamSpec("Arguments")
Made = TypeVar("Made")


class Toolkit:
    def __init__(self, project: Project) -> None:
        self.theme = Theme(project.layout, project.font_files, project.places)
        self.words = Words(project.language, project.places)
        self.type = Typesetter(self.theme)
        self.motifs = Motifs(self.theme, self.type)
        self.art = DeckArt(project.layout.printer.ink == "mono", self.theme.colors.ink)
        self._drawn: dict[Hashable, Any] = {}
        self.colors = self.theme.colors
        self.look = self.theme.look

    def once(
        self,
        draw: Callable[Concatenate["Toolkit", Arguments], Made],
        *values: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Made:
        """Returns the very same drawing each time for the same values, so that a file can store it just once."""
        key = (draw, values, tuple(named.items()))
        if key not in self._drawn:
            self._drawn[key] = draw(self, *values, **named)
        drawn: Made = self._drawn[key]
        return drawn
