"""The codes, and truth tables over them. Bit i of a table is set where code i passes."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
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


@dataclass(frozen=True)
class CodeSpace:
    digits: tuple[Digit, ...]
    values: range

    @cached_property
    def codes(self) -> tuple[Code, ...]:
        return tuple(itertools.product(self.values, repeat=len(self.digits)))

    @cached_property
    def size(self) -> int:
        return len(self.codes)

    @cached_property
    def everything(self) -> Table:
        return (1 << self.size) - 1

    @property
    def rows(self) -> int:
        return len(self.values)

    @property
    def columns(self) -> int:
        return self.size // self.rows

    def name(self, index: int) -> str:
        return "".join(map(str, self.codes[index]))

    def parse(self, typed: str | int) -> int:
        """The index of a code typed as 241, 2-4-1 or 2 4 1."""
        digits = re.sub(r"[\s\-,./_\"']", "", plain(str(typed)))
        code = tuple(map(int, digits)) if digits.isascii() and digits.isdigit() else ()
        if code not in self.codes:
            raise refuse(
                f"{quoted(typed)} is no code.",
                f"Type {len(self.digits)} digits from {self.values[0]} to {self.values[-1]}, such as 241.",
            )
        return self.codes.index(code)


SPACE = CodeSpace(get_args(Digit), range(1, 6))
SYMBOLS: tuple[Symbol, ...] = get_args(Symbol)
LETTERS = "ABCDEF"
OPTION_LETTERS = "abcdefghi"
VERIFIER_COUNTS = (4, 5, 6)
QUESTIONS_PER_ROUND = 3
LEVELS: tuple[Level, ...] = get_args(Level)
MODES: tuple[Mode, ...] = get_args(Mode)


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


@cache
def cell_order(order: CellOrder, seed: int) -> tuple[int, ...]:
    """For each code, its cell in the grid, counted along the rows. Printed boxes depend on this."""
    cells = range(SPACE.size)
    return tuple(Chance("grid", seed).shuffled(cells) if order == "scrambled" else cells)
