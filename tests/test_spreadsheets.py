"""A spreadsheet is read as it shows, or refused by row and column."""

import datetime
import io
import os
import re
import shutil

import openpyxl
import pytest
from kits import LEAN, REPORTED, Kit, needs_shared, program, refusal, run
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image as Pasted
from openpyxl.styles import Font
from PIL import Image

import printkit
from printkit.box.loader import load_project

HEADER = "number,title,rule,text\n"
ROWS = [["number", "title", "rule", "text"], [101, "Sum", "sum < 9", "low"], [None, None, "sum >= 9", "high"]]


def read(path):
    """Returns each option's rule and caption, and the warnings."""
    project = load_project(deck=path)
    options = [(str(each.rule), str(each.text)) for card in project.catalog.cards[48:] for each in card.options]
    return options, [str(each) for each in project.warnings]


PLAIN = [("sum < 9", "low"), ("sum >= 9", "high")]


@pytest.fixture(params=["xlsx", pytest.param("ods", marks=pytest.mark.slow)])
def saved(request, tmp_path):
    """Saves a workbook after a change. LibreOffice makes the ODS, so it is one as people have them."""

    def saved(change=lambda sheet: None):
        book = openpyxl.Workbook()
        for row in ROWS:
            book.active.append(row)
        change(book.active)
        book.save(tmp_path / "deck.xlsx")
        if request.param == "ods":
            profile = f"-env:UserInstallation={(tmp_path / 'office').as_uri()}"
            run(program("soffice"), profile, "--headless", "--convert-to", "ods", "deck.xlsx", cwd=tmp_path)
        return tmp_path / f"deck.{request.param}"

    return saved


def test_what_is_harmless_is_taken(saved):
    def change(sheet):
        sheet["E1"], sheet["F1"], sheet["BZ1"] = "notes", "Qty", "Playtested"
        sheet["E2"], sheet["F2"], sheet["BZ3"] = datetime.date(2026, 1, 2), "#REF!", 0.5
        sheet["A2"].number_format = "000"

    options, (warning,) = read(saved(change))
    assert options == PLAIN
    assert "row 1, column F: These columns are ignored: 'Qty', 'Playtested'." in warning


def test_every_visible_sheet_is_read_and_a_pasted_picture_is_named(saved):
    def change(sheet):
        book = sheet.parent
        final, more = book.copy_worksheet(sheet), book.copy_worksheet(sheet)
        final.title, more.title, sheet["D2"], more["A2"] = "Final", "More", "old", 102
        sheet.sheet_state, book.active = "hidden", 1
        noise = io.BytesIO()
        Image.frombytes("RGB", (600, 600), os.urandom(600 * 600 * 3)).save(noise, "PNG")
        final.add_image(Pasted(noise), "F2")

    path = saved(change)
    options, (warning,) = read(path)
    assert (options, path.stat().st_size > 1_000_000, "pasted" in warning) == (PLAIN * 2, True, True)


def test_a_hidden_row_is_refused(saved):
    def change(sheet):
        sheet.row_dimensions[3].hidden = True

    assert "row 3, column C: This cell is hidden" in refusal(read, saved(change))


def test_raised_and_struck_text_is_read_as_it_shows(saved):
    def change(sheet):
        raised, struck = InlineFont(vertAlign="superscript"), InlineFont(strike=True)
        sheet["C2"] = CellRichText("product > 4", TextBlock(raised, "2"))
        sheet["D2"] = CellRichText("the 1", TextBlock(raised, "st"), " is 4", TextBlock(raised, "2"))
        sheet["C3"] = CellRichText("2", TextBlock(raised, "blue + 1"), " < ", TextBlock(struck, "6"), "9")
        for row in ([102, "Gone", "sum < 5"], [None, None, "otherwise"]):
            sheet.append(row)
        for cell in (sheet["D3"], *sheet[4], *sheet[5]):
            cell.font = Font(strike=True)

    assert read(saved(change)) == ([("product > 4 ^ 2", "the 1st is 4²"), ("2 ^ (triangle + 1) < 9", "")], [])


def test_a_struck_number_never_hands_its_options_to_the_card_above(saved):
    def change(sheet):
        for row in ([102, "Gone", "sum < 5"], [None, None, "sum > 12"]):
            sheet.append(row)
        for cell in sheet[4]:
            cell.font = Font(strike=True)

    assert "row 5, column C: The number in row 4 is struck out" in refusal(read, saved(change))


@pytest.mark.parametrize(
    "text",
    [
        "Card #,Card title,Rule,Caption\n#101,Sum,sum < 9,low\n,,sum >= 9,high",
        "No.,Question,Rule 1,Text 1,Rule 2,Text 2,Rule 3\n101,Sum,sum < 9,low,sum >= 9,high,",
        "number,title,Option A,Option B,Option A text,Option B text\n101,Sum,sum < 9,sum >= 9,low,high",
    ],
)
def test_other_headers_and_one_row_a_card(write, text):
    assert read(write(text, "deck.csv")) == (PLAIN, [])


