"""A caption, a listed code, a cell or a picture means what its author meant, or is refused."""

import io
import json
import re
import shutil
import unicodedata
import zipfile
from pathlib import Path

import numpy as np
import pytest
from kits import CODES, REPORTED, SMALL, Kit, cli, needs_shared, refusal
from PIL import Image, ImageCms

import printkit

RELEASE = Path(__file__).parent / "release-eb01585"
FEW = ["booklet.standard=2", "booklet.hard=0", "booklet.verifiers=[4]", "booklet.modes=classic"]


def deck(*options, title="A card", **more):
    return {"cards": [{"number": 101, "title": title, "options": list(options)}], **more}


@pytest.fixture
def packed(write, tmp_path):
    return lambda cards: printkit.pack_deck(write(json.dumps(cards), "deck.yaml"), tmp_path / "deck.zip")


@pytest.mark.parametrize(
    ("rule", "caption"),
    [
        ("triangle * square < 10", "less than 6"),
        ("triangle * square < 6", "less than 10"),
        ("triangle * square < 12", "the product is 5 or less"),
        ("sum > 9", "at least 9"),
        ("sum == 8", "exactly seven"),
        ("sum between 7 and 9", "from 7 to 10, as in 112"),
        ("sum between 7 and 10", "7 to 9"),
        ("median < 4", "1 or 2"),
        ("odd(triangle + square)", "even"),
        ("even(circle)", "● is odd"),
        ("triangle > circle", "{triangle} is less than {circle}"),
        ("triangle > circle", "▲ > ■"),
        ("count(even) == 2", "Yes: exactly 3"),
        ("ascending", "as in 321"),
    ],
)
def test_a_caption_that_contradicts_its_rule_is_refused(packed, rule, caption):
    assert "The caption says" in refusal(packed, deck({"rule": rule, "text": caption}, "otherwise"))


@pytest.mark.parametrize(
    ("title", "rule", "caption"),
    [
        ("The sum", "sum > 9", "10 or more"),
        ("The average", "sum < 9", "less than 3"),
        ("The ends", "triangle + circle < 6", "the average is under 3"),
        ("The ends", "triangle + circle < 6", "the sum is less than 6"),
        ("Half the sum", "sum < 10", "less than 5"),
        ("Steps from ▲ up to 5", "triangle < 3", "more than 2"),
        ("▲", "2 * triangle > 6", "more than 3"),
        ("▲", "even(triangle + 1)", "odd"),
        ("How many digits are odd?", "count(even) == 1", "exactly 2"),
        ("How many pairs?", "repeats == 2", "exactly one"),
        ("Two high digits", "count(digit > 3) == 2", "4 or 5"),
        ("No even digit", "count(even) == 0", "odd"),
        ("Low digits", "sum <= 4", "1 or 2"),
        ("The ends", "even(triangle) and even(circle)", "all even"),
        ("The sum", "sum == 15", "more than 12"),
        ("The sum", "sum % 3 == 0", "3, 6, 9, 12 or 15"),
        ("The sum", "sum in 7..9", "7-9"),
        ("The sum", "sum < 9", "2"),
        ("The sum", "sum < 9", "not as in 555"),
        ("The sum", "sum < 9", "more than 20 points are yours"),
        ("Mirrors", "palindrome", "121 or 232"),
        ("Order", "ascending", "▲ < ●"),
        ("Order", "triangle < square", "▲ is smaller, whatever ● is"),
        ("Inside", "min(triangle, circle) < square < max(triangle, circle)", "■ is between ▲ and ●"),
    ],
)
def test_a_right_caption_is_never_refused(packed, title, rule, caption):
    assert packed(deck({"rule": rule, "text": caption}, "otherwise", title=title)).is_file()


@needs_shared
def test_a_build_names_each_wrong_caption_and_writes_nothing(tmp_path):
    message = refusal(printkit.build, output=tmp_path, settings={"decks": REPORTED / "decks/wrong-caption.yaml"})
    assert (re.findall(r"line (\d)", message), list(tmp_path.iterdir())) == (["5", "7"], [])


