"""These modules draw the parts of a kit. Each declares one, as `PART`, and is found by that alone."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from printkit.design.measures import Measure, Room
from printkit.game.cards import Catalog
from printkit.layout.inspection import Inspection
from printkit.layout.kinds.kind import Purpose
from printkit.layout.kits.manifest import Document
from printkit.layout.project import Project
from printkit.layout.settings.layout import Layout
from printkit.layout.steps import Step
from printkit.messages import said
from printkit.sheets.workbench import Workbench


class PrintStock(NamedTuple):
    name: str
    weight: str


OPAQUE_CARD = PrintStock(said("stock_opaque_card"), said("weight_opaque_card"))
CARD = PrintStock(said("stock_card"), said("weight_card"))
PLAIN_PAPER = PrintStock(said("stock_paper"), said("weight_paper"))
CLEAR_FILM = PrintStock(said("stock_film"), said("weight_film"))
DECKS = "decks"  # among a part's settings: the cards themselves
EVERY_PAGE = ("paper", "printer", "colors", "mono_colors", "fonts", "look", "text", "cutter.print_then_cut")
CUTTING = ("cutter", "materials", "profiles")


@dataclass(frozen=True)
class Guide:
    """A guide is what the index says of a part. Openings, folds and labels need no word here: the files tell those."""

    title: str
    stock: PrintStock
    about: str
    cutting: str  # the key of how to cut its printed form by hand, in which {lines} is what there is to cut along
    finishing: Step | None = None  # of its form in card, whoever has cut that
    slotting: Step | None = None  # of its form in boards
    cutting_beside_a_machine: str = ""  # likewise, if its PDF is needed even where a machine cuts its other pieces
    at_the_machine: Callable[[Layout], list[Step]] | None = None  # if it takes more than to cut each sheet
    is_optional: bool = False  # the game can be played without it
    is_nothing_but_art: bool = False  # where a cutter can't draw it, its print is glued onto the blank
    care: tuple[Step, ...] = ()  # how to make its form in card last


@dataclass(frozen=True, kw_only=True)
class Part:
    name: str
    position: int  # in the index and the manifest
    files: tuple[str, ...]  # the stems of all that it may print or cut
    guide: Guide
    draw: Callable[[Workbench], None]
    settings: tuple[str, ...] = ()  # the keys or sections that it reads, besides those of every page
    must_match: tuple[str, ...] = ()  # more of them, which all parts that name them must share
    makes: tuple[Measure, ...] = ()
    room_for: dict[Measure, Callable[[Layout, Catalog], Room]] = field(default_factory=dict)
    check: Callable[[Inspection], None] | None = None  # refuses settings before anything is drawn
    selected_by: tuple[str, ...] = ()  # its names for --only, if not its own
    purpose: Purpose = Purpose.EQUIPMENT
    is_lacking: Callable[[Project], bool] | None = None  # for a top-up. By default, if the owner has no file of it
    is_slow: bool = False  # a build draws the others beside it, and the preview shows those first

    @property
    def names(self) -> tuple[str, ...]:
        return self.selected_by or (self.name,)

    @property
    def depends_on(self) -> tuple[str, ...]:
        return (*EVERY_PAGE, *self.settings, *self.must_match)

    def stock_of(self, document: Document) -> PrintStock:
        """Returns what one of the part's files is printed on."""
        return CLEAR_FILM if document.is_film else self.guide.stock


@cache
def all_parts() -> dict[str, Part]:
    modules = (importlib.import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__))
    parts: list[Part] = [module.PART for module in modules]
    return {part.name: part for part in sorted(parts, key=lambda part: part.position)}


def parts_of(project: Project) -> list[Part]:
    def is_lacking(part: Part) -> bool:
        return part.is_lacking(project) if part.is_lacking else part.name not in project.kind.holdings.parts

    return [part for part in all_parts().values() if project.kind.has_part(part.name, part.purpose, is_lacking(part))]
