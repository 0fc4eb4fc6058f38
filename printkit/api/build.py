"""This module builds a kit."""

from collections.abc import Iterable
from pathlib import Path

from printkit.api.making import BuildResult, build_project
from printkit.errors import Place, refuse
from printkit.layout.decks.deck_files import is_a_deck
from printkit.layout.kits.stored import KitName, StoredKit, is_a_kit, open_kit, path_of_kit
from printkit.layout.loader import LayoutSource, load_again, load_deck_for_kit, load_project
from printkit.layout.project import Project
from printkit.layout.reading.overrides import Overrides
from printkit.layout.reading.paths import typed_path
from printkit.output.destination import folder_for
from printkit.output.folder import KitFolder
from printkit.output.kept_parts import dealt_as_before
from printkit.progress import Progress, silent


def build(
    layout: LayoutSource | None = None,
    output: str | Path | None = None,
    *,
    kit: KitName = None,
    only: Iterable[str] = (),
    settings: Overrides = (),
    verify: bool = True,
    progress: Progress = silent,
) -> BuildResult:
    """Builds a layout or a deck into `output`. That is 'output' unless an expansion would replace a kit there.

    `kit` is what a top-up, an expansion or a deck adds to. `settings` are KEY=VALUE texts, or a mapping. `only` names
    the parts to rebuild: with no `layout`, by the kit's own. The layout or the deck may be a mapping too, whose paths
    start from the current folder.
    """
    parts = [only] if isinstance(only, str) else list(only)
    if layout is None and parts and (earlier := _kit_to_mend(kit, output)):
        if earlier.is_packed and output is None:
            raise refuse(f"{earlier.home} is a zip, which is never changed.", "Name a folder for the result with -o.")
        folder = typed_path(str(output or earlier.home), None)
        return build_project(load_again(earlier, settings), folder, parts, verify, progress, earlier.home)
    if layout is None and kit is not None:
        remedy = "Name top-up, more-puzzles, more-punch-cards, more-note-sheets or a deck, or give --only."
        raise refuse("There is nothing to add to that kit.", remedy)
    source = "default" if layout is None else layout
    project = _project(source, None if kit is None else open_kit(kit), settings)
    folder = folder_for(project, Path(source).stem if isinstance(source, str | Path) else "expansion", output)
    return build_project(dealt_as_before(project, folder) if parts else project, folder, parts, verify, progress)


def _kit_to_mend(kit: KitName, output: str | Path | None) -> StoredKit | None:
    """Returns the kit whose parts `only` means: the one that is named, or else the one that the build would replace."""
    path = path_of_kit(kit or output)
    with KitFolder(path).settled():
        return open_kit(path) if kit or is_a_kit(path) else None


def _project(source: LayoutSource, base: StoredKit | None, settings: Overrides) -> Project:
    if not is_a_deck(source):
        return load_project(source, settings, base=base)
    if base is None and not is_a_kit(path_of_kit(None)):
        remedy = "Name the kit that it adds to with --kit, or list it in a layout: decks: [standard, this-file.yaml]."
        place = Place(str(source)) if isinstance(source, str | Path) else None
        raise refuse("This looks like a deck, and there is no kit here to add it to.", remedy, place)
    return load_deck_for_kit(source, settings, base)
