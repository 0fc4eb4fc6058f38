"""The booklets fold into page order, and all that the rulebook's game says is true."""

import itertools
import re

import pytest
from kits import CODES, ROOT, SMALL, Kit

import printkit
from printkit.box.loader import load_project
from printkit.box.plan import plan_for
from printkit.puzzles import ids
from printkit.puzzles.lesson import lesson_for, played

RULEBOOK = "print/rulebook.pdf"


def numbers_on(kit, file, page):
    """Returns the page numbers in the top half of a side and in its bottom half. The first page bears none."""
    width, height = kit.manifest["documents"][file]["pages"][page - 1]["size"]
    halves = (kit.text(file, page, (0, top, width, height / 2)) for top in (0, height / 2))
    return [int(next(iter(re.findall(r"page (\d+) of", text)), 1)) for text in halves]


def heads_right(kit, file, page):
    """Tells whether the pages on a side have their heads at its right edge, from where their footers are."""
    width, height = kit.manifest["documents"][file]["pages"][page - 1]["size"]
    return " of 12" in kit.text(file, page, (0, 0, width / 2, height))


@pytest.mark.parametrize("flip", ["long-edge", "short-edge"])
@pytest.mark.parametrize("sides", ["duplex", "manual"])
def test_folded_sheets_have_each_page_upright_behind_the_one_before(tmp_path, sides, flip):
    settings = [*SMALL, f"printer.sides={sides}", f"printer.flip={flip}"]
    kit = Kit(printkit.build(output=tmp_path, only=["booklet"], settings=settings, verify=False).folder)
    for sheet in range(3):
        front, back = (RULEBOOK, 2 * sheet + 1), (RULEBOOK, 2 * sheet + 2)
        if sides == "manual":
            front, back = ((f"print/rulebook-{side}.pdf", sheet + 1) for side in ("fronts", "backs"))
        behind = numbers_on(kit, *back)[:: 1 if flip == "long-edge" else -1]
        assert (numbers_on(kit, *front), behind) == ([12 - 2 * sheet, 1 + 2 * sheet], [11 - 2 * sheet, 2 + 2 * sheet])
        assert (heads_right(kit, *front), heads_right(kit, *back)) == (True, flip == "short-edge")
    assert "staple them in the fold" in (kit / "index.html").read_text("utf-8")


def test_a_one_sided_printer_gets_sheets_that_fold_outward(small):
    kit = small("home")
    assert [numbers_on(kit, RULEBOOK, page) for page in range(1, 7)] == [[n, n + 1] for n in range(1, 12, 2)]
    assert "folds on the right" in (kit / "index.html").read_text("utf-8")


def test_on_small_paper_each_page_has_a_sheet(tmp_path):
    kit = Kit(printkit.build(output=tmp_path, only=["booklet"], settings=[*SMALL, "paper=a5"]).folder)
    assert len(kit.pages_of("rulebook")) == kit.manifest["documents"][RULEBOOK]["work"]["sheets"]


def test_the_copy_for_a_screen_is_in_order_and_the_index_leads_to_it(kit):
    pages = kit.pages_of("rulebook")
    assert [re.search(r"page (\d+) of", text)[1] for text in pages[1:]] == [str(number) for number in range(2, 13)]
    assert kit.page("read/rulebook.pdf", 1).get_size() == pytest.approx((421, 595), abs=1)
    assert 'href="read/rulebook.pdf"' in (kit / "index.html").read_text("utf-8")


def test_guests_see_no_luck_no_id_and_no_command(kit):
    *pages, last = *kit.pages_of("rulebook"), *kit.pages_of("puzzle-booklet")
    assert not re.search(r"[Ll]uck|printkit|--|\b1\w{2,4}-\w{4,5}-\w{4}", " ".join(pages))
    assert "--" not in last


@pytest.mark.parametrize("layout", ["default", "starter"])
def test_the_printed_game_can_be_played_on_the_kits_cards(built, layout):
    kit = built(layout, lean=False)
    pages = kit.pages_of("rulebook")
    setup = re.findall(r"\b[A-D] (\d+) .*? (\d{3})\b", pages[2])
    puzzle = {
        "cards": [int(card) for card, _ in setup],
        "numbers": [int(number) for _, number in setup],
        "kit": kit.folder,
    }
    told = re.findall(r"You ask ([A-D]) about (\d{3}).*? says that it (meets|fails) the rule", " ".join(pages))
    assert len(told) == 5
    for letter, proposal, verdict in told:
        assert printkit.ask_verifier(letter, proposal, **puzzle) == (verdict == "meets")
    assert printkit.check_guess(re.search(r"the code is (\d{3})", " ".join(pages))[1], **puzzle)
    assert [f"after round {number}" in pages[2 * number + 2] for number in (1, 2)] == [True, True]
    assert printkit.rate_puzzle(**puzzle).id not in [each["id"] for each in kit.manifest["puzzles"]]


def assert_every_step_follows(lesson):
    """Replays it with sets of digits, and no code of the lesson's own."""
    puzzle = lesson.puzzle
    digits = [set(range(1, 6)) for _ in range(3)]
    options = [set(range(len(card.options))) for card in lesson.cards]

    def meets(verifier, option, code):
        return bool(lesson.cards[verifier].tables[option] >> CODES.index(code) & 1)

    for each in lesson.rounds:
        assert 1 <= len(each.answers) <= 3
        for verifier, answer in each.answers.items():
            assert answer.passes == bool(puzzle.tables[verifier] >> each.proposal & 1)
            left = {at for at in options[verifier] if meets(verifier, at, CODES[each.proposal]) == answer.passes}
            assert answer.after == left < options[verifier]
            options[verifier] = left
        for verifier, known, struck, _ in each.deductions:
            assert known == options[verifier]
            possible = [code for code in itertools.product(*digits) if any(meets(verifier, at, code) for at in known)]
            for place, value in struck:
                assert all(code[place] != value for code in possible)
                digits[place].remove(value)
    fitting = (
        code
        for code in itertools.product(*digits)
        if all(any(meets(verifier, at, code) for at in left) for verifier, left in enumerate(options))
    )
    assert list(fitting) == [CODES[puzzle.code]]
    assert lesson.ends_with_one_code == all(len(each) == 1 for each in digits)


def test_every_deduction_follows_from_what_was_asked(catalog):
    small = load_project(settings=[f"decks={ROOT / 'tests/small-deck.yaml'}"]).catalog
    starter = plan_for(load_project("starter")).owned
    assert ids.encode(lesson_for(starter).puzzle) == ids.encode(lesson_for(catalog).puzzle)
    classic = (puzzle for puzzle, _ in plan_for(load_project()).puzzles().puzzles if puzzle.mode == "classic")
    for lesson in (lesson_for(catalog), lesson_for(small), *map(played, classic)):
        assert_every_step_follows(lesson)


def test_the_overlapping_cards_have_an_example_of_each_answer(kit):
    (page,) = (text for text in kit.pages_of("rulebook") if "(26–48)" in text)
    card, code, met = re.search(r"On card (\d+), (\d{3}) meets (\(.\), \(.\))", page).groups()
    options = next(each for each in printkit.list_criteria() if each.number == int(card)).options
    meeting = (at for at, each in enumerate(options) if int(each.truth, 16) >> CODES.index(tuple(map(int, code))) & 1)
    assert met == ", ".join(f"({'abc'[at]})" for at in meeting)
    assert f"fails the rule, so cross off {met}" in page
