"""This module reads the paths of a DXF as cutter software does."""

import io
import math
from typing import Any

from printkit.verify.readers.frames import Floats
from printkit.verify.readers.traces import Doubtful, Trace, along_an_arc, as_rows

_BY_LAYER = 256
_MILLIMETERS = 4
_DXF_COLORS = dict(enumerate(("ff0000", "ffff00", "00ff00", "00ffff", "0000ff", "ff00ff", "000000"), 1))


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
