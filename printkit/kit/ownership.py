"""Which files in a folder are printkit's own, and what becomes of each when a new kit arrives.

The manifest alone is never believed.
"""

import itertools
import json
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from printkit import limits
from printkit.box.boxes import Box, additions_in, box_in_folder, is_the_same_kit
from printkit.box.kits import Kit, folder_of, is_a_kit, kit_in_folder, read_manifest
from printkit.box.manifest import ADDITIONS, BASE_COPY, INDEX, MANIFEST, PLAY, Manifest, Scope, checksum, font_name
from printkit.box.project import Project
from printkit.config.files import typed_path, zipped
from printkit.config.settings import CUT_FORMATS
from printkit.errors import InputError, is_the_users, refuse
from printkit.parts import kit_parts
from printkit.resources import DEFAULT_FOLDER, STAMP

SUBFOLDERS = ("print", "cut", "pictures", "read", "fonts")
_LONGEST_NAME = 40
_ELSEWHERE = "Move it, or build into another folder with -o."


def _own_names() -> re.Pattern[str]:
    stems = "|".join(re.escape(stem) for part in kit_parts() for stem in part.files)
    suffixes = "|".join(("pdf", "png", "svg", *CUT_FORMATS))
    patterns = (
        rf"(print|cut|pictures|read)/({stems})(-fronts|-backs|-assembly|(-printed)?(-sheet)?-\d+)?\.({suffixes})",
        r"fonts/[0-9a-f]{16}\.ttf",
        *map(re.escape, (INDEX, PLAY, MANIFEST, BASE_COPY)),
    )
    return re.compile("|".join(patterns))


def _own_names_in(folder: Path) -> list[str]:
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


def folders_of_additions(folder: Path) -> list[str]:
    """Lists the folders among a box's additions, with a kit in them or not, as they stand before a file's name."""
    paths = folder.glob(f"{ADDITIONS}/*")
    return sorted(folder_of(path.name) for path in paths if path.is_dir() and not has_a_link(path, folder))


def has_a_link(path: Path, folder: Path) -> bool:
    return any(each.is_symlink() for each in (path, *path.parents) if each != folder and each.is_relative_to(folder))


def own_names_in_the_box(folder: Path) -> list[str]:
    inside = ("", *folders_of_additions(folder)) if folder.is_dir() else ()
    return [each + name for each in inside for name in _own_names_in(folder / each)]


def contents_of(path: Path) -> bytes:
    return path.read_bytes() if path.stat().st_size <= limits.KIT_FILE_BYTES else b""


def _is_stamped(name: str, data: bytes) -> bool:
    return STAMP.encode() in data or name == font_name(data)


def listed_checksums(manifest: Path) -> dict[str, str] | None:
    """Returns the checksums that a manifest lists, or None if there is no manifest to go by."""
    try:
        listed = json.loads(contents_of(manifest))["checksums"] if manifest.is_file() else None
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None
    return listed if isinstance(listed, dict) else None


def _holds_a_box(folder: Path) -> bool:
    """Tells whether a folder has a kit that is no expansion, however damaged its manifest."""
    try:
        return read_manifest(folder).scope is Scope.BOX
    except InputError:
        names = _own_names_in(folder) if folder.is_dir() else []
        return BASE_COPY not in names and any(_is_stamped(name, contents_of(folder / name)) for name in names)


class Fate(Enum):
    UNCHANGED = auto()  # the new kit has the very same file
    DELETE = auto()  # exactly as an earlier build wrote it
    SET_ASIDE = auto()  # ours once, but edited or damaged since
    NOT_OURS = auto()


def plan_replacement(folder: Path, new: Mapping[str, bytes], replaced: Collection[str]) -> dict[str, Fate]:
    """Returns the fate of each file with one of our names, in the `replaced` kits of a box and in the way of a new one.

    Refuses if anything else stands in the way.
    """
    fates: dict[str, Fate] = {}
    for inside in {"", *replaced}:
        if has_a_link(folder / inside, folder) or any(
            (folder / each).is_file() for each in (inside, inside and ADDITIONS)
        ):
            raise refuse(f"{folder / inside} is a link or a file, where the kit needs a folder.", _ELSEWHERE)
        own = {name.removeprefix(inside): data for name, data in new.items() if _is_directly_in(inside, name)}
        found = _fates_in(folder / inside, own) if (folder / inside).is_dir() else {}
        fates |= {inside + name: fate for name, fate in found.items() if inside in replaced or name in own}
    return fates


def _is_directly_in(inside: str, name: str) -> bool:
    return name.startswith(inside) and not name.removeprefix(inside).startswith(f"{ADDITIONS}/")


def _fates_in(folder: Path, new: Mapping[str, bytes]) -> dict[str, Fate]:
    listed = listed_checksums(folder / MANIFEST)
    found = {name: contents_of(folder / name) for name in _own_names_in(folder)}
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
    if not _is_stamped(name, data):
        # Damage can take the stamp, and a manifest can be made to list anything: move it only if we must.
        return Fate.SET_ASIDE if is_in_the_way and name in (listed or {}) else Fate.NOT_OURS
    if listed is None:  # nothing tells whether it was edited
        return Fate.SET_ASIDE
    if name not in listed:  # the user's copy of one of our files
        return Fate.SET_ASIDE if is_in_the_way else Fate.NOT_OURS
    return Fate.DELETE if listed[name] == checksum(data) else Fate.SET_ASIDE


def _fate_of_manifest(found: Mapping[str, bytes], is_readable: bool) -> Fate:
    if is_readable and _is_stamped(MANIFEST, found[MANIFEST]):
        return Fate.DELETE
    is_in_a_kit = any(_is_stamped(name, data) for name, data in found.items())
    return Fate.SET_ASIDE if is_in_a_kit else Fate.NOT_OURS


