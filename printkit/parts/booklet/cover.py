"""The booklet's cover."""

from printkit.design.pictures.machine import machine_in
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.colors import Paint
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Item, stroked
from printkit.drawing.pieces import Piece
from printkit.errors import Phrase
from printkit.game.cards import DeckMarks


def cover(tools: Toolkit, size: tuple[float, float], has_rules: bool, marks: DeckMarks | None) -> Piece:
    """One large punched card. An expansion's has its deck's name and emblem."""
    look = tools.look
    words = tools.words
    page = Box(0, 0, *size)
    inner = page.inset(page.width * 0.06)
    unit = inner.height / 100

    def band(top: float, height: float, side: float = 0) -> Box:
        return Box(inner.x + side * inner.width, inner.y + top * unit, inner.width * (1 - 2 * side), height * unit)

    def line(text: Phrase, box: Box, size: float, color: Paint | None = None) -> list[Item]:
        return tools.type.centered(text, box, max(size, look.small), "title", color)

    own = marks if marks and not has_rules else DeckMarks()
    color = tools.art.color(own)
    items = [
        stroked(
            color, look.bold_line * (1 if tools.theme.is_lean else 2), page.inset(0.6).clipped(page.width * 0.1, 4)
        ),
        *line(words("game"), band(3, 15), min(13 * unit, inner.width / 7.6)),
        *line(
            own.title or words("tagline"),
            band(17, 8),
            (5.4 if own.title else 3.4) * unit,
            None if own else tools.colors.accent,
        ),
        *tools.art.picture(own.emblem, band(26, 13)),
        machine_in(tools, band(41, 38) if own.emblem else band(26, 53)),
        *line(words("cover_rules" if has_rules else "puzzles"), band(81, 6), 4.2 * unit),
        *tools.motifs.tape(band(89, 4.5), own.title or words("game")),
        *tools.type.centered(
            f"{words('players')} · {words('unofficial')}", band(95, 6), look.body, color=tools.colors.muted
        ),
    ]
    return Piece(Drawing.of(size, items), whole_row=True, is_cover=True)
