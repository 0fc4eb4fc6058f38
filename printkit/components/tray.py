"""The slot-together tray: a pocket for each value, 1 in front."""

from printkit.components.joinery import RIM, Board, Vector, slot, thumb_notch, with_tabs
from printkit.drawing.contour import Box, Contour
from printkit.drawing.items import Drawing, Item, Role
from printkit.game.codes import SPACE
from printkit.layout.models import Layout
from printkit.style import Style

_FINGER_ROOM = 4.0


def pocket_depth(layout: Layout, card_thickness: float) -> float:
    return max(layout.tray.pocket, len(SPACE.digits) * layout.punch.sets * card_thickness + _FINGER_ROOM)


def tray_boards(style: Style) -> tuple[list[Board], list[Vector]]:
    """The boards, and a point in each pocket."""
    layout, tray = style.layout, style.layout.tray
    thick, width, height = tray.thickness, layout.card.size[0] + tray.room, tray.height
    pocket = pocket_depth(layout, layout.cutter.thickness)
    walls = [RIM + index * (pocket + thick) for index in range(len(SPACE.values) + 1)]
    depth = walls[-1] + thick - RIM
    wall_tab = (height * 0.3, height * 0.7)
    floor_tabs = [(depth * 0.12, depth * 0.32), (depth * 0.68, depth * 0.88)]
    pockets = [Box(wall + thick, 0, pocket, height) for wall in walls[:-1]]

    def side(values: range) -> Drawing:
        outline = Box(0, 0, depth + 2 * RIM, height + thick + RIM)
        slots = [Box(wall, wall_tab[0], thick, wall_tab[1] - wall_tab[0]) for wall in walls]
        slots += [Box(RIM + near, height, far - near, thick) for near, far in floor_tabs]
        items: list[Item] = [slot(style, slots, tray.fit), style.cut(Role.OUTLINE, outline.contour(3))]
        for value, box in zip(values, pockets):
            items += style.centered(str(value), box.inset(0.5), style.look.display, "number", role=Role.ENGRAVE)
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
        return Drawing.of((width + 2 * thick, length), [*art, style.cut(Role.OUTLINE, Contour(tuple(corners)))])

    wall = plate(height, [wall_tab], True)
    front = plate(
        height, [wall_tab], True, style.shapes(Role.ENGRAVE).at(thick + width / 2, height * 0.64, height * 0.3)
    )
    boards = [
        Board("left", side(SPACE.values[::-1]), "yz", (0, 0, 0), (-26, 0, 0)),
        Board("floor", plate(depth, floor_tabs, False), "xy", (0, RIM, height), (0, 0, 8)),
        *(Board("wall", wall if y > RIM else front, "xz", (0, y, 0)) for y in reversed(walls)),
        Board("right", side(SPACE.values), "yz", (thick + width, 0, 0), (30, 0, 0)),
    ]
    return boards, [(thick + width / 2, box.center[0], height * 0.85) for box in pockets]
