"""A layout's language: the user's own file of words, and the translations of its decks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import Field

from printkit import resources
from printkit.config.files import is_file, spellings_of, typed_path
from printkit.config.layout import Layout
from printkit.config.shaping import PlainData, Shaper, SourceMap, entries
from printkit.config.trees import Reading
from printkit.config.values import PARAGRAPH_BREAK, FormatVersion, Section, Wording
from printkit.decks.captions import ICON_NAMES, PLACEHOLDER, check_placeholders, clauses, key_of, worded
from printkit.decks.format import Deck
from printkit.errors import Cause, Location, Phrase, Problem, Problems, closest, is_the_users, quoted
from printkit.text import built_in_language, bundled_file, language_code, without_region

_MISSING_NAMED = 40
_TEXTS_NAMED = 5
# A release had these words, so they are no slips of the fingers, however like one of today's they are.
_RETIRED = re.compile(r"example\w*|cover_rules|rules_ratings_2|puzzle_rating|amount_to_cut|play_(resume|open_help)")


# Language files


class TextFile(Section):
    format: FormatVersion = resources.FORMAT
    about: Wording = ""
    text: dict[str, Wording] = Field(default_factory=dict)
    captions: dict[str, Wording] = Field(default_factory=dict)


def read_language_file(data: PlainData, places: SourceMap, decks: Sequence[Deck], reading: Reading) -> PlainData:
    """Returns the words of the user's own language file, if the layout names one, and adds their lines to `places`."""
    language = data["language"]
    path = _own_file(language, places.of_value("language"), reading) if isinstance(language, str) else None
    if path is None:
        return {}
    shaper = Shaper(TextFile, Problems(), reading)
    file = shaper.validate(TextFile, shaper.shape(reading.tree(path)))
    shaper.problems.raise_any()
    assert file is not None
    places.values = shaper.places.values | places.values
    bundled = bundled_file(language_code(path.name))
    texts = {*bundled.text, *file.text, *entries(data, "text")}
    captions = {*bundled.captions, *file.captions, *entries(data, "captions")}
    standard = [phrase for deck in decks if deck.name == "standard" for phrase in deck.phrases]
    missing = [f"'{each}'" for each in standard if each not in captions]
    missing += [f"text.{key}" for key in bundled_file("en").text if key not in texts]
    if missing:
        more = f" and {len(missing) - _MISSING_NAMED} more" if missing[_MISSING_NAMED:] else ""
        message = f"These entries are missing, so they are in English: {', '.join(missing[:_MISSING_NAMED])}{more}."
        remedy = "Add them under 'text' and 'captions'. The built-in text/fr.yaml has every entry."
        place = replace(shaper.places.keys[()], line=0)
        reading.warnings.append(Problem(message, remedy, place, code=Cause.UNTRANSLATED))
    return {"text": {**file.text}, "captions": {**file.captions}}


def _own_file(language: str, named_at: Location | None, reading: Reading) -> Path | None:
    """The user's file comes before a bundled language of the same name, unless it has been read as something else."""
    if not is_the_users(named_at):  # a kit has recorded its own words with its other settings
        return None
    if not built_in_language(without_region(language)):
        return reading.locate(language, resources.TEXTS, "language", named_at)
    read = {path.resolve() for path in reading.files}
    spellings = (path for path in spellings_of(typed_path(language, named_at)) if path.suffix != ".txt")
    return next((path for path in spellings if is_file(path) and path.resolve() not in read), None)


def captions_of(layout: Layout, places: SourceMap) -> dict[str, Phrase]:
    texts = bundled_file(language_code(layout.language)).captions | layout.captions
    return {key: places.phrase(text, "captions", key) for key, text in texts.items()}


def _doubts_about_own_words(layout: Layout, places: SourceMap) -> Iterator[Problem]:
    """A key that is like none of ours stops nothing, since another release may have had it."""
    problems = Problems()
    english = bundled_file("en").text
    for key, text in layout.text.items():
        own = places.phrase(text, "text", key)
        if not is_the_users(own.place):
            continue
        message = f"{quoted(key)} is not a printed text."
        if key in english:
            with problems.gathering():
                check_placeholders(own, (*ICON_NAMES, *PLACEHOLDER.findall(english[key])))
        elif not _RETIRED.fullmatch(key) and (meant := _mistyped(key, english.keys() - layout.text.keys())):
            problems.add(message, f"Did you mean '{meant}'? The built-in text/en.yaml has every name.", own.place)
        elif ("text", key) in places.keys:  # in the layout itself, and not in a language file
            yield Problem(message, "Remove it. The built-in text/en.yaml has every name.", own.place)
    problems.raise_any()


