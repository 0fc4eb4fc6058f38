"""This module settles which profile and materials a layout means, and writes out every `auto`."""

from dataclasses import asdict

from pydantic import JsonValue

from printkit.errors import Place, Problem, Problems, is_the_users, quoted, suggest
from printkit.layout.reading.places import Places
from printkit.layout.reading.section import Section
from printkit.layout.reading.shaper import PlainData, Shaper, entries
from printkit.layout.settings.layout import Layout
from printkit.layout.settings.machines import Cutter
from printkit.layout.settings.parts import SlottedBox
from printkit.spelling import folded, match

_MACHINE_BLEED = 1.5
_FILM_READING_ERROR = 0.01  # of the proof, which measures film from its pixels
_MATERIAL_SYNONYMS = {"cardstock": "card", "paper": "card", "ply": "plywood", "plexiglass": "acrylic", "teflon": "ptfe"}


def inherit_profiles(profiles: PlainData, problems: Problems, places: Places) -> JsonValue:
    """Returns each profile with the keys of the one it extends, which is `generic` if it names none."""
    whole: PlainData = {}
    for name in profiles:
        chain = [name]
        merged = entries(profiles, name)
        while chain[-1] != "generic":
            typed = entries(profiles, chain[-1]).get("extends") or "generic"
            parent = match(typed, profiles) if isinstance(typed, str) else "generic"  # validation refuses a list
            if parent is None or parent in chain:
                remedy = suggest(str(typed), [each for each in profiles if each not in chain])
                place = places.of_value("profiles", chain[-1], "extends")
                problems.add(f"The profile {quoted(name)} can't extend {quoted(typed)}.", remedy, place)
                parent = "generic"
            chain.append(parent)
            merged = entries(profiles, parent) | merged
        whole[name] = merged
    return whole


def with_cut_files(layout: Layout, shaper: Shaper) -> Layout:
    """Gives cut files to someone who names a cutter, even on top of a layout for scissors."""
    if layout.cutter.formats or not is_the_users(shaper.places.blame("cutter.profile")):
        return layout
    place = shaper.places.blame("cutter.formats")
    if is_the_users(place):
        message = "A cutter is named, but no cut files are written, since cutter.formats is none."
        shaper.reading.warnings.append(Problem(message, "Remove this setting to get them.", place))
        return layout
    return layout.with_settings("cutter", formats=("auto",))


def with_the_slip_of_scrambled_film(layout: Layout, shaper: Shaper) -> Layout:
    """Lowers the tolerance of a built-in layout for slots, where scrambled film needs single holes instead."""
    grid = layout.grid
    webs = (pitch - hole for pitch, hole in zip(grid.pitch, grid.hole))
    slip = round(min(webs) / 2 - _FILM_READING_ERROR, 2)
    is_built_in = not is_the_users(shaper.places.blame("grid.tolerance", "grid.pitch", "grid.hole"))
    if not (layout.punch.film and grid.order == "scrambled" and is_built_in and slip < grid.tolerance):
        return layout
    message = f"Scrambled, these cells forgive a slip of {slip:g} mm instead of {grid.tolerance:g}."
    remedy = f"Set grid.tolerance to {slip:g} to accept that, or widen grid.pitch."
    shaper.reading.warnings.append(Problem(message, remedy, shaper.places.blame("grid.order")))
    return layout.with_settings("grid", tolerance=slip)


def resolve(layout: Layout, problems: Problems, places: Places) -> Layout:
    """Returns the layout with its figures written out, so that a manifest says what was used."""
    profile = match(layout.cutter.profile, layout.profiles)
    if profile is None:
        remedy = suggest(layout.cutter.profile.lower(), layout.profiles)
        problems.add(
            f"{quoted(layout.cutter.profile)} is not a cutter profile.", remedy, places.blame("cutter.profile")
        )
    layout = layout.with_settings("cutter", profile=profile or "generic")
    layout = _for_the_machine(layout)
    stocks = {}
    for name, choice in layout.stock_choices.items():
        usual = layout.profile.card if isinstance(choice, Cutter) else layout.profile.board
        typed = usual if folded(choice.material) == "auto" else choice.material
        material = _material(typed, layout, problems, places.blame(f"{name}.material"))
        stocks[name] = layout.stock(choice.model_copy(update={"material": material}))
    for name, stock in stocks.items():
        layout = layout.with_settings(name, **asdict(stock))
    layout = layout.with_settings("cutter", bed=layout.bed, formats=layout.cut_formats)
    layout = layout.with_settings("notes", size=layout.note_size)
    return layout.with_settings("grid", first_row=layout.first_row, offset=layout.grid_offset)


def unresolved(layout: Layout) -> Layout:
    """Puts `auto` back wherever it comes to the recorded figure, so that it follows a new cutter or paper."""
    target = resolve(layout, Problems(), Places())
    sections = {name: value for name, value in layout if isinstance(value, Section)}
    for name, section in sections.items():
        for key in (key for key, field in type(section).model_fields.items() if field.default == "auto"):
            automatic = getattr(type(section).model_validate({}), key)
            trial = layout.with_settings(name, **{key: automatic})
            if resolve(trial, Problems(), Places()) == target:
                layout = trial
    return layout


def _for_the_machine(layout: Layout) -> Layout:
    is_blade = layout.profile.tool == "blade"
    if layout.punch.openings == "auto":
        layout = layout.with_settings(
            "punch", openings="slots" if is_blade and layout.grid.order == "bands" else "holes"
        )
    for name, box in layout.stock_choices.items():
        if isinstance(box, SlottedBox):
            layout = layout.with_settings(name, **_style_and_material(box, is_blade))
    if layout.cutter.print_then_cut:
        sides = "fold" if layout.profile.prints_an_image else layout.printer.sides
        layout = layout.with_settings("printer", bleed=layout.printer.bleed or _MACHINE_BLEED, sides=sides)
    return layout


def _style_and_material(box: SlottedBox, is_blade: bool) -> dict[str, str]:
    has_no_material = folded(box.material) == "auto"
    style = box.style
    if style == "auto":
        style = "folded" if is_blade and has_no_material else "slotted"
    return {"style": style, "material": "card" if style == "folded" and has_no_material else box.material}


def _material(typed: str, layout: Layout, problems: Problems, place: Place | None) -> str:
    if name := match(typed, layout.materials) or _MATERIAL_SYNONYMS.get(folded(typed)):
        return name
    usable = [each for each, material in layout.materials.items() if not material.never_laser]
    remedy = f"{suggest(typed.lower(), usable)} Or add it under 'materials'."
    problems.add(f"{quoted(typed)} is not a material.", remedy, place)
    return "card"
