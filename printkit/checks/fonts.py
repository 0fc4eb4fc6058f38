"""Tries a user's fonts before the work, since damage shows only when a glyph is drawn or embedded."""

import string

from printkit import resources
from printkit.design.theme import Theme, unusable_font
from printkit.drawing.items import Drawing, Text
from printkit.drawing.pieces import Page
from printkit.formats.pdf import write_pdf
from printkit.layout.inspection import Inspection


def check_fonts(inspection: Inspection) -> None:
    project = inspection.project
    own = {role: path for role, path in project.font_files.items() if path.parent != resources.FONTS}
    if not own:
        return
    with inspection.problems.gathering():
        theme = Theme(project.layout, own)
        cards = (text for card in project.catalog.cards for text in (card.title, *(each.text for each in card.options)))
        characters = sorted({*string.printable, *"".join(project.layout.text.values()), *"".join(cards)})
        for role, font in theme.fonts.items():
            sample = "".join(each for each in characters if not font.missing(each))
            try:
                for each in sample:
                    font.outline(each)
                write_pdf([Page(Drawing.of((10, 10), [Text(sample, 0, 0, font, 3, theme.colors.ink)]))], "", font)
            except Exception as error:  # two font libraries, each with many kinds
                raise unusable_font(own[role], f"it is damaged ({error})", theme.font_places[role]) from None
