"""What a cutter or a 3D printer can't make, or makes badly."""

import math
from collections.abc import Container

from printkit.art.grid import STURDY_WEB, CellMargins
from printkit.box.project import Inspection
from printkit.config.settings import TARGET_COLOR, PrintedOrCut, SlottedBox, StockChoice
from printkit.draw.colors import color_index, distance
from printkit.game.codes import DIGITS
from printkit.machines.registration import registration_of

_SIZE_ERROR = 0.02
_LEAST_VIEW = 15.0  # degrees
_SAME_COLOR = 0.08  # some programs take any color within 10 steps a channel as their cut color
_BLUE = "#0000ff"
_THICKEST_PRINTED = 1.0


# Materials


def check_materials(inspection: Inspection, settings: Container[str] = ()) -> None:
    """Checks the punch cards' stock, and that of each section among the `settings` of the parts to make."""
    for section, choice in inspection.layout.stock_choices.items():
        if not isinstance(choice, PrintedOrCut):
            _check_tool(inspection, section, choice)
        elif choice.cut and section in settings:
            _check_tool(inspection, section, choice)
            _check_board(inspection, section, choice)
    if not inspection.layout.punch.film:
        _check_punch_material(inspection)


def _check_tool(inspection: Inspection, section: str, choice: StockChoice) -> None:
    material = inspection.layout.materials[choice.material]
    setting = f"{section}.material"
    if inspection.layout.is_3d:
        _check_filament(inspection, section, choice)
    elif inspection.layout.profile.tool == "laser":
        message = f"Never laser {choice.material}: {material.never_laser}."
        inspection.need(not material.never_laser, message, "Use card, birch, plywood or acrylic.", setting)
    elif material.rigid:
        inspection.warn(f"A blade is unlikely to cut {choice.material}.", "Try card or chipboard.", setting)


