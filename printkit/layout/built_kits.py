"""The settings of a kit that is built already, for the cards that must fit it: reprints and expansions."""

from collections.abc import Iterable
from functools import reduce
from pathlib import Path

from printkit import resources
from printkit.errors import Problems
from printkit.game.cards import Catalog
from printkit.game.labels import Kind
from printkit.layout.kits.manifest import Manifest, record_layout
from printkit.layout.languages import ENGLISH, LANGUAGE_NAMES, text_file
from printkit.layout.project import Base, Project
from printkit.layout.reading.overrides import Overrides, read_overrides
from printkit.layout.reading.shaper import PlainData, Shaper, merge
from printkit.layout.reading.source import Reading
from printkit.layout.settings.appearance import FontRole
from printkit.layout.settings.layout import Layout, LayoutFile
from printkit.spelling import folded, match

_PRINTING = ("paper", "printer")
_FROM_THE_BASE = (*_PRINTING, "card", "grid", "punch", "colors", "mono_colors", "look")
_FOR_A_TOP_UP = ("punch", "cutter", "materials", "profiles", "tile", "tray", "cradle", "card_box", "aid", "markers")


def project_of_kit(manifest: Manifest, folder: Path, layout: Layout, printing: Overrides = ()) -> Project:
    """`layout` is one of the manifest's. `printing` may change its paper and printer, and nothing else."""
    shaper = Shaper(LayoutFile, Problems(), Reading())
    nothing = PlainData()
    typed = reduce(merge, map(shaper.shape, read_overrides(printing)), nothing)
    for name in typed.keys() - _PRINTING:
        shaper.problems.add(
            f"A reprint keeps the kit's '{name}', so that the new cards match the old.",
            "Set only paper and the keys of printer here.",
            shaper.place((name,)),
        )
    shaper.problems.raise_any()
    language = _built_in_language(layout)
    newer_words = text_file(resources.TEXTS / f"{language}.yaml" if language else ENGLISH, Reading()).text
    changed = shaper.validate(Layout, merge(merge({"text": {**newer_words}}, record_layout(layout)), typed))
    shaper.problems.raise_any()
    assert changed is not None
    return Project(changed, manifest.catalog, _font_files(layout, folder), places=shaper.places)


def check_numbers(catalog: Catalog, numbers: Iterable[int]) -> None:
    problems = Problems()
    for number in numbers:
        if number not in catalog.by_number and number not in catalog.by_verification_number:
            remedy = "Give a criteria card's number, or one from a Verification card's back."
            problems.add(f"The kit has no card with the number {number}.", remedy)
    problems.raise_any()


def inherited(base: Base, keeps_language: bool) -> PlainData:
    """An expansion prints like its base kit's cards, unless it says otherwise."""
    cards = base.manifest.settings_of_cards(Kind.VERIFICATION)
    recorded = record_layout(cards)
    if base.folder is None:
        return {"criteria": recorded["criteria"]}
    data = {name: recorded[name] for name in _FROM_THE_BASE}
    if base.is_topped_up:  # its new parts must suit the same machines, and hold the same cards
        punch = record_layout(base.manifest.settings_of_cards(Kind.PUNCH))
        data |= {name: punch[name] for name in _FOR_A_TOP_UP}
    elif cards.cutter.print_then_cut:
        data |= {name: recorded[name] for name in ("cutter", "materials", "profiles")}
    data["criteria"] = record_layout(base.manifest.settings_of_cards(Kind.CRITERIA))["criteria"]
    data["fonts"] = {
        role: path.name if path.parent == resources.FONTS else f"{path.absolute()}{cards.fonts.which(role)}"
        for role, path in _font_files(cards, base.folder).items()
    }
    if _built_in_language(cards):
        data["language"] = recorded["language"]
    elif keeps_language:  # its file is not in the kit, but its words are
        data |= {"text": recorded["text"], "captions": recorded["captions"]}
    return data


def _built_in_language(layout: Layout) -> str | None:
    return match(LANGUAGE_NAMES.get(folded(layout.language), layout.language), resources.names_in(resources.TEXTS))


def _font_files(layout: Layout, folder: Path) -> dict[FontRole, Path]:
    names = {role: layout.fonts.file(role) for role in layout.fonts.by_role}
    return {role: folder / name if "/" in name else resources.FONTS / name for role, name in names.items()}
