"""Puzzle ids. An id holds the whole puzzle, so it needs no database and outlives the dealer.

Version 1 is the character '1', a number in base 32, three characters of hash, and a check character. The number holds
the mode, the symbol, the cards, and each verifier's option. The hash covers those and the cards' truth tables, and
masks the options. Printed booklets depend on every detail here.
"""

import math
import re

from printkit.chance import digest
from printkit.errors import InputError, quoted, refuse
from printkit.game.cards import Catalog, CriteriaCard
from printkit.game.codes import MODES, SYMBOLS, VERIFIER_COUNTS, Mode, Symbol
from printkit.puzzles.puzzle import FaceUp, Puzzle, Verifier, common
from printkit.spelling import plain

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: nothing to mistake for 0 or 1
_VERSION = 1
_HASH_CHARACTERS = 3
_HASHES = 1 << (5 * _HASH_CHARACTERS)
_CARD_RANGES = (48, 199)
_LONGEST = 40
# A letter, and then the number of verifiers. Ours are longer.
_PUBLISHERS = re.compile("[A-Z1][4-6][0-9A-Z]{2,5}|[A-Z][4-6][0-9A-Z]{6}")


def _check(values: list[int]) -> int:
    """Returns the check character, a polynomial over GF(32). It catches any one wrong character, and any two neighbors
    swapped.
    """
    check = 1
    for value in values:
        check = ((check ^ value) << 1) ^ (0b100101 if (check ^ value) & 16 else 0)
    return check


def _hash(mode: Mode, symbol: Symbol, face_up: FaceUp, picks: list[int]) -> int:
    cards = [f"{card.number}:{','.join(f'{table:x}' for table in card.tables)}" for each in face_up for card in each]
    return digest("id", mode, symbol, *cards, *picks) % _HASHES


def _base32(number: int, least: int = 1) -> list[int]:
    return [number >> (5 * place) & 31 for place in reversed(range(max(least, math.ceil(number.bit_length() / 5))))]


def encode(puzzle: Puzzle) -> str:
    face_up = [verifier.cards for verifier in puzzle.verifiers]
    options = [[option for card in cards for option in card.options] for cards in face_up]
    picks = [
        next(i for i, option in enumerate(each) if option is verifier.option)
        for each, verifier in zip(options, puzzle.verifiers)
    ]
    hashed = _hash(puzzle.mode, puzzle.symbol, face_up, picks)
    numbers = [card.number for cards in face_up for card in cards]
    wide = max(numbers) > _CARD_RANGES[0]
    fields = [
        (MODES.index(puzzle.mode), len(MODES)),
        (VERIFIER_COUNTS.index(len(face_up)), len(VERIFIER_COUNTS)),
        (SYMBOLS.index(puzzle.symbol), len(SYMBOLS)),
        (int(wide), 2),
        *((number - 1, _CARD_RANGES[wide]) for number in numbers),
        *(
            ((pick + digest(hashed, index)) % len(each), len(each))
            for index, (pick, each) in enumerate(zip(picks, options))
        ),
    ]
    number = 0
    for value, radix in reversed(fields):
        number = number * radix + value
    values = [_VERSION, *_base32(number), *_base32(hashed, _HASH_CHARACTERS)]
    text = "".join(ALPHABET[value] for value in (*values, _check(values)))
    groups = math.ceil(len(text) / 5)
    return "-".join(text[len(text) * group // groups : len(text) * (group + 1) // groups] for group in range(groups))


def _bare(typed: str) -> str:
    return re.sub(r"[\s\-_.#\"']", "", plain(typed)).upper().translate(str.maketrans("OIL", "011"))


def is_whole(typed: str) -> bool:
    """Tells whether a text has an id's characters, its length and the right check character."""
    values = list(map(ALPHABET.find, _bare(typed)))
    return _HASH_CHARACTERS + 4 < len(values) <= _LONGEST and -1 not in values and _check(values[:-1]) == values[-1]


def _characters(typed: str) -> list[int]:
    if _PUBLISHERS.fullmatch(_bare(typed)) or re.match(r"\s*#\s*[A-HJKM-Z]", plain(typed).upper()):
        raise refuse(
            f"{quoted(typed)} looks like one of the publisher's ids, which only their site can look up.",
            "Set the puzzle up there, and paste its whole setup here in quotes. Or give --cards and --numbers.",
        )
    if not is_whole(typed):
        remedy = "Check it character by character. For a published puzzle, paste its whole setup in quotes."
        raise refuse(f"The id {quoted(typed)} has a typing mistake.", remedy)
    values = list(map(ALPHABET.index, _bare(typed)))
    if values[0] != _VERSION:
        raise refuse(
            f"The id {quoted(typed)} is of version {values[0]}, which this printkit doesn't know.", "Update printkit."
        )
    return values


def decode(typed: str, catalog: Catalog) -> Puzzle:
    values = _characters(typed)
    number, hashed = divmod(sum(value << (5 * place) for place, value in enumerate(reversed(values[1:-1]))), _HASHES)

    def take(radix: int) -> int:
        nonlocal number
        number, value = divmod(number, radix)
        return value

    mode = MODES[take(len(MODES))]
    count = VERIFIER_COUNTS[take(len(VERIFIER_COUNTS))]
    symbol = SYMBOLS[take(len(SYMBOLS))]
    card_range = _CARD_RANGES[take(2)]
    face_up: list[tuple[CriteriaCard, ...]] = [
        tuple(catalog.card(take(card_range) + 1) for _ in range(2 if mode == "extreme" else 1)) for _ in range(count)
    ]
    options = [[option for card in cards for option in card.options] for cards in face_up]
    picks = [(take(len(each)) - digest(hashed, index)) % len(each) for index, each in enumerate(options)]
    puzzle = Puzzle(
        mode, symbol, tuple(Verifier(cards, each[pick]) for cards, each, pick in zip(face_up, options, picks))
    )
    if (
        number
        or hashed != _hash(mode, symbol, face_up, picks)
        or common(puzzle.tables).bit_count() != 1
        or len(puzzle.numbers) < count
    ):
        raise _edited(typed)
    return puzzle


def _edited(typed: str) -> InputError:
    return refuse(
        f"The id {quoted(typed)} doesn't fit these decks: one of its cards has been edited since, or it is mistyped.",
        "Name the --layout or the --kit that it was made with.",
    )
