"""Laying cards out on pages, with their backs behind them or folded under them."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from printkit.art.toolkit import Toolkit
from printkit.box.project import Project
from printkit.config.layout import Layout
from printkit.config.settings import Printer
from printkit.config.values import MARK_ROOM, STRIP
from printkit.draw.geometry import Point, Rect, line
from printkit.draw.items import Drawing, Item, Page, Piece, Position, Role, Shape
from printkit.errors import InputError, Phrase
from printkit.game.labels import Handwork, Label, PuzzleLabel, Side
from printkit.machines.registration import Division, Landmarks, registration_of
from printkit.sheets.beds import least_gap, trimming
from printkit.sheets.pages import Paper, crop_marks, paper_name, paper_too_small, strip, trim_lines

_SINGLE_PAGE_WIDTH = 150.0  # room for the strip's words
_SINGLE_SLUG = 5.0
_LONGEST_SNIP = 40.0  # which scissors make in one stroke


@dataclass(frozen=True)
class _Block:
    """Pieces of one size, in a grid."""

    cells: list[Rect]
    turn: int
    room: Rect  # what the crop marks may use
    gap: float = 0
    pieces: Sequence[Piece] = ()


@dataclass(frozen=True)
class _PagePlan:
    paper: Paper
    blocks: list[_Block]
    strip: Rect
    strip_turn: int


def impose(
    project: Project, tools: Toolkit, pieces: Sequence[Piece], title: str, setting: str, by_machine: bool = False
) -> list[Page]:
    """Lays pieces out on pages. `setting` names the key that sizes them, for the message if they don't fit."""
    layout = project.layout
    folding = layout.printer.sides == "fold"
    two_sided = not folding and any(piece.back for piece in pieces)
    marks = _landmarks(layout, two_sided) if by_machine else None
    sheets: list[_PagePlan] = []
    for size, group in itertools.groupby(pieces, key=lambda piece: _footprint(piece, folding)):
        alike = list(group)
        if alike[0].is_spare:
            sheets[-1] = _shared(sheets[-1], alike) or sheets[-1]
            continue
        plan = _plan(layout, size, len(alike), two_sided, marks)
        if plan is None:
            raise _too_large(project, size, title, setting, by_machine)
        (block,) = plan.blocks
        odd = alike[: len(alike) % len(block.cells) or len(block.cells)]
        if sheets and not two_sided and (shared := _shared(sheets[-1], odd)):
            sheets[-1] = shared
            alike = alike[len(odd) :]
        starts = range(0, len(alike), len(block.cells))
        sheets += [replace(plan, blocks=[replace(block, pieces=alike[at : at + len(block.cells)])]) for at in starts]
    pages = []
    for number, plan in enumerate(sheets, 1):
        label = tools.words("page_title", title=title, sheet=number, sheets=len(sheets))
        pages.append(plan.paper.corrected(_front(tools, layout, plan, label, two_sided, marks)))
        if two_sided:
            pages.append(plan.paper.corrected(_back(tools, plan, label)))
    return pages


def fits_a_page(layout: Layout, size: tuple[float, float]) -> bool:
    """Tells whether a piece of card without a back fits on a page."""
    marks = _landmarks(layout.to_trim, two_sided=False) if layout.cutter.print_then_cut else None
    return _plan(layout.to_trim, size, count=1, two_sided=False, marks=marks) is not None


def _landmarks(layout: Layout, two_sided: bool) -> Landmarks:
    return registration_of(layout).landmarks(layout, Paper.of(layout).printable(two_sided))


def _plain_divisions(area: Rect) -> tuple[Division, ...]:
    return Division(*area.split_top(area.height - STRIP), 0), Division(*area.split_left(area.width - STRIP), 270)


def _footprint(piece: Piece, folding: bool) -> tuple[float, float]:
    return piece.drawing.width, piece.drawing.height * (2 if folding and piece.back else 1)


def _too_large(project: Project, size: tuple[float, float], title: str, setting: str, by_machine: bool) -> InputError:
    need = f"{title} ({size[0]:.0f} × {size[1]:.0f} mm{', between the marks and within the bed' if by_machine else ''})"
    return paper_too_small(project, need, f"change {setting}")


