"""Text is kerned, runs the way its script does, wraps without spaces, and comes from any kind of font file."""

import ctypes
import shutil

import numpy as np
import pypdfium2.raw as raw
import pytest
from fontTools.ttLib import TTCollection, TTFont
from kits import POINTS, ROOT, SHARED, SMALL, Kit, needs_shared, program, refusal, run, system_font

import printkit

CARDS = "print/criteria-cards.pdf"


def cards(folder, deck, path=None):
    settings = {"decks": deck} | ({f"fonts.{role}": path for role in ("title", "text", "strong")} if path else {})
    return Kit(printkit.build(output=folder / "kit", only=["criteria"], settings=settings, verify=False).folder)


def titled(write, title, text="x"):
    options = f'[{{rule: triangle <= 2, text: "{text}"}}, triangle > 2]'
    return write(f'cards: [{{number: 101, title: "{title}", options: {options}}}]', "deck.yaml")


def places(kit):
    """Where each character of the first page starts, in millimeters from the bottom left."""
    text = kit.page(CARDS, 1).get_textpage()
    found = {}
    x = ctypes.c_double()
    y = ctypes.c_double()
    for index in range(text.count_chars()):
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        found.setdefault(chr(raw.FPDFText_GetUnicode(text, index)), (x.value / POINTS, y.value / POINTS))
    return found


def test_pairs_are_kerned_and_ligatures_can_be_searched(write, tmp_path):
    kit = cards(tmp_path, titled(write, "One", "YÄ ÖÜ first office"))
    at = places(kit)
    roboto = TTFont(ROOT / "fonts/Roboto-Regular.ttf")
    width = {char: roboto["hmtx"][roboto.getBestCmap()[ord(char)]][0] for char in "YÖ"}
    assert (at["Ä"][0] - at["Y"][0]) / (at["Ü"][0] - at["Ö"][0]) < 0.95 * width["Y"] / width["Ö"]
    assert "first office" in kit.text(CARDS)
    assert "first office" in run(program("pdftotext"), kit / CARDS, "-").stdout


@needs_shared
def test_hebrew_reads_from_the_right(tmp_path):
    kit = cards(tmp_path, SHARED / "inputs/reported/decks/hebrew.yaml", system_font("DejaVu Sans"))
    at = places(kit)
    assert at["ה"][0] > at["ם"][0] > at["מ"][0]
    assert "כן גדול" in run(program("pdftotext"), kit / CARDS, "-").stdout


def test_numbers_and_latin_keep_their_order_within_hebrew_and_its_lines_run_down(write, tmp_path):
    text = "אב 78 QZ " + "גד " * 16 + "ת"
    at = places(cards(tmp_path, titled(write, "x", text), system_font("DejaVu Sans")))
    assert at["Q"][0] < at["Z"][0] < at["א"][0]
    assert at["ב"][0] < at["א"][0]
    assert at["ת"][1] < at["א"][1]


def test_arabic_letters_join(write, tmp_path):
    def pieces_of_ink(title):
        kit = cards(tmp_path, titled(write, title), system_font("DejaVu Sans"))
        inked = (kit.pixels(kit.parts("criteria")[0], 20)[80:440, 480:1080] < 128).any(axis=0)
        return np.count_nonzero(np.diff(inked.astype(int), prepend=0) == 1)

    assert (pieces_of_ink("ببب"), pieces_of_ink("ب\u200cب\u200cب")) == (1, 3)


@needs_shared
def test_japanese_wraps_and_loses_nothing(tmp_path):
    kit = cards(tmp_path, SHARED / "inputs/reported/decks/japanese.yaml", system_font("IPA Gothic"))
    at = places(kit)
    assert at["き"][1] < at["す"][1] - 2
    assert "三つの数字をすべて足した合計が九より大きい" in kit.text(CARDS).replace(" ", "")


def test_a_formula_borrows_a_sign_that_its_font_lacks(write, tmp_path):
    assert "≤" in cards(tmp_path, titled(write, "合計"), system_font("IPA Gothic")).text(CARDS)


@pytest.mark.slow
def test_a_kit_in_postscript_outlines_is_proven(tmp_path):
    settings = [*SMALL, *(f"fonts.{role}={system_font('P052')}" for role in ("title", "text", "strong", "number"))]
    assert printkit.build(output=tmp_path, settings=settings).report.proven
    assert "P052" in run(program("pdffonts"), tmp_path / CARDS).stdout


def test_a_collection_gives_its_first_font_or_the_one_that_is_named(write, tmp_path):
    collection = TTCollection()
    collection.fonts = [TTFont(ROOT / "fonts" / name) for name in ("Roboto-Medium.ttf", "Play-Bold.ttf")]
    collection.save(tmp_path / "two.ttc")
    for name, expected in (("two.ttc", b"+Roboto-Medium"), ("two.ttc#2", b"+Play-Bold")):
        layout = write(f"fonts: {{title: {name}, text: {name}, strong: {name}, number: {name}}}")
        kit = printkit.build(layout, tmp_path / "kit", settings=SMALL, only=["punch", "verification"]).folder
        moved = shutil.move(kit, tmp_path / expected.decode())
        data = printkit.reprint([Kit(moved).parts("verification")[0]["numbers"][0]], tmp_path / "a.pdf", kit=moved)
        assert [each for each in (b"+Roboto-Medium", b"+Play-Bold") if each in data.read_bytes()] == [expected]
    assert "it holds 2 fonts" in refusal(printkit.build, write("fonts: {text: two.ttc#3}"), tmp_path / "kit")
