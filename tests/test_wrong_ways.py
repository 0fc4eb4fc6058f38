"""Every wrong way of stacking announces itself, and the containers hold the cards that the kit has."""

import itertools
import re
import shutil

import numpy as np
import pytest
import shapely
from kits import DIGITS, POINTS, SMALL, cli, paint, refusal, white, within
from shapely import affinity

import printkit
from printkit.art.grid import CardGrid
from printkit.draw.geometry import Contour

WRONG_WAYS = [(-1, 1), (1, -1), (-1, -1)]
FORMS = {
    "holes": ("default",),
    "tabs": ("by-hand", "cutter.formats=svg"),
    "slots": ("home", "cutter.formats=svg"),
    "tight": ("default", "grid.offset=2.69", "card.key_corner=11", "grid.first_row=auto", "card.size=[130, 45.5]"),
}


def ink_beside(kit, outline):
    """In mm², of what shows of a Verification card around a punch card."""
    image = kit.pixels(kit.parts("verification", side="grid")[0], per_mm=10)[4:-4, 4:-4]
    ys, xs = np.nonzero(image < 80)
    return (~shapely.contains_xy(outline, (xs + 4.5) / 10, (ys + 4.5) / 10)).sum() / 100


def test_only_a_misplaced_clipped_corner_uncovers_a_stop_sign(small):
    kit = small()
    outline = kit.cuts(kit.punch("triangle", 1))[-1]
    assert ink_beside(kit, outline) == 0
    for across, down in WRONG_WAYS:
        assert ink_beside(kit, affinity.scale(outline, across, down, origin=(65, 24))) > 5


def test_the_proof_says_which_defenses_a_kit_has(small):
    report = small().report
    assert (report.defenses, report.mirrored, report.notes) == (
        ["corner", "stop-signs", "offset", "cradle-key"],
        pytest.approx(0.22, abs=0.02),
        [],
    )
    assert "stop signs on every card; an off-center grid; a keyed cradle" in cli("verify", small().folder).stdout


@pytest.mark.parametrize("layout", ["default", "scrambled", "home", "by-hand", "print-shop"])
def test_no_built_in_layout_shows_a_clean_mark_when_mirrored_or_turned(small, layout):
    report = small(layout).report
    assert max(report.mirrored, report.upside_down) < 0.25
    assert {"corner", "offset"} <= set(report.defenses)


def test_a_centered_grid_has_another_key_and_shows_the_mirrored_mark(small):
    kit = small("default", "grid.offset=0")
    assert ("offset" in kit.report.defenses, kit.report.mirrored) == (False, 1)
    keys = [re.search(r"\b[B-Z]{4}\b", each.text("print/punch-cards.pdf", 1))[0] for each in (kit, small())]
    assert keys == ["VHVH", "HFZS"]


def test_a_stored_layout_with_no_room_for_the_offset_still_builds(small):
    kit = small("default", "card.size=[125, 48]")
    assert (kit.report.proven, kit.result.warnings, kit.manifest["layout"]["grid"]["offset"]) == (True, (), 0.2)


def red_of(kit, side):
    """The places of a Verification card's solid red pixels near its corners, in millimeters."""
    part = kit.parts("verification", side=side)[0]
    image = kit.pixels(part, per_mm=10, color=True).astype(int)
    is_red = (image[..., 0] > 180) & (image[..., 1:] < 90).all(axis=2)
    ys, xs = np.nonzero(is_red)
    width = image.shape[1] / 10
    return shapely.MultiPoint([(x, y) for x, y in zip((xs + 0.5) / 10, (ys + 0.5) / 10) if min(x, width - x) < 12])


