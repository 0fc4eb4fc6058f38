"""A layout drawn but not built: its pages as pictures, for looking at while it is being edited."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from printkit.checks import check_layout
from printkit.checks.causes import draw_parts
from printkit.design.criteria.card import criteria_face
from printkit.design.lineup import criteria_to_print
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.pieces import Page
from printkit.formats.png import page_png
from printkit.formats.svg import write_picture_svg
from printkit.game.cards import CriteriaCard
from printkit.game.codes import Table
from printkit.layout.decks.recorded import record_decks
from printkit.layout.project import Project
from printkit.output.contents import documents_of
from printkit.output.files import PDF_LIBRARIES, cut_picture, printed_pdf
from printkit.output.routes import Route, routes_of
from printkit.output.trims import trim_jobs
from printkit.parts import DECKS, EVERY_PAGE, Part, parts_of
from printkit.progress import Progress, silent
from printkit.puzzles.card_reports import UNCOUNTED, CardReport, judge_cards, reports_on
from printkit.sheets.workbench import Artwork
from printkit.web.table import TableData, table_data

_PAGE_PIXELS = 1500
_CARD_PIXELS = 800


@dataclass(frozen=True)
class PictureEntry:
    name: str
    size: tuple[float, float]


@dataclass(frozen=True)
class PartEntry:
    title: str
    pictures: tuple[PictureEntry, ...]


@dataclass(frozen=True)
class CardHeading:
    number: int
    title: str
    own: bool  # not of the standard deck


class Draft:
    """Raises InputError as a build would. A part is taken from `previous` if nothing that it depends on changed."""

    def __init__(self, project: Project, previous: "Draft | None" = None) -> None:
        self.project = project
        self._parts = parts_of(project)
        self.warnings = [*project.warnings, *check_layout(project)]
        self._tools = Toolkit(project)
        self._look = [self._tools.theme.fonts, *map(project.layout.value_of, EVERY_PAGE)]
        if previous and previous._look == self._look:
            self._tools = previous._tools
        self._cards = sorted(criteria_to_print(project), key=lambda card: card.deck == "standard")
        before = {card.number: card.tables for card in previous._cards} if previous else {}
        self.edited = [card for card in self._cards if before.get(card.number) != card.tables]
        # Editors may save twice, and the second save must not send the edited card to the end of the line.
        self._last_edited: set[int] = {card.number for card in self.edited} or (
            previous._last_edited if previous else set()
        )
        self.cards = [CardHeading(card.number, str(card.title), card.deck != "standard") for card in self._cards]
        self._pictures: dict[str, Callable[[], bytes]] = {
            f"card-{card.number}.png": partial(self._card_png, card) for card in self._cards
        }
        self.sections = {part.name: PartEntry(part.guide.title, ()) for part in self._parts}
        self.drawn: dict[str, Artwork] = {}
        decks = (record_decks(project.catalog), project.base)
        self._inputs: dict[str, list[object]] = {
            part.name: [
                self._tools.theme.fonts,
                *(decks if name == DECKS else project.layout.value_of(name) for name in part.depends_on),
            ]
            for part in self._parts
        }
        for name, artwork in list(previous.drawn.items()) if previous else ():
            if previous and previous._inputs[name] == self._inputs.get(name):
                self._add(artwork)
        for name in (part.name for part in self._parts if part.is_slow and part.name not in self.drawn):
            if previous and name in previous.sections:  # its last pages stay until the new ones are drawn
                self.sections[name] = previous.sections[name]
                self._pictures |= {each.name: previous._pictures[each.name] for each in self.sections[name].pictures}
        self._draw([part for part in self._parts if not part.is_slow])

    def add_slow_parts(self, progress: Progress = silent) -> None:
        self._draw(self._parts, progress)

    def _draw(self, parts: Sequence[Part], progress: Progress = silent) -> None:
        missing = (part for part in parts if part.name not in self.drawn)
        for artwork in draw_parts(missing, self.project, self._tools, progress):
            self._add(artwork)

    def _add(self, artwork: Artwork) -> None:
        found: list[tuple[PictureEntry, Callable[[], bytes]]] = [
            (PictureEntry(f"{each.name}-page-{number}.png", page.drawing.size), partial(self._png, page, _PAGE_PIXELS))
            for each in artwork.printouts
            for number, page in enumerate(each.pages, 1)
        ]
        found += [
            (PictureEntry(f"{each.name}.svg", each.sheet.size), partial(cut_picture, each.sheet, self._tools.theme))
            for each in artwork.cutouts
        ]
        for printout in artwork.printouts:
            for job in trim_jobs(artwork, printout, {"": printout.pages}):
                entry = PictureEntry(f"{job.stem.removeprefix('cut/')}.svg", job.sheet.size)
                found.append((entry, partial(cut_picture, job.sheet, self._tools.theme)))
        if assembly := artwork.assembly:
            entry = PictureEntry(f"{artwork.part}-assembly.svg", assembly.size)
            found.append((entry, partial(write_picture_svg, assembly)))
        self._pictures |= {entry.name: make for entry, make in found}
        self.sections[artwork.part] = PartEntry(self.sections[artwork.part].title, tuple(entry for entry, _ in found))
        self.warnings += artwork.warnings
        self.drawn[artwork.part] = artwork

    def _png(self, page: Page, pixels: int) -> bytes:
        with PDF_LIBRARIES:
            return page_png(printed_pdf([page], "", self.project.layout.printer), 1, pixels)

    def _card_png(self, card: CriteriaCard) -> bytes:
        return self._png(Page(criteria_face(self._tools, self.project.layout.criteria.size, card)), _CARD_PIXELS)

    def quick_reports(self, known: Mapping[int, CardReport]) -> dict[int, CardReport]:
        """At once. A card whose rules haven't changed keeps its last counts, and any other has none yet."""

        def last_count(card: CriteriaCard, table: Table) -> int:
            old = known[card.number].options if card.number in known and card not in self.edited else ()
            return next((each.puzzles for each in old if int(each.truth, 16) == table), UNCOUNTED)

        reports = (reports_on(self.project.catalog, list(cards), last_count) for _, cards in self._by_deck())
        return {report.number: report for each in reports for report in each}

    def _by_deck(self) -> Iterator[tuple[str, Iterator[CriteriaCard]]]:
        return itertools.groupby(self._cards, lambda card: card.deck)

    def to_judge(self, reports: Mapping[int, CardReport]) -> tuple[list[CriteriaCard], list[CriteriaCard]]:
        """The cards to count first, and those that can wait for the slow parts."""
        own = (card for card in self._cards if card.number in self._last_edited and card.deck != "standard")
        first = [card for card in own if any(each.puzzles == UNCOUNTED for each in reports[card.number].options)]
        return first, [card for card in self._cards if card not in first]

    def report(self, card: CriteriaCard, progress: Progress) -> CardReport:
        return judge_cards(self.project.catalog, [card], progress)[0]

    def routes(self) -> tuple[Route, ...]:
        layout = self.project.layout
        documents = {file: each for art in self.drawn.values() for file, each in documents_of(art, layout).items()}
        return routes_of(documents, lambda _: layout)

    def table(self) -> TableData:
        return table_data(self.project, self._tools)

    def picture(self, name: str) -> bytes | None:
        return self._pictures[name]() if name in self._pictures else None
