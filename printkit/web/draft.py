"""A plan that is drawn but not written, to look at while its layout is being edited."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath

from printkit.art.criteria_cards import criteria_face
from printkit.art.formulas import option_as_printed
from printkit.art.toolkit import Toolkit
from printkit.box.kits import Kit
from printkit.box.plan import Plan, plan_for
from printkit.box.project import Project
from printkit.config.settings import Printer
from printkit.decks.record import record_decks
from printkit.draw.items import Page
from printkit.draw.typesetting import Theme
from printkit.errors import Problem
from printkit.formats.png import page_png
from printkit.formats.svg import write_picture_svg
from printkit.game.cards import Catalog, CriteriaCard
from printkit.kit.checks import check_layout
from printkit.kit.drawing import draw_parts
from printkit.kit.routes import Route, routes_of
from printkit.kit.writing import PDF_LIBRARIES, cut_picture, documents_of, printed_files, printed_pdf, trim_jobs
from printkit.parts import DECKS, Part, parts_of
from printkit.puzzles.evidence import Evidence, Trials
from printkit.puzzles.verdicts import AsPrinted, CardReport, report_on
from printkit.sheets.workbench import Artwork
from printkit.text import AnyText, Progress, silent
from printkit.web.play import play_page_of
from printkit.web.table import TableData, table_data

_PAGE_PIXELS = 1500
_CARD_PIXELS = 800


# Pictures, each rendered when a browser asks for it


@dataclass(frozen=True)
class PictureEntry:
    name: str
    size: tuple[float, float]
    file: str = ""  # the stem of the kit's file that it shows


@dataclass(frozen=True)
class Album:
    title: AnyText
    pictures: tuple[PictureEntry, ...]


Gallery = dict[PictureEntry, Callable[[], bytes]]


def _page_picture(page: Page, printer: Printer, pixels: int = _PAGE_PIXELS) -> bytes:
    with PDF_LIBRARIES:
        return page_png(printed_pdf([page], "", printer), 1, pixels)


def _gallery_of(artwork: Artwork, printer: Printer, theme: Theme) -> Gallery:
    gallery: Gallery = {}
    sheets = {each.name: each.sheet for each in artwork.cutouts}
    for printout in artwork.printouts:
        file = PurePosixPath(printed_files(printout, printer)[0].name).stem
        for number, page in enumerate(printout.pages, 1):
            entry = PictureEntry(f"{printout.name}-page-{number}.png", page.drawing.size, file)
            gallery[entry] = partial(_page_picture, page, printer)
        sheets |= {job.name: job.sheet for job in trim_jobs(artwork, printout, printer)}
    for name, sheet in sheets.items():
        gallery[PictureEntry(f"{name}.svg", sheet.size, name)] = partial(cut_picture, sheet, theme)
    if artwork.assembly:
        entry = PictureEntry(f"{artwork.part}-assembly.svg", artwork.assembly.size)
        gallery[entry] = partial(write_picture_svg, artwork.assembly)
    return gallery


# Verdicts, with the edited cards first


@dataclass(frozen=True)
class CardHeading:
    number: int
    title: str
    own: bool  # not of the standard deck


class CardJudge:
    def __init__(
        self, catalog: Catalog, cards: Iterable[CriteriaCard], as_printed: AsPrinted, previous: "CardJudge | None"
    ) -> None:
        self._as_printed = as_printed
        self._catalog = catalog
        self._cards: list[CriteriaCard] = sorted(cards, key=lambda card: card.deck == "standard")
        before = {card.number: card.tables for card in previous._cards} if previous else {}
        self._edited: set[int] = {card.number for card in self._cards if before.get(card.number) != card.tables}
        self._last_edited: set[int] = self._edited
        # An editor may save twice, which must not send the card to the end of the line.
        if previous and not self._edited:
            self._last_edited = previous._last_edited
        self._trials = Trials(catalog)
        known = dict(previous._evidence) if previous else {}
        self._evidence: dict[int, Evidence] = {number: known[number] for number in known.keys() - self._edited}

    @property
    def headings(self) -> list[CardHeading]:
        return [CardHeading(card.number, str(card.title), card.deck != "standard") for card in self._cards]

    def quick_reports(self) -> dict[int, CardReport]:
        """Reports without counting puzzles. A card whose rules haven't changed keeps its last counts."""
        return {card.number: self._report(card) for card in self._cards}

    def queue(self) -> tuple[list[CriteriaCard], list[CriteriaCard]]:
        """Returns the cards to count first, and those that can wait for the slow parts."""
        own = (card for card in self._cards if card.number in self._last_edited and card.deck != "standard")
        first = [card for card in own if card.number not in self._evidence]
        return first, [card for card in self._cards if card not in first]

    def report(self, card: CriteriaCard, progress: Progress) -> CardReport:
        self._evidence[card.number] = self._trials.start(card, progress)()
        return self._report(card)

    def _report(self, card: CriteriaCard) -> CardReport:
        return report_on(card, self._catalog, self._evidence.get(card.number), {card.deck}, self._as_printed)


