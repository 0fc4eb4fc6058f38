"""The booklet's puzzles, and the table that hides their answers among decoys."""

import math
from collections.abc import Sequence

from printkit.chance import Chance
from printkit.design.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Item, filled
from printkit.drawing.pieces import Piece
from printkit.game.codes import LETTERS, SPACE
from printkit.labels import Kind, Label, PuzzleLabel
from printkit.layout.appearance import FontRole
from printkit.puzzles.summary import RatedPuzzle

_PANEL_HEIGHT = 36.5
_COLUMN_LETTERS = "ABCDEFGHJKLMNPQRSTUV"
_ANSWER_ROW = 7.0
_ROWS_PER_TABLE = 10
_FIRST_ROW = 10  # two-digit labels, which nobody takes for a digit of a code


def title_block(tools: Toolkit, text: str, width: float, new_page: bool = True) -> Piece:
    box = Box(0, 0, width, 10)
    items = [*tools.motifs.heading(text, box, tools.look.display), tools.motifs.shapes().at(width - 9, 5.4, 5.5)]
    return Piece(Drawing.of(box[2:], items), whole_row=True, new_page=new_page)


def puzzle_pages(
    tools: Toolkit, puzzles: Sequence[tuple[RatedPuzzle, str]], seed: int, width: float, column: float
) -> list[Piece]:
    """Each puzzle comes with its code."""
    digits, chance = (
        len(SPACE.digits),
        Chance("answers", seed, *(puzzle.id for puzzle, _ in puzzles)),
    )
    rows = _ROWS_PER_TABLE * math.ceil(3 * digits * len(puzzles) / len(_COLUMN_LETTERS) / _ROWS_PER_TABLE)
    names = [f"{letter}{_FIRST_ROW + row}" for row in range(rows) for letter in _COLUMN_LETTERS]
    table = {name: str(chance.pick(SPACE.values)) for name in names}
    spots = chance.shuffled(names)
    blocks = [title_block(tools, tools.words("puzzles"), width)]
    for index, (puzzle, code) in enumerate(puzzles):
        cells = spots[index * digits : (index + 1) * digits]
        table.update(zip(cells, code))
        blocks.append(_panel(tools, index + 1, puzzle, cells, column))
    note = tools.type.block(tools.words("answers_help"), Box(0, 0, width, 20), tools.look.body)
    blocks += [
        title_block(tools, tools.words("answers"), width),
        Piece(Drawing.of((width, note.height), note.draw(Box(0, 0, width, 0)))),
    ]
    return blocks + [
        _answers(tools, table, first, width) for first in range(_FIRST_ROW, _FIRST_ROW + rows, _ROWS_PER_TABLE)
    ]


def _rating(tools: Toolkit, puzzle: RatedPuzzle) -> str:
    least, most = puzzle.difficulty_bounds
    luck = f"{'' if puzzle.luck_exact else '~'}{puzzle.luck:.1f}"
    return tools.words("puzzle_rating", difficulty=least if least == most else f"{least}+", luck=luck, par=puzzle.par)


