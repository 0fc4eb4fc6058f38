"""Widths, coverage and outlines of TrueType fonts, in ems."""

import io
from functools import lru_cache
from pathlib import Path
from typing import Any

from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

from printkit.drawing.contour import Contour, Point

_CURVE_STEPS = 4  # keeps a 10 mm numeral within 0.02 mm of its curves


class Font:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = name, data
        self._file = TTFont(io.BytesIO(data), lazy=True)
        if any(table.offset + table.length > len(data) for table in self._file.reader.tables.values()):
            raise ValueError("the file is cut short")
        if "glyf" not in self._file:
            raise ValueError("it has no TrueType outlines")
        if self._file["OS/2"].fsType & 0x302:
            raise ValueError("its license forbids embedding")
        # Glyph names are slow to read and never needed.
        self._file.setGlyphOrder([f"g{index}" for index in range(self._file["maxp"].numGlyphs)])
        self._em = self._file["head"].unitsPerEm
        self._glyphs = {chr(code): glyph for code, glyph in self._file.getBestCmap().items()}
        metrics = self._file["hmtx"].metrics
        self._widths: dict[str, float] = {char: metrics[glyph][0] / self._em for char, glyph in self._glyphs.items()}
        self._outlines: dict[str, tuple[Contour, ...]] = {}

    def missing(self, text: str) -> str | None:
        return next((char for char in text if char not in self._widths or char < " "), None)

    def width(self, text: str) -> float:
        return sum(map(self._widths.__getitem__, text))

    def outline(self, char: str) -> tuple[Contour, ...]:
        if char not in self._outlines:
            glyphs = self._file.getGlyphSet()
            pen = _PolygonPen(glyphs)
            glyphs[self._glyphs[char]].draw(pen)
            rings = [ring[:-1] if ring[0] == ring[-1] else ring for ring in pen.rings]
            self._outlines[char] = tuple(
                Contour.through((x / self._em, -y / self._em) for x, y in ring) for ring in rings if len(ring) > 2
            )
        return self._outlines[char]


class _PolygonPen(BasePen):  # type: ignore[misc]
    def __init__(self, glyphs: Any) -> None:
        super().__init__(glyphs)
        self.rings: list[list[Point]] = []

    def _moveTo(self, point: Point) -> None:
        self.rings.append([point])

    def _lineTo(self, point: Point) -> None:
        if point != self.rings[-1][-1]:
            self.rings[-1].append(point)

    def _qCurveToOne(self, control: Point, end: Point) -> None:
        start = self.rings[-1][-1]
        for step in range(1, _CURVE_STEPS + 1):
            t = step / _CURVE_STEPS
            x, y = ((1 - t) ** 2 * a + 2 * t * (1 - t) * b + t * t * c for a, b, c in zip(start, control, end))
            self._lineTo((x, y))


@lru_cache(maxsize=16)
def _load(path: Path, modified: int) -> Font:
    """`modified` is only part of the cache's key."""
    return Font(path.name, path.read_bytes())


def load_font(path: Path) -> Font:
    return _load(path, path.stat().st_mtime_ns)
