"""This module reads a deck from a sheet, one row an option, as the tree that its YAML would give."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from printkit import limits
from printkit.errors import Phrase, Place, Problem, Problems, closest, quoted, refuse, suggest
from printkit.layout.reading.spreadsheets.cells import Cell, Flaw, Sheet, letters_of
from printkit.layout.reading.trees import Tree
from printkit.spelling import folded, match, plain, unquoted

_RULES = ("rule", "each", "compare")
_OF_A_CARD = ("number", "title", "level", "card picture", "card show")
_COLUMNS = (*_OF_A_CARD, *_RULES, "text", "verification", "show", "picture")
_OF_NUMBERS = ("number", "verification")  # whose format doesn't matter
_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")  # columns for the designer alone
_OF_THE_DECK = (
    "name",
    "color",
    "emblem",
    "author",
    "version",
    "introduction",
    "cover",
    "language",
)  # in rows above the header
_A_SLIP = 0.75  # a name that is this like an absent column's was meant to be that column
_BAR_AROUND_A_VALUE = re.compile(r"^\||\|$|\s\|[^\s|]|[^\s|]\|\s")

RowValues = dict[str, Tree]  # by the name of their column


def header_of(sheet: Sheet) -> int | None:
    for row, cells in sorted(sheet.rows.items()):
        names = {folded(cell.text) for cell in cells.values()}
        if names.intersection(_RULES) and names & {"number", "title"}:
            return row
    return None


def deck_tree(sheets: Iterable[Sheet], origin: Place, warnings: list[Problem]) -> Tree:
    """Returns the deck on the first sheet that has a header, and adds its warnings to a list."""
    for sheet in sheets:
        if header := header_of(sheet):
            return _DeckSheet(sheet, header, origin, warnings).tree()
    raise refuse("No row names the columns.", "Start the table with a row of: number, title, rule, text.", origin)


@dataclass
class _CardRows:
    values: RowValues
    options: list[Tree] = field(default_factory=list)

    def tree(self) -> Tree:
        place = self.values["number"].place
        return _mapping(self.values | {"options": Tree(place, items=self.options)})


@dataclass
class _DeckSheet:
    sheet: Sheet
    header: int
    origin: Place
    warnings: list[Problem]
    problems: Problems = field(default_factory=Problems)

    def tree(self) -> Tree:
        columns = self._columns()
        cards: list[_CardRows] = []
        for row in sorted(row for row in self.sheet.rows if row > self.header):
            if row > limits.SHEET_ROWS:
                place = self._place(row, min(self.sheet.rows[row]))
                raise refuse(
                    f"This cell is past the limit of {limits.SHEET_ROWS} rows.", "Clear it, or move it up.", place
                )
            with self.problems.gathering():
                _add_row(self._values(row, columns), cards)
        self._warn_of_hidden_cells(columns)
        of_the_deck = self._values_above_the_header()
        self.problems.raise_any()
        items = Tree(self.origin, items=[card.tree() for card in cards])
        return replace(_mapping(of_the_deck | {"cards": items}), place=self.origin)

    def _place(self, row: int, column: int) -> Place:
        return replace(self.origin, line=row, cell=letters_of(column))

    def _columns(self) -> dict[int, str | None]:
        """Returns the name of each column that has a header, or None for one that is the designer's own."""
        columns: dict[int, str | None] = {}
        own: list[Phrase] = []
        cells = self.sheet.rows[self.header]
        absent = [name for name in _COLUMNS if not match(name, (cell.text for cell in cells.values()))]
        for column, cell in cells.items():
            typed = cell.text.strip()
            place = self._place(self.header, column)
            name = match(typed, _COLUMNS)
            if name and name in columns.values():
                self.problems.add(f"There are two columns '{name}'.", "Keep one of them.", place)
            elif not name and closest(typed.lower(), absent, _A_SLIP):
                self.problems.add(f"{quoted(typed)} is no column of a deck.", suggest(typed.lower(), _COLUMNS), place)
            elif not name and not match(typed, _REMARKS):
                own.append(Phrase(typed, place))
            columns[column] = name
        if own:
            message = f"These columns are ignored: {', '.join(map(quoted, own))}."
            self.warnings.append(Problem(message, f"A deck's own are: {', '.join(_COLUMNS)}.", own[0].place))
        return columns

    def _values_above_the_header(self) -> RowValues:
        values = {}
        for row in (row for row in self.sheet.rows if row < self.header):
            (_, key), *rest = sorted(self.sheet.rows[row].items())
            name = match(key.text.strip().rstrip(":"), _OF_THE_DECK)
            if name and rest:
                column, cell = rest[0]
                with self.problems.gathering():
                    if name in values:
                        raise refuse(f"The deck's {name} is given twice.", "Keep one.", self._place(row, column))
                    values[name] = _value(name, cell, self._place(row, column))
        return values

    def _values(self, row: int, columns: dict[int, str | None]) -> RowValues:
        cells = self.sheet.rows[row]
        values = {}
        for column, cell in sorted(cells.items()):
            place = self._place(row, column)
            if cell.flaw is Flaw.OPEN_QUOTE:  # which loses rows, in whatever column it is
                raise cell.flaw.error(place)
            if column not in columns:
                raise refuse("This cell is under no column name.", "Name its column, or clear it.", place)
            if name := columns[column]:
                values[name] = _value(name, cell, place)
        only_adds_height = all(cell.is_merged_with_above for column, cell in cells.items() if columns[column])
        return {} if only_adds_height else values

    def _warn_of_hidden_cells(self, columns: dict[int, str | None]) -> None:
        for row in sorted(row for row in self.sheet.rows if row > self.header):
            for column, cell in self.sheet.rows[row].items():
                if cell.is_hidden and columns.get(column):
                    message = "Hidden rows and columns are read too, from this cell on."
                    self.warnings.append(Problem(message, "Show them, or delete them.", self._place(row, column)))
                    return


