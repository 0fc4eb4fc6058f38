"""Past the limits, and on any input at all, only a result or a clear error comes out."""

import contextlib
import math
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kits import ROOT, refusal

from printkit import InputError
from printkit.components.formula import formula
from printkit.game.rules import parse_compare, parse_each, parse_rule
from printkit.game.tokens import WORDS
from printkit.kit.fit import check_fit
from printkit.layout.loading import load_project
from printkit.layout.values import BadValue, parse_length
from printkit.style import Style

BOMB = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 8)}]\n" for n in range(12)
)
STYLE = Style(load_project())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# " + "x" * 600_000, "larger than the limit"),
        ("paper: " + "[" * 100_000, "nested deeper"),
        (BOMB, "aliases expanded"),
        ("paper: &a [*a]", "No anchor"),
        ("profiles: {" + ", ".join(f"p{n}: {{}}" for n in range(200)) + "}", "limit of 100"),
        ("text: {" + ", ".join(f"word{n}: x" for n in range(500)) + "}", "... and more."),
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
        (", ".join(["{number: 101, title: x, options: [sum < 9, sum > 9]}"] * 200), "limits are 1 to 199"),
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


@settings(max_examples=600)
@given(st.one_of(st.text(max_size=30), st.lists(st.sampled_from([*WORDS, *SIGNS]), max_size=12).map(" ".join), TESTS))
def test_any_rule(text):
    for parse in (lambda: [parse_rule(text)], lambda: parse_each(text), lambda: parse_compare(text)[0]):
        with contextlib.suppress(InputError):
            for rule in parse():
                assert parse_rule(str(rule)).table == rule.table
                assert formula(STYLE, rule.tree)


@settings(max_examples=800)
@given(st.one_of(st.text(max_size=12), st.text('0123456789.,/-+e mcinpt"¼−', max_size=12)))
def test_any_length(text):
    with contextlib.suppress(BadValue):
        assert math.fabs(parse_length(text)) <= 3000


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
    for name, section in STYLE.layout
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


@settings(max_examples=250)
@given(
    st.one_of(
        st.binary(max_size=40),
        st.lists(st.builds("{}: {}\n".format, st.sampled_from(KEYS), VALUES), max_size=2).map(
            lambda lines: "".join(lines).encode()
        ),
        st.builds(
            lambda at, junk: (DEFAULT[:at] + junk + DEFAULT[at + 3 :]).encode(),
            st.integers(0, len(DEFAULT)),
            st.text(max_size=3),
        ),
    )
)
def test_any_layout_file(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "fuzzed.yaml"
    path.write_bytes(data)
    try:
        check_fit(load_project(path))
    except InputError as error:
        assert all(problem.place and problem.remedy for problem in error.problems), error


@settings(max_examples=150)
@given(
    st.sampled_from(["number", "title", "level", "options"]),
    st.sampled_from(["rule", "each", "compare", "text", "verification"]),
    VALUES,
    VALUES,
)
def test_any_deck_file(tmp_path_factory, key, option_key, value, option_value):
    path = tmp_path_factory.getbasetemp() / "fuzzed-deck.yaml"
    options = (
        f"[sum < 9, {{{option_key}: {option_value}{', rule: sum > 9' * (option_key in ('text', 'verification'))}}}]"
    )
    fields = {"number": "101", "title": "x", "options": options} | ({key: value} if value else {})
    path.write_text("cards:\n  -\n" + "".join(f"    {name}: {each}\n" for name, each in fields.items()), "utf-8")
    try:
        assert load_project(deck=path).catalog.cards
    except InputError as error:
        assert all(problem.place and problem.remedy for problem in error.problems), error
