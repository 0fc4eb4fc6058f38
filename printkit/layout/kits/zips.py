"""This module finds the kit in a zip."""

from pathlib import PurePosixPath

from printkit.errors import Place, refuse
from printkit.layout.kits.manifest import MANIFEST
from printkit.layout.reading.zips import UNPACK_IT, unpacked
from printkit.messages import said


def files_of_the_kit(data: bytes, place: Place) -> dict[str, bytes]:
    """Returns the files of the kit in a zip. It may lie in a folder there, as when its owner has zipped it again."""
    files = unpacked(data, place)
    folder = _folder_of_the_kit(list(files), place)
    return {path.relative_to(folder).as_posix(): each for path, each in files.items() if path.is_relative_to(folder)}


def _folder_of_the_kit(paths: list[PurePosixPath], place: Place) -> PurePosixPath:
    folders = [path.parent for path in paths if path.name == MANIFEST]
    if not folders:
        raise refuse(said("error_no_kit"), said("error_right_file"), place)
    depth = min(len(folder.parts) for folder in folders)
    outermost = [folder for folder in folders if len(folder.parts) == depth]
    if len(outermost) > 1:
        raise refuse(f"This zip holds {len(outermost)} kits side by side.", UNPACK_IT, place)
    return outermost[0]
