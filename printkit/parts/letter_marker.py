"""Letter markers: little tents that stand on the Verification cards in play."""

from printkit.design.toolkit import Toolkit
from printkit.drawing.contour import Box, line
from printkit.drawing.items import Drawing, Item
from printkit.drawing.pieces import Piece
from printkit.game.codes import LETTERS
from printkit.labels import Label
from printkit.layout.part_settings import Markers
from printkit.parts import CARD, Guide, Part
from printkit.sheets.workbench import Workbench


def _draw(bench: Workbench) -> None:
    markers = bench.layout.markers
    pieces = [_marker(bench.tools, markers, letter) for letter in LETTERS]
    bench.print("letter-markers", "letter_markers", pieces * markers.sets, "markers.size")


def _marker(tools: Toolkit, markers: Markers, letter: str) -> Piece:
    width, height = markers.size
    side = min(width, height) * 0.7
    face = Drawing.of(
        (width, height), tools.motifs.badge(letter, Box.around(width / 2, height / 2, side, side), side * 0.85)
    )
    tab, base = 8.0, height * 0.75
    folds = (tab, tab + height, tab + 2 * height)
    items: list[Item] = [
        *tools.type.small(tools.words("glue"), Box(0, 0, width, tab).inset(1), across=0.5),
        face.inside(Box(0, folds[0], width, height), 180),
        face.inside(Box(0, folds[1], width, height)),
        tools.motifs.shapes().at(width / 2, folds[2] + base / 2, width / 7),
        tools.motifs.fold(*(line((0, y), (width, y)) for y in folds)),
    ]
    return Piece(Drawing.of((width, folds[2] + base), items), Label(kind=PART.name, piece=letter))


PART = Part(
    name="letter-marker",
    position=90,
    files=("letter-markers",),
    guide=Guide(
        "Letter markers",
        CARD,
        "They stand on the Verification cards in play, so that nobody has to write on a card.",
        "Cut, fold each into a tent with the letters outside, and glue the tab under the base.",
    ),
    draw=_draw,
    settings=("markers",),
)
