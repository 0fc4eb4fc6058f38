"""What can't make an honest kit is refused once, at the user's own setting. Stated limits can be reached."""

import shutil
from pathlib import Path

import pytest
from kits import REPORTED, SMALL, Kit, cli, needs_shared, refusal, system_font

import printkit
from printkit import resources
from printkit.puzzles.booklets import Course


def problems_of(layout, folder, settings=()):
    with pytest.raises(printkit.InputError) as caught:
        printkit.build(layout, folder / "kit", settings=settings, verify=False)
    return caught.value.problems


def the_one_problem(layout, folder, settings=()):
    (problem,) = problems_of(layout, folder, settings)
    assert Path(problem.place.file).name == layout.name
    return problem


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('colors: {tint: "#1b2430"}', 1, ["colors.tint", "can't be seen"]),
        ('colors: {triangle: "#ffffff"}', 1, ["colors.triangle", "white"]),
        ('printer: {ink: mono}\nmono_colors: {tint: "#111111"}', 2, ["mono_colors.tint"]),
        ('colors: {muted: "#f4f4f4"}', 1, ["colors.muted"]),
        ('cutter: {profile: own}\nprofiles:\n  own: {score: "#fe0000"}', 3, ["score lines would be cut"]),
        ('cutter: {profile: own}\nprofiles:\n  own: {engrave: "#aa3300", formats: dxf}', 3, ["labels", "in a DXF"]),
        ('cutter: {profile: own}\nprofiles:\n  own: {extends: k40, score: "#00ff00"}', 3, ["isn't blue"]),
        ("paper: 12x12", 1, ["12x12in"]),
        ("paper: 4x6in", 1, ["too small", "Machine tile", "Tray"]),
        ("\ncutter: {kerf: -0.1}", 2, ["fit"]),
        ("\ncutter: {bed: [120, 100]}", 2, ["a punch card"]),
        ("notes:\n  copies: 2\n  size: [70, 70]", 3, ["notes.size"]),
    ],
)
def test_one_cause_gives_one_error_at_the_users_line(write, tmp_path, text, line, words):
    problem = the_one_problem(write(text), tmp_path, SMALL[:1] + SMALL[3:])
    assert problem.place.line == line
    assert [word for word in words if word not in str(problem)] == []


def test_ink_that_is_hard_to_read_is_a_warning(write, tmp_path):
    layout = write('colors: {muted: "#b0b0b0"}')
    (warning,) = printkit.build(layout, tmp_path / "kit", settings=SMALL, verify=False).warnings
    assert (warning.place.line, "colors.muted" in warning.message, "hard to read" in warning.message) == (1, True, True)


@pytest.mark.parametrize("share", [0, 0.01, 0.3, 0.6, 0.9])
def test_a_truncated_font(write, tmp_path, share):
    data = (resources.FONTS / "Roboto-Regular.ttf").read_bytes()
    write(data[: int(len(data) * share)], "own.ttf")
    assert "own.ttf" in str(the_one_problem(write("fonts: {text: own.ttf}"), tmp_path, SMALL))


def test_a_clash_of_card_numbers_is_blamed_on_the_users_deck(write, tmp_path):
    deck = write("cards:\n  - {number: 7, title: Mine, options: [triangle < 3, triangle >= 3]}", "deck.yaml")
    for order in ("deck.yaml, standard", "standard, deck.yaml"):
        (problem,) = problems_of(write(f"decks: [{order}]"), tmp_path)
        assert (Path(problem.place.file).name, problem.place.line) == (deck.name, 2)


def test_a_publishers_id_is_named_as_such():
    assert "publisher" in refusal(printkit.show_puzzle, "#B51A659")


@pytest.mark.parametrize(
    ("name", "size"),
    [("ledger", (279.4, 431.8)), ("Tabloid", (279.4, 431.8)), ("B4", (250, 353)), ("SRA3", (320, 450))],
)
def test_papers_and_beds_by_name(tmp_path, name, size):
    kit = Kit(printkit.build(output=tmp_path, only=["proof"], settings={"paper": name, "cutter.bed": name}).folder)
    for document in kit.manifest["documents"].values():
        assert sorted(document["pages"][0]["size"]) == pytest.approx(size)


@pytest.mark.parametrize("rounds", [1, 2, 20])
def test_every_number_of_rounds_fits_a_note_sheet(tmp_path, rounds):
    kit = Kit(printkit.build(output=tmp_path, only=["note-sheet"], settings={"notes.rounds": rounds}).folder)
    assert len(kit.parts("note-sheet")) == 50


@pytest.mark.parametrize("bleed", [6, pytest.param(10, marks=pytest.mark.slow)])
def test_bleed_stops_at_the_fold(small, bleed):
    assert small("default", "printer.sides=fold", f"printer.bleed={bleed}").report.proven


@pytest.mark.slow
def test_a_thousand_puzzles_a_level(tmp_path, monkeypatch):
    monkeypatch.setattr(Course, "miss", lambda course, difficulty: 0)  # any difficulty will do, which saves ten minutes
    settings = [f"booklet.{level}=1000" for level in ("easy", "standard", "hard")]
    settings += ["booklet.modes=classic", "booklet.verifiers=[4, 5]", "punch.sets=1"]
    assert printkit.build(output=tmp_path, settings=settings).report.puzzles >= 3000


@needs_shared
@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("dark-tint", 1, ["colors.tint", "colors.ink"]),
        ("white-digit", 1, ["colors.triangle", "colors.accent"]),
        ("score-is-cut-color", 3, ["cut through"]),
        ("paper-no-unit", 1, ["12x12in"]),
        ("paper-too-small", 1, []),
    ],
)
def test_reported_layouts_that_are_refused(tmp_path, name, line, words):
    problems = problems_of(REPORTED / f"layouts/{name}.yaml", tmp_path, SMALL)
    assert {(Path(each.place.file).stem, each.place.line) for each in problems} == {(name, line)}
    assert all(word in str(problems) for word in words)


@needs_shared
@pytest.mark.slow
@pytest.mark.parametrize("name", ["fold-with-bleed", "paper-ledger", "bed-named", "one-round", "wide-font"])
def test_reported_layouts_that_build(tmp_path, name):
    shutil.copy(system_font("DejaVu Sans"), tmp_path)
    result = cli("build", shutil.copy(REPORTED / f"layouts/{name}.yaml", tmp_path), cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Proven" in result.stdout
