"""Nothing is lost: a build replaces a kit whole or not at all, and touches only its own files."""

import errno
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from kits import SMALL, SMALL_LOOKUPS, Kit, refusal, run, set_options, snapshot

import printkit
from printkit.art.grid import CardGrid
from printkit.kit import saving

OTHER = [*SMALL, "cutter.bed=[600, 400]", "grid.order=scrambled"]


def test_a_refused_build_and_a_failed_proof_leave_the_kit_whole(own_kit, monkeypatch):
    before = snapshot(own_kit.folder)
    assert "wider than the holes" in refusal(printkit.build, output=own_kit.folder, settings=["cutter.kerf=5"])
    monkeypatch.setattr(
        CardGrid, "center", lambda grid, code: grid.cell_center(124 - code)
    )  # a fault in the drawing code
    with pytest.raises(printkit.ProofError, match="Verification card 201, proposal"):
        printkit.build(output=own_kit.folder, settings=SMALL)
    assert snapshot(own_kit.folder) == before


@pytest.mark.parametrize(("step", "calls"), [("write_durably", 7), ("_move", 0), ("_move", 5), ("_move", 30)])
@pytest.mark.parametrize(
    "fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()], ids=["full", "interrupted"]
)
@pytest.mark.slow
def test_a_full_disk_or_an_interruption_leaves_the_kit_whole(own_kit, monkeypatch, step, calls, fault):
    before = snapshot(own_kit.folder)
    real = getattr(saving, step)
    made = []

    def failing(*arguments):
        made.append(arguments)
        if len(made) == calls + 1:
            raise fault
        real(*arguments)

    monkeypatch.setattr(saving, step, failing)
    with pytest.raises((printkit.InputError, KeyboardInterrupt)):
        printkit.build(output=own_kit.folder, settings=OTHER, verify=False)
    assert len(made) > calls, "the build must get as far as the fault"
    assert snapshot(own_kit.folder) == before


KILLED = """
import os, sys, printkit
from printkit.kit import saving
real, made = saving._move, []
def move(*arguments):
    made.append(1)
    os._exit(9) if len(made) == int(sys.argv[2]) else real(*arguments)
saving._move = move
printkit.build(output=sys.argv[1], settings=sys.argv[3:], verify=False)
"""


@pytest.mark.parametrize("moves", [4, 35])
@pytest.mark.slow
def test_a_killed_build_leaves_no_manifest_over_a_mix_and_is_undone(own_kit, moves):
    before = snapshot(own_kit.folder)
    assert run(sys.executable, "-c", KILLED, own_kit.folder, moves, *OTHER).returncode == 9
    assert not (own_kit / "manifest.json").exists()
    assert printkit.verify_kit(own_kit.folder).ok
    assert snapshot(own_kit.folder) == before


def test_a_rebuild_removes_its_stale_sheets_and_nothing_else(own_kit, tmp_path):
    mine = ["notes.txt", "cut/mine.svg", "cut/punch-cards-9.svg", "../outside.txt"]
    for name in mine:
        (own_kit / name).write_text("mine")
    shutil.copy(own_kit / "cut/punch-cards-1.svg", own_kit / "cut/punch-cards-1 copy.svg")
    mine += ["cut/punch-cards-1 copy.svg", str(tmp_path / "outside.txt")]
    own_kit.manifest["files"] += mine
    own_kit.manifest["checksums"] |= {name: hashlib.sha256((own_kit / name).read_bytes()).hexdigest() for name in mine}
    own_kit.save_manifest()
    own_kit.rewrite("cut/punch-cards-3.svg", lambda text: text + "<!-- my edit -->")
    result = printkit.build(output=own_kit.folder, settings=OTHER)
    assert all((own_kit / name).is_file() for name in mine)
    assert not [number for number in (2, 3) if (own_kit / f"cut/punch-cards-{number}.svg").exists()]
    assert "my edit" in (own_kit / "set-aside/cut-punch-cards-3.svg").read_text()
    assert "set-aside" in str(result.warnings[0])


