"""Booklets: blocks that flow onto pages, and pages that are laid two to a side for the sheets to be folded."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from printkit.art.toolkit import Toolkit
from printkit.box.project import Project
from printkit.config.layout import Layout
from printkit.draw.geometry import Rect
from printkit.draw.items import Drawing, Item, Lettering, Page, Piece, Position
from printkit.game.labels import Binding, Handwork
from printkit.sheets.pages import Paper, paper_too_small

GAP = 3.0  # between two blocks
_FOOTER = 5.0
_LEAST_HALF = (135, 195)  # of a sheet. On smaller paper, each page takes a whole sheet
_BY_THE_FOLD = 9.0  # the margin there, where the printer needs none
_LONGEST_LINE = 160.0
_PAGES_TO_A_SHEET: dict[Binding | None, int] = {"saddle": 4, "pouch": 2, None: 1}
Placed = list[tuple[Piece, Rect]]


class Booklet(NamedTuple):
    pages: list[Page]  # in the order of reading
    sheets: list[Page]  # their sides, in the order of printing


def binding_of(layout: Layout) -> Binding | None:
    short, long = sorted(layout.paper_size)
    if long / 2 < _LEAST_HALF[0] or short < _LEAST_HALF[1]:
        return None
    return "pouch" if layout.printer.sides == "fold" else "saddle"


def page_size(layout: Layout) -> tuple[float, float]:
    short, long = sorted(layout.paper_size)
    return (long / 2, short) if binding_of(layout) else layout.paper_size


def _margin(layout: Layout) -> float:
    return max(layout.booklet.margin, *layout.printer.margins_on(layout.paper_size))


def _shift_to_the_fold(layout: Layout) -> float:
    return max(_margin(layout) - _BY_THE_FOLD, 0) / 2 if binding_of(layout) else 0


def text_area(layout: Layout) -> Rect:
    """Returns it in the middle of its page. On a sheet it moves toward the fold, to clear the printer's margin."""
    page = Rect(0, 0, *page_size(layout))
    width = min(page.width - 2 * (_margin(layout) - _shift_to_the_fold(layout)), _LONGEST_LINE)
    area = Rect.around(*page.center, width, page.height - 2 * _margin(layout))
    return area._replace(height=area.height - _FOOTER)


def bound(project: Project, tools: Toolkit, blocks: Sequence[Piece], title: str, filler: Piece) -> Booklet:
    """`filler` goes on any page that the sheets have to spare, before the last chapter, which so ends the booklet."""
    layout = project.layout
    area = text_area(layout)
    for block in blocks:
        width, height = block.drawing.size
        if width > area.width + 1e-6 or height > area.height + 1e-6:
            raise paper_too_small(project, f"{title} ({width:.0f} × {height:.0f} mm)", "lower booklet.margin")
    to_a_sheet = _PAGES_TO_A_SHEET[binding_of(layout)]
    flowed = _flow(blocks, area)
    if blocks[0].is_spare and len(flowed) % to_a_sheet == 1:
        flowed = _flow(blocks[1:], area)
    openers = [page[0][0] for page in flowed]
    last_chapter = max((index for index, block in enumerate(openers) if block.new_page), default=-1)
    flowed[last_chapter:last_chapter] = _flow([filler], area) * (-len(flowed) % to_a_sheet)
    pages = [_page(tools, layout, each, title, number, len(flowed)) for number, each in enumerate(flowed, 1)]
    return Booklet(pages, _sheets(layout, pages))


def _flow(blocks: Sequence[Piece], area: Rect) -> list[Placed]:
    pages: list[Placed] = [[]]
    y = area.y
    for index, block in enumerate(blocks):
        width, height = block.drawing.size
        kept = _height_kept_with(blocks[index:], room=area.height - height)
        if pages[-1] and (block.new_page or y + height + kept > area.bottom + 1e-6):
            pages.append([])
            y = area.y
        pages[-1].append((block, Rect(area.center[0] - width / 2, y, width, height)))
        y += height + GAP
    return pages


def _height_kept_with(blocks: Sequence[Piece], room: float) -> float:
    """Returns the height of the blocks that must share a page with the first, as far as one page can hold them."""
    height = 0.0
    for block, following in pairwise(blocks):
        if not block.keeps_next or height + GAP + following.drawing.height > room:
            break
        height += GAP + following.drawing.height
    return height


def _page(tools: Toolkit, layout: Layout, blocks: Placed, title: str, number: int, count: int) -> Page:
    area = text_area(layout)
    items: list[Item] = [block.drawing.inside(box) for block, box in blocks]
    if not blocks[0][0].is_cover:
        footer = tools.words("page_number", title=title, page=number, pages=count)
        foot = Rect(area.x, area.bottom, area.width, _FOOTER)
        items += tools.type.text(footer, foot, tools.look.small, color=tools.colors.muted, across=0.5, down=1)
    placed = tuple(
        Position(block.label, box, 0, {name: field.moved(box.x, box.y) for name, field in block.fields.items()})
        for block, box in blocks
        if block.label
    )
    return Page(Drawing.of(page_size(layout), items), placed)


# Sheets


def _sheets(layout: Layout, pages: Sequence[Page]) -> list[Page]:
    match binding_of(layout):
        case "saddle":
            outermost_first = zip(pages[: len(pages) // 2], reversed(pages))
            return [
                _side(layout, (early, late), is_back=True) if index % 2 else _side(layout, (late, early))
                for index, (early, late) in enumerate(outermost_first)
            ]
        case "pouch":
            return [_side(layout, pair) for pair in zip(pages[::2], pages[1::2])]
        case None:
            return [_side(layout, (page,)) for page in pages]


def _side(layout: Layout, pages: Sequence[Page], is_back: bool = False) -> Page:
    """Lays pages from left to right, and turns them to fit the paper."""
    paper = Paper.of(layout)
    sheet = Rect(0, 0, paper.width, paper.height)
    width, height = page_size(layout)
    shift = _shift_to_the_fold(layout)
    row = [page.drawing.at(left, 0) for page, left in zip(pages, (shift, width - shift))]
    turn = 0 if height == sheet.height else 90
    if is_back:
        _, turn = paper.behind(sheet, turn)
    put = Drawing.of((width * len(pages), height), row).inside(sheet, turn)
    placed = tuple(
        each.transformed(put.matrix.after(own.matrix), turn) for page, own in zip(pages, row) for each in page.placed
    )
    drawing = Drawing.of(sheet.size, [put])
    text = "".join(item.text for item, _ in drawing.leaves() if isinstance(item, Lettering))
    side = Page(
        drawing,
        placed,
        trim=sheet if layout.printer.arrange == "single" else None,
        is_back=is_back,
        work=Handwork(sheets=int(not is_back)),
        letters=sum(map(str.isalnum, text)),
    )
    return paper.corrected(side)
