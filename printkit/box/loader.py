"""From a layout, a deck or a built kit to a project.

Settings lie in three layers: the defaults, what is taken over from kits that exist, and what the user has typed.
"""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any

from printkit import limits, resources
from printkit.box.boxes import Box, path_of_box, path_of_kit, read_box, too_many_kits
from printkit.box.kits import Kit, is_a_kit
from printkit.box.manifest import MANIFEST, Scope
from printkit.box.project import Project
from printkit.config.files import FontFile, built_in_font_file, is_a_zip, is_file, locate, typed_path
from printkit.config.layout import Layout, layout_from
from printkit.config.settings import NO_CORRECTIONS, Consumable, FontRole, Fonts, Settings, TypedLayout
from printkit.config.shaping import PlainData, Shaper, entries, merge
from printkit.config.trees import Overrides, Reading, Tree, read_overrides, tree_of
from printkit.config.values import FLAG, BadValue, ValueKind, choice
from printkit.decks.format import Deck, DraftChapter
from printkit.decks.languages import captions_of, doubts_about_words, read_language_file
from printkit.decks.numbering import assemble
from printkit.decks.reading import DeckSource, is_a_deck, load_deck
from printkit.decks.record import restore_deck
from printkit.decks.versions import WantedDeck, decks_listed, load_decks, with_chapters
from printkit.errors import InputError, Location, Problem, Problems, is_the_users, refuse
from printkit.game.cards import Catalog
from printkit.game.codes import Table
from printkit.game.labels import Kind
from printkit.spelling import folded, match
from printkit.text import built_in_language, language_code, said

LayoutSource = str | Path | Mapping[str, object]
_DEFAULT = resources.LAYOUTS / "default.yaml"
_WORDS = ("language", "text", "captions")
_FOR_CUTTING = ("cutter", "materials", "profiles")
_FOR_CARDS = ("paper", "printer", "card", "grid", "punch", "retail", "colors", "mono_colors", "fonts", "look")
_FOR_EQUIPMENT = ("punch", *_FOR_CUTTING, "tile", "tray", "cradle", "card_box", "aid", "markers")
_FRESH_SEEDS = 10**6  # few enough to keep the booklet's line short
_MACHINES = {"paper", "printer", "cutter"}


def load_project(
    source: LayoutSource = "default",
    settings: Overrides = (),
    reading: Reading | None = None,
    deck: DeckSource | None = None,
    base: Box | None = None,
) -> Project:
    """`deck` is one more deck to read beside the layout's own, and `base` a box to add to."""
    reading = reading or Reading()
    if isinstance(source, Mapping):
        tree = tree_of(source, "layout")
        files = [*_files_extended_by(_parent_of(tree, reading)[0], reading), tree]
    else:
        files = _files_extended_by(locate(source, resources.LAYOUTS, "layout"), reading)
    typed = _Typed.read(files, settings, reading)
    start = _start_on(base, typed)
    if start.scope.is_of_its_decks:
        typed.own.setdefault("decks", typed.defaults["decks"])
    return _project(typed, start, [] if deck is None else [WantedDeck(deck)])


def load_deck_for_kit(
    deck: DeckSource,
    settings: Overrides = (),
    base: Box | None = None,
    first: int | None = None,
    reading: Reading | None = None,
) -> Project:
    """Reads a deck as an expansion of a kit, which is the one at hand unless `base` is given. `first` renumbers it."""
    reading = reading or Reading()
    typed = _Typed.read([reading.tree(resources.PRESETS / "expansion.yaml")], settings, reading)
    return _project(typed, _start_on(base, typed), [WantedDeck(deck, first)])


def load_again(box: Box, settings: Overrides = ()) -> Project:
    """Reads the layout and the decks that a box's newest kit has recorded, to build some or all of it again."""
    typed = _Typed.read([], settings, Reading())
    return _project(typed, _start_again(box, typed.own), [])


def to_mend(project: Project, kit: Kit) -> Project:
    """Keeps how a kit's cards lie, where the kit has fixed that and the layout leaves it to printkit."""
    layout = project.layout
    old = kit.manifest.layout
    for name in ({"grid.offset", "cutter.turn_sheets"} & {*layout.automatic}) - {*old.automatic}:
        section, key = name.split(".")
        automatic = tuple(each for each in layout.automatic if each != name)
        layout = layout.with_settings(section, **{key: old.value_of(name)}).model_copy(update={"automatic": automatic})
    return replace(project, layout=layout)