def _panel(tools: Toolkit, number: int, puzzle: RatedPuzzle, answer: list[str], width: float) -> Piece:
    look, colors = tools.look, tools.colors
    frame = Box(0, 0, width, _PANEL_HEIGHT)
    head, rest = frame.inset(2.2).split_top(7.5, gap=1.2)
    table, foot = rest.split_top(rest.height - 5.2, gap=1.2)
    badge, head = head.split_left(10, gap=2)
    kind, id_box = head.split_top(4, gap=0.3)
    labels, table = table.split_left(15.5, gap=0.5)
    letters, cards, numbers = table.cells(1, 3)
    nightmare = puzzle.mode == "nightmare"
    if nightmare:  # the cards belong to no letter, so they stand above the letters
        letters, cards = cards, letters
    cards_label, symbol = (labels._replace(y=row.y, height=row.height) for row in (cards, numbers))
    symbol_icon, symbol = symbol.split_left(4)
    cells_width = max(20, tools.theme.fonts["number"].width(" ".join(answer)) * look.small + 0.1)
    rating, answer_box = foot.split_left(foot.width - 11 - cells_width)
    answer_label, answer_box = answer_box.split_left(10.5, gap=0.5)
    items: list[Item] = [
        tools.motifs.panel(frame),
        filled(
            colors.tint,
            labels.union(numbers)._replace(y=numbers.y, height=numbers.height).inset(-0.7, 0).contour(look.radius),
        ),
        *tools.motifs.badge(str(number), badge, look.heading * 1.2),
        *tools.type.text(
            f"{tools.words(f'level_{puzzle.level}')} · {tools.words(f'mode_{puzzle.mode}')}",
            kind._replace(width=kind.width - 7),
            look.body * 1.1,
            "title",
        ),
        *tools.motifs.level_pips(puzzle.level, kind.right, kind.center[1]),
        *tools.type.text(puzzle.id or "", id_box, look.caption, "number", colors.muted),
        *tools.type.text(
            tools.words("puzzle_any_order" if nightmare else "puzzle_cards"),
            cards_label,
            look.caption,
            color=colors.muted,
        ),
        *tools.type.text(f"{{{puzzle.symbol}}}", symbol_icon, look.heading),
        *tools.type.text(tools.words(f"symbol_{puzzle.symbol}"), symbol, look.caption, color=colors.muted),
        *tools.type.text(_rating(tools, puzzle), rating, look.caption),
        *tools.type.small(tools.words("puzzle_answer"), answer_label, across=1),
        *tools.type.text(" ".join(answer), answer_box, look.caption, "number", across=1),
    ]
    texts = ["+".join(map(str, each)) if isinstance(each, tuple) else str(each) for each in puzzle.cards]
    rows: tuple[tuple[Box, Sequence[object], FontRole, str], ...] = (
        (letters, LETTERS[: len(texts)], "title", colors.accent),
        (cards, texts, "strong", ""),
        (numbers, puzzle.numbers or (), "number", ""),
    )
    for row, entries, font, color in rows:
        cells = row.cells(len(texts), gap=1.9)
        size = min(tools.type.block(str(entry), cell, look.heading, font).size for entry, cell in zip(entries, cells))
        items += [
            item
            for entry, cell in zip(entries, cells)
            for item in tools.type.centered(str(entry), cell, size, font, color)
        ]
    label = PuzzleLabel.model_validate(puzzle, from_attributes=True)
    fields = {"id": id_box, "cards": cards, "symbol": symbol, "numbers": numbers, "answer": answer_box}
    return Piece(Drawing.of(frame[2:], items), label, fields=fields)


def _answers(tools: Toolkit, table: dict[str, str], first: int, width: float) -> Piece:
    box = Box(0, 0, width, _ANSWER_ROW * (_ROWS_PER_TABLE + 1))
    items: list[Item] = []
    for row, line in enumerate(box.cells(1, _ROWS_PER_TABLE + 1), first - 1):
        label, rest = line.split_left(9)
        if row >= first:
            if row % 2 == 0:
                items.append(filled(tools.colors.tint, line.contour(tools.look.radius)))
            items += tools.type.centered(str(row), label, tools.look.body, "title", tools.colors.accent)
        for letter, cell in zip(_COLUMN_LETTERS, rest.cells(len(_COLUMN_LETTERS))):
            if row >= first:
                items += tools.type.centered(table[f"{letter}{row}"], cell, tools.look.body, "number")
            else:
                items += tools.type.centered(letter, cell, tools.look.body, "title", tools.colors.accent)
    cells = box.split_left(9)[1].cells(len(_COLUMN_LETTERS))
    items += [tools.motifs.rule((cell.x, 0), (cell.x, box.bottom)) for cell in cells[::5]]
    return Piece(Drawing.of(box[2:], items), Label(kind=Kind.ANSWERS), whole_row=True)
