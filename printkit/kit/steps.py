"""The steps that ready the machines and make one part, which follow from what its files hold."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Literal

from printkit.box.manifest import Document, FileRole, Layer
from printkit.config.layout import Layout
from printkit.config.settings import Printer, Profile, SlottedBox
from printkit.config.values import title_of
from printkit.draw.colors import distance
from printkit.draw.items import Role
from printkit.formats.pdf import DIE_LINE
from printkit.game.labels import Handwork
from printkit.kit.writing import colors_of
from printkit.machines.registration import registration_of
from printkit.machines.steps import GLUE, SCISSORS, SCORING_TOOL, STAPLER, STEEL_RULE, Step
from printkit.parts import OPAQUE_CARD, PLAIN_PAPER, Part
from printkit.text import AnyText, Text, dimensions, joined, measured, percentages, said, said_or

SettingsOf = Callable[[str], Layout]
_COLOR_NAMES = {
    "#000000": said("color_black"),
    "#0000ff": said("color_blue"),
    "#ff0000": said("color_red"),
    "#800000": said("color_dark_red"),
    "#00e000": said("color_green"),
    "#ff00ff": said("color_magenta"),
}
_NEAR_ENOUGH = 0.3  # for a color to go by another's name
FILM_STEPS = (
    Step(said("step_buy_film")),
    Step(said("step_film_settings")),
)
CUTTING_FILM = said("step_cut_film")
# The stages are in the order of work. Each has its heading in the language files, such as `stage_print`.
Stage = Literal[
    "print", "backs", "optional_backs", "film", "images", "trim", "by_hand", "by_machine", "plastic", "finish", "care",
    "boards",
]  # fmt: skip


# Totals


@dataclass(frozen=True)
class CutTotal:
    job: str
    material: AnyText
    sheets: int
    bed: tuple[float, float]
    cut_length: float  # in millimeters
    used: float  # the share of the sheets that ends up in parts
    grams: float = 0  # of filament, if the sheets are a 3D printer's plates

    def __str__(self) -> str:
        return self.described.english

    @property
    def described(self) -> Text:
        if self.grams:
            plates = said("count_plates", count=self.sheets)
            return said("amount_of_plastic", plates=plates, material=self.material, weight=in_grams(self.grams))
        return said(
            "amount_of_sheets",
            sheets=said("count_sheets", count=self.sheets),
            material=self.material,
            size=dimensions(self.bed),
            length=in_meters(self.cut_length),
        )


def in_grams(weight: float) -> Text:
    return measured(math.ceil(weight), "mass-gram")


def in_meters(millimeters: float) -> Text:
    return measured(math.ceil(millimeters / 1000), "length-meter")


def _material(document: Document) -> AnyText:
    """A material that the language files lack, such as a user's own, goes by its name."""
    name = document.material or ""
    material = said_or(f"stock_{name.replace('-', '_')}", name)
    if document.thickness is None:
        return material
    return said("stock_this_thick", thickness=measured(document.thickness), material=material)


def cut_totals(documents: Mapping[str, Document]) -> tuple[CutTotal, ...]:
    sheets = {PurePosixPath(file).stem: document for file, document in documents.items() if document.role.is_cut}
    totals = []
    for job, material in dict.fromkeys((each.job, _material(each)) for each in sheets.values()):
        alike = (each for each in sheets.values() if (each.job, _material(each)) == (job, material))
        own = [each for each in alike for _ in range(each.trims or 1)]
        length = sum(each.cut_length or 0 for each in own if not each.is_plastic)
        used = sum(each.used or 0 for each in own) / len(own)
        grams = sum(each.grams or 0 for each in own)
        size = own[0].stock or own[0].pages[0].size
        totals.append(CutTotal(job, material, len(own), size, length, used, grams))
    return tuple(totals)


# Work by hand


def _has_die_lines(document: Document, layout: Layout) -> bool:
    """Tells whether a printed file's lines to cut along are for a shop's die, and so not on the paper."""
    return layout.printer.color_space == "cmyk" and bool({"holes", "outlines"} & set(document.holds))


def left_to_hands(document: Document, layout: Layout, route: Iterable[Document]) -> Handwork:
    """Returns the work on a printed file, less the cuts that the route's other files or a print shop make."""
    work = document.work
    roles = {each.role for each in route if each.job == document.job and not document.is_film}
    if FileRole.TRIMS in roles or _has_die_lines(document, layout):
        return work.model_copy(update={"pieces": 0, "cuts": 0, "snips": 0, "openings": 0})
    if FileRole.CUTS in roles:  # the machine cuts all but one piece of it
        pieces = min(work.pieces, 1)
        return work.model_copy(update={"pieces": pieces, "cuts": 4 * pieces, "snips": 0, "openings": 0})
    return work


