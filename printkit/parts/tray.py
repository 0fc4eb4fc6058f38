"""The tray, slotted or folded. It has a pocket for each value, rising like stairs from 1 in front."""

from printkit.art.containers import (
    GLUE_TAB,
    PUNCH_PILE,
    RIM,
    Board,
    Bulk,
    Room,
    Stowage,
    open_box,
    slot,
    thumb_notch,
    with_tabs,
)
from printkit.art.toolkit import Toolkit
from printkit.config.layout import Layout
from printkit.draw.geometry import Contour, Rect, line
from printkit.draw.items import Drawing, Item, Piece, Role
from printkit.game.codes import DIGITS, VALUES
from printkit.game.labels import Kind, Label, Vector
from printkit.machines.steps import GLUE, Step
from printkit.parts import CARD, CUTTING, Guide, Part
from printkit.sheets.workbench import Workbench
from printkit.text import said

_FINGER_ROOM = 4.0


def _pocket_depth(layout: Layout, card_thickness: float) -> float:
    return max(layout.tray.pocket, len(DIGITS) * layout.punch.sets * card_thickness + _FINGER_ROOM)


def _draw(bench: Workbench) -> None:
    tools = bench.tools
    layout = bench.layout
    if layout.tray.print:
        bench.print("tray", "tray_title", _paper_tray(tools, layout), "tray.height, or set tray.print to false")
    if layout.tray.cut and layout.tray.style == "folded":
        bench.cut_blank("tray", layout.tray, _paper_tray(tools, layout), "the tray", "set tray.cut to false")
    elif layout.tray.cut:
        bench.slot_together(layout.tray, *_boards(tools, layout))


def _step(layout: Layout) -> float:
    return min(layout.tray.step, layout.tray.height / 2)


def _boards(tools: Toolkit, layout: Layout) -> tuple[list[Board], list[Vector]]:
    """Returns the boards, and a point in each pocket."""
    tray = layout.tray
    step = _step(layout)
    thick = layout.stock(tray).thickness
    width = layout.card.size[0] + tray.room
    height = tray.height
    pocket = _pocket_depth(layout, layout.punch_thickness)
    count = len(VALUES)
    # Seen from the side. Each wall is the back of a pocket, and the lip of the next.
    pockets = [
        Rect(RIM + thick + index * (pocket + thick), (count - 1 - index) * step, pocket, height)
        for index in range(count)
    ]
    lip = Rect(RIM, pockets[0].y + step, thick, height - step)
    walls = [lip, *(Rect(box.right, box.y, thick, height) for box in pockets)]
    size = (walls[-1].right + RIM, pockets[0].bottom + thick + RIM)
    floor_tab = (pocket * 0.25, pocket * 0.75)

    def wall_tab(wall: Rect) -> tuple[float, float]:
        """Returns where a wall's tab runs, which is high up and clear of the floors' slots."""
        return wall.height * 0.2, wall.height * (0.45 if step and wall is not lip else 0.7)

    def side() -> Drawing:
        slots = [Rect(wall.x, wall.y + near, thick, far - near) for wall in walls for near, far in [wall_tab(wall)]]
        slots += [Rect(box.x + floor_tab[0], box.bottom, floor_tab[1] - floor_tab[0], thick) for box in pockets]
        slope = [(0, pockets[0].y), (pockets[-1].center[0], 0)] if step else [(0, 0)]
        corners = [*slope, (size[0], 0), size, (0, size[1])]
        items: list[Item] = [
            slot(tools, slots, layout.fit_of(tray)),
            tools.motifs.cut(Role.OUTLINE, Contour.through(corners, 3)),
        ]
        for value, box in zip(VALUES, pockets):
            items += tools.type.centered(str(value), box.inset(0.5), tools.look.display, "number", role=Role.ENGRAVE)
        return Drawing.of(size, items)

    def plate(length: float, tabs: list[tuple[float, float]], notch: bool, *art: Item) -> Drawing:
        left = thick
        right = thick + width
        corners = [
            (left, 0.0, 0.0),
            *(thumb_notch(thick + width / 2, width * 0.45, min(height * 0.3, width * 0.1)) if notch else []),
            *with_tabs((right, 0), (right, length), tabs, thick),
            (right, length, 0.0),
            *with_tabs((left, length), (left, 0), [(length - far, length - near) for near, far in tabs], thick),
        ]
        return Drawing.of((width + 2 * thick, length), [*art, tools.motifs.cut(Role.OUTLINE, Contour(tuple(corners)))])

    shapes = tools.motifs.shapes(Role.ENGRAVE).at(thick + width / 2, lip.height * 0.64, lip.height * 0.3)
    front = plate(lip.height, [wall_tab(lip)], True, shapes)
    wall = plate(height, [wall_tab(walls[1])], True)
    floor = plate(pocket, [floor_tab], False)
    boards = [Board("left", side(), "yz", origin=(0, 0, 0), pulled=(-26, 0, 0))]
    for box in reversed(pockets):
        boards += [
            Board("wall", wall, "xz", (0, box.right, box.y)),
            Board("floor", floor, "xy", (0, box.x, box.bottom)),
        ]
    boards += [
        Board("front", front, "xz", (0, lip.x, lip.y)),
        Board("right", side(), "yz", origin=(thick + width, 0, 0), pulled=(30, 0, 0)),
    ]
    return boards, [(thick + width / 2, box.center[0], box.bottom - 1) for box in pockets]


