"""A printed page: its margins, its crop marks and its ruler."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from printkit.art.toolkit import Toolkit
from printkit.box.project import Project
from printkit.config.layout import Layout
from printkit.config.settings import Printer
from printkit.config.values import MARK_ROOM, STRIP, title_of
from printkit.draw.geometry import Contour, Matrix, Rect, circle, line
from printkit.draw.items import Drawing, Item, Page, Put, filled, stroked
from printkit.draw.lines import TextBlock
from printkit.errors import Cause, InputError, Printable
from printkit.sheets.packing import too_large
from printkit.text import percentages

_FREE_OFFSET = 3.5  # a back's art stays this far inside the crop marks' room
_MARK_GAP = 0.7
_MARK_LENGTH = 4.0
_FLIP_MARK = 7.5
_TITLE_ROOM = 75.0


@dataclass(frozen=True)
class Paper:
    width: float
    height: float
    printer: Printer
    name: str

    @classmethod
    def of(cls, layout: Layout) -> "Paper":
        return cls(*layout.paper_size, layout.printer, title_of(layout.paper))

    @classmethod
    def sized(cls, size: tuple[float, float], printer: Printer) -> "Paper":
        return cls(*size, printer, title_of(size))

    @property
    def turns_sideways(self) -> bool:
        """Tells whether the flip swaps left and right. If not, it swaps top and bottom."""
        return (self.printer.flip == "long-edge") == (self.height >= self.width)

    def printable(self, two_sided: bool = False) -> Rect:
        top, right, bottom, left = self.printer.margins_on((self.width, self.height))
        if two_sided and self.turns_sideways:
            left = max(left, right)
            right = left
        elif two_sided:
            top = max(top, bottom)
            bottom = top
        area = Rect(left, top, self.width - left - right, self.height - top - bottom)
        if not two_sided:
            return area
        return area.inset(*(max(0, abs(shift) - _FREE_OFFSET) for shift in self.printer.back_offset))

    def behind(self, box: Rect, turn: int) -> tuple[Rect, int]:
        """Returns where a back goes, and its turn, so that it reads upright when the card is turned like a page."""
        if self.turns_sideways:
            return box._replace(x=self.width - box.right), -turn % 360
        return box._replace(y=self.height - box.bottom), (180 - turn) % 360

    def corrected(self, page: Page) -> Page:
        """Stretches a page about its center, so that the printer's own error brings it to size."""
        across = 1 / self.printer.scale[0]
        down = 1 / self.printer.scale[1]
        if (across, down) == (1, 1):
            return page
        matrix = Matrix(across, 0, 0, down, self.width * (1 - across) / 2, self.height * (1 - down) / 2)
        placed = tuple(each.transformed(matrix) for each in page.placed)
        ruler = page.ruler.transformed(matrix) if page.ruler else None
        trim = page.trim.transformed(matrix) if page.trim else None
        return replace(
            page,
            drawing=Drawing.of(page.drawing.size, [Put(page.drawing, matrix)]),
            placed=placed,
            ruler=ruler,
            trim=trim,
        )


def paper_too_small(project: Project, need: str, own_remedy: str) -> InputError:
    area = Paper.of(project.layout).printable()
    return too_large(
        Cause.PAPER_TOO_SMALL,
        f"The printable {max(area.width, 0):.0f} × {max(area.height, 0):.0f} mm of this paper, "
        "less the crop marks and the ruler, is too small for",
        need,
        "Use larger paper or a smaller printer.margin. Bare numbers are millimeters.",
        own_remedy,
        project.blame("paper"),
    )


# Marks and rulers


def crop_marks(tools: Toolkit, cells: Sequence[Rect], room: Rect, bleed: float) -> Item:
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


def trim_lines(tools: Toolkit, cells: Sequence[Rect]) -> Item:
    """Draws faint lines along every edge. The first cut takes the crop marks away, and these remain."""
    edges = set()
    for cell in cells:
        x0, y0, x1, y1 = (round(value, 4) for value in (cell.x, cell.y, cell.right, cell.bottom))
        edges |= {((x0, y0), (x1, y0)), ((x0, y1), (x1, y1)), ((x0, y0), (x0, y1)), ((x1, y0), (x1, y1))}
    return stroked(tools.colors.pattern, tools.look.hairline, *(line(*edge) for edge in sorted(edges)))


def paper_name(tools: Toolkit, paper: Paper, x: float, top: float) -> list[Item]:
    """Names the paper at the top of a page, since on shorter paper it is the strip that gets cut off."""
    words = tools.words("page_paper", paper=paper.name)
    if corrected := correction_of_the_ruler(tools, paper.printer):
        words = replace(words, text=f"{words} · {corrected}")
    box = Rect(x, top, 200, max(MARK_ROOM, tools.look.small))
    block = tools.type.block(words, box, tools.look.small, "strong")
    return block.draw(box._replace(width=block.width), down=0.5)


def correction_of_the_ruler(tools: Toolkit, printer: Printer) -> str:
    """Returns what a sheet says of its scale, so that what its ruler measures is applied to that."""
    return "" if printer.scale == (1, 1) else tools.words("page_corrected", scale=percentages(printer.scale)).text


def strip(tools: Toolkit, paper: str, length: float, title: Printable, flip: str = "") -> tuple[Drawing, Rect]:
    """Returns the strip, and its ruler's box. `flip` is 'front' or 'back' on sheets with two sides."""
    head, ruler, _ = _strip_boxes(length, flip)
    if hint := _flip_hint(tools, head, flip):
        head = head._replace(width=head.width - hint.width - 2)
    fixed = tools.once(_fixed_part, paper, length, flip)
    words = tools.type.text(title, head, tools.look.small, "strong")
    return Drawing.of(fixed.size, [fixed.at(0, 0), *words]), ruler


def _strip_boxes(length: float, flip: str) -> tuple[Rect, Rect, Rect]:
    """Divides the strip among its title, its ruler and its advice."""
    left = _FLIP_MARK if flip == "back" else 0.2
    area = Rect(left, 0.6, length - (_FLIP_MARK if flip else 0.4), STRIP - 0.7)
    head, foot = area.split_top(2.3, gap=0.3)
    return head, *foot.split_left(100 if area.width >= 160 else 50, gap=2)


def _flip_hint(tools: Toolkit, head: Rect, flip: str) -> TextBlock | None:
    if not flip:
        return None
    hint = tools.type.block(tools.words("page_flip"), head, tools.look.small, color=tools.colors.muted)
    return hint if hint.width < head.width - _TITLE_ROOM else None


def _tick_height(millimeter: int, ruler: Rect) -> float:
    if millimeter % 10 == 0:
        return ruler.height
    return 1.2 if millimeter % 5 == 0 else 0.7


def ruler_of(tools: Toolkit, ruler: Rect) -> list[Item]:
    """Draws a ruler that fills a box, whose width is a whole number of centimeters."""
    lines = [line((ruler.x, ruler.bottom), (ruler.right, ruler.bottom))]
    for mm in range(int(ruler.width) + 1):
        lines.append(line((ruler.x + mm, ruler.bottom), (ruler.x + mm, ruler.bottom - _tick_height(mm, ruler))))
    items: list[Item] = [stroked(tools.colors.cut, tools.look.hairline, *lines)]
    for mm in range(10, int(ruler.width) + 1, 10):
        items += tools.type.small(str(mm), Rect(ruler.x + mm - 5.4, ruler.y - 0.2, width=5, height=2.2), across=1)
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
