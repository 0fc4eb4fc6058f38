"""The paths of a cut file, as a cutter's software reads them."""

import io
import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
import svgelements
from fontTools.svgLib.path import parse_path

from printkit.config.settings import TARGET_COLOR, Profile
from printkit.verify.readers.traces import ALONG_A_CURVE, Doubtful, Floats, Trace, along_an_arc, as_rows

_PIXEL = 25.4 / 96  # at 25.4 to the inch, a missing unit would go unnoticed
Point = tuple[float, float]
_OUTLINE = "data-outline"
_BY_LAYER = 256
_MILLIMETERS = 4
_DXF_COLORS = dict(enumerate(("ff0000", "ffff00", "00ff00", "00ffff", "0000ff", "ff00ff", "000000"), 1))


# SVG. svgelements settles units, styles and transforms. It is slow at arcs, of which a kit has thousands


def _read_svg(data: bytes) -> tuple[list[Trace], tuple[float, float]]:
    """Returns the paths, and the document's size."""
    root = ElementTree.fromstring(data)
    for path in root.iterfind(".//*[@d]"):  # so that svgelements leaves the outlines to `_Pen`
        path.attrib |= {_OUTLINE: path.attrib["d"], "d": ""}
    source = io.BytesIO(ElementTree.tostring(root))
    document = svgelements.SVG.parse(source, ppi=96, reify=False, parse_display_none=True, on_error="raise")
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
    pen = _Pen()
    parse_path(
        shape.values.get(_OUTLINE, "") if isinstance(shape, svgelements.Path) else shape.d(transformed=False), pen
    )
    for ring in pen.rings:
        if len(set(ring)) > 1:  # cairo ends each path with a lone move
            closed = len(ring) > 3 and ring[0] == ring[-1]
            yield Trace(as_rows(ring) @ linear + shift, closed, _color(shape.stroke), _color(shape.fill), dashed)


class _Pen:
    """Notes the points along a path. fontTools calls it, by these names."""

    def __init__(self) -> None:
        self.rings: list[list[complex]] = []

    def moveTo(self, point: Point) -> None:
        self.rings.append([complex(*point)])

    def lineTo(self, point: Point) -> None:
        self.rings[-1].append(complex(*point))

    def curveTo(self, *points: Point) -> None:
        self._follow(svgelements.CubicBezier(self.rings[-1][-1], *points))

    def qCurveTo(self, *points: Point) -> None:
        self._follow(svgelements.QuadraticBezier(self.rings[-1][-1], *points))

    def arcTo(self, across: float, down: float, turn: float, is_large: bool, is_clockwise: bool, point: Point) -> None:
        start = self.rings[-1][-1]
        end = complex(*point)
        if not (across and math.isclose(across, down)) or start == end:
            self._follow(svgelements.Arc(start, across, down, turn, is_large, is_clockwise, end))
            return
        small = 2 * math.asin(min(1, abs(end - start) / (2 * across)))
        sweep = 2 * math.pi - small if is_large else small
        self.rings[-1] += [*along_an_arc(start, end, sweep if is_clockwise else -sweep), end]

    def closePath(self) -> None:
        ring = self.rings[-1]
        ring += [ring[0]] if ring[-1] != ring[0] else []

    def endPath(self) -> None:
        pass

    def _follow(self, curve: Any) -> None:
        self.rings[-1] += [*(complex(*curve.point(share)) for share in ALONG_A_CURVE), complex(curve.end)]


# DXF


def _read_dxf(data: bytes, sheet_height: float, colors: dict[str, str]) -> list[Trace]:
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
    return CutFile(*_read_svg(data))


def _dxf(data: bytes, size: tuple[float, float], profile: Profile) -> CutFile:
    """Reads a DXF. It has no page, so it is taken to have the size that the manifest gives."""
    colors = {
        "HOLES": profile.holes,
        "OUTLINE": profile.outlines,
        "SCORE": profile.score,
        "ENGRAVE": profile.engrave,
        "TARGETS": TARGET_COLOR,
    }
    return CutFile(_read_dxf(data, size[1], colors), size)


READERS: dict[str, Callable[[bytes, tuple[float, float], Profile], CutFile]] = {
    ".svg": _svg,
    ".dxf": _dxf,
}
