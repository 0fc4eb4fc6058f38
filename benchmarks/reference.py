"""The definitions of a valid puzzle and its ratings, by plain brute force on sets of codes.

Tests compare printkit with this, and the benchmarks time it beside printkit. It shares only the decks' truth tables.
"""

import itertools
import random
import sys
from functools import cache

CODES = range(125)


def as_set(table):
    return frozenset(code for code in CODES if table >> code & 1)


def code_of(criteria):
    """The code if the choice is valid, else None."""
    left = frozenset.intersection(*criteria)
    if len(left) != 1:
        return None
    needed = all(len(frozenset.intersection(*criteria[:i], *criteria[i + 1 :])) > 1 for i in range(len(criteria)))
    return min(left) if needed else None


def setups(options, nightmare=False):
    """`options` holds each verifier's truth tables. Gives (criteria, code) pairs."""
    choices = itertools.product(*({as_set(table) for table in each} for each in options))
    valid = [(choice, code) for choice in choices if (code := code_of(choice)) is not None]
    return [
        (order, code) for choice, code in valid for order in (itertools.permutations(choice) if nightmare else [choice])
    ]


class Game:
    def __init__(self, options, nightmare=False):
        self.setups = setups(options, nightmare)
        self.all = frozenset(range(len(self.setups)))
        self.ticks = [
            [frozenset(i for i in self.all if code in self.setups[i][0][verifier]) for verifier in range(len(options))]
            for code in CODES
        ]

    def known(self, left):
        return len({self.setups[i][1] for i in left}) <= 1

    def difficulty(self):
        questions = {ticks for row in self.ticks for ticks in row}

        @cache
        def worst(left):
            if self.known(left):
                return 0
            return 1 + min(
                max(worst(side), worst(left - side)) for side in {left & q for q in questions} - {left, frozenset()}
            )

        return worst(self.all)

    def rounds(self):
        @cache
        def within(left, rounds):
            return self.known(left) or (
                rounds > 0 and any(ask(left, row, 3, rounds - 1) for row in set(map(tuple, self.ticks)))
            )

        def ask(left, row, questions, rounds):
            return within(left, rounds) or (
                questions > 0
                and any(
                    ask(left & t, row, questions - 1, rounds) and ask(left - t, row, questions - 1, rounds)
                    for t in row
                    if left & t and left - t
                )
            )

        return next(rounds for rounds in itertools.count() if within(self.all, rounds))

    def luck(self, truth):
        true = next(i for i in self.all if self.setups[i][0] == tuple(map(as_set, truth)))

        @cache
        def lengths(left):
            """The chance of each number of questions."""
            if self.known(left):
                return {0: 1.0}
            after = [left & t if true in t else left - t for row in self.ticks for t in row if left & t and left - t]
            chances = {}
            for each in after:
                for length, chance in lengths(each).items():
                    chances[length + 1] = chances.get(length + 1, 0) + chance / len(after)
            return chances

        mean = sum(length * chance for length, chance in lengths(self.all).items())
        return sum((length - mean) ** 2 * chance for length, chance in lengths(self.all).items())


def puzzles(cards, verifiers):
    """Every valid puzzle, as (card, option) index pairs. `cards` holds each card's truth tables."""
    sets = [[as_set(table) for table in card] for card in cards]
    for chosen in itertools.combinations(range(len(cards)), verifiers):
        for picks in itertools.product(*(range(len(cards[card])) for card in chosen)):
            if code_of([sets[card][pick] for card, pick in zip(chosen, picks)]) is not None:
                yield tuple(zip(chosen, picks))


def main(task):
    import printkit

    deck = printkit.list_criteria()
    cards = [[int(option.truth, 16) for option in card.options] for card in deck]
    if task == "deal":  # one hard puzzle with six verifiers, by trying at random, unrated
        chance = random.Random(1)
        sets = [[as_set(table) for table in card] for card in cards]
        while True:
            chosen = chance.sample(range(len(cards)), 6)
            if (
                sum(deck[i].level == "hard" for i in chosen) >= 4
                and code_of([chance.choice(sets[i]) for i in chosen]) is not None
            ):
                return
    elif task == "rate":
        game = Game([cards[number - 1] for number in (17, 36, 38, 42)])
        print(game.difficulty(), game.rounds())
    else:  # the four-verifier puzzles of the first 24 cards
        print(sum(1 for _ in puzzles(cards[:24], 4)))


if __name__ == "__main__":
    main(sys.argv[1])
