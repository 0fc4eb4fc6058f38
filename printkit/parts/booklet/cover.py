"""This module draws the booklet's cover."""

from printkit.design.pictures.machine import machine_in
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.colors import Paint
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Item, stroked
from printkit.drawing.pieces import Piece
from printkit.errors import Printable
from printkit.game.cards import DeckMarks


def credits_of(tools: Toolkit, marks: DeckMarks) -> str:
    author = tools.words("deck_author", author=marks.author.text).text if marks.author else ""
    version = tools.words("deck_version", version=marks.version.text).text if marks.version else ""
    return " · ".join(filter(None, (author, version)))


def cover(tools: Toolkit, size: tuple[float, float], name: str, has_rules: bool, marks: DeckMarks | None) -> Piece:
    """Draws one large punched card. An expansion's has its deck's name, pictures and credits."""
    look = tools.look
    words = tools.words
    page = Box(0, 0, *size)
    inner = page.inset(page.width * 0.06)
    unit = inner.height / 100

    def band(top: float, height: float) -> Box:
        """Returns a band across the cover, from measures in hundredths of its height."""
        return Box(inner.x, inner.y + top * unit, inner.width, height * unit)

    def line(text: Printable, box: Box, size: float, color: Paint | None = None) -> list[Item]:
        return tools.type.centered(text, box, max(size, look.small), "title", color)

    own = marks if marks and not has_rules else DeckMarks()
    color = tools.art.color(own)
    weight = look.bold_line * (1 if tools.theme.is_lean else 2)
    subtitle_size = (5.4 if own.title else 3.4) * unit
    subtitle_color = None if own else tools.colors.accent
    small_print = " · ".join(filter(None, (credits_of(tools, own), words("players").text, words("unofficial").text)))
    pictures = tools.art.picture(own.cover, band(top=27, height=50)) or [
        *tools.art.picture(own.emblem, band(top=26, height=13)),
        machine_in(tools, band(top=41, height=37) if own.emblem else band(top=26, height=52)),
    ]
    items = [
        stroked(color, weight, page.inset(0.6).clipped(corner=page.width * 0.1, radius=4)),
        *line(words("game"), band(top=3, height=15), size=min(13 * unit, inner.width / 7.6)),
        *line(own.title or words("tagline"), band(top=17, height=8), subtitle_size, subtitle_color),
        *pictures,
        *line(words("cover_rules" if has_rules else "puzzles"), band(top=79, height=5.5), size=4.2 * unit),
        *line(name, band(top=84.5, height=4), size=2.8 * unit, color=tools.colors.accent),
        *tools.motifs.tape(band(top=90, height=4.5), own.title or words("game")),
        *tools.type.centered(small_print, band(top=95, height=6), look.body, color=tools.colors.muted),
    ]
    return Piece(Drawing.of(size, items), whole_row=True, is_cover=True)
