"""Reading every punch card, checking each on its own, and stacking them for every proposal."""

import io
import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, reduce
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageFont
from shapely import affinity

from printkit import resources
from printkit.box.manifest import MANIFEST, PartEntry, Scope
from printkit.game.codes import CODES, DIGITS, GRID_COLUMNS, GRID_ROWS, VALUES, cell_order, code_name
from printkit.game.labels import Kind
from printkit.verify.kit_files import KitFiles, by_page, in_batches, start_job
from printkit.verify.plates import SIZE_ERROR, SNAP, Plate, read_plate
from printkit.verify.readers.traces import Floats, gaps
from printkit.verify.report import least, most
from printkit.workers import Workers

DigitValue = tuple[str, int]
_DESIGNS = [(digit, value) for digit in DIGITS for value in VALUES]
_LEAST_KEY = 4.0  # mm² by which a turned outline must differ
_OUTLINE_ERROR = 0.03
_FRAIL_STRIP = 66.0
_SLIVER = 0.005  # mm². Cuts that only touch leave no hole
_MOST_GAP = 1.0  # mm²
_MOST_SHAPES = 4  # of one design; with more the kit has failed already
_SAMPLES = (16, 24)


class WrongWay(NamedTuple):
    name: str
    across: int
    down: int

    def of(self, shape: Any, size: tuple[float, float]) -> Any:
        return affinity.scale(shape, self.across, self.down, origin=(size[0] / 2, size[1] / 2))


WRONG_WAYS = (WrongWay("turned", -1, -1), WrongWay("flipped sideways", -1, 1), WrongWay("flipped upside down", 1, -1))


# Single cards


@dataclass
class Family:
    """The punch cards of one file format. Copies with the same geometry share one entry."""

    label: str
    shapes: dict[DigitValue, list[Plate]] = field(default_factory=dict)
    copies: list[Plate] = field(default_factory=list)

    @property
    def sets(self) -> list[Plate]:
        """Returns the copies to play with."""
        return [plate for plate in self.copies if plate.is_of_a_set]

    @property
    def counts(self) -> Counter[DigitValue]:
        return Counter(_design_of(plate.part) for plate in self.copies)


def _design_of(part: PartEntry) -> DigitValue:
    return part.digit or "", part.value or 0


def _read_plates(kit: KitFiles, sheets: Sequence[list[PartEntry]]) -> list[Plate]:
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
    def label(part: PartEntry) -> str:
        return f"{kit.prefix}{PurePath(part.file).parent.as_posix()}/*{PurePath(part.file).suffix}"

    families = {label(part): Family(label(part)) for part in kit.parts(Kind.PUNCH)}
    known: dict[DigitValue, list[Plate]] = {}
    for plate in plates:
        design = _design_of(plate.part)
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


def check_outlines(kit: KitFiles, families: list[Family]) -> None:
    shapes = [plate for family in families for plates in family.shapes.values() for plate in plates]
    has_tabs = any(plate.made_with.punch.numerals == "tabs" for plate in shapes)
    for digit in DIGITS if has_tabs else (None,):
        _check_one_outline(kit, [plate for plate in shapes if digit in (None, plate.part.digit)])


def check_counts(kit: KitFiles, families: list[Family]) -> None:
    """Checks that one kit's own punch cards make whole sets."""
    manifest = kit.manifest
    if "punch" in manifest.left_out:
        return
    if not families and manifest.scope is Scope.BOX:
        kit.report.fail("it lists no punch cards.", kit.prefix + MANIFEST)
    for family in families:
        counts = Counter(_design_of(plate.part) for plate in family.sets)
        sets = manifest.punch_sets if family.sets else 0
        for design in _DESIGNS:
            if counts[design] != sets:
                kit.report.fail(
                    f"there are {counts[design]} copies instead of {sets}.",
                    family.label,
                    f"punch card {design[0]} {design[1]}",
                )


def _check_one_outline(kit: KitFiles, plates: list[Plate]) -> None:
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


# Stacks


@dataclass(frozen=True)
class Stack:
    code: int
    plates: tuple[Plate, ...]
    box: tuple[float, ...]  # of its one hole

    @property
    def size(self) -> tuple[float, float]:
        return self.plates[0].size

    @cached_property
    def silhouette(self) -> Any:
        return shapely.union_all([plate.outline for plate in self.plates], grid_size=SNAP)

    def blame(self) -> tuple[str, str]:
        return blame(self.plates)


