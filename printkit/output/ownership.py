"""This module tells which files in an output folder are printkit's own. The manifest alone is never believed."""

import json
import re
from pathlib import Path

from printkit import limits
from printkit.errors import InputError
from printkit.formats import CutFormat
from printkit.layout.kinds.choice import kind_of
from printkit.layout.kits.manifest import BASE_COPY, MANIFEST, font_name
from printkit.layout.kits.play_data import PLAY
from printkit.layout.kits.stored import INDEX, kit_in_folder
from printkit.parts import all_parts
from printkit.resources import STAMP

SUBFOLDERS = ("print", "cut", "pictures", "fonts")


def _own_names() -> re.Pattern[str]:
    stems = "|".join(re.escape(stem) for part in all_parts().values() for stem in part.files)
    suffixes = "|".join(("pdf", "png", "svg", *CutFormat))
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
        return kind_of(kit_in_folder(folder)).stands_alone
    except InputError:
        names = own_names_in(folder) if folder.is_dir() else []
        return BASE_COPY not in names and any(is_stamped(name, contents_of(folder / name)) for name in names)
