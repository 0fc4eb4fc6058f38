"""The two ways to make a kit, by hand and by machine, and what each takes."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from printkit.box.manifest import Document, FileRole
from printkit.game.labels import Handwork
from printkit.kit.steps import (
    PartFiles,
    SettingsOf,
    Task,
    cut_totals,
    cutter_steps,
    in_grams,
    in_meters,
    left_to_hands,
    material_of,
    paper_of,
    printer_steps,
)
from printkit.kit.timing import Labor, labor_of, minutes_for
from printkit.machines.steps import Step
from printkit.parts import all_parts
from printkit.text import AnyText, Text, all_of_these, dimensions, joined, said

RouteName = Literal["hand", "machine"]
TasksByPart = Mapping[str, tuple[Task, ...]]


@dataclass(frozen=True)
class Supply:
    sheets: int
    stock: AnyText
    detail: AnyText  # its size, and its weight if it is to print on


@dataclass(frozen=True)
class Effort:
    supplies: tuple[Supply, ...]
    tools: tuple[AnyText, ...]
    pieces: int  # to cut out by hand
    openings: int  # for a knife
    folded: int  # cards to fold and glue
    cut_length: float  # by the machine, in millimeters
    plates: int = 0  # for a 3D printer
    grams: int = 0  # of its filament
    minutes: int = 0  # by the estimates of kit/timing.py

    @property
    def sheets(self) -> int:
        return sum(each.sheets for each in self.supplies)

    @property
    def is_nothing(self) -> bool:
        return not (self.sheets or self.plates)

    @property
    def cuts(self) -> list[Text]:
        counts = {"count_openings": self.openings, "count_pieces": self.pieces, "count_folds": self.folded}
        by_machine = [said("amount_cuts", length=in_meters(self.cut_length))] if self.cut_length else []
        return [*(said(key, count=count) for key, count in counts.items() if count), *by_machine]

    def __str__(self) -> str:
        return self.described.english

    @property
    def described(self) -> Text:
        by_stock: Counter[AnyText] = Counter()
        for each in self.supplies:
            by_stock[each.stock] += each.sheets
        stocks = joined((said("amount_of_stock", sheets=count, stock=name) for name, count in by_stock.items()), ", ")
        paper = joined((said("count_sheets", count=self.sheets), " (", stocks, ")"), "")
        plastic = said("amount_on_plates", weight=in_grams(self.grams), plates=said("count_plates", count=self.plates))
        has_paper = self.sheets or not self.plates
        return joined((paper if has_paper else "", plastic if self.plates else "", *self.cuts), "; ")


@dataclass(frozen=True)
class Route:
    name: RouteName
    title: AnyText
    total: AnyText  # of the sheets and the filament
    files: tuple[str, ...]  # in the order of work
    needed: Effort
    optional: Effort
    printer: tuple[Step, ...]  # to ready it
    cutter: tuple[Step, ...]
    tasks: TasksByPart
    labors: Mapping[str, Labor]  # by part


def routes_of(documents: Mapping[str, Document], settings_of: SettingsOf) -> tuple[Route, ...]:
    """Returns the routes that the files allow. A part that comes in both forms is made in just one."""
    parts = all_parts()
    cut = {each.job for each in documents.values() if each.role.is_cut}
    trimmed = {each.job for each in documents.values() if each.role is FileRole.TRIMS}
    printed = {each.job for each in documents.values() if each.role.is_printed}
    blank = {each.job for each in documents.values() if "engrave" in each.lacks}

    def is_by_machine(document: Document) -> bool:
        guide = parts[document.job].guide
        if document.job in trimmed:  # and not its boards too
            return document.role is not FileRole.CUTS
        if not document.role.is_printed or document.job not in cut:
            return True
        return bool(guide.cutting_beside_a_machine) or (guide.is_nothing_but_art and document.job in blank)

    chosen: dict[RouteName, list[str]] = {}
    if printed and not trimmed and all(parts[job].guide.is_optional for job in cut - printed):
        chosen["hand"] = [file for file, each in documents.items() if each.role.is_printed]
    if cut:
        chosen["machine"] = [file for file, each in documents.items() if is_by_machine(each)]
    return tuple(_route(name, files, documents, settings_of) for name, files in chosen.items())


def _route(name: RouteName, files: list[str], documents: Mapping[str, Document], settings_of: SettingsOf) -> Route:
    parts = all_parts()
    in_order = sorted(files, key=lambda file: parts[documents[file].job].position)
    optional = {file: documents[file] for file in in_order if parts[documents[file].job].guide.is_optional}
    needed = {file: documents[file] for file in in_order if file not in optional}
    own = needed | optional
    tasks = {each.part.name: tuple(each.tasks()) for each in _by_part(own, settings_of)}
    to_play = _effort(needed, tasks, settings_of)
    the_rest = _effort(optional, tasks, settings_of)
    the_rest = replace(the_rest, tools=tuple(tool for tool in the_rest.tools if tool not in to_play.tools))
    if name == "machine":
        boards = {file: each for file, each in documents.items() if each.role is FileRole.CUTS and file not in own}
        for each in _by_part(boards, settings_of):
            tasks[each.part.name] += (each.as_an_alternative(),)
    printer = tuple(printer_steps(own, settings_of))
    return Route(
        name=name,
        title=said(f"index_by_{name}"),
        total=_total(to_play.sheets + the_rest.sheets, to_play.grams + the_rest.grams),
        files=tuple(own),
        needed=to_play,
        optional=the_rest,
        printer=printer,
        cutter=_cutter_steps(own, settings_of),
        tasks=tasks,
        labors={each.part.name: labor_of(each.documents, settings_of) for each in _by_part(own, settings_of)},
    )


def _total(sheets: int, grams: int) -> Text:
    paper = said("count_sheets", count=sheets) if sheets or not grams else ""
    plastic = said("amount_filament", weight=in_grams(grams)) if grams else ""
    return said("amount_in_all", amount=all_of_these((paper, plastic)))


def _by_part(documents: Mapping[str, Document], settings_of: SettingsOf) -> Iterator[PartFiles]:
    for job in dict.fromkeys(each.job for each in documents.values()):
        own = {file: each for file, each in documents.items() if each.job == job}
        yield PartFiles(all_parts()[job], own, settings_of)


def _cutter_steps(documents: Mapping[str, Document], settings_of: SettingsOf) -> tuple[Step, ...]:
    """Returns the steps for the cut files that are used. An image takes the place of its sheet's cut file."""
    from_images = {each.job for each in documents.values() if each.role is FileRole.IMAGE}
    used = {file: each for file, each in documents.items() if each.role.is_cut and each.job not in from_images}
    return tuple(cutter_steps(used.values(), settings_of(next(iter(used))))) if used else ()


