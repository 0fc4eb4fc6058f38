"""This module finds what each ink of a drawing lies on."""

from typing import NamedTuple

from printkit.drawing.colors import WHITE, Paint
from printkit.drawing.contour import IDENTITY, Box, Contour, Matrix, Point
from printkit.drawing.items import Drawing, Put, Shape, Text

_LEAST_GROUND = 3.0  # nothing is drawn on a smaller fill


class InkOnGround(NamedTuple):
    ink: Paint
    ground: Paint
    is_solid: bool  # a filled shape, which shows by its hue too; not text or a line


def inks_of(drawings: list[Drawing]) -> list[InkOnGround]:
    walk = _Walk()
    for drawing in drawings:
        walk.visit(drawing, IDENTITY, [], WHITE)
    return list(walk.found)


class _Walk:
    def __init__(self) -> None:
        self.found: dict[InkOnGround, None] = {}  # a set that keeps its order
        self.visited: set[tuple[Drawing, Paint]] = set()

    def visit(self, drawing: Drawing, matrix: Matrix, fills: list[tuple[Box, Paint]], paper: Paint) -> None:
        def ground_at(point: Point) -> Paint:
            x, y = matrix.apply(*point)
            below = (fill for box, fill in reversed(fills) if box.x < x < box.right and box.y < y < box.bottom)
            return next(below, paper)

        for item in drawing.items:
            if isinstance(item, Text):
                self.note(item.color, ground_at((item.x + item.size / 4, item.y - item.size / 3)), is_solid=False)
            elif isinstance(item, Shape) and item.contours:
                box = _bounds(item.contours[0])
                self.note(item.stroke, ground_at(item.contours[0].corners[0][:2]), is_solid=False)
                self.note(item.fill, ground_at(box.center), is_solid=True)
                if item.fill and min(box.size) * matrix.scale > _LEAST_GROUND:
                    fills.append((box.transformed(matrix), item.fill))
            elif not isinstance(item, Put) or item.drawing.is_illustration:
                continue
            elif item.drawing.shared:
                self.visit_once(item.drawing, ground_at((item.matrix.x, item.matrix.y)))
            else:
                self.visit(item.drawing, matrix.after(item.matrix), fills, paper)

    def visit_once(self, drawing: Drawing, ground: Paint) -> None:
        if (drawing, ground) not in self.visited:
            self.visited.add((drawing, ground))
            self.visit(drawing, IDENTITY, [], ground)

    def note(self, ink: Paint | None, ground: Paint, is_solid: bool) -> None:
        if ink:
            self.found[InkOnGround(ink, ground, is_solid)] = None


def _bounds(contour: Contour) -> Box:
    xs, ys, _ = zip(*contour.corners)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
