"""Verification cards, and the proof card that has their shape. A template has the outline and cells of one kind."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from printkit.art.containers import PATTERN_ABOVE_GRID, PATTERN_EDGE
from printkit.art.grid import CardGrid, MeasuredGrid
from printkit.art.punch_cards import punch_face
from printkit.art.toolkit import Toolkit
from printkit.box.project import Project
from printkit.chance import Chance
from printkit.config.layout import Layout
from printkit.draw import icons
from printkit.draw.colors import WHITE
from printkit.draw.geometry import Contour, Matrix, Point, Rect
from printkit.draw.items import Drawing, Item, Lettering, Piece, Role, Shape, filled, stroked
from printkit.draw.lines import CAP_HEIGHT
from printkit.errors import Phrase
from printkit.game.cards import DeckMarks, Design, VerificationCard
from printkit.game.codes import CODE_COUNT, CODES, SYMBOLS, Digit, code_name
from printkit.game.labels import Guard, Kind, Label
from printkit.spelling import shortened
from printkit.text import AnyText, Text, measured, said

BACK_SAFETY = 3.6  # a back can land this far off, so nothing that matters is nearer its edge
_LARGEST_SIGN = 3.0  # from a corner to a stop sign's center
_SIGN_MARGIN = 0.4
_LEAST_BORDER = 2.0
_MARK = 0.62  # of a pitch: as large as its cell's frame allows
_SOFT_EDGE = 0.1  # the proof counts a mark's blurred edge too, so it finds up to this much less room
_PROOF_SQUEEZE = 0.7
_MARK_HEIGHT = 5.5
_MARK_LETTERS = 24
_SIDE_LETTERS = "GHJLMNPQRSTWZ"  # no verifier's, and none that is like a tick or a cross
_LETTERS = (6.0, 2.6)  # the room for their capitals
_AFTER_LETTERS = 1.0  # so that wide ones don't touch the next word
_STRIDE = 60  # through their pairs, so that neighbors differ in both letters


class PunchShapes(NamedTuple):
    cuts: list[Contour]
    engraving: list[Contour]


@dataclass(frozen=True)
class CardTemplate:
    size: tuple[float, float]
    radius: float
    centers: Sequence[Point]  # of each code's cell
    spares: Sequence[Point]  # cells that no stack opens
    hole: tuple[float, float]
    mark: tuple[float, float]
    face: Callable[[Phrase], Drawing]  # with a label
    back: Callable[[bool], Drawing]  # with the letter box, or without
    numbers: Rect  # on the back
    letters: tuple[Rect, Rect]  # on the face and on the back
    guard: Guard | None
    punch_card: Callable[[Design], PunchShapes]  # of the cards that are stacked on it
    targets: Sequence[Shape]  # that those are lined up on
    tolerance: float  # by which they may slip
    facts: tuple[Text, ...]  # for the index
    caution: AnyText = ""


def _pattern_on_back(layout: Layout, card: Rect, top: float) -> Rect:
    """Returns the area of a back's pattern: from `top` down, and out into the bleed if there is one."""
    edge = -layout.printer.bleed or PATTERN_EDGE
    bottom = PATTERN_EDGE if layout.printer.sides == "fold" else edge  # past the fold lies the grid
    return Rect(edge, top, card.width - 2 * edge, card.height - top - bottom)


# Our own cards


def _own_template(tools: Toolkit, layout: Layout) -> CardTemplate:
    grid = CardGrid(layout)
    header = _header(tools, grid)
    return CardTemplate(
        size=grid.size,
        radius=grid.layout.card.corner_radius,
        centers=[grid.center(code) for code in range(CODE_COUNT)],
        spares=(),
        hole=grid.grid.hole,
        mark=grid.grid.mark,
        face=partial(_face, tools, grid),
        back=partial(_back, tools, grid),
        numbers=header,
        letters=(_letters_on_the_face(grid), Rect(header.right + 0.5, header.y + 0.5, *_LETTERS)),
        guard="corner",
        punch_card=partial(_punch_shapes, tools, grid),
        targets=(),
        tolerance=layout.grid.tolerance,
        facts=(
            said("fact_key", key=grid.key),
            said("fact_bands") if layout.grid.order == "bands" else said("fact_scrambled"),
            said("fact_slip", slip=measured(layout.grid.tolerance)),
        ),
    )


def _punch_shapes(tools: Toolkit, grid: CardGrid, design: Design) -> PunchShapes:
    face = Drawing.of(grid.size, punch_face(tools, grid, design, grid.slots_by_cutter))
    return PunchShapes(face.contours(Role.HOLE, Role.OUTLINE), face.contours(Role.ENGRAVE))


