"""The tray, to slot together or to fold up: a pocket for each value, 1 in front."""

from printkit.design.joinery import RIM, Board, slot, thumb_notch, with_tabs
from printkit.design.measures import GLUE_TAB, PUNCH_PILE, Room
from printkit.design.nets import open_box
from printkit.design.toolkit import Toolkit
from printkit.drawing.contour import Box, Contour, line
from printkit.drawing.items import Drawing, Item, Role
from printkit.drawing.pieces import Piece
from printkit.game.codes import SPACE
from printkit.labels import Kind, Label, Vector
from printkit.layout.settings import Layout
from printkit.parts import CARD, CUTTING, Guide, Part
from printkit.sheets.workbench import Workbench

_FINGER_ROOM = 4.0


def _pocket_depth(layout: Layout, card_thickness: float) -> float:
    return max(layout.tray.pocket, len(SPACE.digits) * layout.punch.sets * card_thickness + _FINGER_ROOM)


def _draw(bench: Workbench) -> None:
    tools, layout = bench.tools, bench.layout
    if layout.tray.print:
        bench.print("tray", "tray_title", _paper_tray(tools, layout), "tray.height, or set tray.print to false")
    if layout.tray.cut:
        bench.slot_together(layout.tray, *_boards(tools, layout))


def _boards(tools: Toolkit, layout: Layout) -> tuple[list[Board], list[Vector]]:
    """The boards, and a point in each pocket."""
    tray = layout.tray
    thick, width, height = layout.stock(tray).thickness, layout.card.size[0] + tray.room, tray.height
    pocket = _pocket_depth(layout, layout.punch_stock.thickness)
    walls = [RIM + index * (pocket + thick) for index in range(len(SPACE.values) + 1)]
    depth = walls[-1] + thick - RIM
    wall_tab = (height * 0.3, height * 0.7)
    floor_tabs = [(depth * 0.12, depth * 0.32), (depth * 0.68, depth * 0.88)]
    pockets = [Box(wall + thick, 0, pocket, height) for wall in walls[:-1]]

    def side(values: range) -> Drawing:
        outline = Box(0, 0, depth + 2 * RIM, height + thick + RIM)
        slots = [Box(wall, wall_tab[0], thick, wall_tab[1] - wall_tab[0]) for wall in walls]
        slots += [Box(RIM + near, height, far - near, thick) for near, far in floor_tabs]
        items: list[Item] = [slot(tools, slots, tray.fit), tools.motifs.cut(Role.OUTLINE, outline.contour(3))]
        for value, box in zip(values, pockets):
            items += tools.type.centered(str(value), box.inset(0.5), tools.look.display, "number", role=Role.ENGRAVE)
        return Drawing.of(outline[2:], items)

    def plate(length: float, tabs: list[tuple[float, float]], notch: bool, *art: Item) -> Drawing:
        left, right = thick, thick + width
        corners = [
            (left, 0.0, 0.0),
            *(thumb_notch(thick + width / 2, width * 0.45, min(height * 0.3, width * 0.1)) if notch else []),
            *with_tabs((right, 0), (right, length), tabs, thick),
            (right, length, 0.0),
            *with_tabs((left, length), (left, 0), tabs, thick),
        ]
        return Drawing.of((width + 2 * thick, length), [*art, tools.motifs.cut(Role.OUTLINE, Contour(tuple(corners)))])

    wall = plate(height, [wall_tab], True)
    front = plate(
        height, [wall_tab], True, tools.motifs.shapes(Role.ENGRAVE).at(thick + width / 2, height * 0.64, height * 0.3)
    )
    boards = [
        Board("left", side(SPACE.values[::-1]), "yz", (0, 0, 0), (-26, 0, 0), faces_away=True),
        Board("floor", plate(depth, floor_tabs, False), "xy", (0, RIM, height), (0, 0, 8)),
        *(Board("wall", wall if y > RIM else front, "xz", (0, y, 0)) for y in reversed(walls)),
        Board("right", side(SPACE.values), "yz", (thick + width, 0, 0), (30, 0, 0)),
    ]
    return boards, [(thick + width / 2, box.center[0], height * 0.85) for box in pockets]


def _paper_tray(tools: Toolkit, layout: Layout) -> list[Piece]:
    tray = layout.tray
    pocket = _pocket_depth(layout, max(layout.card_box.paper, layout.punch_stock.thickness))
    floor = Box(tray.height, tray.height, layout.card.size[0] + tray.room, pocket * len(SPACE.values))
    note = tools.type.centered(
        tools.words("tray_note", pocket=f"{pocket:.0f}"),
        floor.inset(8, 2),
        tools.look.caption,
        color=tools.colors.muted,
    )
    pieces = [Piece(open_box(tools, floor, tools.words("tray"), note), Label(kind=Kind.TRAY, piece="net"))]
    tab = min(GLUE_TAB, pocket - 1)
    wall = Box(tab, 0, floor.width - 2 * layout.card_box.paper, tray.height - 1)
    for value in SPACE.values[1:]:
        items = [
            tools.motifs.fold(*(line((x, 0), (x, wall.height)) for x in (wall.x, wall.right))),
            *tools.motifs.badge(str(value), Box.around(*wall.center, 12, 12), tools.look.display),
        ]
        pieces.append(
            Piece(Drawing.of((wall.width + 2 * tab, wall.height), items), Label(kind=Kind.TRAY, piece="divider"))
        )
    return pieces


PART = Part(
    name="tray",
    position=100,
    files=("tray",),
    guide=Guide(
        "Tray",
        CARD,
        "Optional. Holds the punch cards by value, 1 in front.",
        "Cut on the solid lines. Fold up the walls, printed side out, "
        "and glue the tabs. Fold each divider's ends back and glue it in.",
        "Lay one side down, stand the floor and the six walls in its slots, "
        "and press the other side on. The numbers face out, with 1 at the front.",
    ),
    draw=_draw,
    settings=("tray", "punch.sets", "card_box.paper", *CUTTING),
    must_match=("card.size",),
    room_for={PUNCH_PILE: lambda project: Room(_pocket_depth(project.layout, project.layout.punch_stock.thickness))},
)
