"""This module reads the cells of an OpenDocument spreadsheet, which stores each as the text that it shows."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

import odfdo

from printkit.layout.reading.spreadsheets.cells import Cell, Flaw, Sheet, flaw_in

_HIDING = ("collapse", "filter")


def ods_sheets(data: bytes) -> list[Sheet]:
    document = odfdo.Document(io.BytesIO(data))
    return [_sheet(table, not document.get_table_displayed(table.name)) for table in document.body.tables]


def _sheet(table: Any, is_hidden: bool) -> Sheet:
    sheet = Sheet(table.name, is_hidden)
    columns = _numbered(table.get_elements(".//table:table-column"))
    hidden_columns = [numbers for numbers, column in columns if _is_hidden(column)]
    for rows, row in _numbered(table.get_elements(".//table:table-row")):
        for numbers, source in _numbered(row.get_elements("table:table-cell | table:covered-table-cell")):
            is_out_of_sight = _is_hidden(row) or any(numbers[0] in each for each in hidden_columns)
            cell = _cell(source, is_out_of_sight)
            if cell.text.strip() and source.tag == "table:table-cell":
                _put(sheet, rows, numbers, cell, int(source.get_attribute("table:number-rows-spanned") or 1))
    return sheet


def _put(sheet: Sheet, rows: range, columns: range, cell: Cell, rows_spanned: int) -> None:
    for row in rows:
        for column in columns:
            sheet.put(row, column, cell)
            sheet.merge_down(row, column, row + rows_spanned - 1)


def _numbered(elements: Iterable[Any]) -> Iterator[tuple[range, Any]]:
    """Yields the numbers that each row, column or cell stands for. A file stores a run of alike ones just once."""
    first = 1
    for element in elements:
        numbers = range(first, first + (element.repeated or 1))
        yield numbers, element
        first = numbers.stop


def _is_hidden(element: Any) -> bool:
    return element.get_attribute("table:visibility") in _HIDING


def _cell(source: Any, is_hidden: bool) -> Cell:
    text = "\n".join(paragraph.inner_text for paragraph in source.get_elements("text:p"))
    if source.get_attribute("office:value-type") in ("date", "time"):
        return Cell(text, Flaw.DATE, is_hidden=is_hidden)
    formula = (source.formula or "").partition("=")[2] if text == "#NAME?" else ""
    return Cell(text, flaw_in(text), formula, is_hidden)
