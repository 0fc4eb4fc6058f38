"""This module gathers a kit's files, and what the manifest will say of them."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import get_args

from printkit.design.style.theme import Theme
from printkit.drawing.contour import Box
from printkit.drawing.pieces import Page, Placed
from printkit.formats.png import page_png
from printkit.formats.svg import write_picture_svg
from printkit.game.labels import Kind, Label, PuzzleLabel
from printkit.layout.kits.manifest import (
    Document,
    FileRole,
    Handwork,
    Layer,
    PageRecord,
    Placement,
    PrintedPuzzle,
    Rectangle,
    Trim,
)
from printkit.layout.settings.layout import Layout
from printkit.output.files import cut_document, cut_file, cut_picture, printed_pdf
from printkit.output.printouts import printed_files
from printkit.output.trims import ImageOrder, trim_documents, trim_images, trim_jobs, trim_records
from printkit.sheets.workbench import Artwork, Cutout, Printout

_THUMBNAIL = 520


@dataclass
class Contents:
    files: dict[str, bytes] = field(default_factory=dict)
    documents: dict[str, Document] = field(default_factory=dict)
    placements: list[Placement] = field(default_factory=list)
    puzzles: list[PrintedPuzzle] = field(default_factory=list)
    trims: list[Trim] = field(default_factory=list)
    images: list[ImageOrder] = field(default_factory=list)  # files that are still to be rendered

    def add(self, other: "Contents") -> None:
        self.files |= other.files
        self.documents |= other.documents
        self.placements += other.placements
        self.puzzles += other.puzzles
        self.trims += other.trims
        self.images += other.images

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


def picture_of(file: str, role: FileRole) -> str:
    return f"pictures/{PurePosixPath(file).stem}.{'png' if role.is_printed else 'svg'}"


def assembly_of(part: str) -> str:
    return f"pictures/{part}-assembly.svg"


def write_part(artwork: Artwork, layout: Layout, theme: Theme) -> Contents:
    contents = Contents(documents=documents_of(artwork, layout))
    for printout in artwork.printouts:
        _add_printout(contents, printout, layout)
        for job in trim_jobs(artwork, printout, layout.printer):
            contents.trims += trim_records(job, layout)
            contents.images += trim_images(job)
            _add_cutout(contents, Cutout(job.name, "", job.sheet), layout, theme)
    for cutout in artwork.cutouts:
        _add_cutout(contents, cutout, layout, theme)
    if artwork.assembly:
        contents.files[assembly_of(artwork.part)] = write_picture_svg(artwork.assembly)
    return contents


def _handwork(pages: Sequence[Page]) -> Handwork:
    fronts = [page for page in pages if not page.is_back]
    labels = [each.label for page in fronts for each in page.placed if isinstance(each.label, Label)]
    folded = sum(label.side == "back" for label in labels)
    pieces = sum(label.kind != Kind.ANSWERS for label in labels) - folded
    return Handwork(sheets=len(fronts), pieces=pieces, openings=sum(page.openings for page in fronts), folded=folded)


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
                material=printout.material,
                holds=_lines_on(file.pages),
                work=_handwork(file.pages),
            )
        for job in trim_jobs(artwork, printout, layout.printer):
            documents |= trim_documents(job, artwork.part, layout)
    for cutout, suffix in itertools.product(artwork.cutouts, layout.cut_formats):
        documents[f"cut/{cutout.name}.{suffix}"] = cut_document(
            cutout.sheet,
            layout.profile,
            job=artwork.part,
            role=FileRole.CUTS,
            material=cutout.material,
            stock=cutout.stock,
            grams=round(cutout.relief.grams(cutout.sheet), 1) if cutout.relief else None,
        )
    return documents


def _page_record(page: Page) -> PageRecord:
    return PageRecord(size=page.drawing.size, ruler=_rounded(page.ruler) if page.ruler else None)


def _add_printout(contents: Contents, printout: Printout, layout: Layout) -> None:
    for file, role, pages in printed_files(printout, layout.printer):
        contents.files[file] = printed_pdf(pages, printout.title, layout.printer)
        contents.files[picture_of(file, role)] = page_png(contents.files[file], 1, _THUMBNAIL)
        for number, page in enumerate(pages, 1):
            contents.place(file, number, page.placed)


def _add_cutout(contents: Contents, cutout: Cutout, layout: Layout, theme: Theme) -> None:
    for suffix in layout.cut_formats:
        file = f"cut/{cutout.name}.{suffix}"
        contents.files[file] = cut_file(cutout, cutout.name, suffix, layout.profile)
        contents.place(file, 1, cutout.sheet.placed)
    contents.files[picture_of(f"{cutout.name}.svg", FileRole.CUTS)] = cut_picture(cutout.sheet, theme)
