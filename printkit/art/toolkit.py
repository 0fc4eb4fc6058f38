"""What every part is drawn with: motifs, a deck's own art, and the toolkit that holds them all."""

import io
import itertools
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Concatenate, ParamSpec, TypeVar

from PIL import Image

from printkit.box.project import Project
from printkit.config.shaping import SourceMap
from printkit.draw import icons
from printkit.draw.colors import WHITE, Paint, lightness
from printkit.draw.geometry import Contour, Point, Rect, circle, line
from printkit.draw.items import Drawing, Item, Picture, Role, Shape, filled, stroked
from printkit.draw.typesetting import Theme, Typesetter
from printkit.errors import Phrase, Printable, Problem
from printkit.game.cards import Art, DeckMarks
from printkit.game.codes import LEVELS, OPTION_LETTERS, Level
from printkit.text import ENGLISH, Language, Text, said

DECK_COLOR = "the deck's color"  # the name of its paint
_LEAST_DPI = 200
_ADVISED_DPI = 300
Arguments = ParamSpec("Arguments")
Drawn = TypeVar("Drawn")


def _dot(x: float, y: float) -> Contour:
    """Returns a tiny line. Stroked, its round ends make a disc, which is far less to write than four arcs."""
    return line((x, y), (x + 0.002, y))


class Motifs:
    def __init__(self, theme: Theme, typesetter: Typesetter) -> None:
        self.theme = theme
        self.type = typesetter
        self.colors = theme.colors
        self.look = theme.look
        self._patterns: dict[Hashable, Drawing] = {}

    def panel(self, box: Rect, fill: Paint | None = None) -> Shape:
        return Shape((box.contour(self.look.radius),), fill, self.colors.line, self.look.line)

    def rule(self, *points: Point, bold: bool = False) -> Shape:
        return stroked(
            self.colors.ink if bold else self.colors.line,
            self.look.bold_line if bold else self.look.line,
            line(*points),
        )

    def fold(self, *contours: Contour) -> Shape:
        return stroked(self.colors.muted, self.look.hairline * 1.5, *contours, dash=1.2, role=Role.SCORE)

    def cut(self, role: Role, *contours: Contour) -> Shape:
        """Draws a line for the cutter, or for the knife."""
        is_opening = role is Role.HOLE and all(each.closed for each in contours)
        return Shape(contours, WHITE if is_opening else None, self.colors.cut, self.look.hairline, role=role)

    def badge(self, label: str, box: Rect, size: float, color: Paint | None = None) -> list[Item]:
        """Draws a number or a letter on a little punched card."""
        ink = self.colors.ink if color and lightness(color.rgb) > 0.55 else WHITE
        card = self.solid(
            color or self.colors.ink, box.clipped(min(box.width, box.height) * 0.22, self.look.radius * 0.6)
        )
        return [card, *self.type.centered(label, box.inset(0.5, 0), size, "title", None if self.theme.is_lean else ink)]

    def solid(self, color: Paint, *contours: Contour) -> Shape:
        """Fills a shape, or only outlines it where ink is to be saved."""
        return stroked(color, self.look.line, *contours) if self.theme.is_lean else filled(color, *contours)

    def masking(self, box: Rect, color: Paint | None = None, share: float = 1) -> list[Item]:
        """Draws the pattern that hides a grid on the other side of a card, or under it."""
        if not self.theme.has_masking:
            return []
        cell = self.look.pattern * (2 if self.theme.is_lean else 1)
        weight = 0.055 if self.theme.is_lean else 0.24
        key = (box, cell, color or self.colors.pattern, weight * share)
        if key not in self._patterns:  # so that a file stores each just once
            self._patterns[key] = icons.maze(*key)
        return [self._patterns[key].at(0, 0)]

    def tape(self, box: Rect, text: Printable) -> list[Item]:
        """Draws a length of five-hole paper tape, punched with the letters of a text over and over."""
        pitch = box.height / 7
        count = int(box.width / pitch) - 1
        left = box.center[0] - (count - 1) * pitch / 2
        letters = itertools.cycle(map(ord, f"{text} "))
        holes = [
            _dot(left + column * pitch, box.y + (row + 1 + (row > 1)) * pitch)
            for column, letter in zip(range(count), letters)
            for row in range(5)
            if letter >> row & 1
        ]
        sprockets = (_dot(left + column * pitch, box.y + 3 * pitch) for column in range(count))
        return [
            Shape((box.contour(),), self.colors.tint, self.colors.pattern, self.look.hairline * 1.5),
            stroked(self.colors.pattern, pitch * 0.62, *holes),
            stroked(self.colors.pattern, pitch * 0.28, *sprockets),
        ]

    def option_letter(self, index: int, panel: Rect) -> list[Item]:
        """Draws an option's letter on the corner of its panel, for players to note it by."""
        spot = Rect.around(panel.x + 1, panel.y + 1, width=3.1, height=3.1)
        ring = Shape((circle(*spot.center, spot.width / 2),), WHITE, self.colors.muted, self.look.hairline)
        return [
            ring,
            *self.type.centered(OPTION_LETTERS[index], spot.moved(0, -0.12), self.look.small * 1.15, "strong"),
        ]

    def level_pips(self, level: Level, right: float, middle: float) -> list[Item]:
        """Draws a level as one to three punched holes."""
        holes = [
            Rect.around(right - 0.7 - step * 2.1, middle, width=1.3, height=2.3).contour(0.25)
            for step in reversed(range(len(LEVELS)))
        ]
        count = LEVELS.index(level) + 1
        return [
            filled(self.colors.accent, *holes[:count]),
            stroked(self.colors.accent, self.look.hairline * 1.5, *holes),
        ]

    def heading(self, text: Printable, box: Rect, size: float = 0) -> list[Item]:
        """Draws a title over a bold rule."""
        words = self.type.text(
            text, Rect(box.x, box.y, box.width, box.height - 1.2), size or self.look.heading, "title", down=1
        )
        return [*words, self.rule((box.x, box.bottom), (box.right, box.bottom), bold=True)]

    def shapes(self, role: Role = Role.INK) -> Drawing:
        """Draws the three digits' shapes in a row, in ems, centered on the origin."""
        row = (
            icons.digit_shape(digit, color, role).at(index * 1.15 - 1.6, 0.36)
            for index, (digit, color) in enumerate(self.theme.digit_colors.items())
        )
        return Drawing.of((3.2, 1), row)

    def steps(
        self, texts: Sequence[Printable], box: Rect, size: float, numbered: bool = True
    ) -> tuple[list[Item], float]:
        """Draws paragraphs in one size, as large as fits, and returns the height that they take too."""
        indent = size * (2 if numbered else 1.1)
        column = box.split_left(indent)[1]
        while True:
            blocks = [self.type.block(text, column, size) for text in texts]
            size = min(block.size for block in blocks)
            height = sum(block.height + size * 0.75 for block in blocks) - size * 0.75
            if height <= box.height or size <= self.look.small:
                break
            size = max(size - 0.1, self.look.small)
        items: list[Item] = []
        y = box.y
        for number, text in enumerate(texts, 1):
            block = self.type.block(text, Rect(column.x, y, column.width, box.bottom - y), size)
            if numbered:
                items += self.type.centered(
                    str(number),
                    Rect(box.x, y - size * 0.15, size * 1.3, size * 1.3),
                    size * 1.25,
                    "title",
                    self.colors.accent,
                )
            else:
                items.append(
                    filled(self.colors.accent, Rect(box.x, y + size * 0.2, size * 0.34, size * 0.6).contour(0.15))
                )
            items += block.draw(column._replace(y=y))
            y += block.height + size * 0.75
        return items, y - box.y


