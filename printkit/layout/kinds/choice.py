"""This module tells a kit's kind, from its layout or from its manifest. No other module reads those keys."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from printkit import resources
from printkit.errors import Place, is_the_users, refuse
from printkit.game.cards import PUBLISHED_CARDS, PUBLISHED_NUMBERS
from printkit.layout.decks.card_numbers import assemble
from printkit.layout.decks.deck_files import load_deck
from printkit.layout.kinds.expansion import Expansion
from printkit.layout.kinds.kind import GridName, KitKind, OwnedKit
from printkit.layout.kinds.retail import RETAIL, RetailExpansion
from printkit.layout.kinds.top_up import Refill, TopUp
from printkit.layout.kinds.whole_box import WholeBox
from printkit.layout.kits.manifest import BASE_COPY, MANIFEST
from printkit.layout.kits.stored import StoredKit, base_of, open_kit, path_of_kit
from printkit.layout.reading.paths import is_file, typed_path
from printkit.layout.reading.places import Places
from printkit.layout.reading.shaper import PlainData
from printkit.layout.reading.source import Reading
from printkit.layout.reading.values import FLAG, BadValue, ValueKind, choice
from printkit.layout.settings.layout import Consumable
from printkit.spelling import folded


def owned(kit: StoredKit) -> OwnedKit:
    return OwnedKit(kit, kind_of(kit))


def kind_of(kit: StoredKit) -> KitKind:
    layout = kit.manifest.layout
    if not layout.expansion_of:
        return WholeBox()
    # The name alone won't tell, since a base kit's folder may be called retail.
    if layout.retail.side and BASE_COPY not in kit.manifest.checksums:
        return RetailExpansion(kit.manifest.catalog.limited_to(PUBLISHED_CARDS, PUBLISHED_NUMBERS))
    grid: GridName = "retail" if layout.retail.side else "own"
    return _addition(partial(_base_of, kit), grid, bool(layout.top_up), layout.more)


def _base_of(kit: StoredKit) -> OwnedKit:
    return owned(base_of(kit))


def _addition(open_base: Callable[[], OwnedKit], grid: GridName, top_up: bool, more: Consumable | None) -> KitKind:
    if more:
        return Refill(open_base, grid, more)
    return TopUp(open_base, grid) if top_up else Expansion(open_base, grid)


def kind_asked_for(typed: PlainData, places: Places, reading: Reading, base: StoredKit | None) -> KitKind:
    """Returns the kind that a user's keys ask for. A `base` takes the place of the kit that they name.

    It drops `retail` from the keys if a kit is meant, whose folder may have that name.
    """
    name = typed.get("expansion_of")
    place = places.of_value("expansion_of")
    if base is None:
        if not isinstance(name, str):
            return WholeBox()
        path = _path_of_base(name, place)
        reading.files.append(path if is_file(path) else path / MANIFEST)
        if folded(name) == RETAIL and not is_file(path / MANIFEST):
            return RetailExpansion(assemble([load_deck(resources.DECKS / "standard.yaml", reading)], {}))
        base = open_kit(path, place if is_the_users(place) else None)
    if {"punch", "verification"} & set(base.manifest.left_out):
        remedy = "Name a kit that has its punch and Verification cards."
        raise refuse(f"The kit in {base.home} is not a whole box.", remedy, place)
    typed.pop("retail", None)
    top_up = _read(FLAG, typed.get("top_up"))
    more = _read(choice(Consumable), typed.get("more"))
    return _addition(partial(owned, base), kind_of(base).grid, bool(top_up), more)


def _path_of_base(name: str, place: Place | None) -> Path:
    """Returns where the base kit lies. By 'output', a built-in layout means the kit at hand."""
    path = typed_path(name, place)
    is_built_in = path.parent.resolve().is_relative_to(resources.LAYOUTS)
    return path_of_kit(None) if is_built_in and name == resources.DEFAULT_FOLDER else path


def _read(kind: ValueKind, typed: object) -> Any:
    with suppress(BadValue):  # it is refused later, with its line
        return None if typed is None else kind.read(typed)
    return None
