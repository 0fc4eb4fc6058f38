"""These tests hold cards for a bought box against two photographs of one. NOTICE credits their source."""

import csv
import re
import shutil

import numpy as np
import pytest
import shapely
from kits import POINTS, ROOT, SMALL, TINY_DECK, Kit, cli, paint, refusal, white
from PIL import Image

import printkit
from printkit.art.grid import MeasuredGrid
from printkit.art.verification_cards import model_cuts
from printkit.config.settings import Retail
from printkit.game.codes import CODES, code_name
from printkit.verify.lookup import read_retail_model

RETAIL = ("expansion_of=retail", "retail.side=85.2", "booklet.easy=0", "booklet.standard=2")  # a pitch of 6 mm
CARDS = "print/verification-cards.pdf"


def photographed():
    for row in csv.DictReader((ROOT / "tests/retail-cells.csv").read_text().splitlines()):
        yield row, (1.6 + int(row["column"]) - 1) * 6, (1.6 + int(row["row"]) - 1) * 6


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    path = tmp_path_factory.mktemp("retail") / "deck.yaml"
    path.write_text(TINY_DECK)
    return f"decks={path}"


@pytest.fixture
def copy(built, deck, tmp_path):
    return Kit(shutil.copytree(built("default", *RETAIL, deck).folder, tmp_path / "kit"))


def test_a_spare_596_has_the_photographs_marks(built, tmp_path):
    kit = built("default", *RETAIL)
    assert [each["kind"] for each in kit.manifest["parts"]] == ["proof", "proof"]
    assert kit.report.proven
    spare = Kit(shutil.copytree(kit.folder, tmp_path / "kit"))
    printkit.reprint([596], spare / "spare.pdf", kit=spare.folder)
    image = (
        spare.page("spare.pdf", 1).render(scale=10 / POINTS, grayscale=True).to_numpy().squeeze()[100:-200, 100:-100]
    )
    lines = [np.flatnonzero((image < 235).sum(axis=axis) > 800) for axis in (0, 1)]
    assert [np.ptp(each) for each in lines] == pytest.approx([852, 852], abs=3)
    for row, x, y in photographed():
        across = round(x * 10) + lines[0][0]
        down = round(y * 10) + lines[1][0]
        mark = image[down - 19 : down + 19, across - 19 : across + 19] < 128
        assert mark.sum() > 200, "the spare cells are filled too"
        if row["code"]:
            assert ("cross" if mark[:10, :10].any() else "tick") == row["card_596_in_photo"], row


def test_the_models_triangle_1_has_the_photographs_holes():
    _, *cuts = model_cuts(MeasuredGrid(Retail(side=85.2)), 0, 1)
    holes = shapely.union_all([shapely.Polygon(each.points()) for each in cuts])
    for row, x, y in photographed():
        assert holes.contains(shapely.Point(x, y)) == bool(row["triangle_1_in_photo"]), row


def test_the_proofs_own_model_has_the_photographs_cells():
    model = read_retail_model(Retail(side=85.2))
    centers = {row["code"]: (x, y) for row, x, y in photographed()}
    for code in CODES:
        assert model.hole_of(code).centroid.coords[0] == pytest.approx(centers["".join(map(str, code))])


def test_the_proof_fails_cards_that_were_drawn_with_the_digits_reversed(deck, tmp_path, monkeypatch):
    monkeypatch.setattr("printkit.art.grid.code_name", lambda code: code_name(code)[::-1])
    with pytest.raises(printkit.ProofError, match=r"Verification card \d+, proposal \d+: it shows a"):
        printkit.build(output=tmp_path, settings=[*RETAIL, deck])


def test_it_mixes_new_cards_with_the_bought_ones_and_says_that_it_is_a_model(built, deck, tmp_path):
    kit = built("default", *RETAIL, deck)
    report = kit.report
    assert (report.lookups, report.is_model, report.tolerance) == (5 * 125, True, pytest.approx(1.1, abs=0.1))
    assert {tuple(sorted(part["box"][2:])) for part in kit.parts("criteria")} == {(57, 88)}
    assert all(min(each["cards"]) <= 48 < max(each["cards"]) for each in kit.manifest["puzzles"])
    for text in (cli("verify", kit.folder).stdout, (kit / "index.html").read_text("utf-8")):
        assert re.search("model made from published photographs.*No bought box has been tried", text)
    assert "retail.columns below 71.0" in kit.text("print/start-here.pdf", 1)
    for number in (447, kit.parts("verification")[0]["numbers"][0]):
        with Image.open(printkit.stack(241, number, tmp_path / f"{number}.png", kit=kit.folder)) as picture:
            assert 0.8 < picture.width / picture.height < 1


@pytest.mark.parametrize(
    "settings",
    [
        ("printer.sides=fold", "retail.columns=72.5", "printer.scale=[97%, 102%]"),
        ("printer.sides=manual", "cutter.print_then_cut=true", "cutter.profile=silhouette"),
        ("retail.side=60", "retail.columns=51.9", "language=de"),
        ("retail.side=130", "cutter.print_then_cut=true"),
    ],
)
@pytest.mark.slow
def test_it_prints_as_our_own_cards_do(built, deck, settings):
    assert built("default", *RETAIL, deck, *settings).report.lookups == 5 * 125


@pytest.mark.parametrize(
    ("spot", "expected"),
    [((1.2, 1.2), "its circle target is not where"), ((4.2, 1.2), "proposal 334: it shows no whole mark")],
)
def test_a_damaged_card_fails(copy, spot, expected):
    x, y, _, _ = copy.parts("verification", side="grid")[0]["box"]
    paint(copy, CARDS, 1, white(x + spot[0] * 6, y + spot[1] * 6 - 3, 5, 8))
    assert expected in copy.failures()


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("expansion_of: retail", 1, "Measure one of your Verification cards"),
        ("expansion_of: retail\nretail: {side: 8}", 2, "can't have a side of 8 mm"),
        ("expansion_of: retail\nretail:\n  side: 80\n  columns: 78", 4, "about 66.6 mm, not 78"),
        ("retail: {side: 80}", 1, "Add 'expansion_of: retail'"),
    ],
)
def test_figures_that_cannot_be_right(write, tmp_path, text, line, words):
    assert re.search(f"(?s)layout.yaml, line {line}: .*{words}", refusal(printkit.build, write(text), tmp_path / "kit"))


def test_a_folder_named_retail_wins(small, write, tmp_path):
    shutil.copytree(small().folder, tmp_path / "retail")
    write(TINY_DECK, "deck.yaml")
    layout = write("expansion_of: retail\nretail: {side: 80}\ndecks: [deck.yaml]")
    result = printkit.build(layout, tmp_path / "kit", settings=[each for each in SMALL if "decks" not in each])
    assert (result.report.is_model, result.report.proven) == (False, True)
