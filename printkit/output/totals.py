"""This module adds up what a cutter has to do for each part."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from printkit.layout.kits.manifest import Document
from printkit.messages import dimensions, measured, said, translatable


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
        return self.described

    @property
    def described(self) -> str:
        if self.grams:
            plates = said("count_plates", count=self.sheets)
            return said("amount_of_plastic", plates=plates, material=self.material, weight=in_grams(self.grams))
        return said(
            "amount_to_cut",
            sheets=said("count_sheets", count=self.sheets),
            material=self.material,
            size=dimensions(self.bed),
            length=in_meters(self.cut_length),
            share=measured(self.used, "percent"),
        )


def in_grams(weight: float) -> str:
    return measured(math.ceil(weight), "mass-gram")


def in_meters(millimeters: float) -> str:
    return measured(millimeters / 1000, "length-meter", "0.0")


def _material(recorded: str) -> str:
    """Returns a material as a manifest has it, such as '0.3 mm card', in a form that a page can translate."""
    found = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?) mm (.+)", recorded)
    if not found:
        return translatable(recorded)
    return said("stock_this_thick", thickness=measured(float(found[1])), material=translatable(found[2]))


def cut_totals(documents: Mapping[str, Document]) -> tuple[CutTotal, ...]:
    sheets = {PurePosixPath(file).stem: document for file, document in documents.items() if document.role.is_cut}
    totals = []
    for job, material in dict.fromkeys((each.job, each.material or "") for each in sheets.values()):
        alike = (each for each in sheets.values() if (each.job, each.material) == (job, material))
        own = [each for each in alike for _ in range(each.trims or 1)]
        length = sum(each.cut_length or 0 for each in own if not each.is_plastic)
        used = sum(each.used or 0 for each in own) / len(own)
        grams = sum(each.grams or 0 for each in own)
        size = own[0].stock or own[0].pages[0].size
        totals.append(CutTotal(job, _material(material), len(own), size, length, used, grams))
    return tuple(totals)