def _plan(
    layout: Layout, size: tuple[float, float], count: int, two_sided: bool, marks: Landmarks | None
) -> _PagePlan | None:
    printer = layout.printer
    if printer.arrange == "single":
        slug = 2 * (printer.bleed + _SINGLE_SLUG + 2)
        paper = Paper.sized(
            (round(max(size[0] + slug, _SINGLE_PAGE_WIDTH), 3), round(size[1] + slug + 2 * STRIP, 3)), printer
        )
        room, foot = Rect(0, 0, paper.width, paper.height).inset(2).split_top(paper.height - 4 - STRIP)
        return _PagePlan(paper, [_Block([Rect.around(paper.width / 2, paper.height / 2, *size)], 0, room)], foot, 0)
    paper = Paper.of(layout)
    splits = marks.divisions if marks else _plain_divisions(paper.printable(two_sided))
    gap = max(2 * printer.bleed, least_gap(layout.cutter, layout.punch_stock.kerf) if marks else 0)
    plans = [
        _PagePlan(paper, [block], foot, strip_turn)
        for turn, (room, foot, strip_turn) in itertools.product((0, 90), splits)
        if (block := _grid(room, size, turn, count, gap))
    ]
    return min(plans, key=lambda plan: math.ceil(count / len(plan.blocks[0].cells)), default=None)


def _grid(room: Rect, size: tuple[float, float], turn: int, count: int, gap: float) -> _Block | None:
    """Returns a grid for as many of `count` pieces as fit."""
    width, height = size[::-1] if turn else size
    free = room.inset(MARK_ROOM)
    columns = math.floor(free.width / (width + gap) + 1e-9)
    rows = math.floor(free.height / (height + gap) + 1e-9)
    if columns < 1 or rows < 1:
        return None
    columns = min(columns, count)
    rows = min(rows, math.ceil(count / columns))
    block = Rect.around(*room.center, columns * (width + gap) - gap, rows * (height + gap) - gap)
    return _Block(block.cells(columns, rows, gap), turn, room, gap)


def _shared(plan: _PagePlan, more: Sequence[Piece]) -> _PagePlan | None:
    """Returns the sheet with a second block below or beside its own, if there is room."""
    printer = plan.paper.printer
    own, *others = plan.blocks
    if others or printer.arrange == "single":
        return None

    def holding(room: Rect, pieces: Sequence[Piece]) -> _Block | None:
        size = _footprint(pieces[0], printer.sides == "fold")
        blocks = (_grid(room, size, turn, len(pieces), own.gap) for turn in (0, 90))
        return next((replace(each, pieces=pieces) for each in blocks if each and len(each.cells) >= len(pieces)), None)

    for split, length in ((own.room.split_top, own.room.height), (own.room.split_left, own.room.width)):
        for share in sorted(range(1, int(length)), key=lambda share: abs(share - length / 2)):
            first, second = split(share)
            if (one := holding(first, own.pieces)) and (other := holding(second, more)):
                return replace(plan, blocks=[one, other])
    return None


def _strip(tools: Toolkit, paper: Paper, box: Rect, turn: int, label: Phrase, flip: str) -> tuple[Item, Rect]:
    drawing, ruler = strip(tools, paper.name, round(max(box.width, box.height), 4), label, flip)
    put = drawing.inside(box, turn)
    return put, ruler.transformed(put.matrix)


def _side_label(piece: Piece, side: Side) -> Label | PuzzleLabel | None:
    label = piece.label
    if not isinstance(label, Label) or not piece.back:
        return label
    if not piece.back_is_optional:
        return label.model_copy(update={"side": side})
    if side == "back":  # under a kind of its own, since scripts count the fronts by theirs
        return label.model_copy(update={"kind": f"{label.kind}-back", "side": side})
    return label


def _has_outline(piece: Piece) -> bool:
    return any(isinstance(item, Shape) and item.role is Role.OUTLINE for item in piece.drawing.items)


def _front(
    tools: Toolkit, layout: Layout, plan: _PagePlan, label: Phrase, two_sided: bool, marks: Landmarks | None
) -> Page:
    printer = plan.paper.printer
    first = plan.blocks[0]
    footer, ruler = _strip(tools, plan.paper, plan.strip, plan.strip_turn, label, "front" if two_sided else "")
    items: list[Item] = [footer, *(marks.art if marks else ())]
    placed: list[Position] = []
    single = printer.arrange == "single"
    if not single:
        items += paper_name(tools, plan.paper, first.cells[0].x + 1, first.room.y)
    for block in plan.blocks:
        cells = block.cells[: len(block.pieces)]
        for piece, cell in zip(block.pieces, cells):
            _place(
                tools, printer, _as_printed(tools, piece, printer, marks is not None), cell, block.turn, items, placed
            )
        if not marks:
            plain = [cell for piece, cell in zip(block.pieces, cells) if not _has_outline(piece)]
            items.append(crop_marks(tools, cells, block.room, printer.bleed))
            if plain and not single:
                items.append(trim_lines(tools, plain))
    drawing = Drawing.of((plan.paper.width, plan.paper.height), items)
    page = Page(
        drawing, tuple(each for each in placed if each.label), ruler, first.cells[0] if single else None, printer.bleed
    )
    spots = [
        (piece, cell, each.turn) for each in plan.blocks for piece, cell in zip(each.pieces, each.cells) if piece.label
    ]
    lines = {shape.role for piece, _, _ in spots for shape in piece.drawing.split_cuts()[1]}
    if printer.sides == "fold" and any(piece.back for piece, _, _ in spots):
        lines.add(Role.SCORE)
    page = replace(page, lines=frozenset(lines), work=_handwork(plan))
    if marks:
        return replace(page, trimming=trimming(layout, marks, spots, drawing) if spots else None)
    return page


