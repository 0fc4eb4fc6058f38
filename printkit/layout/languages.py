"""Reads the text file of a layout's language."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from printkit import resources
from printkit.errors import Place, Problems, place_of, quoted, suggest
from printkit.layout.decks import Deck
from printkit.layout.locating import locate
from printkit.layout.models import TextFile
from printkit.layout.shaping import Shaper
from printkit.layout.source import Reading
from printkit.spelling import folded

_BY_NAME = {"english": "en", "french": "fr", "francais": "fr", "german": "de", "deutsch": "de"}


def read_words(data: dict[str, Any], decks: list[Deck], reading: Reading) -> dict[str, Any]:
    """The printed words of the layout's language. Every entry that English has must be there."""
    problems = Problems()
    english = _text_file(resources.TEXTS / "en.yaml", reading)
    language = str(data["language"]) if isinstance(data["language"], str) else "en"
    language = _BY_NAME.get(folded(language), language)
    path = locate(language, resources.TEXTS, "language", place_of(data["language"]))
    chosen = english if path == resources.TEXTS / "en.yaml" else _text_file(path, reading)
    own = data.get("text", {})
    for key, text in (chosen.text | own).items():
        if key not in english.text:
            problems.add(
                f"{quoted(key)} is not a printed text.",
                suggest(key, english.text) or "See text/en.yaml.",
                place_of(text),
            )
    place = replace(place_of(next(iter(chosen.text.values()), None)) or Place(str(path)), line=0)
    for key in sorted(english.text.keys() - chosen.text.keys() - own.keys()):
        problems.add(f"The entry text.{key} is missing.", f"Translate: {english.text[key]}", place)
    standard = [phrase for deck in decks if deck.name == "standard" for phrase in deck.phrases]
    for phrase in standard if chosen is not english else []:
        if phrase not in chosen.captions and phrase not in data.get("captions", {}):
            problems.add(f"The entry for the caption '{phrase}' is missing.", "Add it under 'captions'.", place)
    problems.raise_any()
    return {"text": chosen.text, "captions": chosen.captions}


def _text_file(path: Path, reading: Reading) -> TextFile:
    shaper = Shaper(TextFile, Problems(), reading)
    file = shaper.validate(TextFile, shaper.shape(reading.tree(path)))
    shaper.problems.raise_any()
    assert file is not None
    return file
