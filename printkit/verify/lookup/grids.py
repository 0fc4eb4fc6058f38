"""Looks through every stack at every Verification card, and at the proof card."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import shapely
from numpy.typing import NDArray

from printkit.game.codes import CODE_COUNT, EVERY_CODE, Table, code_name, members
from printkit.game.labels import Kind
from printkit.layout.kits.manifest import Placement
from printkit.progress import Progress
from printkit.verify.kit_files import KitFiles, by_page
from printkit.verify.lookup.backs import check_rotation, is_listed_behind, numbers_behind, top_words
from printkit.verify.lookup.marks import BORDER, PIXELS, MarkReader, Marks, has_trim_lines
from printkit.verify.lookup.stacks import Lattice, Stack
from printkit.verify.lookup.stop_signs import unannounced
from printkit.verify.plates import Plate
from printkit.verify.readers.frames import Floats, gaps
from printkit.verify.report import Defense, Report, least

MOST_OF_A_MARK = 0.25  # that a wrong way of stacking may show
_FAILURES_PER_CARD = 3
# Of what a card has beside its marks. It says whether stop signs are lacking.
FaceCheck = Callable[[Placement, str, NDArray[np.uint8]], bool | None]


@dataclass
class Grids:
    """What the rendered cards say."""

    tables: dict[int, tuple[int, Table]] = field(
        default_factory=dict
    )  # by any number on a back: its symbol, and the grid
    boxes: list[Floats] = field(default_factory=list)  # of each card's marks
    cards: list[tuple[str, str]] = field(default_factory=list)  # its file and its name
    unsigned: int = 0  # cards without stop signs
    unread: int = 0  # cards in files that couldn't be read


def read_grids(
    kit: KitFiles,
    lattice: Lattice | None,
    card: tuple[float, float] | None,
    check_face: FaceCheck,
    grids: Grids,
    progress: Progress,
) -> None:
    parts = [part for part in kit.parts(Kind.VERIFICATION) if part.side == "grid"]
    backs = {part.numbers: part for part in kit.parts(Kind.VERIFICATION) if part.side == "back"}
    reader = MarkReader(lattice, card) if lattice and card else None
    pages = by_page(parts)
    jobs = (partial(_read_page, kit, page, backs, reader, card, check_face) for page in pages)
    for found in kit.report.spread(jobs, lambda done: progress("Reading Verification cards", done, len(pages))):
        grids.tables |= found.tables
        grids.boxes += found.boxes
        grids.cards += found.cards
        grids.unsigned += found.unsigned
        grids.unread += found.unread


def _read_page(
    kit: KitFiles,
    parts: list[Placement],
    backs: dict[tuple[int, ...] | None, Placement],
    reader: MarkReader | None,
    card: tuple[float, float] | None,
    check_face: FaceCheck,
) -> Grids:
    grids = Grids()
    for part in parts:
        file = kit.prefix + part.file
        name = f"Verification card {part.numbers[0] if part.numbers else '?'}"
        grids.unread += 1
        with kit.surviving():
            frame = kit.frame_of(part)
            if card and not np.allclose(frame.size, card, atol=0.02):
                kit.report.fail(
                    f"it is {frame.size[0]:.2f} × {frame.size[1]:.2f} mm, unlike the punch cards.", file, name
                )
                continue
            numbers = numbers_behind(kit, part)
            if numbers != part.numbers:
                kit.report.fail(
                    f"the numbers behind its grid read {', '.join(map(str, numbers)) or 'nothing'}.", file, name
                )
            elif not is_listed_behind(kit, part, backs.get(numbers)):
                kit.report.fail("the manifest puts its back somewhere else.", file, name)
            kit.report.verification_cards += 1
            if reader:
                image = _image(kit, part, name)
                _check_marks(kit, reader.read(image), numbers or part.numbers or (), file, grids)
                grids.unsigned += bool(check_face(part, name, image))
            check_rotation(kit, part)
            grids.unread -= 1
    return grids


def check_stop_signs(kit: KitFiles, stacks: list[Stack], part: Placement, name: str, image: NDArray[np.uint8]) -> bool:
    missing = unannounced(image, stacks[0]) if stacks else []
    if missing and part.guard == "stop-signs":
        kit.report.fail(f"a stack that is {missing[0]} uncovers no stop sign on it.", kit.prefix + part.file, name)
    return bool(missing)


def record_defenses(report: Report, grids: Grids) -> None:
    """Against a mirrored stack, which shows a clean mark of another proposal if the grid is centered."""
    if report.mirrored is None:
        return
    holds: dict[Defense, bool] = {"stop-signs": not grids.unsigned, "offset": report.mirrored <= MOST_OF_A_MARK}
    on_the_cards = [name for name in holds if holds[name]]
    report.defenses = on_the_cards + report.defenses
    if not on_the_cards:
        report.note(
            f"{grids.unsigned} Verification cards have no stop signs, as in the first release, so a stack that lies "
            "face up under a face-down card shows a wrong mark. Always put the clipped corner on the colored one. "
            "Cards that are built or reprinted now have the signs, and fit the same punch cards."
        )


def _image(kit: KitFiles, part: Placement, name: str) -> NDArray[np.uint8]:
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


def _check_marks(kit: KitFiles, marks: Marks, numbers: tuple[int, ...], file: str, grids: Grids) -> None:
    report = kit.report
    card = kit.manifest.catalog.by_verification_number.get(numbers[0]) if numbers else None
    name = f"Verification card {numbers[0] if numbers else '?'}"
    if card is None:
        report.fail("its number belongs to no rule of the decks.", file, name)
        return
    ticks, crosses = (sum(1 << int(code) for code in np.flatnonzero(flags)) for flags in (marks.ticks, marks.crosses))
    wrong = EVERY_CODE & ~((ticks & card.rule.table) | (crosses & ~card.rule.table))
    for code in list(members(wrong))[:_FAILURES_PER_CARD]:
        seen = "a tick" if marks.ticks[code] else "a cross" if marks.crosses[code] else "no whole mark"
        count = f" ({wrong.bit_count()} of its marks are wrong)" if wrong.bit_count() > 1 else ""
        report.fail(
            f"it shows {seen}, but '{card.rule}' {'passes' if card.rule.table >> code & 1 else 'fails'}{count}.",
            file,
            name,
            code_name(code),
        )
    report.lookups += CODE_COUNT
    grids.tables |= {number: (symbol, ticks) for symbol, number in enumerate(numbers)}
    if not wrong:
        grids.boxes.append(marks.boxes)
        grids.cards.append((file, name))
    if not wrong and not report.is_model:  # a bought box has its targets against every wrong way
        report.mirrored = max(report.mirrored or 0, round(float(marks.mirrored.max()), 3))
        worst = int(marks.upside_down.argmax())
        report.upside_down = max(report.upside_down or 0, round(float(marks.upside_down[worst]), 3))
        if marks.upside_down[worst] > MOST_OF_A_MARK:
            report.fail(
                f"upside down, it shows {marks.upside_down[worst]:.0%} of this proposal's mark.",
                file,
                name,
                code_name(worst),
            )


def check_margins(kit: KitFiles, stacks: list[Stack], grids: Grids) -> None:
    """How far each punch card may slip on its own, in any direction. Marks count as their whole bounds."""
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
        whole = (
            float(shapely.distance(shapely.boundary(holes), mark).min()) if shapely.contains(holes, mark).all() else 0.0
        )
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


def check_proof_card(kit: KitFiles, holes: Sequence[tuple[int, Sequence[float]]], check_face: FaceCheck) -> None:
    """`holes` are the bounds of each stack's, with its code."""
    for part in (part for part in kit.parts(Kind.PROOF) if part.side == "grid"):
        with kit.surviving():
            image = _image(kit, part, "proof card")
            words = kit.words(part.file, part.page, kit.frame_of(part))
            check_face(part, "proof card", image)
            for code, (left, top, right, bottom) in holes:
                seen = [word.text for word in words if top < word.y < bottom and left < word.left < word.right < right]
                if seen != [code_name(code)]:
                    kit.report.fail(
                        f"the hole shows {' '.join(seen) or 'no whole code'}.",
                        part.file,
                        "proof card",
                        code_name(code),
                    )
            if not top_words(kit, part):
                kit.report.fail("its back is not behind it.", part.file, "proof card")
