"""Reads the text file of a layout's language."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import Field

from printkit import resources
from printkit.errors import Cause, Place, Problem, Problems, place_of, quoted, suggest
from printkit.layout.decks.deck_files import Deck
from printkit.layout.reading.paths import locate
from printkit.layout.reading.section import FormatVersion, Section, Wording
from printkit.layout.reading.shaper import PlainData, Shaper, entries
from printkit.layout.reading.source import Reading
from printkit.spelling import folded

ENGLISH = resources.TEXTS / "en.yaml"
LANGUAGE_NAMES = {"english": "en", "french": "fr", "francais": "fr", "german": "de", "deutsch": "de"}


class TextFile(Section):
    format: FormatVersion = resources.FORMAT
    about: Wording = ""
    text: dict[str, Wording] = Field(default_factory=dict)
    captions: dict[str, Wording] = Field(default_factory=dict)


def read_words(data: PlainData, decks: Sequence[Deck], reading: Reading) -> PlainData:
    """The printed words of the layout's language, and the English ones for the entries that it lacks."""
    english = text_file(ENGLISH, reading)
    language = str(data["language"]) if isinstance(data["language"], str) else "en"
    path = locate(
        LANGUAGE_NAMES.get(folded(language), language), resources.TEXTS, "language", place_of(data["language"])
    )
    chosen = english if path == ENGLISH else text_file(path, reading)
    texts = {**chosen.text, **entries(data, "text")}
    problems = Problems()
    for key, text in texts.items():
        if key not in english.text:
            remedy = suggest(key, english.text) or "See text/en.yaml."
            problems.add(f"{quoted(key)} is not a printed text.", remedy, place_of(text))
    problems.raise_any()
    lacking = {key: text for key, text in english.text.items() if key not in texts}
    captions = {*chosen.captions, *entries(data, "captions")}
    standard = [phrase for deck in decks if deck.name == "standard" for phrase in deck.phrases]
    missing = [*(f"text.{key}" for key in lacking), *(f"'{each}'" for each in standard if each not in captions)]
    if missing and chosen is not english:
        place = replace(place_of(next(iter(chosen.text.values()), None)) or Place(str(path)), line=0)
        message = f"These entries are missing, so they are printed in English: {', '.join(missing)}."
        remedy = "Add them under 'text' and 'captions'. The built-in text/fr.yaml has every entry."
        reading.warnings.append(Problem(message, remedy, place, code=Cause.UNTRANSLATED))
    return {"text": {**chosen.text, **lacking}, "captions": {**chosen.captions}}


def text_file(path: Path, reading: Reading) -> TextFile:
    shaper = Shaper(TextFile, Problems(), reading)
    file = shaper.validate(TextFile, shaper.shape(reading.tree(path)))
    shaper.problems.raise_any()
    assert file is not None
    return file
