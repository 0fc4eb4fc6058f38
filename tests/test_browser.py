"""The preview and the built index, in real Chromium and over plain HTTP."""

import http.client
import io
import itertools
import re
import zipfile
from urllib.parse import urlsplit

import numpy as np
import pytest
from kits import Kit, module, program, snapshot
from PIL import Image

import printkit
from printkit.web.questions import prompts
from printkit.web.session import Session

pytestmark = pytest.mark.slow
MARKUP = "<b>A & B</b> [red]x[/] </script>"
DECK = (
    f'cards:\n  - number: 101\n    title: "{MARKUP}"\n    options:\n      - rule: '
    "median < 3\n      - rule: median >= 3\n"
)


@pytest.fixture(scope="module")
def browser():
    with module("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=["--disable-background-networking"])


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1100, "height": 900})
    trouble = []
    page.on("pageerror", trouble.append)
    page.on(
        "request",
        lambda request: (
            request.url.startswith(("file:", "data:", "blob:", "http://127.0.0.1")) or trouble.append(request.url)
        ),
    )
    yield page
    page.close()
    assert not trouble


@pytest.fixture
def preview(write):
    write(DECK, "deck.yaml")
    with printkit.PreviewServer(
        write("decks: [standard, deck.yaml]\nbooklet: {easy: 2, standard: 0, hard: 0}")
    ) as server:
        yield server


def expect(locator):
    return module("playwright.sync_api").expect(locator)


def ink_in_the_hole(page):
    return int((np.array(Image.open(io.BytesIO(page.locator("#stack-zoom").screenshot())).convert("L")) < 60).sum())


def work_the_table_by_keyboard(page):
    expect(page.locator("#stack-answer")).to_have_text("241 on card 447 shows a tick.")
    page.focus("#stack-triangle")
    for key in ("Tab", "ArrowUp"):
        page.keyboard.press(key)
    expect(page.locator("#stack-answer")).to_have_text("231 on card 447 shows a cross.")
    whole = ink_in_the_hole(page)
    for key in ["Tab"] * 3 + ["ArrowRight"] * 10:
        page.keyboard.press(key)
    assert ink_in_the_hole(page) == pytest.approx(whole, rel=0.01)
    for key in ["ArrowRight"] * 20:
        page.keyboard.press(key)
    expect(page.locator("#stack-answer")).to_contain_text("past the 0.5 mm")
    assert ink_in_the_hole(page) < 0.8 * whole


def assert_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_index_opens_from_disk_with_every_file_and_the_table(page, kit):
    page.goto((kit / "index.html").as_uri())
    links = page.eval_on_selector_all("figure a", "links => links.map(link => link.getAttribute('href'))")
    assert sorted(links) == sorted(kit.manifest["files"])
    assert (
        page.evaluate(
            "Promise.all([...document.images].map(i => (i.loading = 'eager', i.decode()))).then(all => all.length)"
        )
        == len(links) + 2
    )
    expect(page.locator("#verification")).to_contain_text("12 sheets (A4)")
    work_the_table_by_keyboard(page)
    cut = page.get_attribute("#stack-view [data-digit=square] path", "d")
    assert cut.count("M") == len(kit.cuts(kit.punch("square", 3)))
    assert_fits_a_phone(page)


def test_users_text_stays_text_in_the_index(page, tmp_path):
    printkit.build(
        output=tmp_path, only=["letter-marker"], settings={"text.game": MARKUP, "profiles.generic.advice": MARKUP}
    )
    page.goto((tmp_path / "index.html").as_uri())
    expect(page.locator("h1")).to_contain_text(MARKUP)


def test_the_preview_follows_edits_and_keeps_the_last_good_picture(page, preview, write):
    page.goto(preview.url)
    card = page.locator("#own-cards .card")
    expect(card.locator("h3")).to_contain_text(MARKUP)
    expect(card).to_contain_text("44 codes pass", timeout=30_000)
    page.wait_for_function("() => document.querySelector('#own-cards img').naturalWidth > 0")
    good = card.locator("img").get_attribute("src")

    write(DECK.replace("median < 3", "medain < 3"), "deck.yaml")
    expect(page.locator("#problems")).to_contain_text("line 5, column 15", timeout=30_000)
    expect(page.locator("#download")).to_be_disabled()
    assert card.locator("img").get_attribute("src") == good

    write(DECK.replace("median < 3", "median < 2"), "deck.yaml")
    expect(card).to_contain_text("13 codes pass", timeout=30_000)
    expect(page.locator("#problems")).to_be_empty()
    assert card.locator("img").get_attribute("src") != good
    expect(page.locator("#booklet figure")).to_have_count(6, timeout=30_000)
    assert page.locator("#parts section:visible").count() == 12
    work_the_table_by_keyboard(page)
    assert_fits_a_phone(page)


def test_the_preview_downloads_a_proven_kit(page, preview, tmp_path):
    page.goto(preview.url)
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Download").press("Enter")
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "kit")
    report = printkit.verify_kit(tmp_path / "kit")
    assert (report.ok, report.verification_cards) == (True, 97)


