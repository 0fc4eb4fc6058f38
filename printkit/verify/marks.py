"""The faces and backs of rendered cards: ticks and crosses by their shape alone, stop signs and numbers."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from printkit.box.manifest import PartEntry
from printkit.config.settings import Printer
from printkit.game.codes import CODE_COUNT
from printkit.verify.kit_files import KitFiles
from printkit.verify.readers.pdfs import SeenWord
from printkit.verify.readers.traces import Floats, Frame
from printkit.verify.stacks import WRONG_WAYS, Lattice, WrongWay

PIXELS = 12  # to the millimeter
BORDER = 1.0  # rendered around a card, to see its trim lines
INK = 160
CORNER_ROOM = 20.0  # that a clipped corner can take
_LEAST_CORNER = 1.5  # mm²
_TINTED = 235
_SAME_SHADE = 25
_SOLID = 0.75  # the share of a mark that has its shade
_REACH = 7 * PIXELS  # from a corner, each way
_PAST_TRIM_LINE = 3  # pixels
# Spots on a sign, in radii from its center.
_ABOVE_AND_BELOW_THE_BAR = ((0, 0.6), (0, -0.6))
_BESIDE_THE_BAR = ((0.85, 0), (-0.85, 0))
_ON_THE_BAR = ((0.4, 0), (-0.4, 0))
_TOP_EDGE = 0.3  # the share of the card's height that counts as along its top
_TOWARD_THE_BOTTOM_EDGE = {0: (0, 1), 90: (-1, 0), 180: (0, -1), 270: (1, 0)}  # for each turn of a card


class _Probe(NamedTuple):
    """A spot within a mark's bounds. It says whether each mark has ink there, or None if that may vary."""

    x: float
    y: float
    in_tick: bool | None
    in_cross: bool | None


_PROBES = (
    _Probe(x=0.12, y=0.12, in_tick=False, in_cross=True),
    _Probe(x=0.88, y=0.12, in_tick=True, in_cross=True),
    _Probe(x=0.12, y=0.88, in_tick=None, in_cross=True),
    _Probe(x=0.88, y=0.88, in_tick=False, in_cross=True),
    _Probe(x=0.50, y=0.50, in_tick=None, in_cross=True),
    _Probe(x=0.40, y=0.88, in_tick=True, in_cross=None),
    _Probe(x=0.50, y=0.08, in_tick=False, in_cross=False),
    _Probe(x=0.15, y=0.56, in_tick=True, in_cross=None),
    _Probe(x=0.94, y=0.50, in_tick=False, in_cross=False),
)


@dataclass(frozen=True)
class Marks:
    """One card's marks, with each array in the order of the codes."""

    ticks: NDArray[np.bool_]
    crosses: NDArray[np.bool_]
    boxes: Floats
    upside_down: Floats  # the most of each that a hole shows when top and bottom are swapped
    mirrored: Floats  # and when only left and right are


def _shown(spans: NDArray[np.intp], holes: Floats, hole: float, side: float) -> Floats:
    """Returns how much of each line of pixels shows once it is reversed, for each row (or column) of marks and each of
    holes.
    """
    turned = side - ((spans + 0.5) / PIXELS - BORDER)
    return np.asarray(((hole / 2 - np.abs(turned[:, :, None] - holes)) * PIXELS + 0.5).clip(0, 1))


def _share(per_line: NDArray[np.float32], shown: Floats) -> Floats:
    return np.asarray((per_line[:, None] @ shown)[:, 0].max(axis=1) / per_line.sum(axis=1).clip(min=1))


