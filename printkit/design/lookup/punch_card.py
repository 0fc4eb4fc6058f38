"""This module draws the punch cards. One drawing serves both the cutter and the craft knife."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.design.lookup.grid import CardGrid
from printkit.design.measures import PATTERN_ABOVE_GRID, PATTERN_EDGE
from printkit.design.style.toolkit import Toolkit
from printkit.drawing import icons
from printkit.drawing.colors import WHITE, no_lighter_than
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Item, Role, filled
from printkit.drawing.pieces import Piece
from printkit.game.codes import CODES, DIGITS, VALUES, Digit
from printkit.game.labels import Kind, Label
from printkit.layout.project import Project

_MASK_LIGHTNESS = 0.56  # a paler pattern would hide nothing
_MASK_WEIGHT = 0.75  # of that on a Verification card, which is a single layer


class Design(NamedTuple):
    digit: int  # its place in the code
    value: int


DESIGNS = [Design(digit, value) for digit in range(len(DIGITS)) for value in VALUES]


def punch_cards(tools: Toolkit, grid: CardGrid, designs: Sequence[Design], slots: bool) -> list[Piece]:
    """Returns a piece for each design given. Copies of one design share their drawing."""
    masks = {digit: _mask(tools, grid, digit) for digit in DIGITS}
    pieces = {}
    for design in set(designs):
        digit = DIGITS[design.digit]
        drawing = Drawing.of(grid.size, [*masks[digit], *punch_face(tools, grid, design, slots)], shared=True)
        pieces[design] = Piece(drawing, Label(kind=Kind.PUNCH, digit=digit, value=design.value))
    return [pieces[design] for design in designs]


def _mask(tools: Toolkit, grid: CardGrid, digit: Digit) -> list[Item]:
    if tools.theme.is_lean:  # three layers of card hide much on their own
        return []
    top = grid.area.y - PATTERN_ABOVE_GRID
    edge = -grid.layout.printer.bleed or PATTERN_EDGE
    box = Box(edge, top, grid.card.width - 2 * edge, grid.card.height - top - edge)
    color = tools.colors.pattern if grid.layout.printer.ink == "mono" else tools.theme.digit_colors[digit]
    return tools.motifs.masking(box, no_lighter_than(color, _MASK_LIGHTNESS), _MASK_WEIGHT)


def corner_designs(grid: CardGrid) -> list[Design]:
    """Returns the cards that open the grid's two far corners."""
    return sorted({Design(*each) for code in grid.corner_codes for each in enumerate(CODES[code])})


def designs_of_the_sets(project: Project) -> list[Design]:
    """Returns the punch cards that the sets need, less those that the owner has or gets on the start-here sheet."""
    layout = project.layout
    had = DESIGNS * project.kind.holdings.punch_sets
    if not had and layout.punch.test_cards == "counted":
        had = corner_designs(CardGrid(layout))
    return [design for design in DESIGNS for _ in range(layout.punch.sets - had.count(design))]


def punch_face(tools: Toolkit, grid: CardGrid, design: Design, slots: bool) -> list[Item]:
    digit, value = design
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
