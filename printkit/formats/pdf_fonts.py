"""Fonts in a PDF, and all else that needs reportlab's private attributes.

tests/test_pdf_writer.py checks what each is for, and pyproject.toml bounds reportlab's version.
"""

import io
import struct
from functools import cache
from types import SimpleNamespace
from typing import Any

import uharfbuzz as hb
from reportlab.pdfbase import pdfdoc, pdfmetrics

from printkit.chance import digest
from printkit.draw.fonts import Font, Glyph

_UNITS = 1000  # to the em
_NO_TEXT = "\u200b"
_CMAP_BATCH = 100
_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"gvar", b"fvar", b"avar", b"HVAR", b"MVAR", b"STAT", b"vhea", b"vmtx")
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


def blank_font() -> str:
    """Registers a font of which reportlab writes nothing, and returns its name.

    A canvas must start with some font, and would otherwise list a Helvetica that is not embedded.
    """
    name = "printkit"
    font = SimpleNamespace(fontName=name, face=SimpleNamespace(name=name), _dynamicFont=True, _multiByte=True)
    pdfmetrics.registerFont(font)
    return name


def reference(canvas: Any, pdf_object: Any) -> Any:
    """Adds an object to the canvas's file, and returns a reference to it."""
    return canvas._doc.Reference(pdf_object)


def _list_font(canvas: Any, name: str, font: Any) -> None:
    """Lets every page use a font under this name. reportlab can't embed glyphs that shaping has chosen."""
    canvas._doc.idToObject[pdfdoc.BasicFonts].dict[name] = font


def use_form(canvas: Any, form: str) -> str:
    """Lists a form among the resources of the page at hand, and returns the name to draw it by."""
    if form not in canvas._formsinuse:
        canvas._formsinuse.append(form)
    return str(canvas._doc.getXObjectName(form))


def with_opacity(image: Any, opacity: Any) -> Any:
    """Returns a reader of an image that is as opaque as a gray one is light. reportlab does this only for RGB."""
    from reportlab.lib.utils import ImageReader

    reader = ImageReader(image)
    reader.getRGBData()  # which would reset the mask later
    reader._dataA = ImageReader(opacity)
    return reader


