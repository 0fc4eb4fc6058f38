"""This module reads and writes the zip of a kit. It is unpacked in memory, so no name in it can lead to a file."""

import io
import lzma
import zipfile
import zlib
from pathlib import PurePosixPath

from printkit import limits
from printkit.errors import Place, refuse
from printkit.layout.kits.manifest import MANIFEST

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError)
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others can't be unpacked a bounded piece at a time
_UNPACK_IT = "Unpack it, and name the kit's folder."


def files_of_the_kit(data: bytes, place: Place) -> dict[str, bytes]:
    """Returns the files of the kit in a zip. It may lie in a folder there, as when its owner has zipped it again."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_limits(archive.infolist(), place)
            entries = {PurePosixPath(each.filename.replace("\\", "/")): each for each in archive.infolist()}
            folder = _folder_of_the_kit(list(entries), place)
            return {
                path.relative_to(folder).as_posix(): archive.open(entry).read(entry.file_size)
                for path, entry in entries.items()
                if path.is_relative_to(folder) and not entry.is_dir()
            }
    except _DAMAGE:
        message = "This is no zip, or it is damaged or has a password."
        raise refuse(message, "Name the kit's folder, or the zip that you downloaded.", place) from None


def _check_limits(entries: list[zipfile.ZipInfo], place: Place) -> None:
    if len(entries) > limits.ZIP_ENTRIES or sum(each.file_size for each in entries) > limits.ZIP_BYTES:
        message = (
            f"The zip passes the limit of {limits.ZIP_ENTRIES:,} files or {limits.ZIP_BYTES // 2**20} MB unpacked."
        )
        raise refuse(message, _UNPACK_IT, place)
    if any(each.compress_type not in _METHODS for each in entries):
        raise refuse("The zip is packed by a method other than Deflate.", _UNPACK_IT, place)


def _folder_of_the_kit(paths: list[PurePosixPath], place: Place) -> PurePosixPath:
    folders = [path.parent for path in paths if path.name == MANIFEST]
    if not folders:
        raise refuse(f"There is no kit in this zip: it has no {MANIFEST}.", "Is it the right file?", place)
    depth = min(len(folder.parts) for folder in folders)
    outermost = [folder for folder in folders if len(folder.parts) == depth]
    if len(outermost) > 1:
        raise refuse(f"This zip holds {len(outermost)} kits side by side.", _UNPACK_IT, place)
    return outermost[0]
