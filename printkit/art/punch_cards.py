"""Punch cards. One drawing serves the cutter and the knife, and another is for transparency film."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from printkit.art.containers import PATTERN_ABOVE_GRID, PATTERN_EDGE
from printkit.art.grid import CardGrid
from printkit.art.toolkit import Toolkit
from printkit.box.project import Project
from printkit.draw import icons
from printkit.draw.colors import BLACK, WHITE, Paint, no_darker_than, no_lighter_than, pale
from printkit.draw.geometry import Contour, Rect
from printkit.draw.items import Drawing, Item, Piece, Role, filled, stroked
from printkit.game.cards import DESIGNS, Design
from printkit.game.codes import CODES, DIGITS, Digit
from printkit.game.labels import Kind, Label

_MASK_LIGHTNESS = 0.56  # a paler pattern would hide nothing
_MASK_WEIGHT = 0.75  # of that on a Verification card, which is a single layer
_GRAYS: dict[Digit, str] = {"triangle": "#606060", "square": "#d0d0d0", "circle": "#989898"}
_DARKEST = 0.3  # of a card's color
_CUTTING_LANE = 0.6  # is left white inside the outline, so that the line to cut along shows
_LEAN_BORDER = 0.6
_BACK_SAFETY = 4.0  # a back can land some millimeters off
_PARTING_LINE = 0.3  # cards touch on the sheet, so scissors follow a clear line between them


def _pieces_of(grid: CardGrid, designs: Sequence[Design], draw: Callable[[Design], list[Item]]) -> list[Piece]:
    """Returns a piece for each design given. Copies of one design share their drawing."""
    pieces = {}
    for design in set(designs):
        label = Label(kind=Kind.PUNCH, digit=DIGITS[design.digit], value=design.value, guard="corner")
        pieces[design] = Piece(Drawing.of(grid.size, draw(design), shared=True), label)
    return [pieces[design] for design in designs]


def punch_cards(
    tools: Toolkit, grid: CardGrid, designs: Sequence[Design], slots: bool, backs: bool = False
) -> list[Piece]:
    grounds = [_ground(tools, grid, digit) for digit in range(len(DIGITS))]
    pieces = _pieces_of(grid, designs, lambda design: [*grounds[design.digit], *punch_face(tools, grid, design, slots)])
    back = _back(tools, grid) if backs else None
    return [replace(piece, back=back, back_is_optional=backs) for piece in pieces]


def card_color(tools: Toolkit, digit: Digit) -> Paint:
    """Returns the color of a digit's punch cards. In gray, each digit has a tone of its own."""
    return Paint(_GRAYS[digit] if tools.art.is_mono else no_darker_than(tools.theme.digit_colors[digit].rgb, _DARKEST))


def _ground(tools: Toolkit, grid: CardGrid, digit: int) -> list[Item]:
    """Draws a card's color, and over its cells the pattern. Lean, it has a colored border alone."""
    bleed = grid.layout.printer.bleed
    color = card_color(tools, DIGITS[digit])
    outline = grid.outline(digit)
    edge = grid.card.inset(-bleed).contour() if bleed else outline.grown(-_CUTTING_LANE)
    if tools.theme.is_lean:
        border = filled(color, edge, outline.grown(-_CUTTING_LANE - _LEAN_BORDER))
        return [Drawing.illustration(grid.size, [border]).at(0, 0)]
    field = grid.card.inset(PATTERN_EDGE).split_top(grid.area.y - PATTERN_ABOVE_GRID - PATTERN_EDGE)[1]
    tones = Drawing.illustration(grid.size, [filled(color, edge), filled(pale(color), field.contour())])
    return [tones.at(0, 0), *tools.motifs.masking(field, no_lighter_than(color, _MASK_LIGHTNESS), _MASK_WEIGHT)]


def _back(tools: Toolkit, grid: CardGrid) -> Drawing:
    """Draws words all over, in no color and with no numeral. Some show, wherever the openings lie."""
    items = []
    for cell in grid.card.inset(_BACK_SAFETY).cells(4, 3):
        items += tools.type.centered(tools.words("punch_back"), cell, tools.look.heading, "title", tools.colors.pattern)
    return Drawing.of(grid.size, items, shared=True)


def corner_designs(grid: CardGrid) -> list[Design]:
    """Returns the cards that open the grid's two far corners."""
    return sorted({Design(*each) for code in grid.corner_codes for each in enumerate(CODES[code])})


def designs_of_the_sets(project: Project) -> list[Design]:
    """Returns the punch cards, set after set, less those that the owner has or gets on the start-here sheet."""
    layout = project.layout
    had = DESIGNS * project.box.punch_sets
    if not had and layout.punch.test_cards == "counted":
        had = corner_designs(CardGrid(layout))
    return [design for copy in range(layout.punch.sets) for design in DESIGNS if had.count(design) <= copy]


def openings_of(tools: Toolkit, grid: CardGrid, design: Design, slots: bool) -> list[Contour]:
    """Returns a card's holes, and then the windows for the other two digits' numerals."""
    others = [box for digit, box in enumerate(grid.windows) if digit != design.digit and not grid.has_tabs]
    return [*grid.holes(*design, slots), *(box.contour(tools.look.radius) for box in others)]


def _numeral_of(tools: Toolkit, grid: CardGrid, design: Design, shape_color: Paint, ink: Paint) -> list[Item]:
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
    key = tools.type.block(grid.key, grid.key_place, tools.look.caption, "strong", colors.muted)
    label = Rect.around(grid.key_place.right - key.width / 2, grid.key_place.center[1], key.width + 1.6, key.height + 1)
    return [
        filled(WHITE, grid.windows[design.digit].inset(0, 0.5).contour(tools.look.radius), label.contour(0.5)),
        *_numeral_of(tools, grid, design, tools.theme.digit_colors[DIGITS[design.digit]], colors.ink),
        *key.draw(grid.key_place, across=1, down=0.5, role=Role.ENGRAVE),
        tools.motifs.cut(Role.HOLE, *openings_of(tools, grid, design, slots)),
        tools.motifs.cut(Role.OUTLINE, grid.outline(design.digit)),
    ]


# Film, which is black all over and clear where card would be cut


def _film_face(tools: Toolkit, grid: CardGrid, design: Design) -> list[Item]:
    outline = grid.outline(design.digit)
    openings = openings_of(tools, grid, design, grid.slots_in_print)
    return [
        filled(BLACK, outline),
        filled(WHITE, *openings),
        *_numeral_of(tools, grid, design, WHITE, WHITE),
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
    return _pieces_of(grid, designs, lambda design: _film_face(tools, grid, design))
