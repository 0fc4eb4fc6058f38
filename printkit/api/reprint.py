"""Prints lost cards again, from a kit's manifest alone."""

from collections.abc import Iterable
from pathlib import Path

from printkit.checks import check_layout
from printkit.design.grid import CardGrid
from printkit.design.toolkit import Toolkit
from printkit.design.verification_card import verification_cards
from printkit.errors import Problems, refuse
from printkit.layout.manifest import read_manifest
from printkit.layout.project import Project
from printkit.output.files import printed_pdf
from printkit.output.single_file import save
from printkit.parts.criteria import criteria_cards
from printkit.sheets.imposition import impose


def reprint(numbers: Iterable[int], output: str | Path, *, kit: str | Path = "output") -> Path:
    """Writes the criteria and Verification cards with these numbers to one PDF. Any number on a back will do."""
    path, wanted = Path(output), list(numbers)
    if path.suffix.lower() != ".pdf" or not wanted:
        raise refuse(
            "A reprint needs card numbers and the name of a PDF.", "Write it like: printkit reprint 14 447 -o lost.pdf"
        )
    project = Project.of_kit(read_manifest(Path(kit)), Path(kit))
    catalog, problems = project.catalog, Problems()
    for number in wanted:
        if number not in catalog.by_number and number not in catalog.by_verification_number:
            problems.add(
                f"The kit has no card with the number {number}.",
                "Give a criteria card's number, or one from a Verification card's back.",
            )
    problems.raise_any()
    check_layout(project)
    tools, layout = Toolkit(project), project.layout
    grids = dict.fromkeys(
        catalog.by_verification_number[number] for number in wanted if number in catalog.by_verification_number
    )
    criteria = dict.fromkeys(catalog.by_number[number] for number in wanted if number in catalog.by_number)
    # Two-sided sheets come first, and where there are any, the others get blank backs to stay in step.
    pieces = verification_cards(tools, CardGrid(layout), grids) + criteria_cards(tools, layout, criteria)
    title = tools.words("reprint")
    pages = impose(project, tools, pieces, title, "card.size")
    return save(path, printed_pdf(pages, title, layout.printer, tools.theme))
