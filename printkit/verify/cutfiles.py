"""The paths of an SVG or a DXF, read as cutter software reads them."""

import cmath
import io
import math
from typing import Any

import numpy as np

from printkit.verify.pdfs import Trace

_PIXEL = 25.4 / 96  # at 25.4 to the inch, a missing unit would go unnoticed
_ARC_STEPS = 6
Ring = list[tuple[float, float]]
_DXF_ROLES = {"HOLES": "holes", "OUTLINE": "outlines", "SCORE": "score"}


def read_svg(data: bytes) -> tuple[list[Trace], tuple[float, float]]:
    """The paths, and the document's size. svgelements settles units, styles and transforms."""
    import svgelements

    document = svgelements.SVG.parse(io.BytesIO(data), ppi=96, reify=False, on_error="raise")
    paths = []
    for element in (each for each in document.elements() if isinstance(each, svgelements.Shape)):
        paints = (element.stroke, element.fill)
        stroke, fill = (color.hexrgb if color is not None and color.value is not None else "" for color in paints)
        own = element.transform
        linear, shift = np.array([[own.a, own.b], [own.c, own.d]]) * _PIXEL, np.array([own.e, own.f]) * _PIXEL
        for ring in _rings(element):
            paths.append(Trace(np.array(ring) @ linear + shift, len(ring) > 3 and ring[0] == ring[-1], stroke, fill))
    return paths, (document.width * _PIXEL, document.height * _PIXEL)


def _rings(element: Any) -> list[Ring]:
    rings: list[Ring] = []
    for segment in element.segments(transformed=False):
        kind = type(segment).__name__
        if kind == "Move":
            rings.append([])
        elif kind == "Arc" and segment.sweep and math.isclose(segment.rx, segment.ry):
            rings[-1] += _arc(tuple(segment.start), tuple(segment.end), segment.sweep)
        elif kind not in ("Line", "Close"):
            rings[-1] += [tuple(segment.point(step / _ARC_STEPS)) for step in range(1, _ARC_STEPS)]
        rings[-1].append((segment.end.x, segment.end.y))
    return rings


def _arc(start: tuple[float, float], end: tuple[float, float], sweep: float) -> Ring:
    """The points between an arc's ends."""
    first, turn = complex(*start), cmath.rect(1, sweep)
    center = (complex(*end) - first * turn) / (1 - turn)
    points = (center + (first - center) * cmath.rect(1, sweep * step / _ARC_STEPS) for step in range(1, _ARC_STEPS))
    return [(point.real, point.imag) for point in points]


def read_dxf(data: bytes, sheet_height: float, colors: dict[str, str]) -> list[Trace]:
    """`colors` gives the stroke that stands for each layer. Any layer that isn't ours is taken as cut."""
    from ezdxf.entities.lwpolyline import LWPolyline
    from ezdxf.filemanagement import read

    document = read(io.StringIO(data.decode("latin-1"), newline=None))
    if document.header.get("$INSUNITS") != 4:
        raise ValueError("its units are not millimeters")
    paths = []
    for entity in document.modelspace():
        if not isinstance(entity, LWPolyline):
            raise ValueError(f"it holds a {entity.dxftype()}, and printkit writes only polylines")
        vertices = [(float(x), float(y), float(bulge)) for x, y, bulge in entity.get_points("xyb")]
        ring = []
        for (x, y, bulge), (next_x, next_y, _) in zip(vertices, vertices[1:] + vertices[:1]):
            ring.append((x, y))
            if bulge:
                ring += _arc((x, y), (next_x, next_y), 4 * math.atan(bulge))
        engraved = entity.dxf.layer == "ENGRAVE"
        stroke = "" if engraved else colors[_DXF_ROLES.get(entity.dxf.layer, "holes")]
        paths.append(
            Trace(
                np.array([*ring, ring[0]]) * [1, -1] + [0, sheet_height],
                entity.closed,
                stroke,
                "#000000" if engraved else "",
            )
        )
    return paths
