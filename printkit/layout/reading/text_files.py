"""This module turns a file's bytes into text, however an editor saved it."""

import re
import unicodedata
from pathlib import Path

import chardet

from printkit import limits
from printkit.errors import Place, refuse

_SAVE_AS_UTF8 = "Save it as plain text in UTF-8 (in Notepad: File, Save As, Encoding)."


def read_bytes(path: Path, named_at: Place | None = None, most: int = limits.FILE_BYTES) -> bytes:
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
            f"The file is larger than the limit of {most // 1024} kB.", "Is it the right file?", Place(str(path))
        )
    return data


def decode(data: bytes, place: Place) -> str:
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