def _mistyped(key: str, known: set[str]) -> str | None:
    with_letters_swapped = (each for each in known if sorted(each) == sorted(key))
    return closest(key, known, cutoff=0.8) or next(with_letters_swapped, None)


def doubts_about_words(layout: Layout, places: SourceMap, decks: Sequence[Deck]) -> Iterator[Problem]:
    """Refuses a mistyped key or placeholder, and yields a warning for each text that stays untranslated."""
    yield from _doubts_about_own_words(layout, places)
    captions = captions_of(layout, places)
    for deck in decks:
        yield from _doubts_about_translations(deck, language_code(layout.language), captions)
    whole = [text.text for deck in decks for text in (*_texts_of(deck), deck.marks.title)]
    phrases = {key_of(each) for text in whole for each in (text, *clauses(text))}
    for key, caption in captions.items():
        if not is_the_users(caption.place):
            continue
        check_placeholders(caption, (*ICON_NAMES, "digit"))
        # A language file may serve decks that this layout lacks, so there only a slip of the fingers counts.
        meant = None if key in phrases else closest(key, sorted(phrases - captions.keys()), cutoff=0.85)
        is_in_the_layout = ("captions", key) in places.keys
        if meant or (is_in_the_layout and key not in phrases):
            remedy = f"Did you mean {quoted(meant)}?" if meant else "Copy the words from the deck."
            yield Problem(f"No card has the title or caption {quoted(key)}.", remedy, caption.place)


# Decks


def captions_for(deck: Deck, language: str, captions: Mapping[str, Phrase]) -> dict[str, Phrase]:
    """Returns the translations that hold for a deck. The user's own come before the deck's, and those before ours."""
    own = {key: text for key, text in captions.items() if is_the_users(text.place)}
    return {
        **captions,
        **deck.translations.get(without_region(language), {}),
        **deck.translations.get(language, {}),
        **own,
    }


def prose(phrase: Phrase, captions: Mapping[str, Phrase]) -> Phrase:
    """Translates a text paragraph by paragraph."""
    paragraphs = [worded(each, captions) for each in _paragraphs(phrase)]
    return Phrase(PARAGRAPH_BREAK.join(map(str, paragraphs)), paragraphs[0].place)


def _paragraphs(phrase: Phrase) -> list[Phrase]:
    return [replace(phrase, text=each) for each in phrase.text.split(PARAGRAPH_BREAK)]


def _texts_of(deck: Deck) -> list[Phrase]:
    """Returns all that a deck prints, but for its title, which is a name."""
    of_cards = (text for card in deck.cards for text in card.texts)
    of_chapters = (text for chapter in deck.chapters for text in chapter.texts)
    return [each for text in (*of_cards, deck.marks.introduction, *of_chapters) for each in _paragraphs(text) if each]


def _doubts_about_translations(deck: Deck, language: str, captions: Mapping[str, Phrase]) -> Iterator[Problem]:
    texts = _texts_of(deck)
    keys = {key_of(each) for text in (*texts, deck.marks.title) for each in (text.text, *clauses(text.text))}
    for translations in deck.translations.values():
        for key in sorted(translations.keys() - keys):
            meant = closest(key, sorted(keys - translations.keys()))
            remedy = f"Did you mean {quoted(meant)}?" if meant else "Copy the words from the deck."
            yield Problem(f"The deck has no text {quoted(key)}.", remedy, translations[key].place)
    if (
        without_region(deck.language) in ("", without_region(language)) or deck.name == "standard"
    ):  # which a language file answers for
        return
    translated = captions_for(deck, language, captions)
    missing = list(dict.fromkeys(text for text in texts if _is_untranslated(text.text, translated)))
    if missing:
        named = ", ".join(map(quoted, missing[:_TEXTS_NAMED]))
        more = f" and {len(missing) - _TEXTS_NAMED} more" if missing[_TEXTS_NAMED:] else ""
        message = f"These texts of the deck are not translated, so they are printed as they were typed: {named}{more}."
        remedy = (
            f"Add them to the deck under 'translations: {language}:', or to the layout under 'captions'. "
            f"If the deck is in that language already, give it 'language: {language}'."
        )
        yield Problem(message, remedy, missing[0].place, code=Cause.UNTRANSLATED)


def _is_untranslated(text: str, captions: Mapping[str, Phrase]) -> bool:
    left = (each for each in clauses(text) if key_of(each) not in captions)
    return key_of(text) not in captions and any(re.search(r"[^\W\d]{2}", PLACEHOLDER.sub("", each)) for each in left)
