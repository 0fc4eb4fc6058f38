"""What is printed and still stands for a box once its files are lost: the key on its cards, and its booklet's line.

A line is the key, and then a recipe for each kit of the box: as JSON, deflated against the phrases of recipes.yaml,
in base 32 with a checksum. Printed booklets depend on every detail here.
"""

import base64
import json
import math
import re
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field, JsonValue

from printkit import limits, resources
from printkit.box.boxes import Box
from printkit.box.loader import built_in_name_of, load_recorded
from printkit.box.manifest import Manifest, Scope
from printkit.box.plan import Plan, plan_for
from printkit.chance import digest
from printkit.config.layout import KEY_LETTERS, Layout
from printkit.config.settings import GEOMETRY, Settings
from printkit.config.shaping import PlainData
from printkit.config.trees import Overrides
from printkit.config.values import Section
from printkit.errors import quoted, refuse
from printkit.game.cards import Catalog
from printkit.game.labels import Kind, Record
from printkit.puzzles.booklets import Collection, earlier_booklet_for, is_stored
from printkit.puzzles.ids import ALPHABET
from printkit.spelling import plain
from printkit.text import Progress, built_in_language, language_code, said, without_region

_RECIPES = resources.PRESETS / "recipes.yaml"
_KEY = f"[{KEY_LETTERS}]{{4}}"
_RFC_4648 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_RAW_DEFLATE = -15
_CHECK_BYTES = 2
_GROUP = 6  # characters between hyphens
_MOST_BYTES = 50_000  # of a line's JSON
_MOST_CHOSEN = 10  # puzzles of a layout's own chapters. With more the line would be too long to type
_NOT_IN_A_LINE = ("fonts", "text", "captions")  # they name files, or are long


class Recipe(Record):
    """One kit. An addition has only the settings in which it differs from the first."""

    scope: Scope = Scope.BOX
    settings: dict[str, JsonValue] = Field(default_factory=dict)  # by their names in `--set`
    decks: tuple[str, ...] = ()
    # A bit for each card of the decks, in base 64, where only the dealer would know the choice.
    cards: Annotated[str, Field(pattern="^(?:[0-9A-Za-z+/]{4})+$")] | None = None
    puzzles: int | None = None  # a checksum of their ids


# From a box to its line


def line_of(plan: Plan) -> str | None:
    """Returns the line for a box with this plan carried out, or None if it has a deck that isn't built in."""
    recipes = _recipes_of(plan)
    return _encoded(plan.project.layout.key, recipes) if recipes else None


def _recipes_of(plan: Plan) -> list[Recipe]:
    project = plan.project
    printed = Catalog(tuple(plan.criteria), tuple(plan.verification))
    kits = [
        *(_as_it_was_planned(kit.manifest) for kit in project.box.kits),
        (project.scope, project.layout, project.catalog, printed, plan.puzzles().ids),
    ]
    recipes: list[Recipe] = []
    usual = _default_settings()
    known: list[str] = []
    for scope, layout, catalog, cards, ids in kits:
        decks = _built_in_decks(catalog)
        if decks is None:
            return []
        settings = _settings_of(layout, has_chapters_of_decks=decks != ["standard"])
        changed = {name: value for name, value in settings.items() if usual.get(name) != value}
        always = {} if recipes else {name: settings[name] for name in GEOMETRY}  # since their defaults may change
        recipes.append(
            Recipe(
                scope=scope,
                settings=always | changed,
                decks=tuple(name for name in decks if name not in known),
                cards=_bits_of(cards, catalog) if layout.booklet.only_its_cards and not is_stored(ids) else None,
                puzzles=_checksum(ids),
            )
        )
        usual = usual if recipes[1:] else settings
        known = decks
    return recipes


def _as_it_was_planned(manifest: Manifest) -> tuple[Scope, Layout, Catalog, Catalog, list[str]]:
    booklet = (manifest.settings_of_part("booklet") or manifest.layout).booklet
    layout = manifest.settings_of_cards(Kind.VERIFICATION).model_copy(update={"booklet": booklet})
    return manifest.scope, layout, manifest.catalog, manifest.printed, [puzzle.id for puzzle in manifest.puzzles]


def _built_in_decks(catalog: Catalog) -> list[str] | None:
    decks = dict.fromkeys(card.deck for card in catalog.cards)
    names = [
        built_in_name_of(deck, {card.number: card.tables for card in catalog.cards if card.deck == deck})
        for deck in decks
    ]
    return list(filter(None, names)) if all(names) else None


def _default_settings() -> PlainData:
    settings: PlainData = {"paper": "a4", "language": "en"}
    for name, field in Settings.model_fields.items():
        section = field.annotation
        if isinstance(section, type) and issubclass(section, Section) and name not in _NOT_IN_A_LINE:
            values = section.model_validate({}).model_dump(mode="json")
            settings |= {f"{name}.{key}": value for key, value in values.items()}
    return settings


def _settings_of(layout: Layout, has_chapters_of_decks: bool) -> PlainData:
    recorded: dict[str, Any] = layout.as_recorded()
    settings = _default_settings()
    for name in settings:
        section, _, key = name.partition(".")
        if name in GEOMETRY or name not in layout.automatic:
            settings[name] = recorded[section][key] if key else recorded[section]
    settings["language"] = built_in_language(without_region(language_code(layout.language))) or "en"
    chapters = layout.booklet.chapters
    are_kept = not has_chapters_of_decks and sum(len(each.puzzles) for each in chapters) <= _MOST_CHOSEN
    settings["booklet.chapters"] = [
        {"name": each.name, "puzzles": list(each.texts_of_puzzles)} for each in chapters if are_kept
    ]
    used = {"profiles": [layout.cutter.profile], "materials": [each.material for each in layout.stock_choices.values()]}
    for section, names in used.items():
        built_in = resources.read_yaml(resources.PRESETS / f"{section}.yaml")[section]
        settings |= {f"{section}.{name}": recorded[section][name] for name in names if name not in built_in}
    return settings


