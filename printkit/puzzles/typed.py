"""Puzzles as people type them: by their cards and numbers, or by each card's option, as in 4a 9b 11c 14a."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence

from printkit.errors import Problems, quoted, refuse
from printkit.game.cards import Catalog, CriteriaCard, Option
from printkit.game.codes import LETTERS, OPTION_LETTERS, SYMBOLS, VERIFIER_COUNTS, Mode, code_name, members
from printkit.puzzles import ids
from printkit.puzzles.puzzle import FaceUp, Puzzle, Verifier, common, is_valid, redundant
from printkit.spelling import plain

_RETYPE = "Check that number, and that the numbers are in the order of the verifiers."
_CARD = r"(\d{1,3})(?:\.?([a-z])|\.(\d))?"
_CODES_SHOWN = 12
_EXAMPLE = "Write each card with its option's letter, as in 4a 9b 11c 14a. For Extreme, add the other card: 4a+16."


def face_up_cards(catalog: Catalog, cards: Sequence[Sequence[int]], mode: Mode) -> list[tuple[CriteriaCard, ...]]:
    if len(cards) not in VERIFIER_COUNTS:
        raise refuse(f"A puzzle has 4 to 6 verifiers, and these cards make {len(cards)}.", "Write them like 3,7,10,14.")
    if any(len(each) != (2 if mode == "extreme" else 1) for each in cards):
        raise refuse(
            "Extreme has two cards for every verifier, and the other modes have one.",
            "Write Extreme like 5+16,1+14,9+13,3+18.",
        )
    number, uses = Counter(number for each in cards for number in each).most_common(1)[0]
    if uses > 1:
        raise refuse(f"Card {number} is listed twice.", "A puzzle uses each criteria card at most once.")
    face_up = [tuple(map(catalog.card, each)) for each in cards]
    return sorted(face_up, key=lambda each: each[0].number) if mode == "nightmare" else face_up


def published_puzzle(catalog: Catalog, face_up: FaceUp, numbers: Sequence[int], mode: Mode) -> Puzzle:
    if len(numbers) != len(face_up):
        raise refuse(
            f"There are {len(face_up)} verifiers and {len(numbers)} numbers.", "Give one number for each verifier."
        )
    problems = Problems()
    known = [catalog.symbol_of(number) for number in numbers if number in catalog.by_verification_number]
    symbol = Counter(known).most_common(1)[0][0] if known else SYMBOLS[0]
    everyone = [card for cards in face_up for card in cards]
    for letter, cards, number in zip(LETTERS, face_up, numbers):
        if number not in catalog.by_verification_number:
            problems.add(f"Verifier {letter}: no Verification card has the number {number}.", _RETYPE)
        elif not _option(catalog, everyone if mode == "nightmare" else cards, number):
            named = (
                "any of the cards" if mode == "nightmare" else f"card {' or '.join(str(card.number) for card in cards)}"
            )
            problems.add(f"Verifier {letter}: the number {number} doesn't fit {named}.", _RETYPE)
        elif catalog.symbol_of(number) != symbol:
            problems.add(
                f"Verifier {letter}: {number} is a {catalog.symbol_of(number)} number, "
                f"and the others are {symbol} numbers.",
                _RETYPE,
            )
    problems.raise_any()
    orders = itertools.permutations(face_up) if mode == "nightmare" else [tuple(face_up)]
    tries = ([(cards, _option(catalog, cards, number)) for cards, number in zip(order, numbers)] for order in orders)
    best = max(tries, key=lambda each: sum(option is not None for _, option in each))
    for letter, (_, option), number in zip(LETTERS, best, numbers):
        if option is None:
            raise refuse(
                f"Verifier {letter}: the number {number} fits only a card that another verifier needs.", _RETYPE
            )
    puzzle = Puzzle(mode, symbol, tuple(Verifier(tuple(cards), option) for cards, option in best if option))
    if not is_valid(puzzle.tables):
        raise refuse(f"These numbers make no valid puzzle. {_suspects(puzzle)}", _RETYPE)
    return puzzle


def _option(catalog: Catalog, cards: Sequence[CriteriaCard], number: int) -> Option | None:
    held = catalog.by_verification_number[number]
    fitting = [
        option for card in cards for option in card.options if option.verification and option.table == held.rule.table
    ]
    return next((option for option in fitting if option.verification == held), fitting[0] if fitting else None)


def _suspects(puzzle: Puzzle) -> str:
    tables = puzzle.tables
    letters = [
        LETTERS[index]
        for index, verifier in enumerate(puzzle.verifiers)
        if any(
            is_valid([*tables[:index], table, *tables[index + 1 :]]) for card in verifier.cards for table in card.tables
        )
    ]
    return (
        f"Verifier {' or '.join(letters)} doesn't fit the others." if letters else "More than one verifier doesn't fit."
    )


def is_by_id(typed: str) -> bool:
    return len(re.split(r"[\s,;]+", typed.strip())) == 1 or "-" in plain(typed)


def chosen_puzzle(typed: str, catalog: Catalog) -> Puzzle:
    return ids.decode(typed, catalog) if is_by_id(typed) else _by_options(typed, catalog)


def written(puzzle_cards: Sequence[Sequence[CriteriaCard]], options: Sequence[Option]) -> str:
    """Writes a choice of options in the form that `chosen_puzzle` reads."""

    def one(card: CriteriaCard, option: Option) -> str:
        return f"{card.number}{next((name for name, each in zip(OPTION_LETTERS, card.options) if each is option), '')}"

    return " ".join("+".join(one(card, option) for card in cards) for cards, option in zip(puzzle_cards, options))


def _by_options(typed: str, catalog: Catalog) -> Puzzle:
    words = re.split(r"[\s,;:]+", re.sub(r" *\+ *", "+", plain(typed).lower().strip()))
    is_nightmare = words[0] == "nightmare"
    groups = [[re.fullmatch(_CARD, each) for each in word.split("+")] for word in words[is_nightmare:]]
    if not all(all(group) and sum(bool(each and (each[2] or each[3])) for each in group) == 1 for group in groups):
        raise refuse(f"{quoted(typed)} is neither an id nor a choice of options.", _EXAMPLE)
    mode: Mode = "extreme" if len(groups[0]) > 1 else "classic"
    if is_nightmare:
        mode = "nightmare"
    face_up_cards(catalog, [[int(each[1]) for each in group if each] for group in groups], mode)
    verifiers = []
    for group in groups:
        found = [each for each in group if each]
        number, letter, digit = next(each.groups() for each in found if each[2] or each[3])
        card = catalog.card(int(number))
        index = ord(letter) - ord("a") if letter else int(digit) - 1
        if not 0 <= index < len(card.options):
            raise refuse(f"Card {number} has the options a to {OPTION_LETTERS[len(card.options) - 1]}.", _EXAMPLE)
        if card.options[index].verification is None:
            raise refuse(f"Option {number}{OPTION_LETTERS[index]} has no Verification card.", "Choose another.")
        cards = sorted((catalog.card(int(each[1])) for each in found), key=lambda each: each.number)
        verifiers.append(Verifier(tuple(cards), card.options[index]))
    puzzle = Puzzle(mode, SYMBOLS[0], tuple(verifiers))
    _check(puzzle, typed)
    return puzzle


def _check(puzzle: Puzzle, typed: str) -> None:
    remedy = "'printkit puzzle rate --cards ... --reveal' lists the choices that are valid."
    codes = [code_name(code) for code in members(common(puzzle.tables))]
    if not codes:
        raise refuse(f"{quoted(typed)} is not a valid puzzle, since no code survives.", remedy)
    if len(codes) > 1:
        shown = f"{', '.join(codes[:_CODES_SHOWN])}{' ...' if codes[_CODES_SHOWN:] else ''}"
        raise refuse(f"{quoted(typed)} is not a valid puzzle, since {len(codes)} codes survive: {shown}.", remedy)
    if spare := redundant(puzzle.tables):
        names = " or ".join(f"{LETTERS[at]} (card {puzzle.verifiers[at].cards[0].number})" for at in spare)
        raise refuse(f"{quoted(typed)} is not a valid puzzle, since verifier {names} is redundant.", remedy)