def load_recorded(scope: Scope, settings: PlainData, decks: Sequence[str], box: Box, changes: Overrides) -> Project:
    """Reads a kit of built-in decks, from the settings in which it differs from the defaults."""
    typed = _Typed.read([], changes, Reading())
    start = _Start(scope, _bought_box(typed.shaper.reading) if scope is Scope.RETAIL else box, settings)
    return _project(typed, start, [WantedDeck(resources.DECKS / f"{name}.yaml") for name in decks])


def load_to_match(box: Box, recorded: PlainData | None = None, machines: Overrides = ()) -> Project:
    """Reads a project for single cards that are like the owner's, by these settings or else by the newest kit's.

    `machines` may change the paper, the printer, the cutter and the film.
    """
    typed = _Typed.read([], machines, Reading())
    shaper = typed.shaper
    changes_the_cards = entries(typed.own, "punch").keys() - {"film", "print"}
    for name in typed.own.keys() - _MACHINES - (set() if changes_the_cards else {"punch"}):
        shaper.problems.add(
            f"A reprint keeps the kit's '{name}', so that the new cards match the old.",
            "Set only paper, punch.film, and the keys of printer and cutter, here.",
            shaper.places.of_key(name),
        )
    shaper.problems.raise_any()
    layout = layout_from(typed.around(recorded or box.newest.manifest.layout.as_typed()), shaper)
    shaper.problems.raise_any()
    fonts = _font_files(layout.fonts, box, shaper)
    return Project(layout, box.known, fonts, Scope.SPARES, box, shaper.places, warnings=tuple(shaper.reading.warnings))


def another_machine(profile: str) -> dict[str, object]:
    """Returns the settings that name a cutter, and forget all that a kit has recorded of its own."""
    automatic = {f"cutter.{key}": "auto" for key in ("material", "thickness", "kerf", "bed", "formats")}
    return automatic | {"cutter.profile": profile, "cutter.scale": ["100%", "100%"], "cutter.print_then_cut": False}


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


def load_cards(source: DeckSource) -> Box | Project:
    """Reads a layout, a kit, or a deck to put beside the standard one."""
    if not isinstance(source, str | Path):
        return load_project(deck=source)
    path = Path(source)
    is_built_in = isinstance(source, str) and match(source, resources.names_in(resources.LAYOUTS))
    is_a_zipped_kit = is_a_zip(path) and not (is_file(path) and is_a_deck(path))
    if not is_built_in and (is_file(path / MANIFEST) or is_a_zipped_kit):
        return read_box(path_of_box(path))
    deck = deck_to_look_at(source)
    return load_project(deck=deck) if deck else load_project(source)


# What the user has typed


@dataclass(frozen=True)
class _Typed:
    defaults: PlainData
    own: PlainData
    shaper: Shaper

    @classmethod
    def read(cls, files: Sequence[Tree], settings: Overrides, reading: Reading) -> "_Typed":
        shaper = Shaper(TypedLayout, Problems(), reading)
        presets = (resources.PRESETS / f"{name}.yaml" for name in ("materials", "profiles"))
        defaults = shaper.shape_all(map(reading.tree, (*presets, _DEFAULT)))
        with shaper.problems.gathering():
            files = [*files, *read_overrides(settings)]
        return cls(defaults, shaper.shape_all(files), shaper)

    def around(self, taken_over: PlainData) -> PlainData:
        return merge(merge(self.defaults, taken_over), self.own)

    def value(self, key: str, kind: ValueKind) -> Any:
        with suppress(BadValue):  # it is refused later, with its line
            return kind.read(self.own[key]) if key in self.own else None
        return None


def _files_extended_by(path: Path, reading: Reading) -> list[Tree]:
    """Returns a layout's file and those between it and the default, the most general first."""
    chain: list[Path] = []
    trees: list[Tree] = []
    named_at = None
    while path != _DEFAULT:
        if path.resolve() in [each.resolve() for each in chain]:
            cycle = " -> ".join(each.name for each in (*chain, path))
            message = f"'extends' goes round in a cycle: {cycle}."
            raise refuse(message, "Extend a built-in layout, such as default.", named_at)
        if len(chain) >= limits.EXTENDS_DEPTH:
            message = f"'extends' goes deeper than the limit of {limits.EXTENDS_DEPTH} files."
            raise refuse(message, "Merge some.", named_at)
        chain.append(path)
        trees.append(reading.tree(path, named_at))
        path, named_at = _parent_of(trees[-1], reading)
    return trees[::-1]


