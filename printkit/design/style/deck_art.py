"""A deck's own pictures and color, as a layout's ink prints them."""

import io
from dataclasses import dataclass, field
from functools import lru_cache

from PIL import Image

from printkit.drawing.colors import Paint
from printkit.drawing.contour import Box
from printkit.drawing.items import Item, Picture
from printkit.errors import Problem, place_of
from printkit.game.cards import Art, DeckMarks

_LEAST_DPI = 200


@lru_cache(maxsize=64)
def _gray(data: bytes) -> bytes:
    buffer = io.BytesIO()
    Image.open(io.BytesIO(data)).convert("LA").convert("RGBA").save(buffer, "PNG")
    return buffer.getvalue()


@dataclass
class DeckArt:
    is_mono: bool
    ink: str
    _blurred: dict[Art, tuple[float, Box]] = field(default_factory=dict)

    def color(self, marks: DeckMarks) -> str:
        if self.is_mono or not marks.color:
            return self.ink
        paint = Paint.at(marks.color, place_of(marks.color))
        paint.setting = "the deck's color"
        return paint

    def picture(self, art: Art | None, space: Box) -> list[Item]:
        """As large as fits, in the middle."""
        if art is None:
            return []
        scale = min(space.width / art.pixels[0], space.height / art.pixels[1])
        box = Box.around(*space.center, art.pixels[0] * scale, art.pixels[1] * scale)
        if (dpi := 25.4 / scale) < self._blurred.get(art, (_LEAST_DPI,))[0]:
            self._blurred[art] = dpi, box
        return [Picture(_gray(art.data) if self.is_mono else art.data, box)]

    @property
    def has_warnings(self) -> bool:
        return bool(self._blurred)

    def take_warnings(self) -> list[Problem]:
        """Of the pictures that were drawn too large for their pixels, since the last call."""
        blurred = self._blurred
        self._blurred = {}
        return [
            Problem(
                f"This picture prints at {dpi:.0f} dpi, so it will look blurred: its resolution is too low.",
                f"Use one of at least {box.width / 25.4 * 300:.0f} × {box.height / 25.4 * 300:.0f} pixels, or an SVG.",
                art.place,
            )
            for art, (dpi, box) in blurred.items()
        ]
