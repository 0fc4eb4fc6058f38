"""A cutter finds a printed sheet in one of several ways. Each is an object here, with its marks, steps and checks."""

from printkit.layout.registration.corners import (
    FOUR_CORNERS,
    SQUARE_AND_TWO_CORNERS,
    Corners,
    in_inkscape,
    in_silhouette_studio,
)
from printkit.layout.registration.image import WholeImage
from printkit.layout.registration.jig import AnchoredJig, Jig
from printkit.layout.registration.targets import Service, Targets
from printkit.layout.registration.way import Registration
from printkit.layout.settings.layout import Layout
from printkit.layout.settings.machines import RegistrationName

REGISTRATIONS: dict[RegistrationName, Registration] = {
    "jig": Jig(),
    "anchored-jig": AnchoredJig(),
    "targets": Targets(),
    "service": Service(),
    "corners": Corners(SQUARE_AND_TWO_CORNERS, in_silhouette_studio),
    "four-corners": Corners(FOUR_CORNERS, in_silhouette_studio),
    "regmarks": Corners(SQUARE_AND_TWO_CORNERS, in_inkscape),
    "four-regmarks": Corners(FOUR_CORNERS, in_inkscape),
    "image": WholeImage(),
}


def registration_of(layout: Layout) -> Registration:
    return REGISTRATIONS[layout.profile.registration]
