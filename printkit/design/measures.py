"""The measures that two parts share."""

from collections.abc import Callable
from dataclasses import dataclass

from printkit.layout.settings import Layout

GLUE_TAB = 9.0  # of the paper boxes and their dividers
PATTERN_EDGE = 1.6  # left white beside the masking pattern, on punch cards and on the backs of grids
PATTERN_ABOVE_GRID = 1.4


@dataclass(frozen=True)
class Measure:
    """A length that one part has, and another must make room for."""

    name: str
    of: Callable[[Layout], float]


CRITERIA_WIDTH = Measure("a criteria card's width", lambda layout: layout.criteria.size[0])
