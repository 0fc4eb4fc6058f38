"""The net of a paper box."""

from collections.abc import Sequence

from printkit.design.measures import GLUE_TAB
from printkit.design.toolkit import Toolkit
from printkit.drawing.contour import Box, Contour, line
from printkit.drawing.items import Drawing, Item, Role


def open_box(tools: Toolkit, floor: Box, title: str, art: Sequence[Item] = ()) -> Drawing:
    """A floor with four walls, as high as the floor is far from the origin."""
    wall = floor.x
    size = (floor.width + 2 * wall, floor.height + 2 * wall)
    tab = min(GLUE_TAB, wall - 1, floor.height / 2)
    taper = min(2.0, wall / 4)
    corner = [(0, wall), (wall, wall), (wall - tab, wall - taper), (wall - tab, taper), (wall, 0)]
    top = [*corner, *((size[0] - x, y) for x, y in reversed(corner))]
    outline = Contour.through([*top, *((x, size[1] - y) for x, y in reversed(top))])
    hinges = [line((x, y), (x, y + wall)) for x in (floor.x, floor.right) for y in (0, floor.bottom)]
    front = Box(floor.x, floor.bottom, floor.width, wall)
    items = [tools.motifs.fold(floor.contour(), *hinges), *art, tools.motifs.cut(Role.OUTLINE, outline)]
    # Printed side out, a wall stands with its top away from the floor.
    label = tools.type.centered(
        title, Box(0, 0, *front[2:]).inset(2, 1), min(tools.look.heading * 1.4, wall * 0.45), "title"
    )
    items += [Drawing.of(front[2:], label).inside(box, turn) for box, turn in ((front, 180), (front._replace(y=0), 0))]
    if wall > 14:
        glue = Drawing.of(
            (wall, tab), tools.type.small(tools.words("glue"), Box(0, 0, wall, tab).inset(2, 0), across=0.5)
        )
        items += [glue.inside(Box(x, y, tab, wall), 90) for x in (wall - tab, floor.right) for y in (0, floor.bottom)]
    return Drawing.of(size, items)
