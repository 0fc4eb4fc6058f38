"""This module proves a kit."""

import contextlib
from functools import partial
from pathlib import Path

from printkit.layout.kits.manifest import MANIFEST
from printkit.layout.kits.manifest_files import read_manifest
from printkit.layout.kits.stored import kit_in_folder
from printkit.output.folder import KitFolder
from printkit.progress import Progress, silent
from printkit.resources import DEFAULT_FOLDER
from printkit.verify.proof import prove
from printkit.verify.report import Report


def verify_kit(kit: str | Path = DEFAULT_FOLDER, *, progress: Progress = silent) -> Report:
    """Proves a kit from its files. A kit that fails gives a report whose `ok` is false."""
    folder = KitFolder(Path(kit))
    with folder.locked() if folder.is_busy_or_interrupted else contextlib.nullcontext():
        if not any((folder.path / name).exists() for name in (MANIFEST, "print", "cut")):
            read_manifest(folder.path)  # raises: this is no kit at all, rather than a broken one
        return prove(partial(kit_in_folder, folder.path), folder.path, progress)
