"""This module makes the messages that the pages show in their reader's language, and the terminal in English.

A message is a string in English that remembers how it was made, so a page can make it again in another language.
Putting one into an f-string leaves only the English: use `said` or `joined` to build on it.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

import yaml
from babel import Locale, localedata
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent
from babel.units import format_unit
from yaml.representer import SafeRepresenter

from printkit import resources

Unit = Literal["length-millimeter", "length-meter", "length-inch", "mass-gram", "percent"]
BETWEEN_FORMS = " | "  # of a text that has one for each plural form
_PLURAL_ORDER = ("zero", "one", "two", "few", "many", "other")


@dataclass(frozen=True)
class Language:
    code: str
    texts: Mapping[str, str]

    @classmethod
    def of(cls, code: str, texts: Mapping[str, str]) -> "Language":
        """Returns a language. One whose file is not named by a language's code gets English plurals and numbers."""
        return cls(code if re.fullmatch("[a-z]{2,3}", code) and localedata.exists(code) else "en", texts)

    @property
    def locale(self) -> Locale:
        return Locale.parse(self.code)

    def render(self, value: object) -> str:
        if isinstance(value, Message):
            return value.recipe.within(self)
        if isinstance(value, float):
            return format_decimal(value, "0.###", self.locale)
        return str(value)

    def filled(self, text: str, values: Mapping[str, object]) -> str:
        """Returns a text with these values in its {placeholders}. Any others stay."""
        return re.sub(r"\{(\w+)\}", lambda found: self.render(values.get(found[1], found[0])), text)


class _Recipe(ABC):
    @abstractmethod
    def within(self, language: Language) -> str:
        """Returns the message in a language."""


class Message(str):
    __slots__ = ("recipe",)
    recipe: _Recipe


def _as_plain_text(representer: SafeRepresenter, message: Message) -> yaml.ScalarNode:
    return representer.represent_str(str(message))


# A build's result holds messages, and a caller may save it. Unlike JSON, PyYAML takes no subclass for a string.
yaml.SafeDumper.add_representer(Message, _as_plain_text)
yaml.Dumper.add_representer(Message, _as_plain_text)


def _message(recipe: _Recipe) -> Message:
    message = Message(recipe.within(english()))
    message.recipe = recipe
    return message


def english() -> Language:
    return bundled_language("en")


@cache  # every message is first made in English, and reading a file takes 5 ms
def bundled_language(code: str) -> Language:
    file = yaml.load((resources.TEXTS / f"{code}.yaml").read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return Language(code, file["text"])


@dataclass(frozen=True)
class _Entry(_Recipe):
    key: str
    values: Mapping[str, object]

    def within(self, language: Language) -> str:
        text = language.texts.get(self.key) or english().texts[self.key]
        values = dict(self.values)
        count = self.values.get("count")
        if isinstance(count, int):
            text = _plural_form(text, count, language.locale)
            values["count"] = format_decimal(count, locale=language.locale)
        return language.filled(text, values)


def _plural_form(text: str, count: int, locale: Locale) -> str:
    """Picks a form. They stand in Unicode's order, and the last serves for those that are left out."""
    forms = text.split(BETWEEN_FORMS)
    categories = [each for each in _PLURAL_ORDER if each in {*locale.plural_form.tags, "other"}]
    return forms[min(categories.index(locale.plural_form(count)), len(forms) - 1)]


def said(key: str, /, **values: object) -> Message:
    """Returns an entry of the language files, with its {placeholders} filled in. `count` picks its plural form."""
    return _message(_Entry(key, values))


def translatable(text: str) -> str:
    """Returns the entry that has this English text, such as a material's name, or else the text as it is."""
    return next((said(key) for key, each in english().texts.items() if each == text), text)


@dataclass(frozen=True)
class _Series(_Recipe):
    parts: tuple[object, ...]
    separator: str | None  # None for the language's own way to list things

    def within(self, language: Language) -> str:
        parts = [text for part in self.parts if (text := language.render(part))]
        return format_list(parts, locale=language.locale) if self.separator is None else self.separator.join(parts)


def joined(parts: Iterable[object], separator: str = " ") -> Message:
    return _message(_Series(tuple(parts), separator))


def all_of_these(parts: Iterable[object]) -> Message:
    """Returns a list such as 'this and that'."""
    return _message(_Series(tuple(parts), None))


@dataclass(frozen=True)
class _Quantity(_Recipe):
    value: float
    unit: Unit
    pattern: str

    def within(self, language: Language) -> str:
        if self.unit == "percent":
            return format_percent(self.value, locale=language.locale)
        return format_unit(self.value, self.unit, "short", self.pattern, language.locale)


def measured(value: float, unit: Unit = "length-millimeter", pattern: str = "0.###") -> Message:
    """Returns a quantity. In the pattern, a 0 is a figure that always shows, and a # one that may."""
    return _message(_Quantity(value, unit, pattern))


def dimensions(size: tuple[float, float]) -> Message:
    return joined((float(size[0]), measured(size[1])), " × ")
