"""This module runs the whole proof of a kit."""

from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import ExitStack, closing
from pathlib import Path

from shapely.errors import ShapelyError

from printkit.errors import InputError
from printkit.game.labels import Kind
from printkit.layout.kinds.choice import kind_of
from printkit.layout.kinds.kind import GridName, KitKind
from printkit.layout.kits.manifest import BASE_COPY, MANIFEST, FileRole
from printkit.layout.kits.stored import StoredKit
from printkit.messages import said
from printkit.progress import Progress, silent
from printkit.verify.booklet import check_puzzles, read_booklet
from printkit.verify.containers.boxes import check_cradles, check_tray
from printkit.verify.containers.card_boxes import check_card_boxes
from printkit.verify.containers.loads import Loads
from printkit.verify.jobs import start_job
from printkit.verify.kit_files import KitFiles
from printkit.verify.lookup.grids import Grids, check_proof_card, start_reading_grids
from printkit.verify.lookup.own import OwnPunchCards
from printkit.verify.lookup.punch_cards import start_reading_punch_cards
from printkit.verify.lookup.punched import PunchCards
from printkit.verify.lookup.retail import RetailPunchCards
from printkit.verify.plates import Plate, check_plastic_tile
from printkit.verify.play_page import check_play_page
from printkit.verify.report import Report, Unreadable
from printkit.verify.trimming.machine import check_the_machine
from printkit.verify.trimming.trims import check_trims
from printkit.workers import Workers, hired

_PUNCH_CARDS: dict[GridName, Callable[[Mapping[KitFiles, list[Plate]]], PunchCards]] = {
    "own": OwnPunchCards,
    "retail": RetailPunchCards,
}
_OF_THE_LOOKUP = ("start-here", "punch", "verification")


def _check_start_here(kit: KitFiles, loads: Loads) -> None:
    check_proof_card(kit, loads.punch_cards.holes, loads.punch_cards.viewer)


# Each is called once the punch cards are stacked, with the kit and the cards that its owner has.
PART_PROOFS: dict[str, Callable[[KitFiles, Loads], None]] = {
    "start-here": _check_start_here,
    "tray": check_tray,
    "cradle": check_cradles,
    "card-box": check_card_boxes,
}
# The proof reads what these parts' files say, so they may have been saved again. Others must be as written.
_PROVEN_BY_CONTENT = (*_OF_THE_LOOKUP, "booklet", *PART_PROOFS)


def prove(open_kit: Callable[[], StoredKit], home: Path, progress: Progress = silent) -> Report:
    """Proves the kit that `open_kit` gives. Whatever is wrong with it, even its manifest, ends up in the report."""
    report = Report()
    try:
        stored = open_kit()
        kind = kind_of(stored)
        name = stored.manifest.layout.expansion_of
        if kind.base and kind.base.stored.is_packed and not stored.is_packed and name != BASE_COPY:
            report.note(f"The base kit is no longer at {name}, so the proof used the copy of its cards in {BASE_COPY}.")
        with hired(2) as workers, ExitStack() as opened:
            _check_files(opened.enter_context(closing(KitFiles(stored, report))))
            progress(said("progress_stacking"), 0, 1)
            trimmed = {
                each: check_trims(KitFiles(each, report), workers, jobs) for each, jobs in _to_trim(stored, kind)
            }
            kits = [
                opened.enter_context(closing(KitFiles(each, report, found.cuts))) for each, found in trimmed.items()
            ]
            _prove(kits, kind, workers, progress)
        if trimmed[stored].cuts and report.tolerance is not None:
            report.trimmed_sheets = len(trimmed[stored].cuts)
            report.registration_margin = round(report.tolerance - trimmed[stored].mark_error, 3)
    except Unreadable as error:
        report.failures.append(error.failure)
    except InputError as error:
        problem = error.problems[0]
        report.fail(f"{problem.message} {problem.remedy}", str(problem.place or home))
    except (ShapelyError, ValueError, IndexError, MemoryError) as error:  # geometry that makes no sense at all
        report.fail(f"the files and the manifest are too damaged to overlay ({error}). Build the kit again.", str(home))
    return report


def _to_trim(kit: StoredKit, kind: KitKind) -> Iterator[tuple[StoredKit, Container[str] | None]]:
    """Yields the kits that the proof reads, the oldest first. Of a base it reads only the cards of the lookup."""
    for base in kind.bases:
        yield base, _OF_THE_LOOKUP
    yield kit, None


def _check_files(kit: KitFiles) -> None:
    manifest = kit.manifest
    for file in dict.fromkeys((*manifest.files, *manifest.checksums)):
        with kit.surviving():
            if kit.is_unchanged(file):
                continue
            document = manifest.documents.get(file)
            if document and (document.job in _PROVEN_BY_CONTENT or document.role is FileRole.TRIMS):
                kit.report.note(f"{file} has changed since the build. The proof read it as it is now.")
                for page in range(len(document.pages)) if file.endswith(".pdf") else ():
                    kit.page(file, page + 1)
            else:
                kit.report.fail("the file is damaged or has been changed since the build. Build the kit again.", file)


def _prove(kits: list[KitFiles], kind: KitKind, workers: Workers, progress: Progress) -> None:
    """Proves the last of the kits, on the cards of them all. This process stacks while the workers read."""
    kit = kits[-1]
    reading_plates = {each: start_reading_punch_cards(each, workers) for each in kits}
    reading_booklet = start_job(workers, read_booklet, kit)
    plates = {each: [plate for result in results for plate in result()] for each, results in reading_plates.items()}
    punch_cards = _PUNCH_CARDS[kind.grid](plates)
    reading_grids = [result for each in kits for result in start_reading_grids(each, punch_cards.viewer, workers)]
    with kit.surviving():
        check_the_machine(kit)
        check_plastic_tile(kit)
    for check in PART_PROOFS.values():
        with kit.surviving():
            check(kit, Loads(kit, kits, punch_cards))
    grids = Grids()
    for done, result in enumerate(reading_grids):
        progress(said("progress_reading"), done, len(reading_grids))
        grids.add(result())
    punch_cards.finish(grids)
    if "verification" in kit.manifest.left_out or punch_cards.viewer.lattice is None:
        if kit.manifest.puzzles:
            kit.report.note("The puzzles were not played, for want of cards to play them on.")
    elif not grids.unread:  # else the cause is in the report, and all that follows from it would bury it
        _check_promised_cards(kit, kind, grids)
        with kit.surviving():
            check_play_page(kit, grids)
        progress(said("progress_playing"), 0, 1)
        if pages := reading_booklet():
            check_puzzles(kit, pages, grids, _criteria_cards(kits, punch_cards))


def _check_promised_cards(kit: KitFiles, kind: KitKind, grids: Grids) -> None:
    for wanted in kind.promised(kit.manifest):
        if wanted.number not in grids.tables:
            kit.report.fail("no card with this number was found.", MANIFEST, f"Verification card {wanted.number}")


def _criteria_cards(kits: list[KitFiles], punch_cards: PunchCards) -> Container[int]:
    if any("criteria" in kit.manifest.left_out for kit in kits):  # `--only` is still to build them
        return kits[-1].manifest.catalog.by_number
    return {*punch_cards.bought_criteria, *(part.number or 0 for kit in kits for part in kit.parts(Kind.CRITERIA))}
