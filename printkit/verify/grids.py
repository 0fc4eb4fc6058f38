"""Looking through every stack at every Verification card, and the margins that this leaves."""

import itertools
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from printkit.box.manifest import MANIFEST, PartEntry
from printkit.game.codes import CODE_COUNT, EVERY_CODE, Table, code_name, members
from printkit.game.labels import Kind
from printkit.verify.kit_files import KitFiles, by_page, in_batches, start_job
from printkit.verify.marks import (
    BORDER,
    CORNER_ROOM,
    PIXELS,
    ColoredCorner,
    MarkReader,
    Marks,
    behind,
    check_rotation,
    colored_corner,
    has_trim_lines,
    is_listed_behind,
    numbers_behind,
    top_words,
    unannounced,
)
from printkit.verify.plates import Plate
from printkit.verify.readers.traces import Floats, gaps
from printkit.verify.report import Defense, Report, least, most
from printkit.verify.stacks import WRONG_WAYS, Lattice, Stack
from printkit.workers import Workers

MOST_OF_A_MARK = 0.25  # that a wrong way of stacking may show
_FAILURES_PER_CARD = 3


@dataclass(frozen=True)
class Viewer(ABC):
    lattice: Lattice | None  # None if too few stacks work
    size: tuple[float, float] | None  # of a card

    @abstractmethod
    def check_face(self, kit: KitFiles, part: PartEntry, name: str, image: NDArray[np.uint8]) -> set[Defense]:
        """Checks what helps a player to lay the stack rightly, and returns what an older card lacks of it."""

    @abstractmethod
    def check_wrong_ways(self, report: Report, marks: Marks, file: str, name: str) -> None:
        """Measures what a stack shows when it lies wrongly."""


class Gap(NamedTuple):
    """What a punch card that lies the wrong way leaves open of the corner."""

    card: PartEntry
    file: str
    way: str
    shape: Any


def gaps_of(plates: Iterable[Plate]) -> tuple[Gap, ...]:
    corner = shapely.box(0, 0, CORNER_ROOM, CORNER_ROOM)
    return tuple(
        Gap(plate.part, plate.file, way.name, corner.difference(way.of(plate.material, plate.size)))
        for plate in plates
        if plate.web
        for way in WRONG_WAYS
    )


@dataclass(frozen=True)
class OwnViewer(Viewer):
    """Looks through the kit's own punch cards."""

    silhouette: Any  # of a stack, or None if there is none
    gaps: tuple[Gap, ...] = ()

    def check_face(self, kit: KitFiles, part: PartEntry, name: str, image: NDArray[np.uint8]) -> set[Defense]:
        if self.size is None:
            return set()
        missing = unannounced(image, self.silhouette, self.size)
        if missing and part.guard:
            kit.report.fail(f"a stack that is {missing[0]} uncovers no stop sign on it.", kit.prefix + part.file, name)
        holds: dict[Defense, bool] = {
            "stop-signs": not missing,
            "corner": self._check_corner(kit, part, name, colored_corner(image, self.silhouette, self.size)),
        }
        return {defense for defense in holds if not holds[defense]}

    def _check_corner(self, kit: KitFiles, part: PartEntry, name: str, corner: ColoredCorner | None) -> bool:
        """Tells whether the colored corner shows only when all four cards lie right.

        Each punch card must cover it in each wrong way, whatever the others do. A card's other corners have stop signs,
        and its back must have nothing like it.
        """
        is_promised = part.guard == "corner"
        if corner is None:
            if is_promised:
                kit.report.fail("a right stack shows no colored corner on it.", kit.prefix + part.file, name)
            return False
        uncovered = list(
            itertools.compress(self.gaps, shapely.intersects([each.shape for each in self.gaps], corner.shape))
        )
        for gap in uncovered:
            if is_promised and gap.card.guard == "corner":
                card = f"punch card {gap.card.digit} {gap.card.value}"
                kit.report.fail(f"{gap.way}, it still leaves the colored corner showing.", gap.file, card)
            else:
                kit.report.note(
                    "One of these older punch cards can lie flipped and still leave the colored corner showing, so "
                    "see that all three numerals show too. 'printkit reprint punch' makes a set that covers it."
                )
        stands_for_its_sheet = part is kit.parts_on(part.file, part.page)[0]  # whose backs differ only in their words
        if is_promised and stands_for_its_sheet:
            file, page, back = behind(kit, part)
            if corner.is_on(kit.page(file, page).pixels(back, PIXELS, BORDER), back.size):
                kit.report.fail("its back has a colored corner too.", kit.prefix + file, name)
        return is_promised and not uncovered

    def check_wrong_ways(self, report: Report, marks: Marks, file: str, name: str) -> None:
        worst = int(marks.upside_down.argmax())
        shown = float(marks.upside_down[worst])
        report.mirrored = most(report.mirrored, float(marks.mirrored.max()))
        report.upside_down = most(report.upside_down, shown)
        if shown > MOST_OF_A_MARK:
            report.fail(f"upside down, it shows {shown:.0%} of this proposal's mark.", file, name, code_name(worst))


