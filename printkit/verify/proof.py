"""The whole proof of a kit."""

import io
import os
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from shapely.errors import ShapelyError

from printkit import limits
from printkit.errors import InputError
from printkit.game.cards import VerificationCard
from printkit.game.codes import CODE_COUNT
from printkit.layout.kits.manifest import BASE_COPY, MANIFEST, Manifest, parse_manifest, read_manifest
from printkit.progress import Progress, silent
from printkit.verify.booklet import check_puzzles, read_booklet
from printkit.verify.containers.boxes import check_boxes
from printkit.verify.containers.loads import Loads
from printkit.verify.kit_files import KitFiles
from printkit.verify.lookup.grids import (
    Grids,
    check_margins,
    check_proof_card,
    check_stop_signs,
    read_grids,
    record_defenses,
)
from printkit.verify.lookup.numerals import check_numerals
from printkit.verify.lookup.punch_cards import Family, check_sets, joined, read_families
from printkit.verify.lookup.retail import read_retail_cards
from printkit.verify.lookup.stacks import find_lattice, stack_all
from printkit.verify.report import Report, Unreadable
from printkit.verify.trimming.trims import check_trims

# The proof reads what these jobs' files say, so they may have been saved again. Others must be as written.
_PROVEN_BY_CONTENT = ("start-here", "punch", "verification", "booklet", "tray", "cradle", "card-box")


def _reader(folder: Path) -> Callable[[str], bytes]:
    def read(name: str) -> bytes:
        path = folder / name
        if not path.is_file():
            raise FileNotFoundError(name)
        if path.stat().st_size > limits.KIT_FILE_BYTES:
            raise OSError("it is far too large")
        return path.read_bytes()

    return read


@contextmanager
def open_kit(
    folder: Path, report: Report, home: Path | None = None, files: Mapping[str, bytes] | None = None
) -> Iterator[tuple[KitFiles, KitFiles]]:
    """The kit, and the kit that holds its punch cards: itself, or an expansion's base.

    `home` is where the kit will lie, if it is being proven somewhere else first. `files` stand in for the folder's.
    """
    if files is None:
        kit = KitFiles(read_manifest(folder), _reader(folder), report)
    else:
        kit = KitFiles(parse_manifest(files[MANIFEST], MANIFEST), files.__getitem__, report)
    base = _base_of(kit, home or folder) if kit.manifest.expansion_of and not kit.manifest.layout.fits_retail else kit
    try:
        yield kit, base
    finally:
        kit.close()
        base.close()


def _base_of(kit: KitFiles, home: Path) -> KitFiles:
    name = kit.manifest.expansion_of
    folder = Path(os.path.normpath(home.resolve() / name))  # `home` may not exist yet
    if (folder / MANIFEST).is_file() and not (manifest := read_manifest(folder)).expansion_of:
        return KitFiles(manifest, _reader(folder), kit.report, f"{name}/")
    kit.report.notes.append(
        f"The base kit is no longer at {name}, so the proof used the copy of its cards in {BASE_COPY}."
    )
    try:
        with zipfile.ZipFile(io.BytesIO(kit.read(BASE_COPY))) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limits.KIT_FILE_BYTES:
                raise zipfile.BadZipFile
            files = {entry: archive.read(entry) for entry in archive.namelist()}
        return KitFiles(parse_manifest(files[MANIFEST], BASE_COPY), files.__getitem__, kit.report, f"{BASE_COPY}/")
    except (zipfile.BadZipFile, KeyError):
        raise Unreadable(BASE_COPY, "the file is damaged") from None


def prove(
    folder: Path, progress: Progress = silent, home: Path | None = None, files: Mapping[str, bytes] | None = None
) -> Report:
    report = Report()
    try:
        with open_kit(folder, report, home, files) as (kit, base):
            _check_files(kit)
            _prove(kit, base, progress)
    except Unreadable as error:
        report.failures.append(error.failure)
    except InputError as error:
        report.fail(f"{error.problems[0].message} {error.problems[0].remedy}", str(error.problems[0].place or folder))
    except (ShapelyError, ValueError, IndexError, MemoryError) as error:  # geometry that makes no sense at all
        report.fail(
            f"the files and the manifest are too damaged to overlay ({error}). Build the kit again.", str(folder)
        )
    return report


