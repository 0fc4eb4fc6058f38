"""The files with which a machine trims printed pages. Pages that are cut alike share one."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from printkit.drawing.contour import Box
from printkit.drawing.items import WHITE, Drawing, Item, Role, filled, stroked
from printkit.drawing.pieces import CutSheet, Page, Trimming
from printkit.formats.pdf import write_pdf
from printkit.formats.png import cutout_png
from printkit.layout.kits.manifest import Document, PageRecord, Trim
from printkit.layout.settings.layout import Layout
from printkit.sheets.workbench import Artwork, Printout

_DOTS_PER_INCH = 300
_PIXEL = 25.4 / _DOTS_PER_INCH
_SLIT = 0.5  # an image has no lines, so a slit is a gap this wide


@dataclass
class TrimJob:
    stem: str
    sheet: CutSheet
    pages: list[tuple[str, int, Trimming]] = field(default_factory=list)  # each with its file and its number


def trim_jobs(artwork: Artwork, printout: Printout, files: Mapping[str, Sequence[Page]]) -> list[TrimJob]:
    is_taken = any(each.name.startswith(f"{printout.name}-") for each in artwork.cutouts)
    stem = f"cut/{printout.name}{'-printed' if is_taken else ''}"
    jobs: dict[object, TrimJob] = {}
    for file, pages in files.items():
        for number, page in enumerate(pages, 1):
            if page.trimming:
                sheet = page.trimming.sheet
                cuts = tuple(map(tuple, sheet.cuts.values()))
                job = jobs.setdefault(cuts, TrimJob(f"{stem}-{len(jobs) + 1}", sheet))
                job.pages.append((file, number, page.trimming))
    return list(jobs.values())


def _image_name(job: TrimJob, sheet: int) -> str:
    return f"{job.stem.rpartition('-')[0]}-sheet-{sheet}.png"


def bounds_of(job: TrimJob) -> Box:
    """Of all that is cut. An image's is a whole number of pixels."""
    points = [point for cut in job.sheet.cuts[Role.OUTLINE] for point in cut.contours[0].points()]
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*points))
    size = (right - left, bottom - top)
    if job.pages[0][2].image:
        size = (math.ceil(size[0] / _PIXEL) * _PIXEL - 1e-3, math.ceil(size[1] / _PIXEL) * _PIXEL - 1e-3)
    return Box(*(round(each, 4) for each in (left, top, *size)))


def trim_documents(job: TrimJob, part: str, layout: Layout) -> Iterator[tuple[str, Document]]:
    sheet = job.sheet
    for suffix in layout.cut_formats:
        yield (
            f"{job.stem}.{suffix}",
            Document(
                job=part,
                pages=(PageRecord(size=sheet.size),),
                material="printed card",
                cut_length=round(sheet.cut_length),
                used=round(sheet.used, 3),
                trims=len(job.pages),
            ),
        )
    for _, number, trimming in job.pages:
        if trimming.image:
            yield _image_name(job, number), Document(job=part, pages=(PageRecord(size=bounds_of(job).size),))


def trim_records(job: TrimJob, layout: Layout) -> Iterator[Trim]:
    for file, number, trimming in job.pages:
        image = _image_name(job, number) if trimming.image else None
        for suffix in layout.cut_formats:
            yield Trim(
                print=file,
                page=number,
                cut=f"{job.stem}.{suffix}",
                marks=trimming.marks,
                box=bounds_of(job),
                image=image,
            )


def trim_images(job: TrimJob) -> Iterator[tuple[str, bytes, bytes]]:
    """Each image's name, and the PDFs of its art and of its mask."""
    box = bounds_of(job)

    def cropped(*items: Item) -> bytes:
        whole = Drawing.of(job.sheet.size, items)
        return write_pdf([Page(Drawing.of(box.size, [whole.at(-box.x, -box.y)]))], "")

    outlines, holes = ([cut.contours[0] for cut in job.sheet.cuts[role]] for role in (Role.OUTLINE, Role.HOLE))
    solid = filled("#000000", *outlines, *(each for each in holes if each.closed))
    for _, number, trimming in job.pages:
        if trimming.image:
            slits = stroked(WHITE, _SLIT, *(each for each in holes if not each.closed))
            yield _image_name(job, number), cropped(trimming.image.at(0, 0)), cropped(solid, slits)


def render_image(art: bytes, mask: bytes) -> bytes:
    return cutout_png(art, mask, _DOTS_PER_INCH)
