"""This module names the measures that two parts share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from printkit.game.codes import DIGITS
from printkit.layout.settings.layout import Layout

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
PUNCH_STACK = Measure("three punch cards", lambda layout: len(DIGITS) * layout.punch_stock.thickness)
PUNCH_PILE = Measure("the punch cards of one value", lambda layout: layout.punch.sets * PUNCH_STACK.of(layout))
VERIFICATION_THICKNESS = Measure(
    "each Verification card", lambda layout: layout.card_box.paper * (2 if layout.printer.sides == "fold" else 1)
)
