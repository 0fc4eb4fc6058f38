"""The printed cards are enough: their key gives spares, and the booklet's line gives the whole record."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from kits import LEAN, ROOT, Kit, cli, refusal, snapshot

import printkit
from printkit.box import recipes
from printkit.box.loader import load_project
from printkit.puzzles import booklets

TESTS = Path(__file__).parent
FEW = ["booklet.easy=0", "booklet.standard=2", "booklet.hard=0", "booklet.verifiers=[4]"]
ODD = [
    "paper=letter",
    "language=de",
    "grid.order=scrambled",
    "grid.seed=77",
    "grid.pitch=[4.7, 6]",
    "printer.scale=98%",
]
KEYS = {"HFZS": "default", "NHJN": "scrambled", "LXLT": "home", "ZBSX": "starter"}
CENTERED_KEYS = {"VHVH": "default", "WXBQ": "scrambled", "KVRR": "home"}


def line_in(kit):
    text = kit.pages_of("puzzle-booklet")[-1]
    return re.search(r"\b([A-Z]{4}(?:- ?[0-9A-Z]+)+)", text.replace("\x02", "-"))[1]  # a hyphen at a row's end


def cards_and_puzzles(folder):
    kits = [Kit(folder), *(Kit(folder / "additions" / name) for name in Kit(folder).manifest["additions"])]
    return [
        (kit.parts("punch"), kit.parts("verification"), kit.parts("criteria"), kit.manifest["puzzles"]) for kit in kits
    ]


def test_every_built_in_layouts_key_is_known():
    layouts = [path.stem for path in (ROOT / "layouts").glob("*.yaml") if "expansion_of" not in path.read_text()]
    assert {load_project(name).layout.key for name in layouts} == KEYS.keys()


@pytest.mark.parametrize(
    "key", [key if key == "ZBSX" else pytest.param(key, marks=pytest.mark.slow) for key in KEYS | CENTERED_KEYS]
)
def test_a_key_gives_the_spares_that_the_kit_would(built, tmp_path, key):
    cards = ["triangle-1", "circle-5", "#781", "◊220", "14"]
    result = cli("reprint", *cards, "--kit", key.lower(), "-o", tmp_path / "key/lost.pdf", cwd=tmp_path)
    assert "proven" in result.stdout, result.stderr
    manifest_alone = tmp_path / "manifest"
    manifest_alone.mkdir()
    kit = built(KEYS[key], lean=key != "ZBSX") if key in KEYS else built(CENTERED_KEYS[key], "grid.offset=0")
    shutil.copy(kit / "manifest.json", manifest_alone)
    printkit.reprint(cards, tmp_path / "kit/lost.pdf", kit=manifest_alone)
    assert snapshot(tmp_path / "key") == snapshot(tmp_path / "kit")


@pytest.mark.slow
def test_a_top_up_by_key_leaves_no_released_starter_without_a_card(tmp_path):
    result = printkit.build("top-up", tmp_path / "rest", kit="ZBSX", settings=FEW, verify=False)
    assert "assumes that you have added nothing" in result.warnings[0].message
    for release in ("2581225", "eb01585"):
        zipfile.ZipFile(TESTS / f"release-{release}/starter.zip").extractall(tmp_path / release)
        kits = (Kit(tmp_path / release), Kit(result.folder))
        assert len({part["number"] for kit in kits for part in kit.parts("criteria")}) == 48
        assert len({part["numbers"][0] for kit in kits for part in kit.parts("verification")}) == 95


def test_a_line_makes_a_box_of_ones_own_again_with_its_additions(built, tmp_path):
    box = shutil.copytree(built("default", *ODD).folder, tmp_path / "box")
    printkit.build("more-punch-cards", kit=box, settings=["punch.film=true"], verify=False)
    newest = Kit(printkit.build("more-puzzles", kit=box, settings=FEW, verify=False).folder)
    typed = line_in(newest).lower().replace("-", " ").replace("0", "o")
    printkit.build(kit=typed, output=tmp_path / "again", verify=False)
    assert cards_and_puzzles(tmp_path / "again") == cards_and_puzzles(box)
    for file in Kit(box).manifest["files"]:
        assert (tmp_path / "again" / file).read_bytes() == (box / file).read_bytes(), file


@pytest.mark.slow
def test_a_line_keeps_its_cards_whatever_becomes_of_the_dealer(tmp_path, monkeypatch):
    settings = ["booklet.seed=5", "booklet.answers_per_card=1", *LEAN]
    old = Kit(printkit.build("starter", tmp_path / "old", settings=settings, verify=False).folder)
    real = booklets.Chance
    monkeypatch.setattr(booklets, "Chance", lambda *seed: real("another dealer", *seed))
    new = Kit(printkit.build(kit=line_in(old), output=tmp_path / "new").folder)
    assert cards_and_puzzles(new.folder) == [(*cards_and_puzzles(old.folder)[0][:3], [])]


@pytest.mark.slow
@pytest.mark.parametrize("line", json.loads((TESTS / "lines.json").read_text()).items(), ids=lambda each: each[0][:20])
def test_a_printed_line_keeps_its_meaning(line):
    """lines.json has lines as booklets print them. Never regenerate it."""
    text, (last, id, cards) = line
    assert (printkit.show_puzzle(last, kit=text).id, len(printkit.list_criteria(kit=text))) == (id, cards)


def test_the_line_is_short_and_any_one_slip_in_it_is_caught(built):
    line = line_in(built("starter", lean=False))
    assert len(line) <= 50
    for index in (each for each in range(len(line) - 1) if line[each] != "-"):
        slip = line[:index] + ("X" if line[index] != "X" else "Z") + line[index + 1 :]
        assert "typing mistake" in refusal(printkit.list_criteria, kit=slip)


def test_a_kit_with_a_deck_of_its_own_has_no_line(small):
    assert not re.search(r"\b[A-Z]{4}-", small().pages_of("puzzle-booklet")[-1])


def test_what_is_no_known_key_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "give the line on your booklet's last page" in refusal(printkit.reprint, [14], "a.pdf", kit="BBBB")
    assert "no files" in refusal(printkit.verify_kit, "ZBSX")
    Path("ZBSX").mkdir()
    assert "There is no kit in ZBSX" in refusal(printkit.list_criteria, kit="ZBSX")


@pytest.mark.parametrize(
    "recipe", [{"settings": {"fonts.text": "own.ttf"}}, {"settings": {"language": "own.yaml"}}, {"decks": ["../own"]}]
)
def test_a_line_names_no_file(recipe):
    line = recipes._encoded("VHVH", [recipes.Recipe.model_validate({"decks": ["standard"]} | recipe)])
    assert "typing mistake" in refusal(printkit.list_criteria, kit=line)
