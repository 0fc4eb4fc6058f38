"""A booklet's name, and its pages of puzzles and answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from printkit.art.toolkit import Toolkit, Words
from printkit.box.boxes import Box
from printkit.box.manifest import Scope
from printkit.box.plan import Plan
from printkit.chance import Chance, digest
from printkit.config.settings import FontRole
from printkit.draw.colors import Paint
from printkit.draw.geometry import Rect
from printkit.draw.items import Drawing, Item, Piece, filled
from printkit.errors import Phrase
from printkit.game.cards import DeckMarks
from printkit.game.codes import DIGITS, LETTERS, VALUES, Mode, code_name
from printkit.game.labels import Kind, Label, PuzzleLabel
from printkit.parts.booklet.pages import modes_note, paragraphs, title_items
from printkit.puzzles import ids
from printkit.puzzles.booklets import Collection, Heading
from printkit.puzzles.puzzle import Puzzle, card_numbers, level_of
from printkit.puzzles.rating import Grade
from printkit.sheets.binding import GAP
from printkit.spelling import shortened

ROWS_PER_TABLE = 10
_NAMES_TRIED = 1000
_LONGEST_TITLE = 40
_TITLE = 10.0
_SYMBOL = 3.6  # the width of the symbol before a puzzle's Verification numbers
_ROW_LABEL = 10.0
_TABLE_HEIGHT = 39.0  # so that three fit on a page, with their title and the owner's line
_LEAST_PANEL = 21.0
_MOST_PANEL = 26.0
_COLUMN_LETTERS = "ABCDEFGHJKLMNPQRSTUV"


@dataclass(frozen=True)
class Volume:
    name: str
    first_number: int
    rows: range  # of its answers


def next_volume(title: str, collection: Collection, box: Box) -> Volume:
    """Names a booklet by four figures that follow from its puzzles.

    The rows of its answers count on from those, so that another booklet's cells are in no row of this one.
    """
    cells = 3 * len(DIGITS) * len(collection.puzzles)  # of which a third belong to a puzzle
    count = ROWS_PER_TABLE * math.ceil(cells / len(_COLUMN_LETTERS) / ROWS_PER_TABLE)
    taken = {row for first in box.answer_tables for row in range(first, first + ROWS_PER_TABLE)}
    wish = digest("booklet", *collection.ids)
    firsts = [1000 + (wish + step * ROWS_PER_TABLE) % 9000 for step in range(_NAMES_TRIED)]
    first = next((each for each in firsts if taken.isdisjoint(range(each, each + count))), firsts[0])
    return Volume(f"{shortened(title, _LONGEST_TITLE)} {first}", box.last_puzzle + 1, range(first, first + count))


def volume_of(plan: Plan, words: Words) -> Volume:
    """Names a kit's booklet. That of an expansion takes its deck's title."""
    project = plan.project
    marks = plan.deck_marks
    if project.stands_alone:
        title = words("name_starter" if project.layout.booklet.only_its_cards else "name_box")
    elif project.scope.is_of_its_decks:
        title = marks.title if marks else words("name_expansion")
    else:
        title = words("name_top_up" if project.scope is Scope.TOP_UP else "name_more")
    return next_volume(title.text, plan.puzzles(), project.box)


def _panel_height(area: Rect) -> float:
    """Returns the height at which some puzzles fill a page. A title takes the place of one."""
    count = max(1, math.floor((area.height + GAP) / (_LEAST_PANEL + GAP)))
    return min((area.height + GAP) / count - GAP, _MOST_PANEL) - 1e-6


def puzzle_pages(
    tools: Toolkit,
    collection: Collection,
    volume: Volume,
    area: Rect,
    new_modes: Sequence[Mode],
    marks: DeckMarks | None,
) -> list[Piece]:
    """Draws the puzzles and their answers, with the rules of `new_modes`, which the owner's rules may leave out."""
    puzzles = collection.puzzles
    headings = {0: Heading()} | collection.headings
    digits = len(DIGITS)
    chance = Chance("answers", *collection.ids)
    names = [f"{letter}{row}" for row in volume.rows for letter in _COLUMN_LETTERS]
    table = {name: str(chance.pick(VALUES)) for name in names}
    spots = chance.shuffled(names)
    width = area.width
    blocks = []
    frame = Rect(0, 0, width, _panel_height(area))
    for index, (puzzle, grade) in enumerate(puzzles):
        if index in headings:
            name, story = headings[index]
            title = title_items(tools, name or tools.words("puzzles"), width, volume.name, marks)
            heading = Drawing.of((width, _TITLE), title)
            blocks.append(Piece(heading, new_page=not index, keeps_next=True))
            blocks += paragraphs(tools, story, width)
        cells = spots[index * digits : (index + 1) * digits]
        table.update(zip(cells, code_name(puzzle.code)))
        label = _label(puzzle, volume.first_number + index, volume.name)
        blocks += paragraphs(tools, collection.stories.get(index, Phrase()), width)
        blocks.append(_panel(tools, label, grade, cells, frame, marks))
    blocks += modes_note(tools, new_modes, width)
    last_number = volume.first_number + len(puzzles) - 1
    advice = tools.words("answers_of", name=volume.name, first=volume.first_number, last=last_number)
    note = tools.type.block(f"{advice} {tools.words('answers_help')}", Rect(0, 0, width, 20), tools.look.caption)
    items = [
        *title_items(tools, tools.words("answers"), width, volume.name, marks),
        *note.draw(Rect(0, 11.2, width, 0)),
    ]
    blocks.append(Piece(Drawing.of((width, 10 + note.height), items), new_page=True, keeps_next=True))
    firsts = volume.rows[::ROWS_PER_TABLE]
    return blocks + [_answers(tools, table, first, Rect(0, 0, width, _TABLE_HEIGHT)) for first in firsts]


