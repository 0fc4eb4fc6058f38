"""This module proves a kit."""

from functools import partial

from printkit import limits
from printkit.errors import Place
from printkit.layout.kits.manifest import MANIFEST
from printkit.layout.kits.manifest_files import read_manifest
from printkit.layout.kits.stored import KitName, kit_in_folder, kit_in_memory, path_of_kit
from printkit.layout.kits.zips import files_of_the_kit
from printkit.layout.reading.paths import is_file
from printkit.layout.reading.text_files import read_bytes
from printkit.output.folder import KitFolder
from printkit.progress import Progress, silent
from printkit.verify.proof import prove
from printkit.verify.report import Report


def verify_kit(kit: KitName = None, *, progress: Progress = silent) -> Report:
    """Proves a kit from its files, in a folder or a zip. A kit that fails gives a report whose `ok` is false."""
    path = path_of_kit(kit)
    if is_file(path):
        files = files_of_the_kit(read_bytes(path, most=limits.ZIP_BYTES), Place(str(path)))
        return prove(partial(kit_in_memory, files, path), path, progress)
    with KitFolder(path).settled():
        if not any((path / name).exists() for name in (MANIFEST, "print", "cut")):
            read_manifest(path)  # raises: this is no kit at all, rather than a broken one
        return prove(partial(kit_in_folder, path), path, progress)
