"""This module reads what a PDF page is drawn with: its objects, and the contours of its paths."""

import ctypes
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as raw

from printkit.verify.readers.frames import Floats
from printkit.verify.readers.traces import Trace

_CURVE = np.array([[(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3] for t in np.linspace(0, 1, 7)[1:]])
_LEAST_PATTERN = 20  # points


class PageObject(NamedTuple):
    handle: Any
    kind: int
    outer: Floats  # from the form that holds it to the file's millimeters


def objects_of(parent: Any, outer: Floats, is_form: bool = False) -> Iterator[PageObject]:
    """Yields the objects of a page or a form in the order of painting, with forms opened up."""
    count = raw.FPDFFormObj_CountObjects if is_form else raw.FPDFPage_CountObjects
    child = raw.FPDFFormObj_GetObject if is_form else raw.FPDFPage_GetObject
    for index in range(count(parent)):
        handle = child(parent, index)
        kind = raw.FPDFPageObj_GetType(handle)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            yield from objects_of(handle, outer @ _matrix(handle), is_form=True)
        else:
            yield PageObject(handle, kind, outer)


@contextmanager
def left_out(objects: Iterable[PageObject]) -> Iterator[None]:
    """Leaves these objects out of whatever is rendered within a `with` block."""
    handles = [each.handle for each in objects]
    for handle in handles:
        raw.FPDFPageObj_SetIsActive(handle, False)
    try:
        yield
    finally:
        for handle in handles:
            raw.FPDFPageObj_SetIsActive(handle, True)


def _matrix(handle: Any) -> Floats:
    own = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, own)
    return np.array([[own.a, own.c, own.e], [own.b, own.d, own.f], [0, 0, 1]])


def _moved(points: Iterable[tuple[float, float]], matrix: Floats) -> Floats:
    return np.asarray(np.array(points) @ matrix[:2, :2].T + matrix[:2, 2])


def _paint(handle: Any, getter: Any) -> str:
    channels = [ctypes.c_uint() for _ in range(4)]
    getter(handle, *channels)
    return "#" + bytes(channel.value for channel in channels[:3]).hex()


def _bounds(item: PageObject) -> Floats:
    sides = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(item.handle, *sides)
    left, bottom, right, top = (side.value for side in sides)
    return _moved([(left, bottom), (right, bottom), (right, top), (left, top)], item.outer)


def contours_of(item: PageObject) -> list[Trace]:
    """Returns an object's contours. A picture or a shading is given by its bounds, as a fill of no known color."""
    handle = item.handle
    if item.kind != raw.FPDF_PAGEOBJ_PATH:
        return [] if item.kind == raw.FPDF_PAGEOBJ_TEXT else [Trace(_bounds(item), False, "", "picture")]
    filled = ctypes.c_int()
    stroked = ctypes.c_int()
    x = ctypes.c_float()
    y = ctypes.c_float()
    raw.FPDFPath_GetDrawMode(handle, filled, stroked)
    stroke = _paint(handle, raw.FPDFPageObj_GetStrokeColor) if stroked.value else ""
    fill = _paint(handle, raw.FPDFPageObj_GetFillColor) if filled.value else ""
    rings: list[list[tuple[float, float]]] = []
    controls: list[tuple[float, float]] = []
    count = raw.FPDFPath_CountSegments(handle)
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(handle, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        kind = raw.FPDFPathSegment_GetType(segment)
        point = (x.value, y.value)
        if kind == raw.FPDF_SEGMENT_MOVETO:
            if index == 2 and count >= _LEAST_PATTERN and not fill and np.ptp(rings[0], axis=0).min() > 0.01:
                return [Trace(_bounds(item), False, stroke, "", is_pattern=True)]  # too many strokes to read each
            rings.append([point])
        elif kind == raw.FPDF_SEGMENT_LINETO:
            rings[-1].append(point)
        elif len(controls := [*controls, point]) == 3:
            rings[-1] += [*map(tuple, (_CURVE @ np.array([rings[-1][-1], *controls]))[:-1].tolist()), point]
            controls = []
    matrix = item.outer @ _matrix(handle)
    dashed = raw.FPDFPageObj_GetDashCount(handle) > 0
    return [
        Trace(_moved(ring, matrix), len(ring) > 3 and (ring[0] == ring[-1] or bool(fill)), stroke, fill, dashed)
        for ring in rings
        if len(ring) > 1
    ]
