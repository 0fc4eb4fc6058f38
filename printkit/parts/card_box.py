"""The box for the whole game, with its lid, its partition and its dividers.

The cards go in front of the partition, the tray and the cradle behind it, and all that is flat on top.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from printkit.art.containers import (
    CRITERIA_HEIGHT,
    CRITERIA_WIDTH,
    GLUE_TAB,
    VERIFICATION_THICKNESS,
    Bulk,
    Room,
    Stowage,
    folded_net,
    whole_net,
)
from printkit.art.pictures import machine_in, title_plate
from printkit.art.toolkit import Toolkit
from printkit.box.plan import Plan
from printkit.box.project import Project
from printkit.config.layout import Layout
from printkit.config.settings import LINEUP
from printkit.draw.geometry import Contour, Rect, line
from printkit.draw.items import Drawing, Item, Piece, Role, filled
from printkit.errors import Problem
from printkit.game.cards import Catalog, VerificationCard
from printkit.game.codes import SYMBOLS
from printkit.game.labels import Kind, Label
from printkit.machines.steps import GLUE, Step
from printkit.parts import CARD, CUTTING, DECKS, Guide, Part, all_parts, parts_of
from printkit.sheets.imposition import fits_a_page
from printkit.sheets.workbench import Workbench
from printkit.text import said

_PLAY = 2.0  # around what the box holds
_LID_PLAY = 0.8
_LID_WALL = 18
_LID_OVERLAP = 10
_LOWEST_WALL = 18
_GLUE_STRIP = 10.0  # by which two pieces of a net overlap
_SHEETS_TO_A_NET = ((1, 1), (2, 1), (2, 2))  # across and down
_DIVIDER_TAB = 8.0
_TABS_IN_A_ROW = 3
_CARDS_PER_DIVIDER = 16
_SLEEVE = 3.0
_SLACK = 8.0  # to leaf through cards that stand
_PARTITION = 24.0  # its height, at most
_OF_THE_OTHER_PARTS = (
    "retail",
    "criteria",
    "card",
    "grid",
    "punch",
    "booklet",
    "notes",
    "tile",
    "aid",
    "markers",
    "tray",
    "cradle",
)


# What it must hold


@dataclass(frozen=True)
class _Load:
    """What one box holds."""

    layout: Layout
    verification: Sequence[VerificationCard]
    criteria: int = 0
    parts: Sequence[Bulk] = ()

    def _stowed(self, stowage: Stowage) -> list[Bulk]:
        return [each for each in self.parts if each.stowage is stowage]

    @property
    def groups(self) -> list[Sequence[VerificationCard]]:
        """Returns the cards behind each divider."""
        return _even_batches(self.verification, _CARDS_PER_DIVIDER)

    @property
    def cards(self) -> Bulk:
        """Returns all the cards as one pile."""
        layout = self.layout
        width, height = layout.card.size
        paper = layout.card_box.paper
        piles = [
            Bulk(Stowage.CARDS, width, height, len(self.verification) * VERIFICATION_THICKNESS.of(layout)),
            Bulk(Stowage.CARDS, width, height + _DIVIDER_TAB, len(self.groups) * paper),
            *self._stowed(Stowage.CARDS),
        ]
        if self.criteria:
            across, down = (side + _SLEEVE for side in layout.criteria.size)
            piles.append(Bulk(Stowage.CARDS, across, down, self.criteria * paper))
        _, widths, heights, thicknesses = zip(*piles)
        return Bulk(Stowage.CARDS, max(widths), max(heights), sum(thicknesses))

    @property
    def room_for_cards(self) -> tuple[float, float]:
        """Returns its depth and its height. A pile that is lower than the walls lies flat, and any other stands."""
        cards = self.cards
        if cards.thickness <= self.layout.card_box.height and not self._stowed(Stowage.BEHIND):
            return cards.height + _PLAY, cards.thickness
        return cards.thickness + _SLACK, cards.height

    @property
    def inside(self) -> tuple[float, float, float]:
        """Returns the box's width, depth and height."""
        behind = self._stowed(Stowage.BEHIND)
        flat = self._stowed(Stowage.FLAT)
        front, tall = self.room_for_cards
        widths = [self.cards.width, *(each.width for each in behind), *(max(each.width, each.height) for each in flat)]
        depths = [front + sum(each.thickness for each in behind), *(min(each.width, each.height) for each in flat)]
        height = max([tall, *(each.height for each in behind)]) + sum(each.thickness for each in flat)
        return math.ceil(max(widths) + _PLAY), math.ceil(max(depths) + _PLAY), height + 1