def _label(puzzle: Puzzle, number: int, booklet: str) -> PuzzleLabel:
    return PuzzleLabel(
        id=ids.encode(puzzle),
        mode=puzzle.mode,
        level=level_of(puzzle.face_up),
        cards=tuple(card_numbers(puzzle.face_up)),
        symbol=puzzle.symbol,
        numbers=tuple(puzzle.numbers),
        number=number,
        booklet=booklet,
    )


def _rating(tools: Toolkit, grade: Grade) -> Phrase:
    difficulty = grade.least if grade.least == grade.most else f"{grade.least}+"
    return tools.words("play_rating", difficulty=difficulty, par=grade.par)


def _room_for(tools: Toolkit, key: str, usual: float) -> float:
    """Returns the width for a small label: the usual one, or more in a language whose longest word needs it."""
    font = tools.theme.fonts["text"]
    longest = max(map(font.width, tools.words(key).text.split()), default=0)
    return max(usual, longest * tools.look.small + 0.8)


def _panel(
    tools: Toolkit, puzzle: PuzzleLabel, grade: Grade, answer: list[str], frame: Rect, marks: DeckMarks | None
) -> Piece:
    look = tools.look
    colors = tools.colors
    cell_width = max(map(tools.theme.fonts["number"].width, answer)) * look.caption
    answer_width = _room_for(tools, "puzzle_answer", _SYMBOL + cell_width + 0.5)
    setup, solution = frame.inset(2, 1.6).split_left(frame.width - answer_width - 8, gap=4)
    answer_label, solution = solution.split_top(4.8, gap=0.4)
    shapes, answer_box = solution.split_left(_SYMBOL)
    head, table = setup.split_top(4.8, gap=0.4)
    badge, head = head.split_left(9, gap=2)
    pips, head = head.split_left(5.5, gap=1.5)
    kind, rating = head.split_left(head.width * 0.52, gap=1)
    labels, table = table.split_left(_room_for(tools, "verification_cards", 13.9) + _SYMBOL, gap=0.5)
    upper, numbers = table.split_top(table.height * 0.62)
    letters, cards = upper.cells(1, 2)
    nightmare = puzzle.mode == "nightmare"
    if nightmare:  # the cards belong to no letter, so they stand above the letters
        letters, cards = cards, letters
    cards_label = labels._replace(y=cards.y, height=cards.height)
    numbers_label = labels._replace(y=numbers.y, height=numbers.height)
    numbers_label, icon = numbers_label.split_left(labels.width - _SYMBOL)
    items: list[Item] = [
        tools.motifs.panel(frame),
        filled(
            colors.tint,
            labels.union(numbers)._replace(y=numbers.y, height=numbers.height).inset(-0.7, 0).contour(look.radius),
        ),
        tools.motifs.rule((setup.right + 2, frame.y), (setup.right + 2, frame.bottom)),
        *tools.motifs.badge(str(puzzle.number), badge, look.heading, tools.art.color(marks) if marks else None),
        *tools.motifs.level_pips(puzzle.level, pips.right, pips.center[1]),
        *tools.type.text(
            f"{tools.words(f'level_{puzzle.level}')} · {tools.words(f'mode_{puzzle.mode}')}", kind, look.body, "title"
        ),
        *tools.type.text(
            tools.words("puzzle_any_order" if nightmare else "puzzle_cards"),
            cards_label,
            look.small,
            color=colors.muted,
        ),
        *tools.type.small(tools.words("verification_cards"), numbers_label),
        *tools.type.text(f"{{{puzzle.symbol}}}", icon, look.heading),
        *tools.type.text(_rating(tools, grade), rating, look.caption, across=1),
        *tools.type.small(tools.words("puzzle_answer"), answer_label),
    ]
    for digit, cell, shape, row in zip(DIGITS, answer, shapes.cells(1, len(DIGITS)), answer_box.cells(1, len(DIGITS))):
        items += tools.type.text(f"{{{digit}}}", shape, look.caption)
        items += tools.type.text(cell, row, look.caption, "number")
    texts = ["+".join(map(str, each)) if isinstance(each, tuple) else str(each) for each in puzzle.cards]
    rows: tuple[tuple[Rect, Sequence[object], FontRole, Paint | None], ...] = (
        (letters, LETTERS[: len(texts)], "title", colors.accent),
        (cards, texts, "strong", None),
        (numbers, puzzle.numbers, "number", None),
    )
    for row, entries, font, color in rows:
        if nightmare and row is cards:  # as a list, since a column would seem to name a verifier
            items += tools.type.text(", ".join(texts), row, look.heading * 0.9, font)
            continue
        cells = row.cells(len(texts), gap=1.2)
        size = min(tools.type.block(str(entry), cell, look.heading, font).size for entry, cell in zip(entries, cells))
        items += [
            item
            for entry, cell in zip(entries, cells)
            for item in tools.type.centered(str(entry), cell, size, font, color)
        ]
    fields = {"number": badge, "cards": cards, "icon": icon, "numbers": numbers, "answer": answer_box}
    return Piece(Drawing.of(frame.size, items), puzzle, fields=fields)


def _answers(tools: Toolkit, table: dict[str, str], first: int, box: Rect) -> Piece:
    items: list[Item] = []
    for row, band in enumerate(box.cells(1, ROWS_PER_TABLE + 1), first - 1):
        label, rest = band.split_left(_ROW_LABEL)
        if row >= first:
            if row % 2 == 0:
                items.append(filled(tools.colors.tint, band.contour(tools.look.radius)))
            items += tools.type.centered(str(row), label, tools.look.body, "title", tools.colors.accent)
        for letter, cell in zip(_COLUMN_LETTERS, rest.cells(len(_COLUMN_LETTERS))):
            if row >= first:
                items += tools.type.centered(table[f"{letter}{row}"], cell, tools.look.caption, "number")
            else:
                items += tools.type.centered(letter, cell, tools.look.body, "title", tools.colors.accent)
    cells = box.split_left(_ROW_LABEL)[1].cells(len(_COLUMN_LETTERS))
    items += [tools.motifs.rule((cell.x, 0), (cell.x, box.bottom)) for cell in cells[::5]]
    return Piece(Drawing.of(box.size, items), Label(kind=Kind.ANSWERS, number=first))
