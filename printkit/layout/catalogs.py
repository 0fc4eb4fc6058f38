"""The cards that the criteria and puzzle commands work with. Files are read again only if they have changed."""

from collections.abc import Mapping
from pathlib import Path

from printkit import limits, resources
from printkit.game.cards import Catalog
from printkit.layout.kits.manifest import MANIFEST, Manifest, read_manifest
from printkit.layout.loader import DeckSource, load_project
from printkit.layout.project import Project
from printkit.layout.reading.paths import is_file, locate
from printkit.layout.reading.source import Reading
from printkit.spelling import folded, match

_MOST_KEPT = 8
_Fingerprint = tuple[int, int, bytes] | None
_kept: dict[tuple[str, Path, bool], tuple[dict[Path, _Fingerprint], Manifest | Project]] = {}


def _fingerprint(path: Path) -> _Fingerprint:
    """With the bytes of a small file, which a program may rewrite within one tick of the clock."""
    try:
        stat = path.stat()
        is_small = stat.st_size <= limits.FILE_BYTES and not path.is_relative_to(resources.FONTS)
        return stat.st_mtime_ns, stat.st_size, path.read_bytes() if is_small else b""
    except (OSError, ValueError):
        return None


def load_cards(source: DeckSource) -> Manifest | Project:
    """From a layout, a kit's folder, or a deck to put beside the standard one."""
    key = repr(source), Path.cwd(), not isinstance(source, Mapping) and is_file(source)
    if key not in _kept or any(_fingerprint(path) != seen for path, seen in _kept[key][0].items()):
        reading = Reading()
        loaded = _load(source, reading)
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        _kept[key] = {path: _fingerprint(path) for path in reading.files}, loaded
    return _kept[key][1]


def load_catalog(source: DeckSource) -> Catalog:
    return load_cards(source).catalog


def _load(source: DeckSource, reading: Reading) -> Manifest | Project:
    if isinstance(source, Mapping):
        return load_project(reading=reading, deck=source)
    built_in = isinstance(source, str) and match(source, resources.names_in(resources.LAYOUTS))
    if not built_in and is_file(Path(source) / MANIFEST):
        reading.files.append(Path(source) / MANIFEST)
        return read_manifest(Path(source))
    if built_in or not _is_deck(source):
        return load_project(source, reading=reading)
    return load_project(reading=reading, deck=source)


def _is_deck(source: str | Path) -> bool:
    if match(str(source), resources.names_in(resources.DECKS)):
        return True
    return any(
        folded(key) == "cards" for key, _ in Reading().tree(locate(source, resources.LAYOUTS, "layout")).pairs or []
    )
