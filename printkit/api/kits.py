"""Building and proving a kit, and the sheets that calibrate a printer and a cutter."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from printkit import limits
from printkit.box.kits import (
    Kit,
    KitName,
    files_of_the_kit,
    is_a_kit,
    kit_in_folder,
    kit_in_memory,
    open_kit,
    path_of_kit,
    read_manifest,
)
from printkit.box.loader import LayoutSource, load_again, load_deck_for_kit, load_project
from printkit.box.manifest import MANIFEST
from printkit.box.plan import Plan, plan_for
from printkit.box.project import Project
from printkit.config.files import is_file, read_bytes, typed_path
from printkit.config.trees import Overrides
from printkit.decks.reading import is_a_deck
from printkit.errors import Location, Problem, refuse
from printkit.kit.checks import check_layout
from printkit.kit.ownership import folder_for
from printkit.kit.routes import Route, routes_of
from printkit.kit.saving import KitFolder, save
from printkit.kit.steps import CutTotal, cut_totals
from printkit.parts import Part, calibration, kit_parts, parts_of
from printkit.pipeline import make, save_kit
from printkit.spelling import choose, match
from printkit.text import ENGLISH, Listener, joined, silent, telling
from printkit.verify.report import Report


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


def build(
    layout: LayoutSource | None = None,
    output: str | Path | None = None,
    *,
    kit: KitName = None,
    only: Iterable[str] = (),
    settings: Overrides = (),
    verify: bool = True,
    progress: Listener = silent,
) -> BuildResult:
    """Builds a layout or a deck into `output`. That is 'output' unless an expansion would replace a kit there.

    `kit` is what a top-up, an expansion or a deck adds to. `settings` are KEY=VALUE texts, or a mapping. `only` names
    the parts to rebuild: with no `layout`, by the kit's own. The layout or the deck may be a mapping too, whose paths
    start from the current folder.
    """
    names = [only] if isinstance(only, str) else list(only)
    if layout is None and names and (earlier := _kit_to_mend(kit or output, is_named=kit is not None)):
        if earlier.is_packed and output is None:
            raise refuse(f"{earlier.home} is a zip, which is never changed.", "Name a folder for the result with -o.")
        project = load_again(earlier, settings)
        folder = typed_path(str(output or earlier.home), None)
    elif layout is None and kit is not None:
        remedy = "Name top-up, more-puzzles, more-punch-cards, more-note-sheets or a deck, or give --only."
        raise refuse("There is nothing to add to that kit.", remedy)
    else:
        source = "default" if layout is None else layout
        project = _project(source, None if kit is None else open_kit(kit), settings)
        folder = folder_for(project, Path(source).stem if isinstance(source, str | Path) else "expansion", output)
        earlier = _kit_to_mend(folder, is_named=False) if names else None

    parts = _chosen_parts(project, names)
    left_out = [part.name for part in parts_of(project) if part not in parts]
    warnings = [*project.warnings, *check_layout(project)]
    report_to = telling(progress)
    made = make(plan_for(project, report_to, earlier), parts, report_to)
    saved = save_kit(made, folder, left_out, earlier.home if earlier else folder, verify, report_to)

    manifest = saved.manifest
    routes = ENGLISH.rendered(routes_of(manifest.documents, manifest.settings_of))
    return BuildResult(
        folder=folder,
        files=manifest.files,
        cutting=ENGLISH.rendered(cut_totals(manifest.documents)),
        advice=joined(step.text for route in routes for step in route.cutter).english,
        warnings=(*warnings, *made.warnings, *saved.warnings),
        report=saved.report,
        routes=routes,
        notes=tuple(note.english for note in project.revision_notes()),
    )


def _chosen_parts(project: Project, only: Iterable[str]) -> list[Part]:
    names = dict.fromkeys(name for part in kit_parts() for name in part.names)
    typed = [name for entry in only for name in entry.split(",")]
    wanted = {
        match(name, names) or choose(name.lower().removesuffix("s").removesuffix("-card"), names, "part of a kit")
        for name in typed
    }
    parts = [part for part in parts_of(project) if not wanted or wanted.intersection(part.names)]
    if not parts:
        own = ", ".join(part.name for part in parts_of(project))
        raise refuse("An expansion holds none of those parts.", f"Its parts are: {own}.")
    return parts


def _kit_to_mend(name: KitName, is_named: bool) -> Kit | None:
    """Returns the kit whose parts `only` means: the one that is named, or else the one that the build would replace."""
    path = path_of_kit(name)
    with KitFolder(path).settled():
        return open_kit(path) if is_named or is_a_kit(path) else None


def _project(source: LayoutSource, base: Kit | None, settings: Overrides) -> Project:
    if not is_a_deck(source):
        return load_project(source, settings, base=base)
    if base is None and not is_a_kit(path_of_kit(None)):
        remedy = "Name the kit that it adds to with --kit, or list it in a layout: decks: [standard, this-file.yaml]."
        place = Location(str(source)) if isinstance(source, str | Path) else None
        raise refuse("This looks like a deck, and there is no kit here to add it to.", remedy, place)
    return load_deck_for_kit(source, settings, base)


def verify_kit(kit: KitName = None, *, progress: Listener = silent) -> Report:
    """Proves a kit from its files, in a folder or a zip. A kit that fails gives a report whose `ok` is false."""
    from printkit.verify.proof import prove  # a build without its proof needn't wait for these libraries

    path = path_of_kit(kit)
    if is_file(path):
        files = files_of_the_kit(read_bytes(path, most=limits.ZIP_BYTES), Location(str(path)))
        return prove(partial(kit_in_memory, files, path), path, telling(progress))
    with KitFolder(path).settled():
        if not any((path / name).exists() for name in (MANIFEST, "print", "cut")):
            read_manifest(path)  # raises: this is no kit at all, rather than a broken one
        return prove(partial(kit_in_folder, path), path, telling(progress))


def calibrate(layout: str | Path = "default", output: str | Path = "output", *, settings: Overrides = ()) -> list[Path]:
    """Writes the files that measure a printer and a cutter, and returns them. They may lie beside a kit without being
    part of it.
    """
    project = load_project(layout, settings)
    if project.layout.is_3d:  # the pieces measure a beam or a blade
        project = replace(project, layout=project.layout.with_settings("cutter", formats=()))
    files = make(Plan(project), [calibration.PART]).contents.files
    wanted = (name for name in files if name == "print/calibration-sheet.pdf" or name.startswith("cut/"))
    return [save(Path(output) / PurePosixPath(name).name, files[name]) for name in wanted]
