"""This module writes drawings as one SVG for a web page to show from. What recurs in them is stored once."""

import base64
import io
from collections.abc import Iterable, Mapping

from PIL import Image

from printkit.drawing.contour import Contour, Matrix
from printkit.drawing.fonts import Font
from printkit.drawing.items import Drawing, Item, Picture, Put, Shape, Text
from printkit.formats.svg import path_data

_UNITS = 1000  # to an em, in a glyph's outline
_PICTURE_SIDES = (480, 320, 240, 160, 112, 80, 56, 40, 24)  # in pixels
_PICTURES_BYTES = 400_000  # of them all


def write_sprites(drawings: Mapping[str, Drawing]) -> str:
    """Returns the markup of a group for each drawing, with its name as its id. Text is in outlines, so none is read."""
    leaves = (item for drawing in drawings.values() for item, _ in drawing.leaves())
    sprites = _Sprites(_shrunk({item.data for item in leaves if isinstance(item, Picture)}))
    groups = [f'<g id="{name}">{sprites.markup(drawing)}</g>' for name, drawing in drawings.items()]
    return "\n".join([*sprites.definitions(), *groups])


def _shrunk(pictures: Iterable[bytes]) -> dict[bytes, bytes]:
    """Returns each picture as WebP, at the largest size that keeps them all within their budget."""
    images = {data: Image.open(io.BytesIO(data)) for data in pictures}
    for side in _PICTURE_SIDES:
        shrunk = {data: _webp(image, side) for data, image in images.items()}
        if sum(map(len, shrunk.values())) <= _PICTURES_BYTES:
            break
    return shrunk


def _webp(image: Image.Image, side: int) -> bytes:
    image.thumbnail((side, side))
    buffer = io.BytesIO()
    image.save(buffer, "WEBP", quality=70, method=2)
    return buffer.getvalue()


def _numbers(*values: float) -> str:
    return " ".join(f"{round(value, 5) + 0:.5g}" for value in values)


class _Sprites:
    def __init__(self, pictures: Mapping[bytes, bytes]) -> None:
        self._pictures = pictures
        self._ids: dict[str, str] = {}  # by the markup that each stands for
        self._glyphs: dict[tuple[Font, int], str] = {}

    def definitions(self) -> list[str]:
        return [f'<g id="{name}">{markup}</g>' for markup, name in self._ids.items()]

    def markup(self, drawing: Drawing) -> str:
        return "".join(map(self._item, drawing.items))

    def _id(self, markup: str) -> str:
        return self._ids.setdefault(markup, f"s{len(self._ids):x}")

    def _use(self, markup: str, matrix: Matrix) -> str:
        return f'<use href="#{self._id(markup)}" transform="matrix({_numbers(*matrix)})"/>'

    def _item(self, item: Item) -> str:
        if isinstance(item, Put):
            return self._use(self.markup(item.drawing), item.matrix)
        if isinstance(item, Shape):
            return f'<use href="#{self._id(_path(item))}"/>'
        if isinstance(item, Text):
            scale = item.size / _UNITS
            return self._use(self._text(item), Matrix(scale * item.squeeze, 0, 0, scale, item.x, item.y))
        address = f"data:image/webp;base64,{base64.b64encode(self._pictures[item.data]).decode()}"
        image = f'<image width="1" height="1" preserveAspectRatio="none" href="{address}"/>'
        return self._use(image, Matrix(item.box.width, 0, 0, item.box.height, item.box.x, item.box.y))

    def _text(self, text: Text) -> str:
        uses = []
        pen = 0.0
        for glyph in text.font.glyphs(text.text, text.is_rtl):
            if outline := text.font.outline(glyph.id):
                if (text.font, glyph.id) not in self._glyphs:
                    self._glyphs[text.font, glyph.id] = self._id(_glyph(outline))
                shift = f"{(pen + glyph.right) * _UNITS:.0f} {round(-glyph.up * _UNITS)}"
                uses.append(f'<use href="#{self._glyphs[text.font, glyph.id]}" transform="translate({shift})"/>')
            pen += glyph.advance
        return f'<g fill="{text.color.rgb}">{"".join(uses)}</g>'


def _path(shape: Shape) -> str:
    paint = f'fill="{shape.fill.rgb if shape.fill else "none"}"'
    if shape.stroke:
        paint += f' stroke="{shape.stroke.rgb}" stroke-width="{_numbers(shape.width)}"'
    return f'<path d="{path_data(shape.contours)}" {paint}/>'


def _glyph(outline: Iterable[Contour]) -> str:
    rings = (" ".join(f"{x * _UNITS:.0f} {y * _UNITS:.0f}" for x, y, *_ in contour.vertices) for contour in outline)
    return f'<path d="{"".join(f"M{ring}Z" for ring in rings)}"/>'
