"""This module turns a designer's SVG into pixels, and refuses one whose text those would lack."""

import re
from xml.etree import ElementTree

from printkit import resources
from printkit.errors import quoted, refuse

INLINE = re.compile(r"data:image/(?:png|jpeg);base64,")
_ACTIVE = ("script", "foreignObject")
_CSS_COLOR = r"[^(),]*(?:\([^()]*\))?"
_LIGHT_OR_DARK = re.compile(rf"light-dark\(({_CSS_COLOR}),{_CSS_COLOR}\)")  # draw.io's colors, which resvg doesn't know
_TO_PATHS = "Convert its text to paths (in Inkscape: Path, Object to Path)."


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
