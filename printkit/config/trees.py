"""YAML and --set, read as trees of strings that know their lines. No types are guessed, and sizes are bounded."""

from __future__ import annotations

import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from printkit import limits, resources
from printkit.config.files import decode, locate, read_bytes, spellings_of, typed_path, within_limit
from printkit.errors import InputError, Location, Phrase, Problem, quoted, refuse
from printkit.spelling import composed, folded, unquoted
from printkit.text import said

_WIDE_SPACES = "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"
_STRUCTURE = re.compile(rf"^[ {_WIDE_SPACES}-]*(?:[\w. -]{{1,60}}[{_WIDE_SPACES}]?:[ \t{_WIDE_SPACES}]+)?")
_CURLY = re.compile(r"^([ -]*(?:[\w. -]{1,60}: +)?)(?:[“„”]([^“„”]*)[”“]|[‘‚’]([^‘‚’]*)[’‘])( *| +#.*)$")
_STARTS_AN_ENTRY = re.compile(r" *- +\{?(?:rule|each|compare|number): ")
_HARMLESS_TAGS = {None, "!", *(f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "map", "seq"))}
Overrides = Iterable[str] | Mapping[str, object]


@dataclass(eq=False)
class Tree:
    """A scalar (`text`), a list (`items`) or a mapping (`pairs`)."""

    place: Location
    text: str | None = None
    items: list[Tree] | None = None
    pairs: list[tuple[Phrase, Tree]] | None = None
    size: int = 1
    height: int = 0
    cut_by_hash: bool = False  # a '#' follows that may not have been meant as a comment

    @property
    def is_blank(self) -> bool:
        return self.text is not None and not self.text.strip()


@dataclass
class Reading:
    """Records which files were touched while a layout was read, and what was noticed on the way."""

    files: list[Path] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    forgives_pictures: bool = False  # a missing one becomes a placeholder, as in the preview

    def locate(self, name: str | Path, bundled: Path, what: str, named_at: Location | None) -> Path:
        """Finds a file. A missing one is recorded as touched, so that the preview notices when it arrives."""
        try:
            return locate(name, bundled, what, named_at)
        except InputError:
            self.files += spellings_of(typed_path(str(name), named_at))
            raise

    def bytes_of(self, path: Path, named_at: Location | None, most: int = limits.FILE_BYTES) -> bytes:
        return read_bytes(path, named_at, most)

    def tree(self, path: Path, named_at: Location | None = None) -> Tree:
        self.files.append(path)
        data = self.bytes_of(path, named_at)
        if path.is_relative_to(resources.LAYOUTS):
            return _bundled_tree(path, data)
        origin = Location(str(path), folder=path.parent)
        return parse(decode(data, origin), origin)


def tree_of(data: Mapping[str, object], name: str) -> Tree:
    """Reads a mapping from a program that has no file. Its problems name a line of the mapping as JSON."""
    try:
        text = json.dumps(data, indent=1, ensure_ascii=False, default=_as_json)
    except (TypeError, ValueError, RecursionError) as error:
        raise refuse(f"The {name} is not plain data: {error}.", "Use mappings, lists, texts and numbers.") from None
    return parse(text, Location(f"the {name}"))


def _as_json(value: object) -> object:
    if isinstance(value, Mapping | Path):
        return dict(value) if isinstance(value, Mapping) else str(value)
    raise TypeError(f"it holds a {type(value).__name__}")


@lru_cache(maxsize=32)  # the preview loads its layout again after every save
def _bundled_tree(path: Path, data: bytes) -> Tree:
    origin = Location(f"built-in {path.relative_to(resources.LAYOUTS).as_posix()}", folder=path.parent, bundled=True)
    return parse(decode(data, origin), origin)


def _tidied(line: str) -> str:
    """Mends what pasting from a web page or a word processor does to the YAML around the values."""
    if line.startswith("```"):  # the fence around an example
        return ""
    if line.isascii():
        return line if line.strip() and not line.lstrip().startswith("#") else line.lstrip("\t")
    line = _STRUCTURE.sub(lambda found: re.sub(f"[{_WIDE_SPACES}]", " ", found.group()), line, count=1)
    line = re.sub(r"^( *)[–—•−] ", r"\1- ", line.rstrip(_WIDE_SPACES))
    if len(line) < limits.TEXT_LENGTH and (found := _CURLY.match(line)):
        text = (found[2] or found[3] or "").replace("'", "''")
        return f"{found[1]}'{text}'{found[4]}"
    return line


