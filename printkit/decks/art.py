"""A deck's pictures. An SVG becomes pixels here, so nothing in it reaches a kit or a page."""

import base64
import binascii
import io
import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from xml.etree import ElementTree

from PIL import Image, ImageChops, ImageCms, ImageDraw, ImageOps, ImageStat, UnidentifiedImageError

from printkit import limits, resources
from printkit.config.files import is_file, typed_path
from printkit.config.trees import Reading
from printkit.errors import Cause, Location, Problem, located, quoted, refuse
from printkit.game.cards import Art

CARD_PIXELS = 900  # over 500 dpi at the largest size that a card's picture is drawn
COVER_PIXELS = 2000  # 300 dpi on A4
_FORMATS = ("PNG", "JPEG", "WEBP")
NO_PICTURE = "none"
_PALEST_INK = 240  # of 255
INLINE = re.compile(r"data:image/(?:png|jpeg);base64,")
_ACTIVE = ("script", "foreignObject")
_CSS_COLOR = r"[^(),]*(?:\([^()]*\))?"
_LIGHT_OR_DARK = re.compile(rf"light-dark\(({_CSS_COLOR}),{_CSS_COLOR}\)")  # draw.io's colors, which resvg doesn't know
_TO_PATHS = "Convert its text to paths (in Inkscape: Path, Object to Path)."


def is_no_picture(typed: str) -> bool:
    return typed.lower() == NO_PICTURE


def read_art(typed: str, place: Location | None, reading: Reading, longest_side: int = CARD_PIXELS) -> Art | None:
    """Reads a picture from a path beside the deck, or from the text that `inline` gives."""
    if not typed or is_no_picture(typed):
        return None
    try:
        if found := INLINE.match(typed):
            data = base64.b64decode(typed[found.end() :])
            return Art(data, _opened(data).size, place)
        path = typed_path(typed, place or Location(""))
        reading.files.append(path)
        if reading.forgives_pictures and not is_file(path):
            message = f"There is no picture {quoted(typed)}, so a placeholder is shown."
            reading.warnings.append(Problem(message, "Add it before you build.", place, code=Cause.MISSING_PICTURE))
            return _placeholder()
        data = reading.bytes_of(path, place, limits.PICTURE_BYTES)
        with located(place):
            return replace(_prepared(data, path.suffix.lower() == ".svg", longest_side), place=place)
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


@lru_cache(maxsize=64)  # the preview loads a deck's pictures again after every save
def _prepared(data: bytes, is_svg: bool, longest_side: int) -> Art:
    source = _opened(rendered(data, longest_side) if is_svg else data)
    image = ImageOps.exif_transpose(source) or source
    if image.mode.startswith("I"):  # 16 bits of gray
        image = image.point(lambda value: value / 256)
    image = _in_srgb(image)
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    buffer = io.BytesIO()
    image.save(buffer, "JPEG" if source.format in ("JPEG", "MPO") else "PNG", quality=92)
    if _is_blank_on_paper(image):
        raise refuse("This picture is white or empty, so it would print as nothing.", "Give it a darker color.")
    return Art(buffer.getvalue(), image.size)


def _in_srgb(image: Image.Image) -> Image.Image:
    """Applies a picture's color profile, as a browser does. Like one, it passes over a profile that makes no sense."""
    plain = image.convert("RGBA" if image.has_transparency_data else "RGB")
    with suppress(KeyError, OSError, TypeError, ImageCms.PyCMSError):
        profile = ImageCms.ImageCmsProfile(io.BytesIO(image.info["icc_profile"]))
        colors = image.convert({"GRAY": "L", "CMYK": "CMYK"}.get(profile.profile.xcolor_space.strip(), "RGB"))
        converted = ImageCms.profileToProfile(colors, profile, ImageCms.createProfile("sRGB"), outputMode="RGB")
        assert converted is not None
        if all(most <= 1 for _, most in ImageStat.Stat(ImageChops.difference(converted, plain.convert("RGB"))).extrema):
            return plain  # as printed cards have it, so they don't count as changed
        converted.info.clear()  # the new profile bears the time at which it was made
        if plain.mode == "RGBA":
            converted.putalpha(plain.getchannel("A"))
        return converted
    return plain


def _is_blank_on_paper(image: Image.Image) -> bool:
    printed = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return all(darkest > _PALEST_INK for darkest, _ in ImageStat.Stat(printed).extrema)


# SVG


def _tag(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def rendered(data: bytes, longest_side: int) -> bytes:
    import resvg_py

    root = ElementTree.fromstring(data)  # which follows no outside entity
    _use_the_fallbacks(root)
    _check_the_text(root)
    for element in root.iter():
        if _tag(element) in _ACTIVE:
            raise ValueError("it holds a script or a web page")
        links = (value for name, value in element.attrib.items() if name.rpartition("}")[2] == "href")
        is_link = _tag(element) == "a"  # which draws nothing
        if not is_link and any(not each.startswith("#") and not INLINE.match(each) for each in links):
            raise ValueError("it refers to another file")
    return bytes(
        resvg_py.svg_to_bytes(
            _LIGHT_OR_DARK.sub(r"\1", ElementTree.tostring(root, encoding="unicode")),
            width=longest_side,
            height=longest_side,
            dpi=96,
            skip_system_fonts=True,
            font_files=sorted(map(str, resources.FONTS.glob("*.ttf"))),
            font_family="Roboto",
            serif_family="Roboto",
            sans_serif_family="Roboto",
        )
    )


def _use_the_fallbacks(root: ElementTree.Element) -> None:
    """Drops each web page that has text or a picture to stand in for it, as draw.io writes its labels."""
    for switch in [each for each in root.iter() if _tag(each) == "switch"]:
        pages = [each for each in switch if _tag(each) == "foreignObject"]
        fallbacks = [each for each in switch if _tag(each) in ("text", "image", "g")]
        if any("svg-export-text-problems" in value for each in switch for value in each.attrib.values()):
            switch.clear()  # draw.io's notice to those who see the fallbacks
        for page in pages if fallbacks else ():
            shown = _text_of(fallbacks[0])
            if shown.endswith("...") and not _text_of(page).endswith("..."):
                remedy = "In draw.io, turn off Word Wrap and Formatted Text for it, or export a PNG."
                raise refuse(f"This picture's text {quoted(_text_of(page))} would be cut short.", remedy)
            switch.remove(page)


def _text_of(element: ElementTree.Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _check_the_text(root: ElementTree.Element) -> None:
    import uharfbuzz as hb  # commands that draw nothing needn't wait for it

    if flowed := " ".join(_text_of(each) for each in root.iter() if _tag(each) == "flowRoot").strip():
        raise refuse(f"This picture's flowed text {quoted(flowed)} can't be printed.", _TO_PATHS)
    if typed := "".join(_text_of(each) for each in root.iter() if _tag(each) == "text").replace("\ufe0f", ""):
        known = {code for path in resources.FONTS.glob("*.ttf") for code in hb.Face(path.read_bytes()).unicodes}
        if lacking := dict.fromkeys(char for char in typed if char.isprintable() and ord(char) not in known):
            raise refuse(f"No built-in font has {quoted(''.join(lacking))} of this picture's text.", _TO_PATHS)
