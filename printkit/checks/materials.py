"""This module refuses materials and kerfs that can't be cut, and warns of those that cut badly."""

import math

from printkit.checks.geometry import STURDY_WEB, CellMargins
from printkit.checks.plastic import check_filament, check_walls
from printkit.game.codes import DIGITS
from printkit.layout.inspection import Inspection
from printkit.layout.settings.machines import StockChoice
from printkit.layout.settings.parts import PrintedOrCut, SlottedBox

_SIZE_ERROR = 0.02
_LEAST_VIEW = 15.0  # degrees


def check_materials(inspection: Inspection) -> None:
    for section, choice in inspection.layout.stock_choices.items():
        if not isinstance(choice, PrintedOrCut):
            _check_tool(inspection, section, choice)
        elif choice.cut:
            _check_tool(inspection, section, choice)
            _check_board(inspection, section, choice)
    if not inspection.layout.punch.film:
        _check_punch_material(inspection)


def _check_tool(inspection: Inspection, section: str, choice: StockChoice) -> None:
    material = inspection.layout.materials[choice.material]
    setting = f"{section}.material"
    if inspection.layout.is_3d:
        check_filament(inspection, section, choice)
    elif inspection.layout.profile.tool == "laser":
        message = f"Never laser {choice.material}: {material.never_laser}."
        inspection.need(not material.never_laser, message, "Use card, birch, plywood or acrylic.", setting)
    elif material.rigid:
        inspection.warn(f"A blade is unlikely to cut {choice.material}.", "Try card or chipboard.", setting)


def _check_board(inspection: Inspection, section: str, choice: PrintedOrCut) -> None:
    stock = inspection.layout.stock(choice)
    if isinstance(choice, SlottedBox) and choice.style == "slotted":
        inspection.need(
            stock.kerf < stock.thickness + choice.fit - 0.04,
            f"The kerf of {stock.kerf:g} mm is as wide as the {section}'s slots.",
            "Check its unit, or use thicker material.",
            *(f"{section}.{key}" for key in ("kerf", "thickness", "fit", "material")),
        )
    inspection.need(
        stock.kerf <= 1,
        f"A kerf of {stock.kerf:g} mm is too wide for the {section}.",
        "Check its unit. A laser's is about 0.2mm.",
        f"{section}.kerf",
        f"{section}.material",
    )


def _check_punch_material(inspection: Inspection) -> None:
    layout = inspection.layout
    stock = layout.punch_stock
    grid = layout.grid
    margins = CellMargins(layout)
    material = layout.materials[stock.material]
    settings = ("cutter.material", "cutter.thickness")
    inspection.need(
        material.opaque, f"Punch cards of {stock.material} would hide nothing.", "Use an opaque material.", *settings
    )
    if layout.is_3d:
        check_walls(inspection, margins.thinnest_web)
    elif inspection.need(
        stock.kerf < min(grid.hole),
        f"The kerf of {stock.kerf:g} mm is wider than the holes, which are {min(grid.hole):g} mm.",
        "Check its unit. A laser's kerf is about 0.1mm.",
        "cutter.kerf",
        "grid.hole",
    ):
        inspection.need(
            (stock.kerf / 2 - grid.hole_radius) * (math.sqrt(2) - 1) <= _SIZE_ERROR,
            f"A kerf of {stock.kerf:g} mm can't cut corners with a radius of {grid.hole_radius:g} mm.",
            "Check the kerf's unit, or make grid.hole_radius at least half of it.",
            "cutter.kerf",
            "grid.hole_radius",
        )
    causes = (*settings, "grid.pitch", "grid.hole")
    view = math.degrees(math.atan2(max(min(margins.slack), 0), len(DIGITS) * stock.thickness))
    if view < _LEAST_VIEW:
        inspection.warn(
            "The stack is too thick to read through with ease: "
            f"the whole mark shows only within {view:.0f}° of straight down.",
            "Make the punch cards thinner." if layout.is_3d else "Cut the punch cards from card stock.",
            *causes,
        )
    least_web = max(STURDY_WEB, stock.thickness) if material.rigid else STURDY_WEB
    if not margins.only_slots and margins.web < least_web - 1e-6:
        inspection.warn(
            f"Webs of {margins.web:.1f} mm are fragile in {stock.thickness:g} mm {stock.material}.",
            "Use a thinner sheet or a wider grid.pitch.",
            *causes,
        )
