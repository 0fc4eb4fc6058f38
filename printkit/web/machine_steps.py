"""This module says which printed sheets a cut file trims, with the values to type in at the machine."""

from collections.abc import Sequence

from printkit.layout.kits.manifest import Trim
from printkit.layout.registration.way import both_units


def _numbers(pages: Sequence[int]) -> str:
    if len(pages) > 2 and pages[-1] - pages[0] == len(pages) - 1:
        return f"{pages[0]} to {pages[-1]}"
    return ", ".join(map(str, pages))


def caption(trims: Sequence[Trim], pages_per_sheet: int) -> str:
    """Returns the caption of one cut file, from the trims that use it."""
    sheets = sorted({(each.page - 1) // pages_per_sheet + 1 for each in trims})
    x, y, width, height = trims[0].box
    size = f"{both_units(width)} wide and {both_units(height)} high"
    if trims[0].image:
        return f"Each is {size}."
    serves = f"This one file cuts sheets {_numbers(sheets)}" if len(sheets) > 1 else f"It cuts sheet {sheets[0]}"
    return f"{serves}. Its cuts are {size}, at {both_units(x)} from the left and {both_units(y)} from the top."
