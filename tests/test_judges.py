"""Other people's programs as judges of our files."""

import io
import os
import re
from pathlib import Path

import numpy as np
import pytest
import shapely
from kits import DIGITS, assert_one_hole_each, cell_center, program, run, svg_polygons, within
from PIL import Image
from shapely import affinity

pytestmark = pytest.mark.slow
TRUE_SIZE = "set -p elements dxf_center False"  # or a DXF wider than its default bed is shrunk to fit
# With this left on, MeerK40t skips its own "Burn Inner First", and takes separate paths in no fixed order.
INNER_FIRST = ("set -p planner opt_effect_combine False",)


def gcode_contours(path, folder, *setup):
    """What the cut operation burns, in order, with y downward. Engraving runs far faster than cutting."""
    plan = f"plan clear copy preprocess validate blob preopt optimize save_job {path.name}.gcode"
    steps = ["service device start -i grbl", TRUE_SIZE, *setup, f'load "{path}"', plan, "quit"]
    run(
        program("meerk40t"),
        "-Z",
        "-X",
        "-A",
        "-p",
        *(part for step in steps for part in ("-e", step)),
        cwd=folder,
        env=os.environ | {"HOME": str(folder)},
    )
    contours = []
    feed = 0
    for line in (folder / f"{path.name}.gcode").read_text().splitlines():
        feed = float(found[1]) if (found := re.search(r"F([\d.]+)", line)) and line.startswith("G1") else feed
        if move := re.match(r"G([01]) X(\S+) Y(\S+)", line):
            contours += [[[], 0]] * (move[1] == "0")
            contours[-1] = [[*contours[-1][0], (float(move[2]), -float(move[3]))], feed]
    cuts = [points for points, feed in contours if feed <= 600 and len(points) > 1]
    assert all(np.allclose(points[0], points[-1], atol=0.05) for points in cuts)
    return [shapely.Polygon(points) for points in cuts]


@pytest.mark.parametrize(
    ("profile", "ending", "setup"),
    [("meerk40t", ".svg", ()), ("generic", ".svg", INNER_FIRST), ("k40", ".dxf", INNER_FIRST)],
)
def test_meerk40t_cuts_every_contour_once_at_size_and_holes_first(small, tmp_path, profile, ending, setup):
    kit = small("default", f"cutter.profile={profile}")
    holes = {}
    for path in kit.files(ending, "cut/punch"):
        drawn = svg_polygons(path.with_suffix(".svg"))
        burnt = gcode_contours(path, tmp_path, *setup)
        shift = shapely.total_bounds(drawn)[:2] - shapely.total_bounds(burnt)[:2]
        burnt = [affinity.translate(each, *shift) for each in burnt]
        errors = np.abs(shapely.bounds(drawn)[:, None] - shapely.bounds(burnt)[None]).max(axis=2)
        assert len(burnt) == len(drawn)
        assert ((errors < 0.08).sum(axis=1) == 1).all()
        for part in kit.parts("punch", path.name):
            *holes[part["digit"], part["value"]], last = within(burnt, part)
            assert last.area > 6000, "the outline must come last"
    assert len(holes) == 5 * len(DIGITS)
    assert_one_hole_each(holes, error=0.08)


def test_pen_up_travel_is_within_a_tenth_of_vpypes(kit):
    for path in kit.files(".svg"):
        output = run(program("vpype"), "read", path, "stat", "linesort", "stat").stdout
        lengths = [float(each) for each in re.findall(r"Pen-up length: ([\d.]+)", output)]
        assert 0 < lengths[len(lengths) // 2 - 1] <= 1.1 * lengths[-1], path


def test_librsvg_draws_the_sheet_at_its_true_size(kit):
    png = run(program("rsvg-convert"), "-d", "254", "-p", "254", kit / "cut/punch-cards-1.svg", encoding=None).stdout
    drawn = np.array(Image.open(io.BytesIO(png)))[..., 3] > 0
    assert drawn.shape == pytest.approx((2000, 3000), abs=1)
    assert np.flatnonzero(drawn[400, :1360])[[0, -1]] == pytest.approx([49.6, 1350.4], abs=1)


def test_qpdf_and_poppler_accept_every_pdf(small):
    for path in small("default", "cutter.formats=[svg, dxf, pdf]").files(".pdf"):
        assert run(program("qpdf"), "--check", path).returncode == 0
        fonts = run(program("pdffonts"), path)
        assert not fonts.stderr
        flags = [line.split()[-5:-2] for line in fonts.stdout.splitlines()[2:]]
        assert flags or path.parent.name == "cut"
        assert flags == [["yes"] * 3] * len(flags)


def test_poppler_sees_the_same_marks(kit):
    part = kit.parts("verification", side="grid")[0]  # circle is 4
    x, y, width, height = (str(round(value * 10)) for value in part["box"])
    crop = ("-x", x, "-y", y, "-W", width, "-H", height)
    png = run(
        program("pdftoppm"), "-r", "254", "-gray", "-png", "-singlefile", *crop, kit / part["file"], encoding=None
    ).stdout
    ink = np.rot90(np.array(Image.open(io.BytesIO(png)).convert("L")) < 128, part["turn"] // 90)
    for circle in range(1, 6):
        across, down = (round(value * 10) for value in cell_center((5, 5, circle)))
        assert ink[down - 13 : down - 6, across - 12 : across - 5].any() == (circle != 4)


def size_in_inkscape(path, home):
    output = run(program("inkscape"), "--query-width", "--query-height", path, env=os.environ | {"HOME": str(home)})
    return np.array(output.stdout.split(), float) * 25.4 / 96


def size_of_cuts(path):
    left, top, right, bottom = shapely.total_bounds(svg_polygons(path))
    return np.array([right - left, bottom - top])


@pytest.mark.parametrize("profile", ["generic", "cricut"])
def test_inkscape_opens_an_svg_at_its_true_size(small, tmp_path, profile):
    path = small("default", f"cutter.profile={profile}") / "cut/punch-cards-1.svg"
    assert size_in_inkscape(path, tmp_path) == pytest.approx(size_of_cuts(path), abs=0.05)


@pytest.mark.parametrize(("method", "scale"), [("file", 1), ("auto", 210 / 300)])
def test_inkscape_imports_a_dxf_at_its_true_size_or_fits_it_to_a4(small, tmp_path, method, scale):
    """The importer is a script for the system's Python. Through Inkscape itself it would open a dialog."""
    path = small("default", "cutter.profile=k40") / "cut/punch-cards-1.dxf"
    imported = tmp_path / "imported.svg"
    script = Path(run(program("inkscape"), "--system-data-directory").stdout.strip(), "extensions/dxf_input.py")
    imported.write_text(
        run(Path(program("inkscape")).with_name("python3"), script, "--scalemethod", method, path).stdout
    )
    assert size_in_inkscape(imported, tmp_path) == pytest.approx(
        size_of_cuts(path.with_suffix(".svg")) * scale, abs=0.4
    )
