"""Make, prove, save: the one way from a plan to its files, for a kit, an addition, spares or a calibration."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from printkit.art.toolkit import Toolkit
from printkit.box.kits import INDEX, Kit, kit_in_folder, kit_in_memory, open_kit
from printkit.box.manifest import (
    BASE_COPY,
    MANIFEST,
    MANIFEST_FORMAT,
    PLAY,
    Manifest,
    RecordedLayout,
    Scope,
    checksum,
    font_name,
)
from printkit.box.plan import Plan
from printkit.box.project import Project
from printkit.config.files import is_file, zipped
from printkit.config.layout import Layout
from printkit.decks.record import record_decks
from printkit.errors import Cause, InputError, Problem, refuse
from printkit.game.labels import Kind
from printkit.kit.drawing import draw_parts
from printkit.kit.mending import keep_the_rest
from printkit.kit.ownership import holds_a_box, old_kit_to_keep
from printkit.kit.saving import KitFolder
from printkit.kit.writing import PDF_LIBRARIES, Contents, ImageOrder, render_images, write_part
from printkit.parts import Part, Purpose, all_parts, parts_of
from printkit.resources import DEFAULT_FOLDER
from printkit.text import Progress, said, silent
from printkit.verify.report import ProofError, Report
from printkit.web.index import index_page
from printkit.web.play import CardArt, booklets_of, card_art, play_page
from printkit.workers import pool

IN_MEMORY = Path(f"{DEFAULT_FOLDER}-download")  # an addition that has no folder names its base kit from here


# Make


@dataclass(frozen=True)
class Made:
    plan: Plan
    tools: Toolkit
    contents: Contents
    warnings: list[Problem]
    card_art: CardArt | None  # for play.html, which only a kit has


def make(plan: Plan, parts: Sequence[Part], progress: Progress = silent) -> Made:
    """Draws some parts, and writes their files in memory.

    The cards are drawn here, since dealing reports its progress and the play page shares their drawings.
    """
    tools = Toolkit(plan.project)
    cards = [part.name for part in parts if part.purpose is Purpose.CARDS]
    others = [part.name for part in parts if part.name not in cards]
    try:
        with pool(2 if cards and len(others) > 1 else 0) as workers:
            jobs = [workers.start(_written, plan, half) for half in (others[::2], others[1::2]) if half]
            written = _written(plan, cards, tools, progress)
            is_a_kit = any(part.purpose is not Purpose.ALONE for part in parts)
            art = card_art(plan.project, plan.owned, tools) if is_a_kit else None
            for job in jobs:
                progress(said("progress_drawing"), len(written), len(parts))
                written |= job()
    except InputError:
        draw_parts(parts, plan, tools)  # raises the problems of all the parts at once
        raise
    contents = Contents()
    warnings: list[Problem] = []
    for part in parts:
        its_contents, its_warnings = written[part.name]
        contents.add(its_contents)
        warnings += its_warnings
    contents.files |= _rendered(contents.images, progress)
    # Several parts may find the same color hard to read.
    distinct = {each.place if each.code is Cause.HARD_TO_READ else index: each for index, each in enumerate(warnings)}
    return Made(plan, tools, contents, list(distinct.values()), art)


def _written(
    plan: Plan, names: Sequence[str], tools: Toolkit | None = None, progress: Progress = silent
) -> dict[str, tuple[Contents, list[Problem]]]:
    tools = tools or Toolkit(plan.project)
    drawn = draw_parts([all_parts()[name] for name in names], plan, tools, progress)
    return {each.part: (write_part(each, plan.project.layout, tools.theme), each.warnings) for each in drawn}


def _rendered(orders: Sequence[ImageOrder], progress: Progress) -> dict[str, bytes]:
    images: dict[str, bytes] = {}
    with pool(2 if orders else 0) as workers:
        for done, result in enumerate([workers.start(render_images, order) for order in orders]):
            progress(said("progress_images"), done, len(orders))
            images |= result()
    return images


# Seal


@dataclass(frozen=True)
class Sealed:
    """All the files of a kit, its manifest among them."""

    manifest: Manifest
    files: dict[str, bytes]
    home: Path

    def opened(self) -> Kit:
        return kit_in_memory(self.files, self.home)


def seal(made: Made, home: Path = IN_MEMORY, left_out: Sequence[str] = (), rest_from: Kit | None = None) -> Sealed:
    """Adds the two pages and the manifest. The parts that are `left_out` come from an earlier kit, if it has them."""
    plan = made.plan
    project = plan.project
    contents = Contents()
    contents.add(made.contents)
    layout = _recorded_layout(project, home, contents)
    kept: dict[str, str] = {}
    if rest_from:
        kept = keep_the_rest(rest_from, plan, layout, left_out, contents)
        left_out = [name for name in left_out if name in rest_from.manifest.left_out]
    manifest = _manifest(project.scope, layout, contents, left_out)
    files = contents.files
    if made.card_art:
        tools = made.tools
        booklets = booklets_of([*(each.manifest for each in project.box.kits), manifest], project.catalog)
        files[INDEX] = index_page(manifest, plan, tools, files)
        files[PLAY] = play_page(project, plan.owned, made.card_art, booklets, tools)
    checksums = {name: kept.get(name) or checksum(files[name]) for name in sorted(files)}
    manifest = manifest.model_copy(update={"checksums": checksums})
    return Sealed(manifest, files | {MANIFEST: manifest.to_bytes()}, home)


def _recorded_layout(project: Project, home: Path, contents: Contents) -> RecordedLayout:
    """The fonts and the base kit's cards go into `contents`, so that the kit still verifies when it is moved alone."""
    layout = project.layout
    fonts: dict[str, str] = {}
    for role, file in project.font_files.items():
        fonts[role] = file.path.name
        if not file.is_built_in:
            fonts[role] = font_name(file.data) + layout.fonts.which(role)
            contents.files[font_name(file.data)] = file.data
    if base := project.box.kit:
        names = sorted((MANIFEST, *base.manifest.files_of_its_cards))
        contents.files[BASE_COPY] = zipped({name: base.needed(name) for name in names})
    settings = {name: getattr(layout, name) for name in Layout.model_fields}
    settings["language"] = PureWindowsPath(layout.language).name  # which takes either kind of slash
    settings["fonts"] = layout.fonts.model_copy(update=fonts)
    decks = record_decks(project.catalog)
    return RecordedLayout.model_construct(**settings, decks=decks, expansion_of=_way_to_the_base(project, home))


