"""The fold-up box for the criteria and Verification cards, with its lid and dividers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from printkit.art.containers import (
    CRITERIA_HEIGHT,
    CRITERIA_WIDTH,
    VERIFICATION_THICKNESS,
    Room,
    folded_net,
    net_size,
    open_box,
)
from printkit.art.pictures import SCREEN, machine_in, question_picture, title_plate
from printkit.art.toolkit import Toolkit
from printkit.config.layout import Layout
from printkit.config.settings import LINEUP
from printkit.draw.geometry import Rect
from printkit.draw.items import Drawing, Item, Piece
from printkit.errors import Printable, Problem
from printkit.game.cards import Catalog, VerificationCard
from printkit.game.codes import SYMBOLS
from printkit.game.labels import Kind, Label
from printkit.game.vocabulary import Topic
from printkit.machines.steps import GLUE, Step
from printkit.parts import CARD, DECKS, Guide, Part
from printkit.sheets.imposition import fits_a_page
from printkit.sheets.workbench import Workbench
from printkit.text import said

_PLAY = 0.8
_GRIP = 8.0  # of the box is left uncovered, to pull it out by
_LEAST_OVERLAP = 8
_LEAST_WALL = 18
_QUESTIONS: tuple[Topic, ...] = ("compare", "parity", "count", "extreme", "order", "sum", "repeat")
_DIVIDER_TAB = 8.0
_CARDS_PER_DIVIDER = 19
_SLEEVE = 3.0
_SLACK = 8.0  # to leaf through the cards
_LEAST_DEPTH = 16.0


# The lid


def lid_top(layout: Layout, floor: Rect, tallest: float) -> Rect | None:
    """Returns where the top lies in its net, with walls as deep as the paper allows.

    Returns None if that is too little for a lid.
    """
    wider = 4 * layout.card_box.paper + _PLAY  # the box's walls and tabs, and its own
    least = max(math.ceil(tallest - floor.y) + _LEAST_OVERLAP, _LEAST_WALL)
    for wall in range(max(int(tallest - _GRIP), least), least - 1, -1):
        tops = (Rect(end, wall, floor.width + wider, floor.height + wider) for end in range(wall, _LEAST_WALL - 1, -1))
        narrowest = Rect(_LEAST_WALL, wall, floor.width + wider, floor.height + wider)
        if fits_a_page(layout, net_size(narrowest)):
            return next(top for top in tops if fits_a_page(layout, net_size(top)))
    return None


def lid(tools: Toolkit, top: Rect) -> Drawing:
    """Draws the lid's net. Printed side out, each wall hangs from the top."""
    wall = Rect(0, 0, top.width, top.y)
    end = Rect(0, 0, top.height, top.x)
    shapes = Drawing.of(end.size, [tools.motifs.shapes().at(*end.center, min(end.width / 5, end.height / 3, 8))])
    plate = Rect.around(*top.center, top.width - 16, min(top.height - 5, top.width / 4.5))
    art = [
        *title_plate(tools, plate),
        Drawing.of(wall.size, _front(tools, wall.inset(4, 2.5))).inside(wall.moved(top.x, top.bottom)),
        Drawing.of(wall.size, _back(tools, wall.inset(4, 2.5))).inside(wall.moved(top.x, 0), 180),
        shapes.inside(Rect(0, top.y, top.x, top.height), 90),
        shapes.inside(Rect(top.right, top.y, top.x, top.height), 270),
    ]
    return folded_net(tools, top, art)


def _front(tools: Toolkit, wall: Rect) -> list[Item]:
    art, words = wall.split_left(min(wall.width * 0.56, wall.height * 1.5), gap=3)
    name, tagline = words.split_top(words.height * 0.62)
    return [
        machine_in(tools, art),
        *tools.type.text(tools.words("game"), name, tools.look.display * 1.35, "title", across=0.5, down=1),
        *tools.type.centered(tools.words("tagline"), tagline, tools.look.heading, "title", tools.colors.accent),
    ]


