"""This module writes the manifest, and adds what a kit needs in order to stand on its own."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

from printkit import limits, resources
from printkit.game.labels import Kind
from printkit.layout.decks.recorded import record_decks
from printkit.layout.kits.manifest import BASE_COPY, MANIFEST, Manifest, RecordedLayout, font_name
from printkit.layout.kits.stored import StoredKit
from printkit.layout.project import Project
from printkit.layout.reading.text_files import read_bytes
from printkit.layout.settings.layout import Layout
from printkit.output.contents import Contents
from printkit.parts import all_parts


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = resources.STAMP.encode()
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            entry.create_system = 3
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _base_copy(base: StoredKit) -> bytes:
    """Zips the base kit's cards, so that the expansion can still be proven when it is moved alone."""
    names = {MANIFEST, *(part.file for part in base.manifest.parts if part.kind in (Kind.PUNCH, Kind.VERIFICATION))}
    trims = (each for each in base.manifest.print_then_cut or () if each.print in names)
    names |= {name for each in trims for name in (each.cut, each.image) if name}
    names |= {name for name in base.manifest.checksums if name.startswith("fonts/")}
    return zipped({name: read_bytes(base.home / name, most=limits.KIT_FILE_BYTES) for name in sorted(names)})


def recorded_layout(project: Project, folder: Path, contents: Contents) -> RecordedLayout:
    """Returns the resolved layout. Files that it names go into the kit, so that it holds no path of this machine."""
    fonts: dict[str, str] = {}
    for role, path in project.font_files.items():
        fonts[role] = path.name
        if path.parent != resources.FONTS:
            data = path.read_bytes()
            fonts[role] = font_name(data) + project.layout.fonts.which(role)
            contents.files[font_name(data)] = data
    settings = {name: getattr(project.layout, name) for name in Layout.model_fields}
    settings["language"] = Path(project.layout.language.replace("\\", "/")).name
    settings["fonts"] = project.layout.fonts.model_copy(update=fonts)
    settings |= project.kind.recorded(folder)
    if project.kind.base:
        contents.files[BASE_COPY] = _base_copy(project.kind.base)
    return RecordedLayout.model_construct(**settings, decks=record_decks(project.catalog))


def manifest_of(layout: RecordedLayout, contents: Contents, left_out: Sequence[str]) -> Manifest:
    """Returns the manifest without its checksums, which wait for the index page."""
    parts = all_parts()
    documents = contents.documents
    files = sorted(
        documents, key=lambda file: (parts[documents[file].job].position, not documents[file].role.is_printed)
    )
    order = {file: index for index, file in enumerate(files)}
    placements = sorted(contents.placements, key=lambda each: order[each.file])
    return Manifest(
        format=resources.FORMAT,
        layout=layout,
        files=tuple(files),
        parts=tuple(each for each in placements if each.kind != Kind.ANSWERS),
        puzzles=tuple(contents.puzzles),
        answer_tables=tuple(each for each in placements if each.kind == Kind.ANSWERS),
        print_then_cut=tuple(sorted(contents.trims, key=lambda each: (order[each.print], each.page))) or None,
        documents={file: documents[file] for file in files},
        checksums={},
        left_out=tuple(left_out),
    )
