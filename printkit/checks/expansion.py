"""Checks that an expansion adds something to its base kit, and stacks with it."""

from printkit.game.labels import Kind
from printkit.layout.inspection import Inspection
from printkit.layout.project import Base
from printkit.layout.settings.layout import GEOMETRY
from printkit.parts import parts_of


def check_expansion(inspection: Inspection, base: Base) -> None:
    for name in GEOMETRY:
        inspection.need(
            inspection.layout.value_of(name) == base.manifest.settings_of_cards(Kind.PUNCH).value_of(name),
            f"{name} differs from the base kit's, so the cards wouldn't stack.",
            "Remove this setting.",
            name,
            "expansion_of",
        )
    project = inspection.project
    if base.is_topped_up:
        parts = [part for part in parts_of(project) if not part.in_expansions]
        inspection.need(
            bool(project.new_cards or project.new_verification_cards or parts),
            f"The kit in {base.folder} lacks nothing.",
            "For more puzzles, run 'printkit puzzle new'.",
            "expansion_of",
        )
    else:
        inspection.need(
            bool(project.new_cards),
            "The decks hold no card that the base kit lacks.",
            "Name your deck: decks: [my-deck.yaml].",
            "decks",
            "expansion_of",
        )
