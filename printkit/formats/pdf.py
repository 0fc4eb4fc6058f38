"""PDF, for printers and for cutters."""

import io
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import Image
from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from printkit.draw.colors import Paint, lightness
from printkit.draw.fonts import Font
from printkit.draw.geometry import IDENTITY, Contour, Matrix, Rect
from printkit.draw.items import Drawing, Lettering, Page, Picture, Put, Role, Shape
from printkit.formats.cutting import CutJob
from printkit.formats.pdf_fonts import EmbeddedFont, blank_font, use_form, with_opacity
from printkit.resources import STAMP

DIE_LINE = "CutContour"  # the name that shops' software knows as a cut
SMALL_TEXT = 3.3  # mm, a little over 9 pt
_NEUTRAL = 0.14  # the widest spread of channels that is still a gray
_MARKS = ("tick", "cross", "cut")
_POINTS = 72 / 25.4
_FORM_MARGIN = 15.0  # for bleed, and for art that is centered on its origin
_DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge", "": "Simplex"}


# CMYK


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


def _cmyk_picture(image: Image.Image) -> Image.Image:
    """Returns a picture's four inks, by the same formula. Its grays take black alone."""
    channels = np.asarray(image.convert("RGB"), float)
    top = channels.max(axis=2, keepdims=True)
    colored = 255 * (top - channels) / np.maximum(top, 1)
    inks = np.concatenate([colored, 255 - top], axis=2).round().astype(np.uint8)
    return Image.frombytes("CMYK", image.size, inks.tobytes())


# Pages


def write_pdf(pages: Sequence[Page], title: str, flip: str = "", for_press: bool = False) -> bytes:
    """Returns the pages as one PDF.

    `flip` is the edge to ask a duplexer for. A file `for_press` is in CMYK, with its cut lines as a spot color.
    """
    rl_config.useA85 = 0
    buffer = io.BytesIO()
    canvas = Canvas(buffer, invariant=1, pdfVersion=(1, 7), initialFontName=blank_font(), pageCompression=1)
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator(STAMP)
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", _DUPLEX[flip])
    painter = _Painter(canvas, for_press)
    for page in pages:
        painter.define_forms(page.drawing)
    for page in pages:
        height = page.drawing.height
        canvas.setPageSize((page.drawing.width * _POINTS, height * _POINTS))
        if page.trim:
            canvas.setTrimBox(_pdf_box(page.trim, height))
            canvas.setBleedBox(_pdf_box(page.trim.inset(-page.bleed), height))
        canvas.addLiteral(f"{_POINTS:.8f} 0 0 {-_POINTS:.8f} 0 {height * _POINTS:.4f} cm 1 J 1 j")
        painter.paint(page.drawing, IDENTITY)
        canvas.showPage()
    for font in painter.fonts.values():
        font.add_to(canvas)
    canvas.save()
    return buffer.getvalue()


def write_cut_pdf(job: CutJob) -> bytes:
    shapes = (shape for _, layer in job.layers() for shape in layer)
    return write_pdf([Page(Drawing.of(job.sheet.size, shapes))], job.title)


def _pdf_box(box: Rect, height: float) -> list[float]:
    return [value * _POINTS for value in (box.x, height - box.bottom, box.right, height - box.y)]