def parse(text: str, origin: Location) -> Tree:
    lines = [_tidied(line) for line in text.split("\n")]
    reader = _Reader(lines, origin)
    try:
        return reader.document()
    except yaml.MarkedYAMLError as error:
        raise reader.explain(error) from None
    except (yaml.YAMLError, UnicodeError):
        row = next((row for row, line in enumerate(lines) if not line.replace("\t", "").isprintable()), 0)
        raise refuse(
            "This line holds a control character.", "Retype it, or save as plain text.", reader.place(row)
        ) from None


class _Reader:
    def __init__(self, lines: list[str], origin: Location) -> None:
        self.lines = lines
        self.origin = origin
        self.anchors: dict[str, Tree] = {}
        self.values = 0

    def place(self, row: int, column: int = 0) -> Location:
        row = min(row, len(self.lines) - 1)
        origin = self.origin
        line = 0 if origin.file.startswith("--") else row + 1
        return Location(origin.file, line, column, self.lines[row], origin.folder, origin.bundled)

    def document(self) -> Tree:
        self.events = yaml.parse("\n".join(self.lines), Loader=resources.YAML_STRINGS)
        found: Tree | None = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and not (tree := self.node(event, 0)).is_blank:
                if found:
                    raise refuse("A second YAML document starts here.", "Remove the '---' line above it.", tree.place)
                found = tree
        return found or Tree(self.place(0), pairs=[])

    def node(self, event: Any, depth: int) -> Tree:
        place = self.place(event.start_mark.line, event.start_mark.column)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise refuse(
                    f"No anchor &{event.anchor} comes before this.", "Put text that starts with * in quotes.", place
                )
            tree = self.anchors[event.anchor]
            self.count(tree.size, depth + tree.height, place)
            return tree
        if event.tag not in _HARMLESS_TAGS:
            raise refuse(
                f"YAML tags such as {quoted(event.tag)} are not read.", "Put text that starts with ! in quotes.", place
            )
        before = self.values
        self.count(1, depth, place)
        if isinstance(event, yaml.ScalarEvent):
            tree = self.scalar(event, place)
        else:
            children = []
            while not isinstance(child := next(self.events), yaml.CollectionEndEvent):
                children.append(self.node(child, depth + 1))
            tree = (
                Tree(place, items=children) if isinstance(event, yaml.SequenceStartEvent) else _mapping(children, place)
            )
            tree.size = self.values - before
            tree.height = 1 + max((each.height for each in children), default=0)
        if event.anchor:
            self.anchors[event.anchor] = tree
        return tree

    def scalar(self, event: Any, place: Location) -> Tree:
        swallowed = self.lines[event.start_mark.line + 1 : event.end_mark.line + 1]
        if event.style in ("'", '"') and any(map(_STARTS_AN_ENTRY.match, swallowed)):
            raise _open_quote(place, event.end_mark.line + 1)
        if event.style:
            return Tree(place, event.value)
        start = event.end_mark.column
        rest = self.lines[min(event.end_mark.line, len(self.lines) - 1)][start : start + 80]
        hashed = re.match(r"\s+#\w" if event.value else r"\s*#", rest)
        return Tree(place, "" if event.value in ("~", "null") else unquoted(event.value), cut_by_hash=bool(hashed))

    def count(self, values: int, depth: int, place: Location) -> None:
        self.values += values
        if depth > limits.NESTING:
            raise _too_deep(place)
        if self.values > limits.VALUES_IN_A_FILE:
            raise refuse(
                f"With its aliases expanded, the file passes the limit of {limits.VALUES_IN_A_FILE} values.",
                "Use fewer.",
                place,
            )

    def open_quote_above(self, last_row: int) -> Location | None:
        """Returns where a quote opens that only this row closes, if any does. YAML finds the mistake there."""
        for quote in "\"'":
            rows = [row for row, line in enumerate(self.lines[:last_row]) if quote in line]
            opening = rf"(?:^ *|[:,-] +|[\[{{] *)({quote})[^{quote}]*$"
            if rows and (found := re.search(opening, self.lines[rows[-1]])) and self.lines[rows[-1]].count(quote) % 2:
                return self.place(rows[-1], found.start(1))
        return None

    def explain(self, error: yaml.MarkedYAMLError) -> InputError:
        marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
        place = self.place(marks[0].line, marks[0].column) if marks else self.origin
        if "exceeded" in (error.problem or ""):  # the parser has a limit of its own, and can reach it first
            return _too_deep(place)
        if opening := self.open_quote_above(marks[0].line if marks else 0):
            return _open_quote(opening, place.line)
        if re.match(r" *\t", place.source):
            return refuse(
                "This line is indented with a tab.", "YAML needs you to indent with spaces: use two per level.", place
            )
        if len(marks) > 1 and re.search("flow|quoted|simple key", error.context or ""):
            place = self.place(marks[1].line, marks[1].column)
        for near in (place, self.place(max(place.line - 2, 0))):
            if re.match(r"[ -]*[\w.-]+(:[^\s]| *=)", near.source):
                return refuse("A colon and a space must follow the key.", "Write it as 'key: value'.", near)
        remedy = (
            "Line it up with its neighbors, close brackets and quotes, "
            "and put text with ': ' or a leading sign in quotes."
        )
        if "escape" in (error.problem or "") or "hexdec" in (error.problem or ""):
            remedy = "A backslash is special inside double quotes: use single quotes, or / in paths."
        return InputError(
            Problem(f"This is not valid YAML: {error.problem}.", remedy, place, (place.source[place.column :][:80], 0))
        )