def _check_files(kit: KitFiles) -> None:
    manifest = kit.manifest
    for file in dict.fromkeys((*manifest.files, *manifest.checksums)):
        with kit.surviving():
            if kit.is_unchanged(file):
                continue
            document = manifest.documents.get(file)
            if document and (document.job in _PROVEN_BY_CONTENT or document.trims):
                kit.report.notes.append(f"{file} has changed since the build. The proof read it as it is now.")
                for page in range(len(document.pages)) if file.endswith(".pdf") else ():
                    kit.page(file, page + 1)
            else:
                kit.report.fail("the file is damaged or has been changed since the build. Build the kit again.", file)


def _prove(kit: KitFiles, base: KitFiles, progress: Progress) -> None:
    report = kit.report
    manifest = kit.manifest
    progress("Stacking punch cards", 0, 1)
    check_trims(kit)
    if base is not kit:
        check_trims(base, ("start-here", "punch", "verification"))
    is_retail = manifest.layout.fits_retail
    own = {} if is_retail else {each: read_families(each) for each in dict.fromkeys((base, kit))}
    with report.meanwhile(partial(read_booklet, kit)) as booklet:
        grids = read_retail_cards(kit, progress) if is_retail else _stack_own_cards(kit, base, own, progress)
        if _can_play(kit, base, grids) and grids:
            progress("Playing the puzzles", 0, 1)
            if pages := booklet():
                check_puzzles(kit, base, grids, pages)
    if kit.trims and report.tolerance is not None:
        report.trimmed_sheets = len(kit.trims)
        report.registration_margin = round(report.tolerance - kit.mark_error, 3)


def _can_play(kit: KitFiles, base: KitFiles, grids: Grids | None) -> bool:
    report = kit.report
    manifest = kit.manifest
    if "verification" in manifest.left_out or grids is None:
        if manifest.puzzles:
            report.notes.append("The puzzles were not played, for want of cards to play them on.")
        return False
    if grids.unread:  # the cause is in the report, and all that follows from it would bury it
        return False
    for wanted in _promised(manifest, base.manifest):
        if wanted.number not in grids.tables:
            report.fail("no card with this number was found.", MANIFEST, f"Verification card {wanted.number}")
    return True


def _stack_own_cards(
    kit: KitFiles, base: KitFiles, own: dict[KitFiles, list[Family]], progress: Progress
) -> Grids | None:
    """None if too few stacks work to look anything up."""
    report = kit.report
    families = joined(own[base], own[kit] if kit is not base else [])
    check_sets(base, families)
    stacks = stack_all(base, families)
    lattice = find_lattice(base, stacks)
    card = stacks[0].size if stacks else None
    if "punch" in base.manifest.left_out:
        report.notes.append("This folder has no full set of punch cards yet, so no grid was looked up.")
    elif lattice is None or len({stack.code for stack in stacks}) < CODE_COUNT:
        report.fail("some proposals can't be stacked at all.", base.prefix + MANIFEST)
    grid_top = lattice.rows[0] - lattice.hole[1] / 2 if lattice else 0
    for holder, its_families in own.items():
        for family in (family for family in its_families if family.copies and lattice):
            every = next(whole for whole in families if family.copies[0] in whole.copies)
            check_numerals(holder, family, every, grid_top)
    # These come while the other core reads the booklet, and leave both free for the grids.
    check_proof_card(kit, [(each.code, each.box) for each in stacks], partial(check_stop_signs, kit, stacks))
    check_boxes(kit, Loads(kit, base, card or kit.manifest.layout.card.size, families, stacks))
    grids = Grids()
    for holder in own:
        read_grids(holder, lattice, card, partial(check_stop_signs, holder, stacks), grids, progress)
    check_margins(base, stacks, grids)
    record_defenses(report, grids)
    return grids if lattice else None


def _promised(manifest: Manifest, base: Manifest) -> Iterable[VerificationCard]:
    """The Verification cards that its owner must have, besides those of the booklet's puzzles."""
    if manifest.layout.booklet.only_its_cards:
        return ()
    if manifest.layout.top_up or not base.layout.booklet.only_its_cards:
        return manifest.catalog.verification_cards
    cards = (manifest.catalog.by_number[card.number] for card in manifest.printed.cards)
    return dict.fromkeys(option.verification for card in cards for option in card.options if option.verification)
