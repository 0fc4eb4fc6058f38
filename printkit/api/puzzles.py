"""The puzzle commands, on what people type."""

import re
import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from printkit import limits
from printkit.api.boxes import open_box, open_cards
from printkit.box.boxes import Box, KitName, path_of_kit
from printkit.box.kits import is_a_kit
from printkit.box.plan import plan_for
from printkit.chance import Chance
from printkit.decks.reading import DeckSource
from printkit.errors import InputError, Problem, quoted, refuse
from printkit.game.cards import Catalog, CriteriaCard
from printkit.game.codes import LETTERS, LEVELS, MODES, VERIFIER_COUNTS, Mode, parse_code
from printkit.puzzles import ids
from printkit.puzzles.census import Census, Count
from printkit.puzzles.dealer import Dealer, Request
from printkit.puzzles.pasted import pasted_puzzle
from printkit.puzzles.puzzle import FaceUp, Puzzle
from printkit.puzzles.rating import RatedPuzzle, Rating, solutions, summarize
from printkit.puzzles.typed import face_up_cards, published_puzzle
from printkit.spelling import choose, counted, plain
from printkit.text import Listener, said, silent, telling

Warn = Callable[[Problem], None] | None
_CARDS_NAMED = 6
Cards = str | Sequence[int | Sequence[int]]
_STANDARD_DIFFICULTY = 5  # standard cards seldom give more
Numbers = str | Sequence[int]


class CardsInPlay:
    """A `kit` limits play to the cards that its owner has. Without one, `warn` hears what the kit at hand lacks."""

    def __init__(self, layout: DeckSource, kit: KitName, warn: Warn = None) -> None:
        if kit is not None and layout != "default":
            raise refuse("Both a layout and a kit are named, and each has its own cards.", "Keep one of the two.")
        self.source = open_cards(layout) if kit is None else open_box(kit)
        self._limit = self.source if kit is not None and isinstance(self.source, Box) else None
        self._warn = warn

    @property
    def known(self) -> Catalog:
        """Returns every card that has a number, printed or not."""
        return self.source.known if isinstance(self.source, Box) else self.source.catalog

    @property
    def listed(self) -> Catalog:
        return self._limit.cards if self._limit else self.known

    @property
    def box(self) -> Box:
        return self.source if isinstance(self.source, Box) else Box()

    def to_deal_from(self) -> Catalog:
        if isinstance(self.source, Box):
            return self.source.cards
        return plan_for(self.source).owned if self.source.layout.booklet.only_its_cards else self.source.catalog

    def puzzle(self, typed: str | int) -> Puzzle:
        """Returns the puzzle that has this id, this pasted setup, or this number in a kit's booklets."""
        number = re.fullmatch(r" *#? *([0-9]{1,4})\.? *", plain(str(typed)))
        if not number:
            return pasted_puzzle(str(typed), self.known)
        kit = self.source if isinstance(self.source, Box) else open_box(None)
        return ids.decode(self._id_in(kit, int(number[1])), kit.known)

    def _id_in(self, kit: Box, number: int) -> str:
        found = [each for each in kit.puzzles if each.number == number]
        if not found:
            last = kit.last_puzzle
            remedy = f"Give a number from 1 to {last}, or the puzzle's id." if last else "Give the puzzle's id."
            raise refuse(f"No booklet of {kit.first} has a puzzle {number}.", remedy)
        if len(found) > 1:
            remedy = f"Give its id: {found[0].id} in the earlier booklet, or {found[-1].id} in the later one."
            raise refuse(f"Two of your booklets have a puzzle {number}.", remedy)
        return found[0].id

    def check(self, puzzles: Iterable[FaceUp], numbers: Iterable[int]) -> None:
        """Refuses cards that the named kit lacks. With no kit named, it only warns of those that the kit at hand lacks.

        `numbers` are those of the Verification cards.
        """
        criteria = {card.number for face_up in puzzles for cards in face_up for card in cards}
        if self._limit and (lacking := _lacking(self._limit.cards, criteria, numbers)):
            remedy = "'printkit build top-up' makes all that a kit lacks, and 'printkit reprint' single cards."
            raise refuse(f"This can't be played with {self._limit.first}, which lacks {lacking}.", remedy)
        if self._limit or not self._warn:
            return
        with suppress(InputError):  # a kit that the user hasn't named is no reason to stop
            kit = self.source if isinstance(self.source, Box) else _kit_at_hand()
            if kit and (lacking := _lacking(kit.cards, criteria, numbers)):
                remedy = f'To go by the cards that it has, add --kit "{kit.first.home}".'
                self._warn(Problem(f"This goes beyond {kit.first}, which lacks {lacking}.", remedy))


def _kit_at_hand() -> Box | None:
    return open_box(None) if is_a_kit(path_of_kit(None)) else None


