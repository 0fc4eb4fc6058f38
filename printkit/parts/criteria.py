"""Criteria cards: a number, what is tested, and each option as a formula with its caption."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from printkit.design.formula import formula
from printkit.design.lineup import criteria_to_print
from printkit.design.measures import CRITERIA_WIDTH
from printkit.design.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Item
from printkit.drawing.pieces import Piece
from printkit.drawing.text_blocks import SMALLEST, Span, TextBlock, balanced, fit, sizes
from printkit.errors import Problems
from printkit.game.cards import CriteriaCard, overlap
from printkit.labels import Kind, Label
from printkit.layout.settings import LINEUP, Layout
from printkit.parts import CARD, DECKS, Guide, Part
from printkit.sheets.workbench import Workbench

_HEADER = 11.0
_FOOTER = 2.6
_CORNER = 3.0
_PIPS = 7.0
_GAP = 1.3
_INSET = 1.0
_SECOND_LINE_COST = 0.72  # a formula on one line reads better than a larger one on two


def _draw(bench: Workbench) -> None:
    cards = criteria_cards(bench.tools, bench.layout, criteria_to_print(bench.project))
    bench.print("criteria-cards", "criteria_cards", cards, "criteria.size")


def criteria_cards(tools: Toolkit, layout: Layout, cards: Iterable[CriteriaCard]) -> list[Piece]:
    problems, pieces = Problems(), []
    for card in cards:
        with problems.gathering():
            pieces.append(
                Piece(criteria_card(tools, layout, card), Label(kind=Kind.CRITERIA, number=card.number), radius=_CORNER)
            )
    problems.raise_any()
    return pieces


def criteria_card(tools: Toolkit, layout: Layout, card: CriteriaCard) -> Drawing:
    size, look = layout.criteria.size, tools.look
    header, rest = Box(0, 0, *size).inset(look.padding).split_top(_HEADER, gap=2)
    hint = tools.words("criteria_overlap" if overlap(card.tables) else "criteria_one")
    lines = tools.type.block(hint, Box(0, 0, rest.width - _PIPS, 2 * _FOOTER), look.small)
    body, footer = rest.split_top(rest.height - max(_FOOTER, lines.height) - 1.2, gap=1.2)
    number, title = header.split_left(14 if card.number < 100 else 17, gap=2.6)
    items = [
        *tools.motifs.badge(str(card.number), number, look.display),
        *balanced(tools.type.block(card.title, title, look.heading, "title")).draw(title, 0, 0.5),
        *_options(tools, card, body),
        *tools.type.small(hint, footer._replace(width=footer.width - _PIPS)),
        *tools.motifs.level_pips(card.level, footer.right, footer.center[1]),
    ]
    return Drawing.of(size, items)


@dataclass(frozen=True)
class _Panels:
    cells: list[Box]
    beside: bool  # captions stand to the right of their formulas, not below
    formulas: list[TextBlock]
    captions: list[TextBlock]

    @property
    def merit(self) -> float:
        lines = max(len(block.lines) for block in self.formulas)
        return self.formulas[0].size * _SECOND_LINE_COST ** (lines - 1) * math.sqrt(self.captions[0].size)


def _options(tools: Toolkit, card: CriteriaCard, body: Box) -> list[Item]:
    formulas = [formula(tools, option.rule.tree) for option in card.options]
    captions = [tools.type.spans(option.text, color=tools.colors.muted) for option in card.options]
    count = len(formulas)
    columns = {2: (2, 1), 3: (3, 1), 4: (2, 1), 5: (3, 2), 6: (3, 2), 7: (3, 2), 8: (3, 2)}.get(count, (3,))
    tries = [each for across in columns if (each := _arrange(tools, _cells(body, count, across), formulas, captions))]
    if not tries:
        cell = _cells(body, count, columns[-1])[0].inset(_INSET)
        option, spans = max(zip(card.options, captions), key=lambda pair: len(pair[0].text) + len(str(pair[0].rule)))
        formula_fits = fit(formula(tools, option.rule.tree), cell.width, cell.height, SMALLEST)
        raise tools.type.too_long(option.text if spans and formula_fits else str(option.rule), cell, option.place)
    # Side by side is the family's look, and six options come in threes: leave it only for a clear gain.
    best = max(tries, key=lambda each: each.merit * (1.0 if each is not tries[0] else 1.6 if count == 6 else 1.22))
    items: list[Item] = []
    above = max(block.height for block in best.formulas)
    below = max(block.height for block in best.captions)
    for index, (cell, rule, caption) in enumerate(zip(best.cells, best.formulas, best.captions)):
        items += [tools.motifs.panel(cell, tools.colors.tint), *tools.motifs.option_letter(index, cell)]
        if best.beside:
            left, right = _halves(cell)
            items += balanced(rule).draw(left, 0.5, 0.5) + balanced(caption).draw(right, 0, 0.5)
            continue
        gap = min(above * 0.35, (cell.height - above - below) / 3) if below else 0
        top, bottom = Box.around(*cell.center, cell.width, above + gap + below).split_top(above, gap)
        items += balanced(rule).draw(top, 0.5, 0.5) + balanced(caption).draw(bottom, 0.5, 0)
    return items


def _cells(body: Box, count: int, columns: int) -> list[Box]:
    """A grid, with a short last row centered."""
    cells = body.cells(columns, -(-count // columns), _GAP)[:count]
    full = count - count % columns
    return cells[:full] + [cell.moved((cell.width + _GAP) * (-count % columns) / 2, 0) for cell in cells[full:]]


def _halves(cell: Box) -> tuple[Box, Box]:
    return cell.inset(_INSET * 2, _INSET * 0.6).split_left(cell.width * 0.62, gap=2.5)


def _all_at_one_size(
    texts: Sequence[list[Span]], width: float, height: float, largest: float
) -> list[TextBlock] | None:
    while True:
        blocks = [block for spans in texts if (block := fit(spans, width, height, largest))]
        if len(blocks) < len(texts):
            return None
        if (smallest := min(block.size for block in blocks)) >= largest - 1e-6:
            return blocks
        largest = smallest


def _arrange(
    tools: Toolkit, cells: list[Box], formulas: list[list[Span]], captions: list[list[Span]]
) -> _Panels | None:
    cell, look = cells[0].inset(_INSET * 1.9, _INSET), tools.look
    beside = any(captions) and cell.width > 5.5 * cell.height
    found = []
    for size in sizes(look.caption):
        formula_box, caption_box = _halves(cells[0]) if beside else (cell, cell._replace(height=cell.height * 0.62))
        words = _all_at_one_size(captions, caption_box.width, caption_box.height, size)
        if not words:
            break
        taken = max(block.height for block in words)
        room = formula_box.height - (taken + 1 if taken and not beside else 0)
        largest = min(look.formula, max(room * 0.74, SMALLEST))
        for height in (min(room, largest), room):  # on one line, then on as many as it takes
            if rules := _all_at_one_size(formulas, formula_box.width, height, largest):
                found.append(_Panels(cells, beside, rules, words))
        if found and all(len(block.lines) < 2 for block in words):
            break
    return max(found, key=lambda each: each.merit, default=None)


PART = Part(
    name="criteria",
    position=40,
    files=("criteria-cards",),
    guide=Guide(
        "Criteria cards",
        CARD,
        "What each verifier may be testing.",
        "Cut along the gray lines, and sleeve them if you like.",
    ),
    draw=_draw,
    settings=("criteria",),
    must_match=(DECKS, LINEUP),
    makes=(CRITERIA_WIDTH,),
    in_expansions=True,
)
