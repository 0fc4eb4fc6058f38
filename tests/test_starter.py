"""A game in one evening, and the top-up that makes it a whole box. All is counted from the files."""

import itertools
import re
import shutil
from collections import Counter

import numpy as np
import pytest
import shapely
from kits import CODES, DIGITS, POINTS, Kit, cli, refusal
from shapely import affinity

import printkit
from printkit.verify.readers.pdfs import PdfPage


@pytest.fixture(scope="module")
def starter(built):
    return built("starter", "paper=letter", lean=False)


def sheets_of(kit):
    fronts = (path for path in kit.files(".pdf", "print/") if "-backs" not in path.name)
    return {path.stem: len(kit.page(f"print/{path.name}", 1).pdf) for path in fronts}


def printed_cuts(kit, part):
    """Its holes, then its outline. The starter's cards all lie upright."""
    x, y, width, height = part["box"]
    paths = PdfPage(kit.page(part["file"], part["page"])).paths
    rings = (shapely.Polygon(each.points - (x, y)) for each in paths if each.closed and each.stroke)
    return sorted(
        (each for each in rings if shapely.box(-0.1, -0.1, width + 0.1, height + 0.1).contains(each)), key=shapely.area
    )


def numbers_of(kit):
    return [part["numbers"][0] for part in kit.parts("verification", side="grid")]


@pytest.mark.parametrize("paper", ["letter", pytest.param("a4", marks=pytest.mark.slow)])
def test_it_fits_an_evening_and_a_cheap_printer(built, paper):
    kit = built("starter", f"paper={paper}", lean=False)
    sheets = sheets_of(kit)
    assert sum(sheets.values()) <= 26
    openings = sum(len(printed_cuts(kit, part)) - 1 for part in kit.parts("punch"))
    assert openings == 45
    (route,) = kit.result.routes
    assert (route.needed.sheets + route.optional.sheets, route.needed.openings) == (sum(sheets.values()), openings)
    assert route.needed.minutes + route.optional.minutes <= 127, "which the index rounds to 2 hours"
    assert kit.report.thinnest_web >= 3
    assert (kit.report.tolerance >= 1, kit.result.warnings, kit.files("", "cut/")) == (True, (), [])
    for path in kit.files(".pdf"):
        for page in kit.page(f"print/{path.name}", 1).pdf:
            ink = page.render(scale=4 / POINTS, grayscale=True).to_numpy().squeeze() < 200
            assert ink.sum() == ink[67:-67, 67:-67].sum(), path


def test_it_has_one_set_and_just_the_cards_of_its_puzzles(starter):
    assert Counter((part["digit"], part["value"]) for part in starter.parts("punch")) == Counter(
        itertools.product(DIGITS, range(1, 6))
    )
    puzzles = starter.manifest["puzzles"]
    assert len(puzzles) == 20
    assert {part["number"] for part in starter.parts("criteria")} == {
        card for each in puzzles for card in each["cards"]
    }
    used = Counter(number for each in puzzles for number in each["numbers"])
    assert all(used.keys() & set(part["numbers"]) for part in starter.parts("verification"))
    assert max(used.values()) <= 3
    assert len({each["symbol"] for each in puzzles}) == 4


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (2, 3, 77, 2**40))])
def test_each_card_is_met_with_two_answers(starter, tmp_path, seed):
    kit = starter
    if seed != 1:
        settings = {"booklet.seed": seed, "paper": "letter"}
        kit = Kit(printkit.build("starter", tmp_path, settings=settings, verify=False).folder)
    grids = {number: part["numbers"][0] for part in kit.parts("verification") for number in part["numbers"]}
    met = {(card, grids[n]) for each in kit.manifest["puzzles"] for card, n in zip(each["cards"], each["numbers"])}
    answers = Counter(card for card, _ in met)
    assert min(answers[part["number"]] for part in kit.parts("criteria")) >= 2
    most_sheets = 26 if seed == 1 else 27  # other puzzles may need one more sheet of Verification cards
    assert sum(sheets_of(kit).values()) <= most_sheets


def test_its_booklet_fits_what_it_has(starter):
    text = " ".join(starter.pages_of("rulebook"))
    assert not re.search("Extreme|Nightmare", text)
    assert ("Playing alone" in text, "contradict each other" in text) == (True, True)


