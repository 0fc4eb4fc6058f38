"""The PDFs, and the faults that users of other print-and-play tools have met."""

import itertools
import re
from collections import Counter

import numpy as np
import pikepdf
import pypdfium2.raw as raw
import pytest
from kits import POINTS, SMALL, TINY_DECK, Kit, cli_in_a_process, refusal, set_options, snapshot

import printkit

CARDS = "print/verification-cards.pdf"


def test_the_box_is_whole(kit):
    counts = Counter((part["kind"], part["file"][:3]) for part in kit.manifest["parts"] if "start" not in part["file"])
    assert [counts[kind, "pri"] for kind in ("punch", "verification", "criteria", "note-sheet")] == [45, 190, 48, 50]
    assert [counts[kind, "pri"] for kind in ("machine-tile", "player-aid", "letter-marker")] == [1, 4, 6]
    assert [counts[kind, "cut"] for kind in ("punch", "machine-tile", "tray", "cradle")] == [45, 1, 13, 6]
    assert len(kit.manifest["puzzles"]) == 60


@pytest.mark.slow
def test_the_same_layout_gives_the_same_bytes(small, tmp_path):
    formats = "cutter.formats=[svg, dxf, pdf]"
    arguments = set_options((*SMALL, formats))
    assert (
        cli_in_a_process(
            "build", "-o", tmp_path, "--no-verify", *arguments, env={"PYTHONHASHSEED": "77", "TZ": "Asia/Tokyo"}
        ).returncode
        == 0
    )
    assert snapshot(tmp_path) == snapshot(small("default", formats).folder)


@pytest.mark.parametrize("layout", ["default", "letter"])
def test_verification_cards_take_twelve_sheets_in_lozenge_order(built, layout):
    grids = built(layout).parts("verification", side="grid")
    assert grids[-1]["page"] == 23
    assert {tuple(sorted(part["box"][2:])) for part in grids} == {(48, 130)}
    assert [part["numbers"][0] for part in grids] == sorted(part["numbers"][0] for part in grids)


def test_every_page_says_its_paper_and_forbids_scaling(kit):
    for path in kit.files(".pdf"):
        with pikepdf.open(path) as pdf:
            assert (pdf.pdf_version, pdf.Root.ViewerPreferences.PrintScaling) == ("1.7", "/None")
            fonts = [font.DescendantFonts[0] for page in pdf.pages for font in page.Resources.Font.values()]
            assert fonts
            assert all("/FontFile2" in font.FontDescriptor for font in fonts)
            for number in range(1, len(pdf.pages) + 1):
                has_ruler = "100 mm · A4 · print at 100%" in kit.text(f"print/{path.name}", number)
                assert has_ruler == (path.name not in ("puzzle-booklet.pdf", "rulebook.pdf"))


@pytest.mark.parametrize(
    ("layout", "settings"), [("default", ()), ("default", ("language=de",)), ("home", ("language=fr",))]
)
@pytest.mark.slow
def test_no_text_is_under_six_points_and_all_ink_is_inside_the_margins(built, layout, settings):
    kit = built(layout, *settings)
    margin = kit.manifest["layout"]["printer"]["margin"][0]
    for name, document in kit.manifest["documents"].items():
        for number in {1, min(2, len(document["pages"])), len(document["pages"])} if name.startswith("print/") else ():
            page = kit.page(name, number)
            ys, xs = np.nonzero(page.render(scale=4 / POINTS, grayscale=True).to_numpy().squeeze() < 250)
            assert min(xs.min(), ys.min(), 4 * 210 - xs.max(), 4 * 297 - ys.max()) / 4 >= margin - 0.3, (name, number)
            text = page.get_textpage()
            matrix = raw.FS_MATRIX()
            for index in range(text.count_chars()):
                if chr(raw.FPDFText_GetUnicode(text, index)).isalnum() and raw.FPDFText_GetMatrix(text, index, matrix):
                    size = raw.FPDFText_GetFontSize(text, index) * np.hypot(matrix.c, matrix.d)
                    assert size > 5.99, (name, number, text.get_text_range(index, 20))


