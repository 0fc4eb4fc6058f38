"""A layout drawn but not built: its pages as pictures, for looking at while it is being edited."""

import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from printkit.components.criteria import criteria_card
from printkit.drawing.pieces import Page
from printkit.kit.building import build_project
from printkit.kit.fit import check_fit
from printkit.kit.guide import GUIDES
from printkit.kit.jobs import JOBS, Composition, compose, jobs_of
from printkit.kit.recording import zipped
from printkit.kit.rendering import cut_picture, printed_pdf
from printkit.kit.table import table_data
from printkit.layout.loading import load_project
from printkit.layout.manifest import record_layout
from printkit.layout.source import Reading
from printkit.progress import silent
from printkit.puzzles.judging import CardReport, judge_cards
from printkit.style import Style
from printkit.writers.png import page_png
from printkit.writers.svg import write_picture_svg

_PAGE_PIXELS = 1500
_CARD_PIXELS = 800
_PDF_LIBRARIES = threading.Lock()  # neither the writer nor the renderer may run twice at once


class Draft:
    """Raises InputError as a build would. Each file that is read is added to `files`, even then."""

    def __init__(
        self, layout: str | Path = "default", files: list[Path] | None = None, previous: "Draft | None" = None
    ) -> None:
        self._project = load_project(layout, reading=Reading([] if files is None else files))
        self.warnings = [*self._project.warnings, *check_fit(self._project)]
        self._style = Style(self._project)
        self._pictures: dict[str, Any] = {}
        self.sections: dict[str, dict[str, Any]] = {
            job: {"title": GUIDES[job].title, "pictures": []} for job in jobs_of(self._project)
        }
        self._add(
            compose(self._style, [job for job in self.sections if JOBS[job].follows_decks and job != "booklet"], silent)
        )
        # Editing a deck leaves most parts as they were.
        settings = record_layout(self._project.layout)
        self._look: tuple[object, ...] = (settings, self._style.fonts, list(self.sections))
        if previous and previous._look == self._look:
            self._fixed_parts: Composition = previous._fixed_parts
        else:
            self._fixed_parts = compose(
                self._style, [job for job in self.sections if not JOBS[job].follows_decks], silent
            )
        self._add(self._fixed_parts)
        self._cards = sorted(self._project.new_cards, key=lambda card: card.deck == "standard")
        self._pictures |= {f"card-{card.number}.png": card for card in self._cards}
        self.cards = [
            {"number": card.number, "title": str(card.title), "own": card.deck != "standard"} for card in self._cards
        ]

    def _add(self, composition: Composition) -> None:
        found = [
            (each.job, f"{each.name}-page-{n}.png", page, page.drawing.size)
            for each in composition.printouts
            for n, page in enumerate(each.pages, 1)
        ]
        others = [(each.job, f"{each.name}.svg", each.sheet, each.sheet.size) for each in composition.cutouts]
        assemblies = [
            (job, f"{job}-assembly.svg", drawing, drawing.size) for job, drawing in composition.assemblies.items()
        ]
        for job, name, source, size in (*found, *others, *assemblies):
            self._pictures[name] = source
            self.sections[job]["pictures"].append({"name": name, "size": size})
        self.warnings += composition.warnings

    def add_booklet(self) -> None:
        """Apart from the rest, because dealing puzzles can take longer than an edit should wait."""
        self._add(compose(self._style, ["booklet"], silent))

    def reports(self) -> Iterator[CardReport]:
        for card in self._cards:
            yield from judge_cards(self._project.catalog, [card])

    def table(self) -> dict[str, Any]:
        return table_data(self._style)

    def picture(self, name: str) -> bytes | None:
        source = self._pictures.get(name)
        if source is None:
            return None
        if name.endswith(".svg"):
            return write_picture_svg(source) if name.endswith("-assembly.svg") else cut_picture(self._style, source)
        page, pixels = (
            (source, _PAGE_PIXELS)
            if isinstance(source, Page)
            else (Page(criteria_card(self._style, source)), _CARD_PIXELS)
        )
        with _PDF_LIBRARIES:
            return page_png(printed_pdf(self._style, [page], ""), 1, pixels)

    def proven_kit(self) -> bytes:
        """The built and proven kit, as a zip file."""
        with _PDF_LIBRARIES, tempfile.TemporaryDirectory() as scratch:
            folder = build_project(self._project, Path(scratch)).folder
            paths = sorted(path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
            return zipped({path.relative_to(folder).as_posix(): path.read_bytes() for path in paths})
