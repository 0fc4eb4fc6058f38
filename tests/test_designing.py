"""Judging new cards, and printing only what is new."""

import itertools
import re
import shutil

import pytest
from kits import ROOT, Kit, refusal, snapshot

import printkit
from printkit import resources
from printkit.box.loader import load_project
from printkit.game.cards import derived_numbers
from printkit.game.rules import parse_rule

PRODUCT = "{number: 101, title: Product, options: [triangle * square < 6, triangle * square >= 6]}"
COVERED = "{number: 102, title: Covered, options: [circle < 3, circle == 3, circle > 3]}"
PARTLY = "{number: 103, title: Partly, options: [circle == 1, circle == 2]}"


def deck(write, *cards, more=""):
    return write(f"cards: [{', '.join(cards)}]\n{more}", "deck.yaml")


def numbers(path):
    cards = load_project(deck=path).catalog.cards[48:]
    return {card.number: [option.verification.number for option in card.options] for card in cards}


def test_a_report_on_a_flawed_card(write):
    (report,) = printkit.check_deck(
        deck(write, "{number: 101, title: x, options: [triangle <= 2, sum == 15, square < 3]}")
    )
    first, second, _ = report.options
    assert (first.passes, first.bits, first.existing_verification) == (50, 0.971, 778)
    assert first.grid == ("#" * 25,) * 2 + ("." * 25,) * 3
    assert (first.closest[0].card, first.closest[0].differs) == (2, 0)
    assert first.puzzles > 0 == second.puzzles
    assert [(each.options, each.codes) for each in report.overlaps] == [((1, 3), 20)]
    assert (len(report.gaps), report.level) == (44, "hard")
    assert re.search("gives the code away: only 555.*can never be the answer", " ".join(report.warnings))


@pytest.mark.slow
def test_the_starter_and_the_example_have_no_flaws(tmp_path):
    reports = printkit.check_deck("night-shift") + printkit.check_deck(printkit.new_deck(tmp_path / "new.yaml"))
    assert len(reports) == 12 + 3
    assert all(option.puzzles for report in reports for option in report.options)
    assert not any(report.warnings for report in reports)


def test_standard_verification_cards_serve_only_a_card_that_they_cover(write):
    found = numbers(deck(write, PRODUCT, COVERED, PARTLY))
    assert found[102] == [396, 546, 470]
    assert all(10_000 <= number <= 99_999 for number in found[101] + found[103])
    assert numbers(deck(write, PARTLY.replace("103", "150"), PRODUCT)) == {150: found[103], 101: found[101]}


def clashing_rules():
    """Yields pairs of rules that would get the same Verification numbers."""
    seen = {}
    for factor, bound in itertools.product(range(1, 41), range(8, 27)):
        rule = parse_rule(f"({factor} * triangle + square * circle) % 41 < {bound}")
        twin = seen.setdefault(derived_numbers(rule.table), rule)
        if twin.table != rule.table:
            yield twin, rule


def test_all_clashes_are_reported_at_once_and_the_remedy_settles_them(write):
    rules = [rule for pair in itertools.islice(clashing_rules(), 2) for rule in pair]
    card = f"{{number: 101, title: x, options: {list(map(str, rules))}}}"
    message = refusal(numbers, deck(write, card))
    assert message.count(" clashes with ") == 2
    settled = [derived_numbers(rules[0].table)[0], 90_001, derived_numbers(rules[2].table)[0], 90_005]
    assert numbers(deck(write, card, more=message[message.index("verification_cards:") :])) == {101: settled}
    table = "number,title,rule\n" + "".join(f"101,x,{rule}\n" for rule in rules)
    rows = re.findall(r"verification card \|.*\n?", refusal(numbers, write(table, "deck.csv")))
    assert numbers(write("".join(rows).replace(" | ", ",") + "\n" + table, "deck.csv")) == {101: settled}


