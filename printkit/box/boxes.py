"""A box: all that an owner has, which is a kit, its additions, and all that it was built on."""

import itertools
import os
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from printkit import limits, resources
from printkit.box.kits import Kit, folder_of, is_a_kit, kit_in_folder, kit_in_memory
from printkit.box.manifest import ADDITIONS, BASE_COPY, INDEX, MANIFEST, PrintedPuzzle, Scope, with_pages
from printkit.config.files import is_file, read_bytes, typed_path, unpacked, zipped
from printkit.config.layout import Layout
from printkit.decks.numbering import assemble
from printkit.decks.record import restore_deck
from printkit.errors import InputError, Location, refuse
from printkit.game.cards import NO_CARDS, PUBLISHED_CARDS, PUBLISHED_NUMBERS, Catalog, CriteriaCard, VerificationCard
from printkit.game.codes import Table
from printkit.puzzles.puzzle import flattened
from printkit.text import said

KitName = str | Path | None  # a folder, a zip, a key or a booklet's line. None stands for the kit at hand
WORK = ".printkit"  # the folder of a box in which a build is being saved, or was interrupted
SET_ASIDE = "set-aside"  # the folder of a box for what a build has replaced


@dataclass(frozen=True, eq=False)
class Box:
    """The newest kit and all before it, or a bought box, or nothing.

    The kits that a folder was built on are opened only when needed, since a reprint works from its manifests alone.
    """

    kit: Kit | None = None
    bought: Catalog = NO_CARDS
    earlier: "Box | None" = None  # where the kit is an addition in a box's folder

    @classmethod
    def of(cls, kits: Iterable[Kit]) -> "Box":
        """Returns the box of a kit and its additions."""
        box = cls()
        for kit in kits:
            box = cls(kit, earlier=box if box.kit else None)
        return box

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
        if self.earlier or manifest.scope is Scope.BOX:
            return self.earlier or Box()
        return Box.from_a_shop(manifest.catalog) if manifest.scope is Scope.RETAIL else _base_of(self.newest)

    @property
    def kits(self) -> tuple[Kit, ...]:
        """The oldest is first."""
        return (*self.before.kits, self.kit) if self.kit else ()

    @property
    def own_kits(self) -> tuple[Kit, ...]:
        """Returns the kits of its folder or zip, without those that lie elsewhere or are only copied in part."""
        if self.kit is None or self.kit.depth:
            return ()
        return (*self.earlier.own_kits, self.kit) if self.earlier else (self.kit,)

    @property
    def first(self) -> Kit:
        """Returns the kit in whose folder the additions lie."""
        return self.own_kits[0]

    def up_to(self, kit: Kit) -> "Box":
        return self if self.kit is kit else self.before.up_to(kit)

    @property
    def is_bought(self) -> bool:
        return self.kit.manifest.layout.fits_a_bought_box if self.kit else bool(self.bought.cards)

    @cached_property
    def known(self) -> Catalog:
        """Returns the cards whose numbers are settled, even if they were never printed."""
        if self.kit is None:
            return self.bought
        # Kits that were added to different copies of a box don't know each other's decks.
        decks = {deck.name: deck for kit in (*self.own_kits, self.kit) for deck in kit.manifest.layout.decks}
        if len(decks) == len(self.kit.manifest.layout.decks):
            return self.kit.manifest.catalog
        return assemble([restore_deck(deck) for deck in decks.values()], {})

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
        return self.known.limited_to(criteria, verification)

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
    def answer_tables(self) -> list[int]:
        """Returns the first row of each table of answers, as far as the manifests say."""
        return [table.number for kit in self.kits for table in kit.manifest.answer_tables if table.number]

    @property
    def punch_sets(self) -> int:
        return sum(kit.manifest.punch_sets for kit in self.kits)

    def settings_of(self, *parts: str, such_that: Callable[[Layout], bool] = bool) -> Layout:
        """Returns the settings of the owner's newest copy of one of these parts, or else the first kit's own."""
        manifest = self.newest.manifest
        found = list(filter(None, map(manifest.settings_of_part, parts)))
        if found and such_that(found[0]):
            return found[0]
        with suppress(InputError):  # a manifest alone has the geometry, though the kits before it are gone
            if self.before.kit:
                return self.before.settings_of(*parts, such_that=such_that)
        return found[0] if found else manifest.layout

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


# A box in a folder