def _stop_signs(tools: Toolkit, grid: CardGrid) -> list[Item]:
    """Draws a stop sign in each other corner, where only a misplaced clipped corner uncovers it."""
    card = grid.card
    area = grid.area
    fits_the_corner = grid.layout.card.key_corner / (2 + math.sqrt(2))
    webs = [pitch - hole for pitch, hole in zip(grid.grid.pitch, grid.grid.hole)]
    beside = max(min(area.x, card.width - area.right) - webs[0] / 4, _LEAST_BORDER)
    below = max(card.height - area.bottom - webs[1] / 4, _LEAST_BORDER)
    # The largest circle in the corner that keeps well off the holes.
    fits_the_border = max(beside / 2, below / 2, beside + below - math.sqrt(2 * beside * below))
    middle = min(fits_the_corner, fits_the_border, _LARGEST_SIGN)
    sign = icons.stop_sign(middle - _SIGN_MARGIN, tools.colors.ink)
    right = card.width - middle
    bottom = card.height - middle
    return [sign.at(right, middle), sign.at(middle, bottom), sign.at(right, bottom)]


def _letters_on_the_face(grid: CardGrid) -> Rect:
    """Keeps them above all that a hole can show when the card lies upside down, where they could pass for a mark."""
    bottom = min(grid.card.height - grid.area.bottom - 0.1, 5)
    height = min(_LETTERS[1], bottom - 1)
    return Rect(grid.layout.card.key_corner + 1, bottom - height, _LETTERS[0], height)


def _face(tools: Toolkit, grid: CardGrid, label: Phrase) -> Drawing:
    # The top strip is the only part of the header that no hole shows when the card lies upside down.
    left = _letters_on_the_face(grid).right
    words, key = Rect(left, 2.4, grid.card.width - left - 7, 2.6).split_left(grid.card.width - left - 18)
    frames = [box.contour(tools.look.radius) for box in grid.bands(grid.layout.grid.pitch)]
    items = [
        filled(tools.colors.accent, grid.corner_mark),
        *tools.type.small(label, words),
        *tools.type.text(grid.key, key, tools.look.small, "strong", tools.colors.muted, across=1),
        stroked(tools.colors.line, tools.look.hairline, *frames),
        *_stop_signs(tools, grid),
    ]
    return Drawing.of(grid.size, items, shared=True)


def _header(tools: Toolkit, grid: CardGrid) -> Rect:
    """Returns where a back's numbers stand: between the letter box and the key corner."""
    height = min(grid.area.y - 2.6 - BACK_SAFETY, 9)
    left = BACK_SAFETY + height * 1.3 + 3
    return Rect(left, BACK_SAFETY, grid.card.width - left - BACK_SAFETY - 9, height)


def _back(tools: Toolkit, grid: CardGrid, letter_box: bool) -> Drawing:
    header = _header(tools, grid)
    pattern = _pattern_on_back(grid.layout, grid.card, grid.area.y - PATTERN_ABOVE_GRID)
    key = Rect(header.right, header.bottom - 2.6, 9, 2.6)
    corner = grid.corner_mark.transformed(Matrix(-1, 0, 0, 1, grid.card.width, 0))
    items = [
        *tools.motifs.masking(pattern),
        stroked(tools.colors.ink, tools.look.line, corner),  # hollow, so that it is never taken for the colored one
        *tools.type.text(grid.key, key, tools.look.small, "strong", tools.colors.muted, across=1),
    ]
    if letter_box:
        box = Rect(BACK_SAFETY, header.y, header.height * 1.3, header.height)
        items.append(stroked(tools.colors.ink, tools.look.line, box.contour(tools.look.radius)))
    return Drawing.of(grid.size, items, shared=True)


# Cards for a bought box


def _shape(digit: Digit, box: Rect) -> Contour:
    if digit == "triangle":
        return Contour.through(((box.center[0], box.y), (box.right, box.bottom), (box.x, box.bottom)))
    return box.contour(box.width / 2 if digit == "circle" else 0)


def model_cuts(grid: MeasuredGrid, digit: int, value: int) -> list[Contour]:
    """Returns a punch card without its tab: the outline, the three windows and the holes."""
    side = grid.measured.side
    hole = grid.plan.hole * grid.pitch
    windows = [_shape(name, Rect(*grid.scaled(each.window))) for name, each in grid.plan.targets.items()]
    holes = [
        Rect.around(*at, hole, hole).contour(hole / 6) for code, at in zip(CODES, grid.centers) if code[digit] == value
    ]
    return [Rect(0, 0, side, side).contour(grid.plan.corner_radius * grid.pitch), *windows, *holes]


