"""A kit's files, opened on demand, with the checks that every page and sheet must pass."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby

import numpy as np
import pypdfium2

from printkit.game.labels import Kind
from printkit.layout.kits.manifest import Manifest, Placement, Rectangle, Trim, checksum
from printkit.layout.settings.machines import TARGET_COLOR
from printkit.verify.readers import cutfiles
from printkit.verify.readers.frames import Floats, Frame, rescaled
from printkit.verify.readers.pdfs import PdfPage, Word
from printkit.verify.readers.traces import Trace, bounds_of
from printkit.verify.report import Report, Unreadable

_RULER_PIXELS = 10
_RULER_ERROR = 0.25


def by_page(parts: Iterable[Placement]) -> list[list[Placement]]:
    return [list(group) for _, group in groupby(parts, lambda part: (part.file, part.page))]


class KitFiles:
    def __init__(self, manifest: Manifest, read: Callable[[str], bytes], report: Report, prefix: str = "") -> None:
        self.manifest = manifest
        self._read = read
        self.report = report
        self.prefix = prefix
        self._documents: dict[str, pypdfium2.PdfDocument] = {}
        self.rotations: dict[tuple[str, int], int] = {}  # of each page that has been opened
        self.criteria_numbers = {part.number for part in self.parts(Kind.CRITERIA)}
        self.trims: dict[tuple[str, int], list[Trim]] = {}
        for each in manifest.print_then_cut or ():
            self.trims.setdefault((each.print, each.page), []).append(each)
        self.placed_cuts: dict[
            tuple[str, int], list[Trace]
        ] = {}  # as the machine makes them, in the page's coordinates
        self.mark_error = 0.0
        self.page = lru_cache(maxsize=2)(self._page)
        self.paths = lru_cache(maxsize=4)(self._paths)
        self.path_boxes = lru_cache(maxsize=1)(self._path_boxes)

    def close(self) -> None:
        self.page.cache_clear()
        for document in self._documents.values():
            document.close()

    def read(self, file: str) -> bytes:
        try:
            return self._read(file)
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
        return [part for part in self.manifest.parts if (part.file, part.page) == (file, page)]

    def is_printed(self, file: str) -> bool:
        return not file.startswith("cut/")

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

    @contextmanager
    def _parsing(self, file: str) -> Iterator[None]:
        try:
            yield
        except Unreadable:
            raise
        except cutfiles.Doubtful as error:
            raise Unreadable(self.prefix + file, str(error)) from None
        except Exception as error:  # three parsers, each with its own kinds
            raise Unreadable(
                self.prefix + file, f"the file is damaged ({str(error).rstrip('.') or type(error).__name__})"
            ) from None

    def _page(self, file: str, number: int) -> PdfPage:
        expected = self.manifest.documents[file].pages
        with self._parsing(file):
            if file not in self._documents:
                self._documents[file] = pypdfium2.PdfDocument(self.read(file))
            if len(self._documents[file]) != len(expected):
                raise Unreadable(
                    self.prefix + file, f"it has {len(self._documents[file])} pages instead of {len(expected)}"
                )
            page = PdfPage(self._documents[file][number - 1])
        if (file, number) not in self.rotations:
            self.rotations[file, number] = page.rotation
            self._check_size(file, number, page.size)
            self._check_annotations(file, number, page)
            if ruler := expected[number - 1].ruler:
                self._check_ruler(file, number, page, ruler)
        return page

    def _check_size(self, file: str, number: int, size: tuple[float, float]) -> None:
        expected = self.manifest.documents[file].pages[number - 1].size
        if not np.allclose(size, expected, atol=0.05):
            message = (
                f"page {number} measures {size[0]:.1f} × {size[1]:.1f} mm instead of {expected[0]:g} × {expected[1]:g}."
            )
            self.report.fail(message, self.prefix + file)

    def _check_annotations(self, file: str, number: int, page: PdfPage) -> None:
        boxes = page.printed_annotations
        frames = [self.frame_of(part) for part in self.parts_on(file, number)] or [page.whole]
        if len(boxes) and any(frame.overlaps(boxes).any() for frame in frames):
            message = f"page {number} has an annotation that would print over it. Remove it."
            self.report.fail(message, self.prefix + file)

    def words(self, file: str, number: int, frame: Frame, showing: bool = True) -> list[Word]:
        page = self.page(file, number)
        if not page.has_text:
            reason = "its text has become outlines or a picture, which is why the proof can't read it"
            raise Unreadable(self.prefix + file, reason)
        return page.words(frame, showing)

    def _check_ruler(self, file: str, number: int, page: PdfPage, ruler: Rectangle) -> None:
        frame = self.frame(file, number, ruler, 90 if ruler[3] > ruler[2] else 0)
        border = 0.5
        dark = (
            page.pixels(frame, _RULER_PIXELS, border)[
                int(border * _RULER_PIXELS) + 1 : -int(border * _RULER_PIXELS) - 1
            ]
            < 215
        )
        ticks = (np.flatnonzero(dark.all(axis=0)) + 0.5) / _RULER_PIXELS - border
        wanted = np.arange(0, round(frame.size[0]) + 1, 10)
        if not len(ticks) or np.abs(ticks[None] - wanted[:, None]).min(axis=1).max() > _RULER_ERROR:
            self.report.fail(
                f"the ruler on page {number} is not true: the page is scaled or moved.", self.prefix + file
            )

    def _path_boxes(self, file: str, page: int) -> Floats:
        boxes = bounds_of(self.paths(file, page))
        if not self.is_printed(file) and not self.manifest.documents[file].trims:
            self._check_waste(file, boxes)
        return boxes

    def _check_waste(self, file: str, boxes: Floats) -> None:
        """Nothing is cut or engraved between the parts of a sheet."""
        on_a_part = np.any([self.frame_of(part).overlaps(boxes, 0.4) for part in self.parts_on(file, 1)], axis=0)
        for left, top, _, _ in boxes[~on_a_part][:1]:
            self.report.fail(
                f"it has a path at ({left:.0f}, {top:.0f}) mm that belongs to no part.", self.prefix + file
            )

    def _paths(self, file: str, page: int) -> list[Trace]:
        if file.endswith(".pdf"):
            return self.page(file, page).paths
        profile = self.manifest.settings_of(file).profile
        with self._parsing(file):
            if file.endswith(".dxf"):
                colors = {
                    "HOLES": profile.holes,
                    "OUTLINE": profile.outlines,
                    "SCORE": profile.score,
                    "ENGRAVE": profile.engrave,
                    "TARGETS": TARGET_COLOR,
                }
                return cutfiles.read_dxf(self.read(file), self.manifest.documents[file].pages[0].size[1], colors)
            if not file.endswith(".svg"):
                raise Unreadable(self.prefix + file, "the proof has no reader for this format")
            paths, size = cutfiles.read_svg(self.read(file))
        self._check_size(file, 1, size)
        return paths
