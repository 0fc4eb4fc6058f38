"""Simulates machines with known errors, reads the test pieces as their instructions say, and builds a true kit."""

import re

import numpy as np
import pypdfium2
import pytest
import shapely
from kits import POINTS, SMALL, Kit, edit_stream, scale_page, svg_polygons

import printkit

PER_MM = 10


def printed(path, scale, slip):
    """Both sides as they come out, each as viewed, and the back's words with their centers."""
    document = pypdfium2.PdfDocument(path)
    front, back = (page.render(scale=PER_MM / POINTS, grayscale=True).to_numpy().squeeze() < 150 for page in document)
    center = np.array([105, 148.5])

    def ink(image, shift):
        return (np.argwhere(image)[:, ::-1] + 0.5 - center * PER_MM) / PER_MM * scale + center + shift

    def spot(words):
        text = document[1].get_textpage()
        left, bottom, right, top = text.get_charbox(text.search(words).get_next()[0] + len(words) // 2)
        return (np.array([left + right, 2 * 297 * POINTS - top - bottom]) / 2 / POINTS - center) * scale + center + slip

    return (
        ink(front, 0),
        ink(back, slip),
        spot,
        " ".join(" ".join(page.get_textpage().get_text_range() for page in document).split()),
    )


def region(points, left, top, right, bottom):
    return points[((points > (left, top)) & (points < (right, bottom))).all(axis=1)]


@pytest.mark.parametrize(
    ("scale", "slip", "edge"), [((0.985, 1.01), (2.5, -1.5), "long-edge"), ((1.012, 0.97), (-3, 4), "short-edge")]
)
@pytest.mark.slow
def test_a_printer_that_is_off(tmp_path, scale, slip, edge):
    sheet = printkit.calibrate(output=tmp_path)[0]
    front, back, spot, words = printed(sheet, np.array(scale), np.array(slip))
    middle = np.array([105, 148.5])

    def on_paper(x, y):
        return (np.array([x, y]) - middle) * scale + middle

    # 1. The bars, measured to a quarter of a millimeter.
    across, down = re.search(r"\[ACROSS/(\d+), DOWN/(\d+)\]", words).groups()
    bars = (
        np.ptp(region(front, *on_paper(26.5, 25.5), *on_paper(184, 26.5))[:, 0]),
        np.ptp(region(front, *on_paper(25.5, 30), *on_paper(26.5, 273))[:, 1]),
    )
    measured = [round((bar - 0.1) * 4) / 4 for bar in bars]
    # 3. The front, as it shows through the back.
    through = np.abs(front - ([210, 0] if edge == "long-edge" else [0, 297]))
    dot = np.abs(region(front, 34, 125, 48, 140).mean(axis=0) - ([210, 0] if edge == "long-edge" else [0, 297]))
    rings = {name: spot(f"flip: {name}") - [0, 11] for name in ("long-edge", "short-edge")}
    (flip,) = [name for name, ring in rings.items() if np.hypot(*(dot - ring)) < 8]
    # 4. The cross on the two scales, whose middle ticks are 0.
    cross = region(through, 100, 128, 110, 140)[:, 0].mean(), region(through, 112, 143, 125, 154)[:, 1].mean()
    x, y = middle + slip
    zero = (
        region(back, x - 7, y - 13.4, x + 7, y - 12.2)[:, 0].mean(),
        region(back, x + 12.2, y - 7, x + 13.4, y + 7)[:, 1].mean(),
    )
    offset = [round((one - other) * 2) / 2 for one, other in zip(cross, zero)]
    assert (flip, offset) == (edge, [-slip[0], -slip[1]])

    lines = [
        f"printer.scale=[{measured[0]}/{across}, {measured[1]}/{down}]",
        f"printer.flip={flip}",
        f"printer.back_offset={offset}",
    ]
    assert "whole" in failures_on_paper(tmp_path / "before", [f"printer.flip={edge}"], scale, slip)
    assert failures_on_paper(tmp_path / "after", lines, scale, slip) == ""


def test_a_second_print_checks_the_corrections_and_reads_the_same_offset(tmp_path):
    scale = np.array([0.97, 1.01])
    slip = np.array([2.5, -1.5])
    settings = ["printer.scale=[97%, 101%]", "printer.back_offset=[-2.5, 1.5]"]
    front, back, _, words = printed(printkit.calibrate(output=tmp_path, settings=settings)[0], scale, slip)
    assert np.ptp(region(front, 26.5, 25.5, 184, 26.5)[:, 0]) == pytest.approx(150, abs=0.25)
    # The X and the Y beside the two scales stand where the printer's slip alone puts them.
    true = printed(printkit.calibrate(output=tmp_path / "true")[0], 1, slip)[1]
    for box in ((93.5, 128.5, 100, 135.5), (119.5, 154.5, 126.5, 160.5)):
        assert region(back, *box).mean(axis=0) == pytest.approx(region(true, *box).mean(axis=0), abs=0.15)
    assert 150 / float(re.search(r"ACROSS/([\d.]+)", words)[1]) == pytest.approx(0.97, abs=1e-4)
    assert "scale [97%, 101%] applied" in words and "X and Y read [-2.5, 1.5]" in words


def failures_on_paper(folder, lines, scale, slip):
    """Puts the pages through the faulty printer, and proves what comes out as if the printer were perfect."""
    settings = [*SMALL, "punch.print=no", *lines]
    kit = Kit(printkit.build(output=folder, settings=settings, only=["punch", "verification"]).folder)
    for name in (name for name in kit.manifest["files"] if name.startswith("print/")):
        with kit.editing(name) as pdf:
            for index, page in enumerate(pdf.pages):
                scale_page(pdf, page, *scale)
                if index % 2:
                    edit_stream(pdf, page, lambda stream: f"1 0 0 1 {slip[0] * POINTS} {-slip[1] * POINTS} cm {stream}")
        for page in kit.manifest["documents"][name]["pages"]:
            page["ruler"] = None
    for part in kit.parts("verification") + kit.parts("proof"):  # each is cut out where it landed
        size = np.array((48, 130) if part["turn"] % 180 else (130, 48))
        center = (np.array(part["box"][:2]) + np.array(part["box"][2:]) / 2 - (105, 148.5)) * scale + (105, 148.5)
        part["box"] = [*(center - size / 2 + np.array(slip) * (part["side"] == "back")).tolist(), *size.tolist()]
    kit.manifest["layout"]["printer"] |= {"scale": [1, 1], "back_offset": [0, 0]}
    kit.save_manifest()
    return kit.failures()


def test_the_margin_ladders(tmp_path):
    page = pypdfium2.PdfDocument(printkit.calibrate(output=tmp_path)[0])[0]
    ink = page.render(scale=PER_MM / POINTS, grayscale=True).to_numpy().squeeze() < 170
    text = page.get_textpage()
    for turns, margin in enumerate((4.2, 6.35, 16.7, 9)):  # top, right, bottom, left
        edge = np.rot90(ink, turns)[:205]
        steps = [edge[:, round(edge.shape[1] / 2 + (index - 9) * 60 + 8)] for index in range(18)]
        depths = [np.flatnonzero(step)[0] / PER_MM for step in steps]
        reading = next(number for number, depth in enumerate(depths, 3) if depth >= margin - 0.05)
        assert margin <= reading < margin + 1
    assert text.get_text_bounded(75 * POINTS, 285 * POINTS, 81 * POINTS, 291 * POINTS).strip() == "7"


@pytest.mark.parametrize(("kerf", "sheet"), [(0.13, 2.85), (0.27, 3.2)])
@pytest.mark.slow
def test_a_cutter_that_is_off(tmp_path, kerf, sheet):
    *tiles, comb = svg_polygons(printkit.calibrate(output=tmp_path)[1])
    row = sum(np.ptp(np.array(tile.buffer(-kerf / 2).exterior.coords)[:, 0]) for tile in tiles)
    found = round((100 - round(row, 1)) / 10, 2)
    gaps = shapely.LineString([(6, 36), (139, 36)]).difference(comb.buffer(-kerf / 2)).geoms
    labels = np.arange(2.4, 3.25, 0.1)
    assert [gap.length - kerf for gap in gaps] == pytest.approx(labels, abs=0.002)
    thickness = round(next(label for label, gap in zip(labels, gaps) if gap.length >= sheet) + found, 2)

    settings = [*SMALL, f"cutter.kerf={found}", f"tray.kerf={found}", f"tray.thickness={thickness}"]
    kit = Kit(printkit.build(output=tmp_path / "kit", settings=settings).folder)
    assert kit.cuts(kit.punch("square", 1))[-1].buffer(-kerf / 2).bounds == pytest.approx((0, 0, 130, 48), abs=0.01)
    slot = kit.cuts(kit.parts("tray", piece="left")[0])[0].buffer(kerf / 2)
    assert 0 <= min(np.ptp(np.array(slot.exterior.coords), axis=0)) - sheet < 0.1
