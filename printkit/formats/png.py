"""This module makes pictures of pages."""

import io
from collections.abc import Iterator

import pypdfium2
from PIL import Image, ImageDraw
from PIL.PngImagePlugin import PngInfo

from printkit.formats.palettes import indexed
from printkit.resources import STAMP


def encode_png(image: Image.Image, dots_per_inch: int | None = None, effort: int = 1) -> bytes:
    info = PngInfo()
    buffer = io.BytesIO()
    info.add_text("Software", STAMP)
    image.save(buffer, "PNG", pnginfo=info, compress_level=effort, dpi=dots_per_inch and (dots_per_inch, dots_per_inch))
    return buffer.getvalue()


def page_png(pdf: bytes, page: int, pixels: int) -> bytes:
    """Renders one page, counted from 1, so that its longer side has this many pixels."""
    document = pypdfium2.PdfDocument(pdf)
    try:
        sheet = document[page - 1]
        return encode_png(sheet.render(scale=pixels / max(sheet.get_size()), rev_byteorder=True).to_pil())
    finally:
        document.close()


def cutout_pngs(art: bytes, mask: bytes, dots_per_inch: int) -> Iterator[bytes]:
    """Renders each page of one PDF, transparent where the first page of another is white."""
    scale = dots_per_inch / 72
    with pypdfium2.PdfDocument(art) as pages, pypdfium2.PdfDocument(mask) as stencil:
        is_cut_away = stencil[0].render(scale=scale, grayscale=True).to_numpy().squeeze() > 127
        for page in pages:
            indices, palette = indexed(page.render(scale=scale, rev_byteorder=True, prefer_bgrx=True).to_numpy())
            clear = len(palette)
            indices[is_cut_away] = clear
            image = Image.fromarray(indices)
            image.putpalette([*palette.ravel().tolist(), 255, 255, 255])
            image.info["transparency"] = clear
            yield encode_png(image, dots_per_inch, effort=2)


def sized_png(pdf: bytes, dots_per_inch: int, corner_radius: float = 0) -> bytes:
    """Renders the first page, with each side rounded to the nearest pixel. The radius is in millimeters."""
    with pypdfium2.PdfDocument(pdf) as document:
        width, height = (round(side * dots_per_inch / 72) for side in document[0].get_size())
        image = document[0].render(scale=dots_per_inch / 72, rev_byteorder=True).to_pil()
    image = image.crop((0, 0, width, height))
    if corner_radius:
        image.putalpha(_rounded_mask(image.size, corner_radius * dots_per_inch / 25.4))
    return encode_png(image, dots_per_inch)


def _rounded_mask(size: tuple[int, int], radius: float) -> Image.Image:
    """Draws the shape larger and shrinks it, since Pillow's own edges are jagged."""
    larger = 3
    mask = Image.new("L", (size[0] * larger, size[1] * larger))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * larger, fill=255)
    return mask.reduce(larger)
