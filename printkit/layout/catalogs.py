"""The cards that the criteria and puzzle commands work with."""

from pathlib import Path

from printkit import resources
from printkit.game.cards import Catalog
from printkit.layout.loader import load_project
from printkit.layout.manifest import MANIFEST, Manifest, read_manifest
from printkit.layout.paths import is_file, locate
from printkit.layout.project import Project
from printkit.layout.source import Reading
from printkit.spelling import folded, match


def load_cards(source: str | Path) -> Manifest | Project:
    """From a layout, a kit's folder, or a deck to put beside the standard one."""
    built_in = isinstance(source, str) and match(source, resources.names_in(resources.LAYOUTS))
    if not built_in and is_file(Path(source) / MANIFEST):
        return read_manifest(Path(source))
    return load_project(source) if built_in or not _is_deck(source) else load_project(deck=source)


def load_catalog(source: str | Path) -> Catalog:
    return load_cards(source).catalog


def _is_deck(source: str | Path) -> bool:
    if match(str(source), resources.names_in(resources.DECKS)):
        return True
    return any(
        folded(key) == "cards" for key, _ in Reading().tree(locate(source, resources.LAYOUTS, "layout")).pairs or []
    )
