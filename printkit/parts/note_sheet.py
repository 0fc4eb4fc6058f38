"""The note sheet."""

from printkit.design.toolkit import Toolkit
from printkit.drawing.contour import Box, line
from printkit.drawing.items import Drawing, Item, Shape, stroked
from printkit.drawing.pieces import Piece
from printkit.game.codes import LETTERS, SPACE
from printkit.labels import Label
from printkit.layout.part_settings import Notes
from printkit.parts import PLAIN_PAPER, Guide, Part
from printkit.sheets.workbench import Workbench


def _draw(bench: Workbench) -> None:
    notes = bench.layout.notes
    if notes.copies:
        bench.print("note-sheets", "note_sheets", [_sheet(bench.tools, notes)] * notes.copies, "notes.size")


def _sheet(tools: Toolkit, notes: Notes) -> Piece:
    binding, page = Box(0, 0, *notes.size).split_top(notes.binding)
    fields, rest = page.inset(tools.look.padding).split_top(11, gap=2)
    upper, panels = rest.split_top(rest.height * 0.54, gap=2.5)
    rounds, digits = upper.split_left(upper.width * 0.74, gap=3)
    head = min(max(upper.height / (notes.rounds + 1), 4), 7)
    items = [
        *_fields(tools, fields),
        *_rounds(tools, rounds, notes.rounds, head),
        *_digits(tools, digits, head),
        *_panels(tools, panels),
    ]
    if notes.binding:
        items.append(tools.motifs.fold(line((1.5, binding.bottom), (binding.right - 1.5, binding.bottom))))
    if notes.binding >= 5:
        items += tools.type.small(tools.words("notes_binding"), binding.inset(tools.look.padding, 1), across=0.5)
    return Piece(Drawing.of(notes.size, items, shared=True), Label(kind=PART.name))


def _fields(tools: Toolkit, box: Box) -> list[Item]:
    items: list[Item] = []
    for key, row in zip(("notes_name", "notes_puzzle"), box.cells(1, 2)):
        label = tools.type.block(tools.words(key), row._replace(width=row.width / 3), tools.look.body, "title")
        items += [
            *label.draw(row, 0, 1),
            tools.motifs.rule((row.x + label.width + 1.5, row.bottom), (row.right, row.bottom)),
        ]
    return items


def _grid(tools: Toolkit, box: Box, columns: int, rows: int, fill: str = "") -> list[Item]:
    cells = box.cells(columns, rows)
    lines = [line((cell.x, box.y), (cell.x, box.bottom)) for cell in cells[1:columns]]
    lines += [line((box.x, cell.y), (box.right, cell.y)) for cell in cells[columns::columns]]
    frame = box.contour(tools.look.radius)
    return [
        Shape((frame,), fill, tools.colors.muted, tools.look.line),
        stroked(tools.colors.muted, tools.look.hairline, *lines),
    ]


def _shape_heads(tools: Toolkit, box: Box) -> list[Item]:
    cells = zip(SPACE.digits, box.cells(len(SPACE.digits)))
    return [item for digit, cell in cells for item in tools.type.centered(f"{{{digit}}}", cell, tools.look.heading)]


def _rounds(tools: Toolkit, box: Box, count: int, head: float) -> list[Item]:
    numbers, table = box.split_left(3.2)
    proposal, answers = table.split_left((table.width - 1.5) * 0.36, gap=1.5)
    items = _shape_heads(tools, proposal.split_top(head)[0])
    for letter, cell in zip(LETTERS, answers.split_top(head)[0].cells(len(LETTERS))):
        items += tools.type.centered(letter, cell, tools.look.heading, "title")
    for number, cell in enumerate(numbers.split_top(head)[1].cells(1, count), 1):
        items += tools.type.small(str(number), cell)
    return [
        *items,
        *_grid(tools, proposal.split_top(head)[1], len(SPACE.digits), count, tools.colors.tint),
        *_grid(tools, answers.split_top(head)[1], len(LETTERS), count),
    ]


def _digits(tools: Toolkit, box: Box, head: float) -> list[Item]:
    heads, rest = box.split_top(head)
    grid, rest = rest.split_top(rest.height * 0.64, gap=1)
    label, code = rest.split_top(rest.height - box.width / 2.4, gap=0.8)
    items = [*_shape_heads(tools, heads), tools.motifs.panel(grid)]
    for index, cell in enumerate(grid.inset(0, 1).cells(len(SPACE.digits), len(SPACE.values))):
        items += tools.type.centered(
            str(SPACE.values[-1 - index // len(SPACE.digits)]), cell, tools.look.heading, "number"
        )
    return [
        *items,
        *tools.type.text(tools.words("notes_code"), label, tools.look.caption, "title", across=0.5, down=1),
        *_grid(tools, code, len(SPACE.digits), 1, tools.colors.tint),
    ]


def _panels(tools: Toolkit, box: Box) -> list[Item]:
    items: list[Item] = []
    for letter, cell in zip(LETTERS, box.cells(3, 2, gap=1.5)):
        inner = cell.inset(1.2)
        items += [
            tools.motifs.panel(cell),
            *tools.motifs.badge(letter, Box(inner.x, inner.y, 4.6, 4.6), tools.look.body),
            tools.theme.icons["tick"].at(inner.x, inner.bottom - 0.6, tools.look.caption),
            stroked(
                tools.colors.muted,
                tools.look.hairline,
                line((inner.x + 3, inner.bottom - 0.4), (inner.right, inner.bottom - 0.4)),
            ),
        ]
    return items


PART = Part(
    name="note-sheet",
    position=60,
    files=("note-sheets",),
    guide=Guide(
        "Note sheets",
        PLAIN_PAPER,
        "One for each player and game.",
        "Cut, stack, and staple or glue along the top strip.",
    ),
    draw=_draw,
    settings=("notes",),
)
