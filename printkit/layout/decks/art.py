"""This module reads a deck's pictures. An SVG becomes pixels here, so nothing in it reaches a kit or a page."""

import base64
import binascii
import io
import re
from functools import lru_cache
from xml.etree import ElementTree

from PIL import Image, ImageOps, UnidentifiedImageError

from printkit import limits, resources
from printkit.errors import Place, quoted, refuse
from printkit.game.cards import Art
from printkit.layout.reading.paths import typed_path
from printkit.layout.reading.source import Reading
from printkit.layout.reading.text_files import read_bytes

_LONGEST_SIDE = 900  # pixels: over 500 dpi at the largest size that a picture is drawn
_INLINE = re.compile(r"data:image/(?:png|jpeg);base64,")
_FORMATS = ("PNG", "JPEG")
_ACTIVE = ("script", "foreignObject")


def read_art(typed: str, place: Place | None, reading: Reading) -> Art | None:
    """Reads a picture from a path beside the deck, or from the text that `inline` gives."""
    if not typed:
        return None
    try:
        if found := _INLINE.match(typed):
            data = base64.b64decode(typed[found.end() :])
            return Art(data, _opened(data).size, place)
        path = typed_path(typed, place or Place(""))
        reading.files.append(path)
        return Art(*_prepared(read_bytes(path, place, limits.PICTURE_BYTES), path.suffix.lower() == ".svg"), place)
    except (OSError, ValueError, SyntaxError, RecursionError, binascii.Error, Image.DecompressionBombError) as error:
        reason = "it is no PNG, JPEG or SVG" if isinstance(error, UnidentifiedImageError) else str(error)
        remedy = f"Save it as a plain PNG, JPEG or SVG, of at most {limits.PICTURE_PIXELS // 10**6} megapixels."
        raise refuse(f"Can't use the picture {quoted(typed)}: {reason}.", remedy, place) from None


def inline(art: Art | None) -> str | None:
    kind = "png" if art and art.data.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(art.data).decode()}" if art else None


def _opened(data: bytes) -> Image.Image:
    image = Image.open(io.BytesIO(data), formats=_FORMATS)
    if image.width * image.height > limits.PICTURE_PIXELS:
        raise ValueError(f"it has {image.width} × {image.height} pixels")
    image.load()
    return image


@lru_cache(maxsize=64)  # the preview loads a deck's pictures again after every save
def _prepared(data: bytes, is_svg: bool) -> tuple[bytes, tuple[int, int]]:
    source = _opened(_rendered(data) if is_svg else data)
    image = ImageOps.exif_transpose(source) or source
    if image.mode.startswith("I"):  # 16 bits of gray
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.LANCZOS)
    buffer = io.BytesIO()
    image.save(buffer, "JPEG" if source.format in ("JPEG", "MPO") else "PNG", quality=92)
    return buffer.getvalue(), image.size


def _rendered(data: bytes) -> bytes:
    import resvg_py

    root = ElementTree.fromstring(data)  # which follows no outside entity
    for element in root.iter():
        if element.tag.rpartition("}")[2] in _ACTIVE:
            raise ValueError("it holds a script or a web page")
        links = (value for name, value in element.attrib.items() if name.rpartition("}")[2] == "href")
        is_link = element.tag.endswith("}a")  # which draws nothing
        if not is_link and any(not each.startswith("#") and not _INLINE.match(each) for each in links):
            raise ValueError("it refers to another file")
    fonts = sorted(map(str, resources.FONTS.glob("*.ttf")))
    return bytes(
        resvg_py.svg_to_bytes(
            ElementTree.tostring(root, encoding="unicode"),
            width=_LONGEST_SIDE,
            height=_LONGEST_SIDE,
            dpi=96,
            skip_system_fonts=True,
            font_files=fonts,
            font_family="Roboto",
            serif_family="Roboto",
            sans_serif_family="Roboto",
        )
    )
