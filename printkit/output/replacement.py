"""This module alone decides what becomes of each file in a folder when a new kit arrives."""

from collections.abc import Mapping
from enum import Enum, auto
from pathlib import Path

from printkit.errors import refuse
from printkit.layout.kits.manifest import MANIFEST, checksum
from printkit.output.ownership import contents_of, is_stamped, listed_checksums, own_names_in

_ELSEWHERE = "Move it, or build into another folder with -o."


class Fate(Enum):
    UNCHANGED = auto()  # the new kit has the very same file
    DELETE = auto()  # exactly as an earlier build wrote it
    SET_ASIDE = auto()  # ours once, but edited or damaged since
    NOT_OURS = auto()


def plan_replacement(folder: Path, new: Mapping[str, bytes]) -> dict[str, Fate]:
    """Returns the fate of each file with one of our names. Refuses if anything else stands in the kit's way."""
    listed = listed_checksums(folder / MANIFEST)
    found = {name: contents_of(folder / name) for name in own_names_in(folder)}
    fates = {name: _fate(name, data, listed, new.get(name)) for name, data in found.items() if name != MANIFEST}
    if MANIFEST in found:
        fates[MANIFEST] = _fate_of_manifest(found, is_readable=listed is not None)
    for name in new:
        path = folder / name
        if path.parent != folder and (path.parent.is_symlink() or path.parent.is_file()):
            raise refuse(f"{path.parent} is a link or a file, where the kit needs a folder.", _ELSEWHERE)
        if fates.get(name, Fate.NOT_OURS) is Fate.NOT_OURS and (path.exists() or path.is_symlink()):
            raise refuse(f"{path} is in the way, and printkit didn't write it.", _ELSEWHERE)
    return fates


def _fate(name: str, data: bytes, listed: Mapping[str, str] | None, replacement: bytes | None) -> Fate:
    if data == replacement:
        return Fate.UNCHANGED
    is_in_the_way = replacement is not None
    if not is_stamped(name, data):
        # Damage can take the stamp, and a manifest can be made to list anything: move it only if we must.
        return Fate.SET_ASIDE if is_in_the_way and name in (listed or {}) else Fate.NOT_OURS
    if listed is None:  # nothing tells whether it was edited
        return Fate.SET_ASIDE
    if name not in listed:  # the user's copy of one of our files
        return Fate.SET_ASIDE if is_in_the_way else Fate.NOT_OURS
    return Fate.DELETE if listed[name] == checksum(data) else Fate.SET_ASIDE


def _fate_of_manifest(found: Mapping[str, bytes], is_readable: bool) -> Fate:
    if is_readable and is_stamped(MANIFEST, found[MANIFEST]):
        return Fate.DELETE
    is_in_a_kit = any(is_stamped(name, data) for name, data in found.items())
    return Fate.SET_ASIDE if is_in_a_kit else Fate.NOT_OURS
