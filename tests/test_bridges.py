"""Slots keep bridges, the proof measures the strips beside them, and new cards stack with old ones."""

import zipfile

import pytest
from kits import DIGITS, ROOT

import printkit


def longest_side(cut):
    left, top, right, bottom = cut.bounds
    return max(right - left, bottom - top)


@pytest.mark.parametrize("layout", ["by-hand", "home", "default"])
def test_no_opening_is_longer_than_66_mm(small, layout):
    kit = small(layout, "cutter.formats=svg", "punch.openings=slots", "punch.test_cards=extra")
    holes = [cut for digit in DIGITS for value in range(1, 6) for cut in kit.cuts(kit.punch(digit, value))[:-1]]
    longest = max(map(longest_side, holes))
    assert 40 < longest <= 66
    assert kit.report.longest_strip <= longest + 0.1
    assert not kit.report.notes


def test_a_row_of_wide_bands_gets_a_bridge_at_each(small):
    kit = small("by-hand", "cutter.formats=svg", "grid.pitch=[7, 6.8]", "card.size=[190, 48]", "card_box.print=false")
    assert kit.report.proven
    assert len(kit.cuts(kit.punch("triangle", 3))[:-1]) == 5


def test_an_old_starter_is_warned_of_and_its_spares_have_bridges(tmp_path):
    old = ROOT / "tests/release-2581225/starter.zip"
    report = printkit.verify_kit(old)
    assert (report.proven, report.longest_strip) == (True, pytest.approx(158, abs=0.5))
    note = report.notes[0]
    assert "158 mm" in note and "triangle-1 triangle-5" in note
    zipfile.ZipFile(old).extractall(tmp_path)
    mended = printkit.build(output=tmp_path, only=["punch"]).report
    assert (mended.proven, mended.notes) == (True, [])
    assert mended.tolerance >= 1
    assert mended.longest_strip < 66


def test_the_index_says_how_to_make_card_last(small):
    assert "packing tape" in (small("by-hand") / "index.html").read_text("utf-8")
