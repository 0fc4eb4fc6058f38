"""This module checks that the machine itself can do what a kit's trimming asks of it."""

import numpy as np

from printkit.layout.kits.manifest import FileRole
from printkit.verify.kit_files import KitFiles
from printkit.verify.readers.frames import Floats
from printkit.verify.trimming.registration import PLACINGS

_LEAST_FRAME = 9.0  # of the 10 mm that are meant, since a cutter's scale may take some
_SAME_PLACE = 0.03


def check_the_machine(kit: KitFiles) -> None:
    _check_marks_are_on_the_mat(kit)
    _check_jig(kit)


def _check_marks_are_on_the_mat(kit: KitFiles) -> None:
    for trim in {each.print: each for each in kit.manifest.print_then_cut or ()}.values():
        layout = kit.manifest.settings_of(trim.print)
        if PLACINGS[layout.profile.registration].searches_a_mat:
            furthest = np.max(trim.marks, axis=0)
            if (np.sort(furthest) > sorted(layout.bed)).any():
                kit.report.fail("a registration mark lies beyond the mat. Build the kit again.", trim.print)


def _check_jig(kit: KitFiles) -> None:
    """Checks that a jig has a frame, and that software which places files by their bounds puts each in the jig."""
    documents = kit.manifest.documents
    for file in (file for file, document in documents.items() if document.job == "jig"):
        stock = documents[file].stock
        if stock is None:
            kit.report.note("Cut the jig from scrap that is 20 mm larger each way than this older kit's index says.")
            continue
        opening = _bounds(kit, file)
        if (stock - (opening[2:] - opening[:2])).min() < 2 * _LEAST_FRAME:
            kit.report.fail("its stock leaves it too thin a frame.", file)
        if PLACINGS[kit.manifest.settings_of(file).profile.registration].places_by_bounds:
            _check_bounds(kit, opening)


def _check_bounds(kit: KitFiles, opening: Floats) -> None:
    for file, document in kit.manifest.documents.items():
        off = np.abs(_bounds(kit, file) - opening).max() if document.role is FileRole.TRIMS else 0
        if off > _SAME_PLACE:
            kit.report.fail(f"its bounds are {off:.1f} mm off the jig's, and its software places it by those.", file)


def _bounds(kit: KitFiles, file: str) -> Floats:
    boxes = kit.paths(file, 1).boxes
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])