def _parent_of(tree: Tree, reading: Reading) -> tuple[Path, Location | None]:
    """Returns the layout that one extends, and where it says so."""
    parent = next((value for key, value in tree.pairs or [] if folded(key.text) in ("extends", "extend")), None)
    if parent and parent.text:
        return reading.locate(parent.text.strip(), resources.LAYOUTS, "layout", parent.place), parent.place
    return _DEFAULT, parent.place if parent else None


# What is taken over from kits that exist


@dataclass(frozen=True)
class _Start:
    scope: Scope
    box: Box
    settings: PlainData = field(default_factory=dict)
    holder_of_fonts: Box | None = None  # if not that box
    decks: Sequence[Deck] = ()
    unwanted: frozenset[int] = frozenset()  # criteria cards of those decks that the kit doesn't print


def _start_on(base: Box | None, typed: _Typed) -> _Start:
    """A `base` takes the place of the kit that the user's keys name."""
    name = typed.own.get("expansion_of")
    place = typed.shaper.places.of_value("expansion_of")
    reading = typed.shaper.reading
    if base is None:
        if not isinstance(name, str):
            return _Start(Scope.BOX, Box())
        path = _path_of_base(name, place)
        reading.files.append(path if is_file(path) else path / MANIFEST)
        if folded(name) == Scope.RETAIL and not is_file(path / MANIFEST):
            return _Start(Scope.RETAIL, _bought_box(reading), {"criteria": {"size": ["88mm", "57mm"]}})
        base = read_box(path_of_box(path), place if is_the_users(place) else None)
    if {"punch", "verification"} & set(base.newest.manifest.left_out):
        remedy = "Name a kit that has its punch and Verification cards."
        raise refuse(f"The kit in {base.newest.home} is not a whole box.", remedy, place)
    if len(base.kits) >= limits.KITS_IN_A_BOX:
        raise too_many_kits(Location(str(base.first.home)))
    if base.newest.is_remade and not base.puzzles:
        reading.warnings.append(Problem.of(said("notice_key_alone")))
    typed.own.pop("retail", None)  # the kit has its own measurements, even if its folder is called retail
    more = typed.value("more", choice(Consumable))
    scope = Scope(more or (Scope.TOP_UP if typed.value("top_up", FLAG) else Scope.EXPANSION))
    settings = _inherited(base, scope, keeps_language="language" not in typed.own)
    if scope is Scope.PUZZLES:  # so that each batch is new, even from an older copy of the box
        settings["booklet"] = {"seed": secrets.randbelow(_FRESH_SEEDS)}
    return _Start(scope, base, settings)


def _bought_box(reading: Reading) -> Box:
    return Box.from_a_shop(assemble([load_deck(resources.DECKS / "standard.yaml", reading)], {}))


def _path_of_base(name: str, place: Location | None) -> Path:
    """By 'output', a built-in layout means the kit at hand."""
    path = typed_path(name, place)
    is_built_in = path.parent.resolve().is_relative_to(resources.LAYOUTS)
    return path_of_kit(None) if is_built_in and name == resources.DEFAULT_FOLDER else path


def _inherited(box: Box, scope: Scope, keeps_language: bool) -> PlainData:
    """Returns the settings that make new cards look like the owner's, and new parts suit the same machines."""
    cards = box.settings_of(Kind.VERIFICATION)
    settings = cards.as_typed(*_FOR_CARDS, "language") | box.settings_of(Kind.CRITERIA).as_typed("criteria")
    if keeps_language and not built_in_language(cards.language):  # its file is not in the kit, but its words are
        settings |= cards.as_typed(*_WORDS)
    if scope is Scope.TOP_UP:  # a set of plastic cards doesn't make a 3D printer the machine for all the rest
        settings |= box.settings_of(Kind.PUNCH, such_that=is_of_sheets).as_typed(*_FOR_EQUIPMENT)
    elif scope is not Scope.EXPANSION:
        settings |= box.settings_of(Kind.PUNCH).as_typed(*_FOR_EQUIPMENT)
    if cards.cutter.print_then_cut and scope.has_cards:
        settings |= cards.as_typed(*_FOR_CUTTING)
    if scope is not Scope.EXPANSION:  # punch.sets counts the owner's sets too
        settings = merge(settings, {"punch": {"sets": max(box.punch_sets + (scope is Scope.PUNCH_CARDS), 1)}})
    if not scope.has_cards:
        settings |= box.settings_of("note-sheet").as_typed("notes")
    return with_the_corrections(settings, box)


def is_of_sheets(layout: Layout) -> bool:
    return not layout.is_3d


