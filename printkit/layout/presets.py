"""Settles which profile and materials a layout means, and writes out every `auto`."""

from collections.abc import Callable
from dataclasses import asdict

from pydantic import JsonValue

from printkit.errors import Place, Problems, place_of, quoted, suggest
from printkit.layout.reading.shaper import PlainData, entries
from printkit.layout.settings.layout import Layout
from printkit.layout.settings.parts import SlottedBox
from printkit.spelling import folded, match

_MACHINE_BLEED = 1.5
_MATERIAL_SYNONYMS = {"cardstock": "card", "paper": "card", "ply": "plywood", "plexiglass": "acrylic", "teflon": "ptfe"}


def inherit_profiles(profiles: PlainData, problems: Problems) -> JsonValue:
    """Each profile with the keys of the one it extends, which is `generic` if it names none."""
    whole: PlainData = {}
    for name in profiles:
        chain = [name]
        merged = entries(profiles, name)
        while chain[-1] != "generic":
            typed = entries(profiles, chain[-1]).get("extends") or "generic"
            parent = match(typed, profiles) if isinstance(typed, str) else "generic"  # validation refuses a list
            if parent is None or parent in chain:
                remedy = suggest(str(typed), [each for each in profiles if each not in chain])
                problems.add(f"The profile {quoted(name)} can't extend {quoted(typed)}.", remedy, place_of(typed))
                parent = "generic"
            chain.append(parent)
            merged = entries(profiles, parent) | merged
        whole[name] = merged
    return whole


def resolve(layout: Layout, problems: Problems, blame: Callable[[str], Place | None]) -> Layout:
    """With the figures written out, so that a manifest says what was used."""
    profile = match(layout.cutter.profile, layout.profiles)
    if profile is None:
        remedy = suggest(layout.cutter.profile.lower(), layout.profiles)
        problems.add(f"{quoted(layout.cutter.profile)} is not a cutter profile.", remedy, blame("cutter.profile"))
    layout = _with(layout, "cutter", profile=profile or "generic")
    layout = _for_the_machine(layout)
    stocks = {}
    for name, choice in layout.stock_choices.items():
        material = _material(choice.material, layout, problems, blame(f"{name}.material"))
        stocks[name] = layout.stock(choice.model_copy(update={"material": material}))
    for name, stock in stocks.items():
        layout = _with(layout, name, **asdict(stock))
    layout = _with(layout, "cutter", bed=layout.bed, formats=layout.cut_formats)
    layout = _with(layout, "notes", size=layout.note_size)
    return _with(layout, "grid", first_row=layout.first_row, offset=layout.grid_offset)


def _for_the_machine(layout: Layout) -> Layout:
    is_blade = layout.profile.tool == "blade"
    if layout.punch.openings == "auto":
        layout = _with(layout, "punch", openings="slots" if is_blade and layout.grid.order == "bands" else "holes")
    for name, box in layout.stock_choices.items():
        if isinstance(box, SlottedBox):
            has_no_material = folded(box.material) == "auto"
            style = box.style if box.style != "auto" else "folded" if is_blade and has_no_material else "slotted"
            layout = _with(
                layout, name, style=style, material="card" if style == "folded" and has_no_material else box.material
            )
    if layout.cutter.print_then_cut:
        sides = "fold" if layout.profile.registration == "image" else layout.printer.sides  # it prints one side only
        layout = _with(layout, "printer", bleed=layout.printer.bleed or _MACHINE_BLEED, sides=sides)
    return layout


def _with(layout: Layout, section: str, **values: object) -> Layout:
    return layout.model_copy(update={section: getattr(layout, section).model_copy(update=values)})


def _material(typed: str, layout: Layout, problems: Problems, place: Place | None) -> str:
    if folded(typed) == "auto":
        typed = layout.profile.board
    if name := match(typed, layout.materials) or _MATERIAL_SYNONYMS.get(folded(typed)):
        return name
    usable = [each for each, material in layout.materials.items() if not material.never_laser]
    remedy = f"{suggest(typed.lower(), usable)} Or add it under 'materials'."
    problems.add(f"{quoted(typed)} is not a material.", remedy, place)
    return "card"
