"""A deck as a whole expansion: its booklet, its zip, its numbers beside other decks, and its second version."""

import io
import json
import re
import shutil
import urllib.request
import zipfile

import pytest
import yaml
from kits import SMALL, TRANSLATIONS, Kit, cli, refusal, snapshot
from PIL import Image

import printkit
from printkit.box.play_data import read_play_data
from printkit.errors import Cause

BOOKLET = "read/puzzle-booklet.pdf"
FEW = ["booklet.standard=3", "booklet.hard=0", "booklet.verifiers=[4]", "booklet.modes=classic"]
DECK = """name: Deep Sea 7
author: The Tests
version: 1
cover: art/cover.png
emblem: emblem.png
introduction: |
  The first paragraph,
  on two lines.

  The second paragraph.
cards:
  - {number: 101, title: The product, options: [triangle * square < 6, triangle * square >= 6]}
  - {number: 102, title: The middle value, picture: none, options: [compare: median with 3]}
  - {number: 103, title: The ends, options: ['abs(triangle - circle) <= 1', otherwise]}
chapters:
  - name: The wreck
    story: It lies deep.
    puzzles:
      - puzzle: PUZZLE
        story: The hatch is shut.
translations:
  French:
    The product: Le produit
    The second paragraph.: Le second paragraphe.
"""


@pytest.fixture(scope="module")
def starter(built):
    return built("starter", lean=False)


@pytest.fixture(scope="module")
def deck(tmp_path_factory, starter):
    """The deck, with a chapter whose puzzle needs card 101 and a standard card that the starter lacks."""
    folder = tmp_path_factory.mktemp("deck")
    (folder / "art").mkdir()
    Image.new("RGB", (1900, 1400), "teal").save(folder / "art/cover.png")
    Image.new("RGB", (400, 400), "navy").save(folder / "emblem.png")
    path = folder / "sea.yaml"
    path.write_text(DECK[: DECK.index("chapters")])
    lacking = min(set(range(1, 20)) - {part["number"] for part in starter.parts("criteria")})
    (puzzle,) = printkit.new_puzzles(layout=path, with_card=[101, lacking], without_card=[102, 103], seed=1)
    path.write_text(DECK.replace("PUZZLE", puzzle.id))
    return path


@pytest.fixture(scope="module")
def pack(deck, tmp_path_factory):
    return printkit.pack_deck(deck, tmp_path_factory.mktemp("shared") / "sea.zip")


@pytest.fixture(scope="module")
def first(pack, starter, tmp_path_factory):
    result = printkit.build(pack, tmp_path_factory.mktemp("first") / "kit", kit=starter.folder, settings=FEW)
    return Kit(result.folder, result)


def criteria_of(kit):
    return sorted({part["number"] for part in kit.parts("criteria")})


def edited(deck, folder, *changes):
    path = shutil.copytree(deck.parent, folder / "deck") / deck.name
    text = path.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    path.write_text(text)
    return path


def pictures_on(kit, file, number):
    return [each for each in kit.page(file, number).get_objects() if type(each).__name__ == "PdfImage"]


def test_the_booklet_has_a_cover_credits_an_introduction_and_stories(first):
    assert first.result.report.proven and not first.result.warnings
    assert "by The Tests · version 1" in first.text(BOOKLET, 1)
    assert [each.get_px_size() for each in pictures_on(first, BOOKLET, 1)] == [(1900, 1400)]
    lines = first.page(BOOKLET, 2).get_textpage().get_text_range().splitlines()
    assert {"The first paragraph, on two lines.", "The second paragraph."} <= set(lines)
    assert re.search("The wreck.*It lies deep.*The hatch is shut", first.text(BOOKLET, 3))
    chapter = read_play_data((first / "play.html").read_bytes()).booklets[-1].chapters[0]
    assert (chapter.name, list(chapter.stories.values())) == ("The wreck", ["The hatch is shut."])


def test_each_example_on_the_page_of_new_cards_is_true(first, deck):
    examples = re.findall(r"\b([1-5]{3}) ([1-5]{3})\b", first.text(BOOKLET, 2))
    truths = [int(option.truth, 16) for card in printkit.list_criteria(deck)[48:] for option in card.options]

    def passes(code, truth):
        return truth >> int("".join(str(int(digit) - 1) for digit in code), 5) & 1

    assert len(examples) == len(truths) == 7
    assert all(
        any(passes(ticked, truth) and not passes(crossed, truth) for ticked, crossed in examples) for truth in truths
    )


