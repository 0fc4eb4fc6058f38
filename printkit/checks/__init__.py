"""Refuses a layout that can't make an honest kit, before anything is drawn."""

from printkit.checks.colors import check_colors
from printkit.checks.expansion import check_expansion
from printkit.checks.fonts import check_fonts
from printkit.checks.geometry import check_card, check_cells
from printkit.checks.materials import check_materials
from printkit.checks.pens import check_pens, check_target_pen
from printkit.checks.retail import check_retail
from printkit.checks.trimming import check_trimming
from printkit.errors import Problem
from printkit.layout.inspection import Inspection
from printkit.layout.project import Project
from printkit.parts import parts_of


def check_layout(project: Project) -> list[Problem]:
    """Raises every problem at once, and returns the warnings."""
    inspection = Inspection(project)
    check_cells(inspection)
    check_card(inspection)
    check_colors(inspection)
    check_fonts(inspection)
    for part in parts_of(project):
        if part.check:
            part.check(inspection)
    if project.base and project.base.folder:
        check_expansion(inspection, project.base)
    elif project.base or project.layout.retail.side or project.layout.retail.columns:
        check_retail(inspection)
    if is_trimmed := project.layout.cutter.print_then_cut:
        check_trimming(inspection)
        check_target_pen(inspection)
    if project.layout.cut_formats and (is_trimmed or not project.base or project.base.is_topped_up):
        check_materials(inspection)
        check_pens(inspection)
    inspection.problems.raise_any()
    return inspection.warnings.found
