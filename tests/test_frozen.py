"""What printed boxes and stored files depend on. If one of these fails, mend the code: never the data.

format-1/kit.zip was built from the layout and deck beside it, and format-1/printed.json records that release's cards.
"""

import json
import re
import zipfile
from dataclasses import asdict
from pathlib import Path

import pytest
import shapely
import yaml
from kits import DIGITS, ROOT, Kit, snapshot

import printkit
from printkit.box.loader import load_project
from printkit.box.plan import plan_for
from printkit.game.codes import code_name
from printkit.puzzles import booklets, ids
from printkit.puzzles.puzzle import card_numbers
from printkit.puzzles.rating import grade_of
from printkit.text import Language

DATA = Path(__file__).parent / "format-1"
PRINTED = json.loads((DATA / "printed.json").read_text())


def without_bridges(cuts):
    """The recorded triangle cards have one slot along their row, where today's have bridges in it."""
    slots = [cut for cut in cuts[:-1] if cut.length > 55 and cut.bounds[3] - cut.bounds[1] < 6]
    return [cut for cut in cuts if cut not in slots] + ([shapely.union_all(slots)] if slots else [])


def holes_of(kit):
    """The bounds of each design's cuts, as drawn."""
    cuts = {f"{digit} {value}": kit.cuts(kit.punch(digit, value)) for digit in DIGITS for value in range(1, 6)}
    cuts = {name: without_bridges(each) for name, each in cuts.items()}
    return {name: sorted([round(side, 2) + 0 for side in cut.bounds] for cut in each) for name, each in cuts.items()}


def key_of(kit):
    part = kit.parts("verification")[0]
    return re.search(r"\b[B-Z]{4}\b", kit.text(part["file"], part["page"], part["box"])).group()


@pytest.mark.parametrize("layout", ["default", "scrambled", "home"])
def test_holes_and_keys_stay_where_they_were(small, layout):
    kit = small(layout, "grid.offset=0", *["cutter.formats=svg"] * (layout == "home"))
    assert {"key": key_of(kit), "holes": holes_of(kit)} == PRINTED[layout]


def test_card_numbers_keep_their_truth_tables():
    catalog = load_project(deck="night-shift").catalog
    assert {" ".join(map(str, card.numbers)): f"{card.rule.table:x}" for card in catalog.verification_cards} == PRINTED[
        "verification"
    ]
    options = {
        str(card.number): [each.verification and each.verification.number for each in card.options]
        for card in catalog.cards
    }
    assert options == PRINTED["criteria"]


@pytest.mark.parametrize("entry", PRINTED["puzzles"], ids=lambda entry: entry["id"])
def test_ids_keep_their_puzzles(entry):
    puzzle = ids.decode(entry["id"], load_project(deck="night-shift").catalog)
    assert json.dumps([code_name(puzzle.code), card_numbers(puzzle.face_up), puzzle.numbers]) == json.dumps(
        [entry[key] for key in ("code", "cards", "numbers")]
    )


def test_the_ids_that_a_seed_once_dealt_still_open():
    assert [printkit.show_puzzle(each).id for each in PRINTED["seeded"]] == PRINTED["seeded"]


def test_a_format_1_kit_verifies_reprints_and_is_built_again_to_fit(tmp_path):
    zipfile.ZipFile(DATA / "kit.zip").extractall(tmp_path / "old")
    old = Kit(tmp_path / "old")
    report = printkit.verify_kit(tmp_path / "old")
    assert (report.ok, report.lookups, report.defenses) == (True, 8 * 125, [])
    (note,) = report.notes
    assert "no stop signs, as in the first release" in note
    printkit.reprint([60412], old / "lost.pdf", kit=old.folder)
    assert "52817" in old.text("lost.pdf", 2)
    new = Kit(
        printkit.build(
            DATA / "layout.yaml", tmp_path / "new", only=["punch", "verification"], settings=["grid.offset=0"]
        ).folder
    )
    assert (holes_of(new), key_of(new), new.manifest["layout"]["decks"]) == (
        holes_of(old),
        key_of(old),
        old.manifest["layout"]["decks"],
    )
    # New Verification cards, proven on the old box's punch cards.
    again = printkit.build(DATA / "layout.yaml", old.folder, only=["verification"]).report
    assert (again.lookups, again.defenses) == (8 * 125, ["corner", "stop-signs"])


@pytest.fixture
def released(tmp_path):
    """Unpacks the frozen kits as their owner has them: the top-up names the starter as ../output."""
    for name, folder in (("starter", "output"), ("top-up", "top-up"), ("retail", "retail")):
        zipfile.ZipFile(DATA.with_name("release-2581225") / f"{name}.zip").extractall(tmp_path / folder)
    return tmp_path


@pytest.mark.parametrize("folder", ["output", "top-up", "retail"])
def test_a_released_kit_verifies_and_reprints(released, folder):
    kit = Kit(released / folder)
    report = printkit.verify_kit(kit.folder)
    assert (report.proven, report.puzzles, report.is_model) == (True, len(kit.manifest["puzzles"]), folder == "retail")
    card = kit.parts("verification")[0]
    printkit.reprint(card["numbers"][:1], kit / "lost.pdf", kit=kit.folder)
    assert str(card["numbers"][-1]) in Kit.text_of(kit / "lost.pdf")
    puzzle = kit.manifest["puzzles"][0]
    assert list(printkit.show_puzzle(puzzle["id"], layout=kit.folder).numbers) == puzzle["numbers"]


