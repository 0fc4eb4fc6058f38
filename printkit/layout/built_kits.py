"""This module makes a project of a kit that is built already, to draw cards that fit it."""

from collections.abc import Iterable

from printkit import resources
from printkit.errors import Problems
from printkit.game.cards import Catalog
from printkit.layout.kinds.choice import kind_of
from printkit.layout.kits.manifest import record_layout
from printkit.layout.kits.stored import StoredKit, font_files_of
from printkit.layout.languages import ENGLISH, built_in_language, text_file
from printkit.layout.project import Project
from printkit.layout.reading.overrides import Overrides, read_overrides
from printkit.layout.reading.shaper import Shaper, merge
from printkit.layout.reading.source import Reading
from printkit.layout.settings.layout import Layout, LayoutFile

_PRINTING = ("paper", "printer")


def project_of_kit(kit: StoredKit, layout: Layout, printing: Overrides = ()) -> Project:
    """Returns a project with one of the manifest's layouts. `printing` may change its paper and its printer."""
    shaper = Shaper(LayoutFile, Problems(), Reading())
    typed = shaper.shape_all(read_overrides(printing))
    for name in typed.keys() - _PRINTING:
        shaper.problems.add(
            f"A reprint keeps the kit's '{name}', so that the new cards match the old.",
            "Set only paper and the keys of printer here.",
            shaper.places.of_key(name),
        )
    shaper.problems.raise_any()
    language = built_in_language(layout.language)
    newer_words, _ = text_file(resources.TEXTS / f"{language}.yaml" if language else ENGLISH, Reading())
    changed = shaper.validate(Layout, merge(merge({"text": {**newer_words.text}}, record_layout(layout)), typed))
    shaper.problems.raise_any()
    assert changed is not None
    return Project(changed, kit.manifest.catalog, font_files_of(layout, kit.home), kind_of(kit), shaper.places)


def check_numbers(catalog: Catalog, numbers: Iterable[int]) -> None:
    problems = Problems()
    for number in numbers:
        if number not in catalog.by_number and number not in catalog.by_verification_number:
            remedy = "Give a criteria card's number, or one from a Verification card's back."
            problems.add(f"The kit has no card with the number {number}.", remedy)
    problems.raise_any()
