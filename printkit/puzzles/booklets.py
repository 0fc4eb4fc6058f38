"""A booklet's worth of puzzles: from easy to hard, with the cards spread evenly and within a budget."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from printkit import resources
from printkit.chance import Chance, digest
from printkit.errors import InputError, Phrase
from printkit.game.cards import Catalog, CriteriaCard
from printkit.game.codes import (
    LEVELS,
    MODES,
    SYMBOLS,
    Level,
    Mode,
    Table,
)
from printkit.puzzles import ids
from printkit.puzzles.dealer import Dealer, Request
from printkit.puzzles.puzzle import Puzzle, level_of
from printkit.puzzles.rating import Grade, Rating, grade_of
from printkit.text import Progress, said, silent

LEAST_DIFFICULTY = 2
_STORED = resources.PRESETS / "booklets.yaml"
_FIRST_MEAN = Fraction(5, 2)
_HARDER_MODES = 2  # questions more, since hardly any such puzzle takes fewer than four
_MOST_TO_SPARE = 4  # between a puzzle's difficulty and its par, so that the two rise together
_ONE_IN = 10
ModeChoice = Mode | Literal["auto"]
_TRIES = 16  # around one card, before the next is tried with more slack
_LEADS_AT_EACH_SLACK = {1: 2, 1.5: 2, 2: 3, 3: 2, 4: 1, math.inf: 10}
_SLACKS = [slack for slack, leads in _LEADS_AT_EACH_SLACK.items() for _ in range(leads)]
_WIDE_SLACKS = [slack for slack in _SLACKS if slack >= 2]
_FEW_SLACKS = [1.5, math.inf, math.inf]  # for a kind of puzzle that has been searched for in vain
_LEADS = 10
_REUSE = 0.45  # by which a card's favor falls with each use
_QUICK_TO_RATE: dict[Mode, int] = {"classic": 32, "extreme": 32, "nightmare": 48}  # setups
_HANDS = 30
_SHARES: dict[Level, float] = {"easy": 0.56, "standard": 0.13, "hard": 0.31}
_WHIM = 8  # Verification cards that a card may cost more than another, and still be picked first


# The course of difficulties


class Slot(NamedTuple):
    level: Level
    mode: Mode
    verifiers: int
    extra: int = 0  # questions, on top of the level's difficulties


def slots(level: Level, count: int, modes: Sequence[ModeChoice], verifiers: Sequence[int]) -> list[list[Slot]]:
    """Returns each puzzle's kind, then its stand-ins. `auto` is Classic, with a few small ones of other modes."""
    named: list[Mode] = [mode for mode in modes if mode != "auto"]
    shared: list[Mode] = named or ["classic"]
    kinds = [
        Slot(level, mode, size, 0 if mode == "classic" else _HARDER_MODES)
        for size, mode in itertools.product(verifiers, shared)
    ]
    few = [Slot(level, "nightmare", min(verifiers)), Slot(level, "extreme", min(verifiers))] * (count // _ONE_IN)
    first = itertools.chain(() if named or level == "easy" else few, itertools.cycle(kinds))
    chosen = list(itertools.islice(first, count))
    if level != "easy":  # many verifiers seldom make a difficult puzzle, so they choose while any difficulty will do
        chosen.sort(key=lambda slot: (slot.mode == "classic", -slot.verifiers))
    return [list(dict.fromkeys([slot, *kinds])) for slot in chosen]


class Course:
    """The difficulties that a level still lacks. Their mean is over a question above that of the level
    before.
    """

    def __init__(self, level: Level, count: int, mean_before: Fraction | None) -> None:
        total = int(count * _FIRST_MEAN) if mean_before is None else int(count * (mean_before + 1)) + 1
        self.lacking = [(total + index) // count for index in range(count)]
        self.is_last = level == "hard"  # so no puzzle is too hard
        self.dealt: list[int] = []

    def _nearest(self, difficulty: int) -> int:
        return min(self.lacking, key=lambda each: abs(each - difficulty))

    @property
    def is_steep(self) -> bool:
        """Tells whether the level lacks only its higher difficulty."""
        return self.lacking[0] == self.lacking[-1] > min(self.dealt, default=0)

    def miss(self, difficulty: int) -> int:
        """Returns by how many questions a difficulty misses the nearest that is lacking."""
        wanted = self._nearest(difficulty)
        return 0 if self.is_last and difficulty > wanted else abs(wanted - difficulty)

    def fill(self, difficulty: int) -> None:
        self.lacking.remove(self._nearest(difficulty))
        self.dealt.append(difficulty)

    @property
    def mean(self) -> Fraction | None:
        return Fraction(sum(self.dealt), len(self.dealt)) if self.dealt else None


# Dealing


@dataclass(frozen=True)
class Order:
    """All that decides a booklet's puzzles."""

    cards: Catalog
    counts: Mapping[Level, int]
    modes: Sequence[ModeChoice]
    verifiers: Sequence[int]
    seed: int
    budget: tuple[int, int]  # the most criteria and Verification cards that the puzzles may use together
    featured: frozenset[int] = frozenset()  # each puzzle uses one of these cards
    known: frozenset[frozenset[Table]] = frozenset()  # puzzles that the players have already
    answers_per_card: int = 1  # different ones, for each card that is used at all

    @property
    def fingerprint(self) -> str:
        wishes = (self.counts, self.modes, self.verifiers, self.seed, self.budget, self.answers_per_card)
        return _fingerprint_of(self.cards, wishes, sorted(self.featured), sorted(map(sorted, self.known)))


class Heading(NamedTuple):
    name: Phrase = Phrase()
    story: Phrase = Phrase()


@dataclass
class Collection:
    puzzles: list[tuple[Puzzle, Grade]] = field(default_factory=list)
    shortfalls: list[str] = field(default_factory=list)
    headings: dict[int, Heading] = field(default_factory=dict)  # by the number of puzzles before each
    stories: dict[int, Phrase] = field(default_factory=dict)  # of single puzzles, likewise

    @property
    def ids(self) -> list[str]:
        return [ids.encode(puzzle) for puzzle, _ in self.puzzles]

    @property
    def modes(self) -> list[Mode]:
        return [mode for mode in MODES if any(puzzle.mode == mode for puzzle, _ in self.puzzles)]


class _Find(NamedTuple):
    miss: float  # in questions, from the difficulty that was wanted
    slot: Slot
    puzzle: Puzzle
    rating: Rating


class OffCourse(Exception):
    """The cards gave no puzzle of a difficulty that was wanted, or too few different answers."""


def graded(puzzles: Iterable[Puzzle]) -> list[tuple[Puzzle, Grade]]:
    return [(puzzle, grade_of(puzzle)) for puzzle in puzzles]


def booklet_for(order: Order, progress: Progress = silent) -> Collection:
    """Deals a booklet, unless it is one of the built-in layouts', which are stored."""
    if stored := resources.read_yaml(_STORED)["booklets"].get(order.fingerprint):
        return Collection([(ids.decode(each, order.cards), Grade(*grade)) for each, grade in stored.items()])
    return _deal_within(order, progress)


def earlier_booklet_for(order: Order) -> Collection:
    """Returns the booklet that this order gave before today's, for a printed line that stands for it."""
    stored = resources.read_yaml(_STORED)["earlier"].get(order.fingerprint, ())
    return Collection(graded(ids.decode(each, order.cards) for each in stored))


def is_stored(puzzle_ids: Sequence[str]) -> bool:
    stored = resources.read_yaml(_STORED)
    return any(list(each) == list(puzzle_ids) for each in (*stored["booklets"].values(), *stored["earlier"].values()))


def _fingerprint_of(cards: Catalog, *wishes: object) -> str:
    """Is the same for cards that differ only in their words and pictures."""
    return f"{digest(cards.meanings, *wishes):064x}"[:16]


def _deal_collection(catalog: Catalog, order: Order, progress: Progress = silent, strict: bool = False) -> Collection:
    """Deals a booklet. Where the cards lack a difficulty it takes the nearest, or if `strict` raises OffCourse."""
    dealer = _BookletDealer(catalog, order)
    collection = Collection()
    carried = 0
    dealt: list[_Find] = []
    mean: Fraction | None = None
    for level in LEVELS:
        wanted = order.counts[level] + carried
        carried = 0
        if order.featured and not dealer.leads(level):  # no new card is this easy, so the next level takes these
            carried = wanted
            continue
        found: list[_Find] = []
        course = Course(level, wanted, mean)
        for kinds in slots(level, wanted, order.modes, order.verifiers):
            progress(said("progress_dealing"), len(dealt) + len(found), sum(order.counts.values()))
            find = next(filter(None, (dealer.search(slot, course) for slot in kinds)), None)
            if strict and (find is None or find.miss):
                raise OffCourse
            if find:
                course.fill(find.rating.difficulty.least - find.slot.extra)
                found.append(dealer.take(find))
        mean = course.mean or mean
        if len(found) < wanted:
            reason = dealer.reasons.get(
                level, "These cards make few different puzzles that take two questions or more."
            )
            collection.shortfalls.append(f"The booklet has {len(found)} {level} puzzles instead of {wanted}. {reason}")
        dealt += sorted(found, key=_hardness)
    if dealer.predictable and strict:
        raise OffCourse
    if dealer.predictable:
        cards = ", ".join(map(str, sorted(dealer.predictable)))
        collection.shortfalls.append(f"These cards have the same answer in all of the booklet's puzzles: {cards}.")
    for find, puzzle in zip(dealt, with_fresh_numbers([each.puzzle for each in dealt])):
        collection.puzzles.append((puzzle, grade_of(puzzle, find.rating)))
    return collection


def _hardness(find: _Find) -> tuple[int, ...]:
    """Returns a key to sort by. A par far above the difficulty counts too, and a puzzle with only bounds comes last."""
    bounds = find.rating.difficulty
    par = find.rating.par
    return not bounds.exact, max(bounds.most, par - _MOST_TO_SPARE), par, MODES.index(find.puzzle.mode)


def with_fresh_numbers(puzzles: Sequence[Puzzle]) -> Iterator[Puzzle]:
    """Gives each puzzle the symbol whose numbers have been seen least, so that nobody learns a card by its number."""
    seen: Counter[int] = Counter()
    for puzzle in puzzles:
        choices = (replace(puzzle, symbol=symbol) for symbol in (puzzle.symbol, *SYMBOLS))
        best = min(choices, key=lambda each: sum(seen[number] ** 2 for number in each.numbers))
        seen.update(best.numbers)
        yield best


class _BookletDealer:
    """Knows how often each card has been dealt."""

    def __init__(self, catalog: Catalog, order: Order) -> None:
        self.catalog = catalog
        self.order = order
        self.chance = Chance("booklet", order.seed)
        self.uses: dict[Level, Counter[int]] = {level: Counter() for level in LEVELS}
        self.let_down: Counter[tuple[Level, CriteriaCard]] = Counter()  # as a lead that gave nothing that was wanted
        self.possible: dict[tuple[Slot, CriteriaCard], bool] = {}
        self.seen = set(order.known)
        self.hands: set[frozenset[int]] = set()
        self.missed: set[Slot] = set()
        self.barren: set[Slot] = set()
        self.reasons: dict[Level, str] = {}
        self.answers: dict[int, set[Table]] = defaultdict(set)  # that each card has had

    @property
    def predictable(self) -> set[int]:
        """Returns the cards that have been an answer, and need to be another one too."""
        return {number for number, tables in self.answers.items() if len(tables) < self.order.answers_per_card}

    def _is_used(self, card: CriteriaCard) -> bool:
        return any(uses[card.number] for uses in self.uses.values())

    def leads(self, level: Level) -> list[CriteriaCard]:
        """Returns the cards to build a puzzle around: those that lack an answer, then the least used."""
        cards = (card for card in self.catalog.cards if LEVELS.index(card.level) <= LEVELS.index(level))
        wanted = [card for card in cards if card.number in self.order.featured or not self.order.featured]

        predictable = self.predictable

        def need(card: CriteriaCard) -> tuple[bool, int, int]:
            is_used = self._is_used(card) and card.number not in predictable
            return is_used, self.uses[level][card.number] + is_used * self.let_down[level, card], len(card.options)

        return sorted(self.chance.shuffled(wanted), key=need)

    def _dealer(self, slot: Slot, lead: CriteriaCard, slack: float, is_steep: bool = False) -> Dealer:
        """Returns a dealer that leaves out the cards that the level has used `slack` times more than the average.

        Cards with many options make difficult puzzles, so they are saved until the course `is_steep`.
        """
        uses = self.uses[slot.level]
        usual = uses.total() / max(len(uses), 1)
        power = 2 if is_steep else -1
        if slot.mode != "classic":  # the other modes must stay small enough to rate
            power = -2

        def favor(card: CriteriaCard) -> float:
            excess = uses.get(card.number, 0) - usual
            return _REUSE ** max(-20, min(excess, 20)) * math.pow(len(card.options), power) if excess < slack else 0

        known = frozenset((number, table) for number in self.predictable for table in self.answers[number])
        request = Request(slot.verifiers, slot.level, slot.mode, with_cards=(lead.number,), without_answers=known)
        return Dealer(self.catalog, request, self.chance, favor)

    def _can_lead(self, slot: Slot, card: CriteriaCard) -> bool:
        if (slot, card) not in self.possible:
            try:
                self.possible[slot, card] = bool(self._dealer(slot, card, math.inf))
            except InputError as error:
                self.possible[slot, card] = False
                self.reasons.setdefault(slot.level, error.problems[0].message.replace(f" and card {card.number}:", ":"))
        return self.possible[slot, card]

    def _candidates(self, slot: Slot, is_steep: bool) -> Iterator[tuple[Puzzle, Rating]]:
        leads = list(itertools.islice((card for card in self.leads(slot.level) if self._can_lead(slot, card)), _LEADS))
        slacks = _WIDE_SLACKS if is_steep and slot.level != "easy" else _SLACKS
        if slot in self.missed:
            slacks = _FEW_SLACKS
        if is_steep and slot.level == LEVELS[-1] and slot not in self.missed:  # the last chance for an unused card
            leads = [card for card in leads if not self._is_used(card)] * 3 + leads
        for slack, lead in zip(slacks, itertools.cycle(leads)):
            with suppress(InputError):  # too few cards are left at this slack
                dealer = self._dealer(slot, lead, slack, is_steep)
                dealt = filter(None, (dealer.try_once() for _ in range(_TRIES)))
                yield from (each for each in dealt if frozenset(each[0].tables) not in self.seen)
            self.let_down[slot.level, lead] += 1

    def search(self, slot: Slot, course: Course) -> _Find | None:
        if slot in self.barren:
            return None
        best: _Find | None = None
        for puzzle, rating in self._candidates(slot, course.is_steep):
            miss = _miss(rating, slot, course)
            if miss == 0 and _cards_of(puzzle) in self.hands:
                miss = 0.25  # it would look like one that the booklet has
            if miss is not None and (best is None or miss < best.miss):
                best = _Find(miss, slot, puzzle, rating)
                if not miss:
                    return best
        if best is None and slot not in self.missed:
            self.barren.add(slot)
        self.missed.add(slot)
        return best

    def take(self, find: _Find) -> _Find:
        self.seen.add(frozenset(find.puzzle.tables))
        self.hands.add(_cards_of(find.puzzle))
        self.uses[find.slot.level].update(_cards_of(find.puzzle))
        for verifier in find.puzzle.verifiers:
            card = next(each for each in verifier.cards if verifier.option in each.options)
            self.answers[card.number].add(verifier.option.table)
        return find


def _cards_of(puzzle: Puzzle) -> frozenset[int]:
    return frozenset(card.number for cards in puzzle.face_up for card in cards)


def _miss(rating: Rating, slot: Slot, course: Course) -> float | None:
    """Returns how far a puzzle is from the wanted difficulty, or None if it is too easy for any booklet."""
    setups = rating.setups
    if setups.count > _QUICK_TO_RATE[slot.mode] * (1 + 2 * slot.extra):
        return 100 + setups.count  # the smallest will do, if no other comes
    if setups.count <= 2:  # one question settles it, so there is nothing to search
        return None
    bounds = rating.difficulty
    if bounds.least < LEAST_DIFFICULTY:
        return None
    miss = course.miss(bounds.least - slot.extra) + max(rating.par - bounds.least - _MOST_TO_SPARE, 0) / 2
    return miss if miss or bounds.exact else 0.5


# Dealing from only so many cards


def _deal_within(order: Order, progress: Progress) -> Collection:
    """Tries one hand of cards after another, until one gives every difficulty and every answer that is wanted."""
    catalog = order.cards
    criteria, verification = order.budget
    if len(catalog.cards) <= criteria and len(catalog.verification_cards) <= verification:
        return _deal_collection(catalog, order, progress)
    chance = Chance("budget", order.seed)
    for _ in range(_HANDS * order.answers_per_card):
        with suppress(OffCourse):
            return _deal_collection(_hand(order, chance), order, progress, strict=True)
    # The nearest difficulties must do now. The answers need not give way, since about one hand in three has them.
    tried = []
    for _ in range(_HANDS if order.answers_per_card > 1 else 1):
        tried.append(_deal_collection(_hand(order, chance), order, progress))
        if not tried[-1].shortfalls and _least_rise(tried[-1]) >= 1:
            break
    return max(tried, key=lambda each: (not each.shortfalls, min(_least_rise(each), 1)))


def _least_rise(collection: Collection) -> Fraction:
    """Returns the smallest step in the mean difficulty from one level to the next."""
    levels = [(level_of(puzzle.face_up), grade.least) for puzzle, grade in collection.puzzles]
    by_level = ([difficulty for own, difficulty in levels if own == level] for level in LEVELS)
    means = [Fraction(sum(each), len(each)) for each in by_level if each]
    return min((harder - easier for easier, harder in itertools.pairwise(means)), default=Fraction(1))


def _hand(order: Order, chance: Chance) -> Catalog:
    """Picks cards of each level that share their Verification cards, so that most of their options can be dealt."""
    catalog = order.cards
    criteria, verification = order.budget
    top = max((index for index, level in enumerate(LEVELS) if order.counts[level]), default=0)
    spare = [card for card in catalog.cards if LEVELS.index(card.level) <= top or card.number in order.featured]
    hand: list[CriteriaCard] = []
    needed: Counter[int] = Counter()

    def cost(card: CriteriaCard) -> tuple[bool, float, float]:
        plenty = (sum(each.level == card.level for each in hand) + 0.5) / _SHARES[card.level]
        is_wanted = card.number in order.featured and 2 * len(hand) < criteria
        return not is_wanted, plenty, len(card.verification_numbers - needed.keys()) + _WHIM * chance.fraction()

    while spare and len(hand) < criteria:
        hand.append(min(spare, key=cost))
        spare.remove(hand[-1])
        needed.update(sorted(hand[-1].verification_numbers))
    most_shared = sorted(chance.shuffled(needed), key=lambda number: -needed[number])
    kept = set(most_shared[:verification])
    is_varied = order.answers_per_card > 1
    usable = [card for card in hand if not is_varied or len(card.verification_numbers & kept) >= order.answers_per_card]
    return catalog.limited_to({card.number for card in usable}, kept)