def _lacking(owned: Catalog, criteria: Iterable[int], numbers: Iterable[int]) -> str:
    lacking = {
        "criteria card": sorted(set(criteria) - owned.by_number.keys()),
        "Verification card": sorted(set(numbers) - owned.by_verification_number.keys()),
    }
    return " and ".join(_named(noun, cards) for noun, cards in lacking.items() if cards)


def _named(noun: str, cards: list[int]) -> str:
    more = ", ..." if len(cards) > _CARDS_NAMED else ""
    return f"{counted(len(cards), noun)} ({', '.join(map(str, cards[:_CARDS_NAMED]))}{more})"


def _groups(typed: Cards, what: str) -> list[list[int]]:
    """Reads numbers that are typed like '3,7,10,14', '3 7 10 14' or '5+16,1+14'."""
    if not isinstance(typed, str):
        return [[each] if isinstance(each, int) else list(each) for each in typed]
    text = re.sub(r" *[+/&] *", "+", plain(typed)[:400].strip(" []()\"'"))
    groups = [entry.split("+") for entry in re.split(r"[\s,;-]+", text) if entry]
    if not all(re.fullmatch("[0-9]{1,6}", each) for group in groups for each in group):
        raise refuse(
            f"{quoted(typed)} is not a list of {what}.", "Write whole numbers with commas between, like 3,7,10,14."
        )
    return [list(map(int, group)) for group in groups]


def _typed_puzzle(
    cards: Cards, numbers: Numbers | None, typed_mode: str | None, catalog: Catalog
) -> tuple[list[tuple[CriteriaCard, ...]], Mode, Puzzle | None]:
    groups = _groups(cards, "cards")
    likely: Mode = "extreme" if any(len(group) > 1 for group in groups) else "classic"
    mode = choose(typed_mode or likely, MODES, "mode")
    face_up = face_up_cards(catalog, groups, mode)
    if numbers is None:
        return face_up, mode, None
    in_a_row = [each for group in _groups(numbers, "numbers") for each in group]
    return face_up, mode, published_puzzle(catalog, face_up, in_a_row, mode)


def _several(numbers: int | Iterable[int] | None) -> list[int]:
    return [numbers] if isinstance(numbers, int) else list(dict.fromkeys(numbers or ()))


def _difficulties(typed: int | str | tuple[int, int]) -> range:
    text = "-".join(map(str, typed)) if isinstance(typed, tuple | list) else plain(str(typed))
    found = re.fullmatch(r" *([0-9]{1,2})(?: *(?:-|\.\.|to) *([0-9]{1,2}))? *", text)
    span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else None
    if not span or not span[-1]:
        raise refuse(
            f"{quoted(text)} is not a difficulty that printkit can deal.",
            "Give a number of questions from 1 up, or a range: 3-5.",
        )
    return span


def new_puzzles(
    *,
    verifiers: int = 4,
    level: str | None = None,
    mode: str = "classic",
    count: int = 1,
    seed: int | None = None,
    code: str | int | None = None,
    with_card: int | Iterable[int] | None = None,
    without_card: int | Iterable[int] | None = None,
    difficulty: int | str | tuple[int, int] | None = None,
    reveal: bool = False,
    layout: DeckSource = "default",
    kit: KitName = None,
    progress: Listener = silent,
    warn: Warn = None,
) -> list[RatedPuzzle]:
    """Deals different puzzles, none from a kit's booklets, and returns a `RatedPuzzle` for each.

    The level is standard, unless a card or the difficulty that you ask for needs hard.
    """
    if verifiers not in VERIFIER_COUNTS:
        raise refuse(f"A puzzle can't have {verifiers} verifiers.", "Ask for 4, 5 or 6.")
    if not 1 <= count <= limits.PUZZLES:
        raise refuse(f"Can't deal {count} puzzles.", f"Ask for 1 to {limits.PUZZLES}.")
    cards = CardsInPlay(layout, kit, warn)
    catalog = cards.to_deal_from()
    if kit is not None:
        cards.check([[tuple(map(cards.known.card, _several(with_card)))]], ())
    wanted = [catalog.card(number) for number in _several(with_card)]
    unwanted = [cards.known.card(number).number for number in _several(without_card)]
    if both := [card for card in wanted if card.number in unwanted]:
        raise refuse(f"Card {both[0].number} is asked for, and ruled out too.", "Drop one of the two.")
    span = None if difficulty is None else _difficulties(difficulty)
    is_hard = any(card.level == "hard" for card in wanted) or bool(span and span[0] > _STANDARD_DIFFICULTY)
    chosen_level = choose(level or ("hard" if is_hard else "standard"), LEVELS, "level")
    index = None if code is None else parse_code(code)
    numbers = tuple(card.number for card in wanted)
    request = Request(verifiers, chosen_level, choose(mode, MODES, "mode"), index, numbers, span)
    dealer = Dealer(
        catalog,
        request,
        Chance("puzzles", secrets.randbits(64) if seed is None else seed),
        lambda card: card.number not in unwanted,
        cards.box.played,
    )
    dealt = []
    for done in range(count):
        progress(said("progress_dealing").english, done, count)
        dealt.append(dealer.deal())
    cards.check([each.face_up for each, _ in dealt], [number for each, _ in dealt for number in each.numbers])
    rated: list[RatedPuzzle] = []
    for puzzle, rating in dealt:
        progress(said("progress_rating").english, len(rated), count)
        rated.append(summarize(rating, puzzle, reveal))
    return rated


