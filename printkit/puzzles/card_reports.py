"""This module finds what a designer wants to know about a criteria card."""

import itertools
import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from printkit.chance import Chance
from printkit.game.cards import Catalog, CriteriaCard, Option
from printkit.game.codes import (
    CODE_COUNT,
    CODES,
    GRID_COLUMNS,
    OPTION_LETTERS,
    Level,
    Table,
    code_name,
    members,
)
from printkit.progress import Progress, silent
from printkit.puzzles.verdict.evidence import Evidence, Trials
from printkit.puzzles.verdict.findings import GIVES_AWAY, Finding, findings_on, severity_of, verdict_of

_NEIGHBORS = 3
_BORDER_PAIRS = 4
UNCOUNTED = -1


@dataclass(frozen=True)
class Neighbor:
    card: int
    rule: str
    differs: int  # in so many codes


@dataclass(frozen=True)
class OptionReport:
    rule: str
    text: str
    passes: int
    bits: float  # what one answer tells about the code, on average
    truth: str  # the truth table in hex
    grid: tuple[str, ...]  # a row for each value of the first digit: # passes
    closest: tuple[Neighbor, ...]
    verification: tuple[int, ...] | None  # the numbers of the card that it uses
    existing_verification: int | None  # a published card, or another deck's, with this truth table
    puzzles: int  # valid puzzles in which it is the answer
    shows_words: bool = False  # so its card has no formula, and only the designer can see that they agree
    passing: tuple[str, ...] = ()  # a few codes that only just pass
    failing: tuple[str, ...] = ()  # for each of those, one that is a step away
    share: float = 0  # of its card's valid puzzles, in percent
    formula: str = ""  # as its card prints it, or the words that it has instead


@dataclass(frozen=True)
class Overlap:
    options: tuple[int, int]  # counted from 1
    codes: int


@dataclass(frozen=True)
class CardReport:
    number: int
    title: str
    level: Level
    options: tuple[OptionReport, ...]
    overlaps: tuple[Overlap, ...]
    gaps: tuple[str, ...]  # the codes that pass no option
    warnings: tuple[str, ...]
    findings: tuple[Finding, ...] = ()  # the worst first
    severity: int = 0  # 0 with no findings, and higher for a worse card
    dealt: float = 0  # the percentage of dealt puzzles that have it
    partners: tuple[int, ...] = ()  # the standard cards that it goes best with
    verdict: str = ""  # the findings in a few words


AsPrinted = Callable[[Option], str]


def judge_cards(
    catalog: Catalog, cards: Sequence[CriteriaCard], as_printed: AsPrinted, progress: Progress = silent
) -> list[CardReport]:
    trials = Trials(catalog)
    decks = {card.deck for card in cards}
    reports = []
    for done, card in enumerate(cards):
        progress("Counting puzzles", done, len(cards))
        reports.append(report_on(card, catalog, trials.evidence_on(card), decks, as_printed))
    return reports


def report_on(
    card: CriteriaCard, catalog: Catalog, evidence: Evidence | None, own_decks: Collection[str], as_printed: AsPrinted
) -> CardReport:
    """Reports on a card. Without `evidence`, which is all that takes time, its puzzles are UNCOUNTED."""
    existing = _existing_numbers(catalog, own_decks)
    counts = evidence.puzzles if evidence else [UNCOUNTED] * len(card.options)
    shares = evidence.shares if evidence else [0.0] * len(card.options)
    options = tuple(
        replace(_option(option, card, catalog, existing.get(option.table), count, share), formula=as_printed(option))
        for option, count, share in zip(card.options, counts, shares)
    )
    pairs = itertools.combinations(enumerate(card.tables, 1), 2)
    findings = findings_on(card, catalog, evidence)
    return CardReport(
        number=card.number,
        title=str(card.title),
        level=card.level,
        options=options,
        overlaps=tuple(Overlap((i, j), (one & other).bit_count()) for (i, one), (j, other) in pairs if one & other),
        gaps=tuple(code_name(code) for code in range(CODE_COUNT) if not any(each >> code & 1 for each in card.tables)),
        warnings=tuple(each for letter, report in zip(OPTION_LETTERS, options) for each in _warnings(letter, report)),
        findings=findings,
        severity=severity_of(findings),
        verdict=verdict_of(findings),
        dealt=round(evidence.dealt, 1) if evidence else 0,
        partners=evidence.partners if evidence else (),
    )


