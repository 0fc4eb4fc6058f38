"""Paper boxes: the tray, the cradle, and the box for the Verification cards."""

import math
from collections.abc import Sequence

from printkit.components.cradle import reading_window
from printkit.components.tray import pocket_depth
from printkit.drawing.contour import Box, Contour, line
from printkit.drawing.items import Drawing, Item, Role
from printkit.drawing.pieces import Piece
from printkit.game.cards import VerificationCard
from printkit.game.codes import SPACE, SYMBOLS
from printkit.style import Style

_GLUE_TAB = 9.0
_DIVIDER_TAB = 8.0
_CARDS_PER_DIVIDER = 16


def _open_box(style: Style, floor: Box, title: str, art: Sequence[Item] = ()) -> Drawing:
    """A floor with four walls, as high as the floor is far from the origin."""
    wall = floor.x
    size = (floor.width + 2 * wall, floor.height + 2 * wall)
    tab = min(_GLUE_TAB, wall - 1, floor.height / 2)
    taper = min(2.0, wall / 4)
    corner = [(0, wall), (wall, wall), (wall - tab, wall - taper), (wall - tab, taper), (wall, 0)]
    top = [*corner, *((size[0] - x, y) for x, y in reversed(corner))]
    outline = Contour.through([*top, *((x, size[1] - y) for x, y in reversed(top))])
    hinges = [line((x, y), (x, y + wall)) for x in (floor.x, floor.right) for y in (0, floor.bottom)]
    front = Box(floor.x, floor.bottom, floor.width, wall)
    items = [style.fold(floor.contour(), *hinges), *art, style.cut(Role.OUTLINE, outline)]
    # Printed side out, a wall stands with its top away from the floor.
    label = style.centered(
        title, Box(0, 0, *front[2:]).inset(2, 1), min(style.look.heading * 1.4, wall * 0.45), "title"
    )
    items += [Drawing.of(front[2:], label).inside(box, turn) for box, turn in ((front, 180), (front._replace(y=0), 0))]
    if wall > 14:
        glue = Drawing.of((wall, tab), style.small(style.words("glue"), Box(0, 0, wall, tab).inset(2, 0), across=0.5))
        items += [glue.inside(Box(x, y, tab, wall), 90) for x in (wall - tab, floor.right) for y in (0, floor.bottom)]
    return Drawing.of(size, items)


def paper_tray(style: Style) -> list[Piece]:
    layout, tray = style.layout, style.layout.tray
    pocket = pocket_depth(layout, max(layout.card_box.paper, layout.cutter.thickness))
    floor = Box(tray.height, tray.height, layout.card.size[0] + tray.room, pocket * len(SPACE.values))
    note = style.centered(
        style.words("tray_note", pocket=f"{pocket:.0f}"),
        floor.inset(8, 2),
        style.look.caption,
        color=style.colors.muted,
    )
    pieces = [Piece(_open_box(style, floor, style.words("tray"), note), {"kind": "tray", "piece": "net"})]
    tab = min(_GLUE_TAB, pocket - 1)
    wall = Box(tab, 0, floor.width - 2 * layout.card_box.paper, tray.height - 1)
    for value in SPACE.values[1:]:
        items = [
            style.fold(*(line((x, 0), (x, wall.height)) for x in (wall.x, wall.right))),
            *style.badge(str(value), Box.around(*wall.center, 12, 12), style.look.display),
        ]
        pieces.append(
            Piece(Drawing.of((wall.width + 2 * tab, wall.height), items), {"kind": "tray", "piece": "divider"})
        )
    return pieces


def paper_cradle(style: Style) -> list[Piece]:
    layout = style.layout
    slack = layout.cradle.play + layout.card_box.paper  # a fold takes half the paper's thickness from each side
    floor = Box(layout.cradle.height, layout.cradle.height, *(side + slack for side in layout.card.size))
    window = style.cut(Role.HOLE, reading_window(style, floor.inset(slack / 2)))
    note = style.centered(
        style.words("cut_out"), floor.inset(10, floor.height * 0.35), style.look.caption, color=style.colors.muted
    )
    return [Piece(_open_box(style, floor, style.words("cradle"), [window, *note]), {"kind": "cradle", "piece": "net"})]


def card_boxes(style: Style, cards: Sequence[VerificationCard]) -> list[Piece]:
    layout, box = style.layout, style.layout.card_box
    layers = 2 if layout.printer.sides == "fold" else 1
    pieces = []
    for batch in _even_batches(cards, box.capacity):
        groups = _even_batches(batch, _CARDS_PER_DIVIDER)
        depth = max(16.0, (len(batch) * layers + len(groups)) * box.paper + 8)
        floor = Box(box.height, box.height, layout.card.size[0] + layout.tray.room, depth)
        art = [style.shapes().at(*floor.center, 7)]
        pieces.append(
            Piece(_open_box(style, floor, style.words("verification_cards"), art), {"kind": "card-box", "piece": "net"})
        )
        pieces += [_divider(style, group) for group in groups]
    return sorted(pieces, key=lambda piece: piece.info["piece"] != "net")


def _even_batches(cards: Sequence[VerificationCard], most: int) -> list[Sequence[VerificationCard]]:
    count = math.ceil(len(cards) / most)
    return [cards[len(cards) * index // count : len(cards) * (index + 1) // count] for index in range(count)]


def _divider(style: Style, cards: Sequence[VerificationCard]) -> Piece:
    """Stands in front of its cards, and shows their range for each symbol above them."""
    width, height = style.layout.card.size
    head = Box(0, 0.8, width, _DIVIDER_TAB - 1.2).inset(style.look.padding, 0)
    items: list[Item] = [style.rule((head.x, _DIVIDER_TAB), (head.right, _DIVIDER_TAB), bold=True)]
    for index, (symbol, box) in enumerate(zip(SYMBOLS, head.cells(len(SYMBOLS), gap=2))):
        items += style.centered(
            f"{{{symbol}}}\u00a0{cards[0].numbers[index]}–{cards[-1].numbers[index]}", box, style.look.heading, "strong"
        )
    return Piece(Drawing.of((width, height + _DIVIDER_TAB), items), {"kind": "card-box", "piece": "divider"})
