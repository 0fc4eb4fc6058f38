"""Writes the manifest, and adds what a kit needs in order to stand on its own."""

import io
import os
import zipfile
from pathlib import Path
from typing import Any

from printkit import limits, resources
from printkit.kit.jobs import JOBS
from printkit.kit.rendering import Contents
from printkit.layout.decks import record_decks
from printkit.layout.decoding import read_bytes
from printkit.layout.manifest import BASE_COPY, MANIFEST, Manifest, font_name, record_layout
from printkit.layout.project import Base, Project


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = resources.STAMP.encode()
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr, entry.create_system = 0o100644 << 16, 3
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _base_copy(base: Base) -> bytes:
    """The base kit's cards, so that the expansion can still be proven when it is moved alone."""
    names = {MANIFEST, *(part.file for part in base.manifest.parts if part.kind in ("punch", "verification"))}
    names |= {name for name in base.manifest.checksums if name.startswith("fonts/")}
    return zipped({name: read_bytes(base.folder / name, most=limits.KIT_FILE_BYTES) for name in sorted(names)})


def recorded_layout(project: Project, folder: Path, contents: Contents) -> dict[str, Any]:
    """The resolved layout. Files that it names go into the kit, so that it holds no path of this machine."""
    layout: dict[str, Any] = record_layout(project.layout) | {"decks": record_decks(project.catalog)}
    layout["language"] = Path(layout["language"].replace("\\", "/")).name
    for role, path in project.font_files.items():
        layout["fonts"][role] = path.name
        if path.parent != resources.FONTS:
            data = path.read_bytes()
            layout["fonts"][role] = font_name(data)
            contents.files[layout["fonts"][role]] = data
    if project.base:
        try:
            layout["expansion_of"] = Path(os.path.relpath(project.base.folder.resolve(), folder.resolve())).as_posix()
        except ValueError:  # on another drive
            layout["expansion_of"] = project.base.folder.resolve().as_posix()
        contents.files[BASE_COPY] = _base_copy(project.base)
    return layout


def manifest_of(layout: dict[str, Any], contents: Contents, left_out: list[str]) -> Manifest:
    """Without its checksums, which wait for the index page."""
    jobs = list(JOBS)
    files = sorted(
        contents.documents, key=lambda file: (jobs.index(contents.documents[file]["job"]), file.startswith("cut/"))
    )
    order = {file: index for index, file in enumerate(files)}
    entries = sorted(contents.entries, key=lambda entry: order[entry["file"]])
    return Manifest.model_validate(
        {
            "format": resources.FORMAT,
            "layout": layout,
            "files": files,
            "parts": [entry for entry in entries if entry["kind"] not in ("puzzle", "answers")],
            "puzzles": [entry for entry in entries if entry["kind"] == "puzzle"],
            "answer_tables": [entry for entry in entries if entry["kind"] == "answers"],
            "documents": {file: contents.documents[file] for file in files},
            "checksums": {},
            "left_out": left_out,
        }
    )
