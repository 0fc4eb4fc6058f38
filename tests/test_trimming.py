"""The machine trims the printed cards: their cut files, the marks that place them, and the proof that follows both."""

import io
import re
import shutil
from typing import get_args

import ezdxf
import numpy as np
import pytest
import shapely
from kits import (
    DIGITS,
    POINTS,
    SMALL,
    TRIMMED,
    Kit,
    assert_one_hole_each,
    paint,
    program,
    refusal,
    run,
    svg_polygons,
    white,
    within,
)
from PIL import Image

import printkit
from printkit.config.settings import RegistrationName
from printkit.formats.png import indexed
from printkit.machines.registration import REGISTRATIONS
from printkit.verify.registration import ALIGNMENTS

CARDS = "print/verification-cards.pdf"


@pytest.fixture
def copy(trimmed, tmp_path):
    return lambda profile: Kit(shutil.copytree(trimmed(profile).folder, tmp_path / "kit"))


def cut_file_of(kit, part, ending=".svg"):
    trims = (
        each for each in kit.manifest["print_then_cut"] if (each["print"], each["page"]) == (part["file"], part["page"])
    )
    return next(kit / each["cut"] for each in trims if each["cut"].endswith(ending))


def ink_of(kit, file, page=1):
    return kit.page(file, page).render(scale=10 / POINTS, grayscale=True).to_numpy().squeeze() < 128


def test_each_sheet_has_a_cut_file_in_the_pages_coordinates(trimmed):
    kit = trimmed("generic")
    holes = {}
    for part in kit.parts("punch", "punch-cards.pdf"):
        *holes[part["digit"], part["value"]], _ = within(svg_polygons(cut_file_of(kit, part)), part)
        holes[part["digit"], part["value"]] = [each.buffer(0.04) for each in holes[part["digit"], part["value"]]]
    assert len(holes) == 5 * len(DIGITS)
    assert_one_hole_each(holes)
    for kind, radius in (("verification", 1.5), ("criteria", 3)):
        part = kit.parts(kind)[0]
        (outline,) = within(svg_polygons(cut_file_of(kit, part)), part)
        assert outline.bounds[:2] == pytest.approx((-0.04, -0.04), abs=0.005)
        assert outline.envelope.area - outline.area == pytest.approx((4 - np.pi) * (radius + 0.04) ** 2, rel=0.1)
        assert 'width="297mm"' in cut_file_of(kit, part).read_text()  # as the page, which is turned to fit the bed
        assert kit.pixels(part)[:2, 100:-100].min() == 255, "no cut line is printed"
    boxes = [shapely.box(x, y, x + w, y + h) for x, y, w, h in (each["box"] for each in kit.parts("criteria", page=1))]
    assert min(boxes[0].distance(each) for each in boxes[1:]) >= 3 - 1e-6
    assert kit.report.registration_margin == pytest.approx(0.57, abs=0.05)


def test_sheets_that_are_alike_share_a_cut_file(trimmed):
    kit = trimmed("generic")
    assert len(kit.files(".svg", "cut/verification")) == 2  # for the full sheets, and for the last
    assert "This one file cuts sheets 1, 2" in (kit / "index.html").read_text("utf-8")


def test_folded_parts_have_their_scores(trimmed):
    kit = trimmed("generic", "printer.sides=fold")
    assert kit.report.proven
    for kind in ("verification", "player-aid", "card-box", "letter-marker", "tray"):
        assert '<g id="score">' in cut_file_of(kit, kit.parts(kind, ".pdf")[0]).read_text(), kind
    (frame,) = svg_polygons(kit / "cut/jig-1.svg")
    assert frame.bounds == pytest.approx((0, 0, 290, 190), abs=0.05)  # as much of the page as the bed takes


