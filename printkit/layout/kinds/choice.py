"""This module tells a kit's kind, from its layout or from its manifest. No other module reads those keys."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from printkit import resources
from printkit.errors import Place, refuse
from printkit.game.cards import PUBLISHED_CARDS, PUBLISHED_NUMBERS
from printkit.layout.decks.card_numbers import assemble
from printkit.layout.decks.deck_files import load_deck
from printkit.layout.kinds.expansion import Expansion, TopUp
from printkit.layout.kinds.kind import KitKind
from printkit.layout.kinds.retail import RETAIL, RetailExpansion
from printkit.layout.kinds.whole_box import WholeBox
from printkit.layout.kits.manifest import MANIFEST
from printkit.layout.kits.stored import StoredKit, base_of, kit_in_folder
from printkit.layout.reading.paths import is_file, typed_path
from printkit.layout.reading.places import Places
from printkit.layout.reading.shaper import PlainData
from printkit.layout.reading.source import Reading
from printkit.layout.reading.values import FLAG, BadValue
from printkit.spelling import folded


def kind_of(kit: StoredKit) -> KitKind:
    layout = kit.manifest.layout
    if not layout.expansion_of:
        return WholeBox()
    if layout.retail.side:  # the name alone won't tell, since a base kit's folder may be called retail
        return RetailExpansion(kit.manifest.catalog.limited_to(PUBLISHED_CARDS, PUBLISHED_NUMBERS))
    open_base = partial(base_of, kit)
    return TopUp(open_base) if layout.top_up else Expansion(open_base)


def kind_asked_for(typed: PlainData, places: Places, reading: Reading) -> KitKind:
    """Returns the kind that a user's keys ask for. It drops `retail` from them if a kit's folder has that name."""
    name = typed.get("expansion_of")
    if not isinstance(name, str):
        return WholeBox()
    place = places.of_value("expansion_of")
    folder = typed_path(name, place)
    if folder.parent.resolve() == resources.LAYOUTS:  # a built-in expansion means the kit in the current folder
        folder = Path(folder.name)
    reading.files.append(folder / MANIFEST)
    if folded(name) == RETAIL and not is_file(folder / MANIFEST):
        return RetailExpansion(assemble([load_deck(resources.DECKS / "standard.yaml", reading)], {}))
    typed.pop("retail", None)
    open_base = partial(_whole_box_in, folder, place)
    return TopUp(open_base) if _is_set(typed.get("top_up")) else Expansion(open_base)


def _is_set(flag: object) -> bool:
    with suppress(BadValue):  # it is refused later, with its line
        return flag is not None and bool(FLAG.read(flag))
    return False


def _whole_box_in(folder: Path, named_at: Place | None) -> StoredKit:
    kit = kit_in_folder(folder, named_at)
    if not kind_of(kit).stands_alone or {"punch", "verification"} & set(kit.manifest.left_out):
        remedy = "Name a kit that has its punch and Verification cards."
        raise refuse(f"The kit in {folder} is not a whole box.", remedy, named_at)
    return kit
