"""This module says how the machine trims the printed sheets, with the values to type in."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from printkit.layout.kits.manifest import Manifest, Trim
from printkit.layout.registration import registration_of
from printkit.layout.registration.way import both_units
from printkit.messages import joined, said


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
        return [Routine(said("trim_each"), steps) for steps in files]
    return [Routine(said("trim_each_of", files=", ".join(names)), steps) for steps, names in files.items()]


def _numbers(pages: Sequence[int]) -> str:
    if len(pages) > 2 and pages[-1] - pages[0] == len(pages) - 1:
        return said("trim_range", first=pages[0], last=pages[-1])
    return ", ".join(map(str, pages))


def caption(trims: Sequence[Trim], pages_per_sheet: int) -> str:
    """Returns the caption of one cut file, from the trims that use it."""
    sheets = sorted({(each.page - 1) // pages_per_sheet + 1 for each in trims})
    left, top, width, height = map(both_units, trims[0].box)
    if trims[0].image:
        return said("trim_image_size", width=width, height=height)
    serves = said("trim_sheets" if len(sheets) > 1 else "trim_one_sheet", sheets=_numbers(sheets))
    return joined((serves, said("trim_place", width=width, height=height, left=left, top=top)))