class MarkReader:
    def __init__(self, lattice: Lattice, card: tuple[float, float]) -> None:
        def spans(centers: Floats, hole: float) -> NDArray[np.intp]:
            # The hole, and a little of the web around it: a mark that strays there is too far off anyway.
            length = round((hole + (np.diff(centers).min() - hole) / 2) * PIXELS)
            first = np.rint((centers + BORDER) * PIXELS - length / 2).astype(np.intp)
            return np.asarray(first[:, None] + np.arange(length))

        self.columns = spans(lattice.columns, lattice.hole[0])
        self.rows = spans(lattice.rows, lattice.hole[1])
        self.row, self.column = np.divmod(np.array(lattice.cells), len(lattice.columns))
        self.shown_upside_down = _shown(self.rows, lattice.rows, lattice.hole[1], card[1])[self.row]
        self.shown_mirrored = _shown(self.columns, lattice.columns, lattice.hole[0], card[0])[self.column]

    def read(self, image: NDArray[np.uint8]) -> Marks:
        lines = image.take(self.rows.ravel(), axis=0, mode="clip") < INK
        windows = lines.take(self.columns.ravel(), axis=1, mode="clip").reshape(*self.rows.shape, *self.columns.shape)
        ink = windows[self.row, :, self.column, :]
        dots = ink.astype(np.float32)  # whose products with ones are far quicker than its sums
        per_line = dots @ np.ones(ink.shape[2], np.float32)
        per_column = np.ones(ink.shape[1], np.float32) @ dots
        down = per_line > 0
        across = per_column > 0
        left = across.argmax(axis=1)
        top = down.argmax(axis=1)
        right = across.shape[1] - across[:, ::-1].argmax(axis=1)
        bottom = down.shape[1] - down[:, ::-1].argmax(axis=1)
        ticks = np.array(down.any(axis=1))
        crosses = np.array(down.any(axis=1))
        for x, y, in_tick, in_cross in _PROBES:
            lines_down = (top + y * (bottom - top)).astype(int)
            columns_across = (left + x * (right - left)).astype(int)
            found = ink[np.arange(CODE_COUNT), lines_down, columns_across]
            ticks &= True if in_tick is None else found == in_tick
            crosses &= True if in_cross is None else found == in_cross
        x0 = self.columns[self.column, 0]
        y0 = self.rows[self.row, 0]
        boxes = np.column_stack([x0 + left, y0 + top, x0 + right, y0 + bottom]) / PIXELS - BORDER
        return Marks(
            ticks, crosses, boxes, _share(per_line, self.shown_upside_down), _share(per_column, self.shown_mirrored)
        )


