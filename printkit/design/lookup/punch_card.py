"""This module draws the punch cards. One drawing serves both the cutter and the craft knife."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from printkit.design.lookup.grid import CardGrid
from printkit.design.measures import PATTERN_ABOVE_GRID, PATTERN_EDGE
from printkit.design.style.toolkit import Toolkit
from printkit.drawing import icons
from printkit.drawing.colors import WHITE, Paint, no_lighter_than
from printkit.drawing.contour import Box, Contour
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


def pieces_of(grid: CardGrid, designs: Sequence[Design], draw: Callable[[Design], list[Item]]) -> list[Piece]:
    """Returns a piece for each design given. Copies of one design share their drawing."""
    pieces = {}
    for design in set(designs):
        label = Label(kind=Kind.PUNCH, digit=DIGITS[design.digit], value=design.value)
        pieces[design] = Piece(Drawing.of(grid.size, draw(design), shared=True), label)
    return [pieces[design] for design in designs]


def punch_cards(tools: Toolkit, grid: CardGrid, designs: Sequence[Design], slots: bool) -> list[Piece]:
    masks = [_mask(tools, grid, digit) for digit in DIGITS]
    return pieces_of(grid, designs, lambda design: [*masks[design.digit], *punch_face(tools, grid, design, slots)])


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


def openings_of(tools: Toolkit, grid: CardGrid, design: Design, slots: bool) -> list[Contour]:
    """Returns a card's holes, and then the windows for the other two digits' numerals."""
    others = [box for digit, box in enumerate(grid.windows) if digit != design.digit and not grid.has_tabs]
    return [*grid.holes(*design, slots), *(box.contour(tools.look.radius) for box in others)]


def numeral_of(tools: Toolkit, grid: CardGrid, design: Design, shape_color: Paint, ink: Paint) -> list[Item]:
    place = grid.windows[design.digit]
    shape, numeral = place.inset(place.width * 0.12, 0).cells(2)
    size = min(place.height * 0.92, numeral.width * 1.35)
    icon = icons.digit_shape(DIGITS[design.digit], shape_color, Role.ENGRAVE)
    return [
        icon.at(shape.center[0] - size * 0.35, shape.center[1] + size * 0.28, size * 0.76),
        *tools.type.centered(str(design.value), numeral, size, "number", ink, role=Role.ENGRAVE),
    ]


def punch_face(tools: Toolkit, grid: CardGrid, design: Design, slots: bool) -> list[Item]:
    colors = tools.colors
    caption = tools.look.caption
    return [
        filled(WHITE, grid.windows[design.digit].contour()),
        *numeral_of(tools, grid, design, tools.theme.digit_colors[DIGITS[design.digit]], colors.ink),
        *tools.type.text(grid.key, grid.key_place, caption, "strong", colors.muted, across=1, role=Role.ENGRAVE),
        tools.motifs.cut(Role.HOLE, *openings_of(tools, grid, design, slots)),
        tools.motifs.cut(Role.OUTLINE, grid.outline(design.digit)),
    ]
