"""Which files in an output folder are printkit's own. The manifest alone is never believed."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from printkit import limits
from printkit.errors import refuse
from printkit.layout.manifest import MANIFEST, checksum, font_name
from printkit.resources import STAMP

SUBFOLDERS = ("print", "cut", "pictures", "fonts")
_STEMS = (
    "start-here|punch-cards(-triangle|-square|-circle)?|verification-cards|criteria-cards|puzzle-booklet|note-sheets"
    "|machine-tile|player-aids|letter-markers|tray|cradle|card-box"
)
_OWN_NAME = re.compile(
    rf"(print|cut|pictures)/({_STEMS})(-fronts|-backs|-assembly|-\d+)?\.(pdf|svg|dxf|png)"
    r"|fonts/[0-9a-f]{16}\.ttf|index\.html|manifest\.json|base-kit\.zip"
)


def is_own_name(name: str) -> bool:
    return bool(_OWN_NAME.fullmatch(name))


def own_names_in(folder: Path) -> list[str]:
    """Files with the names that printkit gives, not counting links, which could lead anywhere."""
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
    return sorted(filter(is_own_name, names))


def contents_of(path: Path) -> bytes:
    return path.read_bytes() if path.stat().st_size <= limits.KIT_FILE_BYTES else b""


def is_stamped(name: str, data: bytes) -> bool:
    return STAMP.encode() in data or name == font_name(data)


def listed_checksums(manifest: Path) -> dict[str, str] | None:
    """None if there is no manifest to go by."""
    try:
        listed = json.loads(contents_of(manifest))["checksums"] if manifest.is_file() else None
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None
    return listed if isinstance(listed, dict) else None


@dataclass
class Plan:
    unchanged: list[str] = field(default_factory=list)
    discard: list[str] = field(default_factory=list)  # exactly as an earlier build wrote them
    set_aside: list[str] = field(default_factory=list)  # ours once, but edited or damaged since


def plan_replacement(folder: Path, new: dict[str, bytes]) -> Plan:
    listed, plan, present = listed_checksums(folder / MANIFEST), Plan(), own_names_in(folder)
    data = {name: contents_of(folder / name) for name in present}
    stamped = {name for name in present if is_stamped(name, data[name])}
    for name in present:
        known = name in (listed or {})
        if name == MANIFEST and listed is not None and name in stamped:
            plan.discard.append(name)
        elif name != MANIFEST and data[name] == new.get(name):
            plan.unchanged.append(name)
        elif name in stamped and listed and listed.get(name) == checksum(data[name]):
            plan.discard.append(name)
        elif (name in stamped and (known or listed is None or name in new)) or (
            name in new and (known or (name == MANIFEST and stamped))
        ):
            plan.set_aside.append(name)
    handled = {*plan.unchanged, *plan.discard, *plan.set_aside}
    for name in new:
        path = folder / name
        if path.parent != folder and (path.parent.is_symlink() or path.parent.is_file()):
            raise refuse(
                f"{path.parent} is a link or a file, where the kit needs a folder.",
                "Move it, or build into another folder with -o.",
            )
        if name not in handled and (path.exists() or path.is_symlink()):
            raise refuse(
                f"{path} is in the way, and printkit didn't write it.", "Move it, or build into another folder with -o."
            )
    return plan
