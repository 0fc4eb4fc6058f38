"""This module writes the single files that commands are asked for, without losing what is there."""

import os
from pathlib import Path

from printkit.errors import refuse
from printkit.layout.kits.manifest import MANIFEST
from printkit.output.folder import write_durably
from printkit.output.ownership import contents_of, listed_checksums
from printkit.resources import STAMP


def save(path: Path, data: bytes, replace_own: bool = True) -> Path:
    """Replaces only what printkit wrote, and never a file of a kit."""
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        if os.path.lexists(path) and not (replace_own and path.is_file() and STAMP.encode() in contents_of(path)):
            raise refuse(f"{path} exists already.", "Choose another name, or remove it first.")
        whole = path.resolve()
        listed = {kit / name for kit in whole.parents[:2] for name in listed_checksums(kit / MANIFEST) or ()}
        if whole in listed:
            raise refuse(f"{path} is part of a kit.", "Choose another name.")
        try:
            write_durably(draft, data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise refuse(
            f"Can't write {path}: {error.strerror or error}.", "Check the folder, and the room on the disk."
        ) from None
    return path