@pytest.mark.parametrize("name", [CARDS, "print/criteria-cards.pdf", "print/note-sheets.pdf", "print/punch-cards.pdf"])
def test_crop_marks_reach_the_last_page_and_keep_off_the_cards(kit, name):
    fronts = [part for part in kit.manifest["parts"] if part["file"] == name and part.get("side") != "back"]
    boxes = np.array([part["box"] for part in fronts if part["page"] == fronts[-1]["page"]])
    dark = kit.page(name, fronts[-1]["page"]).render(scale=20 / POINTS, grayscale=True).to_numpy().squeeze() < 200
    top = round(boxes[:, 1].min() * 20)
    for x, y, width, height in np.rint(boxes * 20).astype(int):
        assert dark[top - 30, x - 2 : x + 3].any()
        assert not dark[top - 7, x - 2 : x + 3].any()
        # A line along each edge is still there once the margins are cut away.
        assert dark[y + height // 2, x + width - 2 : x + width + 3].any()
        assert dark[y + height - 2 : y + height + 3, x + width // 2].any()


def test_a_full_sheet_adds_no_blank_page(kit):
    assert len(kit.manifest["documents"]["print/criteria-cards.pdf"]["pages"]) == 48 // 8


@pytest.mark.parametrize(
    ("paper", "flip", "sides"),
    list(itertools.product(("a4", "a4 landscape"), ("long-edge", "short-edge"), ("duplex", "manual"))),
)
@pytest.mark.slow
def test_backs_lie_behind_their_grids_on_a_part_filled_sheet(write, tmp_path, paper, flip, sides):
    """Turns the sheet over as pixels: the colored corner must lie inside the outline of the back's."""
    settings = {
        "decks": write(TINY_DECK),
        "paper": paper,
        "printer.flip": flip,
        "printer.sides": sides,
        "printer.back_offset": [2, -1],
        "punch.sets": 1,
    }
    kit = Kit(printkit.build(output=tmp_path / "kit", settings=settings, only=["verification", "punch"]).folder)
    grids = kit.parts("verification", side="grid")
    backs = kit.parts("verification", side="back")
    assert (grids[0]["file"] == backs[0]["file"]) == (sides == "duplex")
    front, back = (
        kit.page(part["file"], part["page"]).render(scale=4 / POINTS).to_numpy().astype(int)
        for part in (grids[0], backs[0])
    )
    sideways = (flip == "long-edge") == (paper == "a4")
    through = np.flip(np.roll(back, (4, -8), (0, 1)), 1 if sideways else 0)
    colored = (front[..., 2] - front[..., 0]) > 100
    edge = colored & ~np.roll(colored, 1, 0) | colored & ~np.roll(colored, -1, 0)
    is_near_ink = (
        np.min([np.roll(through[..., 0], step, (0, 1)) for step in itertools.product((-1, 0, 1), repeat=2)], 0) < 190
    )
    assert (edge & is_near_ink).sum() > 0.9 * edge.sum() > 100
    assert (through[..., 0][colored] > 240).mean() > 0.5, "it is hollow"
    for grid, behind in zip(grids, backs):
        assert re.findall(r"\d{5}", kit.text(behind["file"], behind["page"], behind["box"])) in (
            list(map(str, grid["numbers"])),
            list(map(str, grid["numbers"][::-1])),
        )


def test_the_flip_mark_shows_a_wrong_flip(kit):
    front, back = (
        kit.page(CARDS, number).render(scale=4 / POINTS, grayscale=True).to_numpy().squeeze() < 60 for number in (1, 2)
    )
    x = round((210 - 6.35 - 3.1) * 4)
    y = round((297 - 6.35 - 3.1) * 4)
    assert front[y - 3 : y + 3, x - 3 : x + 3].all()
    assert back[:, ::-1][y - 13 : y + 13, x - 13 : x + 13].sum() > 40
    assert not back[::-1][y - 13 : y + 13, x - 13 : x + 13].any()


def test_home_is_one_sided_and_proven_at_a_millimeter(built):
    kit = built("home", "language=fr")
    assert kit.report.tolerance >= 1
    assert not kit.files("", "cut/")
    grid, back = kit.parts("verification")[:2]
    assert (back["page"], back["turn"], back["box"][1]) == (grid["page"], 180, pytest.approx(grid["box"][1] + 56))


def test_mono_has_no_color(small):
    kit = small("default", "printer.ink=mono")
    assert kit.report.proven
    for path in kit.files(".pdf"):
        image = kit.page(f"print/{path.name}", 1).render(scale=0.7).to_numpy()
        assert (image[..., 0] == image[..., 2]).all(), path


def test_print_shop_pages_have_one_card_with_bleed(small):
    kit = small("print-shop")
    assert kit.report.proven
    for kind in ("verification", "criteria"):
        parts = kit.parts(kind)
        assert [part["page"] for part in parts] == list(range(1, len(parts) + 1))
        page = kit.page(parts[1]["file"], 2)
        x, y, width, height = parts[1]["box"]
        trim = np.array(page.get_trimbox()) / POINTS
        bleed = np.array(page.get_bleedbox()) / POINTS
        assert (trim[0], *(trim[2:] - trim[:2])) == pytest.approx((x, width, height), abs=0.01)
        assert trim - bleed == pytest.approx([3, 3, -3, -3], abs=0.01)
        around = kit.pixels(parts[1] | {"box": [x - 3, y - 3, width + 6, height + 6], "turn": 0})
        bleeds = min(around[2:25].mean(), around[-25:-2].mean()) < 235
        assert bleeds == (kind == "verification")  # a criteria card is white at its edge, so any trim suits it


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [("paper=a3",), ("paper=[200, 330]", "printer.margin=[17, 3, 12, 0]"), ("printer.sides=fold", "paper=legal")],
)
def test_other_papers_and_margins(built, settings):
    assert built("default", *settings).report.lookups == 11_875


def test_paper_that_is_too_small_names_the_part_and_the_remedy(write, tmp_path):
    message = refusal(printkit.build, write("paper: a5"), tmp_path / "kit")
    assert "layout.yaml, line 1: The printable 135 × 197 mm" in message
    assert "Machine tile" in message
    assert "tile.print" in message
    assert not (tmp_path / "kit").exists()


def test_reprint_gives_the_same_cards_from_the_manifest_alone(built, tmp_path):
    kit = built("scrambled", "grid.seed=9")
    (tmp_path / "only").mkdir()
    (tmp_path / "only/manifest.json").write_bytes((kit / "manifest.json").read_bytes())
    printkit.reprint([577, 14], tmp_path / "only/lost.pdf", kit=tmp_path / "only")
    again = Kit(tmp_path / "only")
    assert "447" in again.text("lost.pdf", 2)
    assert "Which digit is the smallest?" in again.text("lost.pdf", 3)
    old = kit.pixels(next(part for part in kit.parts("verification", side="grid") if 577 in part["numbers"]))
    new = again.pixels({"file": "lost.pdf", "page": 1, "box": [40, 121.4, 130, 48], "turn": 0})
    cells = [(slice(y - 20, y + 20), slice(x - 15, x + 15)) for y in range(165, 410, 60) for x in (85, 131, 661, 1237)]
    assert [(old[cell][:14, :11] < 128).any() for cell in cells] == [
        (new[cell][:14, :11] < 128).any() for cell in cells
    ]
    assert "no card with the number 999" in refusal(printkit.reprint, [999], tmp_path / "x.pdf", kit=kit.folder)
    assert "part of a kit" in refusal(printkit.reprint, [14], kit / "print/criteria-cards.pdf", kit=kit.folder)


def test_kits_that_dont_stack_show_different_keys(small, built):
    keys = []
    for kit in (small(), built("letter"), small("scrambled"), built("scrambled", "grid.seed=9")):
        parts = [*kit.parts("verification")[::10], kit.punch("circle", 2, ".pdf"), *kit.parts("proof")]
        (key,) = {
            re.search(r"\b[B-Z]{4}\b", kit.text(part["file"], part["page"], part["box"])).group() for part in parts
        }
        keys.append(key)
    assert keys[0] == keys[1]
    assert len(set(keys)) == 3


def test_scrambled_keeps_the_tolerance(small):
    assert small("scrambled").report.tolerance == small().report.tolerance


def test_backs_in_reverse_order(small):
    kit = small("default", "printer.sides=manual", "printer.back_order=reverse")
    assert kit.report.proven
    assert "sheet 3 of 3" in kit.text("print/verification-cards-backs.pdf", 1)
    (back,) = (part for part in kit.parts("verification", side="back") if part["numbers"][0] == 201)
    assert (back["page"], kit.text(back["file"], 3, back["box"]).count("798")) == (3, 1)
    assert "starts with the last sheet" in (kit / "index.html").read_text("utf-8")


def test_a_letter_marker_has_prongs_that_cover_no_mark(kit):
    part = kit.parts("letter-marker")[0]
    slit = (kit.pixels(part)[:-5, 90:97] < 200).any(axis=1)
    length = np.argmin(slit[::-1]) / 10 + 0.5
    assert 8 < length < 16.5 - 4.4 / 2


def test_the_trays_pockets_rise_by_the_height_of_a_numeral(kit):
    heights = sorted(part["pose"]["origin"][2] for part in kit.parts("tray", piece="floor"))
    assert np.diff(heights) == pytest.approx([10] * 4)
    assert len(kit.parts("tray", piece="pocket")) == 5
