"""Orders cuts so that the head travels little between them."""

from collections.abc import Sequence

import numpy as np

from printkit.drawing.contour import Point

_PASSES = 2


def short_tour(points: Sequence[Point]) -> list[int]:
    """Nearest neighbor from the origin, then with crossings undone."""
    if len(points) < 3:
        return list(range(len(points)))
    # Whole micrometers, so that ties break the same way on every machine.
    xs, ys = np.rint(np.array(points).T * 1000)
    order = np.empty(len(xs), int)
    away, x, y = np.zeros(len(xs)), 0.0, 0.0
    for step in range(len(xs)):
        order[step] = nearest = np.argmin((xs - x) ** 2 + (ys - y) ** 2 + away)
        away[nearest], x, y = np.inf, xs[nearest], ys[nearest]
    tour = np.stack([xs[order], ys[order], order])
    for _ in range(_PASSES):
        for first in range(1, len(xs) - 1):
            before, ends = tour[:2, first - 1 : first], tour[:2, first:]
            to_ends = np.sqrt(((ends - before) ** 2).sum(axis=0))
            gain = to_ends[0] - to_ends
            onward = ends[:, 1:]
            gain[:-1] += np.sqrt(((onward - ends[:, :-1]) ** 2).sum(axis=0)) - np.sqrt(
                ((onward - ends[:, :1]) ** 2).sum(axis=0)
            )
            if gain[last := int(np.argmax(gain))] > 1:
                tour[:, first : first + last + 1] = tour[:, first : first + last + 1][:, ::-1]
    return [int(index) for index in tour[2]]
