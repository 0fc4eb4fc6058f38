"""The puzzles get harder as they go, and no sheet is wasted."""

import itertools
import re
from collections import Counter
from statistics import mean

import numpy as np
import pytest
from kits import POINTS, TRANSLATIONS, Kit

import printkit
from printkit.verify.readers.pdfs import PdfPage
from printkit.verify.readers.traces import Frame

BOOKLET = "print/puzzle-booklet.pdf"
LEVELS = ("easy", "standard", "hard")


def cards_of(puzzles):
    return Counter(int(card) for each in puzzles for card in np.ravel(each["cards"]))


def ratings_of(kit):
    printed = re.findall(r"Difficulty (\d+)\+? · Par (\d+)", " ".join(kit.pages_of("puzzle-booklet")))
    assert len(printed) == len(kit.manifest["puzzles"])
    return [(int(difficulty), int(par)) for difficulty, par in printed]


def assert_it_rises(kit, most_fall=3):
    """By the ratings on the page."""
    ratings = ratings_of(kit)
    by_level = {level: [] for level in LEVELS}
    for puzzle, (difficulty, par) in zip(kit.manifest["puzzles"], ratings):
        assert 2 <= difficulty <= par - 2
        by_level[puzzle["level"]].append(difficulty)
    easy, standard, hard = map(mean, by_level.values())
    assert easy + 1 <= standard <= hard - 1
    assert np.max([np.subtract(early, late) for early, late in itertools.combinations(ratings, 2)]) <= most_fall


def test_the_built_in_booklets_rise_in_both_ratings(kit, built):
    for each, most_fall in ((kit, 2), (built("starter", lean=False), 1)):
        assert_it_rises(each, most_fall)
        difficulties = [difficulty for difficulty, _ in ratings_of(each)]
        assert difficulties == sorted(difficulties)


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (2, 3, 77, 2**40))])
def test_the_default_booklet_rises_and_spreads_its_cards(kit, tmp_path, seed):
    if seed != 1:
        kit = Kit(printkit.build(output=tmp_path, only=["booklet"], settings={"booklet.seed": seed}).folder)
    assert_it_rises(kit)
    puzzles = kit.manifest["puzzles"]
    assert len(cards_of(puzzles)) == 48
    assert max(cards_of(puzzles[:20]).values()) <= 9
    assert Counter(each["mode"] for each in puzzles) == {"classic": 52, "extreme": 4, "nightmare": 4}
    assert all(printkit.show_puzzle(each["id"]).exact for each in puzzles if each["mode"] != "classic")


@pytest.mark.parametrize("seed", [2, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (3, 4, 5))])
def test_a_booklet_keeps_within_its_budget_of_cards(tmp_path, seed):
    kit = Kit(printkit.build("starter", tmp_path, settings={"booklet.seed": seed}, verify=False).folder)
    assert_it_rises(kit)
    assert len(kit.parts("criteria")) <= 16
    assert len(kit.parts("verification", side="grid")) <= 40


@pytest.mark.slow
def test_puzzles_with_only_bounds_come_last_in_their_level(tmp_path):
    settings = {"easy": 0, "standard": 0, "hard": 4, "modes": "[classic, nightmare]", "verifiers": "[4, 6]", "seed": 3}
    printkit.build(output=tmp_path, only=["booklet"], settings={f"booklet.{key}": settings[key] for key in settings})
    text = " ".join(Kit(tmp_path).pages_of("puzzle-booklet"))
    bounded = [each.endswith("+") for each in re.findall(r"Difficulty (\d+\+?)", text)]
    assert bounded[-1]
    assert bounded == sorted(bounded)


def test_the_rules_say_what_a_new_player_needs(kit):
    rules = " ".join(kit.pages_of("rulebook"))
    for words in ("Yoann Levet and Fabien Gridel", "The parts", "three sets", "pips", "A + after", "5+16", "(26–48)"):
        assert words in rules
    part = kit.parts("player-aid")[0]
    words = PdfPage(kit.page(part["file"], 1)).words(Frame(part["box"], part["turn"], (210, 297)))
    for text in (rules, " ".join(word.text for word in words if word.right < 68)):
        assert "clipped corner under the marked one" in text


