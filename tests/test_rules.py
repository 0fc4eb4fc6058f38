"""The rule language, and the formulas that are typeset from it."""

import csv
import statistics

import pytest
from kits import CODES, SHARED, needs_shared, refusal

from printkit.game.rules import parse_compare, parse_each, parse_rule

MEANINGS = {
    "triangle * square - circle > 6": lambda t, s, c: t * s - c > 6,
    "triangle - (square - circle) == 2": lambda t, s, c: t - (s - c) == 2,
    "-triangle + 2 * circle >= square // 2": lambda t, s, c: -t + 2 * c >= s // 2,
    "▲ ≤ ■ ≠ ●": lambda t, s, c: t <= s != c,
    "Blue × Purple = 4": lambda t, s, c: t * c == 4,
    "median == 3": lambda *code: statistics.median(code) == 3,
    "range >= 3 and not even(product)": lambda t, s, c: max(t, s, c) - min(t, s, c) >= 3 and t * s * c % 2,
    "sum is prime": lambda *code: sum(code) in (3, 5, 7, 11, 13),
    "circle not in {1, square}": lambda t, s, c: c not in (1, s),
    "count(digit > 3) == count(odd)": lambda *code: sum(d > 3 for d in code) == sum(d % 2 for d in code),
    "count(digit == largest) > 1": lambda *code: code.count(max(code)) > 1,
    "distinct == 2 or ascending and triangle > 1": lambda t, s, c: len({t, s, c}) == 2 or 1 < t < s < c,
    "abs(triangle - circle) < max(square, 2)": lambda t, s, c: abs(t - c) < max(s, 2),
    "even(triangle) == even(circle)": lambda t, s, c: t % 2 == c % 2,
    "(triangle == 1) + (square == 1) == 1": lambda t, s, c: (t == 1) + (s == 1) == 1,
    "triangle != square and circle % (triangle - square) == 0": lambda t, s, c: t != s and c % (t - s) == 0,
    "code is divisible by 7": lambda t, s, c: (100 * t + 10 * s + c) % 7 == 0,
    "sum isn't a multiple of 4": lambda *code: sum(code) % 4,
    "code is not a palindrome": lambda t, s, c: t != c,
    "if triangle > 3 then circle is even": lambda t, s, c: t <= 3 or c % 2 == 0,
    "if ▲ > 3, then ■ = 1 else ● = 2 or ● = 3": lambda t, s, c: s == 1 if t > 3 else c in (2, 3),
    "(even(▲) xor even(■)) xor ● > 2": lambda t, s, c: (t % 2 == 0) ^ (s % 2 == 0) ^ (c > 2),
    "all(odd) or none(digit < 3) and not any(5)": lambda *code: all(d % 2 for d in code) or set(code) <= {3, 4},
    "mean > 7 / 3 and triangle / 2 is not even": lambda t, s, c: t + s + c > 7 and t != 4,
    "average not between 2 and 3": lambda *code: not 6 <= sum(code) <= 9,
    "circle not in 2..4 and square in {1..3, 5}": lambda t, s, c: c in (1, 5) and s != 4,
    "||▲ - ■| - |■ - ●|| = 1 || ▲ = 5": lambda t, s, c: abs(abs(t - s) - abs(s - c)) == 1 or t == 5,
    "-triangle² + 2 ** square ^ 1 > circle ^ -1": lambda t, s, c: -(t**2) + 2**s > 1 / c,
    "neighbours(left < right) == 1": lambda t, s, c: (t < s) + (s < c) == 1,
}


@pytest.mark.parametrize("text", MEANINGS)
def test_a_rule_means_what_it_says_and_reads_back(text):
    rule = parse_rule(text)
    assert rule.table == sum(bool(MEANINGS[text](*code)) << index for index, code in enumerate(CODES))
    assert parse_rule(str(rule)).tree == rule.tree


def test_short_forms():
    assert [str(rule) for rule in parse_each("digit > max(others)")][1] == "square > max(triangle, circle)"
    assert [str(rule) for (rule,) in parse_compare("sum with 6")] == ["sum < 6", "sum == 6", "sum > 6"]
    assert str(parse_each("digit == count(digit < 3)")[2]) == "circle == count(digit < 3)"


@pytest.mark.parametrize(
    ("text", "column", "hint"),
    [
        ("triangle < sqare", 11, "Did you mean 'square'?"),
        ("triangle / 2 == .5", 16, "0.5"),
        ("triangle is the largest", 16, "triangle == largest. If not: triangle > max(square, circle)"),
        ("left < 3", 0, "belongs within neighbors"),
        ("▲ = 1 | ■ = 1", 6, "Write 'or'"),
        ("sum ^ 9999 > 3", 0, "too large"),
        ("mode == 2", 0, "'repeats' is how often"),
        ("▲ = 1 xnor ■ = 1", 6, "Write"),
        ("(triangle < 3", 13, "Close the bracket"),
        ("triangle < 3 or 4", 13, "Write each side in full"),
        ("digit < 3", 0, "each:"),
        ("triangle < 6", 0, "Every code passes"),
        ("__import__('os')", 0, "not part of the rule language"),
        ("+".join("▲" * 40) + " < 99", 0, "Written out in words"),
        ("2 triangle < 3", 2, "Join the parts"),
    ],
)
def test_a_mistake_is_pointed_at(text, column, hint):
    message = refusal(parse_rule, text)
    assert hint in message
    assert message.splitlines()[2] == " " * (4 + column) + "^"


@needs_shared
def test_the_standard_deck_is_the_published_one(catalog):
    rows = list(csv.DictReader((SHARED / "data/criteria.csv").read_text().splitlines()))
    ours = [
        (card.number, each.table, each.verification and each.verification.number)
        for card in catalog.cards
        for each in card.options
    ]
    assert ours == [(int(row["card"]), int(row["truth"], 16), int(row["lozenge_number"] or 0) or None) for row in rows]
    rows = list(csv.reader((SHARED / "data/verification-cards.csv").read_text().splitlines()))[1:]
    assert [(card.numbers, card.rule.table) for card in catalog.verification_cards] == [
        (tuple(map(int, row[:4])), int(row[5], 16)) for row in rows
    ]


def test_examples_and_lists_in_captions_agree_with_their_rules(catalog):
    checked = 0
    for card in catalog.cards:
        for option in card.options:
            passing = [code for index, code in enumerate(CODES) if option.table >> index & 1]
            numbers = [int(word) for word in str(option.text).replace(",", "").split() if word.isdigit()]
            if "as in" in str(option.text):
                assert all(tuple(map(int, str(number))) in passing for number in numbers), option
            elif str(option.text)[:1].isdigit():
                digit = next(
                    (index for index, name in enumerate(("triangle", "square", "circle")) if name in str(option.rule)),
                    None,
                )
                assert numbers == sorted({sum(code) if digit is None else code[digit] for code in passing}), option
            else:
                continue
            checked += 1
    assert checked == 35
