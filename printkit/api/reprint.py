"""This module makes lost or torn cards again, from a kit's manifest alone."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from printkit.api.spares import SPARES, Spares, make_spares, prove_spares, wanted_cards
from printkit.errors import refuse
from printkit.formats import CutFormat
from printkit.layout.kinds.choice import owned
from printkit.layout.kits.manifest import FileRole
from printkit.layout.kits.stored import KitName, open_kit
from printkit.layout.reading.overrides import Overrides, as_texts
from printkit.output.files import printed_pdf
from printkit.output.handwork import is_duplex
from printkit.output.preparation import cutter_steps
from printkit.output.single_file import save
from printkit.parts import CARD, OPAQUE_CARD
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

    They are made as the kit's own were, but `settings` can change the paper, the printer and the cutter. Further
    files, for backs and for a cutter, go beside `output`, and `tell` hears what to do with each.
    """
    path = Path(output)
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in ("pdf", *CutFormat):
        remedy = "Write it like: printkit reprint triangle-1 14 447 -o lost.pdf"
        raise refuse("A reprint needs the name of a PDF, or of a cut file.", remedy)
    box = owned(open_kit(kit))
    wanted = wanted_cards(box, [numbers] if isinstance(numbers, str) else numbers)
    if suffix != "pdf":
        if wanted.verification or wanted.criteria:
            raise refuse(f"Only punch cards can be cut from {path}.", "End the name in .pdf for the others.")
        settings = [f"cutter.formats={suffix}", *as_texts(settings)]
    spares = make_spares(box, wanted, settings)
    verdict = prove_spares(box, spares, progress)
    names = _names(spares, path)
    for file, name in names.items():
        save(path.with_name(name), spares.contents.files[file])
    steps = list(steps_for(spares, names))
    if suffix == "pdf" and path.name not in names.values():
        (printout,) = spares.artwork.printouts
        save(path, printed_pdf(printout.pages, printout.title, spares.project.layout.printer))
        steps.append(f"{path.name} has the same fronts and backs in turn, for a printer that prints both sides.")
    for step in filter(None, [*steps, verdict]):
        tell(step)
    return path


def _names(spares: Spares, path: Path) -> dict[str, str]:
    """Names each file after the user's. A cut file's name leaves out the files to print, and is the first sheet's."""
    files = [PurePosixPath(file) for file in spares.contents.documents]
    if path.suffix.lower() == ".pdf":
        stems = {"print": path.stem, "cut": f"{path.stem}-cut"}
        names = {str(file): file.name.replace(SPARES, stems[file.parent.name]) for file in files}
        return names | {file: path.name for file in names if file == f"print/{SPARES}.pdf"}
    first, *others = (file for file in files if file.parent.name == "cut")
    return {str(first): path.name} | {str(file): file.name.replace(SPARES, path.stem) for file in others}


def steps_for(spares: Spares, names: Mapping[str, str]) -> Iterator[str]:
    """Yields what to do with the spares' files, which have these names."""
    layout = spares.project.layout
    documents = {file: each for file, each in spares.contents.documents.items() if file in names}
    edge = layout.printer.flip.replace("-", " ")
    has_grids = not spares.are_all_criteria
    stock = OPAQUE_CARD if has_grids else CARD
    for file, document in documents.items():
        if document.role is FileRole.PAGES:
            sides = f"both sides (flipped on the {edge})" if is_duplex(document, layout) else "one side"
            yield f"Print {names[file]} at 100% on {sides} of {stock.name}, {stock.weight}, and measure its ruler."
        if document.backs:
            yield f"Turn the sheets over on the {edge}, and print {names[document.backs]} on them."
    cuts = {names[file]: each for file, each in documents.items() if each.role.is_cut}
    if any(each.role.is_printed for each in documents.values()):
        yield "Cut out the cards from their fronts, any white openings first."
    if any(each.work and each.work.folded for each in documents.values()):
        yield "Fold each two-sided card on its dashed line, print outward, and glue it shut."
    if cuts:
        lead = "Or have your cutter make" if len(cuts) < len(documents) else "Have your cutter make"
        yield f"{lead} the punch cards of opaque {next(iter(cuts.values())).material}, from {', '.join(cuts)}."
        yield from (step.text for step in cutter_steps(cuts.values(), layout) if step.text)
