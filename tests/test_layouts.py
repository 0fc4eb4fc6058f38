"""Layouts and decks as people type them."""

import csv
import json
import re
from functools import partial

import jsonschema
import pytest
import yaml
from kits import ROOT, SHARED, Kit, cli, needs_shared, refusal

import printkit
from printkit import resources
from printkit.api.layouts import default_layout
from printkit.box.loader import load_project
from printkit.config.trees import Reading

CLEAN = (
    "paper: letter\nprinter:\n  back_offset: [0.5mm, -1mm]\n  ink: mono\ncutter:\n  kerf: 0.15mm\ntext:\n  game: Café\n"
)


def settled(source="default", settings=()):
    return load_project(source, settings).layout.as_recorded()


@pytest.mark.parametrize(
    "variant",
    [
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  \t\n\t\n").replace(": ", ":\t"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.replace("letter", "„US-Letter“").replace("-1", "–1"),
        CLEAN.replace("back_offset", "Back Offset").replace("mono", "Grey").replace("cutter", "CUTTER"),
        CLEAN.replace("0.15mm", "0,15 Millimetres").replace("[0.5mm, -1mm]", "0,05 × -0,1 cm"),
        CLEAN.replace("cutter:\n  kerf", "cutter.kerf").replace("[0.5mm, -1mm]", "{x: 0.5, y: -1}"),
        f"```yaml\n---\n{CLEAN}grid:\n  # nothing\n...\n```\n",
        json.dumps(yaml.safe_load(CLEAN)),
    ],
)
def test_variants_read_the_same(write, variant):
    assert settled(write(variant, "variant.yaml")) == settled(write(CLEAN))


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ('printer.margin=1/4"', [6.35] * 4),
        ("printer.margin=¼ inch", [6.35] * 4),
        ("printer.margin=[1.7cm, 18pt]", [17, 6.35, 17, 6.35]),
        ("cutter.bed=12 x 8 in", [304.8, 203.2]),
        ("cutter.bed=300mm,200mm", [300, 200]),
        ("Printer.Back-Offset=[−1, +2]", [-1, 2]),
        ("cutter.kerf=0,125", 0.125),
        ("grid.seed=010", 10),
        ("punch.print=No", False),
        ("colours.accent=#A20", "#aa2200"),
        ("printer.scale=149,25/150", [0.995, 0.995]),
        ("text.game=no", "no"),
    ],
)
def test_set_takes_what_files_take(setting, expected):
    section, key = setting.partition("=")[0].lower().replace("-", "_").replace("colours", "colors").split(".")
    assert settled(settings=[setting])[section][key] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("kerf: 0.1", r"line 1: 'kerf' is not a key here.\s+It belongs under 'cutter:'"),
        ("printer:\n  paper: a4", "line 2: .*\n.*at the top"),
        ("printer:\nmargin: 5", "line 2: .*\n.*under 'printer:'"),
        ("colors:\n  ink: #000000", "line 2: .*empty.\n.*# starts a comment"),
        ("cutter:\n  bed: 1,000 x 600", "could mean 1000 or 1.000"),
        ("cutter:\n  kerf: 2px", "'px' is not a unit"),
        ("cutter:\n  kerf:0.1", "space after the colon"),
        ("paper:a4\ncutter:\n  kerf: 1", "line 1: A colon and a space"),
        ("cutter:\n  bed: [300, 200\npaper: a4", "line 2, column 8: This is not valid YAML"),
        ("paper: a4\nPaper: a3", "line 1 and line 2"),
        ("paper: a4\n---\npaper: a3", "line 3: A second YAML document"),
        ("format: 2", "line 1: format"),
        ("zzz: 2", "line 1: 'zzz' is not a key here.\n.*Choose from: .*paper"),
        ("extends: leter", "line 1: .*\n.*Did you mean 'letter'"),
        ("paper: !!python/object/apply:os.system [echo]", "line 1: YAML tags"),
        ("text:\n  gmae: x", "line 2: .*\n.*Did you mean 'game'"),
        ("fonts:\n  title: layout.yaml", "line 2: Can't use the font"),
        ("card:\n  size: [96, 48]", "line 2: The grid and the header don't fit"),
        ("grid:\n  first_row: 18", "line 2: An upside-down .*\n.*16.5mm"),
        ("grid:\n  mark: [3, 3]", "line 2: These cells forgive a slip of 0.14 mm"),
        ("colors:\n  tick: yellow", "line 2: colors.tick is too light"),
        ("text:\n  formula_even: even", "line 2: .*lacks {a}"),
    ],
)
def test_a_mistake_names_its_line_and_remedy(write, tmp_path, text, expected):
    message = refusal(printkit.build, write(text), tmp_path / "kit")
    assert "layout.yaml" in message
    assert re.search(expected, message), message


