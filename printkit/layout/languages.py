"""This module reads the text file of a layout's language."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import Field

from printkit import resources
from printkit.errors import Cause, Place, Problem, Problems, closest, is_the_users, quoted, suggest
from printkit.layout.decks.captions import ICON_NAMES, PLACEHOLDER, check_placeholders, clauses, key_of
from printkit.layout.decks.drafts import Deck
from printkit.layout.decks.translations import doubts_about_translations, texts_of
from printkit.layout.language_codes import built_in_language, language_code
from printkit.layout.reading.paths import is_file, spellings_of, typed_path
from printkit.layout.reading.places import Places
from printkit.layout.reading.section import FormatVersion, Section, Wording
from printkit.layout.reading.shaper import PlainData, Shaper, entries
from printkit.layout.reading.source import Reading
from printkit.layout.reading.trees import Tree
from printkit.layout.settings.layout import Layout
from printkit.spelling import folded

ENGLISH = resources.TEXTS / "en.yaml"
_MISSING_NAMED = 40


class TextFile(Section):
    format: FormatVersion = resources.FORMAT
    about: Wording = ""
    text: dict[str, Wording] = Field(default_factory=dict)
    captions: dict[str, Wording] = Field(default_factory=dict)


def text_file(path: Path, reading: Reading) -> tuple[TextFile, Places]:
    shaper = Shaper(TextFile, Problems(), reading)
    file = shaper.validate(TextFile, shaper.shape(reading.tree(path)))
    shaper.problems.raise_any()
    assert file is not None
    return file, shaper.places


def _file_of(language: str, named_at: Place | None, reading: Reading) -> Path:
    """Finds a language's file. The user's own comes first, since theirs may be older than the bundled one."""
    code = built_in_language(language)
    if not is_the_users(named_at):
        return resources.TEXTS / f"{code or 'en'}.yaml"  # a kit's own language came with its other settings
    if code and (own := _users_own_file(language, named_at, reading)):
        return own
    return reading.locate(code or language, resources.TEXTS, "language", named_at)


def _users_own_file(language: str, named_at: Place | None, reading: Reading) -> Path | None:
    for path in spellings_of(typed_path(language, named_at)):
        may_be_yaml = path.suffix != ".txt"  # notes named it.txt must not stop a build in Italian
        if may_be_yaml and is_file(path) and _holds_a_language(reading.tree(path)):
            return path
    return None


def _holds_a_language(tree: Tree) -> bool:
    """Tells a language file from a layout or a deck that happens to be named after its language."""
    keys = {folded(key.text) for key, _ in tree.pairs or ()}
    return "text" in keys and keys <= TextFile.model_fields.keys()


def read_words(data: PlainData, places: Places, decks: Sequence[Deck], reading: Reading) -> PlainData:
    """Returns the printed words of the layout's language, and the English ones for the entries that it lacks.

    It adds to `places` where each was typed, unless the layout has its own words for it.
    """
    english, english_places = text_file(ENGLISH, reading)
    language = data["language"] if isinstance(data["language"], str) else "en"
    path = _file_of(language, places.of_value("language"), reading)
    chosen, chosen_places = (english, english_places) if path == ENGLISH else text_file(path, reading)
    places.values = english_places.values | chosen_places.values | places.values
    texts = {**chosen.text, **entries(data, "text")}
    problems = Problems()
    for key in texts:
        if key not in english.text:
            remedy = f"{suggest(key, english.text)} The built-in text/en.yaml has every name."
            problems.add(f"{quoted(key)} is not a printed text.", remedy, places.of_value("text", key))
    problems.raise_any()
    lacking = {key: text for key, text in english.text.items() if key not in texts}
    captions = {*chosen.captions, *entries(data, "captions")}
    standard = [phrase for deck in decks if deck.name == "standard" for phrase in deck.phrases]
    missing = [*(f"'{each}'" for each in standard if each not in captions), *(f"text.{key}" for key in lacking)]
    if missing and chosen is not english:
        place = replace(chosen_places.keys[()], line=0)
        more = f" and {len(missing) - _MISSING_NAMED} more" if missing[_MISSING_NAMED:] else ""
        message = f"These entries are missing, so they are in English: {', '.join(missing[:_MISSING_NAMED])}{more}."
        remedy = "Add them under 'text' and 'captions'. The built-in text/fr.yaml has every entry."
        reading.warnings.append(Problem(message, remedy, place, code=Cause.UNTRANSLATED))
    return {"text": {**chosen.text, **lacking}, "captions": {**chosen.captions}}


def doubts_about_words(layout: Layout, places: Places, decks: Sequence[Deck], reading: Reading) -> Iterator[Problem]:
    """Refuses a mistyped placeholder, and yields a warning for each text that stays untranslated."""
    own_texts = {key: text for key, text in layout.text.items() if is_the_users(places.of_value("text", key))}
    english = text_file(ENGLISH, reading)[0].text if own_texts else {}
    for key, text in own_texts.items():
        known = (*ICON_NAMES, *PLACEHOLDER.findall(english[key]))
        check_placeholders(places.phrase(text, "text", key), known)
    captions = {key: places.phrase(text, "captions", key) for key, text in layout.captions.items()}
    for deck in decks:
        yield from doubts_about_translations(deck, language_code(layout.language), captions)
    whole = [text.text for deck in decks for text in (*texts_of(deck), deck.marks.title)]
    phrases = {key_of(each) for text in whole for each in (text, *clauses(text))}
    for key, caption in captions.items():
        if not is_the_users(caption.place):
            continue
        check_placeholders(caption, (*ICON_NAMES, "digit"))
        # A language file may serve decks that this layout lacks, so there only a slip of the fingers counts.
        meant = None if key in phrases else closest(key, sorted(phrases - layout.captions.keys()), cutoff=0.85)
        is_in_the_layout = ("captions", key) in places.keys
        if meant or (is_in_the_layout and key not in phrases):
            remedy = f"Did you mean {quoted(meant)}?" if meant else "Copy the words from the deck."
            yield Problem(f"No card has the title or caption {quoted(key)}.", remedy, caption.place)
