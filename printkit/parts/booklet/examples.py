"""This module draws a round that is played on a real puzzle, its note sheet, and a card whose options overlap."""

import itertools
import math
from collections.abc import Sequence
from functools import reduce
from operator import or_

from printkit.design.criteria.option_panels import face_of
from printkit.design.lookup.grid import CardGrid
from printkit.design.note_sheet import Jottings, note_sheet
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box, line
from printkit.drawing.items import Drawing, Item, stroked
from printkit.drawing.pieces import Piece
from printkit.drawing.text_blocks import fit
from printkit.errors import Phrase
from printkit.game.cards import Catalog, CriteriaCard, overlap
from printkit.game.codes import (
    CODE_COUNT,
    CODES,
    DIGITS,
    LETTERS,
    OPTION_LETTERS,
    QUESTIONS_PER_ROUND,
    code_name,
)
from printkit.layout.settings.parts import Notes
from printkit.parts.booklet.deductions import digits_ruled_out, why_digits_go, why_options_go
from printkit.parts.booklet.pictures import stack_picture
from printkit.parts.booklet.titles import title_block
from printkit.puzzles.puzzle import Puzzle

_OPTION_HEIGHT = 10.5
_REASON_HEIGHT = 13.0
_MOST_ROWS = 4  # of options, which then go on in a further column
_NOTES = (88.0, 104.0)
_LEAST_COLUMN = 45.0


def _paragraph(tools: Toolkit, text: Phrase, width: float) -> Piece:
    block = tools.type.block(text, Box(0, 0, width, 100), tools.look.body * 1.1)
    return Piece(Drawing.of((width, block.height), block.draw(Box(0, 0, width, 0))), whole_row=True)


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
    columns = Box(0, 0, width, _height(cards)).cells(len(asked), gap=4)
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
        tools.words.numbered("example_notes"), Box(4, 1, column, 300), tools.look.body * 1.1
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
    head, body = Box(0, 0, width, 300).split_top(7, gap=2.5)
    steps, height = tools.motifs.steps(texts, body, tools.look.body, numbered=False)
    items = [*tools.motifs.heading(tools.words("rules_overlap"), head), *steps]
    columns = Box(0, 0, width, _height([card])).cells(2, gap=4)
    outcomes = []
    for passes, column in zip((True, False), columns):
        heading = tools.words("example_if", code=code_name(proposal), answer="{tick}" if passes else "{cross}")
        outcomes += _question(tools, heading, card, proposal, passes, column)
    return [
        Piece(Drawing.of((width, body.y + height - 4), items), whole_row=True, keeps_next=True),
        Piece(Drawing.of((width, _height([card])), outcomes), whole_row=True),
    ]


def _question(tools: Toolkit, heading: Phrase, card: CriteriaCard, proposal: int, passes: bool, box: Box) -> list[Item]:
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