def test_silhouettes_marks_have_clear_corners(trimmed):
    kit = trimmed("silhouette")
    ink = ink_of(kit, CARDS)
    assert ink[:300, :300].sum() == pytest.approx(50 * 50, rel=0.05)
    assert np.argwhere(ink[:300, :300]).min(axis=0) == pytest.approx([100, 100], abs=1)
    for corner in (ink[:300, -301:][:, ::-1], ink[-301:, :300][::-1]):
        assert corner.sum() == pytest.approx(2 * 200 * 5.5, rel=0.15)
        assert not corner[106:, 106:].any()
    assert "inset of 10.00 mm (0.394 in)" in (kit / "index.html").read_text("utf-8")
    assert {path.suffix for path in kit.files("", "cut/")} == {".dxf"}


def test_lightburns_targets_are_on_the_sheet_and_in_the_file(trimmed):
    kit = trimmed("lightburn")
    path = cut_file_of(kit, kit.parts("verification")[0])
    centers = [each.centroid.coords[0] for each in svg_polygons(path, ["#ff00ff"])]
    assert len(centers) == 2
    assert np.hypot(*np.subtract(*centers)) > 300
    for x, y in np.rint(np.multiply(centers, 10)).astype(int):
        assert np.argwhere(ink_of(kit, CARDS)[y - 30 : y + 30, x - 30 : x + 30]).mean(axis=0) == pytest.approx(
            29.5, abs=1.2
        )
    assert len(ezdxf.readfile(path.with_suffix(".dxf")).query("*[layer=='TARGETS']")) == 2


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "limit"), [("a4", (7.2, 10.62)), ("letter", (7.44, 9.94))])
def test_cricuts_images_are_transparent_where_it_cuts_and_within_its_limits(trimmed, paper, limit):
    kit = trimmed("cricut", f"paper={paper}")
    assert kit.report.proven
    assert kit.manifest["layout"]["printer"]["sides"] == "fold"
    for path in kit.files(".png"):
        with Image.open(path) as image:
            assert all(side / 300 <= most for side, most in zip(image.size, limit)), path
    alpha = np.array(Image.open(kit / "cut/punch-cards-sheet-1.png").convert("RGBA"))[..., 3]
    assert [alpha[round(y * 300 / 25.4), round(66.15 * 300 / 25.4)] for y in (16.5, 22.5)] == [0, 255]


@pytest.mark.slow
def test_an_image_keeps_the_colors_of_its_page(trimmed):
    kit = trimmed("cricut")
    for trim in (each for each in kit.manifest["print_then_cut"] if each["page"] == 1):
        image = np.array(Image.open(kit / trim["image"]).convert("RGBA"))
        page = np.array(kit.page(trim["print"], 1).render(scale=300 / 72, rev_byteorder=True).to_pil().convert("RGB"))
        flat_colors = {color for count, color in Image.fromarray(page).getcolors(1 << 20) if count > 20_000}
        kept = np.array([color[:3] for _, color in Image.fromarray(image).getcolors()])
        for color in flat_colors:  # pdfium draws a white fill one step off the paper's white
            assert np.abs(kept - color).max(axis=1).min() <= 1, trim["image"]


def test_a_palette_moves_no_common_color_and_others_little():
    pixels = np.full((40, 256, 4), 255, np.uint8)
    pixels[:10, :, :3] = (250, 244, 230)
    pixels[10, :, :3] = np.arange(256)[:, None]
    indices, palette = indexed(pixels)
    moved = np.abs(palette[indices].astype(int) - pixels[..., :3])
    assert (np.delete(moved, 10, axis=0).max(), moved.max() < 8) == (0, True)


def test_a_long_blended_edge_does_not_displace_a_patterned_color():
    pixels = np.full((40, 256, 4), 255, np.uint8)
    pixels[:, ::2, :3] = (199, 219, 239)
    pixels[0, :, :3] = (196, 217, 237)
    indices, palette = indexed(pixels)
    assert palette[indices[1, 0]].tolist() == [199, 219, 239]


