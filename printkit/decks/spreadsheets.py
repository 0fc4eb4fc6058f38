"""A deck in a spreadsheet, read as the tree that its YAML would give."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from printkit import limits
from printkit.config.trees import Tree
from printkit.decks.cells import Cell, Flaw, Sheet, letters_of
from printkit.errors import Location, Phrase, Problem, Problems, closest, quoted, refuse, suggest
from printkit.spelling import folded, match, plain, unquoted

_RULES = ("rule", "each", "compare")
_OF_A_CARD = ("number", "title", "level", "card picture", "card show")
_OF_AN_OPTION = (*_RULES, "text", "passes", "fails", "verification", "show", "picture")
_OF_CARDS = (*_OF_A_CARD, *_OF_AN_OPTION)
_OF_CHAPTERS = ("chapter", "story", "puzzle", "puzzle story")
_OF_THE_DECK = ("name", "color", "emblem", "author", "version", "introduction", "cover", "language")
_OF_NUMBERS = ("number", "verification", "passes", "fails")  # whose format doesn't matter
_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")  # columns for the designer alone
FIXED_CARD_ROW = "verification card"
# What else people call a column, the likeliest first. Each counts only where no column has the name itself.
_OTHER_NAMES = {
    "number": ("card #", "card number", "card no", "card nr", "#", "no", "nr", "№", "card", "id"),
    "title": ("card title", "question", "card name", "name"),
    "rule": ("formula", "condition"),
    "text": ("caption",),
    "chapter": ("name", "title"),
    "puzzle": ("puzzles",),
}
_A_SLIP = 0.75  # a name that is this like an absent column's was meant to be that column
_BAR_AROUND_A_VALUE = re.compile(r"^\||\|$|\s\|[^\s|]|[^\s|]\|\s")


class Column(NamedTuple):
    name: str
    option: str = ""  # the 2 of 'Rule 2', where a row holds a whole card


Row = dict[Column, Tree]
_NUMBER = Column("number")


def table_tree(readings: Iterable[Sheet], origin: Location, warnings: list[Problem]) -> Tree:
    """Returns the deck in a CSV file, from the first of its readings that has a header."""
    return deck_tree(next(([each] for each in readings if _header_of_cards(each)), []), origin, warnings)


def deck_tree(sheets: Sequence[Sheet], origin: Location, warnings: list[Problem]) -> Tree:
    """Returns the deck on the visible sheets: its cards, and its chapters and translations if it has any."""
    visible = [each for each in sheets if not each.is_hidden]
    with_cards = [each for each in visible if _header_of_cards(each)]
    if not with_cards:
        if hidden := next((each for each in sheets if _header_of_cards(each)), None):
            raise refuse(f"The only sheet of cards, {quoted(hidden.name)}, is hidden.", "Show it.", origin)
        raise refuse("No row names the columns.", "Start the table with a row of: number, title, rule, text.", origin)
    problems = Problems()
    deck = _Deck(origin)
    for sheet in visible:
        named = replace(origin, file=f"{origin.file}, sheet {quoted(sheet.name)}")
        place = origin if sheet is with_cards[0] else named
        with problems.gathering():
            if header := _header_of_cards(sheet):
                deck.add_cards(_Table(sheet, header, place, problems, warnings))
            elif header := _header_of_chapters(sheet):
                deck.add_chapters(_Table(sheet, header, place, problems, warnings))
            elif folded(sheet.name).startswith("translation"):
                deck.add_translations(_Table(sheet, _header_of_translations(sheet, place), place, problems, warnings))
            elif folded(sheet.name).startswith("chapter") and sheet.rows:
                raise refuse("No row names the columns.", f"Start with a row of: {', '.join(_OF_CHAPTERS)}.", place)
    problems.raise_any()
    if not deck.cards:
        raise refuse("The sheet has no cards.", "Below its header, add a row for each option of a card.", origin)
    return deck.tree()


def _columns_in(cells: dict[int, Cell], known: Sequence[str]) -> dict[int, Column]:
    """Returns the columns that a row would name, if it were the header."""
    columns = {at: column for at, cell in cells.items() if (column := _column_named(cell.text, known))}
    for name in (each for each in known if each in _OTHER_NAMES and each not in {one.name for one in columns.values()}):
        free = {folded(cell.text): at for at, cell in cells.items() if at not in columns}
        if other := next((each for each in map(folded, _OTHER_NAMES[name]) if each in free), None):
            columns[free[other]] = Column(name)
    is_a_row_a_card = not any(Column(name) in columns.values() for name in _RULES)
    return {at: column for at, column in columns.items() if is_a_row_a_card or not column.option}


def _column_named(typed: str, known: Sequence[str]) -> Column | None:
    if name := match(typed.strip().rstrip(":"), known):
        return Column(name)
    words = "|".join((*_OF_AN_OPTION, "caption"))
    found = re.fullmatch(rf"(?:option|({words}))#?([1-9]|[a-i])({words})?", folded(typed))
    if found and "rule" in known:
        return Column((found[1] or found[3] or "rule").replace("caption", "text"), found[2])
    return None


def _names_in(cells: dict[int, Cell], known: Sequence[str]) -> set[str]:
    return {column.name for column in _columns_in(cells, known).values()}


def _header_of_cards(sheet: Sheet) -> int | None:
    rows = ((row, _names_in(cells, _OF_CARDS)) for row, cells in sorted(sheet.rows.items()))
    return next((row for row, names in rows if names & {*_RULES} and names & {"number", "title"}), None)


def _header_of_chapters(sheet: Sheet) -> int | None:
    rows = ((row, _names_in(cells, _OF_CHAPTERS)) for row, cells in sorted(sheet.rows.items()))
    return next((row for row, names in rows if {"chapter", "puzzle"} <= names), None)


def _header_of_translations(sheet: Sheet, origin: Location) -> int:
    header = next((row for row, cells in sorted(sheet.rows.items()) if len(cells) > 1), None)
    if header is None and len(sheet.rows) > 1:
        raise refuse("No row names the languages.", "Start with a row such as: text, fr, de.", origin)
    return header or limits.SHEET_ROWS


@dataclass
class _Table:
    """A sheet's cells under its header."""

    sheet: Sheet
    header: int
    origin: Location
    problems: Problems
    warnings: list[Problem]

    def place(self, row: int, column: int) -> Location:
        return replace(self.origin, line=row, cell=letters_of(column))

    def columns(self, known: Sequence[str]) -> dict[int, Column]:
        """Returns the columns that are read. The others are the designer's own."""
        cells = self.sheet.rows[self.header]
        columns = _columns_in(cells, known)
        absent = [name for name in known if name not in {each.name for each in columns.values()}]
        own: list[Phrase] = []
        for at, cell in cells.items():
            typed = cell.text.strip()
            place = self.place(self.header, at)
            if at in columns:
                if any(columns[at] == other for before, other in columns.items() if before < at):
                    self.problems.add(f"There are two columns {quoted(typed)}.", "Keep one of them.", place)
            elif closest(typed.lower(), absent, _A_SLIP):
                self.problems.add(f"{quoted(typed)} is not a column of a deck.", suggest(typed.lower(), known), place)
            elif typed and not match(typed, _REMARKS):
                own.append(Phrase(typed, place))
        if own:
            message = f"These columns are ignored: {', '.join(map(quoted, own))}."
            self.warnings.append(Problem(message, f"A deck's own are: {', '.join(known)}.", own[0].place))
        return columns

    def rows(self, columns: dict[int, Column]) -> Iterator[Row]:
        """Yields the values of each row. What is struck out is gone, and takes nothing with it that isn't."""
        leader = min(columns, key=lambda at: columns[at].name not in ("number", "chapter"))
        struck_in = 0  # the row whose leading cell is struck out, until another leads
        for row in sorted(row for row in self.sheet.rows if row > self.header):
            cells = self.sheet.rows[row]
            if row > limits.SHEET_ROWS:
                message = f"This cell is past the limit of {limits.SHEET_ROWS} rows."
                raise refuse(message, "Clear it, or move it up.", self.place(row, min(cells)))
            if leader in cells:
                struck_in = row if cells[leader].is_struck else 0
            values: Row = {}
            with self.problems.gathering():
                values = self._values(row, columns)
            if values and struck_in:
                message = f"The {columns[leader].name} in row {struck_in} is struck out, and this cell is not."
                remedy = f"Strike out all that belongs to it, or give this row a {columns[leader].name}."
                self.problems.add(message, remedy, next(iter(values.values())).place)
            elif values:
                yield values

    def _values(self, row: int, columns: dict[int, Column]) -> Row:
        cells = {at: cell for at, cell in sorted(self.sheet.rows[row].items()) if not cell.is_struck}
        values = {}
        for at, cell in cells.items():
            place = self.place(row, at)
            if cell.flaw is Flaw.OPEN_QUOTE:  # which loses rows, in whatever column it is
                raise cell.flaw.error(place)
            if at not in self.sheet.rows[self.header]:
                raise refuse("This cell is under no column name.", "Name its column, or clear it.", place)
            if at in columns and cell.is_hidden:
                remedy = "Show its row and its column if it counts. Else strike it out, or delete it."
                raise refuse("This cell is hidden, so it may or may not be meant to count.", remedy, place)
            if at in columns:
                values[columns[at]] = _value(columns[at].name, cell, place)
        only_adds_height = all(cell.is_merged_with_above for at, cell in cells.items() if at in columns)
        return {} if only_adds_height else values

    def rows_above(self) -> Iterator[tuple[str, list[Tree]]]:
        """Yields each row above the header that starts with a key of the deck, with the values beside that."""
        for row in sorted(row for row in self.sheet.rows if row < self.header):
            (_, key), *rest = sorted(self.sheet.rows[row].items())
            name = match(key.text.strip().rstrip(":"), (*_OF_THE_DECK, FIXED_CARD_ROW))
            cells = [(at, cell) for at, cell in rest if not cell.is_struck][: 3 if name == FIXED_CARD_ROW else 1]
            if name and cells:
                yield name, [_value(name, cell, self.place(row, at)) for at, cell in cells]