def test_a_layout_that_extends_a_deck_is_told_where_a_deck_goes(write, tmp_path):
    write("cards:\n  - number: 101", "deck.yaml")
    message = refusal(printkit.build, write("extends: deck.yaml"), tmp_path / "kit")
    assert "deck.yaml, line 1: This looks like a deck" in message
    assert "decks: [standard, this-file.yaml]" in message


def test_an_old_encoding_is_read_and_a_text_that_a_comment_cuts_short_is_refused(write):
    assert load_project(write(CLEAN.encode("cp1252"))).layout.text == {"game": "Café"}
    assert "stops at 'Box'" in refusal(load_project, write("text:\n  game: Box #2"))


def test_a_word_that_only_another_release_had_stops_nothing(write):
    (warning,) = load_project(write("text:\n  tray_note: Glue them")).warnings
    assert "line 2: 'tray_note' is not a printed text" in str(warning)


def test_extends_follows_paths_relative_to_each_file(write, tmp_path):
    (tmp_path / "shop é").mkdir()
    write("extends: letter\npunch: {sets: 2}\ndecks: [standard, mine.yaml]", "shop é/base.yaml")
    write("cards: [{number: 60, title: x, options: [sum < 9, sum > 8]}]", "shop é/mine.yaml")
    project = load_project(write("extends: shop é\\base.yaml\ngrid: {seed: 4}"), ["grid.seed=5"])
    assert (project.layout.paper, project.layout.punch.sets, project.layout.grid.seed, len(project.catalog.cards)) == (
        "letter",
        2,
        5,
        49,
    )


def test_the_schemas_accept_the_built_in_files_and_catch_mistakes():
    layouts = printkit.schema()
    decks = printkit.schema(deck=True)
    presets = (ROOT / f"layouts/presets/{name}.yaml" for name in ("materials", "profiles"))
    for path in [*(ROOT / "layouts").glob("*.yaml"), *presets]:
        jsonschema.validate(yaml.safe_load(path.read_text("utf-8")), layouts)
    for path in [*(ROOT / "layouts/decks").glob("*.yaml"), ROOT / "layouts/starters/deck.yaml"]:
        jsonschema.validate(yaml.safe_load(path.read_text("utf-8")), decks)
    for wrong in ({"cutter": {"kref": 1}}, {"printer": {"sides": "three"}}):
        assert not jsonschema.Draft202012Validator(layouts).is_valid(wrong)
    assert "The beam burns away this width" in layouts["$defs"]["Cutter"]["properties"]["kerf"]["description"]


def test_the_starter_changes_nothing_and_its_hints_work(tmp_path, write):
    path = printkit.init_layout(tmp_path / "mine.yaml", extends="Home")
    assert settled(path) == settled("home")
    uncommented = re.sub(r"(?m)^( *)# (?!decks|expansion_of)(\w+: )", r"\1\2", path.read_text())
    assert settled(write(uncommented))["paper"] == "letter"


