"""One page of a PDF, as pixels, words and paths."""

import ctypes
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as raw
from numpy.typing import NDArray

from printkit.verify.frames import Floats, Frame

_MM = 25.4 / 72
_MOST_PIXELS = 200_000_000
_CURVE = np.array([[(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3] for t in np.linspace(0, 1, 7)[1:]])


class Word(NamedTuple):
    text: str
    left: float
    right: float
    y: float


class Trace(NamedTuple):
    """In the file's millimeters, from its top left."""

    points: Floats
    closed: bool
    stroke: str  # empty for a shape that is only filled
    fill: str


class PdfPage:
    def __init__(self, page: Any) -> None:
        self.page = page
        width, height = page.get_size()
        self.size: tuple[float, float] = (width * _MM, height * _MM)
        self._to_file = np.array([[_MM, 0, 0], [0, -_MM, self.size[1]], [0, 0, 1]])

    @property
    def trim(self) -> Floats | None:
        box = self.page.get_trimbox(fallback_ok=False)
        return None if box is None else self._file_boxes(np.array([box]))

    def _file_boxes(self, boxes: Floats) -> Floats:
        return boxes * [_MM, -_MM, _MM, -_MM] + [0, self.size[1], 0, self.size[1]]

    def pixels(self, frame: Frame, per_mm: float, border: float = 0, color: bool = False) -> NDArray[np.uint8]:
        """The part, upright, with a border around it."""
        width, height = (round((side + 2 * border) * per_mm) for side in frame.size)
        if width * height > _MOST_PIXELS:
            raise ValueError("a part is far too large")
        matrix = (
            np.array([[per_mm, 0, border * per_mm], [0, per_mm, border * per_mm]])
            @ frame.from_file
            @ np.diag([_MM, _MM, 1])
        )
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR if color else raw.FPDFBitmap_Gray)
        image: NDArray[np.uint8] = bitmap.to_numpy()
        image[:] = 255
        raw.FPDF_RenderPageBitmapWithMatrix(
            bitmap, self.page, raw.FS_MATRIX(*matrix.T.flatten()), raw.FS_RECTF(0, 0, width, height), 0
        )
        return image[..., ::-1] if color else image.reshape(height, width)

    @cached_property
    def _characters(self) -> tuple[list[str], Floats]:
        text, rectangle = self.page.get_textpage(), raw.FS_RECTF()
        handle, characters, boxes = text.raw, [], []
        for index in range(text.count_chars()):
            character = chr(raw.FPDFText_GetUnicode(handle, index))
            if not character.isspace() and raw.FPDFText_GetLooseCharBox(handle, index, rectangle):
                characters.append(character)
                boxes.append((rectangle.left, rectangle.top, rectangle.right, rectangle.bottom))
        text.close()
        return characters, self._file_boxes(np.array(boxes).reshape(-1, 4))

    def words(self, frame: Frame) -> list[Word]:
        """The words within a part, as they read when it is held upright: by lines, from the left."""
        characters, boxes = self._characters
        boxes = frame.local_boxes(boxes)
        centers = (boxes[:, :2] + boxes[:, 2:]) / 2
        inside = np.flatnonzero(((centers > 0) & (centers < frame.size)).all(axis=1))
        inside = inside[np.argsort(centers[inside, 1], kind="stable")]
        words: list[Word] = []
        for line in np.split(inside, np.flatnonzero(np.diff(centers[inside, 1]) > 0.9) + 1):
            for index in line[np.argsort(centers[line, 0])]:
                left, right, y = float(boxes[index, 0]), float(boxes[index, 2]), float(centers[index, 1])
                if words and abs(y - words[-1].y) < 0.9 and -1 < left - words[-1].right < 0.3:
                    words[-1] = words[-1]._replace(text=words[-1].text + characters[index], right=right)
                else:
                    words.append(Word(characters[index], left, right, y))
        return words

    @cached_property
    def paths(self) -> list[Trace]:
        """Every closed contour."""
        return list(self._paths(self.page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, self._to_file))

    def _paths(self, parent: Any, count: Any, child: Any, outer: Floats) -> Iterator[Trace]:
        own = raw.FS_MATRIX()
        for index in range(count(parent)):
            item = child(parent, index)
            kind = raw.FPDFPageObj_GetType(item)
            if kind not in (raw.FPDF_PAGEOBJ_FORM, raw.FPDF_PAGEOBJ_PATH):
                continue
            raw.FPDFPageObj_GetMatrix(item, own)
            matrix = outer @ np.array([[own.a, own.c, own.e], [own.b, own.d, own.f], [0, 0, 1]])
            if kind == raw.FPDF_PAGEOBJ_FORM:
                yield from self._paths(item, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, matrix)
            else:
                yield from _contours(item, matrix)


def _paint(item: Any, getter: Any) -> str:
    channels = [ctypes.c_uint() for _ in range(4)]
    getter(item, *channels)
    return "#" + bytes(channel.value for channel in channels[:3]).hex()


def _contours(item: Any, matrix: Floats) -> Iterator[Trace]:
    filled, stroked, x, y = ctypes.c_int(), ctypes.c_int(), ctypes.c_float(), ctypes.c_float()
    raw.FPDFPath_GetDrawMode(item, filled, stroked)
    stroke = _paint(item, raw.FPDFPageObj_GetStrokeColor) if stroked.value else ""
    fill = _paint(item, raw.FPDFPageObj_GetFillColor) if filled.value else ""
    rings: list[list[tuple[float, float]]] = []
    controls: list[tuple[float, float]] = []
    for index in range(raw.FPDFPath_CountSegments(item)):
        segment = raw.FPDFPath_GetPathSegment(item, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        kind, point = raw.FPDFPathSegment_GetType(segment), (x.value, y.value)
        if kind == raw.FPDF_SEGMENT_MOVETO:
            if rings and rings[-1][0] != rings[-1][-1] and not fill:
                break  # open lines from here on: a pattern or a fold
            rings.append([point])
        elif kind == raw.FPDF_SEGMENT_LINETO:
            rings[-1].append(point)
        elif len(controls := [*controls, point]) == 3:
            rings[-1] += [*map(tuple, (_CURVE @ np.array([rings[-1][-1], *controls]))[:-1].tolist()), point]
            controls = []
    for ring in rings:
        if len(ring) > 3 and (ring[0] == ring[-1] or fill):
            yield Trace(np.array(ring) @ matrix[:2, :2].T + matrix[:2, 2], True, stroke, fill)
