"""This module draws the net of a paper box."""

from collections.abc import Sequence

from printkit.design.measures import GLUE_TAB
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box, Contour, line
from printkit.drawing.items import Drawing, Item, Role
from printkit.errors import Printable


def net_size(floor: Box) -> tuple[float, float]:
    return floor.width + 2 * floor.x, floor.height + 2 * floor.y


def folded_net(tools: Toolkit, floor: Box, art: Sequence[Item]) -> Drawing:
    """Draws a floor with four walls, each as high as the floor is far from the origin."""
    end, wall = floor.top_left
    size = net_size(floor)
    tab = min(GLUE_TAB, end - 1, floor.height / 2)
    taper = min(2.0, wall / 4)
    reach = min(wall, end)  # of a tab along its wall: no farther than the wall that it is glued to
    corner = [(0, wall), (end, wall), (end - tab, wall - taper), (end - tab, wall - reach + taper), (end, wall - reach)]
    corner += [(end, 0)] if reach < wall else []
    top = [*corner, *((size[0] - x, y) for x, y in reversed(corner))]
    outline = Contour.through([*top, *((x, size[1] - y) for x, y in reversed(top))])
    starts = [(x, y) for x in (floor.x, floor.right) for y in (wall - reach, floor.bottom)]
    hinges = (line((x, y), (x, y + reach)) for x, y in starts)
    items = [tools.motifs.fold(floor.contour(), *hinges), *art, tools.motifs.cut(Role.OUTLINE, outline)]
    if reach > 14:
        words = tools.type.small(tools.words("glue"), Box(0, 0, reach, tab).inset(2, 0), across=0.5)
        glue = Drawing.of((reach, tab), words)
        items += [glue.inside(Box(x - tab * (x == end), y, tab, reach), 90) for x, y in starts]
    return Drawing.of(size, items)


def open_box(tools: Toolkit, floor: Box, title: Printable, art: Sequence[Item] = ()) -> Drawing:
    """Draws a box with no lid, and its title on the two long walls."""
    front = Box(floor.x, floor.bottom, floor.width, floor.y)
    size = min(tools.look.heading * 1.4, front.height * 0.45)
    label = Drawing.of(front.size, tools.type.centered(title, Box(0, 0, *front.size).inset(2, 1), size, "title"))
    # Printed side out, a wall stands with its top away from the floor.
    return folded_net(tools, floor, [*art, label.inside(front, 180), label.inside(front._replace(y=0))])
