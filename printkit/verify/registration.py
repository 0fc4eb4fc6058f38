"""How each machine finds a printed sheet. This is the proof's own account, apart from the one that draws."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from printkit.box.manifest import FileRole, Trim
from printkit.config.settings import TARGET_COLOR, RegistrationName
from printkit.verify.kit_files import KitFiles
from printkit.verify.readers.traces import UNIT_SQUARE, Floats, Frame, Trace, bounds_of, rescaled

_PIXELS = 20  # to the millimeter
_SEARCH = 3.4  # around a target's center
_CORNER = 20.0  # that a Silhouette keeps clear, from each mark
_OUTSIDE = 4.0  # is searched beyond a corner mark
_SQUARE = 5.0
_NOISE = 0.08  # of the measurement
_LARGEST_ANCHOR = 2.0
_LEAST_FRAME = 9.0  # of the 10 mm that are meant, since a cutter's scale may take some
_SAME_PLACE = 0.03


class Unregistered(Exception):
    """The machine couldn't place a sheet."""


def _ink(kit: KitFiles, trim: Trim, start: Floats, side: float) -> NDArray[np.float64]:
    """Returns the darkness, from 0 to 1, of a square on the paper."""
    page = kit.page(trim.print, trim.page)
    frame = Frame((start[0], start[1], side, side), 0, page.size, kit.manifest.settings_of(trim.print).printer.scale)
    return np.asarray(1 - page.pixels(frame, _PIXELS) / 255)


def _middle(sums: Floats) -> float:
    """Returns the middle of the longest line, given the ink in each row or column."""
    weights = (sums - sums.max() / 3).clip(min=0)
    return float(np.average(np.arange(len(sums)) + 0.5, weights=weights)) / _PIXELS


def _find_target(kit: KitFiles, trim: Trim, expected: Floats) -> Floats:
    ink = _ink(kit, trim, expected - _SEARCH, 2 * _SEARCH)
    lines = [ink.sum(axis=axis) for axis in (0, 1)]
    if min(each.max() for each in lines) < 3 * _PIXELS:
        raise Unregistered(f"there is no target at ({expected[0]:g}, {expected[1]:g}) mm")
    return np.asarray(expected - _SEARCH + [_middle(each) for each in lines])


def _find_square(kit: KitFiles, trim: Trim, expected: Floats) -> Floats:
    """Finds the square mark, which counts by its outer edges."""
    return _corner_mark(kit, trim, expected, np.array([1, 1]), half_width=_SQUARE / 2, reach=_SQUARE + 0.3)


def _find_bracket(kit: KitFiles, trim: Trim, expected: Floats, inward: tuple[int, int]) -> Floats:
    """Finds an L, which counts by the middle of its lines. `inward` gives the way that each of its arms runs."""
    return _corner_mark(kit, trim, expected, np.array(inward), half_width=0, reach=0.6)


def _corner_mark(
    kit: KitFiles, trim: Trim, expected: Floats, inward: NDArray[np.intp], half_width: float, reach: float
) -> Floats:
    start = np.where(inward > 0, expected - _OUTSIDE, expected - _CORNER)
    ink = _ink(kit, trim, start, _CORNER + _OUTSIDE)[:: inward[1], :: inward[0]]
    lines = [ink.sum(axis=axis) for axis in (0, 1)]
    if min(each.max() for each in lines) < 4.5 * _PIXELS:
        raise Unregistered(f"there is no registration mark at ({expected[0]:g}, {expected[1]:g}) mm")
    found = np.array([_middle(each) - half_width for each in lines])
    clear = np.ceil((found + reach) * _PIXELS).astype(int)
    if (ink[clear[1] :, clear[0] :] > 0.1).any():
        raise Unregistered(f"there is art in the corner of the mark at ({expected[0]:g}, {expected[1]:g}) mm")
    return np.asarray(expected + (found - _OUTSIDE) * inward)


