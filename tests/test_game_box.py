"""One box holds all of a kit, and the proof packs it."""

import re
import shutil

import pytest
from kits import SMALL, Kit, refusal, scale_page

import printkit

BOX = "print/card-box.pdf"


@pytest.mark.parametrize(
    ("layout", "paper", "sheets"),
    [("default", "a4", 4), ("default", "letter", 4), ("by-hand", "letter", 4), ("home", "a4", 4),
     ("starter", "letter", 2), ("starter", "a4", 2), ("starter", "a3", 2)],
)  # fmt: skip
def test_each_layout_has_one_box_from_its_own_paper(tmp_path, layout, paper, sheets):
    result = printkit.build(layout, tmp_path, only=["card-box"], settings={"paper": paper}, verify=False)
    kit = Kit(tmp_path)
    assert not result.warnings
    assert [len(kit.parts("card-box", piece=piece)) for piece in ("base", "partition")] == [sheets, 1]
    assert {part["number"] for part in kit.parts("card-box", piece="lid")} == {1}


def test_each_number_of_each_card_is_on_one_divider(kit):
    tabs = [
        [sorted(map(int, ends)) for ends in re.findall(r"(\d+)–(\d+)", kit.text(BOX, part["page"], part["box"]))]
        for part in kit.parts("card-box", piece="divider")
    ]
    for card in kit.parts("verification", side="grid"):
        homes = [
            tab for tab in tabs if all(low <= n <= high for (low, high), n in zip(tab, card["numbers"], strict=True))
        ]
        assert len(homes) == 1
    assert len(tabs) == 6


def test_a_box_that_no_sheet_has_room_for_is_left_out_and_says_so(tmp_path):
    result = printkit.build(output=tmp_path, only=["card-box"], settings={"criteria.size": "[88, 190]"}, verify=False)
    assert "too small" in str(result.warnings[0])


def test_a_lid_that_is_too_small_fails_the_proof(own_kit):
    with own_kit.editing(BOX) as pdf:
        for page in {lid["page"] for lid in own_kit.parts("card-box", piece="lid")}:
            scale_page(pdf, pdf.pages[page - 1], 0.97, 0.97)
    assert "doesn't fit" in own_kit.failures()


@pytest.mark.parametrize(
    ("kind", "copies"), [("criteria", 30), ("note-sheet", 300), ("machine-tile", 8), ("player-aid", 40)]
)
def test_more_than_the_box_holds_fails_the_proof(own_kit, kind, copies):
    own_kit.manifest["parts"] += own_kit.parts(kind) * copies
    own_kit.save_manifest()
    assert "doesn't hold the cards and the other parts" in own_kit.failures()


def test_the_proof_goes_by_the_stocks_thickness(own_kit):
    for file, document in own_kit.manifest["documents"].items():
        if "machine-tile" in file and "thickness" in document:
            document["thickness"] = 30
    own_kit.save_manifest()
    assert "doesn't hold the cards and the other parts" in own_kit.failures()


def test_the_whole_box_does_not_hold_cards_of_thicker_stock(kit, tmp_path):
    own = Kit(shutil.copytree(kit.folder, tmp_path / "kit"))
    document = own.manifest["documents"]["print/verification-cards.pdf"]
    document["settings"] = {"card_box": own.manifest["layout"]["card_box"] | {"paper": 1}}
    own.save_manifest()
    assert "doesn't hold the cards and the other parts" in own.failures()


def test_a_sheet_of_the_box_that_is_missing_fails_the_proof(own_kit):
    own_kit.manifest["parts"].remove(own_kit.parts("card-box", piece="base")[0])
    own_kit.save_manifest()
    assert "don't go together" in own_kit.failures()


def test_only_refuses_criteria_cards_that_outgrow_the_box(own_kit):
    settings = [*SMALL, "criteria.size=[88, 75]"]
    assert "game box is made for" in refusal(
        printkit.build, output=own_kit.folder, only=["criteria"], settings=settings
    )
