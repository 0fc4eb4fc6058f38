"""This module lays out a Verification card for a bought box, and models that box's punch cards."""

import math

from printkit.design.lookup.card_template import BACK_SAFETY, CardTemplate, PunchShapes, pattern_on_back
from printkit.design.lookup.retail_grid import MeasuredGrid
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box, Contour
from printkit.drawing.items import Drawing, Item, Shape, stroked
from printkit.errors import Phrase
from printkit.game.codes import CODES, Digit
from printkit.layout.kinds.retail import MODEL_NOTE
from printkit.layout.settings.layout import Layout
from printkit.messages import measured, said

_MARK = 0.62  # of a pitch: as large as its cell's frame allows
_SOFT_EDGE = 0.1  # the proof counts a mark's blurred edge too, so it finds up to this much less room


def _shape(digit: Digit, box: Box) -> Contour:
    if digit == "triangle":
        return Contour.through(((box.center[0], box.y), (box.right, box.bottom), (box.x, box.bottom)))
    return box.contour(box.width / 2 if digit == "circle" else 0)


def model_cuts(grid: MeasuredGrid, digit: int, value: int) -> list[Contour]:
    """Returns a punch card without its tab: the outline, the three windows and the holes."""
    side = grid.measured.side
    hole = grid.plan.hole * grid.pitch
    windows = [_shape(name, Box(*grid.scaled(each.window))) for name, each in grid.plan.targets.items()]
    holes = [
        Box.around(*at, hole, hole).contour(hole / 6) for code, at in zip(CODES, grid.centers) if code[digit] == value
    ]
    return [Box(0, 0, side, side).contour(grid.plan.corner_radius * grid.pitch), *windows, *holes]


def _targets(tools: Toolkit, grid: MeasuredGrid) -> list[Shape]:
    shapes = ((digit, _shape(digit, Box(*grid.scaled(each.target)))) for digit, each in grid.plan.targets.items())
    return [
        Shape((shape,), tools.theme.digit_colors[digit], tools.colors.ink, tools.look.hairline)
        for digit, shape in shapes
    ]


def retail_template(tools: Toolkit, layout: Layout) -> CardTemplate:
    grid = MeasuredGrid(layout.retail)
    look = tools.look
    colors = tools.colors
    card = Box(0, 0, layout.retail.side, layout.retail.side)
    pitch = grid.pitch
    numbers, rest = card.inset(BACK_SAFETY).split_top(8, gap=1.5)
    second_row, rest = rest.split_top(8, gap=2.5)
    size = tools.words("retail_size", side=float(card.width))

    def face(label: Phrase) -> Drawing:
        cell = grid.plan.cell * pitch
        edge = grid.lines[0] - pitch * 0.55
        cells = (Box.around(*at, cell, cell).contour(cell / 6) for at in (*grid.centers, *grid.spares))
        top = Box(grid.lines[1], 0.5, card.right - grid.lines[1] - BACK_SAFETY, edge - 0.5)
        items: list[Item] = [
            stroked(colors.line, look.line, *cells),
            *_targets(tools, grid),
            *tools.type.small(label, top, across=1),
            *tools.type.small(size, Box(0, card.bottom - edge, card.width, edge - 0.5), across=0.5),
        ]
        return Drawing.of(card.size, items, shared=True)

    def back(letter_box: bool) -> Drawing:
        items = tools.motifs.masking(pattern_on_back(layout, card, rest.y))
        items.append(tools.motifs.shapes().at(second_row.right - 9, second_row.center[1], 5))
        if letter_box:
            items.append(stroked(colors.ink, look.line, second_row.split_left(11)[0].contour(look.radius)))
        return Drawing.of(card.size, items, shared=True)

    hole = grid.plan.hole * pitch
    mark = _MARK * pitch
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
        guard=None,
        punch_card=lambda design: PunchShapes(model_cuts(grid, *design), []),
        targets=_targets(tools, grid),
        tolerance=math.floor(10 * ((hole - mark) / 2 - _SOFT_EDGE)) / 10,
        facts=(said("fact_retail", side=measured(card.width)),),
        caution=MODEL_NOTE,
    )
