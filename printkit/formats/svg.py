"""SVG: cut files, pictures, and the sprites of the play page."""

import base64
import io
import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import svgwrite
from PIL import Image

from printkit.draw.colors import Paint
from printkit.draw.fonts import Font
from printkit.draw.geometry import Contour, Matrix
from printkit.draw.items import Drawing, Item, Lettering, Picture, Put, Role, Shape
from printkit.formats.cutting import CutJob
from printkit.resources import STAMP

_UNITS = 1000  # to an em, in a glyph's outline
_PICTURE_SIDES = (480, 320, 240, 160, 112, 80, 56, 40, 24)  # in pixels
_PICTURES_BYTES = 400_000  # of them all


def _number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


def path_data(contours: Iterable[Contour], scale: float = 1) -> str:
    return " ".join(_subpath(contour, scale) for contour in contours)


@lru_cache(maxsize=1024)  # a sheet and its picture have the same contours, so this saves 3% of a default build
def _subpath(contour: Contour, scale: float) -> str:
    first = contour.vertices[0]
    steps = [f"M{_number(first[0] * scale)} {_number(first[1] * scale)}"]
    for start, end in contour.segments():
        point = f"{_number(end[0] * scale)} {_number(end[1] * scale)}"
        if bulge := start[2]:
            radius = _number(math.dist(start[:2], end[:2]) * (1 + bulge * bulge) / (4 * abs(bulge)) * scale)
            steps.append(f"A{radius} {radius} 0 0 {int(bulge > 0)} {point}")
        elif end is not first:
            steps.append(f"L{point}")
    if contour.closed:
        steps.append("Z")
    return " ".join(steps)


def _document(width: float, height: float, scale: float = 1) -> Any:
    size = (f"{_number(width)}mm", f"{_number(height)}mm")
    return svgwrite.Drawing(size=size, viewBox=f"0 0 {_number(width * scale)} {_number(height * scale)}", debug=False)


def _element(document: Any, shape: Shape, scale: float = 1) -> Any:
    paint = {"fill": shape.fill.rgb if shape.fill else "none", "stroke": shape.stroke.rgb if shape.stroke else "none"}
    paint |= {"fill_rule": "evenodd"} if shape.fill or len(shape.contours) > 1 else {}
    paint |= {"stroke_width": _number(shape.width * scale)} if shape.stroke else {}
    return document.path(d=path_data(shape.contours, scale), **paint)


def _bytes(document: Any) -> bytes:
    body = document.tostring().replace("<defs />", "").replace("><", ">\n<")
    return f'<?xml version="1.0" encoding="utf-8"?>\n<!-- {STAMP} -->\n{body}\n'.encode()


def write_cut_svg(job: CutJob) -> bytes:
    sheet = job.sheet
    scale = job.pens.units_per_mm
    compound = job.pens.compound
    document = _document(*sheet.size, scale)
    for role, shapes in job.layers():
        if compound and role in (Role.HOLE, Role.OUTLINE):
            continue
        # LightBurn aligns to the center of what is selected, so no group may hold both targets.
        is_loose = compound or role is Role.TARGET
        parent = document if is_loose else document.add(document.g(id=role.value))
        for shape in shapes:
            parent.add(_element(document, shape, scale))
    for part in range(len(sheet.placed)) if compound else ():
        cuts = (cut for role in (Role.HOLE, Role.OUTLINE) for cut in sheet.cuts[role] if cut.part == part)
        whole = Shape(
            tuple(cut.contours[0] for cut in cuts), stroke=Paint(job.pens.colors[Role.OUTLINE]), width=job.pens.width
        )
        document.add(_element(document, whole, scale))
    return _bytes(document)


def write_picture_svg(drawing: Drawing, corner_radius: float = 0) -> bytes:
    """Writes a drawing with its text as outlines, so that the picture looks the same everywhere."""
    document = _document(*drawing.size)
    group = document.add(document.g(stroke_linecap="round", stroke_linejoin="round"))
    if corner_radius:
        outline = document.defs.add(document.clipPath(id="outline"))
        outline.add(document.rect(size=drawing.size, rx=corner_radius))
        group["clip-path"] = outline.get_funciri()
    for item, matrix in drawing.leaves():
        if isinstance(item, Picture):
            box = item.box
            kind = "png" if item.data.startswith(b"\x89PNG") else "jpeg"
            group.add(
                document.image(
                    f"data:image/{kind};base64,{base64.b64encode(item.data).decode()}",
                    insert=box.top_left,
                    size=box.size,
                    transform=f"matrix({' '.join(map(_number, matrix))})",
                )
            )
        elif isinstance(item, Shape):
            contours = tuple(contour.transformed(matrix) for contour in item.contours)
            group.add(_element(document, Shape(contours, item.fill, item.stroke, item.width * matrix.scale)))
        else:
            for glyph in item.outlines(matrix):
                group.add(_element(document, Shape(glyph, item.color)))
    return _bytes(document)


# Sprites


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
        if isinstance(item, Lettering):
            scale = item.size / _UNITS
            return self._use(self._text(item), Matrix(scale * item.squeeze, 0, 0, scale, item.x, item.y))
        address = f"data:image/webp;base64,{base64.b64encode(self._pictures[item.data]).decode()}"
        image = f'<image width="1" height="1" preserveAspectRatio="none" href="{address}"/>'
        return self._use(image, Matrix(item.box.width, 0, 0, item.box.height, item.box.x, item.box.y))

    def _text(self, text: Lettering) -> str:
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
