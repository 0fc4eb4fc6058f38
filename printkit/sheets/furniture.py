"""This module draws what a page carries besides its parts: crop marks, trim lines and the strip with the ruler."""

from collections.abc import Sequence

from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box, Contour, circle, line
from printkit.drawing.items import Drawing, Item, filled, stroked
from printkit.drawing.text_blocks import TextBlock
from printkit.errors import Printable
from printkit.layout.reading.papers import MARK_ROOM, STRIP

_MARK_GAP = 0.7
_MARK_LENGTH = 4.0
_FLIP_MARK = 7.5
_TITLE_ROOM = 75.0


def crop_marks(tools: Toolkit, cells: Sequence[Box], room: Box, bleed: float) -> Item:
    """Draws short lines outside the parts, in line with each edge."""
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
    """Draws faint lines along every edge. The first cut takes the crop marks away, and these remain."""
    edges = set()
    for cell in cells:
        x0, y0, x1, y1 = (round(value, 4) for value in (cell.x, cell.y, cell.right, cell.bottom))
        edges |= {((x0, y0), (x1, y0)), ((x0, y1), (x1, y1)), ((x0, y0), (x0, y1)), ((x1, y0), (x1, y1))}
    return stroked(tools.colors.pattern, tools.look.hairline, *(line(*edge) for edge in sorted(edges)))


def paper_name(tools: Toolkit, paper: str, x: float, top: float) -> list[Item]:
    """Names the paper at the top of a page, since on shorter paper it is the strip that gets cut off."""
    words = tools.words("page_paper", paper=paper)
    box = Box(x, top, 200, max(MARK_ROOM, tools.look.small))
    block = tools.type.block(words, box, tools.look.small, "strong")
    return block.draw(box._replace(width=block.width), down=0.5)


def strip(tools: Toolkit, paper: str, length: float, title: Printable, flip: str = "") -> tuple[Drawing, Box]:
    """Returns the strip, and its ruler's box. `flip` is 'front' or 'back' on sheets with two sides."""
    head, ruler, _ = _strip_boxes(length, flip)
    if hint := _flip_hint(tools, head, flip):
        head = head._replace(width=head.width - hint.width - 2)
    fixed = tools.once(_fixed_part, paper, length, flip)
    words = tools.type.text(title, head, tools.look.small, "strong")
    return Drawing.of(fixed.size, [fixed.at(0, 0), *words]), ruler


def _strip_boxes(length: float, flip: str) -> tuple[Box, Box, Box]:
    """Divides the strip among its title, its ruler and its advice."""
    left = _FLIP_MARK if flip == "back" else 0.2
    area = Box(left, 0.6, length - (_FLIP_MARK if flip else 0.4), STRIP - 0.7)
    head, foot = area.split_top(2.3, gap=0.3)
    return head, *foot.split_left(100 if area.width >= 160 else 50, gap=2)


def _flip_hint(tools: Toolkit, head: Box, flip: str) -> TextBlock | None:
    if not flip:
        return None
    hint = tools.type.block(tools.words("page_flip"), head, tools.look.small, color=tools.colors.muted)
    return hint if hint.width < head.width - _TITLE_ROOM else None


def _tick_height(millimeter: int, ruler: Box) -> float:
    if millimeter % 10 == 0:
        return ruler.height
    return 1.2 if millimeter % 5 == 0 else 0.7


def ruler_of(tools: Toolkit, ruler: Box) -> list[Item]:
    """Draws a ruler that fills a box, whose width is a whole number of centimeters."""
    lines = [line((ruler.x, ruler.bottom), (ruler.right, ruler.bottom))]
    for mm in range(int(ruler.width) + 1):
        lines.append(line((ruler.x + mm, ruler.bottom), (ruler.x + mm, ruler.bottom - _tick_height(mm, ruler))))
    items: list[Item] = [stroked(tools.colors.cut, tools.look.hairline, *lines)]
    for mm in range(10, int(ruler.width) + 1, 10):
        items += tools.type.small(str(mm), Box(ruler.x + mm - 5.4, ruler.y - 0.2, width=5, height=2.2), across=1)
    return items


def _fixed_part(tools: Toolkit, paper: str, length: float, flip: str) -> Drawing:
    colors = tools.colors
    look = tools.look
    head, ruler, rest = _strip_boxes(length, flip)
    items = ruler_of(tools, ruler)
    advice = tools.words("page_advice", length=f"{ruler.width:g}", paper=paper)
    items += tools.type.text(advice, rest, look.small, "strong")
    if hint := _flip_hint(tools, head, flip):
        items += hint.draw(head, across=1, down=0.5)
    if flip == "front":
        items.append(filled(colors.cut, circle(length - STRIP / 2, STRIP / 2, radius=1.7)))
    if flip == "back":
        items.append(stroked(colors.cut, look.bold_line, circle(STRIP / 2, STRIP / 2, radius=2.7)))
    return Drawing.of((length, STRIP), items, shared=True)