@dataclass
class Grids:
    """What the rendered cards say."""

    tables: dict[int, tuple[int, Table]] = field(default_factory=dict)  # for each number, its symbol and its grid
    boxes: list[Floats] = field(default_factory=list)  # of each card's marks
    cards: list[tuple[str, str]] = field(default_factory=list)  # its file and its name
    lacking: Counter[Defense] = field(default_factory=Counter)  # how many cards lack each
    unread: int = 0  # cards in files that couldn't be read

    def add(self, other: "Grids") -> None:
        self.tables |= other.tables
        self.boxes += other.boxes
        self.cards += other.cards
        self.lacking += other.lacking
        self.unread += other.unread


def start_reading_grids(kit: KitFiles, viewer: Viewer, workers: Workers) -> list[Callable[[], Grids]]:
    pages = by_page(part for part in kit.parts(Kind.VERIFICATION) if part.side == "grid")
    return [start_job(workers, _read_pages, kit, batch, viewer) for batch in in_batches(pages)]


def _read_pages(kit: KitFiles, pages: Sequence[list[PartEntry]], viewer: Viewer) -> Grids:
    grids = Grids()
    backs = {part.numbers: part for part in kit.parts(Kind.VERIFICATION) if part.side == "back"}
    reader = MarkReader(viewer.lattice, viewer.size) if viewer.lattice and viewer.size else None
    for part in itertools.chain(*pages):
        file = kit.prefix + part.file
        name = f"Verification card {part.numbers[0] if part.numbers else '?'}"
        grids.unread += 1
        with kit.surviving():
            width, height = kit.frame_of(part).size
            if viewer.size and not np.allclose((width, height), viewer.size, atol=0.02):
                kit.report.fail(f"it is {width:.2f} × {height:.2f} mm, unlike the punch cards.", file, name)
                continue
            numbers = numbers_behind(kit, part)
            if numbers != part.numbers:
                found = ", ".join(map(str, numbers)) or "nothing"
                kit.report.fail(f"the numbers behind its grid read {found}.", file, name)
            elif not is_listed_behind(kit, part, backs.get(numbers)):
                kit.report.fail("the manifest puts its back somewhere else.", file, name)
            if numbers == part.numbers:
                _check_key(kit, part)
                _check_letters(kit, part, name)
            kit.report.verification_cards += 1
            if reader:
                image = _image(kit, part, name)
                grids.add(_compared(kit, reader.read(image), numbers or part.numbers or (), file, viewer))
                grids.lacking.update(viewer.check_face(kit, part, name, image))
            check_rotation(kit, part)
            grids.unread -= 1
    return grids


def _check_key(kit: KitFiles, part: PartEntry) -> None:
    """Spares and additions follow from the manifest's figures, and the key shows whether those are the card's."""
    layouts = (kit.manifest.layout, kit.manifest.settings_of(part.file))
    printed = {word.text for word in kit.words(*behind(kit, part))}
    for key in {layout.key for layout in layouts if not layout.fits_a_bought_box} - printed:
        message = (
            f"its sizes come to the key {key}, which the cards don't bear, so no spare would fit. Build the kit again."
        )
        kit.report.fail(message, kit.prefix + MANIFEST)


def _check_letters(kit: KitFiles, part: PartEntry, name: str) -> None:
    sides = ((part.file, part.page, kit.frame_of(part)), behind(kit, part))
    if part.letters and not all(part.letters in (word.text for word in kit.words(*side)) for side in sides):
        kit.report.fail(f"its two sides don't both bear the letters {part.letters}.", kit.prefix + part.file, name)


def _image(kit: KitFiles, part: PartEntry, name: str) -> NDArray[np.uint8]:
    page = kit.page(part.file, part.page)
    frame = kit.frame_of(part)
    image = page.pixels(frame, PIXELS, BORDER)
    trim = page.trim
    if (part.file, part.page) in kit.trims:  # the machine's cuts are checked against its edges
        is_marked = True
    elif trim is None:
        is_marked = has_trim_lines(image, frame.size)
    else:  # a folded card's TrimBox holds its back too
        is_marked = bool(np.allclose(frame.local_boxes(trim)[0, :3], (0, 0, frame.size[0]), atol=0.05))
    if not is_marked:
        kit.report.fail(
            "its trim lines are not at its edges, so it would be cut out wrongly.", kit.prefix + part.file, name
        )
    return image


