"""This module measures how much the number of questions varies for a player who asks at random."""

import statistics
from collections.abc import Sequence

import numpy as np

from printkit.chance import Chance
from printkit.game.codes import CODE_COUNT, Table
from printkit.puzzles.minimax import Budget, OutOfSteps
from printkit.puzzles.setups import Setups

_GAMES = 1000
_LEAST_GAMES = 40
_SETUPS_PLAYED = 30_000_000  # in all the games of one estimate


def exact_luck(setups: Setups, truth: Sequence[Table], steps: int) -> float | None:
    """Returns the variance over every game, or None if the budget runs out."""
    budget = Budget(steps, setups)
    everything = setups.everything
    spares = setups.spares
    moments: dict[int, tuple[float, float]] = {}

    def solve(subset: int, outcomes: dict[int, int]) -> tuple[float, float]:
        """Returns the mean, and the mean square, of the questions still needed."""
        budget.spend(2 * len(outcomes))
        if subset.bit_count() == 2:  # whatever tells them apart ends the game
            return 1.0, 1.0
        narrower: dict[int, int] = {}
        for outcome, weight in outcomes.items():
            if (left := outcome & subset) != subset:
                narrower[left] = narrower.get(left, 0) + weight
        means = 0.0
        squares = 0.0
        for left, weight in narrower.items():
            if (known := moments.get(left)) is None:
                is_open = ((left + everything) & spares).bit_count() > 1
                known = solve(left, narrower) if is_open else (0.0, 0.0)
                moments[left] = known
            means += weight * known[0]
            squares += weight * known[1]
        total = sum(narrower.values())
        return 1 + means / total, 1 + (2 * means + squares) / total

    try:
        mean, square = solve(everything, setups.agreeing(truth))
    except OutOfSteps:
        return None
    return max(0.0, square - mean * mean)


def estimated_luck(setups: Setups, truth: Sequence[Table]) -> float:
    """Returns the variance over seeded games. Each draws any question, and skips it if its answer is certain."""
    chance = Chance("luck", *truth)
    if not setups.is_searchable:
        games = min(_GAMES, max(_LEAST_GAMES, _SETUPS_PLAYED // setups.count))
        return statistics.variance([_long_game(setups, truth, chance) for _ in range(games)]) + 0.0
    outcomes = list(setups.agreeing(truth).elements())
    everything = setups.everything
    spares = setups.spares
    fraction = chance.fraction
    choices = len(outcomes)
    lengths = []
    for _ in range(min(_GAMES, _SETUPS_PLAYED // setups.count)):
        subset = everything
        asked = 0
        while ((subset + everything) & spares).bit_count() > 1:
            while (left := subset & outcomes[int(fraction() * choices)]) == subset:
                pass
            subset = left
            asked += 1
        lengths.append(asked)
    return statistics.variance(lengths) + 0.0


def _long_game(setups: Setups, truth: Sequence[Table], chance: Chance) -> int:
    """Plays one game on a set too large to hold as an integer, by dropping the rows that each answer rules out."""
    choices, codes = setups.rows
    rows = None
    asked = 0
    while rows is None or codes[rows[0]] != codes[rows[-1]]:
        verifier, proposal = divmod(chance.below(setups.verifiers * CODE_COUNT), CODE_COUNT)
        agrees = setups.passes[:, proposal] == bool(truth[verifier] >> proposal & 1)
        keep = agrees.take(choices[:, verifier] if rows is None else choices[:, verifier].take(rows))
        if not keep.all():
            rows = np.flatnonzero(keep) if rows is None else rows[keep]
            asked += 1
    return asked
