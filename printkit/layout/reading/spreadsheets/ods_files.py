"""This module reads the cells of an OpenDocument spreadsheet, which stores each as the text that it shows."""

import io
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import odfdo

from printkit.layout.reading.spreadsheets.cells import Cell, Flaw, Run, Sheet, cell_of

Styles = Mapping[str, Any]
_HIDING = ("collapse", "filter")


def ods_sheets(data: bytes) -> list[Sheet]:
    document = odfdo.Document(io.BytesIO(data))
    styles = {style.name: style for style in document.get_styles() if getattr(style, "name", None)}
    return [_sheet(table, styles, not document.get_table_displayed(table.name)) for table in document.body.tables]


def _sheet(table: Any, styles: Styles, is_hidden: bool) -> Sheet:
    sheet = Sheet(table.name, is_hidden)
    columns = list(_numbered(table.get_elements(".//table:table-column")))
    for rows, row in _numbered(table.get_elements(".//table:table-row")):
        for numbers, source in _numbered(row.get_elements("table:table-cell | table:covered-table-cell")):
            if source.tag != "table:table-cell" or not source.get_elements("text:p"):
                continue
            lines = [row, *(column for span, column in columns if numbers[0] in span)]
            defaults = (each.get_attribute("table:default-cell-style-name") for each in lines)
            style = source.get_attribute("table:style-name") or next(filter(None, defaults), None)
            cell = _cell(source, _styled(Run(""), style, styles), styles, any(map(_is_hidden, lines)))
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


def _cell(source: Any, plain: Run, styles: Styles, is_hidden: bool) -> Cell:
    runs: list[Run] = []
    for paragraph in source.get_elements("text:p"):
        runs += [Run("\n")] if runs else []
        runs += _runs(paragraph, plain, styles)
    cell = cell_of(runs, is_hidden)
    if source.get_attribute("office:value-type") in ("date", "time") and not cell.is_struck:
        return replace(cell, flaw=Flaw.DATE)
    return replace(cell, formula=(source.formula or "").partition("=")[2]) if cell.text == "#NAME?" else cell


def _runs(element: Any, outer: Run, styles: Styles) -> Iterator[Run]:
    if element.tag not in ("text:p", "text:span", "text:a"):  # such as a tab, or several spaces
        yield outer._replace(text=str(element))
        return
    own = _styled(outer, element.get_attribute("text:style-name"), styles)
    yield own._replace(text=element.text or "")
    for child in element.children:
        yield from _runs(child, own, styles)
        yield own._replace(text=child.tail or "")


def _styled(run: Run, name: str | None, styles: Styles) -> Run:
    """Applies a style, after those that it inherits from."""
    if name is None or name not in styles:
        return run
    style = styles[name]
    others = {key: each for key, each in styles.items() if key != name}  # so that a cycle of parents ends
    run = _styled(run, style.get_attribute("style:parent-style-name"), others)
    properties = style.get_properties("text") or {}
    if line := properties.get("style:text-line-through-style"):
        run = run._replace(is_struck=line != "none")
    if height := properties.get("style:text-position"):
        is_lowered = height.startswith(("sub", "-"))
        position = "subscript" if is_lowered else "superscript"
        run = run._replace(position=None if height.startswith("0") else position)
    return run
