"""Writes the sheet and the piece that measure a printer and a cutter."""

from pathlib import Path

from printkit.design.calibration import calibration_pages, test_piece
from printkit.design.toolkit import Toolkit
from printkit.layout.loader import Overrides, load_project
from printkit.output.files import cut_file, printed_pdf
from printkit.output.single_file import save
from printkit.sheets.beds import cut_sheets


def calibrate(layout: str | Path = "default", output: str | Path = "output", *, settings: Overrides = ()) -> list[Path]:
    """Returns the files. They lie beside a kit in the same folder without being part of it."""
    project = load_project(layout, settings)
    tools, printer, profile = Toolkit(project), project.layout.printer, project.layout.profile
    title, formats = tools.words("calibration"), project.layout.cut_formats
    files = {"calibration-sheet.pdf": printed_pdf(calibration_pages(tools, project), title, printer, tools.theme)}
    if formats:
        (sheet,) = cut_sheets(project, [test_piece(tools, project.layout)], 0, "the test piece")
        files |= {f"calibration-piece.{each}": cut_file(sheet, title, each, profile, tools.theme) for each in formats}
    return [save(Path(output) / name, data) for name, data in files.items()]
