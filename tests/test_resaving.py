"""The proof goes by what a printer or a cutter would make of a file, whatever else the file still holds."""

import re
import shutil

import ezdxf
import pikepdf
import pytest
from kits import POINTS, Kit, edit_stream, paint, program, run, white

import printkit

pytestmark = pytest.mark.slow

CARDS, BOOKLET, PUNCH = (f"print/{name}.pdf" for name in ("verification-cards", "puzzle-booklet", "punch-cards"))
SHEET = "cut/punch-cards-1.svg"  # its first card is triangle 1, upright at (5, 5)


def annotate(kit, file, box, flags):
    with kit.editing(file) as pdf:
        x, y, width, height = (side * POINTS for side in box)
        top = float(pdf.pages[0].MediaBox[3]) - y
        note = {"/Subtype": pikepdf.Name.Stamp, "/F": flags, "/Rect": [x, top - height, x + width, top]}
        pdf.pages[0].Annots = pikepdf.Array([pdf.make_indirect(pikepdf.Dictionary(note))])


def test_an_annotation_fails_if_it_would_print_over_a_card(own_kit):
    box = own_kit.parts("verification", side="grid")[0]["box"]
    annotate(own_kit, CARDS, box, flags=0)
    assert not own_kit.failures()
    annotate(own_kit, CARDS, (1, 1, 3, 3), flags=4)
    assert not own_kit.failures()
    annotate(own_kit, CARDS, box, flags=4)
    assert "page 1 has an annotation that would print" in own_kit.failures()


def test_a_back_covered_in_white(own_kit):
    paint(own_kit, CARDS, 2, white(*own_kit.parts("verification", side="back")[0]["box"]))
    assert "Verification card 201: the numbers behind its grid read nothing" in own_kit.failures()


@pytest.mark.parametrize("page", [1, 2])
def test_a_booklet_page_covered_in_white(own_kit, page):
    paint(own_kit, BOOKLET, page, white(0, 0, 210, 150))
    assert f"words on page {page} are covered or invisible" in own_kit.failures()


def test_half_of_a_puzzles_number_covered(own_kit):
    puzzle = own_kit.manifest["puzzles"][0]
    x, y, width, height = puzzle["fields"]["numbers"]
    paint(own_kit, BOOKLET, puzzle["page"], white(x, y, width / 2, height / 4))  # the page lies sideways
    assert f"puzzle {puzzle['id']}: " in own_kit.failures()


@pytest.mark.parametrize(
    "change",
    [lambda stream: f"3 Tr {stream}", lambda stream: re.sub(r"[\d. ]+ (rg|g) BT", "1 g BT", stream)],
    ids=["not painted", "white"],
)
def test_text_that_is_there_but_leaves_no_ink(own_kit, change):
    with own_kit.editing(CARDS) as pdf:
        edit_stream(pdf, pdf.pages[1], change)
    assert "the numbers behind its grid read nothing" in own_kit.failures()


@pytest.mark.parametrize(
    ("kind", "file", "expected"),
    [
        ("punch", PUNCH, "a line to cut along doesn't show"),
        ("tray", "print/tray.pdf", "a line to cut along doesn't show"),
        ("verification", CARDS, "its trim lines are not at its edges"),
    ],
)
def test_a_stretch_of_a_cut_line_covered_in_white(own_kit, kind, file, expected):
    part = own_kit.parts(kind, file)[0]
    x, y, _, height = part["box"]
    paint(own_kit, file, part["page"], white(x - 1, y + height * 0.45, 2, 7))
    assert expected in own_kit.failures()


@pytest.mark.parametrize(
    "stray",
    [
        "0 G 0.1 w {x} {y} m {right} {bottom} l S",
        "0 g {x} {y} 0.3 20 re f",
        "0 G 0.1 w [1] 0 d {x} {y} m {x} {bottom} l S",
    ],
    ids=["line", "thin fill", "dashes"],
)
def test_a_stray_line_on_a_printed_punch_card(own_kit, stray):
    x, y, width, height = own_kit.parts("punch", PUNCH)[0]["box"]
    paint(own_kit, PUNCH, 1, stray.format(x=x + 20, y=y + 20, right=x + width - 5, bottom=y + height - 5))
    assert "punch card triangle 1: it has a stray line" in own_kit.failures()


