"""This module turns a designer's SVG into pixels, and finds the text that those would lack."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree

from printkit import resources
from printkit.errors import Problem, quoted

INLINE = re.compile(r"data:image/(?:png|jpeg);base64,")
_ACTIVE = ("script", "foreignObject")
_TO_PATHS = "Convert its text to paths (in Inkscape: Path, Object to Path)."


def _tag(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def rendered(data: bytes, longest_side: int) -> bytes:
    import resvg_py

    root = ElementTree.fromstring(data)  # which follows no outside entity
    for element in root.iter():
        if _tag(element) in _ACTIVE:
            raise ValueError("it holds a script or a web page")
        links = (value for name, value in element.attrib.items() if name.rpartition("}")[2] == "href")
        is_link = _tag(element) == "a"  # which draws nothing
        if not is_link and any(not each.startswith("#") and not INLINE.match(each) for each in links):
            raise ValueError("it refers to another file")
    return bytes(
        resvg_py.svg_to_bytes(
            ElementTree.tostring(root, encoding="unicode"),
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


def lost_text(data: bytes) -> Iterator[Problem]:
    """Yields a warning for each kind of text that rendering drops."""
    import uharfbuzz as hb  # commands that draw nothing needn't wait for it

    elements = list(ElementTree.fromstring(data).iter())
    flowed = "".join(text for each in elements if _tag(each) == "flowRoot" for text in each.itertext()).strip()
    if flowed:
        yield Problem(f"This picture's flowed text {quoted(flowed)} won't be printed.", _TO_PATHS)
    typed = [char for each in elements if _tag(each) == "text" for char in "".join(each.itertext())]
    if typed:
        known = {code for path in resources.FONTS.glob("*.ttf") for code in hb.Face(path.read_bytes()).unicodes}
        lacking = dict.fromkeys(char for char in typed if char.isprintable() and ord(char) not in known)
        lacking.pop("\ufe0f", None)
        if lacking:
            yield Problem(f"No built-in font has {quoted(''.join(lacking))} of this picture's text.", _TO_PATHS)
