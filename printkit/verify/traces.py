"""A path as a file holds it, whatever the file's format."""

from typing import NamedTuple

from printkit.verify.frames import Floats


class Trace(NamedTuple):
    """In the file's millimeters, from its top left."""

    points: Floats
    closed: bool
    stroke: str  # empty for a shape that is only filled
    fill: str
    dashed: bool = False
    is_pattern: bool = False  # a field of diagonals, given by its bounds
