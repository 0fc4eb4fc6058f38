"""What the writer of a cut file is given."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from printkit.draw.colors import Paint
from printkit.draw.items import CutSheet, Relief, Role, Shape


@dataclass(frozen=True)
class Pens:
    colors: Mapping[Role, str]  # empty for a role that is left out
    width: float
    units_per_mm: float
    compound: bool  # one path for each part, and one for all labels


@dataclass(frozen=True)
class CutJob:
    sheet: CutSheet
    pens: Pens
    title: str
    relief: Relief | None = None  # for a 3D printer

    def layers(self) -> Iterator[tuple[Role, list[Shape]]]:
        """Yields the roles that the pens keep, in cutting order, with a shape for each cut."""
        for role, cuts in self.sheet.cuts.items():
            if not cuts or not self.pens.colors[role]:
                continue
            paint = Paint(self.pens.colors[role])
            fill = paint if role is Role.ENGRAVE else None
            stroke = None if fill else paint
            paths = [cut.contours for cut in cuts]
            if self.pens.compound and role in (Role.ENGRAVE, Role.SCORE):  # each path is a layer to a Cricut
                paths = [tuple(contour for each in paths for contour in each)]
            yield role, [Shape(contours, fill, stroke, self.pens.width, role=role) for contours in paths]
