"""The player aid, which folds into a standing screen."""

from printkit.design.toolkit import Toolkit
from printkit.drawing.contour import Box, line
from printkit.drawing.items import Drawing, Item
from printkit.drawing.pieces import Piece
from printkit.labels import Label
from printkit.layout.part_settings import Aid
from printkit.parts import CARD, Guide, Part
from printkit.sheets.workbench import Workbench


def _draw(bench: Workbench) -> None:
    aid = bench.layout.aid
    if aid.copies:
        bench.print("player-aids", "player_aids", [_screen(bench.tools, aid)] * aid.copies, "aid.size")


def _screen(tools: Toolkit, aid: Aid) -> Piece:
    look = tools.look
    left, rest = Box(0, 0, *aid.size).split_left(aid.size[0] * 0.29)
    middle, right = rest.split_left(aid.size[0] * 0.42)
    items: list[Item] = [tools.motifs.fold(*(line((x, 1.5), (x, aid.size[1] - 1.5)) for x in (middle.x, right.x)))]
    for panel, topic, numbered in ((left, "lookup", True), (middle, "round", True), (right, "winning", False)):
        title, rest = panel.inset(look.padding + 2).split_top(8, gap=4)
        body, foot = rest.split_top(rest.height - 5, gap=1)
        size = look.heading if panel is middle else look.body * 1.1
        items += tools.motifs.heading(tools.words(topic), title, look.heading * 1.3)
        items += tools.motifs.steps(tools.words.numbered(topic), body, size, numbered)[0]
        if panel is middle:
            items.append(tools.motifs.shapes().at(foot.center[0], foot.center[1], foot.height))
    return Piece(Drawing.of(aid.size, items, shared=True), Label(kind=PART.name))


PART = Part(
    name="player-aid",
    position=80,
    files=("player-aids",),
    guide=Guide(
        "Player aids",
        CARD,
        "A screen for each player.",
        "Cut, and fold the two wings toward you on the dashed lines.",
        is_optional=True,
    ),
    draw=_draw,
    settings=("aid",),
)
