"""The setup page, in real Chromium and over plain HTTP."""

import http.client
import io
import itertools
import re
import shutil
import urllib.request
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from kits import TINY_DECK, Kit, snapshot, zip_of
from pages import english_in, expect, shown_on

import printkit
from printkit import resources
from printkit.web.questions import prompts

pytestmark = pytest.mark.slow


@pytest.fixture
def setup(tmp_path, monkeypatch):
    for name in ("here", "temporary"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temporary"))
    with printkit.SetupServer() as server:
        yield server
    assert [*(tmp_path / "here").iterdir(), *(tmp_path / "temporary").iterdir()] == []


def test_setup_by_keyboard_on_a_phone(page, setup, tmp_path):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(setup.url)
    status = expect(page.locator("#status"))
    status.to_contain_text("45 knife openings", timeout=60_000)
    paper, sides, language = ["Tab"] * 5 + ["ArrowRight"], ["Tab", "ArrowLeft"], ["Tab"] * 3 + ["F"]
    for key in (*paper, *sides, *language, "Tab", "Tab"):
        page.keyboard.press(key)
    status.to_contain_text("cards to fold and glue", timeout=60_000)
    status.to_contain_text(re.compile(r"Folding and gluing takes \d+ sheets instead of 2\d"))
    expect(page.locator("#plan pre")).to_contain_text("language: fr", timeout=60_000)
    assert (
        page.evaluate("Promise.all([...document.images].map((each) => each.decode())).then((all) => all.length)") == 8
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    promised = int(re.search(r"(\d+) sheets in all", page.inner_text("#status"))[1])
    with page.expect_download(timeout=120_000) as download:
        page.keyboard.press("Enter")
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "kit")
    kit = Kit(tmp_path / "kit")
    assert printkit.verify_kit(kit.folder).proven
    assert sum(len(kit.page(file, 1).pdf) for file in kit.manifest["files"]) == promised
    assert (kit.manifest["layout"]["paper"], kit.manifest["layout"]["printer"]["sides"]) == ("letter", "fold")
    printkit.build(kit / "layout.yaml", tmp_path / "again", verify=False)
    assert snapshot(tmp_path / "again").items() < snapshot(kit.folder).items()


def download(page, folder):
    with page.expect_download(timeout=120_000) as arrival:
        page.click("#download")
        expect(page.locator("progress")).to_be_visible()
    zipfile.ZipFile(arrival.value.path()).extractall(folder)
    return shutil.copy(arrival.value.path(), folder.with_suffix(".zip"))


def test_film_and_plastic_are_offered_to_a_newcomer_and_to_an_owner(page, setup, tmp_path):
    page.goto(setup.url)
    status = expect(page.locator("#status"))
    page.select_option("#cutter", "3d-printer")
    page.get_by_label("180 × 180 mm").check()
    status.to_contain_text("g of filament", timeout=60_000)
    page.select_option("#cutter", "film")
    status.to_contain_text("4 of transparency film", timeout=60_000)
    status.not_to_contain_text("knife")
    zipped = download(page, tmp_path / "film")
    page.get_by_label("A printkit kit").check()
    page.set_input_files("#kit", zipped)
    page.get_by_label("More punch cards").first.check()
    page.get_by_label("From a 3D printer").check()
    status.to_contain_text(re.compile(r"^By machine: \d+ g of filament in all"), timeout=60_000)
    download(page, tmp_path / "plastic")
    plastic = Kit(tmp_path / "plastic/additions/more-punch-cards")
    assert (len(plastic.parts("punch", ".3mf")), plastic.files(".pdf")) == (15, [])
    assert printkit.verify_kit(plastic.folder).lookups == printkit.verify_kit(tmp_path / "film").lookups


def test_an_owner_returns_with_their_zip(page, setup, tmp_path, write):
    page.goto(setup.url)
    status = expect(page.locator("#status"))
    page.get_by_label("A printkit kit").check()
    status.to_have_text("Choose your kit's zip.", timeout=60_000)
    page.set_input_files("#kit", write("no zip", "<b>.zip"))
    status.to_contain_text("<b>.zip: This file is not a zip")
    page.set_input_files("#kit", Path(__file__).parent / "release-2581225/starter.zip")
    status.to_contain_text("you will still have 1 set", timeout=60_000)
    page.get_by_label("More punch cards").check()
    page.get_by_label("Two").check()
    page.fill("#ruler", "98,5")
    page.keyboard.press("Tab")
    page.reload()
    status.to_contain_text("printed with a 98.5 mm ruler too", timeout=60_000)
    expect(page.locator("#ask-kit output")).to_have_text("In use: starter.zip")
    page.set_input_files("#kit", download(page, tmp_path / "sets"))
    sets = Kit(tmp_path / "sets/additions/more-punch-cards")
    assert (len(sets.parts("punch")), max(sets.parts("punch")[0]["box"][2:])) == (30, pytest.approx(170 / 0.985, 1e-4))
    expect(page.locator("#owned")).to_contain_text("3 sets of punch cards", timeout=60_000)

    page.fill("#ruler", "100")
    page.get_by_label("New cards").check()
    page.get_by_label("A file of mine").check()
    emblem = resources.DECKS / "night-shift.svg"
    deck = write(f"emblem: {emblem}\n{TINY_DECK}", "mine.yaml")
    page.set_input_files("#files", deck)
    status.to_contain_text("mine.yaml, line 1: The file night-shift.svg didn't come with the deck", timeout=60_000)
    page.set_input_files("#files", [deck, emblem])
    status.to_contain_text("sheets in all", timeout=60_000)
    download(page, tmp_path / "deck")
    assert printkit.verify_kit(tmp_path / "deck").proven

    page.set_input_files("#kit", tmp_path / "deck.zip")
    page.set_input_files("#files", printkit.pack_deck("night-shift", tmp_path / "night.zip"))
    status.to_contain_text("its cards are numbered from 103", timeout=60_000)
    page.set_input_files("#files", [write(deck.read_text().replace("title: Two", "title: 2"), "mine.yaml"), emblem])
    status.to_contain_text("Throw away your old criteria card 102", timeout=60_000)

    page.get_by_label("Spare cards").check()
    page.fill("#cards", "triangle-1, 447")
    page.get_by_role("group", name="wrong order").get_by_label("Yes").check()
    download(page, tmp_path / "spares")
    assert "They are proven" in (tmp_path / "spares/read-me.txt").read_text("utf-8")
    assert "447" in Kit.text_of(tmp_path / "spares/spares-backs.pdf")


@pytest.mark.parametrize(
    ("job", "file"),
    [
        ("deck", "print/start-here.pdf"),
        ("puzzles", "print/puzzle-booklet.pdf"),
        ("notes", "print/note-sheets.pdf"),
        ("spares", "spares.pdf"),
    ],
)
def test_the_bought_box_takes_one_measurement(setup, job, file):
    query = f"?have=bought&side=80&job={job}&cards=447&sides=duplex"
    assert "No bought box has been tried" in answer_to(setup, f"/plan{query}")[1]
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{setup.url}kit.zip{query}") as reply:
        assert file in zipfile.ZipFile(io.BytesIO(reply.read())).namelist()


def test_a_cutter_changes_the_size_and_a_ruler_the_scale(setup):
    text = answer_to(setup, "/plan?amount=box&cutter=glowforge&ruler=98&backs=true&players=1")[1]
    for expected in ("130 × 48 mm", "- 98%", "back_order: reverse", "sets: 1"):
        assert expected in text
    assert answer_to(setup, "/plan?ruler=9.8")[0] == 409


def answer_to(server, path, method="GET", **headers):
    connection = http.client.HTTPConnection(urlsplit(server.url).netloc)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_setup_takes_only_its_own_answers_from_its_own_page(setup):
    assert answer_to(setup, "/plan", Host="elsewhere.test")[0] == 403
    assert answer_to(setup, "/kit.zip", Origin="http://elsewhere.test")[0] == 403
    assert answer_to(setup, "/upload?name=a", "POST", Origin="http://elsewhere.test")[0] == 403
    assert "limit" in answer_to(setup, "/upload?name=a", "POST", **{"Content-Length": str(2**30)})[1]
    assert "Choose it again" in answer_to(setup, "/plan?have=kit&kit=../output")[1]
    assert answer_to(setup, "/plan?language=own.yaml")[0] == 409
    assert answer_to(setup, "/pictures/../manifest.json")[0] == 404


@pytest.mark.parametrize("amount", ["evening", "box"])
def test_setup_has_a_plan_for_every_cutter_and_printer(setup, amount):
    answers = {each.name: each.answers for each in prompts()}
    for cutter, sides, paper, ink in zip(
        answers["cutter"], *map(itertools.cycle, map(answers.get, ("sides", "paper", "ink")))
    ):
        status, text = answer_to(setup, f"/plan?amount={amount}&cutter={cutter}&sides={sides}&paper={paper}&ink={ink}")
        assert (status, "By hand" in text) == (200, cutter in ("none", "film")), text


def test_setup_downloads_the_answers_that_it_shows(page, setup, tmp_path):
    page.goto(setup.url)
    with page.expect_download(timeout=120_000) as download:
        with page.expect_request("**/kit.zip*"):
            page.click("#download")
        page.check("[value=letter]")
    assert "paper: letter" in zipfile.ZipFile(download.value.path()).read("layout.yaml").decode()


def fetched(server, path, data=None):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(server.url + path, data) as reply:
        return reply.read()


def returned(server, zipped, query, folder):
    """Uploads a zip, and unpacks what the answers give."""
    token = fetched(server, "upload?name=kit.zip", zipped).decode()
    data = fetched(server, f"kit.zip?have=kit&kit={token}&{query}")
    zipfile.ZipFile(io.BytesIO(data)).extractall(folder)
    return data


def test_the_same_answer_twice_changes_nothing_and_the_whole_box_comes_back(setup, small, tmp_path):
    zipped = zip_of(small("default", "printer.sides=manual").folder, tmp_path / "kit.zip").read_bytes()
    grown = returned(setup, zipped, "job=notes", tmp_path / "grown")
    assert 'href="additions/more-note-sheets/index.html"' in (tmp_path / "grown/index.html").read_text("utf-8")
    once = returned(setup, grown, "job=again&ruler=97&backs=true", tmp_path / "once")
    twice = returned(setup, once, "job=again&ruler=97&backs=true", tmp_path / "twice")
    returned(setup, twice, "job=again&ruler=99&corrected=97", tmp_path / "finer")
    returned(setup, twice, "job=again&printer=other", tmp_path / "other")

    def printer(name):
        first, notes = (
            Kit(tmp_path / name / each).manifest["layout"]["printer"] for each in ("", "additions/more-note-sheets")
        )
        assert first == notes
        return first["scale"][0], first["back_order"]

    assert snapshot(tmp_path / "once/print") == snapshot(tmp_path / "twice/print")
    expected = [(0.97, "reverse"), (pytest.approx(0.9603), "reverse"), (1, "same")]
    assert list(map(printer, ("twice", "finer", "other"))) == expected


def test_each_download_of_puzzles_has_others(setup, built, tmp_path):
    zipped = zip_of(built("starter", lean=False).folder, tmp_path / "kit.zip").read_bytes()
    for name in "ab":
        returned(setup, zipped, "job=puzzles", tmp_path / name)
    one, other = (Kit(tmp_path / name / "additions/more-puzzles").manifest["puzzles"] for name in "ab")
    assert [each["id"] for each in one] != [each["id"] for each in other]


def test_the_key_is_enough_and_a_changed_answer_is_announced(page, setup, tmp_path):
    page.goto(setup.url)
    page.select_option("#language", "pl")
    page.select_option("#page-language", "de")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("#language")).to_have_value("pl")
    page.check("[name=have][value=cards]")
    page.fill("#key", "zbsx")
    page.check("[name=sets][value='1']")
    page.check("[name=sets][value='0']")
    page.check("[name=job][value=punch]")
    expect(page.locator("#changed")).to_contain_text("„Keinen“ passt nicht zu deinen anderen Antworten")
    page.check("[name=job][value=spares]")
    expect(page.locator("#changed")).to_be_hidden()
    page.check("[name=paper][value=letter]")
    page.fill("#cards", "#781, ◊220 Dreieck 1")
    download(page, tmp_path / "spares")
    text = Kit.text_of(tmp_path / "spares/spares-backs.pdf")
    assert all(words in text for words in ("781", "220", "ZBSX", "Letter"))


@pytest.mark.parametrize(
    "query",
    [
        "cutter=cricut&trim=true&paper=letter&amount=box",
        "cutter=3d-printer&bed=180x180&amount=box&ruler=98&sides=fold",
        "cutter=3d-printer&trim=true",
        "have=cards&key=ZBSX&job=punch&stock=plastic&ruler=98",
        "have=cards&key=ZBSX&job=spares&cards=punch+999",
        "have=cards&key=BBBB",
        "have=cards&key=ZBSX-000000-000000",
        "have=bought&side=8",
        "have=bought&side=130&job=deck&sides=fold",
        "ruler=98&corrected=x",
    ],
)
def test_no_english_is_left_in_another_language(setup, query):
    assert not english_in(shown_on(answer_to(setup, f"/plan?page=pl&{query}")[1]))


def test_an_answer_that_the_machine_overrules_is_announced(setup):
    assert "prints one side only" in answer_to(setup, "/plan?cutter=cricut&trim=true&sides=duplex")[1]
