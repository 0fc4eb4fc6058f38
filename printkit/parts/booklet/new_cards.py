"""This module draws the pages that introduce a deck: its own words, its credits, and each card with examples."""

from collections.abc import Sequence

from printkit.design.criteria.option_panels import face_of
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Item
from printkit.drawing.pieces import Piece
from printkit.drawing.text_blocks import balanced, fit
from printkit.game.cards import CriteriaCard, DeckMarks, Option
from printkit.game.codes import CODES, EVERY_CODE, Table, code_name, members
from printkit.parts.booklet.cover import credits_of
from printkit.parts.booklet.titles import paragraphs, title_block
from printkit.sheets.flow import column_width

_PADDING = 2.2
_EXAMPLE_WIDTH = 10.0
_LEAST_ROW = 4.8


def deck_pages(tools: Toolkit, cards: Sequence[CriteriaCard], area: Box) -> list[Piece]:
    """Draws the pages of each deck among these cards that presents itself."""
    by_deck: dict[DeckMarks, list[CriteriaCard]] = {}
    for card in cards:
        if card.marks.has_front_matter:
            by_deck.setdefault(card.marks, []).append(card)
    blocks = []
    for marks, own in by_deck.items():
        blocks.append(title_block(tools, marks.title, area.width, marks))
        blocks += paragraphs(tools, marks.introduction, area.width)
        blocks.append(_heading(tools, marks, area.width))
        blocks += [_panel(tools, card, column_width(area)) for card in own]
    return blocks


def _heading(tools: Toolkit, marks: DeckMarks, width: float) -> Piece:
    head, rest = Box(0, 0, width, 40).split_top(7, gap=1.5)
    words, byline = head.split_left(width * 0.4)
    advice = tools.type.block(tools.words("new_cards_help"), rest, tools.look.caption)
    items = [
        *tools.motifs.heading(tools.words("new_cards"), words),
        tools.motifs.rule((0, head.bottom), (width, head.bottom), bold=True),
        *tools.type.text(credits_of(tools, marks), byline, tools.look.caption, color=tools.colors.muted, across=1),
        *advice.draw(rest),
    ]
    return Piece(Drawing.of((width, rest.y + advice.height - 1.5), items), whole_row=True, keeps_next=True)


def _panel(tools: Toolkit, card: CriteriaCard, width: float) -> Piece:
    look = tools.look
    head, rest = Box(0, 0, width, 200).inset(_PADDING).split_top(6, gap=1.4)
    badge, head = head.split_left(10, gap=2)
    title, marks = head.split_left(head.width - 2 * _EXAMPLE_WIDTH)
    items: list[Item] = [
        *tools.motifs.badge(str(card.number), badge, look.heading, tools.art.color(card.marks)),
        *balanced(tools.type.block(card.title, title.inset(0, -1.2), look.body, "title")).draw(title, down=0.5),
    ]
    for mark, cell in zip(("{tick}", "{cross}"), marks.cells(2)):
        items += tools.type.centered(mark, cell, look.body)
    y = rest.y
    for index, option in enumerate(card.options):
        row, height = _row(tools, option, index, rest._replace(y=y))
        items += row
        y += height
    frame = Box(0, 0, width, y + _PADDING / 2)
    return Piece(Drawing.of(frame.size, [tools.motifs.panel(frame), *items]))


def _row(tools: Toolkit, option: Option, index: int, space: Box) -> tuple[list[Item], float]:
    """Draws an option at the top of the space, and returns its height too."""
    letter, rest = space.split_left(5)
    words, examples = rest.split_left(rest.width - 2 * _EXAMPLE_WIDTH)
    size = tools.look.body * (0.9 if option.is_worded else 1.25)  # a formula's words are smaller than its figures
    face = fit(face_of(tools, option, is_cramped=True), words.width, 40, size)
    if face is None:
        raise tools.type.too_long(str(option.rule), words, option.place)
    height = max(_LEAST_ROW, face.height + 1.4)
    items = [
        *tools.motifs.option_letter(index, letter.moved(0.8, height / 2 - 1)),
        *face.draw(words._replace(height=height), down=0.5),
    ]
    for code, cell in zip(_examples(option.table), examples._replace(height=height).cells(2)):
        items += tools.type.centered(code_name(code), cell, tools.look.body, "number")
    return items, height


def _examples(table: Table) -> tuple[int, int]:
    """Returns a code that passes and one that fails. They are as alike as can be, which shows where the line runs."""

    def unlikeness(pair: tuple[int, int]) -> tuple[int, int, int]:
        one, other = (CODES[code] for code in pair)
        gaps = [abs(first - second) for first, second in zip(one, other)]
        repeats = -len(set(one)) - len(set(other))  # a repeated digit would seem to be the point
        return sum(map(bool, gaps)), sum(gaps), repeats

    pairs = ((passing, failing) for passing in members(table) for failing in members(EVERY_CODE & ~table))
    return min(pairs, key=unlikeness)
