"""This module splits a rule into the words and signs of the whitelist, and refuses anything else."""

import re
from collections.abc import Collection
from typing import NamedTuple

from printkit import limits
from printkit.errors import InputError, Problem, closest, quoted, refuse
from printkit.game.codes import DIGITS
from printkit.game.syntax import COMPARISONS
from printkit.game.vocabulary import CODE_WORDS, FUNCTIONS, PROPERTIES
from printkit.spelling import plain

SHAPE_SIGNS = {sign: digit for digit, signs in zip(DIGITS, ("▲△▴🔺", "■□▪◼⬛🟨", "●○•⬤⚫🟣")) for sign in signs}
WORDS = (
    *DIGITS, *CODE_WORDS, *FUNCTIONS, "none", "digit", "others", "left", "right",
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
    *CODE_WORDS,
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


def mistake(rule: str, offset: int, message: str, remedy: str) -> InputError:
    """Returns an error that points into the rule. The caller adds where the rule was typed."""
    return InputError(Problem(message, remedy, pointer=(rule, offset)))


def is_free_name(name: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d]\w*", name)) and name not in (*WORDS, *_SYNONYMS, *_ARTICLES)


def _meanings(typed: str, is_two_bars: bool) -> tuple[str, ...]:
    if is_two_bars:
        return "|", "|"
    return _SEVERAL.get(typed) or (_SYNONYMS.get(typed, typed),)


def tokenize(rule: str, names: Collection[str] = ()) -> list[Token]:
    if len(rule) > limits.RULE_LENGTH:
        raise refuse(f"The rule has {len(rule)} characters, and the limit is {limits.RULE_LENGTH}.", "Shorten it.")
    tokens: list[Token] = []
    open_bars = 0
    after_value = False
    for found in _TOKEN.finditer(plain(rule)):
        typed = found.group().lower()
        if typed in _ARTICLES and tokens and tokens[-1].text in ("is", "not"):
            continue
        # The sign || means 'or', unless it opens or closes two distances at once.
        for text in _meanings(typed, is_two_bars=typed == "||" and (open_bars > 1 or not after_value)):
            is_number = text.isascii() and text.isdigit()
            if is_number and int(text) > limits.RULE_NUMBER:
                raise mistake(rule, found.start(), "This number is too large.", f"Stay within {limits.RULE_NUMBER}.")
            if not (is_number or text in WORDS or text in _SIGNS or text in names):
                message = f"{quoted(found.group())} is not part of the rule language."
                raise mistake(rule, found.start(), message, _REMEDIES.get(text) or _known_words(text, names))
            if text == "|":
                open_bars += -1 if after_value else 1
            else:
                after_value = is_number or text in _ENDS_A_VALUE or text in names
            if open_bars < 0:
                raise mistake(rule, found.start(), "This bar closes nothing.", "Write 'or', or |a - b| for a distance.")
            tokens.append(Token(text, found.start(), typed))
    return [*tokens, Token("", len(rule))]


def _known_words(text: str, names: Collection[str]) -> str:
    """Returns a remedy. Only a slip of the fingers gets a guess: a word that is merely alike may mean another thing."""
    guess = closest(text, (word for word in (*WORDS, *names) if word[0] == text[0]), cutoff=0.8)
    return f"Did you mean '{guess}'?" if guess else f"The words are: {', '.join((*WORDS, *names))}."
