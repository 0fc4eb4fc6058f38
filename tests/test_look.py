"""The kit's pictures, its box and its ink."""

import numpy as np
import pytest
from ink import coverage_by_file
from kits import SMALL, Kit, scale_page

import printkit
from printkit.art.toolkit import Toolkit
from printkit.box.loader import load_project
from printkit.box.plan import plan_for
from printkit.kit.drawing import draw_parts
from printkit.kit.inks import judge_inks
from printkit.parts import parts_of

CARDS = "print/criteria-cards.pdf"
BOX = "print/card-box.pdf"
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
    cover = kit.text("print/puzzle-booklet.pdf", 1)
    assert cover.startswith("Turing Machine")
    assert len(cover.split()) < 30


@pytest.mark.parametrize(("layout", "paper"), [("default", "a4"), ("by-hand", "letter"), ("home", "letter")])
def test_the_box_holds_both_kinds_of_card_under_a_lid(tmp_path, layout, paper):
    result = printkit.build(layout, tmp_path, only=["card-box"], settings={"paper": paper}, verify=False)
    kit = Kit(tmp_path)
    assert not result.warnings
    assert [len(kit.parts("card-box", piece=piece)) for piece in ("net", "lid", "criteria-divider")] == [1, 1, 1]


def test_a_box_without_room_for_a_lid_says_so(tmp_path):
    settings = {"criteria.size": "[88, 190]"}
    result = printkit.build(output=tmp_path, only=["card-box"], settings=settings, verify=False)
    assert "too small" in str(result.warnings[0])
    assert Kit(tmp_path).parts("card-box", piece="net")


def test_a_lid_that_is_too_small_fails_the_proof(own_kit):
    (lid,) = own_kit.parts("card-box", piece="lid")
    with own_kit.editing(BOX) as pdf:
        scale_page(pdf, pdf.pages[lid["page"] - 1], 0.97, 0.97)
    assert "doesn't fit" in own_kit.failures()


def test_a_box_that_is_too_shallow_for_the_criteria_cards_fails_the_proof(own_kit):
    own_kit.manifest["parts"] += own_kit.parts("criteria") * 12
    own_kit.save_manifest()
    assert "doesn't hold the cards" in own_kit.failures()


def test_only_refuses_criteria_cards_that_outgrow_the_box(own_kit):
    with pytest.raises(printkit.InputError, match="card box is made for"):
        printkit.build(output=own_kit.folder, only=["criteria"], settings=[*SMALL, "criteria.size=[88, 75]"])


@pytest.mark.slow
def test_the_ink_stays_within_bounds_and_lean_halves_it(kit, built):
    default = sum(coverage_by_file(kit.folder).values())
    lean, bare = (built("default", "printer.lean=true", *more, lean=False) for more in ((), ("printer.masking=false",)))
    assert default <= 1.25 * FIRST_RELEASE_INK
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
