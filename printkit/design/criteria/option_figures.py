"""This module pictures a simple option, for a panel with room to spare: the values that pass, or two lengths."""

from printkit.design.style.toolkit import Toolkit
from printkit.drawing.colors import WHITE
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing, Item, Shape, filled
from printkit.game.cards import Option
from printkit.game.codes import DIGITS, VALUES, Digit
from printkit.game.questions import values_that_pass

FIGURE = Box(0, 0, 21, 5)
_LENGTHS = {"<": (0.5, 1), "==": (0.75, 0.75), ">": (1, 0.5)}


def figure_of(tools: Toolkit, option: Option) -> Drawing | None:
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