@pytest.mark.parametrize("dump", [json.dumps, yaml.safe_dump])
def test_a_builds_routes_can_be_saved_as_plain_data(dump, tmp_path):
    route = printkit.build("starter", tmp_path, only=["start-here"], verify=False).routes[0]
    saved = yaml.safe_load(dump(asdict(route) | {"title": route.title, "effort": str(route.needed)}))
    assert saved["title"] == "By hand"
    assert saved["needed"]["supplies"][0]["stock"] == "opaque card"
    assert saved["effort"].startswith("2 sheets")


def test_a_released_starter_gets_the_same_top_up(released):
    result = printkit.build("top-up", released / "new", settings={"expansion_of": str(released / "output")})

    def cards(kit):
        return [(part.get("number"), part.get("numbers")) for part in kit.parts("criteria") + kit.parts("verification")]

    assert result.report.lookups == 95 * 125
    assert cards(Kit(result.folder)) == cards(Kit(released / "top-up"))


@pytest.fixture
def latest(tmp_path):
    """Unpacks the kits of eb01585. The addition names the starter as ../output."""
    for name in ("starter", "addition", "film", "plastic"):
        folder = tmp_path / ("output" if name == "starter" else name)
        zipfile.ZipFile(DATA.with_name("release-eb01585") / f"{name}.zip").extractall(folder)
    return tmp_path


def ids_of(kit):
    return [puzzle["id"] for puzzle in kit.manifest["puzzles"]]


@pytest.mark.parametrize("folder", ["output", "addition", "film", "plastic"])
def test_a_format_1_kit_is_proven_and_gets_spares_and_stays_as_it_is(latest, folder):
    kit = Kit(latest / folder)
    before = snapshot(kit.folder)
    assert (kit.manifest["format"], printkit.verify_kit(kit.folder).proven) == (1, True)
    steps = []
    number = kit.parts("verification")[0]["numbers"][0]
    printkit.reprint(["triangle-1", number], latest / "lost.pdf", kit=kit.folder, tell=steps.append)
    assert steps[-1] == Language().words["spare_proven"]
    assert snapshot(kit.folder) == before


@pytest.mark.parametrize(
    ("folder", "file", "fields"),
    [
        ("film", "print/punch-cards.pdf", {"role": "pages", "material": "film"}),
        ("plastic", "cut/punch-cards-1.3mf", {"role": "cuts", "material": "pla", "thickness": 0.6, "kerf": 0.2}),
        ("addition", "print/criteria-cards.pdf", {"role": "pages"}),
    ],
)
def test_a_format_1_kit_that_is_mended_keeps_its_puzzles_and_its_files_in_format_2(latest, folder, file, fields):
    old = Kit(latest / folder)
    before = (old / file).read_bytes()
    assert printkit.build(kit=old.folder, only=["booklet"]).report.proven
    new = Kit(old.folder)
    assert (new.manifest["format"], ids_of(new), (new / file).read_bytes()) == (2, ids_of(old), before)
    assert fields.items() <= new.manifest["documents"][file].items()
    assert new.manifest["scope"] == ("expansion" if folder == "addition" else "box")


def test_a_released_starter_takes_punch_cards_that_cover_the_corner(latest):
    assert any("still leave the colored corner" in note for note in printkit.verify_kit(latest / "output").notes)
    report = printkit.build(kit=latest / "output", only=["punch", "verification"]).report
    assert (report.defenses, report.notes) == (["corner", "stop-signs", "offset"], [])


def test_a_format_1_kits_own_language_serves_its_additions(latest):
    theirs = Kit(latest / "film").manifest["layout"]["text"]
    more = Kit(printkit.build("more-note-sheets", latest / "more", kit=latest / "film", verify=False).folder)
    assert theirs["note_sheets"] != Language().words["note_sheets"]
    assert theirs["note_sheets"] in more.text("print/note-sheets.pdf")


def test_the_starter_has_the_released_cards_and_all_but_one_of_its_puzzles(latest):
    plan = plan_for(load_project("starter"))
    old = Kit(latest / "output")
    assert len(set(plan.puzzles().ids) & set(ids_of(old))) == 19
    assert [card.number for card in plan.criteria] == [part["number"] for part in old.parts("criteria")]
    assert [list(card.numbers) for card in plan.verification] == [
        part["numbers"] for part in old.parts("verification", side="grid")
    ]


@pytest.mark.parametrize("layout", ["default", "starter", "top-up", "night-shift", "more-puzzles"])
def test_a_built_in_booklet_is_stored_and_not_dealt(latest, layout, monkeypatch):
    monkeypatch.chdir(latest)
    monkeypatch.setattr(booklets, "Dealer", None)
    settings = ["booklet.seed=3"] if layout == "more-puzzles" else []  # which the released layout had
    assert len(plan_for(load_project(layout, settings)).puzzles().puzzles) >= 20


def test_the_stored_grades_are_those_of_the_puzzles():
    catalog = load_project(deck="night-shift").catalog
    for booklet in yaml.safe_load((ROOT / "layouts/presets/booklets.yaml").read_bytes())["booklets"].values():
        assert {each: list(grade_of(ids.decode(each, catalog))) for each in booklet} == booklet
