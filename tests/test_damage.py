"""Damages the written files, and shows that the proof says what is wrong. No failure here comes from a checksum."""

import json
import re
import shutil

import pytest
from kits import SMALL, Kit, cli, edit_stream, scale_page

import printkit

pytestmark = pytest.mark.slow

CARDS = "print/verification-cards.pdf"
SHEET = "cut/punch-cards-1.svg"  # its first card is triangle 1, upright at (5, 5)
FIRST_HOLE = re.compile(r'<path d="M11\.89 19\.7 [^>]*>')


def moved(path, right, down):
    return path.replace("<path", f'<path transform="translate({right} {down})"')


def change_first_hole(kit, change):
    text = (kit / SHEET).read_text()
    assert FIRST_HOLE.search(text)
    kit.rewrite(SHEET, lambda text: FIRST_HOLE.sub(lambda found: change(found.group()), text, count=1))


def test_files_that_were_only_saved_again_still_pass(own_kit):
    own_kit.rewrite(SHEET, lambda text: re.sub(r"([MLA])(?=\d)", r"\1 ", text))
    with own_kit.editing(CARDS):
        pass
    report = printkit.verify_kit(own_kit.folder)
    assert report.ok
    assert len(report.notes) == 2


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (
            lambda hole: moved(hole, 0.3, 0),
            r"triangle 1 .*proposal 111: the hole is 0.15 mm from row 1, band 1, sub-column 1",
        ),
        (lambda hole: moved(hole, 0, 6), r"triangle 1 .*proposal 111: the hole is 6.00 mm from row 1"),
        (lambda hole: "", r"triangle 1 .*proposal 111: the stack leaves 0 holes"),
        (lambda hole: hole + moved(hole, 0, 12), r"triangle 1 .*proposal 111: the stack leaves 2 holes"),
        (lambda hole: hole + hole, r"triangle 1: its cuts cross or are doubled"),
        (lambda hole: hole + moved(hole, 0, 4.7), r"triangle 1: it has a web of only 0.30 mm"),
        (
            lambda hole: (
                hole.replace(" Z", "").replace(" 0 0 1", " 0 0 1", 1)[: hole.index(" L")] + hole[hole.index('" fill') :]
            ),
            "not closed",
        ),
        (lambda hole: hole.replace("#ff0000", "#0000ff"), r"proposal 111: the stack leaves 0 holes"),
    ],
    ids=["nudged", "moved", "dropped", "added", "doubled", "thin web", "open", "wrong color"],
)
def test_a_damaged_hole(own_kit, change, expected):
    change_first_hole(own_kit, change)
    assert re.search(expected, own_kit.failures())


def test_one_bad_copy_among_good_ones(small, tmp_path):
    copy = Kit(shutil.copytree(small("default", "punch.sets=3").folder, tmp_path / "kit"))
    third_copy = "cut/punch-cards-5.svg"  # has triangle 1 at (5, 105)
    copy.rewrite(third_copy, lambda text: re.sub(r'<path d="M11\.89 119\.7 [^>]*>', "", text))
    assert "proposal 111: the stack leaves 0 holes" in copy.failures()


def test_a_mirrored_card(own_kit):
    def mirror(found):
        inside = float(found[1]) < 136 and float(found[2]) < 54
        return found.group().replace("<path", '<path transform="matrix(-1 0 0 1 140 0)"') if inside else found.group()

    own_kit.rewrite(SHEET, lambda text: re.sub(r'<path d="M([\d.]+) ([\d.]+)[^>]*>', mirror, text))
    assert "punch card triangle 1: its outline differs" in own_kit.failures()


def test_a_card_that_bears_the_wrong_numeral(own_kit):
    def swap(found):
        y = float(found[2])
        return moved(found.group(), 0, 50 if y < 54 else -50) if float(found[1]) < 136 and y < 104 else found.group()

    own_kit.rewrite(SHEET, lambda text: re.sub(r'<path d="M([\d.]+) ([\d.]+)[^>]*evenodd[^>]*>', swap, text))
    assert "punch card triangle 1: the other cards' windows don't show a 1" in own_kit.failures()


