"""Pictures a stack, from a kit's own files."""

from pathlib import Path
from typing import Any

import shapely
from PIL import Image

from printkit.drawing.colors import pale
from printkit.drawing.contour import Box, Contour, circle
from printkit.drawing.items import WHITE, Drawing, Item, Picture, Shape, filled, stroked
from printkit.drawing.pieces import Page
from printkit.errors import refuse
from printkit.game.codes import SPACE
from printkit.kit.saving import save
from printkit.layout.manifest import Part
from printkit.layout.project import Project
from printkit.style import Style
from printkit.verify.backs import numbers_behind
from printkit.verify.kitfiles import KitFiles
from printkit.verify.plates import Plate, read_plate
from printkit.verify.proof import open_kit
from printkit.verify.report import Report, Unreadable
from printkit.writers.pdf import write_pdf
from printkit.writers.png import encode_png, page_png, svg_png
from printkit.writers.svg import write_picture_svg

_BORDER = 6.0
_PIXELS = 1700


def stack(code: str | int, card: int, output: str | Path, *, kit: str | Path = "output") -> Path:
    """Draws a code's punch cards on the Verification card with that number, as .svg or .png."""
    path, index = Path(output), SPACE.parse(code)
    if path.suffix.lower() not in (".svg", ".png"):
        raise refuse(f"Can't tell a format from the name {path}.", "End it in .svg or .png.")
    try:
        with open_kit(Path(kit), Report()) as (own, base):
            style = Style(Project.of_kit(own.manifest, Path(kit)))
            holder, part = _verification_card([own, base], card)
            grid = encode_png(
                Image.fromarray(holder.page(part.file, part.page).pixels(holder.frame_of(part), 16, color=True).copy())
            )
            plates = [_punch_card(base, digit, value) for digit, value in zip(SPACE.digits, SPACE.codes[index])]
    except Unreadable as error:
        raise refuse(str(error.failure)) from None
    drawing = _picture(style, plates, grid, f"{SPACE.name(index)} on Verification card {card}")
    svg = write_picture_svg(drawing)
    if path.suffix.lower() == ".svg":
        return save(path, svg)
    return save(
        path, svg_png(svg, _PIXELS) or page_png(write_pdf([Page(drawing)], "", style.fonts["text"]), 1, _PIXELS)
    )


def _verification_card(kits: list[KitFiles], number: int) -> tuple[KitFiles, Part]:
    for kit in kits:
        grids = [part for part in kit.parts("verification") if part.side == "grid"]
        for part in sorted(grids, key=lambda part: number not in (part.numbers or ())):
            if number in numbers_behind(kit, part):
                return kit, part
    raise refuse(
        f"No Verification card of this kit has the number {number}.", "Use any of the four numbers on a card's back."
    )


def _punch_card(kit: KitFiles, digit: str, value: int) -> Plate:
    parts = [part for part in kit.parts("punch") if (part.digit, part.value) == (digit, value)]
    part = min(
        parts,
        key=lambda part: (kit.manifest.documents[part.file].job != "punch", kit.is_printed(part.file)),
        default=None,
    )
    plate = part and read_plate(kit, part, "", kit.manifest.settings_of(part.file).cutter.kerf)
    if not plate:
        raise refuse(f"The kit has no usable punch card {digit} {value}.", "Run 'printkit verify' to see why.")
    return plate


def _rings(geometry: Any) -> tuple[Contour, ...]:
    return tuple(Contour.through(ring.coords[:-1]) for ring in shapely.get_rings(shapely.get_parts(geometry)))


def _picture(style: Style, plates: list[Plate], grid: bytes, title: str) -> Drawing:
    card, colors = Box(0, 0, *plates[0].size), style.colors
    items: list[Item] = [Picture(grid, card), stroked(colors.line, style.look.line, card.contour())]
    for plate in reversed(plates):
        color = style.digit_colors[plate.part.digit or ""]
        items.append(Shape(_rings(plate.outline.difference(plate.open_area)), pale(color), color, style.look.hairline))
        if plate.words is None:
            items.append(
                filled(colors.ink, *(Contour.through(map(tuple, ring[:-1].tolist())) for ring in plate.engraving))
            )
        for word in (word for word in plate.words or () if word.text.isdecimal()):
            items += style.centered(
                f"{{{plate.part.digit}}}\u00a0{word.text}",
                Box.around(word.left - 1, word.y, 15, 8),
                style.look.display * 0.8,
                "number",
            )
    through = shapely.intersection_all([plate.open_area for plate in plates])
    for hole in (part for part in shapely.get_parts(through) if part.area):
        items.append(stroked(colors.accent, style.look.bold_line, circle(hole.centroid.x, hole.centroid.y, 4.5)))
    page = Box(0, 0, card.width + 2 * _BORDER, card.height + 2 * _BORDER + 8)
    caption = style.text(title, Box(_BORDER, _BORDER - 2, card.width, 7), style.look.heading, "title")
    return Drawing.of(
        page[2:], [filled(WHITE, page.contour()), *caption, Drawing.of(card[2:], items).at(_BORDER, _BORDER + 8)]
    )
