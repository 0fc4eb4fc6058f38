"""Builds a kit."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from printkit.design.lineup import dealing_ahead
from printkit.layout.loader import load_project
from printkit.layout.reading.overrides import Overrides
from printkit.progress import Progress, silent

if TYPE_CHECKING:
    from printkit.api.making import BuildResult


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
    with nullcontext() if only else dealing_ahead(project):
        from printkit.api.making import build_project, folder_for  # slow to import, so the dealing starts first

        return build_project(project, folder_for(project, layout, output), only, verify, progress)
