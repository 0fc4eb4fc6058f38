"""This module lists the three wrong ways in which one card can lie on another."""

from typing import Any, NamedTuple

from shapely import affinity


class WrongWay(NamedTuple):
    name: str
    across: int
    down: int

    def of(self, shape: Any, size: tuple[float, float]) -> Any:
        return affinity.scale(shape, self.across, self.down, origin=(size[0] / 2, size[1] / 2))


WRONG_WAYS = (WrongWay("turned", -1, -1), WrongWay("flipped sideways", -1, 1), WrongWay("flipped upside down", 1, -1))
