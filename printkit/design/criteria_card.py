"""A criteria card: on its face a number, what is tested and the options; on its back, whose deck it is."""

from collections.abc import Callable, Iterable

from printkit.design.option_panels import option_panels
from printkit.design.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Item, filled, stroked
from printkit.drawing.pieces import Piece
from printkit.drawing.text_blocks import balanced, fit
from printkit.errors import Problems
from printkit.game.cards import CriteriaCard, overlap
from printkit.labels import Kind, Label

Extents = tuple[float, float]
_HEADER = 11.0
_FOOTER = 2.6
_PIPS = 7.0
_CORNER = 3.0
_DECK_NAME = 22.0
_BACK_SAFETY = 5.0  # a back can land some millimeters off


def criteria_cards(tools: Toolkit, size: Extents, cards: Iterable[CriteriaCard], backs: bool) -> list[Piece]:
    problems, pieces = Problems(), []
    for card in cards:
        with problems.gathering():
            face, back = (
                _kept(criteria_face, tools, size, card),
                _kept(criteria_back, tools, size, card) if backs else None,
            )
            label = Label(kind=Kind.CRITERIA, number=card.number)
            pieces.append(Piece(face, label, back, radius=_CORNER, back_is_optional=True))
    problems.raise_any()
    return pieces


def _kept(
    draw: Callable[[Toolkit, Extents, CriteriaCard], Drawing], tools: Toolkit, size: Extents, card: CriteriaCard
) -> Drawing:
    key = (draw, size, card.number, card.title, card.level, card.options, card.picture, card.marks)
    drawing = tools.drawn.get(key) or draw(tools, size, card)
    if not tools.art.has_warnings:  # which only drawing it again would repeat
        tools.drawn[key] = drawing
    return drawing


def criteria_face(tools: Toolkit, size: Extents, card: CriteriaCard) -> Drawing:
    look, marks = tools.look, card.marks
    header, rest = Box(0, 0, *size).inset(look.padding).split_top(_HEADER, gap=2)
    name = fit(tools.type.spans(marks.title, "title"), _DECK_NAME, _FOOTER, look.small * 1.15)  # else on the back only
    taken = _PIPS + (name.width + 2 if name and name.lines else 0)
    hint = tools.words("criteria_overlap" if overlap(card.tables) else "criteria_one")
    lines = tools.type.block(hint, Box(0, 0, rest.width - taken, 3 * _FOOTER), look.small)
    body, footer = rest.split_top(rest.height - max(_FOOTER, lines.height) - 1.2, gap=1.2)
    number, title = header.split_left(14 if card.number < 100 else 17, gap=2.6)
    title, emblem = title.split_left(title.width - _HEADER - 1.5, gap=1.5) if marks.emblem else (title, title)
    art, body = body.split_left(body.width * 0.28, gap=2) if card.picture else (body, body)
    items = [
        *tools.motifs.badge(str(card.number), number, look.display, tools.art.color(marks)),
        *balanced(tools.type.block(card.title, title, look.heading, "title")).draw(title, 0, 0.5),
        *tools.art.picture(marks.emblem, emblem),
        *tools.art.picture(card.picture, art),
        *option_panels(tools, card, body),
        *tools.type.small(hint, footer._replace(width=footer.width - taken)),
        *(name.draw(footer._replace(width=footer.width - _PIPS), 1, 0.5) if name else ()),
        *tools.motifs.level_pips(card.level, footer.right, footer.center[1]),
    ]
    return Drawing.of(size, items)


def criteria_back(tools: Toolkit, size: Extents, card: CriteriaCard) -> Drawing:
    """A punched card whose rows spell the card's number in binary."""
    look, marks, color = tools.look, card.marks, tools.art.color(card.marks)
    frame = Box(0, 0, *size).inset(_BACK_SAFETY)
    top, rest = frame.inset(3).split_top(3.2, gap=1.5)
    middle, bottom = rest.split_top(rest.height - 4.7, gap=1.5)
    picture, words = middle.split_top(middle.height * 0.62, gap=1)
    name, kind = words.split_top(words.height * 0.58)
    holes = [
        cell.inset(cell.width * 0.27, 0) for row in (top.inset(3, 0), bottom.inset(3, 0)) for cell in row.cells(16)
    ]
    punched = [hole for index, hole in enumerate(holes) if card.number >> (7 - index % 8) & 1]
    title = (
        fit(tools.type.spans(marks.title, "title"), name.width, name.height, look.heading * 1.4)
        if marks.title
        else None
    )
    items: list[Item] = [
        stroked(color, look.bold_line * 1.6, frame.clipped(5, 1.5)),
        stroked(color, look.hairline, *(hole.contour(0.25) for hole in holes)),
        filled(color, *(hole.contour(0.25) for hole in punched)),
        *(
            tools.art.picture(marks.emblem, picture)
            or [tools.motifs.shapes().at(*picture.center, picture.height * 0.55)]
        ),
        *(
            title.draw(name, 0.5, 0.5)
            if title
            else tools.type.centered(tools.words("game"), name, look.heading * 1.4, "title")
        ),
        *tools.type.centered(
            f"{tools.words('criteria_card')} {card.number}", kind, look.body, "strong", tools.colors.muted
        ),
    ]
    return Drawing.of(size, items)
