"""Points, rectangles and contours, in millimeters. Every path is a polygon whose corners may be rounded."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

Point = tuple[float, float]
Corner = tuple[float, float, float]  # x, y, radius
Vertex = tuple[float, float, float]  # x, y, and the bulge of the way to the next: tan(angle / 4), clockwise


class Matrix(NamedTuple):
    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    x: float = 0
    y: float = 0

    @property
    def scale(self) -> float:
        return math.hypot(self.c, self.d)

    def apply(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.x, self.b * x + self.d * y + self.y

    def after(self, inner: Matrix) -> Matrix:
        a, b, c, d = self[:4]
        linear = (
            a * inner.a + c * inner.b,
            b * inner.a + d * inner.b,
            a * inner.c + c * inner.d,
            b * inner.c + d * inner.d,
        )
        return Matrix(*linear, *self.apply(inner.x, inner.y))


IDENTITY = Matrix()


class Arc(NamedTuple):
    x: float
    y: float
    radius: float
    start: float
    sweep: float

    @classmethod
    def between(cls, start: Vertex, end: Vertex) -> Arc:
        bulge = start[2]
        dx = end[0] - start[0]
        dy = end[1] - start[1]
        reach = (1 - bulge * bulge) / (4 * bulge)
        x = start[0] + dx / 2 - dy * reach
        y = start[1] + dy / 2 + dx * reach
        radius = math.hypot(start[0] - x, start[1] - y)
        first_angle = math.atan2(start[1] - y, start[0] - x)
        return cls(x, y, radius, first_angle, sweep=4 * math.atan(bulge))

    def at(self, share: float) -> Point:
        angle = self.start + self.sweep * share
        return self.x + self.radius * math.cos(angle), self.y + self.radius * math.sin(angle)


@dataclass(frozen=True)
class Contour:
    corners: tuple[Corner, ...]
    closed: bool = True

    @classmethod
    def through(cls, points: Iterable[Point], radius: float = 0, closed: bool = True) -> Contour:
        return cls(tuple((x, y, radius) for x, y in points), closed)

    def _turns(self) -> Iterator[tuple[Corner, Point, Point, float]]:
        """Yields each corner, with the directions into and out of it, and the angle between them."""
        corners = self.corners
        for before, corner, after in zip(corners[-1:] + corners, corners, corners[1:] + corners[:1]):
            into = _direction(before, corner)
            out = _direction(corner, after)
            sine = into[0] * out[1] - into[1] * out[0]
            cosine = into[0] * out[0] + into[1] * out[1]
            yield corner, into, out, math.atan2(sine, cosine)

    @cached_property
    def vertices(self) -> tuple[Vertex, ...]:
        if not any(map(itemgetter(2), self.corners)):
            return self.corners
        found: list[Vertex] = []
        for (x, y, radius), into, out, angle in self._turns():
            reach = radius * math.tan(abs(angle) / 2)
            found += [
                (x - into[0] * reach, y - into[1] * reach, math.tan(angle / 4)),
                (x + out[0] * reach, y + out[1] * reach, 0.0),
            ]
        return tuple(one for one, after in zip(found, found[1:] + found[:1]) if math.dist(one[:2], after[:2]) > 1e-6)

    def segments(self) -> Iterator[tuple[Vertex, Vertex]]:
        return zip(self.vertices, self.vertices[1:] + (self.vertices[:1] if self.closed else ()))

    def edges(self) -> list[tuple[Point, Point]]:
        """Returns the polygon's edges, as they are before its corners are rounded."""
        points = [corner[:2] for corner in self.corners]
        return list(zip(points, points[1:] + (points[:1] if self.closed else [])))

    def points(self) -> list[Point]:
        """Returns a polygon close to the contour."""
        found: list[Point] = []
        for start, end in self.segments():
            found += [Arc.between(start, end).at(step / 6) for step in range(6)] if start[2] else [start[:2]]
        return found

    @property
    def length(self) -> float:
        arcs = [Arc.between(start, end) for start, end in self.segments() if start[2]]
        lines = sum(math.dist(start[:2], end[:2]) for start, end in self.segments() if not start[2])
        return lines + sum(abs(arc.radius * arc.sweep) for arc in arcs)

    @property
    def signed_area(self) -> float:
        """Returns the area of the polygon before its corners are rounded. It is positive if they run clockwise."""
        points = self.corners
        return sum(a[0] * b[1] - b[0] * a[1] for a, b in zip(points, points[1:] + points[:1])) / 2

    def transformed(self, matrix: Matrix) -> Contour:
        if matrix == IDENTITY:
            return self
        a, b, c, d, right, down = matrix
        scale = matrix.scale
        corners = [(a * x + c * y + right, b * x + d * y + down, radius * scale) for x, y, radius in self.corners]
        return Contour(tuple(corners), self.closed)

    def grown(self, distance: float) -> Contour:
        """Moves every edge outward. Sharp corners stay sharp and arcs keep their centers, so no loop can form."""
        outward = distance if self.signed_area > 0 else -distance
        corners = []
        for (x, y, radius), into, out, angle in self._turns():
            reach = outward / (1 + math.cos(angle))
            rounded = max(0.0, radius + outward * math.copysign(1, angle)) if radius else 0.0
            corners.append((x + (into[1] + out[1]) * reach, y - (into[0] + out[0]) * reach, rounded))
        return Contour(tuple(corners))