@pytest.mark.parametrize(
    ("card", "more", "expected"),
    [
        (
            PRODUCT,
            "verification_cards: [{rule: sum < 9, numbers: [203, 208, 209, 210]}]",
            "belong to the published cards",
        ),
        (
            "{number: 101, title: x, options: [{rule: circle == 1, verification: 244}, circle == 2]}",
            "",
            "mix short and long",
        ),
        (
            "{number: 101, title: x, options: [{rule: circle == 2, verification: 244}, circle == 1]}",
            "",
            "holds 'circle == 1'",
        ),
        ("{number: 101, title: x, options: [circle < 3, circle <= 2]}", "", "passes the same codes"),
        (
            f"{{number: 101, title: {'A very long title ' * 20}, options: [sum < 9, sum > 9]}}",
            "",
            "doesn't fit .* even at 6 pt",
        ),
        (
            f"{{number: 101, title: x, options: [{{compare: digit with 3, text: {'wordy ' * 30}}}]}}",
            "",
            "line 1: 'wordy .* even at 6 pt",
        ),
    ],
)
def test_a_deck_that_would_mislead_is_refused(write, card, more, expected):
    assert re.search(expected, refusal(printkit.check_deck, deck(write, card, more=more)))


@pytest.fixture
def expansion(built, write, tmp_path):
    base = Kit(shutil.copytree(built("scrambled", "grid.seed=9").folder, tmp_path / "base"))
    deck(write, PRODUCT, COVERED)
    layout = write("expansion_of: base\ndecks: [standard, deck.yaml]\nbooklet: {easy: 1, standard: 3, hard: 2}")
    return base, layout


def test_an_expansion_holds_only_what_is_new_and_fits_its_base(expansion, tmp_path):
    base, layout = expansion
    before = snapshot(base.folder)
    result = printkit.build(layout, tmp_path / "new")
    new = Kit(result.folder)
    assert snapshot(base.folder) == before
    assert [part["number"] for part in new.parts("criteria")] == [101, 102]
    assert (len(new.manifest["parts"]), len(new.manifest["files"]), new.manifest["layout"]["grid"]["seed"]) == (
        2 * 2 + 2 * 2,
        4,
        9,
    )
    assert all({101, 102} & set(puzzle["cards"]) for puzzle in new.manifest["puzzles"])
    assert (result.report.puzzles, result.report.lookups) == (6, 97 * 125)

    (tmp_path / "deck.yaml").unlink()
    (tmp_path / "far").mkdir()
    moved = printkit.verify_kit(shutil.copytree(new.folder, tmp_path / "far/away"))
    assert moved.ok
    assert "no longer at ../base" in moved.notes[0]
    base.rewrite("cut/punch-cards-1.svg", lambda text: re.sub(r'(<g id="holes">\n).*\n', r"\1", text))
    assert "../base/cut/punch-cards-1.svg" in new.failures()


def test_an_expansion_never_goes_into_its_base_or_changes_its_geometry(expansion, tmp_path, monkeypatch):
    base, layout = expansion
    assert "base kit's folder" in refusal(printkit.build, layout, base.folder)
    assert "grid.seed differs" in refusal(printkit.build, layout, tmp_path / "new", settings=["grid.seed=1"])
    monkeypatch.chdir(tmp_path)
    base.folder.rename("output")
    for layout in ("night-shift", resources.LAYOUTS / "../layouts/night-shift.yaml"):
        assert printkit.build(layout, only=["criteria"]).folder.as_posix() == "output/additions/night-shift"


def test_a_kit_with_its_own_font_stands_alone(write, tmp_path):
    shutil.copy(ROOT / "fonts/Roboto-Medium.ttf", tmp_path / "my font.ttf")
    printkit.build(write("fonts: {number: my font.ttf}"), tmp_path / "kit", only=["punch", "verification"])
    (tmp_path / "my font.ttf").unlink()
    assert str(tmp_path) not in (tmp_path / "kit/manifest.json").read_text()
    assert printkit.verify_kit(tmp_path / "kit").lookups == 11_875
    assert printkit.reprint([201], tmp_path / "lost.pdf", kit=tmp_path / "kit").stat().st_size > 10_000