class _Painter:
    def __init__(self, canvas: Any, for_press: bool) -> None:
        self.canvas = canvas
        self.for_press = for_press
        self.forms: dict[Drawing, str] = {}
        self.seen: set[Drawing] = set()
        self.fonts: dict[Font, EmbeddedFont] = {}

    def define_forms(self, drawing: Drawing) -> None:
        for item in drawing.items:
            if isinstance(item, Put) and item.drawing not in self.seen:
                inner = item.drawing
                self.seen.add(inner)
                self.define_forms(inner)
                if inner.shared:
                    name = str(len(self.forms))
                    self.canvas.beginForm(
                        name, -_FORM_MARGIN, -_FORM_MARGIN, inner.width + _FORM_MARGIN, inner.height + _FORM_MARGIN
                    )
                    self.canvas.addLiteral("1 J 1 j")
                    self.paint(inner, IDENTITY)
                    self.canvas.endForm()
                    self.forms[inner] = name

    def paint(self, drawing: Drawing, matrix: Matrix) -> None:
        canvas = self.canvas
        if not drawing.items:
            return
        canvas.addLiteral(f"q {_operands(matrix)} cm")
        for item in drawing.items:
            if isinstance(item, Shape) and self.for_press and item.role in (Role.HOLE, Role.OUTLINE):
                self.die_line(item)
            elif isinstance(item, Shape):
                canvas.addLiteral(_shape(item, self.for_press))
            elif isinstance(item, Lettering):
                self.write(item)
            elif isinstance(item, Picture):
                self.show(item)
            elif item.drawing.shared:
                self.place(item)
            else:
                self.paint(item.drawing, item.matrix)
        canvas.addLiteral("Q")

    def place(self, put: Put) -> None:
        name = use_form(self.canvas, self.forms[put.drawing])
        self.canvas.addLiteral(f"q {_operands(put.matrix)} cm /{name} Do Q")

    def die_line(self, shape: Shape) -> None:
        """Draws a line to cut along as a spot color. It overprints, so it leaves no gap in the printed plates."""
        from reportlab.lib.colors import CMYKColorSep

        canvas = self.canvas
        if shape.fill:
            canvas.addLiteral(_shape(replace(shape, stroke=None), True))
        canvas.saveState()
        canvas.setStrokeColor(CMYKColorSep(0, 1, 0, 0, spotName=DIE_LINE))
        canvas.setStrokeOverprint(True)
        canvas.addLiteral(f"{shape.width:.3f} w [] 0 d {' '.join(map(_path, shape.contours))} S")
        canvas.restoreState()

    def write(self, text: Lettering) -> None:
        # The size is given in points and undone by the matrix, so that tools report the true size.
        if text.font not in self.fonts:
            self.fonts[text.font] = EmbeddedFont(text.font, f"F{len(self.fonts)}")
        paint = _ink(text.color, "k", text.size <= SMALL_TEXT) if self.for_press else _color(text.color, "rg")
        matrix = f"{text.squeeze / _POINTS:.7f} 0 0 {-1 / _POINTS:.7f} {text.x:.3f} {text.y:.3f}"
        shown = self.fonts[text.font].operators(text.text, text.is_rtl, text.size * _POINTS)
        self.canvas.addLiteral(f"{paint} BT {matrix} Tm {shown} ET")

    def show(self, picture: Picture) -> None:
        from reportlab.lib.utils import ImageReader

        box = picture.box
        self.canvas.addLiteral(f"q {_operands(Matrix(1, 0, 0, -1, box.x, box.bottom))} cm")
        if self.for_press:
            image = Image.open(io.BytesIO(picture.data)).convert("RGBA")
            reader = with_opacity(_cmyk_picture(image), image.getchannel("A"))
        else:
            reader = ImageReader(io.BytesIO(picture.data))
        self.canvas.drawImage(reader, 0, 0, box.width, box.height, mask="auto")
        self.canvas.addLiteral("Q")


def _operands(matrix: Matrix) -> str:
    return " ".join(f"{value + 0:.6f}".rstrip("0").rstrip(".") for value in matrix)


def _color(paint: Paint, operator: str) -> str:
    red, green, blue = (channel / 255 for channel in bytes.fromhex(paint.rgb[1:]))
    if red == green == blue:  # as gray, which printers make from black alone
        return f"{red:.3f} {operator[1]}"
    return f"{red:.3f} {green:.3f} {blue:.3f} {operator}"


def _ink(paint: Paint, operator: str, is_small: bool = False) -> str:
    return " ".join([*(f"{each:.3f}" for each in cmyk(paint, is_small)), operator])


def _shape(shape: Shape, for_press: bool) -> str:
    if not shape.contours:
        return ""
    paint = []
    if shape.fill:
        paint.append(_ink(shape.fill, "k") if for_press else _color(shape.fill, "rg"))
    if shape.stroke:
        paint.append(_ink(shape.stroke, "K") if for_press else _color(shape.stroke, "RG"))
        paint.append(f"{shape.width:.3f} w [{shape.dash or ''}] 0 d")
    return " ".join([*paint, *map(_path, shape.contours), _painting_operator(shape)])


def _painting_operator(shape: Shape) -> str:
    if not shape.fill:
        return "S"
    return "B*" if shape.stroke else "f*"


@lru_cache(maxsize=4096)  # every card has its marks in the same places, so this saves 6% of a default build
def _path(contour: Contour) -> str:
    vertices = contour.vertices
    x0, y0, bulge = vertices[0]
    steps = [f"{x0:.3f} {y0:.3f} m"]
    for x, y, next_bulge in (*vertices[1:], vertices[0]) if contour.closed else vertices[1:]:
        if bulge:  # one cubic curve, which is true to a thousandth of the radius up to a right angle
            along = (1 - bulge * bulge) / 3
            out = 2 * bulge / 3
            dx = x - x0
            dy = y - y0
            steps.append(
                f"{x0 + along * dx + out * dy:.3f} {y0 + along * dy - out * dx:.3f} "
                f"{x - along * dx + out * dy:.3f} {y - along * dy - out * dx:.3f} {x:.3f} {y:.3f} c"
            )
        else:
            steps.append(f"{x:.3f} {y:.3f} l")
        x0 = x
        y0 = y
        bulge = next_bulge
    return " ".join(steps) + (" h" if contour.closed else "")
