"""The booklet's rules, and a round that is played out on a real puzzle."""

from printkit.components.booklet import title_block
from printkit.components.formula import formula
from printkit.components.grid import CardGrid
from printkit.drawing import icons
from printkit.drawing.contour import Box, circle, line
from printkit.drawing.items import WHITE, Drawing, Item, Shape, stroked
from printkit.drawing.pieces import Piece
from printkit.drawing.typeset import fit
from printkit.game.codes import LETTERS, QUESTIONS_PER_ROUND, SPACE
from printkit.puzzles.puzzle import Puzzle, Verifier
from printkit.style import Style

_TOPICS = (
    ("rules_goal", False), ("rules_setup", True), ("round", True), ("lookup", True),
    ("winning", False), ("rules_check", False), ("rules_modes", False), ("rules_ratings", False),
)  # fmt: skip
_OPTION_HEIGHT = 12.0


def rules_pages(style: Style, example: Puzzle | None, width: float, column: float) -> list[Piece]:
    blocks = [_cover(style, width)]
    for topic, numbered in _TOPICS:
        head, body = Box(0, 0, column - 2, 500).split_top(7, gap=2.5)
        steps, height = style.steps(style.numbered(topic), body, style.look.body, numbered)
        blocks.append(
            Piece(Drawing.of((column, body.y + height - 1), [*style.heading(style.words(topic), head), *steps]), {})
        )
    return blocks + (_example(style, example, width) if example else [])


def _cover(style: Style, width: float) -> Piece:
    box = Box(0, 0, width, 25)
    words, art = box.split_left(width * 0.72)
    name, subtitle = words.split_top(15, gap=2.5)
    items = [
        *style.text(style.words("game"), name, style.look.display * 1.7, "title", down=1),
        *style.text(
            f"{style.words('booklet')} · {style.words('unofficial')}",
            subtitle,
            style.look.heading,
            color=style.colors.muted,
            down=0,
        ),
        style.shapes().at(art.right - art.width * 0.42, 10.5, art.width * 0.26),
    ]
    return Piece(Drawing.of(box[2:], items), {}, whole_row=True)


def _paragraph(style: Style, text: str, width: float) -> Piece:
    setting = style.setting(text, Box(0, 0, width, 100), style.look.body * 1.15)
    return Piece(Drawing.of((width, setting.height + 2), setting.draw(Box(0, 1, width, 0))), {}, whole_row=True)


def _example(style: Style, puzzle: Puzzle, width: float) -> list[Piece]:
    asked = puzzle.verifiers[:QUESTIONS_PER_ROUND]

    def worth(proposal: int) -> tuple[int, ...]:
        """A round that teaches: every answer rules something out, both marks appear, and the digits differ."""
        answers = [verifier.option.table >> proposal & 1 for verifier in asked]
        telling = sum(
            any(table >> proposal & 1 != answer for table in each.cards[0].tables)
            for each, answer in zip(asked, answers)
        )
        return telling, len(set(answers)), len(set(SPACE.codes[proposal])), answers[0]

    proposal = max(range(SPACE.size), key=worth)
    values = {f"{digit}_value": value for digit, value in zip(SPACE.digits, SPACE.codes[proposal])}
    height = 27 + _OPTION_HEIGHT * max(len(verifier.cards[0].options) for verifier in asked) + 9
    columns = Box(0, 0, width, height).cells(len(asked), gap=4)
    questions = [item for each in zip(LETTERS, asked, columns) for item in _question(style, *each, proposal)]
    return [
        title_block(style, style.words("example"), width),
        _paragraph(style, style.words("example_intro", code=SPACE.name(proposal), **values), width),
        Piece(_stack_picture(style, proposal, bool(asked[0].option.table >> proposal & 1), width), {}, whole_row=True),
        Piece(Drawing.of((width, height), questions), {}, whole_row=True),
        _paragraph(style, style.words("example_end"), width),
    ]


