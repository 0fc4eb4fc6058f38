"""This module prints a deck's own pictures and color in a layout's ink, and finds pictures that would blur."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from printkit.drawing.colors import Paint
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Item, Picture
from printkit.errors import Problem
from printkit.game.cards import Art, DeckMarks

DECK_COLOR = "the deck's color"  # the name of its paint
_LEAST_DPI = 200
_ADVISED_DPI = 300


@dataclass(frozen=True)
class DeckArt:
    is_mono: bool
    ink: Paint

    def color(self, marks: DeckMarks) -> Paint:
        return self.ink if self.is_mono or not marks.color else Paint(marks.color.text, DECK_COLOR)

    def picture(self, art: Art | None, space: Box) -> list[Item]:
        """Draws the picture as large as fits, in the middle of the space."""
        if art is None:
            return []
        scale = min(space.width / art.pixels[0], space.height / art.pixels[1])
        box = Box.around(*space.center, art.pixels[0] * scale, art.pixels[1] * scale)
        return [Picture(_gray(art.data) if self.is_mono else art.data, box, art)]


@lru_cache(maxsize=16)  # an emblem stands on every card of its deck
def _gray(data: bytes) -> bytes:
    buffer = io.BytesIO()
    Image.open(io.BytesIO(data)).convert("LA").convert("RGBA").save(buffer, "PNG")
    return buffer.getvalue()


def blur_warnings(drawings: Iterable[Drawing]) -> list[Problem]:
    """Warns once of each picture that these drawings show too large for its pixels."""
    largest: dict[Art, Box] = {}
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
