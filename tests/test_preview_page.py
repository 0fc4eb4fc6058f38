"""The preview, in real Chromium and over plain HTTP."""

import http.client
import re
import zipfile
from urllib.parse import urlsplit

import pytest
from pages import DECK, MARKUP, assert_fits_a_phone, expect, work_the_table_by_keyboard
from PIL import Image

import printkit
from printkit.web.session import Session

pytestmark = pytest.mark.slow


@pytest.fixture
def preview(write):
    write(DECK, "deck.yaml")
    with printkit.PreviewServer(
        write("decks: [standard, deck.yaml]\nbooklet: {easy: 2, standard: 0, hard: 0}")
    ) as server:
        yield server


def test_the_preview_follows_edits_and_keeps_the_last_good_picture(page, preview, write):
    page.goto(preview.url)
    card = page.locator("#own-cards .card")
    expect(card.locator("h3")).to_contain_text(MARKUP)
    expect(card).to_contain_text("44 of the 125 codes pass", timeout=30_000)
    page.wait_for_function("() => document.querySelector('#own-cards img').naturalWidth > 0")
    good = card.locator("img").get_attribute("src")

    write(DECK.replace("median < 3", "medain < 3"), "deck.yaml")
    expect(page.locator("#problems")).to_contain_text("line 5, column 15", timeout=30_000)
    expect(page.locator("#download")).to_be_disabled()
    assert card.locator("img").get_attribute("src") == good

    write(DECK.replace("median < 3", "median < 2"), "deck.yaml")
    expect(card).to_contain_text("13 of the 125 codes pass", timeout=30_000)
    expect(page.locator("#problems")).to_be_empty()
    assert card.locator("img").get_attribute("src") != good
    expect(page.locator("#booklet figure")).to_have_count(8, timeout=30_000)
    assert page.locator("#parts section:visible").count() == 12
    work_the_table_by_keyboard(page)
    assert_fits_a_phone(page)


def test_the_preview_opens_with_a_verdict_and_keeps_the_details_behind_a_click(page, preview, write):
    twin = "  - {number: 102, title: Twin, options: [compare: triangle with circle]}\n"
    write(f"cards:\n  - {{number: 101, title: Good, options: [median < 3, otherwise]}}\n{twin}", "deck.yaml")
    page.goto(preview.url)
    rows = page.locator("#verdict tr")
    expect(rows).to_have_text(
        [re.compile("102 · Twin.*duplicate.*best with"), re.compile("101 · Good.*no fault found")], timeout=60_000
    )
    expect(page.locator("#card-102 .caution")).to_contain_text("card 12 again")
    expect(page.locator("#card-101 .option").first).to_be_hidden()
    page.locator("#card-101 summary").click()
    expect(page.locator("#card-101 .option").first).to_be_visible()


def test_a_missing_picture_is_a_placeholder_until_it_arrives(page, preview, write, tmp_path):
    write("cards: [{number: 101, title: Owl, picture: owl.png, options: [median < 3, otherwise]}]", "deck.yaml")
    page.goto(preview.url)
    expect(page.locator("#problems .warning")).to_contain_text("There is no picture 'owl.png'", timeout=30_000)
    expect(page.locator("#own-cards h3")).to_contain_text("Owl")
    assert not page.request.get(f"{preview.url}kit.zip").ok
    Image.new("RGB", (900, 900), "brown").save(tmp_path / "owl.png")
    expect(page.locator("#problems")).to_be_empty(timeout=30_000)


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
    assert {status(path, "POST") for path in ("/", "/upload?name=a")} == {404}  # only the setup page takes files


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


def test_a_reload_keeps_the_place(page, preview):
    page.goto(preview.url)
    expect(page.locator("#booklet")).to_be_attached(timeout=60_000)
    page.evaluate("scrollTo(0, 2500)")
    page.reload()
    page.wait_for_function("() => scrollY === 2500")


def test_a_preview_that_begins_with_an_error_speaks_of_no_last_pictures(page, write):
    with printkit.PreviewServer(write("paper: a44")) as server:
        page.goto(server.url)
        expect(page.locator("#status")).to_have_text("There are errors. The pictures come once they are mended.")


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


def test_the_preview_keeps_the_chosen_stack_through_an_edit_and_back(page, preview, write):
    def number_of(option):
        text = page.locator("#own-cards .option").nth(option).text_content()
        return re.search(r"Verification card \d+, (\d+)", text)[1]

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
    expect(page.locator("#own-cards")).to_contain_text("13 of the 125 codes pass", timeout=30_000)
