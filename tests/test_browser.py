"""The preview and the built index, in real Chromium and over plain HTTP."""

import http.client
import io
import zipfile
from urllib.parse import urlsplit

import numpy as np
import pytest
from kits import module, program
from PIL import Image

import printkit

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
    page, trouble = browser.new_page(viewport={"width": 1100, "height": 900}), []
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
    expect(page.locator("#booklet figure")).to_have_count(4, timeout=30_000)
    assert page.locator("#parts section").count() == 12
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
