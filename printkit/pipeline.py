"""Make, prove, save: the one way from a plan to its files, for a kit, an addition, spares or a calibration."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath

from printkit.art.toolkit import Toolkit
from printkit.box.boxes import Box, box_in_zip, copy_of_the_cards, staged_box
from printkit.box.kits import Kit, folder_of
from printkit.box.loader import load_again, load_to_match
from printkit.box.manifest import (
    BASE_COPY,
    INDEX,
    MANIFEST,
    MANIFEST_FORMAT,
    PLAY,
    Manifest,
    RecordedLayout,
    Scope,
    checksum,
    font_name,
    with_pages,
)
from printkit.box.plan import Plan, plan_for
from printkit.box.project import Project
from printkit.config.files import zipped
from printkit.config.layout import Layout
from printkit.config.trees import Overrides
from printkit.decks.record import record_decks
from printkit.errors import Cause, InputError, Problem
from printkit.game.labels import Kind
from printkit.kit.checks import check_layout
from printkit.kit.drawing import draw_parts
from printkit.kit.mending import keep_the_rest
from printkit.kit.ownership import additions_that_fit, folders_of_additions, old_box_to_keep
from printkit.kit.saving import KitFolder
from printkit.kit.writing import Contents, ImageOrder, render_images, write_part
from printkit.parts import Part, Purpose, all_parts, parts_of
from printkit.resources import DEFAULT_FOLDER
from printkit.text import Progress, said, silent
from printkit.verify.report import ProofError, Report
from printkit.web.index import addition_page, index_page
from printkit.web.play import CardArt, booklets_of, card_art, play_page
from printkit.workers import pool

IN_MEMORY = Path(f"{DEFAULT_FOLDER}-download")  # an addition that has no folder names its base kit from here
_FROM_AN_ADDITION = "../.."  # to its box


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
            is_a_kit = all(part.purpose is not Purpose.ALONE for part in parts)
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


def seal(
    made: Made, home: Path = IN_MEMORY, name: str = "", left_out: Sequence[str] = (), rest_from: Kit | None = None
) -> Kit:
    """Adds the manifest. `name` is that of an addition in the box at `home`.

    The parts that are `left_out` come from an earlier kit, if it has them.
    """
    plan = made.plan
    project = plan.project
    contents = Contents()
    contents.add(made.contents)
    layout = _recorded_layout(project, _FROM_AN_ADDITION if name else _way_to_the_base(project, home), contents)
    kept: dict[str, str] = {}
    if rest_from:
        kept = keep_the_rest(rest_from, plan, layout, left_out, contents)
        left_out = [name for name in left_out if name in rest_from.manifest.left_out]
    manifest = _manifest(project.scope, layout, contents, left_out)
    files = contents.files
    if name:  # it has steps of its own, and shares the box's play page
        files[INDEX] = addition_page(manifest, plan, made.tools, files)
    checksums = {name: kept.get(name) or checksum(files[name]) for name in sorted(files)}
    manifest = manifest.model_copy(update={"checksums": checksums})
    files[MANIFEST] = manifest.to_bytes()
    return Kit(manifest, files.__getitem__, home / folder_of(name), is_packed=True).as_the_addition(name)


@dataclass(frozen=True)
class Sealed:
    """A box in which some kits are new, with its two pages written for all that it holds."""

    box: Box
    new: list[Kit]
    pages: dict[str, bytes]  # with the first kit's manifest, which vouches for them

    def files(self, kits: Sequence[Kit]) -> dict[str, bytes]:
        return {kit.prefix + name: data for kit in kits for name, data in kit.files().items()} | self.pages

    @property
    def untouched(self) -> int:
        """Counts the box's own kits before the first that is new."""
        return min(map(self.box.own_kits.index, self.new), default=0)


def boxed(kits: Sequence[Kit], new: Sequence[Kit], made: Made | None = None) -> Sealed:
    """Puts kits into one box. `made` is the last of them, if its drawings are still at hand."""
    box = Box.of(kits)
    if made is None:
        made = make(Plan(load_to_match(box)), [])
    plan = made.plan
    assert made.card_art
    booklets = booklets_of([kit.manifest for kit in box.kits], plan.project.catalog)
    pages = {
        INDEX: index_page(box, plan, made.tools),
        PLAY: play_page(plan.project, plan.owned, made.card_art, booklets, made.tools),
    }
    manifest = with_pages(box.first.needed(MANIFEST), pages, [kit.name for kit in kits[1:]])
    return Sealed(box, list(new), pages | {MANIFEST: manifest})


