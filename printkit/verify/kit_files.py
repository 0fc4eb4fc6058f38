"""A kit's files, opened on demand. Each page and sheet is checked when it is first opened."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from itertools import groupby
from pathlib import PurePosixPath
from typing import Concatenate, NamedTuple, TypeVar

import numpy as np
import pypdfium2

from printkit.box.kits import Kit
from printkit.box.manifest import FileRole, PartEntry, Rectangle, Trim, checksum
from printkit.game.labels import Kind
from printkit.verify.readers.cut_files import READERS
from printkit.verify.readers.meshes import Mesh, read_3mf
from printkit.verify.readers.pdfs import PdfPage, SeenWord
from printkit.verify.readers.traces import Doubtful, Floats, Frame, Trace, bounds_of, rescaled
from printkit.verify.report import Report, Unreadable
from printkit.workers import Result, Values, Workers

PageKey = tuple[str, int]  # a file, and the number of one of its pages
PageCuts = Mapping[PageKey, list[Trace]]  # the cuts that a machine makes in printed pages, in the pages' coordinates
_RULER_PIXELS = 10  # to the millimeter
_RULER_BORDER = 0.5
_RULER_ERROR = 0.25
_RULER_INK = 215
Member = TypeVar("Member")
_BATCHES = 4  # enough to keep two cores even, and few enough that opening the files again costs little


class Paths(NamedTuple):
    traces: list[Trace]
    boxes: Floats  # the bounds of each


def by_page(parts: Iterable[PartEntry]) -> list[list[PartEntry]]:
    return [list(group) for _, group in groupby(parts, lambda part: (part.file, part.page))]


class KitFiles:
    def __init__(self, stored: Kit, report: Report, page_cuts: PageCuts | None = None) -> None:
        self.stored = stored
        self.manifest = stored.manifest
        self.prefix = stored.prefix
        self.report = report
        self.page_cuts = page_cuts or {}
        self.trims: dict[PageKey, list[Trim]] = {}
        for each in self.manifest.print_then_cut or ():
            self.trims.setdefault((each.print, each.page), []).append(each)
        self._documents: dict[str, pypdfium2.PdfDocument] = {}
        self._rotations: dict[PageKey, int] = {}  # of each page that has been opened
        # The parts of a page are read one after another, and a card's front and back in turn.
        self.page = lru_cache(maxsize=2)(self._page)
        self.paths = lru_cache(maxsize=4)(self._paths)
        self.meshes = lru_cache(maxsize=1)(self._meshes)

    def close(self) -> None:
        self.page.cache_clear()
        for document in self._documents.values():
            document.close()

    def read(self, file: str) -> bytes:
        try:
            return self.stored.read(file)
        except (FileNotFoundError, KeyError):
            raise Unreadable(self.prefix + file, "the file is missing") from None
        except OSError as error:
            raise Unreadable(self.prefix + file, f"the file can't be read ({error})") from None

    def is_unchanged(self, file: str) -> bool:
        return checksum(self.read(file)) == self.manifest.checksums.get(file)

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """Turns an unreadable file into a failure, so that the proof goes on with the others."""
        try:
            yield
        except Unreadable as error:
            self.report.fail(error.failure.message, error.failure.file)

    def parts(self, kind: Kind) -> list[PartEntry]:
        return [part for part in self.manifest.parts if part.kind == kind]

    def parts_on(self, file: str, page: int) -> list[PartEntry]:
        return [part for part in self.manifest.parts if part.file == file and part.page == page]

    def is_printed(self, file: str) -> bool:
        return self.manifest.documents[file].role.is_printed

    def frame(self, file: str, page: int, box: Rectangle, turn: int = 0) -> Frame:
        pages = self.manifest.documents[file].pages
        if page > len(pages):
            raise Unreadable(self.prefix + file, f"the manifest puts a part on page {page}, and lists {len(pages)}")
        size = pages[page - 1].size
        layout = self.manifest.settings_of(file)
        printer = (layout.on_film if self.manifest.documents[file].is_film else layout).printer
        scale = printer.scale if self.is_printed(file) else layout.cutter.scale
        return Frame(rescaled(box, size, scale), turn, size, scale)

    def frame_of(self, part: PartEntry) -> Frame:
        return self.frame(part.file, part.page, part.box, part.turn)

    def rotation(self, file: str, number: int) -> int:
        """Returns the turn that a page was saved with. Reading a page sets its own to 0, so the first is kept."""
        self.page(file, number)
        return self._rotations[file, number]

    def words(self, file: str, number: int, frame: Frame, showing: bool = True) -> list[SeenWord]:
        page = self.page(file, number)
        if not page.text:
            reason = "its text has become outlines or a picture, which is why the proof can't read it"
            raise Unreadable(self.prefix + file, reason)
        return page.words(frame, showing)

    @contextmanager
    def _parsing(self, file: str) -> Iterator[None]:
        try:
            yield
        except Unreadable:
            raise
        except Doubtful as error:
            raise Unreadable(self.prefix + file, str(error)) from None
        except Exception as error:  # three parsers, each with its own kinds
            reason = str(error).rstrip(".") or type(error).__name__
            raise Unreadable(self.prefix + file, f"the file is damaged ({reason})") from None

    def _fail(self, file: str, faults: Iterable[str]) -> None:
        for fault in faults:
            self.report.fail(fault, self.prefix + file)

    def _page(self, file: str, number: int) -> PdfPage:
        expected = len(self.manifest.documents[file].pages)
        with self._parsing(file):
            if file not in self._documents:
                self._documents[file] = pypdfium2.PdfDocument(self.read(file))
            document = self._documents[file]
            if len(document) != expected:
                raise Unreadable(self.prefix + file, f"it has {len(document)} pages instead of {expected}")
            page = PdfPage(document[number - 1])
        if (file, number) not in self._rotations:
            self._rotations[file, number] = page.rotation
            self._check_page(file, number, page)
        return page

    def _check_page(self, file: str, number: int, page: PdfPage) -> None:
        record = self.manifest.documents[file].pages[number - 1]
        self._fail(file, _size_faults(number, page.size, record.size))
        self._fail(file, _annotation_faults(number, page, map(self.frame_of, self.parts_on(file, number))))
        if record.ruler:
            _, _, width, height = record.ruler
            ruler = self.frame(file, number, record.ruler, turn=90 if height > width else 0)
            self._fail(file, _ruler_faults(number, page, ruler))

    def _paths(self, file: str, page: int) -> Paths:
        traces = self.page(file, page).paths if file.endswith(".pdf") else self._cut_file(file)
        boxes = bounds_of(traces)
        if self.manifest.documents[file].role is FileRole.CUTS:
            self._fail(file, _waste_faults(boxes, map(self.frame_of, self.parts_on(file, page))))
        return Paths(traces, boxes)

    def _meshes(self, file: str) -> list[Mesh]:
        with self._parsing(file):
            meshes = read_3mf(self.read(file), self.manifest.documents[file].pages[0].size[1])
            boxes = np.array([mesh.bounds for mesh in meshes]).reshape(-1, 4)
        self._fail(file, _waste_faults(boxes, map(self.frame_of, self.parts_on(file, 1))))
        return meshes

    def _cut_file(self, file: str) -> list[Trace]:
        reader = READERS.get(PurePosixPath(file).suffix)
        if reader is None:
            raise Unreadable(self.prefix + file, "the proof has no reader for this format")
        expected = self.manifest.documents[file].pages[0].size
        with self._parsing(file):
            found = reader(self.read(file), expected, self.manifest.settings_of(file).profile)
        self._fail(file, _size_faults(1, found.size, expected))
        return found.paths


# Checks of a whole page


def _size_faults(number: int, size: tuple[float, float], expected: tuple[float, float]) -> Iterator[str]:
    if not np.allclose(size, expected, atol=0.05):
        yield f"page {number} measures {size[0]:.1f} × {size[1]:.1f} mm instead of {expected[0]:g} × {expected[1]:g}."


def _annotation_faults(number: int, page: PdfPage, parts: Iterable[Frame]) -> Iterator[str]:
    boxes = page.printed_annotations
    if len(boxes) and any(frame.overlaps(boxes).any() for frame in list(parts) or [page.whole]):
        yield f"page {number} has an annotation that would print over it. Remove it."


def _ruler_faults(number: int, page: PdfPage, ruler: Frame) -> Iterator[str]:
    """Finds the ticks that run the ruler's whole height, and wants one at every centimeter."""
    edge = int(_RULER_BORDER * _RULER_PIXELS) + 1
    dark = page.pixels(ruler, _RULER_PIXELS, _RULER_BORDER)[edge:-edge] < _RULER_INK
    ticks = (np.flatnonzero(dark.all(axis=0)) + 0.5) / _RULER_PIXELS - _RULER_BORDER
    wanted = np.arange(0, round(ruler.size[0]) + 1, 10)
    if not len(ticks) or np.abs(ticks[None] - wanted[:, None]).min(axis=1).max() > _RULER_ERROR:
        yield f"the ruler on page {number} is not true: the page is scaled or moved."