def show_puzzle(
    id: str | int, *, reveal: bool = False, layout: DeckSource = "default", kit: KitName = None, warn: Warn = None
) -> RatedPuzzle:
    """Sets up and rates a puzzle.

    `id` is its id, its number in a kit's booklets, or pasted text: a link, a shared result, or a setup from the
    publisher's site.
    """
    cards = CardsInPlay(layout, kit, warn)
    puzzle = cards.puzzle(id)
    cards.check([puzzle.face_up], puzzle.numbers)
    return summarize(Rating(puzzle.face_up, puzzle.mode), puzzle, reveal)


def rate_puzzle(
    cards: Cards,
    numbers: Numbers | None = None,
    *,
    mode: str | None = None,
    reveal: bool = False,
    layout: DeckSource = "default",
    kit: KitName = None,
    warn: Warn = None,
) -> RatedPuzzle:
    """Rates any puzzle. Unless it is given, the mode is Extreme if the cards come in pairs, and else Classic.

    `cards` may also be all that `show_puzzle` takes as text.
    """
    if isinstance(cards, str) and numbers is None and re.search("[A-Za-z].*[0-9]|[0-9][A-Z]", cards, re.DOTALL):
        return show_puzzle(cards, reveal=reveal, layout=layout, kit=kit, warn=warn)
    in_play = CardsInPlay(layout, kit, warn)
    face_up, chosen_mode, puzzle = _typed_puzzle(cards, numbers, mode, in_play.known)
    in_play.check([face_up], puzzle.numbers if puzzle else ())
    rating = Rating(face_up, chosen_mode)
    if not rating.setups.count:
        raise refuse(
            "These cards make no valid puzzle: no choice of options leaves one code and needs every verifier.",
            "Check the cards' numbers.",
        )
    rated = summarize(rating, puzzle, reveal)
    return replace(rated, solutions=solutions(rating)) if reveal and not puzzle else rated


def check_guess(
    guess: str | int,
    id: str | int | None = None,
    *,
    cards: Cards | None = None,
    numbers: Numbers | None = None,
    mode: str | None = None,
    layout: DeckSource = "default",
    kit: KitName = None,
    warn: Warn = None,
) -> bool:
    """Tells whether a guess is the code of a puzzle, given by its id, its number, or its cards and numbers."""
    index = parse_code(guess)
    return _one_puzzle(id, cards, numbers, mode, CardsInPlay(layout, kit, warn)).code == index


def ask_verifier(
    verifier: str,
    proposal: str | int,
    id: str | int | None = None,
    *,
    cards: Cards | None = None,
    numbers: Numbers | None = None,
    mode: str | None = None,
    layout: DeckSource = "default",
    kit: KitName = None,
    warn: Warn = None,
) -> bool:
    """Tells whether the verifier with this letter shows a tick for a proposal."""
    index = parse_code(proposal)
    tables = _one_puzzle(id, cards, numbers, mode, CardsInPlay(layout, kit, warn)).tables
    by_letter = dict(zip(LETTERS, tables))
    letter = plain(verifier).strip().upper()
    if letter not in by_letter:
        raise refuse(f"This puzzle has no verifier {quoted(verifier)}.", f"Give a letter from A to {max(by_letter)}.")
    return bool(by_letter[letter] >> index & 1)


def _one_puzzle(
    id: str | int | None, cards: Cards | None, numbers: Numbers | None, mode: str | None, in_play: CardsInPlay
) -> Puzzle:
    puzzle = None
    if id is not None and cards is None and numbers is None:
        puzzle = in_play.puzzle(id)
    elif id is None and cards is not None:
        puzzle = _typed_puzzle(cards, numbers, mode, in_play.known)[2]
    if puzzle is None:
        raise refuse("This needs one puzzle.", "Give its id, or both --cards and --numbers.")
    in_play.check([puzzle.face_up], puzzle.numbers)
    return puzzle


def count_puzzles(
    layout: DeckSource = "default", *, kit: KitName = None, progress: Listener = silent, warn: Warn = None
) -> dict[int, Count]:
    """Counts every valid puzzle of a layout or a kit, and returns a `Count` for each number of verifiers."""
    in_play = CardsInPlay(layout, kit, warn)
    cards = in_play.listed.cards
    in_play.check([[cards]], ())
    if kit is not None:
        cards = tuple(
            replace(card, options=tuple(each for each in card.options if each.verification)) for card in cards
        )
    return Census(cards).count(telling(progress))
