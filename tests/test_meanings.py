"""A rule, a caption or a picture that would mean something else is refused, and what is meant gets printed."""

import numpy as np
import pypdfium2
import pytest
import shapely
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from kits import Kit, cli, refusal, svg_polygons, system_font

import printkit
from printkit.box.loader import load_project

NO_PUZZLES = "booklet: {easy: 0, standard: 0, hard: 0}\n"


def deck(*options, title="Test", **more):
    return {"cards": [{"number": 101, "title": title, "options": list(options), **more}]}


def loaded(cards, *settings):
    project = load_project(settings=settings, deck=cards)
    return project.catalog.card(101).options, "\n".join(map(str, project.warnings))


@pytest.fixture
def printed(tmp_path, write):
    def printed(text, name="deck.yaml", layout=""):
        write(text, name)
        path = write(f"decks: [{name}]\n{NO_PUZZLES}{layout}")
        return Kit(printkit.build(path, tmp_path / "kit", only=["criteria"], verify=False).folder)

    return printed


@pytest.mark.parametrize("rule", ["sum => 9", "sum between 7 and 9", "5 > square => 2", "circle in smallest..median"])
def test_a_plain_rule_gets_no_warning(rule):
    assert loaded(deck(rule, "otherwise"))[1] == ""


def test_count_of_the_digit_counts_those_equal_to_it():
    options, _ = loaded(deck({"each": "digit > 3 or count(digit) == 2"}))
    assert [each.table.bit_count() for each in options] == [74] * 3
    assert printkit.evaluate_rule(str(options[1].rule)).passes == 74
    assert len(loaded(deck({"each": "count(digit) == count(digit > 2)"}))[0]) == 3


def test_otherwise_prints_and_reports_what_it_leaves(printed, tmp_path):
    kit = printed(
        "cards:\n- {number: 101, title: A, options: [triangle < 3, otherwise]}\n"
        "- {number: 102, title: B, options: [sum < 7, sum > 9, {rule: otherwise, text: in between}]}\n"
        "- {number: 103, title: C, options: [sum < 6, sum > 9, otherwise]}\n"
    )
    first, second, third = (kit.text(each["file"], each["page"], each["box"]) for each in kit.parts("criteria"))
    assert ("≥" in first, "in between" in second) == (True, True)
    assert ["none of the others" in each for each in (first, second, third)] == [False, False, True]
    assert printkit.list_criteria(kit.folder)[1].options[2].rule == "sum >= 7 and sum <= 9"
    assert "  c. sum >= 7 and sum <= 9" in cli("criteria", "check", tmp_path / "deck.yaml", "--details").stdout


@pytest.mark.parametrize(
    ("option", "settings", "expected"),
    [
        ({"each": "digit > 3", "text": "{digt} is high"}, [], "Did you mean 'digit'?"),
        ({"rule": "sum > 3", "text": "{blue} is high"}, [], "Did you mean 'triangle'?"),
        ({"rule": "sum > 3", "text": "{digit} is high"}, [], "Only 'each' and 'compare'"),
        ({"rule": "sum > 3"}, ["text.page_back={titel} back"], "Did you mean 'title'?"),
    ],
)
def test_a_mistyped_placeholder_is_refused(option, settings, expected):
    assert expected in refusal(loaded, deck(option, "sum == 3"), *settings)


@pytest.mark.parametrize(
    ("option", "settings", "expected"),
    [
        ({"rule": "sum > 3", "text": "quite high"}, ["captions.quite hihg=haut"], "Did you mean 'quite high'?"),
        ({"rule": "sum > 3"}, ["captions.nowhere=x"], "No card has the title or caption 'nowhere'"),
    ],
)
def test_a_translation_of_nothing_is_noticed(option, settings, expected):
    assert expected in loaded(deck(option, "sum == 3"), *settings)[1]


def test_braces_that_hold_no_word_are_left_alone():
    assert loaded(deck({"rule": "sum > 3", "text": "{circle} in {1, 2} or {3}"}, "otherwise"))[1] == ""


def places_of(kit, characters):
    """Returns the middle of the first of each character on the first card, in points from the bottom left."""
    text = kit.page("print/criteria-cards.pdf", 1).get_textpage()
    boxes = {}
    for index in range(text.count_chars()):
        if text.get_charbox(index)[1] > 100:  # above the ruler
            boxes.setdefault(chr(pypdfium2.raw.FPDFText_GetUnicode(text, index)), text.get_charbox(index))
    return [np.reshape(boxes[each], (2, 2)).mean(axis=0) for each in characters]


def test_line_breaks_and_common_signs_are_printed(printed):
    kit = printed('number,title,rule,text\n101,"Q ★\nW ❤️",sum < 8,"J ✓\nX →"\n,,otherwise,✗\n', "deck.csv")
    q, w, j, x, *signs = places_of(kit, "QWJX★❤✓→✗")
    assert (q[1] - w[1] > 8, j[1] - x[1] > 5, len(signs)) == (True, True, 5)


def test_a_title_with_more_lines_than_fit_flows(printed):
    kit = printed("cards: [{number: 101, title: " + '"' + "Z\\n" * 12 + '"' + ", options: [sum < 8, otherwise]}]")
    assert kit.text("print/criteria-cards.pdf").count("Z") == 12


def test_brackets_enclose_their_text_in_a_right_to_left_title(printed):
    text = "cards: [{number: 101, title: כרטיס Q (7), options: [sum < 9, otherwise]}]"
    kit = printed(text, layout=f"fonts:\n  title: {system_font('DejaVu Sans').resolve()}")
    across = [x for x, _ in places_of(kit, "Q(7)כ")]
    assert across == sorted(across)


def test_overlapping_strokes_of_a_glyph_are_engraved_whole(tmp_path):
    pen = TTGlyphPen(None)
    for left, bottom, right, top in ((50, 250, 550, 450), (200, 0, 400, 700)):
        pen.moveTo((left, bottom))
        for point in ((left, top), (right, top), (right, bottom)):
            pen.lineTo(point)
        pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "plus"])
    builder.setupCharacterMap(dict.fromkeys(range(32, 256), "plus"))
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "plus": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (600, 0), "plus": (600, 50)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Plus", "styleName": "Regular"})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    builder.save(tmp_path / "plus.ttf")
    printkit.calibrate(output=tmp_path / "out", settings={"fonts.number": str(tmp_path / "plus.ttf")})
    filled = (tmp_path / "out/calibration-piece.svg").read_text().replace('stroke="none"', 'stroke="#00ff00"')
    (tmp_path / "glyphs.svg").write_text(filled)
    glyphs = svg_polygons(tmp_path / "glyphs.svg", ["#00ff00"])
    assert shapely.union_all(glyphs).area == pytest.approx(sum(each.area for each in glyphs))
    assert {len(each.exterior.coords) - 1 for each in glyphs} == {12}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('<text y="50" font-size="30">漢字</text>', "No built-in font has '漢字'"),
        ('<circle r="9"/><flowRoot><flowPara>Hello</flowPara></flowRoot>', "flowed text 'Hello'"),
        ('<circle r="50" fill="#fff"/>', "print as nothing"),
        ('<text y="50" font-size="30" font-family="Arial">Hi ★</text>', None),
        ('<text y="50" font-size="30" font-family="monospace">Hi</text>', None),
    ],
)
def test_an_svg_that_would_lose_something_is_refused(write, content, expected):
    art = write(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{content}</svg>', "art.svg")
    cards = deck("sum < 9", "otherwise", picture=str(art))
    assert expected in refusal(loaded, cards) if expected else not loaded(cards)[1]
