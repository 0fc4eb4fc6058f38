"""The files that a user names: found, read within limits, decoded, and unpacked in memory."""

import io
import lzma
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import chardet

from printkit import limits, resources
from printkit.errors import Location, quoted, refuse, suggest
from printkit.spelling import composed, match
from printkit.text import said

_SAVE_AS_UTF8 = "Save it as plain text in UTF-8 (in Notepad: File, Save As, Encoding)."
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError)
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others can't be unpacked a bounded piece at a time
_IN_UTF8 = 0x800


# Paths


def is_file(path: str | Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises on a name that is too long)


def spellings_of(path: Path) -> list[Path]:
    """Returns the files that a typed path may mean. Notepad adds .txt unasked."""
    return [Path(f"{path}{ending}") for ending in ("", ".yaml", ".yml", ".txt")]


def locate(name: str | Path, bundled: Path, what: str, named_at: Location | None = None) -> Path:
    """Finds a built-in by its name, or a file relative to the one that names it."""
    path = typed_path(str(name), named_at)
    if isinstance(name, str) and (builtin := match(name, resources.names_in(bundled))) and not is_file(path):
        return bundled / f"{builtin}.yaml"
    for candidate in spellings_of(path):
        if is_file(candidate):
            return candidate
    remedy = f"Check the path, or name a built-in. {suggest(Path(name).stem.lower(), resources.names_in(bundled))}"
    raise refuse(f"There is no {what} {quoted(name)}: looked for {path}.", remedy, named_at)


def typed_path(name: str, named_at: Location | None) -> Path:
    typed = name.replace("\\", "/") if named_at else name
    path = (named_at.folder if named_at else Path()) / os.path.expanduser(typed.replace("\0", ""))  # noqa: PTH111
    return _as_on_the_disk(path)


def _as_on_the_disk(path: Path) -> Path:
    """Finds a file whose name has its accents composed in another way, as they come from macOS."""
    if str(path).isascii() or os.path.lexists(path):
        return path
    folder = _as_on_the_disk(path.parent)
    with suppress(OSError):
        return next(
            (each for each in folder.iterdir() if composed(each.name) == composed(path.name)), folder / path.name
        )
    return path


# Bytes and text


def read_bytes(path: Path, named_at: Location | None = None, most: int = limits.FILE_BYTES) -> bytes:
    try:
        if not path.is_file():
            raise refuse(f"There is no file {path}.", "Check the name and the folder.", named_at)
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as error:
        raise refuse(f"Can't read {path}: {error}.", "Check the name and the permissions.", named_at) from None
    return within_limit(data, path, most)


def within_limit(data: bytes, path: Path, most: int) -> bytes:
    if len(data) > most:
        raise refuse(
            f"The file is larger than the limit of {most // 1024} kB.", "Is it the right file?", Location(str(path))
        )
    return data


def decode(data: bytes, place: Location) -> str:
    """Returns the text with \\n line ends, and without the invisible characters that pasting brings."""
    if data.startswith((b"PK\x03\x04", b"{\\rtf", b"%PDF", b"\xd0\xcf\x11\xe0")):
        raise refuse("This is a document, not a text file.", _SAVE_AS_UTF8, place)
    encoding = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)["encoding"]
    try:
        text = data.decode(encoding or "")
    except (LookupError, UnicodeError):
        raise refuse("This is not a text file.", _SAVE_AS_UTF8, place) from None
    lines = re.sub("(?<!\r)\r+\n|[\r\x85\u2028\u2029]", "\n", text.rstrip("\x1a\x00"))
    return unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\u2060\u00ad]", "", lines))


# Zips


def is_a_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def unpacked(data: bytes, place: Location) -> dict[PurePosixPath, bytes]:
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


def _check_limits(entries: list[zipfile.ZipInfo], place: Location) -> None:
    if len(entries) > limits.ZIP_ENTRIES or sum(each.file_size for each in entries) > limits.ZIP_BYTES:
        message = said("error_zip_limit", files=f"{limits.ZIP_ENTRIES:,}", size=limits.ZIP_BYTES // 2**20)
        raise refuse(message, said("error_unpack_it"), place)
    if any(each.compress_type not in _METHODS for each in entries):
        raise refuse(said("error_zip_method"), said("error_unpack_it"), place)


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = resources.STAMP.encode()
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            entry.create_system = 3
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


# Fonts


class FontFile(NamedTuple):
    path: Path  # to name it by. It may lie in a zip
    data: bytes

    @property
    def is_built_in(self) -> bool:
        return self.path.parent == resources.FONTS


@cache  # each formula that borrows a sign asks for its font, and bytes that are read anew must be hashed anew
def built_in_font_file(name: str) -> FontFile:
    path = resources.FONTS / name
    return FontFile(path, path.read_bytes())