def _paper_tray(tools: Toolkit, layout: Layout) -> list[Piece]:
    """Draws a little box for each value. They are glued together like stairs, with a leg under the last."""
    tray = layout.tray
    step = _step(layout)
    pocket = _pocket_depth(layout, layout.thickest_punch_card)
    floor = Rect(tray.height, tray.height, layout.card.size[0] + tray.room, pocket)
    pieces = []
    for value in VALUES:
        art = tools.type.centered(tools.words("tray_step", step=float(step)), floor.inset(4, 0.3), tools.look.caption)
        net = open_box(tools, floor, f"{tools.words('tray')} · {value}", art)
        pieces.append(Piece(net, Label(kind=Kind.TRAY, piece="pocket")))
    if step:
        rise = step * (len(VALUES) - 1)
        wing = pocket + GLUE_TAB
        leg = Rect(wing, 0, floor.width, tray.height + rise)
        items = [
            tools.motifs.fold(*(line((x, 0), (x, leg.height)) for x in (leg.x, leg.right))),
            *tools.type.centered(tools.words("tray_leg"), leg.inset(6), tools.look.body, color=tools.colors.muted),
        ]
        pieces.append(Piece(Drawing.of((leg.right + wing, leg.height), items), Label(kind=Kind.TRAY, piece="leg")))
    return pieces


def _bulk(layout: Layout) -> Bulk | None:
    """It lies on its back, with the punch cards in it."""
    tray = layout.tray
    count = len(VALUES)
    width = layout.card.size[0] + tray.room
    tall = (count - 1) * _step(layout) + max(layout.card.size[1], tray.height)
    paper = layout.card_box.paper
    depth = count * (_pocket_depth(layout, layout.thickest_punch_card) + 2 * paper)
    if layout.has_boards(tray):
        thick = layout.stock(tray).thickness
        depth = count * (_pocket_depth(layout, layout.thickest_punch_card) + thick) + thick + 2 * RIM
        return Bulk(Stowage.BEHIND, width + 2 * thick, depth, tall + thick + RIM)
    return Bulk(Stowage.BEHIND, width + 2 * paper, depth, tall + 2 * paper) if layout.has_a_net(tray) else None


PART = Part(
    name="tray",
    position=100,
    files=("tray",),
    guide=Guide(
        said("tray_title"),
        CARD,
        said("about_tray"),
        "cut_tray",
        Step(said("finish_tray"), (GLUE,)),
        Step(said("slot_tray")),
        is_optional=True,
    ),
    draw=_draw,
    bulk=_bulk,
    settings=("tray", "punch.sets", "punch.film", "card_box.paper", *CUTTING),
    must_match=("card.size",),
    room_for={PUNCH_PILE: lambda layout, cards: Room(_pocket_depth(layout, layout.punch_thickness))},
)
