"""This module opens a built kit, whether its files lie in a folder or in memory."""

import io
import os
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from printkit import limits, resources
from printkit.errors import Place, refuse
from printkit.layout.kits.manifest import BASE_COPY, MANIFEST, Manifest
from printkit.layout.kits.manifest_files import parse_manifest, read_manifest
from printkit.layout.settings.appearance import FontRole
from printkit.layout.settings.layout import Layout


@dataclass(frozen=True, eq=False)
class StoredKit:
    manifest: Manifest
    read: Callable[[str], bytes]  # raises OSError or KeyError where there is no such file
    home: Path  # where it lies, or will lie
    prefix: str = ""  # stands before its files' names in a message about another kit
    is_copy: bool = False  # it is only the copy of its cards that an expansion carries


def _read_file(folder: Path, name: str) -> bytes:
    path = folder / name
    if not path.is_file():
        raise FileNotFoundError(name)
    if path.stat().st_size > limits.KIT_FILE_BYTES:
        raise OSError("it is far too large")
    return path.read_bytes()


def kit_in_folder(folder: Path, named_at: Place | None = None) -> StoredKit:
    return StoredKit(read_manifest(folder, named_at), partial(_read_file, folder), folder)


def kit_in_memory(files: Mapping[str, bytes], home: Path, name: str = MANIFEST) -> StoredKit:
    """Opens a kit from its files' bytes. `name` is what an error in the manifest is reported under."""
    return StoredKit(parse_manifest(files[MANIFEST], name), files.__getitem__, home)


def base_of(kit: StoredKit) -> StoredKit:
    """Opens the kit that an expansion was built on, or the expansion's own copy if that kit has gone."""
    name = kit.manifest.layout.expansion_of or ""
    folder = Path(os.path.normpath(kit.home.resolve() / name))  # the home may not exist yet
    if (folder / MANIFEST).is_file():
        base = kit_in_folder(folder)
        if not base.manifest.layout.expansion_of:
            return replace(base, prefix=f"{name}/")
    try:
        copy = kit_in_memory(_unzipped(kit.read(BASE_COPY)), folder, BASE_COPY)
    except OSError:
        raise refuse("the file is missing.", "Build the kit again.", Place(BASE_COPY)) from None
    except (zipfile.BadZipFile, KeyError):
        raise refuse("the file is damaged.", "Build the kit again.", Place(BASE_COPY)) from None
    return replace(copy, prefix=f"{BASE_COPY}/", is_copy=True)


def _unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > limits.KIT_FILE_BYTES:
            raise zipfile.BadZipFile
        return {entry: archive.read(entry) for entry in archive.namelist()}


def font_files_of(layout: Layout, folder: Path) -> dict[FontRole, Path]:
    """Finds the fonts of a built kit. Its own lie in its folder, and the others are built in."""
    names = {role: layout.fonts.file(role) for role in layout.fonts.by_role}
    return {role: folder / name if "/" in name else resources.FONTS / name for role, name in names.items()}
