"""The booklet teaches the game, gets harder as it goes, and wastes no paper."""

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


def assert_it_rises(kit):
    """By the ratings on the page."""
    printed = re.findall(r"Difficulty (\d+\+?)", kit.text(BOOKLET))
    assert len(printed) == len(kit.manifest["puzzles"])
    by_level = {level: [] for level in LEVELS}
    for puzzle, difficulty in zip(kit.manifest["puzzles"], printed):
        by_level[puzzle["level"]].append(int(difficulty))
    assert all(each == sorted(each) and each[0] >= 2 for each in by_level.values())
    easy, standard, hard = map(mean, by_level.values())
    assert easy + 1 <= standard <= hard - 1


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
    bounded = [each.endswith("+") for each in re.findall(r"Difficulty (\d+\+?)", Kit(tmp_path).text(BOOKLET))]
    assert bounded[-1]
    assert bounded == sorted(bounded)


def test_the_rules_say_what_a_new_player_needs(kit):
    rules = " ".join(kit.text(BOOKLET, page) for page in range(1, 6))
    for words in ("1 to 4 players", "The parts", "three sets", "pips", "A + after", "5+16", "(26–48)", "Taking notes"):
        assert words in rules
    part = kit.parts("player-aid")[0]
    words = PdfPage(kit.page(part["file"], 1)).words(Frame(part["box"], part["turn"], (210, 297)))
    for text in (rules, " ".join(word.text for word in words if word.right < 68)):
        assert "clipped corner under the marked one" in text


def test_a_puzzles_rows_say_what_they_hold(kit):
    assert "slash" not in kit.text(BOOKLET)
    assert kit.text(BOOKLET, 6).count("Verification cards") == 12
    puzzle = next(each for each in kit.manifest["puzzles"] if each["mode"] == "nightmare")
    x, y, width, height = puzzle["fields"]["cards"]
    assert kit.text(BOOKLET, puzzle["page"], (x, y, width / 2, height)) == ", ".join(map(str, puzzle["cards"]))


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
        pages[paper] = [len(Kit(result.folder).page(file, 1).pdf) for file in result.files]
    assert pages["letter"] == pages["a4"] == ([8, 3] if layout == "starter" else [11, 13])


def test_no_page_is_nearly_empty_and_each_names_its_paper_at_the_top(kit):
    for path in kit.files(".pdf", "print/"):
        file = f"print/{path.name}"
        backs = {part["page"] for part in kit.manifest["parts"] if (part["file"], part.get("side")) == (file, "back")}
        for number, page in enumerate(kit.page(file, 1).pdf, 1):
            if number not in backs:
                ink = page.render(scale=1 / POINTS, grayscale=True).to_numpy().squeeze()[12:-22] < 250
                assert ink.any(axis=1).sum() > 90, (file, number)
                is_named = "A4 paper" in kit.text(file, number, (0, 0, 210, 15))
                assert is_named == (file != BOOKLET), (file, number)  # the booklet may be printed at any size
