"""A gallery has a picture of every page and cut sheet of a part. Each is rendered when a browser asks for it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath

from printkit.design.style.theme import Theme
from printkit.drawing.pieces import Page
from printkit.formats.png import page_png
from printkit.formats.svg import write_picture_svg
from printkit.layout.settings.machines import Printer
from printkit.output.files import PDF_LIBRARIES, cut_picture, printed_pdf
from printkit.output.printouts import printed_files
from printkit.output.trims import trim_jobs
from printkit.sheets.workbench import Artwork

_PAGE_PIXELS = 1500


@dataclass(frozen=True)
class PictureEntry:
    name: str
    size: tuple[float, float]
    file: str = ""  # the stem of the kit's file that it shows


@dataclass(frozen=True)
class PartEntry:
    title: str
    pictures: tuple[PictureEntry, ...]


Gallery = dict[PictureEntry, Callable[[], bytes]]


def page_picture(page: Page, printer: Printer, pixels: int = _PAGE_PIXELS) -> bytes:
    with PDF_LIBRARIES:
        return page_png(printed_pdf([page], "", printer), 1, pixels)


def gallery_of(artwork: Artwork, printer: Printer, theme: Theme) -> Gallery:
    gallery: Gallery = {}
    sheets = {each.name: each.sheet for each in artwork.cutouts}
    for printout in artwork.printouts:
        file = PurePosixPath(printed_files(printout, printer)[0].name).stem
        for number, page in enumerate(printout.pages, 1):
            entry = PictureEntry(f"{printout.name}-page-{number}.png", page.drawing.size, file)
            gallery[entry] = partial(page_picture, page, printer)
        sheets |= {job.name: job.sheet for job in trim_jobs(artwork, printout, printer)}
    for name, sheet in sheets.items():
        gallery[PictureEntry(f"{name}.svg", sheet.size, name)] = partial(cut_picture, sheet, theme)
    if artwork.assembly:
        entry = PictureEntry(f"{artwork.part}-assembly.svg", artwork.assembly.size)
        gallery[entry] = partial(write_picture_svg, artwork.assembly)
    return gallery
