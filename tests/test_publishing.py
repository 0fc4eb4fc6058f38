"""A designer's own words, art, spreadsheets and puzzles, from the deck to the printed card."""

import datetime
import io
import json
import re
import shutil

import numpy as np
import openpyxl
import pytest
from kits import LEAN, REPORTED, Kit, cli, needs_shared, refusal
from PIL import Image

import printkit
from printkit.verify.readers.pdfs import PdfPage
from printkit.verify.readers.traces import Frame

DECKS = REPORTED / "decks"
RED_DISC = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4" fill="#f00"/>{}</svg>'
STYLED = """name: Moon <Base>
color: "#005500"
emblem: disc.svg
names: {gap: "|triangle - circle|", wide_gap: gap > 2}
cards:
  - number: 101
    title: Apart
    picture: photo.jpg
    options:
      - {rule: wide_gap, text: far apart, show: words}
      - {rule: gap == 0, picture: tiny.png}
      - otherwise
"""
ROWS = [["Number", "TITLE", "rule", "Text"], [101, "Sums", "sum < 9", "low"], [], [None, None, "-sum <= -9", "high"]]


def passes(layout):
    return [[each.passes for each in card.options] for card in printkit.list_criteria(layout)[48:]]


@needs_shared
def test_the_reported_decks():
    assert passes(DECKS / "fan-words.yaml") == [
        [75, 41, 5, 25],
        [30, 30, 65],
        [95, 60, 64, 61],
        [19, 20, 52, 75],
        [52, 60],
    ]
    assert passes(DECKS / "same-print.yaml") == [[38, 101]]
    assert passes(DECKS / "sheet.csv") == [[53, 72], [50, 75]]
    ours, excels = (printkit.list_criteria(DECKS / name)[48:] for name in ("sheet.csv", "sheet-from-excel.csv"))
    assert [(each.title, each.options) for each in ours] == [(each.title, each.options) for each in excels]
    assert re.search("line 5.*Do ties count", refusal(passes, DECKS / "is-largest.yaml"))
    assert re.search("(?s)line 5.*median with 3.*square with 3", refusal(passes, DECKS / "middle.yaml"))
    assert re.search("line 5.*612 is not a code", refusal(passes, DECKS / "impossible-code.yaml"))


@pytest.fixture
def styled(write, tmp_path):
    write(RED_DISC.format(""), "disc.svg")
    Image.new("RGB", (1200, 1600), "#0000ff").save(tmp_path / "photo.jpg")
    Image.new("RGBA", (20, 20), "#ff00ff").save(tmp_path / "tiny.png")
    return write(STYLED, "deck.yaml")


def share_of(image, color):
    return (np.abs(np.array(image.convert("RGB"), int) - color).max(axis=2) < 12).mean()


def test_a_decks_art_marks_its_cards_and_travels_with_the_kit(small, styled, write, tmp_path):
    layout = write(f"expansion_of: {small().folder}\ndecks: [deck.yaml]\nbooklet: {{easy: 0, standard: 2, hard: 0}}")
    result = printkit.build(layout, tmp_path / "kit")
    (warning,) = result.warnings
    assert (warning.place.line, "resolution is too low" in warning.message) == (11, True)
    for name in ("disc.svg", "photo.jpg", "tiny.png", "deck.yaml"):
        (tmp_path / name).unlink()
    kit = Kit(shutil.move(tmp_path / "kit", tmp_path / "moved"))
    assert printkit.verify_kit(kit.folder).proven
    printkit.reprint([101], kit / "lost.pdf", kit=kit.folder)
    face, back = (kit.page("lost.pdf", page).render(scale=2).to_pil() for page in (1, 2))
    booklet = kit.page("read/puzzle-booklet.pdf", 1).render(scale=2).to_pil()
    for image in (face, back, booklet):
        assert min(share_of(image, color) for color in ((255, 0, 0), (0, 85, 0))) > 0.0002
    assert min(share_of(face, color) for color in ((0, 0, 255), (255, 0, 255))) > 0.0005
    for file, page in (
        ("lost.pdf", 1),
        ("lost.pdf", 2),
        ("read/puzzle-booklet.pdf", 1),
        ("print/criteria-cards-backs.pdf", 1),
    ):
        assert "Moon <Base>" in kit.text(file, page)
    assert ("far apart" in kit.text("lost.pdf", 1), ">" in kit.text("lost.pdf", 1).replace("<Base>", "")) == (
        True,
        False,
    )


