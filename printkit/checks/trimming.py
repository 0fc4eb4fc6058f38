"""This module refuses a layout whose machine couldn't trim the printed cards."""

from printkit.layout.inspection import Inspection

_THICKEST_PRINTED = 1.0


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
