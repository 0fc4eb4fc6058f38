"""Cards that are made later, as reprints or expansions, come out like the kit's own. No kit is lost to them."""

import os
import shutil
from pathlib import Path

import pytest
from kits import POINTS, SMALL, SMALL_DECK, Kit, cli, refusal, snapshot

import printkit

CALIBRATED = ("printer.scale=[97%,97%]", "paper=letter", "language=fr")
NEW_CARD = "cards:\n  - {number: 150, title: New, options: [triangle * circle < 7, triangle * circle >= 7]}"


@pytest.fixture
def recut(small, tmp_path):
    """A calibrated kit whose punch cards were then built again without the printer's settings."""
    kit = Kit(shutil.copytree(small("default", *CALIBRATED).folder, tmp_path / "kit"))
    printkit.build("default", kit.folder, only=["punch"], settings=[*SMALL, "cutter.kerf=0.12"])
    return Kit(kit.folder)


def card_length(kit, file):
    """From the first card's trim lines in the rendered page."""
    image = kit.page(file, 1).render(scale=10 / POINTS, grayscale=True).to_numpy().squeeze() < 235
    columns = image.sum(axis=0)
    rows = image.sum(axis=1)
    lines = max(((each > 400).nonzero()[0] for each in (columns[:-150], rows[:-150])), key=lambda at: at[-1] - at[0])
    return (lines[-1] - lines[0]) / 10


def test_a_reprint_keeps_the_scale_paper_and_language_of_the_cards(recut):
    printkit.reprint([201], recut / "lost.pdf", kit=recut.folder)
    assert card_length(recut, "lost.pdf") == pytest.approx(130 / 0.97, abs=0.3)
    assert recut.page("lost.pdf", 1).get_width() == pytest.approx(612)
    assert "Carte Vérification" in recut.text("lost.pdf", 1)


def test_a_reprint_takes_another_printer_but_no_other_geometry(recut):
    options = ("reprint", 201, "--kit", recut.folder, "-o", recut / "lost.pdf", "--set")
    assert cli(*options, "printer.scale=100%").returncode == 0
    assert card_length(recut, "lost.pdf") == pytest.approx(130, abs=0.3)
    for setting in ("card.size=[140,50]", "grid.offset=1"):
        result = cli(*options, setting)
        assert (result.returncode, "A reprint keeps" in result.stderr) == (2, True)


def expansion(write, base):
    write(NEW_CARD, "new.yaml")
    return write(
        f"expansion_of: {base.folder}\ndecks: [{SMALL_DECK}, new.yaml]\nbooklet: {{easy: 0, standard: 0, hard: 0}}"
    )


def test_an_expansion_keeps_them_too(recut, write, tmp_path):
    kit = Kit(printkit.build(expansion(write, recut), tmp_path / "more").folder)
    assert max(kit.parts("verification")[0]["box"][2:]) == pytest.approx(130 / 0.97, abs=0.01)
    assert (kit.manifest["layout"]["paper"], kit.manifest["layout"]["language"]) == ("letter", "fr")


def test_an_expansion_never_replaces_another_whole_kit(small, own_kit, write):
    before = snapshot(own_kit.folder)
    assert "holds another kit" in refusal(printkit.build, expansion(write, small("scrambled")), own_kit.folder)
    assert snapshot(own_kit.folder) == before


@pytest.mark.slow
def test_an_old_file_that_cannot_be_deleted_stops_no_build(own_kit, monkeypatch):
    unlink = os.unlink

    def stubborn(path, **options):
        if Path(path).name == "tray.pdf":
            raise PermissionError(13, "Access is denied")
        unlink(path, **options)

    def build(height):
        return printkit.build(output=own_kit.folder, only=["tray"], settings=[*SMALL, f"tray.height={height}"])

    with monkeypatch.context() as patch:
        patch.setattr(os, "unlink", stubborn)
        assert "can't be deleted" in build(30).warnings[0].message
        assert build(31).report.proven
    assert build(32).warnings == ()
    assert [path.name for path in own_kit.folder.glob(".printkit*")] == [".printkit.lock"]
