"""The letter markers. Each grips a Verification card's top edge, and goes where the card goes."""

from printkit.art.containers import Bulk, Stowage, instructions
from printkit.art.toolkit import Toolkit
from printkit.config.layout import Layout
from printkit.config.settings import Markers
from printkit.draw import icons
from printkit.draw.colors import WHITE
from printkit.draw.geometry import Rect, line
from printkit.draw.items import Drawing, Item, Piece, Role, Shape, filled
from printkit.game.codes import LETTERS
from printkit.game.labels import Label
from printkit.machines.steps import Step
from printkit.parts import CARD, Guide, Part
from printkit.sheets.workbench import Workbench
from printkit.text import said

_PRONG = 9.0  # less than any card's header, so that it covers no mark


def _draw(bench: Workbench) -> None:
    tools = bench.tools
    markers = bench.layout.markers
    if markers.sets:
        pieces = [Piece(_marker(tools, markers, letter), Label(kind=PART.name, piece=letter)) for letter in LETTERS]
        note = instructions(tools, "letter_markers", "marker", _clipped_on(tools, markers))
        bench.print("letter-markers", "letter_markers", [*pieces * markers.sets, note], "markers.size")


def _marker(tools: Toolkit, markers: Markers, letter: str) -> Drawing:
    width, height = markers.size
    side = min(width, height) * 0.7
    slits = (line((x, height), (x, height + _PRONG)) for x in (width / 3, width * 2 / 3))
    items: list[Item] = [
        *tools.motifs.badge(letter, Rect.around(width / 2, height / 2, side, side), side * 0.85),
        tools.motifs.fold(line((1, height), (width - 1, height))),
        tools.motifs.cut(Role.HOLE, *slits),
    ]
    return Drawing.of((width, height + _PRONG), items)


def _clipped_on(tools: Toolkit, markers: Markers) -> Drawing:
    """Draws a marker on a card that lies face down."""
    width, height = markers.size
    colors = tools.colors
    card = Rect(0, height, max(110, width + 20), 30)
    marker = _marker(tools, markers, LETTERS[0])
    place = marker.box.moved((card.width - width) / 2, 0)
    middle = Rect(place.x + width / 3 + 0.1, height, width / 3 - 0.2, _PRONG + 0.5)
    items: list[Item] = [
        Shape((card.contour(),), colors.tint, colors.ink, tools.look.line),
        icons.maze(card.split_top(12)[1].inset(1.6), tools.look.pattern, colors.pattern).at(0, 0),
        Shape((place.contour(),), WHITE, colors.ink, tools.look.line),
        marker.inside(place),
        filled(colors.tint, middle.contour()),
        tools.motifs.rule((middle.x, height), (middle.right, height), bold=True),
    ]
    return Drawing.of((card.width, card.bottom), items)


def _bulk(layout: Layout) -> Bulk | None:
    width, height = layout.markers.size
    count = len(LETTERS) * layout.markers.sets
    return Bulk(Stowage.CARDS, width, height + _PRONG, count * layout.card_box.paper) if count else None


PART = Part(
    name="letter-marker",
    position=90,
    files=("letter-markers",),
    guide=Guide(
        said("letter_markers"),
        CARD,
        said("about_markers"),
        "cut_markers",
        Step(said("finish_markers")),
        is_optional=True,
    ),
    draw=_draw,
    bulk=_bulk,
    settings=("markers",),
)
