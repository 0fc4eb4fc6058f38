"""Drawings and what they hold, and the pieces, pages and cut sheets that are made of them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum

from printkit.draw.colors import Paint
from printkit.draw.fonts import Font
from printkit.draw.geometry import IDENTITY, Contour, Matrix, Point, Rect
from printkit.game.cards import Art
from printkit.game.labels import Handwork, Label, PuzzleLabel


class Role(Enum):
    """What a cutter does with an item. A printer draws every role, with the item's own paint."""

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
class Lettering:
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
    box: Rect
    art: Art | None = None  # what a designer gave, before any change of ink


@dataclass(frozen=True, eq=False)
class Put:
    drawing: Drawing
    matrix: Matrix


Item = Shape | Lettering | Picture | Put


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
    def box(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    def at(self, x: float, y: float, scale: float = 1, angle: float = 0) -> Put:
        """Puts the drawing with its origin at a point, turned clockwise about it."""
        cos = round(math.cos(math.radians(angle)), 12) * scale  # rounded, so that a right angle is exact
        sin = round(math.sin(math.radians(angle)), 12) * scale
        return Put(self, Matrix(cos, sin, -sin, cos, x, y))

    def inside(self, box: Rect, turn: int = 0) -> Put:
        """Puts the drawing into a box of its size, turned clockwise by a number of right angles."""
        x = box.right if turn in (90, 180) else box.x
        y = box.bottom if turn in (180, 270) else box.y
        return self.at(x, y, angle=turn)

    def leaves(self, matrix: Matrix = IDENTITY) -> Iterator[tuple[Shape | Lettering | Picture, Matrix]]:
        for item in self.items:
            if isinstance(item, Put):
                yield from item.drawing.leaves(matrix.after(item.matrix))
            else:
                yield item, matrix

    def tool_paths(self) -> Iterator[tuple[Role, tuple[Contour, ...]]]:
        """Yields what a cutter takes of the drawing: each glyph, and each other contour on its own."""
        for item, matrix in self.leaves():
            if isinstance(item, Lettering) and item.role is Role.ENGRAVE:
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


# Pieces, pages and cut sheets


@dataclass(frozen=True, eq=False)
class Piece:
    drawing: Drawing
    label: Label | PuzzleLabel | None = None  # None for what is no part of the game
    back: Drawing | None = None
    fields: dict[str, Rect] = field(default_factory=dict)  # where text stands that the proof reads
    radius: float = 0  # of its corners, where a machine cuts it and it has no outline of its own
    back_is_optional: bool = False
    new_page: bool = False
    is_cover: bool = False  # in a booklet: its page has no footer
    is_spare: bool = False  # printed only where it costs no sheet
    keeps_next: bool = False  # in a booklet: it never ends a page, as a title mustn't


@dataclass(frozen=True)
class Position:
    label: Label | PuzzleLabel | None
    box: Rect
    turn: int = 0
    fields: dict[str, Rect] = field(default_factory=dict)

    def transformed(self, matrix: Matrix, turn: int = 0) -> Position:
        """`turn` is that of the matrix."""
        fields = {name: box.transformed(matrix) for name, box in self.fields.items()}
        return Position(self.label, self.box.transformed(matrix), (self.turn + turn) % 360, fields)


@dataclass(frozen=True)
class Page:
    drawing: Drawing
    placed: tuple[Position, ...] = ()
    ruler: Rect | None = None
    trim: Rect | None = None
    bleed: float = 0
    is_back: bool = False
    work: Handwork = field(default_factory=Handwork)
    lines: frozenset[Role] = frozenset()  # the kinds of line that its pieces have, to cut or to fold along
    trimming: Trimming | None = None
    letters: int | None = None  # and figures, on a page of text


@dataclass(frozen=True)
class Cut:
    """A glyph or a closed line for the cutter, which belongs to one of the sheet's parts."""

    contours: tuple[Contour, ...]
    part: int


@dataclass(frozen=True)
class CutSheet:
    """Has its kerf applied, and each role's cuts in the order to make them."""

    size: tuple[float, float]
    cuts: dict[Role, list[Cut]]
    placed: tuple[Position, ...]
    cut_length: float
    used: float


@dataclass(frozen=True)
class Relief:
    """How a 3D printer builds up the flat parts of a sheet."""

    thickness: float
    layer: float
    spread: float  # of the first layer, past each of its edges
    density: float  # in g/cm³

    @property
    def label_depth(self) -> float:
        """Returns how deep labels are sunk: one layer, or two where that leaves most of the part below."""
        return 2 * self.layer if self.thickness >= 6 * self.layer else self.layer

    def grams(self, sheet: CutSheet) -> float:
        outlines = sum(abs(cut.contours[0].signed_area) for cut in sheet.cuts[Role.OUTLINE])
        holes = sum(abs(cut.contours[0].signed_area) for cut in sheet.cuts[Role.HOLE])
        return (outlines - holes) * self.thickness * self.density / 1000


@dataclass(frozen=True)
class Trimming:
    """How a machine cuts a printed page, in millimeters of the paper as it leaves the printer."""

    sheet: CutSheet
    marks: tuple[Point, ...]  # the centers of the targets, or the corners of the marks
    image: Drawing | None = None  # for a machine whose own software prints: the page, and transparent where it cuts
