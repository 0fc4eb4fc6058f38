"""Puzzles as people paste them: an id within a link or a shared result, or a setup from the publisher's site.

The site's text has each verifier's letter, its criteria cards and its Verification number. Some browsers drop the
spaces, so the figures run together, and only the cards' truth tables can tell how to part them.
"""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence

from printkit.errors import InputError, refuse
from printkit.game.cards import Catalog
from printkit.game.codes import Mode
from printkit.puzzles import ids
from printkit.puzzles.puzzle import Puzzle
from printkit.puzzles.typed import face_up_cards, published_puzzle

_LAST_PUBLISHED_CARD = 48
_ID = re.compile(r"(?<=#)[0-9A-Z-]+|\b1[0-9A-Z]{2,4}(?:-[0-9A-Z]{3,5})+", re.IGNORECASE)
_FIGURES = r"[\s:.]*((?:[0-9]{1,4}[\s+,]+){0,2}[0-9]{3,7})[\s,;]*"
_SETUP = re.compile(f"a{_FIGURES}b{_FIGURES}c{_FIGURES}d{_FIGURES}(?:e{_FIGURES}(?:f{_FIGURES})?)?", re.IGNORECASE)
Reading = Sequence[Sequence[int]]  # the criteria cards of each verifier


def pasted_puzzle(typed: str, catalog: Catalog) -> Puzzle:
    text = unicodedata.normalize("NFKC", typed)
    if own := next(filter(ids.is_whole, _ID.findall(text)), None):
        return ids.decode(own, catalog)
    setup = _SETUP.search(text)
    if not setup:
        return ids.decode(typed, catalog)
    entries = list(filter(None, setup.groups()))
    numbers = [int(entry[-3:]) for entry in entries]
    cards = [re.findall("[0-9]+", entry[:-3]) for entry in entries]
    refusals: list[InputError] = []
    for mode, readings in _readings(cards, before=re.findall("[0-9]+", text[: setup.start()])):
        fitting: dict[str, Puzzle] = {}
        for reading in readings:
            try:
                puzzle = published_puzzle(catalog, face_up_cards(catalog, reading, mode), numbers, mode)
                fitting[_named(puzzle)] = puzzle
            except InputError as error:
                refusals.append(error)
        if len(fitting) > 1:
            message = f"The criteria cards of this setup may be {' or '.join(fitting)}."
            raise refuse(message, "Put a space between the numbers that run together.")
        if fitting:
            return fitting.popitem()[1]
    remedy = "Copy it again, with every verifier's letter, criteria cards and Verification number."
    raise refusals[0] if refusals else refuse("The criteria cards of this setup can't be read.", remedy)


def _readings(cards: Sequence[Sequence[str]], before: Sequence[str]) -> Iterator[tuple[Mode, Sequence[Reading]]]:
    """Nightmare's cards stand `before` the letters, after whatever other figures the text has."""
    count = len(cards)
    if any(cards):
        yield "classic", list(itertools.product(*(_ways_to_part(figures, 1) for figures in cards)))
        yield "extreme", list(itertools.product(*(_ways_to_part(figures, 2) for figures in cards)))
    else:
        ways = (way for last in range(1, count + 1) for way in _ways_to_part(before[-last:], count))
        yield "nightmare", [[[card] for card in way] for way in ways]


def _ways_to_part(figures: Sequence[str], count: int) -> Iterator[list[int]]:
    """Yields each way to part some figures into so many published cards: 214 may be 2 and 14, or 21 and 4."""
    if not figures or not count:
        if not figures and not count:
            yield []
        return
    first, *later = figures
    for card in dict.fromkeys((first[:1], first[:2])):
        if card[0] != "0" and int(card) <= _LAST_PUBLISHED_CARD:
            rest = list(filter(None, (first.removeprefix(card), *later)))
            yield from ([int(card), *others] for others in _ways_to_part(rest, count - 1))


def _named(puzzle: Puzzle) -> str:
    return ",".join("+".join(map(str, sorted(card.number for card in cards))) for cards in puzzle.face_up)
