"""The command line's contract: exit statuses, JSON, and any console."""

import json
import sys

import pytest
from kits import SMALL, cli, cli_in_a_process, run, set_options

import printkit

RULEBOOK = ("--cards", "3,7,10,14", "--numbers", "564,355,635,720")
FIELDS = {
    "id",
    "mode",
    "cards",
    "symbol",
    "numbers",
    "setups",
    "codes",
    "difficulty",
    "rounds",
    "luck",
    "par",
    "exact",
    "luck_exact",
}


def as_json(*arguments, **options):
    result = cli(*arguments, "--json", **options)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("guess", "status", "output"),
    [("435", 0, "Right.\n"), ("4-3-5", 0, "Right.\n"), ("4 3 1", 1, "Wrong.\n"), ("436", 2, "")],
)
def test_a_guess_is_right_or_wrong_and_nothing_more(guess, status, output):
    result = cli("puzzle", "check", *RULEBOOK, "--guess", guess)
    assert (result.returncode, result.stdout) == (status, output)


@pytest.mark.slow
def test_puzzles_as_json():
    first, _ = as_json("puzzle", "new", "--count", 2, "--seed", 1, "--level", "Hard", "--code", "2 4 1")
    assert first.keys() >= FIELDS
    assert not first.keys() & {"code", "line", "criteria"}
    assert as_json("puzzle", "show", first["id"].lower()) == first
    assert as_json("puzzle", "show", first["id"], "--reveal")["code"] == "241"
    rated = as_json("puzzle", "rate", "--cards", "5+16,1+14,9+13,3+18")
    assert (rated["mode"], rated["cards"][0]) == ("extreme", [5, 16])
    assert [rated[key] for key in ("id", "symbol", "numbers", "luck", "luck_exact")] == [None] * 5
    assert as_json("puzzle", "count")["4"] == {"tables": 93_716, "puzzles": 1_033_950}


def test_reveal_walks_through_a_line():
    output = cli("puzzle", "rate", *RULEBOOK, "--reveal").stdout
    assert "A best line:\n    1. Ask " in output
    assert output.endswith("The code is 435.\n")
    assert "435" not in cli("puzzle", "rate", *RULEBOOK).stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ("build", "nothing.yaml"),
        ("build", "--only", "dice"),
        ("build", "--set", "kerf"),
        ("build", "x" * 5000),
        ("verify", "nowhere"),
        ("stack", "241", "--card", "447", "-o", "x.png"),
        ("reprint", "14", "-o", "x.txt"),
        ("init", "--from", "nothing"),
        ("preview", "nothing.yaml", "--no-browser"),
        ("criteria", "check", "."),
        ("puzzle", "show", "C643H3U"),
        ("puzzle", "rate", "--cards", "1,2,x"),
        ("puzzle", "check", "--guess", "111"),
        ("puzzle", "new", "--mode", "zen"),
    ],
    ids=lambda arguments: " ".join(arguments)[:30],
)
@pytest.mark.slow
def test_a_mistake_exits_2_with_no_traceback(tmp_path, arguments):
    result = cli(*arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert len(result.stderr.splitlines()) == 2


@pytest.mark.slow
def test_spaces_accents_and_a_console_that_is_not_utf8(tmp_path):
    folder = tmp_path / "Mes jeux é ż"
    folder.mkdir()
    options = {"cwd": folder, "env": {"PYTHONIOENCODING": "ascii"}}
    for arguments in (
        ("init", "mon jeu é.yaml"),
        ("build", "mon jeu é.yaml", "-o", "boîte ż", *set_options(SMALL)),
        ("verify", "boîte ż"),
    ):
        assert cli_in_a_process(*arguments, **options).returncode == 0
    assert "triangle compared with 1" in cli_in_a_process("criteria", "list", **options).stdout
    assert (
        json.loads(cli_in_a_process("criteria", "list", "--json", **options).stdout)[0]["title"] == "▲ compared with 1"
    )


def test_users_text_cannot_steer_the_terminal(write):
    deck = write('cards: [{number: 101, title: "a\\e[2Jb", options: [sum < 9, sum > 9]}]')
    assert "a\\x1b[2Jb" in cli("criteria", "list", "--layout", deck).stdout
    assert "\x1b" not in cli("criteria", "check", deck).stderr


@pytest.mark.slow
def test_everything_works_without_libcairo_and_stack_gives_the_same_picture(tmp_path):
    (tmp_path / "cairosvg.py").write_text("raise OSError('no library called cairo was found')")
    for arguments in (("build", *set_options(SMALL)), ("stack", "241", "--card", "447", "-o", "x.png")):
        assert cli_in_a_process(*arguments, cwd=tmp_path, env={"PYTHONPATH": str(tmp_path)}).returncode == 0
    assert (tmp_path / "x.png").read_bytes().startswith(b"\x89PNG")
    with_cairo = printkit.stack("241", 447, tmp_path / "y.png", kit=tmp_path / "output")
    assert with_cairo.read_bytes() == (tmp_path / "x.png").read_bytes()


def test_help_loads_nothing_heavy():
    imported = run(sys.executable, "-X", "importtime", "-m", "printkit", "--help").stderr
    assert "typer" in imported
    assert not [name for name in ("numpy", "pydantic", "reportlab", "yaml") if name in imported]


@pytest.mark.skipif(sys.platform == "win32", reason="there are no pseudo-terminals on Windows")
def test_progress_shows_on_a_terminal_and_stays_out_of_the_json():
    import os
    import pty
    import select
    import subprocess

    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "printkit", "puzzle", "count", "--json"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=theirs, env=os.environ | {"TERM": "xterm"}
    ) as process:
        output = process.stdout.read()
    shown = b""
    while select.select([ours], [], [], 0.2)[0]:  # a terminal hands over a few kB at a time
        shown += os.read(ours, 65536)
    assert b"Counting puzzles" in shown
    assert json.loads(output)["6"]["tables"] == 372_177


def test_every_exported_name_loads():
    assert all(getattr(printkit, name) for name in printkit.__all__)
