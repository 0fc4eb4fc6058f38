"""Which files in a folder are printkit's own, and what becomes of each when a new kit arrives.

The manifest alone is never believed.
"""

import itertools
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from printkit import limits
from printkit.art.grid import CardGrid
from printkit.box.kits import INDEX, is_a_kit, kit_in_folder, read_manifest
from printkit.box.manifest import BASE_COPY, MANIFEST, PLAY, Manifest, Scope, checksum, font_name
from printkit.box.project import Project
from printkit.config.files import typed_path, zipped
from printkit.config.settings import CUT_FORMATS
from printkit.errors import InputError, is_the_users, refuse
from printkit.parts import kit_parts
from printkit.resources import DEFAULT_FOLDER, STAMP

SUBFOLDERS = ("print", "cut", "pictures", "fonts")
_ELSEWHERE = "Move it, or build into another folder with -o."


def _own_names() -> re.Pattern[str]:
    stems = "|".join(re.escape(stem) for part in kit_parts() for stem in part.files)
    suffixes = "|".join(("pdf", "png", "svg", *CUT_FORMATS))
    patterns = (
        rf"(print|cut|pictures)/({stems})(-fronts|-backs|-assembly|(-printed)?(-sheet)?-\d+)?\.({suffixes})",
        r"fonts/[0-9a-f]{16}\.ttf",
        *map(re.escape, (INDEX, PLAY, MANIFEST, BASE_COPY)),
    )
    return re.compile("|".join(patterns))


def own_names_in(folder: Path) -> list[str]:
    """Lists the files with the names that printkit gives, not counting links, which could lead anywhere."""
    parents = [
        folder,
        *(folder / name for name in SUBFOLDERS if (folder / name).is_dir() and not (folder / name).is_symlink()),
    ]
    names = (
        path.relative_to(folder).as_posix()
        for parent in parents
        for path in parent.iterdir()
        if path.is_file() and not path.is_symlink()
    )
    return sorted(filter(_own_names().fullmatch, names))


def contents_of(path: Path) -> bytes:
    return path.read_bytes() if path.stat().st_size <= limits.KIT_FILE_BYTES else b""


def is_stamped(name: str, data: bytes) -> bool:
    return STAMP.encode() in data or name == font_name(data)


def listed_checksums(manifest: Path) -> dict[str, str] | None:
    """Returns the checksums that a manifest lists, or None if there is no manifest to go by."""
    try:
        listed = json.loads(contents_of(manifest))["checksums"] if manifest.is_file() else None
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None
    return listed if isinstance(listed, dict) else None


def holds_a_box(folder: Path) -> bool:
    """Tells whether a folder has a kit that is no expansion, however damaged its manifest."""
    try:
        return read_manifest(folder).scope is Scope.BOX
    except InputError:
        names = own_names_in(folder) if folder.is_dir() else []
        return BASE_COPY not in names and any(is_stamped(name, contents_of(folder / name)) for name in names)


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


# A kit whose printed cards would no longer match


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


# The folder for a build. An expansion never replaces a kit that it adds to


def folder_for(project: Project, name: str, output: str | Path | None) -> Path:
    """Returns the folder that the user has named, or a fitting one. `name` is that of the layout or the deck."""
    folder = typed_path(str(output or DEFAULT_FOLDER), None)
    if project.stands_alone:
        return folder
    if output is None and _is_taken(folder, project):
        endings = (f"-{copy}" if copy > 1 else "" for copy in itertools.count(1))
        tries = (Path(f"{DEFAULT_FOLDER}-{name}{ending}") for ending in endings)
        return next(each for each in tries if not _holds_a_base(each, project))
    if _holds_a_base(folder, project):
        message = f"{folder} is the base kit's folder, which an expansion never changes."
        raise refuse(message, "Name a folder of its own with -o.")
    return folder


def _is_taken(folder: Path, project: Project) -> bool:
    """Tells whether the default folder should be passed over.

    A layout that names its own base is built there again and again. Other additions are each kept beside the last.
    """
    if holds_a_box(folder) or _holds_a_base(folder, project):
        return True
    return not is_the_users(project.blame("expansion_of")) and (is_a_kit(folder) or is_a_kit(Path()))


def _holds_a_base(folder: Path, project: Project) -> bool:
    bases = project.box.kits
    whole = folder.resolve()
    homes = [base.home.resolve() for base in bases]
    if whole in homes or (whole.parent in homes and whole.name in SUBFOLDERS):
        return True
    with suppress(InputError):  # a base may have been named by its zip, and lie here unpacked
        return read_manifest(folder).checksums in [base.manifest.checksums for base in bases]
    return False
