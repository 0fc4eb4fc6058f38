"""Rules as designers first type them: each has one meaning, or is refused with a spelling for every meaning.

The meanings are plain Python, worked out apart from the parser.
"""

import csv
import itertools
import re
from statistics import median

import pytest
from kits import CODES, REPORTED, SMALL, Kit, needs_shared, refusal

import printkit


def pairs(*code):
    return list(itertools.permutations(code, 2))


def evens(*code):
    return sum(digit % 2 == 0 for digit in code)


MEANINGS = {
    "triangle == 1 or 5": lambda t, s, c: t in (1, 5),
    "triangle is 1, 3 or square": lambda t, s, c: t in (1, 3, s),
    "triangle == 1 or 5 and circle < 3": lambda t, s, c: t in (1, 5) and c < 3,
    "triangle is not 3": lambda t, s, c: t != 3,
    "5 in code": lambda *code: 5 in code,
    "5 is not in the code": lambda *code: 5 not in code,
    "average > 2.5": lambda *code: sum(code) > 7,
    "sum(triangle, square) > 6": lambda t, s, c: t + s > 6,
    "average(triangle, circle) == 2.5": lambda t, s, c: t + c == 5,
    "sum(odd) > sum(even)": lambda *code: sum(each if each % 2 else -each for each in code) > 0,
    "sum(any two) == 6": lambda *code: any(x + y == 6 for x, y in pairs(*code)),
    "not sum(any two digits) == 6": lambda *code: all(x + y != 6 for x, y in pairs(*code)),
    "odd(sum(any two)) and triangle == 1": lambda t, s, c: t == 1 and any((x + y) % 2 for x, y in pairs(t, s, c)),
    "any two(left == 2 * right)": lambda *code: any(x == 2 * y for x, y in pairs(*code)),
    # Comparisons
    "The sum is at least 10": lambda *code: sum(code) >= 10,
    "sum at most 7": lambda *code: sum(code) <= 7,
    "the total is no more than 8": lambda *code: sum(code) <= 8,
    "sum is no less than 9": lambda *code: sum(code) >= 9,
    "blue is not greater than 3": lambda t, s, c: t <= 3,
    "blue is greater than or equal to yellow": lambda t, s, c: t >= s,
    "blue less than or equal to 2": lambda t, s, c: t <= 2,
    "yellow is smaller than purple": lambda t, s, c: s < c,
    "purple is strictly bigger than blue": lambda t, s, c: c > t,
    "sum exceeds 9": lambda *code: sum(code) > 9,
    "product is over 20": lambda t, s, c: t * s * c > 20,
    "sum is below 8": lambda *code: sum(code) < 8,
    "sum is 10 or more": lambda *code: sum(code) >= 10,
    "blue = 2 or less": lambda t, s, c: t <= 2,
    "blue is 4 or higher and yellow is 2 or lower": lambda t, s, c: t >= 4 and s <= 2,
    "sum is exactly 9": lambda *code: sum(code) == 9,
    "blue is equal to yellow": lambda t, s, c: t == s,
    "blue is not equal to yellow": lambda t, s, c: t != s,
    "blue doesn’t equal 3": lambda t, s, c: t != 3,
    "blue is the same as purple": lambda t, s, c: t == c,
    "blue is different from purple": lambda t, s, c: t != c,
    "blue equals yellow equals purple": lambda t, s, c: t == s == c,
    "blue less than yellow less than purple": lambda t, s, c: t < s < c,
    "sum is greater than 5 and less than 10": lambda *code: 5 < sum(code) < 10,
    "sum < 6 or > 12": lambda *code: not 6 <= sum(code) <= 12,
    "sum is less than 6 or greater than 12": lambda *code: not 6 <= sum(code) <= 12,
    "blue is odd and greater than 1": lambda t, s, c: t in (3, 5),
    "sum > 8 and even": lambda *code: sum(code) in (10, 12, 14),
    "sum > 5 and at most 10": lambda *code: 5 < sum(code) <= 10,
    "BLUE  IS  AT  LEAST  THREE": lambda t, s, c: t >= 3,
    # Ranges and sets
    "sum = 8 to 10": lambda *code: 8 <= sum(code) <= 10,
    "sum from 8 to 10": lambda *code: 8 <= sum(code) <= 10,
    "sum is from 8 through 10": lambda *code: 8 <= sum(code) <= 10,
    "sum is not 8 to 10": lambda *code: not 8 <= sum(code) <= 10,
    "sum is between 7 and 9 inclusive": lambda *code: 7 <= sum(code) <= 9,
    "blue in {1, 3 to 5}": lambda t, s, c: t != 2,
    "blue in [1, 2]": lambda t, s, c: t < 3,
    "blue in [1, 3, 5]": lambda t, s, c: t % 2,
    "blue in [2..4]": lambda t, s, c: 2 <= t <= 4,
    "blue is one of 1, 2, 5": lambda t, s, c: t in (1, 2, 5),
    "blue is either 1 or 5": lambda t, s, c: t in (1, 5),
    "blue is 1, 2, or 5": lambda t, s, c: t in (1, 2, 5),
    "blue ∉ {1, 5}": lambda t, s, c: t not in (1, 5),
    "code in {141..155}": lambda t, s, c: t == 1 and s > 3,
    "circle in smallest..median": lambda t, s, c: c <= median((t, s, c)),
    "blue = yellow +/- 1": lambda t, s, c: abs(t - s) == 1,
    "blue is yellow plus or minus 2": lambda t, s, c: abs(t - s) == 2,
    "blue - purple = ±1": lambda t, s, c: abs(t - c) == 1,
    "blue ± 1 = purple": lambda t, s, c: abs(t - c) == 1,
    "blue != yellow ± 1": lambda t, s, c: abs(t - s) != 1,
    # Arithmetic
    "blue plus yellow equals purple": lambda t, s, c: t + s == c,
    "blue minus purple is 1": lambda t, s, c: t - c == 1,
    "blue times yellow is even": lambda t, s, c: t * s % 2 == 0,
    "2x blue > sum": lambda t, s, c: 2 * t > t + s + c,
    "blue x2 = yellow": lambda t, s, c: 2 * t == s,
    "blue multiplied by purple is under 6": lambda t, s, c: t * c < 6,
    "blue divided by yellow is 2": lambda t, s, c: t == 2 * s,
    "blue is twice yellow": lambda t, s, c: t == 2 * s,
    "blue squared > sum": lambda t, s, c: t * t > t + s + c,
    "blue⁴ > code": lambda t, s, c: t**4 > 100 * t + 10 * s + c,
    "2 to the power of blue > sum": lambda t, s, c: 2**t > t + s + c,
    "1 < blue^2 < 10": lambda t, s, c: t in (2, 3),
    "blue = yellow + -1": lambda t, s, c: t == s - 1,
    "average = 7/3": lambda *code: sum(code) == 7,
    "sum > 10 - 2": lambda *code: sum(code) > 8,
    "product = 2 * 3 * 4": lambda t, s, c: t * s * c == 24,
    "sum mod 3 = 0": lambda *code: sum(code) % 3 == 0,
    "(blue + yellow) modulo 3 is 1": lambda t, s, c: (t + s) % 3 == 1,
    "sum => 9": lambda *code: sum(code) >= 9,
    "5 > square => 2": lambda t, s, c: 2 <= s < 5,
    # Words for digits, and for the whole code
    "the first digit is greater than the last digit": lambda t, s, c: t > c,
    "second is even": lambda t, s, c: s % 2 == 0,
    "the blue digit is an odd number": lambda t, s, c: t % 2,
    "the highest digit is 4": lambda *code: max(code) == 4,
    "highest - lowest = 2": lambda *code: max(code) - min(code) == 2,
    "the sum of the digits is a multiple of 3": lambda *code: sum(code) % 3 == 0,
    "the product of all three digits is odd": lambda t, s, c: t * s * c % 2,
    "digit sum < 7": lambda *code: sum(code) < 7,
    "sum(code) > 9": lambda *code: sum(code) > 9,
    "max(digits) = 5": lambda *code: 5 in code,
    "sum of blue and yellow is 6": lambda t, s, c: t + s == 6,
    "the average of blue and purple equals yellow": lambda t, s, c: t + c == 2 * s,
    "max of blue and yellow < purple": lambda t, s, c: max(t, s) < c,
    "the sum of the even digits is 4": lambda *code: sum(each for each in code if each % 2 == 0) == 4,
    "the sum of any two digits is 9": lambda *code: any(x + y == 9 for x, y in pairs(*code)),
    "the difference between blue and purple is 2": lambda t, s, c: abs(t - c) == 2,
    "triangle is square": lambda t, s, c: t == s,
    "product is the square": lambda t, s, c: t * c == 1,
    "range in code": lambda *code: max(code) - min(code) in code,
    "digits are in ascending order": lambda t, s, c: t < s < c,
    "code is strictly decreasing": lambda t, s, c: t > s > c,
    "all different": lambda *code: len(set(code)) == 3,
    "all digits are the same": lambda t, s, c: t == s == c,
    "no repeats and blue is 1": lambda t, s, c: len({t, s, c}) == 3 and t == 1,
    # Counting
    "count(>= 4) = 1": lambda *code: sum(each >= 4 for each in code) == 1,
    "count(greater than 2) is 2": lambda *code: sum(each > 2 for each in code) == 2,
    "count(> 1 and < 5) = 3": lambda *code: all(1 < each < 5 for each in code),
    "count(1 or 5) = 2": lambda *code: sum(each in (1, 5) for each in code) == 2,
    "count(2 to 4) = 1": lambda *code: sum(2 <= each <= 4 for each in code) == 1,
    "count(not prime) = 2": lambda *code: sum(each in (1, 4) for each in code) == 2,
    "count(evens) > count(odds)": lambda *code: evens(*code) > 1,
    "all(< 4)": lambda *code: max(code) < 4,
    "none(>3)": lambda *code: max(code) < 4,
    "number of 3s = 2": lambda *code: code.count(3) == 2,
    "the number of even digits is 2": lambda *code: evens(*code) == 2,
    "number of digits greater than 3 is 1": lambda *code: sum(each > 3 for each in code) == 1,
    "at least one 5": lambda *code: 5 in code,
    "exactly two fives": lambda *code: code.count(5) == 2,
    "at least two digits are even": lambda *code: evens(*code) >= 2,
    "exactly one of the digits is odd": lambda *code: evens(*code) == 2,
    "more than one digit is above 3": lambda *code: sum(each > 3 for each in code) > 1,
    "blue > 2 and at most one even digit": lambda t, s, c: t > 2 and evens(t, s, c) <= 1,
    "all digits are odd": lambda *code: not evens(*code),
    "every digit is at least 2": lambda *code: 1 not in code,
    "all digits are between 2 and 4": lambda *code: not {1, 5} & set(code),
    "no 3s": lambda *code: 3 not in code,
    "no digit is 1 or 5": lambda *code: not {1, 5} & set(code),
    "some digit is even": lambda *code: evens(*code),
    "the code contains a 4": lambda *code: 4 in code,
    "code has no even digits": lambda *code: not evens(*code),
    "code does not contain a 2": lambda *code: 2 not in code,
    "no two(left == right + 1)": lambda *code: all(x != y + 1 for x, y in pairs(*code)),
    "some two(left != right)": lambda *code: len(set(code)) > 1,
    # Logic
    "blue is even implies yellow is odd": lambda t, s, c: t % 2 or s % 2,
    "blue > 3 -> purple < 3": lambda t, s, c: t <= 3 or c < 3,
    "blue > 3 and yellow > 3 ⇒ purple = 1": lambda t, s, c: not (t > 3 and s > 3) or c == 1,
    "blue is even iff yellow is even": lambda t, s, c: t % 2 == s % 2,
    "blue > 2 <=> yellow > 2": lambda t, s, c: (t > 2) == (s > 2),
    "blue > 2 & yellow > 2": lambda t, s, c: t > 2 and s > 2,
    "!even(blue) ∧ ¬(yellow = 1)": lambda t, s, c: t % 2 and s != 1,
    "1 < blue = yellow < 5": lambda t, s, c: 1 < t == s < 5,
}
# Each rule with all its meanings, in the order in which the refusal spells them.
AMBIGUOUS = {
    "count(distinct) = 2": [lambda *d: len(set(d)) == 2, lambda *d: d.count(len(set(d))) == 2],
    "none(repeats)": [lambda *d: len(set(d)) == 3, lambda *d: max(map(d.count, d)) not in d],
    "all(distinct) or blue = 1": [lambda *d: len(set(d)) == 3 or d[0] == 1, lambda *d: d[0] == 1],
    "repeats in code": [lambda *d: len(set(d)) < 3, lambda *d: max(map(d.count, d)) in d],
    "any(blue > 3)": [lambda t, s, c: t > 3],
    "count(digit % 2) = 1": [lambda *d: evens(*d) == 1, lambda *d: evens(*d) == 2],
    "sum(digit^2) > 25": [lambda t, s, c: t * t + s * s + c * c > 25],
    "max(code) is even": [lambda *d: max(d) % 2 == 0, lambda t, s, c: c % 2 == 0],
    "repeats = 0 or blue = 1": [lambda *d: len(set(d)) == 3 or d[0] == 1, lambda *d: len(set(d)) < 3 or d[0] == 1],
    "blue = 4-5 or yellow = 1": [lambda t, s, c: t > 3 or s == 1, lambda t, s, c: s == 1],
    "blue = 5 – 3": [lambda t, s, c: t > 2, lambda t, s, c: t == 2],
    "blue in {1, 3-5}": [lambda t, s, c: t != 2, lambda t, s, c: t == 1],
    "blue != 2-4": [lambda t, s, c: t in (1, 5)],
    "blue = 4/2": [lambda t, s, c: t in (2, 4), lambda t, s, c: t == 2],
    "blue is 1+2": [lambda t, s, c: t < 3, lambda t, s, c: t == 3],
    "count(4-5) = 0 and blue = 1": [lambda *d: max(d) < 4 and d[0] == 1, lambda *d: d[0] == 1],
    "code = 1-2-3 or blue = 5": [lambda *d: d == (1, 2, 3) or d[0] == 5, lambda *d: d[0] == 5],
    "sum = 9 ± 2": [lambda *d: 7 <= sum(d) <= 11, lambda *d: sum(d) in (7, 11)],
    "sum in [7, 9]": [lambda *d: sum(d) in (7, 9), lambda *d: 7 <= sum(d) <= 9],
    "blue not in (2, 4)": [lambda t, s, c: t % 2, lambda t, s, c: t in (1, 5)],
    "sum(any two) != 6": [
        lambda *d: all(x + y != 6 for x, y in pairs(*d)),
        lambda *d: any(x + y != 6 for x, y in pairs(*d)),
    ],
    "product(any two) is not even": [lambda *d: not evens(*d), lambda *d: evens(*d) < 2],
    "any two(left != right)": [lambda *d: len(set(d)) == 3, lambda *d: len(set(d)) > 1],
    "blue = yellow +- 1": [lambda t, s, c: abs(t - s) == 1, lambda t, s, c: t == s - 1],
    "blue > 2 ^ yellow > 2": [
        lambda t, s, c: (t > 2) != (s > 2),
        lambda t, s, c: t > 2 and s > 2,
        lambda t, s, c: t > 2**s > 2,
    ],
    "blue = yellow => purple = 5": [lambda t, s, c: t != s or c == 5, lambda t, s, c: t == s == c == 5],
    "blue > 2 != yellow > 2": [lambda t, s, c: (t > 2) != (s > 2), lambda t, s, c: t > 2 and s > 2],
    "blue = yellow mod 2": [lambda t, s, c: t % 2 == s % 2, lambda t, s, c: t == s % 2],
    "blue + yellow mod 3 = 1": [lambda t, s, c: (t + s) % 3 == 1, lambda t, s, c: t + s % 3 == 1],
    "sum = 0 mod 3": [lambda *d: sum(d) % 3 == 0],
    "product is a square": [lambda t, s, c: (t * s * c) ** 0.5 % 1 == 0, lambda t, s, c: t == c == 1],
    "blue is not square": [lambda t, s, c: t not in (1, 4), lambda t, s, c: t != s],
    "sum is a triangle number": [lambda *d: sum(d) in (3, 6, 10, 15)],
    "count(square) = 2": [lambda *d: d.count(1) + d.count(4) == 2, lambda *d: d.count(d[1]) == 2],
    "middle > 3": [lambda *d: median(d) > 3, lambda t, s, c: s > 3],
    "yellow between blue and purple": [
        lambda t, s, c: min(t, c) <= s <= max(t, c),
        lambda t, s, c: t <= s <= c,
        lambda t, s, c: min(t, c) < s < max(t, c),
    ],
    "sum between 9 and 7 or blue = 1": [lambda *d: 7 <= sum(d) <= 9 or d[0] == 1, lambda *d: d[0] == 1],
    "blue != yellow != purple": [lambda *d: len(set(d)) == 3, lambda t, s, c: t != s != c],
    "code in {123, 612}": [lambda *d: d == (1, 2, 3)],
    "code < 4 or blue = 5": [lambda *d: max(d) < 4 or d[0] == 5, lambda *d: min(d) < 4 or d[0] == 5],
    "even(blue) xor even(yellow) xor even(purple)": [lambda *d: evens(*d) == 1, lambda *d: evens(*d) % 2],
    "if blue = 1 then yellow = 1 and if blue = 2 then yellow = 2": [
        lambda t, s, c: t > 2 or s == t,
        lambda t, s, c: t > 1 or s == t,
    ],
}


