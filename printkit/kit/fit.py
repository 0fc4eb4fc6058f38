"""Refuses a layout that can't make an honest kit, before anything is drawn."""

import math

from printkit.drawing.colors import lightness
from printkit.errors import Problem, Problems
from printkit.game.codes import SPACE
from printkit.kit.checking import STURDY_WEB, Check
from printkit.kit.materials import MaterialCheck
from printkit.layout.presets import lowest_first_row
from printkit.layout.project import Base, Project

_LEAST_WEB = 0.5
_PIXEL_ERROR = 0.06  # of the proof's renderer
_LEAST_BORDER = 3.0
_LEAST_HEADER = 10.5  # for a back's numbers
_MOST_UPSIDE_DOWN = 0.2  # of a mark's height, which keeps it within a quarter of its ink


def check_fit(project: Project) -> list[Problem]:
    """Raises every problem at once, and returns the warnings."""
    problems, warnings = Problems(), Problems()
    check = _FitCheck(project, problems, warnings)
    check.cells()
    check.card()
    check.colors()
    if project.base:
        check.expansion(project.base)
    else:
        check.other_parts()
        if project.layout.cutter.formats:
            MaterialCheck(project, problems, warnings).run()
    problems.raise_any()
    return warnings.found


class _FitCheck(Check):
    def tolerance(self) -> float:
        """The least that the proof will find: the slip that keeps one hole and the whole mark."""
        grid, slack = self.layout.grid, [each - _PIXEL_ERROR for each in self.slack]
        radius = min(grid.hole_radius, min(grid.hole) / 2)
        whole = radius - math.hypot(*(radius - each for each in slack)) if max(slack) < radius else min(slack)
        # With slots, a second hole can open only where two bands meet.
        between = self.webs[0] + grid.band_gap if self.only_slots else self.web
        return min(whole, between / 2)

    def clearance(self) -> float:
        """Likewise for the slip that shows another mark, through a hole or through the windows."""
        grid = self.layout.grid
        through_holes = min(web + slack for web, slack in zip(self.webs, self.slack))
        # Windows nearer than twice the tolerance are refused for that.
        through_windows = max(self.grid.area.y - self.grid.windows[0].bottom, 2 * grid.tolerance) + self.slack[1]
        return min(through_holes, through_windows) - _PIXEL_ERROR

    def cells(self) -> None:
        grid, layout = self.layout.grid, self.layout
        self.need(
            layout.punch.openings == "holes" or grid.order == "bands",
            "Slots need band order: scrambled cells have no neighbors to merge with.",
            "Set punch.openings to holes, or grid.order to bands.",
            "punch.openings",
            "grid.order",
        )
        if not self.need(
            self.web >= _LEAST_WEB - 1e-6,
            f"The holes leave a web of {self.web:.2f} mm between them, and one under {_LEAST_WEB} mm may burn away.",
            "Widen grid.pitch, or make grid.hole smaller.",
            "grid.hole",
            "grid.pitch",
        ):
            return
        tolerance, clearance = self.tolerance(), self.clearance()
        self.need(
            tolerance >= grid.tolerance - 1e-6,
            f"These cells forgive a slip of {max(tolerance, 0):.2f} mm, "
            f"and grid.tolerance asks for {grid.tolerance:g} mm.",
            "A hole must exceed its mark, and the pitch its hole, "
            "by a little over twice the tolerance. Or lower grid.tolerance.",
            "grid.tolerance",
            "grid.hole",
            "grid.mark",
            "grid.pitch",
            "grid.hole_radius",
        )
        self.need(
            clearance >= grid.clearance - 1e-6,
            f"Another mark shows at a slip of {max(clearance, 0):.2f} mm, "
            f"and grid.clearance asks for {grid.clearance:g} mm.",
            "Widen grid.pitch, or lower grid.clearance.",
            "grid.clearance",
            "grid.pitch",
            "grid.hole",
            "grid.mark",
        )
        self.need(
            max(grid.mark) <= 1.6 * min(grid.mark),
            "A mark this far from square is hard to tell as a tick or a cross.",
            "Keep grid.mark's sides within 1.6 times each other.",
            "grid.mark",
        )

    def card(self) -> None:
        grid, punch = self.layout.grid, self.layout.punch
        card, area, windows = self.grid.card, self.grid.area, self.grid.windows
        apart = max(2 * grid.tolerance, STURDY_WEB)
        top = max(windows[0].bottom + apart, _LEAST_HEADER)
        width = max(
            area.width + 2 * _LEAST_BORDER,
            windows[0].union(windows[-1]).width + 2 * max(self.layout.card.key_corner + 1, 14),
            90,
        )
        height = top + area.height + _LEAST_BORDER
        if not self.need(
            card.width >= width - 1e-6 and area.y >= top - 1e-6 and area.bottom <= card.height - _LEAST_BORDER + 1e-3,
            f"The grid and the header don't fit a card of {card.width:g} × "
            f"{card.height:g} mm with the first row at {grid.first_row:g} mm.",
            f"Make card.size at least {math.ceil(width)} × {math.ceil(height + grid.pitch[1] / 2)} "
            "mm with grid.first_row auto, or make the cells smaller.",
            "card.size",
            "grid.first_row",
            "grid.pitch",
            "grid.band_gap",
            "grid.hole",
            "punch.window",
            "punch.window_top",
            "punch.window_gap",
        ):
            return
        self.need(
            punch.window_gap >= apart,
            f"The windows need {apart:g} mm between them, or a slip opens a second hole.",
            "Widen punch.window_gap.",
            "punch.window_gap",
            "grid.tolerance",
        )
        self.need(
            self.layout.card.key_corner <= area.y - 1.5,
            "The clipped corner reaches down into the grid.",
            f"Keep card.key_corner within {area.y - 1.5:.1f} mm.",
            "card.key_corner",
        )
        rows = [grid.first_row + row * grid.pitch[1] for row in range(SPACE.rows)]
        shown = (grid.hole[1] + grid.mark[1]) / 2 - min(
            abs(card.height - one - other) for one in rows for other in rows
        )
        best = lowest_first_row(self.layout)
        self.need(
            shown <= _MOST_UPSIDE_DOWN * grid.mark[1] + 1e-6,
            f"An upside-down Verification card would show {min(shown / grid.mark[1], 1):.0%} of a wrong mark.",
            f"Set grid.first_row to {best:g}mm, or auto."
            if abs(best - grid.first_row) > 0.01
            else "Widen the rows' pitch, or make the holes or marks less tall.",
            "grid.first_row",
            "card.size",
            "grid.pitch",
            "grid.hole",
            "grid.mark",
        )

    def colors(self) -> None:
        section = "mono_colors" if self.layout.printer.ink == "mono" else "colors"
        for name, most in (("tick", 0.42), ("cross", 0.42), ("cut", 0.3), ("ink", 0.6), ("pattern", 0.7)):
            self.need(
                lightness(getattr(self.layout.palette, name)) <= most,
                f"{section}.{name} is too light to see on white.",
                "Pick a darker color.",
                f"{section}.{name}",
            )

    def other_parts(self) -> None:
        layout = self.layout
        self.need(
            not (layout.tile.print or layout.tile.cut) or layout.tile.side >= layout.criteria.size[0],
            f"The tile's sides are shorter than a criteria card, which is {layout.criteria.size[0]:g} mm wide.",
            "Make tile.side at least that.",
            "tile.side",
            "criteria.size",
        )
        self.need(
            layout.punch.print or bool(layout.cutter.formats),
            "This kit would have no punch cards.",
            "Set punch.print to true, or give cutter.formats.",
            "punch.print",
            "cutter.formats",
        )
        slip = math.sqrt(2) * (layout.cradle.play + max(layout.cradle.fit, 0))
        self.need(
            not (layout.cradle.print or layout.cradle.cut) or slip <= layout.grid.tolerance,
            f"The cradle would let a card slip by {slip:.2f} mm, past the tolerance of {layout.grid.tolerance:g} mm.",
            "Lower cradle.play or cradle.fit.",
            "cradle.play",
            "cradle.fit",
            "grid.tolerance",
        )

    def expansion(self, base: Base) -> None:
        for name, value in base.manifest.settings.geometry.items():
            self.need(
                self.layout.geometry[name] == value,
                f"{name} differs from the base kit's, so the cards wouldn't stack.",
                "Remove this setting.",
                name,
                "expansion_of",
            )
        self.need(
            bool(self.project.new_cards),
            "The decks hold no card that the base kit lacks.",
            "Name your deck: decks: [my-deck.yaml].",
            "decks",
            "expansion_of",
        )
