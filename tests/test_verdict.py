"""The verdict on a deck's cards."""

import json
import re

import pytest
from kits import REPORTED, cli, needs_shared

import printkit
from printkit.box.loader import load_project
from printkit.puzzles.evidence import Trials

DULL = REPORTED / "decks/dull.yaml"


def codes_of(report):
    return [finding.code for finding in report.findings]


def judged(*options, title="A card"):
    (report,) = printkit.check_deck({"cards": [{"number": 101, "title": title, "options": list(options)}]})
    return report


@needs_shared
def test_the_verdict_is_one_line_a_card_with_the_worst_first(write):
    deck = write(DULL.read_text().replace("number: 103", "number: 99"), "deck.yaml")
    table, advice, *_ = cli("criteria", "check", deck).stdout.split("\n\n")
    _, *lines = table.splitlines()
    assert [line.split()[0] for line in lines] == ["101", "102", "99"]
    assert "duplicate" in lines[0] and "no fault found" in lines[2]
    assert re.search(r"lopsided.* a 2%, b 98%$", lines[1])
    assert "card 12 again" in advice and "#" not in advice
    assert "closest rule" in cli("criteria", "check", deck, "--details").stdout


@needs_shared
def test_json_keeps_its_fields_and_gains_findings():
    cards = json.loads(cli("criteria", "check", DULL, "--json").stdout)
    assert [[each["code"] for each in card["findings"]] for card in cards] == [["duplicate"], ["lopsided"], []]
    assert {"number", "title", "level", "options", "overlaps", "gaps", "warnings"} < cards[0].keys()
    assert all(len(card["partners"]) == 3 and max(card["partners"]) <= 48 for card in cards)
    assert sum(option["share"] for option in cards[0]["options"]) == pytest.approx(100, abs=0.2)


@pytest.mark.parametrize(
    ("rules", "old"),
    [(("product > {0}", "otherwise"), 60), (("sum <= {0}", "sum >= {1}"), 5), (("average > {0}", "otherwise"), 4.5)],
)
def test_the_value_that_is_advised_balances_the_card(rules, old):
    before = judged(*(rule.format(old, old + 1) for rule in rules))
    message = next(each.message for each in before.findings if each.code == "lopsided")
    new, shares = re.search(rf"Try ([\d.]+) in place of {old}, which gives (.*?)\. ", message).groups()
    value = json.loads(new)
    after = judged(*(rule.format(value, value + 1) for rule in rules))
    assert ", ".join(f"{option.share:.0f}%" for option in after.options) == shares
    assert max(option.share for option in after.options) < 65


def test_an_advised_card_has_no_fault_of_its_own():
    assert codes_of(judged("sum > 12", "sum == 12")) == ["rarely-dealt"]
    (finding,) = (each for each in judged("sum > 4", "sum == 4").findings if each.code == "lopsided")
    new = re.search(r"Try (\d+)", finding.message)[1]
    after = judged(f"sum > {new}", f"sum == {new}")
    assert (codes_of(after), after.dealt > 2) == ([], True)


def test_an_option_that_nearly_every_code_passes_is_a_finding():
    report = judged("sum > 3", "triangle < 3", "even(square)")
    assert "tells-little" in codes_of(report) and "an option tells little" in report.verdict


def test_an_option_that_is_never_the_answer_unless_it_is_meant_as_a_decoy():
    rest = ["sum between 4 and 9", "sum > 9"]
    (finding,) = judged("sum == 3", *rest).findings
    assert finding.code == "never-the-answer" and "Option a (sum == 3)" in finding.message
    assert codes_of(judged({"rule": "sum == 3", "verification": "none"}, *rest)) == []


def test_a_card_whose_options_pass_nearly_every_code_is_rarely_dealt():
    assert "rarely-dealt" in codes_of(judged({"each": "digit * sum > 6"}))


@pytest.mark.parametrize(
    ("rule", "wrong", "right"),
    [
        ("sum > 9", "at least 9", "10 or more"),
        ("odd(triangle * square)", "the product is even", "the product is not even"),
        ("triangle > circle", "▲ beats ■", "▲ beats ●"),
        ("median < 3", "as in 351", "as in 512"),
    ],
)
def test_words_that_do_not_match_the_rule(rule, wrong, right):
    assert "words" in codes_of(judged({"rule": rule, "text": wrong}, "otherwise"))
    assert "words" not in codes_of(judged({"rule": rule, "text": right}, "otherwise"))


@pytest.mark.slow
def test_findings_are_few_on_the_standard_cards_and_night_shift():
    reports = [*printkit.check_deck("standard"), *printkit.check_deck("night-shift")]
    assert len(reports) == 60
    found = {report.number: codes_of(report) for report in reports if report.findings}
    assert found == {22: ["lopsided"], 23: ["lopsided"]}


def test_a_card_of_a_large_deck_is_counted_among_its_own_dozen():
    def counts(size):
        cards = [
            {
                "number": 101 + index,
                "title": "Weighted",
                "options": [f"{index + 2} * triangle + square < {3 * index + 9}", "otherwise"],
            }
            for index in range(size)
        ]
        catalog = load_project(deck={"cards": cards}).catalog
        return Trials(catalog).start(catalog.card(101))().puzzles

    assert counts(30) == counts(12) != counts(2)
