"""This module draws the few motifs that every part is made of."""

import itertools
from collections.abc import Hashable, Sequence

from printkit.design.style.theme import Theme
from printkit.design.style.typesetter import Typesetter
from printkit.drawing import icons
from printkit.drawing.colors import WHITE, Paint, lightness
from printkit.drawing.contour import Box, Contour, Point, circle, line
from printkit.drawing.items import Drawing, Item, Role, Shape, filled, stroked
from printkit.errors import Printable
from printkit.game.codes import LEVELS, OPTION_LETTERS, Level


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

    def panel(self, box: Box, fill: Paint | None = None) -> Shape:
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

    def badge(self, label: str, box: Box, size: float, color: Paint | None = None) -> list[Item]:
        """Draws a number or a letter on a little punched card."""
        ink = self.colors.ink if color and lightness(color.rgb) > 0.55 else WHITE
        card = self.solid(
            color or self.colors.ink, box.clipped(min(box.width, box.height) * 0.22, self.look.radius * 0.6)
        )
        return [card, *self.type.centered(label, box.inset(0.5, 0), size, "title", None if self.theme.is_lean else ink)]

    def solid(self, color: Paint, *contours: Contour) -> Shape:
        """Fills a shape, or only outlines it where ink is to be saved."""
        return stroked(color, self.look.line, *contours) if self.theme.is_lean else filled(color, *contours)

    def masking(self, box: Box, color: Paint | None = None, share: float = 1) -> list[Item]:
        """Draws the pattern that hides a grid on the other side of a card, or under it."""
        if not self.theme.has_masking:
            return []
        cell = self.look.pattern * (2 if self.theme.is_lean else 1)
        weight = 0.055 if self.theme.is_lean else 0.24
        key = (box, cell, color or self.colors.pattern, weight * share)
        if key not in self._patterns:  # so that a file stores each just once
            self._patterns[key] = icons.maze(*key)
        return [self._patterns[key].at(0, 0)]

    def tape(self, box: Box, text: Printable) -> list[Item]:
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

    def option_letter(self, index: int, panel: Box) -> list[Item]:
        """Draws an option's letter on the corner of its panel, for players to note it by."""
        spot = Box.around(panel.x + 1, panel.y + 1, width=3.1, height=3.1)
        ring = Shape((circle(*spot.center, spot.width / 2),), WHITE, self.colors.muted, self.look.hairline)
        return [
            ring,
            *self.type.centered(OPTION_LETTERS[index], spot.moved(0, -0.12), self.look.small * 1.15, "strong"),
        ]

    def level_pips(self, level: Level, right: float, middle: float) -> list[Item]:
        """Draws a level as one to three punched holes."""
        holes = [
            Box.around(right - 0.7 - step * 2.1, middle, width=1.3, height=2.3).contour(0.25)
            for step in reversed(range(len(LEVELS)))
        ]
        count = LEVELS.index(level) + 1
        return [
            filled(self.colors.accent, *holes[:count]),
            stroked(self.colors.accent, self.look.hairline * 1.5, *holes),
        ]

    def heading(self, text: Printable, box: Box, size: float = 0) -> list[Item]:
        """Draws a title over a bold rule."""
        words = self.type.text(
            text, Box(box.x, box.y, box.width, box.height - 1.2), size or self.look.heading, "title", down=1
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
        self, texts: Sequence[Printable], box: Box, size: float, numbered: bool = True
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
            block = self.type.block(text, Box(column.x, y, column.width, box.bottom - y), size)
            if numbered:
                items += self.type.centered(
                    str(number),
                    Box(box.x, y - size * 0.15, size * 1.3, size * 1.3),
                    size * 1.25,
                    "title",
                    self.colors.accent,
                )
            else:
                items.append(
                    filled(self.colors.accent, Box(box.x, y + size * 0.2, size * 0.34, size * 0.6).contour(0.15))
                )
            items += block.draw(column._replace(y=y))
            y += block.height + size * 0.75
        return items, y - box.y
