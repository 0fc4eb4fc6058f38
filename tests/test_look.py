"""The kit's pictures, its colors and its ink."""

import re

import numpy as np
import pytest
from ink import coverage_by_file
from kits import DIGITS, SMALL, Kit

import printkit
from printkit.art.toolkit import Toolkit
from printkit.box.loader import load_project
from printkit.box.plan import plan_for
from printkit.kit.drawing import draw_parts
from printkit.kit.inks import judge_inks
from printkit.parts import parts_of

CARDS = "print/criteria-cards.pdf"
FIRST_RELEASE_INK = 4.96  # of its default kit, by benchmarks/ink.py
ALIKE = [(19, 23, 36), (8, 17, 45), (14, 35, 42), (22, 24, 25), (18, 33), (21,), (39, 40, 48)]


def picture(kit, number):
    """The top right corner of a card whose options take several rows."""
    return kit.pixels(kit.parts("criteria", number=number)[0], 6)[24:98, 402:504] < 128


def differ(one, other):
    return (one ^ other).sum() > 0.5 * min(one.sum(), other.sum())


def words_on(kit, number):
    part = kit.parts("criteria", number=number)[0]
    return kit.text(part["file"], part["page"], part["box"])


def test_each_kind_of_question_has_its_own_picture(kit):
    for numbers in ALIKE:
        first = picture(kit, numbers[0])
        assert first.mean() > 0.05
        assert not any(differ(first, picture(kit, number)) for number in numbers[1:])
        assert all(differ(first, picture(kit, other[0])) for other in ALIKE if other is not numbers)


def test_a_new_card_gets_the_picture_of_its_rules(kit, write, tmp_path):
    rules = {
        19: "triangle + circle > {}",
        14: "largest > {}",
        8: "count(digit > {}) == 1",
        39: "triangle - square < {}",
    }
    entries = (
        f"- {{number: {100 + like}, title: New, options: {[rule.format(n) for n in (2, 3, 4)] + ['sum == 9']}}}"
        for like, rule in rules.items()
    )
    settings = {"decks": write("cards:\n" + "\n".join(entries), "deck.yaml")}
    new = Kit(printkit.build(output=tmp_path / "kit", only=["criteria"], settings=settings, verify=False).folder)
    assert [like for like in rules if differ(picture(kit, like), picture(new, 100 + like))] == []


def test_the_cards_say_it_plainly(kit):
    assert not any(sign in kit.text(CARDS) for sign in ("×", "±", "n+1"))
    assert all(word in words_on(kit, 21) for word in ("Yes:", "No:"))
    assert "less than" not in words_on(kit, 40)
    assert [number for number in range(1, 49) if "ignores" in words_on(kit, number)] == list(range(26, 49))


def test_the_screens_face_the_other_players_and_the_booklet_has_a_cover(kit):
    backs = kit.parts("player-aid-back")
    assert len(backs) == len(kit.parts("player-aid")) == 4
    assert all(0.05 < (third < 200).mean() < 0.3 for third in np.array_split(kit.pixels(backs[0], 3), 3, axis=1))
    cover = kit.pages_of("puzzle-booklet")[0]
    assert cover.startswith("Turing Machine")
    assert len(cover.split()) < 30


@pytest.mark.slow
def test_the_ink_stays_within_bounds_and_lean_halves_it(kit, built):
    by_file = coverage_by_file(kit.folder)
    default = sum(by_file.values())
    lean, bare = (built("default", "printer.lean=true", *more, lean=False) for more in ((), ("printer.masking=false",)))
    in_full_color = by_file["punch-cards.pdf"]
    assert (default - in_full_color <= 1.1 * FIRST_RELEASE_INK, in_full_color < 2.6) == (True, True)
    assert sum(coverage_by_file(bare.folder).values()) < sum(coverage_by_file(lean.folder).values()) <= default / 2
    assert (lean.report.lookups, lean.result.warnings) == (11_875, ())


def test_the_masking_pattern_can_be_left_out(small):
    def ink_behind_the_grid(kit):
        return (kit.pixels(kit.parts("verification", side="back")[0])[180:440, 50:-50] < 230).mean()

    assert ink_behind_the_grid(small()) > 0.25
    assert ink_behind_the_grid(small("default", "printer.masking=false")) == 0


@pytest.mark.parametrize("ink", ["color", "mono"])
@pytest.mark.parametrize("lean", [False, True])
def test_every_ink_of_the_built_in_palettes_is_easy_to_read(ink, lean):
    project = load_project(settings=[*SMALL, f"printer.ink={ink}", f"printer.lean={lean}"])
    assert judge_inks(draw_parts(parts_of(project), plan_for(project), Toolkit(project)), project) == ([], [])


@pytest.mark.parametrize("setting", ["printer.ink=color", "printer.ink=mono", "printer.lean=true"])
def test_a_punch_cards_color_tells_its_shape(small, setting):
    kit = small() if setting.endswith("color") else small("default", setting)
    inks = [255 - kit.pixels(kit.punch(digit, 3, ".pdf"), 4, color=True).mean(axis=(0, 1)) for digit in DIGITS]
    if "mono" in setting:
        assert min(np.diff(sorted(ink.mean() for ink in inks))) > 10
    else:
        assert [list(np.argsort(ink)) for ink in inks] == [[2, 1, 0], [0, 1, 2], [2, 0, 1]]  # blue, yellow, purple
        assert all((ink.max() < 25) if "lean" in setting else (ink.max() > 80) for ink in inks)


def test_a_punch_cards_back_has_no_color_and_no_numeral(kit):
    backs = kit.parts("punch-back")
    assert len(backs) == len(kit.parts("punch", ".pdf"))
    back = backs[-1]
    assert set(re.findall(r"\w{1,4}", kit.text(back["file"], back["page"], back["box"]))) == {"BACK"}
    assert np.ptp(kit.pixels(back, 4, color=True), axis=2).max() < 40
