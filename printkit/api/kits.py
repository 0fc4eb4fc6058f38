"""Building and proving a kit, and the sheets that calibrate a printer and a cutter."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from printkit import limits
from printkit.api.boxes import is_printed_on_paper, open_box
from printkit.box.boxes import (
    Box,
    KitName,
    additions_in,
    box_in_zip,
    folders_of_kits,
    free_name,
    path_of_box,
    path_of_kit,
    read_box,
)
from printkit.box.kits import Kit, is_a_kit, kit_in_folder, read_manifest
from printkit.box.loader import LayoutSource, load_again, load_deck_for_kit, load_project, to_mend
from printkit.box.manifest import ADDITIONS, MANIFEST, Scope
from printkit.box.plan import Plan, plan_for
from printkit.box.project import Project
from printkit.config.files import is_file, read_bytes, typed_path, unpacked
from printkit.config.trees import Overrides
from printkit.decks.reading import is_a_deck
from printkit.errors import InputError, Location, Problem, is_the_users, refuse
from printkit.kit.checks import check_layout
from printkit.kit.ownership import folder_for, folder_name, refuse_a_folder_among_additions
from printkit.kit.routes import Route, routes_of
from printkit.kit.saving import KitFolder, save_all
from printkit.kit.steps import CutTotal, corrections_in, cut_totals
from printkit.parts import Part, calibration, kit_parts, parts_of
from printkit.pipeline import boxed, made_again, make, save_box, seal, with_what_is_there
from printkit.resources import DEFAULT_FOLDER
from printkit.spelling import choose, match
from printkit.text import ENGLISH, Listener, Progress, joined, silent, telling
from printkit.verify.report import Report


@dataclass(frozen=True)
class BuildResult:
    folder: Path  # of the kit that was built, which for an addition lies in its box
    files: tuple[str, ...]  # to print or cut, relative to the folder
    cutting: tuple[CutTotal, ...]
    advice: str  # for the cutter's software
    warnings: tuple[Problem, ...]
    report: Report | None  # None if the proof was skipped
    routes: tuple[Route, ...] = ()  # what it takes by hand, and by machine
    notes: tuple[str, ...] = ()  # for a deck's new version: what to throw away, and which puzzles no longer hold
    box: Path = Path()  # the folder with index.html and play.html
    corrections: str = ""  # for one printer, which an addition has taken over from its box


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
    """Builds a layout or a deck into `output`, proves it, and returns a `BuildResult`.

    `kit` is what a top-up, an expansion or a deck adds to. If you leave `output` out, an addition goes into its box,
    and any other kit into the folder 'output'. If you leave `layout` out, `kit` is made again. `settings` are KEY=VALUE
    texts, or a mapping. `only` names the parts to make again. The layout or the deck may be a mapping too, whose paths
    start from the current folder.
    """
    names = [only] if isinstance(only, str) else list(only)
    report_to = telling(progress)
    if layout is None and kit is not None and not names:
        return _build_again(kit, output, settings, verify, report_to)
    find_the_job = partial(_job, layout, output, kit, bool(names), settings, report_to)
    job = find_the_job()
    folder = KitFolder(job.folder)
    # An addition follows on from all the others, so no other command may add one between its plan and its saving.
    with folder.locked() if job.name else nullcontext():
        return _build(find_the_job() if job.name else job, folder, names, verify, report_to)


@dataclass(frozen=True)
class _Job:
    project: Project
    folder: Path  # of the box
    name: str = ""  # of the kit, if it is an addition there
    earlier: Kit | None = None  # whose other parts `only` keeps
    others: Sequence[Kit] = ()  # the box's own kits, where they come along


def _job(
    layout: LayoutSource | None,
    output: str | Path | None,
    kit: KitName,
    is_in_part: bool,
    settings: Overrides,
    progress: Progress,
) -> _Job:
    if layout is None and is_in_part and (kit is not None or _holds_a_kit(output)):
        return _mending(kit or output, output, settings, progress)
    source = "default" if layout is None else layout
    source_name = Path(source).stem if isinstance(source, str | Path) else "expansion"
    base = None if kit is None else open_box(kit, progress)
    name = folder_name(source_name)
    if kit is None:
        KitFolder(path_of_box(None)).settle()  # the layout may add to the kit at hand
    if is_in_part and output is None and name in additions_in(path_of_box(kit)):
        box = base or open_box(None)
        (earlier,) = (each for each in box.own_kits if each.name == name)
        return _Job(_project(source, box.up_to(earlier).before, settings), box.first.home, name, earlier, box.own_kits)
    project = _project(source, base, settings)
    box = project.box
    names_its_own_base = kit is None and is_the_users(project.blame("expansion_of"))
    if output is None and box.kit and not box.first.is_packed and not names_its_own_base:
        taken = {path.name.lower() for path in box.first.home.glob(f"{ADDITIONS}/*")}
        return _Job(project, box.first.home, free_name(name, taken), others=box.own_kits)
    folder = folder_for(project, source_name, output)
    if is_in_part and _holds_a_kit(folder):
        earlier = kit_in_folder(folder)
        return _Job(to_mend(project, earlier), folder, earlier=earlier)
    return _Job(project, folder)


def _holds_a_kit(name: KitName) -> bool:
    KitFolder(path_of_box(name)).settle()
    return is_a_kit(path_of_kit(name))


def _mending(name: KitName, output: str | Path | None, settings: Overrides, progress: Progress) -> _Job:
    """An addition's folder names that addition here, and a box's folder its first kit."""
    box = open_box(name, progress)
    named = path_of_kit(name).resolve()
    kit = next((each for each in box.own_kits if each.home.resolve() == named), box.first)
    folder = box.first.home if name is output else _folder_to_make_again(box, output)
    return _Job(load_again(box.up_to(kit), settings), folder, kit.name, kit, box.own_kits)


def _folder_to_make_again(box: Box, output: str | Path | None) -> Path:
    if output is None and box.first.is_packed and not box.first.is_remade:
        raise refuse(f"{box.first.home} is a zip, which is never changed.", "Name a folder for the result with -o.")
    if output is None:
        return Path(DEFAULT_FOLDER) if box.first.is_remade else box.first.home
    refuse_a_folder_among_additions(folder := typed_path(str(output), None))
    return folder


def _build(job: _Job, folder: KitFolder, only: Sequence[str], verify: bool, progress: Progress) -> BuildResult:
    project = job.project
    parts = _chosen_parts(project, only)
    left_out = [part.name for part in parts_of(project) if part not in parts]
    warnings = [*project.warnings, *check_layout(project)]
    made = make(plan_for(project, progress, job.earlier), parts, progress)
    if job.name and not (job.earlier or made.contents.documents or project.outdated_cards):
        raise InputError(*made.warnings, Problem("That leaves nothing to add to the box."))
    with folder.locked():
        earlier = job.earlier
        if earlier and not earlier.is_packed:  # another command may have mended it meanwhile
            earlier = kit_in_folder(earlier.home)
        kit = seal(made, job.folder, job.name, left_out, earlier if left_out else None)
        if job.name or (job.others and job.others[0].home != job.folder):
            kits = list(({each.name: each for each in job.others} | {kit.name: kit}).values())
            sealed = boxed(kits, [kit], made if kits[-1] is kit else None)
        else:
            sealed = with_what_is_there(kit, made, job.folder)
        report = save_box(sealed, folder, verify, progress)
    notes = tuple(note.english for note in project.revision_notes())
    return replace(_result(kit, folder, report, [*warnings, *made.warnings]), notes=notes)


def _build_again(
    name: KitName, output: str | Path | None, settings: Overrides, verify: bool, progress: Progress
) -> BuildResult:
    if output is None and not settings and not is_printed_on_paper(name):
        remedy = "Name top-up, more-puzzles, more-punch-cards, more-note-sheets or a deck, or give --only or --set."
        raise refuse("There is nothing to add to that kit.", remedy)
    box = open_box(name, progress)
    folder = KitFolder(_folder_to_make_again(box, output))
    is_in_place = folder.path == box.first.home and not box.first.is_packed
    with folder.locked() if is_in_place else nullcontext():
        sealed = made_again(read_box(folder.path) if is_in_place else box, settings, folder.path, progress)
        report = save_box(sealed, folder, verify, progress)
    return _result(sealed.box.first, folder, report, [])


def _result(kit: Kit, folder: KitFolder, report: Report | None, warnings: Sequence[Problem]) -> BuildResult:
    manifest = kit.manifest
    routes = ENGLISH.rendered(routes_of(manifest.documents, manifest.settings_of))
    is_an_addition = manifest.scope is not Scope.BOX
    return BuildResult(
        folder=folder.path / kit.prefix,
        files=manifest.files,
        cutting=ENGLISH.rendered(cut_totals(manifest.documents)),
        advice=joined(step.text for route in routes for step in route.cutter).english,
        warnings=(*warnings, *folder.warnings),
        report=report,
        routes=routes,
        box=folder.path,
        corrections=ENGLISH.render(corrections_in(manifest.documents, manifest.settings_of)) if is_an_addition else "",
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


def _project(source: LayoutSource, base: Box | None, settings: Overrides) -> Project:
    if not is_a_deck(source):
        return load_project(source, settings, base=base)
    if base is None and not is_a_kit(path_of_kit(None)):
        remedy = "Name the kit that it adds to with --kit, or list it in a layout: decks: [standard, this-file.yaml]."
        place = Location(str(source)) if isinstance(source, str | Path) else None
        raise refuse("This looks like a deck, and there is no kit here to add it to.", remedy, place)
    return load_deck_for_kit(source, settings, base)


def verify_kit(kit: KitName = None, *, progress: Listener = silent) -> Report:
    """Proves a kit and its additions from their files, and returns a `Report`.

    A kit that fails raises nothing: its report's `ok` is false.
    """
    from printkit.verify.proof import prove  # a build without its proof needn't wait for these libraries

    if is_printed_on_paper(kit):
        raise refuse(f"{kit} names no files, so there are none to prove.", "Name the kit's folder or its zip.")
    path = path_of_box(kit)
    if is_file(path):
        data = read_bytes(path, most=limits.ZIP_BYTES)
        folders_of_kits(unpacked(data, Location(str(path))), path)  # raises if this is no kit at all
        return prove(partial(box_in_zip, data, path), path, telling(progress))
    with KitFolder(path).settled():
        if not any((path / name).exists() for name in (MANIFEST, "print", "cut")):
            read_manifest(path)  # raises: this is no kit at all, rather than a broken one
        return prove(partial(read_box, path), path, telling(progress))


def calibrate(layout: str | Path = "default", output: str | Path = "output", *, settings: Overrides = ()) -> list[Path]:
    """Writes the files that measure a printer and a cutter, and returns their paths."""
    project = load_project(layout, settings)
    if project.layout.is_3d:  # the pieces measure a beam or a blade
        project = replace(project, layout=project.layout.with_settings("cutter", formats=()))
    files = make(Plan(project), [calibration.PART]).contents.files
    wanted = (name for name in files if name == "print/calibration-sheet.pdf" or name.startswith("cut/"))
    return save_all({Path(output) / PurePosixPath(name).name: files[name] for name in wanted})
