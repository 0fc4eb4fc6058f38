"""This module holds every use of reportlab's private attributes.

tests/test_pdf_writer.py checks what each is for, and pyproject.toml bounds reportlab's version.
"""

from types import SimpleNamespace
from typing import Any

from reportlab.pdfbase import pdfdoc, pdfmetrics


def blank_font() -> str:
    """Registers a font of which reportlab writes nothing, and returns its name.

    A canvas must start with some font, and would otherwise list a Helvetica that is not embedded.
    """
    name = "printkit"
    font = SimpleNamespace(fontName=name, face=SimpleNamespace(name=name), _dynamicFont=True, _multiByte=True)
    pdfmetrics.registerFont(font)
    return name


def reference(canvas: Any, pdf_object: Any) -> Any:
    """Adds an object to the canvas's file, and returns a reference to it."""
    return canvas._doc.Reference(pdf_object)


def list_font(canvas: Any, name: str, font: Any) -> None:
    """Lets every page use a font under this name. reportlab can't embed glyphs that shaping has chosen."""
    canvas._doc.idToObject[pdfdoc.BasicFonts].dict[name] = font


def use_form(canvas: Any, form: str) -> str:
    """Lists a form among the resources of the page at hand, and returns the name to draw it by."""
    if form not in canvas._formsinuse:
        canvas._formsinuse.append(form)
    return str(canvas._doc.getXObjectName(form))


def with_opacity(image: Any, opacity: Any) -> Any:
    """Returns a reader of an image that is as opaque as a gray one is light. reportlab does this only for RGB."""
    from reportlab.lib.utils import ImageReader

    reader = ImageReader(image)
    reader.getRGBData()  # which would reset the mask later
    reader._dataA = ImageReader(opacity)
    return reader
