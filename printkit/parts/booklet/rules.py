"""This module draws the booklet's rules: four pages that teach the game with nothing else at hand."""

import math
from collections.abc import Sequence

from printkit.design.lookup.grid import CardGrid
from printkit.design.pictures.questions import SCREEN, question_picture
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing
from printkit.drawing.pieces import Piece
from printkit.game.cards import Catalog
from printkit.game.codes import Mode
from printkit.game.questions import topic_of
from printkit.parts.booklet.examples import example_pages, overlap_blocks
from printkit.parts.booklet.pictures import table_picture
from printkit.parts.booklet.titles import title_block
from printkit.parts.booklet.topics import modes_topic, topic
from printkit.puzzles.example import example_puzzle
from printkit.sheets.flow import column_width

_BEFORE_PLAY = ("rules_goal", "rules_parts", "rules_setup", "rules_sharing")
_IN_PLAY = ("round", "lookup", "winning", "rules_check", "rules_stuck", "rules_solo", "rules_ratings")
_ZOOM = 1.2
_LEGEND_CELL = (21.0, 24.0)
_LEGEND_ZOOM = 0.78
_LEAST_PICTURE = 140.0  # the width that the table takes


def rules_pages(tools: Toolkit, grid: CardGrid, cards: Catalog, modes: Sequence[Mode], area: Box) -> list[Piece]:
    width = area.width
    column = column_width(area)
    blocks = [title_block(tools, tools.words("rules"), width), *(topic(tools, key, column) for key in _BEFORE_PLAY)]
    if width >= _LEAST_PICTURE:
        table = table_picture(tools, grid, width / _ZOOM)
        blocks.append(Piece(Drawing.of((width, table.height * _ZOOM), [table.at(0, 0, _ZOOM)]), whole_row=True))
    blocks += _legend(tools, cards, width)
    blocks += [topic(tools, key, column) for key in _IN_PLAY]
    blocks += modes_topic(tools, modes, column)
    if example := example_puzzle(cards):
        blocks += example_pages(tools, grid, example, width)
    return blocks + overlap_blocks(tools, cards, width)


def _legend(tools: Toolkit, cards: Catalog, width: float) -> list[Piece]:
    """Draws a legend of the pictures that these cards have."""
    questions = list(dict.fromkeys(topic_of(card) for card in cards.cards if not card.picture))
    columns = max(1, int(width // _LEGEND_CELL[0]))
    rows = math.ceil(len(questions) / columns)
    head, body = Box(0, 0, width, 11 + rows * _LEGEND_CELL[1]).split_top(7, gap=4)
    items = tools.motifs.heading(tools.words("questions"), head)
    for question, cell in zip(questions, body.cells(columns, max(rows, 1))):
        screen, words = cell.split_top(SCREEN.height * _LEGEND_ZOOM, gap=1)
        left = cell.center[0] - SCREEN.width * _LEGEND_ZOOM / 2
        items.append(question_picture(tools, question).at(left, screen.y, _LEGEND_ZOOM))
        items += tools.type.text(
            tools.words(f"question_{question}"), words.inset(0.4, 0), tools.look.caption, "strong", across=0.5, down=0
        )
    return [Piece(Drawing.of((width, body.bottom), items), whole_row=True)] if questions else []
