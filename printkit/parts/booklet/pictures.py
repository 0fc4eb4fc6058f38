"""The rulebook's pictures of the table and of a question."""

import math

from printkit.art.grid import CardGrid
from printkit.art.punch_cards import card_color, openings_of
from printkit.art.toolkit import Toolkit
from printkit.draw import icons
from printkit.draw.colors import WHITE, Paint, pale
from printkit.draw.geometry import Contour, Point, Rect, circle, line
from printkit.draw.items import Drawing, Item, Shape, filled, stroked
from printkit.game.cards import Design
from printkit.game.codes import CODES, DIGITS, LETTERS

_TABLE_HEIGHT = 76.0
_SIDE = 16.0  # of the tile
_EDGE = _SIDE * math.sqrt(3) / 2
_VERIFIERS_IN_PLAY = 4
_LENS = 8.0  # the radius of the close-up of a hole


def table_picture(tools: Toolkit, grid: CardGrid, width: float) -> Drawing:
    """Draws the table from above, with four verifiers. The letters run clockwise from the top, as on the tile."""
    colors = tools.colors
    look = tools.look
    x = width / 2 - 1
    y = _TABLE_HEIGHT / 2
    corners = (
        (x + _SIDE * math.cos(math.pi * step / 3), y + _SIDE * math.sin(math.pi * step / 3)) for step in range(6)
    )
    items: list[Item] = [Shape((Contour.through(corners, 0.5),), colors.tint, colors.ink, look.line)]
    items.append(tools.motifs.shapes().at(x, y, 3.2))
    for index, letter in enumerate(LETTERS):
        angle = math.pi * index / 3
        spot = Rect.around(x + 10.2 * math.sin(angle), y - 10.2 * math.cos(angle), width=5, height=5)
        items += tools.type.centered(letter, spot, look.body, "title")
        if index < _VERIFIERS_IN_PLAY:
            put = _verifier(tools).at(x, y, angle=180 + 60 * index)
            on_the_back = Rect.around(*put.matrix.apply(-10.2, _EDGE + 14.6), width=4, height=4)
            items += [put, *tools.type.centered(letter, on_the_back, look.body, "title", colors.accent)]
    left = -1.0
    right = width - 27
    items += _punch_cards(tools, grid, left + 2, 9)
    items += _player(tools, left + 2, 47, has_screen=bool(grid.layout.aid.copies))
    labels: list[tuple[str, Rect, Point | None]] = [
        ("punch_cards", Rect(left + 2, 1, 34, 7), None),
        ("note_sheets", Rect(left + 2, 69, 34, 7), None),
        ("table_verification", Rect(right - 12, 0, width - right + 12, 7), (x + 13, y - _EDGE - 16)),
        ("table_criteria", Rect(right + 3, y - 6, width - right - 3, 12), (x + 21, y - 6)),
        ("machine_tile", Rect(right, _TABLE_HEIGHT - 8, width - right, 7), (x + 7, y + 11)),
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
    criteria = Rect(-7.5, _EDGE + 0.8, width=15, height=10.5)
    back = Rect(-13, _EDGE + 12.5, width=26, height=9.5)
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
    is_plain = grid.layout.punch.film or tools.theme.is_lean
    return pale(card_color(tools, DIGITS[digit])) if is_plain else card_color(tools, DIGITS[digit])


def _punch_card(tools: Toolkit, grid: CardGrid, digit: int, value: int, scale: float) -> Drawing:
    """Draws a punch card as the kit has it, with lines that are of the usual weight at this scale."""
    colors = tools.colors
    slots = grid.slots_in_print if grid.layout.prints_punch_cards else grid.slots_by_cutter
    openings = tuple(openings_of(tools, grid, Design(digit, value), slots))
    items = [
        Shape((grid.outline(digit),), _body(tools, grid, digit), colors.ink, tools.look.line / scale),
        Shape(openings, WHITE, colors.ink, tools.look.hairline / scale),
    ]
    return Drawing.illustration(grid.size, items)


def _punch_cards(tools: Toolkit, grid: CardGrid, x: float, y: float) -> list[Item]:
    scale = min(21 / grid.card.width, 10 / grid.card.height)
    items: list[Item] = []
    for index, digit in enumerate(DIGITS):
        top = y + index * (grid.card.height * scale + 1.5)
        items.append(_punch_card(tools, grid, index, 3, scale).at(x, top, scale))
        beside = Rect(x + grid.card.width * scale + 1, top, width=5, height=grid.card.height * scale)
        items += tools.type.text(f"{{{digit}}}", beside, tools.look.caption)
    return items


def _player(tools: Toolkit, x: float, y: float, has_screen: bool) -> list[Item]:
    sheet = Rect(x + 7, y + 3, width=14, height=18)
    lines = (line((cell.x, cell.y), (cell.right, cell.y)) for cell in sheet.inset(2, 3).cells(1, 6))
    screen = stroked(tools.colors.ink, 0.8, line((x, y + 9), (x + 5, y), (x + 23, y), (x + 28, y + 9)))
    return [
        *([screen] if has_screen else []),
        Shape((sheet.contour(),), WHITE, tools.colors.ink, tools.look.line),
        stroked(tools.colors.muted, tools.look.hairline, *lines),
    ]


def _layer(tools: Toolkit, grid: CardGrid, digit: int) -> Item:
    return Shape((grid.outline(digit),), _body(tools, grid, digit), tools.colors.ink, tools.look.line)


def three_cards(tools: Toolkit, grid: CardGrid, proposal: int, box: Rect) -> list[Item]:
    """Draws a proposal's punch cards side by side, each over its shape and value."""
    items: list[Item] = []
    for digit, (value, cell) in enumerate(zip(CODES[proposal], box.cells(len(DIGITS), gap=3))):
        card, label = cell.split_top(cell.height - 5, gap=0.5)
        scale = min(card.width / grid.card.width, card.height / grid.card.height)
        left = card.center[0] - grid.card.width * scale / 2
        items.append(
            _punch_card(tools, grid, digit, value, scale).at(left, card.bottom - grid.card.height * scale, scale)
        )
        items += tools.type.centered(f"{{{DIGITS[digit]}}}\u00a0{value}", label, tools.look.heading, "strong")
    return items


def stack_on_a_card(tools: Toolkit, grid: CardGrid, proposal: int, passes: bool, box: Rect) -> list[Item]:
    """Draws the stack on a Verification card, and beside it a close-up of its one hole."""
    cells = grid.layout.grid
    colors = tools.colors
    space, beside = box.split_left(box.width - 2 * _LENS - 4, gap=4)
    scale = min(space.width / grid.card.width, space.height / grid.card.height)
    hole = Rect.around(*grid.center(proposal), *cells.hole)
    stack: list[Item] = [
        Shape((grid.card.contour(),), WHITE, colors.ink, tools.look.line),
        filled(colors.accent, grid.corner_mark),
        *(_layer(tools, grid, digit) for digit in reversed(range(len(DIGITS)))),
        Shape((*openings_of(tools, grid, Design(0, CODES[proposal][0]), grid.slots_in_print),), _body(tools, grid, 1)),
        Shape((hole.contour(cells.hole_radius),), WHITE, colors.ink, tools.look.line),
        icons.mark(passes, Rect.around(*hole.center, *cells.mark), colors.ink),
        filled(WHITE, *(window.inset(0.8).contour(tools.look.radius) for window in grid.windows)),
    ]
    put = Drawing.illustration(grid.size, stack).at(space.x, space.center[1] - grid.card.height * scale / 2, scale)
    x, y = put.matrix.apply(*hole.center)
    items: list[Item] = [
        put,
        stroked(
            colors.accent, tools.look.bold_line, circle(x, y, 3.2), line((x + 3.2, y), (beside.x, beside.center[1]))
        ),
        Shape((circle(*beside.center, _LENS),), WHITE, colors.accent, tools.look.bold_line),
        icons.mark(passes, Rect.around(*beside.center, _LENS, _LENS), colors.ink),
    ]
    for window, digit, value in zip(grid.windows, DIGITS, CODES[proposal]):
        label = Rect.around(*window.transformed(put.matrix).center, width=12, height=4)
        items += tools.type.centered(f"{{{digit}}}\u00a0{value}", label, tools.look.body, "strong")
    return items