def _open_quote(opening: Location, last_line: int) -> InputError:
    message = f"The quote that opens here is not closed, so its text runs on to line {last_line}."
    pointer = (opening.source[opening.column :][:80], 0)
    return InputError(Problem(message, "Close it at the end of its text.", opening, pointer))


def _too_deep(place: Location) -> InputError:
    return refuse(f"This is nested deeper than the limit of {limits.NESTING} levels.", "Flatten it.", place)


def _mapping(children: list[Tree], place: Location) -> Tree:
    pairs: list[tuple[Phrase, Tree]] = []
    merged: list[tuple[Phrase, Tree]] = []
    for key, value in zip(children[::2], children[1::2]):
        if key.text is None:
            raise refuse("A key must be a word.", "Put text that starts with { or [ in quotes.", key.place)
        if key.text == "<<":
            merged += [pair for each in value.items or [value] for pair in each.pairs or []]
        else:
            pairs.append((Phrase(key.text, key.place), replace(value, place=key.place) if value.is_blank else value))
    own = {key for key, _ in pairs}
    inherited = {key: (key, value) for key, value in reversed(merged) if key not in own}
    return Tree(place, pairs=[*inherited.values(), *pairs])


@dataclass(frozen=True)
class DeckArchive:
    """A deck that comes with its pictures, and with no folder."""

    deck: str  # the name of one of the files
    files: Mapping[str, bytes] = field(repr=False)


@dataclass
class SealedReading(Reading):
    """Finds a file among those that it was given: by its path, or else by its name alone."""

    given: Mapping[str, bytes] = field(default_factory=dict)

    def bytes_of(self, path: Path, named_at: Location | None, most: int = limits.FILE_BYTES) -> bytes:
        names = {composed(name): name for name in self.given}
        whole = composed(posixpath.normpath(path.as_posix()))
        alike = (name for key, name in names.items() if PurePosixPath(key).name == composed(path.name))
        name = names.get(whole) or min(alike, key=len, default=None)
        if name is None:
            raise refuse(said("error_no_picture", file=path.name), said("error_with_deck"), named_at)
        return within_limit(self.given[name], path, most)


def as_texts(settings: Overrides) -> list[str]:
    """Returns each setting as KEY=VALUE."""
    if not isinstance(settings, Mapping):
        return list(settings)
    return [f"{key}={value if isinstance(value, str | Path) else json.dumps(value)}" for key, value in settings.items()]


def read_overrides(settings: Overrides) -> list[Tree]:
    trees = []
    for setting in as_texts(settings):
        key, equals, value = (part.strip() for part in setting.partition("="))
        place = Location(f"--set {key}")
        if not equals or not key:
            raise refuse(
                f"{quoted(setting)} is not KEY=VALUE.", "Write it like --set cutter.kerf=0.15mm.", Location("--set")
            )
        if folded(key) == "extends":
            raise refuse("'extends' can't be set from outside a file.", "Name that layout in the command.", place)
        structured = value.startswith("[") or (value.startswith("{") and ":" in value)
        tree = parse(value, place) if structured else Tree(place, unquoted(value))
        trees.append(Tree(place, pairs=[(Phrase(key, place), tree)]))
    return trees
