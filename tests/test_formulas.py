"""A card states its rule: no two rules that mean different things look the same."""

import itertools
import random
from contextlib import suppress
from functools import cache

import pytest
from jinja2.utils import htmlsafe_json_dumps
from kits import TRANSLATIONS

import printkit
from printkit import InputError
from printkit.art.formulas import formula
from printkit.art.toolkit import Toolkit
from printkit.box.loader import load_project
from printkit.decks.captions import ICON_NAMES
from printkit.draw import icons
from printkit.draw.items import Lettering, Put
from printkit.game.rules import parse_rule

# N is a number and T a test. Few leaves, so that rules often differ in their brackets alone.
FORMS = {
    "N": ["N + N", "N + N", "N + T", "T + N", "N - N", "N * N", "N // N", "N % N", "-N", "abs(N)", "min(N, N)",
          "N / N", "N ^ N", "neighbors(left > N)"],
    "T": [
        "N > N", "N == N", "N != N", "N < N", "N % N == 0", "even(N)", "even(N)", "not T", "T and T", "T or T",
        "T == T", "N in {N, N}", "count(digit > N) == 2", "count(T) == 2", "count(N) > count(N)",
        "T xor T", "if T then T", "if T then T else T", "all(digit > N)", "any(N)", "N not in {N, N}",
    ],
}  # fmt: skip
LEAVES = {
    "N": ["triangle"] * 5 + ["square"] * 3 + ["2"] * 3 + ["sum", "count(2)", "repeats", "run", "code", "average"],
    "T": ["even(triangle)", "even(triangle)", "square > 2", "ascending", "descending", "palindrome"],
}


@cache
def toolkit(language):
    return Toolkit(load_project(settings=[f"language={language}"]))


def spelled(rule, language="en"):
    """Without its spaces, which are too fine a difference to play by."""
    tools = toolkit(language)
    shapes = {tools.theme.icons[name]: sign for name, sign in zip(("triangle", "square", "circle"), "▲■●")}

    def icon(drawing):
        if drawing in shapes:
            return shapes[drawing]
        for count, rising in itertools.product((2, 3), (True, False)):
            if getattr(drawing.items[0], "contours", None) == icons.steps(count, rising, "").items[0].contours:
                return f"{'▟' if rising else '▙'}{count}"
        inside = (
            item.text if isinstance(item, Lettering) else icon(item.drawing) if isinstance(item, Put) else shape(item)
            for item in drawing.items
        )
        is_tile = any(getattr(item, "stroke", "") for item in drawing.items)
        return ("[{}]" if is_tile else "^({})").format("".join(inside))

    def shape(item):
        return "" if item.stroke else f"<{item.fill}{len(item.contours)}:{item.contours[0].length:.2f}>"

    return "".join(icon(span.icon) if span.icon else span.text for span in formula(tools, rule.tree)).replace(" ", "")


def random_rule(chance, kind, steps):
    if not steps:
        return chance.choice(LEAVES[kind])
    form = chance.choice(FORMS[kind])
    slots = [index for index, letter in enumerate(form) if letter in FORMS]
    shares = chance.choices(slots, k=steps - 1)
    return "".join(
        f"({random_rule(chance, letter, shares.count(index))})" if index in slots else letter
        for index, letter in enumerate(form)
    )


@cache
def random_rules(count):
    chance = random.Random(1)
    rules = []
    for typed in dict.fromkeys(random_rule(chance, "T", chance.choice((2, 3, 3))) for _ in range(count)):
        with suppress(InputError):  # most often every code passes, or none
            rules.append(parse_rule(typed))
    assert len(rules) > count / 4
    return rules


