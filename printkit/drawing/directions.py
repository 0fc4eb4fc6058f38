"""This module puts the lines of a text with Hebrew or Arabic in the order that they are seen in."""

import itertools
import re
import unicodedata
from dataclasses import replace

from bidi import algorithm, get_display

from printkit.drawing.spans import Line, Span, joined

_ISOLATES = re.compile("[\u2066-\u2069]")  # which the library doesn't know


def visual_lines(lines: list[Line]) -> tuple[list[Line], bool]:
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
        result.append(_reordered(list(joined(pieces))))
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
