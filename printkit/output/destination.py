"""This module decides which folder a build goes to. An expansion never replaces a kit that it adds to."""

import itertools
from contextlib import suppress
from pathlib import Path

from printkit.errors import InputError, is_the_users, refuse
from printkit.layout.kits.manifest_files import read_manifest
from printkit.layout.kits.stored import is_a_kit
from printkit.layout.project import Project
from printkit.layout.reading.paths import typed_path
from printkit.output.ownership import SUBFOLDERS, holds_a_box
from printkit.resources import DEFAULT_FOLDER


def folder_for(project: Project, name: str, output: str | Path | None) -> Path:
    """Returns the folder that the user has named, or a fitting one. `name` is that of the layout or the deck."""
    folder = typed_path(str(output or DEFAULT_FOLDER), None)
    if project.kind.stands_alone:
        return folder
    if output is None and _is_taken(folder, project):
        endings = (f"-{copy}" if copy > 1 else "" for copy in itertools.count(1))
        tries = (Path(f"{DEFAULT_FOLDER}-{name}{ending}") for ending in endings)
        return next(each for each in tries if not _holds_a_base(each, project))
    if _holds_a_base(folder, project):
        message = f"{folder} is the base kit's folder, which an expansion never changes."
        raise refuse(message, "Name a folder of its own with -o.")
    return folder


def _is_taken(folder: Path, project: Project) -> bool:
    """Tells whether the default folder should be passed over.

    A layout that names its own base is built there again and again. Other additions are each kept beside the last.
    """
    if holds_a_box(folder) or _holds_a_base(folder, project):
        return True
    return not is_the_users(project.blame("expansion_of")) and (is_a_kit(folder) or is_a_kit(Path()))


def _holds_a_base(folder: Path, project: Project) -> bool:
    bases = project.kind.bases
    whole = folder.resolve()
    homes = [base.home.resolve() for base in bases]
    if whole in homes or (whole.parent in homes and whole.name in SUBFOLDERS):
        return True
    with suppress(InputError):  # a base may have been named by its zip, and lie here unpacked
        return read_manifest(folder).checksums in [base.manifest.checksums for base in bases]
    return False
