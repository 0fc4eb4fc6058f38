"""This module lists, starts and judges criteria cards."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from printkit.checks.causes import draw_parts
from printkit.design.style.toolkit import Toolkit
from printkit.errors import Problem
from printkit.game.cards import Catalog, Option
from printkit.game.codes import Level, code_name, members
from printkit.game.rules import parse_rule
from printkit.layout.catalogs import load_catalog
from printkit.layout.decks.deck_files import DeckSource, load_deck
from printkit.layout.kinds.whole_box import WholeBox
from printkit.layout.loader import load_project
from printkit.layout.reading.source import Reading
from printkit.lineup import Lineup
from printkit.output.single_file import save
from printkit.output.starter_decks import starter_deck
from printkit.parts.criteria import PART as CRITERIA
from printkit.progress import Progress, silent
from printkit.puzzles.card_reports import CardReport, judge_cards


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


def list_criteria(layout: DeckSource = "default") -> list[CardSummary]:
    """Lists the cards of a layout, a deck or a kit."""
    return [
        CardSummary(card.number, str(card.title), card.level, card.deck, tuple(map(_summary_of, card.options)))
        for card in load_catalog(layout).cards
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
    progress: Progress = silent,
    warn: Callable[[Problem], None] = lambda problem: None,
) -> list[CardReport]:
    """Judges a deck's cards beside the layout's. A card that can't be printed raises InputError."""
    project = load_project(layout, deck=deck)
    own = load_deck(deck, Reading())
    cards = [project.catalog.card(draft.number) for draft in own.cards]
    alone = replace(project.with_every_card(), catalog=Catalog(tuple(cards), ()), kind=WholeBox())
    (artwork,) = draw_parts([CRITERIA], alone, Lineup(alone), Toolkit(alone))
    for warning in (*project.warnings, *artwork.warnings):
        warn(warning)
    return judge_cards(project.catalog, cards, progress)


def evaluate_rule(rule: str) -> RuleSummary:
    """Returns the codes that pass one rule, as a deck would read it."""
    parsed = parse_rule(rule)
    return RuleSummary(
        str(parsed), parsed.table.bit_count(), tuple(map(code_name, members(parsed.table))), f"{parsed.table:032x}"
    )


def new_deck(file: str | Path) -> Path:
    """Writes a commented deck, as YAML or as the sheet that the file's name asks for. It never overwrites a file."""
    return save(Path(file), starter_deck(Path(file).suffix), replace_own=False)
