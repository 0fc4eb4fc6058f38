"""Pictures and pages beside a kit: of single cards, of a stack, and of puzzles."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import shapely
from PIL import Image

from printkit.api.boxes import open_box
from printkit.api.puzzles import CardsInPlay
from printkit.art.criteria_cards import CORNER, criteria_back, criteria_face
from printkit.art.grid import MeasuredGrid
from printkit.art.toolkit import Toolkit
from printkit.art.verification_cards import model_cuts, verification_cards
from printkit.box.boxes import Box, KitName
from printkit.box.kits import Kit
from printkit.box.loader import load_to_match
from printkit.box.manifest import PartEntry
from printkit.box.project import Project
from printkit.decks.reading import DeckSource
from printkit.draw.colors import WHITE, pale
from printkit.draw.geometry import Contour, Rect, circle
from printkit.draw.items import Drawing, Item, Page, Picture, Shape, filled, stroked
from printkit.errors import Problems, refuse
from printkit.formats.pdf import write_pdf
from printkit.formats.png import encode_png, page_png, sized_png
from printkit.formats.svg import write_picture_svg
from printkit.game.cards import PUBLISHED_NUMBERS, Catalog
from printkit.game.codes import CODES, DIGITS, Digit, code_name, parse_code
from printkit.game.labels import Kind
from printkit.kit.saving import save, save_all
from printkit.kit.writing import printed_pdf
from printkit.parts.booklet.pages import for_the_owner, spare_page
from printkit.parts.booklet.puzzles import next_volume, puzzle_pages
from printkit.puzzles import ids
from printkit.puzzles.booklets import Collection
from printkit.puzzles.rating import Grade, RatedPuzzle
from printkit.sheets.binding import binding_of, bound, text_area
from printkit.spelling import choose
from printkit.verify.kit_files import KitFiles
from printkit.verify.marks import numbers_behind
from printkit.verify.plates import Plate, read_plate
from printkit.verify.report import Report, Unreadable
from printkit.verify.trims import check_trims
from printkit.workers import IN_TURN

_POKER = (88.9, 63.5)
_SERVICES = {"makeplayingcards": (822, 1122), "gamecrafter": (825, 1125)}  # in pixels at 300 dpi, with their bleed
_DPI = range(30, 1201)
_BORDER = 6.0
_PIXELS = 1700
# The PNG comes from the renderer that every system has, so it is the same picture with or without libcairo.
_PICTURE_WRITERS: dict[str, Callable[[Drawing], bytes]] = {
    ".svg": write_picture_svg,
    ".png": lambda drawing: page_png(write_pdf([Page(drawing)], ""), 1, _PIXELS),
}


def export_cards(
    numbers: Iterable[int],
    output: str | Path,
    *,
    kit: KitName = None,
    format: str = "png",
    dpi: int = 300,
    service: str | None = None,
    corners: str = "square",
) -> list[Path]:
    """Writes NUMBER-front and NUMBER-back for these cards, or for every criteria card of the kit if there are none."""
    suffix = choose(format.lstrip("."), ("png", "svg"), "format for cards")
    shop = choose(service.lower().removeprefix("the"), _SERVICES, "card service") if service else None
    is_round = choose(corners, ("square", "round"), "shape of corners") == "round"
    if is_round and shop:
        raise refuse("A card service needs the bleed, and rounds the corners itself.", "Leave the corners square.")
    if dpi not in _DPI:
        raise refuse(f"Can't export at {dpi} dpi.", f"Ask for {_DPI[0]} to {_DPI[-1]}.")
    box = open_box(kit)
    catalog = box.known
    printed = (card.number for each in box.own_kits for card in each.manifest.printed.cards)
    wanted = list(dict.fromkeys(numbers)) or sorted(catalog.by_number.keys() & set(printed))
    _check_numbers(catalog, wanted)
    if shop and (grids := [number for number in wanted if number not in catalog.by_number]):
        message = f"{grids[0]} is a Verification card, and a card service trims too loosely for a grid."
        raise refuse(message, "Name criteria cards only.")
    project = load_to_match(box, box.settings_of(Kind.CRITERIA).as_typed())
    tools = Toolkit(project)
    layout = project.layout
    files = {}
    for number in wanted:
        if number in catalog.by_number:
            size = _POKER if shop else layout.criteria.size
            card = catalog.by_number[number]
            sides = criteria_face(tools, size, card).drawing, criteria_back(tools, size, card)
            radius = CORNER
        else:
            (piece,) = verification_cards(tools, project, [catalog.by_verification_number[number]])
            sides = piece.drawing, piece.back or piece.drawing
            radius = piece.radius
        for name, turn, side in zip(("front", "back"), (90, 270), sides):
            page = _on_white(side, _SERVICES[shop], turn) if shop else _on_white(side, None, 0)
            if suffix == "svg":
                files[f"{number}-{name}.svg"] = write_picture_svg(page, radius if is_round else 0)
            else:
                files[f"{number}-{name}.png"] = sized_png(write_pdf([Page(page)], ""), dpi, radius if is_round else 0)
    return save_all({Path(output) / name: data for name, data in files.items()})


def _check_numbers(catalog: Catalog, numbers: Iterable[int]) -> None:
    problems = Problems()
    for number in numbers:
        if number not in catalog.by_number and number not in catalog.by_verification_number:
            remedy = "Give a criteria card's number, or one from a Verification card's back."
            problems.add(f"The kit has no card with the number {number}.", remedy)
    problems.raise_any()


def _on_white(side: Drawing, pixels: tuple[int, int] | None, turn: int) -> Drawing:
    """Lays a side on its page. A service's cards stand upright, so a back is turned the other way to its front."""
    page = Rect(0, 0, *(each * 25.4 / 300 for each in pixels)) if pixels else side.box
    place = Rect.around(*page.center, *side.size[:: -1 if turn else 1])
    return Drawing.of(page.size, [filled(WHITE, page.contour()), side.inside(place, turn)])


