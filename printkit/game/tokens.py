"""Splits a rule into the words and signs of the whitelist. Anything else is refused here."""

import re
from typing import NamedTuple

from printkit import limits
from printkit.errors import InputError, Problem, closest, place_of, quoted
from printkit.game.codes import SPACE
from printkit.game.syntax import COMPARISONS, FUNCTIONS, NODE_KINDS, NUMBER_WORDS, TEST_WORDS, NodeKind
from printkit.spelling import plain

SHAPE_SIGNS = {sign: digit for digit, signs in zip(SPACE.digits, ("▲△▴🔺", "■□▪◼⬛🟨", "●○•⬤⚫🟣")) for sign in signs}
WORDS = (
    *SPACE.digits,
    *NUMBER_WORDS,
    *TEST_WORDS,
    *FUNCTIONS,
    "digit",
    "others",
    "and",
    "or",
    "not",
    "in",
    "is",
    "with",
)
_SIGNS = (*COMPARISONS, "+", "-", "*", "//", "%", "(", ")", "{", "}", "[", "]", ",")
_SYNONYMS = {
    **SHAPE_SIGNS,
    **dict(zip(("blue", "yellow", "purple"), SPACE.digits)),
    **{"≤": "<=", "⩽": "<=", "=<": "<=", "≥": ">=", "⩾": ">=", "=>": ">=", "=": "==", "≠": "!=", "<>": "!="},
    **{"×": "*", "·": "*", "mod": "%", "∈": "in", "&&": "and", "||": "or", "vs": "with", "middle": "median"},
}
_REMEDIES = {
    "**": "Rules have no powers: write triangle * triangle.",
    "^": "Rules have no powers: write triangle * triangle.",
    "/": "Rules have whole numbers only: use // to divide and round down, or multiply the other side.",
    "÷": "Rules have whole numbers only: use // to divide and round down, or multiply the other side.",
    ".": "Rules have whole numbers and plain words only, and are never run as Python.",
    "x": "Write * to multiply.",
    "&": "Write 'and'.",
    "|": "Write 'or', or abs(...) for a distance.",
    "!": "Write 'not', or != for 'differs from'.",
    **{digit[0]: f"Did you mean '{digit}'?" for digit in SPACE.digits},
}
_TOKEN = re.compile(r"[0-9]+|[^\W\d]\w*|\*\*|//|[<>=!]=|=[<>]|<>|&&|\|\||[^\s\ufe0f]")


class Token(NamedTuple):
    text: str  # empty at the end of the rule
    offset: int

    @property
    def kind(self) -> NodeKind:
        return NODE_KINDS[self.text]


def mistake(rule: str, offset: int, message: str, remedy: str) -> InputError:
    return InputError(Problem(message, remedy, place_of(rule), (str(rule), offset)))


def tokenize(rule: str) -> list[Token]:
    if len(rule) > limits.RULE_LENGTH:
        message = f"The rule has {len(rule)} characters, and the limit is {limits.RULE_LENGTH}."
        raise InputError(Problem(message, "Shorten it.", place_of(rule)))
    tokens = []
    for found in _TOKEN.finditer(plain(rule)):
        typed = found.group().lower()
        text = _SYNONYMS.get(typed, typed)
        if text.isascii() and text.isdigit():
            if int(text) > limits.RULE_NUMBER:
                raise mistake(rule, found.start(), "This number is too large.", f"Stay within {limits.RULE_NUMBER}.")
        elif text not in WORDS and text not in _SIGNS:
            guess = closest(text, WORDS)
            known = f"Did you mean '{guess}'?" if guess else f"The words are: {', '.join(WORDS)}."
            raise mistake(
                rule,
                found.start(),
                f"{quoted(found.group())} is not part of the rule language.",
                _REMEDIES.get(text, known),
            )
        tokens.append(Token(text, found.start()))
    return [*tokens, Token("", len(rule))]