@dataclass
class _Group:
    """A card with its options, or a chapter with its puzzles."""

    values: dict[str, Tree] = field(default_factory=dict)
    members: list[Tree] = field(default_factory=list)

    def take(self, what: str, values: dict[str, Tree]) -> None:
        for name, value in values.items():
            first = self.values.setdefault(name, value)
            if first.text != value.text:
                leader = next(iter(self.values))
                message = f"{what} {self.values[leader].text} has another {name} in row {first.place.line}."
                raise refuse(message, f"Give a new {what.lower()} its own {leader}, or clear this cell.", value.place)

    def tree(self, members_key: str) -> Tree:
        place = next(iter(self.values.values())).place
        return _mapping(self.values | {members_key: Tree(place, items=self.members)})


def _group_for(leader: str, values: dict[str, Tree], groups: list[_Group]) -> _Group:
    """Returns the group that a row starts, or else continues."""
    if leader in values and (not groups or values[leader].text != groups[-1].values[leader].text):
        groups.append(_Group({leader: values[leader]}))
    return groups[-1]


@dataclass
class _Deck:
    origin: Location
    values: dict[str, Tree] = field(default_factory=dict)
    cards: list[_Group] = field(default_factory=list)
    fixed: list[Tree] = field(default_factory=list)
    chapters: list[_Group] = field(default_factory=list)
    translations: dict[Phrase, list[tuple[Phrase, Tree]]] = field(default_factory=dict)

    def add_cards(self, table: _Table) -> None:
        cards: list[_Group] = []
        for row in table.rows(table.columns(_OF_CARDS)):
            with table.problems.gathering():
                if not cards and _NUMBER not in row:
                    raise refuse("The first card has no number.", "Give it one from 1 to 199.", _place_of(row))
                of_the_card = {column.name: value for column, value in row.items() if column.name in _OF_A_CARD}
                card = _group_for("number", of_the_card, cards)
                card.take("Card", of_the_card)
                card.members += _options_in(row)
        self.cards += cards
        for name, values in table.rows_above():
            if name == FIXED_CARD_ROW:
                self.fixed.append(_mapping(dict(zip(("rule", "numbers", "truth"), values))))
            elif self.values.setdefault(name, values[0]).text != values[0].text:
                table.problems.add(f"The deck's {name} is given twice.", "Keep one.", values[0].place)

    def add_chapters(self, table: _Table) -> None:
        for row in table.rows(table.columns(_OF_CHAPTERS)):
            values = {column.name: value for column, value in row.items()}
            if not self.chapters and "chapter" not in values:
                raise refuse("The first chapter has no name.", "Type it in the column 'chapter'.", _place_of(row))
            of_the_chapter = _renamed(values, {"chapter": "name", "story": "story"})
            chapter = _group_for("name", of_the_chapter, self.chapters)
            chapter.take("Chapter", of_the_chapter)
            if puzzle := _renamed(values, {"puzzle": "puzzle", "puzzle story": "story"}):
                chapter.members.append(_mapping(puzzle))

    def add_translations(self, table: _Table) -> None:
        """Reads a column of the deck's texts, and one beside it for each language."""
        header = sorted(table.sheet.rows.get(table.header, {}).items())
        names = {at: cell.text.strip() for at, cell in header if cell.text and not match(cell.text, _REMARKS)}
        if not names:
            return
        columns = {at: Column(name) for at, name in names.items()}
        for row in table.rows(columns):
            original = row.pop(columns[min(columns)], None)
            if original is None:
                raise refuse(
                    "This translates nothing.", "Type the deck's own text in the first column.", _place_of(row)
                )
            for language, text in row.items():
                pairs = self.translations.setdefault(Phrase(language.name, text.place), [])
                pairs.append((Phrase(" ".join(str(original.text).split()), original.place), text))

    def tree(self) -> Tree:
        languages = [(name, Tree(self.origin, pairs=pairs)) for name, pairs in self.translations.items()]
        lists = {
            "cards": Tree(self.origin, items=[each.tree("options") for each in self.cards]),
            "verification_cards": Tree(self.origin, items=self.fixed),
            "chapters": Tree(self.origin, items=[each.tree("puzzles") for each in self.chapters]),
            "translations": Tree(self.origin, pairs=languages),
        }
        return replace(_mapping(self.values | lists), place=self.origin)