SAMPLES = list(csv.reader((SHARED / "inputs/expected.csv").read_text().splitlines()))[1:] if SHARED.is_dir() else []
HINTS = {
    "tab-indent": ["indent with spaces"],
    "typo": ["'kerf'"],
    "ambiguous-comma": ["three values where two", "decimal comma"],
    "kerf-in-inches": ["wider than the holes"],
    "bed-too-small": ["140 × 58 mm", "Bare numbers are millimeters"],
    "slots-scrambled": ["Slots need band order"],
    "extends-itself": ["cycle: extends-itself.yaml -> extends-itself.yaml"],
    "no-glyph": ["三", "Play-Bold.ttf", "fonts.title"],
    "hash-title": ["title is empty", "# starts a comment"],
    "unknown-word": ["^", "'triangle'"],
    "never-true": ["No code passes"],
    "not-a-test": ["a number, where a yes or no"],
    "divides-by-zero": ["zero for the code 111"],
    "number-taken": ["card 14 exists"],
}


@needs_shared
@pytest.mark.parametrize(("name", "result"), SAMPLES)
def test_the_sample_inputs(tmp_path, name, result):
    path = SHARED / "inputs" / name
    is_deck = name.startswith("decks")
    build = partial(printkit.build, output=tmp_path, only=["criteria"])
    if result.startswith("refused"):
        message = refusal(printkit.check_deck, path) if is_deck else refusal(printkit.build, path, tmp_path)
        lines = (
            re.findall(r"\d+", found.group()) if (found := re.search(r"lines? \d+(, \d+)*( and \d+)?", result)) else []
        )
        assert all(re.search(rf"line {line}\b", message) for line in lines), message
        assert all(hint in message for hint in [path.name, *HINTS.get(path.stem, [])]), message
    elif not is_deck:
        assert settled(path) == settled("default" if "default" in result else path.with_name("clean.yaml"))
    elif "builds" in result:
        title = yaml.safe_load(path.read_text("utf-8"))["cards"][0]["title"]
        assert title in Kit(build(settings={"decks": path}).folder).text("print/criteria-cards.pdf")
        assert title in cli("criteria", "check", path).stdout
    else:
        options, clean = (printkit.check_deck(each)[0].options for each in (path, path.with_name("clean.yaml")))
        assert [(each.passes, each.truth) for each in options] == list(
            zip((75, 20, 30), (each.truth for each in clean))
        )


def test_the_default_layout_is_what_the_declarations_say():
    assert (ROOT / "layouts/default.yaml").read_text("utf-8") == default_layout(), "run: make reference"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("# ■ ● ▲\ntext: {game: ° € ×}\n", "utf-8"),
        ("text: {game: ½}\n", "utf-16-le"),
        ("# nothing but ASCII\n" * 400 + "text: {game: “Größe” – 3}\n", "cp1252"),
    ],
    ids=["short and full of signs", "short with no mark", "long with one odd line"],
)
def test_files_whose_encoding_is_hard_to_tell(write, text, encoding):
    assert settled(write(text.encode(encoding)))["text"]["game"] == yaml.safe_load(text)["text"]["game"]


@pytest.mark.parametrize(
    ("comment", "encoding"), [("ťažký", "cp1250"), ("三つの数字。", "shift_jis"), ("ça", "mac_roman")]
)
@pytest.mark.parametrize("end", ["", " "])
def test_a_comment_in_another_code_page_does_no_harm(write, comment, encoding, end):
    assert settled(write(f"paper: a3  # {comment}{end}\n".encode(encoding)))["paper"] == "a3"


def test_an_unknown_format_is_refused(write):
    assert "line 1: cutter.formats: 'eps' is not one of the choices" in refusal(
        load_project, write("cutter.formats: eps")
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_built_in_layout_that_notepad_has_saved_in_a_clone(write, tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(resources, "LAYOUTS", tmp_path)
    ((key, value),) = Reading().tree(write("paper: letter\r\n".encode(encoding))).pairs
    assert (key.text, value.text, value.place.bundled) == ("paper", "letter", True)
