"""The commands and the play page open what people paste, and agree on it."""

import csv
import json

import pytest
from kits import SHARED, cli, needs_shared, refusal
from pages import expect, open_typed

import printkit
from printkit.api.puzzles import CardsInPlay
from printkit.game.codes import code_name
from printkit.puzzles.ids import encode

SETUP = "Solo#A43 5XK Take these cards.a3564b7355c10635d14720Home"
ID = printkit.rate_puzzle("3,7,10,14", "564,355,635,720").id
EXTREME = printkit.rate_puzzle("2+12,7+9,10+16,13+1", "437,405,378,797")
TWO_READINGS = "a212437b79405c1016378d13+1 797"


def as_the_site_gives(problem, space):
    cards = [str(each) if isinstance(each, int) else "".join(map(str, each)) for each in problem["cards"]]
    is_nightmare = problem["mode"] == "nightmare"
    entries = zip("abcdef", [""] * 6 if is_nightmare else cards, map(str, problem["numbers"]))
    before = "".join(sorted(cards, key=int)) if is_nightmare else ""
    return space.join(["Page 3 #B5V VG7 Nimm diese Karten", before, *(space.join(each) for each in entries), "Ende"])


def samples():
    with (SHARED / "inputs/reported/setups.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@needs_shared
def test_the_reported_setups_open_in_the_commands_and_on_the_page(page, kit):
    page.goto((kit / "play.html").as_uri())
    cards = CardsInPlay("default", None)
    for sample in samples():
        puzzle = cards.puzzle(sample["pasted"])
        shown = ",".join("+".join(str(card.number) for card in each) for each in puzzle.face_up)
        numbers = ",".join(map(str, puzzle.numbers))
        assert [puzzle.mode, shown, numbers, code_name(puzzle.code)] == list(sample.values())[1:]
        open_typed(page, sample["pasted"])
        expect(page.locator("#id")).to_have_text(encode(puzzle))


@needs_shared
@pytest.mark.parametrize("space", [" ", "", "\r\n"])
def test_no_published_puzzle_is_misread(space):
    cards = CardsInPlay("default", None)
    problems = json.loads((SHARED / "data/published-problems.json").read_text())
    refused = 0
    for problem in problems:
        try:
            puzzle = cards.puzzle(as_the_site_gives(problem, space))
        except printkit.InputError as error:
            assert "may be" in str(error)
            refused += 1
            continue
        expected = [[each] if isinstance(each, int) else each for each in problem["cards"]]
        assert sorted(sorted(card.number for card in each) for each in puzzle.face_up) == sorted(map(sorted, expected))
        assert (puzzle.mode, code_name(puzzle.code)) == (problem["mode"], problem["code"])
    assert refused < len(problems) / 20


def test_figures_that_can_be_parted_in_two_ways_are_refused(page, kit):
    assert "may be 2+12,7+9,10+16,1+13 or 2+21," in refusal(printkit.show_puzzle, TWO_READINGS)
    assert printkit.show_puzzle(TWO_READINGS.replace("212", "2 12 ")).id == EXTREME.id
    page.goto((kit / "play.html").as_uri())
    open_typed(page, TWO_READINGS)
    expect(page.get_by_role("alert")).to_contain_text("Put a space")


@pytest.mark.parametrize(
    "text",
    [
        SETUP,
        f"http://192.168.1.20:8125/#{ID}",
        f"Turing Machine {ID}\nSolved! ▮▮▮ ▮\nQuestions: 4. Rounds: 2.\nPar: 5.",
    ],
    ids=["setup", "link", "result"],
)
def test_each_command_and_the_page_take_pasted_text(page, kit, text):
    for command in ("show", "rate"):
        assert json.loads(cli("puzzle", command, text, "--json").stdout)["id"] == ID
    assert (printkit.check_guess(435, text), printkit.rate_puzzle(text).id) == (True, ID)
    page.goto((kit / "play.html").as_uri())
    open_typed(page, text)
    expect(page.locator("#id")).to_have_text(ID)


def test_a_mistake_in_a_setup_names_its_verifier():
    assert "Verifier C: the number 636" in refusal(printkit.show_puzzle, SETUP.replace("635", "636"))
