"""Reads every punch card, and checks each on its own."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import PurePath

import numpy as np
import shapely

from printkit.game.codes import SPACE
from printkit.labels import Kind
from printkit.layout.manifest import MANIFEST, Placement
from printkit.verify.kitfiles import KitFiles
from printkit.verify.plates import Plate, read_plate
from printkit.verify.report import least
from printkit.verify.wrong_ways import WRONG_WAYS

DigitValue = tuple[str, int]
_DESIGNS = [(digit, value) for digit in SPACE.digits for value in SPACE.values]
_LEAST_KEY = 4.0  # mm² by which a turned outline must differ
_OUTLINE_ERROR = 0.03


@dataclass
class Family:
    """The punch cards of one file format. Copies with the same geometry share one entry."""

    label: str
    shapes: dict[DigitValue, list[Plate]] = field(default_factory=dict)
    copies: list[Plate] = field(default_factory=list)

    @property
    def counts(self) -> Counter[DigitValue]:
        return Counter(design_of(plate.part) for plate in self.copies)


def design_of(part: Placement) -> DigitValue:
    return part.digit or "", part.value or 0


def read_families(kit: KitFiles) -> list[Family]:
    families: dict[str, Family] = {}
    known: dict[DigitValue, list[Plate]] = {}
    for part in kit.parts(Kind.PUNCH):
        design = design_of(part)
        label = f"{kit.prefix}{PurePath(part.file).parent.as_posix()}/*{PurePath(part.file).suffix}"
        family = families.setdefault(label, Family(label))
        with kit.surviving():
            plate = read_plate(
                kit, part, f"punch card {design[0]} {design[1]}", kit.manifest.settings_of(part.file).punch_stock.kerf
            )
            if plate is None:
                continue
            shape = next((other for other in known.setdefault(design, []) if plate.is_like(other)), plate)
            if shape is plate:
                known[design].append(plate)
            if shape not in family.shapes.setdefault(design, []):
                family.shapes[design].append(shape)
            family.copies.append(plate)
            for fault in shape.faults:
                kit.report.fail(fault, plate.file, plate.name)
            kit.report.punch_cards += 1
            kit.report.thinnest_web = least(kit.report.thinnest_web, shape.web)
    _check_outlines(kit, [plate for plates in known.values() for plate in plates])
    _check_counts(kit, list(families.values()))
    return list(families.values())


def _check_counts(kit: KitFiles, families: list[Family]) -> None:
    manifest = kit.manifest
    if "punch" in manifest.left_out or manifest.expansion_of:
        return
    if not families:
        kit.report.fail("it lists no punch cards.", kit.prefix + MANIFEST)
    for family in families:
        main = [plate for plate in family.copies if manifest.documents[plate.part.file].job == "punch"]
        counts = Counter(design_of(plate.part) for plate in main)
        sets = manifest.settings_of(main[0].part.file).punch.sets if main else 0
        for design in _DESIGNS:
            if counts[design] != sets:
                kit.report.fail(
                    f"there are {counts[design]} copies instead of {sets}.",
                    family.label,
                    f"punch card {design[0]} {design[1]}",
                )


def _check_outlines(kit: KitFiles, plates: list[Plate]) -> None:
    """All have the same outline, and none has it when turned or flipped."""
    whole = [plate for plate in plates if not plate.outline.is_empty]
    if not whole:
        return
    centers = shapely.get_coordinates(shapely.centroid([plate.outline for plate in whole]))
    usual = whole[int(np.argmin(np.abs(centers - np.median(centers, axis=0)).sum(axis=1)))]
    for plate in whole:
        if (
            shapely.hausdorff_distance(
                plate.outline.exterior if plate.outline.geom_type == "Polygon" else plate.outline,
                usual.outline.boundary,
            )
            > _OUTLINE_ERROR
        ):
            kit.report.fail(
                "its outline differs from the other cards': is it mirrored, turned or scaled?", plate.file, plate.name
            )
    for way in WRONG_WAYS:
        if usual.outline.symmetric_difference(way.of(usual.outline, usual.size)).area < _LEAST_KEY:
            kit.report.fail(f"{way.name}, it still matches the others' outline.", usual.file, usual.name)
