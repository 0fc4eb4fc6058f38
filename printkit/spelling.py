"""The ways that people type the same thing, for files, --set and options alike."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeVar

from printkit.errors import quoted, refuse, suggest

# One character for one, so that an offset in the result is an offset in what was typed.
_PUNCTUATION = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣", "-")
    | dict.fromkeys("\t\n\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000\u200b\ufeff", " ")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("‘’′", "'")
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width forms
)
_QUOTE_PAIRS = ('""', "''", "“”", "„“", "””", "‘’", "’’")
_SPELLINGS = {"colour": "color", "grey": "gray", "fibre": "fiber", "metre": "meter", "centre": "center"}
Name = TypeVar("Name", bound=str)


def plain(text: str) -> str:
    """Returns the text with pasted dashes, spaces and quotes made ordinary."""
    return text.translate(_PUNCTUATION)


def composed(text: str) -> str:
    """Returns the text with each letter and its accent as one character."""
    return unicodedata.normalize("NFC", text)


def unquoted(text: str) -> str:
    inner = text[1:-1]
    wrapped = len(text) > 1 and text[0] + text[-1] in _QUOTE_PAIRS and text[0] not in inner and text[-1] not in inner
    return inner if wrapped else text


def folded(name: str) -> str:
    """Returns what is left of a key or a choice when case, accents, separators and spelling don't count."""
    letters = unicodedata.normalize("NFKD", plain(name)).casefold()
    word = re.sub(r"[\s_\-\u0300-\u036f]+", "", letters)
    for british, american in _SPELLINGS.items():
        word = word.replace(british, american)
    return word.rstrip(".")


def match(name: str, choices: Iterable[Name]) -> Name | None:
    wanted = folded(name)
    return next((choice for choice in choices if folded(choice) == wanted), None)


def choose(name: str, choices: Iterable[Name], what: str) -> Name:
    names = list(choices)
    found = match(name, names)
    if found is None:
        raise refuse(f"{quoted(name)} is not a known {what}.", suggest(name.lower(), names))
    return found


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def shortened(text: str, letters: int) -> str:
    """Returns a text on one line, cut off with an ellipsis if it has more letters than this."""
    words = " ".join(text.split())
    return f"{words[:letters]}…" if words[letters:] else words
