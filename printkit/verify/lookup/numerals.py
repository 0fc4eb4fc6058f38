"""This module checks that a stack shows each card's own numeral, in whatever order it is stacked."""

import io
from functools import cache, reduce

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageFont

from printkit import resources
from printkit.game.codes import DIGITS, VALUES
from printkit.verify.kit_files import KitFiles
from printkit.verify.lookup.punch_cards import Family
from printkit.verify.plates import SNAP, Plate
from printkit.verify.readers.frames import Floats

_SAMPLES = (16, 24)


@cache  # saves 130 ms of a default build
def _numerals(font: bytes, index: int) -> dict[int, NDArray[np.bool_]]:
    face = ImageFont.truetype(io.BytesIO(font), 96, index)
    masks = {value: face.getmask(str(value)) for value in VALUES}
    images = {value: Image.frombytes("L", mask.size, bytes(mask)) for value, mask in masks.items()}
    return {value: np.asarray(image.crop(image.getbbox()).resize(_SAMPLES)) > 127 for value, image in images.items()}


def _engraved_value(rings: list[Floats], font: bytes, index: int) -> int | None:
    """Reads an engraved numeral. It is the rightmost figure, since the digit's shape stands to its left."""
    if not rings:
        return None
    start = min(ring[:, 0].max() for ring in rings)
    figure = [ring for ring in rings if ring[:, 0].min() > start] or rings
    points = np.concatenate(figure)
    spans = zip(points.min(axis=0), points.max(axis=0), _SAMPLES)
    xs, ys = np.meshgrid(*(low + (np.arange(count) + 0.5) / count * (high - low) for low, high, count in spans))
    ink = reduce(np.logical_xor, (shapely.contains_xy(shapely.Polygon(ring), xs, ys) for ring in figure))
    mismatch, value = min((float((mask != ink).mean()), value) for value, mask in _numerals(font, index).items())
    return value if mismatch < 0.2 else None


def check_numerals(kit: KitFiles, family: Family, every: Family, grid_top: float) -> None:
    """Checks the numerals of a family. `every` has this family's cards, and all that they may be stacked with."""
    for digit in DIGITS:
        others = [plate for (other, _), plates in every.shapes.items() if other != digit for plate in plates]
        if len({plate.part.digit for plate in others}) < len(DIGITS) - 1:
            continue
        header = shapely.box(0, 0, others[0].size[0], grid_top)
        covered = shapely.union_all([plate.material.intersection(header) for plate in others], grid_size=SNAP)
        free = header.difference(covered, grid_size=SNAP)
        own = [plate for plate in family.copies if plate.part.digit == digit]
        if own:  # its window or its tab, rather than a clipped corner
            window = max(
                shapely.get_parts(free.intersection(own[0].outline, grid_size=SNAP)), key=shapely.area, default=free
            )
        for plate in own:
            if window.is_empty or not _shows_its_value(kit, plate, window.bounds):
                kit.report.fail(
                    f"the other cards' windows don't show a {plate.part.value} on it.", plate.file, plate.name
                )


def _shows_its_value(kit: KitFiles, plate: Plate, window: tuple[float, ...]) -> bool:
    left, top, right, bottom = window
    if plate.words is not None and not plate.is_film:
        seen = [word.text for word in plate.words if left < word.left < word.right < right and top < word.y < bottom]
        return seen == [str(plate.part.value)]
    settings = plate.made_with
    if not (settings.profile.engrave or plate.is_film):
        return True
    name = settings.fonts.file("number")
    font = kit.read(name) if "/" in name else (resources.FONTS / name).read_bytes()
    rings = [ring for ring in plate.engraving if (ring > (left, top)).all() and (ring < (right, bottom)).all()]
    return _engraved_value(rings, font, settings.fonts.index("number")) == plate.part.value
