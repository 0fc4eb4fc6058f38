"""A kit's files, and what the manifest will say of them."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from printkit.design.theme import Theme
from printkit.drawing.contour import Box
from printkit.drawing.pieces import Placed
from printkit.formats.png import page_png
from printkit.formats.svg import write_picture_svg
from printkit.labels import Label, PuzzleLabel
from printkit.layout.manifest import Document, PageRecord, Placement, PrintedPuzzle, Rectangle
from printkit.layout.settings import Layout
from printkit.output.files import cut_file, cut_picture, printed_pdf
from printkit.progress import Progress
from printkit.sheets.workbench import Artwork, Cutout, Printout

_THUMBNAIL = 640


@dataclass
class Contents:
    files: dict[str, bytes] = field(default_factory=dict)
    documents: dict[str, Document] = field(default_factory=dict)
    placements: list[Placement] = field(default_factory=list)
    puzzles: list[PrintedPuzzle] = field(default_factory=list)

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


def write_parts(drawn: Sequence[Artwork], layout: Layout, theme: Theme, progress: Progress) -> Contents:
    contents = Contents()
    thumbnails: dict[str, Future[bytes]] = {}
    with ThreadPoolExecutor(1) as renderer:  # one, since the PDF renderer must not run twice at once
        for index, artwork in enumerate(drawn):
            progress("Writing", index, len(drawn))
            for printout in artwork.printouts:
                for file in _add_printout(contents, artwork.part, printout, layout, theme):
                    thumbnails[picture_of(file)] = renderer.submit(page_png, contents.files[file], 1, _THUMBNAIL)
            for cutout in artwork.cutouts:
                _add_cutout(contents, artwork.part, cutout, layout, theme)
            if artwork.assembly:
                contents.files[assembly_of(artwork.part)] = write_picture_svg(artwork.assembly)
    contents.files |= {name: thumbnail.result() for name, thumbnail in thumbnails.items()}
    return contents


def _add_printout(contents: Contents, part: str, printout: Printout, layout: Layout, theme: Theme) -> list[str]:
    stem, pages = f"print/{printout.name}", printout.pages
    split = layout.printer.sides == "manual" and any(page.is_back for page in pages)
    files = {f"{stem}-fronts.pdf": pages[::2], f"{stem}-backs.pdf": pages[1::2]} if split else {f"{stem}.pdf": pages}
    for file, own in files.items():
        contents.files[file] = printed_pdf(own, printout.title, layout.printer, theme)
        contents.documents[file] = Document(
            job=part,
            pages=tuple(
                PageRecord(size=page.drawing.size, ruler=_rounded(page.ruler) if page.ruler else None) for page in own
            ),
            backs=f"{stem}-backs.pdf" if file.endswith("-fronts.pdf") else None,
        )
        for number, page in enumerate(own, 1):
            contents.place(file, number, page.placed)
    return list(files)


def _add_cutout(contents: Contents, part: str, cutout: Cutout, layout: Layout, theme: Theme) -> None:
    sheet = cutout.sheet
    for suffix in layout.cut_formats:
        file = f"cut/{cutout.name}.{suffix}"
        contents.files[file] = cut_file(sheet, cutout.name, suffix, layout.profile, theme)
        contents.documents[file] = Document(
            job=part,
            pages=(PageRecord(size=sheet.size),),
            material=cutout.material,
            cut_length=round(sheet.cut_length),
            used=round(sheet.used, 3),
        )
        contents.place(file, 1, sheet.placed)
    contents.files[picture_of(f"cut/{cutout.name}.svg")] = cut_picture(sheet, theme)
