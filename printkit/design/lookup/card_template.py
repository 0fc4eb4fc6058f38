"""A template is what a kind of Verification card is drawn from: its outline, its cells, and the art around them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from printkit.design.lookup.punch_card import Design
from printkit.design.measures import PATTERN_EDGE
from printkit.drawing.contour import Box, Contour, Point
from printkit.drawing.items import Drawing, Shape
from printkit.errors import Phrase
from printkit.game.labels import Guard
from printkit.layout.settings.layout import Layout

BACK_SAFETY = 3.6  # a back can land this far off, so nothing that matters is nearer its edge


class PunchShapes(NamedTuple):
    cuts: list[Contour]
    engraving: list[Contour]


@dataclass(frozen=True)
class CardTemplate:
    size: tuple[float, float]
    radius: float
    centers: Sequence[Point]  # of each code's cell
    spares: Sequence[Point]  # cells that no stack opens
    hole: tuple[float, float]
    mark: tuple[float, float]
    face: Callable[[Phrase], Drawing]  # with a label
    back: Callable[[bool], Drawing]  # with the letter box, or without
    numbers: Box  # on the back
    guard: Guard | None
    punch_card: Callable[[Design], PunchShapes]  # of the cards that are stacked on it
    targets: Sequence[Shape]  # that those are lined up on
    tolerance: float  # by which they may slip
    facts: tuple[str, ...]  # for the index
    caution: str = ""


def pattern_on_back(layout: Layout, card: Box, top: float) -> Box:
    """Returns the area of a back's pattern: from `top` down, and out into the bleed if there is one."""
    edge = -layout.printer.bleed or PATTERN_EDGE
    bottom = PATTERN_EDGE if layout.printer.sides == "fold" else edge  # past the fold lies the grid
    return Box(edge, top, card.width - 2 * edge, card.height - top - bottom)
