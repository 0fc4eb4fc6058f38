"""The booklet's rules, with their pictures and examples."""

import itertools
import math
from collections.abc import Sequence
from functools import reduce
from operator import or_

from printkit.art.criteria_cards import face_of
from printkit.art.grid import CardGrid
from printkit.art.note_sheets import Jottings, note_sheet
from printkit.art.pictures import SCREEN, corner_picture, question_picture
from printkit.art.punch_cards import openings_of
from printkit.art.toolkit import Toolkit, Words
from printkit.config.settings import Notes
from printkit.draw import icons
from printkit.draw.colors import WHITE, Paint, pale
from printkit.draw.geometry import Contour, Point, Rect, circle, line
from printkit.draw.items import Drawing, Item, Piece, Shape, filled, stroked
from printkit.draw.lines import fit
from printkit.errors import Phrase
from printkit.game.cards import Catalog, CriteriaCard, Design, overlap, topic_of
from printkit.game.codes import (
    CODE_COUNT,
    CODES,
    DIGITS,
    LETTERS,
    OPTION_LETTERS,
    QUESTIONS_PER_ROUND,
    VALUES,
    Mode,
    Table,
    code_name,
    members,
)
from printkit.parts.booklet.pages import modes_topic, title_block, topic
from printkit.puzzles.booklets import example_puzzle
from printkit.puzzles.puzzle import Puzzle, common
from printkit.sheets.pages import column_width
from printkit.text import all_of_these

_TABLE_HEIGHT = 76.0
_SIDE = 16.0  # of the tile
_EDGE = _SIDE * math.sqrt(3) / 2
_VERIFIERS_IN_PLAY = 4
_OPTION_HEIGHT = 10.5
_REASON_HEIGHT = 13.0
_MOST_ROWS = 4  # of options, which then go on in a further column
_NOTES = (88.0, 104.0)
_LEAST_COLUMN = 45.0
DigitAt = tuple[int, int]  # a place in the code, and a value
_BEFORE_PLAY = ("rules_goal", "rules_parts", "rules_setup", "rules_sharing")
_AFTER_ASKING = ("rules_stuck", "rules_check", "rules_solo", "rules_ratings")
_ZOOM = 1.2
_LEGEND_CELL = (21.0, 24.0)
_LEGEND_ZOOM = 0.78
_LEAST_PICTURE = 140.0  # the width that the table takes


# Pictures


def table_picture(tools: Toolkit, grid: CardGrid, width: float) -> Drawing:
    """Draws the table from above, with four verifiers. The letters run clockwise from the top, as on the tile."""
    colors = tools.colors
    look = tools.look
    x = width / 2 - 8
    y = _TABLE_HEIGHT / 2
    corners = (
        (x + _SIDE * math.cos(math.pi * step / 3), y + _SIDE * math.sin(math.pi * step / 3)) for step in range(6)
    )
    items: list[Item] = [Shape((Contour.through(corners, 0.5),), colors.tint, colors.ink, look.line)]
    items.append(tools.motifs.shapes().at(x, y, 3.2))
    for index, letter in enumerate(LETTERS):
        angle = math.pi * index / 3
        spot = Rect.around(x + 10.2 * math.sin(angle), y - 10.2 * math.cos(angle), width=5, height=5)
        items += tools.type.centered(letter, spot, look.body, "title")
        if index < _VERIFIERS_IN_PLAY:
            put = _verifier(tools).at(x, y, angle=180 + 60 * index)
            on_the_back = Rect.around(*put.matrix.apply(-10.2, _EDGE + 14.6), width=4, height=4)
            items += [put, *tools.type.centered(letter, on_the_back, look.body, "title", colors.accent)]
    left = 1.0
    right = min(x + 45, width - 30)
    items += _punch_cards(tools, grid, left + 2, 9)
    items += _player(tools, left + 2, 47, has_screen=bool(grid.layout.aid.copies))
    labels: list[tuple[str, Rect, Point | None]] = [
        ("punch_cards", Rect(left + 2, 1, x - 20, 7), None),
        ("note_sheets", Rect(left + 2, 69, x - 20, 7), None),
        ("table_verification", Rect(right, 1, width - right, 13), (x + 13, y - _EDGE - 16)),
        ("table_criteria", Rect(right, y - 7, width - right, 12), (x + 19.5, y - 3.5)),
        ("machine_tile", Rect(right, _TABLE_HEIGHT - 12, width - right, 7), (x + 7, y + 11)),
    ]
    for key, box, target in labels:
        items += tools.type.text(tools.words(key), box, look.caption, "strong")
        if target:
            items.append(stroked(colors.accent, look.line, line((box.x - 1.5, box.center[1]), target)))
            items.append(filled(colors.accent, circle(*target, 0.6)))
    return Drawing.of((width, _TABLE_HEIGHT), items)