def test_only_the_decks_own_verification_cards_bear_its_mark(first):
    backs = first.parts("verification", side="back")
    marked = {
        back["numbers"][0] > 999: "Deep Sea 7" in first.text(back["file"], back["page"], back["box"]) for back in backs
    }
    assert marked == {True: True, False: False}


def test_on_a_starter_a_chapter_prints_just_the_cards_that_it_needs(first, starter, tmp_path):
    puzzle = first.manifest["puzzles"][0]
    assert set(criteria_of(first)) == {101, 102, 103, *puzzle["cards"]} - set(criteria_of(starter))
    short = [part["numbers"] for part in first.parts("verification") if part["numbers"][0] < 1000]
    assert short and all(set(numbers) & set(puzzle["numbers"]) for numbers in short)
    again = printkit.build(kit=first.folder, output=tmp_path / "again", only=["booklet", "verification"])
    assert Kit(again.folder).manifest["puzzles"] == first.manifest["puzzles"]
    assert Kit(again.folder).parts("verification") == first.parts("verification")


def test_a_pack_works_wherever_a_deck_does(pack, deck, write, tmp_path):
    assert sorted(zipfile.ZipFile(pack).namelist()) == ["art/cover.png", "emblem.png", "sea.yaml"]
    assert printkit.list_criteria(pack) == printkit.list_criteria(deck)
    assert printkit.list_criteria(write(f"decks: [standard, {pack}]")) == printkit.list_criteria(deck)
    page = printkit.write_play_page(pack, tmp_path / "play.html").read_bytes()
    assert read_play_data(page).booklets[0].chapters[0].name == "The wreck"
    with zipfile.ZipFile(tmp_path / "again.ZIP", "w") as again:
        for name in zipfile.ZipFile(pack).namelist():
            again.writestr(f"sea/{name}", zipfile.ZipFile(pack).read(name))
            again.writestr(f"__MACOSX/sea/._{name.split('/')[-1]}", b"\0")
    assert printkit.list_criteria(tmp_path / "again.ZIP") == printkit.list_criteria(deck)


def test_a_pack_reads_nothing_outside_itself_and_its_mistakes_name_it(deck, tmp_path):
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as archive:
        archive.writestr("sea.yaml", deck.read_text().replace("emblem.png", str(deck.parent / "emblem.png")))
    message = refusal(printkit.list_criteria, tmp_path / "bad.zip")
    assert re.search(r"bad\.zip.sea\.yaml, line 5: The file emblem.png didn't come with the deck", message)


def test_a_deck_with_a_broken_chapter_is_not_packed(deck, tmp_path):
    broken = edited(deck, tmp_path, ("triangle * square < 6", "triangle * square < 5"))
    assert re.search(
        r"sea.yaml, line 19: The id .* doesn't fit", refusal(printkit.pack_deck, broken, tmp_path / "a.zip")
    )
    assert not (tmp_path / "a.zip").exists()


def test_translations_are_used_and_the_rest_gets_one_warning(pack, starter, tmp_path):
    result = printkit.build(pack, tmp_path / "kit", kit=starter.folder, settings=[*FEW, "language=fr"], verify=False)
    kit = Kit(result.folder)
    assert "Le produit" in kit.text("print/criteria-cards.pdf") and "Le second paragraphe." in kit.text(BOOKLET)
    (warning,) = result.warnings
    assert warning.code is Cause.UNTRANSLATED
    assert "'The middle value'" in warning.message and "The product" not in warning.message


@pytest.mark.slow
@pytest.mark.parametrize("language", TRANSLATIONS)
def test_night_shift_is_translated_whole(language, starter, tmp_path):
    settings = [*FEW, f"language={language}"]
    result = printkit.build("night-shift", tmp_path / "kit", kit=starter.folder, settings=settings, verify=False)
    assert not result.warnings
    assert criteria_of(Kit(result.folder)) == list(range(101, 113))
    assert "midnight" not in Kit(result.folder).text(BOOKLET)


def test_picture_none_drops_the_stock_picture(tmp_path):
    def ink_in_the_corner(**keys):
        card = {"number": 101, "title": "A", "options": ["sum < 9", "otherwise"]} | keys.pop("card", {})
        (tmp_path / "deck.yaml").write_text(json.dumps({"cards": [card], **keys}))
        settings = [*SMALL, f"decks={tmp_path / 'deck.yaml'}"]
        kit = Kit(printkit.build(output=tmp_path / "kit", only=["criteria"], settings=settings).folder)
        front, _ = printkit.export_cards([101], tmp_path / "pictures", kit=kit.folder, dpi=254)
        return Image.open(front).convert("L").crop((600, 40, 840, 140)).getextrema()[0] < 200

    assert ink_in_the_corner()
    assert not ink_in_the_corner(card={"picture": "none"})
    assert not ink_in_the_corner(picture="none")