# The one rule: a kit gives way only to its own rebuild. Otherwise its whole box is set aside


class OldBox(NamedTuple):
    name: str
    data: bytes  # its zip
    reason: str


def additions_that_fit(folder: Path, first: Kit) -> tuple[Kit, ...]:
    """Returns the additions of the box in a folder, if they were made for the cards that its new first kit has."""
    if not additions_in(folder):
        return ()
    with suppress(InputError):
        # A first kit whose manifest is damaged is built again, and its additions are none the worse.
        additions = box_in_folder(folder, first=None if _is_readable(folder) else first).own_kits[1:]
        if additions and any(base.manifest.cards == first.manifest.cards for base in Box(additions[0]).kits):
            return additions
    return ()


def _is_readable(folder: Path) -> bool:
    with suppress(InputError):
        return bool(read_manifest(folder))
    return False


def old_box_to_keep(folder: Path, new: Box) -> OldBox | None:
    """Returns all that a folder holds, unless the new box has each of its kits or that kit's own rebuild."""
    names = own_names_in_the_box(folder)
    kept = {kit.prefix for kit in new.own_kits}
    lost = [each for each in folders_of_additions(folder) if each not in kept and _own_names_in(folder / each)]
    reason = f"The box that was here had {lost[0]}." if lost else ""
    key = new.first.manifest.layout.key
    with suppress(InputError):  # the files of a kit that can't be read are set aside one by one
        old = kit_in_folder(folder)
        key = old.manifest.layout.key
        reason = _why_it_is_no_rebuild(old, new) or reason
    if not reason:
        return None
    return OldBox(f"kit-{key}.zip", zipped({name: contents_of(folder / name) for name in names}), reason)


def _why_it_is_no_rebuild(kit: Kit, box: Box) -> str:
    old = kit.manifest
    new = box.first.manifest
    key = old.layout.key
    if key != new.layout.key:
        return (
            f"The kit that was here has the key {key}, and its cards don't stack with the new ones ({new.layout.key})."
        )
    if old.scope is not new.scope or not _has_the_bases_of(kit, box):
        return "The kit that was here was made for something else."
    if {deck.name for deck in old.layout.decks} - {deck.name for deck in new.layout.decks}:
        return "The kit that was here has other decks."
    follows_its_decks = old.scope.is_of_its_decks and not (
        old.layout.booklet.only_its_cards or new.layout.booklet.only_its_cards
    )
    if not (follows_its_decks or old.left_out) and _printed_cards(old) != _printed_cards(new):
        return f"The kit that was here has the same key, {key}, but another choice of cards."
    if old.scope is Scope.PUZZLES and [each.id for each in old.puzzles] != [each.id for each in new.puzzles]:
        return "The kit that was here has other puzzles."
    return ""


def _has_the_bases_of(kit: Kit, box: Box) -> bool:
    with suppress(InputError):  # a copy that is damaged is no loss
        bases = box.up_to(box.first).before.kits
        return all(any(old.manifest.cards == new.manifest.cards for new in bases) for old in Box(kit).before.kits)
    return True


def _printed_cards(manifest: Manifest) -> object:
    return manifest.printed.by_number.keys(), manifest.printed.verification_cards


# Where a build goes


def folder_name(source: str) -> str:
    """Returns the name for an addition's folder, from that of its layout or its deck."""
    return "-".join(re.findall(r"\w+", source.lower()))[:_LONGEST_NAME] or "expansion"


def folder_for(project: Project, source: str, output: str | Path | None) -> Path:
    """Returns the folder for a kit that goes into no box: the one that the user has named, or a fitting one."""
    folder = typed_path(str(output or DEFAULT_FOLDER), None)
    if not project.stands_alone and output is None and _is_taken(folder, project):
        endings = (f"-{copy}" if copy > 1 else "" for copy in itertools.count(1))
        tries = (Path(f"{DEFAULT_FOLDER}-{source}{ending}") for ending in endings)
        return next(each for each in tries if not _is_taken(each, project))
    refuse_a_folder_among_additions(folder)
    if _holds_a_base(folder, project):
        message = f"{folder} is the base kit's folder, which an expansion never changes."
        raise refuse(message, "Leave out -o to add to that box, or name a folder of its own.")
    if not project.stands_alone and _holds_a_box(folder):
        raise refuse(
            f"{folder} holds another kit, whose files this expansion would replace.",
            "Name a folder of its own with -o.",
        )
    return folder


def refuse_a_folder_among_additions(folder: Path) -> None:
    whole = folder.resolve()
    if any(each.name == ADDITIONS and is_a_kit(each.parent) for each in (whole, *whole.parents)):
        message = f"{folder} is among a box's additions, which printkit names and keeps in order itself."
        raise refuse(message, "Leave out -o to add to that box, or name a folder elsewhere.")


def _is_taken(folder: Path, project: Project) -> bool:
    """A layout that names its own base is built in one folder again and again. Other additions each get a new one."""
    if _holds_a_box(folder) or _holds_a_base(folder, project):
        return True
    return not is_the_users(project.blame("expansion_of")) and is_a_kit(folder)


def _holds_a_base(folder: Path, project: Project) -> bool:
    bases = project.box.kits
    whole = folder.resolve()
    homes = [base.home.resolve() for base in bases]
    if whole in homes or (whole.parent in homes and whole.name in SUBFOLDERS):
        return True
    with suppress(InputError):  # a base may have been named by its zip, and lie here unpacked
        return any(is_the_same_kit(kit_in_folder(folder), base) for base in bases)
    return False
