"""This module draws Verification cards, and the proof card that has their shape."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from printkit.chance import Chance
from printkit.design.lookup.card_template import BACK_SAFETY, CardTemplate
from printkit.design.lookup.own_template import own_template
from printkit.design.lookup.retail_template import retail_template
from printkit.design.style.toolkit import Toolkit
from printkit.drawing import icons
from printkit.drawing.colors import WHITE
from printkit.drawing.contour import Box, Contour, Point
from printkit.drawing.items import Drawing, Item, Shape, Text, filled
from printkit.drawing.pieces import Piece
from printkit.drawing.text_blocks import CAP_HEIGHT
from printkit.game.cards import DeckMarks, VerificationCard
from printkit.game.codes import CODE_COUNT, SYMBOLS, code_name
from printkit.game.labels import Kind, Label
from printkit.layout.kinds.kind import GridName
from printkit.layout.project import Project
from printkit.layout.settings.layout import Layout
from printkit.spelling import shortened

_PROOF_SQUEEZE = 0.7
_MARK_HEIGHT = 5.5
_MARK_LETTERS = 24


_TEMPLATES: dict[GridName, Callable[[Toolkit, Layout], CardTemplate]] = {"own": own_template, "retail": retail_template}


def template_of(tools: Toolkit, project: Project) -> CardTemplate:
    return _TEMPLATES[project.kind.grid](tools, project.layout)


def marks_at(tools: Toolkit, template: CardTemplate, center: Point) -> list[Shape]:
    """Returns a cross and a tick."""
    box = Box.around(*center, *template.mark)
    return [icons.mark(False, box, tools.colors.cross), icons.mark(True, box, tools.colors.tick)]


def verification_cards(tools: Toolkit, project: Project, cards: Iterable[VerificationCard]) -> list[Piece]:
    template = template_of(tools, project)
    face = template.face(tools.words("verification_face")).at(0, 0)
    back = template.back(True).at(0, 0)
    cells = [marks_at(tools, template, center) for center in (*template.centers, *template.spares)]

    def piece(card: VerificationCard) -> Piece:
        # Spare cells copy other cells, so that they look like the rest.
        chance = Chance("spare cells", card.rule.table)
        codes = [*range(CODE_COUNT), *(chance.below(CODE_COUNT) for _ in template.spares)]
        strokes: tuple[list[Contour], ...] = ([], [])  # as two paths, which render far sooner than a path for each mark
        for code, cell in zip(codes, cells):
            passes = card.rule.table >> code & 1
            strokes[passes].extend(cell[passes].contours)
        marks = (replace(mark, contours=tuple(each)) for mark, each in zip(cells[0], strokes))
        user = None if card.is_short else project.catalog.first_user_of(card)
        mark = _deck_mark(tools, template.size, user.marks) if user and user.marks else []
        return Piece(
            Drawing.of(template.size, [face, *marks]),
            Label(kind=Kind.VERIFICATION, numbers=card.numbers, guard=template.guard),
            back=Drawing.of(template.size, [back, *_numbers(tools, template.numbers, card), *mark]),
            radius=template.radius,
        )

    return list(map(piece, cards))


def proof_card(tools: Toolkit, project: Project) -> Piece:
    template = template_of(tools, project)
    font = tools.theme.fonts["number"]
    width = min(template.hole[0] - 0.7, max(3.6, template.mark[0] * 1.1))
    size = min(width / font.width("555") / _PROOF_SQUEEZE, template.mark[1] / CAP_HEIGHT)
    face: list[Item] = [template.face(tools.words("proof_card")).at(0, 0)]
    for code, (x, y) in enumerate(template.centers):
        left = x - font.width(name := code_name(code)) * size * _PROOF_SQUEEZE / 2
        face.append(Text(name, left, y + size * CAP_HEIGHT / 2, font, size, tools.colors.ink, squeeze=_PROOF_SQUEEZE))
    title = tools.type.centered(tools.words("proof_card"), template.numbers, tools.look.heading, "title")
    back = Drawing.of(template.size, [template.back(False).at(0, 0), *title])
    return Piece(
        Drawing.of(template.size, face), Label(kind=Kind.PROOF, guard=template.guard), back, radius=template.radius
    )


def _deck_mark(tools: Toolkit, size: tuple[float, float], marks: DeckMarks) -> list[Item]:
    """Draws a deck's label along the bottom of a back. It is solid, so it hides the grid as the pattern does."""
    card = Box(0, 0, *size).inset(BACK_SAFETY + 1)
    title = replace(marks.title, text=shortened(marks.title.text, _MARK_LETTERS))
    words = tools.type.block(title, card.inset(2 * _MARK_HEIGHT, 0), tools.look.body, "title")
    width = words.width + 6 + (_MARK_HEIGHT if marks.emblem else 0)
    label = Box(card.center[0] - width / 2, card.bottom - _MARK_HEIGHT, width, _MARK_HEIGHT)
    emblem, badge = label.split_left(_MARK_HEIGHT if marks.emblem else 0)
    return [
        filled(WHITE, label.inset(-0.5).contour(tools.look.radius)),
        *tools.art.picture(marks.emblem, emblem.inset(0.4)),
        *tools.motifs.badge(title.text, badge, words.size, tools.art.color(marks)),
    ]


def _numbers(tools: Toolkit, header: Box, card: VerificationCard) -> list[Item]:
    items: list[Item] = []
    for symbol, number, box in zip(SYMBOLS, card.numbers, header.cells(len(SYMBOLS))):
        size = min(tools.look.display * 0.75, box.width / (2 + 0.6 * len(str(number))), box.height)
        left = box.center[0] - size * (1 + 0.6 * len(str(number))) / 2
        items.append(tools.theme.icons[symbol].at(left, box.center[1] + size * CAP_HEIGHT / 2, size))
        items += tools.type.text(
            str(number), Box(left + size, box.y, box.right - left - size, box.height), size, "number"
        )
    return items
