"""From drawn parts to the bytes of their files, and to what the manifest will say of each."""

import itertools
import math
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple, get_args

from printkit.box.manifest import (
    Document,
    FileRole,
    Layer,
    PageRecord,
    PartEntry,
    PrintedPuzzle,
    Rectangle,
    Trim,
)
from printkit.config.layout import Layout
from printkit.config.settings import TARGET_COLOR, CutFormat, Printer, Profile
from printkit.config.values import POINT
from printkit.draw.colors import BLACK, WHITE
from printkit.draw.geometry import Rect
from printkit.draw.items import CutSheet, Drawing, Page, Position, Role, Shape, Trimming, filled, stroked
from printkit.draw.typesetting import Theme
from printkit.formats.cutting import CutJob, Pens
from printkit.formats.dxf import write_dxf
from printkit.formats.pdf import write_cut_pdf, write_pdf
from printkit.formats.png import cutout_pngs, page_png
from printkit.formats.svg import write_cut_svg, write_picture_svg
from printkit.formats.three_mf import write_3mf
from printkit.game.labels import Handwork, Label, PuzzleLabel
from printkit.sheets.binding import binding_of
from printkit.sheets.workbench import Artwork, Cutout, Printout

PDF_LIBRARIES = threading.Lock()  # for servers: neither the writer nor the renderer may run twice at once
_CUT_WRITERS: dict[CutFormat, Callable[[CutJob], bytes]] = {
    "svg": write_cut_svg,
    "dxf": write_dxf,
    "pdf": write_cut_pdf,
    "3mf": write_3mf,
}
_THUMBNAIL = 520
_DOTS_PER_INCH = 300
_PIXEL = 25.4 / _DOTS_PER_INCH
_SHEETS_AN_ORDER = 8  # few enough for two cores to share the work evenly
_SLIT = 0.5  # an image has no lines, so a slit is a gap this wide


# One file


def printed_pdf(pages: Sequence[Page], title: str, printer: Printer) -> bytes:
    duplex = printer.sides == "duplex" and len({page.is_back for page in pages}) > 1
    return write_pdf(pages, title, printer.flip if duplex else "", printer.color_space == "cmyk")


def colors_of(profile: Profile) -> dict[Role, str]:
    """Returns the color of each role in a cut file, or an empty one if the profile leaves the role out."""
    return {
        Role.TARGET: TARGET_COLOR,
        Role.ENGRAVE: profile.engrave,
        Role.SCORE: profile.score,
        Role.HOLE: profile.holes,
        Role.OUTLINE: profile.outlines,
    }


def _cut_document(sheet: CutSheet, profile: Profile, **fields: object) -> Document:
    """Returns what the manifest says of a cut file. `fields` are those that the sheet doesn't tell."""
    colors = colors_of(profile)
    roles = [role for role, cuts in sheet.cuts.items() if cuts]
    measured = {
        "pages": (PageRecord(size=sheet.size),),
        "holds": tuple(role.value for role in roles if colors[role]),
        "lacks": tuple(role.value for role in roles if not colors[role]),
        "cut_length": round(sheet.cut_length),
        "used": round(sheet.used, 3),
    }
    return Document.model_validate(measured | fields)


def _cut_file(cutout: Cutout, title: str, suffix: CutFormat, profile: Profile) -> bytes:
    pens = Pens(
        colors_of(profile), profile.stroke, 1 / POINT if profile.units == "pt" else 1, profile.paths == "compound"
    )
    return _CUT_WRITERS[suffix](CutJob(cutout.sheet, pens, title, cutout.relief))


def cut_picture(sheet: CutSheet, theme: Theme) -> bytes:
    """Pictures a sheet with lines bold enough to see, and with its labels even if they aren't engraved."""
    colors = theme.colors
    paint = {
        Role.OUTLINE: (WHITE, colors.accent),
        Role.HOLE: (colors.tint, colors.accent),
        Role.SCORE: (None, colors.triangle),
        Role.ENGRAVE: (colors.ink, None),
        Role.TARGET: (None, colors.ink),
    }
    shapes = [
        Shape(tuple(contour for cut in sheet.cuts[role] for contour in cut.contours), *paint[role], 0.35)
        for role in paint
        if sheet.cuts[role]
    ]
    return write_picture_svg(Drawing.of(sheet.size, [filled(colors.tint, Rect(0, 0, *sheet.size).contour()), *shapes]))


