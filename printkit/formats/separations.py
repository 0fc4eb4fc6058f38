"""This module gives colors as a press takes them. It has no ICC profile, so a shop's proof must judge the hues."""

import numpy as np
from PIL import Image

from printkit.drawing.colors import Paint, lightness

DIE_LINE = "CutContour"  # the name that shops' software knows as a cut
SMALL_TEXT = 3.3  # mm, a little over 9 pt
_NEUTRAL = 0.14  # the widest spread of channels that is still a gray
_MARKS = ("tick", "cross", "cut")


def cmyk(paint: Paint, is_small: bool = False) -> tuple[float, float, float, float]:
    """Returns a paint's four inks. What is fine or gray takes black alone, to stay sharp if the plates are off
    register.
    """
    channels = [channel / 255 for channel in bytes.fromhex(paint.rgb[1:])]
    top = max(channels)
    light = lightness(paint.rgb)
    is_mark = paint.name in _MARKS
    if is_mark or (light < 0.2 and top - min(channels) < _NEUTRAL):
        return 0, 0, 0, 1
    if is_small or top - min(channels) < _NEUTRAL:
        return 0, 0, 0, 1 - light
    cyan, magenta, yellow = (1 - each / top for each in channels)
    return cyan, magenta, yellow, 1 - top


def cmyk_picture(image: Image.Image) -> Image.Image:
    """Returns a picture's four inks, by the same formula. Its grays take black alone."""
    channels = np.asarray(image.convert("RGB"), float)
    top = channels.max(axis=2, keepdims=True)
    colored = 255 * (top - channels) / np.maximum(top, 1)
    inks = np.concatenate([colored, 255 - top], axis=2).round().astype(np.uint8)
    return Image.frombytes("CMYK", image.size, inks.tobytes())
