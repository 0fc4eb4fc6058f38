"""Where the cells of the lookup lie, on our own cards and on bought ones. Printed boxes depend on every number here."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

from printkit import resources
from printkit.config.layout import Layout
from printkit.config.settings import Retail
from printkit.config.values import Section
from printkit.draw.geometry import Contour, Point, Rect
from printkit.game.codes import CODE_COUNT, CODES, DIGITS, GRID_COLUMNS, VALUES, Digit, cell_order, code_name

STURDY_WEB = 1.0
_PIXEL_ERROR = 0.06  # of the proof's renderer
_KEY_ROOM = 12.0
_LONGEST_OPENING = 66.0  # the strip beside a longer one catches and tears
_UNDER_A_NUMERAL = 1.0  # of its space is blank, so no notch need show it
_CLEAR_OF_HOLES = 0.3
_TAB_SLOPE = 0.6  # scissors can't turn a right angle
Area = tuple[float, float, float, float]  # x, y, width, height


class CardGrid:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.grid = layout.grid
        self.size = layout.card.size
        self.key = layout.key
        self.first_row = layout.first_row
        self.card = Rect(0, 0, *self.size)
        self.order = cell_order(self.grid.order, self.grid.seed)

    @property
    def slots_in_print(self) -> bool:
        """Tells whether printed cards have slots. Nobody should cut 25 holes by hand where slots will do."""
        is_trimmed = self.layout.cutter.print_then_cut and not self.layout.punch.film
        return self.slots_by_cutter if is_trimmed else self.grid.order == "bands"

    @property
    def slots_by_cutter(self) -> bool:
        return self.layout.punch.openings == "slots"

    def cell_center(self, cell: int) -> Point:
        row, column = divmod(cell, GRID_COLUMNS)
        band = column // len(VALUES)
        columns_from_middle = column - (GRID_COLUMNS - 1) / 2
        bands_from_middle = band - (len(VALUES) - 1) / 2
        from_middle = columns_from_middle * self.grid.pitch[0] + bands_from_middle * self.grid.band_gap
        return self.card.width / 2 + self.layout.grid_offset + from_middle, self.first_row + row * self.grid.pitch[1]

    def center(self, code: int) -> Point:
        return self.cell_center(self.order[code])

    def span(self, first: int, last: int, size: tuple[float, float]) -> Rect:
        """Returns the box from one cell to another, each taken at this size."""
        return Rect.around(*self.cell_center(first), *size).union(Rect.around(*self.cell_center(last), *size))

    @cached_property
    def area(self) -> Rect:
        """Returns all that any hole can show."""
        return self.span(0, CODE_COUNT - 1, self.grid.hole)

    def bands(self, size: tuple[float, float]) -> list[Rect]:
        width = len(VALUES)
        last_row = CODE_COUNT - GRID_COLUMNS
        return [self.span(first, last_row + first + width - 1, size) for first in range(0, GRID_COLUMNS, width)]

    @property
    def has_tabs(self) -> bool:
        return self.layout.punch.numerals == "tabs"

    @cached_property
    def silhouette(self) -> Contour:
        """Returns the outline of a stack."""
        return self.card.clipped(self.layout.card.key_corner, self.layout.card.corner_radius)

    def outline(self, digit: int) -> Contour:
        """Returns the outline of one digit's punch cards.

        With tabs, it has a notch over each other digit's numeral, and no more. Every card has its three other corners
        whole, so that it covers the colored one however it is turned or flipped.
        """
        if not self.has_tabs:
            return self.silhouette
        clipped, top_left, *others = self.silhouette.corners
        notches: list[Point] = []
        for window in (each for other, each in enumerate(self.windows) if other != digit):
            depth = window.bottom - _UNDER_A_NUMERAL
            slope = depth * _TAB_SLOPE
            end = min(window.right + slope, self.card.width - self.colored_corner)
            notches += [(window.x - slope, 0), (window.x, depth), (window.right, depth), (end, 0)]
        return Contour((clipped, top_left, *((x, y, 0.0) for x, y in notches), *others))

    @cached_property
    def colored_corner(self) -> float:
        """Returns how far it reaches along each edge: no further than a punch card is solid at its other corners."""
        beside = min(self.area.x, self.card.width - self.area.right)
        past_the_holes = beside + self.card.height - self.area.bottom - _CLEAR_OF_HOLES
        return min(self.layout.card.key_corner, past_the_holes, self.card.width - self.windows[-1].right)

    @property
    def corner_mark(self) -> Contour:
        """Returns the triangle that only a right stack leaves open, a millimeter inside that reach."""
        far = self.colored_corner - 1
        return Contour.through(((1, 1), (far, 1), (1, far)), 0.2)

    @cached_property
    def tabs(self) -> list[Rect]:
        """Returns the three tabs. They stand beside a shoulder that has the clipped corner and the key."""
        punch = self.layout.punch
        shoulder = self.layout.card.key_corner + _KEY_ROOM
        return Rect(shoulder, 0, self.card.width - shoulder, punch.window_top + punch.window[1]).cells(len(DIGITS))

    def holes(self, digit: int, value: int, slots: bool) -> tuple[Contour, ...]:
        return tuple(box.contour(self.grid.hole_radius) for box in self._openings(digit, value, slots))

    def _openings(self, digit: int, value: int, slots: bool) -> list[Rect]:
        cells = sorted(self.order[index] for index, code in enumerate(CODES) if code[digit] == value)
        if not slots:
            return [self.span(cell, cell, self.grid.hole) for cell in cells]
        if DIGITS[digit] == "triangle":
            return self._bridged_row(cells[0])
        if DIGITS[digit] == "square":
            return [self.span(cells[0], cells[-1], self.grid.hole)]
        return [
            self.span(cell, cell + CODE_COUNT - GRID_COLUMNS, self.grid.hole) for cell in cells if cell < GRID_COLUMNS
        ]

    def _bridged_row(self, first: int) -> list[Rect]:
        """Returns the slots of the row that starts at a cell. What lies between two bands stays as a bridge."""
        width = len(VALUES)
        starts = range(first, first + GRID_COLUMNS, width)
        bands = [self.span(start, start + width - 1, self.grid.hole) for start in starts]
        in_three = [bands[0].union(bands[1]), bands[2], bands[3].union(bands[4])]
        return in_three if in_three[0].width <= _LONGEST_OPENING else bands

    @cached_property
    def windows(self) -> list[Rect]:
        """Returns each digit's place in the header."""
        punch = self.layout.punch
        count = len(DIGITS)
        if self.has_tabs:
            return [
                Rect.around(tab.center[0], punch.window_top + punch.window[1] / 2, *punch.window) for tab in self.tabs
            ]
        width = count * punch.window[0] + (count - 1) * punch.window_gap
        return Rect((self.card.width - width) / 2, punch.window_top, width, punch.window[1]).cells(
            count, gap=punch.window_gap
        )

    @cached_property
    def key_place(self) -> Rect:
        """Returns where a punch card bears its key: on the shoulder beside the tabs, or else right of the windows."""
        last = self.windows[-1]
        if self.has_tabs:
            corner = self.layout.card.key_corner
            return Rect(corner, last.y, self.tabs[0].x - corner - 1, last.height)
        return Rect(last.right + 1, last.y, self.card.width - last.right - 1 - self.layout.look.padding, last.height)

    @cached_property
    def corner_codes(self) -> tuple[int, int]:
        """Returns the codes of the first cell and the last."""
        return self.order.index(0), self.order.index(CODE_COUNT - 1)


