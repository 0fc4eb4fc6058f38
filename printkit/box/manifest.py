"""manifest.json, which says where each part lies and what it is meant to be."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from functools import cached_property
from pathlib import PurePosixPath
from typing import Annotated, Literal

from pydantic import AfterValidator, ConfigDict, Field

from printkit import limits
from printkit.config.layout import Layout
from printkit.config.shaping import PlainData
from printkit.decks.numbering import assemble
from printkit.decks.record import RecordedDeck, restore_deck
from printkit.game.cards import DESIGNS, Catalog
from printkit.game.labels import Binding, Handwork, Kind, Label, PuzzleLabel, Record
from printkit.resources import STAMP

MANIFEST = "manifest.json"
MANIFEST_FORMAT = 2
BASE_COPY = "base-kit.zip"
ADDITIONS = "additions"  # the folder of a box that has a folder for each
INDEX = "index.html"
FILM = "film"  # as a printed document's material
Millimeters = Annotated[float, Field(ge=-limits.LENGTH_MM, le=2 * limits.LENGTH_MM)]
Extent = Annotated[float, Field(gt=0, le=2 * limits.LENGTH_MM)]
Rectangle = tuple[Millimeters, Millimeters, Extent, Extent]  # x, y, width, height
PageNumber = Annotated[int, Field(ge=1)]
Turn = Literal[0, 90, 180, 270]
Layer = Literal["targets", "engrave", "score", "holes", "outlines"]
PLAY = "play.html"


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


class PartEntry(Label):
    """One copy of a piece, in one file."""

    file: FileName
    page: PageNumber
    box: Rectangle
    turn: Turn


class PrintedPuzzle(PuzzleLabel):
    file: FileName
    page: PageNumber
    turn: Turn = 0
    fields: dict[str, Rectangle]


class Trim(Record):
    """A printed page, paired with the file that cuts it, which has the paper's size and coordinates."""

    print: FileName
    page: PageNumber
    cut: FileName
    marks: tuple[tuple[Millimeters, Millimeters], ...] = ()  # where the machine expects them
    box: Rectangle  # of all that is cut
    image: FileName | None = None  # that box, for software that prints and cuts from one picture


class PageRecord(Record):
    size: tuple[Extent, Extent]
    ruler: Rectangle | None = None
    letters: int | None = None  # and figures, on a page of text


class FileRole(StrEnum):
    """What a maker does with a file."""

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
    """One file to print or cut."""

    job: str  # the name of its part
    role: FileRole
    pages: tuple[PageRecord, ...]
    backs: FileName | None = None  # in manual duplex, the file with this one's backs
    binding: Binding | None = None  # of a booklet whose sheets are folded
    material: str | None = None
    thickness: Extent | None = None  # of that material, where it matters
    kerf: float = 0.0  # that the file allows for
    stock: tuple[Extent, Extent] | None = None  # the size of that material, where it isn't the page's
    holds: tuple[Layer, ...] = ()  # the kinds of line and label in it, in the order to make them
    lacks: tuple[Layer, ...] = ()  # those that its parts have, and the cutter's profile leaves out
    cut_length: float | None = None
    grams: float | None = None  # of filament, for a 3D printer's plate
    work: Handwork = Field(default_factory=Handwork)
    trims: int | None = None  # how many printed sheets this file cuts
    used: float | None = None  # the share of the sheet that ends up in parts
    is_too_large_to_cut: bool | None = None  # for the machine, so its part is made by hand
    settings: PlainData | None = None  # those it was written with, if `--only` has changed them since

    @property
    def is_film(self) -> bool:
        return self.role.is_printed and self.material == FILM

    @property
    def is_duplex(self) -> bool:
        """Tells whether it has fronts and backs in turn."""
        return len(self.pages) == 2 * self.work.sheets

    @property
    def is_plastic(self) -> bool:
        return self.grams is not None


