"""All that a maker or a player reads, and the one way from a key to its words in their language.

The words are in layouts/text/. Code names them with `said`, and a `Language` turns that into a string.
"""

import re
from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache, cached_property
from pathlib import PureWindowsPath
from typing import Any, Literal, NamedTuple, NoReturn, TypeVar

import yaml
from babel import Locale, localedata
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent
from babel.units import format_unit

from printkit import resources
from printkit.spelling import folded, match

Unit = Literal[
    "length-millimeter",
    "length-meter",
    "length-inch",
    "mass-gram",
    "percent",
    "duration-second",
    "duration-minute",
    "duration-hour",
]
Holder = TypeVar("Holder")
BETWEEN_FORMS = " | "  # of a text that has one for each plural form
_PLURAL_ORDER = ("zero", "one", "two", "few", "many", "other")


# Languages


class LanguageFile(NamedTuple):
    text: dict[str, str]
    captions: dict[str, str]  # for the standard cards, by their English


@cache  # every word is looked up here, and reading a file takes 5 ms
def bundled_file(code: str) -> LanguageFile:
    """Returns a bundled language's words, or none if there is no such language."""
    code = without_region(code)
    if code not in resources.names_in(resources.TEXTS):
        return LanguageFile({}, {})
    file = yaml.load((resources.TEXTS / f"{code}.yaml").read_bytes(), resources.YAML_STRINGS)
    return LanguageFile(file["text"], file.get("captions", {}))


def own_name(code: str) -> str:
    """Returns what a bundled language calls itself, such as Deutsch."""
    return str(Locale.parse(code).get_language_name()).capitalize()


def built_in_language(name: str) -> str | None:
    """Returns the code of a bundled language, given that code, its English name or its own."""
    codes = resources.names_in(resources.TEXTS)
    named = (code for code in codes if match(name, (own_name(code), Locale.parse(code).english_name or code)))
    return match(name, codes) or next(named, None)


def _regional(name: str) -> Locale | None:
    """Reads a code such as pt-BR or zh_Hant. A name such as my-fr only looks like one."""
    code = name.replace("-", "_")
    is_known = re.fullmatch(r"[A-Za-z]{2,3}(_[A-Za-z0-9]{2,4}){1,2}", code) and localedata.exists(code)
    return Locale.parse(code) if is_known else None


def without_region(name: str) -> str:
    regional = _regional(name)
    return regional.language if regional else name


def language_code(name: str) -> str:
    """Returns 'fr' for French, 'ca' for the language file text/ca.yaml, and 'pt-BR' for pt_br.yaml."""
    stem = PureWindowsPath(name).stem  # which takes either kind of slash
    if regional := _regional(stem):
        return str(regional).replace("_", "-")
    return stem and (built_in_language(stem) or folded(stem))


@dataclass(frozen=True)
class Language:
    """A word is the user's own if they have one, or else the bundled language's, or else English."""

    code: str = "en"
    own_words: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def named(cls, name: str, own_words: Mapping[str, str]) -> "Language":
        """A file that is not named by a language's code gets English plurals and numbers."""
        code = language_code(name)
        is_known = _regional(code) or (re.fullmatch("[a-z]{2,3}", code) and localedata.exists(code))
        return cls(code if is_known else "en", own_words)

    @property
    def locale(self) -> Locale:
        return Locale.parse(self.code, sep="-")

    @cached_property
    def words(self) -> Mapping[str, str]:
        return ChainMap(dict(self.own_words), bundled_file(self.code).text, bundled_file("en").text)

    def translates(self, key: str) -> bool:
        return key in self.own_words or key in bundled_file(self.code).text

    def render(self, value: object) -> str:
        if isinstance(value, Text):
            return value.within(self)
        if isinstance(value, float):
            return format_decimal(value, "0.###", self.locale)
        return str(value)

    def rendered(self, holder: Holder) -> Holder:
        """Returns a copy of some tuples, mappings and dataclasses, with a string for each `Text` in them."""
        value: Any = holder
        if isinstance(value, Text):
            value = value.within(self)
        elif isinstance(value, tuple):
            value = tuple(map(self.rendered, value))
        elif isinstance(value, Mapping):
            value = {key: self.rendered(each) for key, each in value.items()}
        elif is_dataclass(value) and not isinstance(value, type):
            value = replace(value, **{each.name: self.rendered(getattr(value, each.name)) for each in fields(value)})
        copy: Holder = value
        return copy