def made_again(box: Box, changes: Overrides, home: Path = IN_MEMORY, progress: Progress = silent) -> Sealed:
    """Makes each of a box's own kits again from its record, with the same cards and puzzles."""
    kits = []
    for kit in box.own_kits:
        project = load_again(box.up_to(kit), changes)
        check_layout(project)
        kits.append(seal(make(plan_for(project, progress, kit), parts_of(project), progress), home, kit.name))
    return boxed(kits, new=kits)


def _recorded_layout(project: Project, way_to_the_base: str | None, contents: Contents) -> RecordedLayout:
    """The fonts and the base kit's cards go into `contents`, so that the kit still verifies when it is moved alone."""
    layout = project.layout
    fonts: dict[str, str] = {}
    for role, file in project.font_files.items():
        fonts[role] = file.path.name
        if not file.is_built_in:
            fonts[role] = font_name(file.data) + layout.fonts.which(role)
            contents.files[font_name(file.data)] = file.data
    if project.box.kit:
        contents.files[BASE_COPY] = copy_of_the_cards(project.box)
    settings = {name: getattr(layout, name) for name in Layout.model_fields}
    settings["language"] = PureWindowsPath(layout.language).name  # which takes either kind of slash
    settings["fonts"] = layout.fonts.model_copy(update=fonts)
    decks = record_decks(project.catalog)
    return RecordedLayout.model_construct(**settings, decks=decks, expansion_of=way_to_the_base)


def _way_to_the_base(project: Project, home: Path) -> str | None:
    if project.box.kit is None:
        return None if project.stands_alone else Scope.RETAIL.value
    base = next(iter(project.box.own_kits), project.box.kit)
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
        puzzles=tuple(sorted(contents.puzzles, key=lambda each: each.number)),
        answer_tables=tuple(each for each in entries if each.kind == Kind.ANSWERS),
        print_then_cut=tuple(sorted(contents.trims, key=lambda each: (order[each.print], each.page))) or None,
        documents={file: documents[file] for file in files},
        checksums={},
        left_out=tuple(left_out),
    )


# Prove


def proof_of(opener: Callable[[], Box], home: Path, progress: Progress = silent, since: int = 0) -> Report:
    """Raises ProofError for a kit that fails."""
    from printkit.verify.proof import prove  # a build without its proof needn't wait for these libraries

    report = prove(opener, home, progress, since)
    if not report.ok:
        raise ProofError(report)
    return report


# Save


def with_what_is_there(kit: Kit, made: Made, folder: Path) -> Sealed:
    """Boxes a new first kit for a folder, with the additions there that still fit it."""
    additions = additions_that_fit(folder, kit)
    return boxed([kit, *additions], [kit], None if additions else made)


def save_box(sealed: Sealed, folder: KitFolder, verify: bool, progress: Progress) -> Report | None:
    """Proves the files where they lie on the disk, and only then replaces those in the folder."""
    own = sealed.box.own_kits
    is_there = [not kit.is_packed and kit.home.resolve() == (folder.path / kit.prefix).resolve() for kit in own]
    arriving = [kit for kit, stays in zip(own, is_there) if not stays]
    files = sealed.files(arriving)
    with folder.locked():
        leaving = set(folders_of_additions(folder.path)) - {kit.prefix for kit in own}
        replaced = {*leaving, *(kit.prefix for kit in arriving)}
        folder.stage(files, replaced)
        opener = partial(staged_box, folder.path, folder.staged)
        report = proof_of(opener, folder.path, progress, sealed.untouched) if verify else None
        if old_box := old_box_to_keep(folder.path, sealed.box):
            folder.keep(old_box)
        folder.commit(files, replaced)
    return report


def proven_zip(sealed: Sealed, beside: Mapping[str, bytes] | None = None, progress: Progress = silent) -> bytes:
    """Returns a whole box for a server to hand out, once it is proven from the zip. Nothing is written to disk."""
    data = zipped(dict(sorted({**sealed.files(sealed.box.own_kits), **(beside or {})}.items())))
    proof_of(partial(box_in_zip, data, IN_MEMORY), IN_MEMORY, progress, sealed.untouched)
    return data


def sealed_alone(plan: Plan, progress: Progress = silent) -> Sealed:
    """Makes a whole kit, as a box of its own."""
    made = make(plan, parts_of(plan.project), progress)
    kit = seal(made)
    return boxed([kit], [kit], made)


def sealed_into_its_box(plan: Plan, name: str, progress: Progress = silent) -> Sealed:
    made = make(plan, parts_of(plan.project), progress)
    kit = seal(made, name=name)
    return boxed([*plan.project.box.own_kits, kit], [kit], made)
