"""A month after the first build: the kit is a zip or a folder somewhere, and all that is added to it must fit."""

import html
import io
import json
import re
import shlex
import shutil
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from kits import SMALL, TINY_DECK, Kit, cli, refusal, snapshot, system_font, zip_of

import printkit
from printkit import limits

RELEASED = Path(__file__).parent / "release-2581225"
FEW = {"booklet.easy": 0, "booklet.standard": 2, "booklet.hard": 2}


@pytest.fixture(scope="module")
def starter(built):
    return built("starter", "paper=letter", lean=False)


def cards_of(*kits):
    parts = [part for kit in kits for part in kit.parts("criteria") + kit.parts("verification", side="grid")]
    return Counter(part.get("number") or part["numbers"][0] for part in parts)


def test_three_kits_in_a_row_print_no_card_twice_and_count_on(starter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    night = Kit(printkit.build("night-shift", "a", kit=zip_of(starter.folder, tmp_path / "kit.zip", "My kit/")).folder)
    (tmp_path / "kit.zip").unlink()
    result = printkit.build("top-up", "b", kit=zip_of(night.folder, tmp_path / "night.zip"))
    rest = Kit(result.folder)
    cards = cards_of(starter, night, rest)
    assert set(cards.values()) == {1}
    assert [number for number in sorted(cards) if number < 200] == [*range(1, 49), *range(101, 113)]
    assert result.report.lookups == (len(cards) - 60) * 125
    assert (printkit.verify_kit(zip_of(rest.folder, tmp_path / "rest.zip")).proven, result.report.notes) == (True, [])

    puzzles = [each for kit in (starter, night, rest) for each in kit.manifest["puzzles"]]
    assert [each["number"] for each in puzzles] == list(range(1, 111))
    assert [printkit.show_puzzle(number, kit="b").id for number in (1, 21, 104)] == [
        puzzles[index]["id"] for index in (0, 20, 103)
    ]
    names = [kit.manifest["puzzles"][0]["booklet"] for kit in (starter, night, rest)]
    assert [name[:-5] for name in names] == ["Starter", "Night Shift", "Top-up"]
    rows = []
    for kit, name in zip((starter, night, rest), names):
        pages = kit.pages_of("puzzle-booklet")
        assert name in pages[0]
        assert f"of {name}." in " ".join(pages)
        cells = (kit.text(each["file"], each["page"], each["fields"]["answer"]) for each in kit.manifest["puzzles"])
        rows.append({row for each in cells for row in re.findall(r"\d+", each)})
    assert sum(map(len, rows)) == len(set().union(*rows)), "no booklet's cells lie in another's table"
    assert "Extreme: each verifier" in " ".join(rest.pages_of("puzzle-booklet"))
    assert "This kit adds none. You have 1 of the 3 sets" in (rest / "index.html").read_text("utf-8")
    assert "lacks nothing" in refusal(printkit.build, "top-up", "c", kit="b")
    assert "base kit's folder" in refusal(printkit.build, "more-puzzles", "a", kit="b")


def commands_in(kit):
    page = (kit / "index.html").read_text("utf-8").split("<script>")[0]
    commands = [html.unescape(each) for each in re.findall(r"<code>(printkit .*?)</code>", page)]
    assert {*re.findall(r"printkit (\w+)", re.split("<body.*?>", page)[1])} <= {each.split()[1] for each in commands}
    return commands


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["starter", "top-up", "cutter", "retail", "more-note-sheets"])
def test_every_command_of_an_index_runs_in_its_unpacked_zip(starter, small, tmp_path, kind):
    kits = {
        "starter": lambda: starter.folder,
        "cutter": lambda: small("default", "cutter.print_then_cut=true").folder,
        "retail": lambda: (
            printkit.build("night-shift", tmp_path / "first", settings=["expansion_of=retail", "retail.side=80"]).folder
        ),
    }
    built = kits.get(kind, lambda: printkit.build(kind, tmp_path / "first", kit=starter.folder).folder)()
    home = tmp_path / "elsewhere/Mon kit"
    zipfile.ZipFile(zip_of(built, tmp_path / "kit.zip")).extractall(home)
    kit = Kit(home)
    before = snapshot(home)
    commands = commands_in(kit)
    assert ("printkit build top-up" in commands) == (kind in ("starter", "more-note-sheets"))
    for command in commands:
        if command == "printkit play --share":  # which would serve beyond loopback, so it writes the page instead
            assert cli("play", "-o", tmp_path / "play.html", cwd=home).returncode == 0
            continue
        if command != "printkit setup":  # which test_serving.py runs there
            result = cli(*shlex.split(command)[1:], cwd=home)
            assert (result.returncode, "roven" in result.stdout or kind == "retail") == (0, True), result.stderr
    after = snapshot(home)
    assert {name for name in before if before[name] != after[name]} == {"index.html", "play.html", "manifest.json"}
    assert len(list(home.glob("additions/*/manifest.json"))) == sum(" build " in each for each in commands)