def _verifier(tools: Toolkit) -> Drawing:
    """Draws a criteria card at the tile's lower side, and beyond it a Verification card with its back up."""
    colors = tools.colors
    look = tools.look
    criteria = Rect(-7.5, _EDGE + 0.8, width=15, height=10.5)
    back = Rect(-13, _EDGE + 12.5, width=26, height=9.5)
    head, options = criteria.inset(1).split_top(2, gap=0.8)
    return Drawing.of(
        (0, 0),
        [
            *(Shape((box.contour(0.3),), WHITE, colors.ink, look.line) for box in (criteria, back)),
            filled(colors.ink, head._replace(width=3).contour()),
            *(tools.motifs.panel(cell, colors.tint) for cell in options.cells(3, gap=0.5)),
            icons.maze(back.split_top(4.2)[1].inset(0.7), 1.1, colors.pattern).at(0, 0),
        ],
    )


def _body(tools: Toolkit, grid: CardGrid, digit: int) -> Paint:
    """Returns a punch card's color. Black film is pictured gray, so that the ink on it can be read."""
    return pale(tools.colors.ink if grid.layout.punch.film else tools.theme.digit_colors[DIGITS[digit]])


def _punch_card(tools: Toolkit, grid: CardGrid, digit: int, value: int, scale: float) -> Drawing:
    """Draws a punch card as the kit has it, with lines that are of the usual weight at this scale."""
    colors = tools.colors
    slots = grid.slots_in_print if grid.layout.prints_punch_cards else grid.slots_by_cutter
    openings = tuple(openings_of(tools, grid, Design(digit, value), slots))
    items = [
        Shape((grid.outline(digit),), _body(tools, grid, digit), colors.ink, tools.look.line / scale),
        Shape(openings, WHITE, colors.ink, tools.look.hairline / scale),
    ]
    return Drawing.of(grid.size, items)


def _punch_cards(tools: Toolkit, grid: CardGrid, x: float, y: float) -> list[Item]:
    scale = min(28 / grid.card.width, 10 / grid.card.height)
    items: list[Item] = []
    for index, digit in enumerate(DIGITS):
        top = y + index * (grid.card.height * scale + 1.5)
        items.append(_punch_card(tools, grid, index, 3, scale).at(x, top, scale))
        beside = Rect(x + grid.card.width * scale + 1, top, width=5, height=grid.card.height * scale)
        items += tools.type.text(f"{{{digit}}}", beside, tools.look.caption)
    return items


def _player(tools: Toolkit, x: float, y: float, has_screen: bool) -> list[Item]:
    sheet = Rect(x + 7, y + 3, width=14, height=18)
    lines = (line((cell.x, cell.y), (cell.right, cell.y)) for cell in sheet.inset(2, 3).cells(1, 6))
    screen = stroked(tools.colors.ink, 0.8, line((x, y + 9), (x + 5, y), (x + 23, y), (x + 28, y + 9)))
    return [
        *([screen] if has_screen else []),
        Shape((sheet.contour(),), WHITE, tools.colors.ink, tools.look.line),
        stroked(tools.colors.muted, tools.look.hairline, *lines),
    ]


def _layer(tools: Toolkit, grid: CardGrid, digit: int) -> Item:
    return Shape((grid.outline(digit),), _body(tools, grid, digit), tools.colors.ink, tools.look.line)


