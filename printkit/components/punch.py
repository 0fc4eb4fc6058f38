"""Punch cards: one drawing for the cutter and for the craft knife."""

from collections.abc import Iterable
from functools import cache

from printkit.components.grid import CardGrid
from printkit.drawing import icons
from printkit.drawing.colors import no_lighter_than
from printkit.drawing.contour import Box
from printkit.drawing.items import WHITE, Drawing, Item, Role, filled
from printkit.drawing.pieces import Piece
from printkit.game.codes import SPACE
from printkit.style import Style

_MASK_LIGHTNESS = 0.56  # a paler pattern would hide nothing
Design = tuple[int, int]  # which digit, and its value
DESIGNS = [(digit, value) for digit in range(len(SPACE.digits)) for value in SPACE.values]


def punch_cards(style: Style, designs: Iterable[Design], slots: bool) -> list[Piece]:
    """A piece for each design given; repeat a design for copies."""
    grid = CardGrid(style.layout)
    masked = Box(1.6, grid.area.y - 1.4, grid.card.width - 3.2, grid.card.height - grid.area.y - 0.2)
    mono = style.layout.printer.ink == "mono"

    @cache
    def mask(color: str) -> Drawing:
        return icons.maze(masked, style.look.pattern, no_lighter_than(color, _MASK_LIGHTNESS))

    @cache
    def piece(digit: int, value: int) -> Piece:
        name = SPACE.digits[digit]
        items = [
            mask(style.colors.pattern if mono else style.digit_colors[name]).at(0, 0),
            *_face(style, grid, digit, value, slots),
        ]
        return Piece(
            Drawing.of(style.layout.card.size, items, shared=True), {"kind": "punch", "digit": name, "value": value}
        )

    return [piece(*design) for design in designs]


def corner_designs(style: Style) -> list[Design]:
    """The cards that open the grid's two far corners."""
    codes = CardGrid(style.layout).corner_codes
    return sorted({design for code in codes for design in enumerate(SPACE.codes[code])})


def _face(style: Style, grid: CardGrid, digit: int, value: int, slots: bool) -> list[Item]:
    name, place = SPACE.digits[digit], grid.windows[digit]
    windows = [box.contour(style.look.radius) for box in grid.windows if box is not place]
    shape, numeral = place.inset(place.width * 0.12, 0).cells(2)
    size = min(place.height * 0.92, numeral.width * 1.35)
    key = Box(
        grid.windows[-1].right + 1,
        place.y,
        grid.card.width - grid.windows[-1].right - 1 - style.look.padding,
        place.height,
    )
    return [
        filled(WHITE, place.contour()),
        icons.digit_shape(name, style.digit_colors[name], Role.ENGRAVE).at(
            shape.center[0] - size * 0.35, shape.center[1] + size * 0.28, size * 0.76
        ),
        *style.centered(str(value), numeral, size, "number", role=Role.ENGRAVE),
        *style.text(grid.key, key, style.look.caption, "strong", style.colors.muted, across=1, role=Role.ENGRAVE),
        style.cut(Role.HOLE, *grid.holes(digit, value, slots), *windows),
        style.cut(Role.OUTLINE, grid.outline),
    ]
