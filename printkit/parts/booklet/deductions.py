"""This module puts into words what follows from the answers of the booklet's example."""

import itertools
from collections.abc import Sequence

from printkit.design.style.words import Words
from printkit.errors import Phrase
from printkit.game.cards import CriteriaCard
from printkit.game.codes import CODES, DIGITS, LETTERS, OPTION_LETTERS, VALUES, Table, code_name, members
from printkit.messages import all_of_these
from printkit.puzzles.puzzle import common

DigitAt = tuple[int, int]  # a place in the code, and a value


def why_options_go(words: Words, card: CriteriaCard, proposal: int, passes: bool) -> Phrase:
    is_met = [bool(table >> proposal & 1) for table in card.tables]
    met = ", ".join(itertools.compress(OPTION_LETTERS, is_met))
    unmet = ", ".join(letter for letter, flag in zip(OPTION_LETTERS, is_met) if not flag)
    if not met or not unmet:
        return words("example_left", gone=0, left=len(is_met))
    return words("example_tick" if passes else "example_cross", code=code_name(proposal), met=met, unmet=unmet)


def digits_ruled_out(left: Sequence[Table]) -> set[DigitAt]:
    """Returns the digits that no code has which passes all these tables."""
    possible = {each for code in members(common(left)) for each in enumerate(CODES[code])}
    return set(itertools.product(range(len(DIGITS)), VALUES)) - possible


def why_digits_go(words: Words, left: Sequence[Table]) -> list[Phrase]:
    """Names the fewest verifiers that rule each digit out. `left` has the codes that each verifier may still accept."""
    reasons = []
    explained: set[DigitAt] = set()
    for size in range(1, len(left) + 1):
        for verifiers in itertools.combinations(range(len(left)), size):
            if gone := sorted(digits_ruled_out([left[each] for each in verifiers]) - explained):
                explained.update(gone)
                digits = ", ".join(f"{{{DIGITS[place]}}}\u00a0{value}" for place, value in gone)
                letters = all_of_these(LETTERS[each] for each in verifiers)
                reasons.append(words("example_digits", digits=digits, letters=letters))
    return reasons
