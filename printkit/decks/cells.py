"""The cells of a spreadsheet as they show, and how a CSV file gives them."""

import csv
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NamedTuple

from printkit import limits
from printkit.errors import InputError, Location, refuse

# Excel writes its errors in its user's language, as #REF! or #¡REF! or #BEZUG!. LibreOffice also has numbered ones.
_ERROR = re.compile(r"#[¡¿]?[A-ZÀ-ÞА-Я][A-ZÀ-ÞА-Я/0.]+[!?]|#N/[AD]|#NV|Err:\d{3}")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_ORDINAL_ENDINGS = ("", "st", "nd", "rd", "th", "e", "er", "re", "ème", "o", "a")  # which programs raise unasked


class Flaw(Enum):
    """A reason why a cell can't be taken as it shows. Each has its message and its remedy."""

    ERROR = "This cell holds a spreadsheet's error.", "Format it as text, and type it again."
    DATE = "This cell has become a date.", "Format it as text, and type it again."
    FORMATTED = "This cell is a number in a format, such as a percentage.", "Format it as text, and type it again."
    UNCALCULATED = "This cell's formula has no saved result.", "Save the file in a spreadsheet, or make the cell text."
    OPEN_QUOTE = "This cell has a quote that is never closed.", 'Close it with a ", or remove it.'

    def error(self, place: Location) -> InputError:
        message, remedy = self.value
        return refuse(message, remedy, place)


@dataclass(frozen=True)
class Cell:
    text: str
    flaw: Flaw | None = None
    formula: str = ""  # without its equals sign, if the spreadsheet could make no sense of it
    is_hidden: bool = False
    is_merged_with_above: bool = False
    is_struck: bool = False  # all of it, so it has no text


class Run(NamedTuple):
    """A stretch of a cell's text in one style."""

    text: str
    is_struck: bool = False
    position: str | None = None  # superscript or subscript


def cell_of(runs: Sequence[Run], is_hidden: bool) -> Cell:
    """Returns a cell of text as it reads: without what is struck out, and with 4² where a 2 is raised."""
    kept = (run for run in runs if not run.is_struck)
    stretches = itertools.groupby(kept, key=lambda run: run.position)
    text = "".join(_as_it_reads("".join(run.text for run in alike), position) for position, alike in stretches)
    is_struck = not text.strip() and any(run.text.strip() for run in runs)
    return Cell(text, flaw_in(text), is_hidden=is_hidden, is_struck=is_struck)


def _as_it_reads(text: str, position: str | None) -> str:
    if position == "subscript":
        return text.translate(_LOWERED)
    if position != "superscript" or text.strip() in _ORDINAL_ENDINGS:
        return text
    return text.translate(_RAISED) if text.strip().isdecimal() else f"^({text})"


def flaw_in(text: str) -> Flaw | None:
    return Flaw.ERROR if _ERROR.fullmatch(text.strip()) else None


@dataclass
class Sheet:
    """Has only its filled cells, by row and then by column. Both count from 1."""

    name: str = ""
    is_hidden: bool = False
    rows: dict[int, dict[int, Cell]] = field(default_factory=dict)
    _count: int = 0

    def put(self, row: int, column: int, cell: Cell) -> None:
        if not cell.text.strip() and not cell.flaw and not cell.is_struck:
            return
        self._count += 1
        if self._count > limits.SHEET_CELLS:
            raise ValueError(f"a sheet has more than {limits.SHEET_CELLS:,} filled cells")
        self.rows.setdefault(row, {})[column] = cell

    def merge_down(self, row: int, column: int, last_row: int) -> None:
        """Makes a cell count for each of the rows that it is merged over."""
        if cell := self.rows.get(row, {}).get(column):
            for below in range(row + 1, min(last_row, limits.SHEET_ROWS) + 1):
                self.put(below, column, replace(cell, is_merged_with_above=True))


def letters_of(column: int) -> str:
    """Returns a column's name, as in A, Z or AA."""
    more, letter = divmod(column - 1, 26)
    return (letters_of(more) if more else "") + chr(ord("A") + letter)


# CSV


def csv_readings(text: str, origin: Location) -> Iterator[Sheet]:
    """Yields the table as it reads with each of the separators that spreadsheets write."""
    for separator in ",;\t|":
        try:
            yield _csv_sheet([f"{line}\n" for line in text.split("\n")], separator)
        except (csv.Error, ValueError) as error:
            raise refuse(f"This is not valid CSV: {error}.", "Save it again as CSV.", origin) from None


def _csv_sheet(lines: list[str], separator: str) -> Sheet:
    sheet = Sheet()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    for row, texts in enumerate(reader, 1):
        own_lines = lines[start : reader.line_num]
        start = reader.line_num
        for column, text in enumerate(texts, 1):
            is_open = "\n" in text and not _is_well_quoted(own_lines, separator)
            sheet.put(row, column, Cell(text, Flaw.OPEN_QUOTE if is_open else flaw_in(text)))
    return sheet


def _is_well_quoted(lines: list[str], separator: str) -> bool:
    """Tells a cell with a line break from one whose open quote has swallowed the rows below."""
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True
