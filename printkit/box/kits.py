"""One built kit, in a folder or in memory: its manifest, and the way to its files."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import ValidationError

from printkit import limits, resources
from printkit.box.manifest import ADDITIONS, MANIFEST, MANIFEST_FORMAT, Manifest
from printkit.box.upgrade import from_format_1
from printkit.config.files import read_bytes
from printkit.errors import InputError, Location, refuse
from printkit.resources import FONTS
from printkit.text import said

_BUILD_AGAIN = said("error_build_again")


@dataclass(frozen=True, eq=False)
class Kit:
    manifest: Manifest
    read: Callable[[str], bytes]  # raises OSError or KeyError where there is no such file
    home: Path  # where it lies, or will lie
    is_packed: bool = False  # it has no folder, so no path in it is followed
    name: str = ""  # of its folder among a box's additions
    prefix: str = ""  # stands before its files' names in a message about its box
    depth: int = 0  # how many later kits were opened on the way to it. A box's own kits have none
    is_remade: bool = False  # from what its cards or its booklet say, and so not the owner's own files

    def __str__(self) -> str:
        return f"the kit in {'this folder' if self.home == Path() else self.home}"

    def needed(self, name: str) -> bytes:
        """Returns a file that the work at hand can't do without."""
        try:
            return self.read(name)
        except (OSError, KeyError):
            raise refuse(said("error_lost_part", file=name), said("error_unpack"), Location(str(self.home))) from None

    def files(self) -> dict[str, bytes]:
        """Returns those of its files that are still there."""
        files = {}
        for name in (MANIFEST, *self.manifest.checksums):
            with suppress(OSError, KeyError):
                files[name] = self.read(name)
        return files

    def as_the_addition(self, name: str) -> "Kit":
        return replace(self, name=name, prefix=folder_of(name))


def folder_of(addition: str) -> str:
    """Returns what stands before the names of an addition's files in its box. The first kit has no name."""
    return f"{ADDITIONS}/{addition}/" if addition else ""


def is_a_kit(folder: Path) -> bool:
    """Tells whether a folder has printkit's manifest. Other programs give their files that name too."""
    with suppress(InputError):
        return resources.STAMP.encode() in read_bytes(folder / MANIFEST, most=limits.KIT_FILE_BYTES)
    return False


def _read_file(folders: Sequence[Path], name: str) -> bytes:
    path = next((folder / name for folder in folders if (folder / name).is_file()), None)
    if path is None:
        raise FileNotFoundError(name)
    if path.stat().st_size > limits.KIT_FILE_BYTES:
        raise OSError("it is far too large")
    return path.read_bytes()


def kit_in_folder(folder: Path, named_at: Location | None = None, staged: Path | None = None) -> Kit:
    """The files in `staged` are about to replace those of the folder, and are read in their place."""
    folders = (staged, folder) if staged and (staged / MANIFEST).is_file() else (folder,)
    return Kit(read_manifest(folders[0], named_at), partial(_read_file, folders), folder)


def kit_in_memory(files: Mapping[str, bytes], home: Path) -> Kit:
    return Kit(_parse_manifest(files[MANIFEST], str(home / MANIFEST)), files.__getitem__, home, is_packed=True)


# The manifest


def read_manifest(folder: Path, named_at: Location | None = None) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        message = f"There is no kit in {folder}: it has no {MANIFEST}."
        remedy = (
            "Run this in your kit's folder, or name that folder or its zip with --kit. "
            "If you have no kit yet, 'printkit setup' makes one."
        )
        raise refuse(message, remedy, named_at)
    return _parse_manifest(read_bytes(path, named_at, limits.KIT_FILE_BYTES), str(path))


def _parse_manifest(data: bytes, name: str) -> Manifest:
    place = Location(name)
    try:
        return _checked(json.loads(data), place)
    except json.JSONDecodeError as error:
        raise refuse(said("error_manifest", fault=error.msg), _BUILD_AGAIN, Location(name, error.lineno)) from None
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise refuse(said("error_manifest", fault=f"{key}: {first['msg']}"), _BUILD_AGAIN, place) from None
    except KeyError as error:
        raise refuse(said("error_manifest_lacks", key=error), _BUILD_AGAIN, place) from None
    except (TypeError, ValueError, AttributeError, IndexError, RecursionError) as error:
        raise refuse(said("error_manifest", fault=repr(error)), _BUILD_AGAIN, place) from None
    except InputError as error:
        problem = error.problems[0]
        raise refuse(problem.message, problem.remedy if problem.place else _BUILD_AGAIN, place) from None


def _checked(raw: Any, place: Location) -> Manifest:
    if isinstance(raw["format"], int) and raw["format"] > MANIFEST_FORMAT:
        raise refuse(said("error_format", found=raw["format"], known=MANIFEST_FORMAT), said("error_update"), place)
    manifest = Manifest.model_validate(from_format_1(raw) if raw["format"] == 1 else raw)
    placed = [each.file for each in (*manifest.parts, *manifest.answer_tables)]
    placed += [puzzle.file for puzzle in manifest.puzzles]
    trimmed = [file for each in manifest.print_then_cut or () for file in (each.print, each.cut)]
    layouts = [manifest.settings_of(file) for file in {*manifest.files, *manifest.documents, *placed, *trimmed}]
    built_in = {path.name for path in FONTS.glob("*.ttf")}
    for layout in (manifest.layout, *layouts):
        if layout.cutter.profile not in layout.profiles:
            raise KeyError(layout.cutter.profile)
        for font in map(layout.fonts.file, layout.fonts.by_role):
            if font not in manifest.checksums and font not in built_in:
                raise ValueError(f"the font {font} is neither built in nor in the kit")
    if any(PurePosixPath(name).name != name or not name.strip(".") or "\\" in name for name in manifest.additions):
        raise ValueError("an addition's name is not that of a folder")
    if not manifest.catalog.cards:  # reading the catalog also parses every rule
        raise KeyError("decks")
    return manifest
