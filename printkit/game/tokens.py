"""Splits a rule into the words and signs of the whitelist. Anything else is refused here."""

import re
from collections.abc import Collection
from typing import NamedTuple

from printkit import limits
from printkit.errors import InputError, Problem, closest, place_of, quoted
from printkit.game.codes import DIGITS
from printkit.game.syntax import COMPARISONS, FUNCTIONS, NODE_KINDS, NUMBER_WORDS, PROPERTIES, TEST_WORDS, NodeKind
from printkit.spelling import plain

SHAPE_SIGNS = {sign: digit for digit, signs in zip(DIGITS, ("▲△▴🔺", "■□▪◼⬛🟨", "●○•⬤⚫🟣")) for sign in signs}
WORDS = (
    *DIGITS, *NUMBER_WORDS, *TEST_WORDS, *FUNCTIONS, "none", "digit", "others", "left", "right",
    "and", "or", "xor", "not", "if", "then", "else", "otherwise",
    "in", "is", "between", "divisible", "by", "multiple", "of", "with",
)  # fmt: skip
_ARTICLES = ("a", "an", "the")  # skipped after 'is'
_SIGNS = (*COMPARISONS, "+", "-", "*", "/", "//", "%", "^", "..", "|", "(", ")", "{", "}", "[", "]", ",")
_SYNONYMS = {
    **SHAPE_SIGNS,
    **dict(zip(("blue", "yellow", "purple"), DIGITS)),
    **{"≤": "<=", "⩽": "<=", "=<": "<=", "≥": ">=", "⩾": ">=", "=>": ">=", "=": "==", "≠": "!=", "<>": "!="},
    **{"×": "*", "·": "*", "÷": "/", "**": "^", "mod": "%", "∈": "in", "&&": "and", "||": "or", "vs": "with"},
    **{"middle": "median", "mean": "average", "neighbours": "neighbors", "minimum": "min", "maximum": "max"},
    **{"...": "..", "…": "..", "palindromic": "palindrome"},
}
_SEVERAL = {"isn't": ("is", "not"), "²": ("^", "2"), "³": ("^", "3")}
_REMEDIES = {
    ".": "Rules have whole numbers and plain words only, and are never run as Python. Write 2.5 as 5 / 2.",
    "x": "Write * to multiply.",
    "&": "Write 'and'.",
    "!": "Write 'not', or != for 'differs from'.",
    "xnor": "Write 'not (a xor b)'.",
    "squared": "Write ^2.",
    "mode": "'repeats' is how often the commonest digit appears.",
    **dict.fromkeys(("nor", "nand", "neither"), "Write 'not (a or b)', or 'not (a and b)'."),
    **dict.fromkeys(("smaller", "larger", "less", "greater", "more"), "Compare with < or >."),
    **{digit[0]: f"Did you mean '{digit}'?" for digit in DIGITS},
}
_TOKEN = re.compile(r"(?i)[0-9]+|isn't|[^\W\d²³][^\W²³]*|\.{2,3}|\*\*|//|[<>=!]=|=[<>]|<>|&&|\|\||[^\s\ufe0f]")
_ENDS_A_VALUE = (
    *DIGITS,
    *NUMBER_WORDS,
    *TEST_WORDS,
    *PROPERTIES,
    "min",
    "max",
    "digit",
    "left",
    "right",
    ")",
    "}",
    "]",
)


class Token(NamedTuple):
    text: str  # empty at the end of the rule
    offset: int
    typed: str = ""

    @property
    def kind(self) -> NodeKind:
        return NODE_KINDS[self.text]


def mistake(rule: str, offset: int, message: str, remedy: str) -> InputError:
    return InputError(Problem(message, remedy, place_of(rule), (str(rule), offset)))


def is_free_name(name: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d]\w*", name)) and name not in (*WORDS, *_SYNONYMS, *_ARTICLES)


def tokenize(rule: str, names: Collection[str] = ()) -> list[Token]:
    if len(rule) > limits.RULE_LENGTH:
        message = f"The rule has {len(rule)} characters, and the limit is {limits.RULE_LENGTH}."
        raise InputError(Problem(message, "Shorten it.", place_of(rule)))
    tokens: list[Token] = []
    bars = 0
    after_value = False
    for found in _TOKEN.finditer(plain(rule)):
        typed = found.group().lower()
        if typed in _ARTICLES and tokens and tokens[-1].text in ("is", "not"):
            continue
        is_two_bars = typed == "||" and (bars > 1 or not after_value)
        for text in ("|", "|") if is_two_bars else _SEVERAL.get(typed, (_SYNONYMS.get(typed, typed),)):
            is_number = text.isascii() and text.isdigit()
            if is_number and int(text) > limits.RULE_NUMBER:
                raise mistake(rule, found.start(), "This number is too large.", f"Stay within {limits.RULE_NUMBER}.")
            if not is_number and text not in (*WORDS, *_SIGNS, *names):
                message = f"{quoted(found.group())} is not part of the rule language."
                raise mistake(rule, found.start(), message, _REMEDIES.get(text) or _known_words(text, names))
            if text == "|":
                bars += -1 if after_value else 1
                if bars < 0:
                    raise mistake(
                        rule, found.start(), "This bar closes nothing.", "Write 'or', or |a - b| for a distance."
                    )
            else:
                after_value = is_number or text in (*_ENDS_A_VALUE, *names)
            tokens.append(Token(text, found.start(), typed))
    return [*tokens, Token("", len(rule))]


def _known_words(text: str, names: Collection[str]) -> str:
    """Only a slip of the fingers gets a guess: a word that is merely alike may mean something else."""
    guess = closest(text, (word for word in (*WORDS, *names) if word[0] == text[0]), cutoff=0.8)
    return f"Did you mean '{guess}'?" if guess else f"The words are: {', '.join((*WORDS, *names))}."
