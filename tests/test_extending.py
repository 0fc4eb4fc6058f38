"""These tests follow docs/architecture.md, and add each of its examples to a copy of the project."""

import re
import shutil
import sys
import textwrap

import pytest
from kits import ROOT, SMALL, Kit, run, set_options

from printkit.box.loader import load_project

BLOCKS = re.findall(
    r"(?ms)^```(?:py|yml|text)\n# ([^\s,]+)(?:, before (.*?))?\n(.*?)^```",
    (ROOT / "docs/architecture.md").read_text("utf-8"),
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    for name in ("printkit", "layouts", "fonts"):
        shutil.copytree(ROOT / name, folder / name)
    for file, before, addition in BLOCKS:
        path = folder / file
        if before:
            text = path.read_text("utf-8")
            line = re.search(rf"(?m)^( *){re.escape(before)}", text)
            addition = text[: line.start()] + textwrap.indent(addition, line[1]) + text[line.start() :]
        path.write_text(addition, "utf-8")
    return folder


def printkit_in(project, *arguments):
    return run(sys.executable, "-m", "printkit", *arguments, cwd=project)


def build(project, output, *arguments):
    result = printkit_in(project, "build", "-o", output, *set_options(SMALL), *arguments)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    return Kit(output)


def test_a_new_part_with_its_proof(project, tmp_path):
    kit = build(project, tmp_path, "--set", "tokens.copies=40")
    assert len(kit.parts("token", ".pdf")) == len(kit.parts("token", ".svg")) == 40
    assert "First player" in kit.text("print/tokens.pdf")
    assert '<section id="token"' in (kit / "index.html").read_text("utf-8")
    assert (kit / "cut/tokens-2.svg").is_file()
    kit = build(project, tmp_path, "default", "--only", "tokens")
    assert len(kit.parts("token", ".pdf")) == 4
    assert not (kit / "cut/tokens-2.svg").exists()
    assert not (kit / "set-aside").exists()
    kit.rewrite("cut/tokens-1.svg", lambda text: text.replace('viewBox="0 0 300 200"', 'viewBox="0 0 303 202"'))
    assert "token: it comes out 39.60 × 39.60 mm" in printkit_in(project, "verify", kit.folder).stdout


@pytest.mark.slow
@pytest.mark.parametrize("profile", [*load_project().layout.profiles, "beamer"])
def test_the_new_part_is_made_and_proven_with_every_profile(project, tmp_path, profile):
    kit = build(project, tmp_path, "--only", "token", "--set", f"cutter.profile={profile}")
    cut = [name for name in kit.manifest["files"] if name.startswith("cut/")]
    assert cut and len(kit.parts("token")) == 4 * (1 + len(cut))


def test_a_new_format(project, tmp_path):
    kit = build(project, tmp_path, "--only", "punch", "--set", "cutter.formats=svgz")
    shutil.copy(kit / "cut/punch-cards-2.svgz", kit / "cut/punch-cards-1.svgz")
    assert "cut/punch-cards-1.svgz" in printkit_in(project, "verify", kit.folder).stdout.partition("FAILS")[2]


def test_a_new_word_in_a_new_language(project, write, tmp_path):
    french = (project / "layouts/text/fr.yaml").read_text("utf-8")
    words = "  first_player: Primer\n  about_tokens: Qui comença.\n"
    (project / "layouts/text/ca.yaml").write_text(french.replace("  glue:", f"{words}  glue:"), "utf-8")
    deck = write("language: ca\ncards: [{number: 101, title: Ends, options: [ends < 6, ends >= 6]}]", "deck.yaml")
    kit = build(project, tmp_path / "kit", "--set", "language=ca", "--set", f"decks=[standard, {deck}]")
    assert "Primer" in kit.text("print/tokens.pdf")
    assert "Qui comença." in (kit / "index.html").read_text("utf-8")
    assert "Cut along the circles." in (kit / "index.html").read_text("utf-8")
    assert len(kit.parts("criteria", number=101)) == 1
    assert kit.manifest["layout"]["language"] == "ca"