ENGLISH = Language()


# Texts


class Text(ABC):
    """Words that have no language yet. Two texts are equal if their English is."""

    @abstractmethod
    def within(self, language: Language) -> str: ...

    @cached_property
    def english(self) -> str:
        return self.within(ENGLISH)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self.english == other.english

    def __hash__(self) -> int:
        return hash(self.english)

    def __bool__(self) -> bool:
        return bool(self.english)

    def __str__(self) -> NoReturn:
        raise TypeError(f"{self!r} would lose its translations. Build on it with said or joined, or take its english.")


AnyText = Text | str  # a string is the same in every language, such as a name or a user's own words


@dataclass(frozen=True, eq=False)
class _Entry(Text):
    key: str
    values: Mapping[str, object]

    def within(self, language: Language) -> str:
        text = language.words[self.key]
        values = dict(self.values)
        count = self.values.get("count")
        if isinstance(count, int):
            text = _plural_form(text, count, (language if language.translates(self.key) else ENGLISH).locale)
            values["count"] = format_decimal(count, locale=language.locale)
        return re.sub(r"\{(\w+)\}", lambda found: language.render(values.get(found[1], found[0])), text)


def _plural_form(text: str, count: int, locale: Locale) -> str:
    """The forms stand in Unicode's order, and the last serves for those that are left out."""
    forms = text.split(BETWEEN_FORMS)
    categories = [each for each in _PLURAL_ORDER if each in {*locale.plural_form.tags, "other"}]
    return forms[min(categories.index(locale.plural_form(count)), len(forms) - 1)]


def said(key: str, /, **values: object) -> Text:
    """Returns an entry of the language files, with its {placeholders} filled in. `count` picks its plural form."""
    return _Entry(key, values)


def said_or(key: str, otherwise: str) -> AnyText:
    return said(key) if key in ENGLISH.words else otherwise


@dataclass(frozen=True, eq=False)
class _Series(Text):
    parts: tuple[object, ...]
    separator: str | None  # None for the language's own way to list things

    def within(self, language: Language) -> str:
        parts = [text for part in self.parts if (text := language.render(part))]
        return format_list(parts, locale=language.locale) if self.separator is None else self.separator.join(parts)


def joined(parts: Iterable[object], separator: str = " ") -> Text:
    return _Series(tuple(parts), separator)


def all_of_these(parts: Iterable[object]) -> Text:
    """Returns a list such as 'this and that'."""
    return _Series(tuple(parts), None)


@dataclass(frozen=True, eq=False)
class _Quantity(Text):
    value: float
    unit: Unit
    pattern: str

    def within(self, language: Language) -> str:
        if self.unit == "percent":
            return format_percent(self.value, locale=language.locale)
        return format_unit(self.value, self.unit, "short", self.pattern, language.locale)


def measured(value: float, unit: Unit = "length-millimeter", pattern: str = "0.###") -> Text:
    """In the pattern, a 0 is a figure that always shows, and a # one that may."""
    return _Quantity(value, unit, pattern)


def dimensions(size: tuple[float, float]) -> Text:
    return joined((float(size[0]), measured(size[1])), " × ")


def percentages(scale: tuple[float, float]) -> Text:
    """Returns a scale across and down, as one figure if they are the same."""
    return joined((joined((round(100.0 * each, 2), "%"), "") for each in dict.fromkeys(scale)), " × ")


# Progress: what is being done, the steps done, and the steps in all

Progress = Callable[[Text, int, int], None]
Listener = Callable[[str, int, int], None]  # a caller's own, who is told in English


def silent(stage: AnyText, done: int, total: int) -> None:
    pass


def telling(listener: Listener) -> Progress:
    return lambda stage, done, total: listener(stage.english, done, total)
