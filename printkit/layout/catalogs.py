"""This module loads the cards that the criteria and puzzle commands work with.

Loading takes far longer than checking a guess, so a program's next call reuses the result if no file has changed.
"""

from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from printkit import limits, resources
from printkit.layout.decks.deck_files import DeckSource, is_a_deck
from printkit.layout.kinds.choice import owned
from printkit.layout.kinds.kind import OwnedKit
from printkit.layout.kits.manifest import MANIFEST
from printkit.layout.kits.stored import KitName, is_a_kit, open_kit, path_of_kit
from printkit.layout.loader import deck_to_look_at, load_project
from printkit.layout.project import Project
from printkit.layout.reading.paths import is_file
from printkit.layout.reading.source import Reading
from printkit.layout.reading.zips import is_a_zip
from printkit.spelling import match

_MOST_KEPT = 8
_Fingerprint = tuple[int, int, bytes] | None


class _Loaded(NamedTuple):
    cards: OwnedKit | Project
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


def load_cards(source: DeckSource) -> OwnedKit | Project:
    """Loads a layout, a kit, or a deck to put beside the standard one."""
    names_a_file = isinstance(source, str | Path) and is_file(source)
    return _recently(("cards", repr(source), names_a_file, is_a_kit(path_of_kit(None))), partial(_load, source))


def load_kit(name: KitName) -> OwnedKit:
    path = path_of_kit(name)
    kit = _recently(("kit", path), partial(_kit, path))
    assert isinstance(kit, OwnedKit)
    return kit


def _recently(name: Hashable, load: Callable[[Reading], OwnedKit | Project]) -> OwnedKit | Project:
    key = (name, Path.cwd())
    loaded = _recent.get(key)
    if loaded is None or not loaded.is_current:
        reading = Reading()
        cards = load(reading)
        if len(_recent) >= _MOST_KEPT:
            _recent.clear()
        loaded = _Loaded(cards, {path: _fingerprint(path) for path in reading.files})
        _recent[key] = loaded
    return loaded.cards


def _kit(path: Path, reading: Reading) -> OwnedKit:
    reading.files.append(path if is_file(path) else path / MANIFEST)
    return owned(open_kit(path))


def _load(source: DeckSource, reading: Reading) -> OwnedKit | Project:
    if not isinstance(source, str | Path):
        return load_project(reading=reading, deck=source)
    path = Path(source)
    is_built_in = isinstance(source, str) and match(source, resources.names_in(resources.LAYOUTS))
    is_a_zipped_kit = is_a_zip(path) and not (is_file(path) and is_a_deck(path))
    if not is_built_in and (is_file(path / MANIFEST) or is_a_zipped_kit):
        return _kit(path, reading)
    if deck := deck_to_look_at(source):
        return load_project(reading=reading, deck=deck)
    return load_project(source, reading=reading)
