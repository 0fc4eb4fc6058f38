"""Makes a project's files, proves them, and puts them in a folder or a zip."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from printkit.checks import check_layout
from printkit.checks.causes import draw_parts
from printkit.design.style.toolkit import Toolkit
from printkit.errors import Cause, InputError, Problem, refuse
from printkit.layout.kits.manifest import MANIFEST, Manifest, checksum, read_manifest
from printkit.layout.project import Project
from printkit.output.contents import Contents, write_part
from printkit.output.files import PDF_LIBRARIES
from printkit.output.folder import KitFolder
from printkit.output.kept_parts import keep_the_rest
from printkit.output.ownership import INDEX, SUBFOLDERS, holds_a_box
from printkit.output.record import manifest_of, recorded_layout, zipped
from printkit.output.routes import Route, routes_of
from printkit.output.totals import CutTotal, cut_totals
from printkit.parallel import spread
from printkit.parts import Part, all_parts, parts_of
from printkit.progress import Progress, silent
from printkit.resources import DEFAULT_FOLDER
from printkit.spelling import choose, match
from printkit.verify.report import ProofError, Report
from printkit.web.index import index_page


@dataclass(frozen=True)
class BuildResult:
    folder: Path
    files: tuple[str, ...]  # to print or cut, relative to the folder
    cutting: tuple[CutTotal, ...]
    advice: str  # for the cutter's software
    warnings: tuple[Problem, ...]
    report: Report | None  # None if the proof was skipped
    routes: tuple[Route, ...] = ()  # what it takes by hand, and by machine


def folder_for(project: Project, layout: str | Path, output: str | Path | None) -> Path:
    folder = Path(os.path.expanduser(output or DEFAULT_FOLDER))  # noqa: PTH111 (Path's raises on an unknown user)
    if not project.base:
        return folder
    if output is None and holds_a_box(folder):
        folder = Path(f"{DEFAULT_FOLDER}-{Path(layout).stem}")  # rather than replace a whole box
    home = project.base.folder and project.base.folder.resolve()
    if folder.resolve() == home or (folder.resolve().parent == home and folder.name in SUBFOLDERS):
        raise refuse(
            f"{folder} is the base kit's folder, which an expansion never changes.", "Name a folder of its own with -o."
        )
    return folder


def _chosen_parts(project: Project, only: Iterable[str]) -> list[Part]:
    names = dict.fromkeys(name for part in all_parts().values() for name in part.names)
    typed = [name for entry in ([only] if isinstance(only, str) else only) for name in entry.split(",")]
    wanted = {
        match(name, names) or choose(name.lower().removesuffix("s").removesuffix("-card"), names, "part of a kit")
        for name in typed
    }
    parts = [part for part in parts_of(project) if not wanted or wanted.intersection(part.names)]
    if not parts:
        own = ", ".join(part.name for part in parts_of(project))
        raise refuse("An expansion holds none of those parts.", f"Its parts are: {own}.")
    return parts


def _drawn_contents(project: Project, parts: list[Part], progress: Progress) -> tuple[Toolkit, Contents, list[Problem]]:
    warnings = [*project.warnings, *check_layout(project)]
    tools = Toolkit(project)

    def made(part: Part) -> tuple[Contents, list[Problem]]:
        (artwork,) = draw_parts([part], project, tools, progress if part is order[0] else silent)
        return write_part(artwork, project.layout, tools.theme), artwork.warnings

    order = sorted(parts, key=lambda part: not part.is_slow)
    try:
        results = spread([partial(made, part) for part in order], lambda done: progress("Drawing", done, len(order)))
    except InputError:
        draw_parts(parts, project, tools)  # raises the problems of all the parts at once
        raise
    contents = Contents()
    by_part = {part.name: each for part, each in zip(order, results)}
    for part in parts:
        contents.add(by_part[part.name][0])
        warnings += by_part[part.name][1]
    # Several parts may find the same color hard to read.
    distinct = {each.place if each.code is Cause.HARD_TO_READ else index: each for index, each in enumerate(warnings)}
    return tools, contents, list(distinct.values())


def _sealed(
    manifest: Manifest, project: Project, tools: Toolkit, files: dict[str, bytes], kept: Mapping[str, str]
) -> dict[str, bytes]:
    """With the index and the manifest. Files that are `kept` keep the checksums that they were built with."""
    files = files | {INDEX: index_page(manifest, project, tools, files)}
    checksums = {name: kept.get(name) or checksum(files[name]) for name in sorted(files)}
    return files | {MANIFEST: manifest.model_copy(update={"checksums": checksums}).to_bytes()}


def _proof(folder: Path, progress: Progress, home: Path, files: Mapping[str, bytes] | None = None) -> Report:
    from printkit.verify.proof import prove

    report = prove(folder, progress, home, files)
    if not report.ok:
        raise ProofError(report)
    return report


def build_project(
    project: Project, path: Path, only: Iterable[str] = (), verify: bool = True, progress: Progress = silent
) -> BuildResult:
    parts = _chosen_parts(project, only)
    tools, contents, warnings = _drawn_contents(project, parts, progress)
    layout = recorded_layout(project, path, contents)
    left_out = [part.name for part in parts_of(project) if part not in parts]
    folder = KitFolder(path)
    with folder.locked():
        if project.base and holds_a_box(path):
            message = f"{path} holds another kit, whose files this expansion would replace."
            raise refuse(message, "Name a folder of its own with -o.")
        kept: dict[str, str] = {}
        if left_out and (path / MANIFEST).is_file():
            old = read_manifest(path)
            kept = keep_the_rest(old, path, project, layout, [part.name for part in parts], contents)
            left_out = [name for name in left_out if name in old.left_out]
        manifest = manifest_of(layout, contents, left_out)
        files = _sealed(manifest, project, tools, contents.files, kept)
        folder.stage(files)
        report = _proof(folder.staged, progress, path) if verify else None
        folder.commit(files)
    cutting = cut_totals(manifest.documents)
    routes = routes_of(manifest.documents, manifest.settings_of)
    advice = str(project.layout.profile.advice) if cutting else ""
    return BuildResult(path, manifest.files, cutting, advice, (*warnings, *folder.warnings), report, routes)


def proven_zip(project: Project, beside: Mapping[str, bytes] | None = None) -> bytes:
    """The built and proven kit, for a server to hand out. Nothing is written to disk."""
    with PDF_LIBRARIES:
        home = Path(f"{DEFAULT_FOLDER}-download")  # an expansion names its base kit from here
        tools, contents, _ = _drawn_contents(project, parts_of(project), silent)
        manifest = manifest_of(recorded_layout(project, home, contents), contents, ())
        files = _sealed(manifest, project, tools, contents.files, {})
        _proof(home, silent, home, files)
    return zipped(dict(sorted({**files, **(beside or {})}.items())))
