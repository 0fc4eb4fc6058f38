"""This module defines the words and icons that a line of text is made of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from printkit.drawing.colors import Paint
from printkit.drawing.fonts import Font
from printkit.drawing.items import Drawing

_SPACE = 0.27


@dataclass(slots=True)
class Span:
    """A span is a text, or an icon drawn in ems with its baseline at y = 0. It is never changed, only copied."""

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


def joined(spans: Line) -> Iterator[Span]:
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