def test_a_sheet_with_only_a_header_has_no_cards(write):
    assert "deck.csv: The sheet has no cards" in refusal(read, write(HEADER, "deck.csv"))


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_new_workbook_has_a_chapter_and_translations(tmp_path, suffix):
    path = printkit.new_deck(tmp_path / f"deck.{suffix}")
    settings = [*LEAN, f"decks=[standard, {path}]", "language=fr"]
    kit = Kit(printkit.build(output=tmp_path / "kit", only=["criteria", "booklet"], settings=settings).folder)
    assert "moins de 6" in kit.text("print/criteria-cards.pdf")
    assert re.search("First steps.*new questions.*an easy one", kit.text("read/puzzle-booklet.pdf"))
    assert kit.manifest["puzzles"][0]["cards"] == [6, 18, 101, 102]


def test_a_mistake_in_a_chapter_names_its_sheet(tmp_path):
    book = openpyxl.load_workbook(printkit.new_deck(tmp_path / "deck.xlsx"))
    book["Chapters"]["C3"] = "6a 18a 101z 102c"
    book.save(tmp_path / "deck.xlsx")
    message = refusal(printkit.pack_deck, tmp_path / "deck.xlsx", tmp_path / "deck.zip")
    assert "deck.xlsx, sheet 'Chapters', row 3, column C: Card 101 has the options a to b" in message


def test_a_merged_cell_counts_for_all_its_rows(saved):
    def change(sheet):
        sheet.merge_cells("D2:D3")
        sheet.merge_cells("A2:A4")
        sheet.merge_cells("C3:C4")

    assert read(saved(change)) == ([("sum < 9", "low"), ("sum >= 9", "low")], [])


def test_a_column_far_to_the_right_is_read_and_a_row_far_down_is_refused(saved):
    assert read(saved(lambda sheet: sheet.move_range("D1:D3", cols=60)))[0] == PLAIN
    assert "row 9000, column C: This cell is past" in refusal(read, saved(lambda sheet: sheet.cell(9000, 3, "sum > 9")))


def test_an_error_is_no_caption(saved):
    assert "row 2, column D: This cell" in refusal(read, saved(lambda sheet: sheet.cell(2, 4, "=1/0")))


def test_a_percentage_never_prints_as_a_fraction_of_one(saved):
    def change(sheet):
        sheet["D2"] = 0.45
        sheet["D2"].number_format = "0%"

    path = saved(change)
    if path.suffix == ".ods":
        assert read(path)[0][0] == ("sum < 9", "45%")
    else:
        assert "row 2, column D: This cell is a number in a format" in refusal(read, path)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ('101,Sum,sum < 9,"low\n,,sum >= 9,high\n', "row 2, column D: This cell has a quote"),
        ('101,Sum,sum < 9,"low\n,,sum >= 9,"high"\n', "row 2, column D: This cell has a quote"),
        ('101,Sum,sum < 9,low\n,,sum >= 9,"high', "row 3, column D: This cell has a quote"),
        ("101,Sum,sum < 9,low\n,,sum >= 9,#BEZUG!\n", "row 3, column D: This cell holds a spreadsheet's error"),
    ],
)
def test_a_csv_that_would_lose_something_is_refused(write, rows, expected):
    assert expected in refusal(read, write(HEADER + rows, "deck.csv"))


@pytest.mark.parametrize(
    ("caption", "expected"),
    [
        ("|{digit} - 3| is 2", "|{triangle} - 3| is 2"),
        ("far: |{digit} - 3| is 2", "far: |{triangle} - 3| is 2"),
        ("a|b|c", "a"),
        ("a | b | c", "a"),
        ("#1", "#1"),
    ],
)
def test_bars_part_captions_unless_they_enclose_a_value(write, caption, expected):
    path = write(f"number,title,each,text\n101,Far,|digit - 3| > 1,{caption}\n", "deck.csv")
    assert read(path)[0][0][1] == expected


def test_a_quoted_path_to_a_webp(write, tmp_path):
    Image.new("RGB", (800, 800), "navy").save(tmp_path / "my art.webp")
    path = write('number,title,rule,picture\n101,Sum,sum < 9,"""my art.webp"""\n,,otherwise,\n', "deck.csv")
    assert load_project(deck=path).catalog.card(101).options[0].picture.pixels == (800, 800)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "ods"])
def test_a_new_sheet_holds_the_cards_of_a_new_deck(tmp_path, suffix):
    assert read(printkit.new_deck(tmp_path / f"deck.{suffix}")) == read(printkit.new_deck(tmp_path / "deck.yaml"))


@needs_shared
@pytest.mark.parametrize(
    ("name", "captions"),
    [
        ("empty-formula.xlsx", ["under 9", ""]),
        ("hidden-sheet.xlsx", ["under 10", "10 or more"]),
        ("date-in-notes.xlsx", ["under 9", "9 or more"]),
        ("own-columns.csv", ["low", "high"]),
    ],
)
def test_reported_sheets_that_are_read(tmp_path, name, captions):
    path = shutil.copy(REPORTED / "decks" / name, tmp_path)
    assert [caption for _, caption in read(path)[0]] == captions


@needs_shared
@pytest.mark.parametrize(
    ("name", "rows"), [("open-quote.csv", [3]), ("error-cells.csv", [2, 3]), ("percent.xlsx", [2, 3])]
)
def test_reported_sheets_that_are_refused(name, rows):
    message = refusal(read, REPORTED / "decks" / name)
    assert [row for row in range(1, 6) if f"row {row}, column D" in message] == rows
