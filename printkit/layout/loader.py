"""Follows `extends`, applies `--set`, and gathers the decks, words and fonts that a layout names."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache, partial, reduce
from pathlib import Path

from printkit import limits, resources
from printkit.errors import Problems, place_of, refuse
from printkit.layout.built_kits import inherited
from printkit.layout.decks.card_numbers import assemble
from printkit.layout.decks.deck_files import Deck, read_deck
from printkit.layout.decks.recorded import record_decks
from printkit.layout.kits.manifest import MANIFEST, Manifest, RecordedLayout, read_manifest
from printkit.layout.languages import read_words
from printkit.layout.presets import inherit_profiles, resolve
from printkit.layout.project import Base, Project, blame
from printkit.layout.reading.overrides import Overrides, read_overrides
from printkit.layout.reading.paths import is_file, locate, typed_path
from printkit.layout.reading.shaper import KeyPath, PlainData, Shaper, entries, merge
from printkit.layout.reading.source import Reading, tree_of
from printkit.layout.reading.trees import Tree
from printkit.layout.reading.values import FLAG, BadValue
from printkit.layout.settings.appearance import FontRole
from printkit.layout.settings.layout import Layout, LayoutFile
from printkit.layout.settings.retail import RETAIL
from printkit.spelling import folded, match

DeckSource = str | Path | Mapping[str, object]


def load_project(
    source: str | Path = "default",
    settings: Overrides = (),
    reading: Reading | None = None,
    deck: DeckSource | None = None,
) -> Project:
    """`deck` is one more deck to read beside the layout's own."""
    reading = reading or Reading()
    problems = Problems()
    default, own = _layers(locate(source, resources.LAYOUTS, "layout"), reading)
    with problems.gathering():
        own += read_overrides(settings)

    def without(key: KeyPath) -> Project:
        return _project(default, own, deck, Reading(), Problems(), key)

    return replace(_project(default, own, deck, reading, problems), without=without)


def _project(
    default: list[Tree],
    own: list[Tree],
    deck: DeckSource | None,
    reading: Reading,
    problems: Problems,
    ignored: KeyPath = (),
) -> Project:
    shaper = Shaper(LayoutFile, problems, reading, ignored=ignored)
    nothing = PlainData()
    defaults, typed = (reduce(merge, map(shaper.shape, trees), nothing) for trees in (default, own))
    base = _base(typed.get("expansion_of"), reading)
    if base and base.folder:  # a kit in a folder of that name wins over the bought box
        typed.pop("retail", None)
    if base and base.folder and _is_set(typed.get("top_up")):
        base = replace(base, is_topped_up=True)
    data = merge(merge(defaults, inherited(base, "language" not in typed) if base else {}), typed)
    names = [] if base and base.is_topped_up and "decks" not in typed else data.get("decks")
    decks = _decks(names, deck, reading, problems)
    base = base and replace(base, asked_for=frozenset(card.number for each in decks for card in each.cards))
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
    problems.move_built_in_to(blame(shaper.places, "decks", "expansion_of"))
    problems.raise_any()
    return Project(resolved, catalog, fonts, base, shaper.places, tuple(reading.warnings))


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


def _is_set(flag: object) -> bool:
    with suppress(BadValue):  # refused later, with its line
        return flag is not None and bool(FLAG.read(flag))
    return False


def _base(name: object, reading: Reading) -> Base | None:
    if not isinstance(name, str):
        return None
    folder = typed_path(name, place_of(name))
    if folder.parent.resolve() == resources.LAYOUTS:  # a built-in expansion means the kit in the current folder
        folder = Path(folder.name)
    reading.files.append(folder / MANIFEST)
    if folded(name) == RETAIL and not is_file(folder / MANIFEST):
        return _bought_box()
    manifest = read_manifest(folder, place_of(name))
    if manifest.expansion_of or {"punch", "verification"} & set(manifest.left_out):
        raise refuse(
            f"The kit in {folder} is not a whole box.",
            "Name a kit that has its punch and Verification cards.",
            place_of(name),
        )
    return Base(folder, manifest)


@cache
def _bought_box() -> Base:
    standard = load_project(settings=["criteria.size=[88mm, 57mm]"])
    settings = {name: getattr(standard.layout, name) for name in Layout.model_fields}
    layout = RecordedLayout.model_construct(**settings, decks=record_decks(standard.catalog))
    return Base(None, Manifest(format=resources.FORMAT, layout=layout, files=(), parts=(), documents={}, checksums={}))


def _decks(names: object, extra: DeckSource | None, reading: Reading, problems: Problems) -> list[Deck]:
    listed = [name for name in (names if isinstance(names, list) else [names]) if isinstance(name, str)]
    decks: dict[Path | None, Deck] = {}
    for name in [*listed[: limits.DECKS], *([] if extra is None else [extra])]:
        with problems.gathering():
            path = (
                None if isinstance(name, Mapping) else locate(name, resources.DECKS, "deck", place_of(name)).resolve()
            )
            if path not in decks:
                deck = load_deck(name, reading)
                taken = any(other.name == deck.name for other in decks.values())
                decks[path] = replace(deck, name=f"{deck.name} ({len(decks) + 1})") if taken else deck
    return list(decks.values())


def load_deck(source: DeckSource, reading: Reading) -> Deck:
    if isinstance(source, Mapping):
        return read_deck(tree_of(source, "deck"), "deck", reading)
    path = locate(source, resources.DECKS, "deck", place_of(source))
    tree = reading.tree(path, place_of(source))
    return _bundled_deck(tree, path.stem) if tree.place.bundled else read_deck(tree, path.stem, reading)


@lru_cache(maxsize=8)
def _bundled_deck(tree: Tree, name: str) -> Deck:
    return read_deck(tree, name, Reading())


def _fonts(layout: Layout, reading: Reading, problems: Problems) -> dict[FontRole, Path]:
    files = {}
    for role, name in layout.fonts.by_role.items():
        bundled = match(name, [font.name for font in resources.FONTS.glob("*.ttf")])
        files[role] = resources.FONTS / bundled if bundled else typed_path(layout.fonts.file(role), place_of(name))
        reading.files.append(files[role])
        if not is_file(files[role]):
            problems.add(
                f"There is no font file {files[role]}.", "Give the path of a .ttf, .otf or .ttc file.", place_of(name)
            )
    return files
