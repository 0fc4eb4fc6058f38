"""The parts of a kit. Each module here declares one, as `PART`, and is found by that alone."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from printkit.art.containers import Bulk, Measure, Room
from printkit.box.manifest import Document, Scope
from printkit.box.project import Inspection, Project
from printkit.config.layout import Layout
from printkit.game.cards import Catalog
from printkit.machines.steps import Step
from printkit.sheets.workbench import Workbench
from printkit.text import Text, said


class PrintStock(NamedTuple):
    name: Text
    weight: Text


OPAQUE_CARD = PrintStock(said("stock_opaque_card"), said("weight_opaque_card"))
CARD = PrintStock(said("stock_card"), said("weight_card"))
PLAIN_PAPER = PrintStock(said("stock_paper"), said("weight_paper"))
CLEAR_FILM = PrintStock(said("stock_film"), said("weight_film"))
DECKS = "decks"  # among a part's settings: the cards themselves
EVERY_PAGE = ("paper", "printer", "colors", "mono_colors", "fonts", "look", "text", "cutter.print_then_cut")
CUTTING = ("cutter", "materials", "profiles")


class Purpose(Enum):
    """It decides which kits have a part."""

    CARDS = auto()  # every kit that has cards needs it
    PREPARATION = auto()  # it readies the printer or the cutter for a kind of card
    EQUIPMENT = auto()  # a table needs it once, whatever the decks
    ALONE = auto()  # a command of its own makes it, and no kit has it


@dataclass(frozen=True)
class Guide:
    """What the index says of a part. Openings, folds and labels need no word here: the files tell those."""

    title: Text
    stock: PrintStock
    about: Text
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
    bulk: Callable[[Layout], Bulk | None] = lambda layout: None  # what the game's box must have room for
    check: Callable[[Inspection], None] | None = None  # refuses settings before anything is drawn
    selected_by: tuple[str, ...] = ()  # its names for --only, if not its own
    purpose: Purpose = Purpose.EQUIPMENT
    refill: Scope | None = None  # the kit that makes more of just this
    is_lacking: Callable[[Project], bool] | None = None  # for a top-up. By default, if the owner has no file of it
    is_slow: bool = False  # the preview shows the others first

    @property
    def names(self) -> tuple[str, ...]:
        return self.selected_by or (self.name,)

    @property
    def depends_on(self) -> tuple[str, ...]:
        return (*EVERY_PAGE, *self.settings, *self.must_match)

    def stock_of(self, document: Document) -> PrintStock:
        """Returns what one of the part's files is printed on."""
        return CLEAR_FILM if document.is_film else self.guide.stock


@cache  # it lists a folder, so this saves 6% of a default build
def all_parts() -> dict[str, Part]:
    modules = (importlib.import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__))
    parts: list[Part] = [module.PART for module in modules]
    return {part.name: part for part in sorted(parts, key=lambda part: part.position)}


def kit_parts() -> list[Part]:
    return [part for part in all_parts().values() if part.purpose is not Purpose.ALONE]


def parts_of(project: Project) -> list[Part]:
    return [part for part in kit_parts() if _belongs(part, project)]


def _belongs(part: Part, project: Project) -> bool:
    is_bought = project.box.is_bought
    match project.scope:
        case Scope.BOX:
            return True
        case Scope.RETAIL | Scope.EXPANSION:
            return part.purpose is Purpose.CARDS or (part.purpose is Purpose.PREPARATION and is_bought)
        case Scope.TOP_UP:
            is_lacking = part.is_lacking(project) if part.is_lacking else not project.box.has_part(part.name)
            return part.purpose is Purpose.CARDS or (is_lacking and not is_bought)
        case _:
            return part.refill is project.scope
