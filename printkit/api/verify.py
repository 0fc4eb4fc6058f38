"""Proves a kit."""

import contextlib
from pathlib import Path

from printkit.layout.kits.manifest import MANIFEST, read_manifest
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
        return prove(folder.path, progress)
