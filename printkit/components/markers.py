"""Letter markers: little tents that stand on the Verification cards in play."""

from printkit.drawing.contour import Box, line
from printkit.drawing.items import Drawing, Item
from printkit.drawing.pieces import Piece
from printkit.game.codes import LETTERS
from printkit.style import Style


def letter_markers(style: Style) -> list[Piece]:
    return [_marker(style, letter) for letter in LETTERS] * style.layout.markers.sets


def _marker(style: Style, letter: str) -> Piece:
    width, height = style.layout.markers.size
    side = min(width, height) * 0.7
    face = Drawing.of((width, height), style.badge(letter, Box.around(width / 2, height / 2, side, side), side * 0.85))
    tab, base = 8.0, height * 0.75
    folds = (tab, tab + height, tab + 2 * height)
    items: list[Item] = [
        *style.small(style.words("glue"), Box(0, 0, width, tab).inset(1), across=0.5),
        face.inside(Box(0, folds[0], width, height), 180),
        face.inside(Box(0, folds[1], width, height)),
        style.shapes().at(width / 2, folds[2] + base / 2, width / 7),
        style.fold(*(line((0, y), (width, y)) for y in folds)),
    ]
    return Piece(Drawing.of((width, folds[2] + base), items), {"kind": "letter-marker", "piece": letter})
