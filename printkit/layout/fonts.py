"""This module finds the fonts that a layout names: among those built in, in a kit, or beside the layout."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from printkit import limits, resources
from printkit.drawing.fonts import FontFile, built_in_font_file
from printkit.errors import Place, Problems, refuse
from printkit.layout.kits.stored import StoredKit
from printkit.layout.reading.paths import is_file, typed_path
from printkit.layout.reading.places import Places
from printkit.layout.reading.source import Reading
from printkit.layout.settings.appearance import FontRole, Fonts
from printkit.spelling import match


def font_files(fonts: Fonts, kits: Sequence[StoredKit], places: Places, reading: Reading) -> dict[FontRole, FontFile]:
    """Returns each role's font. `kits` are those whose fonts the layout may have inherited."""
    problems = Problems()
    files = {}
    for role in fonts.by_role:
        with problems.gathering():
            files[role] = _font_file(fonts.file(role), kits, places.of_value("fonts", role), reading)
    problems.raise_any()
    return files


def _font_file(name: str, kits: Sequence[StoredKit], place: Place | None, reading: Reading) -> FontFile:
    if built_in := match(name, [font.name for font in resources.FONTS.glob("*.ttf")]):
        return built_in_font_file(built_in)
    for kit in kits:
        if name in kit.manifest.checksums:
            return FontFile(kit.home / PurePosixPath(name), kit.needed(name))
    path = typed_path(name, place)
    reading.files.append(path)
    if not is_file(path):
        raise refuse(f"There is no font file {path}.", "Give the path of a .ttf, .otf or .ttc file.", place)
    return FontFile(path, reading.bytes_of(path, place, limits.FONT_BYTES))