def path_of_kit(name: KitName) -> Path:
    """Returns the folder or the zip that a user names. The kit at hand is the current folder, or else 'output'."""
    if name is None:
        return Path() if is_a_kit(Path()) or Path(WORK).is_dir() else Path(resources.DEFAULT_FOLDER)
    path = typed_path(str(name), None)
    return path.parent if path.name in (MANIFEST, INDEX) else path


def path_of_box(name: KitName) -> Path:
    """An addition's folder stands for the box that it lies in."""
    path = path_of_kit(name)
    outer = Path(os.path.normpath(path / ".." / ".."))
    return outer if path.resolve().parent.name == ADDITIONS and (is_a_kit(outer) or (outer / WORK).is_dir()) else path


def read_box(path: Path, named_at: Location | None = None) -> Box:
    if is_file(path):
        return box_in_zip(read_bytes(path, named_at, limits.ZIP_BYTES), path)
    return box_in_folder(path, named_at)


def additions_in(folder: Path) -> list[str]:
    return sorted(path.parent.name for path in folder.glob(f"{ADDITIONS}/*/{MANIFEST}"))


def box_in_folder(
    folder: Path, named_at: Location | None = None, without: Container[str] = (), first: Kit | None = None
) -> Box:
    """An addition counts while its folder is there, whatever the first kit's manifest lists.

    `first` is a kit that is about to replace the one in the folder.
    """
    first = first or kit_in_folder(folder, named_at)
    has_files = (name for name in first.manifest.additions if any((folder / folder_of(name)).glob("*/*.*")))
    names = [name for name in dict.fromkeys((*has_files, *additions_in(folder))) if name not in without]
    return _with_additions(first, names, lambda name: kit_in_folder(folder / folder_of(name)))


def staged_box(folder: Path, staged: Path) -> Box:
    """Returns the box as it will be, once the staged files have replaced those of the folder."""
    first = kit_in_folder(folder, staged=staged)
    names = first.manifest.additions
    return _with_additions(
        first, names, lambda name: kit_in_folder(folder / folder_of(name), None, staged / folder_of(name))
    )


def _with_additions(first: Kit, names: Sequence[str], open_addition: Callable[[str], Kit]) -> Box:
    if len(names) >= limits.KITS_IN_A_BOX:
        raise too_many_kits(Location(str(first.home)))
    additions = {}
    for name in names:
        remedy = said("error_take_out", name=name)
        try:
            additions[name] = open_addition(name).as_the_addition(name)
        except InputError as error:
            raise refuse(error.problems[0].said, remedy, Location(str(first.home / folder_of(name)))) from None
        if (
            additions[name].manifest.scope is Scope.BOX
            or additions[name].manifest.layout.key != first.manifest.layout.key
        ):
            raise refuse(said("error_other_box"), remedy, Location(str(additions[name].home)))
    listed = [additions.pop(name) for name in first.manifest.additions if name in additions]
    moved_in = sorted(additions.values(), key=lambda kit: len(Box(kit).kits))  # each has a copy of those before it
    return Box.of((first, *listed, *moved_in))


def too_many_kits(place: Location | None) -> InputError:
    return refuse(said("error_many_kits", most=limits.KITS_IN_A_BOX), place=place)


def free_name(wish: str, taken: Container[str]) -> str:
    return next(name for copy in itertools.count(1) if (name := f"{wish}-{copy}" if copy > 1 else wish) not in taken)


def side_by_side(kits: Sequence[Kit]) -> list[Kit]:
    """Makes the first kit the box, and gives each of the others a name of its own among the additions."""
    first, *others = kits
    named = [replace(first, name="", prefix="")]
    for kit in others:
        taken = {each.name for each in named}
        named.append(kit.as_the_addition(free_name(kit.name or kit.manifest.scope.value, taken)))
    return named


# A box in a zip


def box_in_zip(data: bytes, home: Path) -> Box:
    """The box may lie in a folder there, as when its owner has zipped it, and beside kits that were built on it."""
    files = unpacked(data, Location(str(home)))
    folders = folders_of_kits(files, home)
    outermost = [folder for folder in folders if len(folder.parts) == len(folders[0].parts)]
    boxes = [_box_among(files, folder, home) for folder in outermost]
    for folder in folders[len(outermost) :]:
        with suppress(InputError):  # what else an owner keeps in a kit's folder needn't belong to it
            if _are_of_one_box(boxes[0], inner := _box_among(files, folder, home)):
                boxes.append(inner)
    if not all(_are_of_one_box(boxes[0], box) for box in boxes[1:]):
        kits = ", ".join(folder.name for folder in outermost)
        raise refuse(said("error_two_boxes", kits=kits), said("error_one_box"), Location(str(home)))
    return _merged(boxes) if boxes[1:] else boxes[0]