def _place_of(row: Row) -> Location:
    return next(iter(row.values())).place


def _renamed(values: dict[str, Tree], names: dict[str, str]) -> dict[str, Tree]:
    return {new: values[old] for old, new in names.items() if old in values}


def _options_in(row: Row) -> Iterator[Tree]:
    own = {column: value for column, value in row.items() if column.name in _OF_AN_OPTION}
    for which in dict.fromkeys(column.option for column in own):
        option = {column.name: value for column, value in own.items() if column.option == which}
        if "text" in option and "rule" not in option:
            option["text"] = _captions(option["text"])
        yield _mapping(option)


def _value(name: str, cell: Cell, place: Location) -> Tree:
    if name in _RULES and cell.formula:  # a rule that starts with = or - was taken for a formula
        return Tree(place, cell.formula)
    if cell.flaw and not (cell.flaw is Flaw.FORMATTED and name in _OF_NUMBERS):
        raise cell.flaw.error(place)
    text = cell.text.strip()
    if name in ("picture", "card picture", "emblem", "cover"):  # Windows copies a path with quotes around it
        return Tree(place, unquoted(text))
    if name == "number":
        return Tree(place, plain(text).removeprefix("#"))
    return Tree(place, text.removeprefix("'") if text[:2] in ("'-", "'=", "'+") else text)


def _captions(cell: Tree) -> Tree:
    """Splits the captions of a short form at their bars, unless those stand around a value, as in |a - b|."""
    text = cell.text or ""
    if _BAR_AROUND_A_VALUE.search(text):
        return cell
    return Tree(cell.place, items=[Tree(cell.place, each.strip()) for each in text.split("|")])


def _mapping(values: dict[str, Tree]) -> Tree:
    pairs = [(Phrase(name.removeprefix("card "), value.place), value) for name, value in values.items()]
    return Tree(pairs[0][1].place, pairs=pairs)
