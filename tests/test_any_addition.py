"""Every kit that builds takes every addition and spare, and carries its printer's corrections."""

import re
import shutil

import pytest
from allpairspy import AllPairs
from kits import SMALL, TRIMMED, Kit, cli, set_options

import printkit

FEW = ["booklet.easy=0", "booklet.standard=1", "booklet.hard=0", "booklet.verifiers=[4]"]
MACHINES = {
    "none": [],
    "laser": ["cutter.profile=generic"],
    "jig": ["cutter.profile=k40", TRIMMED],
    "silhouette": ["cutter.profile=silhouette", TRIMMED],
    "cricut": ["cutter.profile=cricut", TRIMMED],
    "plastic": ["cutter.profile=3d-printer", "cutter.bed=[180, 180]", "cutter.margin=3"],
}
LATER_SETS = {
    "card": [],
    "film": ["punch.film=true"],
    "plastic": ["cutter.profile=3d-printer", "cutter.print_then_cut=false"],
}
PAIRS = list(
    AllPairs([list(MACHINES), ["a4", "letter"], ["manual", "duplex", "fold"], ["false", "true"], list(LATER_SETS)])
)


@pytest.mark.slow
@pytest.mark.parametrize(("machine", "paper", "sides", "film", "later_set"), PAIRS)
def test_every_addition_and_spare_can_be_had(tmp_path, machine, paper, sides, film, later_set):
    """The deck is small, since the parts' sizes are what may not suit."""
    settings = [*SMALL, *FEW, *MACHINES[machine], f"paper={paper}", f"printer.sides={sides}", f"punch.film={film}"]
    box = printkit.build("starter", tmp_path / "box", settings=[*settings, "aid.copies=0"], verify=False).folder
    for name, more in (("more-punch-cards", LATER_SETS[later_set]), ("top-up", [*FEW, "aid.copies=1"])):
        printkit.build(name, kit=box, settings=more, verify=False)
    rest = Kit(box / "additions/top-up")
    assert {"tray", "cradle", "card-box", "player-aid"} <= {part["kind"] for part in rest.manifest["parts"]}
    assert printkit.verify_kit(box).failures == []
    (box / "print/start-here.pdf").unlink(missing_ok=True)  # so that the spares aren't proven once more
    for name in box.glob("print/verification*"):
        name.unlink()
    card = Kit(box).parts("verification")[0]["numbers"][0]
    printkit.reprint(["square-2", card], tmp_path / "card.pdf", kit=box, settings=["punch.film=false"])
    printkit.reprint(["square-2"], tmp_path / "film.pdf", kit=box, settings=["punch.film=true"])
    for name in ("cut.svg", "plate.3mf"):
        assert printkit.reprint(["square-2"], tmp_path / name, kit=box).is_file()


def test_plastic_punch_cards_can_be_had_for_a_kit_with_a_wooden_tray(tmp_path):
    settings = [*SMALL, *FEW, "cutter.profile=generic", "tray.cut=true", "tray.material=birch"]
    box = printkit.build("starter", tmp_path / "box", settings=settings, verify=False).folder
    assert printkit.reprint(["square-2"], tmp_path / "plate.3mf", kit=box).is_file()
    printkit.build("more-punch-cards", kit=box, settings=LATER_SETS["plastic"], verify=False)
    assert list(box.glob("additions/more-punch-cards/cut/*.3mf"))


def test_a_part_that_is_too_large_for_the_machine_is_made_by_hand(tmp_path):
    settings = ["cutter.profile=silhouette", TRIMMED, "aid.size=[255, 120]"]
    result = printkit.build("home", tmp_path, only=["player-aid"], settings=settings)
    kit = Kit(tmp_path)
    assert (result.warnings, kit.manifest["files"]) == ((), ["print/player-aids.pdf"])
    assert "too large for your machine, so it is made by hand" in (kit / "index.html").read_text("utf-8")


def test_a_top_up_leaves_out_what_the_owners_paper_is_too_small_for(tmp_path):
    box = printkit.build(
        "starter", tmp_path, settings=[*SMALL, "aid.copies=0", "paper=[210, 250]"], verify=False
    ).folder
    result = printkit.build("top-up", kit=box, settings=FEW, verify=False)
    assert "Player aids: left out, since your paper is too small for it." in [each.message for each in result.warnings]
    assert "print/letter-markers.pdf" in result.files or Kit(box).parts("letter-marker")


# Corrections

CORRECTED = ["printer.scale=97%", "printer.back_offset=[1, -0.5]", "printer.sides=manual", "printer.back_order=reverse"]


def longest_side(kit, kind):
    return max(kit.parts(kind, ".pdf")[0]["box"][2:])


def test_a_spare_says_its_corrections_and_the_options_that_it_gives_drop_them(small, tmp_path):
    corrected, true = small("default", *CORRECTED), small("default", "printer.sides=manual")
    card = true.parts("verification")[0]["numbers"][0]
    said = cli("reprint", card, "--kit", corrected.folder, "-o", tmp_path / "a/lost.pdf").stdout
    assert "it prints at 97%; the backs are moved 1 mm right and -0.5 mm down; the backs are in reverse order" in said
    assert "corrected for 97%" in Kit.text_of(tmp_path / "a/lost.pdf")
    options = set_options(re.findall(r'--set "(.*?)"', said))
    assert (
        "corrected"
        not in cli("reprint", card, "--kit", corrected.folder, "-o", tmp_path / "b/lost.pdf", *options).stdout
    )
    printkit.reprint([card], tmp_path / "c/lost.pdf", kit=true.folder)
    assert (tmp_path / "b/lost.pdf").read_bytes() == (tmp_path / "c/lost.pdf").read_bytes()


def test_an_addition_says_them_too_and_film_has_its_own(small, tmp_path):
    box = shutil.copytree(small("default", *CORRECTED).folder, tmp_path / "box")
    on_film = set_options(["punch.film=true", "printer.film_scale=99%"])
    assert "its film comes out at 99%" in cli("build", "more-punch-cards", *on_film, cwd=box).stdout
    assert longest_side(Kit(box / "additions/more-punch-cards"), "punch") == pytest.approx(130 / 0.99, abs=0.01)
    result = printkit.build("more-punch-cards", kit=box, settings=["punch.film=false"], verify=False)
    card = Kit(result.folder)
    assert longest_side(card, "punch") == pytest.approx(130 / 0.97, abs=0.01)
    assert "it prints at 97%" in result.corrections and "it prints at 97%" in (card / "index.html").read_text("utf-8")


def test_a_kit_is_made_again_with_a_correction_and_keeps_its_puzzles(own_kit):
    printkit.build("more-note-sheets", kit=own_kit.folder, verify=False)
    for _ in "ab":
        assert printkit.build(kit=own_kit.folder, settings=["printer.scale=97%"], verify=False).warnings == ()
    again = Kit(own_kit.folder)
    assert longest_side(again, "verification") == pytest.approx(130 / 0.97, abs=0.01)
    assert [each["id"] for each in again.manifest["puzzles"]] == [each["id"] for each in own_kit.manifest["puzzles"]]
    assert "corrected for 97%" in Kit.text_of(own_kit / "additions/more-note-sheets/print/note-sheets.pdf")
    assert printkit.verify_kit(own_kit.folder).proven


def test_the_sheet_and_the_index_give_one_remedy_for_a_wrong_ruler(small):
    kit = small()
    for text in (kit.text("print/start-here.pdf"), (kit / "index.html").read_text("utf-8")):
        assert "run printkit setup in" in text and "“This kit again”" in text
        assert "printkit calibrate" not in text