def test_a_puzzles_rows_say_what_they_hold(kit):
    assert "slash" not in kit.text(BOOKLET)
    assert kit.pages_of("puzzle-booklet")[2].count("Verification cards") == 7
    puzzle = next(each for each in kit.manifest["puzzles"] if each["mode"] == "nightmare")
    assert kit.text(BOOKLET, puzzle["page"], puzzle["fields"]["cards"]) == ", ".join(map(str, puzzle["cards"]))


def test_options_have_letters(kit):
    for number, letters in ((1, "ab"), (40, "abcdefghi")):
        (part,) = kit.parts("criteria", number=number)
        words = kit.text(part["file"], part["page"], part["box"]).split()
        assert {word for word in words if word in tuple("abcdefghij")} == set(letters)


def test_a_note_sheet_can_list_every_code(tmp_path):
    kit = Kit(printkit.build(output=tmp_path, only=["note-sheet"], settings=["notes.cross_off=codes"]).folder)
    part = kit.parts("note-sheet")[0]
    assert len(set(re.findall(r"\b[1-5]{3}\b", kit.text(part["file"], 1, part["box"])))) == 125


@pytest.mark.parametrize("layout", ["default", "starter", pytest.param("home", marks=pytest.mark.slow)])
@pytest.mark.parametrize("language", ["en", *(pytest.param(each, marks=pytest.mark.slow) for each in TRANSLATIONS)])
def test_letter_takes_no_more_sheets_than_a4(tmp_path, layout, language):
    pages = {}
    for paper in ("a4", "letter"):
        settings = {"paper": paper, "language": language}
        result = printkit.build(
            layout, tmp_path / paper, only=["booklet", "note-sheet"], settings=settings, verify=False
        )
        pages[paper] = [len(Kit(result.folder).pages_of(name)) for name in ("rulebook", "puzzle-booklet")]
        pages[paper].append(len(Kit(result.folder).page("print/note-sheets.pdf", 1).pdf))
    expected = {"default": [12, 12, 13], "starter": [12, 4, 3], "home": [12, 10, 13]}
    assert pages["letter"] == pages["a4"] == expected[layout]


@pytest.mark.parametrize("sides", ["duplex", "fold"])
def test_the_answers_stand_under_their_title_on_the_last_page(small, sides):
    kit = small("default", f"printer.sides={sides}")
    last = kit.pages_of("puzzle-booklet")[-1]
    assert "Answers" in last
    assert len(re.findall(r"\b[1-5]\b", last)) >= 200


def test_a_cover_with_nothing_behind_it_is_not_printed(small):
    kit = small("default", "booklet.easy=0", "booklet.standard=0", "booklet.hard=0")
    assert kit.report.proven
    assert [path.name for path in (kit / "read").iterdir()] == ["rulebook.pdf"]
    assert "puzzle-booklet" not in (kit / "index.html").read_text("utf-8")


def test_no_page_is_nearly_empty_and_each_names_its_paper_at_the_top(kit):
    for path in kit.files(".pdf", "print/"):
        file = f"print/{path.name}"
        backs = {part["page"] for part in kit.manifest["parts"] if (part["file"], part.get("side")) == (file, "back")}
        for number, page in enumerate(kit.page(file, 1).pdf, 1):
            if number not in backs:
                ink = page.render(scale=1 / POINTS, grayscale=True).to_numpy().squeeze()[12:-22] < 250
                assert ink.any(axis=1).sum() > 70, (file, number)
                is_named = "A4 paper" in kit.text(file, number, (0, 0, 210, 15))
                assert is_named == ("book" not in file), (file, number)  # a booklet may be printed at any size
