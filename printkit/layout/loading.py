"""Follows `extends`, applies `--set`, and gathers the decks, words and fonts that a layout names."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from printkit import limits, resources
from printkit.errors import Phrase, Place, Problems, place_of, quoted, refuse, suggest
from printkit.layout.decks import Deck, read_deck
from printkit.layout.manifest import read_manifest, record_layout
from printkit.layout.models import Layout, LayoutFile, TextFile
from printkit.layout.numbering import assemble
from printkit.layout.presets import inherit_profiles, resolve
from printkit.layout.project import Base, Project, blame
from printkit.layout.shaping import Shaper, merge
from printkit.layout.source import Reading, Tree, parse, unquoted
from printkit.spelling import folded, match

Settings = Iterable[str] | Mapping[str, object]
# An expansion prints like its base kit unless it says otherwise.
_FROM_THE_BASE = ("paper", "printer", "card", "grid", "punch", "criteria", "colors", "mono_colors", "look")


def locate(name: str | Path, bundled: Path, what: str, named_at: Place | None = None) -> Path:
    """A built-in by its name, or a file relative to the one that names it."""
    path = _path(str(name), named_at)
    if isinstance(name, str) and (builtin := match(name, resources.names_in(bundled))) and not os.path.isfile(path):  # noqa: PTH113
        return bundled / f"{builtin}.yaml"
    for candidate in (str(path), f"{path}.yaml", f"{path}.yml", f"{path}.txt"):  # Notepad adds .txt unasked
        if os.path.isfile(candidate):  # noqa: PTH113 (Path.is_file raises on names that are too long)
            return Path(candidate)
    remedy = f"Check the path, or name a built-in. {suggest(Path(name).stem.lower(), resources.names_in(bundled))}"
    raise refuse(f"There is no {what} {quoted(name)}: looked for {path}.", remedy, named_at)


def _path(name: str, named_at: Place | None) -> Path:
    typed = name.replace("\\", "/") if named_at else name
    return (named_at.folder if named_at else Path()) / os.path.expanduser(typed.replace("\0", ""))  # noqa: PTH111


def load_project(
    source: str | Path = "default",
    settings: Settings = (),
    reading: Reading | None = None,
    deck: str | Path | None = None,
) -> Project:
    """`deck` is one more deck to read beside the layout's own."""
    reading, problems = reading or Reading(), Problems()
    shaper = Shaper(LayoutFile, problems, reading)
    layers = _layers(locate(source, resources.LAYOUTS, "layout"), reading)
    with problems.gathering():
        layers += _overrides(settings)
    shaped = [shaper.shape(tree) for tree in layers]
    data: dict[str, Any] = {}
    for layer in shaped:
        data = merge(data, layer)
    base = _base(data.get("expansion_of"), reading)
    if base:
        recorded = record_layout(base.manifest.settings)
        data = {name: recorded[name] for name in _FROM_THE_BASE}
        if match(recorded["language"], resources.names_in(resources.TEXTS)):
            data["language"] = recorded["language"]
        data = merge(merge(shaped[0], merge(shaped[1], shaped[2])), data)
        for layer in shaped[3:]:
            data = merge(data, layer)

    decks = _decks(data.get("decks"), deck, reading, problems)
    with problems.gathering():
        data = merge(_words(data, decks, reading), data)
    data["profiles"] = inherit_profiles(data["profiles"], problems)
    layout = shaper.validate(LayoutFile, {"text": {}} | data)
    if layout is None:
        problems.raise_any()
    assert layout is not None
    resolved = resolve(layout, problems, partial(blame, shaper.places))
    fonts = _fonts(resolved, reading, problems)
    with problems.gathering():
        catalog = assemble(decks, layout.captions, base.manifest.catalog if base else None)
    problems.raise_any()
    return Project(resolved, catalog, fonts, base, shaper.places, tuple(reading.warnings))


def _layers(path: Path, reading: Reading) -> list[Tree]:
    """The files that make up a layout, the most general first: two of presets, the default, and the rest."""
    default = resources.LAYOUTS / "default.yaml"
    chain: list[Path] = []
    trees: list[Tree] = []
    named_at = None
    while True:
        if path.resolve() in [each.resolve() for each in chain]:
            cycle = " -> ".join(each.name for each in (*chain, path))
            raise refuse(
                f"'extends' goes round in a cycle: {cycle}.", "Extend a built-in layout, such as default.", named_at
            )
        if len(chain) > limits.EXTENDS_DEPTH:
            raise refuse(
                f"'extends' goes deeper than the limit of {limits.EXTENDS_DEPTH} files.", "Merge some.", named_at
            )
        chain.append(path)
        trees.append(reading.tree(path, named_at))
        if path == default:
            return [reading.tree(resources.PRESETS / f"{name}.yaml") for name in ("materials", "profiles")] + trees[
                ::-1
            ]
        parent = next((value for key, value in trees[-1].pairs or [] if folded(key) in ("extends", "extend")), None)
        named_at = parent.place if parent else None
        path = locate(parent.text.strip(), resources.LAYOUTS, "layout", named_at) if parent and parent.text else default


