"""This module accounts for every stroke on a part that is cut: none is stray, and none that a knife must follow is
hidden.
"""

from collections.abc import Iterator

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from printkit.game.labels import Kind
from printkit.layout.kits.manifest import Placement
from printkit.verify.kit_files import KitFiles
from printkit.verify.readers.frames import Floats
from printkit.verify.readers.traces import Trace

_PIXELS = 6  # to the millimeter
_BORDER = 1.0
_INK = 240
_LINE_ROOM = 1.2  # a cut line's ink lies within a band this wide
_MOST_SPECKS = 3  # pixels


def header_bottom(kit: KitFiles, part: Placement) -> float:
    """Returns the height above which a punch card's numeral and key stand."""
    punch = kit.manifest.settings_of(part.file).punch
    return punch.window_top + punch.window[1] + 0.5


def cut_faults(kit: KitFiles, part: Placement, own: list[Trace]) -> Iterator[str]:
    profile = kit.manifest.settings_of(part.file).profile
    frame = kit.frame_of(part)
    has_folds = part.piece in ("net", "pocket", "criteria-net", "lid")
    for path in own:
        if path.stroke and path.stroke not in (profile.holes, profile.outlines, profile.score if has_folds else ""):
            yield f"it has a line in {path.stroke}, which is none of its cuts, and a cutter may still follow."
        elif path.dashed:
            yield "a cut on it is dashed, so it may not come free."
        elif path.fill and not path.stroke and path.fill != profile.engrave:
            yield f"it has a shape filled with {path.fill}, which is not the color to engrave."
        elif (
            not path.stroke
            and part.kind == Kind.PUNCH
            and frame.local(path.points)[:, 1].max() > header_bottom(kit, part)
        ):
            yield "something would be engraved across its holes."


def printed_faults(kit: KitFiles, part: Placement, own: list[Trace]) -> Iterator[str]:
    frame = kit.frame_of(part)
    solid = [path for path in own if path.stroke and not path.dashed and not path.is_pattern]
    slits = sum(not path.closed for path in solid)
    if part.kind == Kind.PUNCH:
        # The pattern lies under all else, so that it hides nothing.
        is_stray = slits or any(path.dashed for path in own) or any(path.is_pattern for path in own[1:])
    else:
        is_stray = slits > (part.guard == "key") or any(path.is_pattern for path in own)
    ink = kit.page(part.file, part.page).line_art(frame, _PIXELS, _BORDER) < _INK
    lines = [(frame.local(path.points) + _BORDER) * _PIXELS for path in solid]
    if not all(_shows(ink, line) for line in lines):
        yield "a line to cut along doesn't show on the page."
    if part.kind == Kind.PUNCH:
        unexplained = Image.fromarray(ink)
        for line in lines:
            ImageDraw.Draw(unexplained).line(line.ravel().tolist(), 0, round(_LINE_ROOM * _PIXELS), "curve")
        top = round((header_bottom(kit, part) + _BORDER) * _PIXELS)
        edge = round(2 * _BORDER * _PIXELS)
        is_stray = is_stray or np.asarray(unexplained)[top:-edge, edge:-edge].sum() > _MOST_SPECKS
    if is_stray:
        yield "it has a stray line or mark, which could be taken for a cut."


def _shows(ink: NDArray[np.bool_], line: Floats) -> bool:
    """Tells whether there is ink all along a line, with paper beside it."""
    points = shapely.get_coordinates(shapely.segmentize(shapely.LineString(line), _PIXELS)).astype(int)
    near = np.arange(-3, 4)[:, None]
    columns = (points[:, 0] + near).clip(0, ink.shape[1] - 1)
    rows = (points[:, 1] + near).clip(0, ink.shape[0] - 1)
    around = ink.take(rows[:, None] * ink.shape[1] + columns)
    return bool(around[2:5, 2:5].any(axis=(0, 1)).all() and around.all(axis=(0, 1)).mean() < 0.1)
