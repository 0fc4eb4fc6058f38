"""The tree of a rule, its vocabulary, and the way back to text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from printkit.game.codes import DIGITS, Digit

Property = Literal["even", "odd", "prime"]
NumberWord = Literal[
    "sum", "product", "smallest", "largest", "median", "range", "distinct", "repeats", "run", "run_up",
    "code", "average",
]  # fmt: skip
TestWord = Literal["ascending", "descending", "palindrome"]
Tally = Literal["count", "all", "any", "neighbors"]  # of the digits, or of the pairs of them, that meet a test
Function = Literal["abs", "min", "max", Tally, Property]
Operator = Literal["if", "xor", "or", "and", "not", "compare", "in", "+", "-", "*", "/", "//", "%", "negate", "^"]
Placeholder = Literal["digit", "others", "left", "right"]
NodeKind = Literal[Digit, NumberWord, TestWord, Function, Operator, Placeholder, "number", "otherwise"]
TALLIES: tuple[Tally, ...] = get_args(Tally)
PROPERTIES: tuple[Property, ...] = get_args(Property)
NUMBER_WORDS: tuple[NumberWord, ...] = get_args(NumberWord)
TEST_WORDS: tuple[TestWord, ...] = get_args(TestWord)
FUNCTIONS: tuple[Function, ...] = get_args(Function)
NODE_KINDS: dict[str, NodeKind] = {kind: kind for kind in get_args(NodeKind)}
COMPARISONS = ("<", "<=", "==", "!=", ">=", ">")
BINDING = {
    "if": 0, "xor": 1, "or": 1, "and": 2, "not": 3, "compare": 4, "in": 4,
    "+": 5, "-": 5, "*": 6, "/": 6, "//": 6, "%": 6, "negate": 7, "^": 8,
}  # fmt: skip
ATOM = 9
_TESTS = {"if", "xor", "or", "and", "not", "compare", "in", "all", "any", "otherwise", *PROPERTIES, *TEST_WORDS}


@dataclass(frozen=True)
class Node:
    """A "compare" has one sign between each two parts."""

    kind: NodeKind
    parts: tuple[Node, ...] = ()
    value: int = 0
    signs: tuple[str, ...] = ()
    offset: int = field(default=0, compare=False)

    @property
    def is_test(self) -> bool:
        return self.kind in _TESTS

    @property
    def binding(self) -> int:
        return BINDING.get(self.kind, ATOM)

    def needs_brackets(self, index: int) -> bool:
        """Whether part `index` would read differently without them."""
        part = self.parts[index]
        if self.kind in FUNCTIONS:
            return False
        if part.binding != self.binding:
            return part.binding < self.binding
        return index > 0 or self.kind in ("compare", "in", "negate", "if", "^") or "xor" in (self.kind, part.kind)

    def walk(self) -> Iterator[Node]:
        yield self
        for part in self.parts:
            yield from part.walk()


def free_word(node: Node) -> Node | None:
    """The first `digit` or `others` that no count() gives a meaning."""
    if node.kind in ("digit", "others"):
        return node
    if node.kind in TALLIES and node.kind != "neighbors":
        return None
    return next((found for part in node.parts if (found := free_word(part))), None)


def for_digit(node: Node, digit: Digit) -> Node:
    """The rule with `digit` standing for one digit, and `others` for the rest."""
    if node.kind == "digit":
        return replace(node, kind=digit)
    if node.kind in TALLIES and node.kind != "neighbors":
        return node
    parts: list[Node] = []
    for part in node.parts:
        if part.kind == "others":
            parts += [replace(part, kind=other) for other in DIGITS if other != digit]
        else:
            parts.append(for_digit(part, digit))
    return replace(node, parts=tuple(parts))


def unparse(node: Node) -> str:
    parts = [f"({unparse(part)})" if node.needs_brackets(i) else unparse(part) for i, part in enumerate(node.parts)]
    if node.kind == "number":
        return str(node.value)
    if not parts:
        return node.kind
    if node.kind in FUNCTIONS:
        return f"{node.kind}({', '.join(parts)})"
    if node.kind == "compare":
        return parts[0] + "".join(f" {sign} {part}" for sign, part in zip(node.signs, parts[1:]))
    if node.kind == "in":
        return f"{parts[0]} in {{{', '.join(parts[1:])}}}"
    if node.kind == "if":
        return " ".join(f"{word} {part}" for word, part in zip(("if", "then", "else"), parts))
    if node.kind in ("not", "negate"):
        return ("not " if node.kind == "not" else "-") + parts[0]
    return f" {node.kind} ".join(parts)
