"""This module reads every punch card, and checks each on its own."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

import numpy as np
import shapely

from printkit.game.codes import DIGITS, VALUES
from printkit.game.labels import Kind
from printkit.layout.kits.manifest import MANIFEST, Placement
from printkit.verify.jobs import in_batches, start_job
from printkit.verify.kit_files import KitFiles, by_page
from printkit.verify.lookup.wrong_ways import WRONG_WAYS
from printkit.verify.plates import SNAP, Plate, read_plate
from printkit.verify.report import least, most
from printkit.workers import Workers

DigitValue = tuple[str, int]
_DESIGNS = [(digit, value) for digit in DIGITS for value in VALUES]
_LEAST_KEY = 4.0  # mm² by which a turned outline must differ
_OUTLINE_ERROR = 0.03
_FRAIL_STRIP = 66.0


@dataclass
class Family:
    """A family holds the punch cards of one file format. Copies with the same geometry share one entry."""

    label: str
    shapes: dict[DigitValue, list[Plate]] = field(default_factory=dict)
    copies: list[Plate] = field(default_factory=list)

    @property
    def sets(self) -> list[Plate]:
        """Returns the copies to play with."""
        return [plate for plate in self.copies if plate.is_of_a_set]

    @property
    def counts(self) -> Counter[DigitValue]:
        return Counter(design_of(plate.part) for plate in self.copies)


def design_of(part: Placement) -> DigitValue:
    return part.digit or "", part.value or 0


def _read_plates(kit: KitFiles, sheets: Sequence[list[Placement]]) -> list[Plate]:
    plates = []
    for part in itertools.chain(*sheets):
        with kit.surviving():
            name = f"punch card {part.digit or ''} {part.value or 0}"
            if plate := read_plate(kit, part, name, kit.manifest.settings_of(part.file).punch_stock.kerf):
                plates.append(plate)
    return plates


def start_reading_punch_cards(kit: KitFiles, workers: Workers) -> list[Callable[[], list[Plate]]]:
    return [start_job(workers, _read_plates, kit, sheets) for sheets in in_batches(by_page(kit.parts(Kind.PUNCH)))]


def families_of(kit: KitFiles, plates: Iterable[Plate]) -> list[Family]:
    def label(part: Placement) -> str:
        return f"{kit.prefix}{PurePath(part.file).parent.as_posix()}/*{PurePath(part.file).suffix}"

    families = {label(part): Family(label(part)) for part in kit.parts(Kind.PUNCH)}
    known: dict[DigitValue, list[Plate]] = {}
    for plate in plates:
        design = design_of(plate.part)
        family = families[label(plate.part)]
        shape = next((other for other in known.setdefault(design, []) if plate.is_like(other)), plate)
        if shape is plate:
            known[design].append(plate)
        if shape not in family.shapes.setdefault(design, []):
            family.shapes[design].append(shape)
        family.copies.append(plate)
        for fault in shape.faults:
            kit.report.fail(fault, plate.file, plate.name)
        kit.report.punch_cards += 1
    _measure_strength(kit, [plate for shapes in known.values() for plate in shapes if not plate.is_film])
    return list(families.values())


def _measure_strength(kit: KitFiles, plates: list[Plate]) -> None:
    report = kit.report
    sound = [plate for plate in plates if plate.web]
    report.thinnest_web = least(report.thinnest_web, *(plate.web for plate in plates))
    report.longest_strip = most(report.longest_strip, *(plate.strip for plate in sound))
    if frail := [plate for plate in sound if plate.strip > _FRAIL_STRIP]:
        names = " ".join(sorted({plate.part.name for plate in frail}))
        report.note(
            f"A thin strip runs free for {max(plate.strip for plate in frail):.0f} mm, and may catch and tear, on: "
            f"{names}. Cover such cards with clear tape. Reprints have bridges where they can, and stack with the rest."
        )


def joined(old: list[Family], new: list[Family]) -> list[Family]:
    """Adds later cards to the earlier ones of the same format. Those of a new format are tried with the first's."""
    families = {_format_of(each): each for each in old}
    for more in new:
        earlier = families.get(_format_of(more)) or (old[0] if old else Family(more.label))
        shapes = {design: earlier.shapes.get(design, []) + plates for design, plates in more.shapes.items()}
        label = earlier.label if _format_of(more) in families else more.label
        families[_format_of(more)] = Family(label, earlier.shapes | shapes, earlier.copies + more.copies)
    return list(families.values())


def _format_of(family: Family) -> tuple[str, ...]:
    return PurePath(family.label).parts[-2:]


def check_sets(kit: KitFiles, families: list[Family]) -> None:
    shapes = [plate for family in families for plates in family.shapes.values() for plate in plates]
    has_tabs = any(plate.made_with.punch.numerals == "tabs" for plate in shapes)
    for digit in DIGITS if has_tabs else (None,):
        _check_outlines(kit, [plate for plate in shapes if digit in (None, plate.part.digit)])
    _check_counts(kit, families)


def _check_counts(kit: KitFiles, families: list[Family]) -> None:
    manifest = kit.manifest
    if "punch" in manifest.left_out:
        return
    if not families:
        kit.report.fail("it lists no punch cards.", kit.prefix + MANIFEST)
    for family in families:
        counts = Counter(design_of(plate.part) for plate in family.sets)
        sets = family.sets[-1].made_with.punch.sets if family.sets else 0
        for design in _DESIGNS:
            if counts[design] != sets:
                kit.report.fail(
                    f"there are {counts[design]} copies instead of {sets}.",
                    family.label,
                    f"punch card {design[0]} {design[1]}",
                )


def _check_outlines(kit: KitFiles, plates: list[Plate]) -> None:
    """Checks that all the cards have the same outline, and that none has it when turned or flipped."""
    whole = [plate for plate in plates if not plate.outline.is_empty]
    if not whole:
        return
    centers = shapely.get_coordinates(shapely.centroid([plate.outline for plate in whole]))
    usual = whole[int(np.argmin(np.abs(centers - np.median(centers, axis=0)).sum(axis=1)))]
    for plate in whole:
        edge = plate.outline.exterior if plate.outline.geom_type == "Polygon" else plate.outline
        if shapely.hausdorff_distance(edge, usual.outline.boundary) > _OUTLINE_ERROR:
            kit.report.fail(
                "its outline differs from the other cards': is it mirrored, turned or scaled?", plate.file, plate.name
            )
    for way in WRONG_WAYS:
        if usual.outline.symmetric_difference(way.of(usual.outline, usual.size), grid_size=SNAP).area < _LEAST_KEY:
            kit.report.fail(f"{way.name}, it still matches the others' outline.", usual.file, usual.name)