def _way_to_the_base(project: Project, home: Path) -> str | None:
    base = project.box.kit
    if base is None:
        return None if project.stands_alone else Scope.RETAIL.value
    if base.is_packed:
        return BASE_COPY
    try:
        return Path(os.path.relpath(base.home.resolve(), home.resolve())).as_posix()
    except ValueError:  # it is on another drive
        return base.home.resolve().as_posix()


def _manifest(scope: Scope, layout: RecordedLayout, contents: Contents, left_out: Sequence[str]) -> Manifest:
    documents = contents.documents

    def order_of_work(file: str) -> tuple[int, bool, bool]:
        document = documents[file]
        return all_parts()[document.job].position, not document.role.is_printed, document.is_film

    files = sorted(documents, key=order_of_work)
    order = {file: index for index, file in enumerate(files)}
    entries = sorted(contents.parts, key=lambda each: order[each.file])
    return Manifest(
        format=MANIFEST_FORMAT,
        scope=scope,
        layout=layout,
        files=tuple(files),
        parts=tuple(each for each in entries if each.kind != Kind.ANSWERS),
        puzzles=tuple(contents.puzzles),
        answer_tables=tuple(each for each in entries if each.kind == Kind.ANSWERS),
        print_then_cut=tuple(sorted(contents.trims, key=lambda each: (order[each.print], each.page))) or None,
        documents={file: documents[file] for file in files},
        checksums={},
        left_out=tuple(left_out),
    )


# Prove


def proof_of(opener: Callable[[], Kit], home: Path, progress: Progress = silent) -> Report:
    """Raises ProofError for a kit that fails."""
    from printkit.verify.proof import prove  # a build without its proof needn't wait for these libraries

    report = prove(opener, home, progress)
    if not report.ok:
        raise ProofError(report)
    return report


# Save


@dataclass(frozen=True)
class Saved:
    manifest: Manifest
    report: Report | None
    warnings: list[Problem]


def save_kit(
    made: Made, home: Path, left_out: Sequence[str], rest_from: Path, verify: bool, progress: Progress
) -> Saved:
    """Proves the files where they lie on the disk, and only then replaces the kit in `home`."""
    stands_alone = made.plan.project.stands_alone
    folder = KitFolder(home)
    with folder.locked():
        if not stands_alone and holds_a_box(home):
            message = f"{home} holds another kit, whose files this expansion would replace."
            raise refuse(message, "Name a folder of its own with -o.")
        has_the_rest = left_out and (is_file(rest_from) or is_file(rest_from / MANIFEST))
        sealed = seal(made, home, left_out, open_kit(rest_from) if has_the_rest else None)
        folder.stage(sealed.files)
        report = proof_of(lambda: replace(kit_in_folder(folder.staged), home=home), home, progress) if verify else None
        if stands_alone and (old_kit := old_kit_to_keep(home, sealed.manifest)):
            folder.keep(old_kit)
        folder.commit(sealed.files)
    return Saved(sealed.manifest, report, folder.warnings)


def proven_zip(plan: Plan, beside: Mapping[str, bytes] | None = None, progress: Progress = silent) -> bytes:
    """Makes and proves a kit for a server to hand out. Nothing is written to disk."""
    with PDF_LIBRARIES:
        sealed = seal(make(plan, parts_of(plan.project), progress))
        proof_of(sealed.opened, sealed.home, progress)
    return zipped(dict(sorted({**sealed.files, **(beside or {})}.items())))
