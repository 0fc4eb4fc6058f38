"""Dealing puzzles. The dealer picks the code first, then searches for criteria that leave only that code."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from printkit.chance import Chance
from printkit.errors import InputError, refuse
from printkit.game.cards import Catalog, CriteriaCard, Option
from printkit.game.codes import CODE_COUNT, LEVELS, SYMBOLS, Level, Mode, Table, code_name
from printkit.puzzles.minimax import OutOfSteps
from printkit.puzzles.puzzle import Puzzle, Verifier, common, level_of
from printkit.puzzles.rating import Rating


class Criterion(NamedTuple):
    """An option, with all that the search asks of it again and again."""

    table: Table
    card: CriteriaCard
    option: Option
    is_at_level: bool
    share: float  # of the codes that pass
    favor: float


Favor = Callable[[CriteriaCard], float]  # how early the search tries a card; 0 for never
_RESTARTS = 12
_QUICK_RESTARTS = 2
_RESTART_STEPS = 1500
_CODE_STEPS = 1_500_000  # for one code, once the quick tries have failed
_REQUEST_STEPS = 6_000_000  # for one puzzle, with all the finds of another difficulty on the way
_HOPELESS_STEPS = 1_200_000  # instead, while no find has come within `_NEAR` questions of the difficulty
_NEAR = 1
_RATING_STEPS_IN_ONE = 8  # so many steps of the search for a difficulty take as long as one of dealing
_RATING_STEPS = 400
_ENOUGH_CANDIDATES = 8
_SMALL_ENOUGH = 48  # setups of a Classic puzzle that rate exactly in a few milliseconds
_SMALL_DIFFICULTY = 5  # which so few setups seldom pass
_MOST_TO_RATE = {"classic": 2000, "extreme": 2000, "nightmare": 400}  # setups


@dataclass(frozen=True)
class Request:
    verifiers: int = 4
    level: Level = "standard"
    mode: Mode = "classic"
    code: int | None = None
    with_cards: tuple[int, ...] = ()
    difficulty: range | None = None
    without_answers: frozenset[tuple[int, Table]] = frozenset()  # each a card's number, and one of its options

    @cached_property
    def cards_at_level(self) -> int:
        """Returns how many of the puzzle's cards must be of its own level."""
        return {"easy": 0, "standard": 1, "hard": self.verifiers - 2}[self.level]

    def __str__(self) -> str:
        extras = [f"the code {code_name(self.code)}"] if self.code is not None else []
        extras += [f"card {number}" for number in self.with_cards]
        if self.difficulty:
            extras.append(
                f"difficulty {' to '.join(map(str, dict.fromkeys((self.difficulty[0], self.difficulty[-1]))))}"
            )
        return f"{self.level} {self.mode} puzzle with " + " and ".join([f"{self.verifiers} verifiers", *extras])


