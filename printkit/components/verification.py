"""Verification cards, and the proof card that has their shape."""

from collections.abc import Iterable

from printkit.components.grid import CardGrid
from printkit.drawing import icons
from printkit.drawing.contour import Box, Contour
from printkit.drawing.items import Drawing, Item, Text, filled, stroked
from printkit.drawing.pieces import Piece
from printkit.drawing.typeset import CAP_HEIGHT
from printkit.game.cards import VerificationCard
from printkit.game.codes import SPACE, SYMBOLS
from printkit.style import Style

_BACK_SAFETY = 3.6  # a back can land this far off, so nothing that matters is nearer its edge
_PROOF_SQUEEZE = 0.7


def mark_drawings(style: Style) -> list[Drawing]:
    """A cross and a tick, centered on the origin."""
    size = style.layout.grid.mark
    colors = (style.colors.cross, style.colors.tick)
    return [
        Drawing.of(size, [icons.mark(bool(passes), Box.around(0, 0, *size), color)], shared=True)
        for passes, color in enumerate(colors)
    ]


def verification_cards(style: Style, cards: Iterable[VerificationCard]) -> list[Piece]:
    grid, size = CardGrid(style.layout), style.layout.card.size
    face, back = (
        _face(style, grid, style.words("verification_face")).at(0, 0),
        _back(style, grid, letter_box=True).at(0, 0),
    )
    marks = mark_drawings(style)
    cells = [[mark.at(*grid.center(code)) for mark in marks] for code in range(SPACE.size)]
    return [
        Piece(
            Drawing.of(size, [face, *(cell[card.rule.table >> code & 1] for code, cell in enumerate(cells))]),
            {"kind": "verification", "numbers": card.numbers},
            back=Drawing.of(size, [back, *_numbers(style, grid, card)]),
        )
        for card in cards
    ]


def proof_card(style: Style) -> Piece:
    grid, font = CardGrid(style.layout), style.fonts["number"]
    width = min(style.layout.grid.hole[0] - 0.7, 3.6)
    size = min(width / font.width("555") / _PROOF_SQUEEZE, style.layout.grid.mark[1] / CAP_HEIGHT)
    face: list[Item] = [_face(style, grid, style.words("proof_card")).at(0, 0)]
    for code in range(SPACE.size):
        (x, y), name = grid.center(code), SPACE.name(code)
        left = x - font.width(name) * size * _PROOF_SQUEEZE / 2
        face.append(Text(name, left, y + size * CAP_HEIGHT / 2, font, size, style.colors.ink, squeeze=_PROOF_SQUEEZE))
    title = style.centered(style.words("proof_card"), _header(style, grid), style.look.heading, "title")
    back = Drawing.of(style.layout.card.size, [_back(style, grid, letter_box=False).at(0, 0), *title])
    return Piece(Drawing.of(style.layout.card.size, face), {"kind": "proof"}, back=back)


def start_note(style: Style) -> Piece:
    """What to test with the proof card. It has a card's size, to share its sheet."""
    grid = CardGrid(style.layout)
    first, last = map(SPACE.name, grid.corner_codes)
    title, body = grid.card.inset(style.look.padding, 2.5).split_top(6, gap=2)
    steps, _ = style.steps(style.numbered("start", first=first, last=last), body, style.look.body)
    return Piece(Drawing.of(style.layout.card.size, [*style.heading(style.words("start_here"), title), *steps]), {})


def _key_corner(style: Style, grid: CardGrid, mirrored: bool) -> Item:
    """Fills the corner that the punch cards lack, so that it shows when all lie the right way up."""
    near, far = 1.0, style.layout.card.key_corner - 1
    points = ((near, near), (far, near), (near, far))
    return filled(
        style.colors.accent, Contour.through(((grid.card.width - x if mirrored else x, y) for x, y in points), 0.2)
    )


def _face(style: Style, grid: CardGrid, label: str) -> Drawing:
    # The top strip is the only part of the header that no hole shows when the card lies upside down.
    corner = style.layout.card.key_corner
    words, key = Box(corner + 1, 2.4, grid.card.width - corner - 1 - style.look.padding, 2.6).split_left(
        grid.card.width - corner - 16
    )
    frames = [box.contour(style.look.radius) for box in grid.bands(style.layout.grid.pitch)]
    items = [
        _key_corner(style, grid, mirrored=False),
        *style.small(label, words),
        *style.text(grid.key, key, style.look.small, "strong", style.colors.muted, across=1),
        stroked(style.colors.line, style.look.hairline, *frames),
    ]
    return Drawing.of(style.layout.card.size, items, shared=True)


def _header(style: Style, grid: CardGrid) -> Box:
    """Where a back's numbers stand: between the letter box and the key corner."""
    height = min(grid.area.y - 2.6 - _BACK_SAFETY, 9)
    left = _BACK_SAFETY + height * 1.3 + 3
    return Box(left, _BACK_SAFETY, grid.card.width - left - _BACK_SAFETY - 9, height)


def _back(style: Style, grid: CardGrid, letter_box: bool) -> Drawing:
    header, bleed = _header(style, grid), style.layout.printer.bleed
    top, edge = grid.area.y - 1.4, -bleed if bleed else 1.6
    pattern = Box(edge, top, grid.card.width - 2 * edge, grid.card.height - top - edge)
    key = Box(header.right, header.bottom - 2.6, 9, 2.6)
    items = [
        icons.maze(pattern, style.look.pattern, style.colors.pattern).at(0, 0),
        _key_corner(style, grid, mirrored=True),
        *style.text(grid.key, key, style.look.small, "strong", style.colors.muted, across=1),
    ]
    if letter_box:
        box = Box(_BACK_SAFETY, header.y, header.height * 1.3, header.height)
        items.append(stroked(style.colors.ink, style.look.line, box.contour(style.look.radius)))
    return Drawing.of(style.layout.card.size, items, shared=True)


def _numbers(style: Style, grid: CardGrid, card: VerificationCard) -> list[Item]:
    items: list[Item] = []
    for symbol, number, box in zip(SYMBOLS, card.numbers, _header(style, grid).cells(len(SYMBOLS))):
        size = min(style.look.display * 0.75, box.width / (2 + 0.6 * len(str(number))), box.height)
        left = box.center[0] - size * (1 + 0.6 * len(str(number))) / 2
        items.append(style.icons[symbol].at(left, box.center[1] + size * CAP_HEIGHT / 2, size))
        items += style.text(str(number), Box(left + size, box.y, box.right - left - size, box.height), size, "number")
    return items
