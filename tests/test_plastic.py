"""Plates for a 3D printer, read here without the proof's own reader, and sliced by PrusaSlicer."""

import re
import shutil
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from kits import DIGITS, ROOT, Kit, assert_one_hole_each, cli, program, refusal, run, upright

import printkit

PLASTIC = "cutter.profile=3d-printer"
MODEL = "3D/3dmodel.model"
BED = 220


def objects(path):
    """Each object's name, and the corners of its triangles, with y down the bed as the manifest has it."""
    model = ElementTree.fromstring(zipfile.ZipFile(path).read(MODEL))
    assert model.get("unit") == "millimeter"
    for each in model.iterfind(".//{*}object"):
        points = np.array([[float(vertex.get(axis)) for axis in "xyz"] for vertex in each.iterfind(".//{*}vertex")])
        faces = [[int(face.get(key)) for key in ("v1", "v2", "v3")] for face in each.iterfind(".//{*}triangle")]
        yield each.get("name"), (points * (1, -1, 1) + (0, BED, 0))[faces]


def level(triangles, *heights):
    """The faces that lie flat at these heights."""
    flat = triangles[np.isin(triangles[:, :, 2], heights).all(axis=1) & (np.ptp(triangles[:, :, 2], axis=1) == 0)]
    return shapely.union_all(shapely.polygons(flat[:, :, :2]), grid_size=1e-4)


def card(kit, digit, value):
    part = kit.punch(digit, value, ".3mf")
    return part, dict(objects(kit / part["file"]))[f"{digit}-{value}"]


def holes_of(face):
    return [hole for hole in map(shapely.Polygon, face.interiors) if 1 < hole.area < 30]


def test_the_cards_stack_and_only_their_first_layer_is_drawn_in(small):
    kit = small("default", PLASTIC)
    holes = {}
    for design in ((digit, value) for digit in DIGITS for value in range(1, 6)):
        part, triangles = card(kit, *design)
        assert sorted(set(triangles[:, :, 2].ravel()) - {0.3}) == [0, 0.2, 0.4, 0.6]
        top = upright(level(triangles, 0.4, 0.6), part)
        bottom = upright(level(triangles, 0), part)
        assert top.bounds == pytest.approx((0, 0, 130, 48), abs=0.01)
        assert bottom.bounds == pytest.approx((0.1, 0.1, 129.9, 47.9), abs=0.01)
        assert upright(level(triangles, 0.4), part).bounds[3] < 13, "the labels are sunk into the header"
        holes[design] = holes_of(top)
    assert_one_hole_each(holes)


@pytest.mark.parametrize("layout", ["default", "by-hand"])
def test_plates_are_centered_and_clear_of_the_purge_line_and_the_corner(small, layout):
    for plate in small(layout, PLASTIC).files(".3mf"):
        points = np.concatenate([triangles.reshape(-1, 3)[:, :2] for _, triangles in objects(plate)])
        assert points.min(axis=0) + points.max(axis=0) == pytest.approx([BED, BED], abs=0.05), plate.name
        assert points[:, 0].min() > 18, plate.name


def test_printed_joints_have_clearance(small):
    kit = small("default", PLASTIC)
    for file, name in (("cut/tray-1.3mf", "tray-left"), ("cut/cradle-1.3mf", "cradle-floor")):
        plates = (dict(objects(path)) for path in kit.files(".3mf", file[:-6]))
        top = max(shapely.get_parts(level(next(each[name] for each in plates if name in each), 2)), key=shapely.area)
        widths = [round(np.ptp(ring.coords, axis=0).min(), 3) for ring in top.interiors]
        assert (widths.count(2.2) > 5, widths.count(2.0)) == (True, 0)
    assert kit.report.joints and "no skirt" in kit.result.advice


def test_each_digit_gets_its_own_plates_and_layers_are_whole(small):
    kit = small("default", PLASTIC, "cutter.separate_digits=true", "cutter.layer=0.16")
    for plate in kit.files(".3mf", "cut/punch"):
        assert len({name.partition("-")[0] for name, _ in objects(plate)}) == 1
    heights = {each[:, :, 2].max() for plate in kit.files(".3mf") for _, each in objects(plate)}
    assert heights == {0.64, 1.92}
    assert kit.report.joints


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (["cutter.nozzle=0.6"], "needs 1.2 mm for two lines"),
        (["cutter.thickness=0.5"], "whole layers of 0.2 mm"),
        (["tray.material=plywood"], "can't print plywood"),
        (["cutter.formats=svg"], "can't use svg"),
        (["cutter.print_then_cut=true"], "can't trim"),
        (["cutter.profile=generic", "cutter.formats=3mf"], "3mf is for a 3D printer"),
    ],
)
def test_what_a_printer_cannot_make_is_refused(tmp_path, settings, expected):
    assert expected in refusal(printkit.build, output=tmp_path, settings=[PLASTIC, *settings])


