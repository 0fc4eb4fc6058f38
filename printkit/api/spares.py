"""This module makes single cards again, as the kit's own were made, and proves them on the kit's files."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from printkit import resources
from printkit.api.making import proof_of
from printkit.checks import check_machines
from printkit.design.criteria.card import criteria_cards
from printkit.design.lookup.film_card import film_cards
from printkit.design.lookup.grid import CardGrid
from printkit.design.lookup.punch_card import DESIGNS, Design, punch_cards
from printkit.design.lookup.verification_card import verification_cards
from printkit.design.style.toolkit import Toolkit
from printkit.drawing.pieces import Piece
from printkit.errors import InputError, Problems, quoted
from printkit.game.cards import CriteriaCard, VerificationCard
from printkit.game.codes import DIGITS, VALUES
from printkit.game.labels import Kind
from printkit.layout.built_kits import project_of_kit
from printkit.layout.kinds.kind import OwnedKit
from printkit.layout.kinds.retail import MODEL_NOTE
from printkit.layout.kinds.top_up import Refill
from printkit.layout.kits.manifest import MANIFEST, checksum
from printkit.layout.kits.stored import kit_in_memory
from printkit.layout.project import Project
from printkit.layout.reading.overrides import Overrides
from printkit.layout.settings.layout import Layout
from printkit.messages import bundled_language, said
from printkit.output.contents import Contents, write_part
from printkit.output.record import files_of_its_cards, manifest_of, recorded_layout
from printkit.progress import Progress, silent
from printkit.sheets.imposition import impose
from printkit.sheets.trimming import with_outline
from printkit.sheets.workbench import Artwork, Printout, cutouts, on_film
from printkit.spelling import plain

SPARES = "spares"  # the name of their part, and the stem of their files
SPARES_ON_FILM = f"{SPARES}-film"
_SIGNS = dict(zip("▲■●", DIGITS))
_WORD_OR_SIGN = re.compile(r"[^\W\d_]+|[▲■●]")
_OF_THE_PUNCH_CARDS = ("punch", "cutter", "materials", "profiles")
_WHOLE_SET = "punch"
_EXAMPLE = said("hint_cards")


@dataclass(frozen=True)
class WantedCards:
    verification: list[VerificationCard] = field(default_factory=list)
    punch: list[Design] = field(default_factory=list)
    criteria: list[CriteriaCard] = field(default_factory=list)


@dataclass(frozen=True)
class Spares:
    project: Project
    artwork: Artwork
    contents: Contents

    @property
    def are_all_criteria(self) -> bool:
        return all(each.kind.startswith(Kind.CRITERIA) for each in self.contents.placements)


def _with_english_shapes(typed: str) -> str:
    """Returns the text in lower case, with each shape's English name for its sign or its name in another language."""
    languages = map(bundled_language, resources.names_in(resources.TEXTS))
    names = {language.texts[f"play_{shape}"].lower(): shape for language in languages for shape in DIGITS}
    names |= _SIGNS
    text = " ".join(plain(typed).lower().split())
    return _WORD_OR_SIGN.sub(lambda word: names.get(word[0], word[0]), text)


def wanted_cards(kit: OwnedKit, typed: Iterable[int | str]) -> WantedCards:
    """Reads the names of cards. A punch card is made as often as it is named, since a box has several of each."""
    catalog = kit.stored.manifest.catalog
    wanted = WantedCards()
    problems = Problems()
    text = _with_english_shapes(" ".join(map(str, typed)))
    for shape, name in re.findall(rf"(?:({'|'.join(DIGITS)})[-_ ]?)?([^\s,;]+)", text):
        number = int(name) if re.fullmatch("[0-9]{1,6}", name) else 0
        if (shape or name == _WHOLE_SET) and kit.kind.grid == "retail":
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
        problems.add("A reprint needs the cards to print.", _EXAMPLE)
    problems.raise_any()
    return WantedCards(list(dict.fromkeys(wanted.verification)), wanted.punch, list(dict.fromkeys(wanted.criteria)))


