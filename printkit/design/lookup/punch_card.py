"""Punch cards: one drawing for the cutter and for the craft knife."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from printkit.design.lookup.grid import CardGrid
from printkit.design.measures import PATTERN_ABOVE_GRID, PATTERN_EDGE
from printkit.design.style.toolkit import Toolkit
from printkit.drawing import icons
from printkit.drawing.colors import no_lighter_than
from printkit.drawing.contour import Box
from printkit.drawing.items import WHITE, Drawing, Item, Role, filled
from printkit.drawing.pieces import Piece
from printkit.game.codes import CODES, DIGITS, VALUES
from printkit.game.labels import Kind, Label
from printkit.layout.project import Project

_MASK_LIGHTNESS = 0.56  # a paler pattern would hide nothing
_MASK_WEIGHT = 0.75  # of that on a Verification card, which is a single layer


class Design(NamedTuple):
    digit: int  # its place in the code
    value: int


DESIGNS = [Design(digit, value) for digit in range(len(DIGITS)) for value in VALUES]


def punch_cards(tools: Toolkit, grid: CardGrid, designs: Iterable[Design], slots: bool) -> list[Piece]:
    """A piece for each design given; repeat a design for copies."""
    top = grid.area.y - PATTERN_ABOVE_GRID
    edge = -grid.layout.printer.bleed or PATTERN_EDGE
    masked = Box(edge, top, grid.card.width - 2 * edge, grid.card.height - top - edge)
    mono = grid.layout.printer.ink == "mono"

    @cache
    def mask(color: str) -> list[Item]:
        if tools.theme.is_lean:  # three layers of card hide much on their own
            return []
        return tools.motifs.masking(masked, no_lighter_than(color, _MASK_LIGHTNESS), _MASK_WEIGHT)

    @cache
    def piece(digit: int, value: int) -> Piece:
        name = DIGITS[digit]
        items = [
            *mask(tools.colors.pattern if mono else tools.theme.digit_colors[name]),
            *_face(tools, grid, digit, value, slots),
        ]
        return Piece(Drawing.of(grid.size, items, shared=True), Label(kind=Kind.PUNCH, digit=name, value=value))

    return [piece(*design) for design in designs]


def corner_designs(grid: CardGrid) -> list[Design]:
    """The cards that open the grid's two far corners."""
    return sorted({Design(*each) for code in grid.corner_codes for each in enumerate(CODES[code])})


def designs_of_the_sets(project: Project) -> list[Design]:
    """Less those that the kit has elsewhere: on its start-here sheet, or in the base kit."""
    layout = project.layout
    if project.base:
        had = DESIGNS * project.base.manifest.settings_of_cards(Kind.PUNCH).punch.sets
    else:
        had = corner_designs(CardGrid(layout)) if layout.punch.test_cards == "counted" else []
    return [design for design in DESIGNS for _ in range(layout.punch.sets - had.count(design))]


def _face(tools: Toolkit, grid: CardGrid, digit: int, value: int, slots: bool) -> list[Item]:
    name = DIGITS[digit]
    place = grid.windows[digit]
    windows = [box.contour(tools.look.radius) for box in grid.windows if box is not place and not grid.has_tabs]
    shape, numeral = place.inset(place.width * 0.12, 0).cells(2)
    size = min(place.height * 0.92, numeral.width * 1.35)
    key = Box(
        grid.windows[-1].right + 1,
        place.y,
        grid.card.width - grid.windows[-1].right - 1 - tools.look.padding,
        place.height,
    )
    if grid.has_tabs:
        corner = grid.layout.card.key_corner
        key = Box(corner, place.y, grid.tabs[0].x - corner - 1, place.height)
    return [
        filled(WHITE, place.contour()),
        icons.digit_shape(name, tools.theme.digit_colors[name], Role.ENGRAVE).at(
            shape.center[0] - size * 0.35, shape.center[1] + size * 0.28, size * 0.76
        ),
        *tools.type.centered(str(value), numeral, size, "number", role=Role.ENGRAVE),
        *tools.type.text(grid.key, key, tools.look.caption, "strong", tools.colors.muted, across=1, role=Role.ENGRAVE),
        tools.motifs.cut(Role.HOLE, *grid.holes(digit, value, slots), *windows),
        tools.motifs.cut(Role.OUTLINE, grid.outline(digit)),
    ]
