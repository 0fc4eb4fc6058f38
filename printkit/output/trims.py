"""This module makes the files with which a machine trims printed pages. Pages that are cut alike share one."""

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from printkit.drawing.colors import BLACK, WHITE
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Role, filled, stroked
from printkit.drawing.pieces import CutSheet, Page, Trimming
from printkit.formats.pdf import write_pdf
from printkit.formats.png import cutout_pngs
from printkit.layout.kits.manifest import Document, FileRole, PageRecord, Trim
from printkit.layout.settings.layout import Layout
from printkit.layout.settings.machines import Printer
from printkit.output.files import cut_document
from printkit.output.printouts import printed_files
from printkit.sheets.workbench import Artwork, Printout

_DOTS_PER_INCH = 300
_PIXEL = 25.4 / _DOTS_PER_INCH
_SHEETS_AN_ORDER = 8  # few enough for two cores to share the work evenly
_SLIT = 0.5  # an image has no lines, so a slit is a gap this wide


class TrimmedPage(NamedTuple):
    file: str
    number: int
    trimming: Trimming


@dataclass
class TrimJob:
    series: str  # the name that the jobs of one printout share
    number: int
    sheet: CutSheet
    pages: list[TrimmedPage] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.series}-{self.number}"

    def image_name(self, page: TrimmedPage) -> str:
        return f"cut/{self.series}-sheet-{page.number}.png"


class ImageOrder(NamedTuple):
    """These two PDFs make an image of each page of the art, which shows wherever the mask is black."""

    files: tuple[str, ...]
    art: bytes
    mask: bytes


def trim_jobs(artwork: Artwork, printout: Printout, printer: Printer) -> list[TrimJob]:
    is_taken = any(each.name.startswith(f"{printout.name}-") for each in artwork.cutouts)
    series = f"{printout.name}-printed" if is_taken else printout.name
    jobs: dict[object, TrimJob] = {}
    for file in printed_files(printout, printer):
        for number, page in enumerate(file.pages, 1):
            if page.trimming:
                sheet = page.trimming.sheet
                cuts = tuple(map(tuple, sheet.cuts.values()))
                job = jobs.setdefault(cuts, TrimJob(series, len(jobs) + 1, sheet))
                job.pages.append(TrimmedPage(file.name, number, page.trimming))
    return list(jobs.values())


def _bounds(job: TrimJob) -> Box:
    """Returns the bounds of all that is cut. An image's are a whole number of pixels."""
    xs, ys = zip(*(point for cut in job.sheet.cuts[Role.OUTLINE] for point in cut.contours[0].points()))
    width = max(xs) - min(xs)
    height = max(ys) - min(ys)
    if job.pages[0].trimming.image:
        width = math.ceil(width / _PIXEL) * _PIXEL - 1e-3
        height = math.ceil(height / _PIXEL) * _PIXEL - 1e-3
    return Box(*(round(each, 4) for each in (min(xs), min(ys), width, height)))


def trim_documents(job: TrimJob, part: str, layout: Layout) -> dict[str, Document]:
    cuts = cut_document(
        job.sheet, layout.profile, job=part, role=FileRole.TRIMS, material="printed card", trims=len(job.pages)
    )
    image = Document(job=part, role=FileRole.IMAGE, pages=(PageRecord(size=_bounds(job).size),))
    documents = {f"cut/{job.name}.{suffix}": cuts for suffix in layout.cut_formats}
    return documents | {job.image_name(page): image for page in job.pages if page.trimming.image}


def trim_records(job: TrimJob, layout: Layout) -> Iterator[Trim]:
    box = _bounds(job)
    for page, suffix in itertools.product(job.pages, layout.cut_formats):
        image = job.image_name(page) if page.trimming.image else None
        cut = f"cut/{job.name}.{suffix}"
        yield Trim(print=page.file, page=page.number, cut=cut, marks=page.trimming.marks, box=box, image=image)


def trim_images(job: TrimJob) -> Iterator[ImageOrder]:
    box = _bounds(job)
    sheets = {job.image_name(page): page.trimming.image for page in job.pages if page.trimming.image}
    if not sheets:
        return

    def cropped(drawings: Iterable[Drawing]) -> bytes:
        return write_pdf([Page(Drawing.of(box.size, [each.at(-box.x, -box.y)])) for each in drawings], "")

    outlines = [cut.contours[0] for cut in job.sheet.cuts[Role.OUTLINE]]
    holes = [cut.contours[0] for cut in job.sheet.cuts[Role.HOLE]]
    solid = filled(BLACK, *outlines, *(each for each in holes if each.closed))
    slits = stroked(WHITE, _SLIT, *(each for each in holes if not each.closed))
    mask = cropped([Drawing.of(job.sheet.size, [solid, slits])])
    for start in range(0, len(sheets), _SHEETS_AN_ORDER):
        files = tuple(sheets)[start : start + _SHEETS_AN_ORDER]
        yield ImageOrder(files, cropped(sheets[file] for file in files), mask)


def render_images(order: ImageOrder) -> dict[str, bytes]:
    return dict(zip(order.files, cutout_pngs(order.art, order.mask, _DOTS_PER_INCH), strict=True))
