"""One page of a PDF as a printer would make it: its pixels, the words that show, and its paths."""

import ctypes
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as raw
from numpy.typing import NDArray
from PIL import Image

from printkit.verify.readers.traces import Floats, Frame, Trace

_CURVE = np.array([[(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3] for t in np.linspace(0, 1, 7)[1:]])
_LEAST_PATTERN = 20  # points
_MM = 25.4 / 72
_MOST_PIXELS = 200_000_000
_AS_PRINTED = raw.FPDF_ANNOT | raw.FPDF_PRINTING
_TEXT_PIXELS = 6  # to the millimeter
_SAMPLES = np.linspace(0.04, 0.96, 14)  # across and down each character
_LEAST_CONTRAST = 8  # of 255
_MOST_COVERED = 0.1  # of a character that is read
_LOST = 0.8  # short of this, it may be struck through on purpose
_CHANNELS = {raw.FPDFBitmap_Gray: 1, raw.FPDFBitmap_BGR: 3, raw.FPDFBitmap_BGRA: 4}
Pixels = NDArray[np.uint8]


class PageObject(NamedTuple):
    handle: Any
    kind: int
    outer: Floats  # from the form that holds it to the file's millimeters


def _objects_of(parent: Any, outer: Floats, is_form: bool = False) -> Iterator[PageObject]:
    """Yields the objects of a page or a form in the order of painting, with forms opened up."""
    count = raw.FPDFFormObj_CountObjects if is_form else raw.FPDFPage_CountObjects
    child = raw.FPDFFormObj_GetObject if is_form else raw.FPDFPage_GetObject
    for index in range(count(parent)):
        handle = child(parent, index)
        kind = raw.FPDFPageObj_GetType(handle)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            yield from _objects_of(handle, outer @ _matrix(handle), is_form=True)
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


def _contours_of(item: PageObject) -> list[Trace]:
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


def _gray(pixels: Pixels) -> NDArray[np.int16]:
    """Returns the lightness of pixels of blue, green, red and alpha."""
    image = Image.frombuffer("RGBA", pixels.shape[1::-1], pixels.tobytes(), "raw", "BGRA", 0, 1)
    return np.asarray(image.convert("L"), np.int16)


class SeenWord(NamedTuple):
    text: str
    left: float
    right: float
    y: float


class PdfPage:
    def __init__(self, page: Any) -> None:
        self.page = page
        self.rotation: int = page.get_rotation()  # asked of viewers. It moves nothing on the sheet
        page.set_rotation(0)
        width, height = page.get_size()
        self.size: tuple[float, float] = (width * _MM, height * _MM)
        self._to_file = np.array([[_MM, 0, 0], [0, -_MM, self.size[1]], [0, 0, 1]])
        self._covered: dict[int, float] = {}

    @property
    def whole(self) -> Frame:
        return Frame((0, 0, *self.size), 0, self.size)

    @property
    def trim(self) -> Floats | None:
        box = self.page.get_trimbox(fallback_ok=False)
        return None if box is None else self._file_boxes(np.array([box]))

    @property
    def printed_annotations(self) -> Floats:
        """Returns the bounds of each annotation that prints. Programs differ in how they draw them, so the pixels are
        not enough.
        """
        boxes = []
        box = raw.FS_RECTF()
        for index in range(raw.FPDFPage_GetAnnotCount(self.page)):
            annotation = raw.FPDFPage_GetAnnot(self.page, index)
            flags = raw.FPDFAnnot_GetFlags(annotation) & (raw.FPDF_ANNOT_FLAG_PRINT | raw.FPDF_ANNOT_FLAG_HIDDEN)
            if flags == raw.FPDF_ANNOT_FLAG_PRINT and raw.FPDFAnnot_GetRect(annotation, box):
                boxes.append((box.left, box.top, box.right, box.bottom))
            raw.FPDFPage_CloseAnnot(annotation)
        return self._file_boxes(np.array(boxes).reshape(-1, 4))

    def _file_boxes(self, boxes: Floats) -> Floats:
        return boxes * [_MM, -_MM, _MM, -_MM] + [0, self.size[1], 0, self.size[1]]

    def _render(self, frame: Frame, per_mm: float, border: float, form: int, paper: int, flags: int) -> Pixels:
        width, height = (max(1, round((side + 2 * border) * per_mm)) for side in frame.size)
        if width * height > _MOST_PIXELS:
            raise ValueError("a part is far too large")
        matrix = (
            np.array([[per_mm, 0, border * per_mm], [0, per_mm, border * per_mm]])
            @ frame.from_file
            @ np.diag([_MM, _MM, 1])
        )
        image = np.full((height, width, _CHANNELS[form]), paper, np.uint8)
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, form, buffer=np.ctypeslib.as_ctypes(image.reshape(-1)))
        raw.FPDF_RenderPageBitmapWithMatrix(
            bitmap, self.page, raw.FS_MATRIX(*matrix.T.flatten()), raw.FS_RECTF(0, 0, width, height), flags
        )
        return image

    def pixels(self, frame: Frame, per_mm: float, border: float = 0, color: bool = False) -> Pixels:
        """Renders a part upright, with a border around it."""
        form = raw.FPDFBitmap_BGR if color else raw.FPDFBitmap_Gray
        image = self._render(frame, per_mm, border, form, 255, _AS_PRINTED)
        return image[..., ::-1] if color else image[..., 0]

    def line_art(self, frame: Frame, per_mm: float, border: float, ground: Sequence[Trace]) -> Pixels:
        """Renders a part as `pixels` does, but without these paths, which lie under all else."""
        with left_out(each for each, paths in self._drawn if paths and any(paths[0] is path for path in ground)):
            return self.pixels(frame, per_mm, border)

    @cached_property
    def _objects(self) -> list[PageObject]:
        return list(_objects_of(self.page.raw, self._to_file))

    @cached_property
    def _drawn(self) -> list[tuple[PageObject, list[Trace]]]:
        return [(each, _contours_of(each)) for each in self._objects]

    @property
    def paths(self) -> list[Trace]:
        return [path for _, paths in self._drawn for path in paths]

    @cached_property
    def _characters(self) -> tuple[list[str], Floats]:
        text = self.page.get_textpage()
        rectangle = raw.FS_RECTF()
        handle = text.raw
        characters = []
        boxes = []
        for index in range(text.count_chars()):
            character = chr(raw.FPDFText_GetUnicode(handle, index))
            if not character.isspace() and raw.FPDFText_GetLooseCharBox(handle, index, rectangle):
                characters.append(character)
                boxes.append((rectangle.left, rectangle.top, rectangle.right, rectangle.bottom))
        text.close()
        return characters, self._file_boxes(np.array(boxes).reshape(-1, 4))

    @property
    def text(self) -> str:
        """Returns its characters, whether they show or not, without the spaces."""
        return "".join(self._characters[0])

    def _look_at(self, indices: list[int]) -> None:
        """Measures how much of each character is covered. One shows if the page has its color wherever it has ink, and
        some other color beside it.
        """
        boxes = self._characters[1][indices]
        low = boxes[:, :2].min(axis=0)
        high = boxes[:, 2:].max(axis=0)
        frame = Frame((*low, *(high - low)), 0, self.size)
        spots = (boxes[:, :2, None] - low[:, None] + (boxes[:, 2:] - boxes[:, :2])[..., None] * _SAMPLES) * _TEXT_PIXELS

        def sampled(paper: int, flags: int) -> Pixels:
            # Both with an alpha channel, since glyphs are snapped to other pixels without one.
            image = self._render(frame, _TEXT_PIXELS, 0, raw.FPDFBitmap_BGRA, paper, flags)
            columns = spots[:, 0].astype(np.int32).clip(0, image.shape[1] - 1)
            rows = spots[:, 1].astype(np.int32).clip(0, image.shape[0] - 1)
            at = (rows[:, :, None] * image.shape[1] + columns[:, None]).reshape(len(boxes), -1)
            return np.asarray(image.view(np.uint32).take(at).view(np.uint8).reshape(len(boxes), -1, 4))

        whole = sampled(255, _AS_PRINTED)
        with left_out(each for each in self._objects if each.kind != raw.FPDF_PAGEOBJ_TEXT):
            own = sampled(0, raw.FPDF_PRINTING)
        opacity = np.ascontiguousarray(own[..., 3])
        seen = _gray(whole)
        ink = opacity > opacity.max(axis=1, keepdims=True) // 2
        covered = ink & (np.abs(seen - _gray(own)) > 255 + 40 - opacity.astype(np.int16))
        shows = ink.any(axis=1) & (np.ptp(seen, axis=1) >= _LEAST_CONTRAST)
        shares = np.where(shows, covered.sum(axis=1) / ink.sum(axis=1).clip(min=1), 1)
        is_sign = np.array([not self._characters[0][index].isalnum() for index in indices])
        shares[is_sign & (ink.sum(axis=1) < 3)] = 0  # a dot can fall between the samples
        self._covered |= zip(indices, shares.tolist())

    def words(self, frame: Frame, showing: bool = True) -> list[SeenWord]:
        """Returns the words that show within a part (or those that don't), as they read when it is held upright."""
        characters, boxes = self._characters
        x, y = frame.local((boxes[:, :2] + boxes[:, 2:]) / 2).T
        width, height = frame.size
        within = np.flatnonzero((x > 0) & (y > 0) & (x < width) & (y < height)).tolist()
        if unseen := [index for index in within if index not in self._covered]:
            self._look_at(unseen)
        shares = np.array([self._covered[index] for index in within])
        inside = np.array(within, int)[shares <= _MOST_COVERED if showing else shares >= _LOST]
        inside = inside[np.argsort(y[inside], kind="stable")]
        inside = inside[np.lexsort((x[inside], np.cumsum(np.diff(y[inside], prepend=0) > 0.9)))]
        spans = frame.local_boxes(boxes[inside])[:, ::2].tolist()
        words: list[SeenWord] = []
        for index, (left, right), down in zip(inside.tolist(), spans, y[inside].tolist()):
            if words and abs(down - words[-1].y) < 0.9 and -1 < left - words[-1].right < 0.3:
                words[-1] = SeenWord(words[-1].text + characters[index], words[-1].left, right, words[-1].y)
            else:
                words.append(SeenWord(characters[index], left, right, down))
        return words