def stack_picture(tools: Toolkit, grid: CardGrid, proposal: int, passes: bool, width: float) -> Drawing:
    """Draws the three punch cards side by side, and below them their stack on a Verification card."""
    layout = grid.layout
    colors = tools.colors
    items: list[Item] = []
    scale = (width - 8) / len(DIGITS) / grid.card.width
    for index, (digit, value) in enumerate(zip(DIGITS, CODES[proposal])):
        put = _punch_card(tools, grid, index, value, scale).at(index * (grid.card.width * scale + 4), 0, scale)
        label = grid.windows[index].inset(-6, -1.5).transformed(put.matrix)
        items += [
            put,
            *tools.type.centered(
                f"{{{digit}}}\u00a0{value}", label._replace(height=max(label.height, 2.4)), tools.look.body, "strong"
            ),
        ]
    top = grid.card.height * scale + 12
    large = min(1.0, width / grid.card.width * 0.8)
    hole = Rect.around(*grid.center(proposal), *layout.grid.hole)
    stack: list[Item] = [
        filled(colors.accent, grid.corner_mark),
        *(_layer(tools, grid, digit) for digit in reversed(range(len(DIGITS)))),
        Shape((hole.contour(layout.grid.hole_radius),), WHITE, colors.ink, tools.look.line),
        icons.mark(passes, Rect.around(*hole.center, *layout.grid.mark), colors.ink),
        stroked(colors.accent, tools.look.bold_line, circle(*hole.center, 4.5)),
    ]
    for window, digit, value in zip(grid.windows, DIGITS, CODES[proposal]):
        stack += [] if grid.has_tabs else [tools.motifs.panel(window, WHITE)]
        stack += tools.type.centered(f"{{{digit}}}\u00a0{value}", window.inset(0.5), tools.look.display * 0.8, "strong")
    middle = width / 2
    items.append(
        stroked(
            colors.accent,
            tools.look.bold_line,
            line((middle, top - 9), (middle, top - 3)),
            line((middle - 2, top - 5), (middle, top - 3), (middle + 2, top - 5)),
        )
    )
    items.append(Drawing.of(layout.card.size, stack).at(middle - grid.card.width * large / 2, top, large))
    return Drawing.of((width, top + grid.card.height * large + 4), items)


# Examples


def _paragraph(tools: Toolkit, text: Phrase, width: float) -> Piece:
    block = tools.type.block(text, Rect(0, 0, width, 100), tools.look.body * 1.1)
    return Piece(Drawing.of((width, block.height), block.draw(Rect(0, 0, width, 0))), whole_row=True)


def _possible(card: CriteriaCard, proposal: int, passes: bool) -> list[bool]:
    return [bool(table >> proposal & 1) == passes for table in card.tables]


def _columns_and_rows(card: CriteriaCard) -> tuple[int, int]:
    columns = math.ceil(len(card.options) / _MOST_ROWS)
    return columns, math.ceil(len(card.options) / columns)


def _height(cards: Sequence[CriteriaCard]) -> float:
    return 22 + _OPTION_HEIGHT * max(_columns_and_rows(card)[1] for card in cards) + _REASON_HEIGHT


def example_pages(tools: Toolkit, grid: CardGrid, puzzle: Puzzle, width: float) -> list[Piece]:
    asked = puzzle.verifiers[:QUESTIONS_PER_ROUND]
    cards = [verifier.cards[0] for verifier in asked]

    def answers_to(proposal: int) -> list[bool]:
        return [bool(verifier.option.table >> proposal & 1) for verifier in asked]

    def worth(proposal: int) -> tuple[int, ...]:
        """Favors a round in which every answer rules something out, both marks appear, and the digits differ."""
        answers = answers_to(proposal)
        telling = sum(not all(_possible(card, proposal, answer)) for card, answer in zip(cards, answers))
        return telling, len(set(answers)), len(set(CODES[proposal])), answers[0]

    proposal = max(range(CODE_COUNT), key=worth)
    answers = answers_to(proposal)
    possible = [_possible(card, proposal, answer) for card, answer in zip(cards, answers)]
    values = {f"{digit}_value": value for digit, value in zip(DIGITS, CODES[proposal])}
    headings = [
        tools.words("example_ask", letter=letter, answer="{tick}" if answer else "{cross}")
        for letter, answer in zip(LETTERS, answers)
    ]
    columns = Rect(0, 0, width, _height(cards)).cells(len(asked), gap=4)
    questions = [
        item
        for heading, card, answer, column in zip(headings, cards, answers, columns)
        for item in _question(tools, heading, card, proposal, answer, column)
    ]
    left = [reduce(or_, itertools.compress(card.tables, flags)) for card, flags in zip(cards, possible)]
    struck = digits_ruled_out(left)
    return [
        title_block(tools, tools.words("example"), width),
        _paragraph(tools, tools.words("example_intro", code=code_name(proposal), **values), width),
        Piece(stack_picture(tools, grid, proposal, answers[0], width), whole_row=True),
        Piece(Drawing.of((width, _height(cards)), questions), whole_row=True),
        *(_paragraph(tools, reason, width) for reason in why_digits_go(tools.words, left)),
        _paragraph(tools, tools.words("example_end"), width),
        title_block(tools, tools.words("example_notes"), width),
        *_filled_notes(tools, Jottings(CODES[proposal], answers, possible, struck), width),
    ]


