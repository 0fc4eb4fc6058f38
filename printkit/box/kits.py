"""A built kit, in a folder, a zip or memory, and the box that it makes up with those that it was built on."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import ValidationError

from printkit import limits, resources
from printkit.box.manifest import BASE_COPY, MANIFEST, MANIFEST_FORMAT, Manifest, PrintedPuzzle, Scope
from printkit.box.upgrade import from_format_1
from printkit.config.files import UNPACK_IT, is_file, read_bytes, typed_path, unpacked
from printkit.config.layout import Layout
from printkit.config.settings import GEOMETRY
from printkit.errors import InputError, Location, refuse
from printkit.game.cards import NO_CARDS, PUBLISHED_CARDS, PUBLISHED_NUMBERS, Catalog, CriteriaCard, VerificationCard
from printkit.game.codes import Table
from printkit.game.labels import Kind
from printkit.puzzles.puzzle import flattened
from printkit.resources import FONTS
from printkit.text import said

INDEX = "index.html"
KitName = str | Path | None  # a kit's folder or its zip. None stands for the kit at hand
_BUILD_AGAIN = "Build the kit again."


@dataclass(frozen=True, eq=False)
class Kit:
    manifest: Manifest
    read: Callable[[str], bytes]  # raises OSError or KeyError where there is no such file
    home: Path  # where it lies, or will lie
    is_packed: bool = False  # it has no folder, so no path in it is followed
    prefix: str = ""  # stands before its files' names in a message about another kit
    depth: int = 0  # how many later kits were opened on the way to this one

    def __str__(self) -> str:
        return f"the kit in {'this folder' if self.home == Path() else self.home}"

    def needed(self, name: str) -> bytes:
        """Returns a file that the work at hand can't do without."""
        try:
            return self.read(name)
        except (OSError, KeyError):
            remedy = "Unpack the kit's zip again, or build the kit again."
            raise refuse(f"The kit's file {name} is missing or unreadable.", remedy, Location(str(self.home))) from None


def is_a_kit(folder: Path) -> bool:
    """Tells whether a folder has printkit's manifest. Other programs give their files that name too."""
    with suppress(InputError):
        return resources.STAMP.encode() in read_bytes(folder / MANIFEST, most=limits.KIT_FILE_BYTES)
    return False


def path_of_kit(name: KitName) -> Path:
    """Returns the folder or the zip that a user means. The kit at hand is the current folder, or else 'output'."""
    if name is None:
        return Path() if is_a_kit(Path()) else Path(resources.DEFAULT_FOLDER)
    path = typed_path(str(name), None)
    return path.parent if path.name in (MANIFEST, INDEX) else path


def open_kit(name: KitName, named_at: Location | None = None) -> Kit:
    path = path_of_kit(name)
    if is_file(path):
        return kit_in_zip(read_bytes(path, named_at, limits.ZIP_BYTES), path)
    return kit_in_folder(path, named_at)


def _read_file(folder: Path, name: str) -> bytes:
    path = folder / name
    if not path.is_file():
        raise FileNotFoundError(name)
    if path.stat().st_size > limits.KIT_FILE_BYTES:
        raise OSError("it is far too large")
    return path.read_bytes()


def kit_in_folder(folder: Path, named_at: Location | None = None) -> Kit:
    return Kit(read_manifest(folder, named_at), partial(_read_file, folder), folder)


def kit_in_memory(files: Mapping[str, bytes], home: Path) -> Kit:
    return Kit(parse_manifest(files[MANIFEST], str(home / MANIFEST)), files.__getitem__, home, is_packed=True)


def kit_in_zip(data: bytes, home: Path) -> Kit:
    return kit_in_memory(files_of_the_kit(data, Location(str(home))), home)


def base_of(kit: Kit) -> Kit:
    """Opens the kit that this one was built on. If that has gone or has other cards now, it opens this kit's copy."""
    if kit.depth >= limits.KITS_IN_A_ROW:
        message = f"More than {limits.KITS_IN_A_ROW} kits are built on one another here, which is the limit."
        raise refuse(message, "Add to an earlier one.", Location(str(kit.home)))
    copy = kit_in_zip(kit.needed(BASE_COPY), kit.home / BASE_COPY)
    name = kit.manifest.layout.expansion_of or ""
    if not kit.is_packed:
        with suppress(InputError):
            original = kit_in_folder(Path(os.path.normpath(kit.home.resolve() / name)))  # the home may not exist yet
            if _cards_of(original.manifest) == _cards_of(copy.manifest):
                return replace(original, prefix=f"{kit.prefix}{name}/", depth=kit.depth + 1)
    return replace(copy, prefix=f"{kit.prefix}{BASE_COPY}/", depth=kit.depth + 1)


