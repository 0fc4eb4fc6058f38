"""This module defines a drawing, and the items that it is made of."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum

from printkit.drawing.colors import Paint
from printkit.drawing.contour import IDENTITY, Box, Contour, Matrix
from printkit.drawing.fonts import Font
from printkit.game.cards import Art


class Role(Enum):
    """A role says what a cutter does with an item. A printer draws every role, with the item's own paint."""

    INK = "ink"
    TARGET = "targets"  # for a machine to find the sheet by
    ENGRAVE = "engrave"
    SCORE = "score"
    HOLE = "holes"
    OUTLINE = "outlines"


@dataclass(frozen=True, eq=False)
class Shape:
    contours: tuple[Contour, ...]  # filled even-odd
    fill: Paint | None = None
    stroke: Paint | None = None
    width: float = 0
    dash: float = 0
    role: Role = Role.INK


@dataclass(frozen=True, eq=False)
class Text:
    text: str
    x: float  # the left end of the baseline
    y: float
    font: Font
    size: float
    color: Paint
    role: Role = Role.INK
    squeeze: float = 1
    is_rtl: bool = False  # its first character stands at the right

    def outlines(self, matrix: Matrix) -> Iterator[tuple[Contour, ...]]:
        """Yields the contours of each glyph."""
        x = self.x
        across = self.size * self.squeeze
        for glyph in self.font.glyphs(self.text, self.is_rtl):
            own = Matrix(across, 0, 0, self.size, x + glyph.right * across, self.y - glyph.up * self.size)
            if contours := self.font.outline(glyph.id):
                yield tuple(contour.transformed(matrix.after(own)) for contour in contours)
            x += glyph.advance * across


@dataclass(frozen=True, eq=False)
class Picture:
    data: bytes  # a PNG or a JPEG
    box: Box
    art: Art | None = None  # what a designer gave, before any change of ink


@dataclass(frozen=True, eq=False)
class Put:
    drawing: Drawing
    matrix: Matrix


Item = Shape | Text | Picture | Put


@dataclass(frozen=True, eq=False)
class Drawing:
    width: float
    height: float
    items: tuple[Item, ...]
    shared: bool = False  # used many times, so worth storing once in a file
    is_illustration: bool = False  # nothing in it must be read, so its colors may lie on each other

    @classmethod
    def of(cls, size: tuple[float, float], items: Iterable[Item], shared: bool = False) -> Drawing:
        return cls(*size, tuple(items), shared)

    @classmethod
    def illustration(cls, size: tuple[float, float], items: Iterable[Item], shared: bool = False) -> Drawing:
        return cls(*size, tuple(items), shared, is_illustration=True)

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def at(self, x: float, y: float, scale: float = 1, angle: float = 0) -> Put:
        """Puts the drawing with its origin at a point, turned clockwise about it."""
        cos = round(math.cos(math.radians(angle)), 12) * scale  # rounded, so that a right angle is exact
        sin = round(math.sin(math.radians(angle)), 12) * scale
        return Put(self, Matrix(cos, sin, -sin, cos, x, y))

    def inside(self, box: Box, turn: int = 0) -> Put:
        """Puts the drawing into a box of its size, turned clockwise by a number of right angles."""
        x = box.right if turn in (90, 180) else box.x
        y = box.bottom if turn in (180, 270) else box.y
        return self.at(x, y, angle=turn)

    def leaves(self, matrix: Matrix = IDENTITY) -> Iterator[tuple[Shape | Text | Picture, Matrix]]:
        for item in self.items:
            if isinstance(item, Put):
                yield from item.drawing.leaves(matrix.after(item.matrix))
            else:
                yield item, matrix

    def tool_paths(self) -> Iterator[tuple[Role, tuple[Contour, ...]]]:
        """Yields what a cutter takes of the drawing: each glyph, and each other contour on its own."""
        for item, matrix in self.leaves():
            if isinstance(item, Text) and item.role is Role.ENGRAVE:
                yield from ((item.role, glyph) for glyph in item.outlines(matrix))
            elif isinstance(item, Shape) and item.role is not Role.INK:
                yield from ((item.role, (contour.transformed(matrix),)) for contour in item.contours)

    @property
    def holes(self) -> list[Contour]:
        """Returns the drawing's own holes, and not those of drawings within it."""
        shapes = (item for item in self.items if isinstance(item, Shape) and item.role is Role.HOLE)
        return [each for shape in shapes for each in shape.contours if each.closed]

    def split_cuts(self) -> tuple[Drawing, list[Shape]]:
        """Returns the drawing with no line to cut along, and those lines with its folds.

        The drawings within it have no such lines.
        """
        own = [item for item in self.items if isinstance(item, Shape)]
        cuts = [item for item in own if item.role in (Role.HOLE, Role.OUTLINE)]
        art = Drawing.of(self.size, (item for item in self.items if item not in cuts), self.shared)
        return art, [*(item for item in own if item.role is Role.SCORE and item.dash), *cuts]

    def contours(self, *roles: Role) -> list[Contour]:
        return [contour for role, contours in self.tool_paths() if role in roles for contour in contours]


def filled(color: Paint, *contours: Contour, role: Role = Role.INK) -> Shape:
    return Shape(contours, fill=color, role=role)


def stroked(color: Paint, width: float, *contours: Contour, dash: float = 0, role: Role = Role.INK) -> Shape:
    return Shape(contours, stroke=color, width=width, dash=dash, role=role)
