"""Checks that an expansion adds something to its base kit, and stacks with it."""

from printkit.labels import Kind
from printkit.layout.inspection import Inspection
from printkit.layout.project import Base
from printkit.layout.settings import GEOMETRY


def check_expansion(inspection: Inspection, base: Base) -> None:
    for name in GEOMETRY:
        inspection.need(
            inspection.layout.value_of(name) == base.manifest.settings_of_cards(Kind.PUNCH).value_of(name),
            f"{name} differs from the base kit's, so the cards wouldn't stack.",
            "Remove this setting.",
            name,
            "expansion_of",
        )
    inspection.need(
        bool(inspection.project.new_cards),
        "The decks hold no card that the base kit lacks.",
        "Name your deck: decks: [my-deck.yaml].",
        "decks",
        "expansion_of",
    )
