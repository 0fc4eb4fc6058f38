"""This module works out the two ways to make a kit, by hand and by machine, and what each takes."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from printkit.layout.kits.manifest import Document, FileRole, Handwork
from printkit.layout.reading.papers import title_of
from printkit.layout.settings.layout import Layout
from printkit.output.totals import cut_totals
from printkit.parts import CARD, Part, PrintStock, all_parts
from printkit.spelling import counted

RouteName = Literal["hand", "machine"]
SettingsOf = Callable[[str], Layout]
_FOLDED_CARD = PrintStock("opaque card", CARD.weight)  # two layers of it


@dataclass(frozen=True)
class Supply:
    sheets: int
    stock: str
    detail: str  # its size, and its weight if it is to print on


@dataclass(frozen=True)
class Effort:
    supplies: tuple[Supply, ...]
    tools: tuple[str, ...]
    pieces: int  # to cut out by hand
    openings: int  # for a knife
    folded: int  # cards to fold and glue
    cut_length: float  # by the machine, in millimeters

    @property
    def sheets(self) -> int:
        return sum(each.sheets for each in self.supplies)

    @property
    def cuts(self) -> list[str]:
        lines = {
            counted(self.openings, "knife opening"): self.openings,
            f"{counted(self.pieces, 'piece')} to cut out": self.pieces,
            f"{counted(self.folded, 'card')} to fold and glue": self.folded,
            f"{self.cut_length / 1000:.1f} m of cuts by machine": self.cut_length,
        }
        return [line for line, amount in lines.items() if amount]

    def __str__(self) -> str:
        by_stock: Counter[str] = Counter()
        for each in self.supplies:
            by_stock[each.stock] += each.sheets
        stocks = ", ".join(f"{sheets} of {stock}" for stock, sheets in by_stock.items())
        return "; ".join([f"{counted(self.sheets, 'sheet')} ({stocks})", *self.cuts])


@dataclass(frozen=True)
class Route:
    name: RouteName
    files: tuple[str, ...]  # in the order of work
    needed: Effort
    optional: Effort

    @property
    def title(self) -> str:
        return f"By {self.name}"

    @property
    def total(self) -> str:
        return f"{counted(self.needed.sheets + self.optional.sheets, 'sheet')} in all"


def stock_of(part: Part, document: Document) -> PrintStock:
    return _FOLDED_CARD if document.work and document.work.folded == document.work.pieces > 0 else part.guide.stock


def routes_of(documents: Mapping[str, Document], settings_of: SettingsOf) -> tuple[Route, ...]:
    """Returns the routes that the files allow. A part that comes in both forms is made in just one."""
    parts = all_parts()
    cut = {each.job for each in documents.values() if each.role.is_cut}
    trimmed = {each.job for each in documents.values() if each.role is FileRole.TRIMS}
    printed = {each.job for each in documents.values() if each.role.is_printed}
    chosen: dict[RouteName, list[str]] = {}
    if printed and not trimmed and all(parts[job].guide.is_optional for job in cut - printed):
        chosen["hand"] = [file for file, each in documents.items() if each.role.is_printed]

    def is_by_machine(document: Document) -> bool:
        if document.job in trimmed:  # and not its boards too
            return document.role is not FileRole.CUTS
        return not document.role.is_printed or document.job not in cut or parts[document.job].guide.is_always_printed

    if cut:
        chosen["machine"] = [file for file, each in documents.items() if is_by_machine(each)]
    routes = []
    for name, files in chosen.items():
        files.sort(key=lambda file: parts[documents[file].job].position)
        optional = {file: documents[file] for file in files if parts[documents[file].job].guide.is_optional}
        needed = {file: documents[file] for file in files if file not in optional}
        routes.append(Route(name, (*needed, *optional), _effort(needed, settings_of), _effort(optional, settings_of)))
    return tuple(routes)


def _effort(documents: Mapping[str, Document], settings_of: SettingsOf) -> Effort:
    sheets: Counter[tuple[str, str]] = Counter()
    by_hand: list[Handwork] = []
    cutting = cut_totals(documents)
    trimmed = {each.job for each in documents.values() if each.role is FileRole.TRIMS}
    for file, document in documents.items():
        if document.role.is_printed:
            layout = settings_of(file)
            work = handwork_of(document, layout)
            stock = stock_of(all_parts()[document.job], document)
            is_whole = layout.printer.arrange == "sheets"
            paper = title_of(layout.paper) if is_whole or document.job == "booklet" else "one part to a page"
            sheets[stock.name, f"{paper}, {stock.weight}"] += work.sheets
            if document.job in trimmed:
                work = work.model_copy(update={"pieces": 0})
            elif any(total.job == document.job for total in cutting):  # the machine cuts all but one piece of it
                work = work.model_copy(update={"pieces": min(work.pieces, 1), "openings": 0})
            by_hand.append(work)
    for total in (total for total in cutting if total.job not in trimmed):
        sheets[total.material, f"{total.bed[0]:g} × {total.bed[1]:g} mm"] += total.sheets
    pieces = sum(each.pieces for each in by_hand)
    openings = sum(each.openings for each in by_hand)
    folded = sum(each.folded for each in by_hand)
    tools = tuple(dict.fromkeys(_tools(documents, pieces, openings, folded)))
    supplies = tuple(Supply(count, *names) for names, count in sheets.items() if count)
    return Effort(supplies, tools, pieces, openings, folded, sum(total.cut_length for total in cutting))


def handwork_of(document: Document, layout: Layout) -> Handwork:
    """Returns the work that a printed file takes. Older kits don't record it, and `--only` may keep their files."""
    is_duplex = layout.printer.sides == "duplex" and document.job in ("start-here", "verification")
    pages_to_a_sheet = 2 if is_duplex else 1
    sheets = 0 if document.role.is_backs else len(document.pages) // pages_to_a_sheet
    return document.work or Handwork(sheets=sheets, pieces=0, openings=0, folded=0)


def _tools(documents: Mapping[str, Document], pieces: int, openings: int, folded: int) -> Iterator[str]:
    if pieces:
        yield from ("scissors or a paper trimmer", "a steel rule")
    if openings:
        yield from ("a craft knife", "a cutting mat")
    if folded:
        yield "glue"
    for document in documents.values():
        yield from ("your cutter",) if document.role.is_cut else all_parts()[document.job].guide.supplies
