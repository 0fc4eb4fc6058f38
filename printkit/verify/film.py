"""This module finds what is clear on a punch card of film, from its rendered page."""

import math
from typing import Any, NamedTuple

import contourpy
import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw

from printkit.layout.kits.manifest import Placement
from printkit.verify.kit_files import KitFiles
from printkit.verify.readers.frames import Floats
from printkit.verify.strays import header_bottom

_PIXELS = 12  # to the millimeter. Soft edges then give a place to a hundredth of a millimeter
_PARTING_LINE = 0.7  # a band this wide along the outline may be clear
_BLACK = 24  # of 255
_CLEAR = 240
_SMALLEST_WINDOW = 0.8  # of a window's area. What is clear in the header and smaller is lettering


class FilmCard(NamedTuple):
    openings: list[Floats]
    lettering: list[Floats]  # which is clear too
    has_gray: bool  # which would neither hide a mark nor show it


def read_film(kit: KitFiles, part: Placement, outline: Floats) -> FilmCard:
    pixels = kit.page(part.file, part.page).pixels(kit.frame_of(part), _PIXELS)
    corners = (outline * _PIXELS - 0.5).ravel().tolist()
    card = Image.new("1", (pixels.shape[1], pixels.shape[0]))
    ImageDraw.Draw(card).polygon(corners, fill=1)
    ImageDraw.Draw(card).line(corners, fill=0, width=round(_PARTING_LINE * _PIXELS), joint="curve")
    light = np.where(np.asarray(card), pixels, 0)

    edges = contourpy.contour_generator(z=light, line_type="Separate").lines(255 / 2)
    rings = [(np.asarray(edge) + 0.5) / _PIXELS for edge in edges]
    figures = [shapely.Polygon(ring).simplify(0.004) for ring in rings]
    punch = kit.manifest.settings_of(part.file).punch
    header = header_bottom(kit, part)
    window = _SMALLEST_WINDOW * math.prod(punch.window)
    openings = [each for each in figures if each.bounds[3] > header or each.area > window]
    lettering = [each for each in figures if each not in openings]

    gray = (light > _BLACK) & (light < _CLEAR)
    patches = sliding_window_view(gray[round(header * _PIXELS) :], (3, 3))  # an edge is gray for one pixel only
    is_a_patch = patches.all(axis=(2, 3))
    return FilmCard(_rings(openings), _rings(lettering), bool(is_a_patch.any()))


def _rings(figures: list[Any]) -> list[Floats]:
    return [np.array(each.exterior.coords) for each in figures]