def test_the_index_gives_grams_layers_and_filament(small):
    kit = small("default", PLASTIC)
    page = (kit / "index.html").read_text("utf-8")
    for words in (f"about {kit.result.routes[-1].needed.grams} g", "every layer to 0.2 mm", "dark, opaque filament"):
        assert words in page
    assert "of cuts" not in page


def shifted(model):
    return re.sub(r'x="([\d.]+)"', lambda found: f'x="{float(found[1]) * 1.01:.4f}"', model)


@pytest.mark.parametrize(
    ("file", "change", "expected"),
    [
        ("punch-cards-1", lambda model: re.sub("<triangle [^>]*>", "", model, count=1), "not closed"),
        ("machine-tile-1", lambda model: re.sub("<triangle [^>]*>", "", model, count=1), "not closed"),
        ("punch-cards-1", shifted, "the scale or the kerf is off"),
        ("punch-cards-1", lambda model: model.replace('"millimeter"', '"inch"'), "not the millimeter"),
        ("punch-cards-1", lambda model: model.replace('<item objectid="1"/>', ""), "0 objects"),
        ("tray-1", lambda model: model.replace('z="2.0000"', 'z="2.4000"'), "instead of from 0 to 2"),
    ],
)
def test_a_damaged_plate_fails(small, tmp_path, file, change, expected):
    kit = Kit(shutil.copytree(small("default", PLASTIC).folder, tmp_path / "kit"))
    path = kit / f"cut/{file}.3mf"
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in entries.items():
            archive.writestr(name, change(text) if name == MODEL else text)
    assert expected in kit.failures()


@pytest.mark.parametrize("old", ["format-1/kit.zip", "release-2581225/starter.zip"])
def test_an_owner_of_paper_gets_plastic(tmp_path, old):
    result = cli("reprint", "punch", "--kit", ROOT / "tests" / old, "-o", tmp_path / "cards.3mf")
    assert "They are proven" in result.stdout, result.stderr
    names = [name for plate in tmp_path.iterdir() for name, _ in objects(plate)]
    assert sorted(names) == sorted(f"{digit}-{value}" for digit in DIGITS for value in range(1, 6))


def test_an_owner_hears_that_thicker_cards_may_not_fit_the_cradle(small, tmp_path):
    steps = []
    printkit.reprint(["square-1"], tmp_path / "one.3mf", kit=small().folder, tell=steps.append)
    assert any("1.8 mm thick, and your tray or cradle was made for 0.9 mm" in step for step in steps)


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["default", "by-hand"])
def test_prusaslicer_finds_every_plate_manifold_and_slices_it(small, tmp_path, layout):
    kit = small(layout, PLASTIC)
    slicer = [program("prusa-slicer"), "--datadir", tmp_path]
    as_the_index_says = ["--layer-height=0.2", "--first-layer-height=0.2", "--elefant-foot-compensation=0"]
    solid = ["--fill-density=100%", "--fill-pattern=rectilinear", "--filament-density=1.24", "--skirts=0"]
    bed = ["--dont-arrange", f"--bed-shape=0x0,{BED}x0,{BED}x{BED},0x{BED}"]
    for plate in kit.files(".3mf"):
        verdicts = re.findall(r"manifold = (\w+)", run(*slicer, "--info", plate).stdout)
        assert verdicts == ["yes"] * len(list(objects(plate))), plate.name
        gcode = tmp_path / f"{plate.stem}.gcode"
        run(*slicer, "-g", *as_the_index_says, *solid, *bed, "-o", gcode, plate)
        grams = float(re.search(r"total filament used \[g\] = ([\d.]+)", gcode.read_text())[1])
        assert kit.manifest["documents"][f"cut/{plate.name}"]["grams"] == pytest.approx(grams, rel=0.05), plate.name
