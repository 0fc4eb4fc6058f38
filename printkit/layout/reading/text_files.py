"""This module turns a file's bytes into text, however an editor saved it."""

import math
import re
import unicodedata
from pathlib import Path

from charset_normalizer import from_bytes

from printkit import limits
from printkit.errors import Place, refuse

_SAVE_AS_UTF8 = "Save it as plain text in UTF-8 (in Notepad: File, Save As, Encoding)."
# Latin-1 takes the five bytes that Windows-1252 lacks. With more encodings than these, short files are misread.
_GUESSED = ("cp1252", "latin_1")
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", *_GUESSED]
_NEED_A_ZERO_BYTE = ["utf_16_le", "utf_16_be"]  # or almost any bytes would pass for Chinese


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


def decode(data: bytes, place: Place) -> tuple[str, bool]:
    """Returns the text with \\n line ends, and whether its encoding had to be guessed."""
    if data.startswith((b"PK\x03\x04", b"{\\rtf", b"%PDF", b"\xd0\xcf\x11\xe0")):
        raise refuse("This is a document, not a text file.", _SAVE_AS_UTF8, place)
    readings = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        cp_exclusion=None if 0 in data.rstrip(b"\0") else _NEED_A_ZERO_BYTE,
        threshold=math.inf,  # a deck full of shapes and signs looks like noise
        chunk_size=len(data),
        preemptive_behaviour=False,
    )
    found = max(readings, key=lambda each: each.multi_byte_usage, default=None)  # bytes don't pair up by chance
    if found is None:
        raise refuse("This is not a text file.", _SAVE_AS_UTF8, place)
    text = re.sub("(?<!\r)\r+\n|[\r\x85\u2028\u2029]", "\n", str(found).rstrip("\x1a\x00"))
    visible = re.sub("[\ufeff\u200b\u2060\u00ad]", "", text)
    return unicodedata.normalize("NFC", re.sub("[\x80-\x9f]", "\ufffd", visible)), found.encoding in _GUESSED
