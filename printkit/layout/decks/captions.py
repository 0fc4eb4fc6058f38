"""This module puts the titles and captions of cards into a layout's language."""

from collections.abc import Mapping
from dataclasses import replace

from printkit.errors import Phrase


def clauses(text: str) -> list[str]:
    """Splits a caption such as 'Yes: two the same', which is translated on each side of its colon."""
    return text.split(": ")


def worded(phrase: Phrase, captions: Mapping[str, Phrase], digit: str = "") -> Phrase:
    """Returns a title or a caption in the layout's language, with a short form's digit filled in."""
    translated = _translated(phrase, captions)
    if not digit:
        return translated
    return replace(translated, text=translated.text.replace("{digit}", f"{{{digit}}}"))


def _translated(phrase: Phrase, captions: Mapping[str, Phrase]) -> Phrase:
    if phrase.text in captions:
        return captions[phrase.text]
    parts = [captions.get(each, Phrase(each, phrase.place)) for each in clauses(phrase.text)]
    return Phrase(": ".join(map(str, parts)), parts[-1].place)
