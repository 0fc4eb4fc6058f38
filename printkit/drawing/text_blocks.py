"""This module sets words and inline icons in a box: it wraps them, and shrinks them until they fit."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from printkit.drawing.contour import Box
from printkit.drawing.fonts import reads_leftward
from printkit.drawing.items import Item, Role, Text
from printkit.drawing.spans import Line, Span, joined, line_width

POINT = 25.4 / 72
SMALLEST = 6 * POINT
LEADING = 1.22
CAP_HEIGHT = 0.72
_STEP = POINT / 2


def wrap(spans: Sequence[Span], ems: float) -> list[Line]:
    words: list[Line] = []
    for span in spans:
        if span.breakable or not words:
            words.append([])
        words[-1].append(span)
    lines: list[Line] = []
    used = 0.0
    for word in words:
        width = line_width(word)
        if lines and not word[0].starts_line and used + word[0].gap + width <= ems:
            lines[-1] += word
            used += word[0].gap + width
        else:
            lines.append(word)
            used = width
    return lines


@dataclass(frozen=True)
class TextBlock:
    lines: list[Line]
    size: float

    @property
    def height(self) -> float:
        return self.size * (LEADING * (len(self.lines) - 1) + 1) if self.lines else 0

    @property
    def width(self) -> float:
        return self.size * max(map(line_width, self.lines), default=0)

    def draw(self, box: Box, across: float = 0, down: float = 0, role: Role = Role.INK) -> list[Item]:
        """Draws the block in a box.

        `across` and `down` align it: 0 is where its lines start, or the top; 0.5 the middle; 1 the right or the bottom.
        """
        baseline = box.y + (box.height - self.height) * down + self.size * (1 + CAP_HEIGHT) / 2
        items: list[Item] = []
        if any(reads_leftward(span.text) for spans in self.lines for span in spans):
            from printkit.drawing.directions import visual_lines

            lines, is_rtl = visual_lines(self.lines)
            across = 1 if is_rtl and not across else across
        else:
            lines = [list(joined(spans)) for spans in self.lines]
        for spans in lines:
            x = box.x + (box.width - line_width(spans) * self.size) * across - spans[0].gap * self.size
            for span in spans:
                x += span.gap * self.size
                if span.icon:
                    items.append(span.icon.at(x, baseline, self.size))
                else:
                    lift = (1 - span.scale) * self.size * CAP_HEIGHT * 0.4
                    size = self.size * span.scale
                    is_rtl = bool(span.level % 2)
                    items.append(Text(span.text, x, baseline - lift, span.font, size, span.color, role, 1, is_rtl))
                x += span.width * self.size
            baseline += self.size * LEADING
        return items


def sizes(largest: float, smallest: float = SMALLEST) -> Iterator[float]:
    size = largest
    while size > smallest + 1e-6:
        yield size
        size -= _STEP
    yield smallest


def fit(spans: Sequence[Span], width: float, height: float, largest: float) -> TextBlock | None:
    """Returns the largest block that fits, with no text under 6 pt. Typed line breaks give way if they must."""
    if not any(span.starts_line for span in spans):
        return _fit(spans, width, height, largest, line_width(spans))
    flowing = [replace(span, starts_line=False) for span in spans]
    return _fit(spans, width, height, largest, length=math.inf) or fit(flowing, width, height, largest)


def _fit(spans: Sequence[Span], width: float, height: float, largest: float, length: float) -> TextBlock | None:
    """Tries each size in turn. `length` is how wide the spans are as one line, in ems."""
    for size in sizes(largest, SMALLEST / min([span.scale for span in spans], default=1)):
        if length * size <= width + 1e-6:
            if size <= height + 1e-6 or not spans:
                return TextBlock([list(spans)] if spans else [], size)
        elif len(spans) > 1 and size * (LEADING + 1) <= height + 1e-6:  # there is room for a second line
            block = TextBlock(wrap(spans, width / size), size)
            if block.height <= height + 1e-6 and block.width <= width + 1e-6:
                return block
    return None


def balanced(block: TextBlock) -> TextBlock:
    """Returns the same number of lines, with no word left alone on the last."""
    if len(block.lines) < 2:
        return block
    spans = [span for each in block.lines for span in each]
    widest = block.width / block.size
    even = line_width(spans) / len(block.lines)
    tries = (wrap(spans, even + (widest - even) * step / 6) for step in range(6))
    return TextBlock(next((lines for lines in tries if len(lines) == len(block.lines)), block.lines), block.size)
