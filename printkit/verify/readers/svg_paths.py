"""Follows SVG path data as a cutter's head would. svgelements reads it, and calls the methods of `_Head`."""

import cmath
import math
from itertools import pairwise
from typing import NamedTuple

Ring = list[tuple[float, float]]
Position = tuple[float, float]
_STEPS = 6  # of each curve


class _Whereabouts(NamedTuple):
    x: float
    y: float


def arc_points(start: Position, end: Position, sweep: float) -> Ring:
    """Those between a circular arc's ends."""
    first = complex(*start)
    turn = cmath.rect(1, sweep)
    step = cmath.rect(1, sweep / _STEPS)
    center = (complex(*end) - first * turn) / (1 - turn)
    arm = first - center
    return [(center.real + (arm := arm * step).real, center.imag + arm.imag) for _ in range(1, _STEPS)]


def rings_of(data: str) -> list[Ring]:
    from svgelements import SVGLexicalParser

    head = _Head()
    SVGLexicalParser().parse(head, data)
    return head.rings


class _Head:
    """It is far quicker than svgelements' own Path. Points come absolute, and single lengths as typed."""

    def __init__(self) -> None:
        self.rings: list[Ring] = []
        self.curve: tuple[Position, ...] = ()  # the last one's points, if it was the last segment

    def start(self) -> None:
        """Nothing to prepare, or to finish."""

    end = start

    @property
    def current_point(self) -> _Whereabouts | None:
        return _Whereabouts(*self.rings[-1][-1]) if self.rings else None

    def move(self, point: Position, relative: bool) -> None:
        self.rings.append([point])
        self.curve = ()

    def line(self, point: Position, relative: bool = False) -> None:
        self.rings[-1].append(point)
        self.curve = ()

    def closed(self, relative: bool) -> None:
        self.line(self.rings[-1][0])

    def horizontal(self, x: float, relative: bool) -> None:
        at = self.rings[-1][-1]
        self.line((x + at[0] * relative, at[1]))

    def vertical(self, y: float, relative: bool) -> None:
        at = self.rings[-1][-1]
        self.line((at[0], y + at[1] * relative))

    def cubic(self, *controls: Position, relative: bool) -> None:
        curve = (self.rings[-1][-1], *controls)
        for t in (step / _STEPS for step in range(1, _STEPS)):
            points = list(curve)
            while len(points) > 1:
                points = [(a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for a, b in pairwise(points)]
            self.line(points[0])
        self.line(controls[-1])
        self.curve = curve

    def smooth_cubic(self, *controls: Position, relative: bool) -> None:
        x, y = self.rings[-1][-1]
        before = self.curve[-2] if len(self.curve) == len(controls) + 2 else (x, y)
        self.cubic((2 * x - before[0], 2 * y - before[1]), *controls, relative=relative)

    quad = cubic
    smooth_quad = smooth_cubic

    def arc(
        self, rx: float, ry: float, turn: float, is_large: bool, is_clockwise: bool, end: Position, relative: bool
    ) -> None:
        start = self.rings[-1][-1]
        if rx and ry and start != end:
            if math.isclose(rx, ry):
                sweep = 2 * math.asin(min(1.0, math.dist(start, end) / abs(2 * rx)))
                sweep = math.tau - sweep if is_large else sweep
                self.rings[-1] += arc_points(start, end, sweep if is_clockwise else -sweep)
            else:
                from svgelements import Arc

                arc = Arc(start, rx, ry, turn, is_large, is_clockwise, end)
                self.rings[-1] += [tuple(arc.point(step / _STEPS)) for step in range(1, _STEPS)]
        self.line(end)
