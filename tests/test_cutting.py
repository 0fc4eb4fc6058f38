"""The cut files, and the faults that users of other laser tools have met."""

import itertools
import math
import re
from xml.etree import ElementTree

import ezdxf
import ezdxf.path
import numpy as np
import pytest
import shapely
from kits import SMALL, Kit, refusal, svg_polygons, within

import printkit
from printkit.draw.geometry import Rect
from printkit.sheets.packing import pack
from printkit.verify.readers.pdfs import PdfPage

PROFILES = [
    "generic",
    "lightburn",
    "k40",
    "meerk40t",
    "glowforge",
    "epilog",
    "trotec",
    "xtool",
    "ponoko",
    "cricut",
    "silhouette",
]
ALL_FORMATS = "cutter.formats=[svg, dxf, pdf]"


def punch_cards(folder, *settings, layout="default"):
    result = printkit.build(layout, folder, only=["punch"], settings=[*SMALL, "punch.print=no", *settings])
    return Kit(folder, result)


def test_svgs_follow_the_safe_rules(kit):
    for path in kit.files(".svg"):
        root = ElementTree.parse(path).getroot()
        assert (root.get("width"), root.get("height"), root.get("viewBox")) == ("300mm", "200mm", "0 0 300 200")
        ids = [group.get("id") for group in root]
        assert ids == [name for name in ("engrave", "score", "holes", "outlines") if name in ids]
        assert {node.tag.partition("}")[2] for node in root.iter()} == {"svg", "g", "path"}
        assert not {"transform", "style", "class", "clip-path"} & {key for node in root.iter() for key in node.attrib}
        data = [node.get("d") for group in root for node in group]
        assert len(set(data)) == len(data)
        assert all(re.fullmatch(r"M[MLAZ\d. ]+Z", each) for each in data)
        assert all(
            (node.get("fill"), node.get("stroke-width")) == ("none", "0.01")
            for group in root
            if group.get("id") != "engrave"
            for node in group
        )


@pytest.mark.slow
@pytest.mark.parametrize("profile", PROFILES)
def test_every_profile_is_proven_in_its_own_formats(small, profile):
    kit = small("default", f"cutter.profile={profile}")
    wanted = kit.manifest["layout"]["profiles"][profile]["formats"]
    assert {path.suffix[1:] for path in kit.files("", "cut/")} == set(wanted)
    assert kit.report.punch_cards == 21 * (len(wanted) + 1)


@pytest.mark.slow
def test_what_each_cutters_software_needs(small):
    def svg(profile):
        return (small("default", f"cutter.profile={profile}") / "cut/punch-cards-1.svg").read_text()

    holes, outlines = (
        re.search(rf'id="{name}">\s*<path [^>]*stroke="(#\w+)"', svg("glowforge"))[1] for name in ("holes", "outlines")
    )
    assert holes < outlines
    assert set(re.findall(r'(?:stroke|fill)="(#\w+)"', svg("ponoko"))) == {"#0000ff"}
    assert 'viewBox="0 0 827.7165 827.7165" width="292mm"' in svg("cricut")
    assert {each.count("M") for each in re.findall(r'd="([^"]*)" fill="none"', svg("cricut"))} <= {4, 6, 8}
    assert "kerf is applied twice" in small("default", "cutter.profile=lightburn").result.advice
    blade = small("default", "cutter.profile=silhouette")
    assert blade.manifest["layout"]["cutter"]["kerf"] == 0
    assert {entity.dxf.layer for entity in ezdxf.readfile(blade / "cut/punch-cards-1.dxf").modelspace()} == {
        "HOLES",
        "OUTLINE",
    }


def test_users_can_extend_profiles_and_materials(write, tmp_path):
    layout = write(
        "cutter: {profile: My Laser, material: felt}\nmaterials:\n  felt: {thickness: 0.4, kerf: 0.3}\n"
        "profiles:\n  my laser: {extends: glowforge, bed: [150, 120], outlines: '#123456'}\n"
    )
    kit = punch_cards(tmp_path / "kit", layout=layout)
    assert {"#800000", "#123456"} <= set(re.findall(r"#\w+", (kit / "cut/punch-cards-1.svg").read_text()))
    assert (kit.manifest["layout"]["cutter"]["kerf"], len(kit.files(".svg", "cut/punch"))) == (0.3, 8)


