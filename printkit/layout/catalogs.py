"""This module loads the cards that the criteria and puzzle commands work with.

Loading takes far longer than checking a guess, so a program's next call reuses the result if no file has changed.
"""

from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import NamedTuple

from printkit import limits, resources
from printkit.game.cards import Catalog
from printkit.layout.decks.deck_files import DeckSource
from printkit.layout.kits.manifest import MANIFEST
from printkit.layout.kits.stored import StoredKit, kit_in_folder
from printkit.layout.loader import load_project
from printkit.layout.project import Project
from printkit.layout.reading.paths import is_file, locate
from printkit.layout.reading.source import Reading
from printkit.spelling import folded, match

_MOST_KEPT = 8
_Fingerprint = tuple[int, int, bytes] | None


class _Loaded(NamedTuple):
    cards: StoredKit | Project
    read_from: dict[Path, _Fingerprint]

    @property
    def is_current(self) -> bool:
        return all(_fingerprint(path) == seen for path, seen in self.read_from.items())


_recent: dict[Hashable, _Loaded] = {}


def _fingerprint(path: Path) -> _Fingerprint:
    """Includes the bytes of a small file, since a program may rewrite one within a tick of the clock."""
    try:
        stat = path.stat()
        is_small = stat.st_size <= limits.FILE_BYTES and not path.is_relative_to(resources.FONTS)
        return stat.st_mtime_ns, stat.st_size, path.read_bytes() if is_small else b""
    except (OSError, ValueError):
        return None


def load_cards(source: DeckSource) -> StoredKit | Project:
    """Loads a layout, a kit's folder, or a deck to put beside the standard one."""
    names_a_file = not isinstance(source, Mapping) and is_file(source)
    key = (repr(source), Path.cwd(), names_a_file)
    loaded = _recent.get(key)
    if loaded is None or not loaded.is_current:
        reading = Reading()
        cards = _load(source, reading)
        if len(_recent) >= _MOST_KEPT:
            _recent.clear()
        loaded = _Loaded(cards, {path: _fingerprint(path) for path in reading.files})
        _recent[key] = loaded
    return loaded.cards


def _load(source: DeckSource, reading: Reading) -> StoredKit | Project:
    if isinstance(source, Mapping):
        return load_project(reading=reading, deck=source)
    is_built_in = isinstance(source, str) and match(source, resources.names_in(resources.LAYOUTS))
    if not is_built_in and is_file(Path(source) / MANIFEST):
        reading.files.append(Path(source) / MANIFEST)
        return kit_in_folder(Path(source))
    if is_built_in or not _is_deck(source):
        return load_project(source, reading=reading)
    return load_project(reading=reading, deck=source)


def load_catalog(source: DeckSource) -> Catalog:
    loaded = load_cards(source)
    return loaded.manifest.catalog if isinstance(loaded, StoredKit) else loaded.catalog


def _is_deck(source: str | Path) -> bool:
    if match(str(source), resources.names_in(resources.DECKS)):
        return True
    tree = Reading().tree(locate(source, resources.LAYOUTS, "layout"))
    return any(folded(key.text) == "cards" for key, _ in tree.pairs or [])
