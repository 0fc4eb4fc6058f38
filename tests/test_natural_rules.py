"""Rules as designers first type them."""

import itertools

import pytest
from kits import CODES, REPORTED, SMALL, Kit, needs_shared, refusal

import printkit


def pairs(*code):
    return list(itertools.permutations(code, 2))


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
}


@pytest.mark.parametrize("rule", MEANINGS)
def test_a_rule_means_what_it_says_and_reads_back(rule):
    summary = printkit.evaluate_rule(rule)
    assert list(summary.codes) == ["".join(map(str, code)) for code in CODES if MEANINGS[rule](*code)]
    assert printkit.evaluate_rule(summary.rule).truth == summary.truth


def test_any_two_works_in_names_and_short_forms():
    options = [{"compare": "pair with 6"}]
    deck = {"names": {"pair": "sum(any two)"}, "cards": [{"number": 101, "title": "T", "options": options}]}
    assert printkit.list_criteria(deck)[-1].options[1].truth == printkit.evaluate_rule("sum(any two) == 6").truth


@pytest.mark.parametrize(
    ("rule", "hint"),
    [
        ("triangle != 1 or 5", "triangle not in {1, 5}"),
        ("triangle < square or circle", "Write each side in full"),
        ("average > 2,5", "2.5"),
        ("code has 5", "5 in code"),
        ("triangle greater than 3", "Compare with < or >"),
        ("first == 1", "'triangle'"),
        ("sum(any two)", "Compare it with something"),
        ("banana == 1", "triangle + square < 6"),
    ],
)
def test_a_refusal_gives_one_hint(rule, hint):
    message = refusal(printkit.evaluate_rule, rule)
    assert hint in message and len(message.splitlines()[-1]) < 100


@needs_shared
@pytest.mark.parametrize(("language", "words"), [("en", ("2.5", "sum of")), ("de", ("2,5", "Summe aller"))])
def test_the_reported_rules_print(language, words, tmp_path):
    settings = [*SMALL, f"language={language}", f"decks={REPORTED / 'decks/natural-rules.yaml'}"]
    kit = Kit(printkit.build(output=tmp_path, only=["criteria"], settings=settings).folder)
    assert all(word in kit.text("print/criteria-cards.pdf") for word in words)
