"""Finds a printed sheet's registration marks as a machine does, and places its cut file by them."""

import math

import numpy as np
from numpy.typing import NDArray

from printkit.layout.kits.manifest import Trim
from printkit.layout.reading.papers import CORNER_ARM
from printkit.layout.settings.machines import TARGET_COLOR
from printkit.verify.kit_files import KitFiles
from printkit.verify.readers.frames import Floats, Frame, rescaled
from printkit.verify.readers.traces import Trace

_PIXELS = 20  # to the millimeter
_SEARCH = 3.4  # around a target's center
_NOISE = 0.08  # of the measurement


class Unregistered(Exception):
    """The machine couldn't place this sheet."""


def _ink(kit: KitFiles, trim: Trim, start: Floats, side: float) -> NDArray[np.float64]:
    """From 0 to 1, in a square on the paper."""
    page = kit.page(trim.print, trim.page)
    frame = Frame((start[0], start[1], side, side), 0, page.size, kit.manifest.settings_of(trim.print).printer.scale)
    return np.asarray(1 - page.pixels(frame, _PIXELS) / 255)


def _target(kit: KitFiles, trim: Trim, expected: Floats) -> Floats:
    ink = _ink(kit, trim, expected - _SEARCH, 2 * _SEARCH)
    lines = [ink.sum(axis=axis) for axis in (0, 1)]
    if min(each.max() for each in lines) < 3 * _PIXELS:
        raise Unregistered(f"there is no target at ({expected[0]:g}, {expected[1]:g}) mm")
    return np.asarray(expected - _SEARCH + [_middle(each) for each in lines])


def _middle(sums: Floats) -> float:
    """Of the longest line."""
    weights = (sums - sums.max() / 3).clip(min=0)
    return float(np.average(np.arange(len(sums)) + 0.5, weights=weights)) / _PIXELS


def _corner(kit: KitFiles, trim: Trim, expected: Floats, index: int) -> Floats:
    inward = np.array([(1, 1), (-1, 1), (1, -1)][index])
    outside = 4
    side = CORNER_ARM + outside
    start = np.where(inward > 0, expected - outside, expected - CORNER_ARM)
    ink = _ink(kit, trim, start, side)[:: inward[1], :: inward[0]]
    lines = [ink.sum(axis=axis) for axis in (0, 1)]
    if min(each.max() for each in lines) < 4.5 * _PIXELS:
        raise Unregistered(f"there is no registration mark at ({expected[0]:g}, {expected[1]:g}) mm")
    # A corner counts by the middle of its lines, and the square by its outer edges.
    found = np.array([_middle(each) - (0 if index else 2.5) for each in lines])
    clear = np.ceil((found + (0.6 if index else 5.3)) * _PIXELS).astype(int)
    if (ink[clear[1] :, clear[0] :] > 0.1).any():
        raise Unregistered(f"there is art in the corner of the mark at ({expected[0]:g}, {expected[1]:g}) mm")
    return np.asarray(expected + (found - outside) * inward)


def _fit(expected: Floats, found: Floats) -> Floats:
    """The 3×2 matrix that a machine takes: a turn and a shift from two marks, and a stretch too from three."""
    if len(expected) == 2:
        (one, other), (first, second) = (pair @ np.array([1, 1j]) for pair in (expected, found))
        turn = np.exp(1j * np.angle((second - first) / (other - one)))
        shift = first - one * turn
        return np.array([[turn.real, turn.imag], [-turn.imag, turn.real], [shift.real, shift.imag]])
    return np.asarray(np.linalg.solve(np.column_stack([expected, np.ones(3)]), found))


def as_cut(kit: KitFiles, trim: Trim) -> list[Trace]:
    """The cut file's paths, where they land on the page."""
    layout = kit.manifest.settings_of(trim.cut)
    size = kit.manifest.documents[trim.cut].pages[0].size
    kind = layout.profile.registration
    paths = kit.paths(trim.cut, 1)
    if kind in ("jig", "targets"):
        left, top, across, down = rescaled((0, 0, 1, 1), size, layout.cutter.scale)
        paths = [each._replace(points=each.points * (across, down) + (left, top)) for each in paths]
    targets = [(each.points.min(axis=0) + each.points.max(axis=0)) / 2 for each in paths if each.stroke == TARGET_COLOR]
    expected = np.array(sorted(map(tuple, targets)) if targets or kind == "targets" else trim.marks).reshape(-1, 2)
    if len(expected) != {"corners": 3, "image": 0}.get(kind, 2):
        raise Unregistered(f"{trim.cut} has {len(expected)} marks to find the sheet by")
    marks = (
        _corner(kit, trim, at, index) if kind == "corners" else _target(kit, trim, at)
        for index, at in enumerate(expected)
    )
    found = np.array(list(marks)).reshape(-1, 2)
    off = max(map(math.dist, expected, found), default=0)
    kit.mark_error = max(kit.mark_error, off)
    if off > _NOISE:
        message = (
            f"a registration mark on page {trim.page} is {off:.2f} mm from its place, and the cuts would follow it."
        )
        kit.report.fail(message, kit.prefix + trim.print)
    matrix = _fit(expected, found) if off > _NOISE else np.eye(3, 2)
    # Back from the paper to the file, where the parts' boxes are.
    left, top, across, down = rescaled((0, 0, 1, 1), size, kit.manifest.settings_of(trim.print).printer.scale)
    return [
        each._replace(points=(each.points @ matrix[:2] + matrix[2] - (left, top)) / (across, down))
        for each in paths
        if each.stroke != TARGET_COLOR
    ]
