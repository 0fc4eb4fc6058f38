"""This module looks up the printed words of a layout's language."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from printkit.errors import Phrase
from printkit.layout.reading.places import Places


@dataclass(frozen=True)
class Words:
    texts: Mapping[str, str]
    places: Places

    def __call__(self, key: str, **values: object) -> Phrase:
        """Returns a printed text, with its {placeholders} filled in."""
        text = re.sub(r"\{(\w+)\}", lambda found: str(values.get(found[1], found[0])), self.texts[key])
        return self.places.phrase(text, "text", key)

    def numbered(self, prefix: str, **values: object) -> list[Phrase]:
        """Returns the texts prefix_1, prefix_2 and so on."""
        return [self(key, **values) for key in sorted(self.texts) if re.fullmatch(rf"{prefix}_\d", key)]
