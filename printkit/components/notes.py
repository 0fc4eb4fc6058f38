"""The note sheet."""

from printkit.drawing.contour import Box, line
from printkit.drawing.items import Drawing, Item, Shape, stroked
from printkit.drawing.pieces import Piece
from printkit.game.codes import LETTERS, SPACE
from printkit.style import Style


def note_sheets(style: Style) -> list[Piece]:
    notes = style.layout.notes
    binding, page = Box(0, 0, *notes.size).split_top(notes.binding)
    fields, rest = page.inset(style.look.padding).split_top(11, gap=2)
    upper, panels = rest.split_top(rest.height * 0.54, gap=2.5)
    rounds, digits = upper.split_left(upper.width * 0.74, gap=3)
    items = [
        *_fields(style, fields),
        *_rounds(style, rounds),
        *_digits(style, digits, upper.height / (notes.rounds + 1)),
        *_panels(style, panels),
    ]
    if notes.binding:
        items.append(style.fold(line((1.5, binding.bottom), (binding.right - 1.5, binding.bottom))))
    if notes.binding >= 5:
        items += style.small(style.words("notes_binding"), binding.inset(style.look.padding, 1), across=0.5)
    return [Piece(Drawing.of(notes.size, items, shared=True), {"kind": "note-sheet"})] * notes.copies


def _fields(style: Style, box: Box) -> list[Item]:
    items: list[Item] = []
    for key, row in zip(("notes_name", "notes_puzzle"), box.cells(1, 2)):
        label = style.setting(style.words(key), row._replace(width=row.width / 3), style.look.body, "title")
        items += [*label.draw(row, 0, 1), style.rule((row.x + label.width + 1.5, row.bottom), (row.right, row.bottom))]
    return items


def _grid(style: Style, box: Box, columns: int, rows: int, fill: str = "") -> list[Item]:
    cells = box.cells(columns, rows)
    lines = [line((cell.x, box.y), (cell.x, box.bottom)) for cell in cells[1:columns]]
    lines += [line((box.x, cell.y), (box.right, cell.y)) for cell in cells[columns::columns]]
    frame = box.contour(style.look.radius)
    return [
        Shape((frame,), fill, style.colors.muted, style.look.line),
        stroked(style.colors.muted, style.look.hairline, *lines),
    ]


def _shape_heads(style: Style, box: Box) -> list[Item]:
    cells = zip(SPACE.digits, box.cells(len(SPACE.digits)))
    return [item for digit, cell in cells for item in style.centered(f"{{{digit}}}", cell, style.look.heading)]


def _rounds(style: Style, box: Box) -> list[Item]:
    count = style.layout.notes.rounds
    numbers, table = box.split_left(3.2)
    proposal, answers = table.split_left((table.width - 1.5) * 0.36, gap=1.5)
    row = box.height / (count + 1)
    items = _shape_heads(style, proposal.split_top(row)[0])
    for letter, cell in zip(LETTERS, answers.split_top(row)[0].cells(len(LETTERS))):
        items += style.centered(letter, cell, style.look.heading, "title")
    for number, cell in enumerate(numbers.split_top(row)[1].cells(1, count), 1):
        items += style.small(str(number), cell)
    return [
        *items,
        *_grid(style, proposal.split_top(row)[1], len(SPACE.digits), count, style.colors.tint),
        *_grid(style, answers.split_top(row)[1], len(LETTERS), count),
    ]


def _digits(style: Style, box: Box, head: float) -> list[Item]:
    heads, rest = box.split_top(head)
    grid, rest = rest.split_top(rest.height * 0.64, gap=1)
    label, code = rest.split_top(rest.height - box.width / 2.4, gap=0.8)
    items = [*_shape_heads(style, heads), style.panel(grid)]
    for index, cell in enumerate(grid.inset(0, 1).cells(len(SPACE.digits), len(SPACE.values))):
        items += style.centered(str(SPACE.values[-1 - index // len(SPACE.digits)]), cell, style.look.heading, "number")
    return [
        *items,
        *style.text(style.words("notes_code"), label, style.look.caption, "title", across=0.5, down=1),
        *_grid(style, code, len(SPACE.digits), 1, style.colors.tint),
    ]


def _panels(style: Style, box: Box) -> list[Item]:
    items: list[Item] = []
    for letter, cell in zip(LETTERS, box.cells(3, 2, gap=1.5)):
        inner = cell.inset(1.2)
        items += [
            style.panel(cell),
            *style.badge(letter, Box(inner.x, inner.y, 4.6, 4.6), style.look.body),
            style.icons["tick"].at(inner.x, inner.bottom - 0.6, style.look.caption),
            stroked(
                style.colors.muted,
                style.look.hairline,
                line((inner.x + 3, inner.bottom - 0.4), (inner.right, inner.bottom - 0.4)),
            ),
        ]
    return items
