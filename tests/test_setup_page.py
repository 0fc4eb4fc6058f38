"""The setup page, in real Chromium and over plain HTTP."""

import http.client
import itertools
import re
import zipfile
from urllib.parse import urlsplit

import pytest
from kits import Kit, snapshot
from pages import expect

import printkit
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


def test_setup_downloads_the_answers_that_it_shows(page, setup, tmp_path):
    page.goto(setup.url)
    with page.expect_download(timeout=120_000) as download:
        with page.expect_request("**/kit.zip*"):
            page.click("#download")
        page.check("[value=letter]")
    assert "paper: letter" in zipfile.ZipFile(download.value.path()).read("layout.yaml").decode()