class EmbeddedFont:
    """One font in one file. A glyph gets a code for each text that it stands for, so text can be read."""

    def __init__(self, font: Font, name: str) -> None:
        self.font = font
        self.name = name
        self._codes: dict[tuple[int, str], int] = {(0, ""): 0}
        self._shown_glyph = cache(self._glyph)  # saves 100 ms of a default build

    def _width(self, glyph: int) -> int:
        return round(float(self.font.shaper.get_glyph_h_advance(glyph) * _UNITS / self.font.em))

    def operators(self, text: str, is_rtl: bool, size: float) -> str:
        shown = "".join(map(self._shown_glyph, self.font.glyphs(text, is_rtl))).replace("><", "")
        if "{" in shown:  # a mark that is raised, which takes the size
            pieces = shown.replace("}", "{").split("{")
            shown = "".join(f"] TJ {float(each) * size:.3f} Ts [" if at % 2 else each for at, each in enumerate(pieces))
        return f"/{self.name} {size:.4f} Tf [{shown}] TJ"

    def _glyph(self, glyph: Glyph) -> str:
        code = self._codes.setdefault((glyph.id, glyph.text), len(self._codes))
        before = round(-glyph.right * _UNITS)
        after = self._width(glyph.id) - round(glyph.advance * _UNITS) - before
        shown = f"<{code:04x}>" if not glyph.up else f"{{{glyph.up}}}<{code:04x}>{{0}}"
        return _shift(before) + shown + _shift(after)

    def add_to(self, canvas: Any) -> None:
        font = self.font
        glyphs = [glyph for glyph, _ in self._codes]
        data, new_ids = (_subset if "glyf" in font.face.table_tags else _as_truetype)(font, sorted(set(glyphs)))
        tag = "".join(chr(ord("A") + digest(at, self.name, *glyphs) % 26) for at in range(6))
        name = pdfdoc.PDFName(f"{tag}+{''.join(filter(_is_plain, font.face.get_name(6) or self.name))}")
        extents = font.shaper.get_font_extents("ltr")
        scale = _UNITS / font.em
        ascent, descent = _line_extents(extents.ascender, extents.descender)

        def stream(content: bytes, **entries: object) -> Any:
            return reference(canvas, pdfdoc.PDFStream(pdfdoc.PDFDictionary(entries), content, [pdfdoc.PDFZCompress]))

        def record(**entries: object) -> Any:
            return reference(canvas, pdfdoc.PDFDictionary(entries))

        box = [round(side * scale) for side in struct.unpack_from(">4h", font.face.reference_table("head").data, 36)]
        descriptor = record(
            Type="/FontDescriptor", FontName=name, Flags=4, FontBBox=pdfdoc.PDFArray(box), ItalicAngle=0, StemV=80,
            Ascent=ascent, Descent=descent, CapHeight=ascent, FontFile2=stream(data, Length1=len(data)),
        )  # fmt: skip
        descendant = record(
            Type="/Font", Subtype="/CIDFontType2", BaseFont=name, FontDescriptor=descriptor,
            CIDSystemInfo="<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
            W=f"[0 [{' '.join(str(self._width(glyph)) for glyph in glyphs)}]]",
            CIDToGIDMap=stream(b"".join(new_ids[glyph].to_bytes(2, "big") for glyph in glyphs)),
        )  # fmt: skip
        whole = record(
            Type="/Font", Subtype="/Type0", BaseFont=name, Encoding="/Identity-H",
            DescendantFonts=pdfdoc.PDFArray([descendant]), ToUnicode=stream(self._text_map()),
        )  # fmt: skip
        _list_font(canvas, self.name, whole)

    def _text_map(self) -> bytes:
        pairs = [
            f"<{code:04x}> <{(text or _NO_TEXT).encode('utf-16-be').hex()}>" for (_, text), code in self._codes.items()
        ]
        batches = (pairs[start : start + _CMAP_BATCH] for start in range(1, len(pairs), _CMAP_BATCH))
        return _CMAP.format(
            "\n".join(f"{len(each)} beginbfchar {' '.join(each)} endbfchar" for each in batches)
        ).encode()


def _shift(units: int) -> str:
    return f" {units} " if units else ""


def _is_plain(char: str) -> bool:
    return char.isascii() and (char.isalnum() or char == "-")


def _line_extents(ascent: int, descent: int) -> tuple[int, int]:
    """Returns extents of one em in all, so that the box that a reader gives a character keeps off other lines."""
    above = round(_UNITS * ascent / (ascent - descent)) if ascent > descent else 800
    return above, above - _UNITS


def _subset(font: Font, glyphs: list[int]) -> tuple[bytes, dict[int, int]]:
    wanted = hb.SubsetInput()
    wanted.glyph_set.update(glyphs)
    wanted.drop_table_tag_set.update(int.from_bytes(tag, "big") for tag in _UNUSED_TABLES)
    plan = hb.SubsetPlan(font.face, wanted)
    return plan.execute().blob.data, dict(plan.old_to_new_glyph_mapping.items())


def _as_truetype(font: Font, glyphs: list[int]) -> tuple[bytes, dict[int, int]]:
    """Converts PostScript outlines, so that every reader and printer meets just one kind of font."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    outlines = {}
    builder = FontBuilder(font.em)
    buffer = io.BytesIO()
    for glyph in glyphs:
        pen = TTGlyphPen(None)
        font.shaper.draw_glyph_with_pen(glyph, Cu2QuPen(pen, font.em / _UNITS / 2, reverse_direction=True))
        outlines[f"g{glyph}"] = pen.glyph()
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap({})
    builder.setupGlyf(outlines)
    widths = map(font.shaper.get_glyph_h_advance, glyphs)
    builder.setupHorizontalMetrics({name: (width, each.xMin) for (name, each), width in zip(outlines.items(), widths)})
    builder.setupHorizontalHeader(ascent=font.em)
    builder.setupPost(keepGlyphNames=False)
    builder.updateHead(created=0, modified=0)
    builder.font.recalcTimestamp = False
    builder.save(buffer)
    return buffer.getvalue(), {glyph: index for index, glyph in enumerate(glyphs)}
