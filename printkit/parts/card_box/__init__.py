"""This part is the fold-up box for the criteria and Verification cards, with its lid and dividers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from printkit.design.containers.nets import net_size, open_box
from printkit.design.measures import CRITERIA_HEIGHT, CRITERIA_WIDTH, VERIFICATION_THICKNESS, Room
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Item
from printkit.drawing.pieces import Piece
from printkit.errors import Printable, Problem
from printkit.game.cards import Catalog, VerificationCard
from printkit.game.codes import SYMBOLS
from printkit.game.labels import Kind, Label
from printkit.layout.settings.layout import LINEUP, Layout
from printkit.layout.steps import GLUE, Step
from printkit.messages import said
from printkit.parts import CARD, DECKS, Guide, Part
from printkit.parts.card_box.lid import lid, lid_top
from printkit.sheets.imposition import fits_a_page
from printkit.sheets.workbench import Workbench

_DIVIDER_TAB = 8.0
_CARDS_PER_DIVIDER = 19
_SLEEVE = 3.0
_SLACK = 8.0  # to leaf through the cards
_LEAST_DEPTH = 16.0


@dataclass(frozen=True)
class _Load:
    """A load is what one box holds. Its cards stand on a long edge, the taller criteria cards at the back."""

    verification: Sequence[VerificationCard] = ()
    criteria: int = 0

    @property
    def title(self) -> str:
        """Returns the key of the words on its walls."""
        if not self.criteria:
            return "verification_cards"
        return "game" if self.verification else "criteria_cards"

    def floor(self, layout: Layout) -> Box:
        dividers = math.ceil(len(self.verification) / _CARDS_PER_DIVIDER) + bool(self.criteria)
        cards = len(self.verification) * VERIFICATION_THICKNESS.of(layout)
        depth = cards + (self.criteria + dividers) * layout.card_box.paper + _SLACK
        width = max(layout.card.size[0], layout.criteria.size[0] if self.criteria else 0) + layout.tray.room
        return Box(layout.card_box.height, layout.card_box.height, width, max(depth, _LEAST_DEPTH))

    def tallest(self, layout: Layout) -> float:
        criteria = layout.criteria.size[1] + _SLEEVE if self.criteria else 0
        return max(layout.card.size[1] + _DIVIDER_TAB, criteria, layout.card_box.height)


def _loads(layout: Layout, cards: Catalog) -> list[_Load]:
    """Shares the cards among boxes.

    The criteria cards join the last Verification cards, unless a box or its lid would then outgrow the paper.
    """
    *loads, last = (_Load(batch) for batch in _even_batches(cards.verification_cards, layout.card_box.capacity))
    shared = _Load(last.verification, len(cards.cards))
    alone = _Load((), len(cards.cards))

    def fits(load: _Load) -> bool:
        return fits_a_page(layout, net_size(load.floor(layout)))

    def has_lid(load: _Load) -> bool:
        return lid_top(layout, load.floor(layout), load.tallest(layout)) is not None

    if fits(shared) and (has_lid(shared) or not has_lid(last)):
        return [*loads, shared]
    return [*loads, last, alone] if fits(alone) else [*loads, last]


def _draw(bench: Workbench) -> None:
    tools = bench.tools
    layout = bench.layout
    if not layout.card_box.print:
        return
    loads = _loads(layout, bench.lineup.owned)
    nets = []
    dividers = []
    for load in loads:
        floor = load.floor(layout)
        nets.append((open_box(tools, floor, tools.words(load.title)), "net" if load.verification else "criteria-net"))
        if top := lid_top(layout, floor, load.tallest(layout)):
            nets.append((lid(tools, top), "lid"))
        dividers += [
            _divider(tools, layout, _ranges(group)) for group in _even_batches(load.verification, _CARDS_PER_DIVIDER)
        ]
    if loads[-1].criteria and loads[-1].verification:
        dividers.append(_divider(tools, layout, [tools.words("criteria_cards")], "criteria-divider"))
    if not loads[-1].criteria or len(nets) < 2 * len(loads):
        lack = "a lid" if loads[-1].criteria else "room for the criteria cards"
        message = f"The card box goes without {lack}, which this paper is too small for."
        bench.artwork.warnings.append(
            Problem(message, "Use larger paper for it.", bench.project.blame("paper", "card.size"))
        )
    pieces = [Piece(drawing, Label(kind=Kind.CARD_BOX, piece=name)) for drawing, name in nets]
    bench.print("card-box", "card_box", pieces + dividers, "card_box.height, or set card_box.print to false")


def _room_for_each_card(layout: Layout, cards: Catalog) -> Room:
    most_cards = max(len(load.verification) for load in _loads(layout, cards))
    return Room(VERIFICATION_THICKNESS.of(layout) + _SLACK / most_cards)


def _even_batches(cards: Sequence[VerificationCard], most: int) -> list[Sequence[VerificationCard]]:
    count = math.ceil(len(cards) / most)
    return [cards[len(cards) * index // count : len(cards) * (index + 1) // count] for index in range(count)]


def _ranges(cards: Sequence[VerificationCard]) -> list[str]:
    return [
        f"{{{symbol}}}\u00a0{first}–{last}" for symbol, first, last in zip(SYMBOLS, cards[0].numbers, cards[-1].numbers)
    ]


def _divider(tools: Toolkit, layout: Layout, texts: Sequence[Printable], name: str = "divider") -> Piece:
    """Draws a divider, which stands in front of its cards and says above them which they are."""
    width, height = layout.card.size
    head = Box(0, 0.8, width, _DIVIDER_TAB - 1.2).inset(tools.look.padding, 0)
    items: list[Item] = [tools.motifs.rule((head.x, _DIVIDER_TAB), (head.right, _DIVIDER_TAB), bold=True)]
    for text, box in zip(texts, head.cells(len(texts), gap=2)):
        items += tools.type.centered(text, box, tools.look.heading, "strong")
    return Piece(Drawing.of((width, height + _DIVIDER_TAB), items), Label(kind=Kind.CARD_BOX, piece=name))


PART = Part(
    name="card-box",
    position=120,
    files=("card-box",),
    guide=Guide(
        said("card_box"),
        CARD,
        said("about_box"),
        "cut_box",
        Step(said("finish_box"), (GLUE,)),
        is_optional=True,
    ),
    draw=_draw,
    settings=("card_box", "tray.room", "criteria.size"),
    must_match=("card.size", DECKS, LINEUP),
    room_for={
        VERIFICATION_THICKNESS: _room_for_each_card,
        CRITERIA_WIDTH: lambda layout, cards: Room(_loads(layout, cards)[-1].floor(layout).width),
        CRITERIA_HEIGHT: lambda layout, cards: Room(_loads(layout, cards)[-1].tallest(layout)),
    },
)