def test_a_kit_whose_manifest_is_lost_can_be_rebuilt_without_stale_sheets(own_kit):
    (own_kit / "manifest.json").write_text("{")
    printkit.build(output=own_kit.folder, settings=OTHER, verify=False)
    assert sorted((own_kit / "cut").iterdir()) == sorted(Kit(own_kit.folder).files("", "cut/"))


@pytest.mark.parametrize("name", ["index.html", "manifest.json", "print/criteria-cards.pdf"])
def test_a_strangers_file_in_the_way_is_left_alone(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text('{"name": "my site"}')
    assert "printkit didn't write it" in refusal(printkit.build, output=tmp_path, settings=SMALL)
    assert list(snapshot(tmp_path)) == [name]


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges on Windows")
def test_a_link_never_leads_a_build_outside(tmp_path):
    for name in ("kit", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "kit/print").symlink_to(tmp_path / "elsewhere")
    assert "is a link" in refusal(printkit.build, output=tmp_path / "kit", only=["criteria"])
    assert not snapshot(tmp_path / "elsewhere")


def test_only_rebuilds_some_parts_and_the_kit_still_verifies(own_kit):
    before = snapshot(own_kit.folder)
    printkit.build(
        output=own_kit.folder, only=["punch"], settings=[*SMALL, "cutter.kerf=0.2", "printer.flip=short-edge"]
    )
    printkit.build(output=own_kit.folder, only=["Booklet"], settings=[*SMALL, "booklet.seed=7"])
    after = snapshot(own_kit.folder)
    assert after.keys() == before.keys()
    changed = {Path(name).stem.rstrip("-123") for name in after if after[name] != before[name]}
    assert changed == {
        "punch-cards",
        "punch-cards-backs",
        "start-here",
        "rulebook",
        "puzzle-booklet",
        "index",
        "manifest",
        "play",
    }
    report = printkit.verify_kit(own_kit.folder)
    assert (report.ok, report.lookups, report.notes) == (True, SMALL_LOOKUPS, [])


@pytest.mark.parametrize(
    ("part", "setting", "reason"),
    [
        ("punch", "grid.order=scrambled", "grid.order"),
        ("criteria", "decks=[standard, night-shift]", "rules or numbers"),
    ],
)
def test_only_refuses_parts_that_would_not_fit(own_kit, part, setting, reason):
    before = snapshot(own_kit.folder)
    assert reason in refusal(printkit.build, output=own_kit.folder, only=[part], settings=[*SMALL, setting])
    assert snapshot(own_kit.folder) == before


def test_only_refuses_criteria_cards_that_outgrow_the_kept_tile(own_kit):
    settings = [*SMALL, "criteria.size=[94, 63]", "tile.side=95"]
    assert "--only machine-tile" in refusal(printkit.build, output=own_kit.folder, only=["criteria"], settings=settings)


@pytest.mark.slow
def test_two_builds_into_one_folder(small, tmp_path):
    def start(layout):
        settings = set_options(SMALL)
        return subprocess.Popen(
            [sys.executable, "-m", "printkit", "build", layout, "-o", tmp_path, *settings], stdout=subprocess.DEVNULL
        )

    assert [each.wait(120) for each in [start("default"), start("scrambled")]] == [0, 0]
    shutil.rmtree(tmp_path / "set-aside")  # where the first to finish is kept
    assert snapshot(tmp_path) in (snapshot(small().folder), snapshot(small("scrambled").folder))


def test_starters_and_pictures_never_overwrite(write, kit):
    for make in (
        printkit.init_layout,
        printkit.new_deck,
        lambda path: printkit.stack("241", 447, path, kit=kit.folder),
    ):
        path = write("mine", "mine.svg")
        assert "exists already" in refusal(make, path)
        assert path.read_text() == "mine"
