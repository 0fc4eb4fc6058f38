"""The paths of an SVG or a DXF, read as cutter software reads them."""

import io
import math
from typing import Any
from xml.etree import ElementTree

import numpy as np

from printkit.verify.readers.svg_paths import arc_points, rings_of
from printkit.verify.readers.traces import Trace

_PIXEL = 25.4 / 96  # at 25.4 to the inch, a missing unit would go unnoticed
_DATA = "data-path"
_BY_LAYER = 256
_DXF_COLORS = dict(enumerate(("ff0000", "ffff00", "00ff00", "00ffff", "0000ff", "ff00ff", "000000"), 1))


class Doubtful(Exception):
    """The file holds something that cutters' programs treat in different ways."""


def read_svg(data: bytes) -> tuple[list[Trace], tuple[float, float]]:
    """The paths, and the document's size. svgelements settles units, styles and transforms."""
    import svgelements

    root = ElementTree.fromstring(data)
    path_data = _set_paths_aside(root)
    document = svgelements.SVG.parse(
        io.BytesIO(ElementTree.tostring(root)), ppi=96, reify=False, parse_display_none=True, on_error="raise"
    )
    paths = []
    for element in document.elements():
        if isinstance(element, svgelements.Text | svgelements.Image):
            raise Doubtful("it holds text or a picture, which printkit never puts in a cut file")
        if _is_hidden(element):
            raise Doubtful(f"{repr(element.id) if element.id else 'a path'} is hidden, so a cutter may leave it out")
        if not isinstance(element, svgelements.Shape):
            continue
        paints = (element.stroke, element.fill)
        stroke, fill = (each.hexrgb if each is not None and each.alpha else "" for each in paints)
        own = element.transform
        linear = np.array([[own.a, own.b], [own.c, own.d]]) * _PIXEL
        shift = np.array([own.e, own.f]) * _PIXEL
        dashed = element.values.get("stroke-dasharray", "none") != "none"
        is_path = isinstance(element, svgelements.Path)
        texts = path_data[int(element.values[_DATA])] if is_path else [element.d(transformed=False)]
        rings = (ring for text in texts for ring in rings_of(text))
        for ring in (ring for ring in rings if len(ring) > 1):  # cairo ends each path with a lone move
            closed = len(ring) > 3 and ring[0] == ring[-1]
            paths.append(Trace(np.array(ring) @ linear + shift, closed, stroke, fill, dashed))
    return paths, (document.width * _PIXEL, document.height * _PIXEL)


def _set_paths_aside(root: ElementTree.Element) -> list[list[str]]:
    """For `rings_of`. Of neighbors that differ in nothing else, one stays to have its style settled."""
    found: list[list[str]] = []
    for parent in list(root.iter()):
        kept = []
        last = None
        for each in parent:
            data = each.attrib.pop("d", None)
            style = None if data is None or len(each) else (each.tag, dict(each.attrib))
            if style is None or style != last:
                kept.append(each)
                found.append([])
            if data is not None:
                found[-1].append(data)
                each.attrib |= {_DATA: str(len(found) - 1), "d": ""}
            last = style
        parent[:] = kept
    return found


def _is_hidden(element: Any) -> bool:
    style = {name: str(element.values.get(name, "")).strip() for name in ("display", "visibility", "opacity")}
    return (
        style["display"] == "none"
        or style["visibility"] in ("hidden", "collapse")
        or float(style["opacity"].rstrip("%") or 1) == 0
    )


def read_dxf(data: bytes, sheet_height: float, colors: dict[str, str]) -> list[Trace]:
    """`colors` gives the profile's color for each layer. Any layer that isn't ours is taken as holes."""
    from ezdxf.entities.lwpolyline import LWPolyline
    from ezdxf.filemanagement import read

    document = read(io.StringIO(data.decode("latin-1"), newline=None))
    if document.header.get("$INSUNITS") != 4:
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
        vertices = [(float(x), float(y), float(bulge)) for x, y, bulge in entity.get_points("xyb")]
        ring = []
        for (x, y, bulge), (next_x, next_y, _) in zip(vertices, vertices[1:] + vertices[:1]):
            ring.append((x, y))
            if bulge:
                ring += arc_points((x, y), (next_x, next_y), 4 * math.atan(bulge))
        index = layer.color if layer and entity.dxf.color == _BY_LAYER else entity.dxf.color
        color = _dxf_color(index, colors.get(name) or colors["HOLES"])
        points = np.array([*ring, ring[0]] if entity.closed else ring) * [1, -1] + [0, sheet_height]
        paths.append(Trace(points, entity.closed, *(("", color) if name == "ENGRAVE" else (color, ""))))
    return paths


def _dxf_color(index: int, wanted: str) -> str:
    """`wanted`, if the index is one of DXF's few sure colors and none of them is nearer to it."""
    distances = {each: math.dist(bytes.fromhex(rgb), bytes.fromhex(wanted[1:])) for each, rgb in _DXF_COLORS.items()}
    return wanted if distances.get(index) == min(distances.values()) else f"DXF color {index}"