@pytest.mark.slow
def test_a_deck_is_built_for_a_kit_with_its_font_and_language(small, write, tmp_path):
    words = write("text: {criteria_one: Nur eins}", "own.yaml")
    base = small("default", f"fonts.text={system_font('DejaVu Sans')}", f"language={words}")
    first = printkit.build(write(TINY_DECK, "one.yaml"), tmp_path / "one", kit=zip_of(base.folder, tmp_path / "a.zip"))
    deck = write(TINY_DECK.replace("101", "103").replace("102", "104").replace("< 3", "< 4"), "two.yaml")
    second = Kit(printkit.build(deck, tmp_path / "two", kit=zip_of(first.folder, tmp_path / "b.zip")).folder)
    assert [part["number"] for part in second.parts("criteria")] == [103, 104]
    assert not cards_of(base, Kit(first.folder)).keys() & cards_of(second).keys()
    assert "Nur eins" in second.text("print/criteria-cards.pdf")
    assert b"DejaVu" in (second / "print/criteria-cards.pdf").read_bytes()


@pytest.mark.slow
def test_a_second_deck_for_a_bought_box_knows_the_first(write, tmp_path):
    deck = write(TINY_DECK.replace("101", "150").replace("102", "151"), "deck.yaml")
    result = printkit.build(deck, tmp_path / "more", kit=RELEASED / "retail.zip", settings=FEW)
    assert (result.report.is_model, result.report.puzzles) == (True, 4)
    assert "no punch cards for a bought box" in refusal(printkit.build, "more-punch-cards", tmp_path, kit=result.folder)


def test_only_uses_the_kits_own_layout(starter, tmp_path):
    folder = shutil.copytree(starter.folder, tmp_path / "kit")
    before = snapshot(folder)
    assert cli("build", "--only", "criteria", "--only", "booklet", cwd=folder).returncode == 0
    assert snapshot(folder) == before
    printkit.build(output=folder, only=["punch"], settings=["cutter.profile=cricut"], verify=False)
    cutter = Kit(folder).manifest["layout"]["cutter"]
    assert (cutter["bed"], cutter["kerf"], cutter["formats"]) == ([292, 292], 0, ["svg"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["format-1/kit", *(f"{RELEASED.name}/{each}" for each in ("starter", "top-up", "retail"))]
)
def test_a_released_zip_is_mended_and_added_to(tmp_path, name):
    path = RELEASED.parent / f"{name}.zip"
    zipfile.ZipFile(path).extractall(tmp_path / "old")
    old = Kit(tmp_path / "old")
    assert "never changed" in refusal(printkit.build, kit=path, only=["criteria"])
    mended = printkit.build(output=tmp_path / "new", kit=path, only=["criteria", "verification"])
    unbuilt = Counter([101, 102, 103] if "criteria" in old.manifest["left_out"] else [])
    assert (cards_of(Kit(mended.folder)), mended.report.proven) == (cards_of(old) + unbuilt, True)
    if "format-1" not in name:
        more = Kit(printkit.build("more-puzzles", tmp_path / "more", kit=path).folder)
        assert more.manifest["puzzles"][0]["number"] == len(old.manifest["puzzles"]) + 1


@pytest.mark.slow
def test_an_older_starter_keeps_its_cards_under_only(tmp_path):
    zipfile.ZipFile(RELEASED / "starter.zip").extractall(tmp_path)
    old = Kit(tmp_path)
    printkit.build("starter", tmp_path, only=["verification"], settings={"paper": old.manifest["layout"]["paper"]})
    assert cards_of(Kit(tmp_path)) == cards_of(old)


def test_a_box_with_another_key_is_set_aside(starter, tmp_path):
    folder = shutil.copytree(starter.folder, tmp_path / "output")
    notes = printkit.build("more-note-sheets", tmp_path / "notes", kit=folder, verify=False)
    key = re.search(r"Key (\w{4})|key (\w{4})", (folder / "index.html").read_text("utf-8"))[0][-4:]
    (warning,) = printkit.build(output=folder, settings=SMALL, verify=False).warnings
    kept = folder / f"set-aside/kit-{key}.zip"
    assert f"the key {key}" in warning.message
    assert f'--kit "{kept}"' in warning.remedy
    zipfile.ZipFile(kept).extractall(tmp_path / "unpacked")
    assert snapshot(tmp_path / "unpacked") == snapshot(starter.folder)
    assert printkit.build(output=folder, settings=[*SMALL, "paper=letter"], verify=False).warnings == ()
    assert len(printkit.list_criteria(kit=notes.folder)) == len(starter.parts("criteria")), "it goes by its own copy"


def packed(entries, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (lambda: b"%PDF-1.7", "not a zip"),
        (lambda: packed({"manifest.json": "{}" * 500})[:-30], "damaged"),
        (lambda: packed({"photo.jpg": ""}), "no manifest.json"),
        (lambda: packed({"manifest.json": bytes(limits.ZIP_BYTES + 1)}), "128 MB"),
        (lambda: packed(dict.fromkeys(map(str, range(limits.ZIP_ENTRIES + 1)), "")), "10,000 files"),
        (lambda: packed({"manifest.json": "{}"}, zipfile.ZIP_BZIP2), "Deflate"),
    ],
)
def test_a_bad_zip_is_refused_by_its_name(write, data, expected):
    message = refusal(printkit.verify_kit, write(data(), "mine.zip"))
    assert ("mine.zip" in message, expected in message) == (True, True)


