"""Punch cards. One drawing serves the cutter and the knife, and another is for transparency film."""

from collections.abc import Callable, Sequence

from printkit.art.containers import PATTERN_ABOVE_GRID, PATTERN_EDGE
from printkit.art.grid import CardGrid
from printkit.art.toolkit import Toolkit
from printkit.box.project import Project
from printkit.draw import icons
from printkit.draw.colors import WHITE, Paint, no_lighter_than
from printkit.draw.geometry import Contour, Rect
from printkit.draw.items import Drawing, Item, Piece, Role, filled, stroked
from printkit.game.cards import DESIGNS, Design
from printkit.game.codes import CODES, DIGITS, Digit
from printkit.game.labels import Kind, Label

_MASK_LIGHTNESS = 0.56  # a paler pattern would hide nothing
_MASK_WEIGHT = 0.75  # of that on a Verification card, which is a single layer
_BLACK = Paint("#000000")
_PARTING_LINE = 0.3  # cards touch on the sheet, so scissors follow a clear line between them


def pieces_of(grid: CardGrid, designs: Sequence[Design], draw: Callable[[Design], list[Item]]) -> list[Piece]:
    """Returns a piece for each design given. Copies of one design share their drawing."""
    pieces = {}
    for design in set(designs):
        label = Label(kind=Kind.PUNCH, digit=DIGITS[design.digit], value=design.value, guard="corner")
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
    box = Rect(edge, top, grid.card.width - 2 * edge, grid.card.height - top - edge)
    color = tools.colors.pattern if grid.layout.printer.ink == "mono" else tools.theme.digit_colors[digit]
    return tools.motifs.masking(box, no_lighter_than(color, _MASK_LIGHTNESS), _MASK_WEIGHT)


def corner_designs(grid: CardGrid) -> list[Design]:
    """Returns the cards that open the grid's two far corners."""
    return sorted({Design(*each) for code in grid.corner_codes for each in enumerate(CODES[code])})


def designs_of_the_sets(project: Project) -> list[Design]:
    """Returns the punch cards that the sets need, less those that the owner has or gets on the start-here sheet."""
    layout = project.layout
    had = DESIGNS * project.box.punch_sets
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


# Film, which is black all over and clear where card would be cut


def film_face(tools: Toolkit, grid: CardGrid, design: Design) -> list[Item]:
    outline = grid.outline(design.digit)
    openings = openings_of(tools, grid, design, grid.slots_in_print)
    return [
        filled(_BLACK, outline),
        filled(WHITE, *openings),
        *numeral_of(tools, grid, design, WHITE, WHITE),
        *_face_up(tools, grid),
        stroked(WHITE, _PARTING_LINE, outline, role=Role.OUTLINE),
    ]


def _face_up(tools: Toolkit, grid: CardGrid) -> list[Item]:
    """Draws words that every card has in one place, so that a card on its face blots them out of a stack."""
    beside_the_label = grid.key_place.split_top(grid.key_place.height * 0.38)[1]
    upper, lower = beside_the_label.cells(1, 2)
    return [
        *tools.type.text(tools.words("film_face_up"), upper, tools.look.caption, "strong", WHITE, across=1),
        *tools.type.text(grid.key, lower, tools.look.caption, "strong", WHITE, across=1),
    ]


def film_cards(tools: Toolkit, grid: CardGrid, designs: Sequence[Design]) -> list[Piece]:
    return pieces_of(grid, designs, lambda design: film_face(tools, grid, design))