def _fit(expected: Floats, found: Floats) -> Floats:
    """Returns the 3×2 matrix that a machine takes: a turn and a shift from two marks, and a stretch too from more."""
    if len(expected) == 2:
        one, other = expected @ np.array([1, 1j])
        first, second = found @ np.array([1, 1j])
        turn = np.exp(1j * np.angle((second - first) / (other - one)))
        shift = first - one * turn
        return np.array([[turn.real, turn.imag], [-turn.imag, turn.real], [shift.real, shift.imag]])
    return np.asarray(np.linalg.lstsq(np.column_stack([expected, np.ones(len(expected))]), found)[0])


class Alignment(NamedTuple):
    """How a machine places its cuts. It is the proof's own account, apart from machines/registration."""

    finders: tuple[Callable[[KitFiles, Trim, Floats], Floats], ...]  # one for each mark
    cuts_at_its_own_scale: bool = False  # its marks can't tell it how its axes stretch
    needs_targets_in_the_file: bool = False
    places_by_bounds: bool = False  # it ignores the page, so a file has two anchors, which are cuts in the waste
    searches_a_mat: bool = False  # it finds no mark beyond its bed


_TWO_TARGETS = (_find_target, _find_target)
_BRACKETS = tuple(partial(_find_bracket, inward=way) for way in ((1, 1), (-1, 1), (1, -1), (-1, -1)))
_THREE_MARKS = Alignment((_find_square, *_BRACKETS[1:3]), searches_a_mat=True)
_FOUR_MARKS = Alignment(_BRACKETS, searches_a_mat=True)
_BY_BOUNDS = Alignment(_TWO_TARGETS, cuts_at_its_own_scale=True, places_by_bounds=True)
ALIGNMENTS: dict[RegistrationName, Alignment] = {
    "jig": Alignment(_TWO_TARGETS, cuts_at_its_own_scale=True),
    "bounded-jig": _BY_BOUNDS,
    "anchored-jig": _BY_BOUNDS,
    "targets": Alignment(_TWO_TARGETS, cuts_at_its_own_scale=True, needs_targets_in_the_file=True),
    "service": Alignment(_TWO_TARGETS, cuts_at_its_own_scale=True),
    "corners": _THREE_MARKS,
    "four-corners": _FOUR_MARKS,
    "regmarks": _THREE_MARKS,
    "four-regmarks": _FOUR_MARKS,
    "image": Alignment(()),
}


def _without_anchors(paths: list[Trace]) -> list[Trace]:
    """Drops the tiny cuts at the top left and the bottom right of a file's bounds."""
    boxes = bounds_of(paths)
    is_first = (boxes[:, 2:] < boxes[:, :2].min(axis=0) + _LARGEST_ANCHOR).all(axis=1)
    is_last = (boxes[:, :2] > boxes[:, 2:].max(axis=0) - _LARGEST_ANCHOR).all(axis=1)
    return [path for path, is_anchor in zip(paths, is_first | is_last) if not is_anchor]


def _expected_marks(trim: Trim, paths: list[Trace], placing: Alignment) -> Floats:
    targets = [(each.points.min(axis=0) + each.points.max(axis=0)) / 2 for each in paths if each.stroke == TARGET_COLOR]
    marks = sorted(map(tuple, targets)) if targets or placing.needs_targets_in_the_file else trim.marks
    if len(marks) != len(placing.finders):
        raise Unregistered(f"{trim.cut} has {len(marks)} marks to find the sheet by")
    return np.array(marks).reshape(-1, 2)


def as_cut(kit: KitFiles, trim: Trim) -> tuple[list[Trace], float]:
    """Returns the cut file's paths where they land on the page, and how far the worst mark is from its place."""
    layout = kit.manifest.settings_of(trim.cut)
    size = kit.manifest.documents[trim.cut].pages[0].size
    placing = ALIGNMENTS[layout.profile.registration]
    paths = kit.paths(trim.cut, 1).traces
    if placing.cuts_at_its_own_scale:
        left, top, across, down = rescaled(UNIT_SQUARE, size, layout.cutter.scale)
        paths = [each._replace(points=each.points * (across, down) + (left, top)) for each in paths]
    if placing.places_by_bounds:  # the proof of the jig compares the bounds
        paths = _without_anchors(paths)
    expected = _expected_marks(trim, paths, placing)
    found = np.array([find(kit, trim, at) for find, at in zip(placing.finders, expected)]).reshape(-1, 2)
    off = max(map(math.dist, expected, found), default=0)
    matrix = np.eye(3, 2)
    if off > _NOISE:
        message = (
            f"a registration mark on page {trim.page} is {off:.2f} mm from its place, and the cuts would follow it."
        )
        kit.report.fail(message, kit.prefix + trim.print)
        matrix = _fit(expected, found)
    # The parts' boxes are those of the file, which the printer scales.
    left, top, across, down = rescaled(UNIT_SQUARE, size, kit.manifest.settings_of(trim.print).printer.scale)
    cuts = (each for each in paths if each.stroke != TARGET_COLOR)
    placed = [
        each._replace(points=(each.points @ matrix[:2] + matrix[2] - (left, top)) / (across, down)) for each in cuts
    ]
    return placed, off


