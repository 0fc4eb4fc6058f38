"""The sheet and the pieces that measure a printer and a cutter.

They have the layout's scales applied, so that a second try checks them. What is read off them takes the place of the
layout's value, and is never added to it. The pieces have no kerf.
"""

from printkit.art.containers import with_tabs
from printkit.art.toolkit import Toolkit
from printkit.box.project import Project
from printkit.config.layout import Layout
from printkit.config.values import title_of
from printkit.draw.geometry import Contour, Rect, circle, line
from printkit.draw.items import Drawing, Item, Page, Piece, Role, filled, stroked
from printkit.errors import refuse
from printkit.parts import CUTTING, PLAIN_PAPER, Guide, Part, Purpose
from printkit.sheets.beds import corrected, cut_sheets, sheet_of
from printkit.sheets.pages import Paper
from printkit.sheets.workbench import Cutout, Printout, Workbench
from printkit.text import said

_EDGE = 24.0  # the margin ladders lie outside this
_LADDER = range(3, 21)
_OFFSETS = range(-6, 7)
_LEAST_PAPER = 190.0
TILES = 10
TILE_LENGTH = 10.0
_TILE_WIDTH = 6.0
_LONGEST_SPAN = 140.0
_ARM = 16.0
_SLOT_STEPS = (-0.6, -0.5, -0.4, -0.3, -0.2, -0.1, 0.0, 0.1, 0.2)


def _slot_widths(layout: Layout) -> list[float]:
    return [round(width, 2) for step in _SLOT_STEPS if (width := layout.stock(layout.tray).thickness + step) > 0.05]


def _test_piece(tools: Toolkit, layout: Layout) -> Piece:
    """Draws a comb of slots, and a row of tiles that drop out of it."""
    widths = _slot_widths(layout)
    size = (TILES * (TILE_LENGTH + 3) + 5, 34.0)
    pitch = max((size[0] - 10) / len(widths), max(widths) + 4)
    size = (max(size[0], pitch * len(widths) + 10), size[1])
    middles = [5 + pitch * (index + 0.5) for index in range(len(widths))]
    slots = [(size[0] - middle - width / 2, size[0] - middle + width / 2) for middle, width in zip(middles, widths)]
    slots.reverse()  # the bottom edge runs from right to left
    corners = [
        (0.0, 3.0, 0.0),
        (3.0, 0.0, 0.0),
        (size[0], 0.0, 0.0),
        *with_tabs(size, (0, size[1]), slots, reach=-10),
        (0.0, size[1], 0.0),
    ]
    tiles = [Rect(4 + index * (TILE_LENGTH + 3), 5, TILE_LENGTH, _TILE_WIDTH).contour() for index in range(TILES)]
    items: list[Item] = [tools.motifs.cut(Role.HOLE, *tiles), tools.motifs.cut(Role.OUTLINE, Contour(tuple(corners)))]
    for middle, width in zip(middles, widths):
        items += tools.type.centered(
            f"{width:g}", Rect.around(middle, 19, pitch, 5), tools.look.body, "number", role=Role.ENGRAVE
        )
    return Piece(Drawing.of(size, items))


