"""This module writes the sheet and the piece that measure a printer and a cutter."""

import itertools
from dataclasses import replace
from pathlib import Path

from printkit.checks.causes import draw_parts
from printkit.design.calibration import calibration_pages, scale_piece, test_piece
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.layout.loader import load_project
from printkit.layout.reading.overrides import Overrides
from printkit.lineup import Lineup
from printkit.output.files import cut_file, printed_pdf
from printkit.output.single_file import save
from printkit.parts import CUTTING, PLAIN_PAPER, Guide, Part
from printkit.sheets.beds import corrected, cut_sheets, sheet_of
from printkit.sheets.paper import Paper
from printkit.sheets.workbench import Cutout, Printout, Workbench


def _draw(bench: Workbench) -> None:
    tools = bench.tools
    project = bench.project
    artwork = bench.artwork
    pages = [Paper.of(project.layout).corrected(page) for page in calibration_pages(tools, project)]
    artwork.printouts.append(Printout("calibration-sheet", str(tools.words("calibration")), pages))
    if project.layout.cut_formats:
        (sheet,) = cut_sheets(project, [test_piece(tools, project.layout)], 0, "the test piece")
        artwork.cutouts.append(Cutout("calibration-piece", "", sheet))
        layout = project.layout
        rule = scale_piece(tools, project.layout)
        upright = [(0, Box.around(layout.bed[0] / 2, layout.bed[1] / 2, *rule.drawing.size), 0)]
        sheet = corrected(sheet_of([rule], upright, 0, layout.bed), layout.cutter.scale)
        artwork.cutouts.append(Cutout("calibration-scale", "", sheet))


_CALIBRATION = Part(
    name="calibration",
    position=0,
    files=(),
    guide=Guide("Calibration", PLAIN_PAPER, "", ""),
    draw=_draw,
    settings=("tray", *CUTTING),
)


def calibrate(layout: str | Path = "default", output: str | Path = "output", *, settings: Overrides = ()) -> list[Path]:
    """Writes the files that measure a printer and a cutter, and returns them. They may lie beside a kit without being
    part of it.
    """
    project = load_project(layout, settings)
    if project.layout.is_3d:  # the pieces measure a beam or a blade
        project = replace(project, layout=project.layout.with_settings("cutter", formats=()))
    tools = Toolkit(project)
    chosen = project.layout
    (artwork,) = draw_parts([_CALIBRATION], project, Lineup(project.with_every_card()), tools)
    (sheet,) = artwork.printouts
    files = {f"{sheet.name}.pdf": printed_pdf(sheet.pages, sheet.title, chosen.printer)}
    for piece, suffix in itertools.product(artwork.cutouts, chosen.cut_formats):
        files[f"{piece.name}.{suffix}"] = cut_file(piece, sheet.title, suffix, chosen.profile)
    return [save(Path(output) / name, data) for name, data in files.items()]