def test_no_wrong_way_of_stacking_shows_more_than_a_quarter_of_a_mark(starter):
    cuts = {(part["digit"], part["value"]): printed_cuts(starter, part) for part in starter.parts("punch")}
    image = starter.pixels(starter.parts("verification", side="grid")[0]) < 100
    ys, xs = np.nonzero(image)
    ink = shapely.STRtree(shapely.points((xs + 0.5) / 10, (ys + 0.5) / 10))
    for code in CODES:
        stack = [cuts[design] for design in zip(DIGITS, code)]
        hole = shapely.intersection_all([shapely.union_all(each[:-1]) for each in stack])
        whole = len(ink.query(hole, "contains"))
        assert whole > 100
        for across, down in ((-1, 1), (1, -1), (-1, -1)):
            assert len(ink.query(affinity.scale(hole, across, down, origin=(85, 24)), "contains")) < whole / 4
    hidden = shapely.union_all([each[-1] for each in stack])
    assert 170 * 48 - hidden.area == pytest.approx(7 * 7 / 2, abs=2)  # the tabs leave only the clipped corner open


def test_more_puzzles_for_it_use_only_its_cards(starter):
    have = {number for part in starter.parts("verification") for number in part["numbers"]}
    for puzzle in printkit.new_puzzles(layout=starter.folder, count=10, seed=1):
        assert set(puzzle.numbers) <= have


def test_only_refuses_a_booklet_that_needs_other_cards(starter, tmp_path):
    folder = shutil.copytree(starter.folder, tmp_path / "kit")
    message = refusal(printkit.build, "starter", folder, only=["booklet"], settings=["paper=letter", "booklet.seed=6"])
    assert "--only verification --only criteria" in message


def test_a_puzzle_whose_card_is_missing_fails(starter, tmp_path):
    kit = Kit(shutil.copytree(starter.folder, tmp_path / "kit"))
    lost = kit.parts("criteria")[0]
    kit.manifest["parts"].remove(lost)
    kit.save_manifest()
    assert f"the kit has no criteria card {lost['number']}" in kit.failures()


def test_the_top_up_makes_the_rest_and_nothing_twice(starter, tmp_path):
    shutil.copytree(starter.folder, tmp_path / "output")
    result = cli("build", "top-up", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Proven" in result.stdout
    rest = Kit(tmp_path / "output/additions/top-up")
    assert sorted(part["number"] for kit in (starter, rest) for part in kit.parts("criteria")) == list(range(1, 49))
    numbers = numbers_of(starter) + numbers_of(rest)
    assert len(numbers) == len(set(numbers)) == 95
    kinds = {"verification", "criteria", "player-aid", "player-aid-back", "letter-marker", "tray", "cradle", "card-box"}
    assert {part["kind"] for part in rest.manifest["parts"]} == kinds
    assert rest.manifest["layout"]["paper"] == "letter"
    played = {card for each in rest.manifest["puzzles"] for card in np.ravel(each["cards"])}
    assert {part["number"] for part in rest.parts("criteria")} <= played
    assert f"By hand: {sum(sheets_of(rest).values())} sheets in all" in (rest / "index.html").read_text("utf-8")


@pytest.mark.slow
def test_a_top_up_can_add_sets_of_punch_cards(starter, tmp_path):
    settings = {"expansion_of": starter.folder, "punch.sets": 3, "booklet.easy": 0, "booklet.standard": 0}
    result = printkit.build("top-up", tmp_path, settings=settings)
    assert (len(Kit(tmp_path).parts("punch")), result.report.stacks) == (30, 27 * 125)


@pytest.mark.slow
def test_an_expansion_of_the_starter_needs_no_card_that_was_never_printed(starter, tmp_path):
    result = printkit.build("night-shift", tmp_path, settings={"expansion_of": starter.folder})
    assert result.report.puzzles == 30
    assert all(part["number"] > 100 for part in Kit(tmp_path).parts("criteria"))
    assert not set(numbers_of(starter)) & set(numbers_of(Kit(tmp_path)))


def test_a_whole_box_needs_no_top_up(kit, tmp_path):
    assert "lacks nothing" in refusal(printkit.build, "top-up", tmp_path, settings={"expansion_of": kit.folder})


def test_tabs_are_proven_from_cut_files_too(small):
    assert small("by-hand", "cutter.formats=[svg, dxf]").report.stacks == 3 * 125
