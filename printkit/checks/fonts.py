"""This module tries a user's fonts before the work, since damage shows only when a glyph is drawn or embedded."""

import io
import string

from printkit.design.style.theme import Theme, unusable_font
from printkit.drawing.colors import WHITE
from printkit.drawing.fonts import Font
from printkit.drawing.items import Drawing, Text
from printkit.drawing.pieces import Page
from printkit.formats.pdf import write_pdf
from printkit.layout.inspection import Inspection

_NOT_TO_EMBED = 0x302


def check_fonts(inspection: Inspection) -> None:
    project = inspection.project
    own = {role: file for role, file in project.font_files.items() if not file.is_built_in}
    if not own:
        return
    with inspection.problems.gathering():
        theme = Theme(project.layout, own, project.places)
        cards = (text for card in project.catalog.cards for text in (card.title, *(each.text for each in card.options)))
        characters = sorted({*string.printable, *"".join(project.layout.text.values()), *"".join(map(str, cards))})
        for role, font in theme.fonts.items():
            try:
                _try_file(own[role].data, project.layout.fonts.index(role))
                _try_glyphs(font, [each for each in characters if not font.missing(each)])
            except Exception as error:  # two font libraries, each with many kinds
                raise unusable_font(own[role].path, str(error) or "it is damaged", theme.font_places[role]) from None


def _try_file(data: bytes, index: int) -> None:
    """Looks for the damage that HarfBuzz passes over without a word."""
    from fontTools.ttLib import TTFont

    with TTFont(io.BytesIO(data), lazy=True, fontNumber=index) as file:
        if any(table.offset + table.length > len(data) for table in file.reader.tables.values()):
            raise ValueError("the file is cut short")
        if "OS/2" in file and file["OS/2"].fsType & _NOT_TO_EMBED:
            raise ValueError("its license forbids embedding")


def _try_glyphs(font: Font, characters: list[str]) -> None:
    for each in filter(str.isalnum, characters):
        if not any(font.outline(glyph.id) for glyph in font.glyphs(each)):
            raise ValueError(f"it is damaged, or has no outline for '{each}'")
    write_pdf([Page(Drawing.of((10, 10), [Text(" ".join(characters), 0, 0, font, 3, WHITE)]))], "")
