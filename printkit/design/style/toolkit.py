"""The things that a part is drawn with, made once for a layout. Sizes and counts are not among them."""

from collections.abc import Hashable

from printkit.design.style.deck_art import DeckArt
from printkit.design.style.motifs import Motifs
from printkit.design.style.theme import Theme
from printkit.design.style.typesetter import Typesetter
from printkit.design.style.words import Words
from printkit.drawing.items import Drawing
from printkit.layout.project import Project


class Toolkit:
    def __init__(self, project: Project) -> None:
        self.theme = Theme(project.layout, project.font_files)
        self.words = Words(project.layout.text)
        self.type = Typesetter(self.theme)
        self.motifs = Motifs(self.theme, self.type)
        self.art = DeckArt(project.layout.printer.ink == "mono", self.theme.colors.ink)
        self.drawn: dict[Hashable, Drawing] = {}  # by all that they depend on, so that an edit redraws one card
        self.colors = self.theme.colors
        self.look = self.theme.look
