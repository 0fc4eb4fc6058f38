"""These tests check what each use of reportlab's private attributes is for. Run them before raising its bound."""

import ast

import pikepdf
from kits import ROOT

CARDS = "print/verification-cards.pdf"


def test_a_page_lists_only_fonts_that_are_embedded_and_can_be_searched(small):
    with pikepdf.open(small() / CARDS) as pdf:
        fonts = list(pdf.pages[0].Resources.Font.values())
        assert fonts
        for font in fonts:
            assert font.DescendantFonts[0].FontDescriptor.FontFile2.read_bytes()
            assert b"beginbfchar" in font.ToUnicode.read_bytes()


def test_a_page_lists_each_form_that_it_draws(small):
    with pikepdf.open(small() / CARDS) as pdf:
        for page in pdf.pages:
            drawn = {str(each.operands[0]) for each in pikepdf.parse_content_stream(page, "Do")}
            assert drawn == set(page.Resources.XObject.keys()) != set()


def test_no_other_writer_touches_a_private_attribute():
    def private_attributes(path):
        used = (each for each in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(each, ast.Attribute))
        return [each.attr for each in used if each.attr.startswith("_") and ast.unparse(each.value) != "self"]

    users = {path.name for path in (ROOT / "printkit/formats").glob("[a-z]*.py") if private_attributes(path)}
    assert users == {"pdf_fonts.py"}
