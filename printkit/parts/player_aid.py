"""The player aid, which folds into a standing screen."""

from printkit.art.containers import Bulk, Stowage
from printkit.art.pictures import corner_picture, gauge, lamps, machine_in, question_picture, reel, title_plate
from printkit.art.toolkit import Toolkit
from printkit.config.layout import Layout
from printkit.config.settings import Aid
from printkit.draw.geometry import Rect, line
from printkit.draw.items import Drawing, Item, Piece, Shape
from printkit.game.labels import Label
from printkit.game.vocabulary import Topic
from printkit.machines.steps import Step
from printkit.parts import CARD, Guide, Part
from printkit.sheets.workbench import Workbench
from printkit.text import said

_BACK_SAFETY = 6.0  # a back can land some millimeters off
_LEAST_PICTURE = 55.0  # its width
_LEFT: tuple[Topic, ...] = ("extreme", "sum")
_RIGHT: tuple[Topic, ...] = ("repeat", "compare")


def _draw(bench: Workbench) -> None:
    aid = bench.layout.aid
    if aid.copies:
        inside = _inside(bench.tools, aid)
        outside = _outside(bench.tools, aid) if aid.backs and bench.layout.prints_optional_backs else None
        bench.print(
            "player-aids",
            "player_aids",
            [Piece(inside, Label(kind=PART.name), outside, back_is_optional=True)] * aid.copies,
            "aid.size",
        )


def _panels(aid: Aid) -> tuple[Rect, Rect, Rect]:
    left, rest = Rect(0, 0, *aid.size).split_left(aid.size[0] * 0.29)
    return left, *rest.split_left(aid.size[0] * 0.42)


def _outside(tools: Toolkit, aid: Aid) -> Drawing:
    """Draws what the other players see, which is the machine between two cabinets."""
    left, middle, right = map(_safe_part, _panels(aid))
    art, name = middle.split_top(middle.height * 0.74, gap=1)
    items = [machine_in(tools, art), *title_plate(tools, name)]
    for wing, questions, lit in ((left, _LEFT, 0x9A53), (right, _RIGHT, 0x35C9)):
        unit = min(wing.width / 56, wing.height / 78)
        items.append(_cabinet(tools, questions, lit).at(*wing.center, scale=unit))
    return Drawing.of(aid.size, items, shared=True)


def _safe_part(panel: Rect) -> Rect:
    return panel.inset(min(_BACK_SAFETY, panel.width / 8))


def _cabinet(tools: Toolkit, questions: tuple[Topic, ...], lit: int) -> Drawing:
    """Draws a cabinet around the origin. `lit` sets its lamps, and turns its reels and needles, so no two are alike."""
    case = Rect.around(x=0, y=0, width=55, height=77)
    items: list[Item] = [
        Shape((case.contour(radius=4),), tools.colors.tint, tools.colors.ink, width=0.6),
        *reel(tools, x=-12.5, y=-23, radius=10.5, turn=lit),
        *reel(tools, x=12.5, y=-23, radius=10.5, turn=lit * 7),
        *lamps(tools, Rect(x=-24, y=-9, width=48, height=12), columns=8, rows=2, lit=lit),
    ]
    for x, question in zip((-24, 1.2), questions):
        items.append(question_picture(tools, question).at(x, y=6.5, scale=0.95))
    middle_needle = 248 + lit % 50
    for x in (-16, 0, 16):
        items += gauge(tools, x, y=31, radius=4.4, needle=middle_needle + 3 * x)
    return Drawing.illustration((0, 0), items)


def _inside(tools: Toolkit, aid: Aid) -> Drawing:
    look = tools.look
    left, middle, right = _panels(aid)
    items: list[Item] = [tools.motifs.fold(*(line((x, 1.5), (x, aid.size[1] - 1.5)) for x in (middle.x, right.x)))]
    for panel, topic, numbered in ((left, "lookup", True), (middle, "round", True), (right, "winning", False)):
        title, rest = panel.inset(look.padding + 2).split_top(8, gap=4)
        has_a_picture = topic == "lookup" and rest.width >= _LEAST_PICTURE
        foot = corner_picture(tools, rest.width) if has_a_picture else _tape(tools, topic, rest.width)
        body = rest._replace(height=rest.height - foot.height - 2)
        size = look.heading if panel is middle else look.body * 1.1
        items += tools.motifs.heading(tools.words(topic), title, look.heading * 1.3)
        items += tools.motifs.steps(tools.words.numbered(topic), body, size, numbered)[0]
        items.append(foot.at(rest.x, rest.bottom - foot.height))
    return Drawing.of(aid.size, items, shared=True)


def _tape(tools: Toolkit, topic: str, width: float) -> Drawing:
    box = Rect(0, 0, width, 4)
    return Drawing.of(box.size, tools.motifs.tape(box, tools.words(topic)))


def _bulk(layout: Layout) -> Bulk | None:
    """Each screen lies with its two wings folded in."""
    aid = layout.aid
    panels = _panels(aid)
    return Bulk(Stowage.FLAT, *panels[1].size, len(panels) * aid.copies * layout.card_box.paper) if aid.copies else None


PART = Part(
    name="player-aid",
    position=80,
    files=("player-aids",),
    guide=Guide(
        said("player_aids"),
        CARD,
        said("about_aids"),
        "cut_aids",
        Step(said("finish_aids")),
        is_optional=True,
    ),
    draw=_draw,
    bulk=_bulk,
    settings=("aid",),
)
