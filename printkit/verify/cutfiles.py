"""The paths of an SVG or a DXF, read as cutter software reads them."""

import io
import math

import numpy as np

from printkit.verify.pdfs import Path

_PIXEL = 25.4 / 96  # at 25.4 to the inch, a missing unit would go unnoticed
_ARC_STEPS = 6
_DXF_ROLES = {"HOLES": "holes", "OUTLINE": "outlines", "SCORE": "score"}


def read_svg(data: bytes) -> tuple[list[Path], tuple[float, float]]:
    """The paths, and the document's size."""
    import svgelements

    document = svgelements.SVG.parse(io.BytesIO(data), ppi=96, reify=False, on_error="raise")
    paths = []
    for element in document.elements():
        if not isinstance(element, svgelements.Shape):
            continue
        stroke, fill = (
            color.hexrgb if color is not None and color.value is not None else ""
            for color in (element.stroke, element.fill)
        )
        own = element.transform
        linear, shift = np.array([[own.a, own.b], [own.c, own.d]]) * _PIXEL, np.array([own.e, own.f]) * _PIXEL
        rings: list[list[tuple[float, float]]] = []
        for segment in element.segments(transformed=False):
            if isinstance(segment, svgelements.Move):
                rings.append([])
            elif isinstance(segment, svgelements.Arc) and math.isclose(segment.rx, segment.ry, abs_tol=1e-6):
                rings[-1] += _arc(segment.center.x, segment.center.y, (segment.start.x, segment.start.y), segment.sweep)
            elif not isinstance(segment, svgelements.Linear):
                rings[-1] += [tuple(segment.point(step / _ARC_STEPS)) for step in range(1, _ARC_STEPS)]
            rings[-1].append((segment.end.x, segment.end.y))
        paths += [
            Path(np.array(ring) @ linear + shift, len(ring) > 3 and ring[0] == ring[-1], stroke, fill) for ring in rings
        ]
    return paths, (document.width * _PIXEL, document.height * _PIXEL)


def _arc(x: float, y: float, start: tuple[float, float], sweep: float) -> list[tuple[float, float]]:
    """The points between an arc's ends."""
    radius, first = math.dist(start, (x, y)), math.atan2(start[1] - y, start[0] - x)
    angles = (first + sweep * step / _ARC_STEPS for step in range(1, _ARC_STEPS))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def read_dxf(data: bytes, sheet_height: float, colors: dict[str, str]) -> list[Path]:
    """`colors` gives the stroke that stands for each layer. Any layer that isn't ours is taken as cut."""
    from ezdxf.entities.lwpolyline import LWPolyline
    from ezdxf.filemanagement import read
    from ezdxf.math import bulge_center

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
                center = bulge_center((x, y), (next_x, next_y), bulge)
                ring += _arc(center.x, center.y, (x, y), 4 * math.atan(bulge))
        engraved = entity.dxf.layer == "ENGRAVE"
        stroke = "" if engraved else colors[_DXF_ROLES.get(entity.dxf.layer, "holes")]
        paths.append(
            Path(np.array([*ring, ring[0]]) * [1, -1] + [0, sheet_height], entity.closed, stroke, "#000000" * engraved)
        )
    return paths
