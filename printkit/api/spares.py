"""Lost or torn cards, made again as the kit's own were and proven on its files."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from printkit import resources
from printkit.api.boxes import open_box
from printkit.art.containers import doubts_about_the_containers
from printkit.box.boxes import Box, KitName
from printkit.box.loader import another_machine, is_of_sheets, load_to_match, with_the_corrections
from printkit.box.manifest import FileRole, checksum
from printkit.box.plan import Plan
from printkit.config.layout import Layout
from printkit.config.settings import CUT_FORMATS, PRINTER_3D
from printkit.config.trees import Overrides, as_texts
from printkit.errors import InputError, Problems, quoted, refuse
from printkit.game.cards import DESIGNS, CriteriaCard, Design, VerificationCard
from printkit.game.codes import DIGITS, VALUES
from printkit.game.labels import Kind
from printkit.kit.checks import check_machines
from printkit.kit.saving import save_all
from printkit.kit.steps import CUTTING_FILM, FILM_STEPS, corrections_in, cut_totals, cutter_steps, flip_edge, in_grams
from printkit.parts import CARD, CLEAR_FILM, OPAQUE_CARD
from printkit.parts.spares import PART
from printkit.pipeline import Made, make, proof_of, seal
from printkit.spelling import plain
from printkit.text import ENGLISH, AnyText, Language, Listener, Progress, joined, said, silent, telling

_SIGNS = dict(zip("▲■●", DIGITS))
_WORD_OR_SIGN = re.compile(r"[^\W\d_]+|[▲■●]")
_BEFORE_A_NUMBER = re.compile(
    r"(?:[#/¤◊◇♢⋄⬨]|\bn[or]\b\.?|n°)(?= *[0-9])"
)  # as cards and puzzles print it, or people write it
_OF_THE_PUNCH_CARDS = ("punch", "cutter", "materials", "profiles")
_WHOLE = "print/spares.pdf"
_WHOLE_SET = "punch"
_EXAMPLE = said("hint_cards")


def reprint(
    numbers: Iterable[int | str],
    output: str | Path,
    *,
    kit: KitName = None,
    settings: Overrides = (),
    progress: Listener = silent,
    tell: Callable[[str], None] = lambda step: None,
) -> Path:
    """Writes cards again: criteria and Verification cards by any of their numbers, and punch cards as in triangle-1.

    The name punch stands for a whole set. They are made as the kit's own were, but `settings` can change the paper,
    the printer, the cutter and punch.film. Further files, for backs, film and a cutter, go beside `output`, and
    `tell` hears what to do with each.
    """
    path = Path(output)
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in ("pdf", *CUT_FORMATS):
        remedy = "Write it like: printkit reprint triangle-1 14 447 -o lost.pdf"
        raise refuse("A reprint needs the name of a PDF, or of a cut file.", remedy)
    box = open_box(kit, telling(progress))
    wanted = wanted_cards(box, [numbers] if isinstance(numbers, str) else numbers)
    if suffix != "pdf" and (wanted.verification or wanted.criteria):
        raise refuse(f"Only punch cards can be cut from {path}.", "End the name in .pdf for the others.")
    implied = _implied_by(suffix, box) if wanted.punch else {}
    spares = make_spares(box, wanted, [*as_texts(implied), *as_texts(settings)], may_be_plastic=suffix == "3mf")
    if not any(each.role.is_printed == (suffix == "pdf") for each in spares.contents.documents.values()):
        raise refuse(f"These settings leave nothing to write to {path}.", "For film, end the name in .pdf.")
    verdict = prove_spares(spares, telling(progress))
    names = _names(spares, path)
    files = {path.with_name(name): spares.contents.files[file] for file, name in names.items()}
    steps = list(steps_for(spares, names))
    if suffix == "pdf" and path not in files:
        files[path] = spares.contents.files[_WHOLE]
        steps.append(f"{path.name} has the same fronts and backs in turn, for a printer that prints both sides.")
    save_all(files)
    for step in filter(None, [*steps, verdict]):
        tell(ENGLISH.render(step))
    return path


def _implied_by(suffix: str, box: Box) -> dict[str, object]:
    """Returns the settings that make punch cards in this format. The kit's own machine stays, if it is of that kind."""
    if suffix == "pdf":
        return {"punch.print": True}
    wants_plastic = suffix == "3mf"
    machine = {}
    if wants_plastic != _punch_settings(box, may_be_plastic=wants_plastic).is_3d:
        machine = another_machine(PRINTER_3D if wants_plastic else "generic")
    return machine | {"punch.film": False, "punch.print": False, "cutter.formats": suffix}


def _punch_settings(box: Box, may_be_plastic: bool) -> Layout:
    """Returns those of the owner's newest punch cards of the kind that is wanted."""
    return box.settings_of(Kind.PUNCH) if may_be_plastic else box.settings_of(Kind.PUNCH, such_that=is_of_sheets)


def _names(spares: Made, path: Path) -> dict[str, str]:
    """Names each file after the user's. A cut file's name leaves out the files to print, and is the first sheet's."""
    files = [PurePosixPath(file) for file in spares.contents.documents]
    if path.suffix.lower() == ".pdf":
        stems = {"print": path.stem, "cut": f"{path.stem}-cut"}
        names = {str(file): file.name.replace("spares", stems[file.parent.name]) for file in files}
        main = _WHOLE if _WHOLE in spares.contents.files else "print/spares-film.pdf"
        return names | {file: path.name for file in names if file == main}
    first, *others = (file for file in files if file.parent.name == "cut")
    return {str(first): path.name} | {str(file): file.name.replace("spares", path.stem) for file in others}


