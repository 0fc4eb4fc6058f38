"""Lays cards out on pages, with their backs behind them or folded under them."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from printkit.design.toolkit import Toolkit
from printkit.drawing.contour import Box, line
from printkit.drawing.items import Drawing, Item, Role, Shape
from printkit.drawing.pieces import Page, Piece, Placed
from printkit.errors import InputError
from printkit.labels import Label, PuzzleLabel, Side
from printkit.layout.project import Project
from printkit.layout.settings import Layout
from printkit.sheets.furniture import MARK_ROOM, STRIP, crop_marks, strip, trim_lines
from printkit.sheets.paper import Paper, paper_too_small

_SINGLE_PAGE_WIDTH = 150.0  # room for the strip's words
_SINGLE_SLUG = 5.0


@dataclass(frozen=True)
class _PagePlan:
    paper: Paper
    cells: list[Box]
    turn: int
    room: Box  # what the crop marks may use
    strip: Box
    strip_turn: int


def impose(project: Project, tools: Toolkit, pieces: Sequence[Piece], title: str, setting: str) -> list[Page]:
    """`setting` names the layout key that sizes these pieces, for the message if they don't fit."""
    layout = project.layout
    folding = layout.printer.sides == "fold"
    two_sided = not folding and any(piece.back for piece in pieces)
    sheets: list[tuple[_PagePlan, list[Piece]]] = []
    for size, group in itertools.groupby(pieces, key=lambda piece: _footprint(piece, folding)):
        alike = list(group)
        plan = _plan(layout, size, len(alike), two_sided)
        if plan is None:
            raise _too_large(project, size, title, setting)
        sheets += [(plan, alike[start : start + len(plan.cells)]) for start in range(0, len(alike), len(plan.cells))]
    pages = []
    for number, (plan, batch) in enumerate(sheets, 1):
        label = tools.words("page_title", title=title, sheet=number, sheets=len(sheets))
        pages.append(plan.paper.corrected(_front(tools, plan, batch, label, two_sided)))
        if two_sided:
            pages.append(plan.paper.corrected(_back(tools, plan, batch, label)))
    return pages


def _footprint(piece: Piece, folding: bool) -> tuple[float, float]:
    return piece.drawing.width, piece.drawing.height * (2 if folding and piece.back else 1)


def _too_large(project: Project, size: tuple[float, float], title: str, setting: str) -> InputError:
    need = f"{title} ({size[0]:.0f} × {size[1]:.0f} mm)"
    return paper_too_small(project, need, f"change {setting}")


def _plan(layout: Layout, size: tuple[float, float], count: int, two_sided: bool) -> _PagePlan | None:
    printer = layout.printer
    if printer.arrange == "single":
        slug = 2 * (printer.bleed + _SINGLE_SLUG + 2)
        paper = Paper.sized(
            (round(max(size[0] + slug, _SINGLE_PAGE_WIDTH), 3), round(size[1] + slug + 2 * STRIP, 3)), printer
        )
        room, foot = Box(0, 0, paper.width, paper.height).inset(2).split_top(paper.height - 4 - STRIP)
        return _PagePlan(paper, [Box.around(paper.width / 2, paper.height / 2, *size)], 0, room, foot, 0)
    paper = Paper.of(layout)
    area, gap = paper.printable(two_sided), 2 * printer.bleed
    splits = ((*area.split_top(area.height - STRIP), 0), (*area.split_left(area.width - STRIP), 270))
    plans = []
    for turn, (room, foot, strip_turn) in itertools.product((0, 90), splits):
        width, height = size[::-1] if turn else size
        free = room.inset(MARK_ROOM)
        columns, rows = math.floor(free.width / (width + gap) + 1e-9), math.floor(free.height / (height + gap) + 1e-9)
        if columns > 0 and rows > 0:
            columns = min(columns, count)
            rows = min(rows, math.ceil(count / columns))
            block = Box.around(*room.center, columns * (width + gap) - gap, rows * (height + gap) - gap)
            plans.append(_PagePlan(paper, block.cells(columns, rows, gap), turn, room, foot, strip_turn))
    return min(plans, key=lambda plan: math.ceil(count / len(plan.cells)), default=None)


def _strip(tools: Toolkit, paper: Paper, box: Box, turn: int, label: str, flip: str) -> tuple[Item, Box]:
    drawing, ruler = strip(tools, paper.name, round(max(box.width, box.height), 4), label, flip)
    put = drawing.inside(box, turn)
    return put, ruler.transformed(put.matrix)


def _side_label(piece: Piece, side: Side) -> Label | PuzzleLabel | None:
    return piece.label.model_copy(update={"side": side}) if piece.label and piece.back else piece.label


def _has_outline(piece: Piece) -> bool:
    return any(isinstance(item, Shape) and item.role is Role.OUTLINE for item in piece.drawing.items)


def _front(tools: Toolkit, plan: _PagePlan, batch: list[Piece], label: str, two_sided: bool) -> Page:
    printer, cells = plan.paper.printer, plan.cells[: len(batch)]
    footer, ruler = _strip(tools, plan.paper, plan.strip, plan.strip_turn, label, "front" if two_sided else "")
    items: list[Item] = [footer, crop_marks(tools, cells, plan.room, printer.bleed)]
    placed = []
    for piece, cell in zip(batch, cells):
        face = piece.drawing.box
        frame = Drawing.of(_footprint(piece, printer.sides == "fold"), ()).inside(cell, plan.turn).matrix
        items.append(piece.drawing.inside(face.transformed(frame), plan.turn))
        placed.append(Placed(_side_label(piece, "grid"), face.transformed(frame), plan.turn))
        if piece.back and printer.sides == "fold":
            box, turn = face.moved(0, face.height).transformed(frame), plan.turn + 180
            items += [
                piece.back.inside(box, turn),
                tools.motifs.fold(line((0, face.height), face[2:]).transformed(frame)),
            ]
            placed.append(Placed(_side_label(piece, "back"), box, turn))
    plain = [cell for piece, cell in zip(batch, cells) if not _has_outline(piece)]
    single = printer.arrange == "single"
    if plain and not single:
        items.append(trim_lines(tools, plain))
    drawing = Drawing.of((plan.paper.width, plan.paper.height), items)
    return Page(
        drawing, tuple(each for each in placed if each.label), ruler, cells[0] if single else None, printer.bleed
    )


def _back(tools: Toolkit, plan: _PagePlan, batch: list[Piece], label: str) -> Page:
    """Backs have no cut marks: they can land some millimeters off, and only the grid's position matters."""
    printer = plan.paper.printer
    footer, ruler = _strip(
        tools,
        plan.paper,
        *plan.paper.behind(plan.strip, plan.strip_turn),
        tools.words("page_back", title=label),
        "back",
    )
    items, placed = [footer], []
    for piece, cell in zip(batch, plan.cells):
        if piece.back:
            box, turn = plan.paper.behind(cell, plan.turn)
            items.append(piece.back.inside(box.moved(*printer.back_offset), turn))
            placed.append(Placed(_side_label(piece, "back"), box.moved(*printer.back_offset), turn))
    trim = plan.cells[0] if printer.arrange == "single" else None
    return Page(
        Drawing.of((plan.paper.width, plan.paper.height), items),
        tuple(placed),
        ruler,
        trim,
        printer.bleed,
        is_back=True,
    )
