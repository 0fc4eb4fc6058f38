"""This module reads the cells of an Excel workbook."""

import io
import re
import warnings
import zipfile
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.worksheet.cell_range import CellRange

from printkit import limits
from printkit.layout.reading.spreadsheets.cells import Cell, Flaw, Run, Sheet, cell_of, flaw_in

_SHOWN_AS_IT_IS = ("General", "@")
_SHOWN_ROUNDED = "0"


def xlsx_sheets(data: bytes) -> list[Sheet]:
    _check_merges(data)
    with warnings.catch_warnings(action="ignore"):  # of the features that it passes over
        shown = openpyxl.load_workbook(io.BytesIO(data), data_only=True, rich_text=True)
        typed = openpyxl.load_workbook(io.BytesIO(data))
    return [_sheet(*each) for each in zip(shown.worksheets, typed.worksheets)]


def _check_merges(data: bytes) -> None:
    """Refuses to load merged ranges that are too large, since openpyxl makes an object for each of their cells."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        texts = [archive.read(name).decode(errors="replace") for name in archive.namelist() if name.endswith(".xml")]
    ranges = [CellRange(each) for text in texts for each in re.findall(r'mergeCell ref="([^"]+)"', text)]
    if sum(each.size["rows"] * each.size["columns"] for each in ranges) > limits.SHEET_CELLS:
        raise ValueError(f"more than {limits.SHEET_CELLS:,} of its cells are merged")


def _sheet(shown: Any, typed: Any) -> Sheet:
    sheet = Sheet(shown.title, is_hidden=shown.sheet_state != "visible")
    hidden = (each for each in shown.column_dimensions.values() if each.hidden)
    hidden_columns = {column for each in hidden for column in range(each.min, each.max + 1)}
    # The public ways through a sheet would make a cell for every place up to the last one that has a format.
    for (row, column), source in sorted(typed._cells.items()):
        is_hidden = column in hidden_columns or bool(shown.row_dimensions[row].hidden)
        sheet.put(row, column, _cell(shown.cell(row, column), source, is_hidden))
    for merged in shown.merged_cells.ranges:
        sheet.merge_down(merged.min_row, merged.min_col, merged.max_row)
    return sheet


def _cell(shown: Any, source: Any, is_hidden: bool) -> Cell:
    value = shown.value
    if isinstance(value, CellRichText) or (value is not None and shown.font.strike):
        return cell_of(_runs(shown), is_hidden)
    formula = str(getattr(source.value, "text", source.value)).removeprefix("=") if source.data_type == "f" else ""
    if value is None:
        has_no_result = formula and shown.data_type != "str"  # which an empty text has
        return Cell("", Flaw.UNCALCULATED, formula, is_hidden) if has_no_result else Cell("")
    if shown.data_type == "e" or flaw_in(str(value)):
        return Cell(value, Flaw.ERROR, formula if value in ("#NAME?", "#N/A") else "", is_hidden)
    if shown.is_date:
        return Cell(str(value), Flaw.DATE, is_hidden=is_hidden)
    if isinstance(value, bool):
        return Cell(str(value).upper(), is_hidden=is_hidden)
    if isinstance(value, int | float):
        is_plain = shown.number_format in _SHOWN_AS_IT_IS or (shown.number_format == _SHOWN_ROUNDED and value % 1 == 0)
        return Cell(f"{value:.10g}", None if is_plain else Flaw.FORMATTED, is_hidden=is_hidden)
    return Cell(value, is_hidden=is_hidden)


def _runs(cell: Any) -> list[Run]:
    parts = cell.value if isinstance(cell.value, CellRichText) else [str(cell.value)]
    return [
        Run(part.text, bool(part.font.strike), part.font.vertAlign)
        if isinstance(part, TextBlock)
        else Run(part, bool(cell.font.strike))
        for part in parts
    ]