def _cards_of(manifest: Manifest) -> object:
    geometry = [manifest.layout.value_of(name) for name in GEOMETRY]
    criteria = [(card.number, card.tables) for card in manifest.printed.cards]
    return geometry, criteria, manifest.printed.verification_cards, manifest.layout.expansion_of


def files_of_the_kit(data: bytes, place: Location) -> dict[str, bytes]:
    """Returns the files of the kit in a zip. It may lie in a folder there, as when its owner has zipped it again."""
    files = unpacked(data, place)
    folder = _folder_of_the_kit(list(files), place)
    return {path.relative_to(folder).as_posix(): each for path, each in files.items() if path.is_relative_to(folder)}


def _folder_of_the_kit(paths: list[PurePosixPath], place: Location) -> PurePosixPath:
    folders = [path.parent for path in paths if path.name == MANIFEST]
    if not folders:
        raise refuse(said("error_no_kit"), said("error_right_file"), place)
    depth = min(len(folder.parts) for folder in folders)
    outermost = [folder for folder in folders if len(folder.parts) == depth]
    if len(outermost) > 1:
        raise refuse(f"This zip holds {len(outermost)} kits side by side.", UNPACK_IT, place)
    return outermost[0]


# The box


@dataclass(frozen=True, eq=False)
class Box:
    """All that an owner has: their newest kit with those that it was built on, or a bought box, or nothing.

    Earlier kits are opened only when needed, since a reprint works from one manifest.
    """

    kit: Kit | None = None
    bought: Catalog = NO_CARDS

    @classmethod
    def from_a_shop(cls, catalog: Catalog) -> "Box":
        return cls(bought=catalog.limited_to(PUBLISHED_CARDS, PUBLISHED_NUMBERS))

    @property
    def newest(self) -> Kit:
        assert self.kit is not None
        return self.kit

    @cached_property
    def before(self) -> "Box":
        """Returns what the owner had when the newest kit was made."""
        manifest = self.newest.manifest
        if manifest.scope is Scope.BOX:
            return Box()
        return Box.from_a_shop(manifest.catalog) if manifest.scope is Scope.RETAIL else Box(base_of(self.newest))

    @property
    def kits(self) -> tuple[Kit, ...]:
        """The oldest is first."""
        return (*self.before.kits, self.kit) if self.kit else ()

    @property
    def is_bought(self) -> bool:
        return self.kit.manifest.layout.fits_a_bought_box if self.kit else bool(self.bought.cards)

    @property
    def known(self) -> Catalog:
        """Returns the cards whose numbers are settled, even if they were never printed."""
        return self.kit.manifest.catalog if self.kit else self.bought

    @cached_property
    def cards(self) -> Catalog:
        if self.kit is None:
            return self.bought
        manifest = self.kit.manifest
        if manifest.scope is Scope.BOX and not manifest.layout.booklet.only_its_cards:
            return manifest.catalog  # though `--only` may not have built them all yet
        earlier = self.before.cards
        criteria = {*earlier.by_number, *manifest.printed.by_number}
        verification = {*earlier.by_verification_number, *manifest.printed.by_verification_number}
        return manifest.catalog.limited_to(criteria, verification)

    def has(self, card: CriteriaCard) -> bool:
        """Tells whether the owner has this very card, and not another version of it."""
        return card.number in self.cards.by_number and self.cards.card(card.number).face == card.face

    def has_chapter(self, puzzles: tuple[str, ...]) -> bool:
        return any(
            each.texts_of_puzzles == puzzles for kit in self.kits for each in kit.manifest.layout.booklet.chapters
        )

    def has_part(self, name: str) -> bool:
        return any(kit.manifest.settings_of_part(name) for kit in self.kits)

    @property
    def puzzles(self) -> list[PrintedPuzzle]:
        return [puzzle for kit in self.kits for puzzle in kit.manifest.puzzles]

    @property
    def last_puzzle(self) -> int:
        """Returns the number that the next booklet counts on from."""
        return max((puzzle.number for puzzle in self.puzzles), default=0)

    @property
    def played(self) -> frozenset[frozenset[Table]]:
        """Returns each booklet puzzle as the truth tables of its verifiers, which tell it from any other."""
        grids = self.known.by_verification_number
        return frozenset(
            frozenset(grids[number].rule.table for number in puzzle.numbers if number in grids)
            for puzzle in self.puzzles
        )

    @property
    def answer_tables(self) -> int:
        return sum(len(kit.manifest.answer_tables) for kit in self.kits)

    @property
    def punch_sets(self) -> int:
        return self.settings_of(Kind.PUNCH).punch.sets if self.has_part(Kind.PUNCH) else 0

    def settings_of(self, part: str) -> Layout:
        """Returns the settings that the owner's newest copy of a part was made with, or else the first kit's own."""
        manifest = self.newest.manifest
        if own := manifest.settings_of_part(part):
            return own
        with suppress(InputError):  # a manifest alone has the geometry, though the kits before it are gone
            if self.before.kit:
                return self.before.settings_of(part)
        return manifest.layout

    def verification_for(self, scope: Scope, catalog: Catalog, new: Iterable[CriteriaCard]) -> list[VerificationCard]:
        """Returns the Verification cards that a kit of this scope adds, along with some new criteria cards."""
        lacking = [card for card in catalog.verification_cards if card.number not in self.cards.by_verification_number]
        if scope is Scope.TOP_UP:
            return lacking
        needed = {number for card in new for number in card.verification_numbers}
        known = self.known.by_verification_number
        return [card for card in lacking if scope.has_cards and (card.number in needed or card.number not in known)]

    @property
    def borrowed(self) -> set[int]:
        """Returns the criteria cards of earlier decks that the newest kit may have printed only for its chapters."""
        manifest = self.newest.manifest
        in_chapters = manifest.puzzles[: sum(len(each.puzzles) for each in manifest.layout.booklet.chapters)]
        used = {number for puzzle in in_chapters for number in flattened(puzzle.cards)}
        return used & (self.before.known.by_number.keys() - self.before.cards.by_number.keys())

    @property
    def promised(self) -> list[VerificationCard]:
        """Returns the Verification cards that the owner must have, besides those of the newest booklet's puzzles."""
        manifest = self.newest.manifest
        criteria = map(manifest.catalog.card, manifest.printed.by_number.keys() - self.borrowed)
        own = self.before.verification_for(manifest.scope, manifest.catalog, criteria)
        return [*self.before.cards.verification_cards, *([] if manifest.layout.booklet.only_its_cards else own)]


