"""This module puts the titles and captions of cards into a layout's language."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from printkit.errors import Phrase, Problem, suggest

_SIGN_OF_ICON = {
    "triangle": "▲", "square": "■", "circle": "●", "lozenge": "◊", "pound": "#", "slash": "/", "currency": "¤",
    "tick": "✓", "cross": "✗",
}  # fmt: skip
ICON_NAMES = tuple(_SIGN_OF_ICON)
PLACEHOLDER = re.compile(r"\{([^\W\d]\w*)\}")


def with_signs(text: str) -> str:
    """Returns a title or a caption as one line of plain text, with a sign such as ▲ for each icon."""
    return PLACEHOLDER.sub(lambda found: _SIGN_OF_ICON.get(found[1], found[0]), text.replace("\n", " "))


def unknown_placeholders(text: Phrase, known: Collection[str]) -> Iterator[Problem]:
    """Yields a warning for each word in braces that nothing will take the place of."""
    for name in dict.fromkeys(PLACEHOLDER.findall(text.text)):
        if name not in known:
            remedy = "Only 'each' and 'compare' fill it in." if name == "digit" else suggest(name.lower(), known)
            yield Problem(f"{{{name}}} stands for nothing here, so it prints as it is.", remedy, text.place)


def clauses(text: str) -> list[str]:
    """Splits a caption such as 'Yes: two the same', which is translated on each side of its colon."""
    return text.split(": ")


def key_of(text: str) -> str:
    """Returns a text as the keys of `captions` have it, which is on one line."""
    return text.replace("\n", " ")


def worded(phrase: Phrase, captions: Mapping[str, Phrase], digit: str = "") -> Phrase:
    """Returns a title or a caption in the layout's language, with a short form's digit filled in."""
    translated = _translated(phrase, captions)
    if not digit:
        return translated
    return replace(translated, text=translated.text.replace("{digit}", f"{{{digit}}}"))


def _translated(phrase: Phrase, captions: Mapping[str, Phrase]) -> Phrase:
    if key_of(phrase.text) in captions:
        return captions[key_of(phrase.text)]
    parts = [captions.get(key_of(each), Phrase(each, phrase.place)) for each in clauses(phrase.text)]
    return Phrase(": ".join(map(str, parts)), parts[-1].place)