def test_every_way_of_registering_is_drawn_and_proven():
    assert set(REGISTRATIONS) == set(ALIGNMENTS) == set(get_args(RegistrationName))


@pytest.mark.slow
def test_a_changed_image_fails(copy):
    kit = copy("cricut")
    shutil.copy(kit / "cut/verification-cards-sheet-2.png", kit / "cut/verification-cards-sheet-1.png")
    shutil.copy(kit / "cut/punch-cards-sheet-2.png", kit / "cut/punch-cards-sheet-1.png")
    failures = kit.failures()
    assert "verification-cards-sheet-1.png: it doesn't show what page 1" in failures
    assert "punch-cards-sheet-1.png: it is not transparent just where" in failures


def test_a_moved_mark_fails(copy):
    kit = copy("silhouette")
    paint(kit, CARDS, 1, white(8, 8, 9, 9) + " 0 g 11 10 5 5 re f")
    failures = kit.failures()
    assert "a registration mark on page 1 is 1.00 mm from its place" in failures
    assert "verification 201: on page 1 of print/verification-cards.pdf, no cut follows its edges" in failures


@pytest.mark.parametrize(
    ("profile", "operators", "expected"),
    [
        ("silhouette", "0 g 20 20 3 3 re f", "there is art in the corner"),
        ("silhouette", white(175, 5, 30, 30), "there is no registration mark at (200, 10)"),
        ("lightburn", white(6, 6, 7, 7), "there is no target"),
    ],
)
@pytest.mark.slow
def test_a_mark_that_the_machine_could_not_find(copy, profile, operators, expected):
    kit = copy(profile)
    paint(kit, CARDS, 1, operators)
    assert expected in kit.failures()


@pytest.mark.parametrize(
    ("wrong", "right", "expected"),
    [
        ("punch-cards-2", "punch-cards-1", r"proposal \d{3}: the (stack leaves|hole is)"),
        ("criteria-cards-1", "verification-cards-1", "verification 201: .* no cut follows its edges"),
        ("verification-cards-1", "verification-cards-2", "cuts that belong to no part|no cut follows"),
    ],
)
@pytest.mark.slow
def test_a_cut_file_of_another_sheet_fails(copy, wrong, right, expected):
    kit = copy("generic")
    shutil.copy(kit / f"cut/{wrong}.svg", kit / f"cut/{right}.svg")
    assert re.search(expected, kit.failures())


def test_only_keeps_the_other_parts_cut_files(copy):
    kit = copy("generic")
    report = printkit.build(output=kit.folder, only=["criteria"], settings=[*SMALL, TRIMMED]).report
    assert Kit(kit.folder).manifest["print_then_cut"] == kit.manifest["print_then_cut"]
    assert report.proven


@pytest.mark.parametrize("setting", ["cutter.formats=none", "cutter.material=plywood", "printer.arrange=single"])
def test_what_no_machine_could_trim_is_refused(tmp_path, setting):
    message = refusal(printkit.build, output=tmp_path, settings=[*SMALL, TRIMMED, setting])
    assert f"--set {setting.partition('=')[0]}" in message
    assert "can't trim" in message


def test_a_cutter_whose_axes_are_off(tmp_path):
    error = np.array([1.02, 0.985])

    def spans(folder, *settings):
        printkit.calibrate(output=folder, settings=settings)
        corners = np.array([each.bounds[:2] for each in svg_polygons(folder / "calibration-scale.svg")[:3]]) * error
        return np.ptp(corners, axis=0).round(1)

    wide, tall = spans(tmp_path / "first")
    back = Kit.text_of(tmp_path / "first/calibration-sheet.pdf")
    across, down = re.search(r"WIDE/([\d.]+),\s+TALL/([\d.]+)", back).groups()
    setting = f"cutter.scale=[{wide}/{across}, {tall}/{down}]"
    assert spans(tmp_path / "second", setting) == pytest.approx([float(across)] * 2, abs=0.11)
    kit = Kit(
        printkit.build(
            output=tmp_path / "kit", only=["punch"], settings=[*SMALL, setting, "cutter.bed=[215, 215]"]
        ).folder
    )
    parts = kit.parts("punch", "punch-cards-1.svg")
    assert {part["turn"] for part in parts} == {0, 90}
    for outline in (each for each in svg_polygons(kit / parts[0]["file"]) if each.area > 1000):
        size = np.subtract(outline.bounds[2:], outline.bounds[:2]) * error
        assert sorted(size) == pytest.approx([48.08, 130.08], abs=0.06)


