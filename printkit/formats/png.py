"""PNG, rendered from a PDF.

Pillow's own quantizers shift flat colors, and merge a pale tint with white. Here the common colors stay exact, and only
the blends along their edges move.
"""

import io
from collections.abc import Iterator

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from PIL.PngImagePlugin import PngInfo

from printkit.resources import STAMP

_MOST_COLORS = 255  # which leaves one entry to be transparent
_SHADES = 1 << 15  # of five bits a channel. The colors of one shade share an entry


def indexed(pixels: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Takes rows of red, green, blue and an unused byte. Returns each pixel's index, and the palette."""
    numbers, lengths = _runs(pixels.view("<u4").ravel())
    distinct, color_of_run = np.unique(numbers, return_inverse=True)
    areas = np.bincount(color_of_run, lengths)
    shades = _shades_of(distinct)
    counts = np.bincount(shades, areas, minlength=_SHADES)
    commonest_first = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    colors = _color_of_each_shade(distinct, areas, shades)[commonest_first]
    palette = colors[:_MOST_COLORS]
    entry_of_shade = np.zeros(_SHADES, np.uint8)
    entry_of_shade[commonest_first] = _nearest(colors, palette)
    shade_of_run = shades[color_of_run]
    return np.repeat(entry_of_shade[shade_of_run], lengths).reshape(pixels.shape[:2]), palette


def _runs(numbers: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """Returns the value and the length of each run. A page has about a tenth as many runs as pixels."""
    starts = np.append(0, np.flatnonzero(numbers[1:] != numbers[:-1]) + 1)
    return numbers[starts], np.diff(starts, append=len(numbers))


def _nearest(colors: NDArray[np.uint8], palette: NDArray[np.uint8]) -> NDArray[np.uint8]:
    differences = (colors[:, None, channel].astype(np.int16) - palette[:, channel] for channel in range(3))
    return np.asarray(np.argmin(sum(map(np.abs, differences)), axis=1), np.uint8)


def _shades_of(numbers: NDArray[np.uint32]) -> NDArray[np.intp]:
    red, green, blue, _ = (numbers.view(np.uint8).reshape(-1, 4) >> 3).T.astype(np.uint16)
    return np.asarray(red << 10 | green << 5 | blue, np.intp)


def _color_of_each_shade(
    numbers: NDArray[np.uint32], areas: NDArray[np.number], shades: NDArray[np.intp]
) -> NDArray[np.uint8]:
    """Returns the color that covers the most in each shade. Where a shade has a flat color, that is the one."""
    largest = np.zeros(_SHADES)
    np.maximum.at(largest, shades, areas)
    is_largest = areas == largest[shades]
    chosen = np.zeros(_SHADES, "<u4")
    chosen[shades[is_largest]] = numbers[is_largest]
    return chosen.view(np.uint8).reshape(-1, 4)[:, :3]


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
