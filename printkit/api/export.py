"""This module writes single cards as pictures: to share, or for a card service."""

from collections.abc import Iterable
from pathlib import Path

from printkit.design.criteria.card import CORNER, criteria_back, criteria_face
from printkit.design.lookup.verification_card import verification_cards
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.colors import WHITE
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, filled
from printkit.drawing.pieces import Page
from printkit.errors import refuse
from printkit.formats.pdf import write_pdf
from printkit.formats.png import sized_png
from printkit.formats.svg import write_picture_svg
from printkit.game.labels import Kind
from printkit.layout.built_kits import check_numbers, project_of_kit
from printkit.layout.kits.stored import KitName, open_kit
from printkit.output.single_file import save
from printkit.spelling import choose

_POKER = (88.9, 63.5)
_SERVICES = {"makeplayingcards": (822, 1122), "gamecrafter": (825, 1125)}  # in pixels at 300 dpi, with their bleed
_DPI = range(30, 1201)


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
    stored = open_kit(kit)
    manifest = stored.manifest
    catalog = manifest.catalog
    wanted = list(dict.fromkeys(numbers)) or [part.number or 0 for part in manifest.parts if part.kind == Kind.CRITERIA]
    check_numbers(catalog, wanted)
    if shop and (grids := [number for number in wanted if number not in catalog.by_number]):
        message = f"{grids[0]} is a Verification card, and a card service trims too loosely for a grid."
        raise refuse(message, "Name criteria cards only.")
    project = project_of_kit(stored, manifest.settings_of_cards(Kind.CRITERIA))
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
    return [save(Path(output) / name, data) for name, data in files.items()]


def _on_white(side: Drawing, pixels: tuple[int, int] | None, turn: int) -> Drawing:
    """Lays a side on its page. A service's cards stand upright, so a back is turned the other way to its front."""
    page = Box(0, 0, *(each * 25.4 / 300 for each in pixels)) if pixels else side.box
    place = Box.around(*page.center, *side.size[:: -1 if turn else 1])
    return Drawing.of(page.size, [filled(WHITE, page.contour()), side.inside(place, turn)])