def test_a_zip_leads_to_no_file_outside_it(own_kit, tmp_path):
    more = Kit(printkit.build("more-note-sheets", tmp_path / "more", kit=own_kit.folder, verify=False).folder)
    own_kit.rewrite("cut/punch-cards-1.svg", lambda text: "damaged")
    path = zip_of(more.folder, tmp_path / "more.zip")
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("../escaped.txt", "x")
    before = snapshot(tmp_path)
    assert (printkit.verify_kit(more.folder).ok, printkit.verify_kit(path).ok) == (False, True)
    assert snapshot(tmp_path) == before
    more.manifest["layout"]["decks"][0]["emblem"] = str(own_kit / "pictures/criteria-cards.png")
    (tmp_path / "bad.zip").write_bytes(packed({"manifest.json": json.dumps(more.manifest)}))
    assert "criteria-cards.png" in refusal(printkit.list_criteria, kit=tmp_path / "bad.zip")


def test_puzzles_go_by_the_cards_that_are_owned(starter, tmp_path):
    numbers = {number for part in starter.parts("verification") for number in part["numbers"]}
    first_number = {number: part["numbers"][0] for part in starter.parts("verification") for number in part["numbers"]}
    dealt = printkit.new_puzzles(kit=starter.folder, count=60, seed=1)
    every = [each.numbers for each in dealt] + [each["numbers"] for each in starter.manifest["puzzles"]]
    assert all(set(each.numbers) <= numbers for each in dealt)
    assert len({frozenset(map(first_number.get, each)) for each in every}) == 80
    assert re.search(r"make only \d+", refusal(printkit.new_puzzles, kit=starter.folder, level="easy", count=1000))
    assert "other difficulties" in refusal(printkit.new_puzzles, kit=starter.folder, level="easy", difficulty=8)
    assert 0 < printkit.count_puzzles(kit=starter.folder)[4].puzzles < 10_000

    code = printkit.show_puzzle(3, kit=starter.folder, reveal=True).code
    assert cli("puzzle", "check", "3", "--guess", code, cwd=starter.folder).stdout == "Right.\n"
    assert "from 1 to 20" in refusal(printkit.show_puzzle, 21, kit=starter.folder)
    lacking = min({*range(1, 18)} - cards_of(starter).keys())
    result = cli("puzzle", "new", "--with-card", lacking, "--json", cwd=starter.folder)
    (puzzle,) = json.loads(result.stdout)
    assert re.search(rf"lacks \d criteria cards? \({lacking}\b", result.stderr)
    assert "lacks" in refusal(printkit.show_puzzle, puzzle["id"], kit=starter.folder)
    printkit.print_puzzles(dealt[:2], tmp_path / "more.pdf", kit=starter.folder)
    assert "puzzles 21 to 22 of More puzzles" in Kit.text_of(tmp_path / "more.pdf")


def test_an_older_top_up_tells_its_puzzle_from_the_starters():
    message = refusal(printkit.show_puzzle, 1, kit=RELEASED / "top-up.zip")
    later = json.loads(zipfile.ZipFile(RELEASED / "top-up.zip").read("manifest.json"))["puzzles"][0]["id"]
    assert "Two of your booklets have a puzzle 1" in message and f"{later} in the later one" in message