# The manifest


def read_manifest(folder: Path, named_at: Location | None = None) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        message = f"There is no kit in {folder}: it has no {MANIFEST}."
        remedy = (
            "Run this in your kit's folder, or name that folder or its zip with --kit. "
            "If you have no kit yet, 'printkit setup' makes one."
        )
        raise refuse(message, remedy, named_at)
    return parse_manifest(read_bytes(path, named_at, limits.KIT_FILE_BYTES), str(path))


def parse_manifest(data: bytes, name: str) -> Manifest:
    place = Location(name)
    try:
        return _checked(json.loads(data), place)
    except json.JSONDecodeError as error:
        raise refuse(f"The manifest is damaged: {error.msg}.", _BUILD_AGAIN, Location(name, error.lineno)) from None
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise refuse(f"The manifest is damaged at {key}: {first['msg']}.", _BUILD_AGAIN, place) from None
    except KeyError as error:
        raise refuse(f"The manifest is damaged, or is not printkit's: it lacks {error}.", _BUILD_AGAIN, place) from None
    except (TypeError, ValueError, AttributeError, IndexError, RecursionError) as error:
        raise refuse(f"The manifest is damaged: {error!r}.", _BUILD_AGAIN, place) from None
    except InputError as error:
        problem = error.problems[0]
        raise refuse(problem.message, problem.remedy if problem.place else _BUILD_AGAIN, place) from None


def _checked(raw: Any, place: Location) -> Manifest:
    if isinstance(raw["format"], int) and raw["format"] > MANIFEST_FORMAT:
        message = f"The manifest is in format {raw['format']}, and this printkit reads up to {MANIFEST_FORMAT}."
        raise refuse(message, "Update printkit.", place)
    manifest = Manifest.model_validate(from_format_1(raw) if raw["format"] == 1 else raw)
    placed = [each.file for each in (*manifest.parts, *manifest.answer_tables)]
    placed += [puzzle.file for puzzle in manifest.puzzles]
    trimmed = [file for each in manifest.print_then_cut or () for file in (each.print, each.cut)]
    layouts = [manifest.settings_of(file) for file in {*manifest.files, *manifest.documents, *placed, *trimmed}]
    built_in = {path.name for path in FONTS.glob("*.ttf")}
    for layout in (manifest.layout, *layouts):
        if layout.cutter.profile not in layout.profiles:
            raise KeyError(layout.cutter.profile)
        for font in map(layout.fonts.file, layout.fonts.by_role):
            if font not in manifest.checksums and font not in built_in:
                raise ValueError(f"the font {font} is neither built in nor in the kit")
    if not manifest.catalog.cards:  # reading the catalog also parses every rule
        raise KeyError("decks")
    return manifest