def test_the_check_puts_a_cards_words_beside_its_rule(styled):
    result = cli("criteria", "check", styled, "--details")
    found = re.search(r"a\. far apart\s+.*just pass: (.*)\. These just fail: (.*)\.", result.stdout)
    assert [{abs(int(code[0]) - int(code[2])) > 2 for code in each.split()} for each in found.groups()] == [
        {True},
        {False},
    ]
    assert "closest rule: card" in result.stdout


@pytest.mark.parametrize(
    ("picture", "reason"),
    [
        (RED_DISC.format("<script>1</script>"), "holds a script"),
        (RED_DISC.format('<image href="photo.jpg" width="9" height="9"/>'), "refers to another file"),
        ('<!DOCTYPE svg [<!ENTITY e SYSTEM "deck.yaml">]>' + RED_DISC.format("<text>&e;</text>"), "entity"),
        ("not a picture", "syntax error"),
        (" " * (10 * 2**20 + 1), "larger than the limit"),
    ],
    ids=["script", "link", "entity", "junk", "large"],
)
def test_a_picture_that_is_refused(styled, write, picture, reason):
    write(picture, "disc.svg")
    assert reason in refusal(passes, styled)


def test_one_long_option_does_not_shrink_its_neighbors(write, tmp_path):
    def height_of_a_short_one(last):
        deck = write(f"cards: [{{number: 101, title: x, options: [triangle < 3, square > 4, '{last}']}}]", "deck.yaml")
        kit = Kit(printkit.build(output=tmp_path / "kit", only=["criteria"], settings={"decks": deck}).folder)
        (part,) = kit.parts("criteria")
        words = PdfPage(kit.page(part["file"], 1)).words(Frame(part["box"], part["turn"], (210, 297)))
        return next(word.right - word.left for word in words if word.text == "4")

    long = "if triangle + square > 7 then circle is even else product is divisible by 5"
    assert height_of_a_short_one(long) > 0.85 * height_of_a_short_one("circle == 2")


