"""Spare cards are made as the kit's own were, and are proven on them."""

import shutil

import pytest
from kits import DIGITS, Kit, assert_one_hole_each, cli, refusal, svg_polygons
from shapely import affinity

import printkit
from printkit.art.grid import CardGrid


def test_a_spare_for_the_cutter_stacks_with_the_old_cards(small, tmp_path):
    kit = small("default", "cutter.kerf=0.2")
    result = cli("reprint", "Triangle-1", "--kit", kit.folder, "-o", tmp_path / "torn.pdf")
    assert "They are proven" in result.stdout
    assert sorted(path.name for path in tmp_path.iterdir()) == ["torn-cut-1.svg", "torn.pdf"]
    *holes, outline = svg_polygons(tmp_path / "torn-cut-1.svg")
    left, top, right, bottom = outline.bounds
    assert (right - left, bottom - top) == pytest.approx((130.2, 48.2), abs=0.01)
    cuts = {(digit, value): kit.cuts(kit.punch(digit, value))[:-1] for digit in DIGITS for value in range(1, 6)}
    cuts["triangle", 1] = [affinity.translate(each, -left - 0.1, -top - 0.1) for each in holes]
    assert_one_hole_each({design: [each for each in own if each.area < 30] for design, own in cuts.items()})
    printkit.reprint(["circle 5", "■2"], tmp_path / "two.dxf", kit=kit.folder)
    assert (tmp_path / "two.dxf").read_text().count("OUTLINE") >= 2


def test_fronts_and_backs_are_split_as_the_kits_were(small, tmp_path):
    kit = small("by-hand", "printer.back_order=reverse")
    numbers = [part["numbers"][0] for part in kit.parts("verification", side="grid")[:7]]
    steps = []
    printkit.reprint([*numbers, "square-3"], tmp_path / "lost.pdf", kit=kit.folder, tell=steps.append)
    fronts, backs = (Kit.text_of(tmp_path / f"lost-{side}.pdf") for side in ("fronts", "backs"))
    assert (str(numbers[0]) in fronts, backs.index(str(numbers[-1])) < backs.index(str(numbers[0]))) == (False, True)
    assert ("reverse order" in steps[0], "lost-fronts.pdf" in steps[1], "lost-backs.pdf" in steps[2]) == (True,) * 3
    assert str(numbers[0]) in Kit.text_of(tmp_path / "lost.pdf")


def test_a_wrong_spare_is_never_written(small, tmp_path, monkeypatch):
    folder = small().folder
    real = CardGrid.holes
    monkeypatch.setattr(CardGrid, "holes", lambda grid, digit, value, slots: real(grid, digit, value + 1, slots))
    with pytest.raises(printkit.ProofError):
        printkit.reprint(["square-2"], tmp_path / "torn.pdf", kit=folder)
    assert not list(tmp_path.iterdir())


def test_a_manifest_is_enough_but_proves_nothing(small, tmp_path):
    shutil.copy(small() / "manifest.json", tmp_path)
    result = cli("reprint", "circle-4", "-o", "torn.pdf", cwd=tmp_path)
    assert (result.returncode, "not proven" in result.stdout) == (0, True)


@pytest.mark.parametrize("typed", ["triangle-6", "triangle", "star-1", "999"])
def test_a_name_that_is_no_card(small, tmp_path, typed):
    assert "14, 447, triangle-1" in refusal(printkit.reprint, [typed], tmp_path / "a.pdf", kit=small().folder)


@pytest.mark.slow
def test_more_sets_may_come_from_a_cutter_that_is_new(small, tmp_path):
    base = small("by-hand")
    result = printkit.build("more-punch-cards", tmp_path, kit=base.folder, settings=["cutter.profile=glowforge"])
    assert (len(Kit(tmp_path).parts("punch", ".svg")), result.report.proven) == (15, True)
    assert "you have 2" in refusal(
        printkit.build, "more-punch-cards", tmp_path / "x", kit=tmp_path, settings=["punch.sets=2"]
    )
