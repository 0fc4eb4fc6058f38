"""This module draws a criteria card: on its face the number, the question and the options, on its back the deck."""

from collections.abc import Iterable
from typing import NamedTuple

from printkit.design.criteria.option_panels import option_panels
from printkit.design.pictures.machine import machine_in
from printkit.design.pictures.questions import SCREEN, question_picture
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Item, filled, stroked
from printkit.drawing.pieces import Piece
from printkit.drawing.text_blocks import balanced, fit
from printkit.errors import InputError, Problems
from printkit.game.cards import CriteriaCard, overlap
from printkit.game.labels import Kind, Label
from printkit.game.questions import topic_of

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


class CardFace(NamedTuple):
    drawing: Drawing
    options: list[Box]  # the panel of each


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
    header, rest = Box(0, 0, *size).inset(look.padding).split_top(_TALL_HEADER if has_screen else _HEADER, gap=2)
    footer, footer_height = _footer(tools, card, rest, is_crowded)
    body = rest.split_top(rest.height - footer_height - 1.2)[0]
    art = body
    if card.picture:
        art, body = body.split_left(body.width * 0.28, gap=2)
    panels, boxes = option_panels(tools, card, body, _MORE_HEADER if has_screen else 0)
    given = boxes[0].y - body.y
    header = header._replace(height=header.height + given)
    number, title = header.split_left(14 if card.number < 100 else 17, gap=2.6)
    items = [*tools.art.picture(card.picture, art), *panels, *footer]
    if has_screen:
        scale = header.height / SCREEN.height
        title, screen = title.split_left(title.width - SCREEN.width * scale - 1.5, gap=1.5)
        items.append(question_picture(tools, topic_of(card)).at(screen.x, screen.y, scale))
    badge = Box.around(*number.center, number.width, _HEADER)
    colored_number = tools.motifs.badge(str(card.number), badge, look.display, tools.art.color(marks))
    heading = balanced(tools.type.block(card.title, title, look.heading * (1 + given / 50), "title"))
    return CardFace(Drawing.of(size, [*colored_number, *heading.draw(title, down=0.5), *items]), boxes)


def _footer(tools: Toolkit, card: CriteriaCard, space: Box, is_crowded: bool) -> tuple[list[Item], float]:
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
        room = Box(space.x + _ALERT, 0, space.width - taken - _ALERT, 2.3 * _FOOTER)
        hint = balanced(tools.type.block(words, room, look.caption * 0.95, "strong"))
    else:
        room = Box(space.x, 0, space.width - taken, 3 * _FOOTER)
        hint = tools.type.block(words, room, look.small * (1 if is_crowded else 1.15), color=tools.colors.muted)
    height = max(_FOOTER, hint.height, emblem)
    strip = space.split_top(space.height - height)[1]
    items = hint.draw(room._replace(y=strip.y, height=height), down=0.5)
    if name:
        items += name.draw(strip._replace(width=strip.width - _PIPS - emblem_room), across=1, down=0.5)
    items += tools.art.picture(marks.emblem, Box(strip.right - _PIPS - emblem, strip.y, emblem, height))
    items += tools.motifs.level_pips(card.level, strip.right, strip.center[1])
    if is_bold:
        alert = Box.around(strip.x + 1.9, strip.center[1], width=3.8, height=5)
        items += tools.motifs.badge("!", alert, look.heading, tools.colors.accent)
    return items, height


def criteria_back(tools: Toolkit, size: Extents, card: CriteriaCard) -> Drawing:
    """Draws a punched card whose holes spell the card's number in binary."""
    look = tools.look
    marks = card.marks
    color = tools.art.color(card.marks)
    frame = Box(0, 0, *size).inset(_BACK_SAFETY)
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
