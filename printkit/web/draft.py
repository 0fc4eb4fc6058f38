"""A draft is a layout that is drawn but not built, for looking at while it is being edited."""

from collections.abc import Sequence
from functools import partial

from printkit.checks import check_layout
from printkit.checks.causes import draw_parts
from printkit.design.criteria.card import criteria_face
from printkit.design.criteria.formula import option_as_printed
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.pieces import Page
from printkit.errors import Problem
from printkit.layout.decks.recorded import record_decks
from printkit.layout.kinds.kind import KitKind
from printkit.layout.project import Project
from printkit.lineup import Lineup
from printkit.output.contents import documents_of
from printkit.output.routes import Route, routes_of
from printkit.parts import DECKS, Part, parts_of
from printkit.progress import Progress, silent
from printkit.sheets.workbench import Artwork
from printkit.web.card_judge import CardJudge
from printkit.web.gallery import Gallery, PartEntry, gallery_of, page_picture
from printkit.web.play import play_page_of
from printkit.web.table import TableData, table_data

_CARD_PIXELS = 800


def _kind_and_base(kind: KitKind) -> object:
    return type(kind), [each.manifest.checksums for each in kind.bases]


class Draft:
    """A draft has the parts of a layout drawn, and raises InputError as a build would.

    It takes a part from `previous` if nothing that the part reads has changed.
    """

    def __init__(self, project: Project, previous: "Draft | None" = None) -> None:
        self.project = project
        self._parts = parts_of(project)
        self._layout_warnings = [*project.warnings, *check_layout(project)]
        self._tools: Toolkit = Toolkit(project)
        self._lineup: Lineup = Lineup(project, earlier=previous._lineup if previous else None)
        as_printed = partial(option_as_printed, self._tools)
        self.judge: CardJudge = CardJudge(
            project.catalog, self._lineup.criteria, as_printed, previous.judge if previous else None
        )
        self.drawn: dict[str, Artwork] = {}
        self._galleries: dict[str, Gallery] = {part.name: {} for part in self._parts}
        decks = (record_decks(project.catalog), _kind_and_base(project.kind))
        self._inputs: dict[str, list[object]] = {part.name: self._inputs_of(part, decks) for part in self._parts}
        if previous:
            self._take_over(previous)
        self._draw([part for part in self._parts if not part.is_slow])

    def _inputs_of(self, part: Part, decks: object) -> list[object]:
        settings = (decks if name == DECKS else self.project.layout.value_of(name) for name in part.depends_on)
        return [self._tools.theme.fonts, *settings]

    def _take_over(self, previous: "Draft") -> None:
        for part in self._parts:
            artwork = previous.drawn.get(part.name)
            # A warning names a line, which may have moved, so its part is drawn again.
            if artwork and not artwork.warnings and previous._inputs[part.name] == self._inputs[part.name]:
                self._add(artwork)
            elif part.is_slow:  # its last pages stay until the new ones are drawn
                self._galleries[part.name] = previous._galleries.get(part.name, {})

    def add_slow_parts(self, progress: Progress = silent) -> None:
        self._draw(self._parts, progress)

    def _draw(self, parts: Sequence[Part], progress: Progress = silent) -> None:
        missing = [part for part in parts if part.name not in self.drawn]
        for artwork in draw_parts(missing, self.project, self._lineup, self._tools, progress):
            self._add(artwork)

    def _add(self, artwork: Artwork) -> None:
        self._galleries[artwork.part] = gallery_of(artwork, self.project.layout.printer, self._tools.theme)
        self.drawn[artwork.part] = artwork

    @property
    def warnings(self) -> list[Problem]:
        return [*self._layout_warnings, *(each for artwork in list(self.drawn.values()) for each in artwork.warnings)]

    @property
    def sections(self) -> dict[str, PartEntry]:
        return {part.name: PartEntry(part.guide.title, tuple(self._galleries[part.name])) for part in self._parts}

    def routes(self) -> tuple[Route, ...]:
        layout = self.project.layout
        documents = {file: each for art in self.drawn.values() for file, each in documents_of(art, layout).items()}
        return routes_of(documents, lambda _: layout)

    def table(self) -> TableData:
        return table_data(self.project, self._lineup.owned, self._tools)

    def play_page(self) -> bytes:
        return play_page_of(self.project, self._lineup, self._tools)

    def picture(self, name: str) -> bytes | None:
        layout = self.project.layout
        for card in self._lineup.criteria:
            if name == f"card-{card.number}.png":
                face = criteria_face(self._tools, layout.criteria.size, card).drawing
                return page_picture(Page(face), layout.printer, _CARD_PIXELS)
        pictures = {entry.name: render for gallery in self._galleries.values() for entry, render in gallery.items()}
        return pictures[name]() if name in pictures else None
