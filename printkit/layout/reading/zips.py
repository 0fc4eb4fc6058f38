"""This module unpacks a zip in memory and within limits, so no name in it can lead to a file."""

import io
import lzma
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path, PurePosixPath

from printkit import limits
from printkit.errors import Place, refuse
from printkit.messages import said

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError)
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others can't be unpacked a bounded piece at a time
_IN_UTF8 = 0x800
UNPACK_IT = "Unpack it, and name the kit's folder or the deck's file."


def is_a_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def unpacked(data: bytes, place: Place) -> dict[PurePosixPath, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_limits(archive.infolist(), place)
            return {
                PurePosixPath(_name_of(entry)): archive.open(entry).read(entry.file_size)
                for entry in archive.infolist()
                if not entry.is_dir()
            }
    except _DAMAGE:
        raise refuse(said("error_no_zip"), said("error_which_zip"), place) from None


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without setting the flag for that, and zipfile then reads them as DOS would."""
    name = entry.filename.replace("\\", "/")
    with suppress(UnicodeError):
        return name if entry.flag_bits & _IN_UTF8 else name.encode("cp437").decode()
    return name


def _check_limits(entries: list[zipfile.ZipInfo], place: Place) -> None:
    if len(entries) > limits.ZIP_ENTRIES or sum(each.file_size for each in entries) > limits.ZIP_BYTES:
        message = (
            f"The zip passes the limit of {limits.ZIP_ENTRIES:,} files or {limits.ZIP_BYTES // 2**20} MB unpacked."
        )
        raise refuse(message, UNPACK_IT, place)
    if any(each.compress_type not in _METHODS for each in entries):
        raise refuse("The zip is packed by a method other than Deflate.", UNPACK_IT, place)
