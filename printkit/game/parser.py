"""The grammar of rules. It checks that numbers and tests each stand where they belong."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import reduce

from printkit import limits
from printkit.errors import InputError
from printkit.game.codes import CODES, DIGITS, code_name
from printkit.game.syntax import (
    BINDING,
    COMPARISONS,
    Node,
    Shorthand,
    compared,
    has_a_free_pair,
    negated,
    number,
    unparse,
)
from printkit.game.tokens import COLOR_NAMES, Token, mistake, tokenize
from printkit.game.vocabulary import (
    CODE_TESTS,
    CODE_WORDS,
    FUNCTIONS,
    PAIR_TALLIES,
    PROPERTIES,
    RANKED_DIGITS,
    TALLIES,
)

Names = Mapping[str, Node]  # the expressions that a deck has named

_MOST_TOKENS = 120  # also bounds the depth of a chain such as 1+1+1+...
_LONGEST_RUN = 30  # of numbers in a set
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_BARE = {"min": "smallest", "max": "largest"}
_OF_SOME_DIGITS = {"sum": "+", "product": "*", "average": "+"}  # the words that may take brackets, and their signs
_RELATIONS = (*COMPARISONS, "in", "is", "not", "between", "divisible", "multiple")
_OPEN_ENDS = {"or_more": ">=", "or_less": "<="}
_NUMBER_HINTS = {
    "distinct": "For three different digits, write: distinct == 3.",
    "repeats": "For a digit that repeats, write: repeats > 1.",
}


def parse_expression(text: str, names: Names) -> Node:
    """Parses a number or a test."""
    parser = _Parser(text, names)
    return parser.finished(parser.expression())


def parse_test(rule: str, names: Names | None = None) -> Node:
    parser = _Parser(rule, names or {})
    return parser.test(parser.finished(parser.expression()))


def parse_sides(text: str, names: Names | None = None) -> tuple[Node, Node]:
    """Parses the two numbers of `compare: triangle + square with 6`."""
    parser = _Parser(text, names or {})
    left = parser.operand()
    if not parser.take("with", ",", "..", "and"):
        raise parser.unexpected("'with'", "Write both sides, such as: triangle + square with 6.")
    right = parser.operand()
    parser.finished(compared(left, "==", right))
    return left, right


def _binding_after_a_value(text: str) -> int:
    """Returns how tightly a token binds the value before it, or -1 if it ends the expression."""
    if text in _RELATIONS:
        return BINDING["compare"]
    if text in ("implies", "iff"):
        return BINDING["if"]
    if text == "if":
        return -1
    return BINDING.get("+" if text == "±" else text, -1)


def _digit_equals(value: Node) -> Node:
    return replace(compared(Node("digit", offset=value.offset), "==", value), shorthand="count of a value")


def _counts(node: Node) -> bool:
    return has_a_free_pair(node) or any(each.kind in TALLIES for each in node.walk())


def _count_within_a_count(rule: str, offset: int) -> InputError:
    return mistake(rule, offset, "A count can't stand inside a count.", "Use 'repeats' or 'distinct'.")


def _has_both_signs(node: Node) -> bool:
    return any(each.kind == "±" for each in node.walk())


def _with_sign(node: Node, sign: str) -> Node:
    """Returns a number such as 'square ± 1' with one of its signs."""

    def settled(each: Node) -> Node:
        if each.kind != "±":
            return each
        if len(each.parts) == 2:
            return replace(each, kind=sign)
        return each.parts[0] if sign == "+" else replace(each, kind="negate")

    return node.rewritten(settled)


class _Parser:
    def __init__(self, rule: str, names: Names) -> None:
        self.rule = rule
        self.names = names
        self.tokens = tokenize(rule, names)
        self.position = 0
        self.depth = 0
        self.counting = ""  # the tally that this stands in
        self.subject: Node | None = None  # what a relation that names none is about, as in 'sum > 5 and < 10'
        if len(self.tokens) > _MOST_TOKENS:
            raise mistake(rule, self.tokens[_MOST_TOKENS].offset, "The rule is too long for a card.", "Shorten it.")

    # Stepping through the tokens

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    def ahead(self, steps: int) -> Token:
        return self.tokens[min(self.position + steps, len(self.tokens) - 1)]

    def take(self, *texts: str) -> Token | None:
        if self.next.text not in texts:
            return None
        self.position += 1
        return self.tokens[self.position - 1]

    def unexpected(self, wanted: str, remedy: str) -> InputError:
        found = f"found '{self.next.typed}'" if self.next.text else "the rule ends"
        return mistake(self.rule, self.next.offset, f"Expected {wanted}, but {found}.", remedy)

    def finished(self, whole: Node) -> Node:
        if self.next.text == "," and self.tokens[self.position - 1].is_number and self.ahead(1).is_number:
            raise self.unexpected("the end of the rule", "Write a decimal as 2.5, and a choice as: triangle in {1, 5}.")
        if whole.kind == "number" and self.next.text:
            remedy = f"To count digits, start with 'exactly {whole.value}' or with 'at least {whole.value}'."
            raise self.unexpected("a sign", f"Join the parts with a sign such as *. {remedy}")
        if self.next.text:
            remedy = "Join the parts with a sign, 'and' or 'or', and match the brackets."
            raise self.unexpected("the end of the rule", remedy)
        if stray := next((each for each in whole.walk() if each.kind == "±"), None):
            remedy = "Write it like: triangle == square ± 1, or |triangle - square| <= 1."
            raise mistake(self.rule, stray.offset, "± belongs on one side of == or !=, just once.", remedy)
        return whole

    def test(self, node: Node, remedy: str = "Compare it with something, such as: triangle + square < 6.") -> Node:
        if not node.is_test:
            remedy = _NUMBER_HINTS.get(node.kind, remedy)
            raise mistake(self.rule, node.offset, "This is a number, where a yes or no belongs.", remedy)
        return node

    def number(self, node: Node) -> Node:
        if node.is_test:
            remedy = "Join tests with 'and' or 'or', or count them: count(digit > 3)."
            raise mistake(self.rule, node.offset, "This is a yes or no, where a number belongs.", remedy)
        return node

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

    def only(self, items: list[Node], token: Token) -> Node:
        if len(items) > 1:
            raise mistake(self.rule, items[1].offset, f"'{token.typed}' takes one thing.", "Remove this one.")
        return items[0]

    # Expressions

    def expression(self, floor: int = 0) -> Node:
        self.depth += 1
        if self.depth > 2 * limits.NESTING:
            raise mistake(self.rule, self.next.offset, "The rule is nested too deeply.", "Use fewer brackets.")
        left = self.prefixed()
        while _binding_after_a_value(self.next.text) >= floor:
            if self.next.text in _RELATIONS:
                left = self.relation(left)
            elif self.next.text in ("implies", "iff"):
                left = self.consequence(left)
            else:
                left = self.operation(left)
        self.depth -= 1
        return left

    def operand(self) -> Node:
        return self.number(self.expression(BINDING["+"]))

    def operation(self, left: Node) -> Node:
        sign = self.next
        kind = sign.text
        self.position += 1
        shorthand: Shorthand | None = None
        if kind == "%" and sign.is_in_words:
            shorthand = "mod"
        if kind == "+" and self.next.text == "-" and not self.is_a_negative_number(sign):
            shorthand = "+-"
        right = self.expression(BINDING["negate"] if kind == "^" else _binding_after_a_value(kind) + 1)
        for part in (left, right):
            if kind in ("and", "or", "xor"):
                self.test(part, f"Write each side in full, as in: triangle == 5 {kind} square == 5.")
            elif kind != "+":  # tests may be added up, as ones and zeros
                self.number(part)
        return Node(kind, (left, right), offset=left.offset, shorthand=shorthand)

    def is_a_negative_number(self, plus: Token) -> bool:
        """Tells '+ -1' from '+- 1' and '+ - 1', which stand for ± where a keyboard lacks it."""
        return self.next.offset > plus.offset + 1 and self.ahead(1).offset == self.next.offset + 1

    @property
    def lacks_a_subject(self) -> bool:
        if self.next.text in PROPERTIES:
            return self.ahead(1).text not in _CLOSERS
        return self.next.text in _RELATIONS and self.next.text != "not" and not self.starts_a_count

    def consequence(self, left: Node) -> Node:
        """Parses the rest of 'a implies b', or of 'a iff b'."""
        is_mutual = self.next.text == "iff"
        self.position += 1
        parts = (self.test(left), self.test(self.expression(BINDING["or"])))
        if self.next.text in ("implies", "iff"):
            raise self.unexpected("the end of the rule", "Put brackets around each 'a implies b'.")
        return compared(parts[0], "==", parts[1]) if is_mutual else Node("if", parts, offset=left.offset)

    def promise(self, token: Token) -> Node:
        parts = [self.test(self.expression())]
        self.take(",")
        if not self.take("then"):
            raise self.unexpected("'then'", "Write it like: if triangle > 3 then circle is even.")
        parts.append(self.test(self.expression()))
        if self.take("else", "otherwise"):
            parts.append(self.test(self.expression()))
        return Node("if", tuple(parts), offset=token.offset)

    # Relations

    def relation(self, left: Node) -> Node:
        verb = self.take("is")
        is_denied = bool(self.take("not"))
        if self.next.text in COMPARISONS:
            node = self.comparison(left)
            if is_denied and len(node.signs) != 1:
                remedy = "Write it like: not (1 < triangle < 4), or triangle not in {1, 5}."
                raise mistake(self.rule, left.offset, "This 'not' could deny one part, or all of them.", remedy)
            node = negated(node) if is_denied else node
        elif verb and self.starts_a_value:
            node = self.identity(self.number(left), is_denied)
        else:
            node = self.quality(self.number(left))
            node = Node("not", (node,), offset=left.offset, shorthand="is not") if is_denied else node
        is_a_chain = len(node.signs) > 1 and node.shorthand != "between"
        self.subject = None if is_denied or is_a_chain or left.is_test else left
        return node

    def comparison(self, left: Node) -> Node:
        parts = [left]
        signs = []
        while sign := self.take(*COMPARISONS):
            signs.append(sign)
            parts.append(self.expression(BINDING["+"]))
        texts = tuple(sign.text for sign in signs)
        if not (all(part.is_test for part in parts) and texts in (("==",), ("!=",))):
            parts = [self.number(part) for part in parts]
        in_words = [sign for sign in signs if sign.is_in_words]
        has_an_amount = any(part.kind in ("number", "decimal") for part in parts[1:-1])
        if len(signs) > 1 and in_words and (has_an_amount or len(in_words) < len(signs)):
            remedy = "For an amount, write it like: triangle == square + 1. Or join two comparisons with 'and'."
            raise mistake(self.rule, in_words[-1].offset, "These words could be read in two ways.", remedy)
        return self.widened(Node("compare", tuple(parts), signs=texts, offset=left.offset))

    @property
    def starts_a_value(self) -> bool:
        """Tells whether 'is' means 'equals' here. Before 'largest' it doesn't say whether ties count."""
        words = (*DIGITS, "digit", "left", "right", "median", "average", "sum", "product", "±", *self.names)
        return self.next.is_number or self.next.text in words

    def identity(self, left: Node, is_denied: bool) -> Node:
        """Parses the rest of 'triangle is 3'."""
        word = self.next
        node = compared(left, "==", self.operand())
        if word.typed in ("triangle", "square", "perfect square") and node.parts[1].kind in DIGITS:
            is_a_kind = word.article in ("a", "an") or word.typed == "perfect square"
            is_a_digit = left.kind in (*DIGITS, *RANKED_DIGITS) and self.typed_at(left) not in COLOR_NAMES
            if is_a_kind or not (is_a_digit or word.article):
                node = replace(node, shorthand="is a shape")
        if not is_denied:
            return self.widened(node)
        if self.next.text in ("..", *_OPEN_ENDS):
            return Node("not", (self.widened(node),), offset=left.offset, shorthand="is not")
        return self.widened(negated(node))

    def typed_at(self, node: Node) -> str:
        return next(token.typed for token in self.tokens if token.offset == node.offset)

    def widened(self, comparison: Node) -> Node:
        """Parses what may follow a comparison to make it about several values, as in '8 to 10' or '1, 3 or 5'."""
        left, right = comparison.parts[0], comparison.parts[-1]
        if left.is_test:
            return comparison
        if comparison.signs == ("==",):
            if end := self.take(*_OPEN_ENDS):
                return compared(left, _OPEN_ENDS[end.text], right)
            if self.take(".."):
                return self.range_of(left, right, self.operand())
        if comparison.signs in (("==",), ("!=",)) and _has_both_signs(left) != _has_both_signs(right):
            return self.plus_or_minus(comparison)
        return self.with_alternatives(comparison)

    def plus_or_minus(self, comparison: Node) -> Node:
        value, either = sorted(comparison.parts, key=_has_both_signs)
        signs = [each for each in either.walk() if each.kind == "±"]
        if len(signs) > 1:
            return comparison  # which is refused once the rule is whole
        if len(either.parts) == 2 and all(part.kind in ("number", "decimal") for part in either.parts):
            middle, amount = (float(unparse(part)) for part in either.parts)
            low, high = f"{middle - amount:g}", f"{middle + amount:g}"
            remedy = (
                f"For the range, write: {unparse(value)} in {low}..{high}. "
                f"For its two ends, write: {unparse(value)} in {{{low}, {high}}}."
            )
            raise mistake(self.rule, either.offset, "Is this a range, or just its two ends?", remedy)
        one_of = Node("in", (value, _with_sign(either, "-"), _with_sign(either, "+")), offset=value.offset)
        is_denied = comparison.signs == ("!=",)
        return Node("not", (one_of,), offset=value.offset, shorthand="is not") if is_denied else one_of

    def with_alternatives(self, comparison: Node) -> Node:
        """Parses the rest of 'triangle == 1, 3 or 5', if a list of bare values follows a comparison."""
        steps = 0
        while self.ahead(steps).text == "," and self.is_a_bare_value(steps + 1):
            steps += 2
        if steps and self.ahead(steps).text == "," and self.ahead(steps + 1).text == "or":
            del self.tokens[self.position + steps]  # the last comma of '1, 3, or 5'
        if self.ahead(steps).text != "or" or not self.is_a_bare_value(steps + 1):
            return comparison
        while self.ahead(steps).text == "or" and self.is_a_bare_value(steps + 1):
            steps += 2
        first = self.next
        subject, *values = comparison.parts
        is_tight = first.text == "," and self.ahead(1).offset == first.offset + 1
        if is_tight and any(each.kind in ("average", "/") for each in subject.walk()):
            remedy = "Write a decimal as 2.5, and a list with a space after each comma."
            raise mistake(self.rule, first.offset, "This comma could be a decimal point.", remedy)
        for _ in range(steps // 2):
            self.position += 1
            values.append(self.prefixed())
        one_of = Node("in", (subject, *values), offset=comparison.offset)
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
        after = self.ahead(steps + 1).text
        is_last = _binding_after_a_value(after) < BINDING["compare"] and after != "digit"
        return (token.is_number or token.text in DIGITS) and is_last

    def quality(self, left: Node) -> Node:
        """Parses what follows 'is'."""
        if quality := self.take(*PROPERTIES):
            self.take("digit")
            return Node(quality.text, (left,), offset=left.offset)
        if left.kind == "code" and (shape := self.take(*CODE_TESTS)):
            return Node(shape.text, offset=left.offset)
        if word := self.take("divisible", "multiple"):
            if not self.take("by", "of"):
                raise self.unexpected("'by'" if word.text == "divisible" else "'of'", "Write: sum is divisible by 3.")
            return compared(Node("%", (left, self.operand()), offset=left.offset), "==", number(0))
        if self.take("between"):
            low = self.operand()
            if not self.take("and", ".."):
                raise self.unexpected("'and'", "Write it like: sum between 7 and 9.")
            return self.range_of(left, low, self.operand())
        if self.take("in"):
            return self.membership(left)
        if self.next.text in ("largest", "smallest", "min", "max"):
            raise self.ties(left, is_largest=self.next.text in ("largest", "max"))
        raise self.unexpected("even, odd, prime, in, between or divisible by", "To compare, write == or !=.")

    def range_of(self, middle: Node, low: Node, high: Node) -> Node:
        """Both ends count."""
        return Node("compare", (low, middle, high), signs=("<=", "<="), offset=middle.offset, shorthand="between")

    def membership(self, left: Node) -> Node:
        """Parses what follows 'in': the code, a set or a range."""
        opener = self.next
        if opener.text == "code" and self.ahead(1).text != "..":
            self.refuse_within_a_count(opener)
            if _counts(left):
                raise _count_within_a_count(self.rule, left.offset)
            self.position += 1
            return Node("any", (_digit_equals(left),), offset=left.offset)
        if opener.text in _CLOSERS:
            runs = self.listed(lambda: self.run(left))
            is_a_pair = opener.text != "{" and [len(run.parts) for run in runs] == [1, 1]
            members = (each for run in runs for each in run.parts)
            shorthand: Shorthand | None = "two in brackets" if is_a_pair else None
            return Node("in", (left, *members), offset=left.offset, shorthand=shorthand)
        values = [self.operand()]
        if self.take(".."):
            return self.range_of(left, values[0], self.operand())
        while self.next.text in (",", "or") and self.is_a_bare_value(1):
            self.position += 1
            values.append(self.prefixed())
        if len(values) == 1:
            raise self.unexpected("'..'", "Write it like: circle in 2..4, or circle in {1, 5}.")
        return Node("in", (left, *values), offset=left.offset)

    def run(self, subject: Node) -> Node:
        """Parses one member of a set, or several as in 1..3."""
        first = self.number(self.expression())
        if not (dots := self.take("..")):
            return Node("in", (first,))
        last = self.operand()
        if not (first.kind == last.kind == "number" and 0 < last.value - first.value < _LONGEST_RUN):
            raise mistake(self.rule, dots.offset, "In a set, a range is a short run of numbers.", "Write: x in 2..4.")
        values = list(range(first.value, last.value + 1))
        if subject.kind == "code":
            codes = {int(code_name(index)) for index in range(len(CODES))}
            values = [value for value in values if value in codes] or values
        return Node("in", tuple(replace(number(value), offset=first.offset) for value in values))

    def ties(self, left: Node, is_largest: bool) -> InputError:
        word, strictly = ("largest", "> max") if is_largest else ("smallest", "< min")
        others = "others" if left.kind == "digit" else ", ".join(each for each in DIGITS if each != left.kind)
        remedy = f"If they do, write: {unparse(left)} == {word}. If not: {unparse(left)} {strictly}({others})."
        return mistake(self.rule, self.next.offset, f"Do ties count for '{word}'?", remedy)

    # Values

    def prefixed(self) -> Node:
        token = self.next
        if self.take("not"):
            denied = self.test(self.expression(BINDING["not"]))
            self.subject = None
            return Node("not", (denied,), offset=token.offset)
        if self.take("-", "±"):
            kind = "negate" if token.text == "-" else "±"
            return Node(kind, (self.number(self.expression(BINDING["negate"])),), offset=token.offset)
        if self.take("if"):
            return self.promise(token)
        if self.take("|"):
            inside = self.operand()
            if not self.take("|"):
                raise self.unexpected("'|'", "Close the bars, as in |triangle - circle|.")
            return Node("abs", (inside,), offset=token.offset)
        if token.text == "(":
            self.subject = None
            inside = self.only(self.listed(self.expression), token)
            self.subject = None
            return replace(inside, is_bracketed=True)
        if token.is_number:
            self.position += 1
            if token.text.isdigit():
                return Node("number", value=int(token.text), offset=token.offset)
            return Node("decimal", figures=token.text, offset=token.offset)
        if self.starts_a_count:
            return self.count_in_words()
        if self.subject and self.lacks_a_subject and self.tokens[self.position - 1].text in ("and", "or", *_CLOSERS):
            return self.relation(self.subject)
        return self.word()

    def word(self) -> Node:
        token = self.next
        if self.take(*self.names):
            return self.named(token)
        if self.take("otherwise"):
            raise mistake(self.rule, token.offset, "'otherwise' stands alone.", "Make it an option: - rule: otherwise.")
        if self.take("left", "right"):
            if self.counting not in PAIR_TALLIES:
                message = f"'{token.text}' belongs within neighbors(...) or any two(...)."
                raise mistake(self.rule, token.offset, message, "Write it like: neighbors(left < right) == 2.")
            return Node(token.text, offset=token.offset)
        if self.take("distance"):
            return Node("abs", (Node("-", self.two_digits(), offset=token.offset),), offset=token.offset)
        if self.take(*DIGITS, *CODE_WORDS, "digit"):
            return self.word_for_a_number(token)
        if self.take("none"):
            return Node("not", (self.call(token._replace(text="any")),), offset=token.offset)
        if self.take(*FUNCTIONS):
            return self.call(token)
        raise self.unexpected("a digit, a number or a word", "A whole rule looks like: triangle + square < 6.")

    def word_for_a_number(self, token: Token) -> Node:
        if token.text in CODE_WORDS and [self.ahead(steps).text for steps in range(3)] == ["(", "code", ")"]:
            self.position += 3
        elif token.text in _OF_SOME_DIGITS and self.next.text in ("(", "of"):
            return self.of_some_digits(token)
        self.take("digit")  # as in 'the largest digit'
        if self.next.text == "(":
            raise self.unexpected("a sign", f"'{token.typed}' takes no brackets. To multiply, write *.")
        return Node(token.text, offset=token.offset, shorthand="middle" if token.typed == "middle" else None)

    def named(self, token: Token) -> Node:
        node = self.names[token.text]
        if _counts(node):
            self.refuse_within_a_count(token)
        return replace(node.rewritten(lambda each: replace(each, offset=token.offset)), is_bracketed=True)

    def two_digits(self) -> tuple[Node, Node]:
        """Parses 'triangle and circle'."""
        first = self.take(*DIGITS, *RANKED_DIGITS)
        second = self.take("and") and self.take(*DIGITS, *RANKED_DIGITS)
        if not (first and second):
            raise self.unexpected("two digits", "Write it like: sum of triangle and circle.")
        return self.word_for_a_number(first), self.word_for_a_number(second)

    def of_some_digits(self, token: Token) -> Node:
        """Parses the rest of sum(triangle, square), sum(others), sum(any two) or sum(odd), or the same with 'of'."""
        sign = _OF_SOME_DIGITS[token.text]
        has_brackets = self.next.text == "("
        which = self.ahead(1).text
        if which in ("others", "any_two") and (self.ahead(2).text == ")" or not has_brackets):
            self.refuse_within_a_count(token)
            self.position += 3 if has_brackets else 2
            names = ("others",) if which == "others" else ("left", "right")
            parts = tuple(Node(name, offset=token.offset, shorthand="any two") for name in names)
            whole = Node(sign, parts, offset=token.offset, is_bracketed=True)
            count = 2
        elif token.text == "sum" and which in (*PROPERTIES, "digit") and self.ahead(2).text != ",":
            return self.call(token._replace(text="sum_of"))
        else:
            terms = self.two_digits() if self.take("of") else tuple(map(self.number, self.listed(self.expression)))
            if len(terms) == 1:
                remedy = f"Write '{token.text}' for all three digits, or name some: {token.text}(triangle, square)."
                raise mistake(self.rule, token.offset, f"'{token.text}' takes two things or more.", remedy)
            whole = reduce(lambda one, other: Node(sign, (one, other), offset=token.offset, is_bracketed=True), terms)
            count = len(terms)
        if token.text == "average":
            return Node("/", (whole, number(count)), offset=token.offset)
        return whole

    def call(self, token: Token) -> Node:
        if token.text in TALLIES:
            return self.tally(token)
        if token.text not in _BARE:
            return Node(token.text, (self.number(self.only(self.listed(self.expression), token)),), offset=token.offset)
        if self.next.text == "(":
            return Node(token.text, tuple(self.listed(self.extreme_part)), offset=token.offset)
        if self.take("of"):
            return Node(token.text, self.two_digits(), offset=token.offset)
        self.take("digit")
        return Node(_BARE[token.text], offset=token.offset)

    def extreme_part(self) -> Node:
        if not self.counting and (token := self.take("others")):
            return Node("others", offset=token.offset)
        return self.number(self.expression())

    # Tallies

    def refuse_within_a_count(self, token: Token) -> None:
        if self.counting:
            raise _count_within_a_count(self.rule, token.offset)

    def tally(self, token: Token) -> Node:
        self.refuse_within_a_count(token)
        is_of_pairs = token.text in PAIR_TALLIES
        if is_of_pairs and self.next.text not in _CLOSERS:
            raise self.unexpected("a bracket", "Write it like sum(any two) == 6, or any two(left == 2 * right).")
        self.counting = token.text
        self.subject = None
        if self.next.text in _CLOSERS:
            condition = self.only(self.listed(self.expression if is_of_pairs else self.condition), token)
        else:
            condition = self.condition_in_words()
        self.counting = ""
        self.subject = None
        shorthand: Shorthand | None = "any two" if token.typed.startswith("any ") else None
        return Node(token.text, (self.test(condition),), offset=token.offset, shorthand=shorthand)

    def condition(self) -> Node:
        """Parses what is counted. It may leave out the word 'digit', as do count(3), count(>3) and count(even)."""
        digit = Node("digit", offset=self.next.offset)
        if self.next.text == "not" and self.ahead(1).text in PROPERTIES and self.ahead(2).text == ")":
            return self.relation(digit)
        if self.next.is_number and self.ahead(1).text in ("or", "..", *_OPEN_ENDS):
            return self.widened(compared(digit, "==", self.prefixed()))
        self.subject = digit
        node = self.expression()
        return node if node.is_test else _digit_equals(node)

    @property
    def starts_a_count(self) -> bool:
        """Tells 'at least two digits are even' from 'at least 2'."""
        after = self.ahead(2)
        is_counted = after.is_number or after.text in (*PROPERTIES, "digit", "is")
        return self.next.text in COMPARISONS and self.ahead(1).text.isdigit() and is_counted

    def count_in_words(self) -> Node:
        sign = self.next
        self.position += 1
        amount = self.prefixed()
        return compared(self.tally(sign._replace(text="count")), sign.text, amount)

    def condition_in_words(self) -> Node:
        """Parses the rest of 'all digits are even', 'no 3s' or 'at least two digits > 3'."""
        digit = Node("digit", offset=self.next.offset)
        self.take("of")
        self.take("digit")
        verb = self.take("is")
        if self.next.text in ("not", "!="):
            raise self.unexpected("no 'not' here", "Write it like: no digit is even, or not all(even).")
        sign = self.take(*COMPARISONS)
        if sign or (verb and self.starts_a_value):
            return self.widened(compared(digit, sign.text if sign else "==", self.operand()))
        if self.next.is_number:
            return _digit_equals(self.prefixed())
        return self.quality(digit)
