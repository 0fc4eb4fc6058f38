"""What a printed page carries besides its parts: crop marks, trim lines, and the strip with the ruler."""

from collections.abc import Sequence
from functools import lru_cache

from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box, Contour, circle, line
from printkit.drawing.items import Drawing, Item, filled, stroked
from printkit.layout.reading.papers import MARK_ROOM, STRIP

_MARK_GAP = 0.7
_MARK_LENGTH = 4.0
_FLIP_MARK = 7.5


def crop_marks(tools: Toolkit, cells: Sequence[Box], room: Box, bleed: float) -> Item:
    """Short lines outside the parts, in line with each edge."""
    block = cells[0]
    for cell in cells:
        block = block.union(cell)
    near = block.inset(-bleed - _MARK_GAP)
    far = near.inset(-_MARK_LENGTH)
    marks: list[Contour] = []
    for x in sorted({round(x, 4) for cell in cells for x in (cell.x, cell.right)}):
        marks += [line((x, near.y), (x, max(far.y, room.y))), line((x, near.bottom), (x, min(far.bottom, room.bottom)))]
    for y in sorted({round(y, 4) for cell in cells for y in (cell.y, cell.bottom)}):
        marks += [line((near.x, y), (max(far.x, room.x), y)), line((near.right, y), (min(far.right, room.right), y))]
    return stroked(tools.colors.cut, tools.look.hairline, *marks)


def trim_lines(tools: Toolkit, cells: Sequence[Box]) -> Item:
    """Faint lines along every edge. The first cut takes the crop marks away, and these remain."""
    edges = set()
    for cell in cells:
        x0, y0, x1, y1 = (round(value, 4) for value in (cell.x, cell.y, cell.right, cell.bottom))
        edges |= {((x0, y0), (x1, y0)), ((x0, y1), (x1, y1)), ((x0, y0), (x0, y1)), ((x1, y0), (x1, y1))}
    return stroked(tools.colors.pattern, tools.look.hairline, *(line(*edge) for edge in sorted(edges)))


def paper_name(tools: Toolkit, paper: str, x: float, top: float) -> list[Item]:
    """For the top of a page: on shorter paper, the strip is what gets cut off."""
    words = tools.words("page_paper", paper=paper)
    box = Box(x, top, 200, max(MARK_ROOM, tools.look.small))
    block = tools.type.block(words, box, tools.look.small, "strong")
    return block.draw(box._replace(width=block.width), 0, 0.5)


def strip(tools: Toolkit, paper: str, length: float, title: str, flip: str = "") -> tuple[Drawing, Box]:
    """The strip, and its ruler's box. `flip` is 'front' or 'back' on sheets with two sides."""
    fixed, ruler, head = _fixed_part(tools, paper, length, flip)
    words = tools.type.text(title, head, tools.look.small, "strong")
    return Drawing.of(fixed.size, [fixed.at(0, 0), *words]), ruler


@lru_cache(maxsize=32)
def _fixed_part(tools: Toolkit, paper: str, length: float, flip: str) -> tuple[Drawing, Box, Box]:
    colors = tools.colors
    look = tools.look
    area = Box(_FLIP_MARK if flip == "back" else 0.2, 0.6, length - (_FLIP_MARK if flip else 0.4), STRIP - 0.7)
    head, foot = area.split_top(2.3, gap=0.3)
    ruler, rest = foot.split_left(100 if area.width >= 160 else 50, gap=2)
    heights = [ruler.height if mm % 10 == 0 else 1.2 if mm % 5 == 0 else 0.7 for mm in range(int(ruler.width) + 1)]
    ticks = (
        line((ruler.x + mm, ruler.bottom), (ruler.x + mm, ruler.bottom - height)) for mm, height in enumerate(heights)
    )
    items: list[Item] = [
        stroked(colors.cut, look.hairline, line((ruler.x, ruler.bottom), (ruler.right, ruler.bottom)), *ticks)
    ]
    for mm in range(10, int(ruler.width) + 1, 10):
        items += tools.type.small(str(mm), Box(ruler.x + mm - 5.4, ruler.y - 0.2, 5, 2.2), across=1)
    advice = tools.words("page_advice", length=f"{ruler.width:g}", paper=paper)
    items += tools.type.text(advice, rest, look.small, "strong")
    if flip:
        hint = tools.type.block(tools.words("page_flip"), head, look.small, color=colors.muted)
        if hint.width < head.width - 75:
            items += hint.draw(head, 1, 0.5)
            head = head._replace(width=head.width - hint.width - 2)
    if flip == "front":
        items.append(filled(colors.cut, circle(length - STRIP / 2, STRIP / 2, 1.7)))
    if flip == "back":
        items.append(stroked(colors.cut, look.bold_line, circle(STRIP / 2, STRIP / 2, 2.7)))
    return Drawing.of((length, STRIP), items, shared=True), ruler, head
