"""The promise, checked without the product's own proof: real holes on real grids, for all 125 proposals."""

import csv
import io
import json
import re

import numpy as np
import pytest
from kits import CODES, DIGITS, SHARED, assert_one_hole_each, cell_center, module, needs_shared
from PIL import Image

import printkit

DESIGNS = [(digit, value) for digit in DIGITS for value in range(1, 6)]


def test_vectors_leave_one_hole_for_every_proposal(kit):
    holes = {design: kit.cuts(kit.punch(*design))[:-1] for design in DESIGNS}
    assert {len(each) for each in holes.values()} == {25 + 2}
    assert_one_hole_each(holes)


@pytest.fixture(scope="module")
def openings(kit):
    """Each design's holes as pixels, 10 to the millimeter, drawn by cairosvg."""
    cairosvg = module("cairosvg")
    sheets = {}
    masks = {}
    for design in DESIGNS:
        part = kit.punch(*design)
        if part["file"] not in sheets:
            text = re.sub(r'(?s)<g id="(engrave|outlines)">.*?</g>', "", (kit / part["file"]).read_text())
            png = cairosvg.svg2png(bytestring=text.replace('fill="none"', 'fill="black"').encode(), dpi=254)
            sheets[part["file"]] = np.array(Image.open(io.BytesIO(png)))[..., 3] > 127
        x, y, width, height = (round(value * 10) for value in part["box"])
        masks[design] = np.rot90(sheets[part["file"]][y : y + height, x : x + width], part["turn"] // 90)
    return {code: np.logical_and.reduce([masks[design] for design in zip(DIGITS, code)]) for code in CODES}


def test_pixels_leave_one_hole_for_every_proposal(openings):
    for code, mask in openings.items():
        ys, xs = np.nonzero(mask)
        assert ((xs.mean() + 0.5) / 10, (ys.mean() + 0.5) / 10) == pytest.approx(cell_center(code), abs=0.1)
        assert (np.ptp(xs) + 1, np.ptp(ys) + 1) == pytest.approx((33, 43), abs=1.01)


@pytest.fixture(scope="module")
def rendered(kit, openings):
    """By each number read from a back, the codes whose hole shows a tick."""
    spots = {code: np.nonzero(mask) for code, mask in openings.items()}
    tables = {}
    for part in kit.parts("verification", side="grid"):
        x, y, width, height = part["box"]
        numbers = re.findall(r"\d{3}", kit.text(part["file"], part["page"] + 1, (210 - x - width, y, width, height)))
        ink = kit.pixels(part) < 128
        ticks = set()
        for code, (ys, xs) in spots.items():
            seen = ink[ys, xs]
            assert 100 < seen.sum() < 400
            # A cross has an arm in its top left corner, and a tick has none.
            if not (seen & (xs < xs.mean() - 4) & (ys < ys.mean() - 5)).any():
                ticks.add(code)
        assert len(numbers) == 4
        tables |= dict.fromkeys(map(int, numbers), ticks)
    return tables


@needs_shared
def test_rendered_cards_hold_the_published_tables(rendered):
    rows = list(csv.DictReader((SHARED / "data/verification-cards.csv").read_text().splitlines()))
    assert len(rendered) == 4 * len(rows) == 380
    for row in rows:
        expected = {code for index, code in enumerate(CODES) if int(row["truth"], 16) >> index & 1}
        assert all(rendered[int(row[symbol])] == expected for symbol in ("lozenge", "pound", "slash", "currency"))


@needs_shared
def test_only_the_published_code_gets_all_ticks(rendered):
    problems = json.loads((SHARED / "data/published-problems.json").read_text())
    assert len(problems) == 150
    for problem in problems:
        assert set.intersection(*(rendered[number] for number in problem["numbers"])) == {
            tuple(map(int, problem["code"]))
        }


def test_the_reported_margin_is_real(kit, openings):
    """Shifted by just under it the whole mark shows, and by well over it some is hidden."""
    report = kit.report
    ink = kit.pixels(kit.parts("verification", side="grid")[3]) < 128
    assert 0.5 <= report.tolerance <= 0.6
    assert 1.5 <= report.clearance <= 1.8
    assert (report.lookups, report.puzzles) == (11_875, 60)
    for mask in list(openings.values())[::7]:
        whole = (ink & mask).sum()
        assert all(
            (ink & np.roll(mask, shift, (0, 1))).sum() == whole for shift in ((4, 0), (-4, 0), (0, 4), (0, -4), (3, 3))
        )
        assert (ink & np.roll(mask, 10, 1)).sum() < whole


def test_ticks_and_crosses_take_about_the_same_ink(kit):
    darkness = 255 - kit.pixels(kit.parts("verification", side="grid")[0], 20).astype(float)
    inks = []
    for code in ((1, 1, 4), (1, 1, 3)):  # card 201 is 'circle is 4'
        x, y = (round(value * 20) for value in cell_center(code))
        inks.append(darkness[y - 40 : y + 40, x - 34 : x + 34].sum())
    assert inks[0] == pytest.approx(inks[1], rel=0.15)


def test_the_proof_card_reads_its_own_codes(kit):
    (part,) = kit.parts("proof", side="grid")
    assert part["turn"] == 90
    for code in CODES:
        x, y = cell_center(code)
        box = (part["box"][0] + 48 - y - 2.2, part["box"][1] + x - 1.7, 4.4, 3.4)
        assert kit.text(part["file"], part["page"], box) == "".join(map(str, code))


def test_start_here_has_just_the_cards_for_both_far_corners(kit):
    for ending in ("start-here.pdf", "start-here-1.svg"):
        designs = sorted((part["digit"], part["value"]) for part in kit.parts("punch", ending))
        assert designs == sorted((digit, value) for digit in DIGITS for value in (1, 5))


@pytest.mark.parametrize(("code", "corner_has_ink"), [("241", False), ("231", True)])
def test_stack_pictures_the_mark_through_the_hole(kit, tmp_path, code, corner_has_ink):
    image = Image.open(printkit.stack(code, 577, tmp_path / "stack.png", kit=kit.folder)).convert("L")
    x, y = cell_center(tuple(map(int, code)))
    scale = image.width / 142
    assert (image.getpixel(((x + 6 - 0.8) * scale, (y + 14 - 0.93) * scale)) < 128) == corner_has_ink
    assert image.getpixel(((x + 6 + 0.8) * scale, (y + 14 - 0.93) * scale)) < 128
