"""The play page deals, opens and rates puzzles, and the Python side agrees with all that it shows."""

import itertools
import json
import re
from collections import Counter

import pytest
from kits import SHARED, Kit, needs_shared
from pages import expect, open_typed, push

import printkit
from printkit.api.puzzles import CardsInPlay
from printkit.game.codes import parse_code
from printkit.puzzles.ids import encode
from printkit.puzzles.puzzle import level_of
from printkit.puzzles.rating import Rating

SEEDED = "let state = 7; Math.random = () => (state = (state * 16807) % 2147483647) / 2147483647;"
PROPOSALS = ("243", "514")

# It presses the page's own controls, which is much quicker from within.
DEAL_AND_ASK = """async ([choices, proposals]) => {
  const $ = (selector) => document.querySelector(selector);
  const until = async (isSo) => { while (!isSo()) await new Promise((resolve) => setTimeout(resolve, 2)); };
  location.hash = "";
  await until(() => !$("#home").hidden);
  localStorage.clear();
  for (const [name, value] of Object.entries(choices)) $("#deal").elements[name].value = value;
  $("#deal .main").click();
  await until(() => $("#problem").textContent || (!$("#puzzle").hidden && $("#rating").textContent !== "…"));
  if ($("#problem").textContent) return null;
  const answers = [];
  for (const proposal of proposals) {
    [...$("#proposal").querySelectorAll("select")].forEach((list, place) => { list.value = proposal[place]; });
    $("#proposal").dispatchEvent(new Event("change"));
    for (const button of $("#ask").children) {
      button.click();
      answers.push($("#last-answer").textContent);
      $("#next-round").click();
    }
  }
  const texts = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);
  const [id, rating, heading] = ["#id", "#rating", "#heading"].map((selector) => $(selector).textContent);
  return { id, rating, heading, answers, address: location.hash, numbers: texts("#setup tr:last-child td") };
}"""


def assert_python_agrees(shown, cards, choices):
    puzzle = cards.puzzle(shown["id"])
    cards.check([puzzle.face_up], puzzle.numbers)  # which refuses a card that isn't owned
    level = level_of(puzzle.face_up)
    assert (shown["id"], shown["address"]) == (encode(puzzle), f"#{encode(puzzle)}")
    assert (puzzle.mode, level, len(puzzle.tables)) == tuple(choices.values())
    assert shown["heading"] == f"{level.title()} · {puzzle.mode.title()}"
    assert list(map(int, shown["numbers"])) == list(puzzle.numbers)
    passing = [{code for code in range(125) if table >> code & 1} for table in puzzle.tables]
    assert len(set.intersection(*passing)) == 1
    assert all(len(set.intersection(*others)) > 1 for others in itertools.combinations(passing, len(passing) - 1))
    assert shown["answers"] == [
        f"{letter} on {code}: {'tick' if parse_code(code) in codes else 'cross'}"
        for code in PROPOSALS
        for letter, codes in zip("ABCDEF", passing)
    ]
    rating = Rating(puzzle.face_up, puzzle.mode)
    assert rating.setups.code_count > 1
    difficulty, par = re.fullmatch(r"(?:Difficulty (\d+) · )?Par (\d+)", shown["rating"]).groups()
    assert int(par) == rating.par
    assert (
        rating.difficulty.least <= int(difficulty) <= rating.difficulty.most if difficulty else puzzle.mode != "classic"
    )


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["starter", "default", "night-shift"])
def test_python_agrees_on_seeded_deals(page, built, kit, layout, tmp_path):
    if layout == "night-shift":
        kit = Kit(printkit.build(layout, tmp_path / "night", kit=kit.folder, verify=False).folder)
    elif layout == "starter":
        kit = built(layout, lean=False)
    page.add_init_script(SEEDED)
    page.goto((kit / "play.html").as_uri())
    cards = CardsInPlay("default", kit.folder, None)
    dealt = Counter()
    kinds = itertools.product(("classic", "extreme", "nightmare"), ("easy", "standard", "hard"), (4, 5, 6))
    for mode, level, verifiers in kinds:
        choices = {"mode": mode, "level": level, "verifiers": verifiers}
        for _ in range(4 if mode == "classic" else 1):
            shown = page.evaluate(DEAL_AND_ASK, [choices, PROPOSALS])
            if not shown:
                break
            assert_python_agrees(shown, cards, choices)
            dealt[mode] += 1
    assert len(dealt) == 3
    assert dealt.total() >= (20 if layout == "starter" else 50), dealt


@needs_shared
@pytest.mark.slow
def test_published_puzzles_open_with_the_ids_of_the_commands(page, kit):
    page.goto((kit / "play.html").as_uri())
    cards = CardsInPlay("default", None, None)
    for problem in json.loads((SHARED / "data/published-problems.json").read_text()):
        open_typed(page, f"{problem['cards']}\n{problem['numbers']}", problem["mode"] == "nightmare")
        expect(page.locator("#puzzle")).to_be_visible()
        id = page.locator("#id").inner_text()
        assert cards.puzzle(id).code == parse_code(problem["code"])
        if problem["mode"] == "classic":
            assert id == printkit.rate_puzzle(problem["cards"], problem["numbers"]).id