def added(element):
    return lambda text: text.replace("</svg>", f"{element}</svg>")


def holes_with(attribute):
    return lambda text: text.replace('<g id="holes"', f'<g id="holes" {attribute}')


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (added('<path d="M10 30 L130 32" stroke="#fe0000" fill="none"/>'), "triangle 1: it has a line in #fe0000"),
        (added('<path d="M10 30 L130 30" stroke="#0000ff" fill="none"/>'), "triangle 1: it has a line in #0000ff"),
        (added('<rect x="20" y="30" width="50" height="3" fill="#ff0000"/>'), "filled with #ff0000"),
        (added('<rect x="20" y="30" width="50" height="3"/>'), "engraved across its holes"),
        (added('<path d="M1 1 L3 3" stroke="#ff0000" fill="none"/>'), "at (1, 1) mm that belongs to no part"),
        (added('<text x="20" y="30">mine</text>'), "it holds text"),
        (holes_with('style="display:none"'), "'holes' is hidden"),
        (holes_with('visibility="hidden"'), "'holes' is hidden"),
        (holes_with('opacity="0"'), "'holes' is hidden"),
        (holes_with('stroke-opacity="0"'), "the stack leaves 0 holes"),
        (holes_with('stroke-dasharray="1 1"'), "a cut on it is dashed"),
    ],
)
def test_an_svg_that_would_cut_wrong(own_kit, change, expected):
    own_kit.rewrite(SHEET, change)
    assert expected in own_kit.failures()


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda document: document.layers.get("HOLES").off(), "layer HOLES are switched off"),
        (lambda document: document.layers.get("HOLES").freeze(), "layer HOLES are switched off"),
        (lambda document: document.modelspace()[-1].dxf.set("invisible", 1), "layer OUTLINE are switched off"),
        (lambda document: document.query("*[layer=='HOLES']")[0].dxf.set("color", 5), "a line in DXF color 5"),
    ],
)
def test_a_dxf_that_would_cut_wrong(small, tmp_path, change, expected):
    kit = Kit(shutil.copytree(small("default", "cutter.formats=[svg, dxf, pdf]").folder, tmp_path / "kit"))
    document = ezdxf.readfile(kit / "cut/punch-cards-1.dxf")
    change(document)
    document.save()
    assert expected in kit.failures()


def test_turned_pages_pass_unless_one_side_of_a_sheet_is_upside_down(own_kit):
    with own_kit.editing(CARDS) as pdf:
        for page in pdf.pages:
            page.Rotate = 90
    assert printkit.verify_kit(own_kit.folder).proven
    with own_kit.editing(CARDS) as pdf:
        pdf.pages[0].Rotate = 0
        pdf.pages[1].Rotate = 180
    assert "one side of a sheet is saved upside down" in own_kit.failures()


def through_ghostscript(kit, file, *options):
    saved = kit.folder.parent / "saved.pdf"
    assert run(program("gs"), "-q", "-sDEVICE=pdfwrite", *options, "-o", saved, kit / file).returncode == 0
    saved.replace(kit / file)


def test_a_kit_saved_again_by_ghostscript_and_librsvg(own_kit):
    for name in ("start-here", "punch-cards", "verification-cards", "puzzle-booklet", "tray", "cradle", "card-box"):
        through_ghostscript(own_kit, f"print/{name}.pdf")
    with own_kit.editing(CARDS) as pdf:
        assert pdf.pages[0].Rotate in (90, 270)
    for path in (path for path in own_kit.files(".svg") if "tile" not in path.name):
        path.write_text(run(program("rsvg-convert"), "--format=svg", path).stdout)
    assert "Z M" in (own_kit / SHEET).read_text()
    assert own_kit.failures() == ""


def test_text_that_has_become_outlines_is_named_as_the_cause(own_kit):
    through_ghostscript(own_kit, CARDS, "-dNoOutputFonts")
    (failure,) = printkit.verify_kit(own_kit.folder).failures
    assert "its text has become outlines" in failure.message