class PrintedFile(NamedTuple):
    name: str
    role: FileRole
    pages: list[Page]


def printed_files(printout: Printout, printer: Printer) -> list[PrintedFile]:
    """Returns one file, or the fronts and then the backs where those go through the printer on their own."""
    stem = f"print/{printout.name}"
    pages = printout.pages
    has_backs = any(page.is_back for page in pages)
    if not has_backs or not (printer.sides == "manual" or printout.backs_are_optional):
        return [PrintedFile(f"{stem}.pdf", FileRole.PAGES, pages)]
    backs = pages[1::2]
    if printer.back_order == "reverse":
        backs.reverse()
    fronts_name = f"{stem}.pdf" if printout.backs_are_optional else f"{stem}-fronts.pdf"
    backs_role = FileRole.OPTIONAL_BACKS if printout.backs_are_optional else FileRole.BACKS
    return [PrintedFile(fronts_name, FileRole.PAGES, pages[::2]), PrintedFile(f"{stem}-backs.pdf", backs_role, backs)]


# A part's files


class ImageOrder(NamedTuple):
    """Two PDFs that make an image of each page of the art, which shows wherever the mask is black."""

    files: tuple[str, ...]
    art: bytes
    mask: bytes


@dataclass
class Contents:
    files: dict[str, bytes] = field(default_factory=dict)
    documents: dict[str, Document] = field(default_factory=dict)
    parts: list[PartEntry] = field(default_factory=list)
    puzzles: list[PrintedPuzzle] = field(default_factory=list)
    trims: list[Trim] = field(default_factory=list)
    images: list[ImageOrder] = field(default_factory=list)  # files that are still to be rendered

    def add(self, other: "Contents") -> None:
        self.files |= other.files
        self.documents |= other.documents
        self.parts += other.parts
        self.puzzles += other.puzzles
        self.trims += other.trims
        self.images += other.images

    def place(self, file: str, page: int, placed: Sequence[Position]) -> None:
        for each in placed:
            if isinstance(each.label, PuzzleLabel):
                fields = {name: _rounded(box) for name, box in each.fields.items()}
                where = {"file": file, "page": page, "turn": each.turn, "fields": fields}
                self.puzzles.append(PrintedPuzzle.model_validate(dict(each.label) | where))
            elif isinstance(each.label, Label):
                where = {"file": file, "page": page, "box": _rounded(each.box), "turn": each.turn}
                self.parts.append(PartEntry.model_validate(dict(each.label) | where))


def _rounded(box: Rect) -> Rectangle:
    return round(box.x, 4), round(box.y, 4), round(box.width, 4), round(box.height, 4)


def picture_of(file: str, role: FileRole) -> str:
    return f"pictures/{PurePosixPath(file).stem}.{'png' if role.is_printed else 'svg'}"


def reading_copy_of(file: str) -> str:
    """Names the file that has a booklet's pages in order, for a screen."""
    return f"read/{PurePosixPath(file).stem.removesuffix('-fronts')}.pdf"


def assembly_of(part: str) -> str:
    return f"pictures/{part}-assembly.svg"


def write_part(artwork: Artwork, layout: Layout, theme: Theme) -> Contents:
    contents = Contents(documents=documents_of(artwork, layout))
    for printout in artwork.printouts:
        _add_printout(contents, printout, layout)
        for job in trim_jobs(artwork, printout, layout.printer):
            contents.trims += _trim_records(job, layout)
            contents.images += _trim_images(job)
            _add_cutout(contents, Cutout(job.name, job.sheet), layout, theme)
    for cutout in artwork.cutouts:
        _add_cutout(contents, cutout, layout, theme)
    if artwork.assembly:
        contents.files[assembly_of(artwork.part)] = write_picture_svg(artwork.assembly)
    return contents


def _lines_on(pages: Sequence[Page]) -> tuple[Layer, ...]:
    found = {role.value for page in pages for role in page.lines}
    return tuple(layer for layer in get_args(Layer) if layer in found)


