"""From a file's bytes to text, however an editor saved it."""

import codecs
import re
import unicodedata
from pathlib import Path

from printkit import limits
from printkit.errors import Place, refuse

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAVE_AS_UTF8 = "Save it as plain text in UTF-8 (in Notepad: File, Save As, Encoding)."
_GUESSED_ENCODING = "cp1252"


def read_bytes(path: Path, named_at: Place | None = None, most: int = limits.FILE_BYTES) -> bytes:
    try:
        if not path.is_file():
            raise refuse(f"There is no file {path}.", "Check the name and the folder.", named_at)
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as error:
        raise refuse(f"Can't read {path}: {error}.", "Check the name and the permissions.", named_at) from None
    if len(data) > most:
        raise refuse(
            f"The file is larger than the limit of {most // 1024} kB.", "Is it the right file?", Place(str(path))
        )
    return data


def decode(data: bytes, place: Place) -> tuple[str, bool]:
    """The text with \\n line ends, and whether its encoding had to be guessed."""
    if data.startswith((b"PK\x03\x04", b"{\\rtf", b"%PDF", b"\xd0\xcf\x11\xe0")):
        raise refuse("This is a document, not a text file.", _SAVE_AS_UTF8, place)
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if not encoding and data.count(0) > len(data) // 4:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    guessed = False
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise refuse(f"The file starts as {encoding} and doesn't go on so.", _SAVE_AS_UTF8, place) from None
        text, guessed = data.decode(_GUESSED_ENCODING, errors="replace"), True
    text = (
        re.sub("\r+\n|[\r\x85\u2028\u2029]", "\n", text.rstrip("\x1a\x00"))
        if "\r" * 8 not in text
        else text.replace("\r", "\n")
    )
    return unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\u2060\u00ad]", "", text)), guessed
