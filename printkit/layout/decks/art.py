"""This module reads a deck's pictures. An SVG becomes pixels here, so nothing in it reaches a kit or a page."""

import base64
import binascii
import io
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps, ImageStat, UnidentifiedImageError

from printkit import limits
from printkit.errors import Cause, Place, Problem, quoted, refuse
from printkit.game.cards import Art
from printkit.layout.decks.svg_art import INLINE, lost_text, rendered
from printkit.layout.reading.paths import is_file, typed_path
from printkit.layout.reading.source import Reading

CARD_PIXELS = 900  # over 500 dpi at the largest size that a card's picture is drawn
COVER_PIXELS = 2000  # 300 dpi on A4
_FORMATS = ("PNG", "JPEG", "WEBP")
NO_PICTURE = "none"
_PALEST_INK = 240  # of 255


def is_no_picture(typed: str) -> bool:
    return typed.lower() == NO_PICTURE


def read_art(typed: str, place: Place | None, reading: Reading, longest_side: int = CARD_PIXELS) -> Art | None:
    """Reads a picture from a path beside the deck, or from the text that `inline` gives."""
    if not typed or is_no_picture(typed):
        return None
    try:
        if found := INLINE.match(typed):
            data = base64.b64decode(typed[found.end() :])
            return Art(data, _opened(data).size, place)
        path = typed_path(typed, place or Place(""))
        reading.files.append(path)
        if reading.forgives_pictures and not is_file(path):
            message = f"There is no picture {quoted(typed)}, so a placeholder is shown."
            reading.warnings.append(Problem(message, "Add it before you build.", place, code=Cause.MISSING_PICTURE))
            return _placeholder()
        data = reading.bytes_of(path, place, limits.PICTURE_BYTES)
        prepared = _prepared(data, path.suffix.lower() == ".svg", longest_side)
        reading.warnings += [replace(each, place=place) for each in prepared.warnings]
        return Art(prepared.data, prepared.pixels, place)
    except (OSError, ValueError, SyntaxError, RecursionError, binascii.Error, Image.DecompressionBombError) as error:
        reason = "it is no PNG, JPEG, WebP or SVG" if isinstance(error, UnidentifiedImageError) else str(error)
        remedy = f"Save it as a plain PNG, JPEG, WebP or SVG, of at most {limits.PICTURE_PIXELS // 10**6} megapixels."
        raise refuse(f"Can't use the picture {quoted(typed)}: {reason}.", remedy, place) from None


def _placeholder() -> Art:
    """Returns a gray square that is crossed out."""
    side = COVER_PIXELS  # so that it is never said to blur
    image = Image.new("L", (side, side), 225)
    for ends in ((0, 0, side, side), (0, side, side, 0)):
        ImageDraw.Draw(image).line(ends, fill=120, width=side // 40)
    buffer = io.BytesIO()
    image.convert("RGB").save(buffer, "PNG")
    return Art(buffer.getvalue(), image.size)


def inline(art: Art | None) -> str | None:
    kind = "png" if art and art.data.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(art.data).decode()}" if art else None


def _opened(data: bytes) -> Image.Image:
    image = Image.open(io.BytesIO(data), formats=_FORMATS)
    if image.width * image.height > limits.PICTURE_PIXELS:
        raise ValueError(f"it has {image.width} × {image.height} pixels")
    image.load()
    return image


class _Prepared(NamedTuple):
    data: bytes
    pixels: tuple[int, int]
    warnings: tuple[Problem, ...]


@lru_cache(maxsize=64)  # the preview loads a deck's pictures again after every save
def _prepared(data: bytes, is_svg: bool, longest_side: int) -> _Prepared:
    source = _opened(rendered(data, longest_side) if is_svg else data)
    image = ImageOps.exif_transpose(source) or source
    if image.mode.startswith("I"):  # 16 bits of gray
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    buffer = io.BytesIO()
    image.save(buffer, "JPEG" if source.format in ("JPEG", "MPO") else "PNG", quality=92)
    warnings = list(lost_text(data)) if is_svg else []
    if not warnings and _is_blank_on_paper(image):
        warnings.append(Problem("This picture is white or empty, so it prints as nothing.", "Give it a darker color."))
    return _Prepared(buffer.getvalue(), image.size, tuple(warnings))


def _is_blank_on_paper(image: Image.Image) -> bool:
    printed = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return all(darkest > _PALEST_INK for darkest, _ in ImageStat.Stat(printed).extrema)
