"""Follows `extends`, applies `--set`, and gathers the decks, words and fonts that a layout names."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache, partial, reduce
from pathlib import Path

from printkit import limits, resources
from printkit.errors import Phrase, Place, Problems, place_of, quoted, refuse
from printkit.layout.appearance import FontRole
from printkit.layout.card_numbers import assemble
from printkit.layout.decks import Deck, read_deck
from printkit.layout.languages import read_words
from printkit.layout.manifest import MANIFEST, read_manifest, record_layout
from printkit.layout.paths import is_file, locate, typed_path
from printkit.layout.presets import inherit_profiles, resolve
from printkit.layout.project import Base, Project, blame
from printkit.layout.settings import Layout, LayoutFile
from printkit.layout.shaper import PlainData, Shaper, entries, merge
from printkit.layout.source import Reading, Tree, parse, unquoted
from printkit.spelling import folded, match

Overrides = Iterable[str] | Mapping[str, object]
# An expansion prints like its base kit unless it says otherwise.
_FROM_THE_BASE = ("paper", "printer", "card", "grid", "punch", "criteria", "colors", "mono_colors", "look")


def load_project(
    source: str | Path = "default",
    settings: Overrides = (),
    reading: Reading | None = None,
    deck: str | Path | None = None,
) -> Project:
    """`deck` is one more deck to read beside the layout's own."""
    reading, problems = reading or Reading(), Problems()
    shaper = Shaper(LayoutFile, problems, reading)
    default, own = _layers(locate(source, resources.LAYOUTS, "layout"), reading)
    with problems.gathering():
        own += _overrides(settings)
    nothing: PlainData = {}
    defaults, typed = (reduce(merge, map(shaper.shape, trees), nothing) for trees in (default, own))
    base = _base(typed.get("expansion_of"), reading)
    data = merge(merge(defaults, _inherited(base) if base else {}), typed)
    decks = _decks(data.get("decks"), deck, reading, problems)
    with problems.gathering():
        data = merge(read_words(data, decks, reading), data)
    for name in ("profiles", "materials"):
        if len(entries(data, name)) > limits.PRESETS:
            raise refuse(
                f"There are more {name} than the limit of {limits.PRESETS}.",
                "Keep those that you use.",
                shaper.place((name,)),
            )
    data["profiles"] = inherit_profiles(entries(data, "profiles"), problems)
    layout = shaper.validate(LayoutFile, {"text": {}, **data})
    if layout is None:
        problems.raise_any()
    assert layout is not None
    resolved = resolve(layout, problems, partial(blame, shaper.places))
    fonts = _fonts(resolved, reading, problems)
    with problems.gathering():
        catalog = assemble(decks, layout.captions, base.manifest.catalog if base else None)
    problems.raise_any()
    return Project(resolved, catalog, fonts, base, shaper.places, tuple(reading.warnings))


def _inherited(base: Base) -> PlainData:
    recorded = record_layout(base.manifest.layout)
    is_built_in = match(base.manifest.layout.language, resources.names_in(resources.TEXTS))
    return {name: recorded[name] for name in (*_FROM_THE_BASE, *(["language"] if is_built_in else []))}


def _layers(path: Path, reading: Reading) -> tuple[list[Tree], list[Tree]]:
    """The presets with the default layout, and the files that build on them, the most general first."""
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
            presets = [reading.tree(resources.PRESETS / f"{name}.yaml") for name in ("materials", "profiles")]
            return [*presets, trees.pop()], trees[::-1]
        parent = next((value for key, value in trees[-1].pairs or [] if folded(key) in ("extends", "extend")), None)
        named_at = parent.place if parent else None
        path = locate(parent.text.strip(), resources.LAYOUTS, "layout", named_at) if parent and parent.text else default


def _overrides(settings: Overrides) -> list[Tree]:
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
    folder = typed_path(name, place_of(name))
    if folder.parent.resolve() == resources.LAYOUTS:  # a built-in expansion means the kit in the current folder
        folder = Path(folder.name)
    reading.files.append(folder / MANIFEST)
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
                tree = reading.tree(path, place_of(name))
                deck = _bundled_deck(tree, path.stem) if tree.place.bundled else read_deck(tree, path.stem, reading)
                taken = any(other.name == deck.name for other in decks.values())
                decks[path.resolve()] = replace(deck, name=f"{deck.name} ({len(decks) + 1})") if taken else deck
    return list(decks.values())


@lru_cache(maxsize=8)
def _bundled_deck(tree: Tree, name: str) -> Deck:
    return read_deck(tree, name, Reading())


def _fonts(layout: Layout, reading: Reading, problems: Problems) -> dict[FontRole, Path]:
    files = {}
    for role, name in layout.fonts.by_role.items():
        bundled = match(name, [font.name for font in resources.FONTS.glob("*.ttf")])
        files[role] = resources.FONTS / bundled if bundled else typed_path(name, place_of(name))
        reading.files.append(files[role])
        if not is_file(files[role]):
            problems.add(
                f"There is no font file {files[role]}.", "Give the path of a TrueType (.ttf) file.", place_of(name)
            )
    return files