def test_dxf_and_pdf_have_the_svgs_geometry_with_true_arcs(small):
    kit = small("default", ALL_FORMATS)
    for stem in ("punch-cards-2", "tray-1", "cradle-1"):
        expected = svg_polygons(kit / f"cut/{stem}.svg")
        document = ezdxf.readfile(kit / f"cut/{stem}.dxf")
        assert (document.dxfversion, document.header["$INSUNITS"], document.audit().errors) == ("AC1015", 4, [])
        lines = [each for each in document.modelspace() if each.dxf.layer in ("HOLES", "OUTLINE")]
        assert all(each.closed and len(each) < 40 for each in lines)
        assert sum(bulge != 0 for each in lines for *_, bulge in each.get_points("xyb")) == (
            kit / f"cut/{stem}.svg"
        ).read_text().partition('id="holes"')[2].count("A")
        from_dxf = [
            shapely.Polygon([(p.x, 200 - p.y) for p in ezdxf.path.make_path(each).flattening(0.001)]) for each in lines
        ]
        from_pdf = [
            shapely.Polygon(path.points)
            for path in PdfPage(kit.page(f"cut/{stem}.pdf", 1)).paths
            if path.stroke == "#ff0000"
        ]
        for other in (from_dxf, from_pdf):
            assert len(other) == len(expected)
            # The SVG is sampled at six points an arc, so it is compared at those points.
            assert (
                max(
                    shapely.distance(shapely.points(one.exterior.coords), two.exterior).max()
                    for one, two in zip(expected, other)
                )
                < 0.01
            )


@pytest.mark.parametrize("kerf", [0, 0.08, 0.23, 0.8])
def test_finished_sizes_are_nominal_at_any_workable_kerf(tmp_path, kerf):
    kit = punch_cards(tmp_path, f"cutter.kerf={kerf}")
    *holes, outline = kit.cuts(kit.punch("circle", 4))
    assert all(each.is_valid for each in (*holes, outline))
    assert outline.buffer(-kerf / 2).bounds == pytest.approx((0, 0, 130, 48), abs=0.005)
    nominal = shapely.box(-1.3, -1.8, 1.3, 1.8).buffer(0.4)
    for hole in (each.buffer(kerf / 2) for each in holes if each.area < 20):
        centered = shapely.transform(hole, lambda points, hole=hole: points - hole.centroid.coords[0])
        assert centered.hausdorff_distance(nominal) < 0.02


def test_slots_for_cutters(tmp_path):
    kit = punch_cards(tmp_path, "punch.openings=slots")
    assert [len(kit.cuts(kit.punch(digit, 2))) - 3 for digit in ("triangle", "square", "circle")] == [3, 1, 5]


def test_parts_turn_only_to_save_a_sheet_and_digits_can_stay_apart(kit, tmp_path):
    assert len(kit.files(".svg", "cut/punch")) == math.ceil(45 / 7)
    assert {part["turn"] for part in kit.parts("punch", "start-here-1.svg")} == {0}
    apart = punch_cards(tmp_path, "cutter.separate_digits=yes", "cutter.bed=[70, 300]")
    parts = [part for part in apart.parts("punch") if "start" not in part["file"]]
    assert all(part["turn"] == 90 and part["digit"] in part["file"] for part in parts)


def test_no_line_is_cut_twice_and_the_report_is_true(kit):
    length = 0
    for path in kit.files(".svg", "cut/punch"):
        rings = [each.exterior for each in svg_polygons(path)]
        assert shapely.STRtree(rings).query(rings, "dwithin", 1.0).shape[1] == len(rings)
        length += sum(ring.length for ring in rings)
    total = next(each for each in kit.result.cutting if each.job == "punch")
    assert (total.sheets, total.cut_length, total.used) == (
        7,
        pytest.approx(length, rel=0.002),
        pytest.approx(45 * 130 * 48 / 7 / 60_000, abs=0.005),
    )


