"""This module looks up the printed words of a layout's language."""

import re
from dataclasses import dataclass

from printkit.errors import Phrase
from printkit.layout.reading.places import Places
from printkit.messages import Language


@dataclass(frozen=True)
class Words:
    language: Language
    places: Places

    def __call__(self, key: str, **values: object) -> Phrase:
        """Returns a printed text, with its {placeholders} filled in."""
        text = self.language.filled(self.language.texts[key], values)
        return self.places.phrase(text, "text", key)

    def numbered(self, prefix: str, **values: object) -> list[Phrase]:
        """Returns the texts prefix_1, prefix_2 and so on."""
        return [self(key, **values) for key in sorted(self.language.texts) if re.fullmatch(rf"{prefix}_\d", key)]