def documents_of(artwork: Artwork, layout: Layout) -> dict[str, Document]:
    """Returns what the manifest will say of a part's files, without writing them."""
    documents = {}
    for printout in artwork.printouts:
        files = printed_files(printout, layout.printer)
        for file in files:
            documents[file.name] = Document(
                job=artwork.part,
                role=file.role,
                pages=tuple(map(_page_record, file.pages)),
                backs=None if file is files[-1] else files[-1].name,
                binding=binding_of(layout) if printout.to_read else None,
                material=printout.material,
                holds=_lines_on(file.pages),
                work=sum((page.work for page in file.pages), Handwork()),
                is_too_large_to_cut=artwork.is_too_large_to_cut or None,
            )
        for job in trim_jobs(artwork, printout, layout.printer):
            documents |= _trim_documents(job, artwork.part, layout)
    for cutout, suffix in itertools.product(artwork.cutouts, layout.cut_formats):
        documents[f"cut/{cutout.name}.{suffix}"] = _cut_document(
            cutout.sheet,
            layout.profile,
            job=artwork.part,
            role=FileRole.CUTS,
            material=cutout.material,
            thickness=cutout.thickness,
            kerf=cutout.kerf,
            stock=cutout.size_to_buy,
            grams=round(cutout.relief.grams(cutout.sheet), 1) if cutout.relief else None,
        )
    return documents


def _page_record(page: Page) -> PageRecord:
    return PageRecord(size=page.drawing.size, ruler=_rounded(page.ruler) if page.ruler else None, letters=page.letters)


def _add_printout(contents: Contents, printout: Printout, layout: Layout) -> None:
    for file, role, pages in printed_files(printout, layout.printer):
        contents.files[file] = printed_pdf(pages, printout.title, layout.printer)
        contents.files[picture_of(file, role)] = page_png(contents.files[file], 1, _THUMBNAIL)
        for number, page in enumerate(pages, 1):
            contents.place(file, number, page.placed)
    whole = f"print/{printout.name}.pdf"
    if printout.to_read:
        contents.files[reading_copy_of(whole)] = write_pdf(printout.to_read, printout.title)
    if printout.is_also_whole and whole not in contents.files:
        contents.files[whole] = printed_pdf(printout.pages, printout.title, layout.printer)


def _add_cutout(contents: Contents, cutout: Cutout, layout: Layout, theme: Theme) -> None:
    for suffix in layout.cut_formats:
        file = f"cut/{cutout.name}.{suffix}"
        contents.files[file] = _cut_file(cutout, cutout.name, suffix, layout.profile)
        contents.place(file, 1, cutout.sheet.placed)
    contents.files[picture_of(f"{cutout.name}.svg", FileRole.CUTS)] = cut_picture(cutout.sheet, theme)


# Files with which a machine trims printed pages. Pages that are cut alike share one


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


def _bounds(job: TrimJob) -> Rect:
    """Returns the bounds of all that is cut. An image's are a whole number of pixels."""
    xs, ys = zip(*(point for cut in job.sheet.cuts[Role.OUTLINE] for point in cut.contours[0].points()))
    width = max(xs) - min(xs)
    height = max(ys) - min(ys)
    if job.pages[0].trimming.image:
        width = math.ceil(width / _PIXEL) * _PIXEL - 1e-3
        height = math.ceil(height / _PIXEL) * _PIXEL - 1e-3
    return Rect(*(round(each, 4) for each in (min(xs), min(ys), width, height)))


def _trim_documents(job: TrimJob, part: str, layout: Layout) -> dict[str, Document]:
    cuts = _cut_document(
        job.sheet, layout.profile, job=part, role=FileRole.TRIMS, material="printed-card", trims=len(job.pages)
    )
    image = Document(job=part, role=FileRole.IMAGE, pages=(PageRecord(size=_bounds(job).size),))
    documents = {f"cut/{job.name}.{suffix}": cuts for suffix in layout.cut_formats}
    return documents | {job.image_name(page): image for page in job.pages if page.trimming.image}


def _trim_records(job: TrimJob, layout: Layout) -> Iterator[Trim]:
    box = _bounds(job)
    for page, suffix in itertools.product(job.pages, layout.cut_formats):
        image = job.image_name(page) if page.trimming.image else None
        cut = f"cut/{job.name}.{suffix}"
        yield Trim(print=page.file, page=page.number, cut=cut, marks=page.trimming.marks, box=box, image=image)


def _trim_images(job: TrimJob) -> Iterator[ImageOrder]:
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
