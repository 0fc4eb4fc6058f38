"""The printed words of a layout's language."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from printkit.errors import Phrase, place_of


@dataclass(frozen=True)
class Words:
    texts: Mapping[str, str]

    def __call__(self, key: str, **values: object) -> Phrase:
        """A printed text, with its {placeholders} filled in."""
        text = self.texts[key]
        return Phrase.at(re.sub(r"\{(\w+)\}", lambda found: str(values.get(found[1], found[0])), text), place_of(text))

    def numbered(self, prefix: str, **values: object) -> list[str]:
        """The texts prefix_1, prefix_2 and so on."""
        return [self(key, **values) for key in sorted(self.texts) if re.fullmatch(rf"{prefix}_\d", key)]
