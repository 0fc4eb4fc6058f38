"""Mistakes in what a user typed: where they are, and how to mend them."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Self

MOST_PROBLEMS_SHOWN = 50


@dataclass(frozen=True)
class Place:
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


class Phrase(str):
    """Text that remembers where it was typed."""

    place: Place | None = None

    @classmethod
    def at(cls, text: str, place: Place | None) -> Self:
        phrase = cls(text)
        phrase.place = place
        return phrase


def place_of(value: object) -> Place | None:
    return value.place if isinstance(value, Phrase) else None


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


@dataclass(frozen=True)
class Problem:
    message: str
    remedy: str = ""
    place: Place | None = None
    pointer: tuple[str, int] | None = None  # a text, and the offset in it to point at
    code: Cause = Cause.INPUT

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
        lines = [where + self.message, *quoted, *([f"  {self.remedy}"] if self.remedy else [])]
        return "\n".join(printable(line) for line in lines)


class InputError(Exception):
    """Bad input. It carries every problem that was found, not only the first."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = tuple(dict.fromkeys(problems))

    def __str__(self) -> str:
        shown = [str(problem) for problem in self.problems[:MOST_PROBLEMS_SHOWN]]
        if len(self.problems) > len(shown):
            shown.append("... and more.")
        return "\n".join(shown)


def refuse(message: str, remedy: str = "", place: Place | None = None, code: Cause = Cause.INPUT) -> InputError:
    return InputError(Problem(message, remedy, place, code=code))


class Problems:
    """Gathers problems, so that one run reports them all."""

    def __init__(self, found: Iterable[Problem] = ()) -> None:
        self.found = list(found)

    def add(self, message: str, remedy: str = "", place: Place | None = None) -> None:
        self.found.append(Problem(message, remedy, place))
        if len(self.found) > MOST_PROBLEMS_SHOWN:  # nobody will read more, and finding them takes time
            self.raise_any()

    @contextmanager
    def gathering(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.found.extend(error.problems)

    def move_built_in_to(self, place: Place | None) -> None:
        """A user can't mend a built-in file, only the line that brought it in. That line gets one error."""
        built_in = [each for each in self.found if each.place and each.place.bundled]
        if built_in and place and not place.bundled:
            self.found = [*(each for each in self.found if each not in built_in), replace(built_in[0], place=place)]

    def raise_any(self) -> None:
        if self.found:
            raise InputError(*sorted(self.found, key=lambda p: (p.place.file, p.place.line) if p.place else ("", 0)))


def closest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    return next(iter(difflib.get_close_matches(word[:60], list(choices), n=1, cutoff=cutoff)), None)


def suggest(word: str, choices: Iterable[str]) -> str:
    """A remedy for an unknown word."""
    names = list(choices)
    guess = closest(word, names)
    listed = f"Choose from: {', '.join(names)}." if len(names) <= 30 else ""
    return f"Did you mean '{guess}'? {listed}".strip() if guess else listed


def quoted(value: object) -> str:
    text = str(value)
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def printable(text: str) -> str:
    """The text with control characters spelled out, so that it can't steer a terminal."""
    return "".join(ascii(char)[1:-1] if unicodedata.category(char) in ("Cc", "Cf", "Cs") else char for char in text)
