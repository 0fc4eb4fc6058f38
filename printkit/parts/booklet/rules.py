"""This module draws the booklet's rules: four pages that teach the game with nothing else at hand."""

import math
from dataclasses import replace

from printkit.design.lookup.grid import CardGrid
from printkit.design.pictures.questions import SCREEN, question_picture
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing
from printkit.drawing.pieces import Piece
from printkit.game.cards import Catalog
from printkit.game.questions import topic_of
from printkit.parts.booklet.examples import example_pages, overlap_blocks
from printkit.parts.booklet.pictures import table_picture
from printkit.parts.booklet.puzzles import title_block
from printkit.puzzles.collection import example_puzzle

_NUMBERED = ("rules_setup", "round", "lookup")
_BEFORE_PLAY = ("rules_goal", "rules_parts", "rules_setup", "rules_sharing")
_IN_PLAY = ("round", "lookup", "winning", "rules_check", "rules_modes", "rules_ratings")
_ZOOM = 1.2
_LEGEND_CELL = (42.0, 32.0)
_LEAST_PICTURE = 140.0  # the width that the table takes


def rules_pages(tools: Toolkit, grid: CardGrid, cards: Catalog, width: float, column: float) -> list[Piece]:
    blocks = [
        title_block(tools, tools.words("rules"), width),
        *(_topic(tools, topic, column) for topic in _BEFORE_PLAY),
    ]
    if width >= _LEAST_PICTURE:
        table = table_picture(tools, width / _ZOOM)
        blocks.append(Piece(Drawing.of((width, table.height * _ZOOM), [table.at(0, 0, _ZOOM)]), whole_row=True))
    first, *others = (_topic(tools, topic, column) for topic in _IN_PLAY)
    blocks += [replace(first, new_page=True), *others, *_legend(tools, cards, width)]
    example = example_puzzle(cards)
    return (
        blocks + (example_pages(tools, grid, example, width) if example else []) + overlap_blocks(tools, cards, width)
    )


def _topic(tools: Toolkit, topic: str, column: float) -> Piece:
    head, body = Box(0, 0, column - 2, 500).split_top(7, gap=2.5)
    steps, height = tools.motifs.steps(tools.words.numbered(topic), body, tools.look.body, topic in _NUMBERED)
    return Piece(Drawing.of((column, body.y + height - 2), [*tools.motifs.heading(tools.words(topic), head), *steps]))


def _legend(tools: Toolkit, cards: Catalog, width: float) -> list[Piece]:
    """Draws a legend of the pictures that these cards have."""
    questions = list(dict.fromkeys(topic_of(card) for card in cards.cards if not card.picture))
    columns = max(1, int(width // _LEGEND_CELL[0]))
    rows = math.ceil(len(questions) / columns)
    head, body = Box(0, 0, width, 11 + rows * _LEGEND_CELL[1]).split_top(7, gap=4)
    items = tools.motifs.heading(tools.words("questions"), head)
    for question, cell in zip(questions, body.cells(columns, max(rows, 1))):
        screen, words = cell.split_top(SCREEN.height * _ZOOM, gap=1.5)
        items.append(question_picture(tools, question).at(cell.center[0] - SCREEN.width * _ZOOM / 2, screen.y, _ZOOM))
        items += tools.type.text(
            tools.words(f"question_{question}"), words.inset(1, 0), tools.look.body, "strong", across=0.5, down=0
        )
    return [Piece(Drawing.of((width, body.bottom), items), whole_row=True)] if questions else []
