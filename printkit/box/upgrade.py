"""A manifest of format 1, brought to today's format as its kit is opened. The kit's files are never changed."""

import re
from typing import Any

from printkit.box.manifest import BASE_COPY, FILM, MANIFEST_FORMAT, FileRole, Scope
from printkit.config.layout import Layout, may_be_automatic, resolve
from printkit.config.shaping import SourceMap
from printkit.errors import Problems
from printkit.text import bundled_file, language_code

Json = dict[str, Any]
_MATERIALS = {"transparency film": FILM, "printed card": "printed-card", "scrap card": "scrap-card"}
_STOCK_SECTIONS = {"tray": "tray", "cradle": "cradle", "machine-tile": "tile"}  # other parts take the cutter's
_TWO_SIDED = ("start-here", "verification")
# These put the cuts in the wrong place, so a new build takes today's profile instead.
_WRONG_REGISTRATIONS = {"inkcut": "jig", "k40": "jig", "inkscape-silhouette": "corners", "ponoko": "jig"}
# What a kit that lacks these settings was made with, which is not their default today.
_AS_IT_WAS: Json = {"grid": {"offset": 0}, "cutter": {"turn_sheets": False}}


def from_format_1(manifest: Json) -> Json:
    old = _completed(manifest["layout"])
    layout = _layout(old)
    documents = {}
    for file, role in _roles(manifest).items():
        document = manifest["documents"][file]
        document = document | {"settings": _completed(document.get("settings") or {})}
        made_with = _layout(old | document["settings"]) if document["settings"] else layout
        documents[file] = _document(document, role, made_with, layout)
    # Where puzzles have no number, their booklet counts from 1.
    puzzles = [{"number": place, **each} for place, each in enumerate(manifest.get("puzzles", ()), 1)]
    return manifest | {
        "format": MANIFEST_FORMAT,
        "scope": _scope(old, layout, manifest["checksums"]),
        "layout": old | _changes(layout),
        "documents": documents,
        "puzzles": puzzles,
    }


def _completed(sections: Json) -> Json:
    return sections | {name: values | sections[name] for name, values in _AS_IT_WAS.items() if name in sections}


def _scope(old: Json, layout: Layout, files: Json) -> Scope:
    if not old.get("expansion_of"):
        return Scope.BOX
    if layout.fits_a_bought_box and BASE_COPY not in files:  # a base kit's folder may be called retail too
        return Scope.RETAIL
    return Scope(old.get("more") or (Scope.TOP_UP if old.get("top_up") else Scope.EXPANSION))


def _layout(old: Json) -> Layout:
    layout = Layout.model_validate({name: old[name] for name in Layout.model_fields if name in old})
    bundled = bundled_file(language_code(layout.language))
    english = bundled_file("en").text
    usual = english | bundled.text
    advice = {words: key for key, words in english.items() if key.startswith("advice_")}
    changes = {
        "text": {key: words for key, words in layout.text.items() if key in usual and words != usual[key]},
        "captions": {key: words for key, words in layout.captions.items() if words != bundled.captions.get(key)},
        "profiles": {
            name: profile.model_copy(update={"advice": advice.get(profile.advice, profile.advice)})
            for name, profile in layout.profiles.items()
        },
        "automatic": _left_to_printkit(layout),
    }
    return layout.model_copy(update=changes)


def _changes(layout: Layout) -> Json:
    return layout.model_dump(mode="json", include={"text", "captions", "profiles", "automatic"})


def _left_to_printkit(layout: Layout) -> tuple[str, ...]:
    """Format 1 doesn't say what was on `auto`, so a setting counts as that if `auto` comes to the recorded figure."""
    target = resolve(layout, Problems(), SourceMap())
    names = []
    for name, auto in may_be_automatic(layout).items():
        section, key = name.split(".")
        trial = layout.with_settings(section, **{key: auto})
        if resolve(trial, Problems(), SourceMap()) == target:
            layout = trial
            names.append(name)
    wrong = (name for name, each in layout.profiles.items() if _WRONG_REGISTRATIONS.get(name) == each.registration)
    too_tight = (f"{name}.fit" for name in ("tray", "cradle") if layout.is_3d and layout.value_of(f"{name}.fit") == 0)
    return (*names, *too_tight, *(f"profiles.{name}" for name in wrong))


def _roles(manifest: Json) -> dict[str, FileRole]:
    roles = dict.fromkeys(manifest["documents"], FileRole.PAGES)
    roles |= {each["image"]: FileRole.IMAGE for each in manifest.get("print_then_cut") or () if each.get("image")}
    grids = {part["file"] for part in manifest["parts"] if part.get("side") == "grid"}
    for file, document in manifest["documents"].items():
        if document.get("material") and _MATERIALS.get(document["material"]) != FILM:
            roles[file] = FileRole.TRIMS if document.get("trims") else FileRole.CUTS
        if document.get("backs"):
            roles[document["backs"]] = FileRole.BACKS if file in grids else FileRole.OPTIONAL_BACKS
    return roles


def _document(old: Json, role: FileRole, made_with: Layout, layout: Layout) -> Json:
    document = old | {"role": role, "material": _MATERIALS.get(old.get("material", ""))}
    settings = old.get("settings") or {}
    if made_with is not layout:
        settings = settings | _changes(made_with)
    if found := re.fullmatch(r"([0-9.]+) mm (.+)", old.get("material", "")):
        choice = made_with.stock_choices[_STOCK_SECTIONS.get(old["job"], "cutter")]
        document |= {"thickness": float(found[1]), "material": found[2], "kerf": made_with.stock(choice).kerf}
    if role.is_printed:
        size = old["pages"][0]["size"]
        if made_with.printer.arrange == "sheets" and tuple(size) != made_with.paper_size:
            settings = settings | {"paper": size}  # which `--only` had changed without a record
        pages_to_a_sheet = 2 if made_with.printer.sides == "duplex" and old["job"] in _TWO_SIDED else 1
        sheets = 0 if role.is_backs else len(old["pages"]) // pages_to_a_sheet
        document.setdefault("work", {"sheets": sheets})
    return document | {"settings": settings or None}
