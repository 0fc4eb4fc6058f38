"""Runs the manual's examples: console blocks, Python blocks, and YAML blocks that start with their file's name."""

import inspect
import re
import shlex
import sys

import pytest
from kits import ROOT, cli, run

import printkit
from printkit.box.loader import load_project
from printkit.kit.checks import check_layout

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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


def test_the_api_page_has_every_function_with_its_arguments():
    text = (ROOT / "docs/api.md").read_text("utf-8")
    for name in printkit.__all__:
        if inspect.isfunction(function := getattr(printkit, name)):
            listed = re.search(rf"`{name}\((.*?)\)`", text)[1].replace("*, ", "")
            assert listed == ", ".join(inspect.signature(function).parameters)
