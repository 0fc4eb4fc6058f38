"""An owner has one box. What they add goes into it, and nothing of it is lost."""

import errno
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import unquote

import pytest
from kits import SMALL, TINY_DECK, Kit, cli, refusal, run, snapshot, zip_of

import printkit
from printkit.box.play_data import read_play_data
from printkit.kit import saving

BOOKLET = "print/puzzle-booklet.pdf"
FEW = ["booklet.easy=0", "booklet.standard=2", "booklet.hard=0", "booklet.verifiers=[4]"]
PAGES = {"index.html", "play.html", "manifest.json"}


def add(name, box, *settings, **options):
    return Kit(printkit.build(name, kit=box, settings=[*FEW, *settings], **{"verify": False} | options).folder)


def numbers_of(*kits):
    return [puzzle["number"] for kit in kits for puzzle in kit.manifest["puzzles"]]


def ids_of(kit):
    return {puzzle["id"] for puzzle in kit.manifest["puzzles"]}


def on_the_play_page(folder):
    data = read_play_data((folder / "play.html").read_bytes())
    puzzles = [number for booklet in data.booklets for chapter in booklet.chapters for number in chapter.puzzles]
    return {card.number for card in data.cards}, puzzles


def links_in(page):
    targets = re.findall(r'(?:href|src)="([^"#][^"]*)"', page.read_text("utf-8").split("<script>")[0])
    return {(page.parent / unquote(each)).resolve() for each in targets if not each.startswith("data:")}


@pytest.fixture(scope="module")
def grown(small, tmp_path_factory):
    """A small box with a deck, and then more puzzles."""
    folder = shutil.copytree(small().folder, tmp_path_factory.mktemp("grown") / "box")
    deck = folder.parent / "My Deck.yaml"
    deck.write_text(TINY_DECK.replace("101", "150").replace("102", "151"))
    add(deck, folder, verify=True)
    add("more-puzzles", folder, "booklet.seed=4")
    return folder


@pytest.fixture
def box(grown, tmp_path):
    return shutil.copytree(grown, tmp_path / "box")


def kits_of(box):
    return [Kit(box), *(Kit(box / "additions" / name) for name in Kit(box).manifest["additions"])]


def test_additions_lie_side_by_side_and_the_box_stands_for_all(small, box, tmp_path):
    first, deck, more = kits_of(box)
    assert [each.folder.name for each in (deck, more)] == ["my-deck", "more-puzzles"]
    before, after = snapshot(small().folder), snapshot(box)
    assert {name for name in before if before[name] != after[name]} == PAGES
    assert [name for name in after if name.endswith("play.html")] == ["play.html"]
    numbers = numbers_of(first, deck, more)
    assert numbers == list(range(1, len(numbers) + 1)) == on_the_play_page(box)[1]
    assert {150, 151} <= on_the_play_page(box)[0]
    report = printkit.verify_kit(box)
    assert (report.proven, report.puzzles, report.notes) == (True, len(numbers), [])
    for name in (box, deck.folder, zip_of(box, tmp_path / "box.zip", "My box/")):
        assert printkit.show_puzzle(numbers[-1], kit=name).id == more.manifest["puzzles"][-1]["id"]
    card = deck.parts("verification")[0]["numbers"][0]
    assert "are proven" in cli("reprint", card, "-o", tmp_path / "spare.pdf", cwd=deck.folder).stdout
    result = cli("build", "more-note-sheets", "--no-verify", cwd=more.folder)
    assert (result.returncode, len(kits_of(box)), list(box.glob("additions/*/additions"))) == (0, 4, [])


