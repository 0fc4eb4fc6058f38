"""The folder that `make site` writes, served under a sub-path by a plain file server, and then by none."""

import functools
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from make_site import COMMON, LANGUAGES, Choice, make_site
from pages import assert_fits_a_phone, expect

import printkit
from printkit.web.questions import languages_on_offer

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    make_site(folder / "some/path", [Choice(language, "a4", "hand", "starter") for language in ("en", "de")])
    return folder


@contextmanager
def serving(folder):
    class Uncached(SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Uncached, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/some/path/"
        finally:
            server.shutdown()


def test_every_language_has_both_kits_ready():
    assert languages_on_offer() == LANGUAGES
    assert {Choice(code, "a4", "hand", amount) for code in LANGUAGES for amount in ("starter", "box")} <= set(COMMON)


def test_the_page_gives_a_proven_zip_or_says_how_to_install(page, host, tmp_path):
    with serving(host) as address:
        page.goto(address)
        assert_fits_a_phone(page)
        page.get_by_label("Which paper").select_option("A4")
        page.get_by_label("Which language").select_option("Deutsch")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download").click()
        download.value.save_as(tmp_path / "kit.zip")
        page.get_by_label("What do you cut with").select_option("Something else")
        expect(page.get_by_role("link", name="Download")).to_be_hidden()
        expect(page.get_by_text("printkit setup")).to_be_visible()
    assert printkit.verify_kit(tmp_path / "kit.zip").proven
    assert "verglichen" in " ".join(card.title for card in printkit.list_criteria(kit=tmp_path / "kit.zip"))


def test_the_play_page_remembers_the_kit_and_plays_offline(page, host):
    with serving(host) as address:
        page.goto(f"{address}play.html")
        page.get_by_label("Which kit do you own?").select_option("Deutsch: The starter")
        expect(page.get_by_text("auch offline")).to_be_visible()
        errors = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (errors["errors"], errors["url"]) == ([], f"{address}play.webmanifest")
    page.goto(f"{address}play.html")
    page.get_by_role("button", name="Neue Aufgabe").click()
    expect(page.locator("#rating")).to_contain_text("Par")
    page.reload()
    expect(page.locator("#puzzle")).to_be_visible()
