"""Packing pieces on sheets, and a short way from cut to cut."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from printkit.draw.geometry import Point, Rect
from printkit.errors import Cause, InputError, Location, Problem

Size = tuple[float, float]
Spot = tuple[int, Rect, int]  # which of the sizes, where, and its turn
_SLACK = 1e-6
_PASSES = 2
_MOST_AT_ONCE = 2000


def fits(size: Size, area: Rect) -> bool:
    return any(width <= area.width + _SLACK and height <= area.height + _SLACK for width, height in (size, size[::-1]))


def pack(sizes: Sequence[Size], area: Rect, gap: float) -> list[list[Spot]]:
    """Returns the spots on each sheet. Every size must fit the area on its own."""
    padded = [(width + gap, height + gap) for width, height in sizes]
    room = Rect(area.x, area.y, area.width + gap, area.height + gap)
    if len(set(sizes)) == 1:
        tries = [_repeated(spots, len(sizes)) for spots in _patterns(padded[0], room) if spots]
    else:
        tries = [
            _greedy(padded, room, turns, order) for turns in ((0,), (0, 90), (90, 0)) for order in (math.prod, max, min)
        ]
    best = min(
        filter(None, tries), key=lambda sheets: (len(sheets), sum(turn for sheet in sheets for _, _, turn in sheet))
    )
    return [
        [(index, Rect(box.x, box.y, box.width - gap, box.height - gap), turn) for index, box, turn in sheet]
        for sheet in best
    ]


def _repeated(spots: list[tuple[Rect, int]], count: int) -> list[list[Spot]]:
    return [
        [(index, *spot) for index, spot in zip(range(start, count), spots)] for start in range(0, count, len(spots))
    ]


def _block(size: Size, room: Rect, turn: int) -> list[tuple[Rect, int]]:
    width, height = size[::-1] if turn else size
    columns = int(room.width / width + _SLACK)
    rows = int(room.height / height + _SLACK)
    return [
        (Rect(room.x + column * width, room.y + row * height, width, height), turn)
        for row in range(rows)
        for column in range(columns)
    ]


def _patterns(size: Size, room: Rect) -> list[list[tuple[Rect, int]]]:
    """Returns ways to fill a sheet with equal parts: upright, turned, and the best mix that straight cuts divide."""

    def cuts(length: float) -> list[float]:
        return [
            side * count
            for side in size
            for count in range(1, int(length / side + _SLACK) + 1)
            if length - side * count >= min(size) - _SLACK
        ]

    @cache
    def best(width: float, height: float, depth: int) -> tuple[int, int, bool, float]:
        """Returns the count, and either the turn of one block or where to divide."""
        found = [
            (int(width / w + _SLACK) * int(height / h + _SLACK), turn, False, 0.0)
            for turn, (w, h) in ((0, size), (90, size[::-1]))
        ]
        if depth:
            found += [
                (best(at, height, 0)[0] + best(width - at, height, depth - 1)[0], 0, True, at) for at in cuts(width)
            ]
            found += [
                (best(width, at, 0)[0] + best(width, height - at, depth - 1)[0], 0, False, at) for at in cuts(height)
            ]
        return max(found, key=lambda each: each[0])

    def spots(box: Rect, depth: int) -> list[tuple[Rect, int]]:
        _, turn, sideways, at = best(box.width, box.height, depth)
        if not at:
            return _block(size, box, turn)
        first, second = box.split_left(at) if sideways else box.split_top(at)
        return spots(first, 0) + spots(second, depth - 1)

    return [_block(size, room, 0), _block(size, room, 90), spots(room, 2)]


def _greedy(
    sizes: Sequence[Size], room: Rect, turns: tuple[int, ...], order: Callable[[Size], float]
) -> list[list[Spot]]:
    """Places the largest first, each on the first sheet that has room. Returns no sheets if one fits nowhere."""
    sheets: list[tuple[list[Spot], list[Rect]]] = []
    for index in sorted(range(len(sizes)), key=lambda index: -order(sizes[index])):
        new_sheet: tuple[list[Spot], list[Rect]] = ([], [room])
        for spots, free in (*sheets, new_sheet):
            if place := _topmost_place(sizes[index], free, turns):
                if not spots:
                    sheets.append(new_sheet)
                spots.append((index, *place))
                free[:] = {rest for space in free for rest in _around(space, place[0])}
                break
        else:
            return []
    return [spots for spots, _ in sheets]


def _topmost_place(size: Size, free: list[Rect], turns: tuple[int, ...]) -> tuple[Rect, int] | None:
    for turn in turns:
        width, height = size[::-1] if turn else size
        for space in sorted(free, key=lambda space: (space.y, space.x)):
            if width <= space.width + _SLACK and height <= space.height + _SLACK:
                return Rect(space.x, space.y, width, height), turn
    return None


def _around(space: Rect, taken: Rect) -> list[Rect]:
    """Returns the largest free boxes that are left of a space."""
    if (
        min(space.right, taken.right) - max(space.x, taken.x) < _SLACK
        or min(space.bottom, taken.bottom) - max(space.y, taken.y) < _SLACK
    ):
        return [space]
    rests = (
        space.split_left(taken.x - space.x)[0],
        space.split_left(taken.right - space.x)[1],
        space.split_top(taken.y - space.y)[0],
        space.split_top(taken.bottom - space.y)[1],
    )
    return [rest for rest in rests if min(rest.width, rest.height) > 1]


def short_tour(points: Sequence[Point]) -> list[int]:
    """Returns an order to visit the points in: nearest first from the origin, then with crossings undone."""
    if len(points) < 3:
        return list(range(len(points)))
    if len(points) > _MOST_AT_ONCE:  # each half of the bed on its own, since the table of distances grows fast
        order = sorted(range(len(points)), key=points.__getitem__)
        halves = order[: len(order) // 2], order[len(order) // 2 :]
        return [half[index] for half in halves for index in short_tour([points[each] for each in half])]
    # Whole micrometers, so that ties break the same way on every machine.
    xs, ys = np.rint(np.array(points).T * 1000)
    apart = np.sqrt((xs[:, None] - xs) ** 2 + (ys[:, None] - ys) ** 2)
    tour = np.empty(len(xs), int)
    away = np.zeros(len(xs))
    distances = xs**2 + ys**2
    for step in range(len(xs)):
        nearest = (distances + away).argmin()
        tour[step] = nearest
        away[nearest] = np.inf
        distances = apart[nearest]
    for _ in range(_PASSES):
        legs = apart[tour[:-1], tour[1:]]
        for first in range(1, len(xs) - 1):
            gain = legs[first - 1] - apart[tour[first - 1]].take(tour[first:])
            gain[:-1] += legs[first:] - apart[tour[first]].take(tour[first + 1 :])
            if gain[last := int(gain.argmax())] > 1:
                tour[first : first + last + 1] = tour[first : first + last + 1][::-1]
                legs = apart[tour[:-1], tour[1:]]
    return [int(index) for index in tour]


# One error for all the parts that are too large for the paper or the bed


@dataclass(frozen=True, kw_only=True)
class Misfit(Problem):
    space: str  # what is too small
    need: str
    usual_remedy: str
    own_remedy: str


def too_large(code: Cause, space: str, need: str, remedy: str, own_remedy: str, place: Location | None) -> InputError:
    misfit = Misfit("", "", place, code=code, space=space, need=need, usual_remedy=remedy, own_remedy=own_remedy)
    return InputError(as_one_misfit([misfit]))


def as_one_misfit(misfits: Sequence[Misfit]) -> Misfit:
    first = misfits[0]
    needs = dict.fromkeys(each.need for each in misfits)
    others = [each for each in dict.fromkeys(each.own_remedy for each in misfits) if each]
    remedy = f"{first.usual_remedy} Or {'; '.join(others)}." if others else first.usual_remedy
    return replace(first, message=f"{first.space}: {'; '.join(needs)}.", remedy=remedy)
