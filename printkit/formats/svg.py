"""This module writes SVG: safe files for cutters, and pictures of drawings."""

import base64
import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import svgwrite

from printkit.drawing.colors import Paint
from printkit.drawing.contour import Contour
from printkit.drawing.items import Drawing, Picture, Role, Shape
from printkit.formats.pens import CutJob
from printkit.resources import STAMP


def _number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


def path_data(contours: Iterable[Contour], scale: float = 1) -> str:
    return " ".join(_subpath(contour, scale) for contour in contours)


@lru_cache(maxsize=1024)  # a sheet and its picture have the same contours, so this saves 55 ms of a default build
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