def test_the_index_says_what_is_new_and_what_the_box_holds(grown):
    first, deck, more = kits_of(grown)
    page = (grown / "index.html").read_text("utf-8")
    new, rest = page.split('<section id="new">')[1].split("</section>", 1)
    assert ("additions/more-puzzles/print/puzzle-booklet.pdf" in new, "my-deck" in new) == (True, False)
    assert f"{len(numbers_of(first, deck, more))} puzzles" in rest
    assert {(kit / "index.html").resolve() for kit in (deck, more)} <= links_in(grown / "index.html")
    for kit in (first, deck, more):
        assert all(each.is_file() for each in links_in(kit / "index.html"))
        assert {each.resolve() for each in kit.files("")} <= links_in(kit / "index.html")


def test_an_addition_alone_still_stands_for_all_before_it(grown, tmp_path):
    alone = shutil.copytree(grown / "additions/more-puzzles", tmp_path / "alone")
    assert printkit.verify_kit(alone).proven
    assert printkit.list_criteria(kit=alone) == printkit.list_criteria(kit=grown)


def test_a_damaged_addition_fails_the_box_by_its_own_name(box):
    (box / "additions/my-deck/print/criteria-cards.pdf").write_text("")
    assert [each.file for each in printkit.verify_kit(box).failures] == ["additions/my-deck/print/criteria-cards.pdf"]
    (box / "additions/more-puzzles/manifest.json").unlink()
    assert "printkit remove more-puzzles" in refusal(printkit.list_criteria, kit=box)


def test_an_addition_is_taken_out_unless_a_later_one_needs_it(small, box):
    whole = snapshot(box)
    assert 150 in {card for puzzle in kits_of(box)[2].manifest["puzzles"] for card in puzzle["cards"]}
    assert "take that one out first" in refusal(printkit.remove_addition, "my-deck", kit=box)
    assert "It has: my-deck, more-puzzles" in refusal(printkit.remove_addition, "top-up", kit=box)
    assert snapshot(box) == whole
    kept = printkit.remove_addition(box / "additions/more-puzzles")
    assert len(zipfile.ZipFile(kept).namelist()) == len(whole)
    shutil.rmtree(box / "additions/my-deck")  # as an owner may do instead
    report = printkit.verify_kit(box)
    assert report.proven and "printkit remove my-deck" in report.notes[0]
    assert cli("remove", "my-deck", cwd=box).stdout == "Took out my-deck.\n"
    assert (printkit.verify_kit(box).notes, on_the_play_page(box)) == ([], on_the_play_page(small().folder))
    assert not (box / "additions").exists()


def test_with_a_folder_of_its_own_the_box_is_left_as_it_is(box, tmp_path):
    before = snapshot(box)
    more = Kit(printkit.build("more-puzzles", tmp_path / "more", kit=box, settings=FEW).folder)
    assert (snapshot(box), numbers_of(more)[0]) == (before, numbers_of(*kits_of(box))[-1] + 1)
    for inside in ("additions", "additions/my-deck", "additions/new"):
        assert "among a box's additions" in refusal(printkit.build, output=box / inside, settings=SMALL)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["2581225/starter", "2581225/top-up", "2581225/retail", "eb01585/addition"])
def test_a_released_kit_takes_additions(tmp_path, name):
    zipfile.ZipFile(Path(__file__).parent / f"release-{name}.zip").extractall(tmp_path)
    old = Kit(tmp_path)
    before = snapshot(tmp_path)
    add("more-puzzles", tmp_path, verify=True)
    assert {name for name in before if before[name] != snapshot(tmp_path)[name]} <= PAGES
    assert Kit(tmp_path).manifest["layout"] == old.manifest["layout"]
    assert printkit.verify_kit(tmp_path).proven
    assert all(each.is_file() for each in links_in(tmp_path / "index.html"))


# Nothing is lost


def additions_in(box):
    return snapshot(box / "additions")


