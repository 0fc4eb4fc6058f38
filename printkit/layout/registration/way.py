"""This module states what every way of registering must answer, and holds the geometry that they share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from printkit.drawing.contour import Box, Contour, Point
from printkit.drawing.items import Item
from printkit.layout.kits.manifest import Trim
from printkit.layout.reading.papers import STRIP
from printkit.layout.settings.layout import Layout, Objection
from printkit.layout.steps import Step
from printkit.messages import joined, measured


class Division(NamedTuple):
    """A division is one way to share a page between the parts and the strip with the ruler."""

    room: Box
    strip: Box
    strip_turn: int


@dataclass(frozen=True)
class Landmarks:
    """These are the marks that a machine needs on a page, and the room that they leave for cards."""

    divisions: tuple[Division, ...]
    marks: tuple[Point, ...] = ()
    art: tuple[Item, ...] = ()
    targets: tuple[Contour, ...] = ()  # for the cut file, and not to be cut


class Registration(ABC):
    measures_the_scale: ClassVar[bool] = False  # it finds three marks or more with its own axes, errors and all
    is_a_service: ClassVar[bool] = False  # somebody else runs the machine

    @abstractmethod
    def landmarks(self, layout: Layout, printable: Box) -> Landmarks:
        """Returns the marks for a page, of which the printer reaches `printable`."""

    @abstractmethod
    def steps(self, layout: Layout, trim: Trim) -> list[str]:
        """Returns what to do at the machine for every sheet alike, with the values to type in."""

    def reach(self, layout: Layout) -> Box:
        """Returns what the machine can cut of a page."""
        return page_on_the_bed(layout, 2 * layout.cutter.margin)

    def frame(self, layout: Layout) -> Box | None:
        """Returns the opening to cut in scrap, if the sheets are held in a jig."""
        return None

    def jig_steps(self, layout: Layout) -> list[Step]:
        """Returns how to set that jig up."""
        return []

    def anchors(self, layout: Layout) -> tuple[Contour, ...]:
        """Returns the cuts in the waste that give every file the same bounds, if the software needs those."""
        return ()

    def objections(self, layout: Layout) -> Iterator[Objection]:
        """Yields the reasons why the machine couldn't trim this layout's sheets."""
        yield from ()


def page_on_the_bed(layout: Layout, spare: float) -> Box:
    """Returns the part of a page, from its top left corner, that fits the bed with this much to spare each way."""
    width, height = layout.paper_size
    bed = sorted((side - spare for side in layout.bed), reverse=width > height)
    return Box(0, 0, min(width, bed[0]), min(height, bed[1]))


def between_corners(box: Box, corner: float) -> tuple[Division, ...]:
    """Returns a tall room and a wide one. The strip takes a band that the corners leave beside each."""
    inner = box.inset(corner + 1)
    return (
        Division(box.inset(corner, 0), inner._replace(x=box.right - STRIP - 1, width=STRIP), strip_turn=270),
        Division(box.inset(0, corner), inner._replace(y=box.bottom - STRIP - 1, height=STRIP), strip_turn=0),
    )


def both_units(length: float) -> str:
    return joined((measured(length, pattern="0.00"), " (", measured(length / 25.4, "length-inch", "0.000"), ")"), "")