@dataclass(frozen=True)
class Lattice:
    """The rows and columns that the stacks' holes were found to lie on."""

    columns: Floats
    rows: Floats
    hole: tuple[float, float]
    cells: tuple[int, ...]  # for each code


def blame(plates: tuple[Plate, ...]) -> tuple[str, str]:
    """Returns the files and the cards of a stack."""
    names = " + ".join(plate.name.removeprefix("punch card ") for plate in plates)
    return " + ".join(dict.fromkeys(plate.file for plate in plates)), f"punch cards {names}"


def stack_all(kit: KitFiles, families: list[Family]) -> list[Stack]:
    stacks: list[Stack] = []
    pairs: dict[tuple[Plate, ...], Any] = {}
    done: set[tuple[Plate, ...]] = set()
    for family in families:
        counts = family.counts
        for index, code in enumerate(CODES):
            designs = list(zip(DIGITS, code))
            kit.report.stacks += math.prod(counts[design] for design in designs)
            for plates in itertools.product(*(family.shapes.get(design, [])[:_MOST_SHAPES] for design in designs)):
                if plates in done:
                    continue
                done.add(plates)
                if plates[:2] not in pairs:
                    pairs[plates[:2]] = shapely.intersection(plates[0].open_area, plates[1].open_area)
                through = shapely.get_parts(shapely.intersection(pairs[plates[:2]], plates[2].open_area))
                holes = through[shapely.area(through) > _SLIVER]
                if len(holes) == 1:
                    stacks.append(Stack(index, plates, holes[0].bounds))
                    _check_second_holes(kit, stacks[-1])
                else:
                    kit.report.fail(
                        f"the stack leaves {len(holes)} holes instead of one.", *blame(plates), code_name(index)
                    )
        for design, shapes in family.shapes.items():
            if len(shapes) > _MOST_SHAPES:
                kit.report.fail(
                    f"its copies come in {len(shapes)} different shapes.",
                    family.label,
                    f"punch card {design[0]} {design[1]}",
                )
    return stacks


def _check_second_holes(kit: KitFiles, stack: Stack) -> None:
    """Measures the slip that opens a second hole. Three holes line up only when each two of them are at most two slips
    apart.
    """
    first, second, third = (plate.hole_boxes for plate in stack.plates)
    apart = np.maximum(
        np.maximum(gaps(first, second)[:, :, None], gaps(first, third)[:, None, :]), gaps(second, third)[None]
    )
    slip = float(np.partition(apart, 1, axis=None)[1]) / 2 if apart.size > 1 else math.inf
    kit.report.tolerance = least(kit.report.tolerance, slip)
    if slip < (wanted := stack.plates[0].made_with.grid.tolerance) - 0.005:
        kit.report.fail(
            f"a second hole opens if the cards slip by {slip:.2f} mm; {wanted:g} mm must be safe.",
            *stack.blame(),
            code_name(stack.code),
        )


def find_lattice(kit: KitFiles, stacks: list[Stack]) -> Lattice | None:
    """Checks that each hole lies in its own row, band and sub-column. Returns None if too few stacks work to tell."""
    grid = kit.manifest.settings_of_cards(Kind.PUNCH).grid
    cells = cell_order(grid.order, grid.seed)
    rows, columns = np.divmod(np.array([cells[stack.code] for stack in stacks], int), GRID_COLUMNS)
    for stack in stacks[:1]:
        if stack.silhouette.convex_hull.area - stack.silhouette.area > _MOST_GAP:
            kit.report.fail("their tabs leave a gap, through which the card below shows.", *stack.blame())
    if len(set(rows)) < GRID_ROWS or len(set(columns)) < GRID_COLUMNS:
        return None
    boxes = np.array([stack.box for stack in stacks])
    centers = (boxes[:, :2] + boxes[:, 2:]) / 2
    sizes = boxes[:, 2:] - boxes[:, :2]
    xs = np.array([np.median(centers[columns == column, 0]) for column in range(GRID_COLUMNS)])
    ys = np.array([np.median(centers[rows == row, 1]) for row in range(GRID_ROWS)])
    hole = np.median(sizes, axis=0)
    if np.diff(xs).min() <= hole[0] or np.diff(ys).min() <= hole[1]:
        file, cards = stacks[0].blame()
        kit.report.fail(
            "the holes are not in the order of the rows, bands and sub-columns.",
            file,
            cards,
            code_name(stacks[0].code),
        )
        return None
    for stack, center, size, row, column in zip(stacks, centers, sizes, rows, columns):
        if (off := math.dist(center, (xs[column], ys[row]))) > SIZE_ERROR:
            band, sub_column = divmod(column, len(VALUES))
            message = f"the hole is {off:.2f} mm from row {row + 1}, band {band + 1}, sub-column {sub_column + 1}."
            kit.report.fail(message, *stack.blame(), code_name(stack.code))
        elif np.abs(size - grid.hole).max() > SIZE_ERROR:
            message = (
                f"the hole comes out {size[0]:.2f} × {size[1]:.2f} mm instead of {grid.hole[0]:g} × {grid.hole[1]:g}."
            )
            kit.report.fail(message, *stack.blame(), code_name(stack.code))
    return Lattice(xs, ys, (float(hole[0]), float(hole[1])), cells)


