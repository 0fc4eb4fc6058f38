"""These modules write the file formats. A format for cutters is one entry of `CutFormat`, with its writer."""

from __future__ import annotations

import pkgutil
from enum import StrEnum
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from printkit.formats.pens import CutJob, CutWriter


class CutFormat(StrEnum):
    """Each format names its writer, which is imported on first use, since most commands write nothing."""

    SVG = "svg", "printkit.formats.svg:write_cut_svg"
    DXF = "dxf", "printkit.formats.dxf:write_dxf"
    PDF = "pdf", "printkit.formats.pdf:write_cut_pdf"
    THREE_MF = "3mf", "printkit.formats.three_mf:write_3mf"

    _writer: str

    def __new__(cls, suffix: str, writer: str) -> Self:
        entry = str.__new__(cls, suffix)
        entry._value_ = suffix
        entry._writer = writer
        return entry

    def write(self, job: CutJob) -> bytes:
        writer: CutWriter = pkgutil.resolve_name(self._writer)
        return writer(job)