@pytest.mark.parametrize("ending", [".svg", ".dxf", ".pdf"])
def test_a_doubled_kerf(small, tmp_path, ending):
    formats = "cutter.formats=[svg, dxf, pdf]"
    copy = Kit(shutil.copytree(small("default", formats).folder, tmp_path / "kit"))
    name = f"cut/punch-cards-1{ending}"
    printkit.build(
        output=tmp_path / "wide", only=["punch"], settings=[formats, "punch.sets=1", "cutter.kerf=0.16"], verify=False
    )
    shutil.copy(tmp_path / "wide" / name, copy / name)
    assert f"{name}, punch card triangle 1: it comes out 130.08 × 48.08 mm" in copy.failures()


def test_millimeters_read_as_pixels(own_kit):
    own_kit.rewrite(SHEET, lambda text: text.replace('mm"', '"'))
    assert "measures 79.4 × 52.9 mm instead of 300 × 200" in own_kit.failures()


def test_an_outline_cut_before_its_holes(own_kit):
    own_kit.rewrite(
        SHEET, lambda text: re.sub(r'(?s)(<g id="holes">.*?</g>)\s*(<g id="outlines">.*?</g>)', r"\2\1", text)
    )
    assert "its outline is cut before one of its holes" in own_kit.failures()


def test_one_flipped_mark(own_kit):
    def flip(stream):
        """The first cross goes, and the first tick, three cells on, gets a twin in its place."""
        stroke = r"[\d.]+ [\d.]+ m(?: [\d.]+ [\d.]+ l)"
        cross = re.search(rf"(?<=0 d ){stroke} {stroke}", stream)
        tick = re.search(rf"(?<=0 d ){stroke}{{2}}", stream)
        twin = re.sub(r"[\d.]+(?= [\d.]+ [ml])", lambda x: f"{float(x[0]) - 3 * 4.6:.3f}", tick[0])
        return stream[: cross.start()] + stream[cross.end() : tick.start()] + f"{twin} {stream[tick.start() :]}"

    with own_kit.editing(CARDS) as pdf:
        edit_stream(pdf, pdf.pages[0], flip)
    result = cli("verify", own_kit.folder)
    assert result.returncode == 1
    assert "Verification card 201, proposal 111: it shows a tick, but 'circle == 4' fails." in result.stdout
    (failure,) = json.loads(cli("verify", own_kit.folder, "--json").stdout)["failures"]
    assert (failure["card"], failure["proposal"]) == ("Verification card 201", "111")


def test_two_swapped_backs(own_kit):
    def swap(stream):
        one, other = re.findall(r"q 0 -1 1 0 [\d.]+ [\d.]+ cm", stream)[:2]
        return stream.replace(one, "\0").replace(other, one).replace("\0", other)

    with own_kit.editing(CARDS) as pdf:
        edit_stream(pdf, pdf.pages[1], swap)
    failures = own_kit.failures()
    assert "Verification card 201: the numbers behind its grid read 220, 781, 223, 779" in failures
    assert re.search(r"Verification card 220, proposal \d{3}: it shows", failures)


@pytest.mark.parametrize(
    ("file", "page", "expected"),
    [
        (CARDS, 2, r"Verification card 592, proposal \d{3}: it shows no whole mark"),
        (CARDS, 1, "the ruler on page 2 is not true"),
        ("print/punch-cards.pdf", 0, "punch card triangle 1: it comes out"),
        ("print/start-here.pdf", 0, r"proof card, proposal \d{3}: the hole shows"),
    ],
)
def test_a_page_at_97_percent(own_kit, file, page, expected):
    with own_kit.editing(file) as pdf:
        scale_page(pdf, pdf.pages[page], 0.97, 0.97)
    assert re.search(expected, own_kit.failures())


