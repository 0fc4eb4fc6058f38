"""This module keeps track of where each key and each value of a file was typed."""

from dataclasses import dataclass, field

from printkit.errors import Phrase, Place, is_the_users

KeyPath = tuple[str | int, ...]


def dotted(key: KeyPath) -> str:
    return ".".join(part for part in key if isinstance(part, str))


@dataclass
class Places:
    keys: dict[KeyPath, Place] = field(default_factory=dict)  # a later entry takes precedence over an earlier one
    values: dict[KeyPath, Place] = field(default_factory=dict)

    def of_key(self, *key: str | int) -> Place | None:
        """Returns where a key stands, or else the nearest key above it."""
        above = (key[:end] for end in range(len(key), -1, -1))
        return next((self.keys[each] for each in above if each in self.keys), None)

    def of_value(self, *key: str | int) -> Place | None:
        return self.values.get(key)

    def phrase(self, text: str, *key: str | int) -> Phrase:
        return Phrase(text, self.of_value(*key))

    def blame(self, *names: str) -> Place | None:
        """Returns the place of the first of these settings that the user typed, or else that of the first."""
        keys = (tuple(name.split(".")) for name in names)
        found = [self.keys[key] for key in keys if key in self.keys]
        return next(filter(is_the_users, found), found[0] if found else None)
