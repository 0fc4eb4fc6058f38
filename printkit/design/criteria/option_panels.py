"""This module draws a card's options as panels: each a formula or its words, a caption and perhaps a picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from printkit.design.criteria.formula import formula
from printkit.design.criteria.option_figures import FIGURE, figure_of
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Item
from printkit.drawing.spans import Span
from printkit.drawing.text_blocks import SMALLEST, TextBlock, balanced, fit, sizes
from printkit.game.cards import CriteriaCard, Option
from printkit.game.syntax import Node

_GAP = 1.3
_INSET = 1.0
_SECOND_LINE_COST = 0.72  # a formula on one line reads better than a larger one on two
_ALIKE = 0.72  # texts that fit at this share of the largest size are set at one size. Longer ones shrink alone
_AIR = 3.0
_BESIDE = (0.62, 0.73)  # for long captions, and for short ones
_WORDS = 0.58  # of a formula's size


@dataclass(frozen=True)
class _Panels:
    cells: list[Box]
    beside: float  # the formulas' share of the width, where captions stand to their right and not below
    formulas: list[TextBlock]
    captions: list[TextBlock]

    @property
    def merit(self) -> float:
        sizes = [block.size * _SECOND_LINE_COST ** (len(block.lines) - 1) for block in self.formulas]
        return (fmean(sizes) + min(sizes)) * math.sqrt(min(block.size for block in self.captions))


def face_of(tools: Toolkit, option: Option, is_cramped: bool = False) -> list[Span]:
    if option.is_worded:
        return tools.type.spans(option.text, "strong")
    return formula(tools, Node("otherwise") if option.rule.is_vague else option.rule.tree, is_cramped)


def _shares(cell: Box, option: Option) -> tuple[Box, Box]:
    """Divides a panel between its picture and the rest."""
    if option.picture is None:
        return cell, cell
    if cell.width > 1.5 * cell.height:
        return cell.split_left(min(cell.height, cell.width * 0.35))
    return cell.split_top(min(cell.width, cell.height * 0.48))


def option_panels(tools: Toolkit, card: CriteriaCard, body: Box, offer: float) -> tuple[list[Item], list[Box]]:
    """Draws the panels, and returns their boxes too, which may leave some of the body's top free.

    Only panels in a single row leave any, and never more than `offer`.
    """
    best = _best_arrangement(tools, card, body)
    above = max(block.height for block in best.formulas)
    below = max(block.height for block in best.captions)
    is_one_row = len({cell.y for cell in best.cells}) == 1 and not any(each.picture for each in card.options)
    spare = body.height - above - below - 2 * _AIR if is_one_row else 0
    figures = [figure_of(tools, option) if spare > FIGURE.height + _AIR else None for option in card.options]
    between = FIGURE.height + _AIR / 2 if all(figures) and best.cells[0].width > FIGURE.width + 2 * _INSET else 0
    given = min(max(spare - between, 0), offer)
    items: list[Item] = []
    panels = [cell.split_top(given)[1] for cell in best.cells]
    for index, (option, panel, rule, caption) in enumerate(zip(card.options, panels, best.formulas, best.captions)):
        art, cell = _shares(panel, option)
        items += [tools.motifs.panel(panel, tools.colors.tint), *tools.art.picture(option.picture, art.inset(1.4))]
        items += tools.motifs.option_letter(index, panel)
        if best.beside and caption.lines:
            left, right = _halves(cell, best.beside)
            items += balanced(rule).draw(left, across=0.5, down=0.5) + balanced(caption).draw(right, across=0, down=0.5)
            continue
        # In line with its neighbors, where that leaves it room.
        is_level = caption.lines and above + below + 1 < cell.height
        upper = above if is_level else rule.height
        lower = below if is_level else caption.height
        gap = between + (min(upper * 0.25, (cell.height - upper - lower - between) / 3) if lower else 0)
        top, bottom = Box.around(*cell.center, cell.width, upper + gap + lower).split_top(upper, gap)
        items += balanced(rule).draw(top, across=0.5, down=0.5) + balanced(caption).draw(bottom, across=0.5, down=0)
        if between and (figure := figures[index]):
            items.append(figure.inside(Box.around(cell.center[0], top.bottom + gap / 2, *figure.size)))
    return items, panels


def _best_arrangement(tools: Toolkit, card: CriteriaCard, body: Box) -> _Panels:
    options = card.options
    count = len(card.options)
    captions = [[] if each.is_worded else tools.type.spans(each.text) for each in options]
    columns = {2: (2, 1), 3: (3, 1), 4: (2, 1), 5: (3, 2), 6: (3, 2), 7: (3, 2), 8: (3, 2)}.get(count, (3,))
    for is_cramped in (False, True):
        faces = [face_of(tools, option, is_cramped) for option in options]
        arranged = (_arrange(tools, options, _cells(body, count, across), faces, captions) for across in columns)
        if tries := list(filter(None, arranged)):
            is_broken = any(len(block.lines) > 1 for block in tries[0].formulas)
            habit = _habit(count, is_broken)
            return max(tries, key=lambda each: each.merit * (habit if each is tries[0] else 1.0))
    cell = _cells(body, count, columns[-1])[0].inset(_INSET)
    option = max(options, key=lambda each: len(str(each.text)) + len(str(each.rule)))
    formula_fits = option.is_worded or fit(face_of(tools, option, True), cell.width, cell.height, SMALLEST)
    raise tools.type.too_long(option.text if option.text and formula_fits else str(option.rule), cell, option.place)


def _habit(count: int, is_broken: bool) -> float:
    """Returns how much the first arrangement is favored. Side by side is the family's look, and six come in threes."""
    if count == 6:
        return 1.6
    return 0.95 if is_broken else 1.22


