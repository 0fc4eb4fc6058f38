"""Deals a booklet's worth of puzzles, from easy to hard."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field

from printkit.chance import Chance
from printkit.errors import InputError
from printkit.game.cards import Catalog, CriteriaCard
from printkit.game.codes import LEVELS, MODES, SPACE, VERIFIER_COUNTS, Level, Mode
from printkit.progress import Progress
from printkit.puzzles.dealer import Dealer, Request
from printkit.puzzles.puzzle import Puzzle
from printkit.puzzles.summary import RatedPuzzle, summarize


@dataclass
class Collection:
    puzzles: list[tuple[RatedPuzzle, str]] = field(default_factory=list)  # each with its code
    shortfalls: list[str] = field(default_factory=list)


def deal_collection(
    catalog: Catalog,
    counts: dict[Level, int],
    kinds: Sequence[tuple[Mode, int]],
    seed: int,
    featured: Sequence[CriteriaCard],
    progress: Progress,
) -> Collection:
    """`kinds` are the modes and numbers of verifiers to go round. If cards are `featured`, each puzzle uses one."""
    collection, carried, seen = Collection(), 0, set()
    for level in LEVELS:
        usable = [card.number for card in featured if LEVELS.index(card.level) <= LEVELS.index(level)]
        wanted, carried = counts[level] + carried, 0
        if featured and not usable:  # no new card is this easy, so the next level takes these puzzles
            carried = wanted
            continue
        cards: list[int | None] = [*usable] or [None]
        # Each pass over the cards starts at another kind, so that every card meets every kind.
        turns = (
            (kinds[(index + lap) % len(kinds)], card) for lap in range(len(kinds)) for index, card in enumerate(cards)
        )
        requests = [Request(verifiers, level, mode, with_card=card) for (mode, verifiers), card in turns]
        dealers: dict[Request, Dealer] = {}
        found: list[tuple[RatedPuzzle, str]] = []
        failed: dict[Request, str] = {}
        for request in itertools.islice(itertools.cycle(requests), 3 * wanted + len(requests)):
            if len(found) == wanted:
                break
            if request in failed:
                continue
            progress("Dealing puzzles", len(collection.puzzles) + len(found), sum(counts.values()))
            try:
                if request not in dealers:
                    dealers[request] = Dealer(catalog, request, Chance("booklet", seed, request))
                puzzle, rating = dealers[request].deal()
            except InputError as error:
                failed[request] = error.problems[0].message
                continue
            if frozenset(puzzle.tables) not in seen:
                seen.add(frozenset(puzzle.tables))
                found.append((summarize(rating, puzzle), SPACE.name(puzzle.code)))
        if len(found) < wanted:
            reason = next(iter(failed.values()), "These cards make few different puzzles.")
            collection.shortfalls.append(f"The booklet has {len(found)} {level} puzzles instead of {wanted}. {reason}")
        collection.puzzles += sorted(
            found, key=lambda each: (MODES.index(each[0].mode), each[0].difficulty, each[0].par)
        )
    return collection


def example_puzzle(catalog: Catalog) -> Puzzle | None:
    """A small Classic puzzle to explain a round with."""
    for level in LEVELS:
        try:
            dealer = Dealer(catalog, Request(VERIFIER_COUNTS[0], level), Chance("example"))
            return min(
                (dealer.deal()[0] for _ in range(6)),
                key=lambda puzzle: max(len(cards[0].options) for cards in puzzle.face_up),
            )
        except InputError:
            continue
    return None