def settings_of(kit: OwnedKit, kind: Kind) -> Layout:
    with suppress(InputError):
        return kit.settings_of(kind)
    return kit.stored.manifest.layout  # a manifest alone has the geometry, though the kits before it are gone


def _project(kit: OwnedKit, wanted: WantedCards, machines: Overrides) -> Project:
    """Returns the settings for all the spares. One file goes through one printer, and grids must come out true."""
    kinds = {Kind.VERIFICATION: wanted.verification, Kind.PUNCH: wanted.punch, Kind.CRITERIA: wanted.criteria}
    layout = settings_of(kit, next(kind for kind, cards in kinds.items() if cards))
    if wanted.punch:
        punched_with = settings_of(kit, Kind.PUNCH)
        layout = layout.model_copy(update={name: getattr(punched_with, name) for name in _OF_THE_PUNCH_CARDS})
    project = project_of_kit(kit.stored, layout, machines)
    # A few cards aren't worth registering a machine, so it cuts them from blank stock.
    by_hand = project.layout.with_settings("cutter", print_then_cut=False)
    return replace(project, layout=by_hand, kind=Refill(lambda: kit, kit.kind.grid, "punch-cards"))


def _criteria_pieces(kit: OwnedKit, wanted: WantedCards, layout: Layout) -> list[Piece]:
    if not wanted.criteria:
        return []
    own = settings_of(kit, Kind.CRITERIA).model_copy(update={"printer": layout.printer})
    backs = own.has_criteria_backs and (bool(wanted.verification) or any(card.marks for card in wanted.criteria))
    return criteria_cards(Toolkit(project_of_kit(kit.stored, own)), own.criteria.size, wanted.criteria, backs)


def make_spares(kit: OwnedKit, wanted: WantedCards, machines: Overrides = ()) -> Spares:
    project = _project(kit, wanted, machines)
    layout = project.layout
    tools = Toolkit(project)
    grid = CardGrid(layout)
    artwork = Artwork(SPARES)
    # Two-sided sheets come first, and where there are any, the others get blank backs to stay in step.
    pieces = verification_cards(tools, project, wanted.verification)
    if wanted.punch:
        check_machines(project)
    if wanted.punch and layout.punch.film:
        artwork.printouts.append(on_film(project, tools, SPARES_ON_FILM, film_cards(tools, grid, wanted.punch)))
    elif wanted.punch:
        if layout.punch.print:
            pieces += punch_cards(tools, grid, wanted.punch, grid.slots_in_print)
        blanks = [with_outline(each) for each in punch_cards(tools, grid, wanted.punch, grid.slots_by_cutter)]
        artwork.cutouts += cutouts(project, SPARES, layout.cutter, blanks, "a punch card")
    pieces += _criteria_pieces(kit, wanted, layout)
    if pieces:
        title = str(tools.words("reprint"))
        artwork.printouts.insert(0, Printout(SPARES, title, impose(project, tools, pieces, title, "card.size")))
    return Spares(project, artwork, write_part(artwork, layout, tools.theme))


def prove_spares(kit: OwnedKit, spares: Spares, progress: Progress = silent) -> str:
    """Proves the spares on the kit's own cards, and says whether it could: those files may be lost or damaged too."""
    if spares.are_all_criteria:
        return ""
    if not _has_its_cards(kit):
        return said("spare_unproven")
    contents = replace(spares.contents, files=dict(spares.contents.files))
    home = Path(SPARES)
    manifest = manifest_of(recorded_layout(spares.project, home, contents), contents, ())
    checksums = {name: checksum(data) for name, data in contents.files.items()}
    files = contents.files | {MANIFEST: manifest.model_copy(update={"checksums": checksums}).to_bytes()}
    report = proof_of(partial(kit_in_memory, files, home), home, progress)
    return MODEL_NOTE if report.is_model else said("spare_proven")


def _has_its_cards(kit: OwnedKit) -> bool:
    with suppress(InputError):
        return not any({"punch", "verification"} & set(each.manifest.left_out) for each in kit.kits) and all(
            checksum(each.needed(name)) == each.manifest.checksums.get(name)
            for each in kit.kits
            for name in files_of_its_cards(each.manifest)
        )
    return False
