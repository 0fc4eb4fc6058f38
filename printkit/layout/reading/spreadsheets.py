"""This module reads a deck from a CSV or XLSX sheet, one row an option, as the tree that its YAML would give."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, time, timedelta

from printkit import limits
from printkit.errors import InputError, Phrase, Place, Problems, quoted, refuse, suggest
from printkit.layout.reading.trees import Tree
from printkit.spelling import folded, match, plain

Row = Sequence[object]
_RULES = ("rule", "each", "compare")
_OF_A_CARD = ("number", "title", "level", "card picture", "card show")
_COLUMNS = (*_OF_A_CARD, *_RULES, "text", "verification", "show", "picture")
_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")  # columns for the designer alone
_OF_THE_DECK = ("name", "color", "emblem")  # in rows above the header


def _header_of(rows: Sequence[Row]) -> int | None:
    def is_header(row: Row) -> bool:
        names = {folded(str(cell)) for cell in row}
        return bool(names.intersection(_RULES)) and bool(names & {"number", "title"})

    return next((index for index, row in enumerate(rows) if is_header(row)), None)


def csv_tables(text: str, origin: Place) -> Iterator[list[Row]]:
    """Yields the table as it reads with each of the separators that spreadsheets write."""
    for separator in ",;\t|":
        try:
            yield list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise refuse(f"This is not valid CSV: {error}.", "Save it again as CSV.", origin) from None


def xlsx_tables(data: bytes, origin: Place) -> list[list[Row]]:
    """Returns each worksheet's cells, as they show. A rule that was taken for a formula comes back as it was typed."""
    import openpyxl

    def cells(as_shown: bool) -> list[list[Row]]:
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=as_shown)
        bounds = {"max_row": limits.SHEET_ROWS + 1, "max_col": limits.SHEET_COLUMNS, "min_row": 1, "min_col": 1}
        return [list(sheet.iter_rows(**bounds, values_only=True)) for sheet in book.worksheets[: limits.DECKS]]

    def meant(shown: object, typed: object) -> object:
        is_lost = shown is None or str(shown).startswith("#")
        return str(typed)[1:] if is_lost and str(typed).startswith("=") else shown

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_SHEET_BYTES:
                raise ValueError("it unpacks to too much")
            return [[list(map(meant, *rows)) for rows in zip(*sheets)] for sheets in zip(cells(True), cells(False))]
    except Exception as error:  # openpyxl raises many kinds on a damaged file
        raise refuse(f"Can't read this workbook: {error}.", "Save it again as XLSX or CSV.", origin) from None


def deck_tree(tables: Iterator[list[Row]] | list[list[Row]], origin: Place) -> Tree:
    """Returns the deck in the first table that has a header."""
    for rows in tables:
        if (header := _header_of(rows)) is not None:
            return _Sheet(rows, header, origin).tree()
    raise refuse("No row names the columns.", "Start the table with a row of: number, title, rule, text.", origin)


class _Sheet:
    def __init__(self, rows: list[Row], header: int, origin: Place) -> None:
        self.rows = rows
        self.header = header
        self.origin = origin
        self.problems = Problems()
        if any(cell not in (None, "") for row in rows[limits.SHEET_ROWS :] for cell in row):
            raise refuse(f"The sheet has more rows than the limit of {limits.SHEET_ROWS}.", "Split it.", origin)
        self.columns: dict[int, str] = {}
        for column, (typed, place) in self.cells(header).items():
            name = match(typed, (*_COLUMNS, *_REMARKS))
            if name is None:
                self.problems.add(f"{quoted(typed)} is no column of a deck.", suggest(typed.lower(), _COLUMNS), place)
            elif name in self.columns.values() and name not in _REMARKS:
                self.problems.add(f"There are two columns '{name}'.", "Keep one of them.", place)
            self.columns[column] = name or _REMARKS[0]

    def cells(self, row: int) -> dict[int, tuple[str, Place]]:
        found = {}
        for column, value in enumerate(self.rows[row][: limits.SHEET_COLUMNS]):
            letters = (chr(64 + column // 26) if column > 25 else "") + chr(65 + column % 26)
            place = replace(self.origin, line=row + 1, cell=letters)
            if isinstance(value, date | time | timedelta) and row > self.header:
                self.problems.add("This cell has become a date.", "Format it as text, and type it again.", place)
            elif value is not None and (
                text := str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
            ):
                found[column] = (text.removeprefix("'") if text[:2] in ("'-", "'=", "'+") else text, place)
        return found

    def tree(self) -> Tree:
        pairs: list[tuple[Phrase, Tree]] = []
        for row in range(self.header):
            key, value, *_ = (*self.cells(row).values(), None, None)
            if key and value and (name := match(key[0].rstrip(":"), _OF_THE_DECK)):
                pairs.append(_pair(name, *value))
        cards: list[dict[str, tuple[str, Place]]] = []
        options: list[list[Tree]] = []
        for row in range(self.header + 1, len(self.rows)):
            with self.problems.gathering():
                self.add(row, cards, options)
        self.problems.raise_any()
        items = [_card(card, own) for card, own in zip(cards, options)]
        return Tree(self.origin, pairs=[*pairs, (Phrase("cards", self.origin), Tree(self.origin, items=items))])

    def add(self, row: int, cards: list[dict[str, tuple[str, Place]]], options: list[list[Tree]]) -> None:
        cells = self.cells(row)
        for column, (_, place) in cells.items():
            if column not in self.columns:
                raise refuse("This cell is under no column name.", "Name its column, or clear it.", place)
        named = {self.columns[column]: cell for column, cell in cells.items() if self.columns[column] not in _REMARKS}
        if not named:
            return
        if "number" in named:
            named["number"] = plain(named["number"][0]), named["number"][1]
        if "number" in named and (not cards or named["number"][0] != cards[-1]["number"][0]):
            cards.append({"number": named["number"]})
            options.append([])
        if not cards:
            raise refuse("The first card has no number.", "Give it one from 1 to 199.", next(iter(named.values()))[1])
        for name in (name for name in _OF_A_CARD if name in named):
            if cards[-1].setdefault(name, named[name])[0] != named[name][0]:
                raise _two_values(name, cards[-1], named[name][1])
        if own := {name: cell for name, cell in named.items() if name not in _OF_A_CARD}:
            pairs = [_pair(name, *cell, is_list=name == "text" and "rule" not in own) for name, cell in own.items()]
            options[-1].append(Tree(pairs[0][1].place, pairs=pairs))


def _two_values(name: str, card: dict[str, tuple[str, Place]], place: Place) -> InputError:
    message = f"Card {card['number'][0]} has another {name} in row {card[name][1].line}."
    return refuse(message, "Give a new card its own number, or clear this cell.", place)


def _pair(name: str, text: str, place: Place, is_list: bool = False) -> tuple[Phrase, Tree]:
    value = Tree(place, items=[Tree(place, each.strip()) for each in text.split("|")]) if is_list else Tree(place, text)
    return Phrase(name.removeprefix("card "), place), value


def _card(cells: dict[str, tuple[str, Place]], options: list[Tree]) -> Tree:
    place = cells["number"][1]
    pairs = [_pair(name, *cell) for name, cell in cells.items()]
    return Tree(place, pairs=[*pairs, (Phrase("options", place), Tree(place, items=options))])