def test_a_clash_is_one_error_whose_line_renumbers_the_deck_and_its_chapters(pack, first, write, tmp_path):
    layout = write(f"decks: [standard, night-shift, {pack}]\nbooklet: {{easy: 0, standard: 0, hard: 0}}")
    with pytest.raises(printkit.InputError) as caught:
        printkit.list_criteria(layout)
    (problem,) = caught.value.problems
    entry = re.search(r"\{deck: .*, first: 113\}", problem.remedy)[0]
    layout.write_text(layout.read_text().replace(str(pack), entry))
    kit = Kit(printkit.build(layout, tmp_path / "kit", settings=["punch.sets=1"]).folder)
    assert criteria_of(kit)[-4:] == [112, 113, 114, 115]
    before = first.manifest["puzzles"][0]
    after = kit.manifest["puzzles"][-1]
    assert after["cards"] == [113 if number == 101 else number for number in before["cards"]]
    assert after["numbers"] == before["numbers"]
    assert printkit.show_puzzle(after["id"], kit=kit.folder).cards == tuple(after["cards"])


def test_a_clash_with_a_kit_gives_an_option_that_works(first, tmp_path):
    arguments = ["build", "other.yaml", "--kit", first.folder, "-o", "kit", "--no-verify"]
    cards = [{"number": 101, "title": "Other", "options": ["product < 20", "otherwise"]}]
    (tmp_path / "other.yaml").write_text(yaml.safe_dump({"cards": cards}))
    setting = re.search(r'--set "(.*?)"', cli(*arguments, cwd=tmp_path).stderr)[1]
    assert cli(*arguments, "--set", setting, cwd=tmp_path).returncode == 0
    assert criteria_of(Kit(tmp_path / "kit")) == [104]


def test_no_puzzle_lets_a_decks_mark_tell_which_card_a_verifier_has(pack, write):
    layout = write(f"decks: [night-shift, {{deck: {pack}, first: 131}}]")
    for puzzle in printkit.new_puzzles(layout=layout, mode="nightmare", count=10, seed=1):
        assert len({number > 130 for number in puzzle.cards}) == 1


def test_a_second_version_prints_only_what_changed(first, deck, tmp_path):
    assert "no card that the base kit lacks" in refusal(printkit.build, deck, tmp_path / "same", kit=first.folder)
    changes = [
        ("version: 1", "version: 2"),
        ("median with 3", "median with 2"),
        ("title: The ends", "title: Both ends"),
    ]
    result = printkit.build(edited(deck, tmp_path, *changes), tmp_path / "second", kit=first.folder, settings=FEW)
    second = Kit(result.folder)
    assert result.report.proven and criteria_of(second) == [102, 103]
    assert "version 2" in second.text(BOOKLET, 1)
    old, new = (printkit.list_criteria(kit=kit.folder)[-2] for kit in (first, second))
    assert {part["numbers"][0] for part in second.parts("verification")} == {
        each.verification[0] for each in new.options
    }
    broken = [puzzle["number"] for puzzle in first.manifest["puzzles"] if 102 in puzzle["cards"]]
    criteria, verification, puzzles = (
        [int(each) for each in re.findall(r"\d+", note.split(":")[-1])] for note in result.notes
    )
    assert criteria == [102, 103]
    assert verification == sorted(each.verification[0] for each in old.options)
    assert puzzles == broken != []
    assert result.notes[0] in (second / "index.html").read_text("utf-8")
    booklets = read_play_data((second / "play.html").read_bytes()).booklets
    numbers = {number for booklet in booklets for chapter in booklet.chapters for number in chapter.puzzles}
    assert numbers == set(range(1, second.manifest["puzzles"][-1]["number"] + 1)) - set(broken)
    assert printkit.build("top-up", tmp_path / "rest", kit=second.folder, settings=FEW).report.proven


