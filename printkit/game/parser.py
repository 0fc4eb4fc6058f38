"""This module parses a rule, and checks that numbers and tests each stand where they belong."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from printkit import limits
from printkit.errors import InputError
from printkit.game.codes import DIGITS
from printkit.game.syntax import BINDING, COMPARISONS, Node, unparse
from printkit.game.tokens import Token, mistake, tokenize
from printkit.game.vocabulary import CODE_TESTS, CODE_WORDS, FUNCTIONS, PROPERTIES, TALLIES

_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_BARE = {"min": "smallest", "max": "largest"}
_MOST_TOKENS = 120  # also bounds the depth of a chain such as 1+1+1+...
_RELATIONS = (*COMPARISONS, "in", "is", "not", "between", "divisible", "multiple")
Names = Mapping[str, Node]  # the expressions that a deck has named


def parse_expression(text: str, names: Names) -> Node:
    """Parses a number or a test."""
    parser = _Parser(text, names)
    node = parser.expression()
    parser.finish()
    return node


def parse_test(rule: str, names: Names | None = None) -> Node:
    parser = _Parser(rule, names or {})
    node = parser.expression()
    parser.finish()
    return parser.test(node)


def parse_sides(text: str, names: Names | None = None) -> tuple[Node, Node]:
    """Parses the two numbers of `compare: triangle + square with 6`."""
    parser = _Parser(text, names or {})
    left = parser.number(parser.expression(BINDING["+"]))
    if not parser.take("with", ","):
        raise parser.unexpected("'with'", "Write both sides, such as: triangle + square with 6.")
    right = parser.number(parser.expression(BINDING["+"]))
    parser.finish()
    return left, right


def _binding_after_a_value(text: str) -> int:
    """Returns how tightly a token binds the value before it, or -1 if it ends the expression."""
    if text in _RELATIONS:
        return BINDING["compare"]
    if text == "if":
        return -1
    return BINDING.get(text, -1)


class _Parser:
    def __init__(self, rule: str, names: Names) -> None:
        self.rule = rule
        self.names = names
        self.tokens = tokenize(rule, names)
        self.position = 0
        self.depth = 0
        self.counting = ""  # the tally that this stands in
        if len(self.tokens) > _MOST_TOKENS:
            raise mistake(rule, self.tokens[_MOST_TOKENS].offset, "The rule is too long for a card.", "Shorten it.")

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    def take(self, *texts: str) -> Token | None:
        if self.next.text not in texts:
            return None
        self.position += 1
        return self.tokens[self.position - 1]

    def unexpected(self, wanted: str, remedy: str) -> InputError:
        found = f"found '{self.next.text}'" if self.next.text else "the rule ends"
        return mistake(self.rule, self.next.offset, f"Expected {wanted}, but {found}.", remedy)

    def finish(self) -> None:
        if self.next.text:
            raise self.unexpected(
                "the end of the rule", "Join the parts with a sign, 'and' or 'or', and match the brackets."
            )

    def test(self, node: Node) -> Node:
        if not node.is_test:
            message = "This is a number, where a yes or no belongs."
            raise mistake(self.rule, node.offset, message, "Compare it with something, such as: triangle + square < 6.")
        return node

    def number(self, node: Node) -> Node:
        if node.is_test:
            message = "This is a yes or no, where a number belongs."
            raise mistake(
                self.rule, node.offset, message, "Join tests with 'and' or 'or', or count them: count(digit > 3)."
            )
        return node

    def expression(self, floor: int = 0) -> Node:
        self.depth += 1
        if self.depth > 2 * limits.NESTING:
            raise mistake(self.rule, self.next.offset, "The rule is nested too deeply.", "Use fewer brackets.")
        left = self.prefixed()
        while True:
            if _binding_after_a_value(self.next.text) < floor:
                break
            left = self.relation(left) if self.next.text in _RELATIONS else self.operation(left)
        self.depth -= 1
        return left

    def operation(self, left: Node) -> Node:
        kind = self.next.text
        self.position += 1
        parts = (left, self.expression(BINDING["negate"] if kind == "^" else BINDING[kind] + 1))
        for part in parts:
            if kind in ("and", "or", "xor"):
                self.test(part)
            elif kind != "+":  # tests may be added up, as ones and zeros
                self.number(part)
        return Node(kind, parts, offset=left.offset)

    def relation(self, left: Node) -> Node:
        if self.next.text in COMPARISONS:
            parts = [left]
            signs = []
            while sign := self.take(*COMPARISONS):
                signs.append(sign.text)
                parts.append(self.expression(BINDING["+"]))
            if not (all(part.is_test for part in parts) and signs in (["=="], ["!="])):
                parts = [self.number(part) for part in parts]
            return Node("compare", tuple(parts), signs=tuple(signs), offset=left.offset)
        self.take("is")
        negated = self.take("not")
        node = self.quality(self.number(left))
        return Node("not", (node,), offset=left.offset) if negated else node

    def operand(self) -> Node:
        return self.number(self.expression(BINDING["+"]))

    def quality(self, left: Node) -> Node:
        """Parses what follows 'is'."""
        if quality := self.take(*PROPERTIES):
            return Node(quality.text, (left,), offset=left.offset)
        if left.kind == "code" and (shape := self.take(*CODE_TESTS)):
            return Node(shape.text, offset=left.offset)
        if word := self.take("divisible", "multiple"):
            if not self.take("by", "of"):
                raise self.unexpected("'by'" if word.text == "divisible" else "'of'", "Write: sum is divisible by 3.")
            remainder = Node("%", (left, self.operand()), offset=left.offset)
            return Node("compare", (remainder, Node("number")), signs=("==",), offset=left.offset)
        if self.take("between"):
            return self.span(left, "and", "sum between 7 and 9")
        if self.take("in"):
            if self.next.text not in _CLOSERS:
                return self.span(left, "..", "circle in 2..4, or circle in {1, 5}")
            return Node(
                "in", (left, *(each for run in self.listed(self.run) for each in run.parts)), offset=left.offset
            )
        if self.next.text in ("largest", "smallest", "min", "max"):
            raise self.ties(left, is_largest=self.next.text in ("largest", "max"))
        raise self.unexpected("even, odd, prime, in, between or divisible by", "To compare, write == or !=.")

    def span(self, middle: Node, separator: str, example: str) -> Node:
        """Parses a range, of which both ends count."""
        low = self.operand()
        if not self.take(separator):
            raise self.unexpected(f"'{separator}'", f"Write it like: {example}.")
        return Node(
            "compare", (low, middle, self.operand()), signs=("<=", "<="), offset=middle.offset, shorthand="between"
        )

    def run(self) -> Node:
        """Parses one member of a set, or several as in 1..3."""
        first = self.number(self.expression())
        if not (dots := self.take("..")):
            return Node("in", (first,))
        last = self.operand()
        if not (first.kind == last.kind == "number" and 0 < last.value - first.value < _MOST_TOKENS / 4):
            raise mistake(self.rule, dots.offset, "In a set, a range is a short run of numbers.", "Write: x in 2..4.")
        return Node("in", tuple(Node("number", value=each) for each in range(first.value, last.value + 1)))

    def ties(self, left: Node, is_largest: bool) -> InputError:
        word, strictly = ("largest", "> max") if is_largest else ("smallest", "< min")
        others = "others" if left.kind == "digit" else ", ".join(each for each in DIGITS if each != left.kind)
        remedy = f"If they do, write: {unparse(left)} == {word}. If not: {unparse(left)} {strictly}({others})."
        return mistake(self.rule, self.next.offset, f"Do ties count for '{word}'?", remedy)

    def listed(self, item: Callable[[], Node]) -> list[Node]:
        opener = self.take(*_CLOSERS)
        if not opener:
            raise self.unexpected("a bracket", "Write it like even(triangle), or circle in {1, 5}.")
        items = [item()]
        while self.take(","):
            items.append(item())
        if not self.take(_CLOSERS[opener.text]):
            raise self.unexpected(f"'{_CLOSERS[opener.text]}'", "Close the bracket.")
        return items

    def prefixed(self) -> Node:
        token = self.next
        if self.take("not"):
            return Node("not", (self.test(self.expression(BINDING["not"])),), offset=token.offset)
        if self.take("-"):
            return Node("negate", (self.number(self.expression(BINDING["negate"])),), offset=token.offset)
        if self.take("if"):
            return self.promise(token)
        if self.take("|"):
            inside = self.operand()
            if not self.take("|"):
                raise self.unexpected("'|'", "Close the bars, as in |triangle - circle|.")
            return Node("abs", (inside,), offset=token.offset)
        if self.take(*self.names):
            return self.named(token)
        if self.take("otherwise"):
            raise mistake(self.rule, token.offset, "'otherwise' stands alone.", "Make it an option: - rule: otherwise.")
        if self.take("left", "right"):
            if self.counting != "neighbors":
                remedy = "Write it like: neighbors(left < right) == 2."
                raise mistake(self.rule, token.offset, f"'{token.text}' belongs within neighbors(...).", remedy)
            return Node(token.text, offset=token.offset)
        if token.text == "(":
            return self.only(self.listed(self.expression), token)
        if token.text.isdigit():
            self.position += 1
            return Node("number", value=int(token.text), offset=token.offset)
        if self.take(*DIGITS, *CODE_WORDS, "digit"):
            if self.next.text == "(":
                raise self.unexpected("a sign", f"'{token.text}' takes no brackets. To multiply, write *.")
            return Node(token.text, offset=token.offset)
        if self.take("none"):
            return Node("not", (self.call(token._replace(text="any")),), offset=token.offset)
        if self.take(*FUNCTIONS):
            return self.call(token)
        raise self.unexpected("a digit, a number or a word", "A whole rule looks like: triangle + square < 6.")

    def promise(self, token: Token) -> Node:
        parts = [self.test(self.expression())]
        self.take(",")
        if not self.take("then"):
            raise self.unexpected("'then'", "Write it like: if triangle > 3 then circle is even.")
        parts.append(self.test(self.expression()))
        if self.take("else", "otherwise"):
            parts.append(self.test(self.expression()))
        return Node("if", tuple(parts), offset=token.offset)

    def named(self, token: Token) -> Node:
        node = self.names[token.text]
        if self.counting and any(each.kind in TALLIES for each in node.walk()):
            raise mistake(
                self.rule, token.offset, "A count can't stand inside a count.", "Use 'repeats' or 'distinct'."
            )
        return replace(node, offset=token.offset)

    def only(self, items: list[Node], token: Token) -> Node:
        if len(items) > 1:
            raise mistake(self.rule, items[1].offset, f"'{token.text}' takes one thing.", "Remove this one.")
        return items[0]

    def call(self, token: Token) -> Node:
        if token.text in _BARE:
            if self.next.text != "(":
                return Node(_BARE[token.text], offset=token.offset)
            return Node(token.text, tuple(self.listed(self.extreme_part)), offset=token.offset)
        if token.text not in TALLIES:
            return Node(token.text, (self.number(self.only(self.listed(self.expression), token)),), offset=token.offset)
        if self.counting:
            raise mistake(
                self.rule, token.offset, "A count can't stand inside a count.", "Use 'repeats' or 'distinct'."
            )
        self.counting = token.text
        condition = self.only(self.listed(self.expression if token.text == "neighbors" else self.condition), token)
        self.counting = ""
        return Node(token.text, (self.test(condition),), offset=token.offset)

    def extreme_part(self) -> Node:
        if not self.counting and (token := self.take("others")):
            return Node("others", offset=token.offset)
        return self.number(self.expression())

    def condition(self) -> Node:
        """Parses what is counted, where count(3) is short for count(digit == 3)."""
        digit = Node("digit", offset=self.next.offset)
        if self.next.text in PROPERTIES and self.tokens[self.position + 1].text == ")":
            self.position += 1
            return Node(self.tokens[self.position - 1].text, (digit,), offset=digit.offset)
        node = self.expression()
        if node.is_test:
            return node
        return Node("compare", (digit, node), signs=("==",), offset=node.offset, shorthand="count of a value")
