"""This module checks the measurements of a bought card."""

from printkit.design.lookup.retail_grid import retail_plan
from printkit.layout.inspection import Inspection
from printkit.limits import RETAIL_SIDES

_MOST_APART = 0.04  # the photographs are good to about 1.5%
_HOW = "Measure one of your Verification cards from edge to edge, and write it like: retail: {side: 80mm}."


def check_retail(inspection: Inspection) -> None:
    measured = inspection.layout.retail
    plan = retail_plan()
    message = "No size is known for the bought cards, so retail.side is needed."
    if not inspection.need(measured.side > 0, message, _HOW, "retail.side", "expansion_of"):
        return
    least, most = RETAIL_SIDES
    if not inspection.need(
        least <= measured.side <= most,
        f"A Verification card can't have a side of {measured.side:g} mm.",
        f"{_HOW} Bare numbers are millimeters, and printkit takes {least} to {most}.",
        "retail.side",
    ):
        return
    expected = measured.side / plan.side * plan.across
    inspection.need(
        not measured.columns or abs(measured.columns / expected - 1) <= _MOST_APART,
        f"On a card of {measured.side:g} mm the columns take about {expected:.1f} mm, not {measured.columns:g}.",
        "Measure from the outer edge of the first column's cells to that of the twelfth, or leave this out.",
        "retail.columns",
    )
