"""This module places a cut file on its printed sheet, as each kind of machine does."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from printkit.layout.kits.manifest import Trim
from printkit.layout.settings.machines import TARGET_COLOR, RegistrationName
from printkit.verify.kit_files import KitFiles
from printkit.verify.readers.frames import UNIT_SQUARE, Floats, rescaled
from printkit.verify.readers.traces import Trace, bounds_of
from printkit.verify.trimming.marks import Unregistered, find_bracket, find_square, find_target

_NOISE = 0.08  # of the measurement
_LARGEST_ANCHOR = 2.0


def _fit(expected: Floats, found: Floats) -> Floats:
    """Returns the 3×2 matrix that a machine takes: a turn and a shift from two marks, and a stretch too from more."""
    if len(expected) == 2:
        one, other = expected @ np.array([1, 1j])
        first, second = found @ np.array([1, 1j])
        turn = np.exp(1j * np.angle((second - first) / (other - one)))
        shift = first - one * turn
        return np.array([[turn.real, turn.imag], [-turn.imag, turn.real], [shift.real, shift.imag]])
    return np.asarray(np.linalg.lstsq(np.column_stack([expected, np.ones(len(expected))]), found)[0])


class Placing(NamedTuple):
    """This says how a machine places its cuts. It is the proof's own account, apart from layout/registration."""

    finders: tuple[Callable[[KitFiles, Trim, Floats], Floats], ...]  # one for each mark
    cuts_at_its_own_scale: bool = False  # its marks can't tell it how its axes stretch
    needs_targets_in_the_file: bool = False
    places_by_bounds: bool = False  # it ignores the page, so a file has two anchors, which are cuts in the waste
    searches_a_mat: bool = False  # it finds no mark beyond its bed


_TWO_TARGETS = (find_target, find_target)
_BRACKETS = tuple(partial(find_bracket, inward=way) for way in ((1, 1), (-1, 1), (1, -1), (-1, -1)))
_THREE_MARKS = Placing((find_square, *_BRACKETS[1:3]), searches_a_mat=True)
_FOUR_MARKS = Placing(_BRACKETS, searches_a_mat=True)
PLACINGS: dict[RegistrationName, Placing] = {
    "jig": Placing(_TWO_TARGETS, cuts_at_its_own_scale=True),
    "anchored-jig": Placing(_TWO_TARGETS, cuts_at_its_own_scale=True, places_by_bounds=True),
    "targets": Placing(_TWO_TARGETS, cuts_at_its_own_scale=True, needs_targets_in_the_file=True),
    "service": Placing(_TWO_TARGETS, cuts_at_its_own_scale=True),
    "corners": _THREE_MARKS,
    "four-corners": _FOUR_MARKS,
    "regmarks": _THREE_MARKS,
    "four-regmarks": _FOUR_MARKS,
    "image": Placing(()),
}


def _without_anchors(paths: list[Trace]) -> list[Trace]:
    """Drops the tiny cuts at the top left and the bottom right of a file's bounds."""
    boxes = bounds_of(paths)
    is_first = (boxes[:, 2:] < boxes[:, :2].min(axis=0) + _LARGEST_ANCHOR).all(axis=1)
    is_last = (boxes[:, :2] > boxes[:, 2:].max(axis=0) - _LARGEST_ANCHOR).all(axis=1)
    return [path for path, is_anchor in zip(paths, is_first | is_last) if not is_anchor]


def _expected_marks(trim: Trim, paths: list[Trace], placing: Placing) -> Floats:
    targets = [(each.points.min(axis=0) + each.points.max(axis=0)) / 2 for each in paths if each.stroke == TARGET_COLOR]
    marks = sorted(map(tuple, targets)) if targets or placing.needs_targets_in_the_file else trim.marks
    if len(marks) != len(placing.finders):
        raise Unregistered(f"{trim.cut} has {len(marks)} marks to find the sheet by")
    return np.array(marks).reshape(-1, 2)


def as_cut(kit: KitFiles, trim: Trim) -> tuple[list[Trace], float]:
    """Returns the cut file's paths where they land on the page, and how far the worst mark is from its place."""
    layout = kit.manifest.settings_of(trim.cut)
    size = kit.manifest.documents[trim.cut].pages[0].size
    placing = PLACINGS[layout.profile.registration]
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
