"""Past the limits, and on any input at all, only a result or a clear error comes out."""

import contextlib
import math
import tracemalloc
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kits import ROOT, refusal

from printkit import InputError
from printkit.art.formulas import formula
from printkit.art.toolkit import Toolkit
from printkit.box.loader import load_project
from printkit.config.values import BadValue, parse_length
from printkit.game.rules import parse_compare, parse_each, parse_rule
from printkit.game.tokens import WORDS
from printkit.kit.checks import check_layout

BOMB = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 8)}]\n" for n in range(12)
)
PROJECT = load_project()
TOOLS = Toolkit(PROJECT)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# " + "x" * 600_000, "larger than the limit"),
        ("paper: " + "[" * 100_000, "nested deeper"),
        (BOMB, "aliases expanded"),
        ("paper: &a [*a]", "No anchor"),
        ("profiles: {" + ", ".join(f"p{n}: {{}}" for n in range(200)) + "}", "limit of 100"),
        ("grid: {" + ", ".join(f"word{n}: x" for n in range(500)) + "}", "... and more."),
        ("punch: {sets: 51}", "1 to 50"),
        ("notes: {copies: 99999999}", "0 to 1000"),
        ("booklet: {hard: 1001}", "0 to 1000"),
        ("paper: [1e9, 1e9]", "limit of 3000 mm"),
        ("text: {game: " + "x" * 2000 + "}", "limit of 1000 characters"),
        ("decks: [" + "standard, " * 30 + "]", "Give 1 to 20"),
    ],
    ids=lambda value: value[:16],
)
def test_layout_limits(write, text, expected):
    tracemalloc.start()
    message = refusal(load_project, write(text))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert expected in message
    assert peak < 30e6


def test_extends_depth(write):
    for depth in range(12):
        path = write(f"extends: {depth - 1}.yaml" if depth else "", f"{depth}.yaml")
    assert "limit of 10 files" in refusal(load_project, path)


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("{number: 101, title: x, options: [sum < 9, sum > 9" + " + 1" * 100 + "]}", "the limit is 300"),
        ("{number: 101, title: x, options: [sum < 9, " + "(" * 50 + "sum > 9" + ")" * 50 + "]}", "nested too deeply"),
        ("{number: 101, title: x, options: [" + ", ".join(f"sum == {n}" for n in range(3, 15)) + "]}", "2 to 9"),
        (", ".join(["{number: 101, title: x, options: [sum < 9, sum > 9]}"] * 200), "the limit is 199"),
        ("{number: 200, title: x, options: [sum < 9, sum > 9]}", "1 to 199"),
    ],
    ids=lambda value: value[-16:],
)
def test_deck_limits(write, cards, expected):
    assert expected in refusal(load_project, deck=write(f"cards: [{cards}]"))


SIGNS = ["<", "<=", "==", "!=", ">", "+", "-", "*", "//", "%", "(", ")", "{", "}", ",", "0", "3", "9999", "▲", "²", "٣"]
NUMBERS = st.recursive(
    st.sampled_from(
        [
            "triangle",
            "circle",
            "sum",
            "range",
            "median",
            "run",
            "repeats",
            "0",
            "2",
            "count(3)",
            "count(digit < square)",
        ]
    ),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{} + {}", "({} - {})", "{} * {}", "{} % {}", "{} // {}", "min({}, {})", "-{}", "abs({})"]),
        inner,
        inner,
    ),
    max_leaves=4,
)
TESTS = st.recursive(
    st.builds(
        str.format,
        st.sampled_from(["{} < {}", "{} == {}", "{} >= {}", "prime({})", "{} in {{1, {}}}"]),
        NUMBERS,
        NUMBERS,
    ),
    lambda inner: st.builds(
        str.format, st.sampled_from(["{} and {}", "({} or {})", "not {}", "not ({} or {})"]), inner, inner
    ),
    max_leaves=3,
)


def rules_in(text):
    """What the three forms of an option make of a text."""
    rules = []
    for parse in (lambda: [parse_rule(text)], lambda: parse_each(text), lambda: parse_compare(text)[0]):
        with contextlib.suppress(InputError):
            rules += parse()
    return rules


