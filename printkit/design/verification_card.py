"""Verification cards, and the proof card that has their shape."""

import math
from collections.abc import Iterable

from printkit.design.grid import CardGrid
from printkit.design.measures import PATTERN_ABOVE_GRID, PATTERN_EDGE
from printkit.design.toolkit import Toolkit
from printkit.drawing import icons
from printkit.drawing.contour import Box, Contour
from printkit.drawing.items import Drawing, Item, Text, filled, stroked
from printkit.drawing.pieces import Piece
from printkit.drawing.text_blocks import CAP_HEIGHT
from printkit.game.cards import VerificationCard
from printkit.game.codes import SPACE, SYMBOLS
from printkit.labels import Kind, Label

_BACK_SAFETY = 3.6  # a back can land this far off, so nothing that matters is nearer its edge
_PROOF_SQUEEZE = 0.7
_LARGEST_SIGN = 3.0  # from a corner to a stop sign's center
_SIGN_MARGIN = 0.4
_LEAST_BORDER = 2.0


def mark_drawings(tools: Toolkit, grid: CardGrid) -> list[Drawing]:
    """A cross and a tick, centered on the origin."""
    size = grid.layout.grid.mark
    colors = (tools.colors.cross, tools.colors.tick)
    return [
        Drawing.of(size, [icons.mark(bool(passes), Box.around(0, 0, *size), color)], shared=True)
        for passes, color in enumerate(colors)
    ]


def verification_cards(tools: Toolkit, grid: CardGrid, cards: Iterable[VerificationCard]) -> list[Piece]:
    size = grid.size
    face, back = (
        _face(tools, grid, tools.words("verification_face")).at(0, 0),
        _back(tools, grid, letter_box=True).at(0, 0),
    )
    marks = mark_drawings(tools, grid)
    cells = [[mark.at(*grid.center(code)) for mark in marks] for code in range(SPACE.size)]
    return [
        Piece(
            Drawing.of(size, [face, *(cell[card.rule.table >> code & 1] for code, cell in enumerate(cells))]),
            Label(kind=Kind.VERIFICATION, numbers=card.numbers, guard="stop-signs"),
            back=Drawing.of(size, [back, *_numbers(tools, grid, card)]),
            radius=grid.layout.card.corner_radius,
        )
        for card in cards
    ]


def proof_card(tools: Toolkit, grid: CardGrid) -> Piece:
    font = tools.theme.fonts["number"]
    width = min(grid.layout.grid.hole[0] - 0.7, 3.6)
    size = min(width / font.width("555") / _PROOF_SQUEEZE, grid.layout.grid.mark[1] / CAP_HEIGHT)
    face: list[Item] = [_face(tools, grid, tools.words("proof_card")).at(0, 0)]
    for code in range(SPACE.size):
        (x, y), name = grid.center(code), SPACE.name(code)
        left = x - font.width(name) * size * _PROOF_SQUEEZE / 2
        face.append(Text(name, left, y + size * CAP_HEIGHT / 2, font, size, tools.colors.ink, squeeze=_PROOF_SQUEEZE))
    title = tools.type.centered(tools.words("proof_card"), _header(tools, grid), tools.look.heading, "title")
    back = Drawing.of(grid.size, [_back(tools, grid, letter_box=False).at(0, 0), *title])
    return Piece(
        Drawing.of(grid.size, face),
        Label(kind=Kind.PROOF, guard="stop-signs"),
        back=back,
        radius=grid.layout.card.corner_radius,
    )


def _key_corner(tools: Toolkit, grid: CardGrid, mirrored: bool) -> Item:
    """Fills the corner that the punch cards lack, so that it shows when all lie the right way up."""
    near, far = 1.0, grid.layout.card.key_corner - 1
    points = ((near, near), (far, near), (near, far))
    return filled(
        tools.colors.accent, Contour.through(((grid.card.width - x if mirrored else x, y) for x, y in points), 0.2)
    )


