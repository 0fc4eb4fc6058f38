"""Listing, starting, judging and packing criteria cards."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from printkit import resources
from printkit.api.boxes import open_box
from printkit.api.puzzles import CardsInPlay
from printkit.art.formulas import option_as_printed
from printkit.art.toolkit import Toolkit
from printkit.box.boxes import KitName
from printkit.box.loader import load_deck_for_kit, load_project
from printkit.box.plan import Plan, chapter_puzzles, plan_for
from printkit.box.project import Project
from printkit.config.files import is_a_zip, locate, zipped
from printkit.config.trees import Reading
from printkit.decks.reading import DeckSource, deck_file_tree, files_to_pack, load_deck, read_deck
from printkit.decks.starters import starter_deck
from printkit.errors import Problem, refuse
from printkit.game.cards import Option
from printkit.game.codes import Level, code_name, members
from printkit.game.rules import parse_rule
from printkit.kit.checks import check_captions
from printkit.kit.drawing import draw_parts
from printkit.kit.saving import save
from printkit.parts.criteria import PART as CRITERIA
from printkit.puzzles.verdicts import CardReport, judge_cards
from printkit.text import Listener, silent, telling


@dataclass(frozen=True)
class RuleSummary:
    rule: str
    passes: int
    codes: tuple[str, ...]
    truth: str  # the truth table in hex


@dataclass(frozen=True)
class OptionSummary:
    rule: str
    text: str
    passes: int
    truth: str  # the truth table in hex
    verification: tuple[int, ...] | None


@dataclass(frozen=True)
class CardSummary:
    number: int
    title: str
    level: Level
    deck: str
    options: tuple[OptionSummary, ...]


def list_criteria(layout: DeckSource = "default", *, kit: KitName = None) -> list[CardSummary]:
    """Returns a `CardSummary` for each card of a layout, a deck or a kit."""
    return [
        CardSummary(card.number, str(card.title), card.level, card.deck, tuple(map(_summary_of, card.options)))
        for card in CardsInPlay(layout, kit).listed.cards
    ]


def _summary_of(option: Option) -> OptionSummary:
    return OptionSummary(
        rule=str(option.rule),
        text=str(option.text),
        passes=option.table.bit_count(),
        truth=f"{option.table:032x}",
        verification=option.verification.numbers if option.verification else None,
    )


def check_deck(
    deck: DeckSource,
    layout: str | Path = "default",
    *,
    kit: KitName = None,
    progress: Listener = silent,
    warn: Callable[[Problem], None] = lambda problem: None,
) -> list[CardReport]:
    """Judges a deck's cards beside the layout's or the kit's, and returns a `CardReport` for each, in order."""
    project = load_project(layout, deck=deck) if kit is None else load_deck_for_kit(deck, base=open_box(kit))
    numbers = project.numbers_of(load_deck(deck, Reading()))
    _check_that_it_prints(project, numbers, warn)
    beside = project.catalog if kit is None else plan_for(project).owned
    as_printed = partial(option_as_printed, Toolkit(project))
    return judge_cards(beside, [beside.card(number) for number in numbers], as_printed, telling(progress))


def _check_that_it_prints(project: Project, numbers: Iterable[int], warn: Callable[[Problem], None]) -> None:
    """Reads the chapters' puzzles, and draws these cards."""
    chapter_puzzles(project.layout.booklet.chapters, project.catalog, project.places)
    plan = Plan(project, criteria=list(map(project.catalog.card, numbers)))
    (artwork,) = draw_parts([CRITERIA], plan, Toolkit(project))
    for warning in (*project.warnings, *artwork.warnings):
        warn(warning)


def pack_deck(deck: str | Path, output: str | Path, *, warn: Callable[[Problem], None] = lambda problem: None) -> Path:
    """Writes a zip with a deck's file and its pictures, once it has seen that the deck prints."""
    path = locate(deck, resources.DECKS, "deck")
    if is_a_zip(path):
        raise refuse(f"{path} is packed already.", "Name the deck's own file.")
    if not is_a_zip(Path(output)):
        raise refuse(f"{output} is not the name of a zip.", "End it in .zip.")
    reading = Reading()
    own = read_deck(deck_file_tree(path, reading), path.stem, reading)
    project = load_project(deck=path)
    check_captions(project.catalog.cards)
    _check_that_it_prints(project, own.numbers_from(own.first), warn)
    pictures = [each for each in reading.files if each != path]
    return save(Path(output), zipped(files_to_pack(path, pictures)))


def evaluate_rule(rule: str) -> RuleSummary:
    """Reads one rule as a deck would, and returns a `RuleSummary` with the codes that pass it."""
    parsed = parse_rule(rule)
    return RuleSummary(
        str(parsed), parsed.table.bit_count(), tuple(map(code_name, members(parsed.table))), f"{parsed.table:032x}"
    )


def new_deck(file: str | Path) -> Path:
    """Writes a commented deck, as YAML or as the sheet that the file's name asks for. It never overwrites a file."""
    return save(Path(file), starter_deck(Path(file).suffix), replace_own=False)
