"""manifest.json: where each part lies, and what it is meant to be."""

import hashlib
import json
import re
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, ConfigDict, Field, ValidationError

from printkit import limits
from printkit.errors import InputError, Place, refuse
from printkit.game.cards import Catalog
from printkit.game.labels import Kind, Label, PuzzleLabel, Record
from printkit.layout.decks.card_numbers import assemble
from printkit.layout.decks.recorded import RecordedDeck, restore_deck
from printkit.layout.reading.shaper import PlainData
from printkit.layout.reading.text_files import read_bytes
from printkit.layout.settings.layout import Layout
from printkit.resources import FONTS, FORMAT, STAMP

MANIFEST = "manifest.json"
BASE_COPY = "base-kit.zip"


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def font_name(data: bytes) -> str:
    """Where a user's font lies in a kit."""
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


class Placement(Label):
    """One copy of a piece, in one file."""

    file: FileName
    page: PageNumber
    box: Rectangle
    turn: Turn


class PrintedPuzzle(PuzzleLabel):
    file: FileName
    page: PageNumber
    fields: dict[str, Rectangle]


class Trim(Record):
    """A printed page, and a file that cuts it. That has the paper's size and coordinates."""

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
    """What a printed file takes."""

    sheets: int  # none for backs, which go on their fronts
    pieces: int  # to cut out
    openings: int  # for a knife
    folded: int  # cards to fold and glue


class Document(Record):
    """One file to print or cut."""

    job: str  # the name of its part
    pages: tuple[PageRecord, ...]
    backs: FileName | None = None  # in manual duplex, the file with this one's backs
    material: str | None = None
    cut_length: float | None = None
    work: Handwork | None = None
    trims: int | None = None  # how many printed sheets this file cuts
    used: float | None = None  # the share of the sheet that ends up in parts
    settings: PlainData | None = None  # those it was written with, if `--only` has changed them since


class RecordedLayout(Layout):
    """The resolved layout, with the decks' rules and numbers in it."""

    model_config = ConfigDict(extra="ignore")

    decks: tuple[RecordedDeck, ...]
    expansion_of: str | None = None
    top_up: bool | None = None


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
        """The cards that this folder holds, or is to hold once `--only` has built them."""
        if not (self.expansion_of or self.layout.booklet.only_its_cards):
            return self.catalog
        criteria = {part.number for part in self.parts if part.kind == Kind.CRITERIA and part.number}
        return self.catalog.limited_to(criteria, {part.numbers[0] for part in self.parts if part.numbers})

    @property
    def expansion_of(self) -> str:
        return self.layout.expansion_of or ""

    @cached_property
    def _settings_by_file(self) -> dict[str, Layout]:
        return {file: self._made_with(file, document) for file, document in self.documents.items()}

    def _made_with(self, file: str, document: Document) -> Layout:
        layout: Layout = self.layout
        if document.settings:
            layout = Layout.model_validate(record_layout(layout) | document.settings)
        size = document.pages[0].size
        if file.startswith("print/") and layout.printer.arrange == "sheets" and size != layout.paper_size:
            return layout.model_copy(update={"paper": size})  # the first release's `--only` didn't record the paper
        return layout

    def settings_of(self, file: str) -> Layout:
        """Those that it was written with. After `--only` they may not be the last build's."""
        return self._settings_by_file[file]

    def settings_of_cards(self, *kinds: Kind) -> Layout:
        """Those that the kit's own cards were made with: the first of these kinds that it has."""
        files = (
            each.file for kind in kinds for each in self.parts if each.kind == self.documents[each.file].job == kind
        )
        return next(map(self.settings_of, files), self.layout)

    def to_bytes(self) -> bytes:
        """JSON with one entry to a line, which people can read and tools can compare."""
        sections = []
        for name, value in self.model_dump(exclude_none=True).items():
            if isinstance(value, dict):
                text = (
                    "{\n  "
                    + ",\n  ".join(f"{json.dumps(key)}: {json.dumps(item)}" for key, item in value.items())
                    + "\n }"
                )
            elif isinstance(value, tuple) and value:
                text = "[\n  " + ",\n  ".join(map(json.dumps, value)) + "\n ]"
            else:
                text = json.dumps(value)
            sections.append(f" {json.dumps(name)}: {text}")
        return ("{\n" + ",\n".join(sections) + "\n}\n").encode()


def record_layout(layout: Layout) -> PlainData:
    """The settings as plain data that reads back to itself."""
    return layout.model_dump(mode="json", include=set(Layout.model_fields))


def parse_manifest(data: bytes, name: str) -> Manifest:
    place = Place(name)
    remedy = "Build the kit again."
    try:
        raw = json.loads(data)
        if isinstance(raw["format"], int) and raw["format"] > FORMAT:
            raise refuse(
                f"The manifest is in format {raw['format']}, and this printkit reads format {FORMAT}.",
                "Update printkit.",
                place,
            )
        manifest = Manifest.model_validate(raw)
        placed = [part.file for part in (*manifest.parts, *manifest.answer_tables)]
        trimmed = [file for each in manifest.print_then_cut or () for file in (each.print, each.cut)]
        for file in {*manifest.files, *placed, *(puzzle.file for puzzle in manifest.puzzles), *trimmed}:
            _ = manifest.settings_of(file).profile, manifest.catalog
        layouts = (manifest.layout, *manifest._settings_by_file.values())
        for font in {each.fonts.file(role) for each in layouts for role in each.fonts.by_role}:
            if font not in manifest.checksums and font not in (path.name for path in FONTS.glob("*.ttf")):
                raise ValueError(f"the font {font} is neither built in nor in the kit")
    except json.JSONDecodeError as error:
        raise refuse(f"The manifest is damaged: {error.msg}.", remedy, Place(name, error.lineno)) from None
    except ValidationError as error:
        first = error.errors()[0]
        raise refuse(
            f"The manifest is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}.", remedy, place
        ) from None
    except KeyError as error:
        raise refuse(f"The manifest is damaged, or is not printkit's: it lacks {error}.", remedy, place) from None
    except (TypeError, ValueError, IndexError, RecursionError) as error:
        raise refuse(f"The manifest is damaged: {error!r}.", remedy, place) from None
    except InputError as error:
        raise refuse(
            error.problems[0].message, error.problems[0].remedy if error.problems[0].place else remedy, place
        ) from None
    return manifest


def read_manifest(folder: Path, named_at: Place | None = None) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise refuse(
            f"There is no kit in {folder}: it has no {MANIFEST}.",
            "Run 'printkit build' first, or name the kit's folder.",
            named_at,
        )
    return parse_manifest(read_bytes(path, named_at, limits.KIT_FILE_BYTES), str(path))
