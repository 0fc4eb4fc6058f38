"""This module follows `extends`, applies `--set`, and gathers the decks, words and fonts that a layout names."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from printkit import limits, resources
from printkit.errors import Place, Problem, Problems, is_the_users, refuse
from printkit.layout.decks.card_numbers import assemble
from printkit.layout.decks.deck_files import DeckSource, load_deck
from printkit.layout.decks.drafts import Deck
from printkit.layout.kinds.choice import kind_asked_for
from printkit.layout.languages import doubts_about_words, read_words
from printkit.layout.presets import inherit_profiles, resolve
from printkit.layout.project import Project
from printkit.layout.reading.overrides import Overrides, read_overrides
from printkit.layout.reading.paths import is_file, locate, typed_path
from printkit.layout.reading.places import KeyPath
from printkit.layout.reading.shaper import PlainData, Shaper, entries, merge
from printkit.layout.reading.source import Reading
from printkit.layout.reading.trees import Tree
from printkit.layout.settings.appearance import FontRole
from printkit.layout.settings.layout import Layout, LayoutFile
from printkit.spelling import folded, match


def load_project(
    source: str | Path = "default",
    settings: Overrides = (),
    reading: Reading | None = None,
    deck: DeckSource | None = None,
) -> Project:
    """Reads a layout. `deck` is one more deck to read beside the layout's own."""
    reading = reading or Reading()
    problems = Problems()
    default, own = _layers(locate(source, resources.LAYOUTS, "layout"), reading)
    with problems.gathering():
        own += read_overrides(settings)
    typed = _Typed(default, own, deck)
    return replace(_project(typed, Shaper(LayoutFile, problems, reading)), without=typed.without)


@dataclass(frozen=True)
class _Typed:
    """This class holds all that a project is read from."""

    default: list[Tree]
    own: list[Tree]
    deck: DeckSource | None

    def without(self, key: KeyPath) -> Project:
        return _project(self, Shaper(LayoutFile, Problems(), Reading(), ignored=key))


def _project(typed: _Typed, shaper: Shaper) -> Project:
    problems = shaper.problems
    places = shaper.places
    defaults = shaper.shape_all(typed.default)
    own = shaper.shape_all(typed.own)
    kind = kind_asked_for(own, places, shaper.reading)
    data = merge(merge(defaults, kind.inherited(keeps_language="language" not in own)), own)
    names = data.get("decks") if kind.needs_decks else own.get("decks")
    decks = _decks(names, typed.deck, shaper)
    with problems.gathering():
        data = merge(read_words(data, places, decks, shaper.reading), data)
    layout = resolve(_with_cut_files(_validated(data, shaper), shaper), problems, places)
    fonts = _fonts(layout, shaper)
    captions = {typed: places.phrase(text, "captions", typed) for typed, text in layout.captions.items()}
    with problems.gathering():
        catalog = assemble(decks, captions, kind.holdings.known)
    problems.move_built_in_to(places.blame("decks", "expansion_of"))
    problems.raise_any()
    shaper.reading.warnings += doubts_about_words(layout, places, decks, shaper.reading)
    asked_for = frozenset(card.number for deck in decks for card in deck.cards)
    return Project(layout, catalog, fonts, kind, places, asked_for, tuple(shaper.reading.warnings))


def _with_cut_files(layout: Layout, shaper: Shaper) -> Layout:
    """Gives cut files to someone who names a cutter, even on top of a layout for scissors."""
    if layout.cutter.formats or not is_the_users(shaper.places.blame("cutter.profile")):
        return layout
    place = shaper.places.blame("cutter.formats")
    if is_the_users(place):
        message = "A cutter is named, but no cut files are written, since cutter.formats is none."
        shaper.reading.warnings.append(Problem(message, "Remove this setting to get them.", place))
        return layout
    return layout.with_settings("cutter", formats=("auto",))


def _validated(data: PlainData, shaper: Shaper) -> Layout:
    for name in ("profiles", "materials"):
        if len(entries(data, name)) > limits.PRESETS:
            message = f"There are more {name} than the limit of {limits.PRESETS}."
            raise refuse(message, "Keep those that you use.", shaper.places.of_key(name))
    profiles = inherit_profiles(entries(data, "profiles"), shaper.problems, shaper.places)
    layout = shaper.validate(LayoutFile, {"text": {}, **data, "profiles": profiles})
    if layout is None:
        shaper.problems.raise_any()
    assert layout is not None
    return layout


def _layers(path: Path, reading: Reading) -> tuple[list[Tree], list[Tree]]:
    """Returns the presets with the default layout, and the files that build on them, the most general first."""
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
        parent = next(
            (value for key, value in trees[-1].pairs or [] if folded(key.text) in ("extends", "extend")), None
        )
        named_at = parent.place if parent else None
        path = default
        if parent and parent.text:
            path = reading.locate(parent.text.strip(), resources.LAYOUTS, "layout", named_at)


def _decks(names: object, extra: DeckSource | None, shaper: Shaper) -> list[Deck]:
    listed = names[: limits.DECKS] if isinstance(names, list) else [names]
    sources: list[tuple[DeckSource, Place | None]] = [
        (name, shaper.places.of_value("decks", index)) for index, name in enumerate(listed) if isinstance(name, str)
    ]
    if extra is not None:
        sources.append((extra, None))
    decks: dict[Path | None, Deck] = {}
    for source, place in sources:
        with shaper.problems.gathering():
            path = None
            if not isinstance(source, Mapping):
                path = shaper.reading.locate(source, resources.DECKS, "deck", place).resolve()
            if path not in decks:
                deck = load_deck(source, shaper.reading, place)
                is_taken = any(other.name == deck.name for other in decks.values())
                decks[path] = replace(deck, name=f"{deck.name} ({len(decks) + 1})") if is_taken else deck
    return list(decks.values())


def _fonts(layout: Layout, shaper: Shaper) -> dict[FontRole, Path]:
    files = {}
    for role, name in layout.fonts.by_role.items():
        place = shaper.places.of_value("fonts", role)
        bundled = match(name, [font.name for font in resources.FONTS.glob("*.ttf")])
        files[role] = resources.FONTS / bundled if bundled else typed_path(layout.fonts.file(role), place)
        shaper.reading.files.append(files[role])
        if not is_file(files[role]):
            remedy = "Give the path of a .ttf, .otf or .ttc file."
            shaper.problems.add(f"There is no font file {files[role]}.", remedy, place)
    return files