@pytest.mark.parametrize("form", FORMS)
def test_the_colored_corner_shows_for_a_right_stack_and_for_no_other(small, form):
    kit = small(*FORMS[form])
    width, height = kit.manifest["layout"]["card"]["size"]
    red = red_of(kit, "grid").convex_hull
    assert (red.area > 6, red_of(kit, "back").is_empty, "corner" in kit.report.defenses) == (True, True, True)
    for digit, value in itertools.product(DIGITS, range(1, 6)):
        *holes, outline = kit.cuts(kit.parts("punch", ".svg", digit=digit, value=value)[0])
        card = outline.difference(shapely.union_all(holes))
        assert not card.intersects(red)
        for across, down in WRONG_WAYS:
            assert affinity.scale(card, across, down, origin=(width / 2, height / 2)).contains(red), (digit, value)


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["default", "by-hand"])
@pytest.mark.parametrize("stock", ["punch.film=true", "cutter.profile=3d-printer"])
def test_film_and_plastic_cover_it_too(small, layout, stock):
    assert "corner" in small(layout, stock).report.defenses


def test_tabs_that_leave_a_corner_open_fail(tmp_path, monkeypatch):
    real = CardGrid.outline

    def without_the_post(grid, digit):
        corners = real(grid, digit).corners
        return Contour((*corners[:-4], (170, 11, 0), *corners[-2:])) if digit < 2 else real(grid, digit)

    monkeypatch.setattr(CardGrid, "outline", without_the_post)
    with pytest.raises(printkit.ProofError, match="square 1: flipped sideways, it still leaves the colored corner"):
        printkit.build("by-hand", tmp_path, only=["punch", "verification"], settings=SMALL)


def test_a_card_without_its_colored_corner_or_with_one_on_its_back_fails(own_kit):
    grid, back = (own_kit.parts("verification", side=side)[0] for side in ("grid", "back"))
    paint(own_kit, back["file"], back["page"], f"0.78 0.27 0.17 rg {back['box'][0]} {back['box'][1]} 7 7 re f")
    assert "its back has a colored corner too" in own_kit.failures()
    x, y, width, _ = grid["box"]
    paint(own_kit, grid["file"], grid["page"], white(x + width - 6.6, y + 0.4, 6.2, 6.2))
    assert "card 201: a right stack shows no colored corner" in own_kit.failures()


# Checking the finished cards


def letters_on(kit, part):
    return set(re.findall(r"\b[G-Z]{2}\b", kit.text(part["file"], part["page"], part["box"])))


def test_each_card_has_its_own_letters_on_both_sides(kit):
    grids, backs = (
        {part["numbers"][0]: letters_on(kit, part) for part in kit.parts("verification", side=side)}
        for side in ("grid", "back")
    )
    assert grids == backs
    assert len(set.union(*grids.values())) == len(grids) == 95


def test_letters_that_differ_fail(own_kit):
    own_kit.parts("verification", side="grid")[0]["letters"] = "ZZ"
    own_kit.save_manifest()
    assert "card 201: its two sides don't both bear the letters ZZ" in own_kit.failures()


def codes_on_the_proof_card(kit):
    """Each code's bounds on the card, from its figures' own."""
    (part,) = kit.parts("proof", side="grid")
    page = kit.page(part["file"], part["page"])
    text = page.get_textpage()
    for found in re.finditer(r"\b[1-5]{3}\b", text.get_text_range()):
        boxes = np.array([text.get_charbox(index) for index in range(*found.span())]) / POINTS
        top = page.get_height() / POINTS
        box = shapely.box(boxes[:, 0].min(), top - boxes[:, 3].max(), boxes[:, 2].max(), top - boxes[:, 1].min())
        for own in within([box], part):
            yield found[0], own