def test_a_second_version_keeps_the_numbers_of_a_renumbered_first_and_may_only_drop_a_card(deck, starter, tmp_path):
    settings = [*FEW, f"decks=[{{deck: {deck}, first: 131}}]"]
    printkit.build(deck, tmp_path / "first", kit=starter.folder, settings=settings, verify=False)
    shorter = edited(deck, tmp_path, ("  - {number: 103", "  # "))
    result = printkit.build(shorter, tmp_path / "second", kit=tmp_path / "first", settings=FEW)
    assert criteria_of(Kit(result.folder)) == []
    assert "criteria card 133, which the deck no longer has" in result.notes[0]
    assert [card.number for card in printkit.list_criteria(kit=result.folder)][-2:] == [131, 132]


def test_a_new_version_keeps_every_printed_card_and_moves_only_a_new_one(first, deck, tmp_path):
    other = {"name": "Other", "cards": [{"number": 104, "title": "T", "options": ["product < 20", "otherwise"]}]}
    box = printkit.build(other, tmp_path / "other", kit=first.folder, settings=FEW, verify=False).folder
    added = "  - {number: 104, title: New, options: [sum < 8, otherwise]}\n"
    added += "  - {number: 105, title: Newer, options: [range < 3, otherwise]}\nchapters:"
    second = edited(deck, tmp_path, ("version: 1", "version: 1.10"), ("chapters:", added))
    result = printkit.build(second, tmp_path / "second", kit=box, settings=FEW)
    assert (criteria_of(Kit(result.folder)), result.notes, result.report.proven) == ([105, 106], (), True)
    assert [each.message for each in result.warnings] == [
        "In your box, another deck has the number 104, so this card is number 106."
    ]
    renumbered = [f"decks=[{{deck: {second}, first: 131}}]"]
    for settings in ([], renumbered):
        assert "no card that" in refusal(printkit.build, second, tmp_path / "no", kit=result.folder, settings=settings)
    second.write_text(second.read_text().replace("version: 1.10", "version: 1.9"))
    message = refusal(printkit.build, second, tmp_path / "no", kit=result.folder)
    assert "line 3: This is version 1.9 of Deep Sea 7, and your box has version 1.10" in message


def test_a_deck_is_previewed_and_played_with_a_kit_or_without(deck, starter, tmp_path, monkeypatch):
    def cards_shown(source):
        with printkit.PreviewServer(source) as server, urllib.request.urlopen(f"{server.url}state") as reply:
            state = json.load(reply)
        assert state["errors"] == []
        return [card["number"] for card in state["cards"]]

    monkeypatch.chdir(tmp_path)
    (puzzle,) = printkit.new_puzzles(layout="night-shift", with_card=101, seed=1)
    assert printkit.show_puzzle(puzzle.id, layout="night-shift").cards == puzzle.cards
    assert (len(cards_shown(deck)), len(cards_shown("night-shift"))) == (48 + 3, 48 + 12)
    shutil.copytree(starter.folder, "output")
    assert printkit.show_puzzle(puzzle.id, layout="night-shift").cards == puzzle.cards
    assert cards_shown(deck)[:3] == [101, 102, 103] and len(cards_shown(deck)) < 8


def test_build_takes_a_mapping(first, write, tmp_path):
    layout = {"extends": "starter", "paper": "letter", "booklet": {"seed": 2}}
    printkit.build(layout, tmp_path / "mapped", only=["note-sheet"])
    printkit.build(write(yaml.safe_dump(layout)), tmp_path / "typed", only=["note-sheet"])
    assert snapshot(tmp_path / "mapped") == snapshot(tmp_path / "typed")
    deck = {"cards": [{"number": 150, "title": "T", "options": ["product < 20", "otherwise"]}]}
    assert criteria_of(Kit(printkit.build(deck, tmp_path / "deck", kit=first.folder, settings=FEW).folder)) == [150]
    assert "the layout, line 2" in refusal(printkit.build, {"papre": "a4"}, tmp_path / "none")


@pytest.mark.parametrize("format", ["png", "svg"])
def test_export_with_round_corners(first, format, tmp_path):
    import resvg_py

    number = first.parts("verification")[0]["numbers"][0]
    for path in printkit.export_cards([101, number], tmp_path, kit=first.folder, format=format, corners="round"):
        data = path.read_bytes() if format == "png" else bytes(resvg_py.svg_to_bytes(path.read_text(), dpi=150))
        alpha = Image.open(io.BytesIO(data)).getchannel("A")
        width, height = alpha.size
        assert [alpha.getpixel(at) for at in ((0, 0), (width - 1, height - 1), (width // 2, 1))] == [0, 0, 255]
