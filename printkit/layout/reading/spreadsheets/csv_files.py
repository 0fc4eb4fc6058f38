"""This module reads the cells of a CSV file."""

import csv
from collections.abc import Iterator

from printkit.errors import Place, refuse
from printkit.layout.reading.spreadsheets.cells import Cell, Flaw, Sheet, flaw_in


def csv_readings(text: str, origin: Place) -> Iterator[Sheet]:
    """Yields the table as it reads with each of the separators that spreadsheets write."""
    for separator in ",;\t|":
        try:
            yield _sheet([f"{line}\n" for line in text.split("\n")], separator)
        except (csv.Error, ValueError) as error:
            raise refuse(f"This is not valid CSV: {error}.", "Save it again as CSV.", origin) from None


def _sheet(lines: list[str], separator: str) -> Sheet:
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
