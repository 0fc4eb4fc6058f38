"""This module makes the bytes of one file, in the way that a layout asks."""

import threading
from collections.abc import Sequence

from printkit.design.style.theme import Theme
from printkit.drawing.colors import WHITE
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Role, Shape, filled
from printkit.drawing.pieces import CutSheet, Page
from printkit.formats import CutFormat
from printkit.formats.pdf import write_pdf
from printkit.formats.pens import CutJob, Pens
from printkit.formats.svg import write_picture_svg
from printkit.layout.kits.manifest import Document, PageRecord
from printkit.layout.reading.values import POINT
from printkit.layout.settings.machines import TARGET_COLOR, Printer, Profile
from printkit.sheets.workbench import Cutout

PDF_LIBRARIES = threading.Lock()  # for servers: neither the writer nor the renderer may run twice at once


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


def cut_document(sheet: CutSheet, profile: Profile, **fields: object) -> Document:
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


def cut_file(cutout: Cutout, title: str, suffix: CutFormat, profile: Profile) -> bytes:
    pens = Pens(
        colors_of(profile), profile.stroke, 1 / POINT if profile.units == "pt" else 1, profile.paths == "compound"
    )
    return suffix.write(CutJob(cutout.sheet, pens, title, cutout.relief))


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
    return write_picture_svg(Drawing.of(sheet.size, [filled(colors.tint, Box(0, 0, *sheet.size).contour()), *shapes]))