class Dealer:
    """A dealer never deals a puzzle twice, nor one of those that were `played` before."""

    def __init__(
        self,
        catalog: Catalog,
        request: Request,
        chance: Chance,
        favor: Favor = lambda card: 1.0,
        played: Iterable[frozenset[Table]] = (),
    ) -> None:
        self.request = request
        self.chance = chance
        self.favor = favor
        self.wanted = [catalog.card(number) for number in request.with_cards]
        self.cards = [card for card in catalog.cards if LEVELS.index(card.level) <= LEVELS.index(request.level)]
        self.cards = [card for card in self.cards if card in self.wanted or favor(card)]
        self._refuse_the_impossible()
        self.codes = list(range(CODE_COUNT)) if request.code is None else [request.code]
        self.steps = 0
        self.spent = 0
        self.complete = True
        self.met = set(played)  # each puzzle as its verifiers' tables
        self.dealt = 0
        self.has_come_near = request.difficulty is None
        self.has_skipped = False  # a puzzle that would have done, had it been new

    def _refuse_the_impossible(self) -> None:
        request = self.request
        wanted = next(iter(self.wanted), None)
        each = 2 if request.mode == "extreme" else 1
        if card := next((card for card in self.wanted if card not in self.cards), None):
            raise self._impossible(f"card {card.number} is a {card.level} card", f"Ask for --level {card.level}.")
        easier = sum(card.level != request.level for card in self.wanted) if each == 1 else 0
        if len(self.wanted) > request.verifiers * each or easier > request.verifiers - request.cards_at_level:
            raise self._impossible("it has no room for all those cards", "Ask for more verifiers, or fewer cards.")
        if request.mode == "nightmare" and len({card.verification_look for card in self.wanted}) > 1:
            raise self._impossible("their Verification numbers differ in length", "Play it as Classic.")
        alike = [card for card in self.cards if not wanted or card.verification_look == wanted.verification_look]
        if (
            wanted
            and request.mode != "classic"
            and len(alike) < (2 if request.mode == "extreme" else request.verifiers)
        ):
            reason = (
                f"too few cards have Verification numbers as long as card {wanted.number}'s, "
                "so their length would give it away"
            )
            raise self._impossible(reason, "Play it as Classic, or add more new cards.")
        if request.mode == "nightmare":
            self.cards = alike
        if len(self.cards) < request.verifiers * each:
            reason = f"it needs {request.verifiers * each} cards, and the decks have {len(self.cards)} that it may use"
            raise self._impossible(reason, "Ask for a harder level or fewer verifiers, or add cards.")
        needed = request.cards_at_level
        if (found := sum(card.level == request.level for card in self.cards)) < needed:
            raise self._impossible(
                f"it needs {needed} {request.level} cards, and the decks have {found}", "Ask for another level."
            )

    def _impossible(self, reason: str, remedy: str) -> InputError:
        return refuse(f"There is no {self.request}: {reason}.", remedy)

    def deal(self) -> tuple[Puzzle, Rating]:
        """Deals a puzzle. Every code that the request can reach is equally likely."""
        self.spent = 0
        while self.codes and self.spent < (_REQUEST_STEPS if self.has_come_near else _HOPELESS_STEPS):
            code = self.chance.pick(self.codes)
            found = self._deal_for(code, [_RESTART_STEPS] * _RESTARTS + [_CODE_STEPS])
            if found is None:
                self.codes.remove(code)
                continue
            self.met.add(frozenset(found[0].tables))
            if self._has_the_difficulty(found[1]):
                self.dealt += 1
                return found
        raise self._failure()

    def _has_the_difficulty(self, rating: Rating) -> bool:
        wanted = self.request.difficulty
        if wanted is None:
            return True
        if not wanted[0] < rating.setups.count <= _MOST_TO_RATE[rating.mode]:
            return False
        bounds = rating.difficulty
        self.spent += rating.steps_spent // _RATING_STEPS_IN_ONE + _RATING_STEPS
        self.has_come_near |= wanted[0] - _NEAR <= bounds.least <= wanted[-1] + _NEAR
        return bounds.exact and bounds.least in wanted

    def _failure(self) -> InputError:
        request = self.request
        remedy = "Ask for another level or number of verifiers, or drop --code or --with-card."
        if request.difficulty:
            remedy = "Ask for a wider range, or another level or mode."
        is_certain = self.complete and not self.codes
        if self.dealt:
            found = "These cards make only" if is_certain else "A long search found only"
            return refuse(f"{found} {self.dealt} of this kind that you haven't met: {request}.", "Ask for fewer.")
        if not is_certain:
            return refuse(f"A long search found no {request}.", remedy)
        if request.difficulty:
            return self._impossible("the new puzzles of these cards have other difficulties", remedy)
        if self.has_skipped:
            return self._impossible("the booklets have all that these cards make", remedy)
        return self._impossible(
            "no choice of the cards leaves just one code, needs every verifier and takes a question to solve", remedy
        )

    def try_once(self) -> tuple[Puzzle, Rating] | None:
        """Makes a short search for one code, for a caller who will be choosy anyway."""
        return self._deal_for(self.chance.pick(self.codes), [_RESTART_STEPS] * _QUICK_RESTARTS)

    def _deal_for(self, code: int, searches: Sequence[int]) -> tuple[Puzzle, Rating] | None:
        candidates: list[tuple[Puzzle, Rating]] = []
        # In Extreme the wanted card is the decoy half the time. Otherwise asking for it would give its verifier away.
        roles = [self.wanted]
        if self.wanted and self.request.mode == "extreme":
            flags = itertools.product((True, False), repeat=len(self.wanted))
            subsets = (list(itertools.compress(self.wanted, each)) for each in flags)
            most = self.request.verifiers
            roles = self.chance.shuffled(each for each in subsets if len(self.wanted) - most <= len(each) <= most)[:4]
        for true_cards in roles:
            for steps in searches:
                self.steps = steps
                try:
                    for chosen in self._search(code, true_cards):
                        self._spend(_RATING_STEPS // 8)
                        if frozenset(each.table for each in chosen) in self.met:
                            self.has_skipped = True
                            continue
                        if (puzzle := self._lay_out(chosen)) is None:
                            continue
                        rating = Rating(puzzle.face_up, puzzle.mode)
                        self.spent += _RATING_STEPS
                        if rating.setups.code_count > 1:
                            candidates.append((puzzle, rating))
                            if not self._excess(candidates[-1]) or len(candidates) >= _ENOUGH_CANDIDATES:
                                return min(candidates, key=self._excess)
                        if steps == _RESTART_STEPS:
                            raise OutOfSteps  # the next find would share most of this one's cards
                        self._spend(_RATING_STEPS)
                    break
                except OutOfSteps:
                    self.complete &= steps == _RESTART_STEPS
            if candidates:
                break
        return min(candidates, key=self._excess, default=None)

    def _excess(self, candidate: tuple[Puzzle, Rating]) -> int:
        """Returns by how many setups a puzzle is too large to rate quickly."""
        puzzle, rating = candidate
        excess = rating.setups.count - _SMALL_ENOUGH if puzzle.mode == "classic" else 0
        if self.request.difficulty and self.request.difficulty[0] > _SMALL_DIFFICULTY:
            excess = 0
        return max(0, excess)

    def _spend(self, steps: int) -> None:
        self.steps -= steps
        self.spent += steps
        if self.steps < 0:
            raise OutOfSteps

    @cached_property
    def _choices(self) -> list[Criterion]:
        return [
            Criterion(
                table, card, option, card.level == self.request.level, table.bit_count() / CODE_COUNT, self.favor(card)
            )
            for card in self.cards
            for option, table in zip(card.options, card.tables)
            if option.verification and (card.number, table) not in self.request.without_answers
        ]

    def _search(self, code: int, true_cards: list[CriteriaCard]) -> Iterator[list[Criterion]]:
        bit = 1 << code
        choices = [choice for choice in self._choices if choice.table & bit]
        others = [choice for choice in choices if choice.card not in self.wanted]
        starts = itertools.product(*([each for each in choices if each.card is card] for card in true_cards))
        for start in self.chance.shuffled(starts):
            tables = [choice.table for choice in start]
            own = [common([*tables[:at], *tables[at + 1 :]]) & ~table for at, table in enumerate(tables)]
            left = common(tables) ^ bit
            self._spend(len(start) > 1)
            if all(own) and (len(start) < self.request.verifiers or not left):
                yield from self._extend(list(start), left, own, others)

    def _extend(
        self, chosen: list[Criterion], wrong: Table, own: list[Table], choices: list[Criterion]
    ) -> Iterator[list[Criterion]]:
        """Yields each way to complete a choice. `wrong` holds the other codes that are still in, and `own` those that
        each criterion alone rules out.
        """
        to_go = self.request.verifiers - len(chosen)
        if not to_go:
            yield chosen
            return
        self._spend(len(choices))
        usable = self._usable(chosen, wrong, own, choices)
        survivors = wrong
        for choice in usable:
            survivors &= choice.table
        if survivors or len(usable) < to_go:
            return
        if to_go == 1 and all(wrong & choice.table for choice in usable):
            return
        count = wrong.bit_count() + 1
        draws = [self.chance.fraction() for _ in usable]
        ranks = [  # first come those that pass about half the codes, and as many of those still in
            -(4 * share * (1 - share) * (1 - abs(((wrong & table).bit_count() + 1) / count - share))) * draw * favor
            for (table, _, _, _, share, favor), draw in zip(usable, draws)
        ]
        usable = [usable[index] for index in sorted(range(len(usable)), key=ranks.__getitem__)]
        for index, choice in enumerate(usable):
            table = choice.table
            left = wrong & table
            if (left.bit_count() >= to_go - 1) if to_go > 1 else not left:
                narrowed = [codes & table for codes in own] + [wrong ^ left]
                yield from self._extend([*chosen, choice], left, narrowed, usable[index + 1 :])

    def _usable(
        self, chosen: list[Criterion], wrong: Table, own: list[Table], choices: list[Criterion]
    ) -> list[Criterion]:
        """Returns the criteria that rule out a code, and leave each one chosen so far a code of its own."""
        request = self.request
        last = chosen[-1].card if chosen else None
        if request.cards_at_level - sum([each.is_at_level for each in chosen]) >= request.verifiers - len(chosen):
            choices = [each for each in choices if each.is_at_level]
        for codes in own:
            choices = [each for each in choices if each.table & codes]
        # A long number among short ones, or another deck's mark, would give the new card's verifier away.
        if last and request.mode == "nightmare":
            choices = [each for each in choices if each.card.verification_look == last.verification_look]
        return [each for each in choices if each.table & wrong != wrong and each.card is not last]

    def _lay_out(self, chosen: list[Criterion]) -> Puzzle | None:
        """Puts the cards in an order that tells nothing."""
        mode = self.request.mode
        decoys = self._decoys([each.card for each in chosen]) if mode == "extreme" else {}
        if mode == "extreme" and len(decoys) < len(chosen):
            return None
        verifiers = [
            Verifier(tuple(sorted([card, *([decoys[card]] if decoys else [])], key=lambda each: each.number)), option)
            for _, card, option, *_ in chosen
        ]
        ordered = (
            self.chance.shuffled(verifiers)
            if mode == "nightmare"
            else sorted(verifiers, key=lambda each: each.cards[0].number)
        )
        puzzle = Puzzle(mode, self.chance.pick(SYMBOLS), tuple(ordered))
        has_all = all(any(card in each.cards for each in verifiers) for card in self.wanted)
        return puzzle if has_all and level_of(puzzle.face_up) == self.request.level else None

    def _decoys(self, cards: list[CriteriaCard]) -> dict[CriteriaCard, CriteriaCard]:
        """Picks a second card for each, of its level where one is left, and with numbers of its length."""
        spare = [card for card in self.chance.shuffled(self.cards) if card not in cards]
        spare.sort(key=self.favor, reverse=True)
        decoys: dict[CriteriaCard, CriteriaCard] = {}
        for pool in ([card for card in spare if card in self.wanted], spare):
            for same_level in (True, False):
                for card in self.chance.shuffled(cards):
                    fitting = (
                        other
                        for other in pool
                        if other not in decoys.values()
                        and other.verification_look == card.verification_look
                        and (other.level == card.level or not same_level)
                    )
                    if card not in decoys and (decoy := next(fitting, None)):
                        decoys[card] = decoy
        return decoys
