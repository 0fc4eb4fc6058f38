"""The booklet's rules: four pages that teach the game with nothing else at hand."""

from dataclasses import replace

from printkit.design.grid import CardGrid
from printkit.design.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing
from printkit.drawing.pieces import Piece
from printkit.game.cards import Catalog
from printkit.parts.booklet.examples import example_pages, overlap_blocks
from printkit.parts.booklet.pictures import table_picture
from printkit.puzzles.collection import example_puzzle

_NUMBERED = ("rules_setup", "round", "lookup")
_BEFORE_PLAY = ("rules_goal", "rules_parts", "rules_setup", "rules_sharing")
_IN_PLAY = ("round", "lookup", "winning", "rules_check", "rules_modes", "rules_ratings")
_ZOOM = 1.2
_LEAST_PICTURE = 140.0  # the width that the table takes


def rules_pages(tools: Toolkit, grid: CardGrid, cards: Catalog, width: float, column: float) -> list[Piece]:
    blocks = [_cover(tools, width), *(_topic(tools, topic, column) for topic in _BEFORE_PLAY)]
    if width >= _LEAST_PICTURE:
        table = table_picture(tools, width / _ZOOM)
        blocks.append(Piece(Drawing.of((width, table.height * _ZOOM), [table.at(0, 0, _ZOOM)]), whole_row=True))
    first, *others = (_topic(tools, topic, column) for topic in _IN_PLAY)
    blocks += [replace(first, new_page=True), *others]
    example = example_puzzle(cards)
    return (
        blocks + (example_pages(tools, grid, example, width) if example else []) + overlap_blocks(tools, cards, width)
    )


def _topic(tools: Toolkit, topic: str, column: float) -> Piece:
    head, body = Box(0, 0, column - 2, 500).split_top(7, gap=2.5)
    steps, height = tools.motifs.steps(tools.words.numbered(topic), body, tools.look.body, topic in _NUMBERED)
    return Piece(Drawing.of((column, body.y + height - 2), [*tools.motifs.heading(tools.words(topic), head), *steps]))


def _cover(tools: Toolkit, width: float) -> Piece:
    box = Box(0, 0, width, 23)
    words, art = box.split_left(width * 0.72)
    name, subtitle = words.split_top(15, gap=2.5)
    items = [
        *tools.type.text(tools.words("game"), name, tools.look.display * 1.7, "title", down=1),
        *tools.type.text(
            f"{tools.words('players')} · {tools.words('unofficial')}",
            subtitle,
            tools.look.heading,
            color=tools.colors.muted,
            down=0,
        ),
        tools.motifs.shapes().at(art.right - art.width * 0.42, 10.5, art.width * 0.26),
    ]
    return Piece(Drawing.of(box[2:], items), whole_row=True)