@pytest.mark.parametrize(
    ("language", "count"),
    [
        ("en", 2500),
        *(
            pytest.param(each, 12_000 if each == "en" else 4000, marks=pytest.mark.slow)
            for each in ("en", *TRANSLATIONS)
        ),
    ],
)
def test_rules_with_different_truth_tables_never_print_the_same(language, count):
    seen = {}
    for rule in random_rules(count):
        other = seen.setdefault(spelled(rule, language), rule)
        assert other.table == rule.table, f"'{other}' and '{rule}' both print as {spelled(rule, language)}"


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("triangle <= square", "▲≤■"),
        ("2 * sum != 12", "2×(▲+■+●)≠12"),
        ("10 - range > 7", "10−(largest−smallest)>7"),
        ("triangle < min(square, circle)", "▲<■and▲<●"),
        ("triangle > min(square, circle)", "▲>min(■,●)"),
        ("triangle < max(square, circle)", "▲<max(■,●)"),
        ("count(3) == 2", "two[3]"),
        ("count(3) == 0", "no[3]"),
        ("count(digit >= 4) <= 1", "atmostone[≥4]"),
        ("count(even) > count(odd)", "more[even]than[odd]"),
        ("repeats != 2", "[x][y][z]or[x][x][x]"),
        ("distinct == 1", "[x][x][x]"),
        ("distinct >= 2", "[x][y][z]or[x][x][y]inanyorder"),
        ("distinct != 3", "[x]=[y]forsometwodigits"),
        ("run_up == 1", "notwoinarow▟2"),
        ("run == 3", "threeinarow▟3or▙3"),
        ("sum % 3 == 0", "▲+■+●multipleof3"),
        ("triangle + square % 2 == 3", "▲+(■mod2)=3"),
        ("triangle // 2 + square == 3", "(▲÷2roundeddown)+■=3"),
        ("circle not in {1, 2, 5}", "●isnoneof1,2,5"),
        ("triangle == 1 or square == 1 and circle == 1", "▲=1or(■=1and●=1)"),
        ("not (triangle == 1 and square == 1)", "not(▲=1and■=1)"),
        ("not even(triangle) and circle in {1, 2}", "(▲noteven)and(●=1or2)"),
        ("triangle < min(square, circle) and even(circle)", "(▲<■and▲<●)and●even"),
        ("circle + even(triangle + square) > 4", "●+(▲+■even)>4"),
        ("circle + triangle + even(square) > 4", "●+▲+(■even)>4"),
        ("code > 300", "▲■●>300"),
        ("circle not in {1, 2}", "●isneither1nor2"),
        ("sum is not divisible by 3", "▲+■+●notamultipleof3"),
        ("neighbors(|left - right| == 1) == 1", "1×neighborswith(|left−right|=1)"),
        ("(triangle + 1)^2 > 9", "(▲+1)^(2)>9"),
        ("count(1) + 1 == triangle", "numberof[1]+1=▲"),
    ],
)
def test_formulas(rule, expected):
    assert spelled(parse_rule(rule)) == expected


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("run == 3", "three in a row ↗ or ↘"),
        ("triangle ^ 2 > 9", "{triangle} ^ 2 > 9"),
        ("count(digit > square) == 1", "one > {square}"),
    ],
)
def test_a_page_has_words_for_every_figure_of_a_rule(rule, said, write, tmp_path):
    deck = write(f"cards:\n- number: 101\n  title: Try\n  options: ['{rule}', otherwise]", "deck.yaml")
    page = printkit.write_play_page(deck, tmp_path / "play.html").read_text("utf-8")
    assert f'"words":{htmlsafe_json_dumps(said)}' in page


def test_every_icon_that_a_text_may_name_is_drawn():
    assert set(ICON_NAMES) == set(toolkit("en").theme.icons)


def test_lines_break_between_terms_only():
    rule = parse_rule("(triangle + square = 4) + (|square - circle| = 1) = 1 or sum is divisible by 3")
    spans = formula(toolkit("en"), rule.tree)
    assert [span.text for span in spans if span.breakable] == ["or"]
    spans = formula(toolkit("en"), rule.tree.parts[0])
    assert [span.text for span in spans if span.breakable] == ["+", "="]