def with_the_corrections(settings: PlainData, box: Box) -> PlainData:
    """Gives settings the corrections that the owner has last made for their printer."""
    printer = box.settings_of(Kind.VERIFICATION, Kind.PUNCH).printer
    return merge(settings, {"printer": printer.model_dump(mode="json", include=set(NO_CORRECTIONS))})


def _start_again(box: Box, own: PlainData) -> _Start:
    """Takes over all that a kit has recorded, but for the words or the decks if the user has typed others."""
    manifest = box.newest.manifest
    has_new_words = "language" in own
    settings = manifest.layout.as_typed(
        *(name for name in Settings.model_fields if not has_new_words or name not in _WORDS)
    )
    start = _Start(manifest.scope, box.before, settings, holder_of_fonts=box)
    if "decks" in own:
        return start
    decks = [restore_deck(each) for each in manifest.layout.decks]
    unwanted = (box.before.known.by_number.keys() - manifest.printed.by_number.keys()) | box.borrowed
    return replace(
        start, decks=list(map(_untranslated, decks)) if has_new_words else decks, unwanted=frozenset(unwanted)
    )


def _untranslated(recorded: Deck) -> Deck:
    """Returns the built-in deck that has these very cards, if any. A kit records its cards in its own language."""
    name = built_in_name_of(recorded.name, {card.number: card.tables for card in recorded.cards})
    return load_deck(resources.DECKS / f"{name}.yaml", Reading()) if name else recorded


def built_in_name_of(deck: str, tables: Mapping[int, tuple[Table, ...]]) -> str | None:
    """Returns the built-in deck that has this name, and criteria cards with these truth tables."""
    name = match(deck, resources.names_in(resources.DECKS))
    cards = load_deck(resources.DECKS / f"{name}.yaml", Reading()).cards if name else ()
    return name if {card.number: card.tables for card in cards} == tables else None


# The project


def _project(typed: _Typed, start: _Start, more_decks: Sequence[WantedDeck]) -> Project:
    """Raises all the problems that it finds at once."""
    shaper = typed.shaper
    problems = shaper.problems
    places = shaper.places
    box = start.box
    data = typed.around(start.settings)
    decks = [*start.decks, *load_decks([*decks_listed(typed.own.get("decks"), places), *more_decks], box.known, shaper)]
    with problems.gathering():
        data = merge(read_language_file(data, places, decks, shaper.reading), data)
    layout = layout_from(data, shaper)
    with problems.gathering():
        fonts = _font_files(layout.fonts, start.holder_of_fonts or box, shaper)
    captions = captions_of(layout, places)
    with problems.gathering():
        catalog = assemble(decks, captions, box.known, language_code(layout.language))
    with problems.gathering():
        shaper.reading.warnings += doubts_about_words(layout, places, decks)
    problems.move_built_in_to(places.blame("decks", "expansion_of"))
    problems.raise_any()
    chapters = [(deck, chapter) for deck in decks for chapter in _new_chapters(deck, catalog, box)]
    layout = with_chapters(layout, chapters, captions, places)
    asked_for = frozenset(card.number for deck in decks for card in deck.cards) - start.unwanted
    return Project(layout, catalog, fonts, start.scope, box, places, asked_for, tuple(shaper.reading.warnings))


def _new_chapters(deck: Deck, catalog: Catalog, box: Box) -> list[DraftChapter]:
    """Leaves out those that the owner has already, for these very cards."""
    has_its_cards = all(box.has(catalog.card(card.number)) for card in deck.cards)
    return [each for each in deck.chapters if not (has_its_cards and box.has_chapter(tuple(map(str, each.puzzles))))]


def _font_files(fonts: Fonts, box: Box, shaper: Shaper) -> dict[FontRole, FontFile]:
    problems = Problems()
    files = {}
    for role in fonts.by_role:
        with problems.gathering():
            files[role] = _font_file(fonts.file(role), box, shaper.places.of_value("fonts", role), shaper.reading)
    problems.raise_any()
    return files


def _font_file(name: str, box: Box, place: Location | None, reading: Reading) -> FontFile:
    """Finds a font among those built in, in a kit of the box, or beside the layout."""
    if built_in := match(name, [font.name for font in resources.FONTS.glob("*.ttf")]):
        return built_in_font_file(built_in)
    while box.kit:
        if name in box.kit.manifest.checksums:
            return FontFile(box.kit.home / PurePosixPath(name), box.kit.needed(name))
        box = box.before
    path = typed_path(name, place)
    reading.files.append(path)
    if not is_file(path):
        raise refuse(f"There is no font file {path}.", "Give the path of a .ttf, .otf or .ttc file.", place)
    return FontFile(path, reading.bytes_of(path, place, limits.FONT_BYTES))