# What the machine itself must be able to do


def check_the_machine(kit: KitFiles) -> None:
    _check_marks_are_on_the_mat(kit)
    _check_jig(kit)
    for file in (file for file, document in kit.manifest.documents.items() if document.role.is_cut):
        with kit.surviving():
            _check_the_bed(kit, file)


def _check_the_bed(kit: KitFiles, file: str) -> None:
    document = kit.manifest.documents[file]
    layout = kit.manifest.settings_of(file)
    if document.role is FileRole.TRIMS or document.job == "jig":  # its page is the paper, which may overhang the bed
        bounds = _bounds(kit, file)
        size = (bounds[2:] - bounds[:2]) * np.minimum(layout.cutter.scale, 1)
    else:  # its page is the bed, and other checks hold every line to the box of its part
        boxes = np.array([part.box for part in kit.parts_on(file, 1)]).reshape(-1, 4)
        size = (boxes[:, :2] + boxes[:, 2:]).max(axis=0, initial=0)
    if (size <= np.add(layout.bed, _SAME_PLACE)).all():
        return
    fits_turned = (size[::-1] <= np.add(layout.bed, _SAME_PLACE)).all()
    if not fits_turned or layout.cutter.turn_sheets is True:
        message = f"it takes {size[0]:.1f} × {size[1]:.1f} mm, and the bed has {layout.bed[0]:g} × {layout.bed[1]:g}."
        kit.report.fail(message, kit.prefix + file)
    elif layout.profile.tool == "laser":
        kit.report.note("Some cut files fit the bed only when they are turned. Turn the jig and every sheet alike.")


def _check_marks_are_on_the_mat(kit: KitFiles) -> None:
    for trim in {each.print: each for each in kit.manifest.print_then_cut or ()}.values():
        layout = kit.manifest.settings_of(trim.print)
        if ALIGNMENTS[layout.profile.registration].searches_a_mat:
            furthest = np.max(trim.marks, axis=0)
            if (np.sort(furthest) > sorted(layout.bed)).any():
                kit.report.fail(
                    "a registration mark lies beyond the mat. Build the kit again.", kit.prefix + trim.print
                )


def _check_jig(kit: KitFiles) -> None:
    """Checks that a jig has a frame, and that software which places files by their bounds puts each in the jig."""
    documents = kit.manifest.documents
    for file in (file for file, document in documents.items() if document.job == "jig"):
        stock = documents[file].stock
        if stock is None:
            kit.report.note("Cut the jig from scrap that is 20 mm larger each way than this older kit's index says.")
            continue
        opening = _bounds(kit, file)
        if (stock - (opening[2:] - opening[:2])).min() < 2 * _LEAST_FRAME:
            kit.report.fail("its stock leaves it too thin a frame.", kit.prefix + file)
        if ALIGNMENTS[kit.manifest.settings_of(file).profile.registration].places_by_bounds:
            _check_bounds(kit, opening)


def _check_bounds(kit: KitFiles, opening: Floats) -> None:
    for file, document in kit.manifest.documents.items():
        off = np.abs(_bounds(kit, file) - opening).max() if document.role is FileRole.TRIMS else 0
        if off > _SAME_PLACE:
            message = f"its bounds are {off:.1f} mm off the jig's, and its software places it by those."
            kit.report.fail(message, kit.prefix + file)


def _bounds(kit: KitFiles, file: str) -> Floats:
    boxes = kit.paths(file, 1).boxes
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])
