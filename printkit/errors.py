"""Mistakes in what a user typed: where they are, and how to mend them."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from printkit.text import AnyText, Language

MOST_PROBLEMS_SHOWN = 50
_MOST_CHOICES_LISTED = 40  # which takes in the sections of a layout


@dataclass(frozen=True)
class Location:
    """Where a value was typed."""

    file: str
    line: int = 0
    column: int = 0
    source: str = ""
    folder: Path = Path()  # what relative paths typed here start from
    bundled: bool = False
    cell: str = ""  # the letters of a spreadsheet's column, and `line` is then its row

    def __str__(self) -> str:
        if self.cell:
            return f"{self.file}, row {self.line}, column {self.cell}"
        return f"{self.file}, line {self.line}" if self.line else self.file


@dataclass(frozen=True)
class Phrase:
    """A text together with the place where it was typed, so that a problem with it can name the line."""

    text: str = ""
    place: Location | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return bool(self.text)


Printable = str | Phrase  # a plain string has no line to blame


def is_the_users(place: Location | None) -> bool:
    """Tells whether the user typed something, as opposed to a built-in file."""
    return place is not None and not place.bundled


class Cause(StrEnum):
    """Tells problems apart, whatever their words."""

    INPUT = "input"  # any that has no code of its own
    BED_TOO_SMALL = "bed-too-small"
    PAPER_TOO_SMALL = "paper-too-small"
    TEXT_TOO_LONG = "text-too-long"
    MISSING_CHARACTER = "missing-character"
    INVISIBLE = "invisible"
    HARD_TO_READ = "hard-to-read"
    UNTRANSLATED = "untranslated"
    MISSING_PICTURE = "missing-picture"


@dataclass(frozen=True)
class Problem:
    message: str
    remedy: str = ""
    place: Location | None = None
    pointer: tuple[str, int] | None = None  # a text, and the offset in it to point at
    code: Cause = Cause.INPUT
    texts: tuple[AnyText, ...] = field(default=(), compare=False, repr=False)  # the message and remedy, to translate

    @classmethod
    def of(
        cls, message: AnyText, remedy: AnyText = "", place: Location | None = None, code: Cause = Cause.INPUT
    ) -> Problem:
        if isinstance(message, str) and isinstance(remedy, str):
            return cls(message, remedy, place, code=code)
        english = [each if isinstance(each, str) else each.english for each in (message, remedy)]
        return cls(english[0], english[1], place, code=code, texts=(message, remedy))

    @property
    def said(self) -> AnyText:
        """Returns the message, with its translations if it has any."""
        return self.texts[0] if self.texts else self.message

    def within(self, language: Language) -> Problem:
        message, remedy = map(language.render, self.texts or (self.message, self.remedy))
        return replace(self, message=message, remedy=remedy)

    def __str__(self) -> str:
        where = f"{self.place}: " if self.place else ""
        quoted: list[str] = []
        if self.pointer:
            text, offset = self.pointer
            start = self.place.source.find(text, self.place.column) if self.place and text else -1
            if self.place and start >= 0 and len(self.place.source) < 400:
                text = self.place.source
                offset = offset + start
                where = f"{self.place}, column {offset + 1}: "
            quoted = [f"    {text}", f"    {' ' * offset}^"]
        lines = [where + self.message, *quoted, *(f"  {line}" for line in self.remedy.split("\n") if line)]
        return "\n".join(printable(line) for line in lines)


class InputError(Exception):
    """Bad input. Its `problems` are all that were found, and not only the first."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = tuple(dict.fromkeys(problems))

    def __str__(self) -> str:
        shown = [str(problem) for problem in self.problems[:MOST_PROBLEMS_SHOWN]]
        if len(self.problems) > len(shown):
            shown.append("... and more.")
        return "\n".join(shown)


def refuse(
    message: AnyText, remedy: AnyText = "", place: Location | None = None, code: Cause = Cause.INPUT
) -> InputError:
    return InputError(Problem.of(message, remedy, place, code))


def unexpected(error: Exception) -> Problem:
    """Describes a fault of printkit's own, for a page that must go on running."""
    return Problem(f"printkit failed unexpectedly: {error!r}.", "Undo your last change, or try another way to say it.")


@contextmanager
def located(place: Location | None) -> Iterator[None]:
    """Gives a place to the problems that are raised within it and have none."""
    try:
        yield
    except InputError as error:
        raise InputError(*(replace(each, place=each.place or place) for each in error.problems)) from None


class Problems:
    """Gathers problems, so that one run reports them all."""

    def __init__(self, found: Iterable[Problem] = ()) -> None:
        self.found = list(found)

    def add(self, message: AnyText, remedy: AnyText = "", place: Location | None = None) -> None:
        self.found.append(Problem.of(message, remedy, place))
        if len(self.found) > MOST_PROBLEMS_SHOWN:  # nobody will read more, and finding them takes time
            self.raise_any()

    @contextmanager
    def gathering(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.found.extend(error.problems)

    def move_built_in_to(self, place: Location | None) -> None:
        """Blames problems in built-in files on the line that brought them in, which is all that a user can mend."""
        built_in = [each for each in self.found if each.place and each.place.bundled]
        if built_in and place and not place.bundled:
            self.found = [*(each for each in self.found if each not in built_in), replace(built_in[0], place=place)]

    def raise_any(self) -> None:
        if self.found:
            raise InputError(*sorted(self.found, key=_reading_order))


def _reading_order(problem: Problem) -> tuple[str, int]:
    return (problem.place.file, problem.place.line) if problem.place else ("", 0)


def closest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    return next(iter(difflib.get_close_matches(word[:60], list(choices), n=1, cutoff=cutoff)), None)


def suggest(word: str, choices: Iterable[str]) -> str:
    """Returns a remedy for an unknown word."""
    names = list(choices)
    guess = closest(word, names)
    listed = f"Choose from: {', '.join(names)}." if len(names) <= _MOST_CHOICES_LISTED else ""
    if guess:
        return f"Did you mean '{guess}'? {listed}".strip()
    return listed or "Check its spelling."


def quoted(value: object) -> str:
    text = str(value)
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def printable(text: str) -> str:
    """Returns the text with control characters spelled out, so that it can't steer a terminal."""
    return "".join(ascii(char)[1:-1] if unicodedata.category(char) in ("Cc", "Cf", "Cs") else char for char in text)
