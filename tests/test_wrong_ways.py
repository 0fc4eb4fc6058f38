"""Every wrong way of stacking announces itself, and the containers hold the cards that the kit has."""

import re
import shutil

import numpy as np
import pytest
import shapely
from kits import SMALL, cli, paint, refusal, white
from shapely import affinity

import printkit

WRONG_WAYS = [(-1, 1), (1, -1), (-1, -1)]
OFF_CENTER = ("home", "grid.offset=auto", "grid.hole=[4.32, 5.2]", "grid.pitch=[6.4, 7.5]", "card.size=[172, 56]")


def ink_beside(kit, outline):
    """In mm², of what shows of a Verification card around a punch card."""
    image = kit.pixels(kit.parts("verification", side="grid")[0], per_mm=10)[4:-4, 4:-4]
    ys, xs = np.nonzero(image < 80)
    return (~shapely.contains_xy(outline, (xs + 4.5) / 10, (ys + 4.5) / 10)).sum() / 100


def test_only_a_misplaced_clipped_corner_uncovers_a_stop_sign(small):
    kit = small()
    outline = kit.cuts(kit.punch("triangle", 1))[-1]
    assert ink_beside(kit, outline) == 0
    for across, down in WRONG_WAYS:
        assert ink_beside(kit, affinity.scale(outline, across, down, origin=(65, 24))) > 5


def test_the_proof_says_which_defenses_a_kit_has(small):
    report = small().report
    assert (report.defenses, report.mirrored, report.notes) == (["stop-signs", "cradle-key"], 1, [])
    assert "stop signs on every card; a keyed cradle" in cli("verify", small().folder).stdout


def test_an_offset_grid_has_another_key_and_hides_the_mirrored_mark(small):
    kit = small(*OFF_CENTER)
    assert "offset" in kit.report.defenses
    assert kit.report.mirrored < 0.25
    keys = [re.search(r"\b[B-Z]{4}\b", each.text("print/punch-cards.pdf", 1))[0] for each in (kit, small("home"))]
    assert keys[0] != keys[1]


@pytest.mark.parametrize(("right", "down"), [(0, 0), (0, 1), (1, 1)])
@pytest.mark.slow
def test_a_missing_stop_sign_fails(own_kit, right, down):
    part = own_kit.parts("verification", side="grid")[0]
    x, y, width, height = part["box"]
    assert part["turn"] == 90  # so the colored corner is at the top right
    paint(own_kit, part["file"], 1, white(x + 0.2 + right * (width - 4.4), y + 0.2 + down * (height - 4.4), 4, 4))
    assert re.fullmatch(r".*card 201: a stack that is [\w ]+ uncovers no stop sign on it.", own_kit.failures())


def test_a_cradle_whose_key_stands_elsewhere_fails(own_kit):
    (key,) = own_kit.parts("cradle", piece="key")
    key["pose"]["origin"][0] -= 5
    own_kit.save_manifest()
    assert "its key lets in a stack that is turned" in own_kit.failures()


def test_a_paper_cradle_without_its_key_fails(own_kit):
    with own_kit.editing("print/cradle.pdf") as pdf:
        stream = pdf.pages[0].Contents.read_bytes().decode("latin-1")
        stream, count = re.subn(r"\[\] 0 d [\d. ]+ m [\d. ]+ l [\d. ]+ l S", "", stream)
        pdf.pages[0].Contents = pdf.make_stream(stream.encode("latin-1"))
    assert count == 1
    assert "print/cradle.pdf, cradle: its key lets in a stack" in own_kit.failures()


@pytest.mark.parametrize(
    ("part", "change", "remedy"),
    [
        ("punch", "cutter.material=plywood", "--only tray"),
        ("punch", "punch.sets=20", "--only tray"),
        ("punch", "cutter.thickness=0.6", "--only cradle"),
    ],
)
@pytest.mark.slow
def test_only_refuses_to_keep_a_container_that_no_longer_fits(own_kit, part, change, remedy):
    settings = [*SMALL, "punch.sets=3", change]
    assert remedy in refusal(printkit.build, output=own_kit.folder, only=[part], settings=settings)


def test_only_refuses_to_keep_a_box_too_small_for_folded_cards(kit, tmp_path):
    folder = shutil.copytree(kit.folder, tmp_path / "kit")
    message = refusal(printkit.build, output=folder, only=["verification"], settings=["printer.sides=fold"])
    assert "--only card-box" in message


@pytest.mark.parametrize(
    ("made_with", "failing"),
    [
        ({"cutter": {"thickness": 4}}, ["cut/tray-1.svg", "print/tray.pdf", "cut/cradle-1.svg", "print/cradle.pdf"]),
        ({"card_box": {"paper": 1}}, ["print/card-box.pdf"]),
    ],
)
def test_the_proof_measures_the_cards_as_they_were_made(own_kit, made_with, failing):
    manifest = own_kit.manifest
    for document in manifest["documents"].values():
        if document["job"] in ("punch", "verification"):
            document["settings"] = {name: manifest["layout"][name] | keys for name, keys in made_with.items()}
    own_kit.save_manifest()
    assert sorted({each.file for each in printkit.verify_kit(own_kit.folder).failures}) == sorted(failing)
