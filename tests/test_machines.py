"""A proven kit must also suit its machine: the jig's frame, the bounds of a job, the mat, and the images."""

import re
import shutil

import ezdxf
import ezdxf.bbox
import numpy as np
import pikepdf
import pytest
import svgelements
from kits import REPORTED, SMALL, TRIMMED, Kit, needs_shared, refusal, svg_polygons
from PIL import Image

import printkit


def bounds_of(path):
    return np.array(svgelements.SVG.parse(str(path), ppi=96).bbox()) * 25.4 / 96


@pytest.mark.parametrize("profile", ["generic", "inkcut"])
def test_the_listed_stock_leaves_the_jig_a_frame(trimmed, profile):
    kit = trimmed(profile)
    listed = re.search(r"scrap card</b>.*?(\d+) × (\d+) mm", (kit / "index.html").read_text("utf-8")).groups()
    left, top, right, bottom = bounds_of(kit / "cut/jig-1.svg")
    assert np.subtract([int(side) for side in listed], [right - left, bottom - top]).min() > 19.99


def test_a_changed_jig_or_one_without_a_frame_fails(trimmed, tmp_path):
    kit = Kit(shutil.copytree(trimmed("generic").folder, tmp_path / "kit"))
    kit.manifest["documents"]["cut/jig-1.svg"]["stock"] = [210, 297]
    kit.save_manifest()
    assert "too thin a frame" in kit.failures()
    kit.rewrite("cut/jig-1.svg", lambda text: text.replace("M0.04 0.04", "M3 3"))
    assert "has been changed since the build" in kit.failures()


def test_every_file_for_inkcut_has_the_bounds_of_the_jig(trimmed, tmp_path):
    kit = Kit(shutil.copytree(trimmed("inkcut").folder, tmp_path / "kit"))
    for trim in kit.manifest["print_then_cut"]:
        assert bounds_of(kit / trim["cut"]) == pytest.approx(bounds_of(kit / "cut/jig-1.svg"), abs=0.001)
    kit.rewrite("cut/criteria-cards-1.svg", lambda text: re.sub(r'<path d="M0 0 [^>]*>', "", text))
    assert "off the jig's" in kit.failures()


def test_every_dxf_for_a_k40_has_the_bounds_of_the_jig(trimmed):
    kit = trimmed("k40")
    files = [kit / "cut/jig-1.dxf", *(kit / each["cut"] for each in kit.manifest["print_then_cut"])]
    extents = [ezdxf.bbox.extents(ezdxf.readfile(each).modelspace()) for each in files if each.suffix == ".dxf"]
    assert len(extents) > 5
    assert np.ptp([[*each.extmin, *each.extmax] for each in extents], axis=0).max() < 0.01


@pytest.mark.parametrize(
    ("profile", "paper"), [("glowforge", "letter"), ("k40", "a4"), ("epilog", "a4"), ("lightburn", "a4")]
)
def test_every_cut_file_fits_the_bed_as_it_lies(trimmed, profile, paper):
    kit = trimmed(profile, *[f"paper={paper}"] * (paper != "a4"))
    for path in kit.files(".svg"):
        left, top, right, bottom = bounds_of(path)
        assert (np.array([right - left, bottom - top]) <= kit.manifest["layout"]["cutter"]["bed"]).all(), path.name
    width, height = kit.page("print/verification-cards.pdf", 1).get_size()
    assert (width > height, kit.report.notes) == (profile != "lightburn", [])


def test_a_file_that_overhangs_the_bed_fails(trimmed, small, tmp_path):
    for index, (built, file) in enumerate(((trimmed("generic"), "jig"), (small(), "punch-cards"))):
        kit = Kit(shutil.copytree(built.folder, tmp_path / str(index)))
        kit.manifest["layout"]["cutter"]["bed"] = [190, 200]
        kit.save_manifest()
        assert re.search(rf"cut/{file}-1.svg: it takes .* mm, and the bed has 190 × 200", kit.failures())


def test_pages_with_a_back_offset_are_not_turned(tmp_path):
    settings = [*SMALL, TRIMMED, "printer.back_offset=[1, 0]"]
    result = printkit.build(output=tmp_path, only=["jig", "verification"], settings=settings)
    width, height = Kit(tmp_path).page("print/verification-cards.pdf", 1).get_size()
    assert width < height and any("only when they are turned" in note for note in result.report.notes)
    assert "wrong way round" in refusal(printkit.build, output=tmp_path, settings=[*settings, "cutter.turn_sheets=yes"])


def test_the_two_targets_differ_on_the_sheet_and_in_the_file(trimmed):
    kit = trimmed("lightburn")
    trim = kit.manifest["print_then_cut"][0]
    ink = kit.page(trim["print"], 1).render(scale=254 / 72, grayscale=True).to_numpy().squeeze() < 200
    corners = (np.rint(np.add(trim["marks"], 2) * 10)).astype(int)
    assert [ink[y - 1 : y + 2, x - 1 : x + 2].any() for x, y in corners] == [False, True]
    shapes = sorted(svg_polygons(kit / trim["cut"], ("#ff00ff",)), key=lambda each: each.centroid.y)
    assert [each.area for each in shapes] == pytest.approx([np.pi * 4, 16], rel=0.05)