# The draft


class Draft:
    """The parts of a layout, drawn. It raises InputError as a build would.

    It takes a part from `previous` if nothing that the part reads has changed,
    and the puzzles from a `kit` that it makes again.
    """

    def __init__(self, project: Project, previous: "Draft | None" = None, kit: Kit | None = None) -> None:
        self.project = project
        self._parts = parts_of(project)
        self._layout_warnings = [*project.warnings, *check_layout(project)]
        self._tools: Toolkit = Toolkit(project)
        self.plan: Plan = plan_for(project, earlier=kit or (previous.plan if previous else None))
        as_printed = partial(option_as_printed, self._tools)
        self.judge: CardJudge = CardJudge(
            project.catalog, self.plan.criteria, as_printed, previous.judge if previous else None
        )
        self.drawn: dict[str, Artwork] = {}
        self._galleries: dict[str, Gallery] = {part.name: {} for part in self._parts}
        decks = (record_decks(project.catalog), project.scope, [kit.manifest.checksums for kit in project.box.kits])
        self._inputs: dict[str, list[object]] = {part.name: self._inputs_of(part, decks) for part in self._parts}
        if previous:
            self._take_over(previous)
        self._draw([part for part in self._parts if not part.is_slow])

    def _inputs_of(self, part: Part, decks: object) -> list[object]:
        settings = (decks if name == DECKS else self.project.layout.value_of(name) for name in part.depends_on)
        # The slow part is the booklet, whose last line holds every setting.
        return [self._tools.theme.fonts, *settings, self.project.layout if part.is_slow else None]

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
        for artwork in draw_parts(missing, self.plan, self._tools, progress):
            self._add(artwork)

    def _add(self, artwork: Artwork) -> None:
        self._galleries[artwork.part] = _gallery_of(artwork, self.project.layout.printer, self._tools.theme)
        self.drawn[artwork.part] = artwork

    @property
    def warnings(self) -> list[Problem]:
        return [*self._layout_warnings, *(each for artwork in list(self.drawn.values()) for each in artwork.warnings)]

    @property
    def sections(self) -> dict[str, Album]:
        return {part.name: Album(part.guide.title, tuple(self._galleries[part.name])) for part in self._parts}

    def routes(self) -> tuple[Route, ...]:
        layout = self.project.layout
        documents = {file: each for art in self.drawn.values() for file, each in documents_of(art, layout).items()}
        return routes_of(documents, lambda _: layout)

    def table(self) -> TableData:
        return table_data(self.project, self.plan.owned, self._tools)

    def play_page(self) -> bytes:
        return play_page_of(self.plan, self._tools)

    def picture(self, name: str) -> bytes | None:
        layout = self.project.layout
        for card in self.plan.criteria:
            if name == f"card-{card.number}.png":
                face = criteria_face(self._tools, layout.criteria.size, card).drawing
                return _page_picture(Page(face), layout.printer, _CARD_PIXELS)
        pictures = {entry.name: render for gallery in self._galleries.values() for entry, render in gallery.items()}
        return pictures[name]() if name in pictures else None
