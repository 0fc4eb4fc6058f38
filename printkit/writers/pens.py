"""A cut sheet painted the way a cutter's profile asks."""

from collections.abc import Iterator

from printkit.drawing.items import Drawing, Role, Shape
from printkit.drawing.pieces import CutSheet
from printkit.layout.models import Profile


def layers(sheet: CutSheet, profile: Profile) -> Iterator[tuple[Role, list[Shape]]]:
    """The roles that the profile keeps, in cutting order, with a shape for each cut."""
    for role, cuts in sheet.cuts.items():
        if cuts and (color := getattr(profile, role.value)):
            fill, stroke = (color, "") if role is Role.ENGRAVE else ("", color)
            yield role, [Shape(cut.contours, fill, stroke, profile.stroke, role=role) for cut in cuts]


def hairline_drawing(sheet: CutSheet, profile: Profile) -> Drawing:
    return Drawing.of(sheet.size, (shape for _, shapes in layers(sheet, profile) for shape in shapes))