@dataclass(frozen=True)
class DeckArt:
    is_mono: bool
    ink: Paint

    def color(self, marks: DeckMarks) -> Paint:
        return self.ink if self.is_mono or not marks.color else Paint(marks.color.text, DECK_COLOR)

    def picture(self, art: Art | None, space: Rect) -> list[Item]:
        """Draws the picture as large as fits, in the middle of the space."""
        if art is None:
            return []
        scale = min(space.width / art.pixels[0], space.height / art.pixels[1])
        box = Rect.around(*space.center, art.pixels[0] * scale, art.pixels[1] * scale)
        return [Picture(_gray(art.data) if self.is_mono else art.data, box, art)]


@lru_cache(maxsize=16)  # an emblem stands on every card of its deck
def _gray(data: bytes) -> bytes:
    buffer = io.BytesIO()
    Image.open(io.BytesIO(data)).convert("LA").convert("RGBA").save(buffer, "PNG")
    return buffer.getvalue()


def blur_warnings(drawings: Iterable[Drawing]) -> list[Problem]:
    """Warns once of each picture that these drawings show too large for its pixels."""
    largest: dict[Art, Rect] = {}
    for drawing in drawings:
        for item in drawing.items:
            if isinstance(item, Picture) and item.art:
                largest[item.art] = max(largest.get(item.art, item.box), item.box, key=lambda box: box.width)
    warnings = []
    for art, box in largest.items():
        dpi = art.pixels[0] / box.width * 25.4
        width, height = (side / 25.4 * _ADVISED_DPI for side in box.size)
        if dpi < _LEAST_DPI:
            message = f"This picture prints at {dpi:.0f} dpi, so it will look blurred: its resolution is too low."
            warnings.append(
                Problem(message, f"Use one of at least {width:.0f} × {height:.0f} pixels, or an SVG.", art.place)
            )
    return warnings


@dataclass(frozen=True)
class Words:
    """The printed words of a layout, each with the line where the user typed it."""

    language: Language
    places: SourceMap

    def __call__(self, key: str, **values: object) -> Phrase:
        return self.places.phrase(said(key, **values).within(self.language), "text", key)

    def of(self, text: Text) -> Phrase:
        return Phrase(text.within(self.language))

    def numbered(self, prefix: str, **values: object) -> list[Phrase]:
        """Returns the texts prefix_1, prefix_2 and so on."""
        keys = (f"{prefix}_{number}" for number in range(1, 10))
        return [self(key, **values) for key in keys if key in ENGLISH.words]


class Toolkit:
    def __init__(self, project: Project) -> None:
        self.theme = Theme(project.layout, project.font_files, project.places)
        self.words = Words(project.language, project.places)
        self.type = Typesetter(self.theme)
        self.motifs = Motifs(self.theme, self.type)
        self.art = DeckArt(project.layout.printer.ink == "mono", self.theme.colors.ink)
        self._drawn: dict[Hashable, Any] = {}
        self.colors = self.theme.colors
        self.look = self.theme.look

    def once(
        self,
        draw: Callable[Concatenate["Toolkit", Arguments], Drawn],
        *values: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Drawn:
        """Returns the very same drawing each time for the same values, so that a file can store it just once."""
        key = (draw, values, tuple(named.items()))
        if key not in self._drawn:
            self._drawn[key] = draw(self, *values, **named)
        drawn: Drawn = self._drawn[key]
        return drawn