def _targets(tools: Toolkit, grid: MeasuredGrid) -> list[Shape]:
    shapes = ((digit, _shape(digit, Rect(*grid.scaled(each.target)))) for digit, each in grid.plan.targets.items())
    return [
        Shape((shape,), tools.theme.digit_colors[digit], tools.colors.ink, tools.look.hairline)
        for digit, shape in shapes
    ]


def _retail_template(tools: Toolkit, layout: Layout) -> CardTemplate:
    grid = MeasuredGrid(layout.retail)
    look = tools.look
    colors = tools.colors
    card = Rect(0, 0, layout.retail.side, layout.retail.side)
    pitch = grid.pitch
    numbers, rest = card.inset(BACK_SAFETY).split_top(8, gap=1.5)
    second_row, rest = rest.split_top(8, gap=2.5)
    size = tools.words("retail_size", side=float(card.width))

    def face(label: Phrase) -> Drawing:
        cell = grid.plan.cell * pitch
        edge = grid.lines[0] - pitch * 0.55
        cells = (Rect.around(*at, cell, cell).contour(cell / 6) for at in (*grid.centers, *grid.spares))
        top = Rect(grid.lines[1], 0.5, card.right - grid.lines[1] - BACK_SAFETY, edge - 0.5)
        items: list[Item] = [
            stroked(colors.line, look.line, *cells),
            *_targets(tools, grid),
            *tools.type.small(label, top, across=1),
            *tools.type.small(size, Rect(0, card.bottom - edge, card.width, edge - 0.5), across=0.5),
        ]
        return Drawing.of(card.size, items, shared=True)

    def back(letter_box: bool) -> Drawing:
        items = tools.motifs.masking(_pattern_on_back(layout, card, rest.y))
        items.append(tools.motifs.shapes().at(second_row.right - 9, second_row.center[1], 5))
        if letter_box:
            items.append(stroked(colors.ink, look.line, second_row.split_left(11)[0].contour(look.radius)))
        return Drawing.of(card.size, items, shared=True)

    hole = grid.plan.hole * pitch
    mark = _MARK * pitch
    square_window = Rect(*grid.scaled(grid.plan.targets["square"].window))
    letter_height = min(_LETTERS[1], card.bottom - square_window.bottom - 1)
    return CardTemplate(
        size=card.size,
        radius=grid.plan.corner_radius * pitch,
        centers=grid.centers,
        spares=grid.spares,
        hole=(hole, hole),
        mark=(mark, mark),
        face=face,
        back=back,
        numbers=numbers,
        letters=(
            Rect(BACK_SAFETY, card.bottom - letter_height - 0.8, _LETTERS[0], letter_height),
            Rect.around(second_row.x + 17, second_row.center[1], *_LETTERS),
        ),
        guard=None,
        punch_card=lambda design: PunchShapes(model_cuts(grid, *design), []),
        targets=_targets(tools, grid),
        tolerance=math.floor(10 * ((hole - mark) / 2 - _SOFT_EDGE)) / 10,
        facts=(said("fact_retail", side=measured(card.width)),),
        caution=said("fact_model"),
    )


# The cards


def template_of(tools: Toolkit, project: Project) -> CardTemplate:
    return (_retail_template if project.layout.fits_a_bought_box else _own_template)(tools, project.layout)


def marks_at(tools: Toolkit, template: CardTemplate, center: Point) -> list[Shape]:
    """Returns a cross and a tick."""
    box = Rect.around(*center, *template.mark)
    return [icons.mark(False, box, tools.colors.cross), icons.mark(True, box, tools.colors.tick)]


def _letters(place: int) -> str:
    """Returns what matches a card's face to its back. It follows from its place in the box, and not from its rule."""
    first, second = divmod(place * _STRIDE % len(_SIDE_LETTERS) ** 2, len(_SIDE_LETTERS))
    return _SIDE_LETTERS[first] + _SIDE_LETTERS[second]


def _lettered(tools: Toolkit, letters: str, box: Rect) -> Lettering:
    """The spaces keep them apart from the card's key and numbers, when a PDF is searched."""
    font = tools.theme.fonts["number"]
    size = min(box.height / CAP_HEIGHT, (box.width - _AFTER_LETTERS) / font.width(letters))
    baseline = box.center[1] + size * CAP_HEIGHT / 2
    return Lettering(f" {letters} ", box.x - font.width(" ") * size, baseline, font, size, tools.colors.ink)