def _table_of(flags: NDArray[np.bool_]) -> Table:
    return sum(1 << int(code) for code in np.flatnonzero(flags))


def _seen(marks: Marks, code: int) -> str:
    if marks.ticks[code]:
        return "a tick"
    return "a cross" if marks.crosses[code] else "no whole mark"


def _compared(kit: KitFiles, marks: Marks, numbers: tuple[int, ...], file: str, viewer: Viewer) -> Grids:
    """Compares one card's marks with the rule that its numbers stand for."""
    report = kit.report
    card = kit.manifest.catalog.by_verification_number.get(numbers[0]) if numbers else None
    name = f"Verification card {numbers[0] if numbers else '?'}"
    if card is None:
        report.fail("its number belongs to no rule of the decks.", file, name)
        return Grids()
    ticks = _table_of(marks.ticks)
    right = (ticks & card.rule.table) | (_table_of(marks.crosses) & ~card.rule.table)
    wrong = list(members(EVERY_CODE & ~right))
    count = f" ({len(wrong)} of its marks are wrong)" if len(wrong) > 1 else ""
    for code in wrong[:_FAILURES_PER_CARD]:
        verdict = "passes" if card.rule.table >> code & 1 else "fails"
        report.fail(f"it shows {_seen(marks, code)}, but '{card.rule}' {verdict}{count}.", file, name, code_name(code))
    report.lookups += CODE_COUNT
    tables = {number: (symbol, ticks) for symbol, number in enumerate(numbers)}
    if wrong:
        return Grids(tables)
    viewer.check_wrong_ways(report, marks, file, name)
    return Grids(tables, [marks.boxes], [(file, name)])


def check_proof_card(kit: KitFiles, holes: Sequence[tuple[int, Sequence[float]]], viewer: Viewer) -> None:
    """Reads each code through its stack's hole. `holes` has each code with the bounds of that hole."""
    for part in (part for part in kit.parts(Kind.PROOF) if part.side == "grid"):
        with kit.surviving():
            image = _image(kit, part, "proof card")
            words = kit.words(part.file, part.page, kit.frame_of(part))
            viewer.check_face(kit, part, "proof card", image)
            for code, (left, top, right, bottom) in holes:
                seen = [word.text for word in words if top < word.y < bottom and left < word.left < word.right < right]
                if seen != [code_name(code)]:
                    kit.report.fail(
                        f"the hole shows {' '.join(seen) or 'no whole code'}.",
                        kit.prefix + part.file,
                        "proof card",
                        code_name(code),
                    )
            if not top_words(kit, part):
                kit.report.fail("its back is not behind it.", kit.prefix + part.file, "proof card")


# Margins


def check_margins(kit: KitFiles, stacks: list[Stack], grids: Grids) -> None:
    """Measures how far each punch card may slip on its own, in any direction. Marks count as their whole bounds."""
    if not grids.boxes:
        return
    report = kit.report
    grid = kit.manifest.settings_of_cards(Kind.PUNCH).grid
    boxes = np.array(grids.boxes)
    reach = np.hstack([boxes[..., :2].min(axis=0), boxes[..., 2:].max(axis=0)])  # of each cell's marks, over all cards
    shapes = shapely.box(*reach.T)
    to_holes: dict[Plate, Floats] = {}
    for stack in stacks:
        for plate in stack.plates:
            if plate not in to_holes:
                to_holes[plate] = gaps(reach, plate.hole_boxes)
        code = stack.code
        mark = shapes[stack.code]
        holes = [plate.holes[to_holes[plate][code].argmin()] for plate in stack.plates]
        whole = 0.0
        if shapely.contains(holes, mark).all():
            whole = float(shapely.distance(shapely.boundary(holes), mark).min())
        # Another mark shows only once every card has slipped a hole over it.
        others = np.max([to_holes[plate].min(axis=1) for plate in stack.plates], axis=0)
        others[code] = np.inf
        report.tolerance = least(report.tolerance, whole)
        report.clearance = least(report.clearance, float(others.min()))
        if whole < grid.tolerance - 0.005:
            inset = np.hstack([boxes[:, code, :2] - stack.box[:2], stack.box[2:] - boxes[:, code, 2:]]).min(axis=1)
            file, card = grids.cards[int(inset.argmin())]
            message = (
                f"under {stack.blame()[1]} ({stack.blame()[0]}) the mark is whole "
                f"only within {whole:.2f} mm; {grid.tolerance:g} mm must be safe."
            )
            report.fail(message, file, card, code_name(code))
        if others.min() < grid.clearance - 0.005:
            message = (
                f"the mark of {code_name(int(others.argmin()))} shows at a slip "
                f"of {others.min():.2f} mm; {grid.clearance:g} mm must be safe."
            )
            report.fail(message, *stack.blame(), code_name(code))