def _waste_faults(boxes: Floats, parts: Iterable[Frame]) -> Iterator[str]:
    """Finds what would be cut or engraved between the parts of a sheet."""
    is_on_a_part = np.any([frame.overlaps(boxes, 0.4) for frame in parts], axis=0)
    for left, top, _, _ in boxes[~is_on_a_part][:1]:
        yield f"it has a path at ({left:.0f}, {top:.0f}) mm that belongs to no part."


# Jobs for another core. Each opens the kit for itself, and returns all that it finds


def start_job(
    workers: Workers,
    job: Callable[Concatenate[KitFiles, Values], Result],
    kit: KitFiles,
    *values: Values.args,
    **named: Values.kwargs,
) -> Callable[[], Result]:
    """Returns a function to call for the job's result. Only then do its findings join the kit's report."""
    outcome = workers.start(_run, kit.stored, kit.page_cuts, job, values, named)

    def result() -> Result:
        value, report = outcome()
        kit.report.add(report)
        return value

    return result


def _run(
    stored: Kit,
    cuts: PageCuts,
    job: Callable[..., Result],
    values: tuple[object, ...],
    named: dict[str, object],
) -> tuple[Result, Report]:
    with closing(KitFiles(stored, Report(), cuts)) as kit:
        return job(kit, *values, **named), kit.report


def in_batches(items: Sequence[Member]) -> list[Sequence[Member]]:
    size = math.ceil(len(items) / _BATCHES) or 1
    return [items[start : start + size] for start in range(0, len(items), size)]
