"""This module says how the machine trims the printed sheets, with the values to type in."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from printkit.layout.kits.manifest import Manifest, Trim
from printkit.layout.registration import registration_of
from printkit.layout.registration.way import both_units


class Routine(NamedTuple):
    """A routine is what to do at the machine for each sheet of some files."""

    title: str
    steps: tuple[str, ...]


def routines(manifest: Manifest) -> list[Routine]:
    """Returns one routine, or more where the printer's margins put the marks of two-sided sheets elsewhere."""
    files: dict[tuple[str, ...], list[str]] = {}
    for file, trim in {each.print: each for each in manifest.print_then_cut or ()}.items():
        layout = manifest.settings_of(file)
        steps = tuple(registration_of(layout).steps(layout, trim))
        files.setdefault(steps, []).append(PurePosixPath(file).name)
    if len(files) == 1:
        return [Routine("For each sheet that the machine trims", steps) for steps in files]
    return [Routine(f"For each sheet of {', '.join(names)}", steps) for steps, names in files.items()]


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
    place = f"{both_units(x)} from the sheet's left and {both_units(y)} from its top"
    return f"{serves}. Together its parts are {size}, at {place}."
