"""The booklet's rules, and a round that is played out on a real puzzle."""

from printkit.design.formula import formula
from printkit.design.grid import CardGrid
from printkit.design.toolkit import Toolkit
from printkit.drawing import icons
from printkit.drawing.contour import Box, circle, line
from printkit.drawing.items import WHITE, Drawing, Item, Shape, stroked
from printkit.drawing.pieces import Piece
from printkit.drawing.text_blocks import fit
from printkit.game.codes import LETTERS, QUESTIONS_PER_ROUND, SPACE
from printkit.parts.booklet.puzzles import title_block
from printkit.puzzles.puzzle import Puzzle, Verifier

_TOPICS = (
    ("rules_goal", False), ("rules_setup", True), ("round", True), ("lookup", True),
    ("winning", False), ("rules_check", False), ("rules_modes", False), ("rules_ratings", False),
)  # fmt: skip
_OPTION_HEIGHT = 12.0


def rules_pages(tools: Toolkit, grid: CardGrid, example: Puzzle | None, width: float, column: float) -> list[Piece]:
    blocks = [_cover(tools, width)]
    for topic, numbered in _TOPICS:
        head, body = Box(0, 0, column - 2, 500).split_top(7, gap=2.5)
        steps, height = tools.motifs.steps(tools.words.numbered(topic), body, tools.look.body, numbered)
        blocks.append(
            Piece(Drawing.of((column, body.y + height - 1), [*tools.motifs.heading(tools.words(topic), head), *steps]))
        )
    return blocks + (_example(tools, grid, example, width) if example else [])


def _cover(tools: Toolkit, width: float) -> Piece:
    box = Box(0, 0, width, 25)
    words, art = box.split_left(width * 0.72)
    name, subtitle = words.split_top(15, gap=2.5)
    items = [
        *tools.type.text(tools.words("game"), name, tools.look.display * 1.7, "title", down=1),
        *tools.type.text(
            f"{tools.words('booklet')} · {tools.words('unofficial')}",
            subtitle,
            tools.look.heading,
            color=tools.colors.muted,
            down=0,
        ),
        tools.motifs.shapes().at(art.right - art.width * 0.42, 10.5, art.width * 0.26),
    ]
    return Piece(Drawing.of(box[2:], items), whole_row=True)


def _paragraph(tools: Toolkit, text: str, width: float) -> Piece:
    block = tools.type.block(text, Box(0, 0, width, 100), tools.look.body * 1.15)
    return Piece(Drawing.of((width, block.height + 2), block.draw(Box(0, 1, width, 0))), whole_row=True)


def _example(tools: Toolkit, grid: CardGrid, puzzle: Puzzle, width: float) -> list[Piece]:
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
    questions = [item for each in zip(LETTERS, asked, columns) for item in _question(tools, *each, proposal)]
    return [
        title_block(tools, tools.words("example"), width),
        _paragraph(tools, tools.words("example_intro", code=SPACE.name(proposal), **values), width),
        Piece(
            _stack_picture(tools, grid, proposal, bool(asked[0].option.table >> proposal & 1), width), whole_row=True
        ),
        Piece(Drawing.of((width, height), questions), whole_row=True),
        _paragraph(tools, tools.words("example_end"), width),
    ]


def _stack_picture(tools: Toolkit, grid: CardGrid, proposal: int, passes: bool, width: float) -> Drawing:
    """The three punch cards side by side, and below them their stack on a Verification card."""
    layout, colors = grid.layout, tools.colors
    slots = grid.slots_by_cutter
    items: list[Item] = []
    scale = (width - 8) / len(SPACE.digits) / grid.card.width
    for index, (digit, value) in enumerate(zip(SPACE.digits, SPACE.codes[proposal])):
        card = Drawing.of(
            layout.card.size,
            [
                Shape((grid.outline,), colors.tint, colors.ink, tools.look.line / scale),
                Shape(grid.holes(index, value, slots), tools.theme.digit_colors[digit]),
            ],
        )
        put = card.at(index * (grid.card.width * scale + 4), 0, scale)
        label = grid.windows[index].inset(-6, -1.5).transformed(put.matrix)
        items += [
            put,
            *tools.type.centered(
                f"{{{digit}}}\u00a0{value}", label._replace(height=max(label.height, 2.4)), tools.look.body, "strong"
            ),
        ]
    top, large = grid.card.height * scale + 12, min(1.0, width / grid.card.width * 0.8)
    hole = Box.around(*grid.center(proposal), *layout.grid.hole)
    stack: list[Item] = [
        Shape((grid.outline,), colors.tint, colors.ink, tools.look.line),
        Shape((hole.contour(layout.grid.hole_radius),), WHITE, colors.ink, tools.look.line),
        icons.mark(passes, Box.around(*hole.center, *layout.grid.mark), colors.ink),
        stroked(colors.accent, tools.look.bold_line, circle(*hole.center, 4.5)),
    ]
    for window, digit, value in zip(grid.windows, SPACE.digits, SPACE.codes[proposal]):
        stack += [
            tools.motifs.panel(window, WHITE),
            *tools.type.centered(f"{{{digit}}}\u00a0{value}", window.inset(0.5), tools.look.display * 0.8, "strong"),
        ]
    middle = width / 2
    items.append(
        stroked(
            colors.accent,
            tools.look.bold_line,
            line((middle, top - 9), (middle, top - 3)),
            line((middle - 2, top - 5), (middle, top - 3), (middle + 2, top - 5)),
        )
    )
    items.append(Drawing.of(layout.card.size, stack).at(middle - grid.card.width * large / 2, top, large))
    return Drawing.of((width, top + grid.card.height * large + 4), items)


def _question(tools: Toolkit, letter: str, verifier: Verifier, box: Box, proposal: int) -> list[Item]:
    card, answer = verifier.cards[0], verifier.option.table >> proposal & 1
    head, rest = box.split_top(8, gap=3)
    title, rest = rest.split_top(13, gap=2)
    badge, title = title.split_left(11, gap=2)
    items = [
        *tools.motifs.heading(
            tools.words("example_ask", letter=letter, answer="{tick}" if answer else "{cross}"), head
        ),
        *tools.motifs.badge(str(card.number), badge.inset(0, 2), tools.look.heading * 1.2),
        *tools.type.text(card.title, title, tools.look.body, "title"),
    ]
    gone = 0
    for row, option in enumerate(card.options):
        cell = Box(rest.x, rest.y + row * _OPTION_HEIGHT, rest.width, _OPTION_HEIGHT - 1.5)
        ruled_out = option.table >> proposal & 1 != answer
        block = fit(formula(tools, option.rule.tree), cell.width - 4, cell.height - 1, tools.look.formula * 0.65)
        items += [
            tools.motifs.panel(cell, "" if ruled_out else tools.colors.tint),
            *(block.draw(cell, 0.5, 0.5) if block else []),
        ]
        if ruled_out:
            items.append(
                stroked(
                    tools.colors.accent,
                    tools.look.bold_line,
                    line((cell.x + 3, cell.bottom - 2), (cell.right - 3, cell.y + 2)),
                )
            )
            gone += 1
    verdict = tools.words("example_left", gone=gone, left=len(card.options) - gone)
    return items + tools.type.text(
        verdict,
        Box(rest.x, rest.y + len(card.options) * _OPTION_HEIGHT, rest.width, 9),
        tools.look.caption,
        color=tools.colors.muted,
        down=0,
    )