# The machines


def printer_steps(documents: Mapping[str, Document], settings_of: SettingsOf) -> Iterator[Step]:
    """Yields what to know and to try before any card goes through the printer."""
    printed = {file: each for file, each in documents.items() if each.role.is_printed}
    if not printed:
        return
    yield Step(said("step_actual_size"), (STEEL_RULE,))
    if corrections := corrections_in(printed, settings_of):
        yield Step(corrections)
    if any(each.is_film for each in printed.values()):
        yield from FILM_STEPS
    for file, document in printed.items():
        if (document.backs or document.is_duplex) and not document.binding:
            yield _trial_of_the_flip(PurePosixPath(file).name, document, settings_of(file))
            return


def corrections_in(documents: Mapping[str, Document], settings_of: SettingsOf) -> AnyText:
    """Says which of a printer's faults some files undo, and how to get files for another printer."""
    found: dict[str, Text] = {}
    for file, document in documents.items():
        if document.role.is_printed:
            found |= _corrections_of(document, settings_of(file).printer)
    options = " ".join(f'--set "printer.{setting}"' for setting in found)
    return said("corrected", corrections=joined(found.values(), "; "), options=options) if found else ""


def _corrections_of(document: Document, printer: Printer) -> Iterator[tuple[str, Text]]:
    """Yields each with the setting that drops it."""
    if document.is_film and printer.film_scale != "auto":
        yield "film_scale=auto", said("corrected_film", scale=percentages(printer.film_scale))
    elif printer.scale != (1, 1):
        yield "scale=100%", said("corrected_scale", scale=percentages(printer.scale))
    if (document.backs or document.is_duplex) and any(printer.back_offset):
        right, down = map(measured, printer.back_offset)
        yield "back_offset=[0, 0]", said("corrected_offset", right=right, down=down)
    if document.backs and printer.back_order == "reverse":
        yield "back_order=same", said("corrected_order")


def flip_edge(layout: Layout) -> Text:
    return said("edge_long" if layout.printer.flip == "long-edge" else "edge_short")


def _trial_of_the_flip(name: str, document: Document, layout: Layout) -> Step:
    edge = flip_edge(layout)
    sentences = [said("step_try_duplex", file=name, edge=edge), said("step_try_light")]
    if document.backs:
        trial = said("step_try_manual", file=name, edge=edge, backs=PurePosixPath(document.backs).name)
        sentences = [trial, said("step_try_light"), said("step_try_order")]
    return Step(joined(sentences), (said("tool_trial_paper"),))


def cutter_steps(documents: Iterable[Document], layout: Layout) -> Iterator[Step]:
    """Yields what the colors of some cut files mean, and what the profile advises."""
    if layout.is_3d:
        yield from _slicer_steps(layout)
        return
    profile = layout.profile
    held = {Role(layer) for document in documents for layer in document.holds}
    is_blade = profile.tool == "blade"
    is_a_service = registration_of(layout).is_a_service
    if not (is_blade or is_a_service):
        yield Step(said("machine_fire"))
    if Role.TARGET in held:
        yield Step(said("machine_targets", color=_color(profile, Role.TARGET)))
    if Role.ENGRAVE in held and is_blade:
        yield Step(said("machine_draw", color=_color(profile, Role.ENGRAVE)), (said("tool_cutter_pen"),))
    elif Role.ENGRAVE in held:
        yield Step(said("machine_engrave", color=_color(profile, Role.ENGRAVE)))
    if Role.SCORE in held:
        needs = (said("tool_cutter_scoring"),) if is_blade else ()
        yield Step(said("machine_score", color=_color(profile, Role.SCORE)), needs)
    outlines = _color(profile, Role.OUTLINE)
    if profile.holes == profile.outlines or profile.paths == "compound":
        cuts = said("machine_cut", color=outlines)
    else:
        cuts = said("machine_cut_in_turn", holes=_color(profile, Role.HOLE), outlines=outlines)
    yield Step(cuts, () if is_a_service else (said("tool_cutter"),))
    yield Step(said_or(profile.advice, profile.advice))


def _slicer_steps(layout: Layout) -> Iterator[Step]:
    cutter = layout.cutter
    layers = said("slicer_layers", layer=measured(cutter.layer), nozzle=measured(cutter.nozzle))
    yield Step(layers, (said("tool_3d_printer"),))
    if spread := layout.punch_stock.kerf / 2:
        yield Step(said("slicer_spread", spread=measured(spread)))
    yield Step(said("slicer_filament"))
    yield Step(said_or(layout.profile.advice, layout.profile.advice))