# Numerals


@cache  # saves 2% of a default build
def _numerals(font: bytes, index: int) -> dict[int, NDArray[np.bool_]]:
    face = ImageFont.truetype(io.BytesIO(font), 96, index)
    masks = {value: face.getmask(str(value)) for value in VALUES}
    images = {value: Image.frombytes("L", mask.size, bytes(mask)) for value, mask in masks.items()}
    return {value: np.asarray(image.crop(image.getbbox()).resize(_SAMPLES)) > 127 for value, image in images.items()}


def _engraved_value(rings: list[Floats], font: bytes, index: int) -> int | None:
    """Reads an engraved numeral. It is the rightmost figure, since the digit's shape stands to its left."""
    if not rings:
        return None
    start = min(ring[:, 0].max() for ring in rings)
    figure = [ring for ring in rings if ring[:, 0].min() > start] or rings
    points = np.concatenate(figure)
    spans = zip(points.min(axis=0), points.max(axis=0), _SAMPLES)
    xs, ys = np.meshgrid(*(low + (np.arange(count) + 0.5) / count * (high - low) for low, high, count in spans))
    ink = reduce(np.logical_xor, (shapely.contains_xy(shapely.Polygon(ring), xs, ys) for ring in figure))
    mismatch, value = min((float((mask != ink).mean()), value) for value, mask in _numerals(font, index).items())
    return value if mismatch < 0.2 else None


def check_numerals(kit: KitFiles, family: Family, every: Family, grid_top: float) -> None:
    """Checks the numerals of a family. `every` has this family's cards, and all that they may be stacked with."""
    for digit in DIGITS:
        others = [plate for (other, _), plates in every.shapes.items() if other != digit for plate in plates]
        if len({plate.part.digit for plate in others}) < len(DIGITS) - 1:
            continue
        header = shapely.box(0, 0, others[0].size[0], grid_top)
        covered = shapely.union_all([plate.material.intersection(header) for plate in others], grid_size=SNAP)
        free = header.difference(covered, grid_size=SNAP)
        own = [plate for plate in family.copies if plate.part.digit == digit]
        if own:  # its window or its tab, rather than a clipped corner
            window = max(
                shapely.get_parts(free.intersection(own[0].outline, grid_size=SNAP)), key=shapely.area, default=free
            )
        for plate in own:
            if window.is_empty or not _shows_its_value(kit, plate, window.bounds):
                kit.report.fail(
                    f"the other cards' windows don't show a {plate.part.value} on it.", plate.file, plate.name
                )


def _shows_its_value(kit: KitFiles, plate: Plate, window: tuple[float, ...]) -> bool:
    left, top, right, bottom = window
    if plate.words is not None and not plate.is_film:
        seen = [word.text for word in plate.words if left < word.left < word.right < right and top < word.y < bottom]
        return seen == [str(plate.part.value)]
    settings = plate.made_with
    if not (settings.profile.engrave or plate.is_film):
        return True
    name = settings.fonts.file("number")
    font = kit.read(name) if "/" in name else (resources.FONTS / name).read_bytes()
    rings = [ring for ring in plate.engraving if (ring > (left, top)).all() and (ring < (right, bottom)).all()]
    return _engraved_value(rings, font, settings.fonts.index("number")) == plate.part.value
