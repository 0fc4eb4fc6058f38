"""This module checks that the cells forgive the slip that is asked for, and that they fit the card."""

import math

from printkit.design.lookup.grid import CardGrid
from printkit.game.codes import GRID_COLUMNS, GRID_ROWS
from printkit.layout.inspection import Inspection
from printkit.layout.settings.layout import Layout

STURDY_WEB = 1.0
_LEAST_WEB = 0.5
_PIXEL_ERROR = 0.06  # of the proof's renderer
_LEAST_BORDER = 3.0
_LEAST_HEADER = 10.5  # for a back's numbers
_MOST_UPSIDE_DOWN = 0.2  # of a mark's height, which keeps it within a quarter of its ink
_MOST_MIRRORED = 0.25


class CellMargins:
    """This says what a layout's cells leave to spare."""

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


def check_cells(inspection: Inspection) -> None:
    layout = inspection.layout
    grid = layout.grid
    margins = CellMargins(layout)
    inspection.need(
        layout.punch.openings != "slots" or grid.order == "bands" or layout.punch.film,
        "Slots need band order: scrambled cells have no neighbors to merge with.",
        "Set punch.openings to holes, punch.film to true, or grid.order to bands.",
        "punch.openings",
        "grid.order",
    )
    if not inspection.need(
        margins.web >= _LEAST_WEB - 1e-6,
        f"The holes leave a web of {margins.web:.2f} mm between them, and one under {_LEAST_WEB} mm may burn away.",
        "Widen grid.pitch, or make grid.hole smaller.",
        "grid.hole",
        "grid.pitch",
    ):
        return
    tolerance = margins.tolerance
    clearance = margins.clearance
    inspection.need(
        tolerance >= grid.tolerance - 1e-6,
        f"These cells forgive a slip of {max(tolerance, 0):.2f} mm, and grid.tolerance asks for {grid.tolerance:g} mm.",
        "A hole must exceed its mark, and the pitch its hole, "
        "by a little over twice the tolerance. Or lower grid.tolerance.",
        "grid.tolerance",
        "grid.hole",
        "grid.mark",
        "grid.pitch",
        "grid.hole_radius",
    )
    inspection.need(
        clearance >= grid.clearance - 1e-6,
        f"Another mark shows at a slip of {max(clearance, 0):.2f} mm, "
        f"and grid.clearance asks for {grid.clearance:g} mm.",
        "Widen grid.pitch, or lower grid.clearance.",
        "grid.clearance",
        "grid.pitch",
        "grid.hole",
        "grid.mark",
    )
    inspection.need(
        max(grid.mark) <= 1.6 * min(grid.mark),
        "A mark this far from square is hard to tell as a tick or a cross.",
        "Keep grid.mark's sides within 1.6 times each other.",
        "grid.mark",
    )


def check_card(inspection: Inspection) -> None:
    layout = inspection.layout
    grid = layout.grid
    punch = layout.punch
    cells = CardGrid(layout)
    card = cells.card
    area = cells.area
    windows = cells.windows
    apart = max(2 * grid.tolerance, STURDY_WEB)
    top = max(windows[0].bottom + apart, _LEAST_HEADER)
    if cells.has_tabs:  # each leans over its neighbors, and must leave their numerals clear
        header = cells.tabs[0].x + len(cells.tabs) * (punch.window[0] + 1.2 * cells.tabs[0].height + 4)
    else:
        header = windows[0].union(windows[-1]).width + 2 * max(layout.card.key_corner + 1, 14)
    width = max(area.width + 2 * (_LEAST_BORDER + abs(layout.grid_offset)), header, 90)
    height = top + area.height + _LEAST_BORDER
    if not inspection.need(
        card.width >= width - 1e-6 and area.y >= top - 1e-6 and area.bottom <= card.height - _LEAST_BORDER + 1e-3,
        f"The grid and the header don't fit a card of {card.width:g} × "
        f"{card.height:g} mm with the first row at {layout.first_row:g} mm.",
        f"Make card.size at least {math.ceil(width)} × {math.ceil(height + grid.pitch[1] / 2)} "
        "mm with grid.first_row auto, or make the cells smaller.",
        "card.size",
        "grid.first_row",
        "grid.pitch",
        "grid.band_gap",
        "grid.offset",
        "grid.hole",
        "punch.window",
        "punch.window_top",
        "punch.window_gap",
    ):
        return
    inspection.need(
        cells.has_tabs or punch.window_gap >= apart,
        f"The windows need {apart:g} mm between them, or a slip opens a second hole.",
        "Widen punch.window_gap.",
        "punch.window_gap",
        "grid.tolerance",
    )
    inspection.need(
        layout.card.key_corner <= area.y - 1.5,
        "The clipped corner reaches down into the grid.",
        f"Keep card.key_corner within {area.y - 1.5:.1f} mm.",
        "card.key_corner",
    )
    _check_wrong_ways(inspection, cells)


def _check_wrong_ways(inspection: Inspection, cells: CardGrid) -> None:
    layout = inspection.layout
    grid = layout.grid
    card = cells.card
    rows = [layout.first_row + row * grid.pitch[1] for row in range(GRID_ROWS)]
    shown = (grid.hole[1] + grid.mark[1]) / 2 - min(abs(card.height - one - other) for one in rows for other in rows)
    best = layout.best_first_row
    inspection.need(
        shown <= _MOST_UPSIDE_DOWN * grid.mark[1] + 1e-6,
        f"An upside-down Verification card would show {min(shown / grid.mark[1], 1):.0%} of a wrong mark.",
        f"Set grid.first_row to {best:g}mm, or auto."
        if abs(best - layout.first_row) > 0.01
        else "Widen the rows' pitch, or make the holes or marks less tall.",
        "grid.first_row",
        "card.size",
        "grid.pitch",
        "grid.hole",
        "grid.mark",
    )
    columns = [cells.cell_center(column)[0] for column in range(GRID_COLUMNS)]
    apart = min(abs(card.width - one - other) for one in columns for other in columns)
    mirrored = ((grid.hole[0] + grid.mark[0]) / 2 - apart) / grid.mark[0]
    if layout.grid_offset and mirrored > _MOST_MIRRORED:
        inspection.warn(
            f"With this offset, a mirrored stack still shows {min(mirrored, 1):.0%} of a mark's width.",
            "Set grid.offset to auto, and keep the holes and marks narrow.",
            "grid.offset",
        )
