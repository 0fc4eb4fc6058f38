"""This module keeps a kit that a build is about to replace, if its owner's printed cards would no longer match."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from printkit.design.lookup.grid import CardGrid
from printkit.errors import InputError
from printkit.formats.archives import zipped
from printkit.layout.kits.manifest import MANIFEST, Manifest
from printkit.layout.kits.stored import kit_in_folder


class OldKit(NamedTuple):
    name: str
    data: bytes  # its zip
    reason: str


def old_kit_to_keep(folder: Path, new: Manifest) -> OldKit | None:
    try:
        old = kit_in_folder(folder)
    except InputError:  # the files of a kit that can't be read are set aside one by one
        return None
    reason = _mismatch(old.manifest, new)
    if not reason:
        return None
    files = {}
    for name in (MANIFEST, *old.manifest.checksums):
        with suppress(OSError):
            files[name] = old.read(name)
    return OldKit(f"kit-{CardGrid(old.manifest.layout).key}.zip", zipped(files), reason)


def _mismatch(old: Manifest, new: Manifest) -> str:
    old_key = CardGrid(old.layout).key
    new_key = CardGrid(new.layout).key
    if old_key != new_key:
        return f"The kit that was here has the key {old_key}, and its cards don't stack with the new ones ({new_key})."
    if old.layout.booklet.only_its_cards and not old.left_out and _cards(old) != _cards(new):
        return f"The kit that was here has the same key, {old_key}, but another choice of cards."
    return ""


def _cards(manifest: Manifest) -> object:
    return manifest.printed.by_number.keys(), manifest.printed.verification_cards