def has_trim_lines(image: NDArray[np.uint8], size: tuple[float, float]) -> bool:
    """Tells whether a line, whole or dashed, runs all along each of the card's edges, where people will cut."""
    start = round(BORDER * PIXELS)
    stretch = 3 * PIXELS
    for lines, length in ((image, size[1]), (image.T, size[0])):
        for edge in (0, length):
            at = round((edge + BORDER) * PIXELS)
            along = lines[at - 1 : at + 1, start:-start].min(axis=0, initial=255)
            stretches = along[: len(along) // stretch * stretch].reshape(-1, stretch)
            if (stretches < 240).mean(axis=1).min() < 0.25:
                return False
    return True


# The colored corner, and the stop signs in the other three


def _card_in(image: NDArray[np.uint8], size: tuple[float, float]) -> NDArray[np.uint8]:
    start = round(BORDER * PIXELS)
    return image[start : start + round(size[1] * PIXELS), start : start + round(size[0] * PIXELS)]


class ColoredCorner(NamedTuple):
    shape: Any
    pixels: tuple[NDArray[np.intp], ...]  # its rows and its columns
    shade: int

    def is_on(self, image: NDArray[np.uint8], size: tuple[float, float]) -> bool:
        """Tells whether any corner of a side looks like this one."""
        card = _card_in(image, size)
        turned = (card, *(card[:: way.down, :: way.across] for way in WRONG_WAYS))
        return any(
            (np.abs(each[self.pixels].astype(int) - self.shade) < _SAME_SHADE).mean() > _SOLID for each in turned
        )


def colored_corner(image: NDArray[np.uint8], silhouette: Any, size: tuple[float, float]) -> ColoredCorner | None:
    """Returns the solid mark that a right stack leaves open at its clipped corner."""
    corner = _card_in(image, size)[: round(CORNER_ROOM * PIXELS), : round(CORNER_ROOM * PIXELS)]
    spots = np.argwhere(corner[_PAST_TRIM_LINE:, _PAST_TRIM_LINE:] < _TINTED) + _PAST_TRIM_LINE
    points = (spots[:, ::-1] + 0.5) / PIXELS
    is_open = ~shapely.intersects_xy(silhouette, points)
    area = is_open.sum() / PIXELS**2
    if area < _LEAST_CORNER:
        return None
    shape = shapely.linestrings(points[is_open]).convex_hull
    pixels = tuple(spots[is_open].T)
    return ColoredCorner(shape, pixels, int(np.median(corner[pixels]))) if area > _SOLID * shape.area else None


def _sign_in(corner: NDArray[np.bool_]) -> tuple[float, float] | None:
    """Returns how far in a dark sign with a light bar stands, and its radius, in pixels."""
    changes = np.flatnonzero(np.diff(corner.diagonal()[_PAST_TRIM_LINE:], prepend=False)) + _PAST_TRIM_LINE
    if len(changes) < 4:
        return None
    middle = (changes[0] + changes[3]) / 2
    radius = (changes[3] - changes[0]) / math.sqrt(2)

    def has_ink(spot: tuple[float, float]) -> bool:
        column = int(middle + spot[0] * radius)
        row = int(middle + spot[1] * radius)
        return bool(corner[row : row + 1, column : column + 1].any())

    is_dark = all(map(has_ink, _ABOVE_AND_BELOW_THE_BAR + _BESIDE_THE_BAR))
    has_a_bar = not any(map(has_ink, _ON_THE_BAR))
    return (middle, radius) if is_dark and has_a_bar else None


def unannounced(image: NDArray[np.uint8], silhouette: Any, size: tuple[float, float]) -> list[str]:
    """Returns the wrong ways in which the punch cards uncover no stop sign that they would hide the right way."""
    card = _card_in(image, size)
    missing = []
    for way in WRONG_WAYS:
        found = _sign_in(card[:: way.down, :: way.across][:_REACH, :_REACH] < INK)
        if not (found and _is_uncovered(silhouette, size, way, found[0] / PIXELS, found[1] / PIXELS)):
            missing.append(way.name)
    return missing


def _is_uncovered(silhouette: Any, size: tuple[float, float], way: WrongWay, middle: float, radius: float) -> bool:
    bar = shapely.box(middle - radius * 0.6, middle - radius * 0.2, middle + radius * 0.6, middle + radius * 0.2)
    return not silhouette.intersects(bar) and bool(silhouette.contains(way.of(bar.centroid, size)))


# Backs


def behind(kit: KitFiles, part: PartEntry) -> tuple[str, int, Frame]:
    """Returns the file, the page and the frame in which the back reads upright when the card is turned like a page."""
    front = kit.frame_of(part)
    printer = kit.manifest.settings_of(part.file).printer
    if printer.sides == "fold":
        return part.file, part.page, _across_the_fold(front)
    frame = _through_the_sheet(front, printer)
    if printer.sides == "manual":
        document = kit.manifest.documents[part.file]
        page = len(document.pages) + 1 - part.page if printer.back_order == "reverse" else part.page
        return document.backs or part.file, page, frame
    return part.file, part.page + (1 if part.page % 2 else -1), frame


def _across_the_fold(front: Frame) -> Frame:
    x, y, width, height = front.box
    right, down = _TOWARD_THE_BOTTOM_EDGE[front.turn]
    return replace(front, box=(x + right * width, y + down * height, width, height), turn=(front.turn + 180) % 360)


def _through_the_sheet(front: Frame, printer: Printer) -> Frame:
    x, y, width, height = front.box
    page_width, page_height = front.page
    hinge_is_upright = (page_height >= page_width) == (printer.flip == "long-edge")
    if hinge_is_upright:
        x = page_width - x - width
        turn = -front.turn % 360
    else:
        y = page_height - y - height
        turn = (180 - front.turn) % 360
    right, down = printer.back_offset
    return replace(front, box=(x + right, y + down, width, height), turn=turn)


def top_words(kit: KitFiles, part: PartEntry) -> list[SeenWord]:
    file, page, frame = behind(kit, part)
    words = kit.words(file, page, frame)
    return sorted((word for word in words if word.y < max(frame.size[1] * _TOP_EDGE, 13)), key=lambda word: word.left)


def numbers_behind(kit: KitFiles, part: PartEntry) -> tuple[int, ...]:
    return tuple(int(word.text) for word in top_words(kit, part) if word.text.isdecimal())


def is_listed_behind(kit: KitFiles, part: PartEntry, back: PartEntry | None) -> bool:
    """Tells whether the manifest's entry for the back is where the back must be."""
    file, page, frame = behind(kit, part)
    if back is None or (back.file, back.page, back.turn) != (file, page, frame.turn):
        return False
    return bool(np.allclose(kit.frame_of(back).box, frame.box, atol=0.2))


def check_rotation(kit: KitFiles, part: PartEntry) -> None:
    """Compares how the two pages of a card's sheet ask viewers to turn them."""
    file, page, _ = behind(kit, part)
    front = kit.rotation(part.file, part.page)
    back = kit.rotation(file, page)
    if {front, back} == {0, 180}:
        message = "one side of a sheet is saved upside down, so the backs would land on other cards."
        kit.report.fail(message, kit.prefix + part.file)
    elif front != back:
        kit.report.note(
            f"Pages of {kit.prefix}{part.file} are saved turned, and a printer may turn them back either way. "
            "Print one sheet first, and see that its dot lands in its ring."
        )
