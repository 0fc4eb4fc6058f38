"""The machine tile: a hexagon with a side for each verifier."""

import math

from printkit.design.measures import CRITERIA_WIDTH, Room
from printkit.design.toolkit import Toolkit
from printkit.drawing.contour import Box, Contour, circle
from printkit.drawing.items import Drawing, Item, Role, filled, stroked
from printkit.drawing.pieces import Piece
from printkit.game.codes import LETTERS
from printkit.labels import Label
from printkit.layout.inspection import Inspection
from printkit.parts import CARD, CUTTING, Guide, Part
from printkit.sheets.workbench import Workbench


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
    colors, look = tools.colors, tools.look
    size = (2 * side, math.sqrt(3) * side)
    x, y = side, size[1] / 2
    items: list[Item] = [
        stroked(colors.ink, look.bold_line, _hexagon(x, y, side * 0.95, side * 0.03), role=Role.SCORE),
        stroked(colors.ink, look.line, _hexagon(x, y, side * 0.44, side * 0.03), role=Role.SCORE),
        *(_sector(tools, side, index, y).at(x, y, angle=180 + 60 * index) for index in range(len(LETTERS))),
        tools.motifs.shapes(Role.ENGRAVE).at(x, y - side * 0.16, side * 0.115),
        *tools.type.centered(
            tools.words("game"),
            Box.around(x, y + side * 0.03, side * 0.6, side * 0.2),
            side * 0.09,
            "title",
            role=Role.ENGRAVE,
        ),
        *tools.type.centered(
            tools.words("unofficial"),
            Box.around(x, y + side * 0.2, side * 0.5, side * 0.12),
            look.caption,
            "text",
            colors.muted,
            Role.ENGRAVE,
        ),
        tools.motifs.cut(Role.OUTLINE, _hexagon(x, y, side)),
    ]
    return Piece(Drawing.of(size, items), Label(kind=PART.name))


def _sector(tools: Toolkit, side: float, index: int, edge: float) -> Drawing:
    """One side's letter, to be read from that side, with a strip of paper tape that spells it."""
    colors = tools.colors
    middle, radius = edge * 0.68, side * 0.105
    pointer = Contour.through(
        ((-side * 0.035, edge * 0.85), (side * 0.035, edge * 0.85), (0, edge * 0.905)), side * 0.004
    )
    bits = f"{ord(LETTERS[index]):07b}"
    holes = {
        (way * side * (0.16 + column * 0.036), edge * (0.87 - row * 0.058)): bits[(column + row * 3) % 7] == "1"
        for way in (-1, 1) for row in range(5) for column in range(7 - row)
    }  # fmt: skip
    dots = [circle(*point, side * (0.011 if punched else 0.004)) for point, punched in holes.items()]
    items = [
        stroked(colors.ink, tools.look.bold_line, circle(0, middle, radius), role=Role.SCORE),
        *tools.type.centered(
            LETTERS[index], Box.around(0, middle, 2 * radius, 2 * radius), radius * 1.55, "title", role=Role.ENGRAVE
        ),
        filled(colors.accent, pointer, role=Role.ENGRAVE),
        filled(colors.pattern, *dots),
    ]
    return Drawing.of((side, edge), items)


def _check(inspection: Inspection) -> None:
    tile, width = inspection.layout.tile, CRITERIA_WIDTH.of(inspection.layout)
    inspection.need(
        not (tile.print or tile.cut) or tile.side >= width,
        f"The tile's sides are shorter than a criteria card, which is {width:g} mm wide.",
        "Make tile.side at least that.",
        "tile.side",
        "criteria.size",
    )


PART = Part(
    name="machine-tile",
    position=70,
    files=("machine-tile",),
    guide=Guide(
        "Machine tile",
        CARD,
        "The middle of the table, with a side for each verifier.",
        "Cut out the hexagon. Glue it to cardboard for weight.",
        "Engrave and score, then cut.",
        is_optional=True,
    ),
    draw=_draw,
    settings=("tile", *CUTTING),
    room_for={CRITERIA_WIDTH: lambda project: Room(project.layout.tile.side)},
    check=_check,
)