class Scope(StrEnum):
    """What a kit is for. All but the first two are built on another kit."""

    BOX = "box"  # it needs nothing else to be played
    RETAIL = "retail"  # cards for a bought box, which has the standard deck and no files
    EXPANSION = "expansion"  # the cards of some decks
    TOP_UP = "top-up"  # all that the owner lacks
    PUZZLES = "puzzles"
    PUNCH_CARDS = "punch-cards"
    NOTE_SHEETS = "note-sheets"
    SPARES = "spares"

    @property
    def has_cards(self) -> bool:
        """Tells whether it prints the cards that its owner lacks."""
        return self is Scope.TOP_UP or self.is_of_its_decks

    @property
    def is_of_its_decks(self) -> bool:
        """Tells whether its decks decide what it holds, rather than the owner's box."""
        return self in (Scope.BOX, Scope.RETAIL, Scope.EXPANSION)


class RecordedLayout(Layout):
    """What a kit records: the resolved layout, with the decks' rules and numbers, and the way to its base."""

    model_config = ConfigDict(extra="ignore")

    decks: tuple[RecordedDeck, ...]
    expansion_of: str | None = None


class Manifest(Record):
    format: int
    generator: str = STAMP
    scope: Scope
    layout: RecordedLayout
    files: tuple[FileName, ...]
    parts: tuple[PartEntry, ...]
    puzzles: tuple[PrintedPuzzle, ...] = ()
    answer_tables: tuple[PartEntry, ...] = ()
    print_then_cut: tuple[Trim, ...] | None = None
    documents: dict[FileName, Document]
    checksums: dict[FileName, str]
    left_out: tuple[str, ...] = ()  # parts that `--only` has not built into this folder yet
    additions: tuple[str, ...] = ()  # that the folder's two pages show, the oldest first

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
        return {
            file: Layout.model_validate(self.layout.as_recorded() | each.settings) if each.settings else self.layout
            for file, each in self.documents.items()
        }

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

    @property
    def files_of_its_cards(self) -> list[str]:
        """Lists the files that a later kit's proof reads of this one, besides its manifest."""
        names = {part.file for part in self.parts if part.kind in (Kind.PUNCH, Kind.VERIFICATION)}
        trims = (each for each in self.print_then_cut or () if each.print in names)
        names |= {name for each in trims for name in (each.cut, each.image) if name}
        names |= {name for name in self.checksums if name.startswith("fonts/")}
        return sorted(names)

    @property
    def punch_sets(self) -> int:
        """Returns the sets of punch cards that the kit itself makes, in any one of their formats."""
        settings = self.settings_of_part(Kind.PUNCH)
        if settings and self.scope is Scope.BOX:  # where the start-here sheet may have some of them
            return settings.punch.sets
        cards = (part for part in self.parts if part.kind == self.documents[part.file].job == Kind.PUNCH)
        files = (PurePosixPath(part.file) for part in cards)
        return max(Counter((file.parent, file.suffix) for file in files).values(), default=0) // len(DESIGNS)

    @property
    def cards(self) -> object:
        """Returns all that a later kit relies on, to compare with another manifest's."""
        return self.scope, self.layout.key, self.catalog.meanings, self.printed.verification_cards

    def to_bytes(self) -> bytes:
        return _as_json(self.model_dump(exclude_none=True))


def with_pages(manifest: bytes, pages: Mapping[str, bytes], additions: Sequence[str]) -> bytes:
    """Returns a manifest that vouches for new pages. It is otherwise as it was, whatever its format."""
    sections = json.loads(manifest)
    checksums = sections["checksums"] | {name: checksum(page) for name, page in pages.items()}
    return _as_json(sections | {"checksums": dict(sorted(checksums.items())), "additions": list(additions)})


def _as_json(sections: Mapping[str, object]) -> bytes:
    """Returns JSON with one entry to a line, which people can read and tools can compare."""
    lines = (f" {json.dumps(name)}: {_lines(value)}" for name, value in sections.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _lines(value: object) -> str:
    if isinstance(value, dict):
        return "{\n  " + ",\n  ".join(f"{json.dumps(key)}: {json.dumps(item)}" for key, item in value.items()) + "\n }"
    if isinstance(value, tuple | list) and value:
        return "[\n  " + ",\n  ".join(map(json.dumps, value)) + "\n ]"
    return json.dumps(value)
