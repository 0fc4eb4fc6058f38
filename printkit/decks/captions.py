"""The titles and captions of cards: their icons, their placeholders and their translations."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from printkit.errors import Phrase, closest, refuse
from printkit.game.tokens import COLOR_NAMES

_SIGN_OF_ICON = {
    "triangle": "▲", "square": "■", "circle": "●", "lozenge": "◊", "pound": "#", "slash": "/", "currency": "¤",
    "tick": "✓", "cross": "✗",
}  # fmt: skip
ICON_NAMES = tuple(_SIGN_OF_ICON)
PLACEHOLDER = re.compile(r"\{([^\W\d]\w*)\}")


def with_signs(text: str) -> str:
    """Returns a title or a caption as one line of plain text, with a sign such as ▲ for each icon."""
    return PLACEHOLDER.sub(lambda found: _SIGN_OF_ICON.get(found[1], found[0]), text.replace("\n", " "))


def check_placeholders(text: Phrase, known: Collection[str]) -> None:
    """Refuses a word in braces that was meant to be filled in, and won't be. Any other is text like the rest."""
    for name in PLACEHOLDER.findall(text.text):
        meant = COLOR_NAMES.get(name.lower()) or closest(name.lower(), [*known, "digit"], cutoff=0.75)
        if meant and name not in known:
            remedy = f"Did you mean '{meant}'?" if meant in known else "Only 'each' and 'compare' fill in {digit}."
            raise refuse(f"{{{name}}} stands for nothing here.", remedy, text.place)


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
