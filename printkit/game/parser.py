"""This module parses a rule, and checks that numbers and tests each stand where they belong."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import reduce

from printkit import limits
from printkit.errors import InputError
from printkit.game.codes import DIGITS
from printkit.game.cursor import MOST_TOKENS, Cursor
from printkit.game.syntax import BINDING, COMPARISONS, Node, has_a_free_pair, unparse
from printkit.game.tokens import Token, mistake
from printkit.game.vocabulary import CODE_TESTS, CODE_WORDS, FUNCTIONS, PAIR_TALLIES, PROPERTIES, TALLIES

_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_BARE = {"min": "smallest", "max": "largest"}
_OF_SOME_DIGITS = {"sum": "+", "product": "*", "average": "+"}  # the words that may take brackets, and their signs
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


def _digit_equals(value: Node) -> Node:
    digit = Node("digit", offset=value.offset)
    return Node("compare", (digit, value), signs=("==",), offset=value.offset, shorthand="count of a value")


class _Parser(Cursor):
    def __init__(self, rule: str, names: Names) -> None:
        super().__init__(rule, names)
        self.names = names
        self.depth = 0
        self.counting = ""  # the tally that this stands in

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
                self.test(part, f"Write each side in full, as in: triangle == 5 {kind} square == 5.")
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
            return self.with_alternatives(Node("compare", tuple(parts), signs=tuple(signs), offset=left.offset))
        verb = self.take("is")
        negated = self.take("not")
        if verb and self.starts_a_value:
            parts = [self.number(left), self.operand()]
            is_equal = Node("compare", tuple(parts), signs=("!=" if negated else "==",), offset=left.offset)
            return self.with_alternatives(is_equal)
        node = self.quality(self.number(left))
        return Node("not", (node,), offset=left.offset) if negated else node

    @property
    def starts_a_value(self) -> bool:
        """Tells whether 'is' means 'equals' here. Before 'largest' it doesn't say whether ties count."""
        words = (*DIGITS, "digit", "left", "right", "median", "average", *self.names)
        return self.next.is_number or self.next.text in words

    def with_alternatives(self, comparison: Node) -> Node:
        """Parses the rest of 'triangle == 1, 3 or 5', if a list of bare values follows a comparison."""
        steps = 0
        while self.ahead(steps).text == "," and self.is_a_bare_value(steps + 1):
            steps += 2
        if comparison.parts[0].is_test or self.ahead(steps).text != "or" or not self.is_a_bare_value(steps + 1):
            return comparison
        while self.ahead(steps).text == "or" and self.is_a_bare_value(steps + 1):
            steps += 2
        first = self.next
        values = list(comparison.parts[1:])
        for _ in range(steps // 2):
            self.position += 1
            values.append(self.prefixed())
        one_of = Node("in", (comparison.parts[0], *values), offset=comparison.offset)
        if comparison.signs == ("==",):
            return one_of
        if comparison.signs == ("!=",):
            remedy = f"For none of them, write: {unparse(one_of).replace(' in {', ' not in {')}."
        else:
            remedy = "Write each side in full, as in: triangle < square or triangle < circle."
        raise mistake(self.rule, first.offset, "This list could be read in two ways.", remedy)

    def is_a_bare_value(self, steps: int) -> bool:
        """Tells whether a token further on is a number or a digit that no sign follows."""
        token = self.ahead(steps)
        is_last = _binding_after_a_value(self.ahead(steps + 1).text) < BINDING["compare"]
        return (token.is_number or token.text in DIGITS) and is_last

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
            if self.next.text == "code" and self.ahead(1).text != "..":
                return self.in_the_code(left)
            if self.next.text not in _CLOSERS:
                return self.span(left, "..", "circle in 2..4, or circle in {1, 5}")
            return Node(
                "in", (left, *(each for run in self.listed(self.run) for each in run.parts)), offset=left.offset
            )
        if self.next.text in ("largest", "smallest", "min", "max"):
            raise self.ties(left, is_largest=self.next.text in ("largest", "max"))
        raise self.unexpected("even, odd, prime, in, between or divisible by", "To compare, write == or !=.")

    def in_the_code(self, value: Node) -> Node:
        self.refuse_within_a_count(self.next)
        self.position += 1
        return Node("any", (_digit_equals(value),), offset=value.offset)

    def refuse_within_a_count(self, token: Token) -> None:
        if self.counting:
            remedy = "Use 'repeats' or 'distinct'."
            raise mistake(self.rule, token.offset, "A count can't stand inside a count.", remedy)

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
        if not (first.kind == last.kind == "number" and 0 < last.value - first.value < MOST_TOKENS / 4):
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
            if self.counting not in PAIR_TALLIES:
                message = f"'{token.text}' belongs within neighbors(...) or any two(...)."
                raise mistake(self.rule, token.offset, message, "Write it like: neighbors(left < right) == 2.")
            return Node(token.text, offset=token.offset)
        if token.text == "(":
            return self.only(self.listed(self.expression), token)
        if token.text.isdigit():
            self.position += 1
            return Node("number", value=int(token.text), offset=token.offset)
        if token.is_number:
            self.position += 1
            return Node("decimal", figures=token.text, offset=token.offset)
        if self.ahead(1).text == "(" and self.take(*_OF_SOME_DIGITS):
            return self.of_some_digits(token)
        if self.take(*DIGITS, *CODE_WORDS, "digit"):
            if self.next.text == "(":
                raise self.unexpected("a sign", f"'{token.text}' takes no brackets. To multiply, write *.")
            return Node(token.text, offset=token.offset)
        if self.take("none"):
            return Node("not", (self.call(token._replace(text="any")),), offset=token.offset)
        if self.take(*FUNCTIONS):
            return self.call(token)
        raise self.unexpected("a digit, a number or a word", "A whole rule looks like: triangle + square < 6.")

    def of_some_digits(self, token: Token) -> Node:
        """Parses the brackets of sum(triangle, square), sum(others), sum(any two) or sum(odd)."""
        sign = _OF_SOME_DIGITS[token.text]
        is_one_word = self.ahead(2).text == ")"
        if is_one_word and self.ahead(1).text in ("others", "any_two"):
            self.refuse_within_a_count(token)
            names = ("others",) if self.ahead(1).text == "others" else ("left", "right")
            self.position += 3
            whole = Node(sign, tuple(Node(name, offset=token.offset) for name in names), offset=token.offset)
            count = 2
        elif token.text == "sum" and self.ahead(1).text in (*PROPERTIES, "digit") and self.ahead(2).text != ",":
            return self.call(token._replace(text="sum_of"))
        else:
            terms = [self.number(each) for each in self.listed(self.expression)]
            if len(terms) == 1:
                remedy = f"Write '{token.text}' for all three digits, or name some: {token.text}(triangle, square)."
                raise mistake(self.rule, token.offset, f"'{token.text}' takes two things or more.", remedy)
            whole = reduce(lambda one, other: Node(sign, (one, other), offset=token.offset), terms)
            count = len(terms)
        if token.text == "average":
            return Node("/", (whole, Node("number", value=count)), offset=token.offset)
        return whole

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
        if has_a_free_pair(node) or any(each.kind in TALLIES for each in node.walk()):
            self.refuse_within_a_count(token)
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
        self.refuse_within_a_count(token)
        if token.text == "any_two" and self.next.text != "(":
            raise self.unexpected("a bracket", "Write it like sum(any two) == 6, or any two(left == 2 * right).")
        self.counting = token.text
        condition = self.only(self.listed(self.expression if token.text in PAIR_TALLIES else self.condition), token)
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
        return node if node.is_test else _digit_equals(node)