def folders_of_kits(files: Iterable[PurePosixPath], home: Path) -> list[PurePosixPath]:
    """Lists the folders of a zip that hold a kit and are no additions of another, the outermost first."""
    folders = {path.parent for path in files if path.name == MANIFEST}
    own = (each for each in folders if not (each.parent.name == ADDITIONS and each.parent.parent in folders))
    shown = [each for each in own if not any(part == SET_ASIDE or part.startswith(WORK) for part in each.parts)]
    if not shown:
        raise refuse(said("error_no_kit"), said("error_right_file"), Location(str(home)))
    return sorted(shown, key=lambda folder: (len(folder.parts), folder))


def _box_among(files: Mapping[PurePosixPath, bytes], folder: PurePosixPath, home: Path) -> Box:
    def kit_named(name: str) -> Kit:
        own = folder / folder_of(name)
        inside = {path.relative_to(own).as_posix(): data for path, data in files.items() if path.is_relative_to(own)}
        return kit_in_memory(inside, home / folder_of(name))

    names = sorted(
        path.parent.name for path in files if path.name == MANIFEST and path.parent.parent == folder / ADDITIONS
    )
    return _with_additions(kit_named(""), names, kit_named)


def _are_of_one_box(one: Box, other: Box) -> bool:
    return one.kits[0].manifest.cards == other.kits[0].manifest.cards


def is_the_same_kit(one: Kit, other: Kit) -> bool:
    """Tells whether two kits are copies, though one may have been made again for another printer."""

    def contents(kit: Kit) -> object:
        manifest = kit.manifest
        sets = manifest.layout.punch.sets if manifest.punch_sets else 0
        return manifest.cards, sets, manifest.files, [puzzle.id for puzzle in manifest.puzzles]

    return contents(one) == contents(other)


def _merged(boxes: Sequence[Box]) -> Box:
    """Joins the folders of one box. Each kit counts once, by its own files where the zip has them."""
    longest, *others = sorted(boxes, key=lambda box: -len(box.kits))
    kits = list(longest.kits)
    for kit in (kit for box in others for kit in box.own_kits):
        index = next((index for index, each in enumerate(kits) if is_the_same_kit(each, kit)), None)
        if index is None:
            kits.append(kit)
        elif kits[index].depth:
            kits[index] = kit
    # Where the zip lacks a kit, the next one's copy stands for it and for all before it.
    own = list(itertools.takewhile(lambda kit: not kit.depth, reversed(kits)))[::-1]
    return Box.of(side_by_side(own))


# What a kit was built on


def copy_of_the_cards(box: Box) -> bytes:
    """Returns a zip with all that a later kit needs of a box, so that it still verifies when it is moved alone."""
    kits = side_by_side(box.kits)
    files = {
        kit.prefix + name: kit.needed(name) for kit in kits for name in (MANIFEST, *kit.manifest.files_of_its_cards)
    }
    files[MANIFEST] = with_pages(files[MANIFEST], {}, [kit.name for kit in kits[1:]])
    return zipped(dict(sorted(files.items())))


def _base_of(kit: Kit) -> Box:
    """Opens the kit's copy of its base. Where the base's own folder still has a kit, that is read instead."""
    if kit.depth >= limits.KITS_IN_A_BOX:
        raise too_many_kits(Location(str(kit.home)))
    way = kit.manifest.layout.expansion_of or ""
    originals: tuple[Kit, ...] = ()
    if not kit.is_packed:
        with suppress(InputError):
            originals = box_in_folder(Path(os.path.normpath(kit.home.resolve() / way))).own_kits  # it may not exist yet

    def found(copy: Kit) -> Kit:
        if original := next((each for each in originals if is_the_same_kit(each, copy)), None):
            return replace(original, prefix=f"{kit.prefix}{way}/{original.prefix}", depth=kit.depth + 1)
        return replace(copy, prefix=f"{kit.prefix}{BASE_COPY}/{copy.prefix}", depth=kit.depth + 1)

    return Box.of(map(found, box_in_zip(kit.needed(BASE_COPY), kit.home / BASE_COPY).own_kits))
