"""Refuses a layout that can't make an honest kit, before anything is drawn."""

import math

from printkit.components.grid import CardGrid
from printkit.drawing.colors import lightness
from printkit.errors import Problem, Problems
from printkit.game.codes import SPACE
from printkit.layout.presets import lowest_first_row
from printkit.layout.project import Project

_LEAST_WEB = 0.5
_STURDY_WEB = 1.0
_SIZE_ERROR = 0.02
_PIXEL_ERROR = 0.06  # of the proof's renderer
_LEAST_BORDER = 3.0
_LEAST_HEADER = 10.5  # for a back's numbers
_MOST_UPSIDE_DOWN = 0.2  # of a mark's height, which keeps it within a quarter of its ink
_LEAST_VIEW = 15.0  # degrees


def check_fit(project: Project) -> list[Problem]:
    """Raises every problem at once, and returns the warnings."""
    check = _Check(project)
    check.cells()
    check.card()
    check.colors()
    check.other_parts()
    if project.base:
        check.expansion()
    elif project.layout.cutter.formats:
        check.materials()
    check.problems.raise_any()
    return check.warnings.found


class _Check:
    def __init__(self, project: Project) -> None:
        self.project, self.layout = project, project.layout
        self.grid = CardGrid(project.layout)
        self.problems, self.warnings = Problems(), Problems()
        grid = self.layout.grid
        self.web = min(pitch - hole for pitch, hole in zip(grid.pitch, grid.hole))
        self.only_slots = grid.order == "bands" and (
            self.layout.punch.openings == "slots" or not self.layout.cutter.formats
        )
        self.room = min(hole - mark for hole, mark in zip(grid.hole, grid.mark)) / 2

    def need(self, holds: bool, message: str, remedy: str, *settings: str) -> bool:
        if not holds:
            self.problems.add(message, remedy, self.project.blame(*settings))
        return holds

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
        slack = [(hole - mark) / 2 for hole, mark in zip(grid.hole, grid.mark)]
        radius = min(grid.hole_radius, min(grid.hole) / 2)
        at_corner = (
            radius - math.hypot(*(radius - each + _PIXEL_ERROR for each in slack))
            if max(slack) - _PIXEL_ERROR < radius
            else math.inf
        )
        # With slots, a second hole can open only where two bands meet.
        between = grid.pitch[0] + grid.band_gap - grid.hole[0] if self.only_slots else self.web
        tolerance = min(self.room - _PIXEL_ERROR, at_corner, between / 2)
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
        under_windows = grid.first_row - grid.mark[1] / 2 - self.grid.windows[0].bottom
        clearance = (
            min(
                *(web + each for web, each in zip((p - h for p, h in zip(grid.pitch, grid.hole)), slack)),
                max(under_windows, 2 * grid.tolerance + self.room),
            )
            - _PIXEL_ERROR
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
        grid, punch, card, area, windows = (
            self.layout.grid,
            self.layout.punch,
            self.grid.card,
            self.grid.area,
            self.grid.windows,
        )
        apart = max(2 * grid.tolerance, _STURDY_WEB)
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
        if self.project.base:
            return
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

    def expansion(self) -> None:
        assert self.project.base
        for name, value in self.project.base.manifest.settings.geometry.items():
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

    def materials(self) -> None:
        layout = self.layout
        for section, stock in layout.stocks.items():
            if not getattr(stock, "cut", True):
                continue
            material, setting = layout.materials[stock.material], f"{section}.material"
            if layout.profile.tool == "laser":
                self.need(
                    not material.never_laser,
                    f"Never laser {stock.material}: {material.never_laser}.",
                    "Use card, birch, plywood or acrylic.",
                    setting,
                )
            elif material.rigid:
                self.warnings.add(
                    f"A blade is unlikely to cut {stock.material}.",
                    "Try card or chipboard.",
                    self.project.blame(setting),
                )
            if section in ("tray", "cradle"):
                slot = stock.thickness + getattr(stock, "fit", 0)
                self.need(
                    stock.kerf < slot - 0.04,
                    f"The kerf of {stock.kerf:g} mm is as wide as the {section}'s slots.",
                    "Check its unit, or use thicker material.",
                    f"{section}.kerf",
                    f"{section}.thickness",
                    f"{section}.fit",
                    setting,
                )
            if section != "cutter":
                self.need(
                    stock.kerf <= 1,
                    f"A kerf of {stock.kerf:g} mm is too wide for the {section}.",
                    "Check its unit. A laser's is about 0.2mm.",
                    f"{section}.kerf",
                    setting,
                )
        self.punch_material()

    def punch_material(self) -> None:
        cutter, grid = self.layout.cutter, self.layout.grid
        material, settings = self.layout.materials[cutter.material], ("cutter.material", "cutter.thickness")
        self.need(
            material.opaque,
            f"Punch cards of {cutter.material} would hide nothing.",
            "Use an opaque material.",
            *settings,
        )
        if self.need(
            cutter.kerf < min(grid.hole),
            f"The kerf of {cutter.kerf:g} mm is wider than the holes, which are {min(grid.hole):g} mm.",
            "Check its unit. A laser's kerf is about 0.1mm.",
            "cutter.kerf",
            "grid.hole",
        ):
            self.need(
                (cutter.kerf / 2 - grid.hole_radius) * (math.sqrt(2) - 1) <= _SIZE_ERROR,
                f"A kerf of {cutter.kerf:g} mm can't cut corners with a radius of {grid.hole_radius:g} mm.",
                "Check the kerf's unit, or make grid.hole_radius at least half of it.",
                "cutter.kerf",
                "grid.hole_radius",
            )
        place = self.project.blame(*settings, "grid.pitch", "grid.hole")
        view = math.degrees(math.atan2(max(self.room, 0), len(SPACE.digits) * cutter.thickness))
        if view < _LEAST_VIEW:
            message = (
                "The stack is too thick to read through with ease: "
                f"the whole mark shows only within {view:.0f}° of straight down."
            )
            self.warnings.add(message, "Cut the punch cards from card stock.", place)
        if not self.only_slots and self.web < max(_STURDY_WEB, cutter.thickness * material.rigid) - 1e-6:
            self.warnings.add(
                f"Webs of {self.web:.1f} mm are fragile in {cutter.thickness:g} mm {cutter.material}.",
                "Use a thinner sheet or a wider grid.pitch.",
                place,
            )
