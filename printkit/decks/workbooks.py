"""The sheets of an XLSX or ODS file."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import odfdo
import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.worksheet.cell_range import CellRange

from printkit import limits
from printkit.config.trees import Tree
from printkit.decks.cells import Cell, Flaw, Run, Sheet, cell_of, flaw_in
from printkit.decks.spreadsheets import deck_tree
from printkit.errors import Location, Problem, refuse

_PICTURE_FOLDERS = ("xl/media/", "Pictures/")
_SHOWN_AS_IT_IS = ("General", "@")
_SHOWN_ROUNDED = "0"
Styles = Mapping[str, Any]
_HIDING = ("collapse", "filter")


def workbook_tree(data: bytes, suffix: str, origin: Location, warnings: list[Problem]) -> Tree:
    """Returns the deck on a workbook's visible sheets."""
    try:
        names = _names_within(data)
        sheets = _ods_sheets(data) if suffix == ".ods" else _xlsx_sheets(data)
    except Exception as error:  # the libraries raise many kinds on a damaged file
        raise refuse(f"Can't read this workbook: {error}.", "Save it again as XLSX, ODS or CSV.", origin) from None
    if any(name.startswith(_PICTURE_FOLDERS) for name in names):
        message = "A picture is pasted into this workbook, and won't be printed."
        warnings.append(Problem(message, "Save it as a file, and type its name in a column 'picture'.", origin))
    return deck_tree(sheets, origin, warnings)


def _names_within(data: bytes) -> list[str]:
    """Returns the names in a workbook's zip, unless it would unpack to too much."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sizes = {each.filename: each.file_size for each in archive.infolist()}
    text = sum(size for name, size in sizes.items() if not name.startswith(_PICTURE_FOLDERS))
    if text > limits.WORKBOOK_TEXT_BYTES or sum(sizes.values()) > limits.WORKBOOK_BYTES:
        raise ValueError("it unpacks to too much")
    return list(sizes)


# XLSX


def _xlsx_sheets(data: bytes) -> list[Sheet]:
    _check_merges(data)
    with warnings.catch_warnings(action="ignore"):  # of the features that it passes over
        shown = openpyxl.load_workbook(io.BytesIO(data), data_only=True, rich_text=True)
        typed = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
        return [_xlsx_sheet(*each) for each in zip(shown.worksheets, typed.worksheets)]


def _check_merges(data: bytes) -> None:
    """Refuses to load merged ranges that are too large, since openpyxl makes an object for each of their cells."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        texts = [archive.read(name).decode(errors="replace") for name in archive.namelist() if name.endswith(".xml")]
    ranges = [CellRange(each) for text in texts for each in re.findall(r'mergeCell ref="([^"]+)"', text)]
    if sum(each.size["rows"] * each.size["columns"] for each in ranges) > limits.SHEET_CELLS:
        raise ValueError(f"more than {limits.SHEET_CELLS:,} of its cells are merged")


def _xlsx_sheet(shown: Any, typed: Any) -> Sheet:
    sheet = Sheet(shown.title, is_hidden=shown.sheet_state != "visible")
    hidden = (each for each in shown.column_dimensions.values() if each.hidden)
    hidden_columns = {column for each in hidden for column in range(each.min, each.max + 1)}
    typed.reset_dimensions()  # or every row would be filled up to the last column that has a format
    for source in (each for row in typed.iter_rows() for each in row if each is not EMPTY_CELL):
        is_hidden = source.column in hidden_columns or bool(shown.row_dimensions[source.row].hidden)
        sheet.put(source.row, source.column, _xlsx_cell(shown.cell(source.row, source.column), source, is_hidden))
    for merged in shown.merged_cells.ranges:
        sheet.merge_down(merged.min_row, merged.min_col, merged.max_row)
    return sheet


def _xlsx_cell(shown: Any, source: Any, is_hidden: bool) -> Cell:
    value = shown.value
    if isinstance(value, CellRichText) or (value is not None and shown.font.strike):
        return cell_of(_xlsx_runs(shown), is_hidden)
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


def _xlsx_runs(cell: Any) -> list[Run]:
    parts = cell.value if isinstance(cell.value, CellRichText) else [str(cell.value)]
    return [
        Run(part.text, bool(part.font.strike), part.font.vertAlign)
        if isinstance(part, TextBlock)
        else Run(part, bool(cell.font.strike))
        for part in parts
    ]


# ODS, which stores each cell as the text that it shows


def _ods_sheets(data: bytes) -> list[Sheet]:
    document = odfdo.Document(io.BytesIO(data))
    styles = {style.name: style for style in document.get_styles() if getattr(style, "name", None)}
    return [_ods_sheet(table, styles, not document.get_table_displayed(table.name)) for table in document.body.tables]


def _ods_sheet(table: Any, styles: Styles, is_hidden: bool) -> Sheet:
    sheet = Sheet(table.name, is_hidden)
    columns = list(_numbered(table.get_elements(".//table:table-column")))
    for rows, row in _numbered(table.get_elements(".//table:table-row")):
        for numbers, source in _numbered(row.get_elements("table:table-cell | table:covered-table-cell")):
            if source.tag != "table:table-cell" or not source.get_elements("text:p"):
                continue
            lines = [row, *(column for span, column in columns if numbers[0] in span)]
            defaults = (each.get_attribute("table:default-cell-style-name") for each in lines)
            style = source.get_attribute("table:style-name") or next(filter(None, defaults), None)
            cell = _ods_cell(source, _styled(Run(""), style, styles), styles, any(map(_is_hidden, lines)))
            if cell.text.strip() or cell.is_struck:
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


def _ods_cell(source: Any, plain: Run, styles: Styles, is_hidden: bool) -> Cell:
    runs: list[Run] = []
    for paragraph in source.get_elements("text:p"):
        runs += [Run("\n")] if runs else []
        runs += _ods_runs(paragraph, plain, styles)
    cell = cell_of(runs, is_hidden)
    if source.get_attribute("office:value-type") in ("date", "time") and not cell.is_struck:
        return replace(cell, flaw=Flaw.DATE)
    return replace(cell, formula=(source.formula or "").partition("=")[2]) if cell.text == "#NAME?" else cell


def _ods_runs(element: Any, outer: Run, styles: Styles) -> Iterator[Run]:
    if element.tag not in ("text:p", "text:span", "text:a"):  # such as a tab, or several spaces
        yield outer._replace(text=str(element))
        return
    own = _styled(outer, element.get_attribute("text:style-name"), styles)
    yield own._replace(text=element.text or "")
    for child in element.children:
        yield from _ods_runs(child, own, styles)
        yield own._replace(text=child.tail or "")


def _styled(run: Run, name: str | None, styles: Styles) -> Run:
    """Applies a style, after those that it inherits from."""
    if name is None or name not in styles:
        return run
    style = styles[name]
    others = {key: each for key, each in styles.items() if key != name}  # so that a cycle of parents ends
    run = _styled(run, style.get_attribute("style:parent-style-name"), others)
    properties = style.get_properties("text") or {}
    if line := properties.get("style:text-line-through-style") or properties.get("style:text-line-through-type"):
        run = run._replace(is_struck=line != "none")
    if height := properties.get("style:text-position"):
        is_lowered = height.startswith(("sub", "-"))
        position = "subscript" if is_lowered else "superscript"
        run = run._replace(position=None if height.startswith("0") else position)
    return run