def _back(tools: Toolkit, wall: Rect) -> list[Item]:
    row, words = wall.split_top(wall.height * 0.6)
    cells = row.cells(len(_QUESTIONS), gap=1.2)
    scale = min(cells[0].width / SCREEN.width, row.height / SCREEN.height)
    small = f"{tools.words('players')} · {tools.words('unofficial')}"
    return [
        *(
            question_picture(tools, each).at(
                cell.center[0] - SCREEN.width * scale / 2, row.bottom - SCREEN.height * scale, scale
            )
            for each, cell in zip(_QUESTIONS, cells)
        ),
        *tools.type.centered(small, words, tools.look.body, color=tools.colors.muted),
    ]


# The box


@dataclass(frozen=True)
class _Load:
    """What one box holds. Its cards stand on a long edge, the taller criteria cards at the back."""

    verification: Sequence[VerificationCard] = ()
    criteria: int = 0

    @property
    def title(self) -> str:
        """Returns the key of the words on its walls."""
        if not self.criteria:
            return "verification_cards"
        return "game" if self.verification else "criteria_cards"

    def floor(self, layout: Layout) -> Rect:
        dividers = math.ceil(len(self.verification) / _CARDS_PER_DIVIDER) + bool(self.criteria)
        cards = len(self.verification) * VERIFICATION_THICKNESS.of(layout)
        depth = cards + (self.criteria + dividers) * layout.card_box.paper + _SLACK
        width = max(layout.card.size[0], layout.criteria.size[0] if self.criteria else 0) + layout.tray.room
        return Rect(layout.card_box.height, layout.card_box.height, width, max(depth, _LEAST_DEPTH))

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


def _is_whole(layout: Layout, cards: Catalog) -> bool:
    """Tells whether the pages have room for each box and its lid, and for the criteria cards."""
    loads = _loads(layout, cards)
    floors = [load.floor(layout) for load in loads]
    lids = [lid_top(layout, floor, load.tallest(layout)) for load, floor in zip(loads, floors)]
    return bool(loads[-1].criteria) and all(lids) and all(fits_a_page(layout, net_size(floor)) for floor in floors)


def _as_it_is_made(layout: Layout, cards: Catalog) -> Layout:
    """A machine's marks take room on the page, and a whole box by hand is better than one without a lid."""
    return layout.by_hand if layout.cutter.print_then_cut and not _is_whole(layout, cards) else layout


def _draw(bench: Workbench) -> None:
    tools = bench.tools
    if not bench.layout.card_box.print:
        return
    layout = _as_it_is_made(bench.layout, bench.plan.owned)
    bench.artwork.is_too_large_to_cut = layout is not bench.layout
    loads = _loads(layout, bench.plan.owned)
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
        lack = said("notice_no_lid" if loads[-1].criteria else "notice_no_room")
        place = bench.project.blame("paper", "card.size")
        bench.artwork.warnings.append(Problem.of(lack, said("notice_larger_paper"), place))
    pieces = [Piece(drawing, Label(kind=Kind.CARD_BOX, piece=name)) for drawing, name in nets]
    bench.print("card-box", "card_box", pieces + dividers, "card_box.height, or set card_box.print to false")


def _room_for_each_card(layout: Layout, cards: Catalog) -> Room:
    most_cards = max(len(load.verification) for load in _loads(_as_it_is_made(layout, cards), cards))
    return Room(VERIFICATION_THICKNESS.of(layout) + _SLACK / most_cards)


def _last_load(layout: Layout, cards: Catalog) -> _Load:
    return _loads(_as_it_is_made(layout, cards), cards)[-1]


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
    head = Rect(0, 0.8, width, _DIVIDER_TAB - 1.2).inset(tools.look.padding, 0)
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
        CRITERIA_WIDTH: lambda layout, cards: Room(_last_load(layout, cards).floor(layout).width),
        CRITERIA_HEIGHT: lambda layout, cards: Room(_last_load(layout, cards).tallest(layout)),
    },
)
