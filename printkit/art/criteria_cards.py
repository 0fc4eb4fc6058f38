"""A criteria card: on its face the number, the question and a panel for each option, and on its back the deck."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from printkit.art.formulas import formula
from printkit.art.pictures import SCREEN, machine_in, question_picture
from printkit.art.toolkit import Toolkit
from printkit.draw.colors import WHITE
from printkit.draw.geometry import Rect
from printkit.draw.items import Drawing, Item, Piece, Shape, filled, stroked
from printkit.draw.lines import SMALLEST, Span, TextBlock, balanced, fit, sizes
from printkit.errors import InputError, Problems
from printkit.game.cards import CriteriaCard, Option, overlap, topic_of, values_that_pass
from printkit.game.codes import DIGITS, VALUES, Digit
from printkit.game.labels import Kind, Label
from printkit.game.syntax import Node

Extents = tuple[float, float]
_HEADER = 11.0
_TALL_HEADER = 13.5
_MORE_HEADER = 7.0  # where the options leave it
_FOOTER = 2.6
_EMBLEM = 7.0
_ALERT = 5.4
_PIPS = 7.0
CORNER = 3.0
_DECK_NAME = 22.0
_BACK_SAFETY = 5.0  # a back can land some millimeters off
_GAP = 1.3
_INSET = 1.0
_SECOND_LINE_COST = 0.72  # a formula on one line reads better than a larger one on two
_ALIKE = 0.72  # texts that fit at this share of the largest size are set at one size. Longer ones shrink alone
_AIR = 3.0
_BESIDE = (0.62, 0.73)  # for long captions, and for short ones
_WORDS = 0.58  # of a formula's size
FIGURE = Rect(0, 0, 21, 5)
_LENGTHS = {"<": (0.5, 1), "==": (0.75, 0.75), ">": (1, 0.5)}


class CardFace(NamedTuple):
    drawing: Drawing
    options: list[Rect]  # the panel of each


def criteria_cards(tools: Toolkit, size: Extents, cards: Iterable[CriteriaCard], backs: bool) -> list[Piece]:
    problems = Problems()
    pieces = []
    for card in cards:
        with problems.gathering():
            face = tools.once(criteria_face, size, card).drawing
            back = criteria_back(tools, size, card) if backs else None
            label = Label(kind=Kind.CRITERIA, number=card.number)
            pieces.append(Piece(face, label, back, radius=CORNER, back_is_optional=True))
    problems.raise_any()
    return pieces


def criteria_face(tools: Toolkit, size: Extents, card: CriteriaCard) -> CardFace:
    try:
        return _face(tools, size, card, is_crowded=False)
    except InputError:
        return _face(tools, size, card, is_crowded=True)


def _face(tools: Toolkit, size: Extents, card: CriteriaCard, is_crowded: bool) -> CardFace:
    """Draws the face. One that `is_crowded` goes without its question's picture, and has a smaller footer."""
    look = tools.look
    marks = card.marks
    has_screen = not (is_crowded or card.picture or card.is_plain)
    header, rest = Rect(0, 0, *size).inset(look.padding).split_top(_TALL_HEADER if has_screen else _HEADER, gap=2)
    footer, footer_height = _footer(tools, card, rest, is_crowded)
    body = rest.split_top(rest.height - footer_height - 1.2)[0]
    art = body
    if card.picture:
        art, body = body.split_left(body.width * 0.28, gap=2)
    panels, boxes = _option_panels(tools, card, body, _MORE_HEADER if has_screen else 0)
    given = boxes[0].y - body.y
    header = header._replace(height=header.height + given)
    number, title = header.split_left(14 if card.number < 100 else 17, gap=2.6)
    items = [*tools.art.picture(card.picture, art), *panels, *footer]
    if has_screen:
        scale = header.height / SCREEN.height
        title, screen = title.split_left(title.width - SCREEN.width * scale - 1.5, gap=1.5)
        items.append(question_picture(tools, topic_of(card)).at(screen.x, screen.y, scale))
    badge = Rect.around(*number.center, number.width, _HEADER)
    colored_number = tools.motifs.badge(str(card.number), badge, look.display, tools.art.color(marks))
    heading = balanced(tools.type.block(card.title, title, look.heading * (1 + given / 50), "title"))
    return CardFace(Drawing.of(size, [*colored_number, *heading.draw(title, down=0.5), *items]), boxes)