def _existing_numbers(catalog: Catalog, own_decks: Collection[str]) -> dict[Table, int]:
    """Returns the number of each Verification card that is published, or that another deck uses."""
    elsewhere = {option.verification for card in catalog.cards if card.deck not in own_decks for option in card.options}
    cards = (each for each in reversed(catalog.verification_cards) if each.is_short or each in elsewhere)
    return {each.rule.table: each.number for each in cards}


def _option(
    option: Option, card: CriteriaCard, catalog: Catalog, existing: int | None, puzzles: int, percent: float
) -> OptionReport:
    table = option.table
    share = table.bit_count() / CODE_COUNT
    others = {
        each.table: (other.number, each.rule)
        for other in reversed(catalog.cards)
        if other is not card
        for each in other.options
    }
    nearest = sorted(others, key=lambda each: ((each ^ table).bit_count(), others[each][0]))[:_NEIGHBORS]
    marks = "".join("#" if table >> code & 1 else "." for code in range(CODE_COUNT))
    passing, failing = zip(*_across_the_border(table))
    return OptionReport(
        rule=str(option.rule),
        text=str(option.text),
        passes=table.bit_count(),
        bits=round(-share * math.log2(share) - (1 - share) * math.log2(1 - share), 3),
        truth=f"{table:032x}",
        grid=tuple(marks[start : start + GRID_COLUMNS] for start in range(0, CODE_COUNT, GRID_COLUMNS)),
        closest=tuple(Neighbor(others[each][0], str(others[each][1]), (each ^ table).bit_count()) for each in nearest),
        verification=option.verification.numbers if option.verification else None,
        existing_verification=existing,
        puzzles=puzzles,
        shows_words=option.is_worded,
        passing=tuple(map(code_name, passing)),
        failing=tuple(map(code_name, failing)),
        share=round(percent, 1),
    )


def _across_the_border(table: Table) -> list[tuple[int, int]]:
    """Returns a few pairs of a code that passes and one that fails, which differ by one in a single digit.

    They step in as many ways as there are, so that both ends of a range show.
    """
    ways: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for place, step in zip((0, 1, 2, 0, 1, 2), (1, -1, 1, -1, 1, -1)):
        for inside in members(table):
            neighbor = tuple(digit + step * (at == place) for at, digit in enumerate(CODES[inside]))
            if neighbor in CODES and not table >> CODES.index(neighbor) & 1:
                ways.setdefault((place, step), []).append((inside, CODES.index(neighbor)))
    mixed = (Chance("border", way).shuffled(pairs) for way, pairs in ways.items())
    chosen: list[tuple[int, int]] = []
    for pair in filter(None, itertools.chain(*itertools.zip_longest(*mixed))):
        if len(chosen) < _BORDER_PAIRS and not any(set(pair) & set(other) for other in chosen):
            chosen.append(pair)
    return sorted(chosen)


def _warnings(letter: str, option: OptionReport) -> list[str]:
    name = f"Option {letter} ({option.rule})"
    found = []
    if option.passes <= GIVES_AWAY:
        found.append(
            f"{name} gives the code away: only {', '.join(map(code_name, members(int(option.truth, 16))))} can pass."
        )
    if not option.puzzles:
        found.append(f"{name} can never be the answer: no valid puzzle uses it.")
    elif option.verification is None:
        found.append(f"{name} has no Verification card, so it is never dealt as the answer.")
    return found
