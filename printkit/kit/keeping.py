"""For --only: carries the rest of a kit over, if it still fits the parts being rebuilt."""

from pathlib import Path
from typing import Any

from printkit import limits
from printkit.errors import InputError, refuse
from printkit.game.cards import Catalog
from printkit.kit.jobs import JOBS
from printkit.kit.rendering import Contents, assembly_of, picture_of
from printkit.layout.decoding import read_bytes
from printkit.layout.manifest import Manifest, record_layout
from printkit.layout.project import Project

# What the proof, and the next --only, must know of how a kept file was written.
_REMEMBERED = ("printer", "cutter", "punch", "tray", "cradle", "card_box", "tile", "criteria", "profiles", "text")
_SIDE_BY_SIDE = ("machine-tile", "criteria")


def _content(catalog: Catalog) -> Any:
    options = [
        (card.number, [(option.table, option.verification) for option in card.options]) for card in catalog.cards
    ]
    return options, [(card.numbers, card.rule.table) for card in catalog.verification_cards]


def _misfit(reason: str, jobs: list[str]) -> InputError:
    return refuse(
        f"The parts would no longer fit together: {reason} since the kit was built.",
        f"Rebuild these too ({' '.join(f'--only {JOBS[job].parts[0]}' for job in jobs)}), or build without --only.",
    )


def _check_fit(old: Manifest, project: Project, layout: dict[str, Any], kept: list[str]) -> None:
    changed = [name for name, value in old.settings.geometry.items() if project.layout.geometry[name] != value]
    if changed and (jobs := [job for job in kept if JOBS[job].stacks]):
        raise _misfit(f"{', '.join(changed)} changed", jobs)
    if _content(old.catalog) != _content(project.catalog) and (
        jobs := [job for job in kept if JOBS[job].follows_decks]
    ):
        raise _misfit("the decks' rules or numbers changed", jobs)
    if bool(old.expansion_of) != bool(project.base):
        raise _misfit("expansion_of changed", kept)
    if old.settings.fonts.number != layout["fonts"]["number"] and (
        jobs := [job for job in kept if "punch" in JOBS[job].parts]
    ):
        raise _misfit("fonts.number changed", jobs)
    written = {
        each.job: old.settings_of(file)
        for file, each in old.documents.items()
        if each.job in kept and each.job in _SIDE_BY_SIDE
    }
    tile, criteria = (written.get(job, project.layout) for job in _SIDE_BY_SIDE)
    if (
        written
        and not project.base
        and (tile.tile.print or tile.tile.cut)
        and tile.tile.side < criteria.criteria.size[0]
    ):
        raise _misfit("the size of the tile or of the criteria cards changed", list(written))


def keep_the_rest(
    old: Manifest, folder: Path, project: Project, layout: dict[str, Any], rebuilt: list[str], contents: Contents
) -> dict[str, str]:
    """Adds the kept files to `contents`, and returns the checksums that they were built with."""
    files = [file for file, document in old.documents.items() if document.job in JOBS and document.job not in rebuilt]
    jobs = list(dict.fromkeys(old.documents[file].job for file in files))
    if files:
        _check_fit(old, project, layout, jobs)
    for file in files:
        before = record_layout(old.settings_of(file))
        settings = {section: before[section] for section in _REMEMBERED if before[section] != layout[section]}
        contents.documents[file] = old.documents[file].model_dump() | {"settings": settings or None}
    contents.entries += [part.model_dump() for part in (*old.parts, *old.answer_tables) if part.file in files]
    contents.entries += [puzzle.model_dump() | {"kind": "puzzle"} for puzzle in old.puzzles if puzzle.file in files]
    kept = [
        name
        for name in dict.fromkeys((*files, *map(picture_of, files), *map(assembly_of, jobs)))
        if name in old.checksums
    ]
    for name in kept:
        if not (folder / name).is_file():
            raise refuse(f"{folder / name} is missing, so the kit can't be kept.", "Build without --only.")
        contents.files[name] = read_bytes(folder / name, most=limits.KIT_FILE_BYTES)
    return {name: old.checksums[name] for name in kept}