def codes_of(meaning):
    return tuple("".join(map(str, code)) for code in CODES if meaning(*code))


def spellings_in(message):
    return re.findall(r"write: (.*?)(?:\. For |\.?$)", message, re.MULTILINE)


@pytest.mark.parametrize("rule", MEANINGS)
def test_a_rule_means_what_it_says_and_reads_back(rule):
    summary = printkit.evaluate_rule(rule)
    assert summary.codes == codes_of(MEANINGS[rule])
    assert printkit.evaluate_rule(summary.rule).truth == summary.truth


@pytest.mark.parametrize("rule", AMBIGUOUS)
def test_a_rule_with_two_meanings_is_refused_with_a_spelling_that_works_for_each(rule):
    spellings = spellings_in(refusal(printkit.evaluate_rule, rule))
    assert [printkit.evaluate_rule(each).codes for each in spellings] == list(map(codes_of, AMBIGUOUS[rule]))


@needs_shared
def test_the_reported_rules():
    with (REPORTED / "rules.csv").open(encoding="utf-8") as file:
        for rule, result, _, truth in list(csv.reader(file))[1:]:
            if result.startswith("read") and result != "read or refused":
                assert printkit.evaluate_rule(rule).truth == truth
                continue
            spellings = spellings_in(refusal(printkit.evaluate_rule, rule))
            tables = [printkit.evaluate_rule(each).truth for each in spellings]
            assert tables and (not truth or truth in tables), rule


