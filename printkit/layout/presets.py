"""Fills in every `auto` from the cutter's profile and the materials."""

import math
from collections.abc import Callable
from typing import Any

from printkit.errors import Place, Problems, place_of, quoted, suggest
from printkit.game.codes import SPACE
from printkit.layout.models import Layout, Profile, Stock
from printkit.layout.values import AUTO
from printkit.spelling import folded, match

_BOTTOM_WEB = 3.0
_MATERIAL_SYNONYMS = {"cardstock": "card", "paper": "card", "ply": "plywood", "plexiglass": "acrylic", "teflon": "ptfe"}


def inherit_profiles(profiles: dict[str, dict[str, Any]], problems: Problems) -> dict[str, dict[str, Any]]:
    """Each profile with the keys of the one it extends, which is `generic` if it names none."""
    whole = {}
    for name, own in profiles.items():
        chain, merged = [name], dict(own)
        while chain[-1] != "generic":
            typed = profiles[chain[-1]].get("extends", "generic")
            parent = match(typed, profiles) if isinstance(typed, str) else "generic"  # validation refuses a list
            if parent is None or parent in chain:
                remedy = suggest(str(typed), [each for each in profiles if each not in chain])
                problems.add(f"The profile {quoted(name)} can't extend {quoted(typed)}.", remedy, place_of(typed))
                parent = "generic"
            chain.append(parent)
            merged = profiles[parent] | merged
        whole[name] = merged
    return whole


def resolve(layout: Layout, problems: Problems, blame: Callable[..., Place | None]) -> Layout:
    cutter = layout.cutter
    name = match(cutter.profile, layout.profiles)
    if name is None:
        remedy = suggest(cutter.profile.lower(), layout.profiles)
        problems.add(f"{quoted(cutter.profile)} is not a cutter profile.", remedy, blame("cutter.profile"))
    profile = layout.profiles[name or "generic"]
    update: dict[str, Any] = {
        section: _stock(stock, layout, profile, problems, blame(f"{section}.material"))
        for section, stock in layout.stocks.items()
    }
    update["cutter"] = update["cutter"].model_copy(
        update={
            "profile": name or "generic",
            "bed": profile.bed if cutter.bed[0] == AUTO else cutter.bed,
            "formats": tuple(
                kind
                for kind in dict.fromkeys(profile.formats if "auto" in cutter.formats else cutter.formats)
                if kind != "auto"
            ),
        }
    )
    if layout.grid.first_row == AUTO:
        update["grid"] = layout.grid.model_copy(update={"first_row": lowest_first_row(layout)})
    return layout.model_copy(update=update)


def _stock(stock: Stock, layout: Layout, profile: Profile, problems: Problems, place: Place | None) -> Stock:
    typed = profile.board if folded(stock.material) == "auto" else stock.material
    name = match(typed, layout.materials) or _MATERIAL_SYNONYMS.get(folded(typed))
    if name is None:
        usable = [each for each, material in layout.materials.items() if not material.never_laser]
        problems.add(
            f"{quoted(typed)} is not a material.",
            f"{suggest(typed.lower(), usable)} Or add it under 'materials'.",
            place,
        )
        return stock
    material = layout.materials[name]
    # A blade removes nothing, and `cutter.kerf: 0` says that the cutter's software compensates, for every part.
    kerf = 0.0 if profile.tool == "blade" or layout.cutter.kerf == 0 else material.kerf
    return stock.model_copy(
        update={
            "material": name,
            "thickness": material.thickness if stock.thickness == AUTO else stock.thickness,
            "kerf": kerf if stock.kerf == AUTO else stock.kerf,
        }
    )


def lowest_first_row(layout: Layout) -> float:
    """The lowest place for the grid that puts an upside-down card's rows halfway between the holes."""
    height, pitch = layout.card.size[1], layout.grid.pitch[1]
    lowest = height - _BOTTOM_WEB - layout.grid.hole[1] / 2 - (SPACE.rows - 1) * pitch
    halfway = (height - pitch / 2) / 2
    return max(0.0, round(halfway + math.floor((lowest - halfway) / (pitch / 2)) * pitch / 2, 4))
