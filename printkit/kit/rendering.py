"""Turns pages and cut sheets into the bytes of files, and into their entries in the manifest."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Role, Shape, filled
from printkit.drawing.pieces import CutSheet, Page, Placed
from printkit.kit.jobs import Composition, Cutout, Printout
from printkit.style import Style
from printkit.writers.dxf import write_dxf
from printkit.writers.pdf import write_pdf
from printkit.writers.pens import hairline_drawing
from printkit.writers.png import page_png
from printkit.writers.svg import write_cut_svg, write_picture_svg

_THUMBNAIL = 640


@dataclass
class Contents:
    """Files, and what the manifest will say of them."""

    files: dict[str, bytes] = field(default_factory=dict)
    documents: dict[str, dict[str, Any]] = field(default_factory=dict)
    entries: list[dict[str, Any]] = field(default_factory=list)  # parts, puzzles and tables of answers

    def place(self, file: str, page: int, placed: Sequence[Placed]) -> None:
        for each in placed:
            where = {"file": file, "page": page, "box": _rounded(each.box), "turn": each.turn}
            self.entries.append(
                each.info | where | {"fields": {name: _rounded(box) for name, box in each.fields.items()}}
            )


def _rounded(box: Box) -> list[float]:
    return [round(value, 4) for value in box]


def picture_of(file: str) -> str:
    path = PurePosixPath(file)
    return f"pictures/{path.stem}.{'svg' if path.parent.name == 'cut' else 'png'}"


def assembly_of(job: str) -> str:
    return f"pictures/{job}-assembly.svg"


def printed_pdf(style: Style, pages: Sequence[Page], title: str) -> bytes:
    printer = style.layout.printer
    duplex = printer.sides == "duplex" and any(page.is_back for page in pages)
    return write_pdf(pages, title, style.fonts["text"], printer.flip if duplex else "")


def cut_file(style: Style, sheet: CutSheet, kind: str, title: str) -> bytes:
    profile = style.layout.profile
    if kind == "pdf":
        return write_pdf([Page(hairline_drawing(sheet, profile))], title, style.fonts["text"])
    return (write_dxf if kind == "dxf" else write_cut_svg)(sheet, profile)


def cut_picture(style: Style, sheet: CutSheet) -> bytes:
    """The sheet with lines bold enough to see, and with the labels even if the profile doesn't engrave them."""
    colors = style.colors
    paint = {
        Role.OUTLINE: ("#ffffff", colors.accent),
        Role.HOLE: (colors.tint, colors.accent),
        Role.SCORE: ("", colors.triangle),
        Role.ENGRAVE: (colors.ink, ""),
    }
    shapes = [
        Shape(tuple(contour for cut in sheet.cuts[role] for contour in cut.contours), *paint[role], 0.35)
        for role in paint
        if sheet.cuts[role]
    ]
    return write_picture_svg(Drawing.of(sheet.size, [filled(colors.tint, Box(0, 0, *sheet.size).contour()), *shapes]))


def render(composition: Composition) -> Contents:
    contents, style = Contents(), composition.style
    outputs: list[Printout | Cutout] = [*composition.printouts, *composition.cutouts]
    with ThreadPoolExecutor(1) as renderer:  # one, since the PDF renderer must not run twice at once
        thumbnails = {}
        for index, output in enumerate(outputs):
            composition.progress("Writing", index, len(outputs))
            if isinstance(output, Cutout):
                _add_cutout(contents, style, output)
                continue
            for file in _add_printout(contents, style, output):
                thumbnails[picture_of(file)] = renderer.submit(page_png, contents.files[file], 1, _THUMBNAIL)
    contents.files |= {name: thumbnail.result() for name, thumbnail in thumbnails.items()}
    for job, picture in composition.assemblies.items():
        contents.files[assembly_of(job)] = write_picture_svg(picture)
    return contents


def _add_printout(contents: Contents, style: Style, printout: Printout) -> list[str]:
    stem, pages = f"print/{printout.name}", printout.pages
    split = style.layout.printer.sides == "manual" and any(page.is_back for page in pages)
    files = {f"{stem}-fronts.pdf": pages[::2], f"{stem}-backs.pdf": pages[1::2]} if split else {f"{stem}.pdf": pages}
    for file, own in files.items():
        contents.files[file] = printed_pdf(style, own, printout.title)
        contents.documents[file] = {
            "job": printout.job,
            "pages": [{"size": page.drawing.size, "ruler": page.ruler and _rounded(page.ruler)} for page in own],
            "backs": f"{stem}-backs.pdf" if file.endswith("-fronts.pdf") else None,
        }
        for number, page in enumerate(own, 1):
            contents.place(file, number, page.placed)
    return list(files)


def _add_cutout(contents: Contents, style: Style, cutout: Cutout) -> None:
    sheet = cutout.sheet
    for kind in style.layout.cutter.formats:
        file = f"cut/{cutout.name}.{kind}"
        contents.files[file] = cut_file(style, sheet, kind, cutout.name)
        contents.documents[file] = {
            "job": cutout.job,
            "pages": [{"size": sheet.size}],
            "material": cutout.material,
            "cut_length": round(sheet.cut_length),
            "used": round(sheet.used, 3),
        }
        contents.place(file, 1, sheet.placed)
    contents.files[picture_of(f"cut/{cutout.name}.svg")] = cut_picture(style, sheet)