def _effort(documents: Mapping[str, Document], tasks: TasksByPart, settings_of: SettingsOf) -> Effort:
    parts = all_parts()
    sheets: Counter[tuple[AnyText, AnyText]] = Counter()
    by_hand: list[Handwork] = []
    for file, document in documents.items():
        if document.role.is_printed:
            layout = settings_of(file)
            stock = parts[document.job].stock_of(document)
            by_hand.append(left_to_hands(document, layout, documents.values()))
            sheets[stock.name, joined((paper_of(document, layout), stock.weight), ", ")] += by_hand[-1].sheets
    plates = cut_totals({file: each for file, each in documents.items() if each.is_plastic})
    blanks = {file: each for file, each in documents.items() if each.role is FileRole.CUTS and not each.is_plastic}
    for total in cut_totals(blanks):
        sheets[material_of(parts[total.job], total), dimensions(total.bed)] += total.sheets
    return Effort(
        supplies=tuple(Supply(count, *names) for names, count in sheets.items() if count),
        tools=_tools(documents, tasks, settings_of),
        pieces=sum(each.pieces for each in by_hand),
        openings=sum(each.openings for each in by_hand),
        folded=sum(each.folded for each in by_hand),
        cut_length=sum(total.cut_length for total in cut_totals(documents)),
        plates=sum(total.sheets for total in plates),
        grams=sum(math.ceil(total.grams) for total in plates),
        minutes=sum(minutes_for(labor_of(each.documents, settings_of)) for each in _by_part(documents, settings_of)),
    )


def _tools(documents: Mapping[str, Document], tasks: TasksByPart, settings_of: SettingsOf) -> tuple[AnyText, ...]:
    """Returns all that the steps for these files need."""
    steps = [*_cutter_steps(documents, settings_of), *printer_steps(documents, settings_of)]
    for job in dict.fromkeys(each.job for each in documents.values()):
        steps += [step for task in tasks[job] for step in task.steps]
    return tuple(dict.fromkeys(need for step in steps for need in step.needs))