@pytest.mark.slow
def test_any_rule_is_refused_or_reads_back_and_is_typeset():
    accepted = set()

    @settings(max_examples=600)
    @given(
        st.one_of(st.text(max_size=30), st.lists(st.sampled_from([*WORDS, *SIGNS]), max_size=12).map(" ".join), TESTS)
    )
    def check(text):
        for rule in rules_in(text):
            assert parse_rule(str(rule)).table == rule.table
            assert formula(TOOLS, rule.tree)
            accepted.add(rule.table)

    check()
    assert len(accepted) >= 50


@settings(max_examples=400)
@given(st.one_of(st.text(max_size=12), st.text('0123456789.,/-+e mcinpt"¼−', max_size=12)))
def test_any_text_is_refused_or_a_length_within_the_limit(text):
    try:
        size = parse_length(text)
    except BadValue as error:
        assert error.message and error.remedy
    else:
        assert math.fabs(size) <= 3000


@given(st.integers(-9999, 9999), st.sampled_from(".,"), st.sampled_from([("", 1), (" mm", 1), ("CM", 10), ('"', 25.4)]))
def test_any_typed_length_is_read_as_meant(hundredths, point, unit):
    assert parse_length(f"{hundredths / 100:.2f}".replace(".", point) + unit[0]) == pytest.approx(
        hundredths / 100 * unit[1]
    )


DEFAULT = (ROOT / "layouts/default.yaml").read_text("utf-8")
KEYS = [
    "extends",
    "decks",
    "language",
    "expansion_of",
    "profiles",
    "profiles.x",
    "profiles.generic",
    "profiles.x.extends",
    "materials.x",
    "text",
    "captions",
    "paper",
    "fonts.text",
]
KEYS += [
    f"{name}.{key}"
    for name, section in PROJECT.layout
    if name in ("printer", "cutter", "grid", "card", "tray", "booklet")
    for key, _ in section
]
VALUES = st.recursive(
    st.one_of(
        st.sampled_from(
            ["", "0", "-1", "auto", "none", "~", "3000", "1e-9", "x", "'\\0'", '"\\0"', ".", "/", "*a", "&a b", "'"]
        ),
        st.text(max_size=5),
    ),
    lambda inner: st.builds(
        str.format, st.sampled_from(["[{}, {}]", "{{{}: {}}}", "[{}]", "{{extends: {}}}"]), inner, inner
    ),
    max_leaves=3,
)


def outcome(read):
    try:
        read()
    except InputError as error:
        assert all(problem.place and problem.remedy for problem in error.problems), error
        return "refused"
    return "read"


@pytest.mark.slow
def test_any_layout_file(tmp_path):
    path = tmp_path / "fuzzed.yaml"
    outcomes = Counter()
    lines = st.lists(st.builds("{}: {}\n".format, st.sampled_from(KEYS), VALUES), max_size=2)
    spoiled = st.builds(
        lambda at, junk: DEFAULT[:at] + junk + DEFAULT[at + 3 :], st.integers(0, len(DEFAULT)), st.text(max_size=3)
    )

    @settings(max_examples=250)
    @given(st.one_of(st.binary(max_size=40), lines.map("".join).map(str.encode), spoiled.map(str.encode)))
    def check(data):
        path.write_bytes(data)
        outcomes[outcome(lambda: check_layout(load_project(path)))] += 1

    check()
    assert min(outcomes["read"], outcomes["refused"]) >= 20, outcomes


@pytest.mark.slow
def test_any_deck_file(tmp_path):
    path = tmp_path / "fuzzed-deck.yaml"
    outcomes = Counter()

    @settings(max_examples=150)
    @given(
        st.sampled_from(["number", "title", "level", "options"]),
        st.sampled_from(["rule", "each", "compare", "text", "verification"]),
        st.one_of(st.just(""), VALUES),
        VALUES,
    )
    def check(key, option_key, value, option_value):
        rule = ", rule: sum > 9" if option_key in ("text", "verification") else ""
        fields = {"number": "101", "title": "x", "options": f"[sum < 9, {{{option_key}: {option_value}{rule}}}]"}
        fields |= {key: value} if value else {}
        path.write_text("cards:\n  -\n" + "".join(f"    {name}: {each}\n" for name, each in fields.items()), "utf-8")
        outcomes[outcome(lambda: load_project(deck=path).catalog.cards[48])] += 1

    check()
    assert min(outcomes["read"], outcomes["refused"]) >= 5, outcomes
