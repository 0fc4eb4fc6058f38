"""The paths of a cut file, as a cutter's software reads them."""

import io
import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import svgelements

from printkit.config.settings import TARGET_COLOR, Profile
from printkit.verify.readers.traces import ALONG_A_CURVE, Doubtful, Floats, Trace, along_an_arc, as_rows

_PIXEL = 25.4 / 96  # at 25.4 to the inch, a missing unit would go unnoticed
_BY_LAYER = 256
_MILLIMETERS = 4
_DXF_COLORS = dict(enumerate(("ff0000", "ffff00", "00ff00", "00ffff", "0000ff", "ff00ff", "000000"), 1))


# SVG. svgelements settles units, styles and transforms


def read_svg(data: bytes) -> tuple[list[Trace], tuple[float, float]]:
    """Returns the paths, and the document's size."""
    document = svgelements.SVG.parse(io.BytesIO(data), ppi=96, reify=False, parse_display_none=True, on_error="raise")
    paths: list[Trace] = []
    for element in document.elements():
        if isinstance(element, svgelements.Text | svgelements.Image):
            raise Doubtful("it holds text or a picture, which printkit never puts in a cut file")
        if _is_hidden(element):
            raise Doubtful(f"{repr(element.id) if element.id else 'a path'} is hidden, so a cutter may leave it out")
        if isinstance(element, svgelements.Shape):
            paths += _traces(element)
    return paths, (document.width * _PIXEL, document.height * _PIXEL)


def _is_hidden(element: Any) -> bool:
    style = {name: str(element.values.get(name, "")).strip() for name in ("display", "visibility", "opacity")}
    is_clear = float(style["opacity"].rstrip("%") or 1) == 0
    return style["display"] == "none" or style["visibility"] in ("hidden", "collapse") or is_clear


def _color(paint: Any) -> str:
    return str(paint.hexrgb) if paint is not None and paint.alpha else ""


def _traces(shape: Any) -> Iterator[Trace]:
    own = shape.transform
    linear = np.array([[own.a, own.b], [own.c, own.d]]) * _PIXEL
    shift = np.array([own.e, own.f]) * _PIXEL
    dashed = shape.values.get("stroke-dasharray", "none") != "none"
    rings: list[list[complex]] = []
    for segment in shape.segments(transformed=False):
        if isinstance(segment, svgelements.Move):
            rings.append([])
        rings[-1] += [*_between_its_ends(segment), complex(segment.end)]
    for ring in rings:
        if len(ring) > 1:  # cairo ends each path with a lone move
            closed = len(ring) > 3 and ring[0] == ring[-1]
            yield Trace(as_rows(ring) @ linear + shift, closed, _color(shape.stroke), _color(shape.fill), dashed)


def _between_its_ends(segment: Any) -> list[complex]:
    if not isinstance(segment, svgelements.Curve):
        return []
    if isinstance(segment, svgelements.Arc) and segment.sweep and math.isclose(segment.rx, segment.ry):
        # A kit has thousands of round corners, and svgelements takes long to sample each as an ellipse.
        return along_an_arc(complex(segment.start), complex(segment.end), segment.sweep)
    return [complex(*segment.point(share)) for share in ALONG_A_CURVE]


# DXF


def read_dxf(data: bytes, sheet_height: float, colors: dict[str, str]) -> list[Trace]:
    """Returns the paths. `colors` gives the profile's color for each layer, and any other layer is taken as holes."""
    from ezdxf.entities.lwpolyline import LWPolyline
    from ezdxf.filemanagement import read

    document = read(io.StringIO(data.decode("latin-1"), newline=None))
    if document.header.get("$INSUNITS") != _MILLIMETERS:
        raise ValueError("its units are not millimeters")
    layers = {layer.dxf.name.upper(): layer for layer in document.layers}
    paths = []
    for entity in document.modelspace():
        if not isinstance(entity, LWPolyline):
            raise ValueError(f"it holds a {entity.dxftype()}, and printkit writes only polylines")
        name = entity.dxf.layer.upper()
        layer = layers.get(name)
        if entity.dxf.invisible or (layer and (layer.is_off() or layer.is_frozen())):
            raise Doubtful(f"paths of its layer {name} are switched off, so a cutter may leave them out")
        index = layer.color if layer and entity.dxf.color == _BY_LAYER else entity.dxf.color
        color = _dxf_color(index, colors.get(name) or colors["HOLES"])
        stroke, fill = ("", color) if name == "ENGRAVE" else (color, "")
        points = _points(entity) * [1, -1] + [0, sheet_height]  # a DXF's y runs upward
        paths.append(Trace(points, entity.closed, stroke, fill))
    return paths


def _points(polyline: Any) -> Floats:
    corners = [complex(x, y) for x, y in polyline.get_points("xy")]
    ring = []
    for start, end, (bulge,) in zip(corners, corners[1:] + corners[:1], polyline.get_points("b")):
        ring.append(start)
        if bulge:
            ring += along_an_arc(start, end, 4 * math.atan(bulge))
    return as_rows([*ring, ring[0]] if polyline.closed else ring)


def _dxf_color(index: int, wanted: str) -> str:
    """Returns `wanted` if the index is the nearest to it of DXF's few sure colors, and else a name for the index."""
    distances = {each: math.dist(bytes.fromhex(rgb), bytes.fromhex(wanted[1:])) for each, rgb in _DXF_COLORS.items()}
    return wanted if distances.get(index) == min(distances.values()) else f"DXF color {index}"


class CutFile(NamedTuple):
    paths: list[Trace]
    size: tuple[float, float]


def _svg(data: bytes, size: tuple[float, float], profile: Profile) -> CutFile:
    return CutFile(*read_svg(data))


def _dxf(data: bytes, size: tuple[float, float], profile: Profile) -> CutFile:
    """Reads a DXF. It has no page, so it is taken to have the size that the manifest gives."""
    colors = {
        "HOLES": profile.holes,
        "OUTLINE": profile.outlines,
        "SCORE": profile.score,
        "ENGRAVE": profile.engrave,
        "TARGETS": TARGET_COLOR,
    }
    return CutFile(read_dxf(data, size[1], colors), size)


READERS: dict[str, Callable[[bytes, tuple[float, float], Profile], CutFile]] = {
    ".svg": _svg,
    ".dxf": _dxf,
}