def test_the_preview_serves_only_its_own_pages_to_its_own_address(preview):
    address = urlsplit(preview.url)

    def status(path, method="GET", **headers):
        connection = http.client.HTTPConnection(address.hostname, address.port, timeout=30)
        connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        return connection.getresponse().status

    assert address.hostname == "127.0.0.1"
    assert [
        status(path)
        for path in ("/", "/pictures/card-101.png", "/pictures/tray-1.svg", "/pictures/note-sheets-page-1.png")
    ] == [200] * 4
    assert {
        status(path)
        for path in ("/deck.yaml", "/../deck.yaml", "/pictures/../layout.yaml", "/pictures/%2e%2e/layout.yaml")
    } == {404}
    assert {
        status("/state", Host="other.example"),
        status("/kit.zip", Origin="http://other.example"),
        status("/", Sec_Fetch_Site="cross-site"),
    } == {403}
    assert status("/", "POST") == 501


def visible_files(page):
    return {link.get_attribute("href") for link in page.locator("figcaption a:visible").all()}


def test_the_index_shows_one_way_of_making_at_a_time(page, kit):
    page.goto((kit / "index.html").as_uri())
    assert visible_files(page) == {name for name in kit.manifest["files"] if name.startswith("print/")}
    expect(page.locator("#shopping")).to_contain_text("221 knife openings", use_inner_text=True)
    expect(page.locator("#shopping")).not_to_contain_text("plywood", use_inner_text=True)
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    shown = visible_files(page)
    assert {"cut/punch-cards-1.svg", "print/start-here.pdf", "print/verification-cards.pdf"} <= shown
    assert not {"print/punch-cards.pdf", "print/tray.pdf"} & shown
    needed, optional = page.locator(".effort:visible").all_inner_texts()
    assert ("plywood" in needed, "plywood" in optional, "lb cover" in needed) == (False, True, True)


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
    status.to_contain_text("35 knife openings", timeout=60_000)
    for key in ("Tab", "Tab", "ArrowRight", "Tab", "ArrowLeft", "Tab", "Tab", "Tab", "ArrowRight", "Tab"):
        page.keyboard.press(key)
    status.to_contain_text("cards to fold and glue", timeout=60_000)
    expect(page.locator("#plan pre")).to_contain_text("language: fr", timeout=60_000)
    assert (
        page.evaluate("Promise.all([...document.images].map((each) => each.decode())).then((all) => all.length)") == 7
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


def answer_to(server, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(server.url).netloc)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_setup_takes_only_its_own_answers_from_its_own_page(setup):
    assert answer_to(setup, "/plan", Host="elsewhere.test")[0] == 403
    assert answer_to(setup, "/kit.zip", Origin="http://elsewhere.test")[0] == 403
    assert answer_to(setup, "/plan?language=own.yaml")[0] == 409
    assert answer_to(setup, "/pictures/../manifest.json")[0] == 404


@pytest.mark.parametrize("amount", ["evening", "box"])
def test_setup_has_a_plan_for_every_cutter_and_printer(setup, amount):
    answers = {each.name: each.answers for each in prompts()}
    for cutter, sides, paper, ink in zip(
        answers["cutter"], *map(itertools.cycle, map(answers.get, ("sides", "paper", "ink")))
    ):
        status, text = answer_to(setup, f"/plan?amount={amount}&cutter={cutter}&sides={sides}&paper={paper}&ink={ink}")
        assert (status, "By hand" in text) == (200, cutter == "none"), text


def test_an_edited_cards_grid_comes_with_its_picture_and_the_rest_stays(write):
    other = "  - {number: 102, title: Other, options: [product < 9, otherwise]}\n"
    write(DECK + other, "deck.yaml")
    session = Session(write("decks: [standard, deck.yaml]\nbooklet: {easy: 2, standard: 0, hard: 0}"))
    before = session.state(-1, 0)
    while not before.is_whole:
        before = session.state(before.version, 30)
    write(DECK.replace("median < 3", "median < 2") + other, "deck.yaml")
    session.stopping.set()  # so that nothing is counted meanwhile
    session.reload()
    after = session.state(-1, 0)
    assert [(each.passes, each.puzzles) for each in after.reports[101].options] == [(13, -1), (81, -1)]
    assert after.reports[102].options[0].puzzles == before.reports[102].options[0].puzzles > 0
    assert after.sections["booklet"].pictures == before.sections["booklet"].pictures != ()
    assert Session(session.layout).state(-1, 0).draft > after.draft, "a restart names its pictures anew"


def test_a_download_is_built_once_and_its_message_does_not_linger(page, preview, write):
    requests = []
    page.on("request", lambda request: request.url.endswith("kit.zip") and requests.append(request))
    page.goto(preview.url)
    expect(page.locator("#status")).to_contain_text("Up to date")
    with page.expect_download(timeout=120_000):
        page.dblclick("#download")
    expect(page.locator("#download-status")).to_have_text("Proven and downloaded.")
    assert len(requests) == 1
    write(DECK.replace("median < 3", "median < 2"), "deck.yaml")
    expect(page.locator("#download-status")).to_be_empty(timeout=30_000)
    page.route("**/kit.zip", lambda route: route.abort())
    page.click("#download")
    expect(page.locator("#download-status")).to_contain_text("The download failed")


def test_the_stacking_table_after_back_and_after_a_slip(page, kit):
    page.goto((kit / "index.html").as_uri())
    page.select_option("#stack-square", "3")
    page.goto((kit / "pictures/tray-assembly.svg").as_uri())
    page.go_back()
    expect(page.locator("#stack-answer")).to_contain_text("231 on card 447 shows")
    page.select_option("#stack-card", "798")
    expect(page.locator("#stack-answer")).to_contain_text("231 on card 798 shows a cross")  # which is also 201
    page.get_by_role("slider", name="Misalignment").fill("2.5")
    expect(page.locator("#stack-answer")).to_contain_text("can't be read for sure")


def test_the_preview_keeps_the_chosen_stack_through_an_edit_and_back(page, preview, write):
    def number_of(option):
        return re.search(r"Verification card \d+, (\d+)", page.locator("#own-cards .option").nth(option).inner_text())[
            1
        ]

    page.goto(preview.url)
    expect(page.locator("#own-cards .option code")).to_have_text(["a. median < 3", "b. median >= 3"])
    page.select_option("#stack-card", number_of(0))
    page.select_option("#stack-circle", "5")
    page.check("#stack-clear")
    write(DECK.replace("median < 3", "median < 2"), "deck.yaml")
    expect(page.locator("#stack-answer")).to_contain_text("Its rule is median < 2", timeout=30_000)
    page.goto(f"{preview.url}pictures/tray-1.svg")
    page.go_back()
    expect(page.locator("#stack-answer")).to_contain_text(re.compile("245 on .* median < 2"), timeout=30_000)


def test_warnings_go_with_their_cause_and_never_hide_an_error(page, preview, write, tmp_path):
    Image.new("RGB", (20, 20)).save(tmp_path / "art.png")
    write(f"{DECK}    picture: art.png\n", "deck.yaml")
    page.goto(preview.url)
    problems = page.locator("#problems")
    expect(problems).to_contain_text("blurred", timeout=30_000)
    page.locator("#stack-answer").scroll_into_view_if_needed()
    expect(problems).not_to_be_in_viewport()
    write("decks: [standard, deck.yaml, later/more.yaml]")
    expect(problems.locator("pre")).to_have_text([re.compile("There is no deck")], timeout=30_000)
    expect(problems).to_be_in_viewport()
    (tmp_path / "later").mkdir()
    page.wait_for_timeout(1000)  # so that the deck doesn't arrive with its folder
    write(DECK.replace("101", "102"), "later/more.yaml")
    expect(page.locator("#own-cards .card")).to_have_count(2, timeout=30_000)
    Image.new("RGB", (900, 900)).save(tmp_path / "art.png")
    expect(problems).to_be_empty(timeout=30_000)


def test_the_preview_survives_a_fault_of_its_own(page, preview, write, monkeypatch):
    page.goto(preview.url)
    with monkeypatch.context() as patch:
        patch.setattr("printkit.web.session.Draft", lambda *_: 1 / 0)
        write(f"{DECK}\n", "deck.yaml")
        expect(page.locator("#problems")).to_contain_text("ZeroDivisionError", timeout=30_000)
        expect(page.locator("#status")).not_to_contain_text("Up to date")
    write(DECK.replace("median < 3", "median < 2"), "deck.yaml")
    expect(page.locator("#own-cards")).to_contain_text("13 codes pass", timeout=30_000)


def test_setup_downloads_the_answers_that_it_shows(page, setup, tmp_path):
    page.goto(setup.url)
    with page.expect_download(timeout=120_000) as download:
        with page.expect_request("**/kit.zip*"):
            page.click("#download")
        page.check("[value=letter]")
    assert "paper: letter" in zipfile.ZipFile(download.value.path()).read("layout.yaml").decode()


def test_the_table_of_retail_cards_says_that_it_is_a_model(page, tmp_path, write):
    write(DECK, "deck.yaml")
    layout = "expansion_of: retail\nretail: {side: 80mm}\ndecks: [deck.yaml]\nbooklet: {easy: 0, standard: 0, hard: 0}"
    proven = printkit.build(write(layout), tmp_path / "kit").report.tolerance
    page.goto((tmp_path / "kit/index.html").as_uri())
    page.get_by_role("slider", name="Misalignment").fill("3")
    expect(page.locator("#table")).to_contain_text("model")
    allowed = float(re.search(r"past the ([\d.]+) mm", page.inner_text("#stack-answer"))[1])
    assert proven - 0.2 < allowed <= proven
