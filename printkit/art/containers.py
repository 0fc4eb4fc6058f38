"""What the tray, the cradle and the card box are made of, and the measures that two parts share.

Space has x to the right, y to the back and z down.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from printkit.art.toolkit import Toolkit
from printkit.box.project import Project
from printkit.config.layout import Layout
from printkit.draw.colors import Paint
from printkit.draw.geometry import Contour, Corner, Matrix, Point, Rect, line
from printkit.draw.items import Drawing, Item, Piece, Role, Shape
from printkit.errors import Printable
from printkit.game.codes import DIGITS
from printkit.game.labels import Axes, Guard, Kind, Label, Pose, Vector
from printkit.text import Text, measured, said

GLUE_TAB = 9.0  # of the paper boxes and their dividers
PATTERN_EDGE = 1.6  # left white beside the masking pattern, on punch cards and on the backs of grids
PATTERN_ABOVE_GRID = 1.4
PLAIN_SHEET = 0.1  # the thickness of a booklet's leaf or a note sheet
RIM = 5.0  # the material left outside a slot
_SEEN = {"x": (0.87, 0.2), "y": (0.45, -0.62), "z": (0.0, 0.92)}  # where each axis runs in the picture
_WOOD = Paint("#ecd9b4")
_WOOD_EDGE = Paint("#8a6a3c")
_NOTE_WIDTH = 150.0


# Measures


@dataclass(frozen=True)
class Measure:
    """A length that one part has, and another must make room for."""

    name: str
    of: Callable[[Layout], float]


class Room(NamedTuple):
    most: float
    least: float = 0


CRITERIA_WIDTH = Measure("a criteria card's width", lambda layout: layout.criteria.size[0])
CRITERIA_HEIGHT = Measure("a criteria card's height", lambda layout: layout.criteria.size[1])
PUNCH_STACK = Measure("three punch cards", lambda layout: len(DIGITS) * layout.punch_thickness)
PUNCH_PILE = Measure("the punch cards of one value", lambda layout: layout.punch.sets * PUNCH_STACK.of(layout))
VERIFICATION_THICKNESS = Measure(
    "each Verification card", lambda layout: layout.card_box.paper * (2 if layout.printer.sides == "fold" else 1)
)


class Stowage(Enum):
    """Where a part goes in the game's box."""

    CARDS = auto()  # in front of the partition
    BEHIND = auto()  # behind it, on edge
    IN_THE_TRAY = auto()  # or with the cards, if there is no tray
    FLAT = auto()  # on top of all that


class Bulk(NamedTuple):
    """The room that all of a part takes when it is put away."""

    stowage: Stowage
    width: float
    height: float
    thickness: float


def doubts_about_the_containers(project: Project) -> Iterator[Text]:
    """Yields a caution if new punch cards are not as thick as those that an owner's tray and cradle were made for."""
    if not (project.box.has_part(Kind.TRAY) or project.box.has_part(Kind.CRADLE)):
        return
    old = PUNCH_STACK.of(project.box.settings_of(Kind.PUNCH))
    new = PUNCH_STACK.of(project.layout)
    if not math.isclose(old, new):
        yield said("notice_thickness", new=measured(new, pattern="0.0"), old=measured(old, pattern="0.0"))


# Folded card


def whole_net(floor: Rect) -> Rect:
    return Rect(0, 0, floor.width + 2 * floor.x, floor.height + 2 * floor.y)


def folded_net(tools: Toolkit, floor: Rect, art: Sequence[Item], share: Rect | None = None) -> Drawing:
    """Draws a floor with four walls, each as high as the floor is far from the origin.

    With `share`, it draws only that much of the net, and `art` is for that piece.
    """
    net = whole_net(floor)
    share = share or net
    end, wall = floor.top_left
    tab = min(GLUE_TAB, end - 1, floor.height / 2)
    taper = min(2.0, wall / 4)
    notch = [(0, wall), (end, wall), (end - tab, wall - taper), (end - tab, taper), (end, 0)]
    outline: list[Point] = []
    folds = [line(*edge) for edge in floor.within(share).contour().edges() if floor.has_the_edge(*edge)]
    tabs = []
    for is_right, is_below in ((False, False), (True, False), (True, True), (False, True)):
        mirror = Matrix(-1 if is_right else 1, 0, 0, -1 if is_below else 1, net.width * is_right, net.height * is_below)
        corner = (share.right if is_right else share.x, share.bottom if is_below else share.y)
        if math.dist(corner, mirror.apply(0, 0)) > 1e-6:
            outline.append(corner)
            continue
        outline += [mirror.apply(*point) for point in (notch if is_right == is_below else reversed(notch))]
        folds.append(line((end, 0), (end, wall)).transformed(mirror))
        tabs.append(Rect(end - tab, 0, tab, wall).transformed(mirror).moved(-share.x, -share.y))
    to_the_share = Matrix(x=-share.x, y=-share.y)
    items = [
        tools.motifs.fold(*(each.transformed(to_the_share) for each in folds)),
        *art,
        tools.motifs.cut(Role.OUTLINE, Contour.through(outline).transformed(to_the_share)),
    ]
    if wall > 14:
        words = tools.type.small(tools.words("glue"), Rect(0, 0, wall, tab).inset(2, 0), across=0.5)
        items += [Drawing.of((wall, tab), words).inside(each, 90) for each in tabs]
    return Drawing.of(share.size, items)


