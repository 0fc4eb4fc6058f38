"""This module opens a kit's files on demand. Each page and sheet is checked when it is first opened."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np
import pypdfium2

from printkit.game.labels import Kind
from printkit.layout.kits.manifest import FileRole, Placement, Rectangle, Trim, checksum
from printkit.layout.kits.stored import StoredKit
from printkit.verify.page_checks import annotation_faults, ruler_faults, size_faults, waste_faults
from printkit.verify.readers.cut_formats import READERS
from printkit.verify.readers.frames import Floats, Frame, rescaled
from printkit.verify.readers.meshes import Mesh, read_3mf
from printkit.verify.readers.pdfs import PdfPage, SeenWord
from printkit.verify.readers.traces import Doubtful, Trace, bounds_of
from printkit.verify.report import Report, Unreadable

PageKey = tuple[str, int]  # a file, and the number of one of its pages
PlacedCuts = Mapping[PageKey, list[Trace]]  # the cuts that a machine makes in printed pages, in the pages' coordinates


class Paths(NamedTuple):
    traces: list[Trace]
    boxes: Floats  # the bounds of each


def by_page(parts: Iterable[Placement]) -> list[list[Placement]]:
    return [list(group) for _, group in groupby(parts, lambda part: (part.file, part.page))]


class KitFiles:
    def __init__(self, stored: StoredKit, report: Report, placed_cuts: PlacedCuts | None = None) -> None:
        self.stored = stored
        self.manifest = stored.manifest
        self.prefix = stored.prefix
        self.report = report
        self.placed_cuts = placed_cuts or {}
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

    def parts(self, kind: Kind) -> list[Placement]:
        return [part for part in self.manifest.parts if part.kind == kind]

    def parts_on(self, file: str, page: int) -> list[Placement]:
        return [part for part in self.manifest.parts if part.file == file and part.page == page]

    def is_printed(self, file: str) -> bool:
        return self.manifest.documents[file].role.is_printed

    def frame(self, file: str, page: int, box: Rectangle, turn: int = 0) -> Frame:
        pages = self.manifest.documents[file].pages
        if page > len(pages):
            raise Unreadable(self.prefix + file, f"the manifest puts a part on page {page}, and lists {len(pages)}")
        size = pages[page - 1].size
        layout = self.manifest.settings_of(file)
        scale = layout.printer.scale if self.is_printed(file) else layout.cutter.scale
        return Frame(rescaled(box, size, scale), turn, size, scale)

    def frame_of(self, part: Placement) -> Frame:
        return self.frame(part.file, part.page, part.box, part.turn)

    def rotation(self, file: str, number: int) -> int:
        """Returns the turn that a page was saved with. Reading a page sets its own to 0, so the first is kept."""
        self.page(file, number)
        return self._rotations[file, number]

    def words(self, file: str, number: int, frame: Frame, showing: bool = True) -> list[SeenWord]:
        page = self.page(file, number)
        if not page.has_text:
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
        self._fail(file, size_faults(number, page.size, record.size))
        self._fail(file, annotation_faults(number, page, map(self.frame_of, self.parts_on(file, number))))
        if record.ruler:
            _, _, width, height = record.ruler
            ruler = self.frame(file, number, record.ruler, turn=90 if height > width else 0)
            self._fail(file, ruler_faults(number, page, ruler))

    def _paths(self, file: str, page: int) -> Paths:
        traces = self.page(file, page).paths if file.endswith(".pdf") else self._cut_file(file)
        boxes = bounds_of(traces)
        if self.manifest.documents[file].role is FileRole.CUTS:
            self._fail(file, waste_faults(boxes, map(self.frame_of, self.parts_on(file, page))))
        return Paths(traces, boxes)

    def _meshes(self, file: str) -> list[Mesh]:
        with self._parsing(file):
            meshes = read_3mf(self.read(file), self.manifest.documents[file].pages[0].size[1])
            boxes = np.array([mesh.bounds for mesh in meshes]).reshape(-1, 4)
        self._fail(file, waste_faults(boxes, map(self.frame_of, self.parts_on(file, 1))))
        return meshes

    def _cut_file(self, file: str) -> list[Trace]:
        reader = READERS.get(PurePosixPath(file).suffix)
        if reader is None:
            raise Unreadable(self.prefix + file, "the proof has no reader for this format")
        expected = self.manifest.documents[file].pages[0].size
        with self._parsing(file):
            found = reader(self.read(file), expected, self.manifest.settings_of(file).profile)
        self._fail(file, size_faults(1, found.size, expected))
        return found.paths