def _direction(start: Corner, end: Corner) -> Point:
    length = math.dist(start[:2], end[:2])
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> Rect:
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height

    @property
    def top_left(self) -> Point:
        return self.x, self.y

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float | None = None) -> Rect:
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def moved(self, right: float, down: float) -> Rect:
        return Rect(self.x + right, self.y + down, self.width, self.height)

    def union(self, other: Rect) -> Rect:
        x = min(self.x, other.x)
        y = min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def within(self, limit: Rect) -> Rect:
        """Returns the part of this box that lies inside another."""
        x = max(self.x, limit.x)
        y = max(self.y, limit.y)
        return Rect(x, y, min(self.right, limit.right) - x, min(self.bottom, limit.bottom) - y)

    def has_the_edge(self, start: Point, end: Point) -> bool:
        """Tells whether a line runs along one of its sides."""
        sides = ((0, self.x), (0, self.right), (1, self.y), (1, self.bottom))
        return any(abs(start[axis] - at) + abs(end[axis] - at) < 1e-6 for axis, at in sides)

    def split_top(self, height: float, gap: float = 0) -> tuple[Rect, Rect]:
        top = Rect(self.x, self.y, self.width, height)
        rest = Rect(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return top, rest

    def split_left(self, width: float, gap: float = 0) -> tuple[Rect, Rect]:
        left = Rect(self.x, self.y, width, self.height)
        rest = Rect(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return left, rest

    def cells(self, columns: int, rows: int = 1, gap: float = 0) -> list[Rect]:
        width = (self.width + gap) / columns
        height = (self.height + gap) / rows
        return [
            Rect(self.x + column * width, self.y + row * height, width - gap, height - gap)
            for row in range(rows)
            for column in range(columns)
        ]

    def transformed(self, matrix: Matrix) -> Rect:
        x0, y0 = matrix.apply(self.x, self.y)
        x1, y1 = matrix.apply(self.right, self.bottom)
        return Rect(min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0))

    def contour(self, radius: float = 0) -> Contour:
        points = ((self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom))
        return Contour.through(points, min(radius, self.width / 2, self.height / 2))

    def clipped(self, corner: float, radius: float = 0) -> Contour:
        """Returns the outline of a punched card, whose top left corner is cut off."""
        return Contour(((self.x, self.y + corner, 0), (self.x + corner, self.y, 0), *self.contour(radius).corners[1:]))


def line(*points: Point) -> Contour:
    return Contour.through(points, closed=False)


def circle(x: float, y: float, radius: float) -> Contour:
    return Rect.around(x, y, 2 * radius, 2 * radius).contour(radius)
