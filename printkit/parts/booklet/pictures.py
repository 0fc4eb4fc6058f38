"""This module draws the booklet's pictures of the table and of a stack."""

import math

from printkit.design.lookup.grid import CardGrid
from printkit.design.lookup.punch_card import Design, openings_of
from printkit.design.style.toolkit import Toolkit
from printkit.drawing import icons
from printkit.drawing.colors import WHITE, Paint, pale
from printkit.drawing.contour import Box, Contour, Point, circle, line
from printkit.drawing.items import Drawing, Item, Shape, filled, stroked
from printkit.game.codes import CODES, DIGITS, LETTERS

_TABLE_HEIGHT = 76.0
_SIDE = 16.0  # of the tile
_EDGE = _SIDE * math.sqrt(3) / 2
_IN_PLAY = 4


def table_picture(tools: Toolkit, grid: CardGrid, width: float) -> Drawing:
    """Draws the table from above, with four verifiers. The letters run clockwise from the top, as on the tile."""
    colors = tools.colors
    look = tools.look
    x = width / 2 - 8
    y = _TABLE_HEIGHT / 2
    corners = (
        (x + _SIDE * math.cos(math.pi * step / 3), y + _SIDE * math.sin(math.pi * step / 3)) for step in range(6)
    )
    items: list[Item] = [Shape((Contour.through(corners, 0.5),), colors.tint, colors.ink, look.line)]
    items.append(tools.motifs.shapes().at(x, y, 3.2))
    for index, letter in enumerate(LETTERS):
        angle = math.pi * index / 3
        spot = Box.around(x + 10.2 * math.sin(angle), y - 10.2 * math.cos(angle), width=5, height=5)
        items += tools.type.centered(letter, spot, look.body, "title")
        if index < _IN_PLAY:
            put = _verifier(tools).at(x, y, angle=180 + 60 * index)
            on_the_back = Box.around(*put.matrix.apply(-10.2, _EDGE + 14.6), width=4, height=4)
            items += [put, *tools.type.centered(letter, on_the_back, look.body, "title", colors.accent)]
    left = 1.0
    right = min(x + 45, width - 30)
    items += _punch_cards(tools, grid, left + 2, 9)
    items += _player(tools, left + 2, 47, has_screen=bool(grid.layout.aid.copies))
    labels: list[tuple[str, Box, Point | None]] = [
        ("punch_cards", Box(left + 2, 1, x - 20, 7), None),
        ("note_sheets", Box(left + 2, 69, x - 20, 7), None),
        ("table_verification", Box(right, 1, width - right, 13), (x + 13, y - _EDGE - 16)),
        ("table_criteria", Box(right, y - 7, width - right, 12), (x + 19.5, y - 3.5)),
        ("machine_tile", Box(right, _TABLE_HEIGHT - 12, width - right, 7), (x + 7, y + 11)),
    ]
    for key, box, target in labels:
        items += tools.type.text(tools.words(key), box, look.caption, "strong")
        if target:
            items.append(stroked(colors.accent, look.line, line((box.x - 1.5, box.center[1]), target)))
            items.append(filled(colors.accent, circle(*target, 0.6)))
    return Drawing.of((width, _TABLE_HEIGHT), items)


def _verifier(tools: Toolkit) -> Drawing:
    """Draws a criteria card at the tile's lower side, and beyond it a Verification card with its back up."""
    colors = tools.colors
    look = tools.look
    criteria = Box(-7.5, _EDGE + 0.8, width=15, height=10.5)
    back = Box(-13, _EDGE + 12.5, width=26, height=9.5)
    head, options = criteria.inset(1).split_top(2, gap=0.8)
    return Drawing.of(
        (0, 0),
        [
            *(Shape((box.contour(0.3),), WHITE, colors.ink, look.line) for box in (criteria, back)),
            filled(colors.ink, head._replace(width=3).contour()),
            *(tools.motifs.panel(cell, colors.tint) for cell in options.cells(3, gap=0.5)),
            icons.maze(back.split_top(4.2)[1].inset(0.7), 1.1, colors.pattern).at(0, 0),
        ],
    )


def _body(tools: Toolkit, grid: CardGrid, digit: int) -> Paint:
    """Returns a punch card's color. Black film is pictured gray, so that the ink on it can be read."""
    return pale(tools.colors.ink if grid.layout.punch.film else tools.theme.digit_colors[DIGITS[digit]])