def _stack_picture(style: Style, proposal: int, passes: bool, width: float) -> Drawing:
    """The three punch cards side by side, and below them their stack on a Verification card."""
    grid, layout, colors = CardGrid(style.layout), style.layout, style.colors
    slots = layout.punch.openings == "slots"
    items: list[Item] = []
    scale = (width - 8) / len(SPACE.digits) / grid.card.width
    for index, (digit, value) in enumerate(zip(SPACE.digits, SPACE.codes[proposal])):
        card = Drawing.of(
            layout.card.size,
            [
                Shape((grid.outline,), colors.tint, colors.ink, style.look.line / scale),
                Shape(grid.holes(index, value, slots), style.digit_colors[digit]),
            ],
        )
        put = card.at(index * (grid.card.width * scale + 4), 0, scale)
        label = grid.windows[index].inset(-6, -1.5).transformed(put.matrix)
        items += [
            put,
            *style.centered(
                f"{{{digit}}}\u00a0{value}", label._replace(height=max(label.height, 2.4)), style.look.body, "strong"
            ),
        ]
    top, large = grid.card.height * scale + 12, min(1.0, width / grid.card.width * 0.8)
    hole = Box.around(*grid.center(proposal), *layout.grid.hole)
    stack: list[Item] = [
        Shape((grid.outline,), colors.tint, colors.ink, style.look.line),
        Shape((hole.contour(layout.grid.hole_radius),), WHITE, colors.ink, style.look.line),
        icons.mark(passes, Box.around(*hole.center, *layout.grid.mark), colors.ink),
        stroked(colors.accent, style.look.bold_line, circle(*hole.center, 4.5)),
    ]
    for window, digit, value in zip(grid.windows, SPACE.digits, SPACE.codes[proposal]):
        stack += [
            style.panel(window, WHITE),
            *style.centered(f"{{{digit}}}\u00a0{value}", window.inset(0.5), style.look.display * 0.8, "strong"),
        ]
    middle = width / 2
    items.append(
        stroked(
            colors.accent,
            style.look.bold_line,
            line((middle, top - 9), (middle, top - 3)),
            line((middle - 2, top - 5), (middle, top - 3), (middle + 2, top - 5)),
        )
    )
    items.append(Drawing.of(layout.card.size, stack).at(middle - grid.card.width * large / 2, top, large))
    return Drawing.of((width, top + grid.card.height * large + 4), items)


def _question(style: Style, letter: str, verifier: Verifier, box: Box, proposal: int) -> list[Item]:
    card, answer = verifier.cards[0], verifier.option.table >> proposal & 1
    head, rest = box.split_top(8, gap=3)
    title, rest = rest.split_top(13, gap=2)
    badge, title = title.split_left(11, gap=2)
    items = [
        *style.heading(style.words("example_ask", letter=letter, answer="{tick}" if answer else "{cross}"), head),
        *style.badge(str(card.number), badge.inset(0, 2), style.look.heading * 1.2),
        *style.text(card.title, title, style.look.body, "title"),
    ]
    gone = 0
    for row, option in enumerate(card.options):
        cell = Box(rest.x, rest.y + row * _OPTION_HEIGHT, rest.width, _OPTION_HEIGHT - 1.5)
        ruled_out = option.table >> proposal & 1 != answer
        setting = fit(formula(style, option.rule.tree), cell.width - 4, cell.height - 1, style.look.formula * 0.65)
        items += [
            style.panel(cell, "" if ruled_out else style.colors.tint),
            *(setting.draw(cell, 0.5, 0.5) if setting else []),
        ]
        if ruled_out:
            items.append(
                stroked(
                    style.colors.accent,
                    style.look.bold_line,
                    line((cell.x + 3, cell.bottom - 2), (cell.right - 3, cell.y + 2)),
                )
            )
            gone += 1
    verdict = style.words("example_left", gone=gone, left=len(card.options) - gone)
    return items + style.text(
        verdict,
        Box(rest.x, rest.y + len(card.options) * _OPTION_HEIGHT, rest.width, 9),
        style.look.caption,
        color=style.colors.muted,
        down=0,
    )
