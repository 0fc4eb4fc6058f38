"""The deck to start from, in the format that its file's name asks for."""

import csv
import io
from collections.abc import Callable
from functools import partial

from printkit import resources
from printkit.errors import refuse

_LEAST_WIDTH = 10  # of a column, in characters
_CHARACTER_MM = 2.1


_SHEET_FILES = {"Cards": "deck.csv", "Chapters": "chapters.csv", "Translations": "translations.csv"}


def _rows(sheet: str) -> list[list[str]]:
    return list(csv.reader((resources.STARTERS / _SHEET_FILES[sheet]).read_text("utf-8").splitlines()))


def _widths(sheet: str) -> list[int]:
    return [max(_LEAST_WIDTH, *map(len, column)) + 2 for column in zip(*_rows(sheet))]


def _separated(separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(_rows("Cards"))
    return text.getvalue().encode("utf-8-sig")  # without its mark, Excel would misread the shapes


def _xlsx() -> bytes:
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name in _SHEET_FILES:
        sheet = book.create_sheet(name)
        for row in _rows(name):
            sheet.append([text or None for text in row])
        for cells, width in zip(sheet.columns, _widths(name)):
            column = sheet.column_dimensions[cells[0].column_letter]
            column.width = width
            for each in (column, *cells):
                each.number_format = "@"  # as text, so that 1/3 doesn't become a date
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _ods() -> bytes:
    import odfdo

    document = odfdo.Document("spreadsheet")
    document.body.clear()
    for name in _SHEET_FILES:
        table = odfdo.Table(name)
        table.set_values([[text or None for text in row] for row in _rows(name)])
        for index, width in enumerate(_widths(name)):
            style = odfdo.Style("table-column", width=f"{width * _CHARACTER_MM:.0f}mm")
            table.set_column(index, odfdo.Column(style=document.insert_style(style, automatic=True)))
        document.body.append(table)
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


_SHEETS: dict[str, Callable[[], bytes]] = {
    ".csv": partial(_separated, ","),
    ".tsv": partial(_separated, "\t"),
    ".xlsx": _xlsx,
    ".ods": _ods,
}


def starter_deck(suffix: str) -> bytes:
    if suffix.lower() in (".xls", ".xlsm", ".numbers"):
        raise refuse(f"A new deck can't be a {suffix} file.", "End its name in .xlsx, .ods, .csv or .yaml.")
    write = _SHEETS.get(suffix.lower())
    return write() if write else (resources.STARTERS / "deck.yaml").read_bytes()
