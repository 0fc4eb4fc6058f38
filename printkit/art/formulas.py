"""A rule, typeset as shapes and signs. A card shows the very tree that its truth table comes from."""

import re
from dataclasses import replace

from printkit.art.toolkit import Toolkit
from printkit.decks.captions import with_signs
from printkit.draw import icons
from printkit.draw.colors import WHITE
from printkit.draw.geometry import Rect
from printkit.draw.items import Drawing, Item, Shape
from printkit.draw.lines import Span, TextBlock, line_width, spaced
from printkit.errors import Phrase, refuse
from printkit.game.cards import Option
from printkit.game.codes import DIGITS
from printkit.game.parser import parse_expression
from printkit.game.syntax import BINDING, Node
from printkit.game.truth import SIGNS
from printkit.game.vocabulary import PROPERTIES, VOCABULARY, Drawn, SpelledOut, Takes, Word
from printkit.puzzles.lesson import Deduction, Lesson, why_digits_go

Spans = list[Span]
_GLYPHS = {"==": "=", "<=": "≤", ">=": "≥", "!=": "≠", "*": "×", "-": "−", "/": "÷"}
_WORD_SCALE = 0.62
_DIGITS = tuple(Node(digit) for digit in DIGITS)
_WORDY = (
    "if", "xor", "and", "or", "not", "in", "min", "max", "repeats", "distinct", "run", "run_up", "neighbors", "any_two",
)  # fmt: skip
_SENTENCES = ("if", "xor", "and", "or")
_POWER_SCALE = 0.66
_TIGHT = 0.2  # of a space. Plain text has none for so little
_NUMBER_WORDS = ("zero", "one", "two", "three")  # a figure before a tile would read as a product
_REPEATS = {1: "xyz", 2: "xxy", 3: "xxx"}  # the first letters name the options, and capitals the verifiers
_ANY_TWO = {"left": "x", "right": "y"}  # since either may stand anywhere in the code
_ARROWS = {True: "↗", False: "↘"}  # for stairs that rise, and those that fall
_STAIRS = {Drawn("stairs up"): "<", Drawn("stairs down"): ">"}


def formula(tools: Toolkit, rule: Node, is_cramped: bool = False) -> Spans:
    """Typesets a rule. Lines may break between its terms, and within one too if it `is_cramped`."""
    tree = _spelled_out(rule)
    setter = _Setter(tools, is_cramped)
    word = VOCABULARY.get(tree.kind)
    if word and isinstance(word.formula, Drawn) and word.formula in _STAIRS:  # alone, they have room to be explained
        chain = Node("compare", _DIGITS, signs=(_STAIRS[word.formula],) * 2)
        return setter.set(tree) + spaced(setter.set(chain), 2.2, breakable=True)
    return setter.set(tree)


def option_in_words(tools: Toolkit, option: Option) -> str:
    """Returns an option as its card has it, in words that can be read aloud."""
    is_about_each_digit = "digit" in str(option.rule)  # which reads badly aloud
    if option.is_worded or (option.text and is_about_each_digit):
        return option.text.text
    rule = _in_words(formula(tools, option.rule.tree))
    return f"{rule} ({option.text})" if option.text else rule


def deduction_in_words(tools: Toolkit, lesson: Lesson, deduction: Deduction) -> Phrase:
    first, *others = (lesson.cards[deduction.verifier].options[index] for index in deduction.options)
    return tools.words.of(why_digits_go(deduction, "" if others else _within_a_sentence(tools, first)))


def _within_a_sentence(tools: Toolkit, option: Option) -> str:
    """Returns a formula of shapes and signs as it is, and for any other its caption, without a 'Yes:' or a 'No:'."""
    rule = _in_words(formula(tools, option.rule.tree))
    has_words = option.is_worded or any(map(str.isalpha, re.sub(r"\{\w+\}", "", rule)))
    return option.text.text.rpartition(": ")[2] if has_words and option.text else rule


def option_as_printed(tools: Toolkit, option: Option) -> str:
    """Returns what stands large on an option's panel, for a terminal. A box around a digit becomes [brackets]."""
    if option.is_worded:
        return with_signs(option.text.text)
    return with_signs(_as_text(formula(tools, Node("otherwise") if option.rule.is_vague else option.rule.tree)))


def _as_text(spans: Spans) -> str:
    return "".join(" " * (span.space > _TIGHT) + (span.text or span.icon_in_words) for span in spans).strip()


def _in_words(spans: Spans) -> str:
    """Returns typeset spans to be read aloud, with each shape as a {placeholder}."""
    return re.sub(r"[][]", "", " ".join(span.text or span.icon_in_words for span in spans))


