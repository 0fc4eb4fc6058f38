"""The note sheet: blank for the pad, and filled in for the rulebook."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from printkit.art.toolkit import Toolkit
from printkit.config.settings import Notes
from printkit.draw import icons
from printkit.draw.colors import Paint
from printkit.draw.geometry import Rect, line
from printkit.draw.items import Drawing, Item, Shape, stroked
from printkit.game.codes import CODES, DIGITS, LETTERS, OPTION_LETTERS, VALUES, code_name

_CODES_WIDTH = 25.0


@dataclass(frozen=True)
class Jottings:
    """What a player has written so far."""

    rounds: Sequence[tuple[int, Mapping[int, bool]]] = ()  # each proposal, and its answers by verifier
    options: Sequence[Sequence[bool]] = ()  # of each verifier's card, and whether each is still possible
    struck_digits: Collection[tuple[int, int]] = ()  # each as its place and its value
    claim: Sequence[int] = ()


def note_sheet(tools: Toolkit, notes: Notes, size: tuple[float, float], jottings: Jottings | None = None) -> Drawing:
    jottings = jottings or Jottings()
    binding, page = Rect(0, 0, *size).split_top(notes.binding)
    fields, rest = page.inset(tools.look.padding).split_top(11, gap=2)
    has_codes = notes.cross_off == "codes"
    if has_codes:
        rest, side = rest.split_left(rest.width - _CODES_WIDTH - 2.5, gap=2.5)
    rounds, panels = rest.split_top(rest.height * 0.54, gap=2.5)
    if not has_codes:
        rounds, side = rounds.split_left(rounds.width * 0.74, gap=3)
    head = min(max(rounds.height / (notes.rounds + 1), 4), 7)
    guess = side.width / 2.4 + 4.5
    side, answer = side.split_top(side.height - guess - 1, gap=1)
    items = [
        *_fields(tools, fields),
        *_rounds(tools, rounds, notes.rounds, head, jottings),
        *(_codes(tools, side) if has_codes else _digits(tools, side, head, jottings)),
        *_guess(tools, answer, jottings),
        *_panels(tools, panels, 2 if has_codes else 3, jottings),
    ]
    if notes.binding:
        items.append(tools.motifs.fold(line((1.5, binding.bottom), (binding.right - 1.5, binding.bottom))))
    if notes.binding >= 5:
        items += tools.type.small(tools.words("notes_binding"), binding.inset(tools.look.padding, 1), across=0.5)
    return Drawing.of(size, items, shared=True)


def _struck(tools: Toolkit, center: tuple[float, float], size: float) -> Item:
    box = Rect.around(*center, size, size)
    return stroked(tools.colors.accent, tools.look.line * 1.3, line((box.x, box.bottom), (box.right, box.y)))


def _fields(tools: Toolkit, box: Rect) -> list[Item]:
    items: list[Item] = []
    for key, row in zip(("notes_name", "notes_puzzle"), box.cells(1, 2)):
        label = tools.type.block(tools.words(key), row._replace(width=row.width / 3), tools.look.body, "title")
        items += [
            *label.draw(row._replace(width=label.width), down=1),
            tools.motifs.rule((row.x + label.width + 1.5, row.bottom), (row.right, row.bottom)),
        ]
    return items


def _grid(tools: Toolkit, box: Rect, columns: int, rows: int, fill: Paint | None = None) -> list[Item]:
    cells = box.cells(columns, rows)
    lines = [line((cell.x, box.y), (cell.x, box.bottom)) for cell in cells[1:columns]]
    lines += [line((box.x, cell.y), (box.right, cell.y)) for cell in cells[columns::columns]]
    frame = box.contour(tools.look.radius)
    return [
        Shape((frame,), fill, tools.colors.muted, tools.look.line),
        stroked(tools.colors.muted, tools.look.hairline, *lines),
    ]


def _shape_heads(tools: Toolkit, box: Rect) -> list[Item]:
    cells = zip(DIGITS, box.cells(len(DIGITS)))
    return [item for digit, cell in cells for item in tools.type.centered(f"{{{digit}}}", cell, tools.look.heading)]


def _rounds(tools: Toolkit, box: Rect, count: int, head: float, jottings: Jottings) -> list[Item]:
    numbers, table = box.split_left(3.2)
    proposal, answers = table.split_left((table.width - 1.5) * 0.36, gap=1.5)
    items = _shape_heads(tools, proposal.split_top(head)[0])
    for letter, cell in zip(LETTERS, answers.split_top(head)[0].cells(len(LETTERS))):
        items += tools.type.centered(letter, cell, tools.look.heading, "title")
    for number, cell in enumerate(numbers.split_top(head)[1].cells(1, count), 1):
        items += tools.type.small(str(number), cell)
    proposal = proposal.split_top(head)[1]
    answers = answers.split_top(head)[1]
    items += _grid(tools, proposal, len(DIGITS), count, tools.colors.tint)
    items += _grid(tools, answers, len(LETTERS), count)
    for (code, marks), digits, row in zip(jottings.rounds, proposal.cells(1, count), answers.cells(1, count)):
        items += _written(tools, CODES[code], digits)
        for verifier, passes in marks.items():
            spot = Rect.around(*row.cells(len(LETTERS))[verifier].center, width=2.8, height=3)
            items.append(icons.mark(passes, spot, tools.colors.accent))
    return items


def _written(tools: Toolkit, digits: Sequence[int], box: Rect) -> list[Item]:
    items = []
    for value, cell in zip(digits, box.cells(len(DIGITS))):
        items += tools.type.centered(str(value), cell, tools.look.heading, "strong", tools.colors.accent)
    return items


def _digits(tools: Toolkit, box: Rect, head: float, jottings: Jottings) -> list[Item]:
    heads, grid = box.split_top(head)
    items = [*_shape_heads(tools, heads), tools.motifs.panel(grid)]
    for index, cell in enumerate(grid.inset(0, 1).cells(len(DIGITS), len(VALUES))):
        row, place = divmod(index, len(DIGITS))
        value = VALUES[-1 - row]
        items += tools.type.centered(str(value), cell, tools.look.heading, "number")
        if (place, value) in jottings.struck_digits:
            items.append(_struck(tools, cell.center, 3.6))
    return items


def _codes(tools: Toolkit, box: Rect) -> list[Item]:
    """Draws a block for each first digit, with a row for each second."""
    count = len(VALUES)
    items = []
    blocks = box.cells(1, count, gap=0.8)
    cells = [cell for block in blocks for cell in block.inset(0.4, 0.3).cells(count, count)]
    for code, cell in enumerate(cells):
        items += tools.type.centered(code_name(code), cell, tools.look.small * 1.1, "strong")
    return [*map(tools.motifs.panel, blocks), *items]


def _guess(tools: Toolkit, box: Rect, jottings: Jottings) -> list[Item]:
    label, code = box.split_top(3.7, gap=0.8)
    return [
        *tools.type.text(tools.words("notes_code"), label, tools.look.caption, "title", across=0.5, down=1),
        *_grid(tools, code, len(DIGITS), 1, tools.colors.tint),
        *_written(tools, jottings.claim, code),
    ]


def _panels(tools: Toolkit, box: Rect, columns: int, jottings: Jottings) -> list[Item]:
    items: list[Item] = []
    for index, (letter, cell) in enumerate(zip(LETTERS, box.cells(columns, len(LETTERS) // columns, gap=1.5))):
        inner = cell.inset(1.2)
        badge, options = inner._replace(height=4.6).split_left(4.6, gap=0.6)
        rule = line((inner.x + 3, inner.bottom - 0.4), (inner.right, inner.bottom - 0.4))
        items += [
            tools.motifs.panel(cell),
            *tools.motifs.badge(letter, badge, tools.look.body),
            tools.theme.icons["tick"].at(inner.x, inner.bottom - 0.6, tools.look.caption),
            stroked(tools.colors.muted, tools.look.hairline, rule),
        ]
        spots = options.cells(len(OPTION_LETTERS)) if options.width > 16 else options.cells(5, 2)
        possible = jottings.options[index] if index < len(jottings.options) else ()
        for name, spot in zip(OPTION_LETTERS, spots):
            items += tools.type.centered(name, spot.inset(-0.2), tools.look.caption, color=tools.colors.muted)
        items += [_struck(tools, spot.center, 2.2) for spot, is_left in zip(spots, possible) if not is_left]
        if sum(possible) == 1:
            found = Rect(inner.x + 4, inner.bottom - 5, width=6, height=4.4)
            items += tools.type.text(
                OPTION_LETTERS[possible.index(True)], found, tools.look.heading, "strong", tools.colors.accent
            )
    return items
