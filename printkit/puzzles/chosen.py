"""This module reads a puzzle that a designer has picked: by its id, or by each card's option, as in 4a 9b 11c 14a."""

import re
from collections.abc import Sequence

from printkit.errors import quoted, refuse
from printkit.game.cards import Catalog, CriteriaCard, Option
from printkit.game.codes import LETTERS, OPTION_LETTERS, SYMBOLS, Mode, code_name, members
from printkit.puzzles import ids
from printkit.puzzles.published import face_up_cards
from printkit.puzzles.puzzle import Puzzle, Verifier, common, redundant
from printkit.spelling import plain

_CARD = r"(\d{1,3})(?:\.?([a-z])|\.(\d))?"
_CODES_SHOWN = 12
_EXAMPLE = "Write each card with its option's letter, as in 4a 9b 11c 14a. For Extreme, add the other card: 4a+16."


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
        raise refuse(f"{quoted(typed)} is no valid puzzle, since no code survives.", remedy)
    if len(codes) > 1:
        shown = f"{', '.join(codes[:_CODES_SHOWN])}{' ...' if codes[_CODES_SHOWN:] else ''}"
        raise refuse(f"{quoted(typed)} is no valid puzzle, since {len(codes)} codes survive: {shown}.", remedy)
    if spare := redundant(puzzle.tables):
        names = " or ".join(f"{LETTERS[at]} (card {puzzle.verifiers[at].cards[0].number})" for at in spare)
        raise refuse(f"{quoted(typed)} is no valid puzzle, since verifier {names} is redundant.", remedy)
