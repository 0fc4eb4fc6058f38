"""The player aid, which folds into a standing screen."""

from printkit.drawing.contour import Box, line
from printkit.drawing.items import Drawing, Item
from printkit.drawing.pieces import Piece
from printkit.style import Style


def player_aids(style: Style) -> list[Piece]:
    aid, look = style.layout.aid, style.look
    left, rest = Box(0, 0, *aid.size).split_left(aid.size[0] * 0.29)
    middle, right = rest.split_left(aid.size[0] * 0.42)
    items: list[Item] = [style.fold(*(line((x, 1.5), (x, aid.size[1] - 1.5)) for x in (middle.x, right.x)))]
    for panel, topic, numbered in ((left, "lookup", True), (middle, "round", True), (right, "winning", False)):
        title, rest = panel.inset(look.padding + 2).split_top(8, gap=4)
        body, foot = rest.split_top(rest.height - 5, gap=1)
        size = look.heading if panel is middle else look.body * 1.1
        items += style.heading(style.words(topic), title, look.heading * 1.3)
        items += style.steps(style.numbered(topic), body, size, numbered)[0]
        if panel is middle:
            items.append(style.shapes().at(foot.center[0], foot.center[1], foot.height))
    return [Piece(Drawing.of(aid.size, items, shared=True), {"kind": "player-aid"})] * aid.copies