def _punch_card(tools: Toolkit, grid: CardGrid, digit: int, value: int, scale: float) -> Drawing:
    """Draws a punch card as the kit has it, with lines that are of the usual weight at this scale."""
    colors = tools.colors
    slots = grid.slots_in_print if grid.layout.prints_punch_cards else grid.slots_by_cutter
    openings = tuple(openings_of(tools, grid, Design(digit, value), slots))
    items = [
        Shape((grid.outline(digit),), _body(tools, grid, digit), colors.ink, tools.look.line / scale),
        Shape(openings, WHITE, colors.ink, tools.look.hairline / scale),
    ]
    return Drawing.of(grid.size, items)


def _punch_cards(tools: Toolkit, grid: CardGrid, x: float, y: float) -> list[Item]:
    scale = min(28 / grid.card.width, 10 / grid.card.height)
    items: list[Item] = []
    for index, digit in enumerate(DIGITS):
        top = y + index * (grid.card.height * scale + 1.5)
        items.append(_punch_card(tools, grid, index, 3, scale).at(x, top, scale))
        beside = Box(x + grid.card.width * scale + 1, top, width=5, height=grid.card.height * scale)
        items += tools.type.text(f"{{{digit}}}", beside, tools.look.caption)
    return items


def _player(tools: Toolkit, x: float, y: float, has_screen: bool) -> list[Item]:
    sheet = Box(x + 7, y + 3, width=14, height=18)
    lines = (line((cell.x, cell.y), (cell.right, cell.y)) for cell in sheet.inset(2, 3).cells(1, 6))
    screen = stroked(tools.colors.ink, 0.8, line((x, y + 9), (x + 5, y), (x + 23, y), (x + 28, y + 9)))
    return [
        *([screen] if has_screen else []),
        Shape((sheet.contour(),), WHITE, tools.colors.ink, tools.look.line),
        stroked(tools.colors.muted, tools.look.hairline, *lines),
    ]


def _layer(tools: Toolkit, grid: CardGrid, digit: int) -> Item:
    return Shape((grid.outline(digit),), _body(tools, grid, digit), tools.colors.ink, tools.look.line)


def stack_picture(tools: Toolkit, grid: CardGrid, proposal: int, passes: bool, width: float) -> Drawing:
    """Draws the three punch cards side by side, and below them their stack on a Verification card."""
    layout = grid.layout
    colors = tools.colors
    items: list[Item] = []
    scale = (width - 8) / len(DIGITS) / grid.card.width
    for index, (digit, value) in enumerate(zip(DIGITS, CODES[proposal])):
        put = _punch_card(tools, grid, index, value, scale).at(index * (grid.card.width * scale + 4), 0, scale)
        label = grid.windows[index].inset(-6, -1.5).transformed(put.matrix)
        items += [
            put,
            *tools.type.centered(
                f"{{{digit}}}\u00a0{value}", label._replace(height=max(label.height, 2.4)), tools.look.body, "strong"
            ),
        ]
    top = grid.card.height * scale + 12
    large = min(1.0, width / grid.card.width * 0.8)
    corner = layout.card.key_corner
    hole = Box.around(*grid.center(proposal), *layout.grid.hole)
    stack: list[Item] = [
        filled(colors.accent, Contour.through(((1, 1), (corner - 1.6, 1), (1, corner - 1.6)), 0.2)),
        *(_layer(tools, grid, digit) for digit in reversed(range(len(DIGITS)))),
        Shape((hole.contour(layout.grid.hole_radius),), WHITE, colors.ink, tools.look.line),
        icons.mark(passes, Box.around(*hole.center, *layout.grid.mark), colors.ink),
        stroked(colors.accent, tools.look.bold_line, circle(*hole.center, 4.5)),
    ]
    for window, digit, value in zip(grid.windows, DIGITS, CODES[proposal]):
        stack += [] if grid.has_tabs else [tools.motifs.panel(window, WHITE)]
        stack += tools.type.centered(f"{{{digit}}}\u00a0{value}", window.inset(0.5), tools.look.display * 0.8, "strong")
    middle = width / 2
    items.append(
        stroked(
            colors.accent,
            tools.look.bold_line,
            line((middle, top - 9), (middle, top - 3)),
            line((middle - 2, top - 5), (middle, top - 3), (middle + 2, top - 5)),
        )
    )
    items.append(Drawing.of(layout.card.size, stack).at(middle - grid.card.width * large / 2, top, large))
    return Drawing.of((width, top + grid.card.height * large + 4), items)
