"""This module checks that an image to print and cut from shows the page and the cuts that were proven."""

import io
from functools import reduce

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from printkit.layout.kits.manifest import Trim
from printkit.layout.reading.papers import title_of
from printkit.verify.kit_files import KitFiles
from printkit.verify.readers.frames import Frame
from printkit.verify.readers.traces import Trace
from printkit.verify.report import Unreadable

_EDGE = 0.17  # how near a cut a pixel may be either way
_SLIT = 0.5
_MOST_WRONG_PIXELS = 5
_OTHER_SHADE = 110  # of 255
_NO_DIFFERENCE = 128
_LARGEST = {"Letter": (188.9, 252.4), "A4": (182.8, 269.7)}  # that the software prints


def check_image(kit: KitFiles, trim: Trim, file: str, cuts: list[Trace]) -> None:
    image = _opened(kit, file)
    layout = kit.manifest.settings_of(trim.print)
    page = kit.page(trim.print, trim.page)
    _, _, width, height = trim.box
    largest = _LARGEST.get(title_of(layout.paper), _LARGEST["A4"])
    if any(side > most for side, most in zip(sorted((width, height)), largest)):
        kit.report.fail("it is larger than its software can print.", kit.prefix + file)
    frame = Frame(trim.box, 0, page.size, layout.printer.scale)
    per_mm = image.width / width
    if abs(round(height * per_mm) - image.height) > 1:
        kit.report.fail("its height doesn't go with its width.", kit.prefix + file)
        return
    paths = [each._replace(points=frame.local(each.points)) for each in cuts if each.stroke != layout.profile.score]
    solid, waste = _surely(paths, image.size, per_mm)
    is_opaque = np.asarray(image.getchannel("A")) > 127
    if np.count_nonzero((solid & ~is_opaque) | (waste & is_opaque)) > _MOST_WRONG_PIXELS:
        kit.report.fail(f"it is not transparent just where {trim.cut} cuts.", kit.prefix + file)
    proven = Image.fromarray(page.pixels(frame, per_mm)).crop((0, 0, *image.size))
    if _count_unlike(image.getchannel("L"), proven, solid) > _MOST_WRONG_PIXELS:
        kit.report.fail(f"it doesn't show what page {trim.page} of {trim.print} does.", kit.prefix + file)


def _opened(kit: KitFiles, file: str) -> Image.Image:
    """Returns the image in gray, with its transparency."""
    try:
        return Image.open(io.BytesIO(kit.read(file))).convert("LA")
    except (OSError, Image.DecompressionBombError):
        raise Unreadable(kit.prefix + file, "the file is damaged") from None


def _count_unlike(shown: Image.Image, proven: Image.Image, solid: NDArray[np.bool_]) -> int:
    """Counts the spots of card that differ. It blurs first, since two renderings put an edge in different pixels."""
    halved_difference = ImageChops.subtract(shown, proven, scale=2, offset=_NO_DIFFERENCE)
    blurred = np.asarray(halved_difference.reduce(2).filter(ImageFilter.BoxBlur(1)), np.int16)
    is_different = 2 * np.abs(blurred - _NO_DIFFERENCE) > _OTHER_SHADE
    return int(np.count_nonzero(is_different & solid[::2, ::2]))


def _surely(paths: list[Trace], size: tuple[int, int], per_mm: float) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Returns the pixels that are surely card, and those that surely are not."""
    cards = reduce(
        shapely.symmetric_difference, (shapely.Polygon(each.points) for each in paths if each.closed), shapely.Polygon()
    )
    slits = shapely.union_all([shapely.LineString(each.points).buffer(_SLIT) for each in paths if not each.closed])
    masks = []
    for shape in (cards.buffer(-_EDGE).difference(slits), cards.buffer(_EDGE)):
        mask = Image.new("1", size)
        for polygon in shapely.get_parts(shape):
            for index, ring in enumerate(shapely.get_rings(polygon)):
                ImageDraw.Draw(mask).polygon((shapely.get_coordinates(ring) * per_mm - 0.5).ravel().tolist(), not index)
        masks.append(np.asarray(mask))
    return masks[0], ~masks[1]
