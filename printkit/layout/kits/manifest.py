"""This module declares manifest.json, which says where each part lies and what it is meant to be."""

import hashlib
import json
import re
from enum import Enum, auto
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, ConfigDict, Field

from printkit import limits
from printkit.game.cards import Catalog
from printkit.game.labels import Kind, Label, PuzzleLabel, Record
from printkit.layout.decks.card_numbers import assemble
from printkit.layout.decks.recorded import RecordedDeck, restore_deck
from printkit.layout.reading.shaper import PlainData
from printkit.layout.settings.layout import Consumable, Layout
from printkit.resources import STAMP

MANIFEST = "manifest.json"
BASE_COPY = "base-kit.zip"
FILM = "transparency film"  # as a document's material


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def font_name(data: bytes) -> str:
    """Returns where a user's font lies in a kit."""
    return f"fonts/{checksum(data)[:16]}.ttf"


def _inside_the_kit(name: str) -> str:
    if not re.fullmatch(r"(?:[\w-]+/)?[\w-][\w.-]*", name):
        raise ValueError("not a file inside the kit")
    return name


FileName = Annotated[str, AfterValidator(_inside_the_kit)]
Millimeters = Annotated[float, Field(ge=-limits.LENGTH_MM, le=2 * limits.LENGTH_MM)]
Extent = Annotated[float, Field(gt=0, le=2 * limits.LENGTH_MM)]
Rectangle = tuple[Millimeters, Millimeters, Extent, Extent]  # x, y, width, height
PageNumber = Annotated[int, Field(ge=1)]
Turn = Literal[0, 90, 180, 270]
Layer = Literal["targets", "engrave", "score", "holes", "outlines"]


class Placement(Label):
    """A placement is one copy of a piece, in one file."""

    file: FileName
    page: PageNumber
    box: Rectangle
    turn: Turn


class PrintedPuzzle(PuzzleLabel):
    file: FileName
    page: PageNumber
    fields: dict[str, Rectangle]


class Trim(Record):
    """A trim pairs a printed page with the file that cuts it, which has the paper's size and coordinates."""

    print: FileName
    page: PageNumber
    cut: FileName
    marks: tuple[tuple[Millimeters, Millimeters], ...] = ()  # where the machine expects them
    box: Rectangle  # of all that is cut
    image: FileName | None = None  # that box, for software that prints and cuts from one picture


class PageRecord(Record):
    size: tuple[Extent, Extent]
    ruler: Rectangle | None = None


class Handwork(Record):
    """The handwork is what a printed file takes to become pieces."""

    sheets: int  # none for backs, which go on their fronts
    pieces: int  # to cut out
    openings: int  # for a knife
    folded: int  # cards to fold and glue


class FileRole(Enum):
    """A role says what a maker does with a file."""

    PAGES = auto()  # they print it
    BACKS = auto()  # they print it on the other side of another file's sheets
    OPTIONAL_BACKS = auto()  # they may do so
    CUTS = auto()  # a machine cuts it from blank stock
    TRIMS = auto()  # a machine cuts it from printed sheets
    IMAGE = auto()  # a machine's own software prints it and cuts it

    @property
    def is_printed(self) -> bool:
        return self is FileRole.PAGES or self.is_backs

    @property
    def is_backs(self) -> bool:
        return self in (FileRole.BACKS, FileRole.OPTIONAL_BACKS)

    @property
    def is_cut(self) -> bool:
        return self in (FileRole.CUTS, FileRole.TRIMS)