def verification_cards(tools: Toolkit, project: Project, cards: Iterable[VerificationCard]) -> list[Piece]:
    template = template_of(tools, project)
    face = template.face(tools.words("verification_face")).at(0, 0)
    back = template.back(True).at(0, 0)
    cells = [marks_at(tools, template, center) for center in (*template.centers, *template.spares)]
    places = {card.number: place for place, card in enumerate(project.catalog.verification_cards)}

    def piece(card: VerificationCard) -> Piece:
        # Spare cells copy other cells, so that they look like the rest.
        chance = Chance("spare cells", card.rule.table)
        codes = [*range(CODE_COUNT), *(chance.below(CODE_COUNT) for _ in template.spares)]
        strokes: tuple[list[Contour], ...] = ([], [])  # as two paths, which render far sooner than a path for each mark
        for code, cell in zip(codes, cells):
            passes = card.rule.table >> code & 1
            strokes[passes].extend(cell[passes].contours)
        marks = (replace(mark, contours=tuple(each)) for mark, each in zip(cells[0], strokes))
        user = None if card.is_short else project.catalog.first_user_of(card)
        mark = _deck_mark(tools, template.size, user.marks) if user and user.marks else []
        letters = _letters(places[card.number])
        on_face, on_back = (_lettered(tools, letters, box) for box in template.letters)
        return Piece(
            Drawing.of(template.size, [face, *marks, on_face]),
            Label(kind=Kind.VERIFICATION, numbers=card.numbers, guard=template.guard, letters=letters),
            back=Drawing.of(template.size, [back, *_numbers(tools, template.numbers, card), on_back, *mark]),
            radius=template.radius,
        )

    return list(map(piece, cards))


def proof_card(tools: Toolkit, project: Project) -> Piece:
    template = template_of(tools, project)
    font = tools.theme.fonts["number"]
    width = min(template.hole[0] - 0.7, max(3.6, template.mark[0] * 1.1))
    size = min(width / font.width("555") / _PROOF_SQUEEZE, template.mark[1] / CAP_HEIGHT)
    face: list[Item] = [template.face(tools.words("proof_card")).at(0, 0)]
    for code, (x, y) in enumerate(template.centers):
        left = x - font.width(name := code_name(code)) * size * _PROOF_SQUEEZE / 2
        face.append(
            Lettering(name, left, y + size * CAP_HEIGHT / 2, font, size, tools.colors.ink, squeeze=_PROOF_SQUEEZE)
        )
    title = tools.type.centered(tools.words("proof_card"), template.numbers, tools.look.heading, "title")
    back = Drawing.of(template.size, [template.back(False).at(0, 0), *title])
    return Piece(
        Drawing.of(template.size, face), Label(kind=Kind.PROOF, guard=template.guard), back, radius=template.radius
    )


def _deck_mark(tools: Toolkit, size: tuple[float, float], marks: DeckMarks) -> list[Item]:
    """Draws a deck's label along the bottom of a back. It is solid, so it hides the grid as the pattern does."""
    card = Rect(0, 0, *size).inset(BACK_SAFETY + 1)
    title = replace(marks.title, text=shortened(marks.title.text, _MARK_LETTERS))
    words = tools.type.block(title, card.inset(2 * _MARK_HEIGHT, 0), tools.look.body, "title")
    width = words.width + 6 + (_MARK_HEIGHT if marks.emblem else 0)
    label = Rect(card.center[0] - width / 2, card.bottom - _MARK_HEIGHT, width, _MARK_HEIGHT)
    emblem, badge = label.split_left(_MARK_HEIGHT if marks.emblem else 0)
    return [
        filled(WHITE, label.inset(-0.5).contour(tools.look.radius)),
        *tools.art.picture(marks.emblem, emblem.inset(0.4)),
        *tools.motifs.badge(title.text, badge, words.size, tools.art.color(marks)),
    ]


def _numbers(tools: Toolkit, header: Rect, card: VerificationCard) -> list[Item]:
    items: list[Item] = []
    for symbol, number, box in zip(SYMBOLS, card.numbers, header.cells(len(SYMBOLS))):
        size = min(tools.look.display * 0.75, box.width / (2 + 0.6 * len(str(number))), box.height)
        left = box.center[0] - size * (1 + 0.6 * len(str(number))) / 2
        items.append(tools.theme.icons[symbol].at(left, box.center[1] + size * CAP_HEIGHT / 2, size))
        items += tools.type.text(
            str(number), Rect(left + size, box.y, box.right - left - size, box.height), size, "number"
        )
    return items
