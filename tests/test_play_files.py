"""The play page as a file: what it holds, how it is proven, and how it is served."""

import json
import re
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import ifaddr
import numpy as np
import pytest
from kits import ROOT, cli, module, refusal
from PIL import Image

import printkit
from printkit.cli.kits import say_how_to_join
from printkit.web.server import guarded_app, local_addresses

DATA = re.compile(r'(?s)(?<=<script type="application/json" id="kit">).*?(?=</script>)')


def flip_a_mark(entry):
    entry["truth"] = f"{int(entry['truth'], 16) ^ 2:x}"


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (lambda data: flip_a_mark(data["grids"][3]), "proposal 112"),
        (lambda data: flip_a_mark(data["cards"][0]["options"][1]), "its options are not those"),
        (lambda data: data["cards"][1]["options"].reverse(), "its options are not those"),
        (lambda data: data["grids"][0]["numbers"].reverse(), "no printed card has its numbers"),
        (lambda data: data["booklets"][0]["chapters"][0]["puzzles"].popitem(), "not the booklet's"),
        (lambda data: data.pop("grids"), "can't be read"),
    ],
)
def test_the_proof_holds_the_page_to_the_printed_marks(own_kit, damage, expected):
    path = own_kit / "play.html"
    page = path.read_text("utf-8")
    data = json.loads(DATA.search(page)[0])
    damage(data)
    path.write_text(DATA.sub(lambda _: json.dumps(data), page), "utf-8")
    assert expected in own_kit.failures()


def test_a_page_of_199_cards_with_photographs_stays_under_two_megabytes(write, tmp_path):
    noise = np.random.default_rng(1)
    cards = []
    for number in range(49, 200):
        Image.fromarray(noise.integers(0, 255, (120, 120, 3), np.uint8)).save(tmp_path / f"{number}.jpg")
        formula = f"triangle * {number % 13 + 1} + square * {number // 13} + circle"
        options = f"[compare: {formula} with {3 * (number % 13 + number // 13 + 2)}]"
        cards.append(f"  - {{number: {number}, title: Card {number}, picture: {number}.jpg, options: {options}}}")
    page = printkit.write_play_page(write("\n".join(["cards:", *cards]), "deck.yaml"), tmp_path / "page.html")
    assert len(json.loads(DATA.search(page.read_text("utf-8"))[0])["cards"]) == 199
    assert page.stat().st_size < 2_000_000


def test_a_kit_of_the_first_release_gets_a_page(tmp_path):
    kit = next((ROOT / "tests/format-1").glob("*kit*"))
    assert cli("play", kit, "-o", tmp_path / "old.html").returncode == 0
    data = json.loads(DATA.search((tmp_path / "old.html").read_text("utf-8"))[0])
    assert [card["number"] for card in data["cards"]] == [card.number for card in printkit.list_criteria(kit=kit)]


def test_sharing_serves_the_one_page_and_nothing_else(small, monkeypatch):
    monkeypatch.setattr("printkit.api.play.local_addresses", lambda: ["127.0.0.1", "127.0.0.2"])  # the first is taken
    fetch = build_opener(ProxyHandler({})).open
    assert printkit.PlayServer(small().folder).shared_urls == []
    with printkit.PlayServer(small().folder, share=True) as server:
        (url,) = server.shared_urls
        assert url.startswith("http://127.0.0.2:")
        assert fetch(url).read() == (small() / "play.html").read_bytes()
        for request in (f"{url}manifest.json", f"{url}../index.html", Request(url, b"data")):
            with pytest.raises(HTTPError):
                fetch(request)
    monkeypatch.setattr("printkit.api.play.local_addresses", list)
    assert "no private network" in refusal(printkit.PlayServer, small().folder, share=True)


def test_only_private_addresses_are_shared_on(monkeypatch):
    listed = ["127.0.0.1", "172.17.0.1", "203.0.113.9", ("fe80::1", 0, 0), "192.168.1.20"]
    adapter = ifaddr.Adapter("all", "all", [ifaddr.IP(each, 24, "all") for each in listed])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    for routed, expected in ((None, ["192.168.1.20", "172.17.0.1"]), ("172.17.0.1", ["172.17.0.1", "192.168.1.20"])):
        monkeypatch.setattr("printkit.web.server._address_of_the_default_route", lambda routed=routed: routed)
        assert local_addresses() == expected


def test_the_page_keeps_its_port_so_that_the_browser_keeps_its_games(small, monkeypatch):
    monkeypatch.setattr("printkit.api.play._USUAL_PORTS", range(18125, 18135))  # which no other test takes
    with printkit.PlayServer(small().folder) as first, printkit.PlayServer(small().folder) as second:
        build_opener(ProxyHandler({})).open(first.url).read()
        assert second.port != first.port
    with printkit.PlayServer(small().folder) as later:
        assert later.port == first.port


@pytest.mark.parametrize(("port", "status"), [("80", 404), ("8125", 403)])
def test_a_browser_may_leave_out_port_80(port, status):
    client = guarded_app().test_client()
    assert client.get("/", "http://127.0.0.1", environ_overrides={"SERVER_PORT": port}).status_code == status


def test_the_qr_code_in_the_terminal_reads_as_the_address(capsys):
    say_how_to_join(["http://127.0.0.2:8123/"])
    lines = capsys.readouterr().out.splitlines()[:-1]
    rows = [[character in half for character in line] for line in lines for half in ("█▀", "█▄")]
    picture = np.kron(np.array(rows), np.full((6, 6), 255)).astype(np.uint8)
    assert module("zxingcpp").read_barcode(picture).text == "http://127.0.0.2:8123/"


def test_ask_exits_with_the_mark():
    puzzle = ("--cards", "4,9,11,14", "--numbers", "447,646,566,322")
    asked = [("a", 241), ("A", 231), ("E", 241)]
    results = [cli("puzzle", "ask", *puzzle, "--verifier", letter, "--proposal", code) for letter, code in asked]
    assert [each.returncode for each in results] == [0, 1, 2]
    assert "from A to D" in results[2].stderr