class Document(Record):
    """A document is one file to print or cut."""

    job: str  # the name of its part
    role: FileRole = Field(FileRole.PAGES, exclude=True)  # format 1 doesn't store it, so `_with_roles` restores it
    pages: tuple[PageRecord, ...]
    backs: FileName | None = None  # in manual duplex, the file with this one's backs
    material: str | None = None
    stock: tuple[Extent, Extent] | None = None  # the size of that material, where it isn't the page's
    holds: tuple[Layer, ...] = ()  # the kinds of line and label in it, in the order to make them
    lacks: tuple[Layer, ...] = ()  # those that its parts have, and the cutter's profile leaves out
    cut_length: float | None = None
    grams: float | None = None  # of filament, for a 3D printer's plate
    work: Handwork | None = None
    trims: int | None = None  # how many printed sheets this file cuts
    used: float | None = None  # the share of the sheet that ends up in parts
    settings: PlainData | None = None  # those it was written with, if `--only` has changed them since

    @property
    def is_film(self) -> bool:
        return self.material == FILM

    @property
    def is_plastic(self) -> bool:
        return self.grams is not None


class RecordedLayout(Layout):
    """A recorded layout is resolved, and has the decks' rules and numbers in it."""

    model_config = ConfigDict(extra="ignore")

    decks: tuple[RecordedDeck, ...]
    expansion_of: str | None = None
    top_up: bool | None = None
    more: Consumable | None = None


class Manifest(Record):
    format: int
    generator: str = STAMP
    layout: RecordedLayout
    files: tuple[FileName, ...]
    parts: tuple[Placement, ...]
    puzzles: tuple[PrintedPuzzle, ...] = ()
    answer_tables: tuple[Placement, ...] = ()
    print_then_cut: tuple[Trim, ...] | None = None
    documents: dict[FileName, Document]
    checksums: dict[FileName, str]
    left_out: tuple[str, ...] = ()  # parts that `--only` has not built into this folder yet

    @cached_property
    def catalog(self) -> Catalog:
        return assemble([restore_deck(deck) for deck in self.layout.decks], {})

    @cached_property
    def printed(self) -> Catalog:
        """Returns the cards that the kit's own files hold."""
        criteria = {part.number for part in self.parts if part.kind == Kind.CRITERIA and part.number}
        return self.catalog.limited_to(criteria, {part.numbers[0] for part in self.parts if part.numbers})

    @cached_property
    def _settings_by_file(self) -> dict[str, Layout]:
        return {file: self._made_with(file, document) for file, document in self.documents.items()}

    def _made_with(self, file: str, document: Document) -> Layout:
        layout: Layout = self.layout
        if document.settings:
            layout = Layout.model_validate(record_layout(layout) | document.settings)
        size = document.pages[0].size
        if document.role.is_printed and layout.printer.arrange == "sheets" and size != layout.paper_size:
            return layout.model_copy(update={"paper": size})  # an older kit's `--only` didn't record the paper
        return layout

    def settings_of(self, file: str) -> Layout:
        """Returns the settings that a file was written with. After `--only` they may not be the last build's."""
        return self._settings_by_file[file]

    def settings_of_part(self, name: str) -> Layout | None:
        """Returns the settings that a part was made with, or None if the kit has no such part."""
        files = (file for file, document in self.documents.items() if document.job == name)
        return next(map(self.settings_of, files), None)

    def settings_of_cards(self, kind: Kind) -> Layout:
        """Returns the settings of the kit's cards of this kind, or its latest if it has none."""
        return self.settings_of_part(kind) or self.layout

    def to_bytes(self) -> bytes:
        """Returns JSON with one entry to a line, which people can read and tools can compare."""
        sections = (
            f" {json.dumps(name)}: {_lines(value)}" for name, value in self.model_dump(exclude_none=True).items()
        )
        return ("{\n" + ",\n".join(sections) + "\n}\n").encode()


def _lines(value: object) -> str:
    if isinstance(value, dict):
        return "{\n  " + ",\n  ".join(f"{json.dumps(key)}: {json.dumps(item)}" for key, item in value.items()) + "\n }"
    if isinstance(value, tuple) and value:
        return "[\n  " + ",\n  ".join(map(json.dumps, value)) + "\n ]"
    return json.dumps(value)


def record_layout(layout: Layout) -> PlainData:
    """Returns the settings as plain data that reads back to itself."""
    return layout.model_dump(mode="json", include=set(Layout.model_fields))