def _scale_span(layout: Layout) -> float:
    return max(20, min(_LONGEST_SPAN, (min(layout.bed) * 0.9 - 2 * layout.cutter.margin - 2 * _ARM) // 10 * 10))


def _scale_piece(tools: Toolkit, layout: Layout) -> Piece:
    """Draws a square rule with a hole at its corner and at each end. From edge to like edge, the kerf cancels out."""
    span = _scale_span(layout)
    side = span + _ARM
    holes = (Rect(x + 4, y + 4, _ARM - 8, _ARM - 8).contour() for x, y in ((0, 0), (span, 0), (0, span)))
    outline = Contour.through(((0, 0), (side, 0), (side, _ARM), (_ARM, _ARM), (_ARM, side), (3, side), (0, side - 3)))
    return Piece(
        Drawing.of((side, side), [tools.motifs.cut(Role.HOLE, *holes), tools.motifs.cut(Role.OUTLINE, outline)])
    )


def _calibration_pages(tools: Toolkit, project: Project) -> list[Page]:
    layout = project.layout
    page = Rect(0, 0, *layout.paper_size)
    if min(page.width, page.height) < _LEAST_PAPER:
        raise refuse(
            "The calibration sheet needs paper of at least 190 mm each way.",
            "Use A4 or Letter.",
            project.blame("paper"),
        )
    area = page.inset(_EDGE)
    across, down = ((side - 12) // 10 * 10 for side in area.size)
    dot = (area.x + 16, page.height / 2 - 16)
    printer = layout.printer
    drawn = [f"{round(length / scale, 2):g}" for length, scale in zip((across, down), printer.scale)]
    values = {"across": drawn[0], "down": drawn[1], "count": TILES, "length": f"{TILES * TILE_LENGTH:g}"}
    spans = (f"{round(_scale_span(layout) / scale, 2):g}" for scale in layout.cutter.scale)
    values |= dict(zip(("cut_across", "cut_down"), spans)) | {"span": f"{_scale_span(layout):g}"}
    values["widths"] = ", ".join(f"{width:g}" for width in _slot_widths(layout))
    text = Rect(area.x + 9, area.y + 9, area.width - 9, area.height - 9)
    upper = text._replace(height=page.height / 2 - 26 - text.y)
    lower = Rect(text.x, page.height / 2 + 28, text.width, area.bottom - page.height / 2 - 28)
    title, upper = upper.split_top(9, gap=3)
    x, y = page.center
    front = [
        *_ladders(tools, page),
        _bar(tools, across, x - across / 2, area.y, angle=0),
        _bar(tools, down, area.x, y + down / 2, angle=270),
        *tools.motifs.heading(
            f"{tools.words('calibration')} · {title_of(layout.paper)} · {tools.words('calibration_advice')}",
            title,
            tools.look.heading * 1.4,
        ),
        *_instructions(tools, ("scale", "margin"), upper, values),
        *_instructions(tools, ("flip", "offset"), lower, values),
        filled(tools.colors.cut, circle(*dot, 3)),
        stroked(tools.colors.cut, tools.look.line, line((x - 22, y), (x + 22, y)), line((x, y - 22), (x, y + 22))),
    ]
    sideways, upward = ("long-edge", "short-edge") if page.height >= page.width else ("short-edge", "long-edge")
    back = [
        *_ring(tools, page.width - dot[0], dot[1], sideways),
        *_ring(tools, dot[0], page.height - dot[1], upward),
        *_offset_scales(tools, x, y),
        *_instructions(tools, ("kerf", "fit"), lower.inset(0, 2).moved(0, 4), values),
    ]
    cutter = Rect(text.x + 32, area.y + 22, text.width - 64, 62)
    back += _instructions(tools, ("axes",), cutter, values)
    if printer.scale != (1, 1) or any(printer.back_offset):
        scale = ", ".join(f"{each * 100:.4g}%" for each in printer.scale)
        applied = tools.words(
            "calibration_check", scale=scale, offset=", ".join(f"{each:g}" for each in printer.back_offset)
        )
        back += tools.type.text(applied, area._replace(height=20), tools.look.body * 1.1, "strong")
    return [Page(Drawing.of(page.size, front)), Page(Drawing.of(page.size, back), is_back=True)]


def _instructions(tools: Toolkit, topics: tuple[str, ...], box: Rect, values: dict[str, object]) -> list[Item]:
    items: list[Item] = []
    for topic, cell in zip(topics, box.cells(len(topics), gap=6)):
        head, body = cell.split_top(6.5, gap=2)
        items += tools.motifs.heading(tools.words(f"calibration_{topic}"), head)
        items += tools.motifs.steps(
            tools.words.numbered(f"calibration_{topic}", **values), body, tools.look.body, numbered=False
        )[0]
    return items


def _bar(tools: Toolkit, length: float, x: float, y: float, angle: int) -> Item:
    ticks = [line((0, 2), (length, 2)), *(line((end, 0), (end, 5)) for end in (0, length))]
    label = tools.type.centered(f"{length:g} mm", Rect(0, 2.6, length, 3.5), tools.look.caption, "number")
    return Drawing.of((length, 6), [stroked(tools.colors.cut, tools.look.hairline * 1.5, *ticks), *label]).at(
        x, y, angle=angle
    )


def _ladders(tools: Toolkit, page: Rect) -> list[Item]:
    """Draws a line at each whole millimeter from each edge, with its number on the inner side."""
    step = 6.0
    items: list[Item] = []
    for index, depth in enumerate(_LADDER):
        x = (index - len(_LADDER) / 2) * step
        items.append(
            stroked(
                tools.colors.cut, tools.look.hairline * 1.5, line((x + 0.6, depth + 0.1), (x + step - 0.6, depth + 0.1))
            )
        )
        items += tools.type.centered(str(depth), Rect(x, depth + 0.5, step, 2.6), tools.look.small * 1.15, "number")
    ladder = Drawing.of((0, 0), items)
    x, y = page.center
    return [
        ladder.at(*origin, angle=90 * side)
        for side, origin in enumerate(((x, 0), (page.right, y), (x, page.bottom), (0, y)))
    ]


def _ring(tools: Toolkit, x: float, y: float, edge: str) -> list[Item]:
    label = tools.type.centered(f"flip: {edge}", Rect.around(x, y + 11, 32, 4), tools.look.body, "number")
    return [stroked(tools.colors.cut, tools.look.bold_line, circle(x, y, 8)), *label]


def _tick_length(halves: int) -> float:
    if halves % 4 == 0:
        return 4.5
    return 3 if halves % 2 == 0 else 1.6


def _offset_scales(tools: Toolkit, x: float, y: float) -> list[Item]:
    """Draws half-millimeter ticks. Every second millimeter has its number, which is the value to write."""
    halves = range(2 * _OFFSETS[0], 2 * _OFFSETS[-1] + 1)
    lengths = {half: _tick_length(half) for half in halves}
    ticks = [line((x + half / 2, y - 12), (x + half / 2, y - 12 - length)) for half, length in lengths.items()]
    ticks += [line((x + 12, y + half / 2), (x + 12 + length, y + half / 2)) for half, length in lengths.items()]
    items: list[Item] = [stroked(tools.colors.cut, tools.look.hairline, *ticks)]
    for offset in _OFFSETS[::2]:
        label = Drawing.of(
            (4, 2.2), tools.type.text(f"{offset:+d}" if offset else "0", Rect(0, 0, 4, 2.2), tools.look.small, "number")
        )
        items += [label.at(x + 17.2, y + offset - 1.1), label.at(x + offset - 1.1, y - 17.2, angle=270)]
    items += tools.type.centered(
        "X", Rect.around(x - 10.5, y - 15, 5, 5), tools.look.heading, "title", tools.colors.accent
    )
    return items + tools.type.centered(
        "Y", Rect.around(x + 15, y + 10.5, 5, 5), tools.look.heading, "title", tools.colors.accent
    )


def _draw(bench: Workbench) -> None:
    tools = bench.tools
    layout = bench.layout
    artwork = bench.artwork
    pages = [Paper.of(layout).corrected(page) for page in _calibration_pages(tools, bench.project)]
    artwork.printouts.append(Printout("calibration-sheet", str(tools.words("calibration")), pages, is_also_whole=True))
    if layout.cut_formats:
        (sheet,) = cut_sheets(bench.project, [_test_piece(tools, layout)], 0, "the test piece")
        artwork.cutouts.append(Cutout("calibration-piece", sheet))
        rule = _scale_piece(tools, layout)
        upright = [(0, Rect.around(layout.bed[0] / 2, layout.bed[1] / 2, *rule.drawing.size), 0)]
        sheet = corrected(sheet_of([rule], upright, 0, layout.bed), layout.cutter.scale)
        artwork.cutouts.append(Cutout("calibration-scale", sheet))


PART = Part(
    name="calibration",
    position=0,
    files=("calibration-sheet", "calibration-piece", "calibration-scale"),
    guide=Guide(said("calibration"), PLAIN_PAPER, said("calibration"), cutting=""),
    draw=_draw,
    settings=("tray", *CUTTING),
    purpose=Purpose.ALONE,
)
