"""This module orders cuts so that the head travels little between them."""

from collections.abc import Sequence

import numpy as np

from printkit.drawing.contour import Point

_PASSES = 2
_MOST_AT_ONCE = 2000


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
