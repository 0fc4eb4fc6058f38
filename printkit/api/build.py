"""This module builds a kit."""

from collections.abc import Iterable
from pathlib import Path

from printkit.api.making import BuildResult, build_project, folder_for
from printkit.layout.loader import load_project
from printkit.layout.reading.overrides import Overrides
from printkit.progress import Progress, silent


def build(
    layout: str | Path = "default",
    output: str | Path | None = None,
    *,
    only: Iterable[str] = (),
    settings: Overrides = (),
    verify: bool = True,
    progress: Progress = silent,
) -> BuildResult:
    """Builds a layout into `output`, which is 'output' unless it is an expansion and a whole box is there.

    `settings` are KEY=VALUE texts, or a mapping. `only` names the parts to rebuild.
    """
    project = load_project(layout, settings)
    return build_project(project, folder_for(project, layout, output), only, verify, progress)