def _footer(tools: Toolkit, card: CriteriaCard, space: Rect, is_crowded: bool) -> tuple[list[Item], float]:
    """Draws the footer at the bottom of the space, and returns its height too."""
    look = tools.look
    marks = card.marks
    is_bold = overlap(card.tables) and not is_crowded  # options that overlap are misread most
    emblem = 0.0
    emblem_room = 0.0
    if marks.emblem:
        emblem = _FOOTER if is_crowded else _EMBLEM
        emblem_room = emblem + 1.5
    name = fit(tools.type.spans(marks.title, "title"), _DECK_NAME, _FOOTER, look.small * 1.15)  # else on the back only
    if is_bold and emblem:
        name = None
    taken = _PIPS + (name.width + 2 if name and name.lines else 0) + emblem_room
    words = tools.words("criteria_overlap" if overlap(card.tables) else "criteria_one")
    if is_bold:
        room = Rect(space.x + _ALERT, 0, space.width - taken - _ALERT, 2.3 * _FOOTER)
        hint = balanced(tools.type.block(words, room, look.caption * 0.95, "strong"))
    else:
        room = Rect(space.x, 0, space.width - taken, 3 * _FOOTER)
        hint = tools.type.block(words, room, look.small * (1 if is_crowded else 1.15), color=tools.colors.muted)
    height = max(_FOOTER, hint.height, emblem)
    strip = space.split_top(space.height - height)[1]
    items = hint.draw(room._replace(y=strip.y, height=height), down=0.5)
    if name:
        items += name.draw(strip._replace(width=strip.width - _PIPS - emblem_room), across=1, down=0.5)
    items += tools.art.picture(marks.emblem, Rect(strip.right - _PIPS - emblem, strip.y, emblem, height))
    items += tools.motifs.level_pips(card.level, strip.right, strip.center[1])
    if is_bold:
        alert = Rect.around(strip.x + 1.9, strip.center[1], width=3.8, height=5)
        items += tools.motifs.badge("!", alert, look.heading, tools.colors.accent)
    return items, height


def criteria_back(tools: Toolkit, size: Extents, card: CriteriaCard) -> Drawing:
    """Draws a punched card whose holes spell the card's number in binary."""
    look = tools.look
    marks = card.marks
    color = tools.art.color(card.marks)
    frame = Rect(0, 0, *size).inset(_BACK_SAFETY)
    rest, bottom = frame.inset(3).split_top(frame.height - 6 - 2.8, gap=0)
    picture, words = rest.split_top(rest.height - max(rest.height * 0.26, 6.5), gap=0.6)
    name, kind = words.split_top(words.height * 0.55)
    holes = [cell.inset(cell.width * 0.27, 0).contour(0.25) for cell in bottom.inset(bottom.width * 0.3, 0).cells(8)]
    punched = [hole for index, hole in enumerate(holes) if card.number >> (7 - index) & 1]
    weight = look.bold_line * 1.8 if marks else look.bold_line
    items: list[Item] = [
        stroked(color, look.line if tools.theme.is_lean else weight, frame.clipped(corner=5, radius=1.5)),
        stroked(color, look.hairline, *holes),
        filled(color, *punched),
    ]
    items += tools.art.picture(marks.emblem, picture) or [machine_in(tools, picture)]
    title = fit(tools.type.spans(marks.title, "title"), *name.size, look.heading * 1.3) if marks.title else None
    if title:
        items += title.draw(name, across=0.5, down=0.5)
    else:
        items += tools.type.centered(tools.words("game"), name, look.heading * 1.3, "title")
    which = f"{tools.words('criteria_card')} {card.number}"
    items += tools.type.centered(which, kind, look.caption, "strong", tools.colors.muted)
    return Drawing.of(size, items)


# Panels


@dataclass(frozen=True)
class _Panels:
    cells: list[Rect]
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