def _cells(body: Box, count: int, columns: int) -> list[Box]:
    """Returns a grid, with a short last row centered."""
    cells = body.cells(columns, math.ceil(count / columns), _GAP)[:count]
    full = count - count % columns
    return cells[:full] + [cell.moved((cell.width + _GAP) * (-count % columns) / 2, 0) for cell in cells[full:]]


def _halves(cell: Box, share: float) -> tuple[Box, Box]:
    return cell.inset(_INSET * 2, _INSET * 0.6).split_left(cell.width * share, gap=2.5)


def _set_alike(texts: Sequence[list[Span]], boxes: Sequence[Box], largest: Sequence[float]) -> list[TextBlock] | None:
    fitted = (fit(spans, *box.size, most) for spans, box, most in zip(texts, boxes, largest))
    blocks = list(filter(None, fitted))
    if len(blocks) < len(texts):
        return None
    shares = [block.size / most for block, most in zip(blocks, largest) if block.lines]
    common = min((share for share in shares if share >= _ALIKE * max(shares)), default=1)
    return [
        fit(spans, *box.size, max(min(block.size, common * most), SMALLEST)) or block
        for spans, box, most, block in zip(texts, boxes, largest, blocks)
    ]


def _arrange(
    tools: Toolkit, options: Sequence[Option], cells: list[Box], faces: list[list[Span]], captions: list[list[Span]]
) -> _Panels | None:
    look = tools.look
    spaces = [_shares(cell, option)[1] for cell, option in zip(cells, options)]
    inner = [space.inset(_INSET * 1.9, _INSET) for space in spaces]
    beside = 0.0
    if any(captions) and all(box.width > 5.5 * box.height for box in inner):
        room = _halves(spaces[0], _BESIDE[1])[1]
        blocks = (fit(caption, room.width, room.height, look.caption) for caption in captions)
        beside = _BESIDE[all(block and block.size == look.caption and len(block.lines) < 3 for block in blocks)]
    halves = [
        _halves(space, beside) if beside and caption else (box, box._replace(height=box.height * 0.62))
        for space, box, caption in zip(spaces, inner, captions)
    ]
    found = []
    for size in sizes(look.caption):
        if not (words := _set_alike(captions, [box for _, box in halves], [size] * len(halves))):
            break
        taken = [0 if beside or not block.lines else block.height + 1 for block in words]
        rooms = [box._replace(height=box.height - height) for (box, _), height in zip(halves, taken)]
        tallest = max(
            min(look.formula, max(room.height for room in rooms) * (0.74 if any(captions) else 0.9)), SMALLEST
        )
        largest = [min(tallest, look.formula * _WORDS) if each.is_worded else tallest for each in options]
        one_line = [
            room if each.is_worded else room._replace(height=min(room.height, tallest))
            for room, each in zip(rooms, options)
        ]
        for boxes in (one_line, rooms):
            if rules := _set_alike(faces, boxes, largest):
                found.append(_Panels(cells, beside, rules, words))
        if found and all(len(block.lines) < 2 for block in words):
            break
    return max(found, key=lambda each: each.merit, default=None)
