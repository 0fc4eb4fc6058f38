"""The cradle. Cards go in face down, and are read through its floor once it is turned over."""

import math

from printkit.art.containers import (
    PUNCH_STACK,
    RIM,
    Board,
    Bulk,
    Room,
    Stowage,
    instructions,
    open_box,
    slot,
    thumb_notch,
    with_tabs,
)
from printkit.art.grid import CardGrid
from printkit.art.toolkit import Toolkit
from printkit.box.project import Inspection
from printkit.config.layout import Layout
from printkit.config.settings import GEOMETRY
from printkit.draw.geometry import Contour, Matrix, Rect, circle, line
from printkit.draw.items import Drawing, Item, Piece, Put, Role, Shape, stroked
from printkit.game.cards import Catalog
from printkit.game.labels import Kind, Label, Vector
from printkit.machines.steps import GLUE, Step
from printkit.parts import CARD, CUTTING, Guide, Part
from printkit.sheets.workbench import Workbench
from printkit.text import said

_KEY_CLEARANCE = 0.3
_KEY_SPARE = 0.35  # by how much the stack and the toe may differ in height
_UP = (0, 0, -16)  # where the walls come from, in the assembly picture


def _draw(bench: Workbench) -> None:
    tools = bench.tools
    layout = bench.layout
    if layout.cradle.print:
        pieces = [*_paper_cradle(tools, layout), instructions(tools, "cradle", "cradle_use", _in_use(tools, layout))]
        bench.print("cradle", "cradle", pieces, "cradle.height, or set cradle.print to false")
    if layout.cradle.cut and layout.cradle.style == "folded":
        bench.cut_blank("cradle", layout.cradle, _paper_cradle(tools, layout), "the cradle", "set cradle.cut to false")
    elif layout.cradle.cut:
        bench.slot_together(layout.cradle, *_boards(tools, layout))


def _reading_window(layout: Layout, card: Rect) -> Contour:
    """Shows the grid and the three numerals of a card that lies at `card`, and leaves a ledge all round."""
    grid = CardGrid(layout)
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


def _wall_height(layout: Layout) -> float:
    return max(layout.cradle.height, PUNCH_STACK.of(layout) + 4)


def _boards(tools: Toolkit, layout: Layout) -> tuple[list[Board], list[Vector]]:
    cradle = layout.cradle
    thick = layout.stock(cradle).thickness
    height = _wall_height(layout)
    inside = Rect(RIM + thick, RIM + thick, *(side + cradle.play for side in layout.card.size))
    outside = inside.inset(-RIM - thick)
    long = inside.width * 0.86
    short = inside.height * 0.6
    long_tabs = [(long * 0.04, long * 0.18), (long * 0.82, long * 0.96)]
    short_tabs = [(short * 0.2, short * 0.8)]
    x = inside.center[0] - long / 2
    y = inside.center[1] - short / 2
    rows = (inside.bottom, inside.y - thick)
    columns = (inside.x - thick, inside.right)

    def wall(length: float, tabs: list[tuple[float, float]]) -> Drawing:
        notch = thumb_notch(length / 2, length * 0.35, 3.5) if length > 60 else []
        corners = [
            (0.0, 0.0, 2.0),
            *notch,
            (length, 0.0, 2.0),
            *with_tabs((length, height), (0, height), tabs, thick),
            (0.0, height, 0.0),
        ]
        return Drawing.of((length, height + thick), [tools.motifs.cut(Role.OUTLINE, Contour(tuple(corners)))])

    slots = [Rect(x + near, row, far - near, thick) for row in rows for near, far in long_tabs]
    slots += [Rect(column, y + near, thick, far - near) for column in columns for near, far in short_tabs]
    key, key_slot = _key(tools, layout, inside, height)
    floor: list[Item] = [
        tools.motifs.shapes(Role.ENGRAVE).at(outside.center[0], RIM / 2, RIM * 0.6),
        slot(tools, [*slots, key_slot], layout.fit_of(cradle)),
        tools.motifs.cut(Role.HOLE, _reading_window(layout, inside.inset(cradle.play / 2))),
        tools.motifs.cut(Role.OUTLINE, outside.contour(4)),
    ]
    boards = [
        Board("floor", Drawing.of(outside.size, floor), "xy", (0, 0, height), faces_away=True),
        Board("long wall", wall(long, long_tabs), "xz", (x, rows[0], 0), _UP),
        *(Board("short wall", wall(short, short_tabs), "yz", (column, y, 0), _UP) for column in columns),
        key,
        Board("long wall", wall(long, long_tabs), "xz", (x, rows[1], 0), _UP),
    ]
    return boards, [(*inside.center, height - 1)]