def test_a_rebuild_keeps_the_additions(box):
    before = additions_in(box)
    puzzles = on_the_play_page(box)
    assert printkit.build(output=box, settings=[*SMALL, "paper=letter"], verify=False).warnings == ()
    printkit.build(kit=box, only=["criteria"], verify=False)
    (box / "manifest.json").write_text("{")
    printkit.build(output=box, settings=SMALL, verify=False)
    printkit.build("more-puzzles", kit=box, only=["booklet"], settings=FEW, verify=False)
    printkit.build(kit=box / "additions/my-deck", only=["criteria"], verify=False)
    assert (additions_in(box).keys(), on_the_play_page(box)) == (before.keys(), puzzles)
    assert all(additions_in(box)[name] == before[name] for name in before if name.endswith(".pdf"))
    assert printkit.verify_kit(box).proven


def test_another_box_sets_all_of_the_old_one_aside(box, tmp_path):
    before = snapshot(box)
    (warning,) = printkit.build("scrambled", box, settings=SMALL, verify=False).warnings
    (kept,) = box.glob("set-aside/*")
    zipfile.ZipFile(kept).extractall(tmp_path / "old")
    assert (snapshot(tmp_path / "old"), str(kept) in warning.remedy) == (before, True)
    assert not (box / "additions").exists()


@pytest.mark.parametrize("second", ["more-puzzles", "more-note-sheets", "default"])
def test_an_addition_with_a_folder_of_its_own_gives_way_only_to_its_rebuild(small, tmp_path, second):
    first = add("more-puzzles", small().folder, "booklet.seed=1", output=tmp_path)
    add("more-puzzles", small().folder, "booklet.seed=1", "paper=letter", output=tmp_path)
    assert not (tmp_path / "set-aside").exists()
    if second == "default":
        printkit.build(output=tmp_path, settings=SMALL, verify=False)
    else:
        add(second, small().folder, output=tmp_path)
    (kept,) = tmp_path.glob("set-aside/*")
    assert printkit.show_puzzle(numbers_of(first)[0], kit=kept).id in ids_of(first)


def test_no_command_replaces_a_kits_zip(small, write, tmp_path):
    path = shutil.copy(Path(__file__).parent / "release-eb01585/starter.zip", tmp_path)
    with zipfile.ZipFile(path, "a") as archive:
        archive.comment = b"made with printkit"  # as the setup page's have it
    deck = write(TINY_DECK, "deck.yaml")
    assert "is a kit's zip" in refusal(printkit.pack_deck, deck, path)
    assert printkit.pack_deck(deck, tmp_path / "deck.zip") == printkit.pack_deck(deck, tmp_path / "deck.zip")


@pytest.mark.parametrize(("step", "calls"), [("write_durably", 2), ("_move", 1), ("_move", 5), ("_move", 7)])
def test_a_full_disk_leaves_the_box_whole(box, monkeypatch, step, calls):
    before = snapshot(box)
    real = getattr(saving, step)
    made = []

    def failing(*arguments):
        made.append(arguments)
        if len(made) == calls + 1:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(*arguments)

    monkeypatch.setattr(saving, step, failing)
    assert "still whole" in refusal(add, "more-note-sheets", box)
    assert (snapshot(box), len(list(box.glob("additions/*")))) == (before, 2)


KILLED = """
import os, sys, printkit
from printkit.kit import saving
real, made = saving._move, []
def move(*arguments):
    made.append(1)
    os._exit(9) if len(made) == 7 else real(*arguments)
saving._move = move
printkit.build("more-note-sheets", kit=sys.argv[1], verify=False)
"""


def test_after_a_kill_any_command_finds_the_box_whole(box):
    before = snapshot(box)
    assert run(sys.executable, "-c", KILLED, box).returncode == 9
    assert cli("puzzle", "show", "1", cwd=box).returncode == 0
    assert snapshot(box) == before


@pytest.mark.slow
def test_two_additions_at_once_both_arrive(own_kit):
    command = [sys.executable, "-m", "printkit", "build", "more-puzzles", "--kit", own_kit.folder]
    command += [part for setting in FEW for part in ("--set", setting)]
    assert [each.wait(120) for each in [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in "ab"]] == [0, 0]
    assert numbers_of(*kits_of(own_kit.folder)) == list(range(1, len(numbers_of(own_kit)) + 5))
    assert printkit.verify_kit(own_kit.folder).proven


