"""This module is the table from a cut file's suffix to its reader. A PDF is read as a printed page is."""

from collections.abc import Callable
from typing import NamedTuple

from printkit.layout.settings.machines import TARGET_COLOR, Profile
from printkit.verify.readers.dxfs import read_dxf
from printkit.verify.readers.svgs import read_svg
from printkit.verify.readers.traces import Trace


class CutFile(NamedTuple):
    paths: list[Trace]
    size: tuple[float, float]


def _svg(data: bytes, size: tuple[float, float], profile: Profile) -> CutFile:
    return CutFile(*read_svg(data))


def _dxf(data: bytes, size: tuple[float, float], profile: Profile) -> CutFile:
    """Reads a DXF. It has no page, so it is taken to have the size that the manifest gives."""
    colors = {
        "HOLES": profile.holes,
        "OUTLINE": profile.outlines,
        "SCORE": profile.score,
        "ENGRAVE": profile.engrave,
        "TARGETS": TARGET_COLOR,
    }
    return CutFile(read_dxf(data, size[1], colors), size)


READERS: dict[str, Callable[[bytes, tuple[float, float], Profile], CutFile]] = {
    ".svg": _svg,
    ".dxf": _dxf,
}
