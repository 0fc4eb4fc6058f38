"""A kit's files, and what the manifest will say of them."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from printkit.design.style.theme import Theme
from printkit.drawing.contour import Box
from printkit.drawing.pieces import Page, Placed
from printkit.formats.png import page_png
from printkit.formats.svg import write_picture_svg
from printkit.game.labels import Kind, Label, PuzzleLabel
from printkit.layout.kits.manifest import Document, Handwork, PageRecord, Placement, PrintedPuzzle, Rectangle, Trim
from printkit.layout.settings.layout import Layout
from printkit.layout.settings.machines import Printer
from printkit.output.files import cut_file, cut_picture, printed_pdf
from printkit.output.trims import render_image, trim_documents, trim_images, trim_jobs, trim_records
from printkit.sheets.workbench import Artwork, Cutout, Printout

_THUMBNAIL = 520


@dataclass
class Contents:
    files: dict[str, bytes] = field(default_factory=dict)
    documents: dict[str, Document] = field(default_factory=dict)
    placements: list[Placement] = field(default_factory=list)
    puzzles: list[PrintedPuzzle] = field(default_factory=list)
    trims: list[Trim] = field(default_factory=list)

    def add(self, other: "Contents") -> None:
        self.files |= other.files
        self.documents |= other.documents
        self.placements += other.placements
        self.puzzles += other.puzzles
        self.trims += other.trims

    def place(self, file: str, page: int, placed: Sequence[Placed]) -> None:
        for each in placed:
            if isinstance(each.label, PuzzleLabel):
                fields = {name: _rounded(box) for name, box in each.fields.items()}
                self.puzzles.append(PrintedPuzzle(**dict(each.label), file=file, page=page, fields=fields))
            elif isinstance(each.label, Label):
                where = {"file": file, "page": page, "box": _rounded(each.box), "turn": each.turn}
                self.placements.append(Placement.model_validate(dict(each.label) | where))


def _rounded(box: Box) -> Rectangle:
    return round(box.x, 4), round(box.y, 4), round(box.width, 4), round(box.height, 4)


def picture_of(file: str) -> str:
    path = PurePosixPath(file)
    return f"pictures/{path.stem}.{'svg' if path.parent.name == 'cut' else 'png'}"


def assembly_of(part: str) -> str:
    return f"pictures/{part}-assembly.svg"


def write_part(artwork: Artwork, layout: Layout, theme: Theme) -> Contents:
    contents = Contents(documents=documents_of(artwork, layout))
    for printout in artwork.printouts:
        _add_printout(contents, printout, layout)
        for job in trim_jobs(artwork, printout, _pages_by_file(printout, layout.printer)):
            contents.trims += trim_records(job, layout)
            _add_cutout(contents, Cutout(job.stem.removeprefix("cut/"), "", job.sheet), layout, theme)
            contents.files |= {name: render_image(*pdfs) for name, *pdfs in trim_images(job)}
    for cutout in artwork.cutouts:
        _add_cutout(contents, cutout, layout, theme)
    if artwork.assembly:
        contents.files[assembly_of(artwork.part)] = write_picture_svg(artwork.assembly)
    return contents


def _pages_by_file(printout: Printout, printer: Printer) -> dict[str, list[Page]]:
    stem = f"print/{printout.name}"
    pages = printout.pages
    if not (printer.sides == "manual" or printout.backs_are_optional) or not any(page.is_back for page in pages):
        return {f"{stem}.pdf": pages}
    backs = pages[1::2][:: -1 if printer.back_order == "reverse" else 1]
    return {f"{stem}{'' if printout.backs_are_optional else '-fronts'}.pdf": pages[::2], f"{stem}-backs.pdf": backs}


def _handwork(pages: Sequence[Page]) -> Handwork:
    fronts = [page for page in pages if not page.is_back]
    labels = [each.label for page in fronts for each in page.placed if isinstance(each.label, Label)]
    folded = sum(label.side == "back" for label in labels)
    pieces = sum(label.kind != Kind.ANSWERS for label in labels) - folded
    return Handwork(sheets=len(fronts), pieces=pieces, openings=sum(page.openings for page in fronts), folded=folded)


def documents_of(artwork: Artwork, layout: Layout) -> dict[str, Document]:
    """What the manifest will say of a part's files. Nothing is written for it."""
    documents = {}
    for printout in artwork.printouts:
        files = _pages_by_file(printout, layout.printer)
        backs = list(files)[-1]
        for file, pages in files.items():
            rulers = (_rounded(page.ruler) if page.ruler else None for page in pages)
            documents[file] = Document(
                job=artwork.part,
                pages=tuple(PageRecord(size=page.drawing.size, ruler=ruler) for page, ruler in zip(pages, rulers)),
                backs=None if file == backs else backs,
                work=_handwork(pages),
            )
        for job in trim_jobs(artwork, printout, _pages_by_file(printout, layout.printer)):
            documents |= trim_documents(job, artwork.part, layout)
    for cutout, suffix in itertools.product(artwork.cutouts, layout.cut_formats):
        documents[f"cut/{cutout.name}.{suffix}"] = Document(
            job=artwork.part,
            pages=(PageRecord(size=cutout.sheet.size),),
            material=cutout.material,
            cut_length=round(cutout.sheet.cut_length),
            used=round(cutout.sheet.used, 3),
        )
    return documents


def _add_printout(contents: Contents, printout: Printout, layout: Layout) -> None:
    for file, pages in _pages_by_file(printout, layout.printer).items():
        contents.files[file] = printed_pdf(pages, printout.title, layout.printer)
        contents.files[picture_of(file)] = page_png(contents.files[file], 1, _THUMBNAIL)
        for number, page in enumerate(pages, 1):
            contents.place(file, number, page.placed)


def _add_cutout(contents: Contents, cutout: Cutout, layout: Layout, theme: Theme) -> None:
    for suffix in layout.cut_formats:
        file = f"cut/{cutout.name}.{suffix}"
        contents.files[file] = cut_file(cutout.sheet, cutout.name, suffix, layout.profile)
        contents.place(file, 1, cutout.sheet.placed)
    contents.files[picture_of(f"cut/{cutout.name}.svg")] = cut_picture(cutout.sheet, theme)
