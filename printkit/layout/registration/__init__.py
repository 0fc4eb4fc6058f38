"""A cutter finds a printed sheet in one of several ways. Each is an object here, with its marks, steps and checks."""

from printkit.layout.registration.corners import Corners
from printkit.layout.registration.image import WholeImage
from printkit.layout.registration.jig import Jig
from printkit.layout.registration.targets import Targets
from printkit.layout.registration.way import Registration
from printkit.layout.settings.layout import Layout
from printkit.layout.settings.machines import RegistrationName

REGISTRATIONS: dict[RegistrationName, Registration] = {
    "jig": Jig(),
    "targets": Targets(),
    "corners": Corners(),
    "image": WholeImage(),
}


def registration_of(layout: Layout) -> Registration:
    return REGISTRATIONS[layout.profile.registration]
