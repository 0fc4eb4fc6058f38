"""This module makes a project of a kit that is built already, to draw cards that fit it."""

from collections.abc import Iterable, Sequence

from printkit import resources
from printkit.errors import Problems
from printkit.game.cards import Catalog
from printkit.layout.fonts import font_files
from printkit.layout.kinds.choice import kind_of, owned
from printkit.layout.kinds.inheritance import inherited_settings
from printkit.layout.kits.manifest import record_layout
from printkit.layout.kits.stored import StoredKit
from printkit.layout.language_codes import built_in_language
from printkit.layout.languages import ENGLISH, text_file
from printkit.layout.loader import load_project
from printkit.layout.presets import resolve, unresolved, with_cut_files
from printkit.layout.project import Project
from printkit.layout.reading.overrides import Overrides, read_overrides
from printkit.layout.reading.places import Places
from printkit.layout.reading.shaper import PlainData, Shaper, entries, merge
from printkit.layout.reading.source import Reading
from printkit.layout.settings.layout import Layout, LayoutFile

_MACHINES = {"paper", "printer", "cutter"}


def another_machine(profile: str) -> dict[str, object]:
    """Returns the settings that name a cutter, and forget all that a kit has recorded of its own."""
    automatic = {f"cutter.{key}": "auto" for key in ("material", "thickness", "kerf", "bed", "formats")}
    return automatic | {"cutter.profile": profile, "cutter.scale": ["100%", "100%"], "cutter.print_then_cut": False}


def project_of_kit(kit: StoredKit, layout: Layout, machines: Overrides = ()) -> Project:
    """Returns a project with one of the kit's layouts. `machines` may change its paper, printer, cutter and film."""
    shaper = Shaper(LayoutFile, Problems(), Reading())
    typed = shaper.shape_all(read_overrides(machines))
    changes_the_cards = entries(typed, "punch").keys() - {"film", "print"}
    for name in typed.keys() - _MACHINES - (set() if changes_the_cards else {"punch"}):
        shaper.problems.add(
            f"A reprint keeps the kit's '{name}', so that the new cards match the old.",
            "Set only paper, punch.film, and the keys of printer and cutter, here.",
            shaper.places.of_key(name),
        )
    shaper.problems.raise_any()
    language = built_in_language(layout.language)
    newer_words, _ = text_file(resources.TEXTS / f"{language}.yaml" if language else ENGLISH, Reading())
    recorded = record_layout(unresolved(layout) if typed else layout)
    newer: PlainData = {"text": {**newer_words.text}}
    if "cutter" in typed:  # which may name a profile or a material that came after the kit
        newer |= inherited_settings(load_project().layout, ["materials", "profiles"])
    changed = shaper.validate(Layout, merge(merge(newer, recorded), typed))
    changed = changed and resolve(with_cut_files(changed, shaper), shaper.problems, shaper.places)
    shaper.problems.raise_any()
    assert changed is not None
    fonts = font_files(layout.fonts, _holders_of_fonts(kit, layout), Places(), Reading())
    return Project(changed, kit.manifest.catalog, fonts, kind_of(kit), shaper.places)


def _holders_of_fonts(kit: StoredKit, layout: Layout) -> Sequence[StoredKit]:
    """Returns the kits to look in for a layout's fonts. The bases are opened only if the layout is one of theirs."""
    names = (layout.fonts.file(role) for role in layout.fonts.by_role)
    has_them = all(name in kit.manifest.checksums for name in names if "/" in name)
    return [kit] if has_them else owned(kit).kits


def check_numbers(catalog: Catalog, numbers: Iterable[int]) -> None:
    problems = Problems()
    for number in numbers:
        if number not in catalog.by_number and number not in catalog.by_verification_number:
            remedy = "Give a criteria card's number, or one from a Verification card's back."
            problems.add(f"The kit has no card with the number {number}.", remedy)
    problems.raise_any()