def _filled_notes(tools: Toolkit, jottings: Jottings, width: float) -> list[Piece]:
    notes = Notes.model_validate({"binding": 0, "rounds": 7})
    sheet = note_sheet(tools, notes, _NOTES, jottings)
    column = width - sheet.width - 8 if width - sheet.width - 8 >= _LEAST_COLUMN else width - 4
    steps, height = tools.motifs.steps(
        tools.words.numbered("example_notes"), Rect(4, 1, column, 300), tools.look.body * 1.1
    )
    framed = Drawing.of(sheet.size, [tools.motifs.panel(sheet.box), sheet.at(0, 0)])
    return [Piece(framed), Piece(Drawing.of((column + 4, height + 1), steps))]


def _ranges(numbers: Sequence[int]) -> str:
    runs = ([number for _, number in run] for _, run in itertools.groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


def overlap_blocks(tools: Toolkit, catalog: Catalog, width: float) -> list[Piece]:
    cards = [card for card in catalog.cards if overlap(card.tables)]
    if not cards:
        return []
    card = min(cards, key=lambda card: len(card.options))

    def worth(proposal: int) -> tuple[bool, bool, int]:
        met = sum(_possible(card, proposal, True))
        return met > 1, met < len(card.options), len(set(CODES[proposal]))

    proposal = max(range(CODE_COUNT), key=worth)
    met = ", ".join(itertools.compress(OPTION_LETTERS, _possible(card, proposal, True)))
    values = {"cards": _ranges([each.number for each in cards]), "card": card.number, "met": met}
    texts = tools.words.numbered("rules_overlap", code=code_name(proposal), **values)
    head, body = Rect(0, 0, width, 300).split_top(7, gap=2.5)
    steps, height = tools.motifs.steps(texts, body, tools.look.body, numbered=False)
    items = [*tools.motifs.heading(tools.words("rules_overlap"), head), *steps]
    columns = Rect(0, 0, width, _height([card])).cells(2, gap=4)
    outcomes = []
    for passes, column in zip((True, False), columns):
        heading = tools.words("example_if", code=code_name(proposal), answer="{tick}" if passes else "{cross}")
        outcomes += _question(tools, heading, card, proposal, passes, column)
    return [
        Piece(Drawing.of((width, body.y + height - 4), items), whole_row=True, keeps_next=True),
        Piece(Drawing.of((width, _height([card])), outcomes), whole_row=True),
    ]


def _question(
    tools: Toolkit, heading: Phrase, card: CriteriaCard, proposal: int, passes: bool, box: Rect
) -> list[Item]:
    possible = _possible(card, proposal, passes)
    head, rest = box.split_top(7, gap=1.5)
    title, rest = rest.split_top(12, gap=1.5)
    badge, title = title.split_left(11, gap=2)
    items = [
        *tools.motifs.heading(heading, head),
        *tools.motifs.badge(str(card.number), badge.inset(0, 2), tools.look.heading * 1.2),
        *tools.type.text(card.title, title, tools.look.body, "title"),
    ]
    columns, rows = _columns_and_rows(card)
    options, below = rest.split_top(rows * _OPTION_HEIGHT - 1.5, gap=1.5)
    cells = options._replace(x=options.x + 0.7, width=options.width - 0.7).cells(columns, rows, gap=1.5)
    for row, (option, cell) in enumerate(zip(card.options, cells)):
        ruled_out = not possible[row]
        block = fit(face_of(tools, option, is_cramped=True), cell.width - 4, cell.height - 1, tools.look.formula * 0.65)
        items += [
            tools.motifs.panel(cell, None if ruled_out else tools.colors.tint),
            *tools.motifs.option_letter(row, cell),
            *(block.draw(cell, across=0.5, down=0.5) if block else []),
        ]
        if ruled_out:
            items.append(
                stroked(
                    tools.colors.accent,
                    tools.look.bold_line,
                    line((cell.x + 3, cell.bottom - 2), (cell.right - 3, cell.y + 2)),
                )
            )
    return items + tools.type.text(why_options_go(tools.words, card, proposal, passes), below, tools.look.body, down=0)


def why_options_go(words: Words, card: CriteriaCard, proposal: int, passes: bool) -> Phrase:
    is_met = [bool(table >> proposal & 1) for table in card.tables]
    met = ", ".join(itertools.compress(OPTION_LETTERS, is_met))
    unmet = ", ".join(letter for letter, flag in zip(OPTION_LETTERS, is_met) if not flag)
    if not met or not unmet:
        return words("example_left", gone=0, left=len(is_met))
    return words("example_tick" if passes else "example_cross", code=code_name(proposal), met=met, unmet=unmet)


def digits_ruled_out(left: Sequence[Table]) -> set[DigitAt]:
    """Returns the digits that no code has which passes all these tables."""
    possible = {each for code in members(common(left)) for each in enumerate(CODES[code])}
    return set(itertools.product(range(len(DIGITS)), VALUES)) - possible


def why_digits_go(words: Words, left: Sequence[Table]) -> list[Phrase]:
    """Names the fewest verifiers that rule each digit out. `left` has the codes that each verifier may still accept."""
    reasons = []
    explained: set[DigitAt] = set()
    for size in range(1, len(left) + 1):
        for verifiers in itertools.combinations(range(len(left)), size):
            if gone := sorted(digits_ruled_out([left[each] for each in verifiers]) - explained):
                explained.update(gone)
                digits = ", ".join(f"{{{DIGITS[place]}}}\u00a0{value}" for place, value in gone)
                letters = all_of_these(LETTERS[each] for each in verifiers)
                reasons.append(words("example_digits", digits=digits, letters=letters))
    return reasons


# Pages


def rules_pages(tools: Toolkit, grid: CardGrid, cards: Catalog, modes: Sequence[Mode], area: Rect) -> list[Piece]:
    width = area.width
    column = column_width(area)
    blocks = [title_block(tools, tools.words("rules"), width), *(topic(tools, key, column) for key in _BEFORE_PLAY)]
    if width >= _LEAST_PICTURE:
        table = table_picture(tools, grid, width / _ZOOM)
        blocks.append(Piece(Drawing.of((width, table.height * _ZOOM), [table.at(0, 0, _ZOOM)]), whole_row=True))
    blocks += _legend(tools, cards, width)
    blocks += [topic(tools, "round", column), topic(tools, "winning", column), _asking(tools, column)]
    blocks += [topic(tools, key, column) for key in _AFTER_ASKING]
    blocks += modes_topic(tools, modes, column)
    if example := example_puzzle(cards):
        blocks += example_pages(tools, grid, example, width)
    return blocks + overlap_blocks(tools, cards, width)


def _asking(tools: Toolkit, column: float) -> Piece:
    steps = topic(tools, "lookup", column).drawing
    picture = corner_picture(tools, column - 2)
    top = steps.height + 3.5
    return Piece(Drawing.of((column, top + picture.height), [steps.at(0, 0), picture.at(0, top)]))


def _legend(tools: Toolkit, cards: Catalog, width: float) -> list[Piece]:
    """Draws a legend of the pictures that these cards have."""
    questions = list(dict.fromkeys(topic_of(card) for card in cards.cards if not card.picture))
    columns = max(1, int(width // _LEGEND_CELL[0]))
    rows = math.ceil(len(questions) / columns)
    head, body = Rect(0, 0, width, 11 + rows * _LEGEND_CELL[1]).split_top(7, gap=4)
    items = tools.motifs.heading(tools.words("questions"), head)
    for question, cell in zip(questions, body.cells(columns, max(rows, 1))):
        screen, words = cell.split_top(SCREEN.height * _LEGEND_ZOOM, gap=1)
        left = cell.center[0] - SCREEN.width * _LEGEND_ZOOM / 2
        items.append(question_picture(tools, question).at(left, screen.y, _LEGEND_ZOOM))
        items += tools.type.text(
            tools.words(f"question_{question}"), words.inset(0.4, 0), tools.look.caption, "strong", across=0.5, down=0
        )
    return [Piece(Drawing.of((width, body.bottom), items), whole_row=True)] if questions else []