@pytest.mark.parametrize("seed", range(12))
def test_packing_keeps_each_size_and_never_overlaps_or_leaves_the_bed(seed):
    chance = np.random.default_rng(seed)
    area = Rect(5, 5, *chance.uniform(140, 600, 2))
    sizes = [tuple(chance.uniform(20, 140, 2).tolist()) for _ in range(1 if seed % 2 else 5)] * 7
    sheets = pack(sizes, area, 2)
    assert sorted(index for sheet in sheets for index, _, _ in sheet) == list(range(len(sizes)))
    for sheet in sheets:
        for index, box, turn in sheet:
            assert box.size == pytest.approx(sizes[index][::-1] if turn % 180 else sizes[index])
        boxes = [shapely.box(box.x, box.y, box.right, box.bottom) for _, box, _ in sheet]
        assert all(shapely.box(4.99, 4.99, area.right + 0.01, area.bottom + 0.01).contains(box) for box in boxes)
        assert all(one.distance(other) > 1.99 for one, other in itertools.combinations(boxes, 2))


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (["cutter.material=PVC"], "Never laser pvc"),
        (["tray.material=polycarbonate"], "Never laser polycarbonate"),
        (["cutter.material=clear acrylic"], "would hide nothing"),
        (["grid.hole=[4.2, 4.4]"], "web of 0.40 mm"),
        (["cutter.kerf=1.2"], "can't cut corners"),
        (["cutter.bed=[150, 150]", "tile.print=false"], "set tile.cut to false"),
    ],
)
def test_what_cannot_be_cut_is_refused(tmp_path, settings, expected):
    assert expected in refusal(printkit.build, output=tmp_path, settings=[*SMALL, *settings])


def test_a_thick_stack_and_fragile_webs_get_warnings(kit, tmp_path):
    warnings = " ".join(map(str, punch_cards(tmp_path, "cutter.material=plywood").result.warnings))
    assert "within 4° of straight down" in warnings
    assert "fragile" in warnings
    assert kit.result.warnings == ()


def finished(kit, part, kerf):
    *holes, outline = within(svg_polygons(kit / part["file"]), part)
    return outline.buffer(-kerf / 2, join_style="mitre"), [hole.buffer(kerf / 2, join_style="mitre") for hole in holes]


def sides(shape):
    left, top, right, bottom = shape.bounds
    return tuple(sorted((round(right - left, 2), round(bottom - top, 2))))


@pytest.mark.parametrize(("thickness", "kerf"), [(3, 0.2), (1.7, 0.12), (5.2, 0.3)])
def test_each_tab_fits_a_slot_and_the_cards_fit(tmp_path, thickness, kerf):
    settings = {
        f"{part}.{key}": value
        for part in ("tray", "cradle")
        for key, value in (("thickness", thickness), ("kerf", kerf))
    }
    kit = Kit(printkit.build(output=tmp_path, only=["tray", "cradle"], settings=settings).folder)
    tabs = []
    slots = []
    for part in kit.parts("tray", ".svg"):
        outline, holes = finished(kit, part, kerf)
        slots += map(sides, holes)
        if not holes:  # a wall or the floor: its body is as wide as the cards and their room
            tabs += map(sides, outline.difference(shapely.box(thickness - 0.001, -1, thickness + 132.001, 999)).geoms)
    assert sorted(tabs) == pytest.approx(np.array(sorted(slots)), abs=0.011)
    assert len(tabs) == 22

    floor, *walls = sorted(kit.parts("cradle", ".svg"), key=lambda part: part["piece"])
    holes = sorted(finished(kit, floor, kerf)[1], key=lambda hole: hole.area)[:-1]
    tabs = [
        sides(tab)
        for wall in walls
        for tab in shapely.get_parts(finished(kit, wall, kerf)[0].difference(shapely.box(-1, -1, 999, 10.001)))
    ]
    assert sorted(tabs) == pytest.approx(np.array(sorted(map(sides, holes))), abs=0.011)
    of_walls = [hole for hole in holes if sides(hole)[1] > 15]
    assert sides(shapely.union_all(of_walls).envelope.buffer(-thickness, join_style="mitre")) == (48.3, 130.3)
    assert (kit / "pictures/tray-assembly.svg").is_file()


def test_no_cut_file_mixes_materials(kit):
    kinds = {(part["file"], part["kind"]) for part in kit.manifest["parts"] if part["file"].startswith("cut/")}
    assert len(kinds) == len(kit.files("", "cut/"))
