"""This module draws flat pieces that slot together, and a picture of how.

Space has x to the right, y to the back and z down.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from printkit.design.style.toolkit import Toolkit
from printkit.drawing.colors import Paint
from printkit.drawing.contour import Box, Contour, Corner, Matrix, Point
from printkit.drawing.items import Drawing, Item, Role, Shape
from printkit.drawing.pieces import Piece
from printkit.game.labels import Axes, Guard, Label, Pose, Vector

RIM = 5.0  # the material left outside a slot
_SEEN = {"x": (0.87, 0.2), "y": (0.45, -0.62), "z": (0.0, 0.92)}  # where each axis runs in the picture
_WOOD = Paint("#ecd9b4")
_WOOD_EDGE = Paint("#8a6a3c")


@dataclass(frozen=True)
class Board:
    name: str
    drawing: Drawing
    axes: Axes  # that its own x and y run along
    origin: Vector
    pulled: Vector = (0, 0, 0)  # where it comes from, in the assembly picture
    faces_away: bool = False  # so that picture can't show its engraving
    guard: Guard | None = None


def slot(tools: Toolkit, boxes: Iterable[Box], fit: float) -> Shape:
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
