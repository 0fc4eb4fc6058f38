"""This module follows `extends`, applies `--set`, and gathers the decks, words and fonts that a layout names."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from printkit import limits, resources
from printkit.errors import InputError, Place, Problems, refuse
from printkit.layout.decks.card_numbers import assemble
from printkit.layout.decks.deck_files import DeckSource, is_a_deck
from printkit.layout.fonts import font_files
from printkit.layout.kinds.choice import kind_asked_for
from printkit.layout.kits.stored import StoredKit, is_a_kit, path_of_kit
from printkit.layout.language_codes import language_code
from printkit.layout.languages import doubts_about_words, read_words
from printkit.layout.listed_decks import WantedDeck, chapters_of, decks_listed, load_decks, with_chapters
from printkit.layout.presets import inherit_profiles, resolve, with_cut_files, with_the_slip_of_scrambled_film
from printkit.layout.project import Project
from printkit.layout.reading.overrides import Overrides, read_overrides
from printkit.layout.reading.paths import is_file, locate
from printkit.layout.reading.places import KeyPath
from printkit.layout.reading.shaper import PlainData, Shaper, entries, merge
from printkit.layout.reading.source import Reading, tree_of
from printkit.layout.reading.trees import Tree
from printkit.layout.settings.layout import Layout, LayoutFile
from printkit.layout.starts import Start, start_again
from printkit.spelling import folded, match

LayoutSource = str | Path | Mapping[str, object]


def load_project(
    source: LayoutSource = "default",
    settings: Overrides = (),
    reading: Reading | None = None,
    deck: DeckSource | None = None,
    base: StoredKit | None = None,
) -> Project:
    """Reads a layout. `deck` is one more deck to read beside the layout's own, and `base` a kit to add to."""
    reading = reading or Reading()
    if isinstance(source, Mapping):
        tree = tree_of(source, "layout")
        default, own = _layers(_parent_of(tree, reading)[0], reading)
        own.append(tree)
    else:
        default, own = _layers(locate(source, resources.LAYOUTS, "layout"), reading)
    return _load(_Typed(default, own, None if deck is None else WantedDeck(deck), base), settings, reading)


def load_deck_for_kit(
    deck: DeckSource,
    settings: Overrides = (),
    base: StoredKit | None = None,
    first: int | None = None,
    reading: Reading | None = None,
) -> Project:
    """Reads a deck as an expansion of a kit, which is the one at hand unless `base` is given. `first` renumbers it."""
    reading = reading or Reading()
    default, own = _layers(resources.PRESETS / "expansion.yaml", reading)
    return _load(_Typed(default, own, WantedDeck(deck, first), base, needs_decks=False), settings, reading)


def deck_to_look_at(source: DeckSource) -> DeckSource | None:
    """Returns the deck that is meant, or None for a layout. With no kit to add to, night-shift means that deck."""
    name = match(source, resources.names_in(resources.DECKS)) if isinstance(source, str) else None
    if name and not is_file(str(source)) and not is_a_kit(path_of_kit(None)):
        return resources.DECKS / f"{name}.yaml"
    return source if not isinstance(source, str | Path) or is_a_deck(source) else None


def load_for_preview(source: str | Path, reading: Reading) -> Project:
    """Reads what `build` would. A deck that has no kit to add to is shown in a whole box."""
    with suppress(InputError):  # a file that can't be read must be watched all the same
        reading.files.append(locate(source, resources.LAYOUTS, "layout"))
    deck = deck_to_look_at(source)
    if deck is None:
        return load_project(source, reading=reading)
    if is_a_kit(path_of_kit(None)):
        return load_deck_for_kit(deck, reading=reading)
    return load_project(reading=reading, deck=deck)


def load_again(kit: StoredKit, settings: Overrides = ()) -> Project:
    """Reads the layout and the decks that a kit has recorded, to build some or all of it again."""
    reading = Reading()
    default, _ = _layers(resources.LAYOUTS / "default.yaml", reading)
    return _load(_Typed(default, [], earlier=kit, needs_decks=False), settings, reading)


@dataclass(frozen=True)
class _Typed:
    """This class holds all that a project is read from."""

    default: list[Tree]
    own: list[Tree]
    deck: WantedDeck | None = None
    base: StoredKit | None = None
    earlier: StoredKit | None = None  # whose recorded layout lies between the default and the user's own
    needs_decks: bool = True  # the default decks are read where no others are named

    def without(self, key: KeyPath) -> Project:
        return _project(self, Shaper(LayoutFile, Problems(), Reading(), ignored=key))


def _load(typed: _Typed, settings: Overrides, reading: Reading) -> Project:
    problems = Problems()
    with problems.gathering():
        typed = replace(typed, own=typed.own + read_overrides(settings))
    return replace(_project(typed, Shaper(LayoutFile, problems, reading)), without=typed.without)


def _project(typed: _Typed, shaper: Shaper) -> Project:
    problems = shaper.problems
    places = shaper.places
    defaults = shaper.shape_all(typed.default)
    own = shaper.shape_all(typed.own)
    if typed.earlier:
        start = start_again(typed.earlier, own)
    else:
        kind = kind_asked_for(own, places, shaper.reading, typed.base)
        start = Start(kind, kind.inherited(keeps_language="language" not in own), kind.bases)
    kind = start.kind
    data = merge(merge(defaults, start.settings), own)
    names = data.get("decks") if kind.needs_decks and typed.needs_decks else own.get("decks")
    holdings = kind.holdings
    wanted = [*decks_listed(names, places), *filter(None, [typed.deck])]
    decks = [*start.decks, *load_decks(wanted, holdings.known, shaper)]
    with problems.gathering():
        data = merge(read_words(data, places, decks, shaper.reading), data)
    layout = with_cut_files(_validated(data, shaper), shaper)
    layout = resolve(with_the_slip_of_scrambled_film(layout, shaper), problems, places)
    with problems.gathering():
        fonts = font_files(layout.fonts, start.kits, places, shaper.reading)
    captions = {typed: places.phrase(text, "captions", typed) for typed, text in layout.captions.items()}
    with problems.gathering():
        catalog = assemble(decks, captions, holdings.known, language_code(layout.language))
    problems.move_built_in_to(places.blame("decks", "expansion_of"))
    problems.raise_any()
    shaper.reading.warnings += doubts_about_words(layout, places, decks, shaper.reading)
    chapters = [(deck, chapter) for deck in decks for chapter in chapters_of(deck, catalog, holdings)]
    layout = with_chapters(layout, chapters, captions, places)
    asked_for = frozenset(card.number for deck in decks for card in deck.cards) - start.unwanted
    return Project(layout, catalog, fonts, kind, places, asked_for, tuple(shaper.reading.warnings))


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
        path, named_at = _parent_of(trees[-1], reading)


def _parent_of(tree: Tree, reading: Reading) -> tuple[Path, Place | None]:
    """Returns the layout that one extends, and where it says so."""
    parent = next((value for key, value in tree.pairs or [] if folded(key.text) in ("extends", "extend")), None)
    if parent and parent.text:
        return reading.locate(parent.text.strip(), resources.LAYOUTS, "layout", parent.place), parent.place
    return resources.LAYOUTS / "default.yaml", parent.place if parent else None
