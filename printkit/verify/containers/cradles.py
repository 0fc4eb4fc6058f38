"""This module drops a stack into the cradle, the right way and each wrong way."""

from typing import Any, NamedTuple

import shapely
from shapely import affinity

from printkit.layout.kits.manifest import Placement
from printkit.verify.kit_files import KitFiles
from printkit.verify.lookup.stacks import Stack
from printkit.verify.lookup.wrong_ways import WRONG_WAYS

_LEAST_BLOCK = 0.1  # mm²


class Well(NamedTuple):
    """A well is the space in a cradle, seen from below, as the cards' faces are."""

    parts: list[Placement]
    center: tuple[float, float]
    floor: Any
    at_the_floor: Any  # what stands in a card's way there
    above_the_stack: Any
    spare_height: float  # of its walls, over the stack


def check_cradle(kit: KitFiles, cradle: Well, stacks: list[Stack]) -> bool:
    """Tries the stacks in a cradle, and tells whether it has a key that works."""
    stack = stacks[0]
    file = cradle.parts[0].file

    def overlap(shape: Any, obstacle: Any) -> float:
        placed = affinity.translate(shape, *(middle - side / 2 for middle, side in zip(cradle.center, stack.size)))
        return float(placed.intersection(obstacle).area)

    holes = shapely.union_all([shapely.box(*each.box) for each in stacks])
    if cradle.spare_height < 0:
        kit.report.fail("its walls are lower than a stack of punch cards.", file, "cradle")
    if overlap(holes, cradle.floor):
        kit.report.fail("its floor hides holes of the stack.", file, "cradle")
    if overlap(stack.silhouette, cradle.at_the_floor) or overlap(stack.silhouette.envelope, cradle.above_the_stack):
        kit.report.fail("cards that lie the right way don't go in.", file, "cradle")
    taken = [
        way for way in WRONG_WAYS if overlap(way.of(stack.silhouette, stack.size), cradle.at_the_floor) < _LEAST_BLOCK
    ]
    if taken and any(part.guard == "key" for part in cradle.parts):
        kit.report.fail(f"its key lets in a stack that is {taken[0].name}.", file, "cradle")
    return not taken