def open_box(tools: Toolkit, floor: Rect, title: Printable, art: Sequence[Item] = ()) -> Drawing:
    """Draws a box with no lid, and its title on the two long walls."""
    front = Rect(floor.x, floor.bottom, floor.width, floor.y)
    size = min(tools.look.heading * 1.4, front.height * 0.45)
    label = Drawing.of(front.size, tools.type.centered(title, Rect(0, 0, *front.size).inset(2, 1), size, "title"))
    # Printed side out, a wall stands with its top away from the floor.
    return folded_net(tools, floor, [*art, label.inside(front, 180), label.inside(front._replace(y=0))])


# Slotted boards


@dataclass(frozen=True)
class Board:
    name: str
    drawing: Drawing
    axes: Axes  # that its own x and y run along
    origin: Vector
    pulled: Vector = (0, 0, 0)  # where it comes from, in the assembly picture
    faces_away: bool = False  # so that picture can't show its engraving
    guard: Guard | None = None


def slot(tools: Toolkit, boxes: Iterable[Rect], fit: float) -> Shape:
    return tools.motifs.cut(Role.HOLE, *(box.inset(-fit / 2).contour() for box in boxes))


def thumb_notch(middle: float, width: float, depth: float) -> list[Corner]:
    """Returns a dip in a top edge, from left to right."""
    return [
        (middle - width / 2, 0, 2),
        (middle - width / 2 + depth, depth, 3),
        (middle + width / 2 - depth, depth, 3),
        (middle + width / 2, 0, 2),
    ]


def with_tabs(start: Point, end: Point, tabs: Sequence[tuple[float, float]], reach: float) -> list[Corner]:
    """Returns one edge of a clockwise outline, without its end.

    Each tab is (from, to) along the edge, and stands out by `reach`.
    """
    length = abs(end[0] - start[0]) + abs(end[1] - start[1])
    dx = (end[0] - start[0]) / length
    dy = (end[1] - start[1]) / length
    steps = [(0.0, 0.0), *(step for near, far in tabs for step in ((near, 0), (near, reach), (far, reach), (far, 0)))]
    return [(start[0] + dx * along + dy * out, start[1] + dy * along - dx * out, 0) for along, out in steps]


def as_pieces(kind: str, boards: Sequence[Board], pockets: Sequence[Vector]) -> list[Piece]:
    """Returns a piece for each board. The first piece's label lists the pockets."""
    return [
        Piece(
            board.drawing,
            Label(
                kind=kind,
                piece=board.name,
                pose=Pose(axes=board.axes, origin=_rounded(board.origin)),
                pockets=tuple(map(_rounded, pockets)) if board is boards[0] else None,
                guard=board.guard,
            ),
        )
        for board in boards
    ]


def _rounded(vector: Vector) -> Vector:
    return round(vector[0], 4), round(vector[1], 4), round(vector[2], 4)


def assembly_picture(boards: Sequence[Board], thickness: float) -> Drawing:
    """Draws the boards pulled apart, seen from the front right.

    They must be listed from the farthest to the nearest.
    """
    shapes = []
    for board in boards:
        rings = [contour.points() for contour in board.drawing.contours(Role.HOLE, Role.OUTLINE)]
        glyphs = [contour.points() for contour in board.drawing.contours(Role.ENGRAVE)]
        layers = [thickness * step / 10 for step in range(11)]
        if board.axes != "yz":  # the nearest layer is drawn last
            layers.reverse()
        shapes += [Shape(_seen(board, rings, depth), _WOOD_EDGE) for depth in layers[:-1]]
        shapes += [Shape(_seen(board, rings, layers[-1]), _WOOD, _WOOD_EDGE, 0.25)]
        if glyphs and not board.faces_away:
            shapes.append(Shape(_seen(board, glyphs, layers[-1]), _WOOD_EDGE))
    xs, ys = zip(*((x, y) for shape in shapes for contour in shape.contours for x, y, _ in contour.corners))
    content: list[Item] = [Drawing.of((0, 0), shapes).at(5 - min(xs), 5 - min(ys))]
    return Drawing.of((max(xs) - min(xs) + 10, max(ys) - min(ys) + 10), content)


def _seen(board: Board, rings: list[list[Point]], depth: float) -> tuple[Contour, ...]:
    shifts = [
        (origin + pull + depth * (axis not in board.axes), _SEEN[axis])
        for axis, origin, pull in zip("xyz", board.origin, board.pulled)
    ]
    corner = (sum(shift * seen[way] for shift, seen in shifts) for way in (0, 1))
    view = Matrix(*_SEEN[board.axes[0]], *_SEEN[board.axes[1]], *corner)
    return tuple(Contour.through(view.apply(*point) for point in ring) for ring in rings)


# Instructions


def instructions(tools: Toolkit, title: str, topic: str, picture: Drawing) -> Piece:
    head, rest = Rect(x=5, y=3, width=_NOTE_WIDTH - 10, height=300).split_top(7, gap=3)
    steps, height = tools.motifs.steps(tools.words.numbered(topic), rest, tools.look.body * 1.1)
    scale = min(1.0, rest.width / picture.width, 60 / picture.height)
    top = rest.y + height + 2
    items: list[Item] = [*tools.motifs.heading(tools.words(title), head), *steps]
    items.append(picture.at((_NOTE_WIDTH - picture.width * scale) / 2, top, scale))
    return Piece(Drawing.of((_NOTE_WIDTH, top + picture.height * scale + 5), items), is_spare=True)
