"""This module reads the paths of an SVG as cutter software does. svgelements settles units, styles and transforms."""

import io
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import svgelements

from printkit.verify.readers.traces import ALONG_A_CURVE, Doubtful, Trace, along_an_arc, as_rows

_PIXEL = 25.4 / 96  # at 25.4 to the inch, a missing unit would go unnoticed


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
