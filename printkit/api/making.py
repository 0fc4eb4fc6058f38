"""This module makes a project's files, proves them, and puts them in a folder or a zip."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from printkit.api.drawing import draw_and_write
from printkit.checks import check_layout
from printkit.design.style.toolkit import Toolkit
from printkit.errors import Problem, refuse
from printkit.formats.archives import zipped
from printkit.layout.kits.manifest import MANIFEST, Manifest, checksum
from printkit.layout.kits.play_data import PLAY
from printkit.layout.kits.stored import INDEX, StoredKit, kit_in_folder, kit_in_memory, open_kit
from printkit.layout.project import Project
from printkit.lineup import Lineup
from printkit.lineup.revision import revision_notes
from printkit.output.contents import Contents
from printkit.output.files import PDF_LIBRARIES
from printkit.output.folder import KitFolder
from printkit.output.kept_parts import keep_the_rest
from printkit.output.old_kits import old_kit_to_keep
from printkit.output.ownership import holds_a_box
from printkit.output.record import manifest_of, recorded_layout
from printkit.output.routes import Route, routes_of
from printkit.output.totals import CutTotal, cut_totals
from printkit.parts import Part, all_parts, parts_of
from printkit.progress import Progress, silent
from printkit.resources import DEFAULT_FOLDER
from printkit.spelling import choose, match
from printkit.verify.report import ProofError, Report
from printkit.web.index import index_page
from printkit.web.play import CardArt, booklets_of, play_page

_DOWNLOAD = Path(f"{DEFAULT_FOLDER}-download")  # an expansion in memory names its base kit from here


@dataclass(frozen=True)
class BuildResult:
    folder: Path
    files: tuple[str, ...]  # to print or cut, relative to the folder
    cutting: tuple[CutTotal, ...]
    advice: str  # for the cutter's software
    warnings: tuple[Problem, ...]
    report: Report | None  # None if the proof was skipped
    routes: tuple[Route, ...] = ()  # what it takes by hand, and by machine
    notes: tuple[str, ...] = ()  # for a deck's new version: what to throw away, and which puzzles no longer hold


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


def _sealed(
    manifest: Manifest, project: Project, lineup: Lineup, art: CardArt, files: dict[str, bytes], kept: Mapping[str, str]
) -> dict[str, bytes]:
    """Adds the two pages and the manifest. Files that are `kept` keep the checksums that they were built with."""
    tools = Toolkit(project)
    owned = lineup.owned
    booklets = booklets_of([*(each.manifest for each in project.kind.bases), manifest], project.catalog)
    files = files | {INDEX: index_page(manifest, project, owned, tools, files)}
    files[PLAY] = play_page(project, owned, art, booklets, tools)
    checksums = {name: kept.get(name) or checksum(files[name]) for name in sorted(files)}
    return files | {MANIFEST: manifest.model_copy(update={"checksums": checksums}).to_bytes()}


def proof_of(opener: Callable[[], StoredKit], home: Path, progress: Progress) -> Report:
    from printkit.verify.proof import prove  # a build without its proof needn't wait for these libraries

    report = prove(opener, home, progress)
    if not report.ok:
        raise ProofError(report)
    return report


def build_project(
    project: Project,
    path: Path,
    only: Iterable[str] = (),
    verify: bool = True,
    progress: Progress = silent,
    rest_from: Path | None = None,
) -> BuildResult:
    """Builds into `path`. The parts that `only` leaves out are kept from the kit there, or from `rest_from`."""
    parts = _chosen_parts(project, only)
    warnings = [*project.warnings, *check_layout(project)]
    lineup = Lineup(project, progress)
    contents, drawing_warnings, art = draw_and_write(project, lineup, parts, progress)
    layout = recorded_layout(project, path, contents)
    left_out = [part.name for part in parts_of(project) if part not in parts]
    folder = KitFolder(path)
    with folder.locked():
        if not project.kind.stands_alone and holds_a_box(path):
            message = f"{path} holds another kit, whose files this expansion would replace."
            raise refuse(message, "Name a folder of its own with -o.")
        kept: dict[str, str] = {}
        if left_out and (rest_from or (path / MANIFEST).is_file()):
            old = open_kit(rest_from or path)
            kept = keep_the_rest(old, project, lineup.owned, layout, [part.name for part in parts], contents)
            left_out = [name for name in left_out if name in old.manifest.left_out]
        manifest = manifest_of(layout, contents, left_out)
        files = _sealed(manifest, project, lineup, art, contents.files, kept)
        folder.stage(files)
        report = proof_of(lambda: replace(kit_in_folder(folder.staged), home=path), path, progress) if verify else None
        if project.kind.stands_alone and (old_kit := old_kit_to_keep(path, manifest)):
            folder.keep(old_kit)
        folder.commit(files)
    cutting = cut_totals(manifest.documents)
    routes = routes_of(manifest.documents, manifest.settings_of)
    advice = " ".join(step.text for route in routes for step in route.cutter)
    warnings += [*drawing_warnings, *folder.warnings]
    notes = tuple(revision_notes(project))
    return BuildResult(path, manifest.files, cutting, advice, tuple(warnings), report, routes, notes)


def _kit_files(project: Project, progress: Progress = silent) -> dict[str, bytes]:
    """Makes a whole kit's files in memory, without their proof."""
    check_layout(project)
    lineup = Lineup(project, progress)
    contents, _, art = draw_and_write(project, lineup, parts_of(project), progress)
    manifest = manifest_of(recorded_layout(project, _DOWNLOAD, contents), contents, ())
    return _sealed(manifest, project, lineup, art, contents.files, {})


def kit_of_no_files(project: Project, home: Path) -> StoredKit:
    """Returns a kit that only records a layout, for other kits to be built on."""
    check_layout(project)
    contents = Contents()
    manifest = manifest_of(recorded_layout(project, home, contents), contents, ())
    return kit_in_memory({MANIFEST: manifest.to_bytes()}, home)


def proven_zip(project: Project, beside: Mapping[str, bytes] | None = None, progress: Progress = silent) -> bytes:
    """Builds and proves a kit for a server to hand out. Nothing is written to disk."""
    with PDF_LIBRARIES:
        files = _kit_files(project, progress)
        proof_of(partial(kit_in_memory, files, _DOWNLOAD), _DOWNLOAD, progress)
    return zipped(dict(sorted({**files, **(beside or {})}.items())))
