"""This module pictures a stack, from a kit's own files."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import shapely
from PIL import Image

from printkit.design.lookup.retail_grid import MeasuredGrid
from printkit.design.lookup.retail_template import model_cuts
from printkit.design.lookup.verification_card import verification_cards
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.colors import WHITE, pale
from printkit.drawing.contour import Box, Contour, circle
from printkit.drawing.items import Drawing, Item, Picture, Shape, filled, stroked
from printkit.drawing.pieces import Page
from printkit.errors import refuse
from printkit.formats.pdf import write_pdf
from printkit.formats.png import encode_png, page_png
from printkit.formats.svg import write_picture_svg
from printkit.game.cards import PUBLISHED_NUMBERS
from printkit.game.codes import CODES, DIGITS, Digit, code_name, parse_code
from printkit.game.labels import Kind
from printkit.layout.built_kits import project_of_kit
from printkit.layout.kinds.kind import GridName
from printkit.layout.kits.manifest import Placement
from printkit.layout.kits.stored import KitName, StoredKit, open_kit
from printkit.layout.project import Project
from printkit.output.single_file import save
from printkit.verify.kit_files import KitFiles
from printkit.verify.lookup.backs import numbers_behind
from printkit.verify.plates import Plate, read_plate
from printkit.verify.report import Report, Unreadable
from printkit.verify.trimming.trims import check_trims
from printkit.workers import Workers

_BORDER = 6.0
_PIXELS = 1700
# The PNG comes from the renderer that every system has, so it is the same picture with or without libcairo.
_PICTURE_WRITERS: dict[str, Callable[[Drawing], bytes]] = {
    ".svg": write_picture_svg,
    ".png": lambda drawing: page_png(write_pdf([Page(drawing)], ""), 1, _PIXELS),
}


def stack(code: str | int, card: int, output: str | Path, *, kit: KitName = None) -> Path:
    """Draws a code's punch cards on the Verification card with that number, as .svg or .png."""
    path = Path(output)
    index = parse_code(code)
    if path.suffix.lower() not in _PICTURE_WRITERS:
        raise refuse(f"Can't tell a format from the name {path}.", "End it in .svg or .png.")
    stored = open_kit(kit)
    project = project_of_kit(stored, stored.manifest.layout)
    try:
        with ExitStack() as opened:
            kits = [opened.enter_context(closing(_opened(each))) for each in (*project.kind.bases, stored)]
            drawing = _PICTURES[project.kind.grid](Toolkit(project), project, kits, index, card)
    except Unreadable as error:
        raise refuse(str(error.failure)) from None
    return save(path, _PICTURE_WRITERS[path.suffix.lower()](drawing))


def _opened(kit: StoredKit) -> KitFiles:
    trimmed = check_trims(KitFiles(kit, Report()), Workers(pool=None), ("start-here", "punch"))
    return KitFiles(kit, Report(), trimmed.cuts)


def _grid_picture(kits: list[KitFiles], number: int, size: tuple[float, float]) -> Item:
    holder, part = _verification_card(kits, number)
    pixels = holder.page(part.file, part.page).pixels(holder.frame_of(part), 16, color=True)
    return Picture(encode_png(Image.fromarray(pixels.copy())), Box(0, 0, *size))


def _on_the_files(tools: Toolkit, project: Project, kits: list[KitFiles], code: int, number: int) -> Drawing:
    plates = [_punch_card(kits[0], digit, value) for digit, value in zip(DIGITS, CODES[code])]
    items = [_grid_picture(kits, number, plates[0].size), *_plates(tools, plates)]
    return _framed(tools, Drawing.of(plates[0].size, items), f"{code_name(code)} on Verification card {number}")