def _bits_of(cards: Catalog, catalog: Catalog) -> str:
    printed = {*cards.by_number, *cards.by_verification_number}
    numbers = _numbers_of(catalog)
    bits = sum(1 << index for index, number in enumerate(numbers) if number in printed)
    return base64.b64encode(bits.to_bytes(3 * math.ceil(len(numbers) / 24))).decode()  # which needs no padding


def _numbers_of(catalog: Catalog) -> list[int]:
    return [*catalog.by_number, *(card.number for card in catalog.verification_cards)]


def _checksum(ids: Sequence[str]) -> int | None:
    return digest("puzzles", *ids) % 1000 if ids else None


def as_json(recipes: Iterable[Recipe]) -> bytes:
    return json.dumps(
        [each.model_dump(mode="json", exclude_defaults=True) for each in recipes], separators=(",", ":")
    ).encode()


def _phrases() -> bytes:
    return "".join(resources.read_yaml(_RECIPES)["phrases"]).encode()


def _check(key: str, data: bytes) -> bytes:
    return zlib.crc32(key.encode() + data).to_bytes(4)[:_CHECK_BYTES]


def _encoded(key: str, recipes: Sequence[Recipe]) -> str:
    packer = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_phrases())
    data = packer.compress(as_json(recipes)) + packer.flush()
    text = base64.b32encode(data + _check(key, data)).decode().rstrip("=").translate(str.maketrans(_RFC_4648, ALPHABET))
    return "-".join((key, *(text[start : start + _GROUP] for start in range(0, len(text), _GROUP))))


# From a key or a line to the plans of a box


def _characters(typed: str) -> str:
    return re.sub(r"^\W*KIT\b|[\s\-]", "", plain(typed).upper())


def is_a_key_or_a_line(typed: str) -> bool:
    return bool(re.fullmatch(f"{_KEY}(?:[0-9A-Z]{{8,}})?", _characters(typed)))


def recipes_for(typed: str) -> list[Recipe]:
    if not is_a_key_or_a_line(typed):
        raise refuse(said("error_no_key", typed=quoted(typed)), said("hint_key"))
    characters = _characters(typed)
    key = characters[:4]
    if characters == key:
        if recipe := resources.read_yaml(_RECIPES)["keys"].get(key):
            return [Recipe.model_validate(recipe)]
        raise refuse(said("error_unknown_key", key=key), said("error_give_line"))
    text = characters[4:].translate(str.maketrans("OIL", "011")).translate(str.maketrans(ALPHABET, _RFC_4648))
    with suppress(ValueError, TypeError, RecursionError, zlib.error):
        data = base64.b32decode(text + "=" * (-len(text) % 8))
        if "U" not in characters and data[-_CHECK_BYTES:] == _check(key, data[:-_CHECK_BYTES]):
            unpacker = zlib.decompressobj(_RAW_DEFLATE, zdict=_phrases())
            recipes = json.loads(unpacker.decompress(data, _MOST_BYTES))[: limits.KITS_IN_A_BOX]
            return _with_all_their_settings(*map(Recipe.model_validate, recipes))
    raise refuse(said("error_line"), said("error_retype"))


def _with_all_their_settings(first: Recipe, *additions: Recipe) -> list[Recipe]:
    return [first, *(each.model_copy(update={"settings": first.settings | each.settings}) for each in additions)]


def plan_from(recipe: Recipe, box: Box, changes: Overrides, progress: Progress) -> Plan:
    """Plans a kit again. Where today's dealer would give other puzzles than are printed, it has none."""
    settings: dict[str, Any] = {}
    for name, value in recipe.settings.items():
        section, _, key = name.partition(".")
        (settings.setdefault(section, {}) if key else settings)[key or section] = value
    names_no_file = (
        settings.keys() <= Settings.model_fields.keys() - set(_NOT_IN_A_LINE)
        and settings.get("language", "en") in resources.names_in(resources.TEXTS)
        and set(recipe.decks) <= set(resources.names_in(resources.DECKS))
    )
    if not names_no_file or (box.kit is None) != (recipe.scope in (Scope.BOX, Scope.RETAIL)):
        raise refuse(said("error_line"), said("error_update"))
    plan = plan_for(load_recorded(recipe.scope, settings, recipe.decks, box, changes), progress)
    if plan.order and recipe.puzzles and recipe.puzzles != _checksum(plan.puzzles(progress).ids):
        plan.dealt = earlier_booklet_for(plan.order)
    if recipe.puzzles is None or recipe.puzzles != _checksum(plan.puzzles(progress).ids):
        plan.chosen = []
        plan.dealt = Collection()
    if recipe.cards:
        catalog = plan.project.catalog
        bits = int.from_bytes(base64.b64decode(recipe.cards))
        numbers = {number for index, number in enumerate(_numbers_of(catalog)) if bits >> index & 1}
        plan.criteria = [card for card in catalog.cards if card.number in numbers]
        plan.verification = [card for card in catalog.verification_cards if card.number in numbers]
    return plan