def _spelled_out(node: Node) -> Node:
    word = VOCABULARY.get(node.kind)
    if word and isinstance(word.formula, SpelledOut):
        return parse_expression(word.formula.expression, {})
    return replace(node, parts=tuple(map(_spelled_out, node.parts)))


def _with_letters(node: Node) -> Node:
    return replace(node, kind=_ANY_TWO.get(node.kind, node.kind), parts=tuple(map(_with_letters, node.parts)))


class _Setter:
    def __init__(self, tools: Toolkit, is_cramped: bool) -> None:
        self.tools = tools
        self.is_cramped = is_cramped

    def whole(self, spans: Spans) -> Spans:
        return spans if self.is_cramped else [replace(span, breakable=False) for span in spans]

    def sign(self, text: str) -> Spans:
        return [self.tools.type.sign(_GLYPHS.get(text, text))]

    def icon(self, drawing: Drawing, in_words: str, scale: float = 1) -> Spans:
        return [replace(self.sign("")[0], icon=drawing, icon_in_words=in_words, scale=scale)]

    def phrase(self, key: str, **parts: Spans) -> Spans:
        """Sets a text such as '{a} even', with formulas in its placeholders."""
        phrase = self.tools.words(f"formula_{key}")
        slots = {f"{{{name}}}": part for name, part in parts.items()}
        if missing := [slot for slot in slots if slot not in phrase.text]:
            message = f"text.formula_{key} lacks {missing[0]}, so part of the rule would be lost."
            raise refuse(message, "Put it back.", phrase.place)
        words = phrase.text.split(" ")
        spans: Spans = []
        for before, word in zip(("", *words), words):
            own: Spans = []
            for piece in filter(None, re.split(r"(\{\w+\})", word)):
                own += slots.get(piece) or [
                    replace(self.tools.type.span(piece, "strong", phrase.place), scale=_WORD_SCALE)
                ]
            follows_a_formula = "}" in before and not word.startswith("{")
            spans += spaced(own, 0.8, breakable=self.is_cramped or follows_a_formula)
        return spaced(spans, 0)

    def tile(self, content: Spans) -> Spans:
        """Sets a box that stands for one digit of the code, whichever it is."""
        scale = 0.78 if line_width(content) < 0.8 or any(span.scale < 1 for span in content) else 0.62
        smallest = scale * min(span.scale for span in content)
        if smallest < _WORD_SCALE:
            scale = _WORD_SCALE
            content = [replace(span, scale=1) for span in content]
            smallest = _WORD_SCALE
        box = Rect(x=0.04, y=-0.9, width=max(0.92, line_width(content) * scale + 0.4), height=1.08)
        items: list[Item] = [Shape((box.contour(0.14),), WHITE, self.tools.colors.ink, 0.05)]
        items += TextBlock([content], scale).draw(box, across=0.5, down=0.5)
        return self.icon(Drawing.of((box.width + 0.08, 1), items), f"[{_as_text(content)}]", smallest)

    def tiles(self, *labels: str) -> Spans:
        return [span for label in labels for span in spaced(self.tile(self.sign(label)), 0.2)]

    def joined(self, parts: list[Spans], signs: list[Spans], space: float) -> Spans:
        spans = list(parts[0])
        for sign, part in zip(signs, parts[1:]):
            is_term = sign[0].text in "+−" and (len(part) > 1 or self.is_cramped)
            spans += spaced(sign, space, breakable=space > 0.6 or is_term) + spaced(part, space)
        return spans

    def listed(self, parts: list[Spans], word: str) -> Spans:
        """Sets a list such as 'a, b or c'. Where there is no word, it has just commas."""
        spans = list(parts[0])
        for part in parts[1 : -1 if word else None]:
            spans += self.sign(",") + spaced(part, 0.8, breakable=True)
        return self.phrase(word, a=spans, b=parts[-1]) if word and len(parts) > 1 else spans

    def bracketed(self, spans: Spans, brackets: str = "()") -> Spans:
        return self.sign(brackets[0]) + spaced(self.whole(spans), 0.1) + spaced(self.sign(brackets[1]), 0.1)

    def part(self, node: Node, index: int) -> Spans:
        """Sets a part, in brackets where the grammar needs them or where words such as 'or' would run together."""
        inner = node.parts[index]
        is_chain = inner.kind == node.kind and node.kind in ("and", "or", "+", "-")
        if node.kind in _SENTENCES:
            unclear = not is_chain and any(each.kind in _WORDY for each in (inner, *inner.parts))
        elif node.kind == "^":
            unclear = not index and (bool(inner.parts) or inner.kind == "code") and inner.kind != "abs"
        elif node.kind == "compare":
            unclear = inner.is_test
        elif node.kind in ("abs", "min", "max"):
            unclear = False
        else:
            unclear = inner.kind in ("%", "//") or inner.is_test
        if unclear or (node.needs_brackets(index) and not (node.kind == "^" and index)):
            return self.bracketed(self.set(inner))
        return self.set(inner) if is_chain or node.kind == "compare" else self.whole(self.set(inner))

    def set(self, node: Node) -> Spans:
        kind = node.kind
        if kind == "number":
            return self.sign(str(node.value))
        if kind == "decimal":
            return self.sign(node.figures.replace(".", self.tools.words("formula_decimal_mark").text))
        if kind in _ANY_TWO.values():
            return self.tile(self.sign(kind))
        if kind in DIGITS:
            return self.icon(self.tools.theme.icons[kind], f"{{{kind}}}")
        if kind in VOCABULARY:
            return self.word(VOCABULARY[kind], node)
        if not node.parts:  # a placeholder, such as 'digit'
            return self.phrase(kind)
        if kind == "compare":
            return self.comparison(node)
        if kind == "not":
            return self.negation(node.parts[0])
        parts = self.parts(node)
        if kind == "^":
            return parts[0] + self.raised(parts[1])
        if kind == "if" and len(parts) > 2:
            return self.phrase("if_else", **dict(zip("abc", parts)))
        if kind in ("+", "-", "*", "/"):
            return self.joined(parts, [self.sign(kind)], 0.45)
        if kind == "in":
            return self.joined([parts[0], self.listed(parts[1:], "or")], [self.sign("==")], 0.9)
        if kind == "negate":
            return self.sign("-") + parts[0]
        return self.phrase({"//": "divided", "%": "mod"}.get(kind, kind), **dict(zip("ab", parts)))

    def parts(self, node: Node) -> list[Spans]:
        return [self.part(node, index) for index in range(len(node.parts))]

    def word(self, word: Word, node: Node) -> Spans:
        if isinstance(word.formula, Drawn):
            return self.figure(word.formula, node)
        if isinstance(word.formula, SpelledOut):
            return self.set(_spelled_out(node))
        if word.takes is Takes.NOTHING:
            return self.phrase(word.formula.key)
        if word.takes is Takes.NUMBER:
            return self.phrase(word.formula.key, a=self.part(node, 0))
        if word.takes is Takes.NUMBERS:
            commas = [self.sign(", ")] * len(node.parts)
            return self.phrase(word.formula.key, a=self.bracketed(self.joined(self.parts(node), commas, 0)))
        return self.phrase(word.formula.key, a=self.counted(node))

    def figure(self, drawn: Drawn, node: Node) -> Spans:
        match drawn.figure:
            case "code":
                return self.digits(_DIGITS)
            case "mirrored code":
                return self.joined([self.digits(_DIGITS), self.digits(_DIGITS[::-1])], [self.sign("==")], 0.9)
            case "stairs up" | "stairs down":
                is_rising = drawn.figure == "stairs up"
                return self.icon(icons.stairs(is_rising, self.tools.colors.ink), _ARROWS[is_rising])
            case "bars":
                return self.bracketed(self.part(node, 0), "||")
            case "pairs":
                return self.phrase("count", a=self.pairs(node))
            case "any two":
                return self.phrase("any_two", a=self.set(_with_letters(node.parts[0])))

    def digits(self, order: tuple[Node, ...]) -> Spans:
        return [span for digit in order for span in self.set(digit)]

    def raised(self, exponent: Spans) -> Spans:
        box = Rect(0.06, -1.02, line_width(exponent) * _POWER_SCALE, _POWER_SCALE)
        drawing = Drawing.of((box.right, 1), TextBlock([exponent], _POWER_SCALE).draw(box))
        return self.icon(drawing, f"^ {_in_words(exponent)}", _POWER_SCALE * min(span.scale for span in exponent))

    def pairs(self, node: Node) -> Spans:
        return self.phrase("neighbors", a=self.bracketed(self.set(node.parts[0])))

    def negation(self, node: Node) -> Spans:
        if node.kind == "any_two":
            return self.phrase("no_two", a=self.set(_with_letters(node.parts[0])))
        if node.kind == "any":
            return self.phrase("no", a=self.counted(node))
        if node.signs == ("==",) and node.parts[0].kind == "%" and node.parts[1] == Node("number"):
            return self.comparison(replace(node, signs=("!=",)))
        if node.kind == "or" and not any(part.kind == "or" for part in node.parts):
            return self.phrase("neither", a=self.part(node, 0), b=self.part(node, 1))
        if node.kind in PROPERTIES:
            return self.phrase(node.kind, a=self.set(node.parts[0]) + spaced(self.phrase("is_not"), 0.8))
        if node.kind == "in":
            value, *members = (self.whole(self.set(part)) for part in node.parts)
            if len(members) == 1:
                return self.joined([value, *members], [self.sign("!=")], 0.9)
            if len(members) == 2:
                return self.phrase("is_neither", a=value, b=members[0], c=members[1])
            return self.phrase("is_none_of", a=value, b=self.listed(members, ""))
        is_long = node.parts or node.kind == "palindrome"
        return self.phrase("not", a=self.bracketed(self.set(node)) if is_long else self.set(node))

    def counted(self, count: Node) -> Spans:
        """Sets the kind of digit that a count() counts."""
        test = count.parts[0]
        about_digit = bool(test.parts) and test.parts[0].kind == "digit"
        if about_digit and test.kind in PROPERTIES:
            return self.tile(self.phrase(f"{test.kind}_digit"))
        if about_digit and len(test.signs) == 1 and not test.parts[1].parts and test.parts[1].kind != "digit":
            other = self.set(test.parts[1])
            return self.tile(other if test.signs[0] == "==" else self.sign(test.signs[0]) + spaced(other, 0.5))
        return self.tile(self.set(test))

    def comparison(self, node: Node) -> Spans:
        if len(node.signs) == 1 and (natural := self.idiom(node.parts[0], node.signs[0], node.parts[1])):
            return natural
        return self.joined(self.parts(node), [self.sign(sign) for sign in node.signs], 0.9)

    def pattern(self, repeats: list[int]) -> Spans:
        """Sets the codes whose commonest digit appears so often. Alone, x x y would seem to place the pair."""
        if repeats == [2, 3]:
            pair = self.joined([self.tiles("x"), self.tiles("y")], [self.sign("==")], 0.9)
            return self.phrase("any_two", a=pair)
        patterns = self.listed([self.tiles(*_REPEATS[size]) for size in repeats], "or")
        return self.phrase("any_order", a=patterns) if 2 in repeats else patterns

    def operand(self, node: Node) -> Spans:
        return self.bracketed(self.set(node)) if node.binding < BINDING["+"] else self.set(node)

    def idiom(self, left: Node, sign: str, right: Node) -> Spans | None:
        """Sets a comparison that people would say in another way, or returns None."""
        is_beyond_all = (sign[0], right.kind) in (("<", "min"), (">", "max"))
        if is_beyond_all and all(part.kind in DIGITS for part in (left, *right.parts)):
            each = (self.joined([self.set(left), self.set(part)], [self.sign(sign)], 0.9) for part in right.parts)
            return self.listed([self.whole(part) for part in each], "both")
        if left.kind == right.kind == "count" and sign == ">":
            return self.phrase("more", a=self.counted(left), b=self.counted(right))
        if right.kind != "number":
            return None
        if left.kind in ("count", "neighbors") and sign in ("==", ">=", "<=") and right.value < len(_NUMBER_WORDS):
            counted = self.counted(left) if left.kind == "count" else self.pairs(left)
            if (sign, right.value) == ("==", 0):
                return self.phrase("no", a=counted)
            key = {"==": "times", ">=": "at_least", "<=": "at_most"}[sign]
            times = self.phrase(_NUMBER_WORDS[right.value]) if left.kind == "count" else self.sign(f"{right.value}×")
            return self.phrase(key, n=times, a=counted)
        if left.kind == "%" and right.value == 0 and sign in ("==", "!="):
            whole, factor = map(self.operand, left.parts)
            return self.phrase("multiple" if sign == "==" else "no_multiple", a=whole, b=factor)
        passing = [size for size in _REPEATS if SIGNS[sign](size, right.value)]
        if left.kind in ("repeats", "distinct") and passing:
            return self.pattern(sorted(size if left.kind == "repeats" else 4 - size for size in passing))
        if left.kind in ("run", "run_up") and len(passing) == 1:
            length = max(passing[0], 2)
            ways = (True,) if left.kind == "run_up" else (True, False)
            figures = [self.icon(icons.steps(length, way, self.tools.colors.ink), _ARROWS[way]) for way in ways]
            steps = self.listed(figures, "or")
            if passing == [1]:
                return self.phrase("none_in_a_row", a=steps)
            return self.phrase("in_a_row", n=self.phrase(_NUMBER_WORDS[length]), a=steps)
        return None
