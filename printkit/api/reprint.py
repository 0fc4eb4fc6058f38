"""This module makes lost or torn cards again, from a kit's manifest alone."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from printkit.api.spares import SPARES, Spares, make_spares, prove_spares, settings_of, wanted_cards
from printkit.design.measures import doubts_about_the_containers
from printkit.errors import refuse
from printkit.formats import CutFormat
from printkit.game.labels import Kind
from printkit.layout.built_kits import another_machine
from printkit.layout.kinds.choice import owned
from printkit.layout.kinds.kind import OwnedKit
from printkit.layout.kits.manifest import FileRole
from printkit.layout.kits.stored import KitName, open_kit
from printkit.layout.reading.overrides import Overrides, as_texts
from printkit.layout.settings.machines import PRINTER_3D
from printkit.messages import joined, said
from printkit.output.files import printed_pdf
from printkit.output.handwork import is_duplex
from printkit.output.preparation import CUTTING_FILM, FILM_STEPS, cutter_steps, flip_edge
from printkit.output.single_file import save
from printkit.output.totals import cut_totals, in_grams
from printkit.parts import CARD, CLEAR_FILM, OPAQUE_CARD
from printkit.progress import Progress, silent


def reprint(
    numbers: Iterable[int | str],
    output: str | Path,
    *,
    kit: KitName = None,
    settings: Overrides = (),
    progress: Progress = silent,
    tell: Callable[[str], None] = lambda step: None,
) -> Path:
    """Writes cards again: criteria and Verification cards by any of their numbers, and punch cards as in triangle-1.

    The name punch stands for a whole set. They are made as the kit's own were, but `settings` can change the paper,
    the printer, the cutter and punch.film. Further files, for backs, film and a cutter, go beside `output`, and
    `tell` hears what to do with each.
    """
    path = Path(output)
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in ("pdf", *CutFormat):
        remedy = "Write it like: printkit reprint triangle-1 14 447 -o lost.pdf"
        raise refuse("A reprint needs the name of a PDF, or of a cut file.", remedy)
    box = owned(open_kit(kit))
    wanted = wanted_cards(box, [numbers] if isinstance(numbers, str) else numbers)
    if suffix != "pdf" and (wanted.verification or wanted.criteria):
        raise refuse(f"Only punch cards can be cut from {path}.", "End the name in .pdf for the others.")
    implied = _implied_by(suffix, box) if wanted.punch else {}
    spares = make_spares(box, wanted, [*as_texts(implied), *as_texts(settings)])
    if not (spares.artwork.printouts if suffix == "pdf" else spares.artwork.cutouts):
        raise refuse(f"These settings leave nothing to write to {path}.", "For film, end the name in .pdf.")
    verdict = prove_spares(box, spares, progress)
    names = _names(spares, path)
    for file, name in names.items():
        save(path.with_name(name), spares.contents.files[file])
    steps = list(steps_for(spares, names))
    if suffix == "pdf" and path.name not in names.values():
        printout = spares.artwork.printouts[0]
        save(path, printed_pdf(printout.pages, printout.title, spares.project.layout.printer))
        steps.append(f"{path.name} has the same fronts and backs in turn, for a printer that prints both sides.")
    for step in filter(None, [*steps, verdict]):
        tell(step)
    return path


def _implied_by(suffix: str, box: OwnedKit) -> dict[str, object]:
    """Returns the settings that make punch cards in this format. The kit's own machine stays, if it is of that kind."""
    if suffix == "pdf":
        return {"punch.print": True}
    wants_plastic = suffix == CutFormat.THREE_MF
    machine = {}
    if wants_plastic != settings_of(box, Kind.PUNCH).is_3d:
        machine = another_machine(PRINTER_3D if wants_plastic else "generic")
    return machine | {"punch.film": False, "punch.print": False, "cutter.formats": suffix}


def _names(spares: Spares, path: Path) -> dict[str, str]:
    """Names each file after the user's. A cut file's name leaves out the files to print, and is the first sheet's."""
    files = [PurePosixPath(file) for file in spares.contents.documents]
    if path.suffix.lower() == ".pdf":
        stems = {"print": path.stem, "cut": f"{path.stem}-cut"}
        names = {str(file): file.name.replace(SPARES, stems[file.parent.name]) for file in files}
        main = f"print/{spares.artwork.printouts[0].name}.pdf"
        return names | {file: path.name for file in names if file == main}
    first, *others = (file for file in files if file.parent.name == "cut")
    return {str(first): path.name} | {str(file): file.name.replace(SPARES, path.stem) for file in others}


def steps_for(spares: Spares, names: Mapping[str, str]) -> Iterator[str]:
    """Yields what to do with the spares' files, which have these names."""
    layout = spares.project.layout
    documents = {file: each for file, each in spares.contents.documents.items() if file in names}
    edge = flip_edge(layout)
    card = CARD if spares.are_all_criteria else OPAQUE_CARD
    has_film = any(each.is_film for each in documents.values())
    if has_film:
        yield from (step.text for step in FILM_STEPS)
    for file, document in documents.items():
        stock = CLEAR_FILM if document.is_film else card
        if document.role is FileRole.PAGES:
            sides = "spare_both_sides" if is_duplex(document, layout) else "spare_one_side"
            yield said(sides, file=names[file], edge=edge, stock=stock.name, weight=stock.weight)
        if document.backs:
            yield said("spare_backs", edge=edge, file=names[document.backs])
    cuts = {names[file]: each for file, each in documents.items() if each.role.is_cut}
    if any(each.role.is_printed and not each.is_film for each in documents.values()):
        yield said("spare_cut")
    if has_film:
        yield CUTTING_FILM
    if any(each.work and each.work.folded for each in documents.values()):
        yield said("step_fold")
    if cuts:
        (total,) = cut_totals(cuts)
        making = said(
            "spare_or_machine" if len(cuts) < len(documents) else "spare_machine",
            machine=said("tool_3d_printer" if layout.is_3d else "tool_cutter"),
            material=said("stock_opaque", material=total.material),
            files=", ".join(cuts),
        )
        yield joined((making, said("spare_weight", weight=in_grams(total.grams)) if total.grams else ""))
        yield from (step.text for step in cutter_steps(cuts.values(), layout) if step.text)
    if any(each.kind == Kind.PUNCH for each in spares.contents.placements):
        yield from doubts_about_the_containers(spares.project)
