"""This module deals the puzzle that a booklet explains a round with."""

from contextlib import suppress

from printkit.chance import Chance
from printkit.errors import InputError
from printkit.game.cards import Catalog
from printkit.game.codes import LEVELS, QUESTIONS_PER_ROUND, VERIFIER_COUNTS
from printkit.puzzles.dealer import Dealer, Request
from printkit.puzzles.puzzle import Puzzle

_CHOICES = 12


def example_puzzle(catalog: Catalog) -> Puzzle | None:
    """Deals a Classic puzzle whose first cards, which the example asks, have few options."""
    for level in LEVELS:
        puzzles: list[Puzzle] = []
        with suppress(InputError):  # a few cards may make only a few puzzles
            dealer = Dealer(catalog, Request(VERIFIER_COUNTS[0], level), Chance("example"))
            while len(puzzles) < _CHOICES:
                puzzles.append(dealer.deal()[0])
        if puzzles:
            return min(
                puzzles, key=lambda puzzle: sum(len(cards[0].options) for cards in puzzle.face_up[:QUESTIONS_PER_ROUND])
            )
    return None