def _shares(cell: Rect, option: Option) -> tuple[Rect, Rect]:
    """Divides a panel between its picture and the rest."""
    if option.picture is None:
        return cell, cell
    if cell.width > 1.5 * cell.height:
        return cell.split_left(min(cell.height, cell.width * 0.35))
    return cell.split_top(min(cell.width, cell.height * 0.48))


def _option_panels(tools: Toolkit, card: CriteriaCard, body: Rect, offer: float) -> tuple[list[Item], list[Rect]]:
    """Draws the panels, and returns their boxes too, which may leave some of the body's top free.

    Only panels in a single row leave any, and never more than `offer`.
    """
    best = _best_arrangement(tools, card, body)
    above = max(block.height for block in best.formulas)
    below = max(block.height for block in best.captions)
    is_one_row = len({cell.y for cell in best.cells}) == 1 and not any(each.picture for each in card.options)
    spare = body.height - above - below - 2 * _AIR if is_one_row else 0
    figures = [_figure_of(tools, option) if spare > FIGURE.height + _AIR else None for option in card.options]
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
        top, bottom = Rect.around(*cell.center, cell.width, upper + gap + lower).split_top(upper, gap)
        items += balanced(rule).draw(top, across=0.5, down=0.5) + balanced(caption).draw(bottom, across=0.5, down=0)
        if between and (figure := figures[index]):
            items.append(figure.inside(Rect.around(cell.center[0], top.bottom + gap / 2, *figure.size)))
    return items, panels


def _best_arrangement(tools: Toolkit, card: CriteriaCard, body: Rect) -> _Panels:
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


def _cells(body: Rect, count: int, columns: int) -> list[Rect]:
    """Returns a grid, with a short last row centered."""
    cells = body.cells(columns, math.ceil(count / columns), _GAP)[:count]
    full = count - count % columns
    return cells[:full] + [cell.moved((cell.width + _GAP) * (-count % columns) / 2, 0) for cell in cells[full:]]


def _halves(cell: Rect, share: float) -> tuple[Rect, Rect]:
    return cell.inset(_INSET * 2, _INSET * 0.6).split_left(cell.width * share, gap=2.5)


def _set_alike(texts: Sequence[list[Span]], boxes: Sequence[Rect], largest: Sequence[float]) -> list[TextBlock] | None:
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
    tools: Toolkit, options: Sequence[Option], cells: list[Rect], faces: list[list[Span]], captions: list[list[Span]]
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


# Figures, for a panel with room to spare


def _figure_of(tools: Toolkit, option: Option) -> Drawing | None:
    if option.is_worded or option.picture:
        return None
    if found := values_that_pass(option.table):
        return tools.once(_values, frozenset(found[1]))
    tree = option.rule.tree
    digits = [digit for part in tree.parts for digit in DIGITS if part.kind == digit]
    if len(digits) == len(tree.parts) == 2 and tree.signs and tree.signs[0] in _LENGTHS:
        return _bars(tools, digits, _LENGTHS[tree.signs[0]])
    return None


def _values(tools: Toolkit, passing: frozenset[int]) -> Drawing:
    """Draws a hole for each value that passes, as in a punched card's column, and the other values faint."""
    colors = tools.colors
    items: list[Item] = []
    for value, cell in zip(VALUES, FIGURE.cells(len(VALUES), gap=0.6)):
        if value in passing:
            items.append(Shape((cell.contour(0.7),), WHITE, colors.ink, tools.look.line * 1.4))
            items += tools.type.centered(str(value), cell, tools.look.body * 1.15, "number")
        else:
            items += tools.type.centered(str(value), cell, tools.look.small * 1.15, "number", colors.pattern)
    return Drawing.of(FIGURE.size, items, shared=True)


def _bars(tools: Toolkit, digits: list[Digit], lengths: tuple[float, float]) -> Drawing:
    items: list[Item] = []
    for digit, length, row in zip(digits, lengths, FIGURE.inset(1, 0).cells(1, 2, gap=0.6)):
        bar = row.split_left(3.2)[1].inset(0, 0.5)
        items.append(tools.theme.icons[digit].at(row.x, row.bottom - 0.2, 2.5))
        items.append(filled(tools.theme.digit_colors[digit], bar._replace(width=bar.width * length).contour(0.3)))
    return Drawing.of(FIGURE.size, items)
