"""This module flows blocks down the pages of a booklet."""

from collections.abc import Sequence
from itertools import pairwise

from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Item
from printkit.drawing.pieces import Page, Piece, Placed
from printkit.layout.project import Project
from printkit.layout.reading.papers import STRIP
from printkit.layout.settings.layout import Layout
from printkit.sheets.paper import Paper, paper_too_small

GAP = 4.0
_TWO_COLUMNS = 160.0  # the least width of a page that takes them


def text_area(layout: Layout) -> Box:
    area = Paper.of(layout).printable(least=layout.booklet.margin)
    return area._replace(height=area.height - STRIP - 2)


def column_width(area: Box) -> float:
    return (area.width - GAP) / 2 if area.width >= _TWO_COLUMNS else area.width


def _height_kept_with(blocks: Sequence[Piece], room: float) -> float:
    """Returns the height of the blocks that must share a page with the first, as far as one page can hold them."""
    height = 0.0
    for block, following in pairwise(blocks):
        if not block.keeps_next or height + GAP + following.drawing.height > room:
            break
        height += GAP + following.drawing.height
    return height


def flow(project: Project, tools: Toolkit, blocks: Sequence[Piece], title: str) -> list[Page]:
    layout = project.layout
    area = text_area(layout)
    paper = Paper.of(layout)
    pages: list[list[tuple[Piece, Box]]] = [[]]
    x = area.x
    y = area.y
    bottom = area.y - GAP
    for index, block in enumerate(blocks):
        width, height = block.drawing.size
        if width > area.width + 1e-6 or height > area.height + 1e-6:
            need = f"{title} ({width:.0f} × {height:.0f} mm)"
            raise paper_too_small(project, need, "lower booklet.margin")
        if block.whole_row or x + width > area.right + 1e-6:
            x = area.x
            y = bottom + GAP
        kept = _height_kept_with(blocks[index:], room=area.height - height)
        if pages[-1] and (block.new_page or y + height + kept > area.bottom + 1e-6):
            pages.append([])
            x = area.x
            y = area.y
            bottom = area.y
        pages[-1].append((block, Box(x, y, width, height)))
        x = area.right if block.whole_row else x + width + GAP
        bottom = max(bottom, y + height)
    result = []
    for number, page in enumerate(pages, 1):
        items: list[Item] = [block.drawing.inside(box) for block, box in page]
        if not page[0][0].is_cover:
            footer = tools.words("page_number", title=title, page=number, pages=len(pages))
            foot = Box(area.x, area.bottom + 2, area.width, STRIP)
            items += tools.type.centered(footer, foot, tools.look.small * 1.15, color=tools.colors.muted)
        placed = tuple(
            Placed(block.label, box, 0, {name: field.moved(box.x, box.y) for name, field in block.fields.items()})
            for block, box in page
            if block.label
        )
        drawing = Drawing.of((paper.width, paper.height), items)
        trim = drawing.box if layout.printer.arrange == "single" else None
        result.append(paper.corrected(Page(drawing, placed, None, trim)))
    return result
