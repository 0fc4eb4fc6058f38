"""This module works out the steps that make one part, from what its files hold."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from printkit.formats.separations import DIE_LINE
from printkit.layout.kits.manifest import Document, FileRole, Layer
from printkit.layout.reading.papers import title_of
from printkit.layout.registration import registration_of
from printkit.layout.settings.layout import Layout
from printkit.layout.settings.parts import SlottedBox
from printkit.layout.steps import GLUE, SCISSORS, SCORING_TOOL, STEEL_RULE, Step
from printkit.messages import dimensions, joined, said
from printkit.output.handwork import handwork_of, has_die_lines, is_duplex, left_to_hands
from printkit.output.preparation import CUTTING_FILM, SettingsOf, cutter_steps, flip_edge
from printkit.output.totals import CutTotal, cut_totals
from printkit.parts import OPAQUE_CARD, PLAIN_PAPER, Part

# The stages are in the order of work. Each has its heading in the language files, such as `stage_print`.
Stage = Literal[
    "print", "backs", "optional_backs", "film", "images", "trim", "by_hand", "by_machine", "plastic", "finish", "care",
    "boards",
]  # fmt: skip


@dataclass(frozen=True)
class Task:
    stage: Stage
    steps: tuple[Step, ...]
    files: tuple[str, ...] = ()

    @property
    def heading(self) -> str:
        return said(f"stage_{self.stage}")


@dataclass(frozen=True)
class PartFiles:
    """These are the files with which one route makes a part."""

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

    def _sheets(self, file: str) -> str:
        layout = self.settings_of(file)
        stock = self.part.stock_of(self.documents[file])
        sheets = said("count_sheets", count=handwork_of(self.documents[file], layout).sheets)
        paper = paper_of(self.documents[file], layout)
        return said("amount_to_print", sheets=sheets, paper=paper, stock=stock.name, weight=stock.weight)

    def _printing(self, file: str) -> Iterator[Task]:
        document = self.documents[file]
        layout = self.settings_of(file)
        edge = flip_edge(layout)
        sides = "step_print_both_sides" if is_duplex(document, layout) else "step_print_one_side"
        steps = [Step(said(sides, edge=edge, sheets=self._sheets(file)))]
        if has_die_lines(document, layout) and not self.with_role(FileRole.TRIMS):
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
        if "score" in document.holds and guide.stock is not PLAIN_PAPER:
            yield Step(said("step_score_first"), (SCORING_TOOL, STEEL_RULE))
        if work.openings:
            yield Step(said("step_openings"), (said("tool_knife"), STEEL_RULE, said("tool_mat")))
        beside_a_machine = guide.cutting_beside_a_machine if self.with_role(FileRole.CUTS) else ""
        lines = said("lines_gray") if layout.printer.arrange == "sheets" else said("lines_of_marks")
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
        if any(each.work and each.work.folded for each in fronts.values()):
            yield Step(said("step_fold"), (GLUE,))
        if guide.finishing:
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


def paper_of(document: Document, layout: Layout) -> str:
    is_whole = layout.printer.arrange == "sheets" or document.job == "booklet"
    return title_of(layout.paper) if is_whole else said("stock_singly")


def material_of(part: Part, total: CutTotal) -> str:
    """Returns the stock to cut a part from. What must be opaque in print must be so when cut from blank stock."""
    return said("stock_opaque", material=total.material) if part.guide.stock is OPAQUE_CARD else total.material
