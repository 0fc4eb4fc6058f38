"""The fold-up box for the Verification cards, with its dividers."""

import math
from collections.abc import Sequence

from printkit.design.lineup import on_the_table
from printkit.design.measures import VERIFICATION_THICKNESS, Room
from printkit.design.nets import open_box
from printkit.design.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Item
from printkit.drawing.pieces import Piece
from printkit.game.cards import VerificationCard
from printkit.game.codes import SYMBOLS
from printkit.labels import Kind, Label
from printkit.layout.project import Project
from printkit.layout.settings import LINEUP, Layout
from printkit.parts import CARD, DECKS, Guide, Part
from printkit.sheets.workbench import Workbench

_DIVIDER_TAB = 8.0
_CARDS_PER_DIVIDER = 16


def _draw(bench: Workbench) -> None:
    if bench.layout.card_box.print:
        pieces = _boxes(bench.tools, bench.layout, on_the_table(bench.project).verification_cards)
        bench.print("card-box", "card_box", pieces, "card_box.height, or set card_box.print to false")


def _boxes(tools: Toolkit, layout: Layout, cards: Sequence[VerificationCard]) -> list[Piece]:
    box = layout.card_box
    nets, dividers = [], []
    for batch in _even_batches(cards, box.capacity):
        groups = _even_batches(batch, _CARDS_PER_DIVIDER)
        floor = Box(box.height, box.height, layout.card.size[0] + layout.tray.room, _depth(layout, len(batch)))
        art = [tools.motifs.shapes().at(*floor.center, 7)]
        nets.append(
            Piece(
                open_box(tools, floor, tools.words("verification_cards"), art), Label(kind=Kind.CARD_BOX, piece="net")
            )
        )
        dividers += [_divider(tools, layout, group) for group in groups]
    return nets + dividers


def _dividers(layout: Layout, cards: int) -> float:
    return math.ceil(cards / _CARDS_PER_DIVIDER) * layout.card_box.paper


def _depth(layout: Layout, cards: int) -> float:
    return max(16.0, cards * VERIFICATION_THICKNESS.of(layout) + _dividers(layout, cards) + 8)


def _room_for_each_card(project: Project) -> Room:
    cards = max(map(len, _even_batches(on_the_table(project).verification_cards, project.layout.card_box.capacity)))
    return Room((_depth(project.layout, cards) - _dividers(project.layout, cards)) / cards)


def _even_batches(cards: Sequence[VerificationCard], most: int) -> list[Sequence[VerificationCard]]:
    count = math.ceil(len(cards) / most)
    return [cards[len(cards) * index // count : len(cards) * (index + 1) // count] for index in range(count)]


def _divider(tools: Toolkit, layout: Layout, cards: Sequence[VerificationCard]) -> Piece:
    """Stands in front of its cards, and shows their range for each symbol above them."""
    width, height = layout.card.size
    head = Box(0, 0.8, width, _DIVIDER_TAB - 1.2).inset(tools.look.padding, 0)
    items: list[Item] = [tools.motifs.rule((head.x, _DIVIDER_TAB), (head.right, _DIVIDER_TAB), bold=True)]
    for index, (symbol, box) in enumerate(zip(SYMBOLS, head.cells(len(SYMBOLS), gap=2))):
        items += tools.type.centered(
            f"{{{symbol}}}\u00a0{cards[0].numbers[index]}–{cards[-1].numbers[index]}", box, tools.look.heading, "strong"
        )
    return Piece(Drawing.of((width, height + _DIVIDER_TAB), items), Label(kind=Kind.CARD_BOX, piece="divider"))


PART = Part(
    name="card-box",
    position=120,
    files=("card-box",),
    guide=Guide(
        "Card box",
        CARD,
        "It keeps the Verification cards in order.",
        "Cut on the solid lines. Fold up the walls, printed side out, "
        "and glue the tabs. Stand each divider in front of its cards.",
        after_trimming="Fold up the walls, printed side out, and glue the tabs. Stand each divider before its cards.",
        is_optional=True,
        supplies=("glue",),
    ),
    draw=_draw,
    settings=("card_box", "tray.room"),
    must_match=("card.size", DECKS, LINEUP),
    room_for={VERIFICATION_THICKNESS: _room_for_each_card},
)
