"""This module prints lost cards again, from a kit's manifest alone."""

from collections.abc import Iterable
from pathlib import Path

from printkit.design.criteria.card import criteria_cards
from printkit.design.lookup.verification_card import verification_cards
from printkit.design.style.toolkit import Toolkit
from printkit.errors import refuse
from printkit.game.labels import Kind
from printkit.layout.built_kits import check_numbers, project_of_kit
from printkit.layout.kits.stored import kit_in_folder
from printkit.layout.reading.overrides import Overrides
from printkit.output.files import printed_pdf
from printkit.output.single_file import save
from printkit.sheets.imposition import impose


def reprint(
    numbers: Iterable[int], output: str | Path, *, kit: str | Path = "output", settings: Overrides = ()
) -> Path:
    """Writes the criteria and Verification cards with these numbers to one PDF. Any number on a back will do.

    They are made as the kit's own were. `settings` can change the paper and the printer.
    """
    path = Path(output)
    wanted = list(numbers)
    if path.suffix.lower() != ".pdf" or not wanted:
        raise refuse(
            "A reprint needs card numbers and the name of a PDF.", "Write it like: printkit reprint 14 447 -o lost.pdf"
        )
    stored = kit_in_folder(Path(kit))
    manifest = stored.manifest
    catalog = manifest.catalog
    check_numbers(catalog, wanted)
    grids = dict.fromkeys(
        catalog.by_verification_number[number] for number in wanted if number in catalog.by_verification_number
    )
    criteria = dict.fromkeys(catalog.by_number[number] for number in wanted if number in catalog.by_number)
    # One file goes through one printer, and the grids are what must come out true.
    first = manifest.settings_of_cards(Kind.VERIFICATION if grids else Kind.CRITERIA)
    project = project_of_kit(stored, first, settings)
    tools = Toolkit(project)
    layout = project.layout
    # Two-sided sheets come first, and where there are any, the others get blank backs to stay in step.
    pieces = verification_cards(tools, project, grids)
    if criteria:
        own = manifest.settings_of_cards(Kind.CRITERIA).model_copy(update={"printer": layout.printer})
        of_criteria = project_of_kit(stored, own)
        backs = own.has_criteria_backs and (bool(grids) or any(card.marks for card in criteria))
        pieces += criteria_cards(Toolkit(of_criteria), own.criteria.size, criteria, backs)
    title = str(tools.words("reprint"))
    pages = impose(project, tools, pieces, title, "card.size")
    return save(path, printed_pdf(pages, title, layout.printer))