def _key(tools: Toolkit, layout: Layout, inside: Rect, height: float) -> tuple[Board, Rect]:
    """Returns a post whose toe fills the punch cards' clipped corner, and its slot.

    A Verification card has all four corners, so the toe is only as high as the stack that the card lies on.
    """
    thick = layout.stock(layout.cradle).thickness
    corner = layout.card.key_corner - _KEY_CLEARANCE
    down = min(thick, corner / 2)
    post = thick + 2
    toe = min(corner - down, 5)
    step = height - PUNCH_STACK.of(layout)
    tab = (1.0, post + toe - 1)
    corners = [
        (0.0, 0.0, 1.0),
        (post, 0.0, 1.0),
        (post, step, 0.0),
        (post + toe, step, 0.0),
        *with_tabs((post + toe, height), (0, height), [tab], thick),
        (0.0, height, 0.0),
    ]
    drawing = Drawing.of((post + toe, height + thick), [tools.motifs.cut(Role.OUTLINE, Contour(tuple(corners)))])
    x = inside.x - post
    y = inside.y + down - thick
    board = Board("key", drawing, "xz", origin=(x, y, 0), pulled=_UP, guard="key")
    return board, Rect(x + tab[0], y, tab[1] - tab[0], thick)


def _tongue(tools: Toolkit, layout: Layout, floor: Rect) -> list[Item]:
    """Draws the paper cradle's key: a flap of the floor that stands up across the clipped corner."""
    near = 1.0
    far = layout.card.key_corner - _KEY_CLEARANCE - near
    tip = (floor.x + near, floor.y + near)
    ends = [(floor.x + far, floor.y + near), (floor.x + near, floor.y + far)]
    return [tools.motifs.cut(Role.HOLE, line(ends[0], tip, ends[1])), tools.motifs.fold(line(*ends))]


def _paper_cradle(tools: Toolkit, layout: Layout) -> list[Piece]:
    slack = layout.cradle.play + layout.card_box.paper  # a fold takes half the paper's thickness from each side
    floor = Rect(layout.cradle.height, layout.cradle.height, *(side + slack for side in layout.card.size))
    window = tools.motifs.cut(Role.HOLE, _reading_window(layout, floor.inset(slack / 2)))
    note = tools.type.centered(
        tools.words("cut_out"), floor.inset(10, floor.height * 0.35), tools.look.caption, color=tools.colors.muted
    )
    return [
        Piece(
            open_box(tools, floor, tools.words("cradle"), [window, *note, *_tongue(tools, layout, floor)]),
            Label(kind=Kind.CRADLE, piece="net", guard="key"),
        )
    ]


def _in_use(tools: Toolkit, layout: Layout) -> Drawing:
    """Draws the cradle from above. The stack lies face down in it, and so is mirrored."""
    grid = CardGrid(layout)
    colors = tools.colors
    corner = layout.card.key_corner
    well = grid.card.inset(-1)
    items: list[Item] = [
        stroked(colors.ink, 1, well.contour()),
        Shape((grid.silhouette,), colors.tint, colors.ink, tools.look.line),
        stroked(colors.accent, 1, line((-0.4, corner - 1.2), (corner - 1.2, -0.4))),
        stroked(colors.accent, tools.look.bold_line, circle(corner / 3, corner / 3, corner)),
    ]
    mirrored = Put(Drawing.of(grid.size, items), Matrix(-1, 0, 0, 1, grid.card.width + corner, corner))
    return Drawing.of(grid.card.inset(-corner).size, [mirrored])


def _room_for_a_stack(layout: Layout, cards: Catalog) -> Room:
    if layout.has_boards(layout.cradle):
        return Room(PUNCH_STACK.of(layout) + _KEY_SPARE, PUNCH_STACK.of(layout) - _KEY_SPARE)
    return Room(layout.cradle.height)


def _check(inspection: Inspection) -> None:
    layout = inspection.layout
    cradle = layout.cradle
    tolerance = layout.grid.tolerance
    slip = math.sqrt(2) * (cradle.play + max(layout.fit_of(cradle) - layout.usual_fit, 0))
    inspection.need(
        not (cradle.print or cradle.cut) or slip <= tolerance,
        f"The cradle would let a card slip by {slip:.2f} mm, past the tolerance of {tolerance:g} mm.",
        "Lower cradle.play or cradle.fit.",
        "cradle.play",
        "cradle.fit",
        "grid.tolerance",
    )


def _bulk(layout: Layout) -> Bulk | None:
    cradle = layout.cradle
    width, height = (side + cradle.play + 2 * layout.card_box.paper for side in layout.card.size)
    if layout.has_boards(cradle):
        thick = layout.stock(cradle).thickness
        around = 2 * (RIM + thick)
        return Bulk(Stowage.BEHIND, width + around, height + around, _wall_height(layout) + thick)
    return Bulk(Stowage.BEHIND, width, height, cradle.height + 1) if layout.has_a_net(cradle) else None


PART = Part(
    name="cradle",
    position=110,
    files=("cradle",),
    guide=Guide(
        said("cradle"),
        CARD,
        said("about_cradle"),
        "cut_cradle",
        Step(said("finish_cradle"), (GLUE,)),
        Step(said("slot_cradle"), (GLUE,)),
        is_optional=True,
    ),
    draw=_draw,
    bulk=_bulk,
    settings=("cradle", "punch.film", "card_box.paper", "card.corner_radius", *CUTTING),
    must_match=GEOMETRY,
    room_for={PUNCH_STACK: _room_for_a_stack},
    check=_check,
)
