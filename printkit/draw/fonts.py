"""A font's glyphs for a text, as HarfBuzz shapes them, and their outlines. Lengths are in ems."""

import math
import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import uharfbuzz as hb

from printkit.config.files import FontFile
from printkit.draw.geometry import Contour, Point

_CURVE_ERROR = 0.002  # keeps a 10 mm numeral within 0.02 mm of its curves
_SELECTORS = range(0xFE00, 0xFE10)


class Glyph(NamedTuple):
    id: int
    text: str  # what it stands for: several characters for a ligature, and none for a further piece of one
    advance: float
    right: float  # of the pen
    up: float


class Font:
    def __init__(self, name: str, data: bytes, index: int = 0) -> None:
        self.name = name
        self.face = hb.Face(data, index)
        if index and index >= self.face.count:
            raise ValueError(f"it holds {self.face.count} fonts")
        if not self.face.glyph_count:
            raise ValueError("it is not a TrueType or OpenType font")
        self.shaper = hb.Font(self.face)
        self.em = self.face.upem
        # Text is measured again at each size that is tried. These save a quarter of a default build.
        self.width = lru_cache(maxsize=8192)(self._width)
        self._word = lru_cache(maxsize=8192)(self._shape)
        self.outline = lru_cache(maxsize=1024)(self._outline)  # the same figures are engraved on every card

    def missing(self, text: str) -> str | None:
        """Returns the first character that the font lacks. Joiners and the like need no glyph."""
        drawn = (char for char in text if unicodedata.category(char) != "Cf" and ord(char) not in _SELECTORS)
        return next((char for char in drawn if char < " " or not self.shaper.get_nominal_glyph(ord(char))), None)

    def subset(self, text: str) -> bytes:
        """Returns a font file that has only what this text needs."""
        wanted = hb.SubsetInput()
        wanted.unicode_set.update(set(map(ord, text)))
        return bytes(hb.subset(self.face, wanted).blob.data)

    def _width(self, text: str) -> float:
        return sum(glyph.advance for glyph in self.glyphs(text, reads_leftward(text)))

    def glyphs(self, text: str, is_rtl: bool = False) -> list[Glyph]:
        """Returns the glyphs from left to right. Each word is shaped alone, so a line is as wide as its words and
        spaces.
        """
        words = re.findall("[^ ]+| ", text)
        return [glyph for word in (reversed(words) if is_rtl else words) for glyph in self._word(word, is_rtl)]

    def _shape(self, word: str, is_rtl: bool) -> tuple[Glyph, ...]:
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, word)))
        buffer.direction = "rtl" if is_rtl else "ltr"  # not the machine's language
        buffer.language = "und"
        buffer.cluster_level = hb.BufferClusterLevel.MONOTONE_CHARACTERS
        buffer.guess_segment_properties()
        hb.shape(self.shaper, buffer)
        infos = buffer.glyph_infos
        starts = sorted({info.cluster for info in infos})
        texts = {start: word[start:end] for start, end in zip(starts, [*starts[1:], len(word)])}
        return tuple(
            Glyph(
                info.codepoint,
                texts.pop(info.cluster, ""),
                at.x_advance / self.em,
                at.x_offset / self.em,
                at.y_offset / self.em,
            )
            for info, at in zip(infos, buffer.glyph_positions)
        )

    def _outline(self, glyph: int) -> tuple[Contour, ...]:
        """Returns a glyph's contours, to fill even-odd. A variable font's strokes overlap, so they are joined first."""
        import pathops

        pen = _PolygonPen(_CURVE_ERROR * self.em)
        self.shaper.draw_glyph_with_pen(glyph, pen)
        path = pathops.Path()
        for first, *rest in pen.rings:
            path.moveTo(*first)
            for point in rest:
                path.lineTo(*point)
            path.close()
        path.simplify()
        rings = [list(contour.points) for contour in path.contours]
        rings = [ring[:-1] if ring[0] == ring[-1] else ring for ring in rings]
        return tuple(Contour.through((x / self.em, -y / self.em) for x, y in ring) for ring in rings if len(ring) > 2)


def reads_leftward(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(char) in ("R", "AL") for char in text)


class _PolygonPen:
    def __init__(self, error: float) -> None:
        self.error = error
        self.rings: list[list[Point]] = []

    def moveTo(self, point: Point) -> None:
        self.rings.append([point])

    def lineTo(self, point: Point) -> None:
        if point != self.rings[-1][-1]:
            self.rings[-1].append(point)

    def curveTo(self, *controls: Point) -> None:
        start = self.rings[-1][-1]
        hull = (start, *controls)
        bend = max(
            math.hypot(a[0] - 2 * b[0] + c[0], a[1] - 2 * b[1] + c[1]) for a, b, c in zip(hull, hull[1:], hull[2:])
        )
        steps = math.ceil(math.sqrt(bend * len(controls) * (len(controls) - 1) / 8 / self.error)) or 1
        for t in (step / steps for step in range(1, steps + 1)):
            points = [start, *controls]
            while len(points) > 1:
                points = [(a[0] * (1 - t) + b[0] * t, a[1] * (1 - t) + b[1] * t) for a, b in pairwise(points)]
            self.lineTo(points[0])

    qCurveTo = curveTo

    def closePath(self) -> None:
        """Does nothing, since every ring is closed."""


@lru_cache(maxsize=16)  # a font keeps what it has shaped, and the preview redraws a part whose font is another
def load_font(file: FontFile, index: int) -> Font:
    return Font(file.path.name, file.data, index)
