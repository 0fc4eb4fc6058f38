"""Punch cards on transparency film, judged from their rendered pages."""

import shutil

import numpy as np
import pytest
from kits import CODES, DIGITS, ROOT, Kit, cell_center, cli, paint, refusal, white

import printkit

FILM = "punch.film=true"


def clear(kit, digit, value):
    """Where light passes, at ten pixels a millimeter."""
    return kit.pixels(kit.punch(digit, value, ".pdf"))[:478, :1298] > 127


def stacks(kit):
    cards = {(digit, value): clear(kit, digit, value) for digit in DIGITS for value in range(1, 6)}
    return {code: np.all([cards[design] for design in zip(DIGITS, code)], axis=0) for code in CODES}


def the_one_window(stack):
    rows, columns = np.nonzero(stack[130:-20, 20:-20])
    assert (np.ptp(columns), np.ptp(rows)) == pytest.approx((34, 44), abs=2.5)
    return (columns.mean() + 20.5) / 10, (rows.mean() + 130.5) / 10


def test_every_stack_has_one_clear_window_at_its_cell(small):
    for code, stack in stacks(small("default", FILM)).items():
        assert the_one_window(stack) == pytest.approx(cell_center(code), abs=0.15), code


def test_scrambled_film_needs_no_cutter(small):
    kit = small("scrambled", FILM)
    assert kit.report.proven
    windows = {code: tuple(np.round(the_one_window(stack))) for code, stack in stacks(kit).items()}
    assert len(set(windows.values())) == 125
    assert sum(np.allclose(windows[code], cell_center(code), atol=1) for code in CODES) < 10
    assert not [file for file in kit.files(".svg") if "punch" in file.name]


def test_film_forgives_the_same_slip_as_card(small):
    film, card = (small("by-hand", *more).report for more in ([FILM], []))
    assert (film.tolerance, film.clearance) == pytest.approx((card.tolerance, card.clearance), abs=0.03)


def test_scrambled_film_says_what_it_costs_on_cells_for_slots(small):
    kit = small("by-hand", FILM, "grid.order=scrambled")
    assert "0.89 mm instead of 1" in str(kit.result.warnings[0])
    assert kit.report.tolerance >= 0.89


def test_a_card_on_its_face_blots_out_the_words_and_covers_the_corner(small):
    kit = small("default", FILM)
    first, second, third = (clear(kit, digit, 2) for digit in DIGITS)
    words = np.s_[20:110, 1050:1280]
    assert (first & second & third)[words].sum() > 900
    assert not (first & second & third[:, ::-1])[words][40:].any()
    assert (third[10, 10], third[:, ::-1][10, 10]) == (True, False)


def test_the_starter_on_film_needs_no_knife(built):
    kit = built("starter", FILM, lean=False)
    assert kit.report.proven
    (route,) = kit.result.routes
    assert route.needed.openings + route.optional.openings == 0
    page = (kit / "index.html").read_text("utf-8").partition("<script>")[0]
    assert ("knife" in page, "Push out" in page, "packing tape" in page) == (False, False, False)
    assert ("inkjet film melts" in page, "has not been tried on real film" in page) == (True, True)
    assert sum(each.sheets for each in route.needed.supplies if each.stock == "transparency film") == 4
    assert "Lay the black of one punch card over these" in kit.text("print/start-here-fronts.pdf")


@pytest.mark.parametrize("machine", [["cutter.profile=silhouette", "cutter.print_then_cut=true"], ["printer.ink=mono"]])
def test_film_is_cut_by_hand_whatever_else_the_kit_has(small, machine):
    kit = small("default", FILM, *machine)
    steps = [step.text for task in kit.result.routes[-1].tasks["start-here"] for step in task.steps]
    assert sum("along the edge of the black" in text for text in steps) == 1
    assert kit.report.proven


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (lambda x, y: white(x + 62, y + 30, 3, 3), "hole"),
        (lambda x, y: f"0.5 g {x + 62} {y + 30} 3 3 re f", "gray"),
        (lambda x, y: f"0 g {x + 3} {y + 12.5} 30 6 re f", "111"),
        (lambda x, y: f"0 g {x + 30} {y + 1} 30 10 re f", "don't show a 1"),
    ],
    ids=["scratch", "thin ink", "filled window", "lost numeral"],
)
def test_damaged_film_fails(small, tmp_path, damage, expected):
    kit = Kit(shutil.copytree(small("by-hand", FILM).folder, tmp_path / "kit"))
    part = kit.parts("punch", digit="triangle", value=1)[0]
    assert part["turn"] == 0
    paint(kit, part["file"], part["page"], damage(*part["box"][:2]))
    assert expected in kit.failures()


@pytest.mark.parametrize("old", ["format-1/kit.zip", "release-2581225/starter.zip"])
def test_an_owner_of_paper_gets_film(tmp_path, old):
    result = cli("reprint", "punch", "--kit", ROOT / "tests" / old, "--set", FILM, "-o", tmp_path / "film.pdf")
    assert "They are proven" in result.stdout, result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["film.pdf"]
    assert Kit.text_of(tmp_path / "film.pdf").count("Face up") == 15


def test_spares_of_film_and_of_card_have_a_file_each(small, tmp_path):
    kit = small("default", FILM)
    number = kit.parts("verification")[0]["numbers"][0]
    printkit.reprint([number, "circle-2"], tmp_path / "lost.pdf", kit=kit.folder)
    assert "Face up" in Kit.text_of(tmp_path / "lost-film.pdf")
    assert "Face up" not in Kit.text_of(tmp_path / "lost.pdf")
    message = refusal(printkit.reprint, ["circle-2"], tmp_path / "lost.svg", kit=kit.folder, settings=[FILM])
    assert "end the name in .pdf" in message