def _stop_signs(tools: Toolkit, grid: CardGrid) -> list[Item]:
    """One in each other corner, where only a misplaced clipped corner uncovers it."""
    card, area = grid.card, grid.area
    fits_the_corner = grid.layout.card.key_corner / (2 + math.sqrt(2))
    webs = [pitch - hole for pitch, hole in zip(grid.grid.pitch, grid.grid.hole)]
    beside = max(min(area.x, card.width - area.right) - webs[0] / 4, _LEAST_BORDER)
    below = max(card.height - area.bottom - webs[1] / 4, _LEAST_BORDER)
    # The largest circle in the corner that keeps well off the holes.
    fits_the_border = max(beside / 2, below / 2, beside + below - math.sqrt(2 * beside * below))
    middle = min(fits_the_corner, fits_the_border, _LARGEST_SIGN)
    sign = icons.stop_sign(middle - _SIGN_MARGIN, tools.colors.ink)
    right, bottom = card.width - middle, card.height - middle
    return [sign.at(right, middle), sign.at(middle, bottom), sign.at(right, bottom)]


def _face(tools: Toolkit, grid: CardGrid, label: str) -> Drawing:
    # The top strip is the only part of the header that no hole shows when the card lies upside down.
    corner = grid.layout.card.key_corner
    words, key = Box(corner + 1, 2.4, grid.card.width - corner - 8, 2.6).split_left(grid.card.width - corner - 19)
    frames = [box.contour(tools.look.radius) for box in grid.bands(grid.layout.grid.pitch)]
    items = [
        _key_corner(tools, grid, mirrored=False),
        *tools.type.small(label, words),
        *tools.type.text(grid.key, key, tools.look.small, "strong", tools.colors.muted, across=1),
        stroked(tools.colors.line, tools.look.hairline, *frames),
        *_stop_signs(tools, grid),
    ]
    return Drawing.of(grid.size, items, shared=True)


def _header(tools: Toolkit, grid: CardGrid) -> Box:
    """Where a back's numbers stand: between the letter box and the key corner."""
    height = min(grid.area.y - 2.6 - _BACK_SAFETY, 9)
    left = _BACK_SAFETY + height * 1.3 + 3
    return Box(left, _BACK_SAFETY, grid.card.width - left - _BACK_SAFETY - 9, height)


def _back(tools: Toolkit, grid: CardGrid, letter_box: bool) -> Drawing:
    header, bleed = _header(tools, grid), grid.layout.printer.bleed
    top, edge = grid.area.y - PATTERN_ABOVE_GRID, -bleed if bleed else PATTERN_EDGE
    bottom = PATTERN_EDGE if grid.layout.printer.sides == "fold" else edge  # past the fold lies the grid
    pattern = Box(edge, top, grid.card.width - 2 * edge, grid.card.height - top - bottom)
    key = Box(header.right, header.bottom - 2.6, 9, 2.6)
    items = [
        icons.maze(pattern, tools.look.pattern, tools.colors.pattern).at(0, 0),
        _key_corner(tools, grid, mirrored=True),
        *tools.type.text(grid.key, key, tools.look.small, "strong", tools.colors.muted, across=1),
    ]
    if letter_box:
        box = Box(_BACK_SAFETY, header.y, header.height * 1.3, header.height)
        items.append(stroked(tools.colors.ink, tools.look.line, box.contour(tools.look.radius)))
    return Drawing.of(grid.size, items, shared=True)


def _numbers(tools: Toolkit, grid: CardGrid, card: VerificationCard) -> list[Item]:
    items: list[Item] = []
    for symbol, number, box in zip(SYMBOLS, card.numbers, _header(tools, grid).cells(len(SYMBOLS))):
        size = min(tools.look.display * 0.75, box.width / (2 + 0.6 * len(str(number))), box.height)
        left = box.center[0] - size * (1 + 0.6 * len(str(number))) / 2
        items.append(tools.theme.icons[symbol].at(left, box.center[1] + size * CAP_HEIGHT / 2, size))
        items += tools.type.text(
            str(number), Box(left + size, box.y, box.right - left - size, box.height), size, "number"
        )
    return items
