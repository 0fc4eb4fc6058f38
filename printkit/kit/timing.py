"""How long a kit takes to make, from the cuts and folds that its files hold, and how soon it can be played."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from printkit.box.manifest import Document, FileRole, Manifest, PartEntry
from printkit.game.labels import Kind
from printkit.kit.steps import SettingsOf, cut_totals, left_to_hands
from printkit.parts import PLAIN_PAPER, all_parts
from printkit.puzzles.puzzle import flattened
from printkit.text import Text, joined, measured, said

# Estimates, in seconds for each. Nobody has been timed. Each has its words in the language files, such as `rate_cut`.
RATES = {
    "side": 30,
    "cut": 25,
    "snip": 5,
    "opening": 45,
    "crease": 20,
    "folded_card": 60,
    "machine_sheet": 120,
    "machine_meter": 90,
    "gram": 240,
}
_PLAIN_SHEETS_AT_ONCE = 5
Labor = dict[str, float]  # how many there are of each thing that has a rate


def labor_of(documents: Mapping[str, Document], settings_of: SettingsOf) -> Labor:
    """Counts for the files of one part. Backs that may be left out are."""
    labor = dict.fromkeys(RATES, 0.0)
    for file, document in documents.items():
        if document.role not in (FileRole.PAGES, FileRole.BACKS):
            continue
        work = left_to_hands(document, settings_of(file), documents.values())
        is_plain = all_parts()[document.job].guide.stock is PLAIN_PAPER
        cuts = work.cuts or 4 * work.pieces  # an earlier release's kit has no count, and cuts each piece on its own
        labor["side"] += len(document.pages)
        labor["cut"] += (
            cuts * math.ceil(work.sheets / _PLAIN_SHEETS_AT_ONCE) / work.sheets if is_plain and cuts else cuts
        )
        labor["snip"] += work.snips
        labor["opening"] += work.openings
        labor["crease"] += 0 if is_plain else work.creases
        labor["folded_card"] += work.folded
    for total in cut_totals(documents):
        labor["machine_sheet"] += total.sheets
        labor["machine_meter"] += total.cut_length / 1000
        labor["gram"] += total.grams
    return labor


def minutes_for(labor: Labor) -> int:
    return max(1, round(sum(RATES[name] * count for name, count in labor.items()) / 60))


def roughly(minutes: int) -> Text:
    """Gives a total no more finely than its estimates deserve."""
    step = 15 if minutes > 60 else 5
    return duration(step * max(1, round(minutes / step)))


def duration(minutes: int) -> Text:
    hours, rest = divmod(minutes, 60)
    return joined(
        (measured(hours, "duration-hour") if hours else "", measured(rest, "duration-minute") if rest else "")
    )


def rates_used(labors: Iterable[Labor]) -> Text:
    used = {name for labor in labors for name, count in labor.items() if count}
    times = {name: measured(seconds, "duration-second") for name, seconds in RATES.items() if name in used}
    return joined((said(f"rate_{name}", time=time) for name, time in times.items()), "; ")


# The first game


@dataclass(frozen=True)
class Need:
    """What the first puzzle needs of one part."""

    part: str
    sheets: dict[str, list[int]]  # of each file to cut from. It is empty if all of the part is needed
    minutes: int


def first_game(manifest: Manifest, files: Collection[str], labors: Mapping[str, Labor]) -> Iterator[Need]:
    """Yields the parts in the order of work. All their sheets are printed, and only some are cut."""
    pieces = [part for part in manifest.parts if part.file in files and part.side != "back"]
    for name, labor in labors.items():
        if all_parts()[name].guide.is_optional:
            continue
        own = [part for part in pieces if manifest.documents[part.file].job == name]
        every = {_sheet_of(manifest, part) for part in own}
        needed = {_sheet_of(manifest, part) for part in _for_the_first_puzzle(manifest, pieces, name)} & every
        if needed in (set(), every):
            yield Need(name, {}, minutes_for(labor))
            continue
        sheets: dict[str, list[int]] = {}
        for file, sheet in sorted(needed):
            sheets.setdefault(file, []).append(sheet)
        share = len(needed) / len(every)
        yield Need(
            name, sheets, minutes_for({each: count * share for each, count in labor.items()} | {"side": labor["side"]})
        )


def _sheet_of(manifest: Manifest, part: PartEntry) -> tuple[str, int]:
    """A cut file is one sheet, whatever its format, and so goes by its name alone."""
    document = manifest.documents[part.file]
    if document.role.is_cut:
        return PurePosixPath(part.file).stem, 0
    return PurePosixPath(part.file).name, (part.page + 1) // 2 if document.is_duplex else part.page


def _for_the_first_puzzle(manifest: Manifest, pieces: Iterable[PartEntry], kind: str) -> list[PartEntry]:
    puzzle = manifest.puzzles[0]
    own = [part for part in pieces if part.kind == kind]
    if kind == Kind.VERIFICATION:
        return [part for part in own if set(part.numbers or ()) & set(puzzle.numbers)]
    if kind == Kind.CRITERIA:
        return [part for part in own if part.number in flattened(puzzle.cards)]
    first_of_each = {part.name: part for part in reversed(own)}
    return list(first_of_each.values())