def steps_for(spares: Made, names: Mapping[str, str]) -> Iterator[AnyText]:
    """Yields what to do with the spares' files, which have these names."""
    layout = spares.plan.project.layout
    documents = {file: each for file, each in spares.contents.documents.items() if file in names}
    edge = flip_edge(layout)
    card = CARD if _are_all_criteria(spares.plan) else OPAQUE_CARD
    yield from (warning.message for warning in spares.plan.project.warnings)
    if corrections := corrections_in(documents, lambda file: layout):
        yield corrections
    has_film = any(each.is_film for each in documents.values())
    if has_film:
        yield from (step.text for step in FILM_STEPS)
    for file, document in documents.items():
        stock = CLEAR_FILM if document.is_film else card
        if document.role is FileRole.PAGES:
            sides = "spare_both_sides" if document.is_duplex else "spare_one_side"
            yield said(sides, file=names[file], edge=edge, stock=stock.name, weight=stock.weight)
        if document.backs:
            yield said("spare_backs", edge=edge, file=names[document.backs])
    cuts = {names[file]: each for file, each in documents.items() if each.role.is_cut}
    if any(each.role.is_printed and not each.is_film for each in documents.values()):
        yield said("spare_cut")
    if has_film:
        yield CUTTING_FILM
    if any(each.work.folded for each in documents.values()):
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
    if any(each.kind == Kind.PUNCH for each in spares.contents.parts):
        yield from doubts_about_the_containers(spares.plan.project)


@dataclass(frozen=True)
class WantedCards:
    verification: list[VerificationCard] = field(default_factory=list)
    punch: list[Design] = field(default_factory=list)
    criteria: list[CriteriaCard] = field(default_factory=list)


def _are_all_criteria(plan: Plan) -> bool:
    return not (plan.verification or plan.spare_punch_cards)


def _with_english_shapes(typed: str) -> str:
    """Returns the text in lower case, with each shape's English name for its sign or its name in another language."""
    languages = map(Language, resources.names_in(resources.TEXTS))
    names = {language.words[f"play_{shape}"].lower(): shape for language in languages for shape in DIGITS}
    names |= _SIGNS
    text = " ".join(_BEFORE_A_NUMBER.sub(" ", plain(typed).lower()).split())
    return _WORD_OR_SIGN.sub(lambda word: names.get(word[0], word[0]), text)


def wanted_cards(box: Box, typed: Iterable[int | str]) -> WantedCards:
    """Reads the names of cards. A punch card is made as often as it is named, since a box has several of each."""
    catalog = box.known
    wanted = WantedCards()
    problems = Problems()
    text = _with_english_shapes(" ".join(map(str, typed)))
    for shape, name in re.findall(rf"(?:({'|'.join(DIGITS)})[-_ ]?)?([^\s,;]+)", text):
        number = int(name) if re.fullmatch("[0-9]{1,6}", name) else 0
        if (shape or name == _WHOLE_SET) and box.is_bought:
            problems.add(said("error_retail_punch"), said("error_publisher"))
        elif not shape and name == _WHOLE_SET:
            wanted.punch.extend(DESIGNS)
        elif shape and number in VALUES:
            wanted.punch.append(Design(DIGITS.index(shape), number))
        elif not shape and number in catalog.by_number:
            wanted.criteria.append(catalog.by_number[number])
        elif not shape and number in catalog.by_verification_number:
            wanted.verification.append(catalog.by_verification_number[number])
        elif number and not shape:
            problems.add(said("error_no_number", number=number), _EXAMPLE)
        else:
            problems.add(said("error_no_card", typed=quoted(f"{shape} {name}".strip())), _EXAMPLE)
    if not text:
        problems.add(said("empty_cards"), _EXAMPLE)
    problems.raise_any()
    return WantedCards(list(dict.fromkeys(wanted.verification)), wanted.punch, list(dict.fromkeys(wanted.criteria)))


def make_spares(box: Box, wanted: WantedCards, machines: Overrides = (), may_be_plastic: bool = True) -> Made:
    """One file goes through one printer and grids must come out true, so their settings count before the others'."""
    kinds = {Kind.VERIFICATION: wanted.verification, Kind.PUNCH: wanted.punch, Kind.CRITERIA: wanted.criteria}
    recorded = box.settings_of(next(kind for kind, cards in kinds.items() if cards)).as_typed()
    if wanted.punch:
        recorded |= _punch_settings(box, may_be_plastic).as_typed(*_OF_THE_PUNCH_CARDS)
    project = load_to_match(box, with_the_corrections(recorded, box), machines)
    # A few cards aren't worth registering a machine, so it cuts them from blank stock.
    project = replace(project, layout=project.layout.with_settings("cutter", print_then_cut=False))
    if wanted.punch:
        check_machines(project)
    return make(Plan(project, wanted.criteria, wanted.verification, wanted.punch), [PART])


def prove_spares(spares: Made, progress: Progress = silent) -> AnyText:
    """Proves the spares on the kit's own cards, and says whether it could: those files may be lost or damaged too."""
    if _are_all_criteria(spares.plan):
        return ""
    if not _has_its_cards(spares.plan.project.box):
        return said("spare_unproven")
    kit = seal(spares)
    if proof_of(lambda: Box(kit), kit.home, progress).is_model:
        return said("fact_model")
    return said("spare_proven_on_remade" if spares.plan.project.box.first.is_remade else "spare_proven")


def _has_its_cards(box: Box) -> bool:
    with suppress(InputError):
        return not any({"punch", "verification"} & set(kit.manifest.left_out) for kit in box.kits) and all(
            checksum(kit.needed(name)) == kit.manifest.checksums.get(name)
            for kit in box.kits
            for name in kit.manifest.files_of_its_cards
        )
    return False