# A bought box


class _Target(Section):
    window: Area
    target: Area


class GridPlan(Section):
    """The plan has its lengths in pitches."""

    side: float
    corner_radius: float
    hole: float
    cell: float
    targets: dict[Digit, _Target]
    cells: list[str]

    @property
    def across(self) -> float:
        """Returns the length from the first column's outer edge to the last's."""
        return len(self.cells) - 1 + self.cell


@cache
def retail_plan() -> GridPlan:
    return GridPlan.model_validate(resources.read_yaml(resources.PRESETS / "retail.yaml"))


@dataclass(frozen=True)
class MeasuredGrid:
    """Centered on the card, in millimeters from the card's top left corner."""

    measured: Retail

    @property
    def plan(self) -> GridPlan:
        return retail_plan()

    @property
    def pitch(self) -> float:
        return self.measured.columns / self.plan.across or self.measured.side / self.plan.side

    @cached_property
    def lines(self) -> list[float]:
        """Returns the centers of the columns, and of the rows."""
        count = len(self.plan.cells)
        return [self.measured.side / 2 + (index - (count - 1) / 2) * self.pitch for index in range(count)]

    @cached_property
    def _names(self) -> list[str]:
        return " ".join(self.plan.cells).split()

    @cached_property
    def order(self) -> tuple[int, ...]:
        """Returns each code's cell, counted row by row."""
        return tuple(self._names.index(code_name(code)) for code in range(CODE_COUNT))

    def _center(self, cell: int) -> tuple[float, float]:
        row, column = divmod(cell, len(self.lines))
        return self.lines[column], self.lines[row]

    @cached_property
    def centers(self) -> list[tuple[float, float]]:
        return list(map(self._center, self.order))

    @property
    def spares(self) -> list[tuple[float, float]]:
        return [self._center(cell) for cell, name in enumerate(self._names) if name == "+++"]

    def scaled(self, bounds: Area) -> Area:
        x, y, width, height = (each * self.pitch for each in bounds)
        return self.lines[0] + x, self.lines[0] + y, width, height


class CellMargins:
    """What a layout's cells leave to spare."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        grid = layout.grid
        self.webs = [pitch - hole for pitch, hole in zip(grid.pitch, grid.hole)]  # across and down
        self.slack = [(hole - mark) / 2 for hole, mark in zip(grid.hole, grid.mark)]  # on each side of a mark
        self.web = min(self.webs)
        is_all_printed = layout.punch.film or not layout.cut_formats
        self.only_slots = grid.order == "bands" and (layout.punch.openings == "slots" or is_all_printed)

    @property
    def thinnest_web(self) -> float:
        """Returns the least material between two of a cutter's openings. Slots leave it only between bands."""
        return self.webs[0] + self.layout.grid.band_gap if self.only_slots else self.web

    @property
    def tolerance(self) -> float:
        """Returns the least tolerance that the proof will find: the slip that keeps one hole and the whole mark."""
        grid = self.layout.grid
        slack = [each - _PIXEL_ERROR for each in self.slack]
        radius = min(grid.hole_radius, min(grid.hole) / 2)
        whole = radius - math.hypot(*(radius - each for each in slack)) if max(slack) < radius else min(slack)
        # With slots, a second hole can open only where two bands meet.
        return min(whole, self.thinnest_web / 2)

    @property
    def clearance(self) -> float:
        """Returns the least slip that shows another mark, through a hole or through the windows."""
        card = CardGrid(self.layout)
        through_holes = min(web + slack for web, slack in zip(self.webs, self.slack))
        # Windows nearer than twice the tolerance are refused for that.
        through_windows = max(card.area.y - card.windows[0].bottom, 2 * self.layout.grid.tolerance) + self.slack[1]
        return min(through_holes, through_windows) - _PIXEL_ERROR
