"""This module stacks the punch cards for every proposal, and sees what is left open."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely

from printkit.game.codes import CODES, DIGITS, GRID_COLUMNS, GRID_ROWS, VALUES, cell_order, code_name
from printkit.game.labels import Kind
from printkit.verify.kit_files import KitFiles
from printkit.verify.lookup.punch_cards import Family
from printkit.verify.plates import SIZE_ERROR, SNAP, Plate
from printkit.verify.readers.frames import Floats, gaps
from printkit.verify.report import least

_SLIVER = 0.005  # mm². Cuts that only touch leave no hole
_MOST_GAP = 1.0  # mm²
_MOST_SHAPES = 4  # of one design; with more the kit has failed already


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
    """A lattice holds the rows and columns that the stacks' holes were found to lie on."""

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
