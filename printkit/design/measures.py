"""This module names the measures that two parts share."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from printkit.game.codes import DIGITS
from printkit.game.labels import Kind
from printkit.layout.project import Project
from printkit.layout.settings.layout import Layout
from printkit.messages import measured, said

GLUE_TAB = 9.0  # of the paper boxes and their dividers
PATTERN_EDGE = 1.6  # left white beside the masking pattern, on punch cards and on the backs of grids
PATTERN_ABOVE_GRID = 1.4


@dataclass(frozen=True)
class Measure:
    """A measure is a length that one part has, and another must make room for."""

    name: str
    of: Callable[[Layout], float]


class Room(NamedTuple):
    most: float
    least: float = 0


CRITERIA_WIDTH = Measure("a criteria card's width", lambda layout: layout.criteria.size[0])
CRITERIA_HEIGHT = Measure("a criteria card's height", lambda layout: layout.criteria.size[1])
PUNCH_STACK = Measure("three punch cards", lambda layout: len(DIGITS) * layout.punch_thickness)
PUNCH_PILE = Measure("the punch cards of one value", lambda layout: layout.punch.sets * PUNCH_STACK.of(layout))
VERIFICATION_THICKNESS = Measure(
    "each Verification card", lambda layout: layout.card_box.paper * (2 if layout.printer.sides == "fold" else 1)
)


def doubts_about_the_containers(project: Project) -> Iterator[str]:
    """Yields a caution if new punch cards are not as thick as those that an owner's tray and cradle were made for."""
    base = project.kind.base
    has_a_container = any(name in project.kind.holdings.parts for name in ("tray", "cradle"))
    if base is None or not has_a_container:
        return
    old = PUNCH_STACK.of(base.settings_of(Kind.PUNCH))
    new = PUNCH_STACK.of(project.layout)
    if not math.isclose(old, new):
        yield said("notice_thickness", new=measured(new, pattern="0.0"), old=measured(old, pattern="0.0"))
