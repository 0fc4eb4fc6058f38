"""This module reads the settings that are given with `--set`, or by a program."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from printkit.errors import Phrase, Place, quoted, refuse
from printkit.layout.reading.source import parse
from printkit.layout.reading.trees import Tree
from printkit.spelling import folded, unquoted

Overrides = Iterable[str] | Mapping[str, object]


def as_texts(settings: Overrides) -> list[str]:
    """Returns each setting as KEY=VALUE."""
    if not isinstance(settings, Mapping):
        return list(settings)
    return [f"{key}={value if isinstance(value, str | Path) else json.dumps(value)}" for key, value in settings.items()]


def read_overrides(settings: Overrides) -> list[Tree]:
    trees = []
    for setting in as_texts(settings):
        key, equals, value = (part.strip() for part in setting.partition("="))
        place = Place(f"--set {key}")
        if not equals or not key:
            raise refuse(
                f"{quoted(setting)} is not KEY=VALUE.", "Write it like --set cutter.kerf=0.15mm.", Place("--set")
            )
        if folded(key) == "extends":
            raise refuse("'extends' can't be set from outside a file.", "Name that layout in the command.", place)
        structured = value.startswith("[") or (value.startswith("{") and ":" in value)
        tree = parse(value, place) if structured else Tree(place, unquoted(value))
        trees.append(Tree(place, pairs=[(Phrase(key, place), tree)]))
    return trees
