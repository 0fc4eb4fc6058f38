"""Pictures of pages."""

import io

import pypdfium2
from PIL.Image import Image
from PIL.PngImagePlugin import PngInfo

from printkit.resources import STAMP


def encode_png(image: Image) -> bytes:
    info, buffer = PngInfo(), io.BytesIO()
    info.add_text("Software", STAMP)
    image.save(buffer, "PNG", pnginfo=info, compress_level=2)
    return buffer.getvalue()


def page_png(pdf: bytes, page: int, pixels: int) -> bytes:
    """`pixels` is the length of the longer side, and `page` counts from 1."""
    document = pypdfium2.PdfDocument(pdf)
    try:
        sheet = document[page - 1]
        return encode_png(sheet.render(scale=pixels / max(sheet.get_size()), rev_byteorder=True).to_pil())
    finally:
        document.close()
