"""This module has one hint for each word that designers often try, and that the rule language lacks."""

from collections.abc import Iterable

from printkit.errors import closest
from printkit.game.codes import DIGITS

_NUMBER_WORDS = "zero one three four five six seven eight nine ten"
_HINTS = {
    ".": "Rules have numbers and plain words only, and are never run as Python. Write a half as 0.5.",
    "x times multiplied": "Write * to multiply.",
    "&": "Write 'and'.",
    "!": "Write 'not', or != for 'differs from'.",
    "xnor": "Write 'not (a xor b)'.",
    "squared": "Write ^2.",
    "mode twice double triple repeated": "'repeats' is how often the commonest digit appears.",
    "nor nand neither": "Write 'not (a or b)', or 'not (a and b)'.",
    "either both": "Leave it out, and write each side in full: triangle == 5 or square == 5.",
    "smaller larger less greater more bigger higher lower fewer than above below over under": "Compare with < or >.",
    "at least most": "Write >= for 'at least', and <= for 'at most'.",
    "equal equals exactly same": "Write ==, as in: triangle == square.",
    "different differs unique": "Write != for two digits, or distinct == 3 for all three.",
    "plus add adds total": "Write + for some digits, or 'sum' for all three.",
    "minus difference distance gap": "Write it like: |triangle - circle|.",
    "divided half": "Write / to divide.",
    "has have contains contain includes appears": "Write it like: 5 in code.",
    "first 1st": "The first digit is 'triangle'.",
    "second 2nd": "The second digit is 'square'.",
    "third last 3rd": "The last digit is 'circle'.",
    "highest biggest greatest": "Write 'largest'.",
    "lowest": "Write 'smallest'.",
    "two pair pairs some": "Write it like sum(any two) == 6, or any two(left == 2 * right).",
    "digits are every each number no": "Write it like all(odd), none(5) or count(even) == 2.",
    "consecutive sequence adjacent": "'run' is the most digits in a row that count up or down by one.",
    "increasing sorted": "Write 'ascending'.",
    "decreasing": "Write 'descending'.",
    _NUMBER_WORDS: "Write numbers in figures.",
    **{digit[0]: f"Did you mean '{digit}'?" for digit in DIGITS},
}
_BY_WORD = {word: hint for words, hint in _HINTS.items() for word in words.split()}
_OTHERWISE = "A rule looks like: triangle + square < 6. Define a word of your own under 'names'."


def hint_for(word: str, known: Iterable[str]) -> str:
    """Returns a remedy. Only a slip of the fingers gets a guess: a word that is merely alike may mean another thing."""
    if word in _BY_WORD:
        return _BY_WORD[word]
    guess = closest(word, (each for each in known if each[0] == word[0]), cutoff=0.8)
    return f"Did you mean '{guess}'?" if guess else _OTHERWISE
