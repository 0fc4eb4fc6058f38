"""This module writes the manifest, and adds what a kit needs in order to stand on its own."""

from collections.abc import Sequence
from pathlib import Path

from printkit import resources
from printkit.formats.archives import zipped
from printkit.game.labels import Kind
from printkit.layout.decks.recorded import record_decks
from printkit.layout.kits.manifest import BASE_COPY, MANIFEST, Manifest, RecordedLayout, font_name
from printkit.layout.kits.stored import StoredKit
from printkit.layout.project import Project
from printkit.layout.settings.layout import Layout
from printkit.output.contents import Contents
from printkit.parts import all_parts


def files_of_its_cards(manifest: Manifest) -> list[str]:
    """Lists the files that a later kit's proof reads of this one, besides its manifest."""
    names = {part.file for part in manifest.parts if part.kind in (Kind.PUNCH, Kind.VERIFICATION)}
    trims = (each for each in manifest.print_then_cut or () if each.print in names)
    names |= {name for each in trims for name in (each.cut, each.image) if name}
    names |= {name for name in manifest.checksums if name.startswith("fonts/") or name == BASE_COPY}
    return sorted(names)


def _base_copy(base: StoredKit) -> bytes:
    """Zips the base kit's cards, and its own copy of earlier ones, so that an expansion can be moved alone."""
    return zipped({name: base.needed(name) for name in sorted((MANIFEST, *files_of_its_cards(base.manifest)))})


def recorded_layout(project: Project, folder: Path, contents: Contents) -> RecordedLayout:
    """Returns the resolved layout. Files that it names go into the kit, so that it holds no path of this machine."""
    fonts: dict[str, str] = {}
    for role, file in project.font_files.items():
        fonts[role] = file.path.name
        if not file.is_built_in:
            fonts[role] = font_name(file.data) + project.layout.fonts.which(role)
            contents.files[font_name(file.data)] = file.data
    settings = {name: getattr(project.layout, name) for name in Layout.model_fields}
    settings["language"] = Path(project.layout.language.replace("\\", "/")).name
    settings["fonts"] = project.layout.fonts.model_copy(update=fonts)
    settings |= project.kind.recorded(folder)
    if project.kind.base:
        contents.files[BASE_COPY] = _base_copy(project.kind.base.stored)
    return RecordedLayout.model_construct(**settings, decks=record_decks(project.catalog))


def manifest_of(layout: RecordedLayout, contents: Contents, left_out: Sequence[str]) -> Manifest:
    """Returns the manifest without its checksums, which wait for the index page."""
    positions = {name: part.position for name, part in all_parts().items()}
    documents = contents.documents
    files = sorted(
        documents, key=lambda file: (positions.get(documents[file].job, 0), not documents[file].role.is_printed)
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
