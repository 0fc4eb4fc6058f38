"""This module puts a deck into a layout's language, and warns of what stays as it was typed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from printkit.errors import Cause, Phrase, Problem, closest, is_the_users, quoted
from printkit.layout.decks.captions import PLACEHOLDER, clauses, key_of, worded
from printkit.layout.decks.drafts import Deck
from printkit.layout.reading.values import PARAGRAPH_BREAK

_TEXTS_NAMED = 5


def captions_for(deck: Deck, language: str, captions: Mapping[str, Phrase]) -> dict[str, Phrase]:
    """Returns the translations that hold for a deck. The user's own come before the deck's, and those before ours."""
    own = {key: text for key, text in captions.items() if is_the_users(text.place)}
    return {**captions, **deck.translations.get(language, {}), **own}


def prose(phrase: Phrase, captions: Mapping[str, Phrase]) -> Phrase:
    """Translates a text paragraph by paragraph."""
    paragraphs = [worded(each, captions) for each in _paragraphs(phrase)]
    return Phrase(PARAGRAPH_BREAK.join(map(str, paragraphs)), paragraphs[0].place)


def _paragraphs(phrase: Phrase) -> list[Phrase]:
    return [replace(phrase, text=each) for each in phrase.text.split(PARAGRAPH_BREAK)]


def texts_of(deck: Deck) -> list[Phrase]:
    """Returns all that a deck prints, but for its title, which is a name."""
    of_cards = (text for card in deck.cards for text in card.texts)
    of_chapters = (text for chapter in deck.chapters for text in chapter.texts)
    return [each for text in (*of_cards, deck.marks.introduction, *of_chapters) for each in _paragraphs(text) if each]


def doubts_about_translations(deck: Deck, language: str, captions: Mapping[str, Phrase]) -> Iterator[Problem]:
    texts = texts_of(deck)
    keys = {key_of(each) for text in (*texts, deck.marks.title) for each in (text.text, *clauses(text.text))}
    for translations in deck.translations.values():
        for key in sorted(translations.keys() - keys):
            meant = closest(key, sorted(keys - translations.keys()))
            remedy = f"Did you mean {quoted(meant)}?" if meant else "Copy the words from the deck."
            yield Problem(f"The deck has no text {quoted(key)}.", remedy, translations[key].place)
    if deck.language in ("", language) or deck.name == "standard":  # which a language file answers for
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
