"""Builds a kit, and proves one."""

import contextlib
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from printkit.errors import Problem, refuse
from printkit.kit.fit import check_fit
from printkit.kit.folder import KitFolder
from printkit.kit.guide import CutTotal, cut_totals
from printkit.kit.index import index_page
from printkit.kit.jobs import JOBS, PARTS, compose, jobs_of
from printkit.kit.keeping import keep_the_rest
from printkit.kit.ownership import SUBFOLDERS
from printkit.kit.recording import manifest_of, recorded_layout
from printkit.kit.rendering import render
from printkit.layout.loading import Settings, load_project
from printkit.layout.manifest import MANIFEST, checksum, read_manifest
from printkit.layout.project import Project
from printkit.progress import Progress, silent
from printkit.spelling import choose
from printkit.style import Style
from printkit.verify.report import Report

DEFAULT_FOLDER = "output"


@dataclass(frozen=True)
class BuildResult:
    folder: Path
    files: tuple[str, ...]  # to print or cut, relative to the folder
    cutting: tuple[CutTotal, ...]
    advice: str  # for the cutter's software
    warnings: tuple[Problem, ...]
    report: Report | None  # None if the proof was skipped


class ProofError(Exception):
    """The new kit failed its proof, so the folder was left as it was."""

    def __init__(self, report: Report) -> None:
        super().__init__("\n".join(map(str, report.failures)))
        self.report = report


def build(
    layout: str | Path = "default",
    output: str | Path | None = None,
    *,
    only: Iterable[str] = (),
    settings: Settings = (),
    verify: bool = True,
    progress: Progress = silent,
) -> BuildResult:
    """Builds a layout into `output`, which is 'output' unless it is an expansion and a whole box is there.

    `settings` are KEY=VALUE texts, or a mapping. `only` names the parts to rebuild.
    """
    project = load_project(layout, settings)
    return build_project(project, _folder_for(project, layout, output), only, verify, progress)


def _folder_for(project: Project, layout: str | Path, output: str | Path | None) -> Path:
    folder = Path(os.path.expanduser(output or DEFAULT_FOLDER))  # noqa: PTH111 (Path's raises on an unknown user)
    if not project.base:
        return folder
    if output is None and (folder / MANIFEST).is_file() and not read_manifest(folder).expansion_of:
        folder = Path(f"{DEFAULT_FOLDER}-{Path(layout).stem}")  # rather than replace a whole box
    if folder.resolve() == project.base.folder.resolve() or (
        folder.resolve().parent == project.base.folder.resolve() and folder.name in SUBFOLDERS
    ):
        raise refuse(
            f"{folder} is the base kit's folder, which an expansion never changes.", "Name a folder of its own with -o."
        )
    return folder


def _chosen_jobs(project: Project, only: Iterable[str]) -> list[str]:
    typed = [name for entry in ([only] if isinstance(only, str) else only) for name in entry.split(",")]
    parts = {choose(name.lower().removesuffix("s").removesuffix("-card"), PARTS, "part of a kit") for name in typed}
    jobs = [job for job in jobs_of(project) if not parts or parts & set(JOBS[job].parts)]
    if not jobs:
        raise refuse("An expansion holds none of those parts.", "Its parts are criteria, verification and booklet.")
    return jobs


def build_project(
    project: Project, path: Path, only: Iterable[str] = (), verify: bool = True, progress: Progress = silent
) -> BuildResult:
    jobs = _chosen_jobs(project, only)
    warnings = [*project.warnings, *check_fit(project)]
    style = Style(project)
    composition = compose(style, jobs, progress)
    contents = render(composition)
    layout = recorded_layout(project, path, contents)
    left_out = [job for job in jobs_of(project) if job not in jobs]
    folder, report = KitFolder(path), None
    with folder.locked():
        kept: dict[str, str] = {}
        if left_out and (path / MANIFEST).is_file():
            old = read_manifest(path)
            kept = keep_the_rest(old, path, project, layout, jobs, contents)
            left_out = [job for job in left_out if job in old.left_out]
        manifest, files = manifest_of(layout, contents, left_out), contents.files
        files["index.html"] = index_page(manifest, style, files)
        checksums = {name: kept.get(name) or checksum(files[name]) for name in sorted(files)}
        files[MANIFEST] = manifest.model_copy(update={"checksums": checksums}).to_bytes()
        folder.stage(files)
        if verify:
            from printkit.verify.proof import prove

            report = prove(folder.staged, progress, home=path)
            if not report.ok:
                raise ProofError(report)
        folder.commit(files)
    warnings += [
        *composition.warnings,
        *(Problem(f"A file had been edited or damaged, so it is kept as {each}.") for each in folder.set_aside),
    ]
    cutting = cut_totals(manifest)
    return BuildResult(
        path, manifest.files, cutting, str(project.layout.profile.advice) if cutting else "", tuple(warnings), report
    )


def verify_kit(kit: str | Path = DEFAULT_FOLDER, *, progress: Progress = silent) -> Report:
    """Proves a kit from its files. A kit that fails gives a report whose `ok` is false."""
    from printkit.verify.proof import prove

    folder = KitFolder(Path(kit))
    with folder.locked() if folder.is_busy_or_interrupted else contextlib.nullcontext():
        if not any((folder.path / name).exists() for name in (MANIFEST, "print", "cut")):
            read_manifest(folder.path)  # raises: this is no kit at all, rather than a broken one
        return prove(folder.path, progress)