@pytest.mark.parametrize("profile", ["lasergrbl", "inkcut", "inkscape-silhouette"])
def test_software_that_cuts_everything_gets_only_cuts(tmp_path, profile):
    only = ["punch", "machine-tile", "tray"]
    kit = Kit(printkit.build(output=tmp_path, only=only, settings=[*SMALL, f"cutter.profile={profile}"]).folder)
    for path in kit.files("", "cut/"):
        assert set(re.findall(r'(?:fill|stroke)="(.*?)"', path.read_text())) == {"none", "#ff0000"}


def test_a_blade_cuts_slots_and_folded_boxes_and_few_layers(small):
    kit = small("default", "cutter.profile=cricut")
    assert [len(kit.cuts(kit.punch(digit, 1))) for digit in DIGITS] == [6, 4, 8]
    assert {part["piece"] for part in kit.parts("tray", ".svg") + kit.parts("cradle", ".svg")} == {
        "pocket",
        "leg",
        "net",
    }
    assert {"material": "card", "thickness": 0.3}.items() <= kit.manifest["documents"]["cut/tray-1.svg"].items()
    assert (kit / "cut/punch-cards-1.svg").read_text().count('fill="#000000"') == 1
    scrambled = small("scrambled", "cutter.profile=cricut")
    assert len(scrambled.cuts(scrambled.punch("circle", 1))) == 28


def plates(kit, file, folder):
    """Ghostscript's separations of the first page, as ink from 0 to 255."""
    run(program("gs"), "-q", "-sDEVICE=tiffsep", "-r127", "-dLastPage=1", "-o", folder / "p.tif", kit / file)
    return {path.stem[2:-1]: 255 - np.array(Image.open(io.BytesIO(path.read_bytes()))) for path in folder.glob("p(*")}


@pytest.mark.slow
def test_a_print_shop_gets_marks_in_black_alone(small, tmp_path):
    kit = small("print-shop")
    inks = plates(kit, CARDS, tmp_path)
    x, y, width, height = (round(5 * each) for each in kit.parts("verification")[0]["box"])
    below_the_corner = np.s_[y + 40 : y + height, x : x + width]
    assert inks["Black"][below_the_corner].max() == 255
    assert [inks[name][below_the_corner].max() for name in ("Cyan", "Magenta", "Yellow")] == [0, 0, 0]
    part = kit.parts("criteria")[0]
    assert kit.pixels(part)[:20].min() == 255, "nothing lies just inside the trim"
    assert b"/TrimBox" in (kit / "print/puzzle-booklet.pdf").read_bytes()


@pytest.mark.slow
def test_a_die_line_is_on_no_plate_but_its_own(small, tmp_path):
    kit = small("print-shop")
    inks = plates(kit, "print/punch-cards.pdf", tmp_path)
    x, y, width, _ = (round(5 * each) for each in kit.parts("punch", "punch-cards.pdf")[0]["box"])
    top_edge = np.s_[y - 2 : y + 3, x + 50 : x + width - 50]
    with_a_line = {name for name, ink in inks.items() if np.ptp(ink[top_edge])}  # the card's color bleeds evenly
    assert with_a_line == {"CutContour"}
    assert (inks["Cyan"][inks["CutContour"] > 0] > 0).any(), "it overprints"