def test_listed_codes_must_agree(write):
    right = {"rule": "triangle < circle", "passes": [125, "3-3-4"], "fails": 521}
    assert printkit.list_criteria(deck(right, {"rule": "otherwise", "passes": "521, 111"}))[-1].number == 101
    wrong = deck(right | {"fails": [521, 132]}, {"rule": "otherwise", "passes": [112]})
    message = refusal(printkit.list_criteria, wrong)
    assert "132 passes 'triangle < circle'" in message and "112 fails 'triangle >= circle'" in message
    assert "'612' is not a code" in refusal(printkit.list_criteria, deck(right | {"passes": [612]}, "otherwise"))
    assert "makes 3 options" in refusal(printkit.list_criteria, deck({"each": "digit > 3", "passes": [444]}))
    sheet = write('number,title,rule,passes,fails\n101,T,sum < 9,"111, 125",555\n,,otherwise,111,\n', "deck.csv")
    assert "row 3, column D: 111 fails" in refusal(printkit.list_criteria, sheet)


def test_the_check_shows_each_formula_and_codes_on_both_sides_of_its_border(write):
    cards = deck("sum is 7 to 9", "distinct == 2", "repeats = 1")
    cards["cards"].append({"number": 102, "title": "B", "options": ["distinct == 3", "otherwise"]})
    said = cli("criteria", "check", write(json.dumps(cards), "deck.yaml")).stdout
    formulas = re.findall(r"(?m)^  [a-c]\. (.*)", said)
    assert formulas[:3] == ["7 ≤ ▲ + ■ + ● ≤ 9", "[x][x][y] in any order", "[x][y][z]"]
    assert formulas[4] == "[x] = [y] for some two digits"
    passing, failing = re.search(r"just pass: (.*)\. These just fail: (.*)\.", said).groups()
    assert [{sum(map(int, code)) for code in codes.split()} for codes in (passing, failing)] == [{7, 9}, {6, 10}]
    assert "good" not in said and "bits" not in said


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Czy suma cyfr jest większa niż dziewięć?", "cp1250"),
        ("Сумма цифр больше девяти?", "cp1251"),
        ("La somme dépasse-t-elle neuf, à peu près ?", "cp1252"),
        ("Größer als ▲?", "utf-16"),
        ("▲", "utf-8"),
    ],
)
def test_a_sheet_is_read_in_the_encoding_that_excel_saved(write, text, encoding):
    rows = f"number;title;rule;text\r\n101;{text};sum > 9;{text}\r\n;;otherwise;\r\n"
    assert printkit.list_criteria(write(rows.encode(encoding), "deck.csv"))[-1].title == text


@pytest.mark.parametrize("later", ['text: "high"', "text: high", 'text: high"'])
def test_an_unclosed_quote_is_blamed_on_the_line_where_it_opens(write, later):
    card = "  - number: {}\n    title: T\n    options:\n      - rule: sum < 9\n        {}\n      - rule: otherwise\n"
    text = "cards:\n" + card.format(101, 'text: "low') + card.format(102, later)
    message = refusal(printkit.list_criteria, write(text, "deck.yaml"))
    assert re.search(r"line 6, column 15: The quote that opens here .* runs on to line 1[2-4]", message)


def test_a_hash_that_would_cut_a_text_short_is_refused(write):
    text = "cards:\n- number: 101 #first\n  title: Card #1\n  options: [sum < 9, otherwise]\n"
    assert "line 3: The text stops at 'Card'" in refusal(printkit.list_criteria, write(text, "deck.yaml"))
    assert printkit.list_criteria(write(text.replace("#1", "# one"), "deck.yaml"))[-1].title == "Card"


@pytest.fixture
def front(write, tmp_path):
    """Builds a deck's card 101, and returns its pixels and its lines of text."""

    def front(source, *settings):
        path = write(json.dumps(source), "deck.yaml") if isinstance(source, dict) else source
        settings = [*SMALL, f"decks={path}", *settings]
        kit = Kit(printkit.build(output=tmp_path / "kit", only=["criteria"], settings=settings, verify=False).folder)
        picture, _ = printkit.export_cards([101], tmp_path / "cards", kit=kit.folder)
        lines = kit.page("print/criteria-cards.pdf", 1).get_textpage().get_text_range().splitlines()
        return np.array(Image.open(io.BytesIO(picture.read_bytes())).convert("RGB"), int), lines

    return front


def count_of(color, pixels):
    return int((np.abs(pixels - color).max(axis=2) < 30).sum())


@pytest.mark.parametrize("suffix", ["png", "jpg"])
def test_a_pictures_color_profile_is_applied(front, tmp_path, suffix):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    Image.new("RGB", (400, 400), "#ff0000").save(tmp_path / f"art.{suffix}", icc_profile=swapped)
    pixels, _ = front(deck("sum < 9", "otherwise", emblem=f"art.{suffix}"))
    assert count_of((0, 0, 255), pixels) > 5000 and count_of((255, 0, 0), pixels) == 0