@pytest.mark.parametrize("profile", ["generic", "glowforge", "inkcut", "ponoko"])
def test_a_lasers_steps_warn_of_fire_and_none_ask_for_a_pointer(trimmed, profile):
    page = (trimmed(profile) / "index.html").read_text("utf-8")
    assert ("can catch fire" in page, "point the machine" in page) == (profile in ("generic", "glowforge"), False)


def test_a_cricut_starter_has_two_verification_cards_a_sheet(tmp_path):
    result = printkit.build("starter", tmp_path, only=["verification"], settings=[TRIMMED, "cutter.profile=cricut"])
    assert sum(name.endswith(".png") for name in result.files) == 14


def test_an_expansion_has_a_jig_of_its_own(trimmed, tmp_path):
    settings = {"expansion_of": str(trimmed("generic").folder), "booklet.hard": 0, "booklet.standard": 0}
    assert "cut/jig-1.svg" in printkit.build("night-shift", tmp_path, settings=settings, only=["jig"]).files


@pytest.mark.parametrize(("profile", "paper", "count"), [("silhouette", "legal", 3), ("cameo-5-alpha", "a3", 4)])
def test_every_mark_lies_on_the_mat(tmp_path, profile, paper, count):
    settings = [*SMALL, TRIMMED, f"cutter.profile={profile}", f"paper={paper}"]
    kit = Kit(printkit.build(output=tmp_path, only=["punch"], settings=settings).folder)
    ink = kit.page("print/punch-cards.pdf", 1).render(scale=254 / 72, grayscale=True).to_numpy().squeeze() < 128
    marks = kit.manifest["print_then_cut"][0]["marks"]
    assert (len(marks), np.max(marks)) == (count, 287)
    assert all(ink[round(10 * y), round(10 * x)] for x, y in marks[1:])
    assert ink[125, 125] == (count == 3), "only three marks have a square"
    bottom_inset = kit.page("print/punch-cards.pdf", 1).get_height() * 25.4 / 72 - 287
    assert f"bottom inset {bottom_inset:.2f} mm" in (kit / "index.html").read_text("utf-8")
    kit.manifest["layout"]["cutter"]["bed"] = [280, 280]
    kit.save_manifest()
    assert "beyond the mat" in kit.failures()


def test_inkscapes_steps_name_its_own_fields(tmp_path):
    settings = [*SMALL, TRIMMED, "cutter.profile=inkscape-silhouette"]
    printkit.build(output=tmp_path, only=["criteria"], settings=settings, verify=False)
    page = (tmp_path / "index.html").read_text("utf-8")
    assert "“Search for the registration marks automatically”" in page
    assert "“X mark to mark distance” 190, and “Y mark to mark distance” 277" in page
    assert "thickness" not in page


def test_cricuts_first_images_have_the_steps_and_a_true_ruler(tmp_path):
    settings = [*SMALL, TRIMMED, "cutter.profile=cricut"]
    kit = Kit(printkit.build(output=tmp_path, only=["proof"], settings=settings).folder)
    (note,) = kit.parts("note")
    assert "Measure the ruler" in kit.text(note["file"], note["page"], note["box"])
    trim = next(each for each in kit.manifest["print_then_cut"] if each["page"] == note["page"])
    x, y, width, height = np.subtract(note["box"], [*trim["box"][:2], 0, 0]) * 300 / 25.4
    card = Image.open(kit / trim["image"]).convert("LA").crop((x + 3, y + 3, x + width - 3, y + height - 3))
    gray, opacity = np.moveaxis(np.rot90(np.array(card), note["turn"] // 90), 2, 0)
    baseline = np.flatnonzero(gray[-40:].min(axis=0) < 200)
    assert opacity.min() == 255
    assert np.ptp(baseline) * 25.4 / 300 == pytest.approx(100, abs=0.3)


@pytest.mark.parametrize("layout", ["starter", "home"])
def test_naming_a_profile_is_enough_for_cut_files(tmp_path, layout):
    def built(*settings):
        return printkit.build(
            layout, tmp_path, only=["punch"], settings=["cutter.profile=xtool", *settings], verify=False
        )

    assert "cut/punch-cards-1.svg" in built().files
    shutil.rmtree(tmp_path)
    (warning,) = built("cutter.formats=none").warnings
    assert "no cut files are written" in warning.message


@needs_shared
@pytest.mark.slow
def test_tabs_whose_edges_all_but_coincide_are_proven(tmp_path):
    assert printkit.build(REPORTED / "layouts/tabs-gap.yaml", tmp_path).report.proven


def test_pictures_for_a_press_are_cmyk_and_keep_their_transparency(tmp_path, write):
    Image.new("RGBA", (600, 600), (255, 0, 0, 128)).save(tmp_path / "art.png")
    write("cards: [{number: 101, title: A, picture: art.png, options: [sum < 9, sum >= 9]}]", "deck.yaml")
    layout = write("extends: print-shop\ndecks: [deck.yaml]\nbooklet: {easy: 0, standard: 0, hard: 0}")
    printkit.build(layout, tmp_path / "kit", only=["criteria"], verify=False)
    with pikepdf.open(tmp_path / "kit/print/criteria-cards.pdf") as pdf:
        (picture,) = [each for each in pdf.objects if isinstance(each, pikepdf.Stream) and "/SMask" in each]
        assert (picture.ColorSpace, picture.get("/Decode")) == ("/DeviceCMYK", None)
        assert (list(picture.read_bytes()[:4]), picture.SMask.read_bytes()[0]) == ([0, 255, 255, 0], 128)