# A stack, from the kit's own files


def stack(code: str | int, card: int, output: str | Path, *, kit: KitName = None) -> Path:
    """Draws a code's punch cards on the Verification card with that number, as .svg or .png."""
    path = Path(output)
    index = parse_code(code)
    if path.suffix.lower() not in _PICTURE_WRITERS:
        raise refuse(f"Can't tell a format from the name {path}.", "End it in .svg or .png.")
    project = load_to_match(open_box(kit))
    picture = _on_a_model if project.box.is_bought else _on_the_files
    try:
        with ExitStack() as opened:
            kits = [opened.enter_context(closing(_opened(each))) for each in project.box.kits]
            drawing = picture(Toolkit(project), project, kits, index, card)
    except Unreadable as error:
        raise refuse(str(error.failure)) from None
    return save(path, _PICTURE_WRITERS[path.suffix.lower()](drawing))


def _opened(kit: Kit) -> KitFiles:
    trimmed = check_trims(KitFiles(kit, Report()), IN_TURN, ("start-here", "punch"))
    return KitFiles(kit, Report(), trimmed.cuts)


def _grid_picture(kits: list[KitFiles], number: int, size: tuple[float, float]) -> Item:
    holder, part = _verification_card(kits, number)
    pixels = holder.page(part.file, part.page).pixels(holder.frame_of(part), 16, color=True)
    return Picture(encode_png(Image.fromarray(pixels.copy())), Rect(0, 0, *size))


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


def _verification_card(kits: list[KitFiles], number: int) -> tuple[KitFiles, PartEntry]:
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
    card = Rect(0, 0, *plates[0].size)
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
                Rect.around(word.left - 1, word.y, 15, 8),
                tools.look.display * 0.8,
                "number",
            )
    through = shapely.intersection_all([plate.open_area for plate in plates])
    for hole in (part for part in shapely.get_parts(through) if part.area):
        items.append(stroked(colors.accent, tools.look.bold_line, circle(hole.centroid.x, hole.centroid.y, 4.5)))
    return items


def _framed(tools: Toolkit, card: Drawing, title: str) -> Drawing:
    page = Rect(0, 0, card.width + 2 * _BORDER, card.height + 2 * _BORDER + 8)
    caption = tools.type.text(title, Rect(_BORDER, _BORDER - 2, card.width, 7), tools.look.heading, "title")
    return Drawing.of(page.size, [filled(WHITE, page.contour()), *caption, card.at(_BORDER, _BORDER + 8)])


# Pages of puzzles


def print_puzzles(
    puzzles: Iterable[RatedPuzzle], output: str | Path, *, layout: DeckSource = "default", kit: KitName = None
) -> Path:
    """Writes puzzles to a PDF, with a table that hides their answers. They were dealt from this `layout` or `kit`."""
    path = Path(output)
    chosen = list(puzzles)
    in_play = CardsInPlay(layout, kit)
    if path.suffix.lower() != ".pdf" or not chosen or not all(each.id for each in chosen):
        raise refuse("Pages of puzzles need puzzles with ids, and the name of a PDF.", "End the name in .pdf.")
    project = load_to_match(in_play.source) if isinstance(in_play.source, Box) else in_play.source
    decoded = [ids.decode(each.id or "", project.catalog) for each in chosen]
    collection = Collection(
        [(puzzle, Grade(*each.difficulty_bounds, each.par)) for each, puzzle in zip(chosen, decoded)]
    )
    marks = next((card.marks for each in decoded for cards in each.face_up for card in cards if card.marks), None)
    tools = Toolkit(project)
    volume = next_volume(str(marks.title if marks else tools.words("name_more")), collection, in_play.box)
    # Its pages lie side by side on one side of each sheet, so that it reads in order however it is printed.
    sideways = project.layout.model_copy(update={"paper": tuple(sorted(project.layout.paper_size, reverse=True))})
    if binding_of(sideways):
        project = replace(project, layout=sideways.with_settings("printer", sides="fold"))
    area = text_area(project.layout)
    names = [f"{number}: {each.id}" for number, each in enumerate(chosen, volume.first_number)]
    blocks = puzzle_pages(tools, collection, volume, area, collection.modes, marks)
    blocks += for_the_owner(tools, "owner_ids", names, area.width)
    booklet = bound(project, tools, blocks, volume.name, spare_page(tools, area))
    return save(path, printed_pdf(booklet.sheets, volume.name, project.layout.printer))