def _loads(layout: Layout, cards: Catalog, parts: Sequence[Bulk]) -> list[_Load]:
    first, *others = _even_batches(cards.verification_cards, layout.card_box.capacity)
    return [_Load(layout, first, len(cards.cards), parts), *(_Load(layout, each) for each in others)]


def _even_batches(cards: Sequence[VerificationCard], most: int) -> list[Sequence[VerificationCard]]:
    count = math.ceil(len(cards) / most)
    return [cards[len(cards) * index // count : len(cards) * (index + 1) // count] for index in range(count)]


def _other_parts(plan: Plan) -> list[Bulk]:
    """Returns what the owner has besides criteria and Verification cards, once the plan is carried out."""
    project = plan.project
    made = [
        (part, kit.manifest.settings_of_part(part.name)) for kit in project.box.kits for part in all_parts().values()
    ]
    made += [(part, project.layout) for part in parts_of(project)]
    bulks = [(part.name, bulk) for part, layout in made if layout and (bulk := part.bulk(layout))]
    others = [bulk for _, bulk in bulks if bulk.stowage is not Stowage.IN_THE_TRAY]
    punch_cards = [bulk._replace(stowage=Stowage.CARDS) for _, bulk in bulks if bulk not in others]
    has_a_tray = any(name == Kind.TRAY for name, _ in bulks)
    return others if has_a_tray else others + punch_cards[-1:]  # the last counts all the sets


# Nets that take several sheets


class _Net(NamedTuple):
    floor: Rect  # which is as far from the origin as the walls are high
    shares: list[Rect]  # of the net, one for each sheet


def _net(layout: Layout, width: float, depth: float, wall: float) -> _Net | None:
    """Returns it on as few sheets as will do, or None if the paper is too small."""
    floor = Rect(wall, wall, width, depth)
    whole = whole_net(floor)
    for columns, rows in _SHEETS_TO_A_NET:
        shares = whole.cells(columns, rows, gap=-_GLUE_STRIP)
        if fits_a_page(layout, shares[0].size):
            return _Net(floor, shares)
    return None


def _box_and_lid(layout: Layout, load: _Load) -> tuple[_Net, _Net] | None:
    """Where the paper is too small for walls as high as the load, the lid reaches down to them."""
    paper = layout.card_box.paper
    width, depth, height = load.inside
    width += 3 * paper  # for the folds and the tabs
    depth += 3 * paper
    wall = math.ceil(max(height, layout.card_box.height))
    lower_and_lower = (_net(layout, width, depth, each) for each in range(wall, _LOWEST_WALL - 1, -1))
    box = next(filter(None, lower_and_lower), None)
    if box is None or not fits_a_page(layout, _partition_size(box)):
        return None
    wider = 4 * paper + _LID_PLAY
    lid = _net(layout, width + wider, depth + wider, max(_LID_WALL, math.ceil(height - box.floor.y) + _LID_OVERLAP))
    return (box, lid) if lid else None


def _partition_size(box: _Net) -> tuple[float, float]:
    return box.floor.width - 2 + 2 * GLUE_TAB, min(box.floor.y, _PARTITION)


# Drawing


def _draw(bench: Workbench) -> None:
    if not bench.layout.card_box.print:
        return
    loads = _loads(bench.layout, bench.plan.owned, _other_parts(bench.plan))
    for layout in (bench.layout, bench.layout.by_hand):  # a machine's marks take room on the page
        nets = list(filter(None, (_box_and_lid(layout, load) for load in loads)))
        if len(nets) == len(loads):
            bench.artwork.is_too_large_to_cut = layout is not bench.layout
            pieces = list(_pieces(bench.tools, loads, nets))
            bench.print("card-box", "card_box", pieces, "card_box.height, or set card_box.print to false")
            return
    left_out = said("notice_left_out", part=PART.guide.title)
    bench.artwork.warnings.append(Problem.of(left_out, said("notice_larger_paper"), bench.project.blame("paper")))


def _pieces(tools: Toolkit, loads: Sequence[_Load], nets: Sequence[tuple[_Net, _Net]]) -> Iterator[Piece]:
    for number, (box, lid) in enumerate(nets, 1):
        for name, net in (("base", box), ("lid", lid)):
            for index in range(len(net.shares)):
                yield Piece(_share(tools, net, index, net is lid), Label(kind=Kind.CARD_BOX, piece=name, number=number))
    yield _partition(tools, nets[0][0], loads[0])
    for index, group in enumerate(group for load in loads for group in load.groups):
        yield _divider(tools, loads[0].layout, group, index % _TABS_IN_A_ROW)


def _share(tools: Toolkit, net: _Net, index: int, is_lid: bool) -> Drawing:
    """Draws one sheet of a net. The pieces to its right and below it are glued over its strips."""
    share = net.shares[index]
    whole = whole_net(net.floor)
    own = Rect(0, 0, *share.size)
    art: list[Item] = []
    if share.right < whole.right - 1:
        own, strip = own.split_left(own.width - _GLUE_STRIP)
        art += _glue_strip(tools, strip, neighbor=index + 2, turn=90)
    if share.bottom < whole.bottom - 1:
        own, strip = own.split_top(own.height - _GLUE_STRIP)
        art += _glue_strip(tools, strip, neighbor=index + 3, turn=0)
    floor = net.floor.moved(-share.x, -share.y)
    # Printed side out, a lid's wall hangs from its top, and a box's stands on its floor.
    walls = {
        0: floor._replace(y=floor.bottom, height=net.floor.y),
        90: floor._replace(x=floor.x - net.floor.x, width=net.floor.x),
        180: floor._replace(y=floor.y - net.floor.y, height=net.floor.y),
        270: floor._replace(x=floor.right, width=net.floor.x),
    }
    for turn, wall in walls.items():
        seen = wall.within(own)
        if min(seen.size) > _LOWEST_WALL - 1:
            is_named = is_lid and (turn % 180 > 0 or index == 0)
            art.append(_wall(tools, seen, turn, is_named).inside(seen, (turn + 180 * (not is_lid)) % 360))
    if len(net.shares) > 1:
        art += tools.type.small(str(index + 1), floor.within(own).inset(2), down=1)
    if is_lid:
        art += _top(tools, floor.within(own).inset(6), index, len(net.shares))
    return folded_net(tools, net.floor, art, share)


def _glue_strip(tools: Toolkit, strip: Rect, neighbor: int, turn: int) -> list[Item]:
    length = max(strip.size)
    words = tools.type.small(
        tools.words("box_strip", number=neighbor), Rect(0, 0, length, _GLUE_STRIP).inset(3, 1), across=0.5
    )
    shade = Drawing.illustration(strip.size, [filled(tools.colors.line, strip.contour())])
    return [shade.at(0, 0), Drawing.of((length, _GLUE_STRIP), words).inside(strip, turn)]


def _wall(tools: Toolkit, place: Rect, turn: int, is_named: bool) -> Drawing:
    wall = Rect(0, 0, *(place.size[::-1] if turn % 180 else place.size))
    if is_named:
        return Drawing.of(
            wall.size, tools.type.centered(tools.words("game"), wall.inset(3, 2), wall.height / 2, "title")
        )
    scale = min(wall.width / 5, wall.height / 2.5, 12)
    return Drawing.of(wall.size, [tools.motifs.shapes().at(*wall.center, scale)])


def _top(tools: Toolkit, space: Rect, index: int, pieces: int) -> list[Item]:
    """Draws the title on the lid's first piece, and the machine on its second, or beside the title if it has none."""
    words, picture = space.cells(2, gap=4) if pieces == 1 else (space, space)
    items = [machine_in(tools, picture)] if index == min(1, pieces - 1) else []
    if index == 0:
        plate, rest = Rect.around(*words.center, words.width, min(words.height, 56)).cells(1, 2, gap=1)
        tagline, small = rest.split_top(rest.height * 0.55)
        small_print = f"{tools.words('players')} · {tools.words('unofficial')}"
        items += title_plate(tools, plate)
        items += tools.type.centered(
            tools.words("tagline"), tagline, tools.look.heading * 1.4, "title", tools.colors.accent
        )
        items += tools.type.centered(small_print, small, tools.look.body, color=tools.colors.muted)
    return items


def _partition(tools: Toolkit, box: _Net, load: _Load) -> Piece:
    piece = Rect(0, 0, *_partition_size(box))
    wall = piece.inset(GLUE_TAB, 0)
    advice = tools.words("box_partition", depth=math.ceil(load.room_for_cards[0]))
    items = [
        tools.motifs.fold(*(line((x, 0), (x, wall.bottom)) for x in (wall.x, wall.right))),
        *tools.type.centered(advice, wall.inset(4, 1), tools.look.body, color=tools.colors.muted),
    ]
    return Piece(Drawing.of(piece.size, items), Label(kind=Kind.CARD_BOX, piece="partition"))


def _divider(tools: Toolkit, layout: Layout, cards: Sequence[VerificationCard], place: int) -> Piece:
    """Draws a divider, whose tab says which cards are behind it. Neighbors have their tabs in different places."""
    width, height = layout.card.size
    whole = Rect(0, 0, width, height + _DIVIDER_TAB)
    tab = Rect(0, 0, width, _DIVIDER_TAB).cells(_TABS_IN_A_ROW)[place]
    left = [(0, tab.bottom), (tab.x, tab.bottom)] if place else []
    right = [(tab.right, tab.bottom), (width, tab.bottom)] if place < _TABS_IN_A_ROW - 1 else []
    outline = Contour.through([*left, tab.top_left, (tab.right, 0), *right, whole.size, (0, whole.bottom)])
    items: list[Item] = [tools.motifs.cut(Role.OUTLINE, outline)]
    for text, box in zip(_ranges(cards), tab.inset(1.2, 0.7).cells(2, 2)):
        items += tools.type.centered(text, box, tools.look.body, "strong")
    return Piece(Drawing.of(whole.size, items), Label(kind=Kind.CARD_BOX, piece="divider"))


def _ranges(cards: Sequence[VerificationCard]) -> Iterator[str]:
    """Yields the range of each symbol whose numbers are in order. Those of a deck's own cards may not be."""
    for symbol, numbers in zip(SYMBOLS, zip(*(card.numbers for card in cards))):
        if list(numbers) in (sorted(numbers), sorted(numbers, reverse=True)):
            yield f"{{{symbol}}}\u00a0{numbers[0]}–{numbers[-1]}"


# The declaration


def _first_load(layout: Layout, cards: Catalog) -> _Load:
    return _loads(layout, cards, ())[0]


def _room_for_each_card(layout: Layout, cards: Catalog) -> Room:
    return Room(VERIFICATION_THICKNESS.of(layout) + _PLAY / len(_first_load(layout, cards).verification))


def _is_lacking(project: Project) -> bool:
    """A starter's box has no room for the rest of the game."""
    return not project.box.has_part(PART.name) or bool(project.new_verification_cards)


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
    settings=("card_box", *_OF_THE_OTHER_PARTS, *CUTTING),
    must_match=("card.size", DECKS, LINEUP),
    room_for={
        VERIFICATION_THICKNESS: _room_for_each_card,
        CRITERIA_WIDTH: lambda layout, cards: Room(_first_load(layout, cards).cards.width),
        CRITERIA_HEIGHT: lambda layout, cards: Room(_first_load(layout, cards).cards.height),
    },
    is_lacking=_is_lacking,
)
