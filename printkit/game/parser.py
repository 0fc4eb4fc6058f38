"""Parses a rule, and checks that numbers and tests each stand where they belong."""

from collections.abc import Callable

from printkit import limits
from printkit.errors import InputError
from printkit.game.codes import SPACE
from printkit.game.syntax import BINDING, COMPARISONS, FUNCTIONS, NUMBER_WORDS, PROPERTIES, TEST_WORDS, Node, NodeKind
from printkit.game.tokens import Token, mistake, tokenize

_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_BARE: dict[str, NodeKind] = {"min": "smallest", "max": "largest"}
_MOST_TOKENS = 120  # also bounds the depth of a chain such as 1+1+1+...


def parse_test(rule: str) -> Node:
    parser = _Parser(rule)
    node = parser.expression()
    parser.finish()
    return parser.test(node)


def parse_sides(text: str) -> tuple[Node, Node]:
    """The two numbers of `compare: triangle + square with 6`."""
    parser = _Parser(text)
    left = parser.number(parser.expression(BINDING["+"]))
    if not parser.take("with", ","):
        raise parser.unexpected("'with'", "Write both sides, such as: triangle + square with 6.")
    right = parser.number(parser.expression(BINDING["+"]))
    parser.finish()
    return left, right


class _Parser:
    def __init__(self, rule: str) -> None:
        self.rule = rule
        self.tokens = tokenize(rule)
        self.position = 0
        self.depth = 0
        self.counting = False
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
            text = self.next.text
            relation = text in (*COMPARISONS, "in", "is", "not")
            binding = BINDING["compare"] if relation else BINDING.get(text, -1)
            if binding < floor:
                break
            left = self.relation(left) if relation else self.operation(left)
        self.depth -= 1
        return left

    def operation(self, left: Node) -> Node:
        kind = self.next.kind
        self.position += 1
        parts = (left, self.expression(BINDING[kind] + 1))
        if kind != "+":  # tests may be added up, as ones and zeros
            for part in parts:
                (self.test if kind in ("and", "or") else self.number)(part)
        return Node(kind, parts, offset=left.offset)

    def relation(self, left: Node) -> Node:
        if self.next.text in COMPARISONS:
            parts, signs = [left], []
            while sign := self.take(*COMPARISONS):
                signs.append(sign.text)
                parts.append(self.expression(BINDING["+"]))
            if not (all(part.is_test for part in parts) and signs in (["=="], ["!="])):
                parts = [self.number(part) for part in parts]
            return Node("compare", tuple(parts), signs=tuple(signs), offset=left.offset)
        self.take("is")
        negated = self.take("not")
        if quality := self.take(*PROPERTIES):
            node = Node(quality.kind, (self.number(left),), offset=left.offset)
        elif self.take("in"):
            node = Node("in", (self.number(left), *map(self.number, self.listed(self.expression))), offset=left.offset)
        else:
            raise self.unexpected("even, odd, prime or in", "To compare, write == or !=.")
        return Node("not", (node,), offset=left.offset) if negated else node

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
        if token.text == "(":
            return self.only(self.listed(self.expression), token)
        if token.text.isdigit():
            self.position += 1
            return Node("number", value=int(token.text), offset=token.offset)
        if self.take(*SPACE.digits, *NUMBER_WORDS, *TEST_WORDS, "digit"):
            if self.next.text == "(":
                raise self.unexpected("a sign", f"'{token.text}' takes no brackets. To multiply, write *.")
            return Node(token.kind, offset=token.offset)
        if self.take(*FUNCTIONS):
            return self.call(token)
        raise self.unexpected("a digit, a number or a word", "A whole rule looks like: triangle + square < 6.")

    def only(self, items: list[Node], token: Token) -> Node:
        if len(items) > 1:
            raise mistake(self.rule, items[1].offset, f"'{token.text}' takes one thing.", "Remove this one.")
        return items[0]

    def call(self, token: Token) -> Node:
        if token.text in _BARE:
            if self.next.text != "(":
                return Node(_BARE[token.text], offset=token.offset)
            return Node(token.kind, tuple(self.listed(self.extreme_part)), offset=token.offset)
        if token.text != "count":
            return Node(token.kind, (self.number(self.only(self.listed(self.expression), token)),), offset=token.offset)
        if self.counting:
            raise mistake(
                self.rule, token.offset, "A count can't stand inside a count.", "Use 'repeats' or 'distinct'."
            )
        self.counting = True
        condition = self.only(self.listed(self.condition), token)
        self.counting = False
        return Node("count", (condition,), offset=token.offset)

    def extreme_part(self) -> Node:
        if not self.counting and (token := self.take("others")):
            return Node("others", offset=token.offset)
        return self.number(self.expression())

    def condition(self) -> Node:
        """count(3) and count(even) are short for count(digit == 3) and count(even(digit))."""
        digit = Node("digit", offset=self.next.offset)
        if self.next.text in PROPERTIES and self.tokens[self.position + 1].text == ")":
            self.position += 1
            return Node(self.tokens[self.position - 1].kind, (digit,), offset=digit.offset)
        node = self.expression()
        return node if node.is_test else Node("compare", (digit, node), signs=("==",), offset=node.offset)