def _check_board(inspection: Inspection, section: str, choice: PrintedOrCut) -> None:
    stock = inspection.layout.stock(choice)
    if isinstance(choice, SlottedBox) and choice.style == "slotted":
        inspection.need(
            stock.kerf < stock.thickness + inspection.layout.fit_of(choice) - 0.04,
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
        _check_walls(inspection, margins.thinnest_web)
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


# Plastic


def check_the_formats(inspection: Inspection) -> None:
    layout = inspection.layout
    for each in layout.cut_formats:
        inspection.need(
            (each == "3mf") == layout.is_3d,
            f"The profile {layout.cutter.profile} can't use {each} files: 3mf is for a 3D printer, and for it alone.",
            "Remove cutter.formats, or name another cutter.profile, such as 3d-printer or generic.",
            "cutter.formats",
            "cutter.profile",
        )
    inspection.need(
        not (layout.is_3d and layout.cutter.print_then_cut),
        "A 3D printer can't trim printed cards.",
        "Set cutter.print_then_cut to false.",
        "cutter.print_then_cut",
        "cutter.profile",
    )


def _check_filament(inspection: Inspection, section: str, choice: StockChoice) -> None:
    layout = inspection.layout
    stock = layout.stock(choice)
    if isinstance(choice, SlottedBox) and choice.style == "folded":
        message = f"A 3D printer can't make a {section} to fold."
        inspection.need(False, message, "Remove this setting.", f"{section}.style")
    elif inspection.need(
        layout.materials[stock.material].density > 0,
        f"A 3D printer can't print {stock.material}.",
        f"Set {section}.material to auto, or give a filament of your own a density under 'materials'.",
        f"{section}.material",
        "cutter.profile",
    ):
        nearest = layout.in_whole_layers(stock.thickness)
        inspection.need(
            abs(nearest - stock.thickness) < 1e-4,
            f"A thickness of {stock.thickness:g} mm is not two or more whole layers of {layout.cutter.layer:g} mm.",
            f"Make it {nearest:g} mm, or change cutter.layer.",
            f"{section}.thickness",
            "cutter.layer",
        )


def _check_walls(inspection: Inspection, thinnest_web: float) -> None:
    cutter = inspection.layout.cutter
    in_the_first_layer = thinnest_web - inspection.layout.punch_stock.kerf
    inspection.need(
        in_the_first_layer >= cutter.narrowest_wall - 1e-6,
        f"The punch cards' webs are {in_the_first_layer:.2f} mm wide in the first layer, "
        f"and a nozzle of {cutter.nozzle:g} mm needs {cutter.narrowest_wall:g} mm for two lines.",
        "Use a finer nozzle, set punch.openings to slots, or widen grid.pitch.",
        "cutter.nozzle",
        "cutter.kerf",
        "grid.hole",
        "grid.pitch",
        "cutter.profile",
    )


# Colors of lines


def check_pens(inspection: Inspection) -> None:
    layout = inspection.layout
    name = layout.cutter.profile
    profile = layout.profile
    for role, what, color in (("score", "score lines", profile.score), ("engrave", "labels", profile.engrave)):
        if color and (reason := _why_it_is_cut(inspection, role, color)):
            inspection.need(
                False,
                f"With the profile {name}, the {what} would be cut through: {reason}.",
                f"Give its '{role}' another color, or none.",
                *(f"profiles.{name}.{key}" for key in (role, "holes", "outlines", "extends")),
                *(f"profiles.{profile.extends}.{key}" for key in (role, "holes", "outlines")),
                "cutter.formats",
                "cutter.profile",
            )


def _why_it_is_cut(inspection: Inspection, role: str, color: str) -> str | None:
    profile = inspection.layout.profile
    cut_colors = (profile.holes, profile.outlines)
    if profile.cuts == "everything":
        return "its software cuts everything in a file"
    if any(distance(color, each) < _SAME_COLOR for each in cut_colors):
        return f"{color} is the color of its cuts"
    if "dxf" not in inspection.layout.cut_formats:
        return None
    if color_index(color) in map(color_index, cut_colors):
        return f"in a DXF, {color} becomes the color of its cuts"
    if profile.cuts == "all-but-blue" and role == "score" and color_index(color) != color_index(_BLUE):
        return "its software cuts every line of a DXF that isn't blue"
    return None


# Trimming


def check_trimming(inspection: Inspection) -> None:
    layout = inspection.layout
    setting = "cutter.print_then_cut"
    stock = layout.punch_stock
    for holds, message, remedy, other in (
        (bool(layout.cut_formats), "No cut files are written", "Set cutter.formats to auto", "cutter.formats"),
        (
            layout.printer.arrange == "sheets",
            "Each card has a page of its own",
            "Set printer.arrange to sheets",
            "printer.arrange",
        ),
        (
            not (layout.cutter.turn_sheets and layout.printer.has_a_direction),
            "A turned page would get the printer's corrections the wrong way round",
            "Set cutter.turn_sheets to auto",
            "cutter.turn_sheets",
        ),
        (layout.punch.print, "The punch cards are not printed", "Set punch.print to true", "punch.print"),
        (
            stock.thickness <= _THICKEST_PRINTED,
            f"No printer takes {stock.thickness:g} mm {stock.material}",
            "Set cutter.material to card",
            "cutter.material",
        ),
    ):
        inspection.need(
            holds,
            f"{message}, so the machine can't trim printed sheets.",
            f"{remedy}, or turn print_then_cut off.",
            other,
            setting,
        )


def check_targets(inspection: Inspection) -> None:
    layout = inspection.layout
    name = layout.cutter.profile
    if not (registration_of(layout).has_targets and layout.profile.engrave):
        return
    for key in ("holes", "outlines", "score"):
        color = getattr(layout.profile, key)
        inspection.need(
            not color or color_index(color) != color_index(TARGET_COLOR),
            f"The profile {name} has the color of the registration targets for its {key}.",
            f"Pick one that is further from {TARGET_COLOR}.",
            f"profiles.{name}.{key}",
        )
