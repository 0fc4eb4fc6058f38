"""A machine that prints and cuts from one image: that image must be the page and the cuts that were proven."""

import io
from functools import reduce

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from printkit.layout.kits.manifest import Trim
from printkit.layout.reading.papers import IMAGE_LIMITS, title_of
from printkit.verify.kit_files import KitFiles
from printkit.verify.readers.frames import Frame
from printkit.verify.readers.traces import Trace
from printkit.verify.report import Unreadable

_EDGE = 0.17  # how near a cut a pixel may be either way
_SLIT = 0.5
_MOST_WRONG_PIXELS = 5
_OTHER_SHADE = 110  # of 255


def check_image(kit: KitFiles, trim: Trim, file: str, cuts: list[Trace]) -> None:
    try:
        image = Image.open(io.BytesIO(kit.read(file))).convert("RGBA")
    except (OSError, Image.DecompressionBombError):
        raise Unreadable(kit.prefix + file, "the file is damaged") from None
    layout = kit.manifest.settings_of(trim.print)
    page = kit.page(trim.print, trim.page)
    limits = IMAGE_LIMITS.get(title_of(layout.paper), IMAGE_LIMITS["A4"])
    if any(side > most for side, most in zip(sorted(trim.box[2:]), limits)):
        kit.report.fail("it is larger than its software can print.", kit.prefix + file)
    frame = Frame(trim.box, 0, page.size, layout.printer.scale)
    per_mm = image.width / trim.box[2]
    proven = page.pixels(frame, per_mm)
    if abs(proven.shape[0] - image.height) > 1:
        kit.report.fail("its height doesn't go with its width.", kit.prefix + file)
        return
    paths = [each._replace(points=frame.local(each.points)) for each in cuts if each.stroke != layout.profile.score]
    solid, waste = _surely(paths, image.size, per_mm)
    is_opaque = np.asarray(image.getchannel("A")) > 127
    if (solid & ~is_opaque).sum() + (waste & is_opaque).sum() > _MOST_WRONG_PIXELS:
        kit.report.fail(f"it is not transparent just where {trim.cut} cuts.", kit.prefix + file)
    # Blurred, since two renderings put an edge in different pixels.
    pair = (image.convert("L"), Image.fromarray(np.ascontiguousarray(proven)).resize(image.size))
    one, other = (np.asarray(each.reduce(2).filter(ImageFilter.BoxBlur(1)), np.int16) for each in pair)
    if ((np.abs(one - other) > _OTHER_SHADE) & solid[::2, ::2]).sum() > _MOST_WRONG_PIXELS:
        kit.report.fail(f"it doesn't show what page {trim.page} of {trim.print} does.", kit.prefix + file)


def _surely(paths: list[Trace], size: tuple[int, int], per_mm: float) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The pixels that are card, and those that are not."""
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