def _overrides(settings: Settings) -> list[Tree]:
    if isinstance(settings, Mapping):
        settings = [
            f"{key}={value if isinstance(value, str | Path) else json.dumps(value)}" for key, value in settings.items()
        ]
    trees = []
    for setting in settings:
        key, equals, value = (part.strip() for part in setting.partition("="))
        place = Place(f"--set {key}")
        if not equals or not key:
            raise refuse(
                f"{quoted(setting)} is not KEY=VALUE.", "Write it like --set cutter.kerf=0.15mm.", Place("--set")
            )
        if folded(key) == "extends":
            raise refuse("'extends' can't be set from outside a file.", "Name that layout in the command.", place)
        structured = value.startswith("[") or (value.startswith("{") and ":" in value)
        tree = parse(value, place) if structured else Tree(place, unquoted(value))
        trees.append(Tree(place, pairs=[(Phrase.at(key, place), tree)]))
    return trees


def _base(name: object, reading: Reading) -> Base | None:
    if not isinstance(name, str):
        return None
    folder = _path(name, place_of(name))
    if folder.parent.resolve() == resources.LAYOUTS:  # a built-in expansion means the kit in the current folder
        folder = Path(folder.name)
    reading.files.append(folder / "manifest.json")
    manifest = read_manifest(folder, place_of(name))
    if manifest.expansion_of or {"punch", "verification"} & set(manifest.left_out):
        raise refuse(
            f"The kit in {folder} is not a whole box.",
            "Name a kit that has its punch and Verification cards.",
            place_of(name),
        )
    return Base(folder, manifest)


def _decks(names: object, extra: str | Path | None, reading: Reading, problems: Problems) -> list[Deck]:
    listed = [name for name in (names if isinstance(names, list) else [names]) if isinstance(name, str)]
    decks: dict[Path, Deck] = {}
    for name in [*listed[: limits.DECKS], *([extra] if extra else [])]:
        with problems.gathering():
            path = locate(name, resources.DECKS, "deck", place_of(name))
            if path.resolve() not in decks:
                deck = read_deck(reading.tree(path, place_of(name)), path.stem, reading)
                taken = any(other.name == deck.name for other in decks.values())
                decks[path.resolve()] = replace(deck, name=f"{deck.name} ({len(decks) + 1})") if taken else deck
    return list(decks.values())


def _words(data: dict[str, Any], decks: list[Deck], reading: Reading) -> dict[str, Any]:
    """The printed words of the layout's language. Every entry that English has must be there."""
    problems = Problems()
    english = _text_file(resources.TEXTS / "en.yaml", reading)
    language = str(data["language"]) if isinstance(data["language"], str) else "en"
    language = {"english": "en", "french": "fr", "francais": "fr", "german": "de", "deutsch": "de"}.get(
        folded(language), language
    )
    path = locate(language, resources.TEXTS, "language", place_of(data["language"]))
    chosen = english if path == resources.TEXTS / "en.yaml" else _text_file(path, reading)
    own = data.get("text", {})
    for key, text in (chosen.text | own).items():
        if key not in english.text:
            problems.add(
                f"{quoted(key)} is not a printed text.",
                suggest(key, english.text) or "See text/en.yaml.",
                place_of(text),
            )
    place = replace(place_of(next(iter(chosen.text.values()), None)) or Place(str(path)), line=0)
    for key in english.text.keys() - chosen.text.keys() - own.keys():
        problems.add(f"The entry text.{key} is missing.", f"Translate: {english.text[key]}", place)
    standard = [phrase for deck in decks if deck.name == "standard" for phrase in deck.phrases]
    for phrase in standard if chosen is not english else []:
        if phrase not in chosen.captions and phrase not in data.get("captions", {}):
            problems.add(f"The entry for the caption '{phrase}' is missing.", "Add it under 'captions'.", place)
    problems.found.sort(key=lambda problem: problem.message)
    problems.raise_any()
    return {"text": chosen.text, "captions": chosen.captions}


def _text_file(path: Path, reading: Reading) -> TextFile:
    shaper = Shaper(TextFile, Problems(), reading)
    file = shaper.validate(TextFile, shaper.shape(reading.tree(path)))
    shaper.problems.raise_any()
    assert file is not None
    return file


def _fonts(layout: Layout, reading: Reading, problems: Problems) -> dict[str, Path]:
    files = {}
    for role, name in layout.fonts:
        bundled = match(name, [font.name for font in resources.FONTS.glob("*.ttf")])
        files[role] = resources.FONTS / bundled if bundled else _path(name, place_of(name))
        reading.files.append(files[role])
        if not os.path.isfile(files[role]):  # noqa: PTH113
            problems.add(
                f"There is no font file {files[role]}.", "Give the path of a TrueType (.ttf) file.", place_of(name)
            )
    return files
