"""The fewest questions and rounds that always suffice to know the code."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from printkit.game.codes import CODE_COUNT, QUESTIONS_PER_ROUND
from printkit.puzzles.setups import Setups

_BITS_PER_STEP = 600  # larger sets cost more to split
_NODE_STEPS = 6
_GAMES_AT_ONCE = 2000


class OutOfSteps(Exception):
    pass


@dataclass(frozen=True)
class Bounds:
    least: int
    most: int

    @property
    def exact(self) -> bool:
        return self.least == self.most


class Budget:
    """Counted in steps, not seconds, so that an answer is the same on every machine."""

    def __init__(self, steps: int, setups: Setups) -> None:
        self._cost = 1 + setups.count // _BITS_PER_STEP
        self._given = steps // self._cost
        self.left = self._given

    @property
    def spent(self) -> int:
        return (self._given - self.left) * self._cost

    def spend(self, steps: int) -> None:
        self.left -= steps + _NODE_STEPS
        if self.left < 0:
            raise OutOfSteps


def fewest_bits(count: int) -> int:
    return (count - 1).bit_length()


class QuestionSearch:
    def __init__(self, setups: Setups) -> None:
        self.setups = setups
        self.questions = list(dict.fromkeys(ticks for row in setups.ticks for ticks in row))
        # In Nightmare the verifiers are alike until one is asked, so the first question may as well go to A.
        self.openings = list(dict.fromkeys(setups.ticks[0])) if setups.shuffled else self.questions
        self.enough: dict[int, tuple[int, int]] = {}  # a set: a number of questions that suffices, and the first split
        self.too_few: dict[int, int] = {}
        self.spent = 0

    def bounds(self, known: Bounds, steps: int) -> Bounds:
        least = known.least
        most = known.most
        # From above, where a strategy is quick to find; then from below, where a refutation is.
        for share, downward in ((steps * 3 // 4, True), (steps // 4, False)):
            self.budget = Budget(share, self.setups)
            try:
                while least < most:
                    depth = most - 1 if downward else least
                    if self.suffices(self.setups.everything, depth, self.questions, self.openings):
                        most = self.enough[self.setups.everything][0]
                    else:
                        least = depth + 1
            except OutOfSteps:
                continue
            finally:
                self.spent += self.budget.spent
        return Bounds(least, most)

    def splits(self, subset: int, questions: Sequence[int]) -> list[int]:
        """Returns the different ways to split a set, each given by its side without the highest setup."""
        self.budget.spend(len(questions))
        top = 1 << (subset.bit_length() - 1)
        sides = {subset ^ side if (side := subset & question) >= top else side for question in questions}
        sides.discard(0)
        return list(sides)

    def suffices(self, subset: int, depth: int, questions: Sequence[int], first: Sequence[int] | None = None) -> bool:
        everything = self.setups.everything
        spares = self.setups.spares
        codes = ((subset + everything) & spares).bit_count()
        if codes <= 1:
            return True
        if codes > 1 << depth or self.too_few.get(subset, 0) >= depth:
            return False
        if subset in self.enough and self.enough[subset][0] <= depth:
            return True
        sides = self.splits(subset, questions)
        self.budget.spend(2 * len(sides))
        room = 1 << (depth - 1)
        size = subset.bit_count()
        ranked = []
        for side in sides if first is None else self.splits(subset, first):
            if (one := ((side + everything) & spares).bit_count()) <= room:
                rest = subset ^ side
                if (other := ((rest + everything) & spares).bit_count()) <= room:
                    count = side.bit_count()
                    weights = (count * (one - 1), (size - count) * (other - 1))
                    ranked.append((max(weights), side, rest) if weights[0] >= weights[1] else (weights[1], rest, side))
        ranked.sort()
        for _, harder, easier in ranked:
            if (
                self.too_few.get(easier, 0) < max(depth - 1, 1)
                and self.suffices(harder, depth - 1, sides)
                and self.suffices(easier, depth - 1, sides)
            ):
                needed = 1 + max(self.enough[part][0] if part in self.enough else 0 for part in (harder, easier))
                self.enough[subset] = (needed, harder)
                return True
        self.too_few[subset] = depth
        return False

    def next_question(self, subset: int) -> tuple[int, int]:
        """Returns a verifier and a proposal: from the best strategy found, or else those that split most evenly."""
        asked = [(verifier, proposal) for verifier in range(self.setups.verifiers) for proposal in range(CODE_COUNT)]
        sides = [subset & self.setups.ticks[verifier][proposal] for verifier, proposal in asked]
        if self.setups.everything in self.enough:
            side = self.enough[subset][1]
            return next(question for question, each in zip(asked, sides) if each in (side, subset ^ side))
        size = subset.bit_count()
        return min(zip(asked, sides), key=lambda pair: abs(2 * pair[1].bit_count() - size))[0]


class RoundSearch:
    """Within a round the proposal is fixed, and each answer may decide which verifier to ask
    next.
    """

    def __init__(self, setups: Setups, questions: QuestionSearch) -> None:
        self.setups = setups
        self.questions = questions
        self.proposals = list(dict.fromkeys(zip(*setups.ticks)))
        self.known: dict[tuple[int, int], bool] = {}

    def bounds(self, known: Bounds, steps: int) -> Bounds:
        least = known.least
        most = known.most
        for share, depth in ((steps * 3 // 4, least), (steps // 8, least + 1), (steps // 8, least + 2)):
            self.budget = Budget(share, self.setups)
            self.questions.budget = self.budget
            try:
                while depth < most and not self.suffices(self.setups.everything, depth):
                    depth += 1
                    least = depth
                return Bounds(least, min(depth, most))
            except OutOfSteps:
                continue
        return Bounds(least, most)

    def suffices(self, subset: int, rounds: int) -> bool:
        if (subset, rounds) not in self.known:
            self.known[subset, rounds] = (
                self._last_round(subset) if rounds == 1 else self._earlier_round(subset, rounds)
            )
        return self.known[subset, rounds]

    def _last_round(self, subset: int) -> bool:
        if subset.bit_count() <= 2:
            return True
        if not self.questions.suffices(subset, QUESTIONS_PER_ROUND, self.questions.questions):
            return False
        return any(self._splits_well(subset, answers, QUESTIONS_PER_ROUND, 1, None) for answers in self.proposals)

    def _earlier_round(self, subset: int, rounds: int) -> bool:
        self.budget.spend(len(self.proposals) * self.setups.verifiers * 3)
        room = 1 << (QUESTIONS_PER_ROUND * (rounds - 1))
        size = subset.bit_count()

        def unevenness(side: int) -> int:
            return abs(2 * (side & subset).bit_count() - size)

        ways = [sorted(answers, key=unevenness) for answers in self.proposals]
        ways.sort(key=lambda way: sum(map(unevenness, way[:QUESTIONS_PER_ROUND])))
        # Counting codes alone rules out most proposals, and costs far less than playing on.
        return any(
            self._splits_well(subset, way, QUESTIONS_PER_ROUND, room, None)
            and self._splits_well(subset, way, QUESTIONS_PER_ROUND, room, lambda left: self.suffices(left, rounds - 1))
            for way in ways
        )

    def _splits_well(
        self, subset: int, answers: Sequence[int], questions: int, room: int, then: Callable[[int], bool] | None
    ) -> bool:
        """Tells whether so many of one proposal's answers always leave at most `room` codes, in a set that `then`
        accepts.
        """
        everything = self.setups.everything
        spares = self.setups.spares
        codes = ((subset + everything) & spares).bit_count()
        if codes <= 1 or (codes <= room and then is None):
            return True
        self.budget.spend(2 * len(answers) if questions else 0)
        sides = [side for ticks in answers if (side := subset & ticks) and side != subset] if questions else []
        if not sides:
            return codes <= room and then is not None and then(subset)
        limit = room << (questions - 1)
        return any(
            ((side + everything) & spares).bit_count() <= limit
            and (((subset ^ side) + everything) & spares).bit_count() <= limit
            and self._splits_well(side, sides, questions - 1, room, then)
            and self._splits_well(subset ^ side, sides, questions - 1, room, then)
            for side in sides
        )


# A bound for large puzzles, from a player who always splits the setups most evenly


def longest_game(setups: Setups) -> int:
    """Plays every setup at once. Those that have given the same answers so far are one game."""
    choices, codes = setups.rows
    passes = setups.passes.astype(np.float32)
    tables = len(setups.tables)
    games = np.zeros(len(codes), np.intp)
    asked = 0
    while True:
        any_code = np.zeros(games.max() + 1, np.intp)
        any_code[games] = codes
        is_open = np.bincount(games, codes != any_code[games]) > 0
        if not is_open.any():
            return asked
        going = is_open[games]
        choices = choices[going]
        codes = codes[going]
        games = (np.cumsum(is_open) - 1)[games[going]]
        sizes = np.bincount(games)
        users = np.stack(
            [
                np.bincount(games * tables + column, minlength=len(sizes) * tables).astype(np.float32)
                for column in choices.T
            ]
        )
        users = users.reshape(setups.verifiers, len(sizes), tables)
        best = np.empty(len(sizes), np.intp)
        for start in range(0, len(sizes), _GAMES_AT_ONCE):
            batch = slice(start, start + _GAMES_AT_ONCE)
            ticks = (users[:, batch] @ passes).transpose(1, 0, 2).reshape(-1, setups.verifiers * CODE_COUNT)
            best[batch] = np.abs(2 * ticks - sizes[batch, None].astype(np.float32)).argmin(axis=1)
        verifier, proposal = np.divmod(best[games], CODE_COUNT)
        games = 2 * games + setups.passes[choices[np.arange(len(codes)), verifier], proposal]
        asked += 1
