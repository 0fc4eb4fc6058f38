"""The commands that serve a page hand out a proven kit. CI runs this on Windows' Python too."""

import io
import json
import re
import subprocess
import sys
import zipfile
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from urllib.request import ProxyHandler, build_opener

import pytest
from kits import TINY_DECK, cli, refusal

import printkit


@contextmanager
def serving(*arguments, **options):
    command = [sys.executable, "-m", "printkit", *map(str, arguments), "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, **options) as process:
        try:
            address = re.search(rb"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0].decode()
            yield lambda path: build_opener(ProxyHandler({})).open(address + path, timeout=300).read()
        finally:
            process.terminate()


def test_setup_serves_a_kit_that_is_proven_again_from_disk(tmp_path):
    with serving("setup") as get:
        assert b"How much do you want to make?" in get("")
        zipfile.ZipFile(io.BytesIO(get("kit.zip?cutter=lightburn"))).extractall(tmp_path / "Mon été")
    result = cli("verify", tmp_path / "Mon été")
    assert (result.returncode, "Proven from the files" in result.stdout) == (0, True)
    with serving("setup", cwd=tmp_path / "Mon été") as get:
        assert b'"have":"kit"' in get("")
        assert (
            "print/note-sheets.pdf"
            in zipfile.ZipFile(io.BytesIO(get("kit.zip?have=kit&kit=at-hand&job=notes"))).namelist()
        )


def test_the_preview_follows_a_save(write):
    write(TINY_DECK, "deck.yaml")
    with serving("preview", write("decks: [standard, deck.yaml]")) as get:
        state = json.loads(get("state"))
        first_draft = state["draft"]
        write(TINY_DECK.replace("One", "Changed"), "deck.yaml")
        for _ in range(60):
            state = json.loads(get(f"state?since={state['version']}"))
            if state["draft"] != first_draft and not state["errors"]:
                break
        assert state["cards"][0]["title"] == "Changed"
        assert get("pictures/card-101.png").startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "server", [printkit.SetupServer, printkit.PlayServer, partial(printkit.PreviewServer, "starter")]
)
def test_every_server_has_the_same_guards(server):
    def answer(path="/", method="GET", **headers):
        with closing(HTTPConnection("127.0.0.1", running.port)) as connection:
            connection.request(method, path, headers=headers)
            response = connection.getresponse()
            return response.status, response.headers

    with server() as running:
        status, headers = answer()
        assert (status, headers["Cache-Control"], headers["X-Content-Type-Options"]) == (200, "no-store", "nosniff")
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert answer(Host=f"localhost:{running.port}")[0] == 200
        strangers = ({"Host": "other.test"}, {"Origin": "http://other.test"}, {"Sec-Fetch-Site": "cross-site"})
        assert [answer(**each)[0] for each in strangers] == [403] * 3
        assert (answer("/static/style.css")[0], answer(method="DELETE")[0]) == (404, 404)
        assert "Can't listen on port" in refusal(server, port=running.port)
