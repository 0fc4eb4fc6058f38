"""The codes, and truth tables over them. Bit i of a table is set where code i passes.

A code is always three digits of 1 to 5. The cards, the grid, the rule language and the puzzle ids all rely on that,
so the names below are there to be read, and not to be changed.
"""

import itertools
import re
from collections.abc import Iterator
from typing import Literal, get_args

from printkit.chance import Chance
from printkit.errors import quoted, refuse
from printkit.spelling import plain

Code = tuple[int, ...]
Table = int
Digit = Literal["triangle", "square", "circle"]
Symbol = Literal["lozenge", "pound", "slash", "currency"]
Level = Literal["easy", "standard", "hard"]
Mode = Literal["classic", "extreme", "nightmare"]
CellOrder = Literal["bands", "scrambled"]


DIGITS: tuple[Digit, ...] = get_args(Digit)
VALUES = range(1, 6)
CODES: tuple[Code, ...] = tuple(itertools.product(VALUES, VALUES, VALUES))
CODE_COUNT = 125
EVERY_CODE: Table = (1 << CODE_COUNT) - 1
GRID_ROWS = 5
GRID_COLUMNS = 25
SYMBOLS: tuple[Symbol, ...] = get_args(Symbol)
LETTERS = "ABCDEF"
OPTION_LETTERS = "abcdefghi"
VERIFIER_COUNTS = (4, 5, 6)
QUESTIONS_PER_ROUND = 3
LEVELS: tuple[Level, ...] = get_args(Level)
MODES: tuple[Mode, ...] = get_args(Mode)


def code_name(index: int) -> str:
    """Returns a code as players write it, such as '241'."""
    return "".join(map(str, CODES[index]))


def parse_code(typed: str | int) -> int:
    """Returns the index of a code that was typed as 241, 2-4-1 or 2 4 1."""
    digits = re.sub(r"[\s\-,./_\"']", "", plain(str(typed)))
    if not re.fullmatch("[1-5]{3}", digits):
        raise refuse(f"{quoted(typed)} is not a code.", "Type 3 digits from 1 to 5, such as 241.")
    return CODES.index(tuple(map(int, digits)))


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def cell_order(order: CellOrder, seed: int) -> tuple[int, ...]:
    """Returns each code's cell in the grid, counted along the rows. Printed boxes depend on this."""
    cells = range(CODE_COUNT)
    return tuple(Chance("grid", seed).shuffled(cells) if order == "scrambled" else cells)
