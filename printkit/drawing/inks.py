"""Finds what each ink of a drawing lies on."""

from typing import NamedTuple

from printkit.drawing.contour import IDENTITY, Box, Contour, Matrix, Point
from printkit.drawing.items import WHITE, Drawing, Put, Shape, Text

_LEAST_GROUND = 3.0  # nothing is drawn on a smaller fill


class InkOnGround(NamedTuple):
    ink: str
    ground: str
    is_solid: bool  # a filled shape, which shows by its hue too; not text or a line


def inks_of(drawings: list[Drawing]) -> list[InkOnGround]:
    walk = _Walk()
    for drawing in drawings:
        walk.visit(drawing, IDENTITY, [], WHITE)
    return list(walk.found.values())


class _Walk:
    def __init__(self) -> None:
        self.found: dict[tuple[int, int, bool], InkOnGround] = {}  # by identity: equal colors may be different settings
        self.visited: set[tuple[Drawing, int]] = set()

    def visit(self, drawing: Drawing, matrix: Matrix, fills: list[tuple[Box, str]], paper: str) -> None:
        def ground_at(point: Point) -> str:
            x, y = matrix.apply(*point)
            return next(
                (fill for box, fill in reversed(fills) if box.x < x < box.right and box.y < y < box.bottom), paper
            )

        for item in drawing.items:
            if isinstance(item, Text):
                self.note(item.color, ground_at((item.x + item.size / 4, item.y - item.size / 3)), False)
            elif isinstance(item, Shape) and item.contours:
                box = _bounds(item.contours[0])
                self.note(item.stroke, ground_at(item.contours[0].corners[0][:2]), False)
                self.note(item.fill, ground_at(box.center), True)
                if item.fill and min(box.width, box.height) * matrix.scale > _LEAST_GROUND:
                    fills.append((box.transformed(matrix), item.fill))
            elif isinstance(item, Put) and item.drawing.is_illustration:
                continue
            elif isinstance(item, Put) and not item.drawing.shared:
                self.visit(item.drawing, matrix.after(item.matrix), fills, paper)
            elif isinstance(item, Put):
                ground = ground_at(item.matrix[4:]) if fills else paper
                if (item.drawing, id(ground)) not in self.visited:
                    self.visited.add((item.drawing, id(ground)))
                    self.visit(item.drawing, IDENTITY, [], ground)

    def note(self, ink: str, ground: str, is_solid: bool) -> None:
        if ink:
            self.found[id(ink), id(ground), is_solid] = InkOnGround(ink, ground, is_solid)


def _bounds(contour: Contour) -> Box:
    xs, ys, _ = zip(*contour.corners)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
