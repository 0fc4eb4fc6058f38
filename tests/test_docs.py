"""Runs the manual's examples: console blocks, Python blocks, and YAML blocks that start with their file's name."""

import re
import shlex
import sys

import make_reference
import pytest
import typer.main
from kits import ROOT, cli, run

from printkit.box.loader import load_project
from printkit.cli.kits import app
from printkit.kit.checks import check_layout
from printkit.parts import kit_parts

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page, tmp_path):
    text = page.read_text("utf-8")
    layouts = []
    for language, body in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", text):
        if language == "yaml":
            path = tmp_path / body.splitlines()[0].removeprefix("# ")
            path.write_text(body, "utf-8")
            if "\ncards:" not in body:
                layouts.append(path)
        elif language == "python":
            assert run(sys.executable, "-c", body, cwd=tmp_path).stderr == ""
        elif language == "console":
            for example in body.split("$ printkit ")[1:]:
                command, *expected = example.splitlines()
                result = cli(*shlex.split(command), cwd=tmp_path)
                assert (result.returncode, result.stderr) == (0, ""), command
                assert set(expected) <= set(result.stdout.replace("\\", "/").splitlines())
    assert all(check_layout(load_project(path)) == [] for path in layouts)
    for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text):
        assert (page.parent / target).exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", (page.parent / target).read_text("utf-8"))
            assert anchor in ["-".join(re.findall(r"\w+", heading.lower())) for heading in headings]


def test_the_reference_is_fresh():
    for path, text in make_reference.pages().items():
        assert path.read_text("utf-8") == text, "Run: make reference"


def test_the_help_lists_every_command_under_one_audience():
    groups = cli("--help").stdout.split("\nTo ")[1:]
    listed = [name for group in groups for name in re.findall(r"(?m)^  ([a-z]+)  ", group)]
    assert (len(groups), sorted(listed)) == (4, sorted(typer.main.get_command(app).commands))


def test_the_help_of_only_names_every_part():
    named = re.findall(r"[\w-]+", " ".join(cli("build", "--help").stdout.split()).replace("- ", "-"))
    assert {name for part in kit_parts() for name in part.names[:1]} <= set(named)