@pytest.mark.parametrize("layout", [FORMS["holes"], FORMS["tabs"], ("scrambled",)], ids=lambda each: each[0])
def test_the_last_step_passes_every_sound_punch_card_and_no_faulty_one(small, layout):
    kit = small(*layout)
    codes = dict(codes_on_the_proof_card(kit))

    def passes(holes, place, value):
        opening = shapely.union_all(holes)
        seen = [code for code, box in codes.items() if opening.intersects(box)]
        return len(seen) == 25 and all(opening.contains(codes[code]) and code[place] == str(value) for code in seen)

    for (place, digit), value in itertools.product(enumerate(DIGITS), range(1, 6)):
        cuts = kit.cuts(kit.parts("punch", ".svg", digit=digit, value=value)[0])[:-1]
        holes = [cut for cut in cuts if cut.intersects(shapely.union_all(list(codes.values())))]
        stray = next(box for code, box in codes.items() if code[place] != str(value)).centroid.buffer(0.5)
        moved = affinity.translate(holes[0], 1.2, 0)
        assert passes(holes, place, value)
        assert not passes(holes, place, value % 5 + 1)
        assert not any(passes(each, place, value) for each in (holes[1:], [*holes, stray], [moved, *holes[1:]]))
    page = (kit / "index.html").read_text("utf-8")
    assert re.findall(r'<section id="([\w-]+)" class="chapter"', page)[-1] == "check"
    assert ("Count them as you read" in page) == (layout[0] == "scrambled")


@pytest.mark.parametrize(("right", "down"), [(0, 0), (0, 1), (1, 1)])
@pytest.mark.slow
def test_a_missing_stop_sign_fails(own_kit, right, down):
    part = own_kit.parts("verification", side="grid")[0]
    x, y, width, height = part["box"]
    assert part["turn"] == 90  # so the colored corner is at the top right
    paint(own_kit, part["file"], 1, white(x + 0.2 + right * (width - 4.4), y + 0.2 + down * (height - 4.4), 4, 4))
    assert re.fullmatch(r".*card 201: a stack that is [\w ]+ uncovers no stop sign on it.", own_kit.failures())


def test_a_cradle_whose_key_stands_elsewhere_fails(own_kit):
    (key,) = own_kit.parts("cradle", piece="key")
    key["pose"]["origin"][0] -= 5
    own_kit.save_manifest()
    assert "its key lets in a stack that is turned" in own_kit.failures()


def test_a_paper_cradle_without_its_key_fails(own_kit):
    with own_kit.editing("print/cradle.pdf") as pdf:
        stream = pdf.pages[0].Contents.read_bytes().decode("latin-1")
        stream, count = re.subn(r"\[\] 0 d [\d. ]+ m [\d. ]+ l [\d. ]+ l S", "", stream)
        pdf.pages[0].Contents = pdf.make_stream(stream.encode("latin-1"))
    assert count == 1
    assert "print/cradle.pdf, cradle: its key lets in a stack" in own_kit.failures()


@pytest.mark.parametrize(
    ("part", "change", "remedy"),
    [
        ("punch", "cutter.material=plywood", "--only tray"),
        ("punch", "punch.sets=20", "--only tray"),
        ("punch", "cutter.thickness=0.6", "--only cradle"),
    ],
)
@pytest.mark.slow
def test_only_refuses_to_keep_a_container_that_no_longer_fits(own_kit, part, change, remedy):
    settings = [*SMALL, "punch.sets=3", change]
    assert remedy in refusal(printkit.build, output=own_kit.folder, only=[part], settings=settings)


def test_only_refuses_to_keep_a_box_too_small_for_folded_cards(kit, tmp_path):
    folder = shutil.copytree(kit.folder, tmp_path / "kit")
    message = refusal(printkit.build, output=folder, only=["verification"], settings=["printer.sides=fold"])
    assert "--only card-box" in message


def test_the_proof_measures_the_cards_as_they_were_made(own_kit):
    failing = ["cut/tray-1.svg", "print/tray.pdf", "cut/cradle-1.svg", "print/cradle.pdf"]
    manifest = own_kit.manifest
    for document in manifest["documents"].values():
        if document["job"] in ("punch", "verification"):
            document["settings"] = {"cutter": manifest["layout"]["cutter"] | {"thickness": 4}}
    own_kit.save_manifest()
    assert sorted({each.file for each in printkit.verify_kit(own_kit.folder).failures}) == sorted(failing)