def workbook(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


def test_a_workbook_with_a_title_row_and_a_rule_that_became_a_formula(tmp_path):
    rows = [
        ["My cards"],
        ["Name", "Sums"],
        [],
        *ROWS[:3],
        [None, None, "=-sum <= -9", "high"],
        [102, "Each", None, "a | b | c"],
    ]
    rows[3], rows[-1] = [*rows[3], "Compare", "notes"], [*rows[-1], "circle with 3", "try this"]
    cards = printkit.list_criteria(workbook(tmp_path / "deck.xlsx", rows))[48:]
    assert [[(each.passes, each.text) for each in card.options] for card in cards] == [
        [(53, "low"), (72, "high")],
        [(50, "a"), (25, "b"), (50, "c")],
    ]
    assert cards[0].deck == "Sums"


@pytest.mark.parametrize(
    ("row", "column", "value", "expected"),
    [
        (3, 2, "sum >= nein", "row 4, column C: 'nein' is not part"),
        (3, 1, "Other", "row 4, column B: Card 101 has another title in row 2"),
        (0, 3, "Txet", "row 1, column D: 'Txet' is not a column"),
        (1, 0, 300, "row 2, column A: cards.number"),
        (1, 3, datetime.date(2026, 1, 2), "row 2, column D: This cell has become a date"),
    ],
)
def test_a_mistake_in_a_sheet_names_its_cell(tmp_path, row, column, value, expected):
    rows = [list(each) for each in ROWS]
    rows[row][column] = value
    assert f"deck.xlsx, {expected}" in refusal(passes, workbook(tmp_path / "deck.xlsx", rows))


def test_export(small, tmp_path):
    kit = small().folder
    assert cli("export", "--kit", kit, "-o", tmp_path / "all").returncode == 0
    numbers = [part["number"] for part in small().parts("criteria")]
    assert {path.name for path in (tmp_path / "all").iterdir()} == {
        f"{n}-{side}.png" for n in numbers for side in ("front", "back")
    }
    assert Image.open(io.BytesIO((tmp_path / "all/4-front.png").read_bytes())).size == (1039, 744)
    for service, size in (("makeplayingcards", (822, 1122)), ("gamecrafter", (825, 1125))):
        for path in printkit.export_cards([4], tmp_path / service, kit=kit, service=service):
            image = np.array(Image.open(io.BytesIO(path.read_bytes())).convert("L"))
            assert image.shape[::-1] == size
            assert (image < 250).sum() == (image[66:-66, 66:-66] < 250).sum() > 10_000
    front, _ = printkit.export_cards([798], tmp_path, kit=kit, format="svg")
    assert (front.name, 'width="130mm"' in front.read_text()) == ("798-front.svg", True)
    assert "trims too loosely" in refusal(printkit.export_cards, [201], tmp_path, kit=kit, service="gamecrafter")


@pytest.mark.parametrize("mode", ["classic", "extreme", "nightmare"])
@pytest.mark.slow
def test_puzzles_to_order(mode):
    assert "no room for all" in refusal(printkit.new_puzzles, mode=mode, with_card=range(1, 10))
    order = {"with_card": [3, 7, 20], "without_card": [9, 10, 1], "difficulty": "4-5", "count": 2, "seed": 1}
    for puzzle in printkit.new_puzzles(mode=mode, **order):
        cards = set(np.ravel(puzzle.cards))
        assert ({3, 7, 20} <= cards, cards & {9, 10, 1}, puzzle.difficulty in (4, 5)) == (True, set(), True)


def test_no_option_is_dropped_without_a_word(tmp_path):
    result = cli("puzzle", "new", "--with-card", 3, "--with-card=7", "--json", "-o", tmp_path / "one.pdf")
    (puzzle,) = json.loads(result.stdout)
    assert {3, 7} <= set(puzzle["cards"])
    assert puzzle["id"] in Kit.text_of(tmp_path / "one.pdf")
    for command in (("puzzle", "new", "--level", "easy", "--level=hard"), ("build", "-o", "a", "--output", "b")):
        result = cli(*command, cwd=tmp_path)
        assert (result.returncode, "is given twice" in result.stderr) == (2, True)


def booklet_with(write, tmp_path, *puzzles):
    listed = "".join(f"\n        - {each}" for each in puzzles)
    layout = write(
        f"booklet:\n  chapters:\n    - name: The vault\n      story: It is midnight.\n      puzzles:{listed}"
    )
    return Kit(printkit.build(layout, tmp_path / "kit", only=["booklet"], settings=LEAN).folder)


def test_a_booklet_lists_chosen_puzzles_in_chapters(write, tmp_path):
    plain = printkit.rate_puzzle("3,7,10,14", reveal=True).solutions
    extreme = printkit.rate_puzzle("5+16,1+14,9+13,3+18", reveal=True).solutions[0]
    assert len(plain) == 7
    kit = booklet_with(write, tmp_path, plain[0].id, plain[1].options, extreme.options)
    codes = [printkit.show_puzzle(each["id"], reveal=True).code for each in kit.manifest["puzzles"]]
    assert (codes[:3], len(codes)) == ([plain[0].code, plain[1].code, extreme.code], 3 + 4)
    assert re.search("The vault .*It is midnight.*Puzzles", kit.text("read/puzzle-booklet.pdf"))


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        ("2a 3a 7a 11b", "4 codes survive: 112, 114, 222, 224"),
        ("1a 5b 3a 7a", "codes survive"),
        ("2b 3b 11b 13b", "verifier A \\(card 2\\) or .* is redundant"),
        ("1a 2c 3a 7a", "no code survives"),
        ("1a 2z 3a 7a", "Card 2 has the options a to c"),
    ],
)
def test_a_chosen_puzzle_that_is_invalid(write, tmp_path, puzzle, reason):
    assert re.search(f"layout.yaml, line 6: .*{reason}", refusal(booklet_with, write, tmp_path, puzzle))


def test_the_api_takes_a_mapping_and_one_rule():
    deck = {"cards": [{"number": 101, "title": "Sum", "options": ["sum < 9", {"rule": "otherwise"}]}]}
    assert [each.passes for each in printkit.check_deck(deck)[0].options] == [53, 72]
    assert 101 in printkit.new_puzzles(layout=deck, with_card=101)[0].cards
    assert "not plain data" in refusal(printkit.check_deck, {"cards": object()})
    assert printkit.evaluate_rule("product == 2").codes == ("112", "121", "211")


def test_a_deck_is_read_again_when_it_has_changed(write):
    card = "cards: [{{number: 101, title: x, options: [sum < {0}, sum >= {0}]}}]"
    path = write(card.format(9), "deck.yaml")
    assert passes(path) == [[53, 72]]
    write(card.format(8), "deck.yaml")
    assert passes(path) == [[35, 90]]