def test_a_puzzle_opens_however_it_is_typed(page, kit):
    id = printkit.rate_puzzle("3,7,10,14", "564,355,635,720").id
    seventh = kit.manifest["puzzles"][6]["id"]
    page.goto((kit / "play.html").as_uri())
    for typed, expected in [
        (id.lower().replace("-", " ").replace("1", "l"), id),
        (f"https://example.org/play.html#{id}", id),
        ("3 7 10 14 564 355 635 720", id),
        ("#A43 5XK\nA 3 564\nB 7 355\nC 10 635\nD 14 720", id),
        ("#7", seventh),
    ]:
        open_typed(page, typed)
        expect(page.locator("#puzzle")).to_be_visible()
        expect(page.locator("#id")).to_have_text(expected)
    for typed, complaint in [
        (id[:-1] + ("0" if id[-1] != "0" else "2"), "typing mistake"),
        ("61", "no puzzle 61"),
        ("3 7 10 14 355 564 635 720", "Verifier A: 355 doesn’t fit"),
        ("3 7 10 14 564 355 635", "Give 4 to 6"),
        ("1 2 3 4", "no valid puzzle"),
        ("3 7 10 99 564 355 635 720", "no criteria card 99"),
    ]:
        open_typed(page, typed)
        expect(page.get_by_role("alert")).to_contain_text(complaint)


def test_chosen_cards_are_dealt_and_a_hopeless_wish_is_answered(page, kit):
    page.goto((kit / "play.html").as_uri())
    page.get_by_text("Choose cards").click()
    page.get_by_label("With these").fill("33, 4")
    page.get_by_label("Without these").fill(" ".join(map(str, range(5, 20))))
    page.get_by_role("button", name="New puzzle").click()
    expect(page.locator("#puzzle")).to_be_visible()
    cards = set(printkit.show_puzzle(page.locator("#id").inner_text()).cards)
    assert ({4, 33} <= cards, cards & set(range(5, 20))) == (True, set())
    page.get_by_role("link", name="Menu").click()
    page.get_by_label("With these").fill("1 2 3 4 5")
    page.get_by_role("button", name="New puzzle").click()
    expect(page.get_by_role("alert")).to_contain_text("No such puzzle", timeout=60_000)


def test_the_puzzle_of_the_day_changes_with_the_day_alone(page, kit):
    ids = []
    for moment in ("2027-03-01T08:00", "2027-03-01T21:00", "2027-03-02T08:00"):
        page.clock.set_fixed_time(moment)
        page.goto((kit / "play.html").as_uri())
        page.get_by_role("button", name="Puzzle of the day").click()
        expect(page.locator("#puzzle")).to_be_visible()
        ids.append(page.locator("#id").inner_text())
    assert ids[0] == ids[1] != ids[2]


def test_the_examples_open_with_a_starters_cards(page, built):
    page.goto((built("starter", lean=False) / "play.html").as_uri())
    page.get_by_text("Choose cards").click()
    wanted = page.get_by_label("With these").get_attribute("placeholder")
    page.get_by_label("With these").fill(wanted)
    page.get_by_role("button", name="New puzzle").click()
    expect(page.locator("#puzzle")).to_be_visible()
    open_typed(page, re.search(r"[\d ]{20,}", page.locator("#typed-help").text_content())[0])
    expect(page.locator("#puzzle")).to_be_visible()


@pytest.mark.parametrize(
    ("typed", "is_nightmare"), [("3 7 10 14", False), ("3,7,10,14", True), ("5+16 1+14 9+13 3+18", False)]
)
def test_criteria_cards_alone_are_a_note_sheet(page, kit, typed, is_nightmare):
    page.goto((kit / "play.html").as_uri())
    open_typed(page, typed, is_nightmare)
    rated = printkit.rate_puzzle(typed, mode="nightmare" if is_nightmare else None, reveal=True)
    expect(page.locator("#rating")).to_contain_text(f"Par {rated.par}")
    push(page, "Play", "Note the answer of A")
    page.locator("#mark-dialog").get_by_role("button", name="cross").click()
    page.get_by_label("List the codes").check()
    page.reload()
    expect(page.locator("#round")).to_have_text("Round 1: 1 of 3 asked")
    expect(page.locator("#codes")).to_contain_text(re.compile(r"\d{3} \d{3}"))
    for name in ("Claim", "Check a guess"):
        expect(page.get_by_role("button", name=name)).to_be_hidden()
    push(page, "Help", "Hint 1")
    expect(page.locator("#hints")).to_contain_text("Ask")
