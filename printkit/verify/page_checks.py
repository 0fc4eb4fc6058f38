"""This module holds the checks that every page and cut sheet must pass, whatever is on it."""

from collections.abc import Iterable, Iterator

import numpy as np

from printkit.verify.readers.frames import Floats, Frame
from printkit.verify.readers.pdfs import PdfPage

_RULER_PIXELS = 10  # to the millimeter
_RULER_BORDER = 0.5
_RULER_ERROR = 0.25
_RULER_INK = 215


def size_faults(number: int, size: tuple[float, float], expected: tuple[float, float]) -> Iterator[str]:
    if not np.allclose(size, expected, atol=0.05):
        yield f"page {number} measures {size[0]:.1f} × {size[1]:.1f} mm instead of {expected[0]:g} × {expected[1]:g}."


def annotation_faults(number: int, page: PdfPage, parts: Iterable[Frame]) -> Iterator[str]:
    boxes = page.printed_annotations
    if len(boxes) and any(frame.overlaps(boxes).any() for frame in list(parts) or [page.whole]):
        yield f"page {number} has an annotation that would print over it. Remove it."


def ruler_faults(number: int, page: PdfPage, ruler: Frame) -> Iterator[str]:
    """Finds the ticks that run the ruler's whole height, and wants one at every centimeter."""
    edge = int(_RULER_BORDER * _RULER_PIXELS) + 1
    dark = page.pixels(ruler, _RULER_PIXELS, _RULER_BORDER)[edge:-edge] < _RULER_INK
    ticks = (np.flatnonzero(dark.all(axis=0)) + 0.5) / _RULER_PIXELS - _RULER_BORDER
    wanted = np.arange(0, round(ruler.size[0]) + 1, 10)
    if not len(ticks) or np.abs(ticks[None] - wanted[:, None]).min(axis=1).max() > _RULER_ERROR:
        yield f"the ruler on page {number} is not true: the page is scaled or moved."


def waste_faults(boxes: Floats, parts: Iterable[Frame]) -> Iterator[str]:
    """Finds what would be cut or engraved between the parts of a sheet."""
    is_on_a_part = np.any([frame.overlaps(boxes, 0.4) for frame in parts], axis=0)
    for left, top, _, _ in boxes[~is_on_a_part][:1]:
        yield f"it has a path at ({left:.0f}, {top:.0f}) mm that belongs to no part."
