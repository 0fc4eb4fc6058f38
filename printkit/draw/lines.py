"""Words and icons in lines: wrapped, shrunk until they fit, and put in the order that they are seen in."""

import itertools
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bidi import algorithm, get_display

from printkit.config.values import POINT
from printkit.draw.colors import Paint
from printkit.draw.fonts import Font, reads_leftward
from printkit.draw.geometry import Rect
from printkit.draw.items import Drawing, Item, Lettering, Role

_SPACE = 0.27
SMALLEST = 6 * POINT
LEADING = 1.22
CAP_HEIGHT = 0.72
_STEP = POINT / 2
_ISOLATES = re.compile("[\u2066-\u2069]")  # which the library doesn't know


@dataclass(slots=True)
class Span:
    """A text, or an icon drawn in ems with its baseline at y = 0. It is never changed, only copied."""

    text: str
    font: Font
    color: Paint
    scale: float = 1
    icon: Drawing | None = None
    icon_in_words: str = ""  # for a page that has to say it
    space: float = 0  # before it, in spaces
    breakable: bool = False  # a line may start with it
    starts_line: bool = False  # a line break was typed before it
    is_math: bool = False  # it reads from left to right in every language
    level: int = 0  # of direction, as Unicode counts them: odd is right to left
    space_level: int = 0
    width: float = field(init=False)
    gap: float = field(init=False)

    def __post_init__(self) -> None:
        self.width = self.icon.width if self.icon else self.font.width(self.text) * self.scale
        self.gap = self.space * (self.font.width(" ") if self.space == 1 else _SPACE)


Line = list[Span]


def spaced(spans: list[Span], space: float, breakable: bool = False) -> list[Span]:
    """Returns the spans with a gap before the first."""
    return [replace(spans[0], space=space, breakable=breakable), *spans[1:]]


def line_width(spans: Sequence[Span]) -> float:
    return sum([span.width + span.gap for span in spans]) - (spans[0].gap if spans else 0)


def _as_runs(spans: Line) -> Iterator[Span]:
    """Yields neighboring words as one string, so that a PDF's text reads and searches as it was typed."""
    run = spans[0]
    text = spans[0].text
    for span in spans[1:]:
        alike = (span.font, span.color, span.scale, span.level) == (run.font, run.color, run.scale, run.level)
        is_next = span.space == 0 or (span.space, span.scale, span.space_level) == (1, 1, span.level)
        if alike and is_next and not run.icon and not span.icon:
            text += f" {span.text}" if span.space else span.text
        else:
            yield run if text is run.text else replace(run, text=text)
            run = span
            text = span.text
    yield run if text is run.text else replace(run, text=text)


# Blocks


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

    def draw(self, box: Rect, across: float = 0, down: float = 0, role: Role = Role.INK) -> list[Item]:
        """Draws the block in a box.

        `across` and `down` align it: 0 is where its lines start, or the top; 0.5 the middle; 1 the right or the bottom.
        """
        baseline = box.y + (box.height - self.height) * down + self.size * (1 + CAP_HEIGHT) / 2
        items: list[Item] = []
        if any(reads_leftward(span.text) for spans in self.lines for span in spans):
            lines, is_rtl = _visual_lines(self.lines)
            across = 1 if is_rtl and not across else across
        else:
            lines = [list(_as_runs(spans)) for spans in self.lines]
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
                    items.append(Lettering(span.text, x, baseline - lift, span.font, size, span.color, role, 1, is_rtl))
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


# Hebrew and Arabic


def _visual_lines(lines: list[Line]) -> tuple[list[Line], bool]:
    """Returns each line from left to right, and whether the text as a whole reads from the right."""
    spans = [span for line in lines for span in line]
    text = _ISOLATES.sub("\u200b", "".join(" " * bool(span.space) + _stand_in(span) for span in spans))
    base = 0 if any(span.is_math for span in spans) else algorithm.get_base_level(text)
    levels = iter(_levels(text, base))
    result = []
    for line in lines:
        pieces = []
        for span in line:
            space = span.space
            space_level = next(levels) if span.space else 0
            for level, run in itertools.groupby(span.text or "?", key=lambda _: next(levels)):
                part = "".join(run)
                pieces.append(replace(span, text=span.text and part, space=space, level=level, space_level=space_level))
                space = 0
        result.append(_reordered(list(_as_runs(pieces))))
    return result, bool(base)


def _stand_in(span: Span) -> str:
    if span.is_math:
        return "x" * (len(span.text) or 1)
    return span.text or "\ufffc"


def _levels(text: str, base: int) -> list[int]:
    storage = algorithm.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    algorithm.get_embedding_levels(text, storage)
    characters = list(storage["chars"])
    for index, each in enumerate(characters):
        each["index"] = index
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    for each in storage["chars"]:
        if unicodedata.category(each["ch"]) in ("Ps", "Pe"):
            each["type"] = _direction_of_a_bracket(text, each["index"], base)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    # The algorithm drops joiners. They stay with the letter before them.
    kept = {each["index"] for each in storage["chars"]}
    levels = [base]
    for each in characters:
        levels.append(each["level"] if each["index"] in kept else levels[-1])
    return levels[1:]


def _direction_of_a_bracket(text: str, index: int, base: int) -> str:
    """Returns L or R. Only the library's newer algorithm pairs brackets, and it gives no levels, but just an order.

    So this puts two accents on the bracket, which take its direction, and looks which of them comes first.
    """
    accents = "\u20d6\u20d7"
    probe = text[: index + 1] + accents + text[index + 1 :]
    return "L" if accents in get_display(probe, base_dir="LR"[base]) else "R"


def _reordered(line: Line) -> Line:
    """Reverses each stretch once for every level that it lies within. A space moves as a span does."""
    entries: list[tuple[int, Span | float]] = []
    for span in line:
        entries += [(span.space_level, span.space)] if span.space and entries else []
        entries.append((span.level, span))
    for depth in range(max(level for level, _ in entries), 0, -1):
        stretches = itertools.groupby(entries, key=lambda entry: entry[0] >= depth)
        entries = []
        for is_within, stretch in stretches:
            entries += reversed(list(stretch)) if is_within else stretch
    spans = []
    space = 0.0
    for _, entry in entries:
        if isinstance(entry, Span):
            spans.append(replace(entry, space=space))
        space = 0 if isinstance(entry, Span) else entry
    return spans