def _handwork(plan: _PagePlan) -> Handwork:
    """Counts for a sheet that is cut right across, once along each line of crop marks."""
    work = Handwork(sheets=1)
    for block in plan.blocks:
        spots = [(piece, cell) for piece, cell in zip(block.pieces, block.cells) if piece.label]
        across = {round(y, 3) for _, cell in spots for y in (cell.y, cell.bottom)}
        down = {round(x, 3) for _, cell in spots for x in (cell.x, cell.right)}
        work = sum((_work_on(piece, plan.paper.printer) for piece, _ in spots), work)
        work += Handwork(cuts=len(across) + len(down))
    return work


def _work_on(piece: Piece, printer: Printer) -> Handwork:
    """Counts what is left to do on a piece once its rectangle is cut out."""
    box = piece.drawing.box
    edges: dict[Role, list[tuple[Point, Point]]] = {Role.OUTLINE: [], Role.SCORE: [], Role.HOLE: []}
    for shape in piece.drawing.split_cuts()[1]:
        for contour in shape.contours:
            if shape.role is not Role.HOLE or not contour.closed:
                edges[shape.role] += contour.edges()
    cuts = [math.dist(*edge) for edge in edges[Role.OUTLINE] + edges[Role.HOLE] if not box.has_the_edge(*edge)]
    snips = sum(length <= _LONGEST_SNIP for length in cuts)
    return Handwork(
        pieces=1,
        cuts=len(cuts) - snips,
        snips=snips,
        openings=len(piece.drawing.holes),
        creases=len(edges[Role.SCORE]),
        folded=int(printer.sides == "fold" and piece.back is not None),
    )


def _as_printed(tools: Toolkit, piece: Piece, printer: Printer, by_machine: bool) -> Piece:
    if by_machine:
        return replace(piece, drawing=tools.once(_without_cuts, piece.drawing))
    if printer.color_space == "cmyk":  # a die line's spot color is set on the page, not within a shared drawing
        return replace(piece, drawing=replace(piece.drawing, shared=False))
    return piece


def _without_cuts(tools: Toolkit, drawing: Drawing) -> Drawing:
    art, cuts = drawing.split_cuts()
    return art if cuts else drawing


def _place(
    tools: Toolkit, printer: Printer, piece: Piece, cell: Rect, turn: int, items: list[Item], placed: list[Position]
) -> None:
    face = piece.drawing.box
    frame = Drawing.of(_footprint(piece, printer.sides == "fold"), ()).inside(cell, turn).matrix
    items.append(piece.drawing.inside(face.transformed(frame), turn))
    placed.append(Position(_side_label(piece, "grid"), face.transformed(frame), turn))
    if piece.back and printer.sides == "fold":
        box = face.moved(0, face.height).transformed(frame)
        items += [
            piece.back.inside(box, turn + 180),
            tools.motifs.fold(line((0, face.height), face.size).transformed(frame)),
        ]
        placed.append(Position(_side_label(piece, "back"), box, turn + 180))


def _back(tools: Toolkit, plan: _PagePlan, label: Phrase) -> Page:
    """Draws a sheet's back. It has no cut marks, since it can land some millimeters off its front."""
    printer = plan.paper.printer
    (block,) = plan.blocks
    footer, ruler = _strip(
        tools,
        plan.paper,
        *plan.paper.behind(plan.strip, plan.strip_turn),
        tools.words("page_back", title=label),
        "back",
    )
    items = [footer]
    placed = []
    for piece, cell in zip(block.pieces, block.cells):
        if piece.back:
            box, turn = plan.paper.behind(cell, block.turn)
            items.append(piece.back.inside(box.moved(*printer.back_offset), turn))
            placed.append(Position(_side_label(piece, "back"), box.moved(*printer.back_offset), turn))
    trim = block.cells[0] if printer.arrange == "single" else None
    return Page(
        Drawing.of((plan.paper.width, plan.paper.height), items),
        tuple(placed),
        ruler,
        trim,
        printer.bleed,
        is_back=True,
    )
