"""The words and signs that a rule may have, in all their spellings, and a hint for those that it may not."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from printkit import limits
from printkit.errors import InputError, Problem, closest, quoted, refuse
from printkit.game.codes import DIGITS
from printkit.game.syntax import COMPARISONS
from printkit.game.vocabulary import CODE_WORDS, FUNCTIONS, PROPERTIES
from printkit.spelling import plain

SHAPE_SIGNS = {sign: digit for digit, signs in zip(DIGITS, ("▲△▴🔺", "■□▪◼⬛🟨", "●○•⬤⚫🟣")) for sign in signs}
COLOR_NAMES = dict(zip(("blue", "yellow", "purple"), DIGITS))
WORDS = (
    *DIGITS, *CODE_WORDS, *FUNCTIONS, "none", "digit", "others", "left", "right",
    "and", "or", "xor", "not", "if", "then", "else", "otherwise",
    "in", "is", "between", "divisible", "by", "multiple", "of", "with",
)  # fmt: skip
_SIGNS = (*COMPARISONS, "+", "-", "*", "/", "//", "%", "^", "±", "..", "|", "(", ")", "{", "}", "[", "]", ",")
_ARTICLES = ("a", "an", "the")
_SYNONYMS = {
    **SHAPE_SIGNS,
    **COLOR_NAMES,
    **{"≤": "<=", "⩽": "<=", "=<": "<=", "≥": ">=", "⩾": ">=", "=>": ">=", "=": "==", "≠": "!=", "<>": "!="},
    **{"×": "*", "·": "*", "⋅": "*", "÷": "/", "**": "^", "mod": "%", "∈": "in", "vs": "with"},
    **{"&&": "and", "&": "and", "∧": "and", "||": "or", "∨": "or", "¬": "not", "⊕": "xor"},
    **{"middle": "median", "mean": "average", "neighbours": "neighbors", "minimum": "min", "maximum": "max"},
    **{"...": "..", "…": "..", "palindromic": "palindrome"},
}

_MORE = "(?:greater|more|larger|bigger|higher)"
_LESS = "(?:less|fewer|smaller|lower)"
_HAS = "(?:(?:the )?code )?(?:contains|has|includes)"
_ALL_ARE = "all (?:of )?(?:the )?(?:three |3 )?(?:digits |numbers )?(?:are )?"
_AT_THE_END = r"(?= ?(?:$|[),]|(?:and|or|then|else|implies)\b))"
_NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen",
)  # fmt: skip
# Everyday phrases that have just one meaning, with the tokens that each stands for. The first that matches counts.
_PHRASES = {
    r"(?:any|some) (?:two|2)(?: digits)?": "any_two",
    r"no (?:two|2)(?: digits)?(?= ?\()": "not any_two",
    f"{_ALL_ARE}(?:different|distinct|unique){_AT_THE_END}": "distinct == 3",
    f"{_ALL_ARE}(?:(?:the )?same|equal){_AT_THE_END}": "distinct == 1",
    f"no (?:(?:digit )?repeats|repeated digits?|duplicates){_AT_THE_END}": "distinct == 3",
    f"at least|no {_LESS} than|{_MORE} (?:than )?or equal(?: to)?|equal (?:to )?or {_MORE} than": ">=",
    f"at most|no {_MORE} than|{_LESS} (?:than )?or equal(?: to)?|equal (?:to )?or {_LESS} than": "<=",
    f"or (?:{_MORE}|above|over){_AT_THE_END}": "or_more",
    f"or (?:{_LESS}|below|under){_AT_THE_END}": "or_less",
    f"(?:strictly )?{_MORE} than|exceeds|above|over": ">",
    f"(?:strictly )?{_LESS} than|below|under": "<",
    "does(?: not|n't) equal|differs from|different (?:from|than|to)|!==|=/=": "!=",
    "equals?(?: to)?|(?:the )?same as|exactly|===": "==",
    "if and only if|iff|<=>|<->|↔|⇔": "iff",
    "implies|-?->|==>|→|⇒|⟹": "implies",
    r"\+/-|plus or minus": "±",
    r"!(?=[^\W\d]|\()": "not",
    "isn't|aren't": "is not",
    "∉": "not in",
    "are|must be|is either": "is",
    "(?:any )?one of(?! (?:the )?(?:three |3 )?(?:digits|numbers))|from": "in",
    "to the power(?: of)?": "^",
    "(?:to|through)(?! the)": "..",
    "plus": "+",
    "minus": "-",
    "times|multiplied by|x": "*",
    "divided by": "/",
    "modulo": "%",
    "twice": "2 *",
    "squared": "^ 2",
    "cubed": "^ 3",
    "(?:absolute )?(?:difference|distance) between": "distance",
    "(?:number|count) of": "count",
    "digit (?:sum|total)|total": "sum",
    "highest|biggest|greatest": "largest",
    "lowest": "smallest",
    "first|1st": "triangle",
    "second|2nd": "square",
    "third|3rd|last": "circle",
    "(?:digits are )?(?:(?:in |strictly )?ascending(?: order)?|strictly increasing)": "ascending",
    "(?:digits are )?(?:(?:in |strictly )?descending(?: order)?|strictly decreasing)": "descending",
    "of (?:all )?(?:the )?(?:three |3 )?(?:digits|numbers)|digits|numbers?": "digit",
    "every|each": "all",
    "(?:(?:the )?code )?does(?: not|n't) (?:contain|have|include)|no": "none",
    rf"{_HAS}(?= (?:no|at|exactly|all|{_MORE}|{_LESS})\b)|\( ?digits ?\)|inclusive": "",
    f"(?:{_HAS}|there is)(?: an?)?|some": "any",
    "perfect square": "square",
    **{f"{name}s": name for name in PROPERTIES},
    **{f"{value}'?s|{_NUMBER_WORDS[value]}s": str(value) for value in range(1, 6)},
    **{word: str(value) for value, word in enumerate(_NUMBER_WORDS)},
}
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_NOT_WITHIN_A_WORD = rf"(?!(?<=[a-z])[^\W\d{_RAISED}]|(?<=[a-wyz])[0-9])"  # but x2 is 'times 2'
_ANY_PHRASE = "|".join(f"((?:{phrase}){_NOT_WITHIN_A_WORD})" for phrase in _PHRASES)
_PHRASE = re.compile(_ANY_PHRASE.replace(" ?", r"\s*").replace(" ", r"\s+"))
_SINGLE = re.compile(
    rf"{_NUMBER.pattern}|[{_RAISED}]+|[^\W\d{_RAISED}][^\W{_RAISED}]*"
    r"|\.{2,3}|\*\*|//|[<>=!]=|=[<>]|<>|&&|\|\||\S"
)
_SPACE = re.compile(r"[\s\ufe0f]*")
_ENDS_A_VALUE = (*DIGITS, *CODE_WORDS, *PROPERTIES, "min", "max", "digit", "left", "right", ")", "}", "]")

_HINTS = {
    ".": "Rules have numbers and plain words only, and are never run as Python. Write a half as 0.5.",
    "!": "Write 'not', or != for 'differs from'.",
    "xnor": "Write 'not (a xor b)'.",
    "mode double triple repeated pair pairs": "'repeats' is how often the commonest digit appears: 2 for a pair.",
    "nor nand neither": "Write 'not (a or b)', or 'not (a and b)'.",
    "either both": "Write each side in full, with 'and', 'or', or 'xor' for one but not both.",
    "smaller larger less greater more bigger higher lower fewer than least most": "Compare with < or >.",
    "same different differs differ unique": "Compare two digits with == or !=, or write: all different.",
    "add adds": "Write + for some digits, or 'sum' for all three.",
    "difference distance gap within apart": "Write triangle - circle, or |triangle - circle| to drop the sign.",
    "half": "Write / 2.",
    "have contain appears": "Write it like: 5 in code, or count(5) == 2.",
    "strictly exclusive": "Leave the ends out like this: 7 < sum < 9.",
    "consecutive sequence adjacent": "'run' is the most digits in a row that count up or down by one.",
    "increasing sorted": "Write 'ascending', or triangle <= square <= circle if digits may repeat.",
    "decreasing": "Write 'descending', or triangle >= square >= circle if digits may repeat.",
    **{digit[0]: f"Did you mean '{digit}'?" for digit in DIGITS},
}


class Token(NamedTuple):
    text: str  # empty at the end of the rule
    offset: int
    typed: str = ""
    article: str = ""  # that was typed before it

    @property
    def is_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.text))

    @property
    def is_in_words(self) -> bool:
        return self.typed[:1].isalpha()


def mistake(rule: str, offset: int, message: str, remedy: str) -> InputError:
    """Returns an error that points into the rule. The caller adds where the rule was typed."""
    return InputError(Problem(message, remedy, pointer=(rule, offset)))


def is_free_name(name: str) -> bool:
    """A deck may take an everyday word such as 'total' for a name of its own, which then wins."""
    return bool(re.fullmatch(r"[^\W\d]\w*", name)) and name not in (*WORDS, *_SYNONYMS, *_ARTICLES)


def tokenize(rule: str, names: Collection[str] = ()) -> list[Token]:
    if len(rule) > limits.RULE_LENGTH:
        raise refuse(f"The rule has {len(rule)} characters, and the limit is {limits.RULE_LENGTH}.", "Shorten it.")
    tokens: list[Token] = []
    open_bars = 0
    after_value = False
    article = ""
    for offset, typed, texts in _pieces(rule, names):
        if typed in _ARTICLES:
            if typed != "the" and not (tokens and tokens[-1].text in ("is", "not", "in", "none")):
                raise mistake(rule, offset, f"'{typed}' is not a digit.", "The digits are triangle, square and circle.")
            article = typed
            continue
        if typed == "||" and (open_bars > 1 or not after_value):  # it opens or closes two distances, and is no 'or'
            texts = ["|", "|"]
        for text in texts:
            token = Token(text, offset, typed, article)
            if token.is_number and float(text) > limits.RULE_NUMBER:
                raise mistake(rule, offset, "This number is too large.", f"Stay within {limits.RULE_NUMBER}.")
            if text == "|":
                open_bars += -1 if after_value else 1
            else:
                after_value = token.is_number or text in _ENDS_A_VALUE or text in names
            if open_bars < 0:
                raise mistake(rule, offset, "This bar closes nothing.", "Write 'or', or |a - b| for a distance.")
            tokens.append(token)
        article = ""
    return [*tokens, Token("", len(rule))]


def _pieces(rule: str, names: Collection[str]) -> Iterator[tuple[int, str, list[str]]]:
    """Yields each phrase, word or sign: its offset, its letters, and the tokens that it stands for."""
    text = "".join(char.lower()[0] for char in plain(rule))
    position = 0
    while single := _SINGLE.match(text, position := _end_of_spaces(text, position)):
        phrase = _PHRASE.match(text, position)
        if phrase and not any(word in names for word in (single[0], *phrase[0].split())):
            meaning = list(_PHRASES.values())[(phrase.lastindex or 0) - 1]
            yield position, phrase[0], meaning.split()
            position = phrase.end()
        else:
            yield position, single[0], _meaning_of(single[0], rule, position, names)
            position = single.end()


def _end_of_spaces(text: str, position: int) -> int:
    spaces = _SPACE.match(text, position)
    return spaces.end() if spaces else position


def _meaning_of(typed: str, rule: str, offset: int, names: Collection[str]) -> list[str]:
    if typed[0] in _RAISED:
        return ["^", "".join(str(_RAISED.index(figure)) for figure in typed)]
    word = _SYNONYMS.get(typed, typed)
    if _NUMBER.fullmatch(word) or word in (*WORDS, *_SIGNS, *_ARTICLES, *names):
        return [word]
    message = f"{quoted(rule[offset : offset + len(typed)])} is not part of the rule language."
    raise mistake(rule, offset, message, _hint_for(typed, (*WORDS, *names)))


def _hint_for(word: str, known: Collection[str]) -> str:
    """Only a slip of the fingers gets a guess: a word that is merely alike may mean another thing."""
    for words, hint in _HINTS.items():
        if word in words.split():
            return hint
    if guess := closest(word, (each for each in known if each[0] == word[0]), cutoff=0.8):
        return f"Did you mean '{guess}'?"
    return "A rule looks like: triangle + square < 6. Define a word of your own under 'names'."
