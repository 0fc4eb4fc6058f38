"""The machine tile, a hexagon with a side for each verifier."""

import math

from printkit.art.containers import CRITERIA_WIDTH, Bulk, Room, Stowage
from printkit.art.pictures import gauge, lamps, reel
from printkit.art.toolkit import Toolkit
from printkit.box.project import Inspection
from printkit.config.layout import Layout
from printkit.draw.colors import WHITE
from printkit.draw.geometry import Contour, Matrix, Rect, circle, line
from printkit.draw.items import Drawing, Item, Piece, Role, Shape, filled, stroked
from printkit.game.codes import LETTERS
from printkit.game.labels import Label
from printkit.machines.steps import GLUE, Step
from printkit.parts import CARD, CUTTING, Guide, Part
from printkit.sheets.workbench import Workbench
from printkit.text import said

_CARDBOARD = 2.0  # that its print is glued onto
_SIDE = 90  # that the art is drawn for


def _draw(bench: Workbench) -> None:
    tile = bench.layout.tile
    if tile.print:
        remedy = "tile.side, or set tile.print to false"
        bench.print("machine-tile", "machine_tile", [_tile(bench.tools, tile.side)], remedy)
    if tile.cut:
        bench.cut("machine-tile", tile, [_tile(bench.tools, tile.side)], "the tile", "set tile.cut to false")


def _hexagon(x: float, y: float, side: float, radius: float = 0) -> Contour:
    angles = (math.radians(60 * step) for step in range(len(LETTERS)))
    return Contour.through(((x + side * math.cos(angle), y + side * math.sin(angle)) for angle in angles), radius)


def _tile(tools: Toolkit, side: float) -> Piece:
    """Draws the machine from above: its face in the middle, and wires to a desk for each verifier."""
    colors = tools.colors
    look = tools.look
    size = (2 * side, math.sqrt(3) * side)
    x = side
    y = size[1] / 2
    unit = side / _SIDE
    smile = Contour(((-17, -8, 0), (-10, -1.5, 9), (10, -1.5, 9), (17, -8, 0)), closed=False)
    face = [
        stroked(colors.ink, 0.8, smile),
        *reel(tools, x=-10.5, y=-14, radius=9, turn=90, role=Role.SCORE),
        *reel(tools, x=10.5, y=-14, radius=9, turn=40, role=Role.SCORE),
    ]
    items: list[Item] = [
        Shape((_hexagon(x, y, side * 0.965, side * 0.03),), colors.tint, colors.ink, 0.7 * unit, role=Role.SCORE),
        *(_desk(tools, index, unit).at(x, y, angle=180 + 60 * index) for index in range(len(LETTERS))),
        Shape((_hexagon(x, y, side * 0.44, side * 0.05),), WHITE, colors.ink, 0.7 * unit, role=Role.SCORE),
        Drawing.illustration((0, 0), face).at(x, y - 3 * unit, unit),
        *tools.type.centered(
            tools.words("game"),
            Rect.around(x, y + side * 0.055, side * 0.68, side * 0.17),
            side * 0.09,
            "title",
            role=Role.ENGRAVE,
        ),
        tools.motifs.shapes(Role.ENGRAVE).at(x, y + side * 0.175, side * 0.085),
        *tools.type.centered(
            tools.words("unofficial"),
            Rect.around(x, y + side * 0.29, side * 0.46, side * 0.125),
            look.small * 1.1,
            "text",
            colors.muted,
            Role.ENGRAVE,
        ),
        tools.motifs.cut(Role.OUTLINE, _hexagon(x, y, side)),
    ]
    return Piece(Drawing.of(size, items), Label(kind=PART.name))


def _desk(tools: Toolkit, index: int, unit: float) -> Drawing:
    """Draws one verifier's desk, to be read from its own side of the tile.

    It has the letter on a screen, between a gauge and lamps, over a slot for the card.
    """
    colors = tools.colors
    screen = Rect.around(x=0, y=53, width=25, height=20)
    lamp_case = Rect.around(x=21.5, y=56.5, width=13, height=13)
    wires = [line((way * 2.2, 34), (way * 2.2, screen.y)) for way in (-1, 1)]
    wires += [line((way * 7, 34), (way * 7, 37), (way * 17, 42), (way * 21.5, 46), (way * 21.5, 50)) for way in (-1, 1)]
    screws = [circle(x=way * 37, y=71.3, radius=1.2) for way in (-1, 1)]
    art = [
        stroked(colors.ink, 0.35, line((19.6, 34), (42.9, 74.3))),
        stroked(colors.pattern, 0.6, *wires),
        Shape((screen.contour(4),), WHITE, colors.ink, 0.8, role=Role.SCORE),
        *gauge(tools, x=-21.5, y=56.5, radius=6.4, needle=180 + 36 * index, role=Role.SCORE),
        Shape((lamp_case.contour(1.5),), WHITE, colors.ink, 0.5, role=Role.SCORE),
        *lamps(tools, lamp_case.inset(1), columns=3, rows=3, lit=ord(LETTERS[index]) * 83, role=Role.SCORE),
        Shape(
            (Rect.around(x=0, y=68.4, width=62, height=2.6).contour(1.3),),
            None if tools.theme.is_lean else colors.ink,
            colors.ink,
            0.3,
            role=Role.SCORE,
        ),
        filled(colors.accent, Contour.through(((-3.4, 70.9), (3.4, 70.9), (0, 74.2)), 0.3), role=Role.ENGRAVE),
        Shape(tuple(screws), WHITE, colors.ink, 0.3),
    ]
    letter = tools.type.centered(
        LETTERS[index], screen.transformed(Matrix(unit, 0, 0, unit)), 17 * unit, "title", role=Role.ENGRAVE
    )
    return Drawing.of((0, 0), [Drawing.illustration((0, 0), art).at(0, 0, unit), *letter])


def _check(inspection: Inspection) -> None:
    tile = inspection.layout.tile
    width = CRITERIA_WIDTH.of(inspection.layout)
    inspection.need(
        not (tile.print or tile.cut) or tile.side >= width,
        f"The tile's sides are shorter than a criteria card, which is {width:g} mm wide.",
        "Make tile.side at least that.",
        "tile.side",
        "criteria.size",
    )


def _bulk(layout: Layout) -> Bulk | None:
    tile = layout.tile
    is_cut = tile.cut and bool(layout.cut_formats)
    thickness = max(layout.stock(tile).thickness if is_cut else 0, _CARDBOARD) + layout.card_box.paper
    return Bulk(Stowage.FLAT, 2 * tile.side, math.sqrt(3) * tile.side, thickness) if tile.print or is_cut else None


PART = Part(
    name="machine-tile",
    position=70,
    files=("machine-tile",),
    guide=Guide(
        said("machine_tile"),
        CARD,
        said("about_tile"),
        "cut_tile",
        Step(said("finish_tile"), (GLUE, said("tool_cardboard"))),
        is_nothing_but_art=True,
        is_optional=True,
    ),
    draw=_draw,
    bulk=_bulk,
    settings=("tile", *CUTTING),
    room_for={CRITERIA_WIDTH: lambda layout, cards: Room(layout.tile.side)},
    check=_check,
)
