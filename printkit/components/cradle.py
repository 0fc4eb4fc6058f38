"""The slot-together cradle. Cards go in face down, and are read through its floor once it is turned over."""

from printkit.components.grid import CardGrid
from printkit.components.joinery import RIM, Board, Vector, slot, thumb_notch, with_tabs
from printkit.drawing.contour import Box, Contour
from printkit.drawing.items import Drawing, Role
from printkit.game.codes import SPACE
from printkit.style import Style


def reading_window(style: Style, card: Box) -> Contour:
    """Shows the grid and the three numerals of a card that lies at `card`, and leaves a ledge all round."""
    grid = CardGrid(style.layout)
    cells = grid.area.inset(-min(1.5, (grid.card.bottom - grid.area.bottom) / 3, grid.area.x / 3)).moved(card.x, card.y)
    head = grid.windows[0].union(grid.windows[-1]).moved(card.x, card.y)
    points = [
        (cells.x, cells.y),
        (head.x, cells.y),
        (head.x, head.y),
        (head.right, head.y),
        (head.right, cells.y),
        (cells.right, cells.y),
    ]
    return Contour.through([*points, (cells.right, cells.bottom), (cells.x, cells.bottom)], 1)


def cradle_boards(style: Style) -> tuple[list[Board], list[Vector]]:
    layout, cradle = style.layout, style.layout.cradle
    thick = cradle.thickness
    height = max(cradle.height, len(SPACE.digits) * layout.cutter.thickness + 4)
    inside = Box(RIM + thick, RIM + thick, *(side + cradle.play for side in layout.card.size))
    outside = inside.inset(-RIM - thick)
    long, short = inside.width * 0.86, inside.height * 0.6
    long_tabs, short_tabs = [(long * 0.04, long * 0.18), (long * 0.82, long * 0.96)], [(short * 0.2, short * 0.8)]
    x, y = inside.center[0] - long / 2, inside.center[1] - short / 2
    rows, columns = (inside.bottom, inside.y - thick), (inside.x - thick, inside.right)

    def wall(length: float, tabs: list[tuple[float, float]]) -> Drawing:
        notch = thumb_notch(length / 2, length * 0.35, 3.5) if length > 60 else []
        corners = [
            (0.0, 0.0, 2.0),
            *notch,
            (length, 0.0, 2.0),
            *with_tabs((length, height), (0, height), tabs, thick),
            (0.0, height, 0.0),
        ]
        return Drawing.of((length, height + thick), [style.cut(Role.OUTLINE, Contour(tuple(corners)))])

    slots = [Box(x + near, row, far - near, thick) for row in rows for near, far in long_tabs]
    slots += [Box(column, y + near, thick, far - near) for column in columns for near, far in short_tabs]
    floor = [
        slot(style, slots, cradle.fit),
        style.cut(Role.HOLE, reading_window(style, inside.inset(cradle.play / 2))),
        style.cut(Role.OUTLINE, outside.contour(4)),
    ]
    up = (0, 0, -16)
    boards = [
        Board("floor", Drawing.of(outside[2:], floor), "xy", (0, 0, height)),
        Board("long wall", wall(long, long_tabs), "xz", (x, rows[0], 0), up),
        *(Board("short wall", wall(short, short_tabs), "yz", (column, y, 0), up) for column in columns),
        Board("long wall", wall(long, long_tabs), "xz", (x, rows[1], 0), up),
    ]
    return boards, [(*inside.center, height - 1)]