def test_grids_that_sit_a_little_off_their_trim_lines(own_kit):
    with own_kit.editing(CARDS) as pdf:
        edit_stream(
            pdf, pdf.pages[0], lambda stream: re.sub(r"(q 0 1 -1 0 [\d.]+ [\d.]+ cm)", r"\1 1 0 0 1 0.25 0 cm", stream)
        )
    assert re.search(r"Verification card \d{3}, proposal \d{3}: .* whole only within 0.3\d mm", own_kit.failures())


def test_backs_for_the_other_flip_edge(own_kit):
    own_kit.manifest["layout"]["printer"]["flip"] = "short-edge"
    own_kit.save_manifest()
    assert "Verification card 201: the numbers behind its grid read" in own_kit.failures()


def test_a_booklet_that_prints_other_numbers(small, tmp_path):
    """The first of its two sheets has six puzzles, and the second has their answers."""
    name = "print/puzzle-booklet.pdf"
    settings = ("booklet.easy=6", "booklet.standard=6", "printer.sides=fold")
    kit = Kit(shutil.copytree(small("default", *settings).folder, tmp_path / "kit"))
    settings = [*SMALL, *settings, "booklet.seed=2"]
    other = Kit(printkit.build(output=tmp_path / "other", only=["booklet"], settings=settings, verify=False).folder)
    pairs = zip(kit.manifest["puzzles"], other.manifest["puzzles"])
    first = next(own for own, theirs in pairs if own["id"] != theirs["id"])
    for page, expected in (
        (-1, "its cells in the table of answers don't hold"),
        (-2, f"{first['id']}: (its numbers|its id)"),
    ):
        with kit.editing(name) as pdf, other.editing(name) as source:
            pdf.pages[page] = source.pages[page]
        assert re.search(expected, kit.failures())


def test_a_slot_that_misses_its_tab(own_kit):
    own_kit.rewrite(
        "cut/tray-1.svg",
        lambda text: text.replace('<g id="holes">\n<path', '<g id="holes">\n<path transform="translate(0.2 0)"'),
    )
    assert "one of its slots has no tab that fits it" in own_kit.failures()


@pytest.mark.parametrize("name", [CARDS, SHEET, "print/criteria-cards.pdf", "index.html", "manifest.json"])
@pytest.mark.parametrize("how", ["missing", "cut short", "empty"])
def test_a_missing_or_broken_file(own_kit, name, how):
    data = (own_kit / name).read_bytes()
    (own_kit / name).unlink()
    if how != "missing":
        (own_kit / name).write_bytes(data[: len(data) // 2 * (how == "cut short")])
    assert name in own_kit.failures()


@pytest.mark.parametrize(
    "change",
    [
        lambda manifest: manifest.update(parts=[]),
        lambda manifest: manifest.update(
            parts=[part for part in manifest["parts"] if part.get("numbers", [0])[0] != 447]
        ),
        lambda manifest: manifest.update(parts=[part for part in manifest["parts"] if part.get("value") != 3]),
        lambda manifest: manifest["parts"][0].update(file="../outside.pdf"),
        lambda manifest: manifest["parts"][0].update(page=99),
        lambda manifest: manifest["parts"][0].update(box=[0, 0, 5000, 5000]),
        lambda manifest: manifest["layout"]["fonts"].update(number="/etc/hostname"),
        lambda manifest: manifest["layout"].pop("decks"),
        lambda manifest: manifest.update(format=3),
    ],
)
def test_an_edited_manifest(own_kit, change):
    change(own_kit.manifest)
    own_kit.save_manifest()
    assert own_kit.failures()


def test_a_tile_that_would_come_out_too_small_is_measured(own_kit):
    file = "cut/machine-tile-1.svg"
    own_kit.rewrite(file, lambda text: text.replace('viewBox="0 0 300 200"', 'viewBox="0 0 303 202"'))
    assert f"{file}, machine tile: it comes out" in own_kit.failures()