def options_of(option, **more):
    deck = {"cards": [{"number": 101, "title": "T", "options": [option]}], **more}
    return printkit.list_criteria(deck)[-1].options


def test_any_two_works_in_names_and_short_forms():
    options = options_of({"compare": "pair with 6"}, names={"pair": "sum(any two)"})
    assert options[1].truth == printkit.evaluate_rule("sum(any two) == 6").truth


def test_a_decks_own_name_wins_over_an_everyday_word():
    options = options_of({"compare": "total with x"}, names={"total": "blue + yellow", "x": "purple"})
    assert options[0].rule == "triangle + square < circle"


@pytest.mark.parametrize(
    ("option", "names", "spelling"),
    [
        ({"compare": "middle with 3"}, {}, "median with 3"),
        ({"each": "digit in [2, 4]"}, {}, "2 <= digit <= 4"),
        ({"each": "inside and digit > 1"}, {"inside": "yellow between blue and purple"}, "min(triangle, circle)"),
        ({"each": "digit > 1 and so"}, {"so": "blue = 1 => yellow = 2"}, "blue = 1 implies yellow = 2"),
    ],
)
def test_short_forms_and_names_are_refused_alike(option, names, spelling):
    assert spelling in refusal(options_of, option, names=names)


@pytest.mark.parametrize(
    ("rule", "hint"),
    [
        ("triangle != 1 or 5", "triangle not in {1, 5}"),
        ("triangle < square or circle", "Write each side in full"),
        ("average > 2,5", "2.5"),
        ("average = 2,5 or 3", "decimal"),
        ("sum(any two)", "Compare it with something"),
        ("banana == 1", "triangle + square < 6"),
        ("blue = 1 more than yellow", "triangle == square + 1"),
        ("blue is at least 2 less than yellow", "triangle == square + 1"),
        ("blue over yellow > 1", "Or join two comparisons"),
        ("two digits are even", "'exactly 2' or with 'at least 2'"),
        ("all digits are not even", "no digit is even"),
        ("blue > yellow ± 1", "|triangle - square| <= 1"),
        ("blue = 1 → yellow = 1 and blue = 2 → yellow = 2", "Put brackets"),
        ("either blue = 1 or yellow = 1", "'xor' for one but not both"),
        ("sum is not above 9 or below 6", "A whole rule looks like"),
        ("blue > 40% sum", "0.4 * sum"),
        ("12 in code or blue = 1", "Mend it"),
        ("code != 612 and blue = 1", "Mend it"),
        ("not repeats", "repeats > 1"),
    ],
)
def test_a_refusal_gives_one_hint(rule, hint):
    message = refusal(printkit.evaluate_rule, rule)
    assert hint in message and len(message.splitlines()[-1]) < 110


@needs_shared
@pytest.mark.parametrize(("language", "words"), [("en", ("2.5", "sum of")), ("de", ("2,5", "Summe aller"))])
def test_the_reported_rules_print(language, words, tmp_path):
    settings = [*SMALL, f"language={language}", f"decks={REPORTED / 'decks/natural-rules.yaml'}"]
    kit = Kit(printkit.build(output=tmp_path, only=["criteria"], settings=settings).folder)
    assert all(word in kit.text("print/criteria-cards.pdf") for word in words)
