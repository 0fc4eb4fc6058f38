"""These tests check how the findings of the proof's jobs are put together."""

from dataclasses import fields

import pytest

from printkit.verify.report import Failure, Report

COUNTS = (
    "punch_cards",
    "stacks",
    "verification_cards",
    "lookups",
    "puzzles",
    "joints",
    "page_tables",
    "trimmed_sheets",
)
MARGINS = ("tolerance", "clearance", "thinnest_web", "registration_margin")
SHARES = ("longest_strip", "upside_down", "mirrored")
OTHERS = {"failures": [Failure("It is torn.")], "notes": ["It is old."], "defenses": ["offset"], "is_model": True}


def merged(name, *values):
    report = Report()
    for value in values:
        report.add(Report(**{name: value}))
    return getattr(report, name)


@pytest.mark.parametrize("values", [(0.1, None, 0.2), (0.2, 0.1, None)])
def test_of_each_measure_the_worst_stays(values):
    assert {merged(name, *values) for name in MARGINS} == {0.1}
    assert {merged(name, *values) for name in SHARES} == {0.2}


def test_counts_add_up_and_no_field_is_lost():
    assert {merged(name, 2, 3) for name in COUNTS} == {5}
    assert {name: merged(name, value, getattr(Report(), name)) for name, value in OTHERS.items()} == OTHERS
    assert {each.name for each in fields(Report)} == {*COUNTS, *MARGINS, *SHARES, *OTHERS}
