"""This module splits a rule into the words and signs of the whitelist, and refuses anything else."""

import re
from collections.abc import Collection
from typing import NamedTuple

from printkit import limits
from printkit.errors import InputError, Problem, quoted, refuse
from printkit.game.codes import DIGITS
from printkit.game.hints import hint_for
from printkit.game.syntax import COMPARISONS
from printkit.game.vocabulary import CODE_WORDS, FUNCTIONS, PROPERTIES
from printkit.spelling import plain

SHAPE_SIGNS = {sign: digit for digit, signs in zip(DIGITS, ("▲△▴🔺", "■□▪◼⬛🟨", "●○•⬤⚫🟣")) for sign in signs}
WORDS = (
    *DIGITS, *CODE_WORDS, *FUNCTIONS, "none", "digit", "others", "left", "right",
    "and", "or", "xor", "not", "if", "then", "else", "otherwise",
    "in", "is", "between", "divisible", "by", "multiple", "of", "with",
)  # fmt: skip
_ARTICLES = ("a", "an", "the")  # skipped after 'is' and 'in'
_FREE_TO_NAME = ("any_two", "sum_of")  # older decks may have given these names to expressions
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
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_ANY_TWO = re.compile(r"any +(?:two|2)\b(?: +digits\b)?")
_TOKEN = re.compile(
    rf"(?i){_NUMBER.pattern}|{_ANY_TWO.pattern}|isn't|[^\W\d²³][^\W²³]*"
    r"|\.{2,3}|\*\*|//|[<>=!]=|=[<>]|<>|&&|\|\||[^\s\ufe0f]"
)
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

    @property
    def is_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.text))


def mistake(rule: str, offset: int, message: str, remedy: str) -> InputError:
    """Returns an error that points into the rule. The caller adds where the rule was typed."""
    return InputError(Problem(message, remedy, pointer=(rule, offset)))


def is_free_name(name: str) -> bool:
    is_taken = name in (*WORDS, *_SYNONYMS, *_ARTICLES) and name not in _FREE_TO_NAME
    return bool(re.fullmatch(r"[^\W\d]\w*", name)) and not is_taken


def _meanings(typed: str, is_two_bars: bool) -> tuple[str, ...]:
    if is_two_bars:
        return "|", "|"
    if _ANY_TWO.fullmatch(typed):
        return ("any_two",)
    return _SEVERAL.get(typed) or (_SYNONYMS.get(typed, typed),)


def tokenize(rule: str, names: Collection[str] = ()) -> list[Token]:
    if len(rule) > limits.RULE_LENGTH:
        raise refuse(f"The rule has {len(rule)} characters, and the limit is {limits.RULE_LENGTH}.", "Shorten it.")
    tokens: list[Token] = []
    open_bars = 0
    after_value = False
    for found in _TOKEN.finditer(plain(rule)):
        typed = found.group().lower()
        if typed in _ARTICLES and tokens and tokens[-1].text in ("is", "not", "in"):
            continue
        # The sign || means 'or', unless it opens or closes two distances at once.
        for text in _meanings(typed, is_two_bars=typed == "||" and (open_bars > 1 or not after_value)):
            is_number = bool(_NUMBER.fullmatch(text))
            if is_number and float(text) > limits.RULE_NUMBER:
                raise mistake(rule, found.start(), "This number is too large.", f"Stay within {limits.RULE_NUMBER}.")
            if not (is_number or text in WORDS or text in _SIGNS or text in names):
                message = f"{quoted(found.group())} is not part of the rule language."
                raise mistake(rule, found.start(), message, hint_for(text, (*WORDS, *names)))
            if text == "|":
                open_bars += -1 if after_value else 1
            else:
                after_value = is_number or text in _ENDS_A_VALUE or text in names
            if open_bars < 0:
                raise mistake(rule, found.start(), "This bar closes nothing.", "Write 'or', or |a - b| for a distance.")
            tokens.append(Token(text, found.start(), typed))
    return [*tokens, Token("", len(rule))]
