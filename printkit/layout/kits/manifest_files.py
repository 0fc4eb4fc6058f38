"""This module reads a manifest, and refuses one that is damaged or from a later printkit."""

import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from printkit import limits
from printkit.errors import InputError, Place, refuse
from printkit.layout.kits.manifest import MANIFEST, FileRole, Manifest
from printkit.layout.reading.text_files import read_bytes
from printkit.resources import FONTS, FORMAT

_REMEDY = "Build the kit again."


def read_manifest(folder: Path, named_at: Place | None = None) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        message = f"There is no kit in {folder}: it has no {MANIFEST}."
        remedy = (
            "Run this in your kit's folder, or name that folder or its zip with --kit. "
            "If you have no kit yet, 'printkit setup' makes one."
        )
        raise refuse(message, remedy, named_at)
    return parse_manifest(read_bytes(path, named_at, limits.KIT_FILE_BYTES), str(path))


def parse_manifest(data: bytes, name: str) -> Manifest:
    place = Place(name)
    try:
        return _checked(json.loads(data), place)
    except json.JSONDecodeError as error:
        raise refuse(f"The manifest is damaged: {error.msg}.", _REMEDY, Place(name, error.lineno)) from None
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise refuse(f"The manifest is damaged at {key}: {first['msg']}.", _REMEDY, place) from None
    except KeyError as error:
        raise refuse(f"The manifest is damaged, or is not printkit's: it lacks {error}.", _REMEDY, place) from None
    except (TypeError, ValueError, IndexError, RecursionError) as error:
        raise refuse(f"The manifest is damaged: {error!r}.", _REMEDY, place) from None
    except InputError as error:
        problem = error.problems[0]
        raise refuse(problem.message, problem.remedy if problem.place else _REMEDY, place) from None


def _checked(raw: Any, place: Place) -> Manifest:
    if isinstance(raw["format"], int) and raw["format"] > FORMAT:
        message = f"The manifest is in format {raw['format']}, and this printkit reads format {FORMAT}."
        raise refuse(message, "Update printkit.", place)
    manifest = _with_numbers(_with_roles(Manifest.model_validate(raw)))
    placed = [each.file for each in (*manifest.parts, *manifest.answer_tables)]
    placed += [puzzle.file for puzzle in manifest.puzzles]
    trimmed = [file for each in manifest.print_then_cut or () for file in (each.print, each.cut)]
    layouts = [manifest.settings_of(file) for file in {*manifest.files, *manifest.documents, *placed, *trimmed}]
    built_in = {path.name for path in FONTS.glob("*.ttf")}
    for layout in (manifest.layout, *layouts):
        if layout.cutter.profile not in layout.profiles:
            raise KeyError(layout.cutter.profile)
        for font in map(layout.fonts.file, layout.fonts.by_role):
            if font not in manifest.checksums and font not in built_in:
                raise ValueError(f"the font {font} is neither built in nor in the kit")
    if not manifest.catalog.cards:  # reading the catalog also parses every rule
        raise KeyError("decks")
    return manifest


def _with_numbers(manifest: Manifest) -> Manifest:
    """Gives each puzzle its number. Older kits don't record it, and their booklets all count from 1."""
    puzzles = tuple(
        each.model_copy(update={"number": each.number or place}) for place, each in enumerate(manifest.puzzles, 1)
    )
    return manifest.model_copy(update={"puzzles": puzzles})


def _with_roles(manifest: Manifest) -> Manifest:
    """Gives each document its role, from what the manifest records about it."""
    roles = {each.image: FileRole.IMAGE for each in manifest.print_then_cut or ()}
    two_sided = {part.file for part in manifest.parts if part.side == "grid"}
    for file, document in manifest.documents.items():
        if document.material and not document.is_film:
            roles[file] = FileRole.TRIMS if document.trims else FileRole.CUTS
        if document.backs:
            roles[document.backs] = FileRole.BACKS if file in two_sided else FileRole.OPTIONAL_BACKS
    documents = {
        file: document.model_copy(update={"role": roles.get(file, FileRole.PAGES)})
        for file, document in manifest.documents.items()
    }
    return manifest.model_copy(update={"documents": documents})
