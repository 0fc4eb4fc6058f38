"""The whole proof of a box."""

from collections.abc import Callable, Container
from contextlib import ExitStack, closing
from pathlib import Path

from shapely.errors import ShapelyError

from printkit.box.boxes import Box
from printkit.box.manifest import BASE_COPY, MANIFEST, FileRole
from printkit.errors import InputError
from printkit.game.labels import Kind
from printkit.text import Progress, said, silent
from printkit.verify.containers import Loads, check_cradles, check_tray
from printkit.verify.game_box import check_boxes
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
    "card-box": check_boxes,
}
# The proof reads what these parts' files say, so they may have been saved again. Others must be as written.
_PROVEN_BY_CONTENT = (*_OF_THE_LOOKUP, "booklet", *PART_PROOFS)


def prove(open_box: Callable[[], Box], home: Path, progress: Progress = silent, since: int = 0) -> Report:
    """Proves the box that `open_box` gives. Whatever is wrong with it, even a manifest, ends up in the report.

    Of the kits that it was built on, and of the first `since` of its own, only the cards of the lookup are read.
    """
    report = Report()
    try:
        box = open_box()
        whole = box.own_kits[since:]
        _check_kits(box, report)
        with pool(2) as workers, ExitStack() as opened:
            for each in whole:
                _check_files(opened.enter_context(closing(KitFiles(each, report))))
            progress(said("progress_stacking"), 0, 1)
            trimmed = {
                each: check_trims(KitFiles(each, report), workers, None if each in whole else _OF_THE_LOOKUP)
                for each in box.kits
            }
            kits = [
                opened.enter_context(closing(KitFiles(each, report, found.cuts))) for each, found in trimmed.items()
            ]
            _prove(kits, [kit for kit in kits if kit.stored in whole], box, workers, progress)
        report.trimmed_sheets = sum(len(trimmed[each].cuts) for each in whole) if report.tolerance is not None else 0
        if report.trimmed_sheets and report.tolerance is not None:
            report.registration_margin = round(report.tolerance - max(trimmed[each].mark_error for each in whole), 3)
    except Unreadable as error:
        report.failures.append(error.failure)
    except InputError as error:
        problem = error.problems[0]
        report.fail(f"{problem.message} {problem.remedy}", str(problem.place or home))
    except (ShapelyError, ValueError, IndexError, MemoryError) as error:  # geometry that makes no sense at all
        report.fail(f"the files and the manifest are too damaged to overlay ({error}). Build the kit again.", str(home))
    return report


def _check_kits(box: Box, report: Report) -> None:
    first = box.first
    base = box.up_to(first).before.kit
    way = first.manifest.layout.expansion_of
    if base and base.is_packed and not first.is_packed and way != BASE_COPY:
        report.note(f"The base kit is no longer at {way}, so the proof used the copy of its cards in {BASE_COPY}.")
    if base and base.manifest.layout.key != first.manifest.layout.key:
        report.fail("its sizes are not those of the kit that it adds to, so no spare would fit.", MANIFEST)
    for name in sorted(_unknown_to_the_pages(box)):
        if name in first.manifest.additions:
            report.note(
                f"The two pages still show the addition {name}. 'printkit remove {name}' writes them without it."
            )
        else:
            report.note(f"The two pages don't show the addition {name} yet. The next addition brings them up to date.")


def _unknown_to_the_pages(box: Box) -> set[str]:
    """Returns the additions that were deleted or put in since index.html and play.html were written."""
    return set(box.first.manifest.additions) ^ {kit.name for kit in box.own_kits[1:]}


def _check_files(kit: KitFiles) -> None:
    manifest = kit.manifest
    for file in dict.fromkeys((*manifest.files, *manifest.checksums)):
        with kit.surviving():
            if kit.is_unchanged(file):
                continue
            document = manifest.documents.get(file)
            if document and (document.job in _PROVEN_BY_CONTENT or document.role is FileRole.TRIMS):
                kit.report.note(f"{kit.prefix}{file} has changed since the build. The proof read it as it is now.")
                for page in range(len(document.pages)) if file.endswith(".pdf") else ():
                    kit.page(file, page + 1)
            else:
                message = "the file is damaged or has been changed since the build. Build the kit again."
                kit.report.fail(message, kit.prefix + file)


def _prove(kits: list[KitFiles], whole: list[KitFiles], box: Box, workers: Workers, progress: Progress) -> None:
    """Proves the `whole` kits, on the cards of them all. This process stacks while the workers read."""
    reading_plates = {kit: start_reading_punch_cards(kit, workers) for kit in kits}
    reading_booklets = {kit: start_job(workers, read_booklet, kit) for kit in whole}
    measuring = [start_job(workers, check_plates, kit, (*_PROVEN_BY_CONTENT, "spares")) for kit in whole]
    plates = {kit: [plate for result in results for plate in result()] for kit, results in reading_plates.items()}
    punch_cards = RetailPunchCards(plates) if box.is_bought else OwnPunchCards(plates)
    reading_grids = [result for kit in kits for result in start_reading_grids(kit, punch_cards.viewer, workers)]
    for kit, result in zip(whole, measuring):
        owned = kits[: kits.index(kit) + 1]
        _check_parts(Loads(kit, owned, {plate for each in owned for plate in plates[each]}, punch_cards))
        result()
    grids = Grids()
    for done, read in enumerate(reading_grids):
        progress(said("progress_reading"), done, len(reading_grids))
        grids.add(read())
    punch_cards.finish(grids)
    if grids.unread:  # the cause is in the report, and all that follows from it would bury it
        return
    progress(said("progress_playing"), 0, 1)
    for kit in whole:
        if "verification" in kit.manifest.left_out or punch_cards.viewer.lattice is None:
            if kit.manifest.puzzles:
                kit.report.note("The puzzles were not played, for want of cards to play them on.")
            continue
        _check_promised_cards(kit, box.up_to(kit.stored), grids)
        if pages := reading_booklets[kit]():
            check_puzzles(kit, pages, grids, _criteria_cards(kits, punch_cards))
    has_every_card = not any("verification" in kit.manifest.left_out for kit in kits) and punch_cards.viewer.lattice
    if has_every_card and not _unknown_to_the_pages(box):
        first = next(kit for kit in kits if kit.stored is box.first)
        with first.surviving():
            check_play_page(first, box, grids)


def _check_parts(loads: Loads) -> None:
    kit = loads.kit
    with kit.surviving():
        check_the_machine(kit)
    for check in PART_PROOFS.values():
        with kit.surviving():
            check(kit, loads)


def _check_promised_cards(kit: KitFiles, box: Box, grids: Grids) -> None:
    for wanted in box.promised:
        if wanted.number not in grids.tables:
            kit.report.fail(
                "no card with this number was found.", kit.prefix + MANIFEST, f"Verification card {wanted.number}"
            )


def _criteria_cards(kits: list[KitFiles], punch_cards: PunchCards) -> Container[int]:
    if any("criteria" in kit.manifest.left_out for kit in kits):  # `--only` is still to build them
        return kits[-1].manifest.catalog.by_number
    return {*punch_cards.bought_criteria, *(part.number or 0 for kit in kits for part in kit.parts(Kind.CRITERIA))}
