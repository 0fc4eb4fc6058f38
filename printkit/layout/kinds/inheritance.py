"""This module turns the layout that a kit has recorded into settings for a new build to start from."""

from collections.abc import Iterable

from printkit.layout.kits.manifest import record_layout
from printkit.layout.presets import unresolved
from printkit.layout.reading.shaper import PlainData
from printkit.layout.settings.layout import Layout

WORDS = ("language", "text", "captions")
# A kit records its profiles. Older ones have these, whose registration put the cuts in the wrong place.
_WRONG_REGISTRATIONS = {"inkcut": "jig", "inkscape-silhouette": "corners", "ponoko": "jig"}


def inherited_settings(layout: Layout, names: Iterable[str]) -> PlainData:
    """Returns the sections with these names, as a user might have typed them."""
    profiles = {
        name: profile
        for name, profile in layout.profiles.items()
        if _WRONG_REGISTRATIONS.get(name) != profile.registration
    }
    recorded = record_layout(unresolved(layout).model_copy(update={"profiles": profiles}))
    return {name: recorded[name] for name in names}
