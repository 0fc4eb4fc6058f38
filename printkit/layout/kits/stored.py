"""This module opens a built kit, whether its files lie in a folder, in a zip or in memory."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from printkit import limits, resources
from printkit.errors import InputError, Place, refuse
from printkit.layout.kits.manifest import BASE_COPY, MANIFEST, Manifest
from printkit.layout.kits.manifest_files import parse_manifest, read_manifest
from printkit.layout.kits.zips import files_of_the_kit
from printkit.layout.reading.paths import is_file, typed_path
from printkit.layout.reading.text_files import read_bytes
from printkit.layout.settings.layout import GEOMETRY

INDEX = "index.html"
KitName = str | Path | None  # a kit's folder or its zip. None stands for the kit at hand


@dataclass(frozen=True, eq=False)
class StoredKit:
    manifest: Manifest
    read: Callable[[str], bytes]  # raises OSError or KeyError where there is no such file
    home: Path  # where it lies, or will lie
    is_packed: bool = False  # it has no folder, so no path in it is followed
    prefix: str = ""  # stands before its files' names in a message about another kit
    depth: int = 0  # how many later kits were opened on the way to this one

    def __str__(self) -> str:
        return f"the kit in {'this folder' if self.home == Path() else self.home}"

    def needed(self, name: str) -> bytes:
        """Returns a file that the work at hand can't do without."""
        try:
            return self.read(name)
        except (OSError, KeyError):
            remedy = "Unpack the kit's zip again, or build the kit again."
            raise refuse(f"The kit's file {name} is missing or unreadable.", remedy, Place(str(self.home))) from None


def is_a_kit(folder: Path) -> bool:
    """Tells whether a folder has printkit's manifest. Other programs give their files that name too."""
    with suppress(InputError):
        return resources.STAMP.encode() in read_bytes(folder / MANIFEST, most=limits.KIT_FILE_BYTES)
    return False


def path_of_kit(name: KitName) -> Path:
    """Returns the folder or the zip that a user means. The kit at hand is the current folder, or else 'output'."""
    if name is None:
        return Path() if is_a_kit(Path()) else Path(resources.DEFAULT_FOLDER)
    path = typed_path(str(name), None)
    return path.parent if path.name in (MANIFEST, INDEX) else path


def open_kit(name: KitName, named_at: Place | None = None) -> StoredKit:
    path = path_of_kit(name)
    if is_file(path):
        return kit_in_zip(read_bytes(path, named_at, limits.ZIP_BYTES), path)
    return kit_in_folder(path, named_at)


def _read_file(folder: Path, name: str) -> bytes:
    path = folder / name
    if not path.is_file():
        raise FileNotFoundError(name)
    if path.stat().st_size > limits.KIT_FILE_BYTES:
        raise OSError("it is far too large")
    return path.read_bytes()


def kit_in_folder(folder: Path, named_at: Place | None = None) -> StoredKit:
    return StoredKit(read_manifest(folder, named_at), partial(_read_file, folder), folder)


def kit_in_memory(files: Mapping[str, bytes], home: Path) -> StoredKit:
    return StoredKit(parse_manifest(files[MANIFEST], str(home / MANIFEST)), files.__getitem__, home, is_packed=True)


def kit_in_zip(data: bytes, home: Path) -> StoredKit:
    return kit_in_memory(files_of_the_kit(data, Place(str(home))), home)


def base_of(kit: StoredKit) -> StoredKit:
    """Opens the kit that this one was built on. If that has gone or has other cards now, it opens this kit's copy."""
    if kit.depth >= limits.KITS_IN_A_ROW:
        message = f"More than {limits.KITS_IN_A_ROW} kits are built on one another here, which is the limit."
        raise refuse(message, "Add to an earlier one.", Place(str(kit.home)))
    copy = kit_in_zip(kit.needed(BASE_COPY), kit.home / BASE_COPY)
    name = kit.manifest.layout.expansion_of or ""
    if not kit.is_packed:
        with suppress(InputError):
            original = kit_in_folder(Path(os.path.normpath(kit.home.resolve() / name)))  # the home may not exist yet
            if _cards_of(original.manifest) == _cards_of(copy.manifest):
                return replace(original, prefix=f"{kit.prefix}{name}/", depth=kit.depth + 1)
    return replace(copy, prefix=f"{kit.prefix}{BASE_COPY}/", depth=kit.depth + 1)


def _cards_of(manifest: Manifest) -> object:
    geometry = [manifest.layout.value_of(name) for name in GEOMETRY]
    criteria = [(card.number, card.tables) for card in manifest.printed.cards]
    return geometry, criteria, manifest.printed.verification_cards, manifest.layout.expansion_of