DRAW_IO = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 60 60">
<rect width="60" height="60" fill="#0f0" style="fill: light-dark(rgb(0, 255, 0), rgb(9, 9, 9));"/>
<g><switch><foreignObject width="100%" height="100%"><div xmlns="http://www.w3.org/1999/xhtml">HH</div></foreignObject>
<text x="5" y="40" font-size="35" fill="#f0f">{}</text></switch></g>
<switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"/>
<a xlink:href="https://www.drawio.com/doc/faq/svg-export-text-problems">
<text y="55" font-size="30" fill="#0ff">Text is not SVG</text></a></switch></svg>"""


def test_a_drawio_picture_prints_its_labels_and_not_its_notice(front, write):
    write(DRAW_IO.format("HH"), "art.svg")
    pixels, _ = front(deck("sum < 9", "otherwise", emblem="art.svg"))
    assert [count_of(color, pixels) > 100 for color in ((0, 255, 0), (255, 0, 255), (0, 255, 255))] == [1, 1, 0]
    write(DRAW_IO.format("H..."), "art.svg")
    assert "'HH' would be cut short" in refusal(front, deck("sum < 9", "otherwise", emblem="art.svg"))


def test_a_file_is_found_however_its_accents_are_composed(write, tmp_path):
    apart = unicodedata.normalize("NFD", "été/marée.svg")
    art = DRAW_IO.format("HH")
    (tmp_path / apart).parent.mkdir()
    write(art, apart)
    text = json.dumps(deck("sum < 9", "otherwise", emblem="été/marée.svg"), ensure_ascii=False)
    pack = printkit.pack_deck(write(text, "deck.yaml"), tmp_path / "pack.zip")
    with zipfile.ZipFile(tmp_path / "mac.zip", "w") as archive:  # in UTF-8, without the flag that says so
        archive.writestr("deck.yaml", text)
        archive.writestr("?" * len(apart.encode()), art)
    mac = write((tmp_path / "mac.zip").read_bytes().replace(b"?" * len(apart.encode()), apart.encode()), "mac.zip")
    assert [printkit.list_criteria(each)[-1].number for each in (pack, mac)] == [101, 101]


@pytest.mark.parametrize("padding", range(0, 12, 2))
def test_no_line_breaks_at_a_french_sign(front, padding):
    title = f"Le {'a' * padding} plus grand : « cinq » ; ou « six » ! Est-il vraisemblablement ?"
    _, lines = front(deck("sum < 9", "otherwise", title=title))
    assert sum("«" in line or "?" in line or "grand" in line for line in lines) > 1
    assert not [line for line in lines if line.strip()[:1] in tuple("?!:;»") or line.strip().endswith("«")]


def test_a_released_kit_keeps_the_tables_of_rules_that_are_refused_today(tmp_path):
    for name, folder in (("starter", "output"), ("addition", "addition")):
        zipfile.ZipFile(RELEASE / f"{name}.zip").extractall(tmp_path / folder)
    printed = json.loads((RELEASE / "printed.json").read_text())
    assert "count(digit == distinct) == 2" in refusal(printkit.list_criteria, RELEASE / "deck.yaml")

    def cards_of(kit):
        cards = (card for card in printkit.list_criteria(kit=kit) if card.number > 100)
        return {str(card.number): [[each.truth, each.verification[0]] for each in card.options] for card in cards}

    assert printkit.verify_kit(tmp_path / "addition").proven
    steps = []
    numbers = [number for options in printed.values() for _, number in options]
    printkit.reprint([101, 104, *numbers], tmp_path / "spares.pdf", kit=tmp_path / "addition", tell=steps.append)
    assert "roven" in steps[-1]
    more = printkit.build("more-puzzles", tmp_path / "more", kit=tmp_path / "addition", settings=FEW)
    shutil.rmtree(tmp_path / "output")
    again = printkit.build(kit=tmp_path / "addition", output=tmp_path / "again", only=["criteria", "verification"])
    assert more.report.proven and again.report.proven
    assert cards_of(tmp_path / "addition") == cards_of(more.folder) == cards_of(again.folder) == printed
    assert int(printed["101"][0][0], 16) == sum((c.count(len(set(c))) == 2) << at for at, c in enumerate(CODES))
