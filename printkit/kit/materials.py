"""Refuses materials and kerfs that can't be cut, and warns of those that cut badly."""

import math

from printkit.game.codes import SPACE
from printkit.kit.checking import STURDY_WEB, Check

_SIZE_ERROR = 0.02
_LEAST_VIEW = 15.0  # degrees


class MaterialCheck(Check):
    def run(self) -> None:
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
        if not self.only_slots and self.web < max(STURDY_WEB, cutter.thickness * material.rigid) - 1e-6:
            self.warnings.add(
                f"Webs of {self.web:.1f} mm are fragile in {cutter.thickness:g} mm {cutter.material}.",
                "Use a thinner sheet or a wider grid.pitch.",
                place,
            )
