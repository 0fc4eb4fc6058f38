"""The tree of a rule, and its plain spelling."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Literal

from printkit.game.codes import DIGITS, Digit
from printkit.game.vocabulary import DIGIT_TALLIES, FUNCTIONS, PAIR_TALLIES, VOCABULARY

COMPARISONS = ("<", "<=", "==", "!=", ">=", ">")
_OPPOSITES = {"<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<="}
BINDING = {
    "if": 0, "xor": 1, "or": 1, "and": 2, "not": 3, "compare": 4, "in": 4,
    "+": 5, "-": 5, "*": 6, "/": 6, "//": 6, "%": 6, "negate": 7, "^": 8,
}  # fmt: skip
ATOM = 9
# Ways of typing that the tree alone would hide, and that a reader could take in another sense.
Shorthand = Literal[
    "between", "count of a value", "two in brackets", "is a shape", "is not", "any two", "middle", "mod", "+-"
]  # fmt: skip
_TESTS = {"if", "xor", "or", "and", "not", "compare", "in", "otherwise"}


@dataclass(frozen=True)
class Node:
    """A word of the vocabulary, a sign, a digit, a placeholder such as `digit`, a "number" or a "compare".

    A "compare" has one of its `signs` between each two parts. A "decimal" is a number with a point in its `figures`.
    """

    kind: str
    parts: tuple[Node, ...] = ()
    value: int = 0
    signs: tuple[str, ...] = ()
    figures: str = ""
    offset: int = field(default=0, compare=False)
    shorthand: Shorthand | None = field(default=None, compare=False)
    is_bracketed: bool = field(default=False, compare=False)  # as it was typed

    @property
    def is_test(self) -> bool:
        word = VOCABULARY.get(self.kind)
        return word.is_test if word else self.kind in _TESTS

    @property
    def binding(self) -> int:
        return BINDING.get(self.kind, ATOM)

    def needs_brackets(self, index: int) -> bool:
        """Tells whether the part at `index` would read differently without brackets."""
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

    def rewritten(self, change: Callable[[Node], Node]) -> Node:
        """Returns the tree with a change made to each node, the innermost first."""
        return change(replace(self, parts=tuple(part.rewritten(change) for part in self.parts)))


def number(value: int) -> Node:
    return Node("number", value=value)


def compared(left: Node, sign: str, right: Node) -> Node:
    return Node("compare", (left, right), signs=(sign,), offset=left.offset)


def free_word(node: Node) -> Node | None:
    """Returns the first `digit` or `others` that no count() gives a meaning."""
    if node.kind in ("digit", "others"):
        return node
    if node.kind in DIGIT_TALLIES:
        return None
    return next((found for part in node.parts if (found := free_word(part))), None)


def has_a_free_pair(node: Node) -> bool:
    """Tells whether `left` or `right` stands outside a tally of pairs, as they do in sum(any two)."""
    if node.kind in PAIR_TALLIES:
        return False
    return node.kind in ("left", "right") or any(map(has_a_free_pair, node.parts))


def with_pairs_bound(node: Node) -> Node:
    """Returns the rule in which the innermost test around each sum(any two) asks about some two digits."""
    if not has_a_free_pair(node):
        return node
    inner = replace(node, parts=tuple(map(with_pairs_bound, node.parts)))
    if inner.is_test and has_a_free_pair(inner):
        return Node("any_two", (inner,), offset=node.offset)
    return inner


def counted_value(tally: Node) -> Node | None:
    """Returns the value in a tally such as count(3). In a short form, `digit` there means the option's own digit."""
    test = tally.parts[0]
    return test.parts[1] if test.shorthand == "count of a value" else None


def varies_by_digit(node: Node) -> bool:
    """Tells whether a short form makes another rule of this for each digit."""
    return for_digit(node, DIGITS[0]) != node


def for_digit(node: Node, digit: Digit) -> Node:
    """Returns the rule with `digit` standing for one digit, and `others` for the rest."""
    if node.kind == "digit":
        return replace(node, kind=digit)
    if node.kind in DIGIT_TALLIES:
        (test,) = node.parts
        value = counted_value(node)
        if value is None:
            return node
        return replace(node, parts=(replace(test, parts=(test.parts[0], for_digit(value, digit))),))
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
        return node.figures or node.kind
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


def negated(node: Node) -> Node:
    """Returns the opposite of a test, in as few words as it can."""
    if node.kind == "not":
        return node.parts[0]
    if len(node.signs) == 1:
        return replace(node, signs=(_OPPOSITES[node.signs[0]],))
    if node.kind in ("even", "odd") and node.parts[0].kind in (*DIGITS, "sum", "product"):  # which are whole numbers
        return replace(node, kind="odd" if node.kind == "even" else "even")
    return Node("not", (node,))


def all_of(tests: Iterable[Node]) -> Node:
    return reduce(lambda one, other: Node("and", (one, other)), tests)