def _value(name: str, cell: Cell, place: Place) -> Tree:
    if name in _RULES and cell.formula:  # a rule that starts with = or - was taken for a formula
        return Tree(place, cell.formula)
    if cell.flaw and not (cell.flaw is Flaw.FORMATTED and name in _OF_NUMBERS):
        raise cell.flaw.error(place)
    text = cell.text.strip()
    if name in ("picture", "card picture", "emblem"):  # Windows copies a path with quotes around it
        return Tree(place, unquoted(text))
    if name == "number":
        return Tree(place, plain(text))
    return Tree(place, text.removeprefix("'") if text[:2] in ("'-", "'=", "'+") else text)


def _add_row(values: RowValues, cards: list[_CardRows]) -> None:
    if not values:
        return
    if "number" in values and (not cards or values["number"].text != cards[-1].values["number"].text):
        cards.append(_CardRows({"number": values["number"]}))
    if not cards:
        raise refuse("The first card has no number.", "Give it one from 1 to 199.", next(iter(values.values())).place)
    card = cards[-1]
    for name in (name for name in _OF_A_CARD if name in values):
        first = card.values.setdefault(name, values[name])
        if first.text != values[name].text:
            message = f"Card {card.values['number'].text} has another {name} in row {first.place.line}."
            raise refuse(message, "Give a new card its own number, or clear this cell.", values[name].place)
    option = {name: value for name, value in values.items() if name not in _OF_A_CARD}
    if "text" in option and "rule" not in option:
        option["text"] = _captions(option["text"])
    if option:
        card.options.append(_mapping(option))


def _captions(cell: Tree) -> Tree:
    """Splits the captions of a short form at their bars, unless those stand around a value, as in |a - b|."""
    text = cell.text or ""
    if _BAR_AROUND_A_VALUE.search(text):
        return cell
    return Tree(cell.place, items=[Tree(cell.place, each.strip()) for each in text.split("|")])


def _mapping(values: RowValues) -> Tree:
    pairs = [(Phrase(name.removeprefix("card "), value.place), value) for name, value in values.items()]
    return Tree(pairs[0][1].place, pairs=pairs)
