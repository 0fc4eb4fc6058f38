"""This module models a sheet of paper as the printer treats it: its margins, its other side and its scale."""

from dataclasses import dataclass, replace

from printkit.drawing.contour import Box, Matrix
from printkit.drawing.items import Drawing, Put
from printkit.drawing.pieces import Page
from printkit.errors import Cause, InputError
from printkit.layout.project import Project
from printkit.layout.reading.papers import title_of
from printkit.layout.settings.layout import Layout
from printkit.layout.settings.machines import Printer
from printkit.sheets.misfits import too_large

_FREE_OFFSET = 3.5  # a back's art stays this far inside the crop marks' room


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

    def printable(self, two_sided: bool = False, least: float = 0) -> Box:
        margins = self.printer.margins_on((self.width, self.height))
        top, right, bottom, left = (max(margin, least) for margin in margins)
        if two_sided and self.turns_sideways:
            left = max(left, right)
            right = left
        elif two_sided:
            top = max(top, bottom)
            bottom = top
        area = Box(left, top, self.width - left - right, self.height - top - bottom)
        if not two_sided:
            return area
        return area.inset(*(max(0, abs(shift) - _FREE_OFFSET) for shift in self.printer.back_offset))

    def behind(self, box: Box, turn: int) -> tuple[Box, int]:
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
        placed = tuple(
            replace(
                each,
                box=each.box.transformed(matrix),
                fields={name: box.transformed(matrix) for name, box in each.fields.items()},
            )
            for each in page.placed
        )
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
