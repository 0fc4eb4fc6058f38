"""The whole proof of a kit."""

from collections.abc import Callable, Container, Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from shapely.errors import ShapelyError

from printkit.box.kits import Box, Kit
from printkit.box.manifest import BASE_COPY, MANIFEST, FileRole
from printkit.errors import InputError
from printkit.game.labels import Kind
from printkit.text import Progress, said, silent
from printkit.verify.containers import Loads, check_card_boxes, check_cradles, check_tray
from printkit.verify.grids import Grids, check_proof_card, start_reading_grids
from printkit.verify.kit_files import KitFiles, start_job
from printkit.verify.lookup import OwnPunchCards, PunchCards, RetailPunchCards
from printkit.verify.plates import check_plates
from printkit.verify.puzzles import check_play_page, check_puzzles, read_booklet
from printkit.verify.registration import check_the_machine
from printkit.verify.report import Report, Unreadable
from printkit.verify.stacks import start_reading_punch_cards
from printkit.verify.trims import check_trims
from printkit.workers import Workers, pool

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


def prove(open_kit: Callable[[], Kit], home: Path, progress: Progress = silent) -> Report:
    """Proves the kit that `open_kit` gives. Whatever is wrong with it, even its manifest, ends up in the report."""
    report = Report()
    try:
        stored = open_kit()
        box = Box(stored)
        base = box.before.kit
        name = stored.manifest.layout.expansion_of
        if base and base.is_packed and not stored.is_packed and name != BASE_COPY:
            report.note(f"The base kit is no longer at {name}, so the proof used the copy of its cards in {BASE_COPY}.")
        with pool(2) as workers, ExitStack() as opened:
            _check_files(opened.enter_context(closing(KitFiles(stored, report))))
            progress(said("progress_stacking"), 0, 1)
            trimmed = {each: check_trims(KitFiles(each, report), workers, jobs) for each, jobs in _to_trim(box)}
            kits = [
                opened.enter_context(closing(KitFiles(each, report, found.cuts))) for each, found in trimmed.items()
            ]
            _prove(kits, box, workers, progress)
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


def _to_trim(box: Box) -> Iterator[tuple[Kit, Container[str] | None]]:
    """Yields the kits that the proof reads, the oldest first. Of a base it reads only the cards of the lookup."""
    for base in box.before.kits:
        yield base, _OF_THE_LOOKUP
    yield box.newest, None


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


def _prove(kits: list[KitFiles], box: Box, workers: Workers, progress: Progress) -> None:
    """Proves the last of the kits, on the cards of them all. This process stacks while the workers read."""
    kit = kits[-1]
    reading_plates = {each: start_reading_punch_cards(each, workers) for each in kits}
    reading_booklet = start_job(workers, read_booklet, kit)
    measuring = start_job(workers, check_plates, kit, (*_PROVEN_BY_CONTENT, "spares"))
    plates = {each: [plate for result in results for plate in result()] for each, results in reading_plates.items()}
    punch_cards = RetailPunchCards(plates) if box.is_bought else OwnPunchCards(plates)
    reading_grids = [result for each in kits for result in start_reading_grids(each, punch_cards.viewer, workers)]
    with kit.surviving():
        check_the_machine(kit)
    for check in PART_PROOFS.values():
        with kit.surviving():
            check(kit, Loads(kit, kits, punch_cards))
    measuring()
    grids = Grids()
    for done, result in enumerate(reading_grids):
        progress(said("progress_reading"), done, len(reading_grids))
        grids.add(result())
    punch_cards.finish(grids)
    if "verification" in kit.manifest.left_out or punch_cards.viewer.lattice is None:
        if kit.manifest.puzzles:
            kit.report.note("The puzzles were not played, for want of cards to play them on.")
    elif not grids.unread:  # else the cause is in the report, and all that follows from it would bury it
        _check_promised_cards(kit, box, grids)
        with kit.surviving():
            check_play_page(kit, grids)
        progress(said("progress_playing"), 0, 1)
        if pages := reading_booklet():
            check_puzzles(kit, pages, grids, _criteria_cards(kits, punch_cards))


def _check_promised_cards(kit: KitFiles, box: Box, grids: Grids) -> None:
    for wanted in box.promised:
        if wanted.number not in grids.tables:
            kit.report.fail("no card with this number was found.", MANIFEST, f"Verification card {wanted.number}")


def _criteria_cards(kits: list[KitFiles], punch_cards: PunchCards) -> Container[int]:
    if any("criteria" in kit.manifest.left_out for kit in kits):  # `--only` is still to build them
        return kits[-1].manifest.catalog.by_number
    return {*punch_cards.bought_criteria, *(part.number or 0 for kit in kits for part in kit.parts(Kind.CRITERIA))}
