"""This module adds up what a cutter has to do for each part."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from printkit.layout.kits.manifest import Document
from printkit.spelling import counted


@dataclass(frozen=True)
class CutTotal:
    job: str
    material: str
    sheets: int
    bed: tuple[float, float]
    cut_length: float  # in millimeters
    used: float  # the share of the sheets that ends up in parts
    grams: float = 0  # of filament, if the sheets are a 3D printer's plates

    def __str__(self) -> str:
        if self.grams:
            return f"{counted(self.sheets, 'plate')} of {self.material}; about {math.ceil(self.grams)} g of filament"
        sheets = f"{counted(self.sheets, 'sheet')} of {self.material}, {self.bed[0]:g} × {self.bed[1]:g} mm"
        return f"{sheets}; {self.cut_length / 1000:.1f} m of cuts; {self.used:.0%} of the material used"


def cut_totals(documents: Mapping[str, Document]) -> tuple[CutTotal, ...]:
    sheets = {PurePosixPath(file).stem: document for file, document in documents.items() if document.role.is_cut}
    totals = []
    for job, material in dict.fromkeys((each.job, each.material or "") for each in sheets.values()):
        alike = (each for each in sheets.values() if (each.job, each.material) == (job, material))
        own = [each for each in alike for _ in range(each.trims or 1)]
        length = sum(each.cut_length or 0 for each in own if not each.is_plastic)
        used = sum(each.used or 0 for each in own) / len(own)
        grams = sum(each.grams or 0 for each in own)
        totals.append(CutTotal(job, material, len(own), own[0].stock or own[0].pages[0].size, length, used, grams))
    return tuple(totals)
