"""This module lays out printkit's own Verification card: five rows, a header, a colored corner and stop signs."""

import math
from functools import partial

from printkit.design.lookup.card_template import BACK_SAFETY, CardTemplate, PunchShapes, pattern_on_back
from printkit.design.lookup.grid import CardGrid
from printkit.design.lookup.punch_card import Design, punch_face
from printkit.design.measures import PATTERN_ABOVE_GRID
from printkit.design.style.toolkit import Toolkit
from printkit.drawing import icons
from printkit.drawing.contour import Box, Contour
from printkit.drawing.items import Drawing, Item, Role, filled, stroked
from printkit.errors import Phrase
from printkit.game.codes import CODE_COUNT
from printkit.layout.settings.layout import Layout
from printkit.messages import measured, said

_LARGEST_SIGN = 3.0  # from a corner to a stop sign's center
_SIGN_MARGIN = 0.4
_LEAST_BORDER = 2.0


def own_template(tools: Toolkit, layout: Layout) -> CardTemplate:
    grid = CardGrid(layout)
    return CardTemplate(
        size=grid.size,
        radius=grid.layout.card.corner_radius,
        centers=[grid.center(code) for code in range(CODE_COUNT)],
        spares=(),
        hole=grid.grid.hole,
        mark=grid.grid.mark,
        face=partial(_face, tools, grid),
        back=partial(_back, tools, grid),
        numbers=_header(tools, grid),
        guard="stop-signs",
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


def _key_corner(tools: Toolkit, grid: CardGrid, mirrored: bool) -> Item:
    """Fills the corner that the punch cards lack, so that it shows when all lie the right way up."""
    near = 1.0
    far = grid.layout.card.key_corner - 1
    points = ((near, near), (far, near), (near, far))
    return filled(
        tools.colors.accent, Contour.through(((grid.card.width - x if mirrored else x, y) for x, y in points), 0.2)
    )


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


def _face(tools: Toolkit, grid: CardGrid, label: Phrase) -> Drawing:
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
    """Returns where a back's numbers stand: between the letter box and the key corner."""
    height = min(grid.area.y - 2.6 - BACK_SAFETY, 9)
    left = BACK_SAFETY + height * 1.3 + 3
    return Box(left, BACK_SAFETY, grid.card.width - left - BACK_SAFETY - 9, height)


def _back(tools: Toolkit, grid: CardGrid, letter_box: bool) -> Drawing:
    header = _header(tools, grid)
    pattern = pattern_on_back(grid.layout, grid.card, grid.area.y - PATTERN_ABOVE_GRID)
    key = Box(header.right, header.bottom - 2.6, 9, 2.6)
    items = [
        *tools.motifs.masking(pattern),
        _key_corner(tools, grid, mirrored=True),
        *tools.type.text(grid.key, key, tools.look.small, "strong", tools.colors.muted, across=1),
    ]
    if letter_box:
        box = Box(BACK_SAFETY, header.y, header.height * 1.3, header.height)
        items.append(stroked(tools.colors.ink, tools.look.line, box.contour(tools.look.radius)))
    return Drawing.of(grid.size, items, shared=True)
