"""Writes the sheet and the piece that measure a printer and a cutter."""

from pathlib import Path

from printkit.components.calibration import calibration_pages, test_piece
from printkit.kit.rendering import cut_file, printed_pdf
from printkit.kit.saving import save
from printkit.layout.loading import Settings, load_project
from printkit.sheets.cutting import cut_sheets
from printkit.style import Style


def calibrate(layout: str | Path = "default", output: str | Path = "output", *, settings: Settings = ()) -> list[Path]:
    """Returns the files. They lie beside a kit in the same folder without being part of it."""
    project = load_project(layout, settings)
    style, formats = Style(project), project.layout.cutter.formats
    title = style.words("calibration")
    files = {"calibration-sheet.pdf": printed_pdf(style, calibration_pages(style), title)}
    for sheet in cut_sheets(project, [test_piece(style)], 0, "the test piece") if formats else ():
        files |= {f"calibration-piece.{kind}": cut_file(style, sheet, kind, title) for kind in formats}
    return [save(Path(output) / name, data) for name, data in files.items()]