def _color(profile: Profile, role: Role) -> AnyText:
    color = colors_of(profile)[role]
    nearest = min(_COLOR_NAMES, key=lambda known: distance(known, color))
    return _COLOR_NAMES[nearest] if distance(nearest, color) < _NEAR_ENOUGH else color


# One part


@dataclass(frozen=True)
class Task:
    stage: Stage
    steps: tuple[Step, ...]
    files: tuple[str, ...] = ()

    @property
    def heading(self) -> Text:
        return said(f"stage_{self.stage}")


@dataclass(frozen=True)
class PartFiles:
    """The files with which one route makes a part."""

    part: Part
    documents: Mapping[str, Document]
    settings_of: SettingsOf

    def with_role(self, role: FileRole) -> dict[str, Document]:
        return {file: each for file, each in self.documents.items() if each.role is role}

    def tasks(self) -> Iterator[Task]:
        images = self.with_role(FileRole.IMAGE)
        trims = self.with_role(FileRole.TRIMS)
        fronts = self.with_role(FileRole.PAGES)
        for file, document in fronts.items():
            if document.is_film:
                yield Task("film", (Step(said("step_print_film", sheets=self._sheets(file))),), (file,))
            elif images:
                step = Step(said("step_images", sheets=self._sheets(file)), (said("tool_cutter"),))
                yield Task("images", (step,), (*images,))
            else:
                yield from self._printing(file)
        if trims and not images:
            yield Task("trim", (Step(said("step_trim")),), (*trims,))
        if steps := tuple(step for file in fronts for step in self._cutting_by_hand(file)):
            yield Task("by_hand", steps)
        blanks = self.with_role(FileRole.CUTS)
        if self._is_plastic:
            yield Task("plastic", tuple(self._printing_plates()), (*blanks,))
        elif blanks:
            yield Task("by_machine", tuple(self._cutting_blanks()), (*blanks,))
        if steps := tuple(self._finishing()):
            yield Task("finish", steps)
        if self.part.guide.care and self._has_cut_openings:
            yield Task("care", self.part.guide.care)

    @property
    def _is_plastic(self) -> bool:
        return any(each.is_plastic for each in self.documents.values())

    @property
    def _has_cut_openings(self) -> bool:
        return not self._is_plastic and any("holes" in each.holds for each in self.documents.values())

    def as_an_alternative(self) -> Task:
        """Returns all the work on boards as one task, for a part that the route makes from card."""
        layout = self.settings_of(next(iter(self.documents)))
        caution = Step(said("step_not_counted"))
        steps = (caution, *cutter_steps(self.documents.values(), layout), *self._cutting_blanks(), *self._finishing())
        return Task("boards", steps, (*self.documents,))

    def _sheets(self, file: str) -> Text:
        layout = self.settings_of(file)
        stock = self.part.stock_of(self.documents[file])
        sheets = said("count_sheets", count=self.documents[file].work.sheets)
        paper = paper_of(self.documents[file], layout)
        return said("amount_to_print", sheets=sheets, paper=paper, stock=stock.name, weight=stock.weight)

    def _printing(self, file: str) -> Iterator[Task]:
        document = self.documents[file]
        layout = self.settings_of(file)
        edge = flip_edge(layout)
        sides = "step_print_both_sides" if document.is_duplex else "step_print_one_side"
        steps = [Step(said(sides, edge=edge, sheets=self._sheets(file)))]
        if _has_die_lines(document, layout) and not self.with_role(FileRole.TRIMS):
            steps.insert(0, Step(said("step_die_lines", color=DIE_LINE)))
        if document.backs:
            steps.append(Step(said("step_keep_order")))
        yield Task("print", tuple(steps), (file,))
        if document.backs:
            order = said("step_backs_reversed") if layout.printer.back_order == "reverse" else ""
            step = Step(joined((said("step_backs", edge=edge), order)))
            is_optional = self.documents[document.backs].role is FileRole.OPTIONAL_BACKS
            yield Task("optional_backs" if is_optional else "backs", (step,), (document.backs,))

    def _cutting_by_hand(self, file: str) -> Iterator[Step]:
        document = self.documents[file]
        layout = self.settings_of(file)
        guide = self.part.guide
        work = left_to_hands(document, layout, self.documents.values())
        if not work.pieces:
            return
        if document.is_film:
            yield Step(CUTTING_FILM, (SCISSORS,))
            return
        if document.is_too_large_to_cut:
            yield Step(said("step_too_large"))
        if "score" in document.holds and guide.stock is not PLAIN_PAPER:
            yield Step(said("step_score_first"), (SCORING_TOOL, STEEL_RULE))
        if work.openings:
            yield Step(said("step_openings"), (said("tool_knife"), STEEL_RULE, said("tool_mat")))
        beside_a_machine = guide.cutting_beside_a_machine if self.with_role(FileRole.CUTS) else ""
        lines = said("lines_gray") if layout.printer.arrange == "sheets" else said("lines_of_marks")
        if work.pieces > document.work.sheets and not beside_a_machine:
            yield Step(said("step_stack" if guide.stock is PLAIN_PAPER else "step_long_cuts"))
        yield Step(said(beside_a_machine or guide.cutting, lines=lines), (SCISSORS,))

    def _printing_plates(self) -> Iterator[Step]:
        for total in cut_totals(self.documents):
            yield Step(said("step_plates", plates=total.described))
        if any("engrave" in each.holds for each in self.with_role(FileRole.CUTS).values()):
            yield Step(said("step_crayon"), (said("tool_crayon"),))

    def _cutting_blanks(self) -> Iterator[Step]:
        blanks = self.with_role(FileRole.CUTS)
        layout = self.settings_of(next(iter(blanks)))
        guide = self.part.guide
        is_a_service = registration_of(layout).is_a_service
        for total in cut_totals(blanks):
            sheets = replace(total, material=material_of(self.part, total))
            if guide.at_the_machine:
                yield Step(said("step_take", material=sheets.material, size=dimensions(total.bed)))
                yield from guide.at_the_machine(layout)
            else:
                one_format = said("step_one_format") if len(layout.cut_formats) > 1 else ""
                doing = "step_order_sheets" if is_a_service else "step_cut_sheets"
                yield Step(said(doing, format=one_format, sheets=sheets.described))
        gets_its_print = guide.is_nothing_but_art and self.with_role(FileRole.PAGES)
        if _lack(blanks, "engrave") and not gets_its_print:
            yield Step(said("step_label_in_sheet" if is_a_service else "step_label_on_bed"), (said("tool_pen"),))

    def _finishing(self) -> Iterator[Step]:
        guide = self.part.guide
        fronts = self.with_role(FileRole.PAGES)
        blanks = self.with_role(FileRole.CUTS)
        if blanks and guide.is_nothing_but_art:
            if fronts:
                yield Step(said("step_glue_print"), (GLUE,))
            return
        if self._has_cut_openings:
            yield Step(said("step_push_out"))
        if guide.slotting and any(map(self._is_slotted, blanks)):
            yield guide.slotting
            return
        yield from self._scoring_afterward()
        if any(each.work.folded for each in fronts.values()):
            yield Step(said("step_fold"), (GLUE,))
        if binding := next((each.binding for each in fronts.values() if each.binding), None):
            yield Step(said(f"bind_{binding}"), (STAPLER,))
        elif guide.finishing:
            yield guide.finishing

    def _is_slotted(self, file: str) -> bool:
        box = self.settings_of(file).stock_choices.get(self.part.name)
        return isinstance(box, SlottedBox) and box.style == "slotted"

    def _scoring_afterward(self) -> Iterator[Step]:
        """Yields the scoring of folds that neither a machine nor the cutting by hand has seen to."""
        needs = (SCORING_TOOL, STEEL_RULE)
        trims = self.with_role(FileRole.TRIMS)
        is_scored = trims and not self.with_role(FileRole.IMAGE) and not _lack(trims, "score")
        for file, document in self.with_role(FileRole.PAGES).items():
            is_cut_by_hand = left_to_hands(document, self.settings_of(file), self.documents.values()).pieces
            if "score" in document.holds and not is_scored and not is_cut_by_hand:
                yield Step(said("step_score"), needs)
        if _lack(self.with_role(FileRole.CUTS), "score"):
            yield Step(said("step_no_folds"), needs)


def _lack(documents: Mapping[str, Document], layer: Layer) -> bool:
    return any(layer in each.lacks for each in documents.values())


def paper_of(document: Document, layout: Layout) -> AnyText:
    is_whole = layout.printer.arrange == "sheets" or document.job == "booklet"
    return title_of(layout.paper) if is_whole else said("stock_singly")


def material_of(part: Part, total: CutTotal) -> AnyText:
    """Returns the stock to cut a part from. What must be opaque in print must be so when cut from blank stock."""
    return said("stock_opaque", material=total.material) if part.guide.stock is OPAQUE_CARD else total.material
