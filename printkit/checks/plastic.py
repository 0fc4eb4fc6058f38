"""This module refuses what a 3D printer can't make."""

from printkit.formats import CutFormat
from printkit.layout.inspection import Inspection
from printkit.layout.settings.machines import StockChoice
from printkit.layout.settings.parts import SlottedBox


def check_the_formats(inspection: Inspection) -> None:
    layout = inspection.layout
    for each in layout.cut_formats:
        inspection.need(
            (each is CutFormat.THREE_MF) == layout.is_3d,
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


def check_filament(inspection: Inspection, section: str, choice: StockChoice) -> None:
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


def check_walls(inspection: Inspection, thinnest_web: float) -> None:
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