def _on_a_model(tools: Toolkit, project: Project, kits: list[KitFiles], code: int, number: int) -> Drawing:
    """Pictures a model of a bought box's stack. A bought card is drawn as its spare would be."""
    layout = project.layout
    grid = MeasuredGrid(project.layout.retail)
    size = (layout.retail.side, layout.retail.side)
    card = project.catalog.by_verification_number.get(number)
    if card and card.number in PUBLISHED_NUMBERS:
        items: list[Item] = [verification_cards(tools, project, [card])[0].drawing.at(0, 0)]
    else:
        items = [_grid_picture(kits, number, size)]
    for place, value in reversed(list(enumerate(CODES[code]))):
        color = tools.theme.digit_colors[DIGITS[place]]
        items.append(Shape(tuple(model_cuts(grid, place, value)), pale(color), color, tools.look.hairline))
    items.append(stroked(tools.colors.accent, tools.look.bold_line, circle(*grid.centers[code], grid.pitch)))
    return _framed(tools, Drawing.of(size, items), f"A model of {code_name(code)} on card {number}")


_PICTURES: dict[GridName, Callable[[Toolkit, Project, list[KitFiles], int, int], Drawing]] = {
    "own": _on_the_files,
    "retail": _on_a_model,
}


def _verification_card(kits: list[KitFiles], number: int) -> tuple[KitFiles, Placement]:
    for kit in kits:
        grids = [part for part in kit.parts(Kind.VERIFICATION) if part.side == "grid"]
        for part in sorted(grids, key=lambda part: number not in (part.numbers or ())):
            if number in numbers_behind(kit, part):
                return kit, part
    raise refuse(
        f"No Verification card of this kit has the number {number}.", "Use any of the four numbers on a card's back."
    )


def _punch_card(kit: KitFiles, digit: Digit, value: int) -> Plate:
    parts = [part for part in kit.parts(Kind.PUNCH) if (part.digit, part.value) == (digit, value)]
    part = min(
        parts,
        key=lambda part: (kit.manifest.documents[part.file].job != "punch", kit.is_printed(part.file)),
        default=None,
    )
    plate = part and read_plate(kit, part, "", kit.manifest.settings_of(part.file).punch_stock.kerf)
    if not plate:
        raise refuse(f"The kit has no usable punch card {digit} {value}.", "Run 'printkit verify' to see why.")
    return plate


def _rings(geometry: Any) -> tuple[Contour, ...]:
    return tuple(Contour.through(ring.coords[:-1]) for ring in shapely.get_rings(shapely.get_parts(geometry)))


def _plates(tools: Toolkit, plates: list[Plate]) -> list[Item]:
    card = Box(0, 0, *plates[0].size)
    colors = tools.colors
    items: list[Item] = [stroked(colors.line, tools.look.line, card.contour())]
    for digit, plate in reversed(list(zip(DIGITS, plates))):
        color = tools.theme.digit_colors[digit]
        items.append(Shape(_rings(plate.material), pale(color), color, tools.look.hairline))
        if plate.is_film or not plate.is_printed:
            labels = (Contour.through(map(tuple, ring[:-1].tolist())) for ring in plate.engraving)
            items.append(filled(colors.ink, *labels))
            continue
        for word in (word for word in plate.words or () if word.text.isdecimal()):
            items += tools.type.centered(
                f"{{{digit}}}\u00a0{word.text}",
                Box.around(word.left - 1, word.y, 15, 8),
                tools.look.display * 0.8,
                "number",
            )
    through = shapely.intersection_all([plate.open_area for plate in plates])
    for hole in (part for part in shapely.get_parts(through) if part.area):
        items.append(stroked(colors.accent, tools.look.bold_line, circle(hole.centroid.x, hole.centroid.y, 4.5)))
    return items


def _framed(tools: Toolkit, card: Drawing, title: str) -> Drawing:
    page = Box(0, 0, card.width + 2 * _BORDER, card.height + 2 * _BORDER + 8)
    caption = tools.type.text(title, Box(_BORDER, _BORDER - 2, card.width, 7), tools.look.heading, "title")
    return Drawing.of(page.size, [filled(WHITE, page.contour()), *caption, card.at(_BORDER, _BORDER + 8)])