def test_a_record_whose_sizes_are_not_the_cards_fails(own_kit):
    own_kit.manifest["layout"]["grid"]["pitch"][0] = 4.5
    own_kit.save_manifest()
    assert "no spare would fit" in own_kit.failures()


@pytest.mark.parametrize("is_recorded", [True, False], ids=["new", "released"])
def test_a_booklet_that_has_lost_a_page_of_rules_fails(own_kit, is_recorded):
    with own_kit.editing("print/rulebook.pdf") as pdf:
        if is_recorded:
            stream = pdf.pages[2].Contents.read_bytes()
            pdf.pages[2].Contents = pdf.make_stream(re.sub(rb"(?s)BT .*? ET", b"", stream, count=30))
        else:
            pdf.pages[2].Contents = pdf.pages[1].Contents
            pdf.pages[2].Resources = pdf.pages[1].Resources
    if not is_recorded:
        for page in own_kit.manifest["documents"]["print/rulebook.pdf"]["pages"]:
            del page["letters"]
        own_kit.save_manifest()
    assert "some of the booklet is lost" in own_kit.failures()


# More puzzles


def rows_of(kit):
    cells = (kit.text(BOOKLET, each["page"], each["fields"]["answer"]) for each in kit.manifest["puzzles"])
    return {row for each in cells for row in re.findall(r"\d+", each)}


def test_each_batch_from_one_record_is_new_and_no_cell_is_in_anothers_table(built, tmp_path):
    whole = built().folder
    one, other = (add("more-puzzles", whole, output=tmp_path / name) for name in "ab")
    assert not ids_of(one) & ids_of(other)
    seeds = [kit.manifest["layout"]["booklet"]["seed"] for kit in (one, other)]
    again = add("more-puzzles", whole, f"booklet.seed={seeds[0]}", output=tmp_path / "again")
    assert snapshot(again.folder) == snapshot(one.folder)
    first, second = (add("more-puzzles", whole, f"booklet.seed={seed}", output=tmp_path / str(seed)) for seed in (1, 2))
    assert numbers_of(first) == numbers_of(second)
    for kit, another in ((first, second), (second, first), (first, Kit(whole))):
        table = another.manifest["answer_tables"][0]
        assert rows_of(another) & set(re.findall(r"\d{4}\b", another.text(BOOKLET, table["page"], table["box"])))
        assert not rows_of(kit) & set(re.findall(r"\d{4}\b", another.text(BOOKLET, table["page"], table["box"])))


# A zip of several folders


def zip_of_folders(path, **folders):
    with zipfile.ZipFile(path, "w") as archive:
        for name, folder in folders.items():
            for file in snapshot(folder):
                archive.write(folder / file, f"Games/{name}/{file}")
    return path


def test_a_zip_of_kits_side_by_side_is_one_box(small, grown, tmp_path):
    fork = add("more-punch-cards", small().folder, output=tmp_path / "sets")
    path = zip_of_folders(tmp_path / "all.zip", a_sets=fork.folder, older=small().folder, newer=grown)
    report = printkit.verify_kit(path)
    assert (report.proven, report.puzzles) == (True, len(numbers_of(*kits_of(grown))))
    assert printkit.list_criteria(kit=path) == printkit.list_criteria(kit=grown)
    assert "you have 2" in refusal(
        printkit.build, "more-punch-cards", tmp_path / "x", kit=path, settings=["punch.sets=2"]
    )
    printkit.build(kit=path, output=tmp_path / "one", only=["criteria"], verify=False)
    assert [each.folder.name for each in kits_of(tmp_path / "one")[1:]] == ["my-deck", "more-puzzles", "punch-cards"]
    different = zip_of_folders(tmp_path / "two.zip", mine=grown, yours=small("scrambled").folder)
    assert "different boxes: mine, yours" in refusal(printkit.list_criteria, kit=different)
